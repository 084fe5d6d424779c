"""A puzzle's main line. It is chosen by fixed rules from what is proved, so it is the same however the search ran."""

from dataclasses import dataclass
from fractions import Fraction

from minotaurus.board.bitboard import bits
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.puzzles.tree import Tree, size
from minotaurus.puzzles.ways import shortest_ways, steps_left
from minotaurus.search.duel.contest import Contest
from minotaurus.search.duel.sorting import MoveSet
from minotaurus.search.fields import Field, home_field

_DEFENCES_COMPARED = 8
_LANDINGS_COMPARED = 60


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


def main_line(tree: Tree, turns: int, key: Action | None = None) -> list[Step]:
    """The solution, or that which begins with `key`, against the stiffest defence. `turns` must be the fewest."""
    contest, state = tree.prover(turns).contest, tree.root
    steps = []
    for ply, (seat, roll, attacking) in enumerate(contest.plies):
        good = bad = MoveSet({})
        if attacking:
            good, bad = tree.split(turns, ply, state)
            action = key if key and not ply else plainest(contest, ply, state, good)
        else:
            action = stiffest_defence(tree, turns, ply, state)
        before = tree.question.position.with_state(state, tree.engine.players[seat])
        steps.append(Step(before, before.turn(roll, before.move_of(roll, action)), action, attacking, good, bad))
        if contest.ending(seat, roll, state, action) is not None:
            break
        state = tree.engine.after(state, roll, action)
    return steps


def plainest(contest: Contest, ply: int, state: State, moves: MoveSet) -> Action:
    """Of equally good moves, the one that a person would play."""
    roll = contest.plies[ply].roll
    if roll != WALL or NO_ACTION[0] in moves.masks:
        return min(moves, key=lambda action: (steps_left(contest, contest.engine.after(state, roll, action)), action))
    # The wall that can go to the most places; a spare, unless it has far fewer.
    lift = min(moves.masks, key=lambda lift: (-moves.masks[lift].bit_count() * (1 + (lift == FROM_SPARES)), lift))
    board, lifted = contest.board, state._replace(walls=state.walls & ~(1 << lift))
    ways = shortest_ways(contest, lifted)
    landings = moves.masks[lift] & ~board.slots_touching(board.spread(ways) | ways) or moves.masks[lift]
    near = ways
    if lift != FROM_SPARES:
        # A wall that lands on its own old place is hard to follow in a diagram.
        near = board.covered(1 << lift)
        landings = landings & ~board.slots_touching(near) or landings
    return lift, _nearest_slots(contest, near, landings, 1)[0]


def stiffest_defence(tree: Tree, turns: int, ply: int, state: State) -> Action:
    """Of the moves that hold out longest, the one that leaves the smallest share of good replies."""
    contest, engine = tree.prover(turns).contest, tree.engine
    seat, roll, _ = contest.plies[ply]
    shorter = tree.rung_below(turns)
    if shorter and ply < tree.prover(shorter).contest.end:
        longest = tree.split(shorter, ply, state)[1]
    else:
        longest = MoveSet.legal(engine, state, seat, roll)

    def promise(action: Action) -> tuple[int, int, Action]:
        after = engine.after(state, roll, action)
        return -steps_left(contest, after), _own_interest(contest, seat, roll, after), action

    def good_replies(action: Action) -> Fraction:
        good, bad = tree.split(turns, ply + 1, engine.after(state, roll, action))
        return Fraction(size(good), size(good) + size(bad))

    candidates = sorted(_wall_defences(contest, state, longest) if roll == WALL else longest, key=promise)
    if len(candidates) == 1 or not contest.plies[ply + 1].attacking:
        return candidates[0]
    return min(candidates[:_DEFENCES_COMPARED], key=good_replies)


def _own_interest(contest: Contest, seat: int, roll: str, state: State) -> int:
    """Lower where a defender has got on with its own game: its heroes nearer home, the Minotaur nearer the others."""
    engine, board = contest.engine, contest.board
    if roll == MINOTAUR:
        quarry = sum({1 << state.pieces[hero] for hero in engine.heroes[contest.seat]}) & board.green
        return Field(board, quarry, board.green, entry=board.temple_exits).at(state.pieces[-1])
    home = home_field(engine, engine.heroes[seat][0], board.covered(state.walls))
    return sum(sorted(home.at(state.pieces[hero]) for hero in engine.heroes[seat])[: engine.heroes_needed])


def _wall_defences(contest: Contest, state: State, moves: MoveSet) -> list[Action]:
    """Of thousands, the few nearest to the way: with a spare if that holds out, else with any wall that does."""
    if NO_ACTION[0] in moves.masks:
        return [NO_ACTION]
    lifts = [FROM_SPARES] if FROM_SPARES in moves.masks else sorted(moves.masks)
    ways, each = shortest_ways(contest, state), -(-_LANDINGS_COMPARED // len(lifts))
    return [(lift, slot) for lift in lifts for slot in _nearest_slots(contest, ways, moves.masks[lift], each)]


def _nearest_slots(contest: Contest, cells: int, slots: int, most: int) -> list[int]:
    board = contest.board
    touching = (slots & board.slots_touching(ring) for ring in board.rings(cells, board.everywhere))
    return sorted(bits(next(filter(None, touching), slots)))[:most]
