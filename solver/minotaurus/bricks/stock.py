"""The shapes of bricks, the places where they fit, and the stock of them that someone has at hand."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple, Self

from minotaurus.board.spaces import TEAMS, Space
from minotaurus.errors import InputError, check_count

CORNER = "corner"
SQUARE = "2x2"
WIDE = "2x4"
STRAIGHT = {f"1x{length}": length for length in (1, 2, 3, 4, 6, 8, 10)}
STUDS = STRAIGHT | {CORNER: 3, SQUARE: 4, WIDE: 8}


def _rectangles(breadth: int, length: int) -> list[tuple[tuple[int, int], ...]]:
    sizes = dict.fromkeys([(breadth, length), (length, breadth)])
    return [tuple(product(range(height), range(width))) for height, width in sizes]


# Each way to lay a shape, as steps from its first space in reading order.
_TURNS: dict[str, list[tuple[tuple[int, int], ...]]] = {
    shape: _rectangles(1, length) for shape, length in STRAIGHT.items()
} | {
    CORNER: [((0, 0), (0, 1), (1, 0)), ((0, 0), (0, 1), (1, 1)), ((0, 0), (1, 0), (1, 1)), ((0, 0), (1, -1), (1, 0))],
    SQUARE: _rectangles(2, 2),
    WIDE: _rectangles(2, 4),
}


class Brick(NamedTuple):
    """A brick where it stands. Its spaces are in reading order, and so are sorted bricks."""

    spaces: tuple[Space, ...]
    shape: str

    def moved(self, by: Space) -> Self:
        return self._replace(spaces=tuple(Space(row + by.row, column + by.column) for row, column in self.spaces))

    def turned(self, far_corner: Space) -> Self:
        return self._replace(spaces=tuple(half_turn(space, far_corner) for space in reversed(self.spaces)))

    def __str__(self) -> str:
        if self.shape == CORNER:
            return " ".join(map(str, self.spaces))
        return ":".join(map(str, dict.fromkeys([self.spaces[0], self.spaces[-1]])))


def printed_shape(shape: str) -> str:
    return shape.replace("x", "\N{MULTIPLICATION SIGN}")


def half_turn(space: Space, far_corner: Space) -> Space:
    """Where a space lands after a half turn of the rectangle from A1 to the far corner."""
    return Space(far_corner.row - space.row, far_corner.column - space.column)


def footprints(shape: str) -> list[tuple[tuple[int, int], ...]]:
    return _TURNS[shape]


def bricks_from(first: Space, spaces: Collection[Space], shapes: Iterable[str]) -> Iterator[Brick]:
    """Every brick that lies within the spaces and begins on `first`."""
    row, column = first
    for shape in shapes:
        for steps in _TURNS[shape]:
            covered: list[Space] = []
            for down, across in steps:
                if (space := Space(row + down, column + across)) not in spaces:
                    break
                covered.append(space)
            else:
                yield Brick(tuple(covered), shape)


def connected_groups(spaces: Iterable[Space]) -> list[list[Space]]:
    """The groups of spaces that share sides, all in reading order. Touching corners do not connect."""
    unseen = set(spaces)
    groups = []
    for first in sorted(unseen):
        if first in unseen:
            unseen.remove(first)
            group = [first]
            for space in group:
                found = unseen.intersection(space.neighbours())
                unseen -= found
                group.extend(found)
            groups.append(sorted(group))
    return groups


HEDGES = "hedge"
BORDER = "border"
TEMPLE = "temple"
WALLS = "wall"
BASEPLATES = "baseplate"
OTHER = "other"
"""A loose brick in a colour that the game does not use."""
PASSAGE = "passage"
SHELTER = "shelter"
HERO = "hero"
MINOTAUR = "minotaur"
BRICK_USES = (HEDGES, BORDER, *TEAMS, TEMPLE, OTHER)
ANY_COLOUR = "any colour"
"""As an entry of a list of loose bricks: those of other colours may serve as hedges."""
MAX_BOXES = 99
MAX_COUNT = 99_999


@cache
def catalogue() -> dict[str, Any]:
    return tomllib.loads(files("minotaurus_resources").joinpath("box.toml").read_text(encoding="utf-8"))


class Part(NamedTuple):
    """A kind of part. A team's starting block and its area use the same bricks; walls and baseplates have no shape."""

    use: str
    shape: str = ""
    pair: int = 0
    """The number of the passage that a plate marks."""

    @classmethod
    def parse(cls, text: str) -> Self:
        words = text.lower().replace("\N{MULTIPLICATION SIGN}", "x").split()
        if words in ([WALLS], [BASEPLATES]):
            return cls(words[0])
        if len(words) == 1:
            words.insert(0, HEDGES)
        if len(words) != 2 or words[0] not in BRICK_USES or words[1] not in STUDS:
            raise InputError(
                f"{text.strip()!r} is not a part; write a hedge brick ({', '.join(STUDS)}), one of those after "
                f"{', '.join(BRICK_USES[1:-1])} or {OTHER}, or else {WALLS} or {BASEPLATES}"
            )
        return cls(words[0], words[1])

    @property
    def numbers(self) -> list[str]:
        """Those of the catalogue parts that make it up, from the bottom."""
        return list(catalogue()["numbers"][self.shape or self.use])

    @property
    def colour_codes(self) -> dict[str, Any]:
        """The colour's name, and its number in each catalogue. Passages take their colours in turn."""
        colours = catalogue()["passage_colours"] if self.use == PASSAGE else [catalogue()["colours"][self.use]]
        return dict(colours[(self.pair - 1) % len(colours)])

    @property
    def colour(self) -> str:
        return str(self.colour_codes["name"])

    @property
    def rank(self) -> tuple[int, int]:
        """Its place in a list of parts."""
        return (*BRICK_USES, WALLS, BASEPLATES).index(self.use), [*STUDS, ""].index(self.shape)

    def __str__(self) -> str:
        return self.shape if self.use == HEDGES else f"{self.use} {self.shape or self.pair or ''}".strip()


def in_order(counts: Mapping[Part, int]) -> dict[Part, int]:
    """Without the parts of which there are none."""
    return {part: counts[part] for part in sorted(counts, key=lambda part: part.rank) if counts[part] > 0}


@dataclass(frozen=True)
class Stock:
    counts: Mapping[Part, int] = field(hash=False)
    """A size that is listed, even with a count of 0, may also be used for extra bricks."""
    lendable: Mapping[Part, int] = field(default_factory=dict, hash=False)
    """Loose bricks in the colours of border, teams and temple, which serve as hedges if those leave them over."""

    @classmethod
    def of(cls, boxes: int = 1, own: str | Mapping[str, int] = "") -> Self:
        """Boxes of the game, and on top of them a list such as "1x1=4, border 1x6=2, wall=4"."""
        check_count("the number of boxes", boxes, MAX_BOXES, 0)
        if isinstance(own, Mapping):
            own = ", ".join(f"{part}={count}" for part, count in own.items())
        if not isinstance(own, str):
            raise InputError(f'pass the loose bricks as a list such as "1x1=4, 1x2=50", not {own!r}')
        counts = Counter({Part.parse(name): count * boxes for name, count in catalogue()["box"].items()})
        spare: Counter[Part] = Counter()
        entries = [entry.strip() for entry in re.split(r"[,\n]", re.sub(r"#.*", "", own))]
        any_colour = ANY_COLOUR in entries
        for entry in entries:
            if entry not in ("", ANY_COLOUR):
                name, _, count = entry.partition("=")
                if not re.fullmatch(r"[0-9]{1,5}", count.strip()):
                    raise InputError(
                        f"{entry[:40]!r} in the list of bricks is not a part and a count "
                        f"from 0 to {MAX_COUNT}, such as 1x2=10"
                    )
                part = Part.parse(name)
                part = Part(HEDGES, part.shape) if any_colour and part.use == OTHER else part
                counts[part] += int(count)
                if any_colour and part.shape and part.use != HEDGES:
                    spare[part] += int(count)
        return cls(dict(counts), in_order(spare))

    def lent_to_hedges(self, used: Mapping[Part, int]) -> Self:
        """With the loose bricks that are not among the `used` counted as hedge bricks."""
        counts = Counter(self.counts)
        for part, count in self.lendable.items():
            if (left := min(count, counts[part] - used.get(part, 0))) > 0:
                counts[part] -= left
                counts[Part(HEDGES, part.shape)] += left
        return type(self)(dict(counts))

    def shapes(self, use: str) -> dict[str, int]:
        return {part.shape: count for part, count in self.counts.items() if part.use == use}


def describe_stock(boxes: int, loose: bool) -> str:
    words = ["one box" if boxes == 1 else f"{boxes} boxes"] * (boxes > 0 or not loose) + ["the loose bricks"] * loose
    return " and ".join(words)
