"""A presolve that loses solutions must not turn into a wrong "none" or "optimal"."""

import pytest
from ortools.sat.python import cp_model

from minotaurus.work.control import Control
from minotaurus.work.cpsat import new_model, solve_model


@pytest.fixture
def faulty_presolve(monkeypatch):
    """Loses every solution in which the first variable is below 5."""
    solve = cp_model.CpSolver.solve

    def lossy(solver, model):
        if solver.parameters.cp_model_presolve:
            model = model.clone()
            model.add(model.get_int_var_from_proto_index(0) >= 5)
        return solve(solver, model)

    monkeypatch.setattr(cp_model.CpSolver, "solve", lossy)


@pytest.mark.parametrize("highest", [3, 9])
def test_a_solution_lost_by_presolve_is_found(faulty_presolve, highest):
    model = new_model()
    model.minimize(number := model.new_int_var(2, highest, ""))
    outcome = solve_model(model, Control())
    assert (outcome.found, outcome.proved, outcome.solver.value(number)) == (True, True, 2)


def test_a_model_without_a_solution_is_still_proved_so(faulty_presolve):
    model = new_model()
    model.add(model.new_int_var(0, 3, "") > 3)
    outcome = solve_model(model, Control())
    assert (outcome.found, outcome.proved) == (False, True)
