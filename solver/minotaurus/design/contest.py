"""The search for a lively labyrinth, which the generator and repairs share.

Labyrinths enter a contest, and the likeliest winner gets the next games. New entrants are bred from the best so far.
The search only guides: a winner is judged on fresh games, and in every seating.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import Tally
from minotaurus.design.fairness import judge
from minotaurus.design.finalist import Finalist, Target
from minotaurus.design.qualities import QUALITIES, QualityGames
from minotaurus.design.seatings import playable_opening, seatings_of
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.design.trials import effort_of, play_up_to, raise_stop
from minotaurus.game.position import Position
from minotaurus.work.control import Control

_FIRST_GAMES = 240
_GAMES_OF_A_FINALIST = 1920
_FRESH_GAMES = 3840
_GAMES_IN_A_SEATING = 240, 720, 2160, 4320
_MOST_EFFORT = 4_000_000
"""In turns on the classic board: under a minute on two cores."""
_SECONDS_TO_GO_ON = 40
"""A fast computer that has no winner after that effort searches on, until so many seconds have passed in all."""
_EFFORT_OF_BREEDING = 12_000
_MOST_FAILURES_TO_BREED = 20
_SHARE_OF_TIME_TO_SEARCH = 0.75
_FOUNDERS = 16
"""So many entrants are made afresh before any is bred from another."""

_SPREADS = 0.025, 0.05, 0.3, 0.08, 0.07
"""How much entrants differ in each of the `QUALITIES` and in length, as a share of the figure."""
_GOOD_CHANCE = 0.12
_CHANCE_OF_A_FINALIST = 0.45
_ERRORS_TO_BE_LEVEL = 1.2
"""Nearer than this, a quality that falls short is level by a margin, so that someone else's games bear that out."""


class _Belief(NamedTuple):
    """What one of an entrant's figures is likely to be."""

    mean: float
    error: float

    def chance_above(self, bound: float) -> float:
        return NormalDist().cdf((self.mean - bound) / self.error)

    def given(self, value: float, error: float) -> "_Belief":
        """With a measurement taken into account."""
        trust = self.error**2 / (self.error**2 + error**2)
        return _Belief(self.mean + trust * (value - self.mean), error * math.sqrt(trust))


@dataclass(eq=False)
class _Entrant:
    games: QualityGames
    before: list[_Belief]
    """For each of the `QUALITIES`, and last for the median game's length: before any of its own games."""
    beliefs: list[_Belief] = field(default_factory=list)
    chance: float = 0.0
    """That it would win on fresh games."""
    is_out: bool = False


class Contest:
    """One search. `breed` gives the opening of a new labyrinth: like the one that it is given, or else made afresh."""

    def __init__(
        self, breed: Callable[[Layout | None], Position | None], target: Target, random: Random, control: Control
    ) -> None:
        self._breed = breed
        self._target = target
        self._random = random
        self._control = control
        self._entrants: list[_Entrant] = []
        self._finalists: list[Finalist] = []
        self._effort_on_newcomers = 0.0
        self._effort_on_others = 0.0
        self._failures_to_breed = 0

    def run(self, first: Position | None = None) -> Finalist | None:
        """A winner, or else the best that was found. None if there was no entrant, or no time for fresh games.

        The `first` entrant is given, or else bred like the others.
        """
        control = self._control
        with control.share_of_time(_SHARE_OF_TIME_TO_SEARCH), control.until_stopped():
            if first:
                self._admit(first, None)
            while self._share_done < 1 and self._step():
                if self._finalists and self._finalists[-1].wins:
                    return self._finalists[-1]
        with control.until_stopped():
            if not any(finalist.may_win for finalist in self._finalists) and (likeliest := self._likeliest()):
                self._confirm(likeliest)
        best = max(self._finalists, key=lambda it: (it.may_win, it.is_livelier, it.margin), default=None)
        if best and best.unfair is None:
            with control.until_stopped():
                best = self._in_every_seating(best)
        return best

    @property
    def _share_done(self) -> float:
        effort = self._effort_on_newcomers + self._effort_on_others
        return min(effort / _MOST_EFFORT, self._control.seconds / _SECONDS_TO_GO_ON)

    def _step(self) -> bool:
        """Breed an entrant, or play more games with the likeliest. False if there is nothing left to do."""
        self._control.report(f"playing labyrinth {len(self._entrants) + 1}", self._share_done)
        best = self._likeliest()
        can_breed = self._failures_to_breed < _MOST_FAILURES_TO_BREED
        is_due = len(self._entrants) >= _FOUNDERS and self._effort_on_others < self._effort_on_newcomers / 2
        if best and (best.chance >= _GOOD_CHANCE or is_due or not can_breed):
            games = best.games.tally.games
            if games >= _GAMES_OF_A_FINALIST and best.chance >= _CHANCE_OF_A_FINALIST:
                self._confirm(best)
            elif games < 2 * _GAMES_OF_A_FINALIST:
                self._effort_on_others += self._play(best, 2 * games)
            elif best.chance >= _GOOD_CHANCE:
                self._confirm(best)
            else:
                best.is_out = True
        elif can_breed:
            self._enter()
        return bool(best) or can_breed

    def _likeliest(self) -> _Entrant | None:
        return max((it for it in self._entrants if not it.is_out), key=lambda it: it.chance, default=None)

    def _enter(self) -> None:
        parent = None
        if len(self._entrants) >= _FOUNDERS and self._random.random() < 0.8:
            parent = self._random.choice(sorted(self._entrants, key=self._shortfall)[:3])
        self._effort_on_newcomers += _EFFORT_OF_BREEDING
        opening = self._breed(parent.games.tally.position.layout if parent else None)
        if opening is None or any(opening == it.games.tally.position for it in self._entrants):
            self._failures_to_breed += 1
            return
        self._failures_to_breed = 0
        self._admit(opening, parent)

    def _admit(self, opening: Position, parent: _Entrant | None) -> None:
        entrant = _Entrant(QualityGames(opening, self._random.getrandbits(31)), self._expected(parent))
        self._effort_on_newcomers += self._play(entrant, _FIRST_GAMES)
        self._entrants.append(entrant)

    def _expected(self, parent: _Entrant | None) -> list[_Belief]:
        """A newcomer is likely to be like the others, and to take after its parent."""
        if not self._entrants:
            figures = [*(self._target.qualities[name].value for name in QUALITIES), min(self._target.most_turns, 100)]
            return [_Belief(mean, 2 * spread * mean + 0.01) for mean, spread in zip(figures, _SPREADS, strict=True)]
        means = [fmean(it.beliefs[index].mean for it in self._entrants) for index in range(len(_SPREADS))]
        if parent:
            means = [(mean + 2 * theirs.mean) / 3 for mean, theirs in zip(means, parent.beliefs, strict=True)]
        return [_Belief(mean, spread * mean + 0.002) for mean, spread in zip(means, _SPREADS, strict=True)]

    def _play(self, entrant: _Entrant, games: int) -> float:
        """Bring its games up to this number, and give the effort that this took. Most never need games for `skill`."""
        before = effort_of(entrant.games.tally)
        if not entrant.games.play(games, self._control, skill_games=games if games > _FIRST_GAMES else 0):
            raise_stop(self._control)
        entrant.beliefs = _given(entrant.before, entrant.games)
        entrant.chance = self._chance(entrant)
        return (effort_of(entrant.games.tally) - before) * (2 if games > _FIRST_GAMES else 1)

    def _chance(self, entrant: _Entrant) -> float:
        *qualities, turns = entrant.beliefs
        target = self._target
        # The limits are for the median of fresh games, which should keep clear of them.
        chance = turns.chance_above(target.fewest_turns + 0.5) - turns.chance_above(target.most_turns - 0.75)
        none_better = 1.0
        for name, belief in zip(QUALITIES, qualities, strict=True):
            theirs = target.qualities[name]
            chance *= belief.chance_above(theirs.value - theirs.error)
            none_better *= 1 - belief.chance_above(theirs.value + 5 * theirs.error)
        return max(chance, 0) * (1 - none_better)

    def _shortfall(self, entrant: _Entrant) -> float:
        """How far it is likely to be from winning, in the steps by which entrants differ. Less is better."""
        *qualities, turns = entrant.beliefs
        target = self._target
        misses = [
            1 - belief.mean / max(target.qualities[name].value, 0.01)
            for name, belief in zip(QUALITIES, qualities, strict=True)
        ]
        misses.append(max(turns.mean - target.most_turns + 0.5, target.fewest_turns - turns.mean) / turns.mean)
        # This counts a miss in full, and a surplus for ever less.
        return sum(
            math.log1p(math.exp(min(2 * miss / spread, 50))) for miss, spread in zip(misses, _SPREADS, strict=True)
        )

    # Fresh games

    def _confirm(self, entrant: _Entrant) -> None:
        entrant.is_out = True
        tally = entrant.games.tally
        affordable = _MOST_EFFORT / 16 / max(effort_of(tally) / tally.games, 1)
        games = min(_FRESH_GAMES, max(_FIRST_GAMES * round(affordable / _FIRST_GAMES), _FIRST_GAMES))
        self._control.report(f"confirming on {games:,} fresh games")
        fresh = QualityGames(tally.position, self._random.getrandbits(31))
        # In parts, so that a stop leaves games of both kinds.
        for part in games // 4, games:
            if not fresh.play(part, self._control):
                break
        if fresh.tally.games >= games // 4:
            self._finalists.append(Finalist(self._target, fresh.tally, fresh.qualities, None))
        raise_stop(self._control)
        self._effort_on_others += 2 * effort_of(fresh.tally)
        entrant.beliefs = _given(entrant.beliefs, fresh)
        finalist = self._finalists[-1]
        # One that only just wins may not do so in someone else's games. It is kept in reserve, and the search goes on.
        is_clear = finalist.margin > -_ERRORS_TO_BE_LEVEL and fresh.tally.median_turns <= self._target.most_turns - 1
        if finalist.may_win and is_clear:
            self._finalists[-1] = self._in_every_seating(finalist)

    def _in_every_seating(self, finalist: Finalist) -> Finalist:
        """With the seatings in which a corner is favoured, or the order decides. Each is played while in doubt."""
        fresh = finalist.tally
        self._control.report("playing it in every seating")
        opening = fresh.position
        seed = self._random.getrandbits(31)
        found = []
        for seating in seatings_of(opening.layout):
            position = playable_opening(opening.layout, opening.rules, seating)
            if not position:
                continue
            tally = fresh if set(seating) == set(opening.players) else Tally(position)
            before = effort_of(tally)
            is_symmetric = treats_teams_alike(opening.layout, seating)
            for games in _GAMES_IN_A_SEATING:
                if tally is not fresh:
                    play_up_to(tally, games, seed, self._control)
                fairness = judge(tally)
                is_told = fairness.corners_even or fairness.favoured or fairness.is_cut_short
                if is_symmetric or is_told or effort_of(tally) > _MOST_EFFORT / 30:
                    break
            self._effort_on_others += effort_of(tally) - before
            if fairness.order_decides or (fairness.favoured and not is_symmetric):
                found.append(seating)
        return replace(finalist, unfair=tuple(found))


def _given(beliefs: Sequence[_Belief], games: QualityGames) -> list[_Belief]:
    """The beliefs with these games taken into account. The first games say nothing of `skill`."""
    qualities = games.qualities
    turns = games.tally.median_turns
    measured = [(qualities[name].value, qualities[name].error) for name in QUALITIES]
    # The lengths of games spread by about three quarters of their median.
    measured.append((turns, 0.75 * max(turns, 1) / math.sqrt(games.tally.games)))
    return [
        belief.given(value, error) if games.tally.games > _FIRST_GAMES or name != "skill" else belief
        for name, belief, (value, error) in zip((*QUALITIES, "length"), beliefs, measured, strict=True)
    ]
