"""The house rules."""

from dataclasses import dataclass

from minotaurus.errors import InputError, check_count
from minotaurus.game.rolls import FACES, JUMP, MINOTAUR, WALL, parse_rolls

HEROES_PER_TEAM = 3
MAX_MINOTAUR_STEPS = 16
STANDARD_DIE = ("3", "4", "5", "6", WALL, MINOTAUR)
JUMPING_DIE = (JUMP, *STANDARD_DIE[1:])


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the rulebook's game. `heroes_to_win=None` means two with two players, and otherwise one."""

    heroes_to_win: int | None = None
    die: tuple[str, ...] = STANDARD_DIE
    minotaur_steps: int = 8
    minotaur_jumps: bool = False
    retrace: bool = True
    exact_steps: bool = True
    trap_heroes: bool = True

    def __post_init__(self) -> None:
        if self.heroes_to_win is not None:
            check_count("heroes_to_win", self.heroes_to_win, HEROES_PER_TEAM)
        check_count("minotaur_steps", self.minotaur_steps, MAX_MINOTAUR_STEPS)
        for name in ("minotaur_jumps", "retrace", "exact_steps", "trap_heroes"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} must be true or false, not {getattr(self, name)!r}")
        die = parse_rolls(self.die)
        if len(die) != len(STANDARD_DIE):
            raise InputError(f"a die has six faces, not {len(die)}")
        if strangers := [face for face in die if face not in FACES]:
            raise InputError(f"{strangers[0]!r} cannot be on a die; a face is 1 to 12, wall, minotaur or jump")
        object.__setattr__(self, "die", die)

    def heroes_needed(self, player_count: int) -> int:
        return self.heroes_to_win or (2 if player_count == 2 else 1)
