"""The players' names. They are a setting and no part of a file, so sharing a game shares no child's name."""

import re

from minotaurus.board import TEAMS
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window import settings

LONGEST_NAME = 16

_ANY_TEAM = "|".join(TEAMS)
_MENTION = re.compile(rf"\b(?:(?:a|the) )?({_ANY_TEAM})(?= hero)|\b({_ANY_TEAM})\b", re.IGNORECASE)


def names() -> dict[str, str]:
    """Each player's name by team, for the teams whose player has one."""
    stored: dict[str, object] = settings.read("names", {})
    given = {team: one_line(name)[:LONGEST_NAME] for team in TEAMS if isinstance(name := stored.get(team), str)}
    return {team: name for team, name in given.items() if name}


def rename(team: str, name: str) -> None:
    """Store the name of a team's player. An empty name removes it."""
    settings.write("names", names() | {team: name})


def name_of(team: str) -> str:
    """The player's name, or else the colour with a capital."""
    return names().get(team, team.capitalize())


def named(text: str, given: dict[str, str] | None = None) -> str:
    """One of the product's own sentences, with names for colours: "a red hero" becomes "Mia's hero"."""
    known = names() if given is None else given

    def name(mention: re.Match[str]) -> str:
        player = known.get((mention[1] or mention[2]).lower())
        if player is None:
            return mention[0]
        owns_a_hero = mention[1] is not None
        return f"{player}'s" if owns_a_hero else player

    return _MENTION.sub(name, text)
