"""The normal bot: the tactics for each roll, put together."""

from minotaurus.bots.aims import GAME, HUNT
from minotaurus.bots.tactics.decision import Decision
from minotaurus.bots.tactics.heroes import offer_hero_moves
from minotaurus.bots.tactics.hunts import lift_for_minotaur, offer_bystander_moves, offer_shields, weigh_chases
from minotaurus.bots.tactics.minotaurs import offer_minotaur_moves
from minotaurus.bots.tactics.racer import any_wall_move
from minotaurus.bots.tactics.walls import NO_LIFT, Landings, best_lift
from minotaurus.game.engine import Action
from minotaurus.game.rolls import MINOTAUR, WALL


def normal_move(decision: Decision, roll: str, came_from: list[int]) -> Action:
    """The normal bot's move. `came_from` has the cell that each piece last left."""
    offer_moves(decision, roll, came_from)
    survey = decision.survey
    if roll != WALL:
        return decision.best_action()
    while decision.candidates:
        action = decision.take_best().action
        if survey.wall_may_move(action):
            return action
    return any_wall_move(survey, decision.luck)


def offer_moves(decision: Decision, roll: str, came_from: list[int]) -> None:
    """Fills the decision's candidates. Wall moves among them may break the route rule."""
    aim = decision.aim
    if roll == WALL:
        _offer_wall_moves(decision)
    elif roll == MINOTAUR:
        offer_minotaur_moves(decision)
    elif aim.goal == HUNT or (aim.goal != GAME and aim.helping and decision.seat != aim.asker):
        offer_bystander_moves(decision, roll, came_from)
    else:
        offer_hero_moves(decision, roll)


def _offer_wall_moves(decision: Decision) -> None:
    is_hunt = decision.aim.goal == HUNT
    interests = decision.interests()
    lift = NO_LIFT
    if is_hunt and decision.aim.wants_goal(decision.seat):
        lift = lift_for_minotaur(decision)
    if lift == NO_LIFT:
        lift = best_lift(decision, interests)
    if lift == NO_LIFT:
        return
    Landings(decision, interests, lift).offer()
    if is_hunt:
        offer_shields(decision, lift)
        weigh_chases(decision, lift)
    elif decision.widely:
        second_lift = best_lift(decision, interests, shunned=lift)
        if second_lift != NO_LIFT:
            Landings(decision, interests, second_lift, handicap=1.0).offer()
