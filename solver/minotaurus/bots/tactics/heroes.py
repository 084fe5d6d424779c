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
    heroes = engine.movers(survey.state, decision.seat, roll)
    for hero in heroes:
        if _is_needed(survey, hero):
            _look_at(decision, hero, roll, moves)
    if decision.widely or not is_game or not any(_is_clear_run(survey, move, roll) for move in moves):
        for hero in heroes:
            if not _is_needed(survey, hero):
                _look_at(decision, hero, roll, moves)

    has_no_choice = len(moves) == 1 or any(candidate.score > 0 for candidate in decision.candidates)
    if is_game and (decision.widely or (bool(moves) and not has_no_choice)):
        views = views_of(survey, decision.seat)
        for hero, end in moves:
            decision.offer(hero, end, _strength_after(decision, views, hero, end))
    else:
        for hero, end in moves:
            decision.offer(hero, end, _score_by_steps(decision, hero, end))


def _is_needed(survey: Survey, hero: int) -> bool:
    """Whether the hero is among the nearest to home, of whom its team needs only so many."""
    ring = survey.ring_of(hero)
    one, other = team_mates(hero)
    ahead = int(survey.ring_of(one) < ring) + int(survey.ring_of(other) < ring)
    return ahead < survey.engine.heroes_needed[survey.engine.seat_of(hero)]


def _is_clear_run(survey: Survey, move: Action, roll: str) -> bool:
    """Whether every step of the move is one nearer home, on a way that walls hardly lengthen.

    The evaluation almost never prefers to move a hero that is not needed then, so that is not looked into.
    """
    hero, end = move
    atlas = survey.atlas
    seat = survey.engine.seat_of(hero)
    gait = survey.engine.tables.gaits[hero][roll]
    steps = survey.steps(hero)
    if gait.hedges or steps - survey.steps_from(seat, end) < gait.steps:
        return False
    open_steps = atlas.open_steps(seat, survey.state.pieces[hero])
    return steps - open_steps <= atlas.pace and open_steps - atlas.open_steps(seat, end) >= gait.steps


def _look_at(decision: Decision, hero: int, roll: str, moves: list[Action]) -> None:
    """Offers the hero's moves that bring it home, and adds to `moves` the others that are worth a look."""
    engine = decision.survey.engine
    ends = engine.walk(decision.survey.state, hero, roll).destinations()
    for end in bits(ends & engine.home[hero]):
        decision.offer(hero, end, _arrival_score(decision, hero, roll, end))
    ends &= ~engine.home[hero]
    if ends and not decision.widely:
        ends = _promising(decision, hero, roll, ends)
    moves.extend((hero, end) for end in bits(ends))


def _promising(decision: Decision, hero: int, roll: str, ends: Cells) -> Cells:
    """The end nearest home in the Minotaur's reach, the nearest out of it, and the nearest were the walls gone."""
    survey = decision.survey
    exposed = ends & survey.chase().reach
    chosen: Cells = 0
    for choices in (exposed, ends ^ exposed):
        if choices:
            chosen |= 1 << nearest_home(decision, hero, roll, choices)
    without_walls = survey.atlas.open_maps[decision.seat].nearest_of(ends)
    if not without_walls & chosen:
        chosen |= 1 << decision.luck.one_of(without_walls)
    return chosen


def nearest_home(decision: Decision, hero: int, roll: str, ends: Cells) -> int:
    """One of the hero's ends that are nearest to its home."""
    survey = decision.survey
    at_least = survey.least_ring_after(hero, roll)
    return decision.luck.one_of(survey.home_map(decision.seat).nearest_of(ends, at_least))


def _strength_after(decision: Decision, views: list[HeroView], hero: int, end: int) -> float:
    """The team's strength by the evaluation. A hero's move changes the other teams' little."""
    survey = decision.survey
    seat = decision.seat
    moved = views[:]
    moved[hero % HEROES_PER_TEAM] = view_of(survey, seat, end, survey.ring_at(seat, end))
    strength = decision.evaluation.strength(survey, seat, survey.atlas.seats - 1, moved)
    return strength - HASTE * survey.race_cost(seat, moved[0].steps, moved[1].steps, moved[2].steps)


def _prospect(survey: Survey, seat: int, cell: int, steps: float, risk: float) -> float:
    """A hero's steps home from the cell, and in the Minotaur's reach also what a capture is expected to cost."""
    if cell != OFF_GRID and survey.chase().reach >> cell & 1:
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
