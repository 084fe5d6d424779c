"""What the solver proves about a puzzle, as whole sets of moves, and the moves that a person would choose among them.

Lines are chosen by fixed rules from what is proved, so nothing here depends on the order in which the search ran.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits, union
from minotaurus.explain.goal import Goal
from minotaurus.explain.natural import Situation, natural_move, natural_order
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.questions.solving import Answer, answer_to
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Control

Item = TypeVar("Item")

CLUSTER_PLACES = 8
CLUSTER_SIDE = 4
"""A small cluster is at most so many places for a wall, all within a square of this side."""

_TREES_AT_ONCE = 4
"""A puzzle is compared with changed copies of itself, and all of them share the memory limit."""
_MOVES_COMPARED = 8


class SolutionTree(Goal):
    """`effort` is the most positions to search; beyond it, any method raises `OutOfEffort`."""

    def __init__(
        self,
        question: Question,
        control: Control,
        effort: float = math.inf,
        memory_limit: float = DEFAULT_MEMORY_LIMIT,
    ) -> None:
        super().__init__(question)
        self.question = question
        self.control = control
        self._memory_limit = memory_limit
        self.deepening = IterativeDeepening(question, control, memory_limit / _TREES_AT_ONCE)
        self._horizon = self.deepening.search(question.turns).horizon
        self.root = question.position.state
        self.plies = self._horizon.plies
        self.shorter = max((turns for turns in self.deepening.deciding_turns if turns < question.turns), default=None)
        """The next smaller number of turns in which the goal could be met."""
        self._splits: dict[tuple[int, int, State], tuple[MoveSet, MoveSet]] = {}
        self.allow(effort)

    def of(self, question: Question) -> "SolutionTree":
        """The tree of another question, under the same limits."""
        effort = self._last_position - self.control.positions
        return SolutionTree(question, self.control, effort, self._memory_limit)

    def allow(self, effort: float) -> None:
        """So many more positions from now."""
        self._last_position = self.control.positions + effort

    def watched(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a look at the clock before each."""
        for item in items:
            self.control.check()
            yield item

    def answer(self, played: Sequence[Turn] = ()) -> Answer:
        """Given the turns that led here, it also says why, and counts them in."""
        return answer_to(self.deepening, bool(played), played)

    def succeeds(self, turns: int | None = None) -> bool:
        """Whether the asking team meets its goal, by default within all its turns."""
        return self._search(turns).decide(0, self.root).value > 0

    def fits_its_turns(self) -> bool:
        """It can be solved, and not in fewer turns. A defence can be found, and holds to the last turn."""
        if self.question.turns not in self.deepening.deciding_turns:
            return False
        if self.question.solver:
            return not self.succeeds()
        return self.succeeds() and not (self.shorter and self.succeeds(self.shorter))

    def keys(self, enough: Callable[[MoveSet], bool] | None = None) -> MoveSet:
        """The first moves that solve it: that meet the goal in time, or for a defender, that stop it.

        If those found so far are `enough`, the rest are not sought.
        """
        return self.split(0, self.root, enough=enough)[bool(self.question.solver)]

    def legal(self, ply: int, state: State) -> MoveSet:
        seat, roll, _ = self.plies[ply]
        return MoveSet(dict(self.watched(self.engine.ends(state, seat, roll)))) or MoveSet.of(NO_ACTION)

    def split(
        self, ply: int, state: State, turns: int | None = None, enough: Callable[[MoveSet], bool] | None = None
    ) -> tuple[MoveSet, MoveSet]:
        """The legal moves of a ply: those after which the goal is met in time, and the others."""
        if (key := (turns or self.question.turns, ply, state)) in self._splits:
            return self._splits[key]
        search = self._search(turns)
        roll = self.plies[ply].roll
        untried = legal = self.legal(ply, state)
        met = MoveSet({})
        if NO_ACTION[0] in legal.masks:
            return (legal, met) if search.after(ply, roll, state, NO_ACTION).value else (met, legal)
        moves = search.moves(ply, roll, state)
        while untried:
            self.control.check()
            action = next(iter(untried))
            value, zone = search.after(ply, roll, state, action)
            alike = MoveSet.of(action) | MoveSet(moves.covered_by(action, zone)) & untried
            untried -= alike
            if value:
                met |= alike
            if enough and untried and enough((so_far := (met, legal - untried - met))[bool(self.question.solver)]):
                return so_far
        self._splits[key] = met, legal - met
        return self._splits[key]

    def ends_play(self, ply: int, state: State, action: Action) -> bool:
        seat, roll, _ = self.plies[ply]
        return ply + 1 >= self._horizon.end or self._horizon.ending(seat, roll, state, action) is not None

    def holding_out(self, ply: int, state: State) -> MoveSet:
        """A defender's moves that put off the goal until the last turn."""
        if self.shorter and ply < self._search(self.shorter).horizon.end:
            return self.split(ply, state, self.shorter)[1]
        return self.legal(ply, state)

    def first_turn(self, action: Action) -> Turn:
        position = self.question.next_position
        roll = self.plies[0].roll
        return position.turn(roll, position.move_of(roll, action))

    def _search(self, turns: int | None = None) -> Search:
        search = self.deepening.search(turns or self.question.turns)
        search.last_position = self._last_position
        return search


def share(part: MoveSet, whole: MoveSet) -> Fraction:
    return Fraction(len(part & whole), len(whole) or 1)


def all_ends(moves: MoveSet) -> int:
    """A mask of every cell or slot that one of the moves ends on."""
    return union(moves.masks.values())


def is_cluster(board: Bitboard, slots: int) -> bool:
    if slots.bit_count() > CLUSTER_PLACES:
        return False
    rows, columns = zip(*board.spaces(board.covered(slots)), strict=True)
    return all(max(each) - min(each) < CLUSTER_SIDE for each in (rows, columns))


def with_rolls(question: Question, rolls: Mapping[str, tuple[str, ...]]) -> Question:
    return replace(question, rolls={**question.rolls, **rolls})


def cut_to(question: Question, turns: int) -> Question:
    return with_rolls(question, {question.team: question.rolls[question.team][:turns]})


def with_defence_cut(question: Question, turns: int = 0) -> Question:
    """The defenders stand still after so many turns each."""
    defenders = question.rolls.keys() - {question.team} if question.opponents != HELPING else ()
    return with_rolls(question, {team: question.rolls[team][:turns] for team in defenders})


def obvious_moves(tree: SolutionTree) -> MoveSet:
    """The first moves that look best at a glance, all of them if several tie. There may be none."""
    engine = tree.engine
    root = tree.root
    (seat, roll, attacking) = tree.plies[0]
    if not attacking:
        return _obvious_defences(tree)
    if roll == WALL and seat == tree.seat:
        return _obvious_lifts(tree)
    if seat != tree.seat or not (roll == MINOTAUR if tree.hunting else roll in HERO_STEPS):
        return MoveSet({})
    before = tree.steps_left(root)
    distances = tree.runners(root)[0]
    if tree.hunting:
        return _greatest(tree, lambda action: before - distances.at(action[1]))
    # A player may think of the team's way, or only of the hero in hand.
    for_team = _greatest(tree, lambda action: before - tree.steps_left(engine.after(root, roll, action)))
    return for_team | _greatest(tree, lambda action: distances.at(root.pieces[action[0]]) - distances.at(action[1]))


def _obvious_lifts(tree: SolutionTree) -> MoveSet:
    """The wall whose lifting gains most, put down anywhere off the new way."""
    root = tree.root
    board = tree.engine.board
    before = tree.steps_left(tree.root)
    lifted = {lift: root._replace(walls=root.walls ^ 1 << lift) for lift in bits(root.walls)}
    left = {lift: tree.steps_left(state) for lift, state in tree.watched(lifted.items())}
    least = min(left.values(), default=UNREACHABLE)
    return MoveSet(
        {
            lift: tree.engine.wall_landings(root, lift) & ~board.slots_touching(tree.shortest_ways(state))
            for lift, state in tree.watched(lifted.items())
            if left[lift] == least < before
        }
    )


def _obvious_defences(tree: SolutionTree) -> MoveSet:
    """A wall in the runner's face; the Minotaur after it, or away from its prey; a hero for safety, or for home."""
    engine = tree.engine
    root = tree.root
    (seat, roll, _) = tree.plies[0]
    if roll == WALL:
        in_front = engine.board.slots_touching(tree.shortest_ways(root, steps=1))
        return MoveSet({lift: ends & in_front for lift, ends in tree.legal(0, root).masks.items() if lift >= 0})
    if tree.hunting:
        return _greatest(tree, lambda action: tree.steps_left(engine.after(root, roll, action)))
    if roll == MINOTAUR:
        runners = [hero for hero in engine.heroes[tree.seat] if root.pieces[hero] in tree.runners(root)[1]]
        distances = tree.distances_to_heroes(runners, root, engine.board.covered(root.walls))
        return _greatest(tree, lambda action: UNREACHABLE - distances.at(action[1]))
    before = _own_interest(tree, seat, roll, root)
    return _greatest(tree, lambda action: before - _own_interest(tree, seat, roll, engine.after(root, roll, action)))


def _greatest(tree: SolutionTree, gain: Callable[[Action], int]) -> MoveSet:
    gains = {action: gain(action) for action in tree.watched(tree.legal(0, tree.root)) if action != NO_ACTION}
    best = max(gains.values(), default=0)
    moves = MoveSet({})
    for action in gains:
        if gains[action] == best > 0:
            moves |= MoveSet.of(action)
    return moves


def is_straight(tree: SolutionTree, action: Action) -> bool:
    """Whether a piece gets there with no detour."""
    (piece, cell) = action
    root = tree.root
    engine = tree.engine
    gait = engine.tables.gaits[piece][tree.plies[0].roll]
    origin = engine.entry[piece] if root.pieces[piece] == OFF_GRID else 1 << root.pieces[piece]
    ground = gait.ground & ~engine.board.covered(root.walls) & (~engine.occupied(root) | origin | 1 << cell)
    end = engine.board.space(cell)
    starts = engine.board.spaces(origin)
    as_the_crow_flies = min(abs(end.row - start.row) + abs(end.column - start.column) for start in starts)
    return Distances(gait.board, origin, ground).at(cell) == as_the_crow_flies


@dataclass(frozen=True)
class LineStep:
    """A turn of a main line."""

    question: Question
    """What is left before it."""
    turn: Turn
    action: Action
    own: bool
    """Whether the person makes it. Only then are the moves sorted into good and bad."""
    good: MoveSet
    bad: MoveSet

    @property
    def before(self) -> Position:
        return self.question.next_position

    @property
    def share_of_good_moves(self) -> Fraction:
        return share(self.good, self.good | self.bad)


def main_line(tree: SolutionTree, key: Action | None = None) -> list[LineStep]:
    """The play of the side that gets its way, against the stiffest resistance. No fewer turns may meet the goal."""
    question = tree.question
    state = tree.root
    steps = []
    for ply, (seat, roll, attacking) in enumerate(tree.plies):
        position = question.next_position
        good = MoveSet({})
        bad = MoveSet({})
        if own := attacking == tree.succeeds() and question.solver in (None, tree.engine.players[seat]):
            good, bad = tree.split(ply, state)[:: 1 if attacking else -1]
        action = key if key and not ply else next_move(tree, ply, state, question)
        turn = position.turn(roll, position.move_of(roll, action))
        steps.append(LineStep(question, turn, action, own, good, bad))
        if tree.ends_play(ply, state, action):
            break
        question = question.after(turn.move)
        state = tree.engine.after(state, roll, action)
    return steps


def next_move(tree: SolutionTree, ply: int, state: State, rest: Question | None = None) -> Action:
    """`rest` is what is left of the question at a ply after the first."""
    attacking = tree.plies[ply].attacking
    if attacking == tree.succeeds():
        return plainest(tree, tree.split(ply, state)[not attacking], ply, state)
    if not attacking:
        return _stiffest(tree, ply, state, tree.holding_out(ply, state))
    # An attacker that must fail keeps a threat going while it can.
    threats = tree.of(replace(with_defence_cut(rest or tree.question), solver=None)).keys() or tree.legal(ply, state)
    return plainest(tree, threats, ply, state) if tree.plies[ply].roll == WALL else _stiffest(tree, ply, state, threats)


def plainest(tree: SolutionTree, moves: MoveSet, ply: int = 0, state: State | None = None) -> Action:
    """Of equally good moves, the one that a person would play."""
    return natural_move(Situation(tree.question, ply, tree.plies[ply].roll, state or tree.root), moves)


def _by_promise(tree: SolutionTree, ply: int, state: State, moves: MoveSet) -> list[Action]:
    _, roll, attacking = tree.plies[ply]
    situation = Situation(tree.question, ply, roll, state)
    if roll != WALL or NO_ACTION[0] in moves.masks:
        candidates = natural_order(situation, moves)
    else:
        candidates = [natural_move(situation, moves)]
        on_the_way = tree.engine.board.slots_touching(tree.shortest_ways(state))
        lifts = [FROM_SPARES] if FROM_SPARES in moves.masks else sorted(moves.masks)
        for lift in lifts:
            slots = sorted(bits(moves.masks[lift] & on_the_way))[: math.ceil(60 / len(lifts))]
            candidates += [(lift, slot) for slot in slots if (lift, slot) != candidates[0]]
    steps = {action: tree.steps_left(tree.engine.after(state, roll, action)) for action in tree.watched(candidates)}
    return sorted(candidates, key=steps.__getitem__, reverse=not attacking)


def _stiffest(tree: SolutionTree, ply: int, state: State, moves: MoveSet) -> Action:
    """For the side that fails: of its most promising moves, the one that leaves the smallest share of good replies."""
    _, roll, attacking = tree.plies[ply]

    def good_replies(action: Action) -> Fraction:
        if tree.ends_play(ply, state, action):
            return Fraction(1)
        met, stopped = tree.split(ply + 1, tree.engine.after(state, roll, action))
        return share(stopped if attacking else met, met | stopped)

    candidates = _by_promise(tree, ply, state, moves)
    if len(candidates) == 1 or ply + 1 == len(tree.plies) or tree.plies[ply + 1].attacking == attacking:
        return candidates[0]
    return min(candidates[:_MOVES_COMPARED], key=good_replies)


def _own_interest(tree: SolutionTree, seat: int, roll: str, state: State) -> int:
    """Lower where a defender has got on with its own game: its heroes nearer home, a Minotaur nearer the others."""
    engine = tree.engine
    if roll == MINOTAUR:
        quarry = tree.distances_to_heroes(engine.heroes[tree.seat], state)
        return min(quarry.at(state.pieces[piece]) for piece in engine.minotaurs)
    home = distances_home(engine, engine.heroes[seat][0], engine.board.covered(state.walls))
    return sum(sorted(home.at(state.pieces[hero]) for hero in engine.heroes[seat])[: engine.heroes_needed[seat]])
