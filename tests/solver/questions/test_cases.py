"""The solver against answers that were computed apart from it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import minotaurus

CASES = Path(__file__).parents[2] / "cases"
ANSWERS = json.loads((CASES / "answers.json").read_text())


def question_of(name):
    return minotaurus.load(CASES / name).question()


@pytest.mark.parametrize("name", [name for name, expected in ANSWERS.items() if "chance" not in expected])
def test_fewest_turns(name):
    question, expected = question_of(name), ANSWERS[name]
    answer = minotaurus.solve(question)
    assert answer.optimal
    if "at_least" in expected:
        assert answer.turns >= expected["at_least"]
    else:
        assert answer.turns == expected["turns"]
    if answer.turns:
        assert sum(turn.team == question.team for turn in answer.line) == answer.turns
        assert answer.after(*(turn.move for turn in answer.line)).turns == 0
    else:
        assert answer.verdict == "no" and answer.reason in answer.summary


@pytest.mark.parametrize("name", [name for name, expected in ANSWERS.items() if "chance" in expected])
def test_chance(name):
    odds = minotaurus.odds(question_of(name))
    assert odds.low == odds.chance == odds.high == Fraction(ANSWERS[name]["chance"])


@pytest.mark.parametrize("name", ["classic-opening-05.toml", "classic-duel-walls-02.toml"])
def test_the_same_question_gets_the_same_line(name):
    first, second = (minotaurus.solve(question_of(name)) for _ in range(2))
    assert first.line and first.line == second.line
