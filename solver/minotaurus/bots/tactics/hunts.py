"""How bots play when a question is about a capture, and how a helper keeps out of a race.

These heroes are bystanders, whose aim is not to win: they flee the Minotaur, go to meet it, or keep out of its way.
A hunter's wall opens the Minotaur's way, and a defender's shields its prey.
"""

from minotaurus.board.bitboard import OFF_GRID, Cells, bits, top_bit
from minotaurus.bots.aims import HUNT
from minotaurus.bots.atlas import OUT_OF_SIGHT, Chase
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import DECISIVE, Candidate, Decision
from minotaurus.bots.tactics.minotaurs import MOVES_AHEAD, pull
from minotaurus.bots.tactics.walls import NO_LIFT, without_wall

# What things are worth to a bystander, in steps.
CAUGHT = 200.0
FEAR = 0.5
"""For each step too near the Minotaur."""
DITHERING = 2.0
"""For going back to where it has just been."""
HOMECOMING = 6.0
SHIELD = 100.0
"""For each step of the Minotaur's way to its prey, which counts for more than any hero's way."""

MARGIN = 1.4
"""The hunted keep further off than the rolls demand, as a wall may be moved."""
CHASES_WEIGHED = 24


def offer_bystander_moves(decision: Decision, roll: str, came_from: list[int]) -> None:
    """Offers every move of the mover's heroes. `came_from` has the cell that each piece last left."""
    survey = decision.survey
    engine = survey.engine
    chase = _chase(survey, survey.walled)
    defends = not decision.aim.wants_goal(decision.seat)
    for hero in engine.movers(survey.state, decision.seat, roll):
        origin = survey.state.pieces[hero]
        given_up = _standing(decision, chase, origin)
        for end in bits(engine.walk(survey.state, hero, roll).destinations()):
            score = _standing(decision, chase, end) - given_up
            if engine.home[hero] >> end & 1 and survey.heroes_missing(decision.seat) == 1:
                # Winning ends the game, and with it the asking team's hope.
                score += DECISIVE if defends else -DECISIVE
            elif decision.aim.goal == HUNT:
                # Of equal moves, the leading hero's, and not to where it is or has just been.
                score -= 0.01 * survey.steps(hero)
                if end == came_from[hero]:
                    score -= DITHERING
                if end == origin:
                    score -= 2 * DITHERING
            decision.offer(hero, end, score)


def _chase(survey: Survey, walled: Cells) -> Chase:
    """It looks further ahead than a survey's own."""
    chase = Chase(MOVES_AHEAD)
    chase.update(survey.atlas, survey.state, walled)
    return chase


def _standing(decision: Decision, chase: Chase, cell: int) -> float:
    """What it is worth to a bystander to have a hero on the cell."""
    survey = decision.survey
    aim = decision.aim
    steps = survey.steps_from(decision.seat, cell)
    if aim.goal != HUNT:
        # A helper in a race keeps back.
        return steps
    if steps == 0:
        return HOMECOMING
    away = chase.steps_to(cell)
    reach = survey.atlas.minotaur.steps
    if away == OUT_OF_SIGHT:
        return -steps
    score = -steps
    if decision.seat == aim.asker:
        # A defender that captures the hunter's hero also sends the Minotaur back to the temple.
        if away <= reach:
            score -= decision.forecast.risk * reach
        if _bars_minotaur(decision, chase, cell):
            score -= reach
    elif aim.is_target(decision.seat) and aim.helping:
        score = CAUGHT * reach * pull(survey, away) - 0.01 * steps
    elif aim.is_target(decision.seat):
        if away <= reach:
            score -= CAUGHT * decision.forecast.peril
        # Squared, so that the hero in most danger flees first.
        too_near = max(decision.forecast.feared * MARGIN - away, 0.0)
        score -= FEAR * too_near * too_near
    return score


def _bars_minotaur(decision: Decision, chase: Chase, cell: int) -> bool:
    """Whether the cell looks to be on a shortest way to a target."""
    for prey in _prey(decision):
        by_the_cell = chase.steps_to(cell) + decision.survey.atlas.cells_apart(cell, prey)
        if by_the_cell <= chase.steps_to(prey) < OUT_OF_SIGHT:
            return True
    return False


def _prey(decision: Decision) -> list[int]:
    """The cells of the targets' heroes that are on the board."""
    engine = decision.survey.engine
    pieces = decision.survey.state.pieces
    heroes = [hero for hero in range(engine.minotaur) if decision.aim.is_target(engine.seat_of(hero))]
    return [pieces[hero] for hero in heroes if pieces[hero] != OFF_GRID]


def _steps_to_prey(decision: Decision, walled: Cells) -> int:
    """A Minotaur's steps to the nearest target, were those cells walled."""
    atlas = decision.survey.atlas
    chase = _chase(decision.survey, walled)
    nearest = MOVES_AHEAD * atlas.minotaur.steps + 2
    for prey in _prey(decision):
        nearest = min(nearest, chase.steps_to(prey))
    return nearest


def lift_for_minotaur(decision: Decision) -> int:
    """The wall that keeps a Minotaur longest from a target, or `NO_LIFT` if none is in its way."""
    survey = decision.survey
    best = NO_LIFT
    least = _steps_to_prey(decision, survey.walled)
    for lift in bits(survey.state.walls):
        steps = _steps_to_prey(decision, survey.walled & ~survey.atlas.board.covered(1 << lift))
        if steps < least:
            best = lift
            least = steps
    return best


def offer_shields(decision: Decision, lift: int) -> None:
    """Offers a defender's wall between the Minotaur and a target, and a hunter's behind the target."""
    survey = without_wall(decision.survey, lift)
    board = survey.atlas.board
    free = survey.engine.free_slots(decision.survey.state, lift)
    chase = _chase(survey, survey.walled)
    for prey in _prey(decision):
        away = chase.steps_to(prey)
        if away == OUT_OF_SIGHT:
            continue
        here: Cells = 1 << prey
        if decision.aim.wants_goal(decision.seat):
            if away < len(chase.rings):
                for slot in bits(free & board.slots_touching(board.beside(here) & chase.rings[away])):
                    decision.offer(lift, slot, 1 / away)
            continue
        for index in reversed(range(away - 1)):
            ways = board.beside(here) & chase.rings[index]
            here = top_bit(ways)
            for slot in bits(free & board.slots_touching(here)):
                decision.offer(lift, slot, SHIELD - away - ways.bit_count() / 4)


def weigh_chases(decision: Decision, lift: int) -> None:
    """Keeps the best landings on offer, and scores each also by the steps that it adds to the Minotaur's way."""
    board = decision.survey.atlas.board
    walled = without_wall(decision.survey, lift).walled
    worth = -SHIELD if decision.aim.wants_goal(decision.seat) else SHIELD
    steps = _steps_to_prey(decision, walled)
    kept = [decision.take_best() for _ in range(min(len(decision.candidates), CHASES_WEIGHED))]
    decision.candidates.clear()
    for action, score in kept:
        added = _steps_to_prey(decision, walled | board.covered(1 << action[1])) - steps
        decision.candidates.append(Candidate(action, score + worth * added))
