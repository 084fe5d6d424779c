"""Where pieces stand, their moves and turns, and the notation of these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple, Self, TypeVar

from immutabledict import immutabledict

from minotaurus.board.spaces import Space, Wall, items_of, parse_team
from minotaurus.errors import InputError, MalformedMoveError, check_type
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL, parse_roll

START: Final = "start"
IN_TEMPLE: Final = "temple"
SPARE: Final = "spare"

HeroPlace = Space | Literal["start"]
MinotaurPlace = Space | Literal["temple"]
Origin = Space | Wall | Literal["start", "temple", "spare"]

_MISCOUNTED = "miscounted"
_NEXT = "next"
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


class Correction(NamedTuple):
    """A piece that is moved outside the rules, to where it stands on the real board."""

    piece: str
    """A team, for one of its heroes; or "minotaur", or "wall"."""
    origin: Origin
    destination: Origin

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a correction such as "blue G5-G6", "minotaur H2-temple" or "wall spare-F2/F3"."""
        words = text.lower().split(maxsplit=1)
        ends = [end.strip() for end in words[1].split("-")] if len(words) == 2 else []
        if len(ends) != 2:
            raise InputError(f'{text.strip()!r} is not a piece and its move, such as "blue G5-G6", nor "blue next"')
        piece = words[0]
        places: list[Origin]
        if piece == WALL:
            places = [SPARE if end == SPARE else Wall.parse(end.upper()) for end in ends]
        elif piece == MINOTAUR:
            places = [parse_place(end.upper(), IN_TEMPLE) for end in ends]
        else:
            piece = parse_team(piece)
            places = [parse_place(end.upper(), START) for end in ends]
        return cls(piece, *places)

    def __str__(self) -> str:
        return f"{self.piece} {self.origin}-{self.destination}"


@dataclass(frozen=True)
class Turn:
    """A move with its player and roll. `path` is the spaces entered: none for a wall or a pass."""

    team: str
    roll: str
    move: Move
    path: tuple[Space, ...] = ()
    miscounted: bool = field(default=False, kw_only=True)
    """The piece took too many steps or too few, and the players let that stand."""
    corrections: tuple[Correction, ...] = field(default=(), kw_only=True)
    """The pieces that were put right after the move."""
    next_team: str | None = field(default=None, kw_only=True)
    """The team that plays next, if that was put right too."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a turn such as "red 4 start-C3", or "red 4 start-C4 miscounted; blue G5-G6; white next"."""
        played, *afterwards = str(text).split(";")
        parts = played.split()
        miscounted = bool(parts) and parts[-1].lower() == _MISCOUNTED
        if miscounted:
            parts.pop()
        if len(parts) < 3:
            raise InputError(f'{text!r} is not a team, a roll and a move, such as "red 4 start-C3"')
        if (roll := parse_roll(parts[1])) == UNKNOWN:
            raise InputError("a turn that was played needs a known roll, not '?'")
        corrections = []
        next_team = None
        for remark in afterwards:
            words = remark.lower().split()
            if words[1:] == [_NEXT]:
                if next_team:
                    raise InputError("only one team can be next")
                next_team = parse_team(words[0])
            elif words:
                corrections.append(Correction.parse(remark))
        team = parse_team(parts[0])
        move = Move.parse(" ".join(parts[2:]))
        return cls(team, roll, move, miscounted=miscounted, corrections=tuple(corrections), next_team=next_team)

    @property
    def is_put_right(self) -> bool:
        """Whether the pieces, or whose turn it is, were put right after the move."""
        return bool(self.corrections or self.next_team)

    @property
    def is_by_the_rules(self) -> bool:
        """Whether there is neither a miscount nor a correction."""
        return not (self.miscounted or self.corrections or self.next_team)

    def __str__(self) -> str:
        played = f"{self.team} {self.roll} {self.move}"
        if self.miscounted:
            played += f" {_MISCOUNTED}"
        return "; ".join([played, *self._afterwards()]) if self.is_put_right else played

    def to_json(self) -> dict[str, Any]:
        """As the commands print it. Only a turn that is not by the rules has `miscounted` and `put_right`."""
        played = {"team": self.team, "roll": self.roll, "move": str(self.move), "path": list(map(str, self.path))}
        if self.is_by_the_rules:
            return played
        return {**played, "miscounted": self.miscounted, "put_right": self._afterwards()}

    def _afterwards(self) -> list[str]:
        remarks = [str(correction) for correction in self.corrections]
        if self.next_team:
            remarks.append(f"{self.next_team} {_NEXT}")
        return remarks
