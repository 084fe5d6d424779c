"""The normal bot's Minotaur captures the hero that has most to lose, or closes in on it."""

from minotaurus.board.bitboard import OFF_GRID, Cells, bits
from minotaurus.bots.aims import GAME, HUNT
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import DECISIVE, Decision
from minotaurus.game.rolls import MINOTAUR

THREAT = 0.3
"""What having a hero in the Minotaur's reach is worth, against capturing it."""
MOVES_AHEAD = 3
"""A hero that is more of the Minotaur's moves away than this is of no account."""
LEAST_WORTH = 0.2
"""Nor is a threat to a hero that is worth less than this share of the dearest."""


def offer_minotaur_moves(decision: Decision) -> None:
    """Offers the moves of every Minotaur, scored by what they capture and by whom it then threatens."""
    survey = decision.survey
    engine = survey.engine
    interests = decision.interests()
    worths = [_worth(decision, interests, hero) for hero in range(engine.minotaur)]
    occupied = engine.occupied(survey.state)
    may_be_obvious = decision.aim.goal == GAME and not decision.widely and len(engine.minotaurs) == 1
    for minotaur in engine.movers(survey.state, decision.seat, MINOTAUR):
        ends = engine.walk(survey.state, minotaur, MINOTAUR).destinations()
        if may_be_obvious and (ends & occupied).bit_count() == 1:
            end = (ends & occupied).bit_length() - 1
            victim = engine.victim(survey.state, (minotaur, end))
            if victim is not None and _outweighs_threats(victim, worths):
                decision.offer(minotaur, end, worths[victim])
                return
        _offer_ends(decision, minotaur, ends, interests, worths)


def _outweighs_threats(victim: int, worths: list[float]) -> bool:
    """Whether the capture is better than any threats could be, though it brought every friend into danger."""
    at_stake = 0.0
    for worth in worths:
        at_stake += abs(worth)
    return worths[victim] > THREAT * at_stake


def _offer_ends(decision: Decision, minotaur: int, ends: Cells, interests: list[float], worths: list[float]) -> None:
    survey = decision.survey
    least_worth = LEAST_WORTH * max(abs(worth) for worth in worths)
    # In a whole game, the prey will have moved on long before a third move of the Minotaur.
    moves_ahead = MOVES_AHEAD if decision.aim.goal == HUNT else 2
    origin = survey.state.pieces[minotaur]
    places = ends | (1 << origin) | (1 << OFF_GRID)
    # What a Minotaur would threaten from each of those places. `OFF_GRID` is the temple.
    threats = survey.atlas.threats
    cells = list(bits(ends))
    for end in cells:
        threats[end] = 0.0
    threats[origin] = 0.0
    threats[OFF_GRID] = 0.0
    # After a capture it is back in the temple, and threatens all from there but its victim.
    from_temple = [0.0 for _ in worths]
    for hero, worth in enumerate(worths):
        if abs(worth) > least_worth:
            before = threats[OFF_GRID]
            _add_threats(survey, hero, worth, places, moves_ahead)
            from_temple[hero] = threats[OFF_GRID] - before
    occupied = survey.engine.occupied(survey.state)
    for end in cells:
        victim = survey.engine.victim(survey.state, (minotaur, end)) if occupied >> end & 1 else None
        if victim is None:
            score = threats[end] - _aimlessness(decision, interests, origin, end)
        else:
            score = _capture_score(decision, victim, worths[victim] + threats[OFF_GRID] - from_temple[victim])
        # What it threatens where it stands is given up, which matters when there is a choice of Minotaurs.
        decision.offer(minotaur, end, score - threats[origin])


def pull(survey: Survey, steps_away: int) -> float:
    """The share of a capture that a Minotaur so near is worth. Beyond its reach, that fades over two more moves."""
    moves = steps_away / survey.atlas.minotaur.steps
    if moves <= 1:
        return THREAT * (1 - moves / 4)
    return THREAT * max(MOVES_AHEAD - moves, 0.0) / 5


def _add_threats(survey: Survey, hero: int, worth: float, places: Cells, moves_ahead: int) -> None:
    """Adds the threat to one hero from each of the places. `OFF_GRID` among them is the temple."""
    atlas = survey.atlas
    threats = atlas.threats
    for steps, ring in atlas.minotaur_rings(1 << survey.state.pieces[hero], survey.walled, moves_ahead):
        if ring & atlas.minotaur.entry and places >> OFF_GRID & 1:
            threats[OFF_GRID] += worth * pull(survey, steps + 1)
            places ^= 1 << OFF_GRID
        if ring & places:
            threat = worth * pull(survey, steps)
            for place in bits(ring & places):
                threats[place] += threat
            places &= ~ring
        if not places:
            return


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
