import pytest

from minotaurus import Project, Space, check, load
from minotaurus.bricks.parts import list_parts
from minotaurus.design.reshaping import empty_board
from minotaurus_editor.window.design.proposal import RepairButtons


def draw(user, hedges):
    user.window.document.open(Project(layout=empty_board().painted(dict.fromkeys(hedges.split(), "#"))))
    return user.window.document.project


def proposal(user):
    view = user.window.modes.design.proposal
    user.wait_until(lambda: view.proposal)
    return view.proposal


def test_a_shut_in_team_gets_a_proposal_that_is_one_step_of_undo(user):
    drawn = draw(user, "D2 C3 B4")
    user.wait_for("to mend")
    user.wait_for("Your bricks do not build all the hedges.")
    user.push("Repair")
    user.push("Make do with my bricks")
    (gap,) = proposal(user).removed
    assert "No fewer changes will do" in user.reads()
    user.push("Details")
    user.wait_for("Blue's route\nnone\n2")
    assert user.window.document.project == drawn
    marked = user.picture_of(gap)
    user.push("Take it")
    assert check(user.window.document.project).valid
    user.keys("Ctrl+Z")
    assert user.window.document.project == drawn
    assert user.picture_of(gap) != marked


def test_another_differs_and_keeps_the_selection_and_leaving_changes_nothing(user):
    drawn = draw(user, "H8")
    user.wait_for("1 extra brick")
    user.push("Repair")
    first = proposal(user).changed
    user.push("Another")
    assert proposal(user).changed != first
    user.choose("tool_select")
    user.drag("G7", "H9")
    user.push("Another")
    assert proposal(user).changed == (Space.parse("I8"),)
    user.push("Another")
    user.wait_for("no other such repair")
    user.push("Leave it")
    assert (user.window.document.project, user.window.document.modified) == (drawn, False)
    assert "Ready to play" in user.reads()


@pytest.mark.parametrize("finished", [False, True])
def test_an_edit_withdraws_the_proposal(user, finished):
    draw(user, "H8")
    user.wait_for("1 extra brick")
    user.push("Repair")
    if finished:
        proposal(user)
    user.click("M20")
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
