"""What a page of a cut-out stencil tells its user to do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from minotaurus.board import Layout, Space
from minotaurus.bricks import BORDER, CORNER, STUDS, Element, half_turn, last_space, printed_shape
from minotaurus.wording import counted
from minotaurus_editor.drawing.stencil.regions import Region

ADD_LATER = "add after lifting"
CUTTING = "Cut along the black lines and throw away the hatched parts. A grey tick shows where two bricks meet."


def count_by_size(pieces: Iterable[Element], kind: str) -> str:
    """Such as "4 of 1x8, 4 corners"."""
    shapes = Counter(piece.brick.shape for piece in set(pieces) if piece.kind == kind)
    return ", ".join(
        counted(shapes[shape], CORNER) if shape == CORNER else f"{shapes[shape]} of {printed_shape(shape)}"
        for shape in STUDS
        if shapes[shape]
    )


@dataclass(frozen=True)
class Directions:
    """What to do with one page of a cut-out stencil."""

    layout: Layout
    piece_at: Mapping[Space, Element]
    region: Region
    pieces: tuple[Element, ...]
    bridges: set[Element]
    half: bool
    first_page: bool

    def on_the_stencil(self, anchors: Sequence[Element], remarks: Sequence[str]) -> list[str]:
        """The numbered steps once it is cut, and then the remarks."""
        return [*_numbered(self._steps(anchors)), *remarks]

    def below_the_stencil(self, anchors: Sequence[Element]) -> list[str]:
        """The numbered steps from the cutting on."""
        return _numbered([CUTTING, *self._steps(anchors)])

    def _steps(self, anchors: Sequence[Element]) -> list[str]:
        region = self.region
        far_corner = last_space(self.layout)
        steps = []
        if self.first_page and (border := count_by_size(self.piece_at.values(), BORDER)):
            has_border_openings = any(piece.kind == BORDER for piece in self.pieces)
            where = ", where this has no opening for it" if has_border_openings else ""
            steps.append(f"Leave only the border standing, or build it{where}: {border}.")
        steps.append(f"Lay it this way up {self._place()}. {_anchor_words(anchors)}")
        openings = [piece for piece in self.pieces if piece not in self.bridges]
        if not openings:
            steps.append("There is nothing to press in here.")
        elif all(region.holds(space) for piece in openings for space in piece.spaces):
            steps.append("Press the bricks in through the openings, then lift it off.")
        else:
            steps.append("Press the bricks in through the openings (some reach past the edge), then lift it off.")
        if self.half:
            opposites = [self.piece_at[half_turn(piece.spaces[0], far_corner)] for piece in anchors]
            turned = region.turned(far_corner)
            steps.append(f"Give it a half turn, lay it on {turned} and build again. {_anchor_words(opposites)}")
        if len(openings) < len(self.pieces):
            steps.append(f"When no page is left to lay, set the bricks marked \u201c{ADD_LATER}\u201d.")
        features = {"passages": self.layout.passages, "shelters": self.layout.shelters}
        if marked := [name for name, places in features.items() if places]:
            steps.append(f"Last of all, put a small plate on the {' and '.join(marked)}.")
        return steps

    def _place(self) -> str:
        """Such as "at the top (B2:AE13)". The real board has no letters and numbers."""
        region = self.region
        down = _end_of(region.top, region.bottom, self.layout.height, "top", "bottom")
        across = _end_of(region.left, region.right, self.layout.width, "left", "right")
        if down is None or across is None or not (down or across):
            return f"on {region}"
        return f"at the {' '.join(filter(None, [down, across]))} ({region})"


def _end_of(start: int, stop: int, length: int, first: str, last: str) -> str | None:
    """The end of a side that a stretch reaches, but for the border. Empty for both ends, and None for neither."""
    return {(True, True): "", (True, False): first, (False, True): last}.get((start <= 1, stop >= length - 1))


def _numbered(steps: Iterable[str]) -> list[str]:
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def _anchor_words(anchors: Sequence[Element]) -> str:
    if not anchors:
        return "Hold it there with a spare brick against each of two corners."
    bricks = " and ".join(f"the {piece.name} on {piece.brick}" for piece in anchors)
    if len(anchors) == 1:
        return f"Anchor it with {bricks}, and a spare brick against the farthest corner."
    return f"Anchor it with {bricks}."
