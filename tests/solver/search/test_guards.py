"""Every guard of the search is tested by its absence."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from tests.solver.search.guards import SEARCH, by_brute_force, by_search, marked_guards, without

CASES = tomllib.loads(Path(__file__).with_name("guards.toml").read_text("utf-8"))["case"]


def test_every_guard_has_its_own_name_and_a_case():
    assert {case["guard"] for case in CASES} == set(marked_guards())
    comments = [found for path in SEARCH.rglob("*.py") for found in re.findall("# Guard", path.read_text("utf-8"))]
    assert len(comments) == len(marked_guards())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["guard"])
def test_the_answer_is_right_with_the_guard_and_wrong_without(case):
    answer = Fraction(case["answer"])
    assert by_brute_force(case) == by_search(case) == answer
    with without(case["guard"], *case["edit"]):
        assert by_search(case) != answer, "is the guard still needed? A new move order can also call for a new case"
