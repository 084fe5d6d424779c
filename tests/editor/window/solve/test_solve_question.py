from dataclasses import replace
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSpinBox, QWidget

import minotaurus
from minotaurus import Puzzle, Space
from minotaurus_editor.window import players
from tests.editor.boards import DUEL
from tests.editor.window.solve.solving import answer_to, ask_about, pick, set_turns


def rolls(user):
    return {team: " ".join(faces) for team, faces in user.window.document.project.puzzle.rolls.items()}


def test_the_question_is_saved_and_undone_with_the_document(user, window, tmp_path):
    opened, form = window.document.project, ask_about(user).form
    user.push("White plays")
    pick(user, form.team, "Red")
    pick(user, form.first, "Yellow")
    pick(user, form.goal, "capture yellow")
    pick(user, form.others, "Help")
    user.type(form.rolls.field, "6 minotaur minotaur")
    set_turns(user, 2)
    assert "Can red capture a yellow hero in 2 turns?" in user.reads() and "Yellow does not move" in user.reads()

    user.will_answer(tmp_path / "asked.toml")
    user.choose("save")
    saved = minotaurus.load(tmp_path / "asked.toml")
    asked = {"red": ("6", "minotaur", "minotaur")}
    assert saved.puzzle == Puzzle(
        team="red", goal="capture", target="yellow", opponents="helping", turns=2, rolls=asked
    )
    assert (saved.position().players, saved.position().to_move) == (("blue", "red", "yellow"), "yellow")

    while window.document.undo_stack.canUndo():
        user.choose("undo")
    assert window.document.project == opened
    assert (form.team.currentText(), form.goal.currentText(), form.rolls.field.text()) == ("Blue", "win", "")


def test_two_questions_are_in_sight_and_the_rest_is_folded_away_until_it_matters(user, window):
    form = ask_about(user, unfolded=False).form
    controls = [it for it in form.findChildren(QWidget) if isinstance(it, QAbstractButton | QComboBox | QSpinBox)]
    assert sum(control.isVisible() for control in controls) == 9
    user.push("Players and time limit")
    assert form.limit.isVisible() and not form.rolls.isVisible()
    window.document.open(minotaurus.load(DUEL))
    assert form.rolls.isVisible() and (form.turns.value(), form.roll.currentText()) == (4, "a roll of 5")


def test_the_first_question_can_be_asked_as_it_stands(user):
    mode = ask_about(user, unfolded=False)
    assert answer_to(user, "Find out").startswith("Yes, blue can win in 10 turns")
    assert mode.answer.headline.text().startswith("Yes, with luck") and not mode.form.rolls.isVisible()
    assert mode.odds.player.entries[-1].after.winner == "blue"
    assert "proved" not in user.reads(mode.answer) and "only to stop blue" in mode.answer.estimate.text()


def test_rolls_are_clicked_typed_and_rolled(user):
    editor = ask_about(user).form.rolls
    for name in "Add 6", "Add wall", "Add 4", "Rolls of red", "Add minotaur":
        user.push(name)
    assert rolls(user) == {"blue": "6 wall 4", "red": "minotaur"}

    strip = editor.strips["blue"]
    QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=strip.die_rect(1).center().toPoint())
    assert (rolls(user)["blue"], editor.field.text()) == ("6 4", "6 4")

    editor.random, same = Random(1), Random(1)
    user.push("Roll at random")
    assert rolls(user)["blue"] == f"6 4 {same.choice(user.window.document.project.rules.die)}"
    user.push("Clear")
    user.type(editor.field, "3, Grey 12")
    assert rolls(user) == {"blue": "3 wall 12", "red": "minotaur"}
    user.choose("undo")
    assert rolls(user) == {"red": "minotaur"}


def test_a_mistyped_roll_is_named_and_nothing_is_solved(user):
    mode = ask_about(user)
    user.type(mode.form.rolls.field, "6 wal")
    assert "no face" not in user.reads(), "the word may not be finished"
    user.keys("Return")
    assert "'wal' is no face of any die" in user.reads() and not mode.job.busy
    QTest.keyClicks(mode.form.rolls.field, "l")
    assert "no face" not in user.reads() and rolls(user) == {"blue": "6 wall"}


def test_turns_alone_leave_every_roll_unknown_until_it_is_made(user):
    mode = ask_about(user)
    set_turns(user, 2)
    assert mode.question.rolls == dict.fromkeys(("blue", "red", "white", "yellow"), ("?", "?"))
    for name in "Add 5", "Rolls of red", "Clear":
        user.push(name)
    mode.form.turns.setFocus()
    user.keys("Up")
    assert rolls(user) == {"blue": "5 ? ?", "white": "? ? ?", "yellow": "? ? ?"}


def test_turns_beyond_the_roll_just_made_are_unknown(user):
    mode = ask_about(user)
    user.push("Add 5")
    set_turns(user, 3)
    assert mode.question.rolls == {"blue": ("5", "?", "?")}


def test_a_roll_added_is_never_hidden_by_the_turns(user):
    mode = ask_about(user, DUEL)
    set_turns(user, 1)
    assert mode.question.turns == 1
    user.push("Add 3")
    assert mode.question.turns == 5


def test_players_keep_their_seats_and_are_at_least_two(user, window):
    mode = ask_about(user)
    for name in "Red plays", "White plays", "Blue plays":
        user.push(name)
    assert mode.question.position.players == ("blue", "yellow") and "at least two players" in user.reads()
    user.push("Red plays")
    assert mode.question.position.players == ("blue", "red", "yellow")


def test_the_target_never_becomes_the_asking_team(user):
    mode = ask_about(user, DUEL)
    pick(user, mode.form.goal, "capture yellow")
    pick(user, mode.form.team, "Yellow")
    assert (mode.question.team, mode.question.goal, mode.question.target) == ("yellow", "capture", None)
    user.push("Blue plays")
    pick(user, mode.form.goal, "capture red")
    user.push("Yellow plays")
    assert (mode.question.team, mode.question.target) == ("red", None)


def test_changing_who_moves_keeps_a_games_position(user, window):
    project = minotaurus.load(DUEL)
    window.document.open(replace(project, moves=(project.position().turn("5", "L10-N13"),)))
    mode = ask_about(user)
    pick(user, mode.form.first, "Red")
    assert Space.parse("N13") in mode.question.position.heroes["red"] and "Undo brings it back" in user.reads()
    user.choose("undo")
    assert len(window.document.project.moves) == 1


def test_a_position_that_cannot_be_played_says_why_and_can_be_mended(user, window):
    project = minotaurus.load(DUEL)
    window.document.open(replace(project, setup=replace(project.setup, minotaurs=[Space.parse("G4")])))
    mode = ask_about(user)
    assert "The Minotaur cannot stand on G4" in user.reads() and mode.question is None
    user.push("Add 3")
    user.push("Find out")
    assert not mode.job.busy
    user.drag("G4", "G2")
    assert "Can red win in 5 turns?" in user.reads()


def test_solve_uses_the_players_names(user, window):
    players.rename("blue", "Mia & Tom")
    ask_about(user)
    user.type(window.mode.form.rolls.field, "6 6 6 6 6")
    user.push("Find out")
    user.wait_for("Yes, Mia & Tom wins in 5 turns.")
    assert "Players, in order: Mia & Tom, red, white, yellow." in user.reads()
    assert window.mode.form.team.currentText() == "Mia & Tom"
