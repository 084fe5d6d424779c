"""The changes of rules that a repair may propose where hedges cannot give a game the length that is asked for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from minotaurus.bots.playouts import play_games
from minotaurus.design.fairness import ORDER_MARGIN, shares_by_order, unevenness
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.errors import MinotaurusError
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.game.rules import STANDARD_DIE, Rules
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Control

RULE_CHANGES: Mapping[str, Mapping[str, Any]] = {
    "one hero must get home": {"heroes_to_win": 1},
    "two heroes must get home": {"heroes_to_win": 2},
    "all three heroes must get home": {"heroes_to_win": 3},
    "the die is the rulebook's": {"die": STANDARD_DIE},
    "the wall face counts as a 6": {"die": ("3", "4", "5", "6", "6", MINOTAUR)},
    "the Minotaur face counts as a 6": {"die": ("3", "4", "5", "6", WALL, "6")},
    "the wall and Minotaur faces count as a 6": {"die": ("3", "4", "5", "6", "6", "6")},
    "the Minotaur takes 5 steps": {"minotaur_steps": 5},
    "the Minotaur takes 12 steps": {"minotaur_steps": 12},
    "heroes may pass each other": {"pass_heroes": True},
    "a hero leaves its block only on a 6": {"leave_on": ("6",)},
}
"""Each in the words that a summary uses, with the rules that it sets."""

RuleChanges = tuple[str, ...]
"""Keys of `RULE_CHANGES`."""

_MOST_CHANGES = 2
_GAMES = 300
_NEAR_ENOUGH = 0.6 * LENGTH_MARGIN


def with_changes(rules: Rules, changes: Sequence[str]) -> Rules:
    """The rules with these of `RULE_CHANGES` made."""
    return replace(rules, **{name: value for change in changes for name, value in RULE_CHANGES[change].items()})


def followed_by(earlier: RuleChanges, later: RuleChanges) -> RuleChanges:
    """Both, without the earlier changes that a later one undoes."""
    names = {name for change in later for name in RULE_CHANGES[change]}
    return (*(change for change in earlier if names.isdisjoint(RULE_CHANGES[change])), *later)


def meaning_of(opening: Position) -> object:
    """Equal for rules that make the same game: "one hero must get home" is no change for four players."""
    return opening.engine.heroes_needed, replace(opening.rules, heroes_to_win=None)


def nearest_rules(opening: Position, turns: float, seed: int, control: Control) -> RuleChanges:
    """The changes that bring the median game nearest to so many turns: none, one, or two if one will not do.

    Hedges can make up for a small miss. Rules under which the order of play would decide the game are left out.
    """
    misses: dict[RuleChanges, float] = {}
    tried = set()
    order_limit = math.inf
    best: RuleChanges = ()
    for _ in range(_MOST_CHANGES):
        for changes in [best, *((*best, change) for change in RULE_CHANGES)]:
            position = Position.opening(opening.layout, with_changes(opening.rules, changes), opening.players)
            meaning = meaning_of(position)
            if meaning in tried or not _can_be_won(position):
                continue
            tried.add(meaning)
            control.report("trying other rules")
            # Only the median counts, so much longer games need not be finished.
            tally = play_games(position, _GAMES, seed, control, max_turns=round(3 * turns) + 1)
            control.check()
            order_effect = unevenness(share.rate for share in shares_by_order(tally).values())
            if not changes:
                order_limit = max(ORDER_MARGIN, order_effect) if 2 * tally.unfinished < tally.games else ORDER_MARGIN
            if not changes or order_effect <= order_limit or 2 * tally.unfinished >= tally.games:
                misses[changes] = abs(math.log(tally.median_turns / turns))
        best = min(misses, key=lambda changes: _cost(changes, misses[changes]))
        if not best or misses[best] < _NEAR_ENOUGH:
            break
    return best


def _cost(changes: RuleChanges, miss: float) -> float:
    """Each rule is one more to remember, so it has to earn its place. So do the hedges that a miss would need."""
    needs_hedges = miss > _NEAR_ENOUGH
    return miss + LENGTH_MARGIN * (len(changes) + int(needs_hedges))


def _can_be_won(position: Position) -> bool:
    try:
        refuse_unwinnable(position)
    except MinotaurusError:
        return False
    return True
