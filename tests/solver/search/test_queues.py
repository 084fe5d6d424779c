"""The closer relaxation of a race never rules out a line, and settles the races that the model cannot.

`python -m tests.solver.search.test_queues 2000` compares many.
"""

import math
import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.plan.model import PlanModel
from minotaurus.search.plan.planner import Planner
from minotaurus.work.control import Control
from tests.solver.random_boards import random_position, some_family_rules
from tests.solver.search.brute_force import BruteForce, TooBig

FACES = ["1", "2", "2", "3", "3", "4", "jump", "jump", "wall", "wall", "minotaur"]


def tight_race(seed):
    """Several heroes must get home through narrow ways."""
    rng = random.Random(seed)
    variations = some_family_rules(rng) if seed % 2 else ()
    while True:
        position = random_position(rng, rng.randint(5, 7), rng.randint(4, 5), 2, 0.3, False, variations)
        position = replace(position, rules=replace(position.rules, heroes_to_win=rng.choice([2, 3, 3])))
        if not position.winner:
            team, other = position.players
            rolls = {team: rng.choices(FACES, k=6), other: rng.choices(FACES, k=rng.choice([0, 0, 0, 2]))}
            return Question(position, team, rolls, opponents="helping")


def compare(seed):
    """For the fewest turns that the model allows and the next, whether queues rule them out, and rightly."""
    question, seen = tight_race(seed), Counter()
    deepening = IterativeDeepening(question, Control())
    planner = deepening.deciding_turns and Planner(deepening)
    for turns in deepening.deciding_turns[planner._first_feasible() :][:2] if planner else ():
        planner._queues[turns] = PlanModel(planner._relaxed, deepening.search(turns).horizon.end), None
        if planner._keeping_apart(turns, planner._assignments(turns)[0], math.inf):
            return seen + Counter(allowed=1)
        with suppress(TooBig):
            assert not BruteForce(question, turns, 30_000).chance(), seed
            seen["ruled out"] += 1
    return seen


def test_what_queues_rule_out_has_no_line():
    seen = sum(map(compare, range(60)), Counter())
    assert seen["ruled out"] > 3 and seen["allowed"] > 3


def three_heroes_at_a_wall():
    position = replace(minotaurus.load("classic"), rules=minotaurus.Rules(heroes_to_win=3)).position(["red", "yellow"])
    for wall in ["AD6/AE6", "Q10/Q11", "Q2/Q3", "S11/S12", "X7/Y7"]:
        position = position.play("wall", f"spare-{wall}")
    rolls = "6 4 4 3 6 3 4 3 3 wall 4 6 minotaur 4 6 3 3 wall 3 minotaur 4 minotaur minotaur 3 5 5 4 4 5 5"
    return Question(position, "red", rolls)


def jumps_that_come_too_soon():
    rolls = "wall wall 5 4 jump 6 5 wall 5 wall 4 wall wall 5 6 wall 4 6 wall 4 wall wall minotaur 5 jump wall wall 5"
    return Question(minotaurus.load("hurdles").position(["red", "yellow"]), "red", rolls)


@pytest.mark.parametrize(("race", "turns"), [(three_heroes_at_a_wall, 27), (jumps_that_come_too_soon, 28)])
def test_a_race_that_the_model_takes_for_quicker_is_proved(race, turns):
    answer = minotaurus.solve(race())
    assert (answer.turns, answer.optimal, answer.engine) == (turns, True, "cp-sat and search")


if __name__ == "__main__":
    print(dict(sum(map(compare, range(1000, 1000 + int(sys.argv[1]))), Counter())))
