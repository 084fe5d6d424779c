"""The normal bot's heroes. Each has a few ends that are worth a look, and the evaluation chooses among them."""

from minotaurus.board.bitboard import OFF_GRID, Cells, bits
from minotaurus.bots.aims import GAME
from minotaurus.bots.features import HeroView, view_of, views_of
from minotaurus.bots.survey import Survey, team_mates
from minotaurus.bots.tactics.decision import DECISIVE, Decision
from minotaurus.game.engine import Action
from minotaurus.game.rules import HEROES_PER_TEAM

HASTE = 0.004
"""What a step counts for beside the evaluation, so that no bot waits for ever."""
CAUTION = 0.6
"""In a question's race, how much of the expected loss by capture counts against a space in the Minotaur's reach."""


def offer_hero_moves(decision: Decision, roll: str) -> None:
    """Offers the moves of the mover's heroes. The evaluation knows only whole games, so a race goes by steps."""
    survey = decision.survey
    engine = survey.engine
    is_game = decision.aim.goal == GAME
    moves: list[Action] = []
    for hero in engine.movers(survey.state, decision.seat, roll):
        ends = engine.walk(survey.state, hero, roll).destinations()
        for end in bits(ends & engine.home[hero]):
            decision.offer(hero, end, _arrival_score(decision, hero, roll, end))
        ends &= ~engine.home[hero]
        if ends and not decision.widely:
            ends = _promising(decision, ends)
        moves.extend((hero, end) for end in bits(ends))

    has_no_choice = len(moves) == 1 or any(candidate.score > 0 for candidate in decision.candidates)
    if is_game and (decision.widely or not has_no_choice):
        views = views_of(survey, decision.seat)
        for hero, end in moves:
            decision.offer(hero, end, _strength_after(decision, views, hero, end))
    else:
        for hero, end in moves:
            decision.offer(hero, end, _score_by_steps(decision, hero, end))


def _promising(decision: Decision, ends: Cells) -> Cells:
    """The end nearest home in the Minotaur's reach, the nearest out of it, and the nearest were the walls gone."""
    survey = decision.survey
    chosen: Cells = 0
    for choices in (ends & survey.reach(), ends & ~survey.reach()):
        if choices:
            chosen |= 1 << nearest_home(decision, choices)
    without_walls = survey.atlas.open_maps[decision.seat].nearest_of(ends)
    if not without_walls & chosen:
        chosen |= 1 << decision.luck.one_of(without_walls)
    return chosen


def nearest_home(decision: Decision, ends: Cells) -> int:
    """One of the cells that are nearest to the mover's home."""
    return decision.luck.one_of(decision.survey.home_map(decision.seat).nearest_of(ends))


def _strength_after(decision: Decision, views: list[HeroView], hero: int, end: int) -> float:
    """The team's strength by the evaluation. A hero's move changes the other teams' little."""
    survey = decision.survey
    seat = decision.seat
    moved = views[:]
    moved[hero % HEROES_PER_TEAM] = view_of(survey, seat, end, survey.home_map(seat).at(end))
    strength = decision.evaluation.strength(survey, seat, survey.atlas.seats - 1, moved)
    return strength - HASTE * survey.race_cost(seat, moved[0].steps, moved[1].steps, moved[2].steps)


def _prospect(survey: Survey, seat: int, cell: int, steps: float, risk: float) -> float:
    """A hero's steps home from the cell, and in the Minotaur's reach also what a capture is expected to cost."""
    if cell != OFF_GRID and survey.reach() >> cell & 1:
        return steps + CAUTION * risk * max(survey.steps_from_block(seat) - steps, 0.0)
    return steps


def _score_by_steps(decision: Decision, hero: int, end: int) -> float:
    survey = decision.survey
    seat = decision.seat
    risk = decision.forecast.risk
    one, other = team_mates(hero)
    return -survey.race_cost(
        seat,
        _prospect(survey, seat, end, survey.steps_from(seat, end), risk),
        _prospect(survey, seat, survey.state.pieces[one], survey.steps(one), risk),
        _prospect(survey, seat, survey.state.pieces[other], survey.steps(other), risk),
    )


def _arrival_score(decision: Decision, hero: int, roll: str, end: int) -> float:
    """Home is best, on the space that is least in the way of those to follow, unless that bars the door for good."""
    survey = decision.survey
    engine = survey.engine
    if survey.heroes_missing(decision.seat) == 1 or not engine.tables.blocks_on[hero] >> end & 1:
        return DECISIVE
    after = Survey(survey.atlas, engine.after(survey.state, roll, (hero, end)))
    if after.steps_from_block(decision.seat) >= survey.atlas.shut_in:
        free_home = engine.home[hero] & ~after.settled
        if not engine.board.connects(engine.entry[hero], free_home, after.ground | after.walled):
            return -DECISIVE / 2
    return DECISIVE - after.cost(decision.seat)
