"""Which move to try first. Nothing here can change an answer, only how soon it is found."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.engine import FROM_SPARES, Action, State
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.search.duel.contest import Contest
from minotaurus.search.fields import Field, field, home_field


class Errand(NamedTuple):
    """A suggestion for one ply: move this piece towards `target`, as if the walls in `lifted` were gone."""

    piece: int
    target: int
    lifted: int
    jumping: bool


class Script(NamedTuple):
    """A plan to follow for as long as it works."""

    errands: Mapping[int, Errand]
    lifts: Mapping[int, int]
    """The wall to lift on a ply."""
    faces: Mapping[int, str]
    """The face to hope for on a ply whose roll is unknown."""
    ways: int
    """The cells to keep free."""
    runners: frozenset[int]


class Guide:
    def __init__(self, contest: Contest) -> None:
        self._contest, self._engine, self._board = contest, contest.engine, contest.board
        self.script: Script | None = None
        self.killers: dict[tuple[int, str], Action] = {}
        """The move that last worked on a ply."""
        self._jumps = any(ply.seat == contest.seat and ply.roll == JUMP for ply in contest.plies)
        self._layers_for: tuple[State | None, list[int]] = None, []

    def movers(self, ply: int, state: State, movers: list[int]) -> list[int]:
        """The engine lets the first hero on the block stand for all. A script may have another one in mind."""
        seat = self._contest.plies[ply].seat
        if not self.script or seat != self._contest.seat or movers == [self._engine.minotaur]:
            return movers
        waiting = [hero for hero in self._engine.heroes[seat] if state.pieces[hero] == OFF_GRID]
        errand = self.script.errands.get(ply)
        wanted = [hero for hero in waiting if (hero == errand.piece if errand else hero not in self.script.runners)]
        return [wanted[0] if wanted and hero in waiting else hero for hero in movers]

    def piece_move(self, ply: int, roll: str, state: State, left: dict[int, int]) -> Action:
        """The most promising of the destinations that are left for each piece."""
        seat, _, attacking = self._contest.plies[ply]
        errand = self.script.errands.get(ply) if self.script else None
        if errand and left.get(errand.piece):
            return errand.piece, self._run_errand(errand, state, left[errand.piece])
        piece, cell = self.killers.get((ply, roll), (-1, 0))
        racing = seat == self._contest.seat and roll != MINOTAUR and not self._contest.hunting
        if not (racing or self.script) and left.get(piece, 0) >> max(cell, 0) & 1:
            return piece, cell
        if roll == MINOTAUR:
            piece = self._engine.minotaur
            return piece, self._minotaur_cells(ply, state, left[piece]).bit_length() - 1
        if self._contest.hunting:
            scored = self._chase(state, left, attacking)
        elif attacking and (not racing or self.script):
            scored = self._step_aside(state, left)
        else:
            scored = self._race(state, seat, left)
        _, piece, cells = min(scored)
        return piece, cells.bit_length() - 1

    def wall_moves(self, ply: int, state: State) -> Iterator[tuple[int, int]]:
        """Lifts, each with the landings to try. Between them they hold every move."""
        board, lifts = self._board, self._engine.lifts(state)
        lift, slot = self.killers.get((ply, WALL), (-1, 0))
        if lift in lifts and not self.script:
            yield lift, 1 << slot
        obstacles = state.walls & board.slots_touching(self._ways(state._replace(walls=0)))
        if self.script:
            first, last = 1 << self.script.lifts.get(ply, FROM_SPARES), 0
        elif self._contest.plies[ply].attacking:
            first, last = obstacles, 0
        else:
            first, last = 0, obstacles | state.walls & ~self._contest.root.walls
        for lift in sorted(lifts, key=lambda lift: (last >> lift & 1) - (first >> lift & 1)):
            yield lift, board.slots

    def landing(self, ply: int, state: State, slots: int) -> int:
        if self._contest.plies[ply].attacking:
            return self.harmless_landing(state, slots)
        return self._in_the_way(state, slots).bit_length() - 1

    def harmless_landing(self, state: State, slots: int) -> int:
        board = self._board
        busy = self._ways(state) | self._engine.occupied(state)
        while fewer := slots & ~board.slots_touching(busy):
            slots, wider = fewer, (busy | board.spread(busy)) & board.everywhere
            if wider == busy:
                break
            busy = wider
        return slots.bit_length() - 1

    def _in_the_way(self, state: State, slots: int) -> int:
        """Best is a wall that closes every shortest way at once."""
        board, layers = self._board, self._layers(state)
        for layer in layers:
            if layer.bit_count() == 1 and (closing := slots & board.slots_touching(layer)):
                return closing
        for layer in sorted(layers, key=int.bit_count):
            if touching := slots & board.slots_touching(layer):
                return touching
        return slots

    def _run_errand(self, errand: Errand, state: State, cells: int) -> int:
        board = self._board
        ground = board.green if errand.piece == self._engine.minotaur else board.walkable
        ground &= ~board.covered(state.walls & ~errand.lifted)
        ground &= ~(self._engine.occupied(state) & board.areas)
        distances = field(board, errand.target, ground, board.hedges if errand.jumping else 0)
        wrong_doors = self._engine.home[errand.piece] & ~errand.target
        return distances.nearest(cells & ~wrong_doors or cells)[1].bit_length() - 1

    def _home_field(self, seat: int, walls: int) -> Field:
        jumping = self._jumps and seat == self._contest.seat
        return home_field(self._engine, self._engine.heroes[seat][0], self._board.covered(walls), jumping)

    def _race(self, state: State, seat: int, left: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        """Score each hero's best move by the steps that the team then still needs."""
        home = self._home_field(seat, state.walls if seat == self._contest.seat else 0)
        distances = {hero: home.at(state.pieces[hero]) for hero in self._engine.heroes[seat]}
        for hero, cells in left.items():
            if cells:
                distance, cells = home.nearest(cells)
                yield (
                    sum(sorted((distances | {hero: distance}).values())[: self._engine.heroes_needed[seat]]),
                    hero,
                    cells,
                )

    def _step_aside(self, state: State, left: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        ways = self._ways(state)
        runners = self.script.runners if self.script else frozenset()
        for hero, cells in left.items():
            if cells:
                aside = cells & ~(ways | self._engine.home[hero])
                yield 4 * (hero in runners) + 2 * (not aside) - (ways >> state.pieces[hero] & 1), hero, aside or cells

    def _chase(self, state: State, left: dict[int, int], attacking: bool) -> Iterator[tuple[int, int, int]]:
        """A hunted hero runs from the Minotaur, or to it if it is helping."""
        board, minotaur = self._board, state.pieces[-1]
        lair = self._engine.entry[-1] if minotaur == OFF_GRID else 1 << minotaur
        danger = field(board, lair, board.green & ~board.covered(state.walls))
        for hero, cells in left.items():
            if not cells:
                continue
            if attacking and hero in self._contest.targets:
                distance, cells = danger.nearest(cells)
                yield distance, hero, cells
            else:
                yield danger.at(state.pieces[hero]), hero, danger.farthest(cells)[1]

    def _minotaur_cells(self, ply: int, state: State, cells: int) -> int:
        contest, engine, board = self._contest, self._engine, self._board
        attacking, pieces = contest.plies[ply].attacking, state.pieces
        own = engine.heroes[contest.seat]
        if contest.hunting:
            prey = sorted(contest.targets)
        elif attacking:
            ways, defended = self._ways(state), not all(later.attacking for later in contest.plies[ply:])
            prey = [
                hero for hero in range(engine.minotaur) if hero not in own and (defended or ways >> pieces[hero] & 1)
            ]
            prey.sort(key=lambda hero: self._home_field(engine.seat_of(hero), 0).at(pieces[hero]))
        else:
            prey = self._runners(state)
        if contest.plies[ply].seat == contest.seat or not (contest.hunting and attacking):
            for hero in prey:
                if cells >> pieces[hero] & 1:
                    return 1 << pieces[hero]
        cells = cells & ~engine.occupied(state) or cells
        if attacking and not contest.hunting:
            return field(board, self._ways(state), board.walkable).farthest(cells)[1]
        quarry = sum({1 << pieces[hero] for hero in prey}) & board.walkable
        if not contest.hunting:
            quarry = self._ways(state) or quarry
        distances = field(board, quarry, board.walkable & ~board.covered(state.walls))
        return (distances.farthest if contest.hunting and not attacking else distances.nearest)(cells)[1]

    def _runners(self, state: State) -> list[int]:
        """The asking team's heroes that have the best chance to make up its number, the nearest first."""
        home = self._home_field(self._contest.seat, state.walls)
        ranked = sorted(self._engine.heroes[self._contest.seat], key=lambda hero: home.at(state.pieces[hero]))
        return ranked[: self._engine.heroes_needed[self._contest.seat]]

    def _layers(self, state: State) -> list[int]:
        """The shortest ways to the goal, a mask for each step."""
        if self._layers_for[0] != state:
            contest, board = self._contest, self._board
            if contest.hunting:
                quarry = sum({1 << state.pieces[hero] for hero in contest.targets}) & board.green
                ground = board.green & ~board.covered(state.walls)
                layers = field(board, quarry, ground, 0, self._engine.entry[-1]).layers(state.pieces[-1])
            else:
                home = self._home_field(contest.seat, state.walls)
                layers = [layer for hero in self._runners(state) for layer in home.layers(state.pieces[hero])]
            self._layers_for = state, layers
        return self._layers_for[1]

    def _ways(self, state: State) -> int:
        if self.script:
            return self.script.ways
        return union(self._layers(state))
