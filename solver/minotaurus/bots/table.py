"""The one game loop. It rolls the die, asks a bot for its move, and lets the engine play it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.bots.aims import GAME, HUNT, Aim, Forecast, ScriptedTurn
from minotaurus.bots.atlas import Atlas
from minotaurus.bots.features import features_of, views_of
from minotaurus.bots.judge import Chances, Judge, JudgedMove
from minotaurus.bots.luck import Luck, mix
from minotaurus.bots.players import choose
from minotaurus.bots.spectator import Spectator, Story
from minotaurus.bots.survey import Survey
from minotaurus.bots.weights import Weights, evaluation_for
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL
from minotaurus_compiler.marks import leaves_nothing

NOBODY = -1
"""The winner of a game that was given up, or in which a question's goal was not met."""

CAPTURES = 4
LANDINGS = 5
STUCK = 6
HEAT_MAPS = 7
"""There is a heat map for the steps of each of four seats, and one each for captures, walls and stuck heroes."""


class Sample(NamedTuple):
    """The games that a spectator watches: the `first` so many, and after those one in `every`. By default, none."""

    first: int = 0
    every: int = 0

    def has(self, number: int) -> bool:
        """Whether the game with that number is watched."""
        return number < self.first or (self.every > 0 and number % self.every == 0)


class Match(NamedTuple):
    """What a series of numbered games is played by."""

    start: State
    seed: int
    bots: tuple[str, ...]
    """They fill the seats round and round."""
    first_seat: int
    rotates: bool
    """Each game begins one seat further on."""
    alternates: bool
    """Whenever each seat has begun a game, the bots move one seat on."""
    max_turns: int
    aim: Aim
    script: tuple[ScriptedTurn, ...]
    """A question's turns. A whole game has none."""
    watched: Sample
    stride: int = 1
    """Where games are played by their numbers, those are multiplied by this."""

    def opener(self, number: int, seats: int) -> int:
        """The seat that moves first in a game."""
        return (self.first_seat + number) % seats if self.rotates else self.first_seat

    def bot_at(self, seat: int, number: int, seats: int) -> int:
        """Who sits in the seat in a game, as an index into `bots`."""
        shift = number // seats if self.alternates else 0
        return (seat + shift) % len(self.bots)


class BotTurn(NamedTuple):
    """One turn of a game between bots."""

    before: State
    seat: int
    roll: str
    action: Action


class Results(NamedTuple):
    """What came of some numbered games."""

    winners: list[int]
    lengths: list[int]
    """In turns."""
    heat: list[list[int]]
    """The heat maps, by cell, if they were asked for."""
    stories: list[Story]
    """Of the games that were watched."""


class Table:
    """Where the bots play on one board under one set of rules. Python calls its machine code here."""

    engine: Engine
    judge: Judge

    def __init__(self, judge: Judge) -> None:
        self.engine = judge.engine
        self.judge = judge

    def move(self, bot: str, state: State, seat: int, roll: str, seed: int) -> Action:
        """A shipped bot's move in a whole game."""
        return choose(self.judge, bot, state, seat, roll, Aim(), self.judge.usual_forecast, seed)

    def judged_moves(self, state: State, seat: int, roll: str, most: int, seed: int) -> list[JudgedMove]:
        """See `Judge.judged_moves`."""
        return self.judge.judged_moves(state, seat, roll, most, seed)

    def judged_wall_moves(self, state: State, seat: int, most: int, trials: int, seed: int) -> list[JudgedMove]:
        """See `Judge.judged_wall_moves`."""
        return self.judge.judged_wall_moves(state, seat, most, trials, seed)

    def chances(self, state: State, to_move: int, plies: int, seed: int) -> Chances:
        """See `Judge.chances`."""
        return self.judge.chances(state, to_move, plies, seed)

    def play_on(self, state: State, to_move: int, turns: int, seed: int, numbers: range) -> list[Chances]:
        """See `Judge.play_on`."""
        return [self.judge.play_on(state, to_move, turns, seed, number) for number in numbers]

    def lessons(self, match: Match, number: int) -> tuple[int, list[float]]:
        """For training: a game's winner, and the features of each seat before each turn, all in one list."""
        seats = len(self.engine.heroes)
        winner = NOBODY
        features: list[float] = []
        for turn, has_won in self._turns(match, number):
            survey = Survey(self.judge.atlas, turn.before)
            for seat in range(seats):
                features.extend(features_of(survey, seat, (seat - turn.seat) % seats, views_of(survey, seat)))
            if has_won:
                winner = turn.seat
        return winner, features

    def record(self, match: Match, number: int) -> list[BotTurn]:
        """All the turns of one game."""
        return [turn for turn, _ in self._turns(match, number)]

    def play(self, match: Match, numbers: range, keeps_heat: bool) -> Results:
        """Plays the games with these numbers."""
        heat: list[list[int]] = []
        if keeps_heat:
            heat = [[0 for _ in range(self.engine.board.size)] for _ in range(HEAT_MAPS)]
        results = Results([], [], heat, [])
        for number in numbers:
            self._play_game(match, number * match.stride, results)
        return results

    @leaves_nothing
    def _play_game(self, match: Match, number: int, results: Results) -> None:
        winner = NOBODY
        length = 0
        already_won = self.engine.winner(match.start)
        if already_won is not None and match.aim.goal != HUNT:
            winner = already_won
        is_watched = match.watched.has(number)
        spectator = Spectator(self.judge, number, match.opener(number, len(self.engine.heroes)))
        for turn, has_met_goal in self._turns(match, number):
            length += 1
            if results.heat:
                self._add_heat(results.heat, turn, mix(number, length))
            if is_watched:
                spectator.see(turn.before, turn.seat, turn.roll, turn.action)
            if has_met_goal:
                winner = turn.seat
        results.winners.append(winner)
        results.lengths.append(length)
        if is_watched:
            results.stories.append(spectator.story(winner))
        if results.heat:
            for cell in spectator.stuck_on:
                results.heat[STUCK][cell] += 1

    def _turns(self, match: Match, number: int) -> Iterator[tuple[BotTurn, bool]]:
        """Plays a game. With each turn comes whether it wins, which in a hunt is to make the capture.

        A roll depends on the seed, the game and the turn alone, so nothing that a bot does can foresee or shift it.
        """
        engine = self.engine
        seats = len(engine.heroes)
        dice = mix(match.seed, number)
        state = match.start
        if engine.winner(state) is not None:
            return
        came_from = self.judge.came_from
        for piece in range(len(came_from)):
            came_from[piece] = OFF_GRID

        for turn in range(match.max_turns):
            seat = (match.opener(number, seats) + turn) % seats
            roll = UNKNOWN
            forecast = self.judge.usual_forecast
            if match.aim.goal != GAME:
                seat, roll, forecast = match.script[turn]
            throw = 2 * turn
            if roll == UNKNOWN:
                roll = engine.tables.die[mix(dice, throw) % len(engine.tables.die)]

            bot = match.bot_at(seat, number, seats)
            action = self._ask(match, bot, state, seat, roll, forecast, mix(dice, throw + 1))
            played = BotTurn(state, seat, roll, action)
            if roll != WALL and action != NO_ACTION:
                came_from[action[0]] = state.pieces[action[0]]
            state = engine.after(state, roll, action)

            is_over = engine.has_won(state, seat)
            has_met_goal = self._is_wanted_capture(match.aim, played) if match.aim.goal == HUNT else is_over
            yield played, has_met_goal
            if is_over or has_met_goal:
                return

    def _ask(self, match: Match, bot: int, state: State, seat: int, roll: str, forecast: Forecast, seed: int) -> Action:
        """The move of the match's bot with that index."""
        return choose(self.judge, match.bots[bot], state, seat, roll, match.aim, forecast, seed)

    def _is_wanted_capture(self, aim: Aim, turn: BotTurn) -> bool:
        if turn.seat != aim.asker or turn.roll != MINOTAUR or turn.action == NO_ACTION:
            return False
        victim = self.engine.victim(turn.before, turn.action)
        return victim is not None and aim.is_target(self.engine.seat_of(victim))

    @leaves_nothing
    def _add_heat(self, heat: list[list[int]], turn: BotTurn, seed: int) -> None:
        if turn.action == NO_ACTION:
            return
        engine = self.engine
        source, target = turn.action
        if turn.roll == WALL:
            for cell in bits(engine.board.covered(1 << target)):
                heat[LANDINGS][cell] += 1
        elif turn.roll == MINOTAUR:
            if engine.victim(turn.before, turn.action) is not None:
                heat[CAPTURES][target] += 1
        else:
            # Always taking the same one of several paths would make a symmetric board look lopsided.
            luck = Luck(seed)
            walk = engine.walk(turn.before, source, turn.roll)
            for cell in walk.path(target, pick=lambda cells: 1 << luck.one_of(cells)):
                heat[turn.seat][cell] += 1


def table_in_source(
    engine: Engine, weights: list[Weights], check: Callable[[], None] = lambda: None, turns_between_checks: int = 1
) -> Table:
    """A table that runs as Python. `check` is called every so many turns, and may raise to stop the play."""
    atlas = Atlas(engine)
    return Table(Judge(atlas, evaluation_for(atlas, weights), check, turns_between_checks))
