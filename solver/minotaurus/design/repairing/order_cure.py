"""Cures for a game that the order of play decides: another rule, or else a head start for those who move later."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import (
    FAIR_MARGIN,
    ORDER_MARGIN,
    Fairness,
    judge,
    play_until_told,
    shares_by_order,
    unevenness,
)
from minotaurus.design.repairing.aim import FRESH_SEEDS, Aim
from minotaurus.design.repairing.handicap import head_start_in_words, head_starts_of, with_head_start
from minotaurus.design.repairing.rule_changes import RULE_CHANGES, RuleChanges, meaning_of, with_changes
from minotaurus.design.seatings import playable_opening
from minotaurus.files.project import Project
from minotaurus.game.position import ALL_AT_START, Position
from minotaurus.wording import listed
from minotaurus.work.control import Control

_GAMES_TO_SORT = 500
_GAMES_TO_CHOOSE = 2000
_FRESH_GAMES = 10_000
_MOST_CHANGES = 2
_MOST_CONFIRMATIONS = 3
_MOST_TIMES_AS_LONG = 4
"""A rule that makes games longer than this is no cure, but another game."""
_MOST_STEPS_TRIED = 60
_CURES = [change for change, rules in RULE_CHANGES.items() if "leave_on" not in rules]
"""Waiting for a 6 would drown the first move in luck, but at the price of players with nothing to do."""


class OtherRules(NamedTuple):
    """Rules under which the order of play does not decide, with the fresh games that show it."""

    changes: RuleChanges
    fresh: Tally


class HeadStarts(NamedTuple):
    """A project in which the same team always moves first, and later ones begin on the board."""

    project: Project
    words: str
    """Empty if the project had them already."""
    fresh: Tally

    @property
    def fairness(self) -> Fairness:
        """Each team has one place in the order of play, so only the order is to be judged."""
        return Fairness(self.fresh.shares, shares_by_order(self.fresh, rotates=False), self.fresh.unfinished)


def other_rules(judged: Tally, aim: Aim, seed: int, control: Control) -> OtherRules | None:
    """The fewest changes of rules that cure the `judged` games, and keep what those had reached of the aim."""
    opening = judged.position
    tried = {meaning_of(opening)}
    with control.until_stopped():
        for count in range(1, _MOST_CHANGES + 1):
            costs = {}
            for changes in combinations(_CURES, count):
                changed = playable_opening(opening.layout, with_changes(opening.rules, changes), opening.players)
                if changed and meaning_of(changed) not in tried:
                    tried.add(meaning_of(changed))
                    control.report("trying rules under which moving first matters less")
                    costs[changes, changed] = _cost(changed, judged.median_turns, seed, control)
            likely = sorted((key for key in costs if costs[key] < math.inf), key=costs.__getitem__)
            for changes, changed in likely[:_MOST_CONFIRMATIONS]:
                fresh = play_until_told(changed, seed + 3 * FRESH_SEEDS, control)
                control.check()
                if judge(fresh).order_is_fair and _loses_nothing(judged, fresh, aim):
                    return OtherRules(changes, fresh)
    return None


def _cost(opening: Position, turns_before: int, seed: int, control: Control) -> float:
    """Less for rules that leave the order less to say and the length as it was; infinite for those that are no cure."""
    longest = _MOST_TIMES_AS_LONG * turns_before
    tally = play_games(opening, _GAMES_TO_SORT, seed, control, max_turns=4 * longest)
    control.check()
    effect = unevenness(share.rate for share in shares_by_order(tally).values())
    if effect > ORDER_MARGIN or tally.median_turns > longest or judge(tally).is_cut_short:
        return math.inf
    return effect / ORDER_MARGIN + abs(math.log(tally.median_turns / turns_before))


def _loses_nothing(before: Tally, after: Tally, aim: Aim) -> bool:
    keeps_corners = judge(after).corners_even or not judge(before).corners_even
    return keeps_corners and (aim.has_length(after) or not aim.has_length(before))


def head_starts(project: Project, seed: int, control: Control) -> HeadStarts | None:
    """Head starts that cure it. Heroes that were set up are never moved, and a game or a puzzle gets none."""
    if project.moves or project.puzzle.rolls or _has_heroes_set_up(project):
        return own_head_starts(project, seed, control)
    start = project.start_position()
    plain = replace(project, setup=replace(project.setup, players=start.players, to_move=start.to_move))
    with control.until_stopped():
        _, best, places = min(_ever_longer(plain, seed, control), key=lambda trial: trial[0])
        if places:
            words = listed([head_start_in_words(team, places[team]) for team in start.players if team in places])
            return _confirmed(best, words, seed, control)
    return None


def own_head_starts(project: Project, seed: int, control: Control) -> HeadStarts | None:
    """The project as it is, if the heroes that it has set up are a cure already."""
    if project.moves or project.puzzle.rolls or not _has_heroes_set_up(project):
        return None
    return _confirmed(project, "", seed, control)


def _has_heroes_set_up(project: Project) -> bool:
    return any(places != ALL_AT_START for places in project.start_position().heroes.values())


def _confirmed(project: Project, words: str, seed: int, control: Control) -> HeadStarts | None:
    fresh = play_games(project.start_position(), _FRESH_GAMES, seed + 3 * FRESH_SEEDS, control, rotate=False)
    found = HeadStarts(project, words, fresh)
    return found if fresh.games and found.fairness.order_is_fair else None


def _ever_longer(
    plain: Project, seed: int, control: Control
) -> Iterator[tuple[float, Project, dict[str, list[Space]]]]:
    """Gives whoever wins least one step more, again and again. Each trial comes with how uneven it was."""
    project = plain
    places: dict[str, list[Space]] = {}
    start = plain.start_position()
    longer = {team: head_starts_of(plain, team) for team in start.players}
    for _ in range(_MOST_STEPS_TRIED):
        control.report("trying head starts for those who move later")
        tally = play_games(project.start_position(), _GAMES_TO_CHOOSE, seed, control, rotate=False)
        control.check()
        rates = {team: share.rate for team, share in tally.shares.items()}
        yield unevenness(rates.values()), project, dict(places)
        team = min(rates, key=rates.__getitem__)
        taken = {at for other in places if other != team for at in places[other]}
        further = next((spaces for spaces in longer[team] if taken.isdisjoint(spaces)), None)
        if further is None or team == start.to_move or unevenness(rates.values()) < FAIR_MARGIN:
            return
        places[team] = further
        project = with_head_start(project, team, further)
