"""Seeded comparisons of the solver with the brute force. `python -m tests.solver.search.trials 5000` runs many.

Three in five of those are in machine code, which does not count the pruning rules.
"""

import random
import sys
from collections import Counter
from unittest.mock import patch

from minotaurus.board.bitboard import BOX_SIZE
from minotaurus.questions.solving import answer_to
from minotaurus.search.driver import compiling
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact_chances import OddsSearch
from minotaurus.search.driver.portfolio import Restriction
from minotaurus.search.zones import captures
from minotaurus.work.control import Control
from tests.solver.random_boards import random_position, random_question, some_family_rules
from tests.solver.search.aimed import AIMS, compare_zones
from tests.solver.search.brute_force import BruteForce, TooBig, fewest_turns
from tests.solver.search.zone_checks import check_zones, running

BOARDS = {"crowded": ((4, 6), (4, 5), 0.22), "roomy": ((7, 9), (6, 7), 0.2)}


def question_for(seed, kind, board, unknown_share=0.0, variations=None):
    """By default, every other seed draws some of the family rules."""
    rng = random.Random(f"{seed} {kind} {board}")
    if variations is None:
        variations = some_family_rules(rng) if seed % 2 else ()
    widths, heights, hedge_share = BOARDS[board]
    width, height = rng.randint(*widths), rng.randint(*heights)
    players = 2 if width * height < 24 else None
    position = random_position(rng, width, height, players, hedge_share, rng.random() < 0.95, variations)
    turns = rng.choice([2, 3, 4, 5] if kind == "alone" else [2, 2, 3, 3, 4])
    return random_question(rng, position, min(turns, 3) if unknown_share else turns, kind, unknown_share)


def restricted_first(deepening, rng):
    """Small questions are settled before any restricted game is tried, so begin each search with one."""
    for turns in deepening.deciding_turns:
        portfolio = deepening.search(turns)._portfolio
        if portfolio._idles:
            portfolio._last_proof = Restriction(rng.choice(portfolio._idles), rng.random() < 0.4)
    return deepening


def compare_turns(seed, kind, board, most_moves=20_000, variations=None, compiled=False):
    """Counts of what was compared and of the pruning rules that fired. Empty if the brute force gave up."""
    question = question_for(seed, kind, board, variations=variations)
    try:
        expected = fewest_turns(question, most_moves)
    except TooBig:
        return Counter()
    deepening = IterativeDeepening(question, Control())
    before_widening = 0 if (hard := seed % 4 > 1) else captures._CAPTURES_BEFORE_WIDENING
    with patch.object(captures, "_CAPTURES_BEFORE_WIDENING", before_widening), running(compiled):
        if hard:
            restricted_first(deepening, random.Random(seed))
        answer = answer_to(deepening, explained=bool(seed % 3))
    assert (answer.turns, answer.optimal) == (expected, True), (seed, kind, board)
    return deepening.fired + Counter(["compared", answer.verdict, answer.engine]) + check_zones(deepening, seed)


def compare_chances(seed, kind, board, most_moves=20_000, variations=None, compiled=False):
    question = question_for(seed, kind, board, 0.6, variations)
    try:
        expected = [BruteForce(question, turns, most_moves).chance() for turns in range(1, question.turns + 1)]
    except TooBig:
        return Counter()

    def check_bounds(_):
        for chance, true_chance in zip(chances.by_turns, expected, strict=True):
            assert chance.low <= true_chance <= chance.high, (seed, kind, board)

    deepening = IterativeDeepening(question, Control(progress=check_bounds))
    chances = OddsSearch(deepening)
    with running(compiled):
        chances.run()
    assert [chance.exact for chance in chances.by_turns] == expected, (seed, kind, board)
    return deepening.fired + Counter(compared=1, fractional=int(0 < expected[-1] < 1)) + check_zones(deepening, seed)


def main(count, first_seed=1000):
    code = compiling.PROVER.machine_code(BOX_SIZE)
    assert code.is_ready() and code.is_loaded
    for compare, kinds, wanted in [
        (compare_turns, ["best"], count),
        (compare_turns, ["alone", "helping"], count // 2),
        (compare_chances, ["best", "best", "alone", "helping"], count // 5),
    ]:
        total, seed = Counter(), first_seed
        while total["compared"] < wanted:
            kind, board = kinds[seed // 2 % len(kinds)], list(BOARDS)[seed % 2]
            total += compare(seed // 2, kind, board, most_moves=40_000, compiled=seed % 5 < 3)
            seed += 1
        print(compare.__name__, *sorted(set(kinds)), dict(sorted(total.items())), flush=True)
    for aim in AIMS:
        seeds = range(first_seed, first_seed + count // 5)
        total = sum((compare_zones(seed, aim, compiled=seed % 5 < 3) for seed in seeds), Counter())
        print("aimed at", aim, dict(sorted(total.items())), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
