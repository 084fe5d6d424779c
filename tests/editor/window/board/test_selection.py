from PySide6.QtGui import QGuiApplication


def test_a_moved_selection_gives_back_what_it_passed_over(user, window):
    user.keys("S")
    user.drag("G4", "I5")
    user.drag("H4", "M4")
    assert user.sees("G4", "O5") == ".....#### .....#..."
    user.drag("M4", "M2")
    assert user.sees("L2", "O5") == "###. #... #### #..."
    assert window.document.undo_stack.count() == 2


def test_a_piece_goes_through_a_message_and_comes_back_turned(user, window):
    user.push("Select")
    user.drag("G8", "K10")
    user.keys("Ctrl+X")
    text = QGuiApplication.clipboard().text()
    assert text == "#....\n#....\n#..==\n"
    assert (user.sees("G10", "K10"), window.document.project.layout.spare_walls) == (".....", 9)
    QGuiApplication.clipboard().setText("```\r\n  " + text.replace("\n", " \r\n").replace("...", "…") + "```")
    user.hover("B11")
    user.keys("Ctrl+V", "R")
    assert user.sees("C10", "E14") == "### ... ... |.. |.."
    user.keys("X", "Y")
    assert user.sees("C10", "E14") == "..| ..| ... ... ###"
    assert window.document.project.layout.spare_walls == 8


def test_other_text_is_not_pasted(user, window):
    QGuiApplication.clipboard().setText("<b>hello</b>")
    user.keys("Ctrl+V")
    assert "not a piece of labyrinth" in user.reads()
    assert not window.document.modified


def test_with_no_selection_the_whole_board_is_copied_and_turned(user, window):
    user.keys("Ctrl+C")
    assert QGuiApplication.clipboard().text() == window.document.project.layout.grid
    user.keys("Ctrl+R")
    assert user.sees("B2") + user.sees("AE2") == "yb"


def test_delete_clears_the_selection(user):
    user.keys("S")
    user.drag("G4", "I5")
    user.keys("Del")
    assert user.sees("G4", "I5") == "... ..."
