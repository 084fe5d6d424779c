"""A stencil worked out: its pages, what is paper on each, and what is written where. Nothing is drawn here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from minotaurus.board import HEDGE, OFF_BOARD, TEMPLE, Layout, Space
from minotaurus.bricks import (
    EXTRA_SIGN,
    Element,
    PartsList,
    Standing,
    Stock,
    bricks_of,
    half_turn,
    last_space,
    list_parts,
    marking_notes,
)
from minotaurus.design import rules
from minotaurus.errors import InputError
from minotaurus.files import Project
from minotaurus.wording import counted
from minotaurus.work import Cancel, Progress
from minotaurus_editor.drawing.pages.paper import A4, MARGIN, NARROW_MARGIN, Paper
from minotaurus_editor.drawing.stencil.bridges import find_bridges
from minotaurus_editor.drawing.stencil.cutting import CutOut, cut_out
from minotaurus_editor.drawing.stencil.directions import Directions
from minotaurus_editor.drawing.stencil.regions import (
    FOOTER,
    HEADER,
    PITCH,
    SIDE_STRIP,
    Calibration,
    Region,
    room_on,
    split,
)

CUT_OUT = "cutout"
BUILD_MAP = "map"
KINDS = {CUT_OUT: "Cut-out stencil", BUILD_MAP: "Build map"}
REMARK_SIZE = 2.9
DIRECTION_SIZES = 4.4, 4.0, 3.6
OVERVIEW = 26.0
"""The side of the small plan that shows where a page lies."""
ABOVE_DIRECTIONS = 12.0
"""The part of a footer that has the ruler and the note on scale."""


@dataclass(frozen=True, kw_only=True)
class StencilOptions:
    """Which stencil is wanted. Making one that cannot be raises `InputError`."""

    kind: str = CUT_OUT
    half: bool = False
    """Only half the board, to be used again after a half turn."""
    one_page: bool = False
    """A build map that is scaled to fit."""
    paper: Paper | None = A4
    """None is one sheet of whatever size the board has."""
    calibration: Calibration = field(default_factory=Calibration)
    stock: Stock = field(default_factory=Stock.of)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"{self.kind!r} is not a kind of stencil; the kinds are {CUT_OUT} and {BUILD_MAP}")
        if self.half and self.kind != CUT_OUT:
            raise InputError("only a cut-out stencil can be a half; a build map shows the whole board")
        if self.one_page and (self.kind != BUILD_MAP or self.paper is None):
            raise InputError("only a build map on paper can be fitted to one page; a stencil has to be true to scale")

    @property
    def name(self) -> str:
        """What such a stencil is called, as a heading."""
        return "Half stencil" if self.half else KINDS[self.kind]


@dataclass(frozen=True)
class StencilPage:
    """The part of the board on one sheet. Its `cutting` is None for a build map."""

    number: int
    region: Region
    landscape: bool
    pieces: tuple[Element, ...]
    cutting: CutOut | None
    has_remarks: bool
    directions: tuple[str, ...]
    """Those below the stencil. A page that has no room there has them between its openings, in small type."""
    footer: float
    """The millimetres that it needs below the board, without the remarks."""


@dataclass(frozen=True)
class Stencil:
    """A stencil or build map, ready to be drawn. Make one with `plan_stencil`."""

    project: Project
    title: str
    options: StencilOptions
    parts: PartsList
    sheets: tuple[StencilPage, ...]
    notes: tuple[str, ...]
    """What the user should know before printing."""
    remarks: tuple[str, ...]
    """For the players: how to mark what the box has no parts for, and the rules that are not the rulebook's."""

    @property
    def layout(self) -> Layout:
        """The labyrinth that it builds."""
        return self.parts.layout

    @property
    def finished(self) -> Standing:
        """What stands once it has been followed."""
        return Standing.of(self.parts, self.title)

    @property
    def page_count(self) -> int:
        """The number of printed pages. Remarks that fit below no part of the board get a page of their own."""
        if self.remarks and not any(sheet.has_remarks for sheet in self.sheets):
            return len(self.sheets) + 1
        return len(self.sheets)

    @property
    def summary(self) -> str:
        """Such as "a cut-out stencil on 2 pages of A4"."""
        kind = self.options.name.lower()
        paper = self.options.paper
        if paper is None:
            return f"a {kind} in one piece"
        said = f"a {kind} on {counted(self.page_count, 'page')} of {paper.name}"
        return f"{said}, not to scale" if self.options.one_page else said

    @cached_property
    def piece_at(self) -> dict[Space, Element]:
        """The brick or wall on each space that has one."""
        return _by_space(self.parts)

    def opposite(self, piece: Element) -> Element:
        """What goes through the same opening of a half stencil once it is turned."""
        return self.piece_at[half_turn(piece.spaces[0], last_space(self.layout))]


def plan_stencil(
    project: Project,
    title: str,
    options: StencilOptions,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Stencil:
    """Choose the bricks, split the board over pages, and place the openings and labels on each.

    Raises `InputError` for a board with no spaces, or for a half of one that is not symmetric.
    """
    layout = project.layout
    parts = list_parts(layout, options.stock, symmetric=options.half, progress=progress, cancel=cancel)
    piece_at = _by_space(parts)
    remarks = _remarks(project, in_pieces=options.kind == CUT_OUT and options.paper is None)
    regions = _split_over_pages(layout, options, set(piece_at.values()))
    bridges = None
    if options.kind == CUT_OUT:
        bridges = find_bridges(regions, piece_at, last_space(layout) if options.half else None)
    sheets = []
    for number, region in enumerate(regions, 1):
        pieces = tuple(sorted({piece_at[space] for space in region.spaces() if space in piece_at}))
        landscape = _lies_sideways(region, options)
        cutting = None
        below: list[str] = []
        footer = FOOTER
        if bridges is not None:
            directions = Directions(layout, piece_at, region, pieces, bridges, options.half, number == 1)
            cut = partial(cut_out, region, pieces, piece_at, bridges, layout.marked, options.half)
            if needed := _footer_for(directions.below_the_stencil(pieces[:2]), region, landscape, options):
                footer = needed
                cutting = cut(lambda _: [])
                below = directions.below_the_stencil(cutting.labelling.anchors)
            else:
                # What a machine cuts has no margin for the remarks.
                cutting = cut(partial(directions.on_the_stencil, remarks=() if options.paper else remarks))
        has_remarks = _has_room_for(remarks, region, landscape, options, footer)
        sheets.append(StencilPage(number, region, landscape, pieces, cutting, has_remarks, tuple(below), footer))
    notes = _notes(parts, bridges or set())
    directions_of = [sheet.cutting.labelling.directions for sheet in sheets if sheet.cutting]
    if options.paper is None and any(box is None for each in directions_of for _, box in each):
        notes.append("The stencil has no room for all its directions; the PDF has them.")
    if options.half and parts.missing:
        whole = list_parts(layout, options.stock, cancel=cancel)
        more = sum(parts.missing.values()) - sum(whole.missing.values())
        if more > 0:
            notes.append(f"Two equal halves take {counted(more, 'extra brick')} more than the whole stencil does.")
    return Stencil(project, title, options, parts, tuple(sheets), tuple(notes), remarks)


def _by_space(parts: PartsList) -> dict[Space, Element]:
    return {space: piece for piece in bricks_of(parts) for space in piece.spaces}


def _remarks(project: Project, in_pieces: bool) -> tuple[str, ...]:
    # A stencil prints the design, so a position's head starts are none of its business.
    changes = rules(Project(layout=project.layout, rules=project.rules)).changes
    # In pieces, they find room between the openings.
    groups = [[change] for change in changes] if in_pieces else [list(changes)]
    changed = [f"Not as in the rulebook: {' '.join(group)}" for group in groups if group]
    return (*marking_notes(project.layout, project.rules.minotaurs), *changed)


def text_height(texts: Sequence[str], width: float, size: float) -> float:
    """The millimetres that paragraphs need. It is an estimate without fonts; text that needs more is set smaller."""
    return sum(math.ceil(len(text) * size * 0.52 / width) for text in texts) * size * 1.2


def _room_below(region: Region, landscape: bool, options: StencilOptions, margin: float) -> tuple[float, float]:
    """The width and height that are left on a page below the board."""
    assert options.paper
    width, height = (side - 2 * margin for side in options.paper.size(landscape))
    height /= options.calibration.stretch(landscape)[1]
    return width - SIDE_STRIP, height - HEADER - SIDE_STRIP - region.height * PITCH


def _footer_for(directions: Sequence[str], region: Region, landscape: bool, options: StencilOptions) -> float | None:
    """The height of a footer that has the directions in large type. None if the page has no room for one."""
    if options.paper is None:
        return None
    width, height = _room_below(region, landscape, options, NARROW_MARGIN)
    width -= 2 * (MARGIN - NARROW_MARGIN) + OVERVIEW
    heights = (ABOVE_DIRECTIONS + text_height(directions, width, size) for size in DIRECTION_SIZES)
    return next((max(needed, FOOTER) for needed in heights if needed <= height), None)


def _has_room_for(
    remarks: Sequence[str], region: Region, landscape: bool, options: StencilOptions, footer: float
) -> bool:
    if options.paper is None or options.one_page:
        return bool(remarks)
    width, height = _room_below(region, landscape, options, MARGIN)
    return 0 < text_height(remarks, width, REMARK_SIZE) <= height - footer


def _lies_sideways(region: Region, options: StencilOptions) -> bool:
    if options.one_page:
        return region.width > 1.4 * region.height
    return options.paper is not None and not room_on(options.paper, False, options.calibration).holds(region)


def _split_over_pages(layout: Layout, options: StencilOptions, pieces: set[Element]) -> list[Region]:
    whole = _covered_region(layout, options.kind)
    choices = [whole]
    if options.half:
        choices = [whole._replace(bottom=whole.bottom - whole.height // 2)]
        choices.append(whole._replace(right=whole.right - whole.width // 2))
    if options.paper is None or options.one_page:
        return choices[:1]
    upright, sideways = [room_on(options.paper, landscape, options.calibration) for landscape in (False, True)]
    bricks = [piece.spaces for piece in pieces]
    temple = layout.spaces(TEMPLE)
    splits = [
        [
            part
            for part in split(choice, upright, sideways, bricks, temple)
            if any(layout[space] != OFF_BOARD for space in part.spaces())
        ]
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


def _notes(parts: PartsList, bridges: set[Element]) -> list[str]:
    notes = []
    if extra := sum(len(tiling.extra) for tiling in parts.tilings.values()):
        notes.append(f"It uses {counted(extra, 'extra brick')}, marked {EXTRA_SIGN}.")
    if bridges:
        notes.append(
            f"Paper bridges hold the stencil together: add {counted(len(bridges), 'marked brick')} after lifting it."
        )
    return notes
