"""Why a plan fails, in plain words."""

from minotaurus.game.question import Question
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.control import Control
from minotaurus.search.duel.contest import Contest
from minotaurus.search.fields import UNREACHABLE
from minotaurus.search.plan.journeys import Journeys, journeys_of
from minotaurus.wording import counted


def why_too_far(question: Question, contest: Contest, journeys: Journeys, control: Control) -> str | None:
    """The reason, if counting steps gives one."""
    position = question.position
    if not contest.hunting and (room := len(position.layout.area(question.team))) < position.heroes_to_win:
        return f"its area has room for {counted(room, 'hero', 'heroes')}, and {position.heroes_to_win} must get home"
    need, have = journeys.fewest_steps, journeys.steps_before(contest.end)
    if need <= have:
        return None
    if need == UNREACHABLE:
        need = journeys_of(contest, control, most_steps=UNREACHABLE).fewest_steps
    if need < UNREACHABLE and contest.hunting and any(stride.face != MINOTAUR for stride in journeys.strides):
        return f"the Minotaur and its prey are at least {counted(need, 'step')} apart; all their rolls give {have}"
    if need < UNREACHABLE:
        who = "the Minotaur" if contest.hunting else question.team
        return f"{who} needs at least {counted(need, 'step')}; these rolls give {have}"
    if contest.hunting:
        return "no hero that it could catch is within the Minotaur's reach"
    return "the way is closed, so too few of its heroes can reach a free space of its area"


def why_no_plan(question: Question, contest: Contest, journeys: Journeys, control: Control, searched: bool) -> str:
    if too_far := why_too_far(question, contest, journeys, control):
        return too_far
    if searched:
        return "the rolls give enough steps, but in every line other pieces, walls or compulsory moves get in the way"
    enough = (
        f"the rolls give {counted(journeys.steps_before(contest.end), 'step')} and {journeys.fewest_steps} would do"
    )
    if journeys.needed > 1:
        return f"{enough}, but however they are shared out, one of the {journeys.needed} heroes falls short"
    return f"{enough}, but not in the order in which they come"
