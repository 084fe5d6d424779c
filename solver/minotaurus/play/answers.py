"""The searches as users get them: what is proved, and where that leaves the question open, an estimate beside it."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from minotaurus.errors import check_amount
from minotaurus.game.question import HELPING
from minotaurus.search import keeping, ranking, solving
from minotaurus.search import odds as chances
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Control, Progress
from minotaurus.search.odds import Odds
from minotaurus.search.ranking import RankedMove, Ranking
from minotaurus.search.solving import UNDECIDED, Answer

# The playouts are imported where they are needed, as an easy question would wait for them longer than for its answer.
if TYPE_CHECKING:
    from minotaurus.play.estimates import Estimate

_MOST_SECONDS, _SECONDS_TO_FINISH = 0.6, 0.05
_SECONDS_BEFORE_LOADING = 3
_MOST_MOVES_ESTIMATED = 200

Watcher = Callable[[Progress], object]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Answer | Odds | Ranking)


def _with_estimate(search: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The search gets all of the time limit but for the playouts' small share."""

    @wraps(search)
    def estimating(*arguments: Any, **limits: Any) -> Result:
        started, limit = time.monotonic(), limits.get("time_limit", DEFAULT_TIME_LIMIT)
        check_amount("the time limit", limit, "seconds")
        seconds = limit or math.inf
        # A fifth of one second, a tenth of four, a twentieth of twelve.
        reserve = min(0.2 * math.sqrt(seconds), 0.2 * seconds, _MOST_SECONDS)
        progress = _loading_after(min(seconds / 2, _SECONDS_BEFORE_LOADING), limits.get("progress"))
        limits |= {"time_limit": limit and limit - reserve, "progress": progress}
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
    from minotaurus.play import compiling

    return "There is no estimate, as no playout ended in time." if compiling.is_ready() else compiling.NOT_READY


def _is_open(result: Answer | Odds | Ranking) -> bool:
    if isinstance(result, Answer):
        return result.verdict == UNDECIDED
    return result.chance is None if isinstance(result, Odds) else not result.proved


def _loading_after(seconds: float, progress: Watcher | None) -> Watcher | None:
    """A search that takes long may be stopped, and by then the playouts should be compiled and loaded."""

    def watch(report: Progress) -> None:
        if report.seconds > seconds:
            from minotaurus.play import compiling

            compiling.is_ready()
        if progress:
            progress(report)

    return watch if progress is None or callable(progress) else progress


def _estimate_for(result: Answer | Odds | Ranking, deadline: float) -> dict[str, Any]:
    """The fields that it changes."""
    from minotaurus.play import compiling, estimates

    undecided = (ranked.move for ranked in result.moves if not ranked.proved) if isinstance(result, Ranking) else ()
    try:
        workers = None if compiling.is_compiled() else 1
        control = Control(max(deadline - time.monotonic() - _SECONDS_TO_FINISH, _SECONDS_TO_FINISH))
        found = estimates.estimate(result.question, control, islice(undecided, _MOST_MOVES_ESTIMATED), workers=workers)
    except KeyboardInterrupt:
        return {"stopped_by": "interrupt"}
    changes: dict[str, Any] = {"estimate": found} | ({"stopped_by": "interrupt"} if control.interrupted else {})
    if found and isinstance(result, Ranking):
        moves = _by_estimate(result, found)
        changes |= {"moves": moves, "best": result.best and moves[0]}
    return changes


def _by_estimate(ranked: Ranking, found: "Estimate") -> tuple[RankedMove, ...]:
    """Within each undecided rank, the moves that look best for the mover come first."""
    question = ranked.question
    sign = -1 if ranked.moves[0].turn.team == question.team or question.opponents == HELPING else 1
    moves = (replace(move, estimate=found.moves.get(move.move)) for move in ranked.moves)
    return tuple(sorted(moves, key=lambda move: (move.rank, sign * move.estimate.rate if move.estimate else math.inf)))


solve = _with_estimate(solving.solve)
solve_after = _with_estimate(solving.solve_after)
odds = _with_estimate(chances.odds)
analyse = _with_estimate(ranking.analyse)
rank_interceptions = _with_estimate(ranking.rank_interceptions)
