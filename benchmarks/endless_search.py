"""Work for a worker process while the window is measured."""

from collections.abc import Callable
from random import Random

import minotaurus
from minotaurus.work.control import Cancel


def solve_races(progress: Callable[[object], object], cancel: Cancel) -> None:
    """Whole races with random rolls, one after another."""
    random = Random(1)
    position = minotaurus.load("classic").position(players=["red", "yellow"])
    while not cancel.is_set():
        rolls = random.choices(position.rules.die, k=24)
        minotaurus.solve(minotaurus.Question(position, "red", rolls), progress=progress, cancel=cancel)
        progress("solved")
