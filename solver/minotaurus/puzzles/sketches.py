"""Random positions and rolls that might make a puzzle. Nothing here is proved."""

from collections.abc import Iterable
from random import Random

from minotaurus.board.bitboard import OFF_GRID, any_bit
from minotaurus.game.engine import State
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL
from minotaurus.puzzles import themes
from minotaurus.search.distances import Distances, distances_home

_MOST_ADDED_WALLS = 3
_AROUND = 4
"""How many steps from the action a piece is put."""

NUMBER = "number"
OWN_ROLL = {
    themes.LIFT: WALL,
    themes.SHIELD: WALL,
    themes.BLOCK: NUMBER,
    themes.CLEAR: MINOTAUR,
    themes.SHELTER: NUMBER,
    themes.HEDGE_JUMP: JUMP,
    themes.AMBUSH: MINOTAUR,
}
"""The roll that the solver needs for a theme."""
_REPLY = {themes.BLOCK: NUMBER, themes.SHELTER: MINOTAUR, themes.AMBUSH: NUMBER}


def faces_of_kind(faces: Iterable[str], kind: str | None) -> list[str]:
    return [face for face in faces if face == kind or (kind == NUMBER and face in HERO_STEPS)]


class Sketcher:
    def __init__(self, opening: Position, turns: int, goal: str, theme: str | None, random: Random) -> None:
        self._opening, self._turns, self._goal, self._theme, self._random = opening, turns, goal, theme, random
        self._engine, self._board = opening.engine, opening.engine.board
        self._hunting = goal == CAPTURE

    def sketch(self) -> Question | None:
        """The first seat solves. None if no game could come to the position."""
        random, engine = self._random, self._engine
        rolls = self._rolls()
        state = self._hunt(rolls[0]) if self._hunting else self._race(self._opening.state, 0, rolls[0])
        for seat in range(1, len(rolls)):
            if random.random() < (0.2 if self._hunting else 0.5):
                state = self._race(state, seat, rolls[seat])
        for piece in range(engine.minotaur + 1):
            if state.pieces[piece] == OFF_GRID and random.random() < (0.7 if piece == engine.minotaur else 0.35):
                state = self._put(state, piece, self._near_the_action(state))
        for _ in range(random.randint(0, _MOST_ADDED_WALLS)):
            state = self._with_wall(state)
        players = self._opening.players
        if any(engine.has_won(state, seat) for seat in range(len(players))):
            return None
        if engine.cut_route(engine.protected_routes(state), state.walls):
            return None
        position = self._opening.with_state(state, players[0])
        return Question(position, players[0], dict(zip(players, rolls, strict=True)), goal=self._goal)

    def _face(self, kind: str | None) -> str:
        """A face of the die: of the kind asked for, if the die has one."""
        die = self._engine.tables.die
        wanted = faces_of_kind(die, kind)
        # Walls and the Minotaur make the play, so they come up more often than on the die.
        return self._random.choice(wanted or [*die, *(face for face in die if face not in HERO_STEPS)])

    def _rolls(self) -> tuple[tuple[str, ...], ...]:
        rolls = [[self._face(None) for _ in range(self._turns - 1)] for _ in self._opening.players]
        rolls[0].append(self._face(MINOTAUR if self._hunting else NUMBER))
        return self._themed(rolls)

    def _themed(self, rolls: list[list[str]]) -> tuple[tuple[str, ...], ...]:
        if self._theme and (self._turns > 1 or not self._hunting):
            turn = self._random.randrange(max(self._turns - 1, 1))
            for faces, kind in (rolls[0], OWN_ROLL[self._theme]), (rolls[1], _REPLY.get(self._theme)):
                early = faces[: max(self._turns - 1, 1)]
                if kind and early and not faces_of_kind(early, kind):
                    faces[turn] = self._face(kind)
        return tuple(map(tuple, rolls))

    def _race(self, state: State, seat: int, rolls: tuple[str, ...]) -> State:
        """Some heroes home, and the rest of those needed about as far away as the rolls carry them."""
        engine, random = self._engine, self._random
        steps = [HERO_STEPS[roll] for roll in rolls if roll in HERO_STEPS]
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
        engine, board, random = self._engine, self._board, self._random
        prey = engine.heroes[1][0]
        reach = engine.tables.minotaur_gait.steps * rolls.count(MINOTAUR)
        state = self._put(
            self._opening.state, prey, board.green & distances_home(engine, prey).within(8 + 3 * self._turns)
        )
        far = random.randint(max(reach // 2, 1), max(reach, 1))
        around = Distances(board, 1 << state.pieces[prey], board.green)
        return self._put(state, engine.minotaur, around.within(far) & ~around.within(far - 2))

    def _near_the_action(self, state: State) -> int:
        """Round the way of a hero that is out: to its home, or in a hunt to the Minotaur."""
        engine, board = self._engine, self._board
        out = [hero for hero in range(engine.minotaur) if state.pieces[hero] and not engine.is_home(state, hero)]
        if not out:
            return self._around(board.areas, _AROUND)
        hero = self._random.choice([out[0], *out])
        end = 1 << state.pieces[-1] if self._hunting else engine.home[hero]
        start = 1 << state.pieces[hero]
        way = board.shortest_way(start, end, board.walkable & ~board.covered(state.walls)) | start
        return self._around(way, self._random.randint(1, _AROUND))

    def _around(self, cells: int, steps: int) -> int:
        for _ in range(steps):
            cells |= self._board.spread(cells) & self._board.walkable
        return cells

    def _put(self, state: State, piece: int, cells: int) -> State:
        """On one of the cells, if any is free."""
        board, engine = self._board, self._engine
        ground = board.green if piece == engine.minotaur else board.walkable
        if not (free := cells & ground & ~engine.occupied(state) & ~board.covered(state.walls)):
            return state
        return state._replace(pieces=(*state.pieces[:piece], any_bit(free, self._random), *state.pieces[piece + 1 :]))

    def _with_wall(self, state: State) -> State:
        slots = self._engine.free_slots(state, 0) & self._board.slots_touching(self._near_the_action(state))
        if not slots or not state.spares:
            return state
        return State(state.pieces, state.walls | 1 << any_bit(slots, self._random), state.spares - 1)
