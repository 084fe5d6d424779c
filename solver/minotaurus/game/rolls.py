"""Rolls, kept as text: "1" to "12", "wall", "minotaur" and "jump"; in questions also "skip" and "?"."""

import re
from collections.abc import Iterable

from minotaurus.errors import InputError, check_type

WALL = "wall"
MINOTAUR = "minotaur"
JUMP = "jump"
SKIP = "skip"
UNKNOWN = "?"
HERO_STEPS = {str(number): number for number in range(1, 13)} | {JUMP: 3}
"""The rolls that move a hero, and how far."""

FACES = (*HERO_STEPS, WALL, MINOTAUR)
MAX_ROLLS = 200

_OTHER_NAMES = {"grey": WALL, "gray": WALL, "black": MINOTAUR, "minotaurus": MINOTAUR, "green": JUMP}


def parse_roll(value: str | int) -> str:
    """A roll in its usual spelling. A face may also be named by its colour on the die."""
    text = str(value).strip().lower()
    roll = _OTHER_NAMES.get(text, text)
    if roll not in (*FACES, SKIP, UNKNOWN):
        raise InputError(f"{value!r} is no face of any die; a roll is 1 to 12, wall, minotaur, jump, skip or ?")
    return roll


def parse_rolls(value: str | Iterable[str | int]) -> tuple[str, ...]:
    """Rolls from a list, or from text split by spaces or commas."""
    check_type("the rolls", value, Iterable | int, "text such as '6 wall 4', or a list")
    items = re.findall(r"[^\s,;]+", str(value)) if isinstance(value, str | int) else list(value)
    if len(items) > MAX_ROLLS:
        raise InputError(f"{len(items)} rolls are too many; the limit is {MAX_ROLLS} for a team")
    return tuple(parse_roll(item) for item in items)


def a_face(face: str) -> str:
    """As in "a 6", "an 8" and "a jump"."""
    return f"{'an' if face in ('8', '11') else 'a'} {'Minotaur' if face == MINOTAUR else face}"
