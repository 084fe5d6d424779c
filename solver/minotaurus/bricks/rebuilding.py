"""From the labyrinth that stands to another, with the fewest bricks taken off and put on.

Whatever stands is known to be owned. No rebuild takes more extra bricks than building afresh would, and within that
the moves are fewest. The baseplates may be turned, and a board of another size may lie in any corner of them, or round
the old temple. A border that has room for the whole board inside it stays as a frame. Walls do not count, since every
game moves them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, starmap
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE, OFF_BOARD, TEMPLE as TEMPLE_SIGN, Layout
from minotaurus.board.spaces import Space
from minotaurus.bricks.elements import Element, bricks_of, markers_of
from minotaurus.bricks.parts import ON_SALE, PartsList, baseplates, board_corners, list_parts, regions_by_use
from minotaurus.bricks.shapes import STUDS, Brick
from minotaurus.bricks.standing import Standing
from minotaurus.bricks.stock import BORDER, TEMPLE, WALLS, Stock
from minotaurus.bricks.tiling import Tiling, retile, usable_shapes
from minotaurus.work.control import Cancel, Control, Progress


@dataclass(frozen=True)
class Rebuild:
    """What stays, what comes off and what goes on. All places are those of the new labyrinth's grid."""

    start: Standing
    """What stands at first, once it is turned."""
    quarter_turns: int
    """How far to turn the baseplates clockwise before beginning."""
    parts: PartsList
    frame: tuple[Element, ...]
    """The old border, if it stays round a smaller board. It is among the `staying`, but not among the `parts`."""
    staying: tuple[Element, ...]
    coming_off: tuple[Element, ...]
    going_on: tuple[Element, ...]
    """With the walls that the old labyrinth did not have."""
    usual_walls: tuple[Element, ...]
    """The walls that both labyrinths have. They are set up with the figures, as before any game."""
    optimal: bool = False
    """Whether it is proved that no fewer moves will do."""

    @property
    def moves(self) -> int:
        """The number of bricks that are taken off, and of those that are put on."""
        return len(self.coming_off) + sum(element.kind != WALLS for element in self.going_on)


class _Placing(NamedTuple):
    """One way to lay the new labyrinth over what stands."""

    start: Standing
    quarter_turns: int


def plan_rebuild(
    standing: Standing,
    layout: Layout,
    stock: Stock,
    time_limit: float | None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Rebuild:
    """The rebuild with the fewest moves, or at the time limit or a cancel the best that was found.

    There must be a baseplate standing, and a space in the layout.
    """
    control = Control(time_limit, progress, cancel)
    half_the_time = None if time_limit is None else time_limit / 2
    owned = stock.with_at_least(standing.parts)
    afresh = list_parts(layout, owned, time_limit=half_the_time, progress=progress, cancel=cancel)
    planner = _Planner(afresh, control)
    placings = list(_placings(standing, layout))
    # Among equals the earliest placing wins, which is the one that needs no turning.
    hopeful = sorted((planner.fewest_moves(placing.start), number) for number, placing in enumerate(placings))
    found: dict[tuple[int, int], Rebuild] = {}
    tried_all = True
    for fewest, number in hopeful:
        if found and (fewest, number) > min(found):
            break
        if found and control.should_stop():
            tried_all = False
            break
        rebuild = planner.rebuild(placings[number])
        found[rebuild.moves, number] = rebuild
    best = found[min(found)]
    # Bricks that may serve in any colour are shared out as for a fresh build, and another sharing might save a move.
    proved = tried_all and not owned.lendable and all(rebuild.optimal for rebuild in found.values())
    return replace(best, optimal=proved or best.moves == hopeful[0][0])


def _placings(standing: Standing, layout: Layout) -> Iterator[_Placing]:
    """Each turn of the baseplates, with each place on them for the new board that takes no more of them."""
    plates_needed = len(baseplates(layout))
    for quarter_turns in range(4):
        for shift in dict.fromkeys(_shifts(standing, layout)):
            start = standing.moved(shift)
            plates = baseplates(layout, start.plates[0])
            if len(plates) <= plates_needed or set(plates) <= set(start.plates):
                yield _Placing(start, quarter_turns)
        standing = standing.quarter_turned()


def _shifts(standing: Standing, layout: Layout) -> Iterator[Space]:
    """How far to slide what stands, to have the board in a corner, in a corner of the border, or round the temple."""
    corners = board_corners(layout)
    assert corners
    first, last = corners
    rows, columns = zip(*standing.plates, strict=True)
    top, bottom = min(rows), max(rows) + BASEPLATE_SIDE - 1
    left, right = min(columns), max(columns) + BASEPLATE_SIDE - 1
    has_room_inside = last.row - first.row <= bottom - top - 2 and last.column - first.column <= right - left - 2
    has_border = any(element.kind == BORDER for element in standing.elements)
    for inset in (0, 1) if has_border and has_room_inside else (0,):
        downs = first.row - top - inset, last.row - bottom + inset
        acrosses = first.column - left - inset, last.column - right + inset
        yield from starmap(Space, product(downs, acrosses))
    old_temple = [space for element in standing.elements if element.kind == TEMPLE for space in element.spaces]
    if old_temple and (new_temple := layout.spaces(TEMPLE_SIGN)):
        old, new = min(old_temple), min(new_temple)
        yield Space(new.row - old.row, new.column - old.column)


class _Planner:
    """Chooses the bricks of one new labyrinth, for any placing."""

    def __init__(self, afresh: PartsList, control: Control) -> None:
        self._afresh = afresh
        self._control = control
        self._regions = regions_by_use(afresh.layout)
        self._region_at = {
            space: (use, number)
            for use, regions in self._regions.items()
            for number, region in enumerate(regions)
            for space in region
        }
        self._retiled: dict[tuple[str, frozenset[Brick], bool], tuple[Tiling, bool]] = {}
        """A border, and any symmetric board, pose the same question at each turn."""

    def fewest_moves(self, start: Standing) -> int:
        """A lower bound: the bricks that are in the way come off, and the largest there are fill what is bare."""
        moves = sum(bool(element.part.shape) for element in start.elements) - len(self._frame(start))
        for use, fitting in self._fitting(start).items():
            bare = sum(map(len, self._regions[use])) - sum(len(brick.spaces) for brick in fitting)
            largest = max(STUDS[shape] for shape in usable_shapes(self._afresh.stock.shapes(use), ON_SALE[use]))
            moves += math.ceil(bare / largest) - len(fitting)
        return moves

    def rebuild(self, placing: _Placing) -> Rebuild:
        """The best rebuild for this placing."""
        afresh = self._afresh
        tilings = {}
        optimal = True
        frame = self._frame(placing.start)
        for use, fitting in self._fitting(placing.start).items():
            problem = use, fitting, use == BORDER and bool(frame)
            if problem not in self._retiled:
                self._control.report(f"choosing the {use} bricks that can stay")
                at_hand = afresh.stock.shapes(use)
                for element in frame if use == BORDER else ():
                    at_hand[element.brick.shape] -= 1
                self._retiled[problem] = retile(
                    self._regions[use], fitting, afresh.tilings[use], at_hand, ON_SALE[use], self._control
                )
            tilings[use], proved = self._retiled[problem]
            optimal = optimal and proved
        parts = replace(afresh, tilings=tilings)
        before = placing.start.elements
        after = [*frame, *bricks_of(parts), *markers_of(parts.layout)]
        kept = _with_what_is_under(before) & _with_what_is_under(after)
        stays = {pile[-1] for pile in kept}
        same = [element for element in after if (element.brick, element.part) in stays]
        marked = parts.layout.marked
        usual_walls = [element for element in same if element.kind == WALLS and marked.isdisjoint(element.spaces)]
        return Rebuild(
            placing.start,
            placing.quarter_turns,
            parts,
            frame,
            staying=tuple(element for element in same if element not in usual_walls),
            coming_off=tuple(it for it in before if it.kind != WALLS and (it.brick, it.part) not in stays),
            going_on=tuple(element for element in after if (element.brick, element.part) not in stays),
            usual_walls=tuple(usual_walls),
            optimal=optimal,
        )

    def _frame(self, start: Standing) -> tuple[Element, ...]:
        """The standing border, if all of it is clear of the new board and that can do without its bricks."""
        afresh = self._afresh
        border = tuple(element for element in start.elements if element.kind == BORDER)
        is_clear = all(afresh.layout[space] == OFF_BOARD for element in border for space in element.spaces)
        spare = Counter(afresh.stock.shapes(BORDER)) - afresh.tilings[BORDER].used
        return border if is_clear and Counter(element.brick.shape for element in border) <= spare else ()

    def _fitting(self, start: Standing) -> dict[str, frozenset[Brick]]:
        """For each use, the standing bricks that the new labyrinth could keep: those wholly on their own colour."""
        fitting: dict[str, set[Brick]] = {use: set() for use in self._regions}
        for element in start.elements:
            region, *others = {self._region_at.get(space) for space in element.spaces}
            if region and not others and region[0] == element.part.use:
                fitting[element.part.use].add(element.brick)
        return {use: frozenset(bricks) for use, bricks in fitting.items()}


def _with_what_is_under(elements: Iterable[Element]) -> set[Sequence[object]]:
    """Each part in its place, after those that it lies on. A plate on a wall can only stay if the wall does."""
    piles: dict[Space, list[object]] = defaultdict(list)
    found: set[Sequence[object]] = set()
    for element in elements:
        for space in element.spaces:
            piles[space].append((element.brick, element.part))
        found.add(tuple(piles[element.spaces[0]]))
    return found
