"""A best-first search over small edits of the hedges, each of which bots play out."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, unevenness
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.design.repairing import edits
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.likeness import change_costs
from minotaurus.design.repairing.model import cheapest_buildable
from minotaurus.design.repairing.rule_changes import RuleChanges
from minotaurus.design.repairing.strengths import Strengths, shifted
from minotaurus.wording import counted
from minotaurus.work.control import Control

_MOST_CHANGES = 20
"""On one baseplate. A larger board is allowed more, in step with its side."""
_FIRST_GAMES = 500
_GAMES_WITH_HEAT = 1000
_GAMES_TO_BE_SURE = 8000
_GAMES_TO_BE_SURE_OF_LENGTH = 1000
_EDITS_PLAYED = 5
_MOST_EXPANSIONS_IN_VAIN = 8
_MOST_TIME_TO_CONFIRM = 0.45
"""The share of its time that the search leaves, at most, for the games that confirm its result."""

# Candidates are ranked on the scale of shares of the wins.
_CLOSE_ENOUGH = 0.0105
"""The search aims well inside the margin of fairness, so that someone else's games bear it out too."""
_COST_OF_A_CHANGE = 0.0009
_COST_OF_AN_EXPANSION = 0.003
_COST_OF_HARM = 0.015


class Estimate(NamedTuple):
    """Each player's share of the wins, and the standard error of one share."""

    shares: list[float]
    error: float


@dataclass(eq=False)
class Candidate:
    """One set of hedges that the search has met, with the games played on it."""

    edit: int
    """The cells in which it means to differ from the search's first hedges."""
    hedges: int
    """All its hedges, with whatever else had to change so that the bricks suffice."""
    tally: Tally
    parent: "Candidate | None" = None
    shift: Sequence[float] = ()
    """The guessed change in each player's strength since the parent."""
    wins: Counter[str] = field(default_factory=Counter)
    """Each player's wins in all its games, with the search's dice and with others."""
    median_turns: int = 0
    expansions: int = 0
    """How often edits of it have been tried."""
    harmful: bool = False
    """It was found to make some other seating less even."""

    def add_games(self, more: Tally) -> None:
        """Add the next games with the search's dice."""
        self.tally.add(more)
        self.wins.update(more.wins)
        self.median_turns = self.tally.median_turns

    def estimate(self) -> Estimate:
        """Its shares, from its own games and from the guess that builds on its parent's."""
        wins = [self.wins[team] for team in self.tally.position.players]
        equal = 1 / len(wins)
        variance = equal * (1 - equal)
        guess = [equal] * len(wins)
        games_worth = 4.0
        if self.parent:
            inherited = self.parent.estimate()
            guess = shifted(inherited.shares, self.shift)
            doubt = equal * (0.04 + 0.6 * max(map(abs, self.shift)))
            games_worth = variance / (inherited.error**2 + doubt**2)
        games = sum(wins) + games_worth
        shares = [(won + games_worth * share) / games for won, share in zip(wins, guess, strict=True)]
        return Estimate(shares, math.sqrt(variance / games))


class EditSearch:
    """Looks for hedges that meet an `Aim`, near some first ones and under one set of rules.

    With `bricks`, it considers only hedges that those build. It plans to be done within so many `seconds`.
    """

    def __init__(
        self,
        draft: Draft,
        hedges: int,
        bricks: Mapping[str, int] | None,
        rule_changes: RuleChanges,
        seed: int,
        control: Control,
        seconds: float,
    ) -> None:
        self._draft = draft
        self._bricks = bricks
        self._seed = seed
        self._control = control
        self._random = Random(f"balance {seed}")
        self.rule_changes = rule_changes
        self.root = Candidate(0, hedges, Tally(draft.opening(hedges, rule_changes)))
        self._candidates = [self.root]
        most = _MOST_CHANGES * max(BASEPLATE_SIDE, draft.layout.width, draft.layout.height) // BASEPLATE_SIDE
        # The first hedges may have needed some changes to be valid and buildable.
        self._most_changes = max(most - draft.changes(hedges), most * 3 // 5)
        self._seconds = seconds
        self._ends = time.monotonic() + seconds
        self._games = 0
        self._seconds_playing = 0.0
        self.is_spent = False
        """The last run ended without a candidate that will do."""
        self.hurried = False
        """The last run made way for the games that confirm it, as time was running out."""

    @property
    def seconds_left(self) -> float:
        """What remains of the time that it was given."""
        return self._ends - time.monotonic()

    def run(self, aim: Aim, most_games: int) -> Candidate:
        """Search on until a candidate is sure to do, or else until `most_games` have been played, and give the best.

        The most promising candidate is played until it is sure to do, or sure not to. Then edits of it are tried.
        """
        games_to_be_sure = _GAMES_TO_BE_SURE if aim.fair else _GAMES_TO_BE_SURE_OF_LENGTH
        self._play(self.root, _FIRST_GAMES)
        self.is_spent = False
        in_vain = 0
        while self._games < most_games and in_vain < _MOST_EXPANSIONS_IN_VAIN and not self._is_late(aim):
            candidate = min(self._candidates, key=lambda it: self._promise(it, aim))
            games = candidate.tally.games
            if games >= games_to_be_sure and not candidate.harmful and self.will_do(candidate, aim):
                return candidate
            self._report(aim, most_games)
            if games < games_to_be_sure and self._deserves_more_games(candidate, aim):
                self._play(candidate, 2 * games)
            elif self._expand(candidate, aim):
                in_vain = 0
            else:
                in_vain += 1
        self.is_spent = True
        return self.best(aim)

    def will_do(self, candidate: Candidate, aim: Aim, lenience: float = 1) -> bool:
        """Whether it seems to be well within the aim. A `lenience` of 2 allows twice the miss."""
        miss = self._miss(candidate.estimate().shares, candidate.median_turns, aim)
        return miss <= _CLOSE_ENOUGH * lenience

    def best(self, aim: Aim) -> Candidate:
        """The candidate that is surest to be good."""
        played = [candidate for candidate in self._candidates if candidate.tally.games]
        return min(played, key=lambda candidate: self._rank(candidate, aim, caution=1), default=self.root)

    def _deserves_more_games(self, candidate: Candidate, aim: Aim) -> bool:
        if candidate.tally.games < _GAMES_WITH_HEAT:
            return True
        doubt = 1.5 * candidate.estimate().error / _CLOSE_ENOUGH if aim.fair else 0
        return self.will_do(candidate, aim, 1 + doubt)

    def _expand(self, parent: Candidate, aim: Aim) -> bool:
        """Play a few edits of it. False if there were no new ones."""
        parent.expansions += 1
        known = len(self._candidates)
        for child in self._children(parent, aim):
            self._candidates.append(child)
            self._play(child, _FIRST_GAMES)
            if self._is_late(aim):
                break
        return len(self._candidates) > known

    def _is_late(self, aim: Aim) -> bool:
        # The comparison of the seatings takes about as many games again as the fresh ones.
        needed = 3 * aim.fresh_games * self._seconds_playing / max(self._games, 1)
        self.hurried = self.seconds_left < min(needed, self._seconds * _MOST_TIME_TO_CONFIRM)
        return self.hurried

    def _report(self, aim: Aim, most_games: int) -> None:
        best = self.best(aim)
        shares = best.estimate().shares
        changes = counted(self._draft.changes(best.hedges), "change")
        state = f"shares of {min(shares):.0%} to {max(shares):.0%}" if aim.fair else f"{best.median_turns} turns"
        self._control.report(f"playing out changes; so far about {state} with {changes}", self._games / most_games)

    def _play(self, candidate: Candidate, games: int) -> None:
        """Bring its games up to this number. All get the same dice, which takes some noise out of their differences."""
        tally = candidate.tally
        started = time.monotonic()
        with_heat = tally.games < _GAMES_WITH_HEAT
        more = play_games(tally.position, range(tally.games, games), self._seed, self._control, heat=with_heat)
        candidate.add_games(more)
        self._games += more.games
        self._seconds_playing += time.monotonic() - started
        self._control.check()

    # Ranking: less is better

    def _miss(self, shares: Sequence[float], turns: float, aim: Aim) -> float:
        """How far from the aim. Where even corners are not asked for, they should still get no worse."""
        allowed = 0 if aim.fair else max(unevenness(self.root.estimate().shares), FAIR_MARGIN - _CLOSE_ENOUGH)
        miss = unevenness(shares) - allowed
        if not aim.turns:
            return max(miss, 0)
        length_miss = abs(math.log(max(turns, 1) / aim.turns)) / (0.6 * LENGTH_MARGIN)
        return max(miss, length_miss * _CLOSE_ENOUGH)

    def _rank(self, candidate: Candidate, aim: Aim, caution: float) -> float:
        """`caution` is the number of standard errors that are held against it."""
        shares, error = candidate.estimate()
        miss = self._miss(shares, candidate.median_turns, aim) + caution * error * (1 if aim.fair else 0.2)
        changes = (candidate.hedges ^ self.root.hedges).bit_count()
        return miss + _COST_OF_A_CHANGE * changes + _COST_OF_HARM * self._likely_harm(candidate)

    def _promise(self, candidate: Candidate, aim: Aim) -> float:
        """The rank for choosing where to go on, which gives the benefit of the doubt and tires of a dead end."""
        return self._rank(candidate, aim, caution=-0.5) + _COST_OF_AN_EXPANSION * candidate.expansions

    def _likely_harm(self, candidate: Candidate) -> float:
        """From 0 to 1: how much it has of an edit that harmed another seating."""
        harmful = [other.edit for other in self._candidates if other.harmful and other.edit]
        return max(((edit & candidate.edit).bit_count() / edit.bit_count() for edit in harmful), default=0.0)

    # New candidates

    def _children(self, parent: Candidate, aim: Aim) -> Iterator[Candidate]:
        """A few edits of the parent that have not been tried yet."""
        strengths = Strengths(self._draft, parent.hedges, parent.tally, self._random)
        before = strengths.of(parent.hedges)
        shares = parent.estimate().shares
        turns = parent.median_turns

        @cache
        def shift_of(changed: int) -> list[float]:
            self._control.check()
            return [new - old for new, old in zip(strengths.of(parent.hedges ^ changed), before, strict=True)]

        def cost(edit: int, shift: Sequence[float]) -> float:
            guess = shifted(shares, shift)
            # Games grow longer by about as much as the teams grow weaker.
            miss = self._miss(guess, turns * math.exp(-fmean(shift)), aim)
            spread = math.dist(guess, [fmean(guess)] * len(guess)) * (1 if aim.fair else 0.1)
            return (miss + spread) / 2 + _COST_OF_A_CHANGE * edit.bit_count()

        shifts = {stroke: shift_of(stroke) for stroke in self._strokes(parent, aim)}
        shifts = {stroke: shift for stroke, shift in shifts.items() if math.isfinite(sum(shift))}
        known = {candidate.edit for candidate in self._candidates}
        found = 0
        for _ in range(3 * _EDITS_PLAYED):
            edit = edits.combine(parent.edit, shifts, shift_of, cost, self._most_changes, self._random)
            if edit in known:
                continue
            known.add(edit)
            hedges = self._completed(edit)
            if hedges is None:
                continue
            tally = Tally(self._draft.opening(hedges, self.rule_changes))
            yield Candidate(edit, hedges, tally, parent, shift_of(parent.hedges ^ hedges))
            found += 1
            if found == _EDITS_PLAYED:
                return

    def _strokes(self, parent: Candidate, aim: Aim) -> list[int]:
        """Strokes that take back a part of the parent's edit, and new ones."""
        draft = self._draft
        shares = parent.estimate().shares
        too_short = -0.2 * aim.length_error(parent.tally)
        excesses = [too_short + (share - fmean(shares) if aim.fair else 0) for share in shares]
        free = draft.changeable & ~parent.edit & ~(parent.hedges ^ self.root.hedges)
        strokes = edits.parts_of(draft, parent.edit)
        for stroke, room in edits.new_strokes(draft, parent.hedges, free, parent.tally, excesses, self._random):
            # A change of length alone should treat all corners alike.
            strokes.append(stroke if aim.fair else edits.with_images(draft, stroke, room))
        return [stroke for stroke in dict.fromkeys(strokes) if stroke]

    def _completed(self, edit: int) -> int | None:
        """The hedges for an edit; None unless they can be built, change little enough, and shut nothing more in."""
        draft = self._draft
        first = self.root.hedges
        hedges: int | None = first ^ edit
        if self._bricks is not None:
            hedges = cheapest_buildable(draft.redrawn(first ^ edit, edit), self._bricks, self._costs, self._control)
        if hedges is None or (hedges ^ first).bit_count() > self._most_changes or draft.closed(hedges):
            return None
        if draft.lost_green(hedges) & ~draft.lost_green(first):
            return None
        return hedges

    @cached_property
    def _costs(self) -> dict[int, int]:
        """What it costs to change each cell for the bricks' sake. Those are taken from where heroes seldom pass."""
        board = self._draft.board
        costs = change_costs(self._draft, self._random, self._control)
        passing = Counter[int]()
        for space, count in self.root.tally.all_traffic.items():
            for neighbour in space.neighbours():
                passing[board.cell(neighbour)] += count
        busiest = max(passing.values(), default=1)
        return {cell: 300 + cost + round(200 * math.sqrt(passing[cell] / busiest)) for cell, cost in costs.items()}
