"""A stencil worked out: its pages, what is paper on each, and what is written where. Nothing is drawn here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from minotaurus.board.layout import HEDGE, OFF_BOARD, Layout
from minotaurus.board.spaces import Space
from minotaurus.design.bricks import Stock, half_turn
from minotaurus.design.parts import PartsList, last_space, list_parts
from minotaurus.errors import InputError
from minotaurus.search.control import Cancel, Progress
from minotaurus.wording import counted
from minotaurus_editor.drawing.paper import A4, Paper
from minotaurus_editor.drawing.stencil.cutting import CutOut, cut_out, find_bridges
from minotaurus_editor.drawing.stencil.pieces import EXTRA_SIGN, PlacedBrick, pieces_of
from minotaurus_editor.drawing.stencil.regions import Calibration, Region, room_on, split

CUT_OUT, BUILD_MAP = "cutout", "map"
KINDS = {CUT_OUT: "Cut-out stencil", BUILD_MAP: "Build map"}


@dataclass(frozen=True, kw_only=True)
class StencilOptions:
    kind: str = CUT_OUT
    half: bool = False
    paper: Paper | None = A4
    """None is one sheet of whatever size the board has."""
    calibration: Calibration = field(default_factory=Calibration)
    stock: Stock = field(default_factory=Stock.of)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"{self.kind!r} is not a kind of stencil; the kinds are {CUT_OUT} and {BUILD_MAP}")
        if self.half and self.kind != CUT_OUT:
            raise InputError("only a cut-out stencil can be a half; a build map shows the whole board")

    @property
    def name(self) -> str:
        return "Half stencil" if self.half else KINDS[self.kind]


@dataclass(frozen=True)
class StencilPage:
    number: int
    region: Region
    landscape: bool
    pieces: tuple[PlacedBrick, ...]
    cutting: CutOut | None


@dataclass(frozen=True)
class Stencil:
    title: str
    options: StencilOptions
    parts: PartsList
    sheets: tuple[StencilPage, ...]
    notes: tuple[str, ...]
    """What the user should know before printing."""

    @property
    def layout(self) -> Layout:
        return self.parts.layout

    @property
    def summary(self) -> str:
        """Such as "a cut-out stencil on 2 pages of A4"."""
        kind, count, paper = self.options.name.lower(), len(self.sheets), self.options.paper
        return f"a {kind} on {counted(count, 'page')} of {paper.name}" if paper else f"a {kind} in one piece"

    @cached_property
    def piece_at(self) -> dict[Space, PlacedBrick]:
        return _by_space(self.parts)

    def twin(self, piece: PlacedBrick) -> PlacedBrick:
        """What goes through the same opening of a half stencil once it is turned."""
        return self.piece_at[half_turn(piece.spaces[0], last_space(self.layout))]


def plan_stencil(
    layout: Layout,
    title: str,
    options: StencilOptions,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Stencil:
    parts = list_parts(layout, options.stock, symmetric=options.half, progress=progress, cancel=cancel)
    piece_at = _by_space(parts)
    regions = _split_over_pages(layout, options)
    bridges = None
    if options.kind == CUT_OUT:
        bridges = find_bridges(regions, piece_at, last_space(layout) if options.half else None)
    sheets = []
    for number, region in enumerate(regions, 1):
        pieces = tuple(sorted({piece_at[space] for space in region.spaces() if space in piece_at}))
        cutting = None if bridges is None else cut_out(region, pieces, piece_at, bridges, options.half)
        landscape = options.paper is not None and not room_on(options.paper, False, options.calibration).holds(region)
        sheets.append(StencilPage(number, region, landscape, pieces, cutting))
    notes = _notes(parts, bridges or set())
    if options.half and parts.missing:
        whole = list_parts(layout, options.stock, cancel=cancel)
        if (more := sum(parts.missing.values()) - sum(whole.missing.values())) > 0:
            notes.append(f"Two equal halves take {counted(more, 'extra brick')} more than the whole stencil does.")
    return Stencil(title, options, parts, tuple(sheets), tuple(notes))


def _by_space(parts: PartsList) -> dict[Space, PlacedBrick]:
    return {space: piece for piece in pieces_of(parts) for space in piece.spaces}


def _split_over_pages(layout: Layout, options: StencilOptions) -> list[Region]:
    whole = _covered_region(layout, options.kind)
    choices = [whole]
    if options.half:
        choices = [whole._replace(bottom=whole.bottom - whole.height // 2)]
        choices.append(whole._replace(right=whole.right - whole.width // 2))
    if options.paper is None:
        return choices[:1]
    rooms = [room_on(options.paper, landscape, options.calibration) for landscape in (False, True)]
    splits = [
        [part for part in split(choice, *rooms) if any(layout[space] != OFF_BOARD for space in part.spaces())]
        for choice in choices
    ]
    return min(splits, key=len)


def _covered_region(layout: Layout, kind: str) -> Region:
    """The board without empty rows and columns round it. A cut-out also lies inside each side that has a border."""
    left_out = {OFF_BOARD, HEDGE} if kind == CUT_OUT else {OFF_BOARD}

    def extent(lines: list[set[str]]) -> tuple[int, int]:
        ends = (0, len(lines) - 1)
        kept = [index for index, signs in enumerate(lines) if signs - (left_out if index in ends else {OFF_BOARD})]
        if not kept:
            raise InputError("the board has no spaces to print")
        return kept[0], kept[-1] + 1

    top, bottom = extent([set(row) for row in layout.rows])
    left, right = extent([set(column) for column in zip(*layout.rows, strict=True)])
    return Region(top, left, bottom, right)


def _notes(parts: PartsList, bridges: set[PlacedBrick]) -> list[str]:
    notes = []
    if extra := sum(len(tiling.extra) for tiling in parts.tilings.values()):
        notes.append(f"It uses {counted(extra, 'extra brick')}, marked {EXTRA_SIGN}.")
    if bridges:
        notes.append(
            f"Paper bridges hold the stencil together: add {counted(len(bridges), 'marked brick')} after lifting it."
        )
    return notes
