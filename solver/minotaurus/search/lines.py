"""From a finished search to a line of play, which the public rules play again before anyone sees it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import MINOTAUR, SKIP, UNKNOWN
from minotaurus.search.control import OutOfTime
from minotaurus.search.deepening import IterativeDeepening, Line
from minotaurus.search.distances import UNREACHABLE, distances_home, steps_lost
from minotaurus.search.exact import OutOfEffort, Search
from minotaurus.search.horizon import Horizon
from minotaurus.wording import counted

_POSITIONS_FOR_A_COSTLIER_CAPTURE = 20_000


@dataclass(frozen=True, kw_only=True)
class Capture:
    team: str
    space: Space
    steps_lost: int | None
    """How much farther from home the victim is on its block. None if it had no way home, before or after."""

    def __str__(self) -> str:
        caught = f"the {self.team} hero on {self.space}"
        if not self.steps_lost:
            return caught if self.steps_lost is None else f"{caught}, which is then no farther from home"
        return f"{caught}, which {'gains' if self.steps_lost < 0 else 'loses'} {counted(abs(self.steps_lost), 'step')}"

    def to_json(self) -> dict[str, Any]:
        return {"team": self.team, "space": str(self.space), "steps_lost": self.steps_lost}


def main_line(deepening: IterativeDeepening, turns: int) -> Line:
    """The play that meets the goal in `turns`, against the defence that holds out longest."""
    return _play_out(deepening.search(turns), _longest_defence(deepening, turns))


def refutation(deepening: IterativeDeepening) -> Line:
    """The attempt that looks best, and the defence that defeats it."""
    search = deepening.search(deepening.deciding_turns[-1])
    return _play_out(search, [search], attacking=False)


def costliest_line(deepening: IterativeDeepening, turns: int, line: Line) -> Line:
    """Better the main line of a capture: as quick, and costing the victim as much as can be made sure of."""
    attack, shorter, is_duel = deepening.search(turns), _longest_defence(deepening, turns), deepening.question.is_duel
    horizon, sure = attack.horizon, None
    last_position = deepening.control.positions + _POSITIONS_FOR_A_COSTLIER_CAPTURE
    with suppress(OutOfEffort, OutOfTime):
        while True:
            # A defender may have let the last line cost more than it had to, so a duel climbs a step at a time.
            loss = _loss(horizon, line) if sure is None or not is_duel else sure
            if loss >= _greatest_loss(horizon) and (sure is not None or not is_duel):
                return line
            greedier = deepening.search(turns, loss + 1)
            greedier.last_position = last_position
            if not greedier.decide(0, horizon.root).value:
                return _play_out(attack, [*shorter, greedier]) if is_duel else line
            attack, sure = greedier, loss + 1
            line = _play_out(attack, shorter)
    return line


def _longest_defence(deepening: IterativeDeepening, turns: int) -> list[Search]:
    """The search that proved fewer turns impossible, if anyone defends."""
    shorter = [fewer for fewer in deepening.deciding_turns if fewer < turns and deepening.question.is_duel]
    return [deepening.search(fewer) for fewer in shorter[-1:]]


def _loss(horizon: Horizon, line: Line) -> int:
    before = horizon.root
    for roll, action in line[:-1]:
        before = horizon.engine.after(before, roll, action)
    cell = line[-1][1][1]
    return steps_lost(horizon.engine, horizon.root.walls, before.pieces.index(cell), cell)


def _greatest_loss(horizon: Horizon) -> int:
    """What a capture on the very threshold of the victim's area would cost it."""
    engine, board = horizon.engine, horizon.board
    homes = [distances_home(engine, hero, board.covered(horizon.root.walls)) for hero in horizon.targets]
    return max(home.at(OFF_GRID) - home.nearest(board.green)[0] for home in homes)


def _play_out(attack: Search, defences: Sequence[Search], attacking: bool = True) -> Line:
    """Each side plays a move that its searches vouch for, or else the one that looks best."""
    horizon, state = attack.horizon, attack.horizon.root
    line: Line = []
    for ply, (seat, roll, for_goal) in enumerate(horizon.plies[: horizon.end]):
        if roll == UNKNOWN:
            roll = attack.lucky_face(ply, state)
        searches = ([attack] if attacking else []) if for_goal else defences
        action = NO_ACTION if roll == SKIP else _best_move(searches, attack, ply, roll, state)
        line.append((roll, action))
        before, state = state, horizon.engine.after(state, roll, action)
        if horizon.ending(seat, roll, before, action, state) is not None:
            break
    return line


def _best_move(searches: Sequence[Search], fallback: Search, ply: int, roll: str, state: State) -> Action:
    for search in searches:
        if ply < search.horizon.end and (action := search.choose(ply, roll, state)[1]):
            return action
    fallback.ordering.killers.pop((ply, roll), None)
    return next(iter(fallback.moves(ply, roll, state)), NO_ACTION)


def replay(question: Question, line: Line, succeeds: bool) -> tuple[tuple[Turn, ...], Capture | None]:
    """The line's turns, and the capture that meets the goal if there is one."""
    position, state, capture = question.position, question.position.state, None
    turns = []
    for (team, _), (roll, action) in zip(question.schedule, line, strict=False):
        position = replace(position, to_move=team)
        # The search may have taken another of the heroes on a block than the rules do, so its state names the move.
        turns.append(position.turn(roll, position.with_state(state, team).move_of(roll, action)))
        state = position.engine.after(state, roll, action)
        capture = decisive_capture(question, position, turns[-1])
        position = position.play(roll, turns[-1].move)
    met = capture is not None if question.goal == CAPTURE else position.winner == question.team
    if line and met != succeeds:
        raise RuntimeError(f"the search and the rules disagree about the line {', '.join(map(str, turns))}")
    return tuple(turns), capture


def capture_by(position: Position, turn: Turn) -> Capture | None:
    if turn.roll != MINOTAUR or not isinstance(space := turn.move.destination, Space):
        return None
    engine, state = position.engine, position.state
    cell = engine.board.cell(space)
    if (victim := engine.victim(state, (engine.minotaur, cell))) is None:
        return None
    lost = steps_lost(engine, state.walls, victim, cell)
    team = position.players[engine.seat_of(victim)]
    return Capture(team=team, space=space, steps_lost=lost if abs(lost) < UNREACHABLE // 2 else None)


def decisive_capture(question: Question, position: Position, turn: Turn) -> Capture | None:
    """The capture that the turn makes, if it meets the question's goal."""
    capture = capture_by(position, turn) if question.goal == CAPTURE and turn.team == question.team else None
    return capture if capture and capture.team != question.team and question.target in (None, capture.team) else None
