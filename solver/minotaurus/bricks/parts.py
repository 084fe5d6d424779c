"""All the parts of a board, held against those at hand."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from minotaurus.board.layout import AREA, BASEPLATE_SIDE, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE as TEMPLE_SIGN, Layout
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.shapes import CORNER, SQUARE, STRAIGHT, Brick, half_turn, printed_shape
from minotaurus.bricks.stock import (
    BASEPLATES,
    BORDER,
    HEDGES,
    PASSAGE,
    SHELTER,
    TEMPLE,
    WALLS,
    Part,
    Stock,
    catalogue,
    in_order,
)
from minotaurus.bricks.tiling import Tiling, beyond_stock, tile, usable_shapes
from minotaurus.errors import InputError
from minotaurus.wording import counted
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy

TIME_LIMIT = 10.0
COLUMNS = ("part", "colour", "needed", "at hand", "missing")

_SHORT = ("1x1", "1x2", "1x3", "1x4")
ON_SALE = {HEDGES: _SHORT, BORDER: (*STRAIGHT, CORNER)} | dict.fromkeys([*TEAMS, TEMPLE], (*_SHORT, CORNER, SQUARE))
"""The shapes that an extra brick may have, besides those at hand."""


@dataclass(frozen=True)
class PartsList:
    """The bricks that build a board, where each lies, and which are missing from the stock."""

    layout: Layout
    stock: Stock
    tilings: Mapping[str, Tiling] = field(hash=False)
    """By the use of their bricks: hedge, border, each team's colour, temple."""
    stopped_by: StoppedBy | None = None

    @cached_property
    def needed(self) -> dict[Part, int]:
        """How many of each part the board takes, spare walls and baseplates included."""
        counts = {Part(use, shape): n for use, tiling in self.tilings.items() for shape, n in tiling.used.items()}
        counts[Part(WALLS)] = len(self.layout.walls) + self.layout.spare_walls
        counts[Part(BASEPLATES)] = len(baseplates(self.layout))
        return in_order(counts)

    @property
    def markers(self) -> dict[Part, int]:
        """The plates that mark passages and shelters. Anything small will do, so they are never missing."""
        plates = {Part(PASSAGE, pair=number): 2 for number in range(1, len(self.layout.passages) + 1)}
        if self.layout.shelters:
            plates[Part(SHELTER)] = len(self.layout.shelters)
        return plates

    @property
    def missing(self) -> dict[Part, int]:
        """How many of each part are needed beyond the stock."""
        return in_order(Counter(self.needed) - Counter(self.stock.counts))

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no fewer extra bricks will do."""
        return all(tiling.optimal for tiling in self.tilings.values())

    @property
    def buildable(self) -> bool | None:
        """Whether the stock builds the board. None if time ran out before either was proved."""
        if not self.missing:
            return True
        if any(part.use in (WALLS, BASEPLATES) for part in self.missing):
            return False
        if any(tiling.fewest_extra for tiling in self.tilings.values()):
            return False
        return None

    @property
    def verdict(self) -> str:
        """Whether the stock builds the board, or how many extra parts it takes, in a sentence."""
        parts = counted(sum(self.missing.values()), "extra part")
        stop = "time ran out" if self.stopped_by in (None, "time_limit") else "the count was stopped"
        if self.buildable is None:
            return f"{stop.capitalize()}: the board can be built with {parts}, and perhaps without."
        if self.buildable:
            return "The bricks at hand build the whole board."
        if not self.optimal:
            return f"The board takes {parts}; {stop}, so fewer may do."
        # A longer brick than these could stand in for two.
        sizes: dict[str, list[str]] = {}
        for use, tiling in self.tilings.items():
            if tiling.extra:
                sizes.setdefault(", ".join(usable_shapes(self.stock.shapes(use), ON_SALE[use])), []).append(use)
        among = "; ".join(f"{' and '.join(uses)} bricks of {shapes}" for shapes, uses in sizes.items())
        if among:
            return f"The board takes {parts}, and no fewer will do among {among}."
        return f"The board takes {parts}, and no fewer will do."

    def to_json(self) -> dict[str, Any]:
        """The list as `minotaurus parts --json` prints it."""

        def named(counts: Mapping[Part, int]) -> dict[str, int]:
            return {str(part): count for part, count in counts.items()}

        return {
            "buildable": self.buildable,
            "hedges": named({part: count for part, count in self.needed.items() if part.use == HEDGES}),
            "missing": named(self.missing),
            "parts": named(self.needed),
            "extra_bricks": [
                {"part": str(Part(use, brick.shape)), "spaces": list(map(str, brick.spaces))}
                for use, tiling in self.tilings.items()
                for brick in tiling.extra
            ],
            "markers": named(self.markers),
            "optimal": self.optimal,
            "stopped_by": self.stopped_by,
        }

    def rows(self) -> list[tuple[str, str, int, int | str, int | str]]:
        """The list as a table for people, under the headings `COLUMNS`."""
        at_hand = self.stock.counts
        missing = self.missing
        rows: list[tuple[str, str, int, int | str, int | str]] = [
            (f"{part.use} {part.shape}".strip(), part.colour, count, at_hand.get(part, 0), missing.get(part, ""))
            for part, count in self.needed.items()
        ]
        return rows + [(f"{part} plate", part.colour, count, "", "") for part, count in self.markers.items()]


def list_parts(
    layout: Layout,
    stock: Stock | None = None,
    *,
    symmetric: bool = False,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> PartsList:
    """Find the parts that build the whole board with the fewest beyond the `stock`, by default one box.

    A `symmetric` list lays its bricks the same after a half turn. At the time limit or a cancel the list is whole, but
    may not be `optimal`.
    """
    stock = stock or Stock.of()
    control = Control(time_limit, progress, cancel)
    if symmetric and not same_after_half_turn(layout):
        raise InputError("this labyrinth, with its walls, is not the same after a half turn, so it has no half to use")
    far_corner = last_space(layout) if symmetric else None
    regions = regions_by_use(layout)

    def lay(stock: Stock, use: str, far_corner: Space | None = None) -> Tiling:
        at_hand = stock.shapes(use)
        if any(part.use == use for part in stock.lendable):
            # What the boxes can build alone takes no loose brick from the hedges.
            boxed = {shape: count - stock.lendable.get(Part(use, shape), 0) for shape, count in at_hand.items()}
            tiling = tile(regions[use], boxed, ON_SALE[use], control, far_corner)
            if not tiling.extra:
                return tiling
        return tile(regions[use], at_hand, ON_SALE[use], control, far_corner)

    tilings = {team: lay(stock, team) for team in TEAMS}
    if far_corner:
        tilings = _teams_made_symmetric(layout, stock, tilings, control)
    # The hedges come last, as they may take all the time that there is.
    for use in TEMPLE, BORDER, HEDGES:
        control.report(f"laying the {use} bricks")
        if use == HEDGES and stock.lendable:
            stock = stock.lent_to_hedges(PartsList(layout, stock, tilings).needed)
        tilings[use] = lay(stock, use, far_corner)
    proved = all(tiling.optimal for tiling in tilings.values())
    return PartsList(layout, stock, tilings, None if proved and not control.interrupted else control.stopped_by)


def list_parts_within(control: Control, layout: Layout, stock: Stock, time_limit: float = TIME_LIMIT) -> PartsList:
    """`list_parts` as a step of longer work. Raises `OutOfTime` if that work's `control` has stopped."""
    parts = list_parts(layout, stock, time_limit=time_limit, cancel=SimpleNamespace(is_set=control.should_stop))
    if parts.stopped_by == "interrupt":
        raise KeyboardInterrupt
    control.check()
    return parts


def tile_hedges(
    layout: Layout,
    stock: Stock | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Tiling:
    """Tile just the hedges inside the border, as `list_parts` would."""
    if stock and stock.lendable:
        return list_parts(layout, stock, time_limit=time_limit, progress=progress, cancel=cancel).tilings[HEDGES]
    control = Control(time_limit, progress, cancel)
    return tile([split_border(layout)[0]], (stock or Stock.of()).shapes(HEDGES), ON_SALE[HEDGES], control)


def regions_by_use(layout: Layout) -> dict[str, list[Sequence[Space]]]:
    """The spaces to cover with the bricks of each use. No brick may lie in two regions, such as a block and an area."""
    hedges, border = split_border(layout)
    teams: dict[str, list[Sequence[Space]]] = {team: [layout.block(team), layout.area(team)] for team in TEAMS}
    return teams | {TEMPLE: [layout.spaces(TEMPLE_SIGN)], BORDER: [border], HEDGES: [hedges]}


def split_border(layout: Layout) -> tuple[list[Space], list[Space]]:
    """The hedge spaces within the grid, and those on its outer edge."""
    inner: list[Space] = []
    border: list[Space] = []
    for space in layout.spaces(HEDGE):
        if 0 < space.row < layout.height - 1 and 0 < space.column < layout.width - 1:
            inner.append(space)
        else:
            border.append(space)
    return inner, border


def last_space(layout: Layout) -> Space:
    """The bottom right space, which is the `far_corner` of a half turn."""
    return Space(layout.height - 1, layout.width - 1)


def same_after_half_turn(layout: Layout) -> bool:
    """Whether the labyrinth, with its walls, looks the same upside down. The teams may change places."""
    far_corner = last_space(layout)
    walls = {frozenset(wall) for wall in layout.walls}
    if walls != {frozenset(half_turn(space, far_corner) for space in wall) for wall in walls}:
        return False
    signs = "".join(layout.rows)
    pairs = set(zip(signs, reversed(signs), strict=True))
    kinds = [GREEN, HEDGE, TEMPLE_SIGN, OFF_BOARD, "".join(BLOCK.values()), "".join(AREA.values())]
    each_sign_has_one_image = len(pairs) == len(dict(pairs))
    kinds_match = all(any(sign in kind and image in kind for kind in kinds) for sign, image in pairs)
    return each_sign_has_one_image and kinds_match


def _teams_made_symmetric(
    layout: Layout, stock: Stock, tilings: Mapping[str, Tiling], control: Control
) -> dict[str, Tiling]:
    """Each block and area is built like the one that lies half a turn away."""
    far_corner = last_space(layout)
    bricks: list[Brick] = []
    for team, tiling in tilings.items():
        for sign in BLOCK[team], AREA[team]:
            spaces = layout.spaces(sign)
            opposite_sign = layout[half_turn(spaces[0], far_corner)] if spaces else ""
            if opposite_sign == sign:
                bricks += tile([spaces], stock.shapes(team), ON_SALE[team], control, far_corner).bricks
            elif sign < opposite_sign:
                own = [brick for brick in tiling.bricks if layout[brick.spaces[0]] == sign]
                bricks += own + [brick.turned(far_corner) for brick in own]
    symmetric = {}
    for team, tiling in tilings.items():
        laid = tuple(sorted(brick for brick in bricks if layout[brick.spaces[0]] in (BLOCK[team], AREA[team])))
        symmetric[team] = Tiling(laid, beyond_stock(laid, stock.shapes(team)), tiling.fewest_extra)
    return symmetric


def baseplates(layout: Layout, first: Space | None = None) -> list[Space]:
    """The top left space of each baseplate. They lie edge to edge, and an empty one is left out.

    `first` is where any one of them lies, by default in the board's top left corner.
    """
    if not (corners := board_corners(layout)):
        return []
    top, left = first or corners[0]
    plates = set()
    for row, signs in enumerate(layout.rows):
        for column in range(left % -BASEPLATE_SIDE, layout.width, BASEPLATE_SIDE):
            if signs[max(column, 0) : column + BASEPLATE_SIDE].strip(OFF_BOARD):
                plates.add(Space(row - (row - top) % BASEPLATE_SIDE, column))
    return sorted(plates)


def studs_of(plates: Iterable[Space]) -> list[Space]:
    """All the spaces of the baseplates that have these top left corners."""
    side = range(BASEPLATE_SIDE)
    return [Space(top + down, left + across) for top, left in plates for down in side for across in side]


def board_corners(layout: Layout) -> tuple[Space, Space] | None:
    """The top left and bottom right of the least rectangle that holds the board's spaces. None if it has none."""
    rows = {row: signs for row, signs in enumerate(layout.rows) if signs.strip(OFF_BOARD)}
    if not rows:
        return None
    left = min(len(signs) - len(signs.lstrip(OFF_BOARD)) for signs in rows.values())
    right = max(len(signs.rstrip(OFF_BOARD)) - 1 for signs in rows.values())
    return Space(min(rows), left), Space(max(rows), right)


def marking_notes(layout: Layout, minotaurs: int = 1) -> list[str]:
    """How to show, with real bricks, what the box has no parts for."""
    notes = []
    plate = f"{printed_shape('1x1')} plate"
    if passages := sorted(layout.passages):
        pairs = [
            f"{number} is {Part(PASSAGE, pair=number).colour}, on {first} and {second}"
            for number, (first, second) in enumerate(passages, 1)
        ]
        notes.append(
            f"Mark both mouths of a passage with a round {plate} of one colour: {'; '.join(pairs)}. "
            "If a wall covers a mouth, put the plate on the wall."
        )
        if len(passages) > len(catalogue()["passage_colours"]):
            notes.append("Some passages share a colour, so write their numbers on stickers.")
    if shelters := sorted(layout.shelters):
        places = ", ".join(map(str, shelters))
        notes.append(f"Mark each shelter with a square {Part(SHELTER).colour} {plate}: {places}.")
    if minotaurs > 1:
        notes.append(f"The box has one Minotaur. For {minotaurs - 1} more, use any spare figure or a black brick.")
    return notes
