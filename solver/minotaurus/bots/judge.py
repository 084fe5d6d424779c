"""Judges positions and moves by the evaluation: at once, after looking some rolls ahead, or by playing on."""

from collections.abc import Callable
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Slots, bits, union
from minotaurus.bots.aims import Aim, Forecast
from minotaurus.bots.atlas import Atlas
from minotaurus.bots.evaluation import Evaluation
from minotaurus.bots.luck import Luck, mix
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import Decision
from minotaurus.bots.tactics.normal import normal_move, offer_moves
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import WALL
from minotaurus_compiler.marks import leaves_nothing

Chances = tuple[float, float, float, float]
"""For each seat, its chance to win. An empty seat has none."""


class JudgedMove(NamedTuple):
    """A move, and the mover's chance to win after it."""

    action: Action
    chance: float


class Judge:
    """The evaluation and the normal bot for one board under one set of rules. All that it says is an estimate."""

    atlas: Atlas
    engine: Engine
    evaluation: Evaluation
    came_from: list[int]
    """The cell that each piece last left. The game loop keeps it, for heroes in a hunt, which would else dither."""
    usual_forecast: Forecast
    """For a game in which the die is rolled."""
    _check: Callable[[], None]
    _turns_between_checks: int
    _turns: int

    def __init__(
        self, atlas: Atlas, evaluation: Evaluation, check: Callable[[], None], turns_between_checks: int
    ) -> None:
        """`check` raises whatever is to stop the work."""
        self.atlas = atlas
        self.engine = atlas.engine
        self.evaluation = evaluation
        self.came_from = [OFF_GRID for _ in atlas.engine.home]
        self.usual_forecast = Forecast(atlas.capture_risks[atlas.seats - 1])
        self._check = check
        self._turns_between_checks = turns_between_checks
        self._turns = 0

    def count_turn(self) -> None:
        """Lets the work be stopped now and then."""
        self._turns += 1
        if self._turns % self._turns_between_checks == 0:
            self._check()

    def decision(self, state: State, seat: int, aim: Aim, forecast: Forecast, seed: int, widely: bool) -> Decision:
        """A turn for the tactics to think about."""
        self.count_turn()
        return Decision(Survey(self.atlas, state), self.evaluation, seat, aim, forecast, Luck(seed), widely)

    @leaves_nothing
    def normal_move(self, state: State, seat: int, roll: str, seed: int) -> Action:
        """The normal bot's move in a whole game."""
        return normal_move(self.decision(state, seat, Aim(), self.usual_forecast, seed, False), roll, self.came_from)

    @leaves_nothing
    def chances(self, state: State, to_move: int, plies: int, seed: int) -> Chances:
        """The evaluation, averaged over all the rolls of the next few turns, which the normal bot plays."""
        engine = self.engine
        seats = self.atlas.seats
        if plies == 0 or engine.winner(state) is not None:
            self.count_turn()
            return _four(self.evaluation.chances(Survey(self.atlas, state), to_move))
        means = [0.0 for _ in range(seats)]
        for roll in engine.tables.die:
            after = engine.after(state, roll, self.normal_move(state, to_move, roll, seed))
            chances = self.chances(after, (to_move + 1) % seats, plies - 1, mix(seed, plies))
            for seat in range(seats):
                means[seat] += chances[seat] / len(engine.tables.die)
        return _four(means)

    @leaves_nothing
    def chance_after(self, state: State, seat: int, roll: str, action: Action, plies: int, seed: int) -> float:
        """The mover's chance after a legal move, by `chances`."""
        after = self.engine.after(state, roll, action)
        return self.chances(after, (seat + 1) % self.atlas.seats, plies, seed)[seat]

    def judged_moves(self, state: State, seat: int, roll: str, most: int, seed: int) -> list[JudgedMove]:
        """Up to `most` legal moves that the tactics offer, best first by the evaluation. None if the seat must pass."""
        own = self.normal_move(state, seat, roll, seed)
        if own == NO_ACTION:
            return []
        actions = [own]
        decision = self.decision(state, seat, Aim(), self.usual_forecast, seed, True)
        offer_moves(decision, roll, self.came_from)
        while decision.candidates and len(actions) < most:
            action = decision.take_best().action
            if action not in actions and (roll != WALL or self.engine.wall_may_move(state, action)):
                actions.append(action)
        moves = [JudgedMove(action, self.chance_after(state, seat, roll, action, 0, seed)) for action in actions]
        return sorted(moves, key=lambda move: -move.chance)

    def judged_wall_moves(self, state: State, seat: int, most: int, trials: int, seed: int) -> list[JudgedMove]:
        """The best `most` of all legal wall moves by the evaluation, best first.

        Every wall is tried in every place, if that takes no more than so many `trials`. On a board too large for that,
        the walls that are best to lift are tried everywhere, and the others in the places that were best for those.
        """
        engine = self.engine
        lifts = sorted(engine.lifts(state), key=lambda lift: -self._chance_with_wall_in_hand(state, seat, lift))
        tried: list[JudgedMove] = []
        best_places: Slots = 0
        for lift in lifts:
            landings = engine.wall_landings(state, lift)
            if landings.bit_count() > trials:
                landings &= best_places if best_places else self._places_on_ways(state, trials, seed)
            trials -= landings.bit_count()
            moves = [self._judged(state, seat, (lift, slot), seed) for slot in bits(landings)]
            for move in _best(moves, most):
                tried.append(move)
                if lift == lifts[0]:
                    best_places |= 1 << move.action[1]
        return _best(tried, most)

    def _judged(self, state: State, seat: int, action: Action, seed: int) -> JudgedMove:
        return JudgedMove(action, self.chance_after(state, seat, WALL, action, 0, seed))

    def _chance_with_wall_in_hand(self, state: State, seat: int, lift: int) -> float:
        lifted = State(state.pieces, state.walls & ~(1 << lift), state.spares)
        return self.chances(lifted, (seat + 1) % self.atlas.seats, 0, 0)[seat]

    def _places_on_ways(self, state: State, most: int, seed: int) -> Slots:
        """So many of the slots that lie on somebody's shortest way, at random."""
        survey = Survey(self.atlas, state)
        on_ways = self.atlas.board.slots_touching(union(survey.shortest_ways(it) for it in range(self.atlas.seats)))
        luck = Luck(seed)
        chosen: Slots = 0
        for _ in range(min(most, on_ways.bit_count())):
            chosen |= 1 << luck.one_of(on_ways & ~chosen)
        return chosen

    @leaves_nothing
    def play_on(self, state: State, to_move: int, turns: int, seed: int, number: int) -> Chances:
        """One numbered playout of at most so many turns, which ends in an evaluation and has its luck taken out.

        A roll's luck is the evaluation after it, less the mean of those after each face. That averages to nothing, so
        taking it out leaves the playouts' mean as it is, and most of their spread goes. The first two rolls are dealt
        evenly: any 36 playouts in a row have every pair. The same seed and number give the same dice in any position.
        """
        engine = self.engine
        seats = self.atlas.seats
        faces = len(engine.tables.die)
        dice = mix(seed, number)
        chances = self.chances(state, to_move, 0, 0)
        luck = [0.0 for _ in range(seats)]
        for turn in range(turns):
            if engine.winner(state) is not None:
                break
            rolled = mix(dice, 2 * turn) % faces
            if turn == 0:
                rolled = number % faces
            elif turn == 1:
                rolled = (number + number // faces) % faces
            before = state
            mover = (to_move + turn) % seats
            for face, roll in enumerate(engine.tables.die):
                after = engine.after(before, roll, self.normal_move(before, mover, roll, mix(dice, 2 * turn + 1)))
                outcome = self.chances(after, (mover + 1) % seats, 0, 0)
                for seat in range(seats):
                    luck[seat] += outcome[seat] * (float(face == rolled) - 1 / faces)
                if face == rolled:
                    state = after
                    chances = outcome
        return _four([chances[seat] - luck[seat] for seat in range(seats)])


def _best(moves: list[JudgedMove], most: int) -> list[JudgedMove]:
    """The best few, best first."""
    best: list[JudgedMove] = []
    for move in moves:
        if len(best) < most or move.chance > best[-1].chance:
            best.append(move)
            best.sort(key=lambda it: -it.chance)
            if len(best) > most:
                best.pop()
    return best


def _four(chances: list[float]) -> Chances:
    third = chances[2] if len(chances) > 2 else 0.0
    fourth = chances[3] if len(chances) > 3 else 0.0
    return chances[0], chances[1], third, fourth
