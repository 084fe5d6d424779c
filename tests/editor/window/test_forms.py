from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QTreeWidget

import minotaurus
from minotaurus import Rules


def test_new_from_a_thumbnail_is_a_copy(user, window):
    user.will_answer("Spiral")
    user.keys("Ctrl+N")
    assert (window.document.project, window.document.path) == (minotaurus.load("spiral"), None)


def test_new_in_any_size_asks_about_unsaved_work(user, window):
    def fill_in(dialog):
        for field, text in (dialog.columns, "21"), (dialog.rows, "14"), (dialog.teams, "3"):
            user.type(field, text)
        user.push("Create", dialog)

    user.click("B11")
    user.will_answer(fill_in, "Don't save")
    user.keys("Ctrl+N")
    layout = window.document.project.layout
    assert (layout.width, layout.height, len(layout.teams)) == (21, 14, 3)
    user.wait_for("Ready to play")


def test_resizing_moves_the_border_and_can_be_undone(user, window):
    def fill_in(dialog):
        user.type(dialog.columns, "35")
        user.push("Top left", dialog)
        user.push("Resize", dialog)

    user.will_answer(fill_in)
    user.choose("resize")
    assert user.sees("AD1", "AI2") == "###### rr...#"
    user.keys("Ctrl+Z")
    assert window.document.project.layout.width == 32


def test_presets_combine_with_each_other_and_with_single_rules(user, window):
    def fill_in(dialog):
        for name in "Harder game", "Mighty Minotaurus", "Hedge jumping", "Mighty Minotaurus":
            user.push(name, dialog)
        user.push("A move may go back over its own steps", dialog)
        user.type(dialog.steps, "5")
        user.push("OK", dialog)

    def go_back(dialog):
        assert dialog.rules == window.document.project.rules
        user.push("Back to the standard game", dialog)
        user.push("OK", dialog)

    user.will_answer(fill_in, go_back)
    user.choose("rules")
    die = ("jump", "4", "5", "6", "wall", "minotaur")
    assert window.document.project.rules == Rules(heroes_to_win=3, die=die, minotaur_steps=5, retrace=False)
    user.choose("rules")
    assert window.document.project.rules == Rules()


def test_a_name_is_shown_as_it_was_typed(user, window):
    def fill_in(dialog):
        user.type(dialog.findChild(QLineEdit), "<b>A & B</b> [*]")
        user.push("OK", dialog)

    user.will_answer(fill_in, "Cancel")
    user.keys("F2", "Ctrl+Q")
    assert "<b>A & B</b> [*]" in user.dialog_texts[-1]
    assert window.windowHandle().title().startswith("<b>A & B</b> [*]*")


def test_shortcuts_are_listed_and_none_is_used_twice(user, window):
    def read(dialog):
        assert dialog.findChild(QTreeWidget).findItems("Ctrl+S", Qt.MatchFlag.MatchRecursive, 1)
        user.push("Close", dialog)

    user.will_answer(read)
    user.keys("F1")
    usable = [action for action in window.named_actions.values() if action.isEnabled()]
    keys = [keys.toString() for action in usable for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
