"""The easy bot. Its nearest hero goes forward, and it moves walls and the Minotaur at random."""

from minotaurus.bots.luck import Luck
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import Decision
from minotaurus.bots.tactics.heroes import nearest_home
from minotaurus.game.engine import NO_ACTION, Action
from minotaurus.game.rolls import MINOTAUR

_BLIND_TRIES = 6
"""Nearly every landing is legal, so a few are tried before the engine is asked for all that are."""


def offer_racing_moves(decision: Decision, roll: str) -> None:
    """Offers one move for each piece that the roll can move."""
    survey = decision.survey
    for piece in survey.engine.movers(survey.state, decision.seat, roll):
        ends = survey.engine.walk(survey.state, piece, roll).destinations()
        if ends and roll == MINOTAUR:
            decision.offer(piece, decision.luck.one_of(ends), 0.0)
        elif ends:
            decision.offer(piece, nearest_home(decision, piece, roll, ends), -survey.steps(piece))


def any_wall_move(survey: Survey, luck: Luck) -> Action:
    """A legal wall move at random; the pass if there is none."""
    engine = survey.engine
    state = survey.state
    lifts = engine.lifts(state)
    first = luck.below(len(lifts))
    for index in range(len(lifts)):
        lift = lifts[(first + index) % len(lifts)]
        free = engine.free_slots(state, lift)
        if not free:
            continue
        for _ in range(_BLIND_TRIES):
            action = lift, luck.one_of(free)
            if survey.wall_may_move(action):
                return action
        landings = engine.wall_landings(state, lift)
        if landings:
            return lift, luck.one_of(landings)
    return NO_ACTION
