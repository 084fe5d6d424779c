"""How far the evaluation and the advice can be trusted. Run: python -m benchmarks.judging

The truth is always the share of plain playouts, played to the end by normal bots. Positions come from seeded games
between such bots. It takes about two minutes of processor time, most of it for the truth.
"""

import json
import math
import random
import time
from dataclasses import replace
from statistics import fmean, variance

import minotaurus
from benchmarks.released import released
from minotaurus.bots.compiling import wait_until_ready
from minotaurus.bots.hosting import table_for
from minotaurus.bots.playouts import Series, play_games
from minotaurus.bots.shares import ERRORS
from minotaurus.work.control import Control

UNTRAINED = {
    "three players": ("classic", 3, {}),
    "meadow": ("meadow", 2, {}),
    "crossroads": ("crossroads", 4, {}),
    "face-off": ("face-off", 2, {}),
    "retrace": ("quick", 2, {"retrace": False}),
    "exact_steps": ("classic", 2, {"exact_steps": False}),
    "minotaur_jumps": ("classic", 2, {"minotaur_jumps": True}),
}
POSITIONS_EACH = 4
GAMES_FOR_A_CHANCE = 1000
ROLLS = ("6", "wall", "minotaur", "4", "wall", "minotaur")
SEEDS = range(3)
GAMES_FOR_A_MOVE = 2500

ADVISE_AS_RELEASED = """
import json, sys, time
import minotaurus
start = minotaurus.load("classic").position(players=["red", "yellow"])
minotaurus.advise(start, playouts=1)
for line in sys.stdin:
    turns, roll, seed = json.loads(line)
    position = start
    for turn in turns:
        position = position.play(*turn)
    began = time.process_time()
    best = minotaurus.advise(position, roll, seed=seed, workers=1).moves[0]
    print(json.dumps([str(best.move), best.chance.share, time.process_time() - began]))
"""


def opening(name, seats, rules):
    project = minotaurus.load(name)
    project = replace(project, rules=replace(project.rules, **rules))
    teams = project.position().players
    facing = teams[::2] if seats == 2 and len(teams) == 4 else teams[:seats]
    position = project.position(players=list(facing))
    wait_until_ready(position.engine.board, Control())
    return position


def some_way_into_a_game(start, chance):
    """A position, and the rolls and moves that lead to it."""
    game = Series(start, chance.randrange(10_000)).turns(0)
    position = start
    turns = []
    for turn in game[: chance.randrange(len(game) * 3 // 4)]:
        turns.append((turn.roll, str(position.move_of(turn.roll, turn.action))))
        position = position.after(turn.roll, turn.action)
    return position, turns


def true_share(position, team, games):
    return play_games(position, games, seed=99, rotate=False, workers=1).shares[team].rate


def points(mean_square):
    return f"{100 * math.sqrt(max(mean_square, 0)):.1f}"


def calibration():
    print("Error in points (root mean square, less the truth's own noise), on what was not trained on")
    print(f"{'':16}{'evaluation':>12}{'advice':>8}{'intervals that hold':>22}")
    chance = random.Random(1)
    everything = []
    for name, setting in UNTRAINED.items():
        start = opening(*setting)
        rows = [errors_in(some_way_into_a_game(start, chance)[0]) for _ in range(POSITIONS_EACH)]
        print_errors(name, rows)
        everything += rows
    print_errors("all", everything)


def errors_in(position):
    """The squared errors of the evaluation and of the advice, and whether the advice's interval holds."""
    truth = true_share(position, position.to_move, GAMES_FOR_A_CHANCE)
    noise = truth * (1 - truth) / GAMES_FOR_A_CHANCE
    with table_for(position.engine) as table:
        evaluated = table.chances(position.state, position.seat, 0, 0)[position.seat]
    advised = minotaurus.advise(position, workers=1).shares[position.to_move]
    margin = math.hypot((advised.high - advised.low) / 2, ERRORS * math.sqrt(noise))
    return (evaluated - truth) ** 2 - noise, (advised.share - truth) ** 2 - noise, abs(advised.share - truth) <= margin


def print_errors(name, rows):
    evaluation, advice, holds = zip(*rows, strict=True)
    held = f"{sum(holds)} of {len(rows)}"
    print(f"{name:16}{points(fmean(evaluation)):>12}{points(fmean(advice)):>8}{held:>22}", flush=True)


def advise_now(position, roll, seed):
    began = time.process_time()
    best = minotaurus.advise(position, roll, seed=seed, workers=1).moves[0]
    return str(best.move), best.chance.share, time.process_time() - began


def advise_as_released(process, turns, roll, seed):
    print(json.dumps([turns, roll, seed]), file=process.stdin)
    return json.loads(process.stdout.readline())


def beside_the_release():
    start = minotaurus.load("classic").position(players=["red", "yellow"])
    chance = random.Random(2)
    figures = {"release": [], "now": []}
    with released(ADVISE_AS_RELEASED) as process:
        for roll in ROLLS:
            position, turns = some_way_into_a_game(start, chance)
            answers = {
                "release": [advise_as_released(process, turns, roll, seed) for seed in SEEDS],
                "now": [advise_now(position, roll, seed) for seed in SEEDS],
            }
            advised = {move for found in answers.values() for move, _, _ in found}
            truth = dict.fromkeys(advised, 0.0)
            if len(advised) > 1:
                for move in advised:
                    truth[move] = true_share(position.play(roll, move), position.to_move, GAMES_FOR_A_MOVE)
            for version, found in answers.items():
                moves, shares, seconds = zip(*found, strict=True)
                loss = max(truth.values()) - fmean(truth[move] for move in moves)
                figures[version].append((variance(shares), loss, len(set(moves)), fmean(seconds)))

    print(f"\nThe advised move in {len(ROLLS)} positions of the classic board, under {len(SEEDS)} seeds each")
    print("Its loss is against the best that either version advised, so noise adds the same to both.")
    print("Moves are now compared with fixed dice, so only the figures can differ between seeds.")
    print(f"{'':10}{'spread':>8}{'loss':>8}{'different moves':>18}{'seconds':>10}")
    for version, rows in figures.items():
        spread, loss, moves, seconds = (fmean(column) for column in zip(*rows, strict=True))
        print(f"{version:10}{points(spread):>8}{100 * loss:>8.1f}{moves:>18.1f}{seconds:>10.2f}")


if __name__ == "__main__":
    calibration()
    beside_the_release()
