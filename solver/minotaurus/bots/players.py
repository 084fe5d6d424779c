"""The three shipped bots, which choose one move at a time."""

import math
from collections.abc import Callable

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.bots.aims import Aim, Forecast
from minotaurus.bots.luck import Luck, mix
from minotaurus.bots.survey import Atlas, Survey, ascending
from minotaurus.bots.tactics.decision import Decision
from minotaurus.bots.tactics.heroes import prospect
from minotaurus.bots.tactics.normal import normal_move, offer_moves
from minotaurus.bots.tactics.racer import any_wall_move, offer_racing_moves
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus_compiler.marks import leaves_nothing

RACER = "racer"
NORMAL = "normal"
STRONG = "strong"
BOTS = RACER, NORMAL, STRONG

HERO_PLAN = 12, 2, 1
MINOTAUR_PLAN = 12, 4, 2
WALL_PLAN = 16, 6, 4
"""The strong bot's candidates, the turns beyond a round for which it plays each out, and the multiple of its effort.

Longer playouts see more and are noisier. A wall's worth shows later than a hero's move's, and there is more to gain.
"""
_SLACK = 6.0
"""Added to a distance, as even the last step takes a roll."""


class Players:
    """The bots for one board under one set of rules. In a game, none sees anything of the rolls to come."""

    atlas: Atlas
    engine: Engine
    came_from: list[int]
    """The cell that each piece last left. The game loop keeps it, for heroes in a hunt, which would else dither."""
    usual_forecast: Forecast
    """For a game in which the die is rolled."""
    _effort: int
    _check: Callable[[], None]
    _turns_between_checks: int
    _turns: int

    def __init__(self, engine: Engine, effort: int, check: Callable[[], None], turns_between_checks: int) -> None:
        """The strong bot plays out `effort` turns for a hero's move. `check` raises whatever is to stop the work."""
        self.atlas = Atlas(engine)
        self.engine = engine
        self.came_from = [OFF_GRID for _ in engine.home]
        self.usual_forecast = Forecast(1 - (1 - self.atlas.minotaur_chance) ** (self.atlas.seats - 1))
        self._effort = effort
        self._check = check
        self._turns_between_checks = turns_between_checks
        self._turns = 0

    @leaves_nothing
    def choose(self, bot: str, state: State, seat: int, roll: str, aim: Aim, forecast: Forecast, seed: int) -> Action:
        """The bot's move, which depends on nothing but the arguments."""
        self._turns += 1
        if self._turns % self._turns_between_checks == 0:
            self._check()
        if roll == SKIP:
            return NO_ACTION
        luck = Luck(seed)
        if bot == STRONG:
            return self._look_ahead(state, seat, roll, luck)
        if bot == RACER and roll == WALL:
            return any_wall_move(self.engine, state, luck)
        decision = Decision(Survey(self.atlas, state), seat, aim, forecast, luck, False)
        if bot == RACER:
            offer_racing_moves(decision, roll)
            return decision.best_action()
        return normal_move(decision, roll, self.came_from)

    def shortlist(self, state: State, seat: int, roll: str, most: int, forecast: Forecast, seed: int) -> list[Action]:
        """Legal moves: the normal bot's own, and then the others that it likes best. None if the seat must pass."""
        first = self.choose(NORMAL, state, seat, roll, Aim(), forecast, seed)
        if first == NO_ACTION:
            return []
        actions = [first]
        decision = Decision(Survey(self.atlas, state), seat, Aim(), forecast, Luck(seed), True)
        offer_moves(decision, roll, self.came_from)
        while decision.candidates and len(actions) < most:
            action = decision.take_best().action
            if action not in actions and (roll != WALL or self.engine.wall_may_move(state, action)):
                actions.append(action)
        return actions

    def _look_ahead(self, state: State, seat: int, roll: str, luck: Luck) -> Action:
        """Plays each candidate out a few turns with the same dice, and drops the worse half until one is left."""
        most, beyond, effort = WALL_PLAN if roll == WALL else MINOTAUR_PLAN if roll == MINOTAUR else HERO_PLAN
        key = luck.below(1 << 30)
        actions = self.shortlist(state, seat, roll, most, Forecast(self.atlas.minotaur_chance), key)
        if not actions:
            return NO_ACTION
        horizon = self.atlas.seats + beyond
        rounds = (len(actions) - 1).bit_length()
        scores = [0.0 for _ in actions]
        left = list(range(len(actions)))
        played = 0
        while len(left) > 1:
            games = max(effort * self._effort // (rounds * len(left) * horizon), 1)
            for index in left:
                after = self.engine.after(state, roll, actions[index])
                if self.engine.has_won(after, seat):
                    return actions[index]
                for number in range(played, played + games):
                    scores[index] += self._play_out(after, seat, horizon, key, number)
            played += games
            left = sorted(left, key=lambda index: -scores[index])[: (len(left) + 1) // 2]
        return actions[left[0]]

    @leaves_nothing
    def _play_out(self, state: State, seat: int, horizon: int, key: int, number: int) -> float:
        """The seat's chance after a few more turns. Any six games in a row have every face at each turn."""
        dice = mix(key, number // 6)
        mover = seat
        bold = Forecast(self.atlas.minotaur_chance)
        for turn in range(horizon):
            mover = (mover + 1) % self.atlas.seats
            chance = mix(dice, turn)
            roll = self.engine.tables.die[(chance % 6 + (number if chance & 64 else -number)) % 6]
            forecast = bold if mover == seat else self.usual_forecast
            action = self.choose(NORMAL, state, mover, roll, Aim(), forecast, mix(chance, number))
            state = self.engine.after(state, roll, action)
            if self.engine.has_won(state, mover):
                return 1.0 if mover == seat else 0.0
        return self._chance(Survey(self.atlas, state), seat, (mover + 1) % self.atlas.seats)

    def _chance(self, survey: Survey, seat: int, to_move: int) -> float:
        """By the distances and the order of play. The powers were fitted to games between normal bots."""
        seats = self.atlas.seats
        own = 0.0
        total = 0.0
        tempo = 1.0
        for order in range(seats):
            other = (to_move + order) % seats
            prospects = [
                prospect(survey, other, survey.state.pieces[hero], survey.steps(hero), self.atlas.minotaur_chance)
                for hero in self.engine.heroes[other]
            ]
            # At equal distances, the team with the longer route has more of its obstacles behind it, and wins more.
            route = min(survey.steps_from_block(other), self.atlas.shut_in / 2) + _SLACK
            strength = tempo * route * route
            last = 0.0
            for rank, steps in enumerate(ascending(prospects[0], prospects[1], prospects[2])):
                if rank < self.engine.heroes_needed[other]:
                    last = steps + _SLACK
                    strength *= _SLACK * _SLACK / (last * last)
            strength /= math.sqrt(last)
            if other == seat:
                own = strength
            total += strength
            tempo *= 1 - 0.45 / seats
        return own / total
