"""Fair shares and a wanted length of game, by a best-first search over small edits that bots play out.

Most strokes make no difference, and it takes thousands of games to see that. So strokes are drawn where the heat maps
show traffic, and a quick guess at each team's strength picks the few that are played. The guess only guides: the
figures that are reported come from fresh games, which had no part in the choice.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Tally, play_games
from minotaurus.bots.shares import LENGTH_MARGIN
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.design.repairing.fewest import change_costs, cheapest_buildable
from minotaurus.errors import MinotaurusError
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.game.rules import Rules
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.wording import counted
from minotaurus.work.control import Control

FAIR_MARGIN = 0.03
"""Every share's 95% interval must lie this near to an even share."""
FRESH_SEEDS = 1_000_003
"""Multiples of this, added to the seed, give games that no search has seen."""

_MOST_CHANGES = 20
"""On a board of 32 x 32; a larger one is allowed more, in step with its side."""
_MOST_GAMES = 110_000
_MOST_GAMES_FOR_LENGTH = 15_000
_FIRST_GAMES = 500
_GAMES_TO_BE_SURE = 8000
_GAMES_TO_BE_SURE_OF_LENGTH = 1000
_CLOSE_ENOUGH = 0.0105
"""The search aims well inside the margin, so that someone else's games bear it out too."""
_REACH_OF_HEDGES = -0.45, 0.45
"""Where games are shorter or longer than wanted by more than these shares, rules are tried first."""
_COST_OF_A_CHANGE = 0.0009
_STROKES_TRIED = 120
_EDITS_PLAYED = 5
_MOST_IN_VAIN = 8
_MOST_CONFIRMATIONS = 3

RULE_CHANGES: Mapping[str, Mapping[str, Any]] = {
    "one hero must get home": {"heroes_to_win": 1},
    "two heroes must get home": {"heroes_to_win": 2},
    "all three heroes must get home": {"heroes_to_win": 3},
    "the wall face counts as a 6": {"die": ("3", "4", "5", "6", "6", MINOTAUR)},
    "the Minotaur face counts as a 6": {"die": ("3", "4", "5", "6", WALL, "6")},
    "the wall and Minotaur faces count as a 6": {"die": ("3", "4", "5", "6", "6", "6")},
    "the Minotaur takes 5 steps": {"minotaur_steps": 5},
    "the Minotaur takes 12 steps": {"minotaur_steps": 12},
    "heroes may pass each other": {"pass_heroes": True},
    "a hero leaves its block only on a 6": {"leave_on": ("6",)},
}


class Aim(NamedTuple):
    fair: bool
    turns: float | None
    """Of the median game."""

    @property
    def fresh_games(self) -> int:
        return 10_000 if self.fair else 2000

    def is_met(self, tally: Tally) -> bool:
        even = all(share.within(1 / len(tally.shares), FAIR_MARGIN) for share in tally.shares.values())
        return (even or not self.fair) and abs(self.length_error(tally)) <= LENGTH_MARGIN

    def length_error(self, tally: Tally) -> float:
        return tally.median_turns / self.turns - 1 if self.turns else 0.0


class Balanced(NamedTuple):
    hedges: int
    rule_changes: tuple[str, ...]
    """Keys of `RULE_CHANGES`."""
    tally: Tally
    confirmed: bool
    """The games are fresh ones. If the search was stopped before any, they are its own."""
    hurried: bool
    """The search made way for the fresh games, as time was running out."""


def with_changes(rules: Rules, changes: Sequence[str]) -> Rules:
    return replace(rules, **{name: value for change in changes for name, value in RULE_CHANGES[change].items()})


def opening(draft: Draft, hedges: int, rule_changes: Sequence[str] = ()) -> Position:
    """As in a playtest. A handicap is left out, or fair hedges would undo it."""
    project = draft.with_hedges(hedges)
    rules = replace(with_changes(project.rules, rule_changes), heroes_to_win_for={})
    return Position.opening(project.layout, rules, project.setup.players)


def find_balance(
    draft: Draft, hedges: int, bricks: Mapping[str, int] | None, aim: Aim, seed: int, control: Control, seconds: float
) -> Balanced:
    """The best that it finds within about so many `seconds`, starting from valid hedges."""
    refuse_unwinnable(opening(draft, hedges))
    search = _Search(draft, hedges, bricks, (), seed, control, seconds)
    found = None
    with control.until_stopped():
        if aim.turns:
            length = aim._replace(fair=False)
            within_reach = _REACH_OF_HEDGES[0] < length.length_error(search.run(length, 0).tally) < _REACH_OF_HEDGES[1]
            if not length.is_met(search.run(length, _MOST_GAMES_FOR_LENGTH * within_reach).tally):
                rule_changes = _nearest_rules(draft, hedges, length, seed, control)
                if rule_changes:
                    search = _Search(draft, hedges, bricks, rule_changes, seed, control, search.seconds_left)
        for attempt in range(1, _MOST_CONFIRMATIONS + 1):
            best = search.run(aim, _MOST_GAMES if aim.fair else _MOST_GAMES_FOR_LENGTH)
            control.report(f"confirming on {aim.fresh_games:,} fresh games")
            fresh = play_games(best.tally.position, aim.fresh_games, seed + (2 + attempt) * FRESH_SEEDS, control)
            if fresh.games and (not found or aim.is_met(fresh) or not aim.is_met(found.tally)):
                found = Balanced(best.hedges, search.rule_changes, fresh, True, search.hurried)
            # From here on these games serve the search, and its next choice gets new ones.
            best.extra.add(fresh)
            if (
                search.is_spent
                or fresh.games < aim.fresh_games
                or (aim.is_met(fresh) and search.will_do(best, aim, 1.05))
            ):
                break
    best = search.best(aim)
    return found or Balanced(best.hedges, search.rule_changes, best.tally, False, search.hurried)


def _nearest_rules(draft: Draft, hedges: int, aim: Aim, seed: int, control: Control) -> tuple[str, ...]:
    """No change, one, or two if one will not do. Hedges can make up for a small miss."""
    errors: dict[tuple[str, ...], float] = {}
    tried = set()
    best = tuple[str, ...]()
    for _ in range(2):
        for changes in [best, *((*best, change) for change in RULE_CHANGES)]:
            position = opening(draft, hedges, changes)
            if (rules := (position.engine.heroes_needed, replace(position.rules, heroes_to_win=None))) not in tried:
                tried.add(rules)
                control.report("trying other rules")
                with suppress(MinotaurusError):
                    refuse_unwinnable(position)
                    tally = play_games(position, 300, seed, control, max_turns=_most_turns(aim))
                    control.check()
                    errors[changes] = abs(math.log1p(aim.length_error(tally)))
        # Each rule is one more to remember, so it has to earn its place.
        best = min(errors, key=lambda it: errors[it] + LENGTH_MARGIN * (len(it) + (errors[it] > LENGTH_MARGIN * 0.6)))
        if not best or errors[best] < LENGTH_MARGIN * 0.6:
            break
    return best


def _most_turns(aim: Aim) -> int:
    """For games that are played only to see whether their median is near."""
    return round(3 * aim.turns) + 1 if aim.turns else DEFAULT_MAX_TURNS


class _Strengths:
    """A guess at the logarithm of each team's chances, from its route's length and its detours round random walls.

    The walls fall as the heat map has them. All the samples lie end to end in one integer, and are searched at once.
    The two weights were fitted to playtests of edited boards.
    """

    _PER_STEP = 0.028
    _PER_STEP_OF_DETOUR = 0.13
    _LONGEST_DETOUR = 10
    _CELLS = 100_000

    def __init__(self, draft: Draft, hedges: int, tally: Tally, random: Random) -> None:
        self._draft = draft
        board = draft.board
        self._links = [draft.routes[team] for team in tally.position.players]
        samples = max(self._CELLS // board.size, 12)
        self._repeated = sum(1 << board.size * sample for sample in range(samples))
        heat = {board.cell(space): math.sqrt(count) for space, count in tally.walls.items()}
        heat = heat or dict.fromkeys(bits(board.green), 1.0)
        # With too many walls every team is cut off, and none looks better than another.
        for walls in 50, 25, 12, 6, 3:
            self._dropped = 0
            for sample in range(samples):
                cells = random.choices(list(heat), list(heat.values()), k=walls)
                covered = union(
                    1 << cell | 1 << cell + random.choice((1, -1, board.stride, -board.stride)) for cell in cells
                )
                self._dropped |= (covered & tally.position.engine.tables.wall_ground) << board.size * sample
            if fmean(self._steps_and_detour(link, hedges)[1] for link in self._links) < 0.75 * self._LONGEST_DETOUR:
                break

    def __call__(self, hedges: int) -> list[float]:
        found = (self._steps_and_detour(link, hedges) for link in self._links)
        return [-self._PER_STEP * steps - self._PER_STEP_OF_DETOUR * detour for steps, detour in found]

    def _steps_and_detour(self, link: Link, hedges: int) -> tuple[float, float]:
        board = self._draft.board
        ground = self._draft.ground(hedges, link.walls)
        rings = enumerate(board.rings(link.source & ground, ground))
        if (steps := next((steps for steps, ring in rings if ring & link.target), None)) is None:
            return math.inf, 0
        unseen = self._in_each(ground) & ~self._dropped
        home = self._in_each(link.target)
        ring = self._in_each(link.source) & unseen
        stride = board.stride
        late = 0
        passages = [
            (self._in_each(mouths & -mouths), mouths.bit_length() - (mouths & -mouths).bit_length())
            for mouths in board.passages
        ]
        for step in range(steps + self._LONGEST_DETOUR):
            unseen ^= ring
            late += (home & unseen).bit_count() if step >= steps else 0
            through = union((ring & first) << apart | ring >> apart & first for first, apart in passages)
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride | through) & unseen
        return steps, late / home.bit_count()

    def _in_each(self, mask: int) -> int:
        return mask * self._repeated


@dataclass(eq=False)
class _Candidate:
    edit: int
    """The cells in which it means to differ from the search's first hedges."""
    hedges: int
    """With whatever else had to change so that the bricks suffice."""
    tally: Tally
    parent: "_Candidate | None" = None
    shift: Sequence[float] = ()
    """The guessed change in each team's strength since the parent."""
    extra: Tally = field(init=False)
    """Games of other seeds."""
    expansions: int = 0

    def __post_init__(self) -> None:
        self.extra = Tally(self.tally.position)

    def estimate(self) -> tuple[list[float], float]:
        """The shares and their standard error, from its own games and from those of its parent with the guess."""
        wins = [own + more for own, more in zip(self.tally.wins.values(), self.extra.wins.values(), strict=True)]
        even = 1 / len(wins)
        expected = [even] * len(wins)
        worth = 4.0
        if self.parent:
            shares, error = self.parent.estimate()
            expected = _shifted(shares, self.shift)
            doubt = even * (0.04 + 0.6 * max(map(abs, self.shift)))
            worth = even * (1 - even) / (error**2 + doubt**2)
        games = sum(wins) + worth
        shares = [(won + worth * share) / games for won, share in zip(wins, expected, strict=True)]
        return shares, math.sqrt(even * (1 - even) / games)


def _shifted(shares: Sequence[float], shift: Sequence[float]) -> list[float]:
    weights = [share * math.exp(by) for share, by in zip(shares, shift, strict=True)]
    return [weight / sum(weights) for weight in weights]


def _unevenness(shares: Sequence[float]) -> float:
    return max(abs(share - 1 / len(shares)) for share in shares)


class _Search:
    def __init__(
        self,
        draft: Draft,
        hedges: int,
        bricks: Mapping[str, int] | None,
        rule_changes: tuple[str, ...],
        seed: int,
        control: Control,
        seconds: float,
    ) -> None:
        self._draft = draft
        self._bricks = bricks
        self._seed = seed
        self._control = control
        self.rule_changes = rule_changes
        self._random = Random(f"balance {seed}")
        self.root = _Candidate(0, hedges, Tally(opening(draft, hedges, rule_changes)))
        self._candidates = [self.root]
        most = _MOST_CHANGES * max(32, draft.layout.width, draft.layout.height) // 32
        self._most_changes = max(most - draft.changes(hedges), most * 3 // 5)
        """From the first hedges, which may have needed some to be valid and buildable."""
        self._seconds = seconds
        self._ends = time.monotonic() + seconds
        self._games = 0
        self._seconds_playing = 0.0
        self.is_spent = self.hurried = False

    @property
    def seconds_left(self) -> float:
        return self._ends - time.monotonic()

    def run(self, aim: Aim, most_games: int) -> _Candidate:
        """Plays on with the most promising candidate until it is sure to do, or sure not to; then tries edits of it."""
        sure = _GAMES_TO_BE_SURE if aim.fair else _GAMES_TO_BE_SURE_OF_LENGTH
        self._play(self.root, _FIRST_GAMES)
        self.is_spent = False
        in_vain = 0
        while self._games < most_games and in_vain < _MOST_IN_VAIN and not self._is_late(aim):
            candidate = min(self._candidates, key=lambda it: self._rank(it, aim, -0.5) + 0.003 * it.expansions)
            games = candidate.tally.games
            if games >= sure and self.will_do(candidate, aim):
                return candidate
            self._report(aim, most_games)
            # The design as it is gets more benefit of the doubt, so that bad luck does not change a fair one.
            doubt = (2.5 if candidate is self.root else 1.5) * candidate.estimate()[1] * aim.fair / _CLOSE_ENOUGH
            if games < sure and (games < 2 * _FIRST_GAMES or self.will_do(candidate, aim, 1 + doubt)):
                self._play(candidate, 2 * games)
                continue
            candidate.expansions = candidate.expansions + 1
            in_vain = in_vain + 1
            for child in self._children(candidate, aim):
                self._candidates.append(child)
                self._play(child, _FIRST_GAMES)
                in_vain = 0
                if self._is_late(aim):
                    break
        self.is_spent = True
        return self.best(aim)

    def will_do(self, candidate: _Candidate, aim: Aim, lenience: float = 1) -> bool:
        # A design that is good enough as it is stays as it is.
        limit = _CLOSE_ENOUGH * (lenience + 0.7 * (candidate is self.root))
        return self._miss(candidate.estimate()[0], candidate.tally.median_turns, aim) <= limit

    def best(self, aim: Aim) -> _Candidate:
        played = [candidate for candidate in self._candidates if candidate.tally.games] or [self.root]
        return min(played, key=lambda candidate: self._rank(candidate, aim, 1))

    def _is_late(self, aim: Aim) -> bool:
        needed = aim.fresh_games * 1.5 * self._seconds_playing / max(self._games, 1)
        self.hurried = self.seconds_left < min(needed, self._seconds * 0.4)
        return self.hurried

    def _report(self, aim: Aim, most_games: int) -> None:
        best = self.best(aim)
        shares = best.estimate()[0]
        changes = counted(self._draft.changes(best.hedges), "change")
        state = f"shares of {min(shares):.0%} to {max(shares):.0%}" if aim.fair else f"{best.tally.median_turns} turns"
        self._control.report(f"playing out changes; so far about {state} with {changes}", self._games / most_games)

    def _play(self, candidate: _Candidate, games: int) -> None:
        """All candidates get the same dice, which takes some of the noise out of their differences."""
        tally = candidate.tally
        started = time.monotonic()
        more = play_games(
            tally.position, range(tally.games, games), self._seed, self._control, heat=tally.games < 2 * _FIRST_GAMES
        )
        more.heat = more.heat or [[0] * len(counts) for counts in tally.heat]
        tally.add(more)
        self._games, self._seconds_playing = (
            self._games + more.games,
            self._seconds_playing + time.monotonic() - started,
        )
        self._control.check()

    def _miss(self, shares: Sequence[float], turns: float, aim: Aim) -> float:
        """On the scale of shares. Where fairness is not asked for, it should still get no worse."""
        allowed = 0 if aim.fair else _unevenness(self.root.estimate()[0]) + FAIR_MARGIN
        length = abs(math.log(max(turns, 1) / aim.turns)) * _CLOSE_ENOUGH / (0.6 * LENGTH_MARGIN) if aim.turns else 0
        return max(_unevenness(shares) - allowed, length)

    def _rank(self, candidate: _Candidate, aim: Aim, caution: float) -> float:
        shares, error = candidate.estimate()
        miss = self._miss(shares, candidate.tally.median_turns, aim) + caution * error * (1 if aim.fair else 0.2)
        return miss + _COST_OF_A_CHANGE * (candidate.hedges ^ self.root.hedges).bit_count()

    def _children(self, parent: _Candidate, aim: Aim) -> Iterator[_Candidate]:
        """Each adds the strokes that are guessed to help most for their size, with the guesses shaken for variety."""
        draft = self._draft
        random = self._random
        control = self._control
        strengths = _Strengths(draft, parent.hedges, parent.tally, random)
        shares = parent.estimate()[0]
        turns = parent.tally.median_turns
        before = strengths(parent.hedges)

        def shift_of(hedges: int) -> list[float]:
            control.check()
            return [new - old for new, old in zip(strengths(hedges), before, strict=True)]

        def promise(edit: int, shift: Sequence[float]) -> float:
            # Games grow longer by about as much as the teams grow weaker.
            guess = _shifted(shares, shift)
            miss = self._miss(guess, turns * math.exp(-fmean(shift)), aim)
            spread = math.dist(guess, [fmean(guess)] * len(guess)) * (1 if aim.fair else 0.1)
            return (miss + spread) / 2 + _COST_OF_A_CHANGE * edit.bit_count()

        shifts = {stroke: shift_of(parent.hedges ^ stroke) for stroke in self._strokes(parent, aim)}
        shifts = {stroke: shift for stroke, shift in shifts.items() if math.isfinite(sum(shift))}
        known = {candidate.edit for candidate in self._candidates}
        found = 0
        for _ in range(3 * _EDITS_PLAYED if shifts else 0):
            edit = parent.edit
            shift = [0.0] * len(shares)
            shaken = {stroke: random.lognormvariate(0, 0.25) for stroke in shifts if random.random() < 0.7}
            for _ in range(random.randint(1, 4)):
                options = [
                    (
                        promise(
                            edit ^ stroke, [old + times * by for old, by in zip(shift, shifts[stroke], strict=True)]
                        ),
                        stroke,
                    )
                    for stroke, times in shaken.items()
                    if not stroke & (edit ^ parent.edit) and (edit ^ stroke).bit_count() <= self._most_changes
                ]
                if not options or (edit != parent.edit and min(options)[0] >= promise(edit, shift)):
                    break
                edit ^= min(options)[1]
                if not math.isfinite(sum(shift := shift_of(parent.hedges ^ parent.edit ^ edit))):
                    break
            if edit not in known and (hedges := self._completed(edit)) is not None:
                yield _Candidate(
                    edit, hedges, Tally(opening(draft, hedges, self.rule_changes)), parent, shift_of(hedges)
                )
                if (found := found + 1) == _EDITS_PLAYED:
                    return
            known.add(edit)

    def _strokes(self, parent: _Candidate, aim: Aim) -> list[int]:
        """Hedges across a strong team's way, gaps beside a weak one's, and the taking back of earlier strokes."""
        draft = self._draft
        board = self._draft.board
        random = self._random
        tally = parent.tally
        shares = parent.estimate()[0]
        stride = board.stride
        too_short = -aim.length_error(tally) * 0.2
        excesses = [(share - fmean(shares)) * aim.fair + too_short for share in shares]
        free = draft.changeable & ~parent.edit & ~(parent.hedges ^ self.root.hedges)
        green = set(bits(free & ~parent.hedges))
        hedges = set(bits(free & parent.hedges))
        strokes = []
        left = parent.edit
        while left:
            strokes.append(board.flood(left & -left, left))
            left ^= strokes[-1]
        strokes += [1 << cell for cell in bits(parent.edit)]
        for (team, traffic), excess in zip(tally.traffic.items(), excesses, strict=True):
            # Few heroes get near home, but those decide the game: so each distance from it gets the same attention.
            steps = draft.distances(draft.routes[team].target, parent.hedges, 0)
            at_distance = Counter[int]()
            for space, count in traffic.items():
                at_distance[steps.get(board.cell(space), 0)] += count
            cells = [board.cell(space) for space in traffic]
            heat = [
                count / at_distance[steps.get(cell, 0)] / (2 + steps.get(cell, 0)) ** 0.5
                for cell, count in zip(cells, traffic.values(), strict=True)
            ]
            count = round(_STROKES_TRIED * (abs(excess) + 0.003) / sum(abs(it) + 0.003 for it in excesses))
            for cell in random.choices(cells, heat, k=count) if cells else ():
                adding = (excess > 0) == (random.random() < 0.85)
                step = random.choice((1, -1, stride, -stride))
                room = green if adding else hedges
                # A gap begins at the first hedge in that direction, and runs through it or along it.
                cell = next((at for at in range(cell, cell + 6 * step, step) if at in room), cell)
                step = step if adding else random.choice((1, -1, stride, -stride))
                run = takewhile(room.__contains__, range(cell, cell + random.choice((1, 2, 2, 3, 4)) * step, step))
                strokes.append(stroke := union(1 << at for at in run))
                if not aim.fair:
                    images = {draft.image(at, mirror) for mirror in draft.symmetries for at in bits(stroke)}
                    strokes[-1] |= union(1 << at for at in images & room)
        return [stroke for stroke in dict.fromkeys(strokes) if stroke]

    def _completed(self, edit: int) -> int | None:
        """The hedges, if they can be built, change little enough, and shut in nothing more."""
        draft = self._draft
        first = self.root.hedges
        hedges: int | None = first ^ edit
        if self._bricks is not None:
            hedges = cheapest_buildable(draft.redrawn(first ^ edit, edit), self._bricks, self._costs, self._control)
        if hedges is None or (hedges ^ first).bit_count() > self._most_changes or draft.closed(hedges):
            return None
        shut_in = union(pocket.source for pocket in draft.pockets(hedges))
        return None if shut_in & ~union(pocket.source for pocket in draft.pockets(first)) else hedges

    @cached_property
    def _costs(self) -> dict[int, int]:
        """Bricks for new hedges are taken from where heroes seldom pass."""
        board = self._draft.board
        costs = change_costs(self._draft, self._random, self._control)
        passing = Counter[int]()
        for traffic in self.root.tally.traffic.values():
            for space, count in traffic.items():
                passing.update(dict.fromkeys(bits(board.beside(1 << board.cell(space))), count))
        busiest = max(passing.values(), default=1)
        return {cell: 300 + cost + round(200 * math.sqrt(passing[cell] / busiest)) for cell, cost in costs.items()}
