"""Bots play the labyrinths that are grown, to find one of the length that is asked for, with even corners."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE, Layout
from minotaurus.bots.playouts import Tally
from minotaurus.design.fairness import judge, level_opening
from minotaurus.design.generator.growing import grow
from minotaurus.design.generator.requirements import SMALLEST_SIDE, Requirements
from minotaurus.design.generator.result import Generated
from minotaurus.design.generator.site import route_steps
from minotaurus.design.pace import LENGTH_MARGIN, minutes_of
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.design.trials import effort_of, play_until_even, play_up_to, raise_stop, share_error, unevenness_of
from minotaurus.errors import ConflictError, MinotaurusError
from minotaurus.game.position import Position
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Control

_TRIES_FOR_LENGTH = 30
_GAMES_FOR_LENGTH = 60, 200, 600
_NEAR_ENOUGH = LENGTH_MARGIN * 2 / 3
_MOST_CANDIDATES = 40
_MOST_EFFORT = 800_000
"""In turns on the classic board. About 17,000 games there."""
_MOST_COMPLETIONS = 6


def starting_with(first: Layout, wanted: Requirements, random: Random, control: Control) -> Iterator[Layout]:
    """This labyrinth, and then others like it for as long as any are found."""
    yield first
    with suppress(ConflictError):
        while first != wanted.draft:
            yield grow(wanted, random, control)


def first_fair(candidates: Iterator[Layout], wanted: Requirements, random: Random, control: Control) -> Generated:
    """The first labyrinth whose corners are even, or else the fairest if that is not shown to favour one.

    A draft may be unfair whatever is added, so it gets its fairest completion in any case.
    """
    seed = random.getrandbits(31)
    played: list[Tally] = []
    with control.until_stopped():
        for layout in islice(candidates, _MOST_COMPLETIONS if wanted.draft else _MOST_CANDIDATES):
            if treats_teams_alike(layout):
                return Generated(layout)
            try:
                tally = Tally(opening_of(layout, wanted))
            except MinotaurusError:
                return Generated(layout)  # Nobody can win under the draft's rules, which `check` explains.
            effort_left = _MOST_EFFORT - sum(map(effort_of, played))
            played.append(tally)
            control.report(f"playing labyrinth {len(played)}, to see whether it is fair")
            if play_until_even(tally, seed, control, effort_left):
                return Generated(layout, judge(tally))
            if effort_of(tally) >= effort_left:
                break
        # A few games may have flattered the fairest, or wronged it.
        while effort_of(fairest := min(played, key=_likely_unevenness)) < _MOST_EFFORT / 8:
            play_up_to(fairest, 2 * fairest.games, seed, control)
    if control.cancelled or not played:
        raise_stop(control)
    fairest = min(played, key=_likely_unevenness)
    fairness = judge(fairest)
    if fairness.favoured and not wanted.draft:
        raise_stop(control)
        raise ConflictError(
            f"found no such labyrinth with even corners among {len(played)}; in the fairest, "
            f"{fairness.favoured}'s wins {fairness.by_team[fairness.favoured].rate:.0%}. "
            "Try another seed, more symmetry, or two or four teams"
        )
    return Generated(fairest.position.layout, fairness)


def _likely_unevenness(tally: Tally) -> float:
    return unevenness_of(tally) + share_error(tally) / 2


def opening_of(layout: Layout, wanted: Requirements) -> Position:
    """The position from which it is judged. Raises `MinotaurusError` if nobody can win from there."""
    opening = level_opening(layout, wanted.rules)
    refuse_unwinnable(opening)
    return opening


class _Try(NamedTuple):
    """A labyrinth that was timed."""

    error: float
    """By what share its games miss the wanted length."""
    turns: int
    layout: Layout
    side: float
    route: float
    """The side, or else the route, that would have been right by this try."""


def of_length(wanted: Requirements, random: Random, control: Control) -> Iterator[Layout]:
    """Labyrinths whose games take about as long as is wanted, for as long as any are found; at least one.

    Bots play each try. The next has a board, or else routes, longer or shorter by about as much as it missed.
    """
    turns = wanted.turns
    assert turns
    tries: list[_Try] = []
    asked = wanted
    steps = 0
    in_vain = 0
    while in_vain < _TRIES_FOR_LENGTH:
        in_vain += 1
        try:
            layout = grow(asked, random, control)
        except ConflictError:
            if not tries:
                raise
            asked = replace(asked, route=wanted.route or ((asked.route or steps) + steps) // 2)
            continue
        control.report("timing games between bots")
        median = _median_turns(opening_of(layout, wanted), turns, random.getrandbits(31), control)
        steps = route_steps(layout)[0]
        scale = min(turns / median, 2) ** 0.6
        tries.append(_Try(abs(median / turns - 1), median, layout, layout.width * scale, steps * scale))
        if tries[-1].error <= _NEAR_ENOUGH:
            in_vain = 0
            yield layout
        # Labyrinths of one size differ widely, so the nearest few have a say.
        nearest = sorted(tries, key=lambda found: found.error)[: min(len(tries) // 2 + 1, 4)]
        # On a side of odd length the temple is off centre, which would favour some corner.
        side = max(2 * round(fmean(found.side for found in nearest) / 2), SMALLEST_SIDE)
        if wanted.any_size and side < BASEPLATE_SIDE:
            asked = replace(wanted, width=side, height=side)
        else:
            route = max(round(fmean(found.route for found in nearest)), 1)
            asked = replace(wanted, route=wanted.route or route)
    error, median, layout, *_ = min(tries, key=lambda found: found.error)
    if error > LENGTH_MARGIN:
        cure = "a smaller board" if median > turns else "a larger board"
        if wanted.route:
            cure = f"any route, {cure}"
        raise ConflictError(
            f"found no such labyrinth with games of {minutes_of(turns, wanted.pace):g} minutes; the nearest took about "
            f"{minutes_of(median, wanted.pace):.0f}. Try {cure}, or a repair, which can suggest rules"
        )
    if error > _NEAR_ENOUGH:
        yield layout


def _median_turns(opening: Position, wanted: float, seed: int, control: Control) -> int:
    """The median game's length. A few games do to show that it is far from the wanted one."""
    tally = Tally(opening)
    for games in _GAMES_FOR_LENGTH:
        play_up_to(tally, games, seed, control)
        error = 1.25 * stdev(map(math.log, tally.turns)) / math.sqrt(games)
        if abs(math.log(tally.median_turns / wanted)) > LENGTH_MARGIN + error:
            break
    return tally.median_turns
