"""What the solver proves about a puzzle, as whole sets of moves, and the moves that a person would choose among them.

Lines are chosen by fixed rules from what is proved, so nothing here depends on the order in which the search ran.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits, union
from minotaurus.errors import InputError
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, Control
from minotaurus.search.deepening import IterativeDeepening
from minotaurus.search.distances import UNREACHABLE, Distances, distances_home, distances_to
from minotaurus.search.exact import Search
from minotaurus.search.horizon import Horizon
from minotaurus.search.solving import Answer, answer_to

Item = TypeVar("Item")

_TREES_AT_ONCE = 4
"""A puzzle is compared with changed copies of itself, and all of them share the memory limit."""
CLUSTER_PLACES, CLUSTER_SIDE = 8, 4
"""A small cluster is at most so many places for a wall, all within a square of this side."""
_DEFENCES_COMPARED = 8
_LANDINGS_COMPARED = 60


def megabytes_of(memory_limit: float | None) -> float:
    if memory_limit is None:
        return math.inf
    if isinstance(memory_limit, bool) or not isinstance(memory_limit, int | float) or not memory_limit > 0:
        raise InputError(f"the memory limit must be more than 0 MB, or None, not {memory_limit!r}")
    return memory_limit


class SolutionTree:
    """`effort` is the most positions to search; beyond it, any method raises `OutOfEffort`."""

    def __init__(
        self, question: Question, control: Control, effort: float = math.inf, memory_limit: float = DEFAULT_MEMORY_LIMIT
    ) -> None:
        self.question, self.control, self.memory_limit = question, control, memory_limit
        self.deepening = IterativeDeepening(question, control, memory_limit / _TREES_AT_ONCE)
        self.engine, self.root = question.position.engine, question.position.state
        self.allow(effort)

    def of(self, question: Question, effort: float = math.inf) -> "SolutionTree":
        """The tree of another question, under the same limits."""
        return SolutionTree(question, self.control, effort, self.memory_limit)

    def answer(self) -> Answer:
        return answer_to(self.deepening)

    def allow(self, effort: float) -> None:
        """So many more positions from now."""
        self._last_position = self.control.positions + effort

    def search(self, turns: int) -> Search:
        search = self.deepening.search(turns)
        search.last_position = self._last_position
        return search

    def succeeds(self, turns: int) -> bool:
        return self.search(turns).decide(0, self.root).value > 0

    def turns_below(self, turns: int) -> int | None:
        """The next smaller number of turns in which the goal could be met."""
        return max((rung for rung in self.deepening.deciding_turns if rung < turns), default=None)

    def takes_every_turn(self) -> bool:
        turns = self.question.turns
        if turns not in self.deepening.deciding_turns or not self.succeeds(turns):
            return False
        return not ((shorter := self.turns_below(turns)) and self.succeeds(shorter))

    def legal(self, state: State, seat: int, roll: str) -> MoveSet:
        if roll != WALL:
            return self.engine.legal(state, seat, roll)
        lifts = self.watched(self.engine.lifts(state))
        return MoveSet({lift: self.engine.wall_landings(state, lift) for lift in lifts}) or MoveSet.of(NO_ACTION)

    def watched(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a look at the clock before each."""
        for item in items:
            self.control.check()
            yield item

    def keys(self, turns: int) -> MoveSet:
        """The first moves that meet the goal within so many turns."""
        return self.split(turns, 0, self.root)[0]

    def split(self, turns: int, ply: int, state: State) -> tuple[MoveSet, MoveSet]:
        """The legal moves of a ply: those after which the goal is met within so many turns, and the others."""
        search = self.search(turns)
        seat, roll, _ = search.horizon.plies[ply]
        untried = legal = self.legal(state, seat, roll)
        if NO_ACTION[0] in legal.masks:
            passes = search.after(ply, roll, state, NO_ACTION).value
            return (legal, MoveSet({})) if passes else (MoveSet({}), legal)
        good, moves = MoveSet({}), search.moves(ply, roll, state)
        while untried:
            self.control.check()
            action = next(iter(untried))
            value, box = search.after(ply, roll, state, action)
            alike = MoveSet.of(action) | MoveSet(moves.covered_by(action, box)) & untried
            untried -= alike
            if value:
                good |= alike
        return good, legal - good


def size(moves: MoveSet) -> int:
    return sum(mask.bit_count() for mask in moves.masks.values())


def all_ends(moves: MoveSet) -> int:
    """A mask of every cell or slot that one of the moves ends on."""
    return union(moves.masks.values())


def is_cluster(board: Bitboard, slots: int) -> bool:
    if slots.bit_count() > CLUSTER_PLACES:
        return False
    rows, columns = zip(*board.spaces(board.covered(slots)), strict=True)
    return all(max(each) - min(each) < CLUSTER_SIDE for each in (rows, columns))


def runners(horizon: Horizon, state: State) -> tuple[Distances, list[int]]:
    """The distances to the goal, round hedges and walls, and the cells of the pieces that have to get there."""
    engine, board = horizon.engine, horizon.board
    walls = board.covered(state.walls)
    if horizon.hunting:
        prey = sum({1 << state.pieces[hero] for hero in horizon.targets}) & board.green
        hedges = engine.tables.minotaur_gait.hedges
        return distances_to(board, prey, board.green & ~walls, hedges, board.temple_exits), [state.pieces[-1]]
    heroes = engine.heroes[horizon.seat]
    home = distances_home(engine, heroes[0], walls)
    return home, sorted((state.pieces[hero] for hero in heroes), key=home.at)[: engine.heroes_needed[horizon.seat]]


def steps_left(horizon: Horizon, state: State) -> int:
    """The steps home of as many heroes as must get there, or the Minotaur's to the nearest prey."""
    distances, cells = runners(horizon, state)
    return sum(map(distances.at, cells))


def shortest_ways(horizon: Horizon, state: State) -> int:
    """The cells of all the ways that `steps_left` counts."""
    distances, cells = runners(horizon, state)
    return union(layer for cell in cells for layer in distances.layers(cell))


def obvious_moves(tree: SolutionTree, horizon: Horizon) -> MoveSet:
    """The first moves that most shorten the way, all of them if several tie. There are none if no move shortens it."""
    engine, root, (seat, roll, _) = horizon.engine, horizon.root, horizon.plies[0]
    before = steps_left(horizon, root)
    if roll == WALL:
        return _obvious_lifts(tree, horizon, before)
    if not (roll == MINOTAUR if horizon.hunting else roll in HERO_STEPS):
        return MoveSet({})
    actions = [action for action in engine.actions(root, seat, roll) if action != NO_ACTION]
    distances = runners(horizon, root)[0]
    own_gains = {(piece, cell): distances.at(root.pieces[piece]) - distances.at(cell) for piece, cell in actions}
    if horizon.hunting:
        return _greatest(own_gains)
    gains = {action: before - steps_left(horizon, engine.after(root, roll, action)) for action in actions}
    # A player may think of the team's way, or only of the hero in hand.
    return _greatest(gains) | _greatest(own_gains)


def is_straight(horizon: Horizon, action: Action) -> bool:
    """Whether a piece gets there with no detour."""
    (piece, cell), root, board = action, horizon.root, horizon.board
    origin = horizon.engine.entry[piece] if root.pieces[piece] == OFF_GRID else 1 << root.pieces[piece]
    ground = (board.green if horizon.hunting else board.walkable) & ~board.covered(root.walls)
    ground &= ~horizon.engine.occupied(root) | origin | 1 << cell
    end, starts = board.space(cell), board.spaces(origin)
    as_the_crow_flies = min(abs(end.row - start.row) + abs(end.column - start.column) for start in starts)
    return Distances(board, origin, ground).at(cell) == as_the_crow_flies


def _greatest(gains: dict[Action, int]) -> MoveSet:
    best, moves = max(gains.values(), default=0), MoveSet({})
    for action, gain in gains.items():
        if gain == best > 0:
            moves |= MoveSet.of(action)
    return moves


def _obvious_lifts(tree: SolutionTree, horizon: Horizon, before: int) -> MoveSet:
    """The wall whose lifting gains most, put down anywhere off the new way."""
    root, board = horizon.root, horizon.board
    lifted = {lift: root._replace(walls=root.walls ^ 1 << lift) for lift in bits(root.walls)}
    left = {lift: steps_left(horizon, state) for lift, state in tree.watched(lifted.items())}
    least = min(left.values(), default=UNREACHABLE)
    return MoveSet(
        {
            lift: horizon.engine.wall_landings(root, lift) & ~board.slots_touching(shortest_ways(horizon, state))
            for lift, state in tree.watched(lifted.items())
            if left[lift] == least < before
        }
    )


@dataclass(frozen=True)
class Step:
    before: Position
    turn: Turn
    action: Action
    attacking: bool
    good: MoveSet
    """For the side that solves: the moves that keep to the number of turns."""
    bad: MoveSet

    @property
    def share_of_good_moves(self) -> Fraction:
        return Fraction(size(self.good), size(self.good) + size(self.bad))


def main_line(tree: SolutionTree, turns: int, key: Action | None = None) -> list[Step]:
    """The solution, or that which begins with `key`, against the stiffest defence. `turns` must be the fewest."""
    horizon, state = tree.search(turns).horizon, tree.root
    steps = []
    for ply, (seat, roll, attacking) in enumerate(horizon.plies):
        good = bad = MoveSet({})
        if attacking:
            good, bad = tree.split(turns, ply, state)
            action = key if key and not ply else plainest(horizon, ply, state, good)
        else:
            action = stiffest_defence(tree, turns, ply, state)
        before = tree.question.position.with_state(state, tree.engine.players[seat])
        steps.append(Step(before, before.turn(roll, before.move_of(roll, action)), action, attacking, good, bad))
        if horizon.ending(seat, roll, state, action) is not None:
            break
        state = tree.engine.after(state, roll, action)
    return steps


def plainest(horizon: Horizon, ply: int, state: State, moves: MoveSet) -> Action:
    """Of equally good moves, the one that a person would play."""
    roll = horizon.plies[ply].roll
    if roll != WALL or NO_ACTION[0] in moves.masks:
        return min(moves, key=lambda action: (steps_left(horizon, horizon.engine.after(state, roll, action)), action))
    # The wall that can go to the most places; a spare, unless it has far fewer.
    lift = min(moves.masks, key=lambda lift: (-moves.masks[lift].bit_count() * (1 + (lift == FROM_SPARES)), lift))
    board, lifted = horizon.board, state._replace(walls=state.walls & ~(1 << lift))
    ways = shortest_ways(horizon, lifted)
    landings = moves.masks[lift] & ~board.slots_touching(board.spread(ways) | ways) or moves.masks[lift]
    near = ways
    if lift != FROM_SPARES:
        # A wall that lands on its own old place is hard to follow in a diagram.
        near = board.covered(1 << lift)
        landings = landings & ~board.slots_touching(near) or landings
    return lift, _nearest_slots(horizon, near, landings, 1)[0]


def stiffest_defence(tree: SolutionTree, turns: int, ply: int, state: State) -> Action:
    """Of the moves that hold out longest, the one that leaves the smallest share of good replies."""
    horizon, engine = tree.search(turns).horizon, tree.engine
    seat, roll, _ = horizon.plies[ply]
    shorter = tree.turns_below(turns)
    if shorter and ply < tree.search(shorter).horizon.end:
        longest = tree.split(shorter, ply, state)[1]
    else:
        longest = tree.legal(state, seat, roll)

    def promise(action: Action) -> tuple[int, int, Action]:
        tree.control.check()
        after = engine.after(state, roll, action)
        return -steps_left(horizon, after), _own_interest(horizon, seat, roll, after), action

    def good_replies(action: Action) -> Fraction:
        good, bad = tree.split(turns, ply + 1, engine.after(state, roll, action))
        return Fraction(size(good), size(good) + size(bad))

    candidates = sorted(_wall_defences(horizon, state, longest) if roll == WALL else longest, key=promise)
    if len(candidates) == 1 or not horizon.plies[ply + 1].attacking:
        return candidates[0]
    return min(candidates[:_DEFENCES_COMPARED], key=good_replies)


def _own_interest(horizon: Horizon, seat: int, roll: str, state: State) -> int:
    """Lower where a defender has got on with its own game: its heroes nearer home, the Minotaur nearer the others."""
    engine, board = horizon.engine, horizon.board
    if roll == MINOTAUR:
        quarry = sum({1 << state.pieces[hero] for hero in engine.heroes[horizon.seat]}) & board.green
        return Distances(board, quarry, board.green, entry=board.temple_exits).at(state.pieces[-1])
    home = distances_home(engine, engine.heroes[seat][0], board.covered(state.walls))
    return sum(sorted(home.at(state.pieces[hero]) for hero in engine.heroes[seat])[: engine.heroes_needed[seat]])


def _wall_defences(horizon: Horizon, state: State, moves: MoveSet) -> list[Action]:
    """Of thousands, the few nearest to the way: with a spare if that holds out, else with any wall that does."""
    if NO_ACTION[0] in moves.masks:
        return [NO_ACTION]
    lifts = [FROM_SPARES] if FROM_SPARES in moves.masks else sorted(moves.masks)
    ways, each = shortest_ways(horizon, state), -(-_LANDINGS_COMPARED // len(lifts))
    return [(lift, slot) for lift in lifts for slot in _nearest_slots(horizon, ways, moves.masks[lift], each)]


def _nearest_slots(horizon: Horizon, cells: int, slots: int, most: int) -> list[int]:
    board = horizon.board
    touching = (slots & board.slots_touching(ring) for ring in board.rings(cells, board.everywhere))
    return sorted(bits(next(filter(None, touching), slots)))[:most]
