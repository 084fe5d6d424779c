"""Where the pieces stand, taken from values or from the notation."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from minotaurus.board.spaces import Space, Wall, parse_team
from minotaurus.errors import InputError
from minotaurus.frozen import FrozenDict
from minotaurus.game.moves import START, HeroPlace

Word = TypeVar("Word", Literal["start"], Literal["temple"])


def parse_place(place: object, off_grid: Word) -> Space | Word:
    """`off_grid` is the word for where this piece waits: "start" or "temple"."""
    if isinstance(place, Space):
        return place
    if str(place).strip().lower() == off_grid:
        return off_grid
    try:
        return Space.parse(str(place))
    except InputError as error:
        raise InputError(f"{error}, or {off_grid!r}") from None


def parse_heroes(heroes: Mapping[str, Iterable[object]]) -> Mapping[str, tuple[HeroPlace, ...]]:
    return FrozenDict(
        (parse_team(team), tuple(parse_place(place, START) for place in _items(places)))
        for team, places in heroes.items()
    )


def parse_walls(walls: Iterable[object]) -> frozenset[Wall]:
    if isinstance(walls, frozenset) and set(map(type, walls)) <= {Wall}:
        return walls
    return frozenset(Wall.parse(str(wall)) for wall in _items(walls))


def _items(items: Iterable[object]) -> Iterable[object]:
    return items.replace(",", " ").split() if isinstance(items, str) else items
