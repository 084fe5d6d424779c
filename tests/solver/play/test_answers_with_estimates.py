"""A search that is stopped gives what is proved and, apart, an estimate."""

import subprocess
import sys
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.play import answers, compiling, estimates
from minotaurus.search import ranking, solving
from minotaurus.search.story import entries_of
from tests.solver.search.test_cases import question_of
from tests.solver.search.test_stopping import BULL_FIRST, ENDLESS, OPENING, SEARCHES, After
from tests.solver.search.trials import running

pytestmark = pytest.mark.usefixtures("patient_estimates")


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("stop", [{"time_limit": 0.3}, {"cancel": After(0)}, {"cancel": After(0, KeyboardInterrupt)}])
def test_a_stopped_search_has_an_estimate_with_its_interval_and_a_legal_line(search, stop):
    result = search(BULL_FIRST, **stop)
    estimate = result.to_json()["estimate"]
    assert set(estimate) == {"share", "low", "high", "playouts", "turns", "line", "summary"}
    assert estimate["low"] <= estimate["share"] <= estimate["high"] > estimate["low"] and estimate["playouts"]
    assert estimate["summary"].startswith("Estimate, not a proof") and "stimate" not in result.summary
    assert entries_of(result.question.position, result.estimate.line)


def test_the_estimate_changes_nothing_that_is_proved():
    # Machine code looks at the cancel less often, so both must stop in source to stop at the same position.
    with running(compiled=False):
        proof, whole = (solve(ENDLESS, cancel=After(200)).to_json() for solve in (solving.solve, minotaurus.solve))
    assert {key for key in whole if whole[key] != proof[key]} == {"estimate", "seconds"}


@pytest.mark.parametrize("first", ["red", "yellow"])
def test_undecided_moves_are_in_the_order_of_their_estimates_for_the_mover(first):
    question = Question(replace(OPENING, to_move=first), "red", dict.fromkeys(["red", "yellow"], "6 wall 5 4 6 " * 4))
    proof, whole = (analyse(question, cancel=After(30)) for analyse in (ranking.analyse, minotaurus.analyse))
    assert {(it.move, it.rank, it.proved) for it in proof.moves} == {
        (it.move, it.rank, it.proved) for it in whole.moves
    }
    rates = [ranked.estimate.rate for ranked in whole.moves if ranked.rank == 1 and ranked.estimate]
    assert rates and rates == sorted(rates, reverse=first == "red") and whole.best is None


def test_an_answer_s_continuation_has_an_estimate_too():
    answer = minotaurus.solve(ENDLESS, cancel=After(0))
    assert answer.after(OPENING.legal_moves(6)[0], time_limit=0.2).estimate


def test_the_search_keeps_nine_tenths_of_ten_seconds():
    limits = []
    answers._with_estimate(lambda question, **given: limits.append(given) or solving.solve(question))(
        Question(OPENING, "red"), time_limit=10
    )
    assert 9.3 <= limits[0]["time_limit"] < 10


def test_without_playouts_it_says_so(monkeypatch):
    for module in estimates, compiling:
        monkeypatch.setattr(module, "is_ready", lambda: False)
    assert answers.estimate_in_words(minotaurus.solve(ENDLESS, cancel=After(0))) == compiling.NOT_READY
    assert not answers.estimate_in_words(minotaurus.solve(question_of("classic-duel-01.toml")))


def test_an_easy_question_does_not_load_the_playouts():
    asked = "import sys, minotaurus as m; m.solve(m.load('puzzles/ariadne')); sys.exit('llvmlite' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", asked], check=False).returncode == 0
