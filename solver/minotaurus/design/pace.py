"""How long a game takes at the table: from turns to minutes and back, at a *pace* of so many seconds a turn."""

from minotaurus.errors import InputError
from minotaurus.wording import counted

BOX_PACE = 30
"""The box says 20 to 30 minutes, which is what the classic game takes at this many seconds a turn."""
SLOWEST_PACE = 600
MOST_MINUTES = 240
LENGTH_MARGIN = 0.1
"""A game is "about" so many minutes long if its median is within this share of them."""


def check_pace(pace: float) -> None:
    """Raise `InputError` unless this is a usable number of seconds a turn."""
    if not _is_between(pace, 1, SLOWEST_PACE):
        raise InputError(f"the pace must be from 1 to {SLOWEST_PACE} seconds a turn, not {pace!r}")


def minutes_of(turns: float, pace: float) -> float:
    """The minutes that so many turns take."""
    return turns * pace / 60


def turns_in(minutes: float, pace: float) -> float:
    """The turns that fit into the minutes that a user asks for. Raises `InputError` if those are out of range."""
    if not _is_between(minutes, 1, MOST_MINUTES):
        raise InputError(f"the minutes must be a number from 1 to {MOST_MINUTES}, not {minutes!r}")
    return minutes * 60 / pace


def whole_minutes(turns: float, pace: float) -> int:
    """The minutes as they are shown to people: rounded, and never none."""
    return max(round(minutes_of(turns, pace)), 1)


def about_minutes(turns: float, pace: float) -> str:
    """Such as "about 24 minutes"."""
    return f"about {counted(whole_minutes(turns, pace), 'minute')}"


def at_pace(pace: float) -> str:
    """Such as "at 30 seconds a turn"."""
    unit = "second" if pace == 1 else "seconds"
    return f"at {pace:g} {unit} a turn"


def _is_between(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most
