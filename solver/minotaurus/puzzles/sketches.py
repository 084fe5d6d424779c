"""Positions and rolls that might make a puzzle: drawn at random, or taken from a game. Nothing here is proved."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, any_bit
from minotaurus.explain.goal import Goal
from minotaurus.game.distances import Distances, distances_home
from minotaurus.game.engine import State
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.puzzles.reviewing import placed
from minotaurus.puzzles.themes import NUMBER, PASSAGE, THEMES

_MOST_ADDED_WALLS = 3
_AROUND = 4
"""How many steps from the action a piece is put."""
_ROLLS_TRIED = 20


class Task(NamedTuple):
    turns: int
    goal: str
    theme: str | None = None
    defend: bool = False
    """The person plays the team that moves just before the asking team, and has to stop it."""


def faces_of_kind(faces: Iterable[str], kind: str | None) -> list[str]:
    return [face for face in faces if face == kind or (kind == NUMBER and face in HERO_STEPS)]


class Sketcher:
    """The first seat of the opening asks."""

    def __init__(self, opening: Position, task: Task, random: Random) -> None:
        self._opening = opening
        self._task = task
        self._random = random
        self._engine = opening.engine
        self._board = opening.engine.board
        self._hunting = task.goal == CAPTURE
        self._minotaur = opening.engine.tables.minotaur_gait
        self.first_seat = len(opening.players) - 1 if task.defend else 0

    def sketch(self) -> Question | None:
        """None if no game could come to the position."""
        random = self._random
        engine = self._engine
        rolls = self._rolls()
        state = self._hunt(rolls[0]) if self._hunting else self._race(self._opening.state, 0, rolls[0])
        for seat in range(1, len(rolls)):
            if random.random() < (0.2 if self._hunting else 0.5):
                state = self._race(state, seat, rolls[seat])
        for piece, cell in enumerate(state.pieces):
            if cell == OFF_GRID and random.random() < (0.7 if piece == engine.minotaur else 0.35):
                state = self._put(state, piece, self._near_the_action(state))
        for _ in range(random.randint(0, _MOST_ADDED_WALLS)):
            state = self._with_wall(state)
        if any(engine.has_won(state, seat) for seat in range(len(rolls))):
            return None
        return None if engine.cut_route(engine.protected_routes(state), state.walls) else self._question(state, rolls)

    def from_game(self, states: Sequence[State]) -> Question | None:
        """One of a game's positions, with new rolls that are about enough. Any that the solver has the move in."""
        goal = Goal(Question(self._opening, goal=self._task.goal))
        for state in self._random.choices(states, k=_ROLLS_TRIED) if states else ():
            rolls = self._rolls()
            given = goal.steps_given(rolls[0])
            if -2 <= given - goal.steps_left(state) <= (given // 2 if self._hunting else 6):
                return self._question(state, rolls)
        return None

    def _question(self, state: State, rolls: Sequence[tuple[str, ...]]) -> Question:
        players = self._opening.players
        position = self._opening.with_state(state, players[self.first_seat])
        mover = players[self.first_seat]
        return Question(
            position, players[0], dict(zip(players, rolls, strict=True)), goal=self._task.goal, solver=mover
        )

    def _face(self, kind: str | None) -> str:
        """A face of the die: of the kind asked for, if the die has one."""
        die = self._engine.tables.die
        # Walls and the Minotaur make the play, so they come up more often than on the die, in a short puzzle.
        lively = [face for face in die if face not in HERO_STEPS and self._task.turns < 6]
        return self._random.choice(faces_of_kind(die, kind) or [*die, *lively])

    def _rolls(self) -> list[tuple[str, ...]]:
        turns, _, name, defend = self._task
        rolls = [[self._face(None) for _ in range(turns - 1)] for _ in self._opening.players]
        rolls[-1] += [self._face(None)] * defend
        rolls[0].append(self._face(MINOTAUR if self._hunting else NUMBER))
        if name and (turns > 1 or defend or not self._hunting):
            theme = THEMES[name]
            free = turns if defend else max(turns - 1, 1)
            turn = self._random.randrange(free)
            for faces, kind in (rolls[self.first_seat], theme.roll), ([] if defend else rolls[1], theme.reply):
                if kind and faces and not faces_of_kind(faces[:free], kind):
                    faces[turn] = self._face(kind)
        return list(map(tuple, rolls))

    def _race(self, state: State, seat: int, rolls: tuple[str, ...]) -> State:
        """Some heroes home, and the rest of those needed about as far away as the rolls carry them."""
        engine = self._engine
        random = self._random
        steps = [engine.tables.hero_steps(seat, roll) for roll in rolls if roll in HERO_STEPS]
        running = min(engine.heroes_needed[seat], 2 if len(steps) > 1 and random.random() < 0.3 else 1)
        heroes = [hero for hero in engine.heroes[seat] if state.pieces[hero] == OFF_GRID][: engine.heroes_needed[seat]]
        for number, hero in enumerate(heroes):
            if number >= running:
                state = self._put(state, hero, engine.home[hero])
                continue
            far = max(sum(steps[number::running]) - random.randrange(7 if len(steps) > 1 else 3), 2)
            home = distances_home(engine, hero, jumping=JUMP in rolls)
            state = self._put(state, hero, home.within(far) & ~home.within(far - 2))
        return state

    def _hunt(self, rolls: tuple[str, ...]) -> State:
        engine = self._engine
        gait = self._minotaur
        random = self._random
        prey = engine.heroes[self.first_seat or 1][0]
        reach = gait.steps * rolls.count(MINOTAUR)
        place = distances_home(engine, prey).within(8 + 3 * self._task.turns)
        if self._task.theme == PASSAGE:
            place = self._around(self._board.mouths, _AROUND)
        state = self._put(self._opening.state, prey, gait.ground & place)
        far = random.randint(max(reach // 2, 1), max(reach, 1))
        around = Distances(gait.board, 1 << state.pieces[prey], gait.ground)
        return self._put(state, engine.minotaur, around.within(far) & ~around.within(far - 2))

    def _near_the_action(self, state: State) -> int:
        """Round the way of a hero that is out: to its home, or in a hunt to the Minotaur."""
        engine = self._engine
        board = self._board
        out = [hero for hero in range(engine.minotaur) if state.pieces[hero] and not engine.is_home(state, hero)]
        if not out:
            return self._around(board.areas, _AROUND)
        hero = self._random.choice([out[0], *out])
        end = 1 << state.pieces[engine.minotaur] if self._hunting else engine.home[hero]
        start = 1 << state.pieces[hero]
        way = board.shortest_way(start, end, board.walkable & ~board.covered(state.walls)) | start
        return self._around(way, self._random.randint(1, _AROUND))

    def _around(self, cells: int, steps: int) -> int:
        for _ in range(steps):
            cells |= self._board.spread(cells) & self._board.walkable
        return cells

    def _put(self, state: State, piece: int, cells: int) -> State:
        """On one of the cells, if any is free."""
        board = self._board
        engine = self._engine
        ground = self._minotaur.ground if piece in engine.minotaurs else board.walkable
        free = cells & ground & ~engine.occupied(state) & ~board.covered(state.walls)
        return placed(state, piece, any_bit(free, self._random)) if free else state

    def _with_wall(self, state: State) -> State:
        slots = self._engine.free_slots(state, 0) & self._board.slots_touching(self._near_the_action(state))
        if not slots or not state.spares:
            return state
        return State(state.pieces, state.walls | 1 << any_bit(slots, self._random), state.spares - 1)
