"""Every guard of the search is tested by its absence."""

import re
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tests.solver.search.aimed import compare_zones
from tests.solver.search.guards import SEARCH, by_brute_force, by_search, marked_guards, without
from tests.solver.search.zone_checks import WrongZone

CASES = tomllib.loads(Path(__file__).with_name("guards.toml").read_text("utf-8"))["case"]
GUARDED = [case for case in CASES if "guard" in case]


def test_every_guard_has_its_own_name_and_a_case():
    assert {case["guard"] for case in GUARDED} == set(marked_guards())
    comments = [found for path in SEARCH.rglob("*.py") for found in re.findall("# Guard", path.read_text("utf-8"))]
    assert len(comments) == len(marked_guards())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("guard", "mutant"))
def test_the_answer_is_right(case):
    assert by_brute_force(case) == by_search(case) == Fraction(case["answer"])


@pytest.mark.parametrize("case", GUARDED, ids=lambda case: case["guard"])
def test_the_answer_is_wrong_without_the_guard(case):
    with without(case["guard"], *case["edit"]):
        found = by_search(case)
    assert found != Fraction(case["answer"]), "either the guard is not needed, or a new move order calls for a new case"


@pytest.mark.parametrize(("aim", "rule"), [("limits", "limit"), ("fences", "fence"), ("shadows", "wide capture")])
def test_zones_hold_in_questions_that_are_aimed_at_a_rare_rule(aim, rule):
    total = sum((compare_zones(seed, aim) for seed in range(40)), Counter())
    assert total[rule] >= 10 and total["zones"] >= 1000


@pytest.mark.parametrize(
    ("aim", "guard"),
    [
        ("limits", "full limit"),
        ("limits", "roomy limit"),
        ("fences", "fence"),
        ("shadows", "shadow"),
        ("shadows", "range clear of walls"),
    ],
)
def test_aimed_questions_notice_a_missing_guard(aim, guard):
    edit = next(case["edit"] for case in GUARDED if case["guard"] == guard)
    with without(guard, *edit), pytest.raises(WrongZone):
        for seed in range(1000):
            compare_zones(seed, aim)
