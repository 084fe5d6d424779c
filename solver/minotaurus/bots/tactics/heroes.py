"""The normal bot's heroes go forward, but out of the Minotaur's reach if that is worth the steps."""

from minotaurus.board.bitboard import OFF_GRID, Cells, bits
from minotaurus.bots.survey import Survey, team_mates
from minotaurus.bots.tactics.decision import DECISIVE, Decision
from minotaurus.game.distances import UNREACHABLE

CAUTION = 0.6
"""How much of the expected loss by capture counts against a space in the Minotaur's reach."""


def offer_hero_moves(decision: Decision, roll: str) -> None:
    """Offers for each hero its ways in, and its best end within the Minotaur's reach and its best one beyond."""
    survey = decision.survey
    engine = survey.engine
    for hero in engine.movers(survey.state, decision.seat, roll):
        ends = engine.walk(survey.state, hero, roll).destinations()
        for end in bits(ends & engine.home[hero]):
            decision.offer(hero, end, _arrival_score(decision, hero, roll, end))
        ends &= ~engine.home[hero]
        if decision.widely:
            for end in bits(ends):
                decision.offer(hero, end, _score(decision, hero, end))
        else:
            for choices in (ends & survey.reach(), ends & ~survey.reach()):
                if choices:
                    end = nearest_home(decision, choices)
                    decision.offer(hero, end, _score(decision, hero, end))


def nearest_home(decision: Decision, ends: Cells) -> int:
    """One of the cells that are nearest to the mover's home."""
    home_map = decision.survey.home_map(decision.seat)
    steps = home_map.nearest(ends)
    if steps < UNREACHABLE:
        ends &= home_map.rings[steps]
    return decision.luck.one_of(ends)


def prospect(survey: Survey, seat: int, cell: int, steps: float, risk: float) -> float:
    """A hero's steps home from the cell, and in the Minotaur's reach also what a capture is expected to cost."""
    if cell != OFF_GRID and survey.reach() >> cell & 1:
        return steps + CAUTION * risk * max(survey.steps_from_block(seat) - steps, 0.0)
    return steps


def _score(decision: Decision, hero: int, end: int) -> float:
    survey = decision.survey
    seat = decision.seat
    risk = decision.forecast.risk
    one, other = team_mates(hero)
    return -survey.race_cost(
        seat,
        prospect(survey, seat, end, survey.steps_from(seat, end), risk),
        prospect(survey, seat, survey.state.pieces[one], survey.steps(one), risk),
        prospect(survey, seat, survey.state.pieces[other], survey.steps(other), risk),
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
