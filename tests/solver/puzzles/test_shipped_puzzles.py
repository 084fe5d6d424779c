import sys

import pytest
from minotaurus_layouts import remake_puzzles

import minotaurus
from minotaurus.files import shipped
from minotaurus.puzzles.by_hand import hint_for, reply_to
from minotaurus.puzzles.collection import fingerprint
from minotaurus.puzzles.themes import THEMES

PUZZLES = {name.removeprefix("puzzles/"): minotaurus.load(name) for name in shipped.names("puzzles")}
RECIPES = {recipe.name: recipe for recipe in remake_puzzles.RECIPES}


def test_the_collection_is_wide_and_has_no_duplicate():
    questions = [project.question() for project in PUZZLES.values()]
    assert len(set(map(fingerprint, questions))) == len(questions) >= 40
    assert {(question.goal, question.turns) for question in questions} >= {
        (goal, turns) for goal in ("win", "capture") for turns in range(1, 6)
    }
    assert len({project.layout for project in PUZZLES.values()}) >= 5
    assert {theme for project in PUZZLES.values() for theme in project.puzzle.themes} <= set(THEMES)
    assert {project.puzzle.difficulty for project in PUZZLES.values()} == {1, 2, 3, 4, 5}
    assert set(PUZZLES) == set(RECIPES)


@pytest.mark.parametrize("name", PUZZLES)
def test_it_is_proved_again(name):
    project, recipe = PUZZLES[name], RECIPES[name]
    question = project.question()
    assert minotaurus.check(project).valid
    assert (project.puzzle.by_hand, question.goal, question.turns) == (True, recipe.goal, recipe.turns)
    assert project.layout == minotaurus.load(recipe.labyrinth).layout

    found = minotaurus.review(question, time_limit=None)
    assert (found.sound, found.complete, found.flaws) == (True, True, ())
    assert (found.difficulty, found.themes) == (project.puzzle.difficulty, project.puzzle.themes)
    assert recipe.theme in (None, *found.themes)

    played = []
    while question:
        played.append(hint_for(question, time_limit=None))
        reply = reply_to(question, played[-1].move, time_limit=None)
        assert reply.holds
        played, question = [*played, *reply.turns], reply.rest
    assert tuple(played) == found.line


def test_the_script_makes_a_puzzle_to_its_recipe(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["remake", "garden-party", "--output", str(tmp_path), "--workers", "1"])
    remake_puzzles.main()
    made = minotaurus.load(tmp_path / "garden-party.toml")
    assert (made.name, made.question().turns) == ("Garden party", 2)
    assert "shield-with-a-wall" in minotaurus.review(made.question()).themes
