"""The one evaluation of a position: each player's chance to win. It is an estimate.

A small network gives each team a *strength* from that team's features alone, and the chances are in proportion to
the exponentials of the strengths. So one network serves any number of players. `training.py` learns its weights.
"""

from typing import NamedTuple

from minotaurus.bots.features import HeroView, features_of, views_of
from minotaurus.bots.survey import Survey

ONE = 1 << 24
"""Features and weights are multiplied as whole numbers, in which this is 1. Machine code is quicker with those."""

Four = tuple[int, int, int, int]


class Block(NamedTuple):
    """Four hidden units, whose sums are kept side by side."""

    inputs: list[Four]
    """For each feature, its weight in each unit."""
    biases: Four
    """They count in `ONE` squared, as the sums do."""
    outputs: tuple[float, float, float, float]


Network = list[Block]
"""The weights for one team. Those for the board and the rules, which never change in a game, are in the biases."""


class Evaluation:
    """Judges positions on one board under one set of rules."""

    _networks: list[Network]
    """For each seat."""

    def __init__(self, networks: list[Network]) -> None:
        self._networks = networks

    def strength(self, survey: Survey, seat: int, movers_before: int, views: list[HeroView]) -> float:
        """Of a team with these heroes, when so many others move before it does. More is better."""
        features = [
            (index, int(feature * ONE))
            for index, feature in enumerate(features_of(survey, seat, movers_before, views))
            if feature
        ]
        strength = 0.0
        for number, block in enumerate(self._networks[seat]):
            first, second, third, fourth = block.biases
            inputs = block.inputs
            for index, feature in features:
                weights = inputs[index]
                first += feature * weights[0]
                second += feature * weights[1]
                third += feature * weights[2]
                fourth += feature * weights[3]
            # The very first unit is linear, so that far beyond what was learnt the strength follows the distances.
            strength += (max(first, 0) if number else first) // ONE * block.outputs[0]
            strength += max(second, 0) // ONE * block.outputs[1]
            strength += max(third, 0) // ONE * block.outputs[2]
            strength += max(fourth, 0) // ONE * block.outputs[3]
        return strength / ONE

    def chances(self, survey: Survey, to_move: int) -> list[float]:
        """Each seat's chance to win, before the seat `to_move` rolls."""
        seats = survey.atlas.seats
        winner = survey.engine.winner(survey.state)
        if winner is not None:
            return [float(seat == winner) for seat in range(seats)]
        strengths = [
            self.strength(survey, seat, (seat - to_move) % seats, views_of(survey, seat)) for seat in range(seats)
        ]
        greatest = max(strengths)
        weights = [_exponential(strength - greatest) for strength in strengths]
        total = 0.0
        for weight in weights:
            total += weight
        return [weight / total for weight in weights]


def _exponential(power: float) -> float:
    """By squaring, since systems round `math.exp` differently and a seed's games must be the same on all."""
    result = 1 + max(power, -30.0) / 4096
    for _ in range(12):
        result *= result
    return result
