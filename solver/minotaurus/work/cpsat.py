"""Runs CP-SAT so that it is repeatable and stops at once on a time limit, a cancel or Ctrl-C."""

import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from minotaurus.work.control import Control
from minotaurus.work.cpp_runtime import import_needing_cpp_runtime
from minotaurus.work.light_import import import_without

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

_SECONDS_BETWEEN_LOOKS = 0.02
_SECONDS_TO_LOAD = 0.3


@dataclass(frozen=True)
class SolverRun:
    """What CP-SAT made of a model."""

    solver: "CpSolver"
    found: bool
    """The solver holds a solution."""
    proved: bool
    """That solution is optimal, or there is none."""


@cache
def _cp_model() -> ModuleType:
    """OR-Tools is imported only when needed, because that takes as long as a short command and most never use it."""
    import_needing_cpp_runtime("ortools.sat.python.cp_model_helper", "OR-Tools")
    return import_without("ortools.sat.python.cp_model", "pandas", ["Index", "Series"])


@cache
def _loading() -> Future[object]:
    loader = ThreadPoolExecutor(1)
    future: Future[object] = loader.submit(_cp_model)
    loader.shutdown(wait=False)
    return future


def loads_within(seconds: float) -> bool:
    """Whether OR-Tools is loaded, or is likely to load in that time."""
    return seconds > _SECONDS_TO_LOAD or _cp_model.cache_info().currsize > 0


def await_solver(control: Control) -> None:
    """Load OR-Tools on another thread, so that a stop is prompt and Ctrl-C cannot leave it half imported."""
    while wait([_loading()], _SECONDS_BETWEEN_LOOKS).not_done:
        control.check()


def new_model() -> "CpModel":
    """An empty CP-SAT model. Raises `MinotaurusError`, with the cause, if this computer cannot load OR-Tools."""
    model: CpModel = _cp_model().CpModel()
    return model


def solve_model(model: "CpModel", control: Control, **parameters: object) -> SolverRun:
    """Solve until done or until `control` says stop. `parameters` are CP-SAT's own.

    Presolve has been known to call a feasible model infeasible, so "none" and "none better" are proved without it.
    """
    first = _solve_once(model, control, parameters)
    rests_on_infeasibility = first.proved and (not first.found or model.has_objective())
    if not rests_on_infeasibility or parameters.get("cp_model_presolve") is False:
        return first
    if first.found:
        model = model.clone()
        model.clear_hints()  # type: ignore[no-untyped-call]
        for index, value in enumerate(first.solver.response_proto.solution):
            model.add_hint(model.get_int_var_from_proto_index(index), value)
    second = _solve_once(model, control, parameters | {"cp_model_presolve": False})
    same_value = first.found and second.found and second.solver.objective_value == first.solver.objective_value
    if second.found and not same_value:
        # The second run contradicts the first, whose proof is therefore void.
        if second.proved or not first.found:
            return second
        return replace(first, proved=False)
    return replace(first, proved=second.proved and second.found == first.found)


def _solve_once(model: "CpModel", control: Control, parameters: dict[str, object]) -> SolverRun:
    cp_model = _cp_model()
    solver: CpSolver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    if math.isfinite(control.deadline):
        solver.parameters.max_time_in_seconds = max(control.deadline - time.monotonic(), 0.0) + _SECONDS_BETWEEN_LOOKS
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)

    statuses = []
    finished = threading.Event()

    def work() -> None:
        try:
            statuses.append(solver.solve(model))
        finally:
            finished.set()

    threading.Thread(target=work, daemon=True).start()
    try:
        while not finished.wait(_SECONDS_BETWEEN_LOOKS) and not control.should_stop():
            pass
    finally:
        # A stop sent before the solver has begun is lost, so repeat it.
        while not finished.is_set():
            solver.stop_search()
            finished.wait(_SECONDS_BETWEEN_LOOKS)

    if statuses and statuses[0] in (cp_model.FEASIBLE, cp_model.UNKNOWN):
        control.should_stop()  # CP-SAT may have met the deadline first, and `stopped_by` must know.
    if not statuses or statuses[0] == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    return SolverRun(
        solver,
        found=statuses[0] in (cp_model.OPTIMAL, cp_model.FEASIBLE),
        proved=statuses[0] in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
    )
