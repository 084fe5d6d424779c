"""The one evaluation of a position: each player's chance to win. It is an estimate.

A small network gives each team a *strength* from that team's features alone, and the chances are in proportion to
the exponentials of the strengths. So one network serves any number of players. `training.py` learns its weights.
"""

from typing import NamedTuple

from minotaurus.bots.features import HeroView, features_of, views_of
from minotaurus.bots.survey import Survey


class Network(NamedTuple):
    """The weights for one team. Those for the board and the rules, which never change in a game, are in the biases."""

    inputs: list[list[float]]
    """For each feature, its weight in each hidden unit."""
    biases: list[float]
    outputs: list[float]


class Evaluation:
    """Judges positions on one board under one set of rules."""

    _networks: list[Network]
    """For each seat."""

    def __init__(self, networks: list[Network]) -> None:
        self._networks = networks

    def strength(self, survey: Survey, seat: int, movers_before: int, views: list[HeroView]) -> float:
        """Of a team with these heroes, when so many others move before it does. More is better."""
        network = self._networks[seat]
        hidden = network.biases[:]
        for index, feature in enumerate(features_of(survey, seat, movers_before, views)):
            if feature:
                weights = network.inputs[index]
                for unit in range(len(hidden)):
                    hidden[unit] += feature * weights[unit]
        # The first unit is linear, so that far beyond what was learnt the strength still follows the distances.
        strength = hidden[0] * network.outputs[0]
        for unit in range(1, len(hidden)):
            strength += max(hidden[unit], 0.0) * network.outputs[unit]
        return strength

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
