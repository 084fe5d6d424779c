"""The search and the game loop as machine code against their source, for each size class. It takes about a minute.

python -m benchmarks.machine_code

The board is the classic, walled in at the far corner of a larger one, so that only the width of the masks differs.
"""

import time
from contextlib import suppress
from unittest.mock import patch

import minotaurus
from minotaurus.bots import hosting
from minotaurus.bots.playouts import play_games
from minotaurus.game.position import Position
from minotaurus.prepare import all_ready
from minotaurus.search.driver import compiling
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.work.control import Control

ROLLS = {
    "red": "3 3 5 5 wall 5 5 3 6 4 3 3 6 3 6 5 3 minotaur 4 4",
    "yellow": "minotaur 3 wall wall minotaur wall 6 minotaur 4 6 4 6 5 6 5 5 3 minotaur minotaur",
}
POSITIONS = 5000
GAMES = 20


def opening(side):
    rows = minotaurus.load("classic").layout.rows
    grid = ["#" * side] * (side - len(rows)) + [row.rjust(side, "#") for row in rows]
    return Position.opening(minotaurus.Layout(grid), players=list(ROLLS))


def search(position, compiled):
    """Positions a second."""
    question = minotaurus.Question(position, "red", ROLLS)
    control = Control()
    search = IterativeDeepening(question, control).search(question.turns)
    search.position_limit = POSITIONS
    started = time.process_time()
    with patch.object(compiling, "pays", lambda *_: compiled), suppress(OutOfEffort):
        search.decide(0, search.horizon.root)
    assert control.positions >= POSITIONS, "the question is too easy to time"
    return control.positions / (time.process_time() - started)


def play(position, compiled):
    """Turns a second."""
    with patch.object(hosting, "is_compiled", lambda board: compiled):
        play_games(position, 1, workers=1)
        started = time.process_time()
        tally = play_games(position, GAMES, workers=1)
    return sum(tally.turns) / (time.process_time() - started)


def main():
    for side in 32, 64, 128:
        position = opening(side)
        while not all_ready(position.engine.board.size_class):
            time.sleep(0.1)
        for work, unit in (search, "positions"), (play, "turns"):
            source = work(position, compiled=False)
            compiled = work(position, compiled=True)
            print(f"{side} x {side}: {compiled:9,.0f} {unit} a second, {compiled / source:.0f}x the source")


if __name__ == "__main__":
    main()
