"""The players' names. Like the seats they are a setting, and no part of a file."""

import re

from minotaurus.board.spaces import TEAMS
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window import settings

LONGEST_NAME = 16

_ANY_TEAM = "|".join(TEAMS)
_MENTION = re.compile(rf"\b(?:(?:a|the) )?({_ANY_TEAM})(?= hero)|\b({_ANY_TEAM})\b", re.IGNORECASE)


def names() -> dict[str, str]:
    """Of the teams whose player has one."""
    stored: dict[str, object] = settings.read("names", {})
    given = {team: one_line(name)[:LONGEST_NAME] for team in TEAMS if isinstance(name := stored.get(team), str)}
    return {team: name for team, name in given.items() if name}


def rename(team: str, name: str) -> None:
    settings.write("names", names() | {team: name})


def name_of(team: str) -> str:
    """The player's name, or else the colour with a capital."""
    return names().get(team, team.capitalize())


def named(text: str, given: dict[str, str] | None = None) -> str:
    """One of the product's own sentences, with names for colours: "a red hero" becomes "Mia's hero"."""
    known = names() if given is None else given

    def name(mention: re.Match[str]) -> str:
        player = known.get((mention[1] or mention[2]).lower())
        return mention[0] if player is None else f"{player}'s" if mention[1] else player

    return _MENTION.sub(name, text)
