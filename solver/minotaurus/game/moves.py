"""Where pieces stand, their moves and turns, and the notation of these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal, Self, TypeVar

from immutabledict import immutabledict

from minotaurus.board.spaces import Space, Wall, items_of, parse_team
from minotaurus.errors import InputError, MalformedMoveError, check_type
from minotaurus.game.rolls import UNKNOWN, parse_roll

START: Final = "start"
IN_TEMPLE: Final = "temple"
SPARE: Final = "spare"

HeroPlace = Space | Literal["start"]
MinotaurPlace = Space | Literal["temple"]
Origin = Space | Wall | Literal["start", "temple", "spare"]

_NAMED_ORIGINS: dict[str, Origin] = {START: START, IN_TEMPLE: IN_TEMPLE, SPARE: SPARE}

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
    """Reads each team's places, which are spaces or "start"."""
    check_type("heroes", heroes, Mapping, "three places for each team, such as {'red': ['start', 'G2', 'B3']}")
    return immutabledict(
        (parse_team(team), tuple(parse_place(place, START) for place in items_of(places, f"{team}'s heroes")))
        for team, places in heroes.items()
    )


def parse_minotaurs(minotaurs: Iterable[object]) -> tuple[MinotaurPlace, ...]:
    """Read the Minotaurs' places. There is always a first; later ones that wait in the temple are left off the end."""
    places = [parse_place(place, IN_TEMPLE) for place in items_of(minotaurs, "minotaurs")] or [IN_TEMPLE]
    while len(places) > 1 and places[-1] == IN_TEMPLE:
        places.pop()
    return tuple(places)


@dataclass(frozen=True)
class Move:
    """From where to where; the roll says what moved. Both ends are None for a pass."""

    origin: Origin | None = None
    destination: Space | Wall | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a move such as "K12-O14", "spare-K12/L12" or "pass". Other text raises `MalformedMoveError`."""
        ends = [end.strip().lower() for end in str(text).split("-")]
        if ends == ["pass"]:
            return cls()
        if len(ends) != 2:
            raise MalformedMoveError(f"{text!r} is not a move; write FROM-TO, such as K12-O14 or spare-K12/L12")
        parse_end = Wall.parse if "/" in text or ends[0] == SPARE else Space.parse
        try:
            move = cls(_NAMED_ORIGINS.get(ends[0]) or parse_end(ends[0].upper()), parse_end(ends[1].upper()))
        except InputError as error:
            raise MalformedMoveError(f"{text!r} is not a move: {error}") from None
        if move.origin in (START, IN_TEMPLE) and isinstance(move.destination, Wall):
            raise MalformedMoveError(f"{text!r} is not a move: a wall comes from 'spare' or from its two spaces")
        return move

    def __str__(self) -> str:
        return "pass" if self.destination is None else f"{self.origin}-{self.destination}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


PASS = Move()


@dataclass(frozen=True)
class Turn:
    """A move with its player and roll. `path` is the spaces entered: none for a wall or a pass."""

    team: str
    roll: str
    move: Move
    path: tuple[Space, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a turn such as "red 4 start-C3"."""
        parts = str(text).split(maxsplit=2)
        if len(parts) != 3:
            raise InputError(f'{text!r} is not a team, a roll and a move, such as "red 4 start-C3"')
        if (roll := parse_roll(parts[1])) == UNKNOWN:
            raise InputError("a turn that was played needs a known roll, not '?'")
        return cls(parse_team(parts[0]), roll, Move.parse(parts[2]))

    def __str__(self) -> str:
        return f"{self.team} {self.roll} {self.move}"

    def to_json(self) -> dict[str, Any]:
        """As the commands print it."""
        return {"team": self.team, "roll": self.roll, "move": str(self.move), "path": list(map(str, self.path))}
