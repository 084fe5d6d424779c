"""A search that is cut short says what it has proved, and no more."""

import subprocess
import sys
import threading
import tracemalloc
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import minotaurus
from minotaurus import InputError, Question, Space
from minotaurus.search.driver import first_moves
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.plan import planner
from minotaurus.work.control import Control, OutOfTime
from tests.solver.questions.test_cases import ANSWERS, question_of
from tests.solver.search.test_queues import three_heroes_at_a_wall
from tests.solver.search.zone_checks import running

OPENING = minotaurus.load("classic").position(players=["red", "yellow"])
ENDLESS = Question(OPENING, "red", dict.fromkeys(["red", "yellow"], "6 wall 5 minotaur 4 6 " * 30))


class After:
    """A cancel that is set once it has been asked so many times, which makes the stop repeatable."""

    def __init__(self, looks, error=None):
        self.looks, self.error, self.asked = looks, error, count()

    def is_set(self):
        if (due := next(self.asked) >= self.looks) and self.error:
            raise self.error
        return due


def solve_until(question, is_enough):
    """The answer, cancelled at the first report of progress that is enough; and that report."""
    cancel, enough = threading.Event(), []

    def watch(report):
        if is_enough(report):
            enough.append(report)
            cancel.set()

    return minotaurus.solve(question, progress=watch, cancel=cancel), enough[0]


@pytest.mark.parametrize("name", ["classic-opening-01.toml", "classic-duel-walls-02.toml", "classic-duel-01.toml"])
@running(compiled=False)  # Machine code would finish between two looks at the cancel.
def test_wherever_a_search_is_stopped_its_bounds_hold(name):
    question, fewest = question_of(name), ANSWERS[name]["turns"]
    answers = [minotaurus.solve(question, cancel=After(looks)) for looks in (0, 1, 2, 4, 8, 16, 32, 64, 10**9)]
    for answer in answers:
        assert answer.lower_bound <= (fewest or question.turns + 1)
        assert answer.verdict in ("unknown", "yes" if fewest else "no")
        assert answer.turns is None or answer.turns >= fewest
        assert not answer.optimal or answer.turns == fewest
    assert not answers[0].optimal and answers[-1].optimal


@pytest.mark.parametrize(
    "stop", [{"time_limit": 0.3}, {"cancel": After(300)}, {"cancel": After(300, KeyboardInterrupt)}]
)
def test_an_endless_duel_says_what_is_proved(stop):
    answer = minotaurus.solve(ENDLESS, **stop)
    assert (answer.verdict, answer.turns, answer.optimal, answer.line) == ("unknown", None, False, ())
    assert answer.summary == f"Unknown: no win in {answer.lower_bound - 1} or fewer; {answer.lower_bound} is undecided."


def test_a_line_that_is_not_proved_fastest_says_so(monkeypatch):
    monkeypatch.setattr(planner, "_QUEUES_FOR_A_POSITION", 0.001)
    answer, _ = solve_until(three_heroes_at_a_wall(), lambda report: "is found" in report.message)
    assert (answer.verdict, answer.optimal, answer.lower_bound) == ("yes", False, 26)
    assert len(answer.line) == answer.turns > 26
    assert "not proved fastest" in answer.summary


def test_progress_tells_the_depth_and_the_positions():
    answer, report = solve_until(ENDLESS, lambda report: report.positions)
    assert str(report).startswith(f"no win in {answer.lower_bound - 1} or fewer; trying {answer.lower_bound} (")
    assert f"{report.positions:,} positions" in str(report)


def test_stopped_odds_give_bounds_that_narrow():
    question = question_of("odds-08.toml")
    exact = minotaurus.odds(question).chance
    widths = []
    for looks in (0, 30, 100, 300, 10**9):
        odds = minotaurus.odds(question, cancel=After(looks))
        assert odds.low <= exact <= odds.high and odds.chance in (None, exact)
        widths.append(odds.high - odds.low)
    assert widths[0] > 0 and widths[-1] == 0


def test_short_odds_do_not_begin_to_load_cp_sat_before_their_search():
    script = """
import sys, minotaurus
from tests.solver.questions.test_stopping import ENDLESS
stop = lambda report: sys.exit(any("ortools" in name for name in sys.modules)) if report.by_turns else None
minotaurus.odds(ENDLESS, time_limit=2, progress=stop)
sys.exit("the search never began")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3]).returncode == 0


def test_a_stopped_ranking_lists_every_move_and_marks_it_unproved():
    ranking = minotaurus.analyse(ENDLESS, cancel=After(50))
    assert sorted(str(ranked.move) for ranked in ranking.moves) == sorted(map(str, OPENING.legal_moves(6)))
    assert not ranking.proved and "cut short" in ranking.summary


def test_a_stopped_ranking_by_chance_has_true_bounds_from_fewer_turns():
    position = question_of("classic-duel-walls-02.toml").position
    question = Question(position, rolls=dict.fromkeys(position.players, "? ? ?") | {position.to_move: "4 ? ?"})
    exact = {ranked.move: ranked.chance.exact for ranked in minotaurus.analyse(question).moves}
    cancel = threading.Event()
    ranking = minotaurus.analyse(
        question, cancel=cancel, progress=lambda report: "within 3" in report.message and cancel.set()
    )
    assert not ranking.proved and "as good" not in ranking.summary and ranking.moves[0].chance.low > 0
    assert all(ranked.chance.low <= exact[ranked.move] <= ranked.chance.high for ranked in ranking.moves)


def test_a_stopped_ranking_by_chance_knows_what_distances_rule_out():
    position = replace(OPENING, heroes={**OPENING.heroes, "red": (Space.parse("R15"), Space.parse("V12"), "start")})
    question = Question(position, "yellow", {"yellow": "minotaur ? ?", "red": "? ? ?"}, goal="capture")
    cancel = threading.Event()
    ranking = minotaurus.rank_interceptions(
        question, cancel=cancel, progress=lambda report: "within" in report.message and cancel.set()
    )
    assert (str(ranking.moves[0].move), ranking.moves[0].outcome) == ("temple-V12", "0%") and not ranking.proved


@pytest.mark.parametrize("limit", ["time_limit", "memory_limit"])
@pytest.mark.parametrize("value", [0, -1, float("nan")])
def test_a_limit_must_be_positive(limit, value):
    with pytest.raises(InputError, match="must be more than 0"):
        minotaurus.solve(ENDLESS, **{limit: value})


SEARCHES = [minotaurus.solve, minotaurus.analyse, minotaurus.odds, minotaurus.rank_interceptions]
BULL_FIRST = Question(OPENING, "red", dict.fromkeys(["red", "yellow"], "minotaur 6 wall 5 4 6 " * 30))


@pytest.mark.parametrize("search", SEARCHES)
def test_a_result_says_what_stopped_it_and_the_recursion_limit_is_left_alone(search):
    limit = sys.getrecursionlimit()
    stops = {
        "time_limit": {"time_limit": 0.05},
        "cancel": {"cancel": After(20)},
        "interrupt": {"cancel": After(20, KeyboardInterrupt)},
    }
    for cause, stop in stops.items():
        result = search(BULL_FIRST, **stop)
        assert result.stopped_by == result.to_json()["stopped_by"] == cause
    assert search(replace(BULL_FIRST, rolls={"red": "minotaur 3"}), memory_limit=None).stopped_by is None
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    "wrong", [{"question": OPENING}, {"time_limit": "3"}, {"memory_limit": "1"}, {"progress": True}, {"cancel": 1}]
)
def test_a_wrong_argument_says_what_to_pass(search, wrong):
    with pytest.raises(InputError, match="must"):
        search(**{"question": BULL_FIRST} | wrong)


def test_a_project_stands_for_its_puzzle():
    project = minotaurus.load("puzzles/ariadne")
    assert minotaurus.solve(project).turns == minotaurus.solve(project.question()).turns == project.question().turns


def test_no_best_move_is_named_among_undecided_ones():
    ranking = minotaurus.analyse(ENDLESS, cancel=After(50))
    assert ranking.best is None and "no best move is known" in ranking.summary
    assert not any(str(ranked.move) in ranking.summary for ranked in ranking.moves)


def crowded_with_walls():
    rows = ["r" + "." * 62 + "R", *["." * 64] * 62, "b" + "." * 61 + "TB"]
    walls = [f"{Space(row, column)}/{Space(row, column + 1)}" for row in range(4, 60, 4) for column in range(4, 60, 5)]
    return minotaurus.Project(layout=minotaurus.Layout(rows, walls)).position()


def test_millions_of_wall_moves_are_ranked_without_being_made():
    position = crowded_with_walls()
    tracemalloc.start()
    ranking = minotaurus.analyse(Question(position, "red", "wall 6"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(len(ranked.moves) for ranked in ranking.moves) > 1_000_000 and peak < 20 * 2**20
    last = ranking.moves[-1].moves
    assert [last[0], last[-1]] == [ranking.moves[-1].move, list(last)[-1]] and position.play("wall", last[-1])
    listed = ranking.to_json()["moves"][-1]
    assert listed["count"] == len(last) and listed["others"] == list(map(str, last[1 : len(listed["others"]) + 1]))


def test_a_ranking_that_is_stopped_while_it_lists_walls_says_so(monkeypatch):
    monkeypatch.setattr(first_moves, "_OVERTIME_FOR_LISTING", 1e-9)
    ranking = minotaurus.analyse(Question(OPENING, "red", "wall" + " 6" * 10), cancel=After(2))
    assert ranking.best is None and not ranking.proved and "other walls" in ranking.summary


def test_illegal_landings_do_not_keep_the_search_from_stopping():
    position = minotaurus.Project(
        layout=minotaurus.Layout(["r" + "." * 60 + "RTBb", *["#" * 63 + ".."] * 3])
    ).position()
    deepening = IterativeDeepening(Question(position, "red", "wall 6"), Control(cancel=After(0)))
    with pytest.raises(OutOfTime):
        list(deepening.search(2).moves(0, "wall", position.state).untried())
