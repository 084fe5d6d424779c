"""The evaluation's shipped weights, and the network that they give for one board and its rules."""

import json
import math
from dataclasses import dataclass
from functools import cache, cached_property
from operator import mul
from pathlib import Path
from typing import TypeVar

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.bots.atlas import Atlas
from minotaurus.bots.evaluation import ONE, Block, Evaluation, Four
from minotaurus.game.rolls import WALL

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
CONDITIONS = 12

Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class Weights:
    """One network's weights as they are learnt. There is a network for each number of heroes that a team needs."""

    features: list[list[float]]
    """For each feature, its weight in each hidden unit."""
    conditions: list[list[float]]
    """The same for each condition."""
    outputs: list[float]

    @cached_property
    def whole_inputs(self) -> list[list[Four]]:
        """The `inputs` of each `Block`."""
        by_feature = [_in_fours([round(weight * ONE) for weight in weights]) for weights in self.features]
        return [list(inputs) for inputs in zip(*by_feature, strict=True)]


@cache
def shipped_weights() -> list[Weights]:
    """For teams that need one, two and three heroes."""
    return [Weights(**weights) for weights in json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))]


def evaluation_for(atlas: Atlas, weights: list[Weights]) -> Evaluation:
    """The evaluation for the atlas's board, rules and players."""
    networks = []
    for seat, needed in enumerate(atlas.engine.heroes_needed):
        chosen = weights[needed - 1]
        conditions = conditions_of(atlas, seat)
        # `fsum` rounds alike in every release of Python.
        biases = [math.fsum(map(mul, conditions, unit)) for unit in zip(*chosen.conditions, strict=True)]
        whole_biases = _in_fours([round(bias * ONE * ONE) for bias in biases])
        networks.append(list(map(Block, chosen.whole_inputs, whole_biases, _in_fours(chosen.outputs))))
    return Evaluation(networks)


def _in_fours(numbers: list[Number]) -> list[tuple[Number, Number, Number, Number]]:
    return list(zip(numbers[::4], numbers[1::4], numbers[2::4], numbers[3::4], strict=True))


def conditions_of(atlas: Atlas, seat: int) -> list[float]:
    """The `CONDITIONS` numbers that describe a seat's game as a whole. Most are near 0 for the rulebook's."""
    tables = atlas.engine.tables
    hero = tables.heroes[seat][0]
    entry, home = tables.routes[seat]
    route = atlas.open_steps(seat, OFF_GRID)
    return [
        1.0,
        (atlas.seats - 2) / 2,
        math.sqrt(route / atlas.pace) - 2.9,
        6 * atlas.minotaur_chance - 1,
        6 * tables.die.count(WALL) / len(tables.die) - 1,
        math.sqrt(atlas.minotaur.steps / atlas.pace) - 1.6,
        math.sqrt(len(tables.minotaurs)) - 1,
        float(tables.protects_heroes),
        float(atlas.passes_heroes),
        float(not home & tables.blocks_on[hero]),
        math.sqrt(atlas.wait_on_block / atlas.pace),
        math.sqrt(min(entry.bit_count(), home.bit_count(), 6)) - 1.7,
    ]
