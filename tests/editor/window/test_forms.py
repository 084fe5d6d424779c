from dataclasses import fields, replace

import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QTreeWidget

import minotaurus
from minotaurus import Rules, Setup, Space
from minotaurus_editor.window import settings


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
        user.push("No turning back", dialog)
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


def choose(dialog, name, text):
    (box,) = [box for box in dialog.findChildren(QComboBox) if box.accessibleName() == name]
    box.setCurrentText(text)


EVERY_RULE = Rules(
    heroes_to_win=3,
    die="3 4 5 6 jump minotaur",
    minotaur_steps=12,
    minotaur_jumps=True,
    retrace=False,
    exact_steps=False,
    trap_heroes=False,
    minotaurs=2,
    minotaur_exact_steps=True,
    leave_on="5 jump",
    pass_heroes=True,
    home_blocks=False,
    heroes_to_win_for={"red": 1},
)


def test_every_rule_can_be_set_in_the_dialog(user, window):
    def fill_in(dialog):
        for name, text in ("Heroes to win", "3"), ("Face 5 of the die", "jump"):
            choose(dialog, name, text)
        user.type(dialog.minotaurs, "2")
        user.type(dialog.steps, "12")
        ticks = "Heroes may stop early|It may stop early|Heroes may pass each other|Heroes at home are not in the way"
        ticks += "|No turning back|It can jump hedges|A wall may not shut a hero in|A lucky roll to start"
        for name in [*ticks.split("|"), "Leave on 6", "Leave on 5", "Leave on 6", "Leave on jump"]:
            user.push(name, dialog)
        user.push("OK", dialog)

    assert all(getattr(EVERY_RULE, rule.name) != getattr(Rules(), rule.name) for rule in fields(Rules))
    # Only a repair sets a team's own target. The dialog keeps it.
    window.document.open(replace(window.document.project, rules=Rules(heroes_to_win_for={"red": 1})))
    user.will_answer(fill_in, "OK")
    user.choose("rules")
    user.choose("rules")
    assert (window.document.project.rules, window.document.undo_stack.count()) == (EVERY_RULE, 1)


def test_the_one_handicap_evens_a_game_for_two_and_its_target_can_be_taken_off(user, window):
    def ask(dialog):
        assert "White must get 3 heroes home." in user.reads(dialog)
        user.push("Same target for all", dialog)
        assert "White must get" not in user.reads(dialog)
        for name, text in ("The weaker player", "Red"), ("Against whom", "Blue"):
            choose(dialog, name, text)
        choose(dialog, "How much weaker", "who is a little weaker")
        user.push("Even the game", dialog)

    quick = minotaurus.load("quick")
    window.document.open(replace(quick, rules=replace(quick.rules, heroes_to_win_for={"white": 3})))
    wanted = []
    window.document.repair_wanted.connect(wanted.append)
    user.will_answer(ask)
    user.choose("rules")
    assert (window.document.project.rules, window.document.position.players) == (quick.rules, ("blue", "red"))
    assert wanted == [{"handicap": "red", "weaker_by": "little"}]
    user.push("Leave it")


def test_the_dialog_warns_of_rules_that_spoil_the_game_and_drops_a_minotaur_too_many(user, window):
    def fill_in(dialog):
        user.push("A lucky roll to start", dialog)
        assert "take back the last 1 of the game's 1 turns" in user.reads(dialog)
        choose(dialog, "Face 4 of the die", "5")
        assert "No hero can ever leave its block: that takes a 6" in user.reads(dialog)
        user.push("Back to the standard game", dialog)
        user.push("OK", dialog)

    setup, moves = Setup(minotaurs="temple K12"), ["blue 3 start-B6"]
    window.document.open(replace(window.document.project, rules=Rules(minotaurs=2), setup=setup, moves=moves))
    user.will_answer(fill_in)
    user.choose("rules")
    assert window.document.position.minotaurs == (Space.parse("K12"),)


def test_a_set_of_rules_is_kept_by_name_for_another_labyrinth(user, window):
    name = "Tom & <b>Gran"

    def type_name(dialog):
        user.type(dialog.findChild(QLineEdit), name)
        user.push("Save", dialog)

    def save(dialog):
        user.will_answer(type_name, type_name, "Cancel")
        user.push("Save these rules as…", dialog)
        user.push("Back to the standard game", dialog)
        user.push("Save these rules as…", dialog)
        user.push("Cancel", dialog)

    def apply_and_forget(dialog):
        user.push(name, dialog)
        user.will_answer("Forget")
        user.push(f"Forget {name}", dialog)
        assert not any(box.isVisible() and box.accessibleName() == name for box in dialog.findChildren(QCheckBox))
        user.push("OK", dialog)

    settings.write("rule_sets", damaged := {"from a later release": ["dragons=2"], "no list": 5})
    window.document.open(replace(window.document.project, rules=EVERY_RULE))
    user.will_answer(save)
    user.choose("rules")
    window.document.open(minotaurus.load("spiral"))
    user.will_answer(apply_and_forget)
    user.choose("rules")
    assert (window.document.project.rules, settings.read("rule_sets", {})) == (EVERY_RULE, damaged)


def test_how_to_play_has_the_words_of_the_card(user, window):
    window.document.open(replace(window.document.project, rules=EVERY_RULE))
    user.will_answer("Close")
    user.keys("Shift+F1")
    how, lines = minotaurus.rules(window.document.project), user.dialog_texts[-1].splitlines()
    assert [f"★ {rule}" if rule in how.changes else rule for rule in how.rules] == [
        line for line in lines if line.endswith(".")
    ]


def test_the_card_is_printed_from_how_to_play(user, window, tmp_path):
    def export(dialog):
        assert (len(dialog.preview.pages), "One page of" in user.reads(dialog)) == (1, True)
        user.will_answer(tmp_path / "card.pdf")
        user.push("Export PDF…", dialog)
        user.wait_for("Saved card.pdf", dialog)
        user.push("Close", dialog)

    def ask_for_a_card(dialog):
        user.will_answer(export)
        user.push("Print a card for the box…", dialog)
        user.push("Close", dialog)

    user.will_answer(ask_for_a_card)
    user.choose("how_to_play")
    (page,) = pypdfium2.PdfDocument(tmp_path / "card.pdf")
    assert "Keep 8 spare walls" in page.get_textpage().get_text_range().replace("\t", " ")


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
