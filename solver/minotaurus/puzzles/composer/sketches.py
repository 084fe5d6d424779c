"""Positions and rolls that might make a puzzle: drawn at random, or taken from a game. Nothing here is proved."""

from collections.abc import Sequence
from random import Random

from minotaurus.board.bitboard import OFF_GRID, any_bit
from minotaurus.explain.goal import Goal
from minotaurus.game.distances import Distances, distances_home
from minotaurus.game.engine import FROM_SPARES, State
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.puzzles.composer.request import Task, faces_of_kind
from minotaurus.puzzles.themes import NUMBER, PASSAGE, THEMES, Theme
from minotaurus.puzzles.variations import is_playable, with_piece, with_spare_wall

_MOST_ADDED_WALLS = 3
_AROUND = 4
"""How many steps from the action a piece is put."""
_ROLLS_TRIED = 20
_FEWEST_TURNS_OF_A_LONG_PUZZLE = 6

# The chances that shape a sketch.
_RIVAL_RACES_IN_A_HUNT = 0.2
_RIVAL_RACES = 0.5
_MINOTAUR_IS_OUT = 0.7
_BYSTANDER_IS_OUT = 0.35
_TWO_HEROES_RUN = 0.3


class Sketcher:
    """Makes up questions for a task, with all its luck drawn from `random`. The opening's first team asks."""

    def __init__(self, opening: Position, task: Task, random: Random) -> None:
        self._opening = opening
        self._task = task
        self._random = random
        self._engine = opening.engine
        self._board = opening.engine.board
        self._hunting = task.goal == CAPTURE
        self._minotaur = opening.engine.tables.minotaur_gait
        self.solvers_seat = len(opening.players) - 1 if task.defend else 0

    def sketch(self) -> Question | None:
        """Random rolls, with pieces and walls strewn round the way to the goal. None if that is not playable."""
        random = self._random
        rolls = self._rolls()
        state = self._hunt(rolls[0]) if self._hunting else self._race(self._opening.state, 0, rolls[0])
        rival_races = _RIVAL_RACES_IN_A_HUNT if self._hunting else _RIVAL_RACES
        for seat in range(1, len(rolls)):
            if random.random() < rival_races:
                state = self._race(state, seat, rolls[seat])
        for piece, cell in enumerate(state.pieces):
            is_out = _MINOTAUR_IS_OUT if piece == self._engine.minotaur else _BYSTANDER_IS_OUT
            if cell == OFF_GRID and random.random() < is_out:
                state = self._put(state, piece, self._near_the_action(state))
        for _ in range(random.randint(0, _MOST_ADDED_WALLS)):
            state = self._with_wall(state)
        return self._question(state, rolls) if is_playable(self._engine, state) else None

    def from_game(self, states: Sequence[State]) -> Question | None:
        """One of a game's states in which the solver is to move, with new rolls that give about the steps needed."""
        if not states:
            return None
        goal = Goal(Question(self._opening, goal=self._task.goal))
        for state in self._random.choices(states, k=_ROLLS_TRIED):
            rolls = self._rolls()
            given = goal.steps_given(rolls[0])
            to_spare = given - goal.steps_left(state)
            most_to_spare = given // 2 if self._hunting else 6
            # Rolls that fall a little short may still do, by a jump or a lifted wall.
            if -2 <= to_spare <= most_to_spare:
                return self._question(state, rolls)
        return None

    def _question(self, state: State, rolls: Sequence[tuple[str, ...]]) -> Question:
        players = self._opening.players
        solver = players[self.solvers_seat]
        position = self._opening.with_state(state, solver)
        return Question(
            position, players[0], dict(zip(players, rolls, strict=True)), goal=self._task.goal, solver=solver
        )

    def _face(self, kind: str | None = None) -> str:
        """A face of the die: of the kind asked for, if the die has one."""
        die = list(self._engine.tables.die)
        if wanted := faces_of_kind(die, kind):
            return self._random.choice(wanted)
        if self._task.turns < _FEWEST_TURNS_OF_A_LONG_PUZZLE:
            # Walls and the Minotaur make the play, so they come up twice as often as on the die.
            die += [face for face in die if face not in HERO_STEPS]
        return self._random.choice(die)

    def _rolls(self) -> list[tuple[str, ...]]:
        """The rolls of each seat. The asking team's last one can meet the goal."""
        task = self._task
        rolls = [[self._face() for _ in range(task.turns - 1)] for _ in self._opening.players]
        extra_roll = self._face()
        if task.defend:
            rolls[self.solvers_seat].append(extra_roll)
        rolls[0].append(self._face(MINOTAUR if self._hunting else NUMBER))
        is_a_capture_in_one = self._hunting and task.turns == 1 and not task.defend
        if task.theme and not is_a_capture_in_one:
            self._make_room_for_theme(rolls, THEMES[task.theme])
        return [tuple(faces) for faces in rolls]

    def _make_room_for_theme(self, rolls: list[list[str]], theme: Theme) -> None:
        """Change one turn's rolls to those that the theme needs, unless they are there already."""
        task = self._task
        free_turns = task.turns if task.defend else max(task.turns - 1, 1)
        turn = self._random.randrange(free_turns)
        needs: list[tuple[list[str], str | None]] = [(rolls[self.solvers_seat], theme.roll)]
        if not task.defend:
            needs.append((rolls[1], theme.reply))
        for faces, kind in needs:
            if kind and faces and not faces_of_kind(faces[:free_turns], kind):
                faces[turn] = self._face(kind)

    def _race(self, state: State, seat: int, rolls: tuple[str, ...]) -> State:
        """Some heroes home, and the rest of those needed about as far away as the rolls carry them."""
        engine = self._engine
        random = self._random
        steps = [engine.tables.hero_steps(seat, roll) for roll in rolls if roll in HERO_STEPS]
        two_run = len(steps) > 1 and random.random() < _TWO_HEROES_RUN
        running = min(engine.heroes_needed[seat], 2 if two_run else 1)
        heroes = [hero for hero in engine.heroes[seat] if state.pieces[hero] == OFF_GRID][: engine.heroes_needed[seat]]
        for number, hero in enumerate(heroes):
            if number >= running:
                state = self._put(state, hero, engine.home[hero])
                continue
            most_to_spare = 6 if len(steps) > 1 else 2
            far = max(sum(steps[number::running]) - random.randint(0, most_to_spare), 2)
            home = distances_home(engine, hero, jumping=JUMP in rolls)
            state = self._put(state, hero, home.within(far) & ~home.within(far - 2))
        return state

    def _hunt(self, rolls: tuple[str, ...]) -> State:
        """A hero on its way home, and the Minotaur between half and all of its rolls' steps away from it."""
        engine = self._engine
        gait = self._minotaur
        random = self._random
        hunted_seat = self.solvers_seat if self._task.defend else 1
        prey = engine.heroes[hunted_seat][0]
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
        # The first is the asking team's runner or the prey, and gets twice the attention.
        hero = self._random.choice([out[0], *out])
        end = 1 << state.pieces[engine.minotaur] if self._hunting else engine.home[hero]
        start = 1 << state.pieces[hero]
        way = board.shortest_way(start, end, board.walkable & ~board.covered(state.walls)) | start
        return self._around(way, self._random.randint(1, _AROUND))

    def _around(self, cells: int, steps: int) -> int:
        """The cells, and those within so many steps of them."""
        for _ in range(steps):
            cells |= self._board.spread(cells) & self._board.walkable
        return cells

    def _put(self, state: State, piece: int, cells: int) -> State:
        """The state with the piece on one of the cells, if any of them is free."""
        board = self._board
        engine = self._engine
        ground = self._minotaur.ground if piece in engine.minotaurs else board.walkable
        free = cells & ground & ~engine.occupied(state) & ~board.covered(state.walls)
        return with_piece(state, piece, any_bit(free, self._random)) if free else state

    def _with_wall(self, state: State) -> State:
        slots = self._engine.free_slots(state, FROM_SPARES) & self._board.slots_touching(self._near_the_action(state))
        if not slots or not state.spares:
            return state
        return with_spare_wall(state, any_bit(slots, self._random))
