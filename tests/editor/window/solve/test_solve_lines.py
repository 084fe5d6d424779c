import pytest
from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

import minotaurus
from minotaurus import Space, Wall
from minotaurus_editor.window.solve import line_player
from tests.editor.boards import DUEL, HUNT, LOST_DUEL
from tests.editor.window.solve.solving import answer_to, ask_about, jargon_in, settled_answer
from tests.solver.questions.test_stopping import ENDLESS, After

SOLVE = "Find out"


def test_the_main_job(user, window):
    """From the classic board to a proved fastest win on a labyrinth of one's own."""
    user.drag("AE4", "AD4")
    assert user.sees("AD4", "AE4") == "##"
    user.push("Walls")
    user.click("K12")
    walls = window.document.project.layout.walls
    assert any(Space.parse("K12") in wall for wall in walls)
    user.keys("R")
    user.click("AC2")
    assert "would cut red off" in window.canvas.remark and window.document.project.layout.walls == walls

    mode = ask_about(user)
    for name in "Blue plays", "White plays", "Add 6", "Add 5", "Add wall":
        user.push(name)
    mode.form.rolls.field.setFocus()
    QTest.keyClicks(mode.form.rolls.field, " 4 6 6 3 5 6 6 5 4 6 6")
    user.keys("Return")
    expected = minotaurus.solve(window.document.project.question())
    assert settled_answer(user) == f"Yes, red wins in {expected.turns} turns." and expected.optimal
    assert "Yellow does not move" in user.reads() and "Proved in" in mode.answer.details.text()

    player, position = mode.lines.player, window.document.position
    for step, entry in enumerate(player.entries, 1):
        assert not position.winner
        user.keys("Right")
        settled_answer(user)
        position = entry.before.play(entry.turn.roll, entry.turn.move)
        assert (window.canvas.position, player.slider.value(), player.moves.currentRow()) == (position, step, step - 1)
    assert (position.winner, player.step) == ("red", expected.turns)
    assert not window.document.position.winner


def test_the_line_is_played_listed_and_pictured(user, window, tmp_path):
    player = ask_about(user, DUEL).lines.player
    plain = window.canvas.grab().toImage()
    assert answer_to(user, SOLVE) == "Yes, red wins in 3 turns against the best defence."
    assert window.canvas.grab().toImage() != plain

    user.keys("Space")
    assert window.canvas.animating
    settled_answer(user)
    assert window.canvas.position.winner == "red"
    second = player.moves.visualItemRect(player.moves.item(1)).center()
    QTest.mouseClick(player.moves.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert window.canvas.position == player.entries[1].after
    player.slider.setFocus()
    user.keys("Home")
    assert window.canvas.position == window.document.position

    user.will_answer(tmp_path / "solution.png")
    user.push("Save a picture")
    user.wait_for("Saved solution.png")
    with_line = QImage(str(tmp_path / "solution.png"))
    user.push("Put the answer away")
    user.will_answer(tmp_path / "plain.png")
    user.choose("export_picture")
    user.wait_for("Saved plain.png")
    assert with_line.height() > QImage(str(tmp_path / "plain.png")).height() > 0


def test_an_edit_marks_the_answer_stale_and_undo_revives_it(user, window):
    mode = ask_about(user, DUEL)
    answer_to(user, SOLVE)
    user.keys("End")
    user.push("Add 3")
    assert "Out of date" in user.reads() and window.canvas.position == window.document.position
    assert not mode.lines.isEnabled()
    user.choose("undo")
    assert "Out of date" not in user.reads() and window.canvas.position.winner == "red"

    user.push("Design")
    user.click("M12")
    user.push("Solve")
    assert "Out of date" in user.reads()
    window.document.open(minotaurus.load("classic"))
    assert "Out of date" not in user.reads() and "wins in 3" not in user.reads()


def test_another_defence_gets_its_winning_reply(user, window):
    mode = ask_about(user, DUEL)
    main = answer_to(user, SOLVE)
    user.push("Try another defence: yellow's turn 1")
    user.keys("Escape")
    user.push("Try another defence: yellow's turn 1")
    user.click("G4")
    assert "hedge" in window.canvas.remark and not mode.job.busy
    user.click("F30")
    said, entries = settled_answer(user), mode.lines.player.entries
    assert isinstance(wall := entries[1].turn.move.destination, Wall) and Space.parse("F30") in wall
    assert (
        said.startswith(f"After yellow's spare-{wall}, red wins in") and f"Red replies {entries[2].turn.move}" in said
    )
    assert window.canvas.position == entries[2].after and entries[-1].after.winner == "red"
    assert answer_to(user, "Back to the answer") == main and not window.document.modified


def test_a_no_refutes_the_best_attempt_and_the_users_own(user, window):
    mode = ask_about(user, LOST_DUEL)
    assert answer_to(user, SOLVE).startswith("No, white cannot win in 4 turns")
    assert "The most promising attempt" in user.reads()
    user.push("Try your own move: white's turn 1")
    start = window.canvas.position
    move = next(move for move in start.legal_moves("6") if move.origin == Space.parse("X21") != move.destination)
    user.drag("X21", move.destination)
    assert settled_answer(user).startswith(f"After white's {move}, white cannot win")
    turns = [entry.turn for entry in mode.lines.player.entries]
    assert (turns[1].move, turns[2].team) == (move, "yellow")
    user.push("Try your own move: white's turn 2")
    assert "Play white's 5 on the board" in user.reads()


def test_a_capture_tells_its_victim_and_the_steps_lost(user, window):
    mode = ask_about(user, HUNT)
    said = answer_to(user, SOLVE)
    last = mode.lines.player.entries[-1]
    assert "capture in 4 turns" in said and f"the white hero on {last.turn.path[-1]}, which loses" in said
    user.keys("End")
    assert window.canvas.position.minotaurs[0] == "temple" and "start" in window.canvas.position.heroes["white"]


def test_a_plan_that_fails_gives_its_reason(user):
    mode = ask_about(user)
    user.push("Add 6")
    assert answer_to(user, SOLVE) == f"No, blue cannot win in 1 turn: {minotaurus.solve(mode.question).reason}."
    assert not mode.lines.player.isVisible()


@pytest.mark.parametrize("piece", ["hero", "Minotaur", "wall"])
def test_a_piece_can_be_dragged_from_under_an_answer(user, window, piece):
    mode = ask_about(user)
    user.type(mode.form.rolls.field, "6 6 6 6 6")
    answer_to(user, SOLVE)
    before, place = window.document.position, {"hero": "B2", "Minotaur": "P16", "wall": "D5"}[piece]
    user.drag(place, "H11", "K11")
    assert window.canvas.position == window.document.position != before
    assert window.canvas.view.fitted and "Out of date" in user.reads()
    user.choose("undo")
    assert "Out of date" not in user.reads()
    user.keys("End")
    user.drag(place, "H11", "K11")
    assert window.document.position == before, "later in the line, a drag only moves the board"


def test_a_sentence_of_the_why_shows_its_position_and_marks_its_spaces(user, window):
    mode = ask_about(user, DUEL)
    answer_to(user, "Find out")
    why = mode.lines.why
    assert "can stop that only with a wall on O13 or O14" in why.toPlainText()
    why.anchorClicked.emit(QUrl(str(why.document().blockCount() - 1)))
    assert mode.lines.player.step == 1 and {"O13", "O14", "R12"} <= set(map(str, why.marked))
    marked = user.colour_at("O14")
    mode.lines.player.go_to(4)
    mode.lines.player.go_to(3)
    assert why.chosen is None and not why.marked and user.colour_at("O14") != marked


def test_an_open_question_shows_the_estimate_apart_with_its_line(user, patient_estimates):
    mode = ask_about(user)
    mode.lines.show_answer(minotaurus.solve(ENDLESS, cancel=After(50)))
    mode.answer.show_view(mode.lines, stale=False)
    assert mode.answer.summary.text().startswith("The search was stopped") and mode.lines.player.entries
    assert "A game between bots in which red wins" in user.reads() and not mode.lines.why.isVisible()
    assert mode.answer.estimate.text().startswith("Estimate: ") and not jargon_in(user.reads())
    user.push("Details")
    assert "Estimate, not a proof" in user.reads() and "playouts" in jargon_in(user.reads())


def why_of_a_duel(user):
    mode = ask_about(user, DUEL)
    answer_to(user, SOLVE)
    return mode.lines.why


def test_the_sentences_have_a_heading_and_answer_the_pointer(user):
    why = why_of_a_duel(user)
    assert "Why (click a sentence to see it)" in user.reads()
    why.highlighted.emit(QUrl("1"))
    assert [it.cursor.blockNumber() for it in why.extraSelections()] == [1]
    why.highlighted.emit(QUrl())
    assert not why.extraSelections()


def test_the_sentences_take_no_more_room_than_they_need(user):
    why = why_of_a_duel(user)
    why.show_remarks(minotaurus.solve(minotaurus.load(DUEL)).why[:1], 0)
    QTest.qWait(50)
    assert 0 <= why.viewport().height() - why.document().size().height() < why.fontMetrics().height()


def test_no_wall_hides_a_number_of_the_whole_line(user, monkeypatch):
    why_of_a_duel(user)
    canvas, wall = user.window.canvas, min(user.window.canvas.position.walls)
    inside = QRectF(wall.first.column + 0.4, wall.first.row + 0.4, 0.2, 0.2)
    monkeypatch.setattr(line_player, "paint_numbered_turns", lambda *_: None)
    plain = canvas.grab().toImage()
    monkeypatch.setattr(line_player, "paint_numbered_turns", lambda painter, *_: painter.fillRect(inside, "red"))
    assert canvas.grab().toImage() != plain


def test_a_chosen_sentence_is_scrolled_wholly_into_view(user):
    why = why_of_a_duel(user)
    why.show_remarks([minotaurus.Remark(f"Sentence {number}. " * 9) for number in range(12)], 0)
    QTest.qWait(50)
    assert why.verticalScrollBar().maximum()
    for index in 9, 0:
        why.anchorClicked.emit(QUrl(str(index)))
        box = why.document().documentLayout().blockBoundingRect(why.document().findBlockByNumber(index))
        assert 0 <= box.top() - why.verticalScrollBar().value() <= why.viewport().height() - box.height()


def test_a_sentence_about_the_start_is_shown_without_the_line_until_home_is_pressed(user, monkeypatch):
    why, drawn = why_of_a_duel(user), []
    monkeypatch.setattr(line_player, "paint_numbered_turns", lambda *_: drawn.append(True))
    why.anchorClicked.emit(QUrl("0"))
    user.window.canvas.grab()
    assert why.marked and not drawn
    user.keys("Home")
    user.window.canvas.grab()
    assert drawn and why.chosen is None


def test_the_whole_line_is_not_covered_by_marks_about_the_start(user):
    why = why_of_a_duel(user)
    why.show_remarks(minotaurus.solve(minotaurus.load(DUEL)).why[:1], 0)
    assert not why.marked
