"""A search that is stopped gives what is proved and, apart, an estimate."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

import minotaurus
from minotaurus import Chance, Question
from minotaurus.bots import compiling
from minotaurus.game.history import entries_of
from minotaurus.questions import exact_odds as odds, ranking, solving, time_budget
from minotaurus.questions.time_budget import TimeBudget
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.work.control import Control
from tests.solver.questions.test_cases import question_of
from tests.solver.questions.test_stopping import BULL_FIRST, ENDLESS, OPENING, SEARCHES, After
from tests.solver.search.zone_checks import running

pytestmark = pytest.mark.usefixtures("patient_estimates")


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("stop", [{"time_limit": 0.3}, {"cancel": After(0)}, {"cancel": After(0, KeyboardInterrupt)}])
def test_a_stopped_search_has_an_estimate_with_its_interval_and_a_legal_line(search, stop):
    result = search(BULL_FIRST, **stop)
    estimate = result.to_json()["estimate"]
    assert set(estimate) == {"share", "low", "high", "playouts", "turns", "by_turns", "line", "summary"}
    assert estimate["low"] <= estimate["share"] <= estimate["high"] > estimate["low"] and estimate["playouts"]
    proved_part = result.summary.removesuffix(getattr(result, "game_summary", ""))
    assert estimate["summary"].startswith("Estimate, not a proof") and "stimate" not in proved_part
    assert entries_of(result.question.position, result.estimate.line)


def test_the_estimate_changes_nothing_that_is_proved():
    # Machine code looks at the cancel less often, so both must stop in source to stop at the same position.
    with running(compiled=False):
        proof, whole = (solve(ENDLESS, cancel=After(200)).to_json() for solve in (solving.prove, minotaurus.solve))
    assert {key for key in whole if whole[key] != proof[key]} == {"estimate", "seconds"}


@pytest.mark.parametrize("first", ["red", "yellow"])
def test_undecided_moves_are_in_the_order_of_their_estimates_for_the_mover(first):
    question = Question(replace(OPENING, to_move=first), "red", dict.fromkeys(["red", "yellow"], "6 wall 5 4 6 " * 4))
    proof, whole = (analyse(question, cancel=After(30)) for analyse in (proved_ranking, minotaurus.analyse))
    assert {(it.move, it.rank, it.proved) for it in proof.moves} == {
        (it.move, it.rank, it.proved) for it in whole.moves
    }
    rates = [ranked.estimate.rate for ranked in whole.moves if ranked.rank == 1 and ranked.estimate]
    assert rates and rates == sorted(rates, reverse=first == "red") and whole.best is None


def test_an_answer_s_continuation_has_an_estimate_too():
    answer = minotaurus.solve(ENDLESS, cancel=After(0))
    assert answer.after(OPENING.legal_moves(6)[0], time_limit=0.2).estimate


def test_the_search_keeps_nine_tenths_of_ten_seconds():
    assert 9.3 <= search_s_limit(10) < 10


def test_without_playouts_it_says_so(monkeypatch):
    monkeypatch.setattr(compiling, "is_ready", lambda board: False)
    assert minotaurus.solve(ENDLESS, cancel=After(0)).estimate_summary == compiling.NOT_READY
    assert not minotaurus.solve(question_of("classic-duel-01.toml")).estimate_summary


def test_an_easy_question_does_not_load_the_playouts():
    asked = "import sys, minotaurus as m; m.solve(m.load('puzzles/ariadne')); "
    asked += "sys.exit('llvmlite' in sys.modules or 'minotaurus.bots.playouts' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", asked], check=False).returncode == 0


def proved_ranking(question, cancel):
    return ranking.prove_ranking(IterativeDeepening(question, Control(cancel=cancel)))


def stopped(search, question=ENDLESS, **changes):
    """What users get if the search ends with these findings."""
    estimated = {
        solving.prove: solving.with_estimate,
        odds.prove_odds: odds.with_estimate,
        proved_ranking: ranking.with_estimates,
    }
    # Machine code could finish an easy question before it first looks at the cancel.
    with running(compiled=False):
        found = search(question, cancel=After(0))
    return estimated[search](replace(found, **changes), TimeBudget(None))


def ranking_with(first, others=None, question=ENDLESS):
    best, *rest = proved_ranking(question, cancel=After(0)).moves[::-1]
    moves = (replace(best, **first), *(replace(move, rank=2, **others or {}) for move in rest))
    return stopped(proved_ranking, question, moves=moves, best=moves[0])


@pytest.mark.parametrize("first", [{"turns": 9, "proved": True}, {"turns": 9}, {"proved": True}])
def test_a_ranking_whose_outcome_is_proved_has_estimates_only_for_its_undecided_moves(first):
    found = ranking_with(first)
    assert found.estimate is None and found.best.estimate is None and all(it.estimate for it in found.moves[1:])
    assert "not proofs" in found.estimate_summary


def test_a_ranking_s_likely_line_begins_with_its_best_move():
    found = ranking_with({}, {"proved": True})
    assert found.estimate.line[0] == found.best.turn and found.estimate.share == found.best.estimate
    assert entries_of(ENDLESS.position, found.estimate.line)


def test_an_estimate_that_is_quicker_than_the_proof_allows_says_why():
    question = Question(OPENING, "red", {"red": "6 " * 30, "yellow": "3"})
    assert "best defence" not in stopped(solving.prove, question).estimate.summary
    assert "best defence" in stopped(solving.prove, question, lower_bound=25).estimate.summary


@pytest.mark.parametrize(
    ("rolls", "low", "high", "words"),
    [("6 " * 30, 0, 1, "turns."), ("6 " * 30, 0, 0.5, "best defence."), ("6 6", 0.5, 1, "best play takes.")],
)
def test_an_estimate_outside_the_proved_chance_says_why(rolls, low, high, words):
    question = Question(OPENING, "red", {"red": rolls, "yellow": "?"})
    by_turns = (Chance(Fraction(low), Fraction(high)),) * question.turns
    assert stopped(odds.prove_odds, question, by_turns=by_turns).estimate.summary.endswith(words)


def search_s_limit(seconds):
    return TimeBudget(seconds).left_for_search()


def test_a_short_limit_leaves_time_to_load_the_playouts(monkeypatch):
    loaded = search_s_limit(0.4)
    monkeypatch.delitem(sys.modules, "minotaurus.bots.playouts")
    assert 0.09 <= search_s_limit(0.4) <= loaded - 0.1 and search_s_limit(10) >= 9.3


def test_a_long_search_loads_all_that_the_playouts_need():
    asked = """
import sys, minotaurus, minotaurus.questions.time_budget as it
it.TimeBudget(60).watching(minotaurus.load("puzzles/ariadne").question(), None)(it.Progress(message="", seconds=4))
sys.exit(not {"minotaurus.bots.playouts", "minotaurus_compiler.twins"} <= set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", asked], check=False).returncode == 0


def test_playouts_that_begin_late_get_hardly_any_time(monkeypatch):
    limits = []
    monkeypatch.setattr(time_budget, "Control", lambda seconds: limits.append(seconds) or Control())
    assert minotaurus.solve(ENDLESS, time_limit=1e-6).estimate and limits[0] <= 0.01
