"""The rulebook's variants, as changes to the house rules. They can be combined."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from minotaurus.game.rules import HEROES_PER_TEAM, JUMPING_DIE, Rules


class Variant(NamedTuple):
    summary: str
    changes: Mapping[str, Any]

    def switched(self, rules: Rules, on: bool) -> Rules:
        standard = {name: getattr(Rules(), name) for name in self.changes}
        return replace(rules, **(self.changes if on else standard))


VARIANTS = {
    "Harder game": Variant("all three heroes must get home", {"heroes_to_win": HEROES_PER_TEAM}),
    "Hedge jumping": Variant("a jump takes the place of the 3", {"die": JUMPING_DIE}),
    "Mighty Minotaurus": Variant("it takes 12 steps, and jumps hedges", {"minotaur_steps": 12, "minotaur_jumps": True}),
}
