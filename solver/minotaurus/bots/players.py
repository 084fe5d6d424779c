"""The three shipped bots, which choose one move at a time. In a game, none sees anything of the rolls to come."""

from minotaurus.bots.aims import Aim, Forecast
from minotaurus.bots.judge import Judge, JudgedMove
from minotaurus.bots.luck import Luck, mix
from minotaurus.bots.tactics.normal import normal_move
from minotaurus.bots.tactics.racer import any_wall_move, offer_racing_moves
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import SKIP, WALL
from minotaurus_compiler.marks import leaves_nothing

RACER = "racer"
NORMAL = "normal"
STRONG = "strong"
BOTS = RACER, NORMAL, STRONG

CARELESS = "careless"
BEGINNER = "beginner"
"""These stand in for people between the racer and the normal bot. They race one turn in four, and one in two."""

MOVES_EVALUATED = 60
MOVE_FILTERS = ((1, 10, 0.03), (2, 2, 0.005))
"""The strong bot looks so many turns ahead, for at most so many moves, of those within so much of the best chance."""


@leaves_nothing
def choose(
    judge: Judge, bot: str, state: State, seat: int, roll: str, aim: Aim, forecast: Forecast, seed: int
) -> Action:
    """The bot's move, which depends on nothing but the arguments."""
    if roll == SKIP:
        return NO_ACTION
    if bot == STRONG:
        return _strong_move(judge, state, seat, roll, seed)
    decision = judge.decision(state, seat, aim, forecast, seed, False)
    lapses = (bot == CARELESS and mix(seed, 1) % 4 == 0) or (bot == BEGINNER and mix(seed, 1) % 2 == 0)
    if bot != RACER and not lapses:
        return normal_move(decision, roll, judge.came_from)
    if roll == WALL:
        return any_wall_move(decision.survey, Luck(seed))
    offer_racing_moves(decision, roll)
    return decision.best_action()


def _strong_move(judge: Judge, state: State, seat: int, roll: str, seed: int) -> Action:
    """Evaluates many moves, and looks ever further ahead for the few that are nearly as good as the best."""
    moves = judge.judged_moves(state, seat, roll, MOVES_EVALUATED, seed)
    if not moves:
        return NO_ACTION
    for plies, most, margin in MOVE_FILTERS:
        close = [move.action for move in moves[:most] if move.chance >= moves[0].chance - margin]
        if len(close) > 1:
            moves = [JudgedMove(action, judge.chance_after(state, seat, roll, action, plies, seed)) for action in close]
            moves.sort(key=lambda move: -move.chance)
    return moves[0].action
