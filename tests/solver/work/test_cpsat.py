"""A presolve that loses solutions must not turn into a wrong "none" or "optimal"."""

import subprocess
import sys

import pytest

from minotaurus.work import cpsat
from minotaurus.work.control import Control
from minotaurus.work.cpsat import new_model, solve_model


@pytest.fixture
def faulty_presolve(monkeypatch):
    """Loses every solution in which the first variable is below 5."""
    cp_model = cpsat._cp_model()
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


def test_a_model_is_solved_without_pandas_and_a_programs_own_import_still_has_it():
    script = """
import sys
from minotaurus.work.control import Control
from minotaurus.work.cpsat import new_model, solve_model
model = new_model()
numbers = [model.new_int_var(0, 9, "") for _ in range(3)]
model.add_all_different(numbers)
model.add(numbers[0] > 4).only_enforce_if(model.new_bool_var(""))
model.maximize(sum(numbers))
assert solve_model(model, Control()).solver.objective_value == 24
assert "pandas" not in sys.modules
from ortools.sat.python import cp_model
assert cp_model.pd is sys.modules["pandas"]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
