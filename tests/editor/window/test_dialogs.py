"""What holds for every dialog. Here they run modally, as they do for a user."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

import minotaurus
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.dialogs import run


@pytest.fixture
def within(user, monkeypatch):
    """Chooses a menu entry, and gives what `work` makes of its dialog, which is then accepted or closed."""
    monkeypatch.setattr(dialogs, "run", run)

    def open_dialog(action, work, accept=False):
        results = []

        def meet():
            if not ((dialog := QApplication.activeModalWidget()) and dialog.isActiveWindow()):
                QTimer.singleShot(0, meet)
                return
            try:
                results.append(work(dialog))
            finally:
                dialog.done(accept)

        QTimer.singleShot(0, meet)
        user.choose(action)
        return results[0]

    return open_dialog


@pytest.mark.parametrize("action", ["name", "resize", "surprise", "parts"])
def test_typing_replaces_the_value_of_the_first_field(within, action):
    def type_at_once(dialog):
        QTest.keyClicks(dialog.focusWidget(), "16")
        return dialog.focusWidget().text()

    assert within(action, type_at_once) == "16"


@pytest.mark.parametrize("action", ["name", "resize", "rules"])
def test_bots_wait_for_a_dialog_so_that_no_move_is_lost(user, window, within, action):
    window.document.open(replace(minotaurus.load("classic"), rules=minotaurus.Rules(heroes_to_win=3)))
    game = window.set_mode("play").game
    window.canvas.speed = 1000
    game.set_seat("blue", "racer")
    game.resume()
    user.wait_until(lambda: window.document.project.moves)
    played = len(window.document.project.moves)

    def turns_once_a_bot_has_tried(_):
        """The game signals as the last turn arrives, as the bot begins, and as it begins again."""
        signals = []
        game.changed.connect(lambda: signals.append(None))
        user.wait_until(lambda: len(signals) >= 3)
        return len(window.document.project.moves)

    assert within(action, turns_once_a_bot_has_tried, accept=True) == played
    user.wait_until(lambda: len(window.document.project.moves) > played)


@pytest.mark.parametrize(("theme", "light"), [("dark", True), ("light", False)])
def test_the_file_choosers_arrows_stand_out(user, within, theme, light):
    def arrows(dialog):
        names = "backButton", "forwardButton", "toParentButton"
        return [dialog.findChild(QToolButton, name).icon().pixmap(20).toImage() for name in names]

    user.choose(f"theme_{theme}")
    for arrow in within("open", arrows):
        ink = [colour for x in range(20) for y in range(20) if (colour := arrow.pixelColor(x, y)).alpha() > 128]
        assert {colour.lightness() > 128 for colour in ink} == {light}
