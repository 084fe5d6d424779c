from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget

import minotaurus
from minotaurus.puzzles.by_hand import hint_for
from minotaurus.puzzles.collection import PuzzleFolder, puzzle_file
from minotaurus_editor.drawing.board.scene import scene_to_play
from minotaurus_editor.window import settings
from minotaurus_editor.window.puzzles import shelves, ticks
from minotaurus_editor.window.puzzles.attempt import Phase
from minotaurus_editor.window.saving import files
from tests.editor.drawing.readback import read_pdf
from tests.solver.puzzles import examples
from tests.solver.puzzles.examples import BLOCK


def pose(user, project):
    """Opens it as a shared file, and gives the attempt."""
    user.window.canvas.speed = 1000
    user.window.document.open(puzzle_file(project.question(), "<i>Try</i> me"))
    return user.window.mode.solving.attempt


def move(user, origin, destination):
    attempt = user.window.mode.solving.attempt
    if origin not in ("start", "temple"):
        user.click(origin)
    user.click(destination)
    assert attempt.stage is Phase.JUDGING
    user.wait_until(lambda: attempt.stage in (Phase.TO_MOVE, Phase.FAILED, Phase.SOLVED))
    user.window.grab()


def pick(user, row):
    gallery = user.window.mode.browser.gallery
    QTest.mouseClick(
        gallery.viewport(), Qt.MouseButton.LeftButton, pos=gallery.visualItemRect(gallery.item(row)).center()
    )


def checked(user, project):
    user.window.document.open(project)
    user.choose("check_puzzle")
    page = user.window.mode.checking
    user.wait_until(lambda: not page.strip.job.busy)
    return page


def notices(user):
    return " ".join(notice.text for notice in user.window.notices.shown)


def test_fail_a_puzzle_try_again_and_solve_it_with_hints(user):
    attempt = pose(user, BLOCK)
    assert "<i>Try</i> me\nYou are red. Win in 2 turns." in user.reads()
    assert [strip.rolls for *_, strip in user.window.mode.solving.brief.rows[:2]] == [("5", "6"), ("6",)]

    move(user, "V14", "R15")
    assert "Good try!\nThen white moves a hero, and you cannot win in time. Have another go." in user.reads()
    assert "U21" not in user.reads()
    user.push("Details")
    assert "Then white plays U21-R18, which makes red's way 8 steps longer." in user.reads()
    assert user.window.canvas.position.heroes["white"] != BLOCK.position().heroes["white"]
    assert not ticks.ticks_of(ticks.ANYONE)
    user.push("Try again")
    assert user.window.canvas.position == BLOCK.position()

    user.window.canvas.controls.leave()
    bare = user.picture_of("T17"), user.picture_of("R17")
    user.push("Hint")
    user.wait_for("Move this hero.")
    assert "Move the hero on T18." in user.reads() and "R16" not in user.reads()
    assert (user.picture_of("T17") == bare[0], user.picture_of("R17") == bare[1]) == (False, True)
    user.keys("H")
    assert "Follow the arrow home." in user.reads()
    assert user.picture_of("R17") != bare[1]
    move(user, "T18", "R16")
    assert "Good! Your move again" in user.reads()

    move(user, "start", "X2")
    assert "to go, and no roll is left." in user.reads()
    user.keys("Space")
    assert len(attempt.entries) == 2
    last = hint_for(attempt.rest).move
    move(user, last.origin, last.destination)
    assert "Well done!\nRed wins." in user.reads()
    confetti = user.window.mode.solving.confetti
    confetti.stop()
    confetti.setDuration(100)
    frames = []
    for moment in 0, 40, 100:
        confetti.setCurrentTime(moment)
        frames.append(user.window.canvas.grab().toImage())
    assert frames[0] != frames[1] != frames[2] != frames[0]
    assert not user.window.document.modified


def test_a_puzzle_fills_the_window_until_the_user_or_another_mode_wants_the_whole_board(user):
    canvas = user.window.canvas
    whole = canvas.view.scale
    user.choose("mode_puzzles")
    assert canvas.view.scale > 2 * whole
    user.window.resize(1024, 600)
    user.reads()
    for space in "L16", "F16", "N12", "N20", "P18":
        assert canvas.rect().contains(user.point(space))
    user.keys("P")  # The hero on the block comes first.
    assert canvas.rect().contains(user.point("B2"))
    user.choose("fit")
    user.push("Hint")
    assert canvas.rect().contains(user.point("AF32"))
    pick(user, 1)
    assert not canvas.rect().contains(user.point("AF32"))
    user.choose("mode_design")
    assert canvas.rect().contains(user.point("AF32"))


def test_the_scene_keeps_up_with_its_own_pieces_but_not_with_one_far_off():
    question = minotaurus.load("puzzles/lesson-05").question()
    scene = scene_to_play(question)
    far_off = question.position.turn("4", "start-AA3")
    leaving = question.position.play("4", "N16-P18").turn("minotaur", "temple-X16")
    assert scene_to_play(question, [far_off]) == scene and not scene.contains(23, 15)
    assert scene_to_play(question, [leaving]).contains(23, 15)


def test_a_wall_is_turned_and_placed_with_the_mouse_alone(user):
    pose(user, minotaurus.load("puzzles/lesson-07"))
    user.push("Hint")
    user.wait_for("Put a wall here.")
    user.click("O16")
    assert "blue's area" in user.window.canvas.remark and "O16" not in user.window.canvas.remark
    user.push("Turn the wall (R)")
    user.click("S18")
    user.wait_for("Well done!")


def test_a_tick_in_the_gallery_is_kept_and_the_design_is_left_alone(launch):
    user = launch()
    user.click("K12")
    design = user.window.document.project
    user.choose("mode_puzzles")
    user.window.canvas.speed = 1000
    pick(user, 1)
    mode = user.window.mode
    cards = mode.browser.gallery.cards
    key = hint_for(cards[1].question).move
    move(user, key.origin, key.destination)
    assert mode.browser.players.currentText() == f"Anyone: 1 of {len(cards)}"
    user.push("Next puzzle")
    assert mode.solving.card == cards[2]
    user.choose("mode_design")
    assert (user.window.document.project, user.window.canvas.position.layout) == (design, design.layout)

    again = launch()
    again.choose("mode_puzzles")
    gallery = again.window.mode.browser.gallery
    assert (gallery.solved, gallery.currentRow()) == ({cards[1].key}, 2)


def test_defend_by_counting_the_steps_with_the_dots_hidden(user, launch):
    pose(user, examples.DEFENCE)
    assert "You are white. Stop blue from winning." in user.reads()
    with_dots = user.window.canvas.grab().toImage()
    user.window.mode.solving.counting.click()
    assert "count its steps" in user.reads()
    assert user.window.canvas.grab().toImage() != with_dots
    move(user, "O15", "N12")
    assert "Good try!\nBlue can still win." in user.reads()
    user.click("M15")
    assert "Your move" in user.reads()
    move(user, "O15", "M15")
    assert "Well done!\nBlue is stopped." in user.reads()
    again = launch()
    again.choose("mode_puzzles")
    assert again.window.mode.solving.counting.isChecked()


def test_the_gallery_filters_and_offers_the_next_unsolved(user):
    first, second = [card for card in shelves.shipped_cards() if "ambush" in card.themes][:2]
    settings.write("puzzles/solved", first.keys[-1:])
    user.choose("mode_puzzles")
    browser = user.window.mode.browser
    browser.theme.setCurrentText("Ambush")
    assert browser.gallery.cards[:2] == [first, second]
    user.push("Next unsolved")
    assert user.window.mode.solving.card == second
    browser.length.setCurrentText("1 turn")
    assert "No puzzle here has that theme, grade and length." in user.reads()
    browser.theme.setCurrentIndex(0)
    browser.length.setCurrentText("4 to 6 turns")
    browser.grade.setCurrentText("4 Hard")
    assert {(card.grade, card.question.turns // 4) for card in browser.gallery.cards} == {(4, 1)}


def test_the_check_mends_a_second_solution_and_undo_takes_that_back(user):
    checked(user, examples.TWO_SOLUTIONS)
    user.push("Make that change")
    user.wait_for("It works: it takes exactly 2 turns")
    user.choose("undo")
    assert user.window.document.project == examples.TWO_SOLUTIONS


def test_leaving_while_a_move_is_judged_takes_it_back(user):
    attempt = pose(user, BLOCK)
    user.click("T18")
    user.click("R16")
    for mode in "design", "puzzles":
        user.choose(f"mode_{mode}")
    assert (attempt.stage, attempt.entries, user.window.canvas.position) == (Phase.TO_MOVE, [], BLOCK.position())
    docks = [dock.windowTitle() for dock in user.window.findChildren(QDockWidget) if dock.isVisible()]
    assert docks == ["Gallery", "Puzzle"]
    user.window.document.open(minotaurus.load("quick"))
    assert user.window.action("mode_design").isChecked()


def test_the_check_shows_a_second_solution_and_follows_an_edit(user):
    page = checked(user, examples.TWO_SOLUTIONS)
    assert "Not ready yet: it has a second solution." in user.reads()
    assert min(page.findings.height(), page.player.moves.height()) > 100
    shown = {str(page.player.entries[0].turn.move)}
    page.findings.setCurrentRow(1)
    assert shown | {str(page.player.entries[0].turn.move)} == {"S15-R15", "S15-Q15"}

    user.window.document.edit(examples.IDLE_PIECES, "Edit")
    user.wait_until(lambda: "It works: it takes exactly 2 turns" in user.reads())
    assert page.findings.item(1).text() == "It is the same puzzle without the white hero on F26."
    user.window.document.edit(examples.CLASSIC, "Edit")
    assert "There is no puzzle yet, as blue has no rolls." in user.reads()


def test_a_shared_file_opens_for_solving_with_no_spoiler(user, launch, tmp_path):
    minotaurus.save(replace(BLOCK, description="The key is T18-R16"), tmp_path / "draft.toml")
    (tmp_path / "draft.toml").write_text("# T18-R16 blocks\n" + (tmp_path / "draft.toml").read_text())
    checked(user, minotaurus.load(tmp_path / "draft.toml"))
    user.will_answer("Save…", tmp_path / "shared.toml")
    user.push("Share…")
    user.wait_for("Saved shared.toml. It opens ready to be solved.")
    assert not [word for word in ("R16", "block") if word in (tmp_path / "shared.toml").read_text()]

    def as_pdf(form):
        form.as_pdf.setChecked(True)
        user.push("Save…", form)

    user.will_answer(as_pdf, tmp_path / "shared.pdf")
    user.push("Share…")
    user.wait_until(lambda: "Saved shared.pdf: 1 page." in notices(user))
    assert "R16" not in read_pdf(tmp_path / "shared.pdf")[0].words

    friend = launch()
    files.open_file(friend.window.context, tmp_path / "shared.toml")
    assert friend.window.mode.solving.attempt.puzzle == BLOCK.question()
    assert "Your move" in friend.reads()
    assert "R16" not in friend.reads()
    friend.window.mode.browser.gallery.setFocus(Qt.FocusReason.TabFocusReason)
    assert friend.window.mode.solving.attempt.puzzle == BLOCK.question()
    pick(friend, 0)
    friend.choose("solve_by_hand")
    assert friend.window.mode.solving.attempt.puzzle == BLOCK.question()


def test_composed_puzzles_are_kept_and_go_into_a_book(user, tmp_path):
    def order(form):
        form.theme.setCurrentText("Ambush")
        user.push("Compose", form)
        assert "goes with the goal 'capture'" in user.reads(form)
        form.theme.setCurrentText("Any")
        form.grade.setCurrentText("1 Warm-up")
        for field, value in (form.turns, 1), (form.count, 2), (form.seed, 1):
            field.setValue(value)
        user.push("Compose", form)

    user.will_answer(order)
    user.choose("mode_puzzles")
    user.push("Compose…")
    user.wait_until(lambda: "2 puzzles composed" in notices(user))
    cards = user.window.mode.browser.gallery.cards
    assert [(card.name.split()[0], card.grade) for card in cards] == [("The", 1), ("The", 1)]

    def look_at_the_pages(form):
        user.wait_until(lambda: "6 pages of" in user.reads(form))
        form.front_pages.setChecked(False)
        user.wait_until(lambda: "Page 1 of 3" in user.reads(form))
        user.push("Save as PDF…", form)

    user.will_answer(look_at_the_pages, tmp_path / "book.pdf")
    user.push("Print a book…")
    user.wait_until(lambda: "Saved book.pdf: 3 pages." in notices(user))
    assert all(card.name in read_pdf(tmp_path / "book.pdf")[0].words for card in cards)


@pytest.mark.parametrize(("answer", "left"), [("Delete", 0), ("Cancel", 1)])
def test_deleting_one_of_my_puzzles(user, answer, left):
    PuzzleFolder(shelves.own_folder()).keep(puzzle_file(BLOCK.question(), "Mine"))
    (shelves.own_folder() / "damaged.toml").write_text("[board")
    user.choose("mode_puzzles")
    user.window.mode.browser.shelf.setCurrentText("My puzzles")
    pick(user, 0)
    user.will_answer(answer)
    user.push("Delete this puzzle")
    assert len(shelves.own_cards()) == left
