"""Every shortcut of the solver, with the rules under which it is proved sound.

A shortcut is off under any rule or feature of a board that it does not list. So a new rule is answered rightly from the
start, by the exact search alone, and made fast by proving one shortcut after another and adding its name here.
"""

from typing import NamedTuple

from minotaurus.game.tables import RuleTables


class Shortcut(NamedTuple):
    """A way of saving search, with the variations of the game under which it is proved sound."""

    sound_under: frozenset[str]
    """Names of fields of `Rules` and of `Terrain`, which may then have any value."""

    def holds_for(self, tables: RuleTables) -> bool:
        """Whether the shortcut may be used in a game with these rules and this terrain."""
        return tables.variations <= self.sound_under


# These two are closed: a new name goes to each shortcut for which it has been proved.
_HOUSE_RULES = frozenset(
    {"heroes_to_win", "die", "minotaur_steps", "minotaur_jumps", "retrace", "exact_steps", "trap_heroes"}
)
_FAMILY_RULES = frozenset(
    {"minotaurs", "minotaur_exact_steps", "leave_on", "pass_heroes", "home_blocks", "heroes_to_win_for"}
    | {"passages", "shelters"}
)

DECIDING_ROLLS = Shortcut(_HOUSE_RULES | _FAMILY_RULES)
"""Only a team's own roll for a hero can win for it, so the turns after its last such roll need no search."""

DISTANCE_BOUND = Shortcut(_HOUSE_RULES | _FAMILY_RULES)
"""A hero gets nearer home only by its roll's steps, or by being sent to its block on a Minotaur roll."""

LASTING_WALLS = Shortcut(_HOUSE_RULES | _FAMILY_RULES)
"""Only a wall roll moves a wall, no hero passes one, and a wall that can be walked round may land."""

WAITING_MOVES = Shortcut((_HOUSE_RULES | _FAMILY_RULES) - {"retrace", "pass_heroes"})
"""A hero that can move at all has a free space beside it, and can use up its roll by stepping there and back."""

PROOF_ZONES = Shortcut(_HOUSE_RULES | _FAMILY_RULES)
"""A move depends only on the cells that it enters, changes only its piece and its victim, and more obstacles never
allow more moves. A team's heroes are alike."""

PLAN_MODEL = Shortcut(_HOUSE_RULES | _FAMILY_RULES)
"""Every line takes its pieces along routes, by the steps of its rolls, through walls only once they are lifted."""

PARITY = Shortcut((_HOUSE_RULES | _FAMILY_RULES) - {"exact_steps", "passages"})
"""Each step changes the chequerboard's colour and none may be left out, so steps are wasted only two at a time."""
