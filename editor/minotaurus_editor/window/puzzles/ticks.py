"""Who has solved which puzzles. A player is a name, and `ANYONE` has the ticks that were earned without one."""

import unicodedata
from collections.abc import Iterable

from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window import players, settings

ANYONE = ""

_UNNAMED_TICKS = "puzzles/solved"
_NAMED_TICKS = "puzzles/solved_by"
_PLAYER = "puzzles/player"


def tidy_name(typed: str) -> str:
    """A name as it is stored."""
    return unicodedata.normalize("NFC", one_line(typed))[: players.LONGEST_NAME].strip()


def all_players() -> list[str]:
    """`ANYONE`, and then in alphabetical order those who were added here or have a seat in Play."""
    seated = map(tidy_name, players.names().values())
    # Of two spellings of a name, the one that has the ticks comes later, and is kept.
    spellings = {name.casefold(): name for name in (ANYONE, *seated, *_by_name())}
    return [spellings[folded] for folded in sorted(spellings)]


def player_called(name: str) -> str | None:
    """The player who has this name, whatever its capitals."""
    return next((player for player in all_players() if player.casefold() == name.casefold()), None)


def last_player() -> str:
    """The player who was last chosen."""
    return player_called(settings.read(_PLAYER, ANYONE)) or ANYONE


def remember_player(player: str) -> None:
    """Store the choice of a player, who is added if new."""
    add_ticks(player, ())
    settings.write(_PLAYER, player)


def ticks_of(player: str) -> set[str]:
    """The keys of the puzzles that a player has solved."""
    stored = settings.read(_UNNAMED_TICKS, list[object]()) if player == ANYONE else _by_name().get(player, [])
    return {key for key in stored if isinstance(key, str)}


def add_ticks(player: str, keys: Iterable[str]) -> None:
    """Store more ticks for a player."""
    ticks = sorted(ticks_of(player).union(keys))
    if player == ANYONE:
        settings.write(_UNNAMED_TICKS, ticks)
    else:
        settings.write(_NAMED_TICKS, _by_name() | {player: ticks})


def rename_player(player: str, name: str) -> None:
    """Give a named player's ticks, and any seat in Play, to another name."""
    add_ticks(name, ticks_of(player))
    if name != player:
        _give_up_name(player, name)


def remove_player(player: str) -> None:
    """Forget a named player, with the ticks and the name on any seat in Play."""
    _give_up_name(player, "")


def _give_up_name(player: str, name_for_seats: str) -> None:
    settings.write(_NAMED_TICKS, {name: ticks for name, ticks in _by_name().items() if name != player})
    for team, seated in players.names().items():
        if tidy_name(seated).casefold() == player.casefold():
            players.rename(team, name_for_seats)


def _by_name() -> dict[str, list[object]]:
    stored: dict[str, object] = settings.read(_NAMED_TICKS, {})
    return {name: ticks for name, ticks in stored.items() if name and isinstance(ticks, list)}
