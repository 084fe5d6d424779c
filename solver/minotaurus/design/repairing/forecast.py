"""What a search knows of the games on any edit: the guess at its effect, corrected by all the games so far.

This is Bayesian linear regression. Each changed cell adds an error of its own to the guess, so games on one edit also
tell of every other edit that shares some of its cells.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from minotaurus.board.bitboard import bits
from minotaurus.bots.playouts import Tally
from minotaurus.design.repairing.strengths import Guess

# Doubts are standard deviations, on the scale of a `Guess`.
_DOUBT_OF_THE_DESIGN = 10.0
_DOUBT_OF_A_QUIET_CELL = 0.008
_DOUBT_OF_THE_BUSIEST_CELL = 0.045
_DOUBT_OF_AN_EDIT = 0.02
"""For what its cells do together, beyond the sum of what each does."""
_SURPRISE = 2.5
"""In standard errors. Games that are further from the forecast show that the new cells matter more than most."""


class Outlook(NamedTuple):
    """Each player's share of the wins, the standard error of one share, and the length of the median game."""

    shares: list[float]
    error: float
    turns: float


class _Played(NamedTuple):
    missed: np.ndarray
    """By how much the guess missed each player's strength, and last the length."""
    noise: float
    """The variance of those figures."""


class Forecast:
    """Forecasts the games on *edits*, the cells that differ from one design. `warmth` is a cell's traffic, 0 to 1."""

    def __init__(self, warmth: Callable[[int], float]) -> None:
        self._warmth = warmth
        self._played: dict[int, _Played] = {}
        self._variances = [_DOUBT_OF_THE_DESIGN**2]
        """For each unknown: that of the design, and one for each cell and each edit that has been played."""
        self._unknown_of_cell: dict[int, int] = {}
        self._unknown_of_edit: dict[int, int] = {}
        self._means = np.zeros((1, 1))
        self._covariances = np.zeros((1, 1))

    def learn(self, edit: int, guess: Guess, tally: Tally, new_cells: int) -> None:
        """Take in all the games on an edit. `new_cells` are where it differs from the edit that it came from."""
        wins = np.log([count + 0.5 for count in tally.wins.values()])
        missed = wins - guess.strengths
        missed = np.append(missed - missed.mean(), math.log(max(tally.median_turns, 1)) - guess.length)
        played = _Played(missed, (len(wins) - 1) / max(tally.games - tally.unfinished, 1))
        if edit not in self._played:
            self._add_unknowns(edit, played, new_cells)
        self._played[edit] = played

        has = np.zeros((len(self._played), len(self._variances)))
        for row, known in enumerate(self._played):
            has[row, self._unknowns(known)] = 1
        weighted = has * self._variances
        noise = np.diag([it.noise for it in self._played.values()])
        gains = np.linalg.solve(weighted @ has.T + noise, weighted).T
        self._means = gains @ np.array([it.missed for it in self._played.values()])
        self._covariances = np.diag(self._variances) - gains @ weighted

    def of(self, edit: int, guess: Guess) -> Outlook:
        """The outlook for an edit, whether or not it has been played."""
        missed, variance = self._likely_miss(edit)
        weights = [math.exp(ours + more) for ours, more in zip(guess.strengths, missed, strict=False)]
        total = sum(weights)
        error = math.sqrt(max(variance, 0)) / len(weights)
        return Outlook([weight / total for weight in weights], error, math.exp(guess.length + missed[-1]))

    def _likely_miss(self, edit: int) -> tuple[list[float], float]:
        unknowns = self._unknowns(edit)
        variance = float(self._covariances[unknowns][:, unknowns].sum())
        variance += sum(self._first_variance(cell) for cell in bits(edit) if cell not in self._unknown_of_cell)
        if edit not in self._unknown_of_edit:
            variance += _DOUBT_OF_AN_EDIT**2
        return self._means[unknowns].sum(axis=0).tolist(), variance

    def _unknowns(self, edit: int) -> list[int]:
        of_cells = [self._unknown_of_cell[cell] for cell in bits(edit) if cell in self._unknown_of_cell]
        return [0, *of_cells, self._unknown_of_edit[edit]] if edit in self._unknown_of_edit else [0, *of_cells]

    def _add_unknowns(self, edit: int, played: _Played, new_cells: int) -> None:
        surprise = 0.0
        if self._played:
            expected, variance = self._likely_miss(edit)
            furthest = float(abs(played.missed - expected).max())
            if furthest > _SURPRISE * math.sqrt(variance + played.noise):
                surprise = furthest**2 / 2
        for cell in bits(edit):
            if cell not in self._unknown_of_cell:
                self._unknown_of_cell[cell] = len(self._variances)
                self._variances.append(self._first_variance(cell))
        for cell in bits(new_cells):
            self._variances[self._unknown_of_cell[cell]] += surprise / new_cells.bit_count()
        self._unknown_of_edit[edit] = len(self._variances)
        self._variances.append(_DOUBT_OF_AN_EDIT**2)

    def _first_variance(self, cell: int) -> float:
        return _DOUBT_OF_A_QUIET_CELL**2 + _DOUBT_OF_THE_BUSIEST_CELL**2 * self._warmth(cell)
