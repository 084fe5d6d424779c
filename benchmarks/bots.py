"""The bots' strength and speed. Run: python -m benchmarks.bots [PART...]

The parts are `matches`, `elsewhere`, `exploits` and `speed`, which together take a quarter of an hour. The baseline is
the bots of a release that had no evaluation. Seats and the first move alternate, and times are processor time.
"""

import ast
import subprocess
import sys
from dataclasses import replace

import minotaurus
from benchmarks.released import COMMIT, released
from benchmarks.strategies import STRATEGIES
from minotaurus.files.shipped import shipped_names
from minotaurus.game.rules import JUMPING_DIE

SEED = 1
RULES = {
    "heroes_to_win": 3,
    "die": JUMPING_DIE,
    "minotaur_steps": 12,
    "minotaur_jumps": True,
    "retrace": False,
    "exact_steps": False,
    "trap_heroes": False,
    "minotaurs": 3,
    "minotaur_exact_steps": False,
    "leave_on": ("6",),
    "pass_heroes": True,
    "home_blocks": False,
    "heroes_to_win_for": {"blue": 1},
}

BASELINE_BOT = """
import ast, dataclasses, functools, sys, minotaurus
from minotaurus.game.engine import State
from minotaurus.play.bots import bot_action
from minotaurus.play.compiling import wait_until_ready
from minotaurus.search.control import Control
wait_until_ready(Control())

@functools.cache
def opening(board, rules, players):
    project = minotaurus.load(board)
    rules = dataclasses.replace(project.rules, **ast.literal_eval(rules))
    return dataclasses.replace(project, rules=rules).position(players)

for seed, line in enumerate(sys.stdin):
    board, rules, players, state, to_move, roll = ast.literal_eval(line)
    print(bot_action(opening(board, rules, players).with_state(State(*state), to_move), roll, "normal", seed))
"""
TIMED_PLAYTEST = """
import sys, time, minotaurus
project, bot, games = minotaurus.load(sys.argv[1]), sys.argv[2], int(sys.argv[3])
minotaurus.playtest(project, 1, workers=1)
started = time.process_time()
minotaurus.playtest(project, games, bots=[bot], workers=1)
print(games / (time.process_time() - started))
"""


def share_of(bot, rival, games, board="classic", seats=2, **rules):
    """The share of games that the bot wins, with the rival in all the other seats."""
    project = minotaurus.load(board)
    project = replace(project, rules=replace(project.rules, **rules))
    teams = project.layout.teams
    players = teams[:: len(teams) // seats]
    result = minotaurus.playtest(project, games, SEED, players=players, bots=[bot, *[rival] * (seats - 1)])
    return next(iter(result.by_bot.values()))


def against_baseline(process, bot, games, board="classic", seats=2, **rules):
    def baseline(position, roll):
        print((board, repr(rules), position.players, tuple(position.state), position.to_move, roll), file=process.stdin)
        return position.move_of(roll, ast.literal_eval(process.stdout.readline()))

    return share_of(bot, baseline, games, board, seats, **rules)


def matches():
    print(f"On the classic board, against the normal bot of {COMMIT}")
    with released(BASELINE_BOT) as process:
        for bot, games, seats in ("normal", 2000, 2), ("strong", 1000, 2), ("strong", 600, 4):
            share = against_baseline(process, bot, games, seats=seats)
            print(f"  {bot}, {seats} players, {games:,} games: {share}", flush=True)
    for bot, rival, games in ("normal", "racer", 4000), ("strong", "normal", 1000):
        print(f"  {bot} against {rival}, {games:,} games: {share_of(bot, rival, games)}", flush=True)


def elsewhere():
    print(f"Two players, against the normal bot of {COMMIT}: normal, strong")
    settings = [{"board": name} for name in shipped_names("") if name != "classic"]
    settings += [{rule: value} for rule, value in RULES.items()]
    with released(BASELINE_BOT) as process:
        for setting in settings:
            fewer = 5 if setting.get("board") == "grand" else 1
            normal = against_baseline(process, "normal", 300 // fewer, **setting)
            strong = against_baseline(process, "strong", 60 // fewer, **setting)
            print(f"  {setting}: {normal}, {strong}", flush=True)


def exploits():
    print("Simple strategies against normal, 1,000 games each")
    for strategy in STRATEGIES:
        print(f"  {strategy.__name__}: {share_of(strategy, 'normal', 1000)}", flush=True)


def speed():
    print(f"Four-player playtests on one worker, in games a second: now, and at {COMMIT}")
    for board, bot, games, baseline_games in (
        ("classic", "normal", 6000, 6000),
        ("classic", "strong", 100, 8),
        ("grand", "normal", 100, 100),
    ):
        with released(TIMED_PLAYTEST, board, bot, baseline_games) as process:
            before = float(process.stdout.read())
        now = float(subprocess.check_output([sys.executable, "-c", TIMED_PLAYTEST, board, bot, str(games)]))
        print(f"  {bot} on {board}: {now:,.1f} and {before:,.1f}, {now / before:.2f}x", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["matches", "elsewhere", "exploits", "speed"]:
        globals()[part]()
