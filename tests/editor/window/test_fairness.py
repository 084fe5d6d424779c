from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Rules, Setup

pytestmark = pytest.mark.usefixtures("games_while_drawing")

QUICK = minotaurus.load("quick")


def wins(window):
    return [window.mode.teams.table.topLevelItem(number).text(4) for number in range(4)]


def test_the_figures_are_a_playtests_and_go_with_the_first_step_of_a_stroke(user, window):
    uneven = replace(QUICK, rules=Rules(heroes_to_win=2, heroes_to_win_for={"red": 1}))
    window.document.open(uneven)
    user.wait_for("Red is favoured in 400 bot games.")
    expected = minotaurus.playtest(uneven, 400, workers=1)
    assert wins(window) == [
        f"{it.rate:.0%} ({it.low * 100:.0f}\N{EN DASH}{it.high * 100:.0f})" for it in expected.by_team.values()
    ]
    turns = expected.turns_within(0.5)
    assert f"About {turns} turns: {round(turns / 4)} min at 15 seconds a turn." in user.reads()

    window.document.edit(replace(uneven, name="Renamed", setup=Setup(to_move="red")), "Rename")
    assert "favoured" in user.reads()
    green = next(space for space in QUICK.layout.spaces(".") if space.row == 5)
    user.hold(green)
    assert wins(window) == ["…"] * 4
    assert "favoured" not in user.reads() and "15 seconds" not in user.reads()
    user.qtbot.wait(100)
    assert not window.mode.teams.job.busy
    user.let_go(green)
    user.wait_for("Red is favoured")
    assert window.mode.teams.findings.start.layout == window.document.project.layout != QUICK.layout

    user.choose("mode_play")
    user.choose("undo")
    user.choose("mode_design")
    assert wins(window) == ["…"] * 4
    user.wait_for("Red is favoured")


def test_the_panel_says_why_it_has_no_figures(user, window):
    user.drag("B8", "H8", "H2")
    user.wait_for("Bots cannot play this yet.")
    assert wins(window) == ["\N{EN DASH}"] * 4
