from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Project, Rules, Setup, Space
from minotaurus.design.reshaping import empty_board
from minotaurus_editor.window.design import teams
from minotaurus_editor.window.design.pace_box import PaceBox

pytestmark = pytest.mark.usefixtures("games_while_drawing")

QUICK = minotaurus.load("quick")
FIELD = Project(layout=empty_board(18, 18))
RED_NEAR_HOME = dict.fromkeys(map(str, FIELD.layout.block("red")), ".") | {"L7": "r"}
LOPSIDED = replace(FIELD, layout=FIELD.layout.painted(RED_NEAR_HOME))


def wins(window):
    return [window.mode.teams.table.topLevelItem(number).text(3) for number in range(4)]


def test_the_figures_are_a_playtests_and_go_with_the_first_step_of_a_stroke(user, window):
    uneven = LOPSIDED
    window.document.open(uneven)
    user.wait_for("Red is favoured in the bots' games.")
    expected = minotaurus.playtest(uneven, 400, workers=1)
    assert wins(window) == [f"{it.rate:.0%}" for it in expected.by_team.values()]
    assert f"{expected.by_team['blue']} of 400 games" in window.mode.teams.table.topLevelItem(0).toolTip(3)
    assert window.mode.problems.problems[-1].message == "red's corner wins too often"
    assert not any(problem.doubts_fairness for problem in window.mode.problems.problems)
    turns = expected.turns_within(0.5)
    assert f"About {turns} turns: {round(turns / 2)} min at 30 seconds a turn." in user.reads()

    window.document.edit(replace(uneven, name="Renamed", setup=Setup(to_move="red")), "Rename")
    assert "favoured" in user.reads()
    green = next(space for space in FIELD.layout.spaces(".") if space.row == 5)
    user.hold(green)
    assert wins(window) == ["…"] * 4
    assert "favoured" not in user.reads() and "30 seconds" not in user.reads()
    user.qtbot.wait(100)
    assert not window.mode.teams.job.busy
    user.let_go(green)
    user.wait_for("Red is favoured")
    assert window.mode.teams.findings.start.layout == window.document.project.layout != uneven.layout

    user.choose("mode_play")
    user.choose("undo")
    user.choose("mode_design")
    assert wins(window) == ["…"] * 4
    user.wait_for("Red is favoured")


def test_the_panel_says_why_it_has_no_figures(user, window):
    user.drag("B8", "H8", "H2")
    user.wait_for("Bots cannot play this yet.")
    assert wins(window) == ["\N{EN DASH}"] * 4


def test_a_handicap_is_named_as_the_cause_and_the_corners_are_judged_without_it(user, window, monkeypatch):
    monkeypatch.setattr(teams, "GAMES", None)
    window.document.open(replace(FIELD, rules=Rules(heroes_to_win_for={"red": 2})))
    user.wait_for("The corners are even without the handicap.")
    assert "Because of the handicap, red wins" in user.reads()
    assert "favoured" not in user.reads()
    assert all(cell.startswith("2") for cell in wins(window))


def test_a_board_that_the_first_player_wins_is_said_to_be_unfair(user, window):
    window.document.open(replace(FIELD, rules=Rules(die=(3, 4, 5, 6, 4, 5))))
    user.wait_for("Not fair: whoever moves first wins")


def test_the_warning_of_unequal_routes_goes_once_the_corners_are_shown_to_be_even(user, window, monkeypatch):
    def warns():
        return any("routes are unequal" in problem.message for problem in window.mode.problems.problems)

    # With a die of nines, one step more or less makes no difference.
    nearer = FIELD.layout.painted({"C3": "b"})
    window.document.open(Project(layout=nearer, rules=Rules(die=(9,) * 6)))
    user.wait_until(lambda: window.mode.teams.findings and not window.mode.teams.job.busy)
    user.wait_until(warns)
    monkeypatch.setattr(teams, "GAMES", None)
    window.document.edit(replace(window.document.project, layout=replace(nearer, spare_walls=3)), "Spares")
    user.wait_until(lambda: window.mode.teams.fairness and window.mode.teams.fairness.corners_even)
    user.wait_for("Ready to play")
    assert not warns()
    user.hold(Space.parse("H4"))
    assert warns()
    user.let_go(Space.parse("H4"))


def test_the_pace_is_remembered_and_all_minutes_follow_it(user):
    user.window.document.open(QUICK)
    user.wait_for("min at 30 seconds a turn")
    user.choose("mode_playtest")
    user.window.mode.games.setValue(200)
    user.push("Run")
    user.window.mode.findings.turn_to("Time")
    user.wait_for("minutes, at 30 seconds a turn")
    user.window.mode.pace.setValue(120)
    assert "minutes, at 120 seconds a turn" in user.reads()
    user.choose("mode_design")
    user.wait_for("min at 120 seconds a turn")
    assert PaceBox().value() == 120
