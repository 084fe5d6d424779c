"""Passages, shelters and further Minotaurs, as they are put on the board in Design."""

from minotaurus import Space
from tests.editor.user import RIGHT


def marks(window):
    layout = window.document.project.layout
    return " ".join(map(str, [*sorted(layout.passages), *sorted(layout.shelters)]))


def test_a_passage_is_two_clicks_or_a_drag_and_follows_the_symmetry(user, window):
    user.choose("symmetry_left-right")
    user.push("Passage")
    user.click("B16")
    assert marks(window) == ""
    user.click("K12")
    assert marks(window) == "K12/B16 V12/AE16"
    assert "K12: passage to B16" in user.reads()
    user.drag("P2", "P20", "P31")
    user.drag("B16", "B20")
    assert marks(window) == "P2/P31 Q2/Q31 K12/B20 V12/AE20"
    user.click("Q31", RIGHT)
    assert marks(window) == "K12/B20 V12/AE20"
    user.keys(*["Ctrl+Z"] * 3)
    assert marks(window) == "K12/B16 V12/AE16"


def test_a_mouth_that_cannot_be_says_why_and_escape_gives_up(user, window):
    user.keys("U")
    user.click("A1")
    assert window.canvas.remark == "A passage's mouth must be on green, and A1 is a hedge."
    user.click("K12")
    user.click("L12")
    assert window.canvas.remark == "A passage joins two spaces that share no side."
    window.canvas.repaint()
    user.keys("Escape")
    user.click("B16")
    user.keys("B", "U")
    user.click("B20")
    assert (marks(window), window.document.modified) == ("", False)


def test_shelters_are_painted_and_keep_walls_off(user, window):
    user.choose("symmetry_half-turn")
    user.keys("H")
    user.drag("K12", "L12")
    user.click("D5")
    assert window.canvas.remark == "No wall may cover a shelter, and one stands on D5."
    assert marks(window) == "K12 L12 U21 V21"
    user.click("U21", RIGHT)
    user.keys("W")
    user.click("K12")
    assert window.canvas.remark == "No wall may cover a shelter, and K12 is one."
    assert (marks(window), window.document.undo_stack.count()) == ("K12 V21", 2)


def test_they_go_with_a_selection_and_through_the_clipboard(user, window):
    user.keys("U")
    user.drag("K12", "B16")
    user.keys("H")
    user.click("L12")
    user.keys("S")
    user.drag("K11", "L12")
    user.drag("K12", "M13")
    assert marks(window) == "M13/B16 N13"
    user.keys("X", "Ctrl+C", "Escape")
    user.hover("U20")
    user.keys("Ctrl+V", "Escape", "Y")
    assert marks(window) == "B17/N20 U12 M20"


def test_further_minotaurs_are_dragged_out_of_the_temple(user, window):
    user.keys("P")
    user.type(window.mode.toolbox.minotaurs, "3")
    for temple, space in ("Q16", "K12"), ("P16", "V21"), ("P17", "K12"):
        user.drag(temple, space)
    assert window.canvas.remark == "Two Minotaurs are both on K12."
    assert window.document.position.minotaurs == (Space.parse("V21"), Space.parse("K12"), "temple")
    user.click("K12", RIGHT)
    assert window.document.position.minotaurs == (Space.parse("V21"), "temple", "temple")
