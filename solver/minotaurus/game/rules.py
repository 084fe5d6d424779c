"""The house rules and the family rules, and ready-made sets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from immutabledict import immutabledict

from minotaurus.board.spaces import parse_team
from minotaurus.errors import InputError, check_count, check_type
from minotaurus.game.rolls import FACES, HERO_STEPS, JUMP, MINOTAUR, WALL, parse_rolls

HEROES_PER_TEAM = 3
MAX_MINOTAUR_STEPS = 16
MAX_MINOTAURS = 4
STANDARD_DIE = ("3", "4", "5", "6", WALL, MINOTAUR)
JUMPING_DIE = (JUMP, *STANDARD_DIE[1:])


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """The house rules and family rules of a game. The defaults are the rulebook's."""

    heroes_to_win: int | None = None
    """None means two with two players, and otherwise one."""
    die: tuple[str, ...] = STANDARD_DIE
    minotaur_steps: int = 8
    minotaur_jumps: bool = False
    retrace: bool = True
    exact_steps: bool = True
    trap_heroes: bool = True
    minotaurs: int = 1
    minotaur_exact_steps: bool | None = None
    """None means as `exact_steps`."""
    leave_on: tuple[str, ...] | None = None
    """None means every face."""
    pass_heroes: bool = False
    home_blocks: bool = True
    heroes_to_win_for: Mapping[str, int] = field(default_factory=immutabledict)

    def __post_init__(self) -> None:
        if self.heroes_to_win is not None:
            check_count("heroes_to_win", self.heroes_to_win, HEROES_PER_TEAM)
        check_count("minotaur_steps", self.minotaur_steps, MAX_MINOTAUR_STEPS)
        check_count("minotaurs", self.minotaurs, MAX_MINOTAURS)
        for rule in _SWITCHES:
            if (value := getattr(self, rule.name)) is not rule.default:
                check_type(rule.name, value, bool, "true or false")
        self.__dict__.update(
            die=_parse_die(self.die),
            leave_on=None if self.leave_on is None else _parse_leave_on(self.leave_on),
            heroes_to_win_for=_parse_handicaps(self.heroes_to_win_for),
        )

    @property
    def minotaur_counts_exactly(self) -> bool:
        """Whether the Minotaur must take all its steps."""
        return self.exact_steps if self.minotaur_exact_steps is None else self.minotaur_exact_steps

    def heroes_needed(self, player_count: int, team: str = "") -> int:
        """The heroes that the team must bring home. Without a team, the number for one with no handicap."""
        return self.heroes_to_win_for.get(team) or self.heroes_to_win or (2 if player_count == 2 else 1)

    @cached_property
    def _meaning(self) -> tuple[object, ...]:
        """A `minotaur_exact_steps` that only repeats `exact_steps` makes no other rules."""
        meant = {
            "minotaur_exact_steps": self.minotaur_counts_exactly,
            "heroes_to_win_for": tuple(self.heroes_to_win_for.items()),
        }
        return tuple(meant.get(rule.name, getattr(self, rule.name)) for rule in fields(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._meaning == other._meaning

    def __hash__(self) -> int:
        return hash(self._meaning)


_SWITCHES = [rule for rule in fields(Rules) if rule.type in (bool, bool | None)]


def _parse_die(faces: tuple[str, ...]) -> tuple[str, ...]:
    if faces is STANDARD_DIE:
        return faces
    die = parse_rolls(faces)
    if len(die) != len(STANDARD_DIE):
        raise InputError(f"a die has six faces, not {len(die)}")
    if strangers := [face for face in die if face not in FACES]:
        raise InputError(f"{strangers[0]!r} cannot be on a die; a face is 1 to 12, wall, minotaur or jump")
    return die


def _parse_leave_on(faces: tuple[str, ...]) -> tuple[str, ...]:
    if not (rolls := parse_rolls(faces)):
        raise InputError("leave_on needs at least one face, or no hero could ever leave its block")
    if strangers := [roll for roll in rolls if roll not in HERO_STEPS]:
        raise InputError(f"{strangers[0]!r} moves no hero; leave_on takes numbers from 1 to 12, and jump")
    return tuple(roll for roll in HERO_STEPS if roll in rolls)


def _parse_handicaps(handicaps: Mapping[str, int]) -> Mapping[str, int]:
    check_type("heroes_to_win_for", handicaps, Mapping, "a number for each team, such as {'red': 1}")
    for team, count in handicaps.items():
        check_count(f"heroes_to_win_for.{team}", count, HEROES_PER_TEAM)
    return immutabledict(sorted((parse_team(team), count) for team, count in handicaps.items()))


class Variant(NamedTuple):
    """A ready-made change of the rules."""

    summary: str
    changes: Mapping[str, Any]
    in_rulebook: bool = False

    def switched(self, rules: Rules, on: bool) -> Rules:
        """The rules with this variant on, or with its rules back at the rulebook's."""
        standard = {name: getattr(Rules(), name) for name in self.changes}
        return replace(rules, **(self.changes if on else standard))


VARIANTS = {
    "Quick game": Variant(
        "one hero home wins, heroes pass each other, and the die rolls high",
        {"heroes_to_win": 1, "die": ("5", "5", "6", "6", WALL, MINOTAUR), "pass_heroes": True},
    ),
    "With a small child": Variant(
        "one hero home wins, with no exact counting, nobody boxed in and a slow Minotaur",
        {"heroes_to_win": 1, "minotaur_steps": 5, "pass_heroes": True}
        | dict.fromkeys(["exact_steps", "home_blocks", "trap_heroes"], False),
    ),
    "Stampede": Variant("three Minotaurs, which may stop early", {"minotaurs": 3, "minotaur_exact_steps": False}),
    "Harder game": Variant("all three heroes must get home", {"heroes_to_win": HEROES_PER_TEAM}, True),
    "Hedge jumping": Variant("a jump takes the place of the 3", {"die": JUMPING_DIE}, True),
    "Mighty Minotaurus": Variant(
        "it takes 12 steps, and jumps hedges", {"minotaur_steps": 12, "minotaur_jumps": True}, True
    ),
}
