"""The compiled game loop: its speed, the truth of its chances, and the time that it takes to be ready.

Run: python -m benchmarks.playouts [POSITIONS]. The manual's calibration is of 2000 positions, and takes four minutes.
All times are processor time.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import minotaurus
from benchmarks.released import COMMIT, released
from minotaurus.board.bitboard import BOX_SIZE
from minotaurus.bots.compiling import GAME_LOOP, wait_until_ready
from minotaurus.bots.playouts import bot_game
from minotaurus.bots.shares import Change
from minotaurus.work.control import Control
from minotaurus.work.parallel import core_count

GAMES = 20_000
RELEASED_GAMES = 250
POSITIONS_A_GAME = 20
PLAYOUTS = 200

TIMED_PLAYTEST = """
import sys, time, minotaurus
classic, started = minotaurus.load("classic"), time.process_time()
result = minotaurus.playtest(classic, int(sys.argv[1]), workers=1)
print(time.process_time() - started, sum(result.lengths))
"""
TIMED_START = """
import time, minotaurus
position, started = minotaurus.load("classic").position(), time.process_time()
minotaurus.advise(position, playouts=1)
print(time.process_time() - started)
"""


def speed():
    with released(TIMED_PLAYTEST, RELEASED_GAMES) as process:
        before = RELEASED_GAMES, *map(float, process.stdout.read().split())
    now = GAMES, *map(float, subprocess.check_output([sys.executable, "-c", TIMED_PLAYTEST, str(GAMES)]).split())
    print("Four-player playtests on the classic board, one worker")
    for name, (games, seconds, turns) in (COMMIT, before), ("now", now):
        ratio = games / seconds / (before[0] / before[1])
        print(f"  {name:8}{games / seconds:8,.1f} games a second, {turns / seconds:8,.0f} turns: {ratio:.0f}x")
    classic = minotaurus.load("classic")
    alone, together = (minotaurus.playtest(classic, GAMES // 2, workers=count).seconds for count in (1, None))
    print(f"  On {core_count()} cores, by the clock: {alone / together:.2f}x one worker")


def readiness():
    with tempfile.TemporaryDirectory() as folder:
        started = sum(os.times()[2:4])
        target = Path(folder, GAME_LOOP.machine_code(BOX_SIZE).file_name)
        subprocess.run([sys.executable, "-m", "minotaurus_compiler.build", GAME_LOOP.home, target], check=True)
        cold = sum(os.times()[2:4]) - started
    warm = min(float(subprocess.check_output([sys.executable, "-c", TIMED_START])) for _ in range(3))
    print(f"The first compile takes {cold:.1f} s; a warm start, to the first playout, {warm:.2f} s")


def forecasts(game):
    """For each side in some positions of a game between strong bots: the chance that it was given, and if it won."""
    opening = minotaurus.load("classic").position(players=["red", "yellow"] if game % 4 else None)
    turns = bot_game(opening, ["strong"], game)
    found = []
    for turn in [turns[index * len(turns) // POSITIONS_A_GAME] for index in range(POSITIONS_A_GAME)]:
        position = opening.with_state(turn.before, opening.players[turn.seat])
        shares = minotaurus.advise(position, playouts=PLAYOUTS, seed=game).shares.values()
        found += [(chance.share, seat == turns[-1].seat) for seat, chance in enumerate(shares)]
    return found


def calibration(games):
    """Positions of one game share its winner, so each interval is over games."""
    print(f"Calibration: {len(games) * POSITIONS_A_GAME:,} positions of {len(games)} games, a quarter of four players")
    print("  given  sides  on average  really won  95% interval")
    for tenth in range(11):
        by_game = [[(share, won) for share, won in game if round(share * 10) == tenth] for game in games]
        if sides := [side for sides in by_game for side in sides]:
            said, rate = (sum(column) / len(sides) for column in zip(*sides, strict=True))
            noise = Change.of([sum(won - rate for _, won in sides) for sides in by_game]).high * len(games) / len(sides)
            interval = f"{max(rate - noise, 0) * 100:.0f} to {min(rate + noise, 1):.0%}"
            print(f"  {tenth / 10:5.0%}{len(sides):7,}{said:12.1%}{rate:12.1%}  {interval}")


if __name__ == "__main__":
    wait_until_ready(minotaurus.load("classic").position().engine.board, Control())
    speed()
    readiness()
    positions = int(sys.argv[1]) if sys.argv[1:] else 200
    calibration([forecasts(game) for game in range(positions // POSITIONS_A_GAME)])
