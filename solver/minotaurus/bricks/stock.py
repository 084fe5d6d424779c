"""The kinds of part that the game uses, and the stock of them that someone has at hand."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Self

from minotaurus.board.spaces import TEAMS
from minotaurus.bricks.shapes import STUDS
from minotaurus.errors import InputError, check_count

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
SET_NUMBER = re.compile(r"(?:set )?3841(?:-1)?", re.IGNORECASE)
"""The game's own number, which stands for a box in a list of parts."""
MAX_BOXES = 99
MAX_COUNT = 99_999


@cache
def catalogue() -> dict[str, Any]:
    """The contents of a box, and the shops' numbers for its parts and colours, from `resources/box.toml`."""
    return tomllib.loads(files("minotaurus_resources").joinpath("box.toml").read_text(encoding="utf-8"))


class Part(NamedTuple):
    """A kind of part. A team's starting block and its area use the same bricks; walls and baseplates have no shape."""

    use: str
    shape: str = ""
    pair: int = 0
    """The number of the passage that a plate marks."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a name such as "1x2", "border corner" or "wall". Raises `InputError` for any other."""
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
        """The catalogue numbers of the pieces that make it up, from the bottom."""
        return list(catalogue()["numbers"][self.shape or self.use])

    @property
    def colour_codes(self) -> dict[str, Any]:
        """The colour's name, and its number in each catalogue. Passages take their colours in turn."""
        colours = catalogue()["passage_colours"] if self.use == PASSAGE else [catalogue()["colours"][self.use]]
        return dict(colours[(self.pair - 1) % len(colours)])

    @property
    def colour(self) -> str:
        """The name of its colour, such as "lime"."""
        return str(self.colour_codes["name"])

    @property
    def rank(self) -> tuple[int, int]:
        """Its place in a list of parts."""
        return (*BRICK_USES, WALLS, BASEPLATES).index(self.use), [*STUDS, ""].index(self.shape)

    def __str__(self) -> str:
        return self.shape if self.use == HEDGES else f"{self.use} {self.shape or self.pair or ''}".strip()


def in_order(counts: Mapping[Part, int]) -> dict[Part, int]:
    """The counts in the order of a parts list, without the parts of which there are none."""
    return {part: counts[part] for part in sorted(counts, key=lambda part: part.rank) if counts[part] > 0}


@dataclass(frozen=True)
class Stock:
    """The parts that someone has to build with. Make one with `Stock.of`."""

    counts: Mapping[Part, int] = field(hash=False)
    """A size that is listed, even with a count of 0, may also be used for extra bricks."""
    lendable: Mapping[Part, int] = field(default_factory=dict, hash=False)
    """Loose bricks in the colours of border, teams and temple, which serve as hedges if those leave them over."""

    @classmethod
    def of(cls, boxes: int = 1, own: str | Mapping[str, int] = "") -> Self:
        """So many boxes of the game, and on top of them a list such as "1x1=4, border 1x6=2, wall=4".

        Entries are parted by commas or lines, and `#` begins a comment. "3841" or "3841=2" is so many more boxes.
        Raises `InputError` for a bad entry.
        """
        check_count("the number of boxes", boxes, MAX_BOXES, 0)
        if isinstance(own, Mapping):
            own = ", ".join(f"{part}={count}" for part, count in own.items())
        if not isinstance(own, str):
            raise InputError(f'pass the loose bricks as a list such as "1x1=4, 1x2=50", not {own!r}')
        counts = _in_boxes(boxes)
        lendable: Counter[Part] = Counter()
        without_comments = re.sub(r"#.*", "", own)
        entries = [entry.strip() for entry in re.split(r"[,\n]", without_comments)]
        any_colour = ANY_COLOUR in entries
        for entry in entries:
            if entry in ("", ANY_COLOUR):
                continue
            name, has_count, number = entry.partition("=")
            if SET_NUMBER.fullmatch(name.strip()):
                counts.update(_in_boxes(_parse_count(entry, number) if has_count else 1))
                continue
            count = _parse_count(entry, number)
            part = Part.parse(name)
            if any_colour and part.use == OTHER:
                part = Part(HEDGES, part.shape)
            counts[part] += count
            if any_colour and part.shape and part.use != HEDGES:
                lendable[part] += count
        return cls(dict(counts), in_order(lendable))

    def lent_to_hedges(self, used: Mapping[Part, int]) -> Self:
        """The stock with the lendable bricks that are not among the `used` counted as hedge bricks."""
        counts = Counter(self.counts)
        for part, count in self.lendable.items():
            left = min(count, counts[part] - used.get(part, 0))
            if left > 0:
                counts[part] -= left
                counts[Part(HEDGES, part.shape)] += left
        return type(self)(dict(counts))

    def with_at_least(self, owned: Mapping[Part, int]) -> Self:
        """The stock of someone who is known to own these parts, some or all of which it may count already."""
        counts = dict(self.counts)
        for part, count in owned.items():
            lent = 0
            if part.use == HEDGES:
                lent = sum(number for loose, number in self.lendable.items() if loose.shape == part.shape)
            counts[part] = max(counts.get(part, 0), count - lent)
        return type(self)(counts, self.lendable)

    def shapes(self, use: str) -> dict[str, int]:
        """How many bricks of each shape there are for one use, such as "hedge" or "red"."""
        return {part.shape: count for part, count in self.counts.items() if part.use == use}


def _in_boxes(boxes: int) -> Counter[Part]:
    return Counter({Part.parse(name): count * boxes for name, count in catalogue()["box"].items()})


def _parse_count(entry: str, count: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", count.strip()):
        raise InputError(
            f"{entry[:40]!r} in the list of bricks is not a part and a count from 0 to {MAX_COUNT}, such as 1x2=10"
        )
    return int(count)


def describe_stock(boxes: int, loose: bool) -> str:
    """A stock in words, such as "2 boxes and the loose bricks"."""
    in_boxes = "one box" if boxes == 1 else f"{boxes} boxes"
    if not loose:
        return in_boxes
    return f"{in_boxes} and the loose bricks" if boxes else "the loose bricks"
