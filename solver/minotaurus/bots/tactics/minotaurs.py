"""The normal bot's Minotaur captures the hero that has most to lose, or closes in on it."""

from collections.abc import Iterator

from minotaurus.board.bitboard import OFF_GRID, Cells, bits
from minotaurus.bots.aims import HUNT
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import DECISIVE, Decision
from minotaurus.game.rolls import MINOTAUR

THREAT = 0.3
"""What having a hero in the Minotaur's reach is worth, against capturing it."""
MOVES_AHEAD = 3
"""A hero that is more of the Minotaur's moves away than this is of no account."""


def offer_minotaur_moves(decision: Decision) -> None:
    """Offers every move of every Minotaur, scored by what it captures and by whom it then threatens."""
    survey = decision.survey
    engine = survey.engine
    interests = decision.interests()
    worths = [_worth(decision, interests, hero) for hero in range(engine.minotaur)]
    for minotaur in engine.movers(survey.state, decision.seat, MINOTAUR):
        origin = survey.state.pieces[minotaur]
        ends = engine.walk(survey.state, minotaur, MINOTAUR).destinations()
        places = [OFF_GRID, origin, *bits(ends)]
        threats = [0.0 for _ in places]
        from_temple = [0.0 for _ in worths]
        for hero, worth in enumerate(worths):
            if worth:
                from_temple[hero] = _add_threats(survey, hero, worth, places, ends | (1 << origin), threats)
        # What it threatens where it stands is given up, which matters when there is a choice of Minotaurs.
        given_up = threats[1]
        for index in range(2, len(places)):
            end = places[index]
            victim = engine.victim(survey.state, (minotaur, end))
            if victim is None:
                score = threats[index] - _aimlessness(decision, interests, origin, end)
            else:
                score = _capture_score(decision, victim, worths[victim] + threats[0] - from_temple[victim])
            decision.offer(minotaur, end, score - given_up)


def pull(survey: Survey, steps_away: int) -> float:
    """The share of a capture that a Minotaur so near is worth. Beyond its reach, that fades over two more moves."""
    moves = steps_away / survey.atlas.minotaur.steps
    if moves <= 1:
        return THREAT * (1 - moves / 4)
    return THREAT * max(MOVES_AHEAD - moves, 0.0) / 5


def minotaur_rings(survey: Survey, source: Cells, walled: Cells) -> Iterator[tuple[int, Cells]]:
    """The cells at each number of a Minotaur's steps from the source, as far as `MOVES_AHEAD` moves go."""
    gait = survey.atlas.minotaur
    for steps, ring in enumerate(gait.board.rings(source, gait.ground & ~walled, gait.hedges)):
        if steps > MOVES_AHEAD * gait.steps:
            break
        yield steps, ring


def _add_threats(
    survey: Survey, hero: int, worth: float, places: list[int], cells: Cells, threats: list[float]
) -> float:
    """Adds the threat to one hero from each of the places, which are the temple and `cells`. Gives the temple's."""
    temple_exits = survey.atlas.minotaur.entry
    from_temple = 0.0
    for steps, ring in minotaur_rings(survey, 1 << survey.state.pieces[hero], survey.walled):
        found = ring & cells
        if ring & temple_exits:
            temple_exits = 0
            from_temple = worth * pull(survey, steps + 1)
        if found:
            threat = worth * pull(survey, steps)
            for index in range(len(places)):
                if found >> places[index] & 1:
                    threats[index] += threat
    for index in range(2):
        if places[index] == OFF_GRID:
            threats[index] += from_temple
    return from_temple


def _worth(decision: Decision, interests: list[float], hero: int) -> float:
    """What the capture of the hero would gain the mover."""
    survey = decision.survey
    aim = decision.aim
    team = survey.engine.seat_of(hero)
    if not survey.atlas.minotaur.ground >> survey.state.pieces[hero] & 1:
        return 0.0
    if aim.goal != HUNT:
        return interests[team] * (survey.cost_with(hero, survey.steps_from_block(team)) - survey.cost(team))
    is_hunter = aim.wants_goal(decision.seat)
    if aim.is_target(team):
        return 1.0 if is_hunter else -1.0
    if team != aim.asker:
        return 0.0
    if not is_hunter:
        return 0.05
    # To the hunter, its own hero is a short cut by way of the temple, if a roll is left to use that.
    return -0.1 if decision.forecast.peril else -1.0


def _capture_score(decision: Decision, victim: int, usual_score: float) -> float:
    aim = decision.aim
    if aim.is_target(decision.survey.engine.seat_of(victim)):
        if decision.seat == aim.asker:
            return DECISIVE
        if aim.helping:
            return -DECISIVE
    return usual_score


def _aimlessness(decision: Decision, interests: list[float], origin: int, end: int) -> float:
    """Breaks ties in a hunt: a Minotaur with nobody near goes towards a rival's hero, or towards its block."""
    if decision.aim.goal != HUNT:
        return 0.0
    if end == origin:
        return 0.01
    survey = decision.survey
    nearest = 500
    for hero in range(survey.engine.minotaur):
        if interests[survey.engine.seat_of(hero)] > 0 and not survey.engine.is_home(survey.state, hero):
            nearest = min(nearest, survey.atlas.cells_apart(end, survey.setting_out(hero).bit_length() - 1))
    return nearest * 1e-5
