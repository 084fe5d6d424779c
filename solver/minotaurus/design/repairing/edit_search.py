"""A best-first search over small edits of the hedges, each of which bots play out."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean

from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, unevenness
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.design.repairing import edits
from minotaurus.design.repairing.aim import GAMES_WITH_HEAT, Aim
from minotaurus.design.repairing.completing import Completer
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.forecast import Forecast, Outlook
from minotaurus.design.repairing.rule_changes import RuleChanges
from minotaurus.design.repairing.strengths import Guess, Strengths
from minotaurus.design.repairing.strokes import Lines, Stroke
from minotaurus.wording import counted
from minotaurus.work.control import Control

_MOST_CHANGES = 20
_FIRST_GAMES = 240
_GAMES_AT_A_TIME = 120
"""Whole rounds of the first move, for two, three or four players."""
_STROKES_WEIGHED = 60
_EDITS_COMPARED = 2
_MOST_EXPANSIONS_IN_VAIN = 6
_CANDIDATES_BETWEEN_RESTARTS = 10
_MOST_TIME_TO_CONFIRM = 0.3
"""The share of its time that the search leaves, at most, for the games that confirm its result."""

# Candidates are ranked on the scale of shares of the wins.
_CLOSE_ENOUGH = FAIR_MARGIN / 2
"""The search aims well inside the margin of fairness, so that someone else's games bear it out too."""
_WEIGHT_OF_DOUBT = 1.0
_COST_OF_A_CHANGE = 0.0009
_COST_OF_AN_EXPANSION = 0.003
_COST_OF_A_STEP_OF_LEAD = 0.003
"""Unequal routes may even out four corners, but tilt the games of two players."""
_COST_OF_HARM = 0.04


@dataclass(eq=False)
class Candidate:
    """One set of hedges that the search has met, with the games played on it."""

    edit: int
    """The cells in which it differs from the search's first hedges."""
    hedges: int
    tally: Tally
    """With dice of its own, which had no part in making it."""
    seed: int
    new_cells: int = 0
    """The cells in which it differs from the candidate that it was made from."""
    expansions: int = 0
    """How often edits of it have been tried."""
    harmful: bool = False
    """It was found to make some other seating less even."""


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
        self._control = control
        self._random = Random(f"balance {seed}")
        self.rule_changes = rule_changes
        self.root = Candidate(0, hedges, Tally(draft.opening(hedges, rule_changes)), seed)
        self._candidates = [self.root]
        self._outlooks: dict[Candidate, Outlook] = {}
        self._strengths = Strengths(draft, self.root.tally.position, self._random)
        self._guesses: dict[int, Guess] = {}
        self._known_shifts: dict[tuple[int, bool], Guess] = {}
        """For a stroke's cells, and whether they lose their hedge: its shift in the first candidate that had it."""
        self._seconds = seconds
        self._ends = time.monotonic() + seconds
        self._games = 0
        self._seconds_playing = 0.0
        self.is_spent = False
        """The last run ended without a candidate that is sure to do."""
        self.hurried = False
        """The last run made way for the games that confirm it, as time was running out."""

    @property
    def seconds_left(self) -> float:
        """What remains of the time that it was given."""
        return self._ends - time.monotonic()

    def run(self, aim: Aim, most_games: int) -> Candidate:
        """Search on until a candidate is sure to do, or else until `most_games` have been played, and give the best.

        The most promising candidate is played until it is sure to do, or likely not to. Then an edit of it is tried.
        """
        self._play(self.root, GAMES_WITH_HEAT, heat=True)
        self.is_spent = False
        in_vain = 0
        while self._games < most_games and in_vain < _MOST_EXPANSIONS_IN_VAIN and not self._is_late(aim):
            candidate = min(self._candidates, key=lambda it: self._promise(it, aim))
            if self._is_sure_to_do(candidate, aim):
                return candidate
            self._report(aim, most_games)
            if self._deserves_more_games(candidate, aim):
                games = candidate.tally.games
                self._play(candidate, games + _GAMES_AT_A_TIME * math.ceil(games / 4 / _GAMES_AT_A_TIME))
            elif child := self._symmetric_child(aim) or self._child(self._parent(candidate), aim):
                self._candidates.append(child)
                self._play(child, _FIRST_GAMES)
                in_vain = 0
            else:
                in_vain += 1
        self.is_spent = True
        return self.best(aim)

    def best(self, aim: Aim) -> Candidate:
        """The candidate that is surest to be good."""
        played = [candidate for candidate in self._candidates if candidate in self._outlooks]
        return min(played, key=lambda candidate: self._rank(candidate, aim, caution=1), default=self.root)

    def _is_sure_to_do(self, candidate: Candidate, aim: Aim) -> bool:
        if candidate.harmful or candidate.tally.games < aim.games_to_confirm:
            return False
        return self._miss(self._outlooks[candidate], aim) <= _CLOSE_ENOUGH and aim.is_met(candidate.tally)

    def _deserves_more_games(self, candidate: Candidate, aim: Aim) -> bool:
        """Whether it may yet do. If it will not, its games have also shown what an edit of it has to correct."""
        if candidate.harmful or candidate.tally.games >= 3 * aim.games_to_confirm:
            return False
        outlook = self._outlooks[candidate]
        return self._miss(outlook, aim) <= _CLOSE_ENOUGH + outlook.error

    def _is_late(self, aim: Aim) -> bool:
        # The comparison of the seatings takes about as many games again as the fresh ones.
        needed = 2 * aim.games_to_confirm * self._seconds_playing / max(self._games, 1)
        self.hurried = self.seconds_left < min(needed, self._seconds * _MOST_TIME_TO_CONFIRM)
        return self.hurried

    def _report(self, aim: Aim, most_games: int) -> None:
        best = self.best(aim)
        shares, _, turns = self._outlooks[best]
        changes = counted(self._draft.changes(best.hedges), "change")
        state = f"shares of {min(shares):.0%} to {max(shares):.0%}" if aim.fair else f"{turns:.0f} turns"
        self._control.report(f"playing out changes; so far about {state} with {changes}", self._games / most_games)

    def _play(self, candidate: Candidate, games: int, heat: bool = False) -> None:
        """Bring its games up to this number, and learn from them."""
        tally = candidate.tally
        started = time.monotonic()
        more = play_games(tally.position, range(tally.games, games), candidate.seed, self._control, heat=heat)
        tally.add(more)
        self._games += more.games
        self._seconds_playing += time.monotonic() - started
        self._control.check()
        self._forecast.learn(candidate.edit, self._guess(candidate.hedges), tally, candidate.new_cells)
        self._outlooks = {it: self._forecast.of(it.edit, self._guess(it.hedges)) for it in self._candidates}

    # Ranking: less is better

    def _miss(self, outlook: Outlook, aim: Aim) -> float:
        """How far from the aim. Where even corners are not asked for, they should still get no worse."""
        allowed = 0 if aim.fair else max(unevenness(self._outlooks[self.root].shares), FAIR_MARGIN - _CLOSE_ENOUGH)
        miss = unevenness(outlook.shares) - allowed
        if not aim.turns:
            return max(miss, 0)
        length_miss = abs(math.log(outlook.turns / aim.turns)) / (0.6 * LENGTH_MARGIN)
        return max(miss, length_miss * _CLOSE_ENOUGH)

    def _rank(self, candidate: Candidate, aim: Aim, caution: float) -> float:
        """`caution` is the number of standard errors that are held against it."""
        outlook = self._outlooks[candidate]
        miss = self._miss(outlook, aim) + caution * outlook.error * (1 if aim.fair else 0.2)
        return miss + _COST_OF_A_CHANGE / 3 * candidate.edit.bit_count() + self._likely_harm(candidate.edit)

    def _promise(self, candidate: Candidate, aim: Aim) -> float:
        """The rank for choosing where to go on, which gives the benefit of the doubt and tires of a dead end."""
        return self._rank(candidate, aim, caution=-0.5) + _COST_OF_AN_EXPANSION * candidate.expansions

    def _likely_harm(self, edit: int) -> float:
        """The cost of having a part of an edit that harmed another seating."""
        harmful = [other.edit for other in self._candidates if other.harmful and other.edit]
        return _COST_OF_HARM * max(((edit & other).bit_count() / other.bit_count() for other in harmful), default=0)

    # New candidates

    def _symmetric_child(self, aim: Aim) -> Candidate | None:
        """The first edit to try for fairness: one that restores a symmetry, if there is such a small one."""
        if aim.fair and len(self._candidates) == 1 and not self.root.expansions:
            for edit in edits.to_symmetry(self._draft, self.root.hedges):
                if self._completer.complete(self.root.hedges, edit) == self.root.hedges ^ edit:
                    return self._candidate(self.root, edit)
        return None

    def _parent(self, most_promising: Candidate) -> Candidate:
        """Now and then the search begins afresh, with all that it has learnt, as its first edit may be a dead end."""
        return most_promising if len(self._candidates) % _CANDIDATES_BETWEEN_RESTARTS else self.root

    def _child(self, parent: Candidate, aim: Aim) -> Candidate | None:
        """The best of a few edits of the parent, by their forecasts; None if none of them is new."""
        parent.expansions += 1
        before = self._guess(parent.hedges)
        known = {candidate.edit for candidate in self._candidates}
        # A change of length alone should treat all corners alike.
        symmetries = [] if aim.fair else self._draft.symmetries

        def shift_of(changed: int) -> Guess:
            return self._guess(parent.hedges ^ changed).plus(before, -1)

        def cost(changed: int, oddness: int, shift: Guess) -> float:
            changes = self._completer.likely_changes(parent.hedges ^ changed)
            if changes > self._completer.most_changes or not math.isfinite(shift.length):
                return math.inf
            edit = parent.edit ^ changed
            outlook = self._forecast.of(edit, before.plus(shift))
            equal = [1 / len(outlook.shares)] * len(outlook.shares)
            spread = math.dist(outlook.shares, equal) * (1 if aim.fair else 0.1)
            miss = math.hypot((self._miss(outlook, aim) + spread) / 2, _WEIGHT_OF_DOUBT * outlook.error)
            miss += _COST_OF_A_STEP_OF_LEAD * shift.lead
            return miss + _COST_OF_A_CHANGE * (changes + oddness) + self._likely_harm(edit)

        shifts = {}
        for stroke in self._strokes(parent, aim):
            stroke = edits.with_images(self._draft, parent.hedges, stroke, symmetries)
            key = stroke.cells, bool(stroke.cells & parent.hedges)
            if key not in self._known_shifts or not math.isfinite(self._known_shifts[key].length):
                self._known_shifts[key] = shift_of(stroke.cells)
            if parent.edit ^ stroke.cells not in known:
                shifts[stroke] = self._known_shifts[key]

        lines = Lines(self._draft, parent.hedges)
        tries = {edits.combine(lines, shifts, shift_of, cost, self._random) for _ in range(_EDITS_COMPARED)}
        completed = {self._completer.complete(parent.hedges, cells, symmetries) for cells in sorted(tries) if cells}
        changes = sorted(hedges ^ parent.hedges for hedges in completed if hedges is not None)
        changes = [cells for cells in changes if parent.edit ^ cells not in known]
        if not changes:
            return None
        return self._candidate(parent, min(changes, key=lambda cells: cost(cells, 0, shift_of(cells))))

    def _candidate(self, parent: Candidate, changed: int) -> Candidate:
        hedges = parent.hedges ^ changed
        tally = Tally(self._draft.opening(hedges, self.rule_changes))
        return Candidate(parent.edit ^ changed, hedges, tally, self._random.getrandbits(31), changed)

    def _strokes(self, parent: Candidate, aim: Aim) -> list[Stroke]:
        """New strokes, and those that take back a piece of the parent's edit."""
        shares = self._outlooks[parent].shares
        too_short = -0.2 * aim.length_error(parent.tally)
        excesses = [too_short + (share - fmean(shares) if aim.fair else 0) for share in shares]
        count = _STROKES_WEIGHED if self._known_shifts else 2 * _STROKES_WEIGHED
        strokes = self._traffic.strokes(parent.hedges, excesses, count, self._random)
        for edit in parent.edit & parent.hedges, parent.edit & ~parent.hedges:
            strokes += map(Stroke, self._draft.board.regions(edit, edit))
        return strokes

    def _guess(self, hedges: int) -> Guess:
        if hedges not in self._guesses:
            self._control.check()
            self._guesses[hedges] = self._strengths.of(hedges)
        return self._guesses[hedges]

    # What the first games' heat maps tell

    @cached_property
    def _traffic(self) -> edits.Traffic:
        return edits.Traffic(self._draft, self.root.hedges, self.root.tally)

    @cached_property
    def _forecast(self) -> Forecast:
        return Forecast(self._traffic.warmth)

    @cached_property
    def _completer(self) -> Completer:
        root = self.root
        return Completer(self._draft, root.hedges, root.tally, self._bricks, _MOST_CHANGES, self._random, self._control)
