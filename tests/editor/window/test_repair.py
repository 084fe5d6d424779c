import pytest

from minotaurus import Project, Rules, Space, check, load
from minotaurus.bricks.parts import list_parts
from minotaurus.design.reshaping import empty_board
from minotaurus_editor.window.design.proposal import RepairButtons


def draw(user, hedges):
    user.window.document.open(
        Project(layout=empty_board(20, 20).painted(dict.fromkeys(hedges.split(), "#")), rules=Rules(heroes_to_win=1))
    )
    return user.window.document.project


def proposal(user):
    view = user.window.modes.design.proposal
    user.wait_until(lambda: view.proposal)
    return view.proposal


def test_a_shut_in_team_gets_a_proposal_that_is_one_step_of_undo(user):
    drawn = draw(user, "D2 C3 B4 Q2 R3 S4 B17 C18 D19 Q19 R18 S17")
    user.wait_for("to mend")
    problems = user.window.modes.design.problems
    user.wait_until(lambda: "bricks do not build" in problems.problems[-1].message)
    user.push("Repair")
    user.push("Make do with my bricks")
    gap, *others = proposal(user).removed
    assert (len(others), proposal(user).added) == (3, ())
    assert "No fewer changes will do" in user.reads()
    user.push("Details")
    user.wait_for("Blue's route\nnone\n1")
    assert user.window.document.project == drawn
    marked = user.picture_of(gap)
    user.push("Take it")
    assert check(user.window.document.project).valid
    user.keys("Ctrl+Z")
    assert user.window.document.project == drawn
    assert user.picture_of(gap) != marked


def test_another_differs_and_keeps_the_selection_and_leaving_changes_nothing(user):
    drawn = draw(user, "E10")
    user.wait_for("1 extra brick")
    user.push("Repair")
    first = proposal(user).changed
    user.push("Another")
    assert proposal(user).changed != first
    user.choose("tool_select")
    user.drag("D9", "E11")
    user.push("Another")
    assert proposal(user).changed == (Space.parse("F10"),)
    user.push("Another")
    user.wait_for("no other such repair")
    user.push("Leave it")
    assert (user.window.document.project, user.window.document.modified) == (drawn, False)
    assert "Ready to play" in user.reads()


def test_a_proposal_has_its_side_of_the_window_to_itself_and_the_other_panels_come_back(user):
    design = user.window.modes.design
    draw(user, "E10")
    user.wait_for("1 extra brick")
    for way_out in lambda: user.push("Leave it"), lambda: [user.choose(it) for it in ("mode_play", "mode_design")]:
        user.push("Repair")
        assert (design.teams.isVisible(), design.bricks.isVisible(), design.toolbox.isVisible()) == (False, False, True)
        way_out()
        assert design.teams.isVisible() and design.bricks.isVisible()


@pytest.mark.parametrize("finished", [False, True])
def test_an_edit_withdraws_the_proposal(user, finished):
    draw(user, "E10")
    user.wait_for("1 extra brick")
    user.push("Repair")
    if finished:
        proposal(user)
    user.click("M16")
    view = user.window.modes.design.proposal
    assert (view.proposal, view.isVisible()) == (None, False)


def test_the_playtest_offers_cures_that_keep_what_was_selected(user):
    user.window.document.open(load("quick"))
    user.choose("tool_select")
    user.drag("B2", "O5")
    user.choose("mode_playtest")
    user.push("Run")
    buttons = user.window.findChild(RepairButtons)
    user.wait_until(buttons.isVisible)
    next(action for action in buttons.lengths.actions() if "15" in action.text()).trigger()
    found = proposal(user)
    assert user.window.modes.design.selection.box == (1, 1, 4, 14)
    assert all(space.row > 4 for space in found.changed)
    assert list_parts(found.project.layout).buildable
    user.push("Details")
    user.wait_for("Minutes")
    user.push("Take it")
    assert user.window.document.project == found.project
