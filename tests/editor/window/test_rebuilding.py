import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import minotaurus
from minotaurus import Space
from minotaurus_editor.window import settings
from minotaurus_editor.window.printing import history
from minotaurus_editor.window.printing.start_choice import StartChoice

CLASSIC = minotaurus.load("classic")
STORED_CLASSIC = Path(__file__).parents[2] / "solver/bricks/standing.json"


def without(project, spaces):
    return replace(project, layout=project.layout.painted(dict.fromkeys(map(Space.parse, spaces.split()), ".")))


def pick(choice, text):
    choice.setCurrentText(text)
    choice.activated.emit(choice.currentIndex())


def test_what_was_built_along_is_the_next_start_and_a_rebuild_resumes(user, window):
    def begin(dialog):
        pick(dialog.standing, "Classic")
        user.wait_for("Take off 1 brick and put on 0, the fewest", dialog)
        QTest.keyClick(dialog, Qt.Key.Key_Space)
        assert dialog.picture.accessibleDescription() == "Take off 1\N{MULTIPLICATION SIGN}2 on P13:Q13"
        user.push("Close", dialog)

    def finish(dialog):
        user.wait_for("Step 1 of 2", dialog)
        QTest.keyClick(dialog, Qt.Key.Key_End)
        user.push("Close", dialog)

    def back_again(dialog):
        assert dialog.standing.currentText() == "Ours (last built)"
        user.wait_for("Take off 0 bricks and put on 1", dialog)
        user.push("Close", dialog)

    window.document.open(replace(without(CLASSIC, "P13 Q13"), name="Ours"))
    user.will_answer(begin, finish, back_again)
    user.choose("build_along")
    user.choose("build_along")
    window.document.open(CLASSIC)
    user.choose("print")


def test_a_printed_booklet_is_the_start_of_the_next_labyrinth_but_not_of_itself(context):
    spiral = minotaurus.load("spiral")
    building = minotaurus.instructions(spiral, CLASSIC)
    history.remember_printed(building.finished(), building.start)
    assert StartChoice(context).start == building.finished()
    context.document.open(spiral)
    assert StartChoice(context).currentText() == "Classic (last built)"


def test_a_saved_design_is_rebuilt_from_what_it_was_before_its_repair(context, tmp_path):
    ours = without(CLASSIC, "P13 Q13")
    context.document.open(CLASSIC, tmp_path / "ours.toml")
    assert StartChoice(context).currentText() == "Only the border"
    context.document.edit(ours, "Draw")
    assert StartChoice(context).currentText() == "Classic"
    context.document.edit(without(ours, "P20 Q20"), "Repair")
    assert StartChoice(context).start.layout == ours.layout


@pytest.mark.parametrize("damaged", [[], [7], [{"built": True}], [{"built": True, "bricks": "{}"}]])
def test_a_stored_history_is_read_but_for_what_is_damaged(context, damaged):
    settings.folder().mkdir(exist_ok=True)
    stored = [*damaged, {"built": True, "bricks": STORED_CLASSIC.read_text()}]
    (settings.folder() / "built.json").write_text(json.dumps(stored))
    choice = StartChoice(context)
    assert choice.currentText() == "Classic (last built)" and choice.start.builds(CLASSIC.layout)


def test_a_build_that_was_begun_in_an_earlier_release_goes_on(user):
    def resume(dialog):
        user.wait_for("Step 9 of 28", dialog)
        user.push("Close", dialog)

    settings.write("build_along/place", f"{zlib.crc32(CLASSIC.layout.grid.encode()):08x} 9")
    user.will_answer(resume)
    user.choose("build_along")


def test_a_file_that_is_no_labyrinth_leaves_the_choice_as_it_was(user, window, tmp_path):
    (tmp_path / "notes.toml").write_text("= nothing")
    minotaurus.save(replace(CLASSIC, name=""), tmp_path / "old.toml")
    choice = StartChoice(window.context)
    user.will_answer(tmp_path / "notes.toml", "OK", tmp_path / "old.toml")
    pick(choice, "Another file…")
    assert choice.currentText() == "Only the border" and "notes.toml" in user.dialog_texts[-1]
    pick(choice, "Another file…")
    assert (choice.currentText(), choice.start.layout) == ("old", CLASSIC.layout)
