"""The classic's qualities, beside which every other labyrinth's are set.

They are stored, since they come from more games than anybody would wait for. After a change to the bots, measure them
again with `python -m minotaurus.design.yardstick`.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from minotaurus.board.layout import GREEN
from minotaurus.design.qualities import (
    QUALITIES,
    Estimate,
    Qualities,
    QualityGames,
    captures_per_game,
    stuck_share,
    unvisited,
)
from minotaurus.files.project import Project
from minotaurus.files.storage import load
from minotaurus.game.position import Position
from minotaurus.work.control import Control

GAMES = 10_000
SEED = 3841
SEATINGS = {
    "two opposite": ("blue", "white"),
    "two side by side": ("blue", "red"),
    "three": ("blue", "red", "white"),
    "four": ("blue", "red", "white", "yellow"),
}

_FILE = Path(__file__).with_suffix(".json")


class Yardstick(NamedTuple):
    """The classic's figures for one kind of seating, under the rulebook's rules."""

    qualities: Qualities
    stuck: Estimate
    """The share of turns on which a player could get no hero nearer home."""
    median_turns: int
    captures: float
    """In a game."""
    unvisited: float
    """The share of the green spaces that hardly anybody visits."""


def classic_for(opening: Position) -> Yardstick:
    """The classic's figures for as many players, seated alike."""
    return _stored()[_kind_of_seating(opening)]


def is_classic(opening: Position) -> bool:
    """Whether this is the classic's own opening, under the rulebook's rules."""
    classic = _classic()
    return opening.layout == classic.layout and opening.rules == classic.rules


def measure_classic(kind: str, games: int = GAMES) -> Yardstick:
    """Plays the first so many of the games that the stored figures for one of the `SEATINGS` come from."""
    played = QualityGames(_classic().position(SEATINGS[kind]), SEED, keeps_heat=True)
    played.play(games, Control())
    tally = played.tally
    unvisited_share = len(unvisited(tally)) / len(tally.position.layout.spaces(GREEN))
    return Yardstick(
        played.qualities, stuck_share(tally), tally.median_turns, captures_per_game(tally), unvisited_share
    )


def _kind_of_seating(opening: Position) -> str:
    if len(opening.players) > 2:
        return "three" if len(opening.players) == 3 else "four"
    teams = opening.layout.teams
    one, other = map(teams.index, opening.players)
    are_neighbours = len(teams) > 2 and (other - one) % len(teams) in (1, len(teams) - 1)
    return "two side by side" if are_neighbours else "two opposite"


@cache
def _classic() -> Project:
    return load("classic")


@cache
def _stored() -> dict[str, Yardstick]:
    stored = json.loads(_FILE.read_text(encoding="utf-8"))
    return {kind: _from_json(figures) for kind, figures in stored.items()}


def _from_json(figures: dict[str, Any]) -> Yardstick:
    qualities = Qualities(*(Estimate(**figures[name]) for name in QUALITIES))
    return Yardstick(
        qualities, Estimate(**figures["stuck"]), figures["median_turns"], figures["captures"], figures["unvisited"]
    )


def _to_json(yardstick: Yardstick) -> dict[str, Any]:
    others = {
        "stuck": yardstick.stuck.to_json(),
        "median_turns": yardstick.median_turns,
        "captures": round(yardstick.captures, 2),
        "unvisited": round(yardstick.unvisited, 3),
    }
    return yardstick.qualities.to_json() | others


if __name__ == "__main__":
    measured = {kind: _to_json(measure_classic(kind)) for kind in SEATINGS}
    _FILE.write_text(json.dumps(measured, indent=2) + "\n", encoding="utf-8")
