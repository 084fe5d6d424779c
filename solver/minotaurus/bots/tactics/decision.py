"""One turn that a bot has to play, and the moves that it is weighing."""

from typing import NamedTuple

from minotaurus.bots.aims import GAME, HUNT, Aim, Forecast
from minotaurus.bots.evaluation import Evaluation
from minotaurus.bots.luck import Luck
from minotaurus.bots.survey import Survey
from minotaurus.game.engine import NO_ACTION, Action

DECISIVE = 1e6
"""A score beyond any count of steps."""

_OWN_RACE_OF_A_DEFENDER = 0.3
"""What a defender's own steps count for, against those of the asking team."""


class Candidate(NamedTuple):
    """A move, and what it is worth to the mover in steps."""

    action: Action
    score: float


class Decision:
    """The tactics add the moves that they think worth playing to `candidates`."""

    survey: Survey
    evaluation: Evaluation
    seat: int
    aim: Aim
    forecast: Forecast
    luck: Luck
    widely: bool
    """Whether to offer many moves, for somebody who will look ahead, and not only the likely best."""
    candidates: list[Candidate]

    def __init__(
        self, survey: Survey, evaluation: Evaluation, seat: int, aim: Aim, forecast: Forecast, luck: Luck, widely: bool
    ) -> None:
        self.survey = survey
        self.evaluation = evaluation
        self.seat = seat
        self.aim = aim
        self.forecast = forecast
        self.luck = luck
        self.widely = widely
        self.candidates = []

    def offer(self, source: int, target: int, score: float) -> None:
        """Adds a candidate."""
        self.candidates.append(Candidate((source, target), score + self.luck.tie_break()))

    def take_best(self) -> Candidate:
        """Takes the candidate with the highest score off the list."""
        candidates = self.candidates
        index = max(range(len(candidates)), key=lambda index: candidates[index].score)
        best = candidates[index]
        candidates[index] = candidates[-1]
        candidates.pop()
        return best

    def best_action(self) -> Action:
        """The best candidate's move; the pass if there is none."""
        return self.take_best().action if self.candidates else NO_ACTION

    def interests(self) -> list[float]:
        """For each team, what one more step to go is worth to the mover: -1 for its own, and most for the leader."""
        aim = self.aim
        seats = range(self.survey.atlas.seats)
        if aim.goal != GAME and aim.helping:
            return [-1.0 if seat == aim.asker else 0.0 for seat in seats]
        if aim.goal != GAME and self.seat != aim.asker:
            interests = [0.0 for _ in seats]
            interests[aim.asker] = 1.0
            interests[self.seat] = -_OWN_RACE_OF_A_DEFENDER
            return interests
        interests = [0.0 for _ in seats]
        total = 0.0
        for seat in seats:
            if seat != self.seat and (aim.goal != HUNT or aim.is_target(seat)):
                cost = self.survey.cost(seat)
                interests[seat] = 1 / (cost * cost * cost)
                total += interests[seat]
        for seat in seats:
            interests[seat] /= total
        interests[self.seat] = -1.0
        return interests
