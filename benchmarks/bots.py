"""The bots against each other, and the length of their games. Run: python -m benchmarks.bots [GAMES]

The manual's matches are of 400 games, which take ten minutes. Times are processor time.
"""

import ast
import sys
import time
from dataclasses import replace

import minotaurus
from benchmarks.released import COMMIT, released
from minotaurus.bots.playouts import bot_game

CLASSIC = minotaurus.load("classic")
SEED = 1
TWO = ["red", "yellow"]
FOUR = ["blue", "red", "white", "yellow"]

RELEASED_BOT = """
import ast, random, sys, minotaurus
from minotaurus.game.engine import State
bots = {}
for line in sys.stdin:
    players, state, seat, roll = ast.literal_eval(line)
    if players not in bots:
        race = minotaurus.bots.bots.Race(minotaurus.load("classic").position(players).engine)
        bots[players] = minotaurus.bots.bots.Normal(race, random.Random(0))
    print(bots[players].choose(State(*state), seat, roll))
"""


def match(games, players, *bots):
    result = minotaurus.playtest(CLASSIC, games, SEED, players=players, bots=bots)
    (name, share), (rival, _) = result.by_bot.items()
    print(f"  {len(players)} players: {name} wins {share.wins:,} of {games:,} against {rival}, {share}", flush=True)


def matches(games):
    print("Matches on the classic board; seats and the first move alternate")
    match(10 * games, TWO, "normal", "racer")
    with released(RELEASED_BOT) as process:

        def normal_as_released(position, roll):
            print((position.players, tuple(position.state), position.seat, roll), file=process.stdin)
            return position.move_of(roll, ast.literal_eval(process.stdout.readline()))

        normal_as_released.__name__ = f"the normal bot of {COMMIT}"
        match(3 * games, TWO, "normal", normal_as_released)
        match(2 * games, FOUR, "normal", normal_as_released)
    match(games, TWO, "strong", "normal")
    match(games, FOUR, "strong", "normal", "normal", "normal")


def thinking_time():
    for players in TWO, FOUR:
        opening = CLASSIC.position(players)
        seconds = []
        for turn in (turn for seed in range(2) for turn in bot_game(opening, ["normal"], seed)):
            position = opening.with_state(turn.before, players[turn.seat])
            started = time.process_time()
            minotaurus.bot_move(position, turn.roll, "strong")
            seconds.append(time.process_time() - started)
        mean = sum(seconds) / len(seconds)
        print(f"  {len(players)} players: the strong bot takes {mean:.3f} s a move, and at most {max(seconds):.3f} s")


def lengths(games):
    print(f"Turns in a game, {games:,} games each; the baseline is racers alone")
    print(" players  to win  racers  normal  ratio  9 in 10  longest  unfinished")
    for players, to_win in (TWO, 2), (FOUR[:3], 1), (FOUR, 1), (FOUR, 3):
        project = replace(CLASSIC.with_players(players), rules=minotaurus.Rules(heroes_to_win=to_win))
        racers, normal = (minotaurus.playtest(project, games, SEED, bots=[bot]) for bot in ("racer", "normal"))
        base = racers.turns_within(0.5)
        median = normal.turns_within(0.5)
        print(
            f"{len(normal.wins):>8}{to_win:>8}{base:>8}{median:>8}{median / base:>7.1f}"
            f"{normal.turns_within(0.9)!s:>9}{normal.lengths[-1]:>9}{normal.unfinished:>12}"
        )


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 40
    matches(size)
    thinking_time()
    lengths(5 * size)
