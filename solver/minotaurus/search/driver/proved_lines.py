"""Reads lines of play out of finished searches: the principal variation of a yes, and the refutation of a no."""

from collections.abc import Sequence
from contextlib import suppress

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.game.distances import distances_home, steps_lost
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.horizon import Horizon
from minotaurus.work.control import OutOfTime

OVERTIME = 0.5
"""The seconds past a stop for which a finished proof may go on to get its line."""

_POSITIONS_FOR_A_COSTLIER_CAPTURE = 20_000


def main_line(deepening: IterativeDeepening, turns: int) -> Line:
    """The principal variation: the play that meets the goal in `turns`, against the longest defence."""
    with deepening.control.overtime(OVERTIME):
        return _play_out(deepening.search(turns), longest_defence(deepening, turns))


def any_line(deepening: IterativeDeepening, turns: int) -> Line:
    """As `main_line`, against the defence that looks best. It needs no proof that fewer turns are too few."""
    with deepening.control.overtime(OVERTIME):
        return _play_out(deepening.search(turns), [])


def refutation(deepening: IterativeDeepening) -> Line:
    """The attempt that looks best, and the defence that defeats it."""
    search = deepening.search(deepening.deciding_turns[-1])
    with deepening.control.overtime(OVERTIME):
        return _play_out(search, [search], attacking=False)


def costliest_line(deepening: IterativeDeepening, turns: int, line: Line) -> Line:
    """A capture as quick as `line`'s that costs its victim as much as a bounded effort can make sure of."""
    attack = deepening.search(turns)
    shorter = longest_defence(deepening, turns)
    is_duel = deepening.question.is_duel
    horizon = attack.horizon
    sure_loss = None
    position_limit = deepening.control.positions + _POSITIONS_FOR_A_COSTLIER_CAPTURE
    with suppress(OutOfEffort, OutOfTime):
        while True:
            # A defender may have let the last line cost more than it had to, so a duel climbs a step at a time.
            loss = sure_loss if is_duel and sure_loss is not None else loss_by(horizon, line)
            loss_is_sure = sure_loss is not None or not is_duel
            if loss_is_sure and loss >= greatest_loss(horizon):
                return line
            greedier = deepening.search(turns, loss + 1)
            greedier.position_limit = position_limit
            if not greedier.decide(0, horizon.root).value:
                return _play_out(attack, [*shorter, greedier]) if is_duel else line
            attack = greedier
            sure_loss = loss + 1
            line = _play_out(attack, shorter)
    return line


def longest_defence(deepening: IterativeDeepening, turns: int) -> list[Search]:
    """The search that proved fewer turns impossible, if anyone defends."""
    shorter = [fewer for fewer in deepening.deciding_turns if fewer < turns and deepening.question.is_duel]
    return [deepening.search(fewer) for fewer in shorter[-1:]]


def loss_by(horizon: Horizon, line: Line) -> int:
    """The steps that the victim of the line's last move loses by going back to its block."""
    before = horizon.root
    for roll, action in line[:-1]:
        before = horizon.engine.after(before, roll, action)
    cell = line[-1][1][1]
    return steps_lost(horizon.engine, horizon.root.walls, before.pieces.index(cell), cell)


def greatest_loss(horizon: Horizon) -> int:
    """What a capture on the very threshold of the victim's area would cost it."""
    engine = horizon.engine
    board = horizon.board
    homes = [distances_home(engine, hero, board.covered(horizon.root.walls)) for hero in horizon.targets]
    # A victim that has no way home from its block would lose more steps than any board has.
    return min(max(home.at(OFF_GRID) - home.nearest(board.green)[0] for home in homes), board.size)


def _play_out(attack: Search, defences: Sequence[Search], attacking: bool = True) -> Line:
    """Each side plays a move that its searches vouch for, or else the one that looks best."""
    horizon = attack.horizon
    state = attack.horizon.root
    line: Line = []
    for ply, (seat, roll, for_goal) in enumerate(horizon.plies[: horizon.end]):
        if roll == UNKNOWN:
            roll = attack.lucky_face(ply, state)
        searches = defences
        if for_goal:
            searches = [attack] if attacking else []
        action = NO_ACTION if roll == SKIP else best_move(searches, attack, ply, roll, state)
        line.append((roll, action))
        before = state
        state = horizon.engine.after(state, roll, action)
        if horizon.ending(seat, roll, before, action, state) is not None:
            break
    return line


def best_move(searches: Sequence[Search], fallback: Search, ply: int, roll: str, state: State) -> Action:
    """A move that one of the searches proves good for the mover, or else the first that `fallback` lists."""
    for search in searches:
        if ply < search.horizon.end and (action := search.choose(ply, roll, state)[1]):
            return action
    return next(fallback.moves(ply, roll, state).untried(), NO_ACTION)
