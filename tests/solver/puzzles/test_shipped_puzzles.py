import sys

import pytest
from minotaurus_layouts import remake_puzzles

import minotaurus
from minotaurus.files import shipped
from minotaurus.puzzles.by_hand import hint_for, reply_to
from minotaurus.puzzles.collection import by_grade
from minotaurus.puzzles.fingerprints import fingerprint
from minotaurus.puzzles.solutions import solution_of
from minotaurus.puzzles.themes import THEMES
from minotaurus.work.control import Control

PUZZLES = {name.removeprefix("puzzles/"): minotaurus.load(name) for name in shipped.shipped_names("puzzles")}
RECIPES = {recipe.name: recipe for recipe in remake_puzzles.RECIPES}


def test_the_collection_is_wide_and_has_no_duplicate():
    questions = [project.question() for project in PUZZLES.values()]
    assert len(set(map(fingerprint, questions))) == len(questions) >= 96
    assert {(question.goal, question.turns) for question in questions} >= {
        (goal, turns) for goal in ("win", "capture") for turns in range(1, 6)
    }
    assert sum(len(question.position.players) > 2 for question in questions) >= 15
    assert sum(question.turns >= 7 for question in questions) >= 3
    assert sum(bool(question.solver) for question in questions) >= 10
    assert len({project.layout for project in PUZZLES.values()}) >= 5
    assert {theme for project in PUZZLES.values() for theme in project.puzzle.themes} == set(THEMES)
    assert {project.puzzle.grade for project in PUZZLES.values()} == {1, 2, 3, 4, 5}
    first = sorted(PUZZLES, key=lambda name: by_grade(PUZZLES[name]))[:10]
    assert first == [f"lesson-{number:02}" for number in range(1, 11)]
    assert set(PUZZLES) == {*first, *RECIPES}


@pytest.mark.parametrize("name", PUZZLES)
def test_it_is_proved_again(name):
    project = PUZZLES[name]
    question, stored = project.question(), project.puzzle
    found = minotaurus.review(question, time_limit=None)
    assert (stored.by_hand, found.sound, found.complete, found.flaws) == (True, True, True, ())
    marks = (found.grade, found.themes)
    assert marks == (stored.grade, stored.themes), "run remake_puzzles with --regrade"
    if recipe := RECIPES.get(name):
        assert (question.goal, question.turns, bool(question.solver)) == (recipe.goal, recipe.turns, recipe.defend)
        assert (project.layout, project.rules) == (recipe.game.layout, recipe.game.rules)
        assert recipe.theme in (None, *found.themes)


@pytest.mark.parametrize("name", [*list(PUZZLES)[::6], "night-watch", "close-call"])
def test_the_hints_solve_it_by_the_printed_line(name):
    question, played = PUZZLES[name].question(), []
    solution = solution_of(question, Control())
    while question:
        played.append(hint_for(question, time_limit=None))
        reply = reply_to(question, played[-1].move, time_limit=None)
        assert reply.holds
        played, question = [*played, *reply.turns], reply.rest
    assert solution.idea
    assert tuple(played[: len(solution.line)]) == solution.line


def test_the_script_makes_a_puzzle_to_its_recipe(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["remake", "garden-party", "--output", str(tmp_path), "--workers", "1"])
    remake_puzzles.main()
    made = minotaurus.load(tmp_path / "garden-party.toml")
    assert (made.name, made.question().turns) == ("Garden party", 2)
    assert "shield-with-a-wall" in minotaurus.review(made.question()).themes
