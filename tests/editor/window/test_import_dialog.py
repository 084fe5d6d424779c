from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

MAZE = "XXXXXXXXXX\n" + "X        X\n" * 3 + "Xqq      X\n" + "X        X\n" * 4 + "XXXXXXXXXX\n"


def test_a_pasted_maze_is_previewed_and_imported(user, window):
    def fill_in(dialog):
        dialog.text.insertPlainText(MAZE)
        user.wait_until(lambda: dialog.project)
        assert "Every team has a route" in user.reads(dialog)
        assert [str(wall) for wall in dialog.project.layout.walls] == ["B5/C5"]
        QTest.keyClick(dialog.meanings["q"], Qt.Key.Key_Up)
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
        user.wait_until(lambda: "boards go from 4 x 4" in user.reads(dialog))
        user.push("Import", dialog)
        assert dialog.isVisible()
        user.push("Cancel", dialog)

    user.will_answer(fill_in)
    user.choose("import")
    assert window.document.project.name == "Classic"
