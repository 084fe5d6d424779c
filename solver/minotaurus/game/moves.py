"""Moves and turns, and their notation."""

from dataclasses import dataclass
from typing import Any, Final, Literal, Self

from minotaurus.board.spaces import Space, Wall, parse_team
from minotaurus.errors import InputError, MalformedMoveError
from minotaurus.game.rolls import UNKNOWN, parse_roll

START: Final = "start"
IN_TEMPLE: Final = "temple"
SPARE: Final = "spare"

HeroPlace = Space | Literal["start"]
MinotaurPlace = Space | Literal["temple"]
Origin = Space | Wall | Literal["start", "temple", "spare"]

_NAMED_ORIGINS: dict[str, Origin] = {START: START, IN_TEMPLE: IN_TEMPLE, SPARE: SPARE}


@dataclass(frozen=True)
class Move:
    """From where to where; the roll says what moved. Both ends are None for a pass."""

    origin: Origin | None = None
    destination: Space | Wall | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        ends = [end.strip().lower() for end in text.split("-")]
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
        parts = text.split(maxsplit=2)
        if len(parts) != 3:
            raise InputError(f'{text!r} is not a team, a roll and a move, such as "red 4 start-C3"')
        if (roll := parse_roll(parts[1])) == UNKNOWN:
            raise InputError("a turn that was played needs a known roll, not '?'")
        return cls(parse_team(parts[0]), roll, Move.parse(parts[2]))

    def __str__(self) -> str:
        return f"{self.team} {self.roll} {self.move}"

    def to_json(self) -> dict[str, Any]:
        return {"team": self.team, "roll": self.roll, "move": str(self.move), "path": list(map(str, self.path))}
