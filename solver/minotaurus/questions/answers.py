"""The searches as users get them: what is proved, and where that leaves the question open, an estimate beside it."""

import importlib
import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from minotaurus.errors import check_amount
from minotaurus.game.question import HELPING
from minotaurus.questions import exact_odds as chances
from minotaurus.questions import keeping, ranking, solving
from minotaurus.questions.exact_odds import Odds
from minotaurus.questions.ranking import RankedMove, Ranking
from minotaurus.questions.solving import UNDECIDED, Answer
from minotaurus.work.control import DEFAULT_TIME_LIMIT, Control, Progress

# The playouts are imported where they are needed, as an easy question would wait for them longer than for its answer.
if TYPE_CHECKING:
    from minotaurus.questions.estimates import Estimate

_PLAYOUTS = "minotaurus.questions.estimates"
_MOST_SECONDS = 0.6
_SECONDS_TO_FINISH = 0.05
_LEAST_SECONDS = 0.01
_SECONDS_BEFORE_LOADING = 3
_SECONDS_TO_LOAD = 0.2
_SHORT_LIMIT = 0.8
_MOST_MOVES_ESTIMATED = 200

_ONLY_OF_MOVES = "The estimates of undecided moves are shares of playouts between bots, not proofs."
_WEAK_DEFENCE = "bots defend less well than the best defence."

Watcher = Callable[[Progress], object]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Answer | Odds | Ranking)


def _with_estimate(search: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The search gets all of the time limit but for the playouts' small share."""

    @wraps(search)
    def estimating(*arguments: Any, **limits: Any) -> Result:
        started = time.monotonic()
        limit = limits.get("time_limit", DEFAULT_TIME_LIMIT)
        check_amount("the time limit", limit, "seconds")
        seconds = limit or math.inf
        # A fifth of one second, a tenth of four, a twentieth of twelve.
        reserve = min(0.2 * math.sqrt(seconds), 0.2 * seconds, _MOST_SECONDS)
        if seconds >= _SHORT_LIMIT:
            limits["progress"] = _loading_after(min(seconds / 3, _SECONDS_BEFORE_LOADING), limits.get("progress"))
        elif _PLAYOUTS not in sys.modules:
            # Loading would outlast so short a search, so it comes afterwards, and an easy question is spared it.
            reserve = min(reserve + _SECONDS_TO_LOAD, 0.75 * seconds)
        limits["time_limit"] = limit and limit - reserve
        # The memory limit leaves no room for an earlier answer's tables.
        keeping.forget()
        result: Any = search(*arguments, **limits)
        if isinstance(result, Answer):
            # A copy would have to read the sentences, and would not have the searches kept for replies.
            vars(result)["_solve_after"] = solve_after
        if _is_open(result):
            changes = _estimate_for(result, min(time.monotonic() + reserve, started + seconds))
            result = replace(result, **changes, seconds=time.monotonic() - started)
        return cast(Result, result)

    # A worker process finds it by this name.
    estimating.__module__ = __name__
    return estimating


def estimate_in_words(result: Answer | Odds | Ranking) -> str:
    """Nothing if the question is decided."""
    if result.estimate or not _is_open(result):
        return result.estimate.summary if result.estimate else ""
    if isinstance(result, Ranking) and _has_proved_outcome(result):
        return _ONLY_OF_MOVES if any(move.estimate for move in result.moves) else ""
    from minotaurus.bots import compiling

    return "There is no estimate, as no playout ended in time." if compiling.is_ready() else compiling.NOT_READY


def _is_open(result: Answer | Odds | Ranking) -> bool:
    if isinstance(result, Answer):
        return result.verdict == UNDECIDED
    return result.chance is None if isinstance(result, Odds) else not result.proved


def _is_undecided(move: RankedMove) -> bool:
    """A win that is not proved fastest is still a win."""
    return not move.proved and move.turns is None


def _has_proved_outcome(ranked: Ranking) -> bool:
    """Whether it is known how best play ends, though some moves are left open."""
    if ranked.best and ranked.best.proved:
        return True
    return (any if _mover_wants_goal(ranked) else all)(move.turns is not None for move in ranked.moves)


def _mover_wants_goal(ranked: Ranking) -> bool:
    return ranked.moves[0].turn.team == ranked.question.team or ranked.question.opponents == HELPING


def _loading_after(seconds: float, progress: Watcher | None) -> Watcher | None:
    """A search that takes long may be stopped, and by then the playouts should be compiled and loaded."""

    def watch(report: Progress) -> None:
        if report.seconds > seconds:
            importlib.import_module(_PLAYOUTS).load()
        if progress:
            progress(report)

    return watch if progress is None or callable(progress) else progress


def _estimate_for(result: Answer | Odds | Ranking, deadline: float) -> dict[str, Any]:
    """The fields that it changes."""
    from minotaurus.bots import compiling
    from minotaurus.questions import estimates

    ranked, best = (result.moves, result.best) if isinstance(result, Ranking) else ((), None)
    undecided = islice((it.move for it in ranked if _is_undecided(it)), _MOST_MOVES_ESTIMATED)
    try:
        estimates.load()
        workers = None if compiling.is_compiled() else 1
        left = deadline - time.monotonic()
        control = Control(max(left - _SECONDS_TO_FINISH, left / 2, _LEAST_SECONDS))
        found = estimates.estimate(
            result.question, control, undecided, workers=workers, first=best.turn if best else None
        )
    except KeyboardInterrupt:
        return {"stopped_by": "interrupt"}
    changes: dict[str, Any] = {"stopped_by": "interrupt"} if control.interrupted else {}
    if found and isinstance(result, Ranking):
        moves = _by_estimate(result, found)
        changes |= {"moves": moves, "best": best and moves[0]}
        found = None if _has_proved_outcome(result) else found
    return changes | {"estimate": found and replace(found, caveat=_caveat(result, found))}


def _caveat(result: Answer | Odds | Ranking, found: "Estimate") -> str:
    """Why the playouts seem to contradict what is proved, if they may."""
    question = result.question
    rate = found.share.rate
    if isinstance(result, Ranking):
        # Each of its moves has bounds of its own.
        return "Bots err, so this may lie outside the proved bounds."
    if isinstance(result, Odds) and rate < result.low:
        return "That is below the proved chance: bots miss chances that the best play takes."
    if isinstance(result, Odds) and rate > result.high:
        return f"That is above the proved chance: {_WEAK_DEFENCE if question.is_duel else 'playouts are a sample.'}"
    fewest = result.lower_bound if isinstance(result, Answer) else 1 + sum(not it.high for it in result.by_turns)
    return f"That is sooner than can be forced: {_WEAK_DEFENCE}" if found.turns and found.turns < fewest else ""


def _by_estimate(ranked: Ranking, found: "Estimate") -> tuple[RankedMove, ...]:
    """Within each undecided rank, the moves that look best for the mover come first."""
    sign = -1 if _mover_wants_goal(ranked) else 1
    moves = (replace(move, estimate=found.moves.get(move.move)) for move in ranked.moves)
    return tuple(sorted(moves, key=lambda move: (move.rank, sign * move.estimate.rate if move.estimate else math.inf)))


solve = _with_estimate(solving.solve)
solve_after = _with_estimate(solving.solve_after)
odds = _with_estimate(chances.odds)
analyse = _with_estimate(ranking.analyse)
rank_interceptions = _with_estimate(ranking.rank_interceptions)
