import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from minotaurus_editor.window import players, settings
from minotaurus_editor.window.puzzles import shelves, ticks
from minotaurus_editor.window.puzzles.ticks import ANYONE


def listed(user):
    box = user.window.mode.browser.players
    return [box.itemText(index) for index in range(box.count()) if " of " in box.itemText(index)]


def pick(user, words):
    box = user.window.mode.browser.players
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(words, Qt.MatchFlag.MatchStartsWith), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def will_type(user, *names):
    def answer(dialog):
        for name in names:
            assert dialog.isVisible()
            dialog.findChild(QLineEdit).setText(name)
            user.push("OK", dialog)

    user.will_answer(answer)


def test_ticks_from_before_there_were_names_carry_over_to_whoever_earned_them(launch):
    first, second = shelves.shipped_cards()[:2]
    stored = f'[puzzles]\nsolved="[\\"{first.keys[-1]}\\", \\"{second.key}\\"]"\n'
    (settings.folder() / "editor.ini").write_text(stored)
    players.rename("red", "Tom")
    user = launch()
    user.choose("mode_puzzles")
    assert listed(user) == ["Anyone: 2 of 96", "Tom: 0 of 96"]

    will_type(user, "  ", "TOM", "anyone", "<b>Zoë, &/=%")
    pick(user, "Add a player")
    assert "Did <b>Zoë, &/=% solve the 2 puzzles ticked so far?" in user.reads()
    user.push("Yes")
    assert user.window.mode.browser.gallery.solved == {first.key, second.key}
    pick(user, "Tom")
    user.push("No")
    assert user.window.mode.browser.gallery.solved == set()

    user.window.canvas.speed = 1000
    user.click("O16")
    user.wait_for("Well done, Tom!")
    assert listed(user) == ["Anyone: 2 of 96", "<b>Zoë, &/=%: 2 of 96", "Tom: 1 of 96"]
    pick(user, "<b>")
    assert "Your move" in user.reads()
    assert ticks.last_player() == "<b>Zoë, &/=%"


def test_a_new_name_keeps_the_ticks_and_removing_a_player_leaves_the_others(user):
    card = shelves.shipped_cards()[0]
    players.rename("red", "mai")
    for player in "Mai", "Tom":
        ticks.add_ticks(player, [card.key])
    user.choose("mode_puzzles")
    pick(user, "Mai")
    will_type(user, "tom", "Mia")
    pick(user, "Rename Mai")
    assert (listed(user)[1:], players.names()) == (["Mia: 1 of 96", "Tom: 1 of 96"], {"red": "Mia"})
    for answer, left in ("Cancel", 3), ("Remove", 2):
        user.will_answer(answer)
        pick(user, "Remove Mia")
        assert len(listed(user)) == left
    assert (ticks.ticks_of("Tom"), ticks.last_player()) == ({card.key}, ANYONE)


@pytest.mark.parametrize("damage", [7, {"Mia": 3, "": ["x"], "Tom": [1, None, "key"]}])
def test_damaged_settings_keep_what_can_be_read(damage):
    settings.write("puzzles/solved_by", damage)
    settings.write("puzzles/player", "Gone")
    ticks.add_ticks("Mia", ["new"])
    assert (ticks.last_player(), ticks.ticks_of(ANYONE), ticks.ticks_of("Mia")) == (ANYONE, set(), {"new"})
    assert ticks.ticks_of("Tom") == (set() if damage == 7 else {"key"})
