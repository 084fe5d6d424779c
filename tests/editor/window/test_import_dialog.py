import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import minotaurus
from tests.solver import mazes

MAZE = "XXXXXXXXXX\n" + "X        X\n" * 3 + "Xqq      X\n" + "X        X\n" * 4 + "XXXXXXXXXX\n"


def test_a_pasted_maze_is_previewed_and_imported(user, window):
    def fill_in(dialog):
        assert "What its signs mean" not in user.reads(dialog)
        dialog.text.insertPlainText(MAZE)
        user.wait_until(lambda: dialog.project)
        assert "What its signs mean" in user.reads(dialog)
        assert "Every team has a route" in user.reads(dialog)
        assert [str(wall) for wall in dialog.project.layout.walls] == ["B5/C5"]
        QTest.keyClick(dialog.adjustments.meanings["q"], Qt.Key.Key_Up)
        user.push("Add the starting blocks", dialog)
        assert "To mend after importing" in user.reads(dialog)
        user.push("Import", dialog)

    user.will_answer(fill_in)
    user.choose("import")
    layout = window.document.project.layout
    assert (layout.rows[4], layout.teams, window.document.modified) == ("###BTTR..#", (), True)


def test_opening_a_file_in_other_signs_offers_the_import_and_leaves_the_file(user, window, tmp_path):
    (path := tmp_path / "maze.txt").write_text(MAZE)
    user.will_answer(path, "Import")
    user.choose("open")
    assert (len(window.document.project.layout.teams), window.document.path) == (4, None)
    assert path.read_text() == MAZE


def test_a_drawing_that_makes_no_board_cannot_be_imported(user, window):
    def fill_in(dialog):
        dialog.text.insertPlainText("XX\nXX")
        user.wait_until(lambda: "of 4 to 401 spaces" in user.reads(dialog))
        user.push("Import", dialog)
        assert dialog.isVisible()
        user.push("Cancel", dialog)

    user.will_answer(fill_in)
    user.choose("import")
    assert window.document.project.name == "Classic"


RANDOM = mazes.random_maze(random.Random(3), 8, 6, gaps=2)


def hedges_of(dialog):
    for box in dialog.adjustments.additions.values():
        if box.isChecked():
            box.click()
    return list(dialog.project.layout.rows)


def drop(window, data):
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(window.rect().center(), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *rest))


@pytest.mark.parametrize("way", ["drop", "paste"])
@pytest.mark.parametrize("kind", ["text", "cells", "picture", "workbook", "sheet of letters"])
def test_whatever_is_dropped_or_pasted_is_read_with_no_question(user, window, tmp_path, way, kind):
    data, read = QMimeData(), []
    if kind == "picture":
        data.setImageData(QImage.fromData(mazes.saved(mazes.drawn(RANDOM, 2, 14, margin=5))))
    elif kind in ("text", "cells"):
        data.setText(mazes.lines(mazes.posts(RANDOM) if kind == "text" else mazes.signs(RANDOM, "W", "R", "\t")))
    else:
        content = (
            mazes.LAYERED["fills"](RANDOM) if kind == "workbook" else mazes.TEXTS["road and wall"](RANDOM).encode()
        )
        (path := tmp_path / "maze").write_bytes(content)
        data.setUrls([QUrl.fromLocalFile(path)])

    def look(dialog):
        user.wait_for("Read ", dialog)
        read.append(hedges_of(dialog))
        user.push("Import", dialog)

    user.will_answer(look)
    if way == "drop":
        drop(window, data)
    else:
        QApplication.clipboard().setMimeData(data)
        user.choose("paste")
        QApplication.clipboard().clear()
    user.wait_until(lambda: read)
    assert read[0] == list(window.document.project.layout.rows) == RANDOM


def test_a_pictures_spaces_are_flipped_and_its_corners_and_size_set(user, window, tmp_path):
    (path := tmp_path / "maze.png").write_bytes(mazes.saved(mazes.drawn(RANDOM, 12, 12, margin=20)))

    def work(dialog):
        user.wait_until(lambda: dialog.project)
        view = dialog.view
        assert hedges_of(dialog) == RANDOM
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(1, 1).toPoint())
        assert dialog.project.layout.rows[1] == RANDOM[1][0] + "#" + RANDOM[1][2:]
        step = view.point_of(0, 1) - view.point_of(0, 0)
        half = step.x() / 2
        for corner in view.point_of(0, 16) + QPointF(half, -half), view.point_of(12, 16) + QPointF(half, half):
            QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=corner.toPoint())
            QTest.mouseMove(view, (corner - 6 * step).toPoint())
            QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=(corner - 6 * step).toPoint())
        dialog.adjustments.sizes[0].setValue(11)
        user.wait_until(lambda: not window.context.jobs.busy)
        assert dialog.project, user.reads(dialog)
        assert list(dialog.project.layout.rows) == [row[:11] for row in RANDOM]
        user.push("Find it again", dialog)
        user.wait_until(lambda: dialog.project)
        assert window.document.project.name == "Classic"
        user.push("Make it a game", dialog)
        user.wait_until(lambda: not dialog.isVisible())

    user.will_answer(path, work)
    user.choose("open")
    project = window.document.project
    assert (project.layout.width, project.layout.height, minotaurus.check(project).valid) == (32, 32, True)
    assert minotaurus.repair(project, buildable=True).changed == ()


def test_another_layer_can_be_chosen(user, tmp_path):
    other = mazes.random_maze(random.Random(4))
    (path := tmp_path / "levels.py").write_text(f"easy = {RANDOM}\nhard = {other}\n")

    def work(dialog):
        assert (hedges_of(dialog), "other layers" in user.reads(dialog)) == (RANDOM, True)
        QTest.keyClick(dialog.layer, Qt.Key.Key_Down)
        assert (dialog.layer.currentText(), hedges_of(dialog)) == ("hard", other)
        user.push("Cancel", dialog)

    user.will_answer(path, work)
    user.choose("open")


def test_an_exported_picture_opens_as_a_copy_of_its_design(user, window, tmp_path):
    user.will_answer(path := tmp_path / "board.png")
    user.choose("export_picture")
    user.wait_for("Saved board.png")
    window.document.open(minotaurus.load("quick"))
    user.will_answer(path)
    user.choose("open")
    assert (window.document.project.layout, window.document.path) == (minotaurus.load("classic").layout, None)
