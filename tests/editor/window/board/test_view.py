from itertools import chain, permutations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QToolBar

from minotaurus_editor.window import settings
from minotaurus_editor.window.app import greet
from minotaurus_editor.window.frame.modes import MODES
from minotaurus_editor.window.toolkit import theme


def test_each_overlay_marks_its_spaces_and_the_table_compares_the_teams(user, window):
    for hedge in ("B8", "G8"), ("H2", "H3"), ("G6",):
        user.drag(*hedge)
    user.hover("AF32")
    marked = {"routes": "G7", "distance": "K11", "chokepoints": "G7", "forbidden": "G7", "reach": "P12"}
    for name, space in marked.items():
        plain = user.picture_of(space)
        user.choose(f"show_{name}")
        user.wait_until(lambda: window.inspection.complete)
        assert user.picture_of(space) != plain, name
        assert user.colour_at("T16").green() > 200
        user.choose(f"show_{name}")
    rows = [window.mode.teams.table.topLevelItem(number) for number in range(2)]
    user.wait_until(lambda: window.inspection.complete)
    assert [[row.text(column) for column in range(3)] for row in rows] == [["Blue", "25", "1"], ["Red", "25", "3"]]
    assert ["must pass 3 spaces" in row.toolTip(2) for row in rows] == [True, False]


def test_passing_news_does_not_swallow_a_stroke_that_begins_under_it(user, window):
    window.notices.post("Drag on the board to plant hedges.")
    user.reads()
    (notice,) = window.notices.shown
    assert window.childAt(notice.mapTo(window, notice.rect().center())) is window.canvas
    assert notice.geometry().bottom() < user.point("P2").y()


def test_the_theme_the_overlays_and_the_panels_are_remembered(launch):
    first = launch()
    first.choose("theme_dark")
    first.keys("Alt+1")
    docks = {dock.windowTitle(): dock for dock in first.window.modes.docks.all}
    docks["Teams"].toggleViewAction().trigger()
    first.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks["Problems"])
    first.window.close()
    theme.apply("light")

    window = launch().window
    docks = {dock.windowTitle(): dock for dock in window.modes.docks.all}
    assert theme.current() is theme.DARK
    assert window.overlays.shown == {"routes", "coordinates"}
    assert not docks["Teams"].isVisible()
    assert window.dockWidgetArea(docks["Problems"]) == Qt.DockWidgetArea.LeftDockWidgetArea


@pytest.mark.parametrize("value", [7, "nonsense", [None, {}]])
def test_damaged_settings_give_the_defaults(launch, value):
    for key in "theme", "overlays", "geometry", "recent", "panels/design":
        settings.write(key, value)
    launch().wait_for("Ready to play")


def test_each_mode_shows_only_its_own_panels_and_fits_a_small_screen(user, window):
    """One of 1024 x 600, less a title bar and a task bar."""
    window.resize(1024, 540)
    for number, mode in chain.from_iterable(permutations(enumerate(MODES, 1), 2)):
        user.keys(f"Ctrl+{number}")
        user.reads()
        assert window.size().toTuple() == (1024, 540)
        shown = [dock.objectName() for dock in window.findChildren(QDockWidget) if dock.isVisible()]
        assert {name.partition("/")[0] for name in shown} == {mode}
        assert all(
            window.findChild(QToolBar).widgetForAction(window.action(name)).isVisible() for name in ["new", "fit"]
        )
        assert window.minimumSizeHint().width() <= 1024
        assert window.minimumSizeHint().height() <= 540


def test_a_taller_window_gives_its_room_to_the_problems(user, window):
    def heights():
        user.reads()
        return {dock.windowTitle(): dock.height() for dock in window.modes.docks.all}

    user.wait_until(lambda: "0 left" in user.reads())
    # The count makes its panel taller, and Qt takes the room from the others a moment later.
    user.wait_until(lambda: sum(heights().values()) <= 2 * heights()["Tools"])
    before = heights()
    assert min(before.values()) > 90
    window.resize(1280, 920)
    assert heights() == before | {name: before[name] + 200 for name in ("Tools", "Problems")}


@pytest.mark.parametrize(
    "action",
    [
        "new",
        "import",
        "print",
        "surprise",
        "name",
        "resize",
        "parts",
        "rules",
        "Compose…",
        "Print a book…",
        "shortcuts",
    ],
)
def test_each_dialog_fits_a_small_screen(user, action):
    def measure(dialog):
        user.wait_until(lambda: getattr(dialog, "stencil", True))
        user.reads(dialog)
        sizes.append(dialog.minimumSizeHint().expandedTo(dialog.minimumSize()))
        dialog.reject()

    sizes = []
    user.will_answer(measure)
    if action in user.window.named_actions:
        user.choose(action)
    else:
        user.choose("mode_puzzles")
        user.push(action)
    assert sizes[0].width() <= 1016 and sizes[0].height() <= 540


def test_a_modes_banner_leaves_with_it(user, window):
    greet(window)
    assert "plant hedges" in user.reads()
    user.choose("mode_play")
    assert "plant hedges" not in user.reads()
