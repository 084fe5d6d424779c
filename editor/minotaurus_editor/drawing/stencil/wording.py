"""The words round the board on a printed page."""

from collections import Counter

from minotaurus.design.bricks.parts import last_space
from minotaurus.design.bricks.shapes import CORNER, STUDS, printed_shape
from minotaurus.design.bricks.stock import BORDER, HEDGES, WALLS
from minotaurus.wording import counted
from minotaurus_editor.drawing.stencil.cutout import ADD_LATER
from minotaurus_editor.drawing.stencil.pieces import EXTRA_SIGN, Piece
from minotaurus_editor.drawing.stencil.plan import Cutting, Sheet, Stencil
from minotaurus_editor.drawing.stencil.sheet import RULER, Calibration

_DOT = " \N{MIDDLE DOT} "


def page_label(stencil: Stencil, sheet: Sheet) -> str:
    return _DOT.join([stencil.options.name, f"page {sheet.number} of {len(stencil.sheets)}", str(sheet.region)])


def scale_note(calibration: Calibration) -> str:
    note = "Print at actual size (100 %), not fitted to the page."
    if calibration == Calibration():
        return f"{note} If a ruler is not {RULER:g} mm, enter what both measure and print again."
    return f"{note} Corrected for a printer that made A {calibration.ruler_a:g} mm and B {calibration.ruler_b:g} mm."


def instructions(stencil: Stencil, sheet: Sheet) -> list[str]:
    return _cutting_steps(stencil, sheet, sheet.cutting) if sheet.cutting else _map_steps(stencil)


def _cutting_steps(stencil: Stencil, sheet: Sheet, cutting: Cutting) -> list[str]:
    if not cutting.paper:
        return ["Every space of this part is built on, so there is no paper to keep. The build map shows its bricks."]
    anchors = list(cutting.labelling.anchors)
    upright = "arrow to the top" if cutting.labelling.banners else "the same way up as on this page"
    steps = [
        "Cut along the black lines and throw away the hatched parts. A grey tick shows where two bricks meet.",
        f"Lay the stencil on {sheet.region}, {upright}. {_anchor_words(anchors)}",
        _pressing_words(sheet, cutting),
    ]
    if stencil.options.half:
        turned = sheet.region.turned(last_space(stencil.layout))
        twins = [stencil.twin(piece) for piece in anchors]
        steps.append(f"Give it a half turn, lay it on {turned} and build again. {_anchor_words(twins)}")
    if cutting.bridges:
        steps.append(f"When no page is left to lay, set the bricks marked \u201c{ADD_LATER}\u201d.")
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    if len(cutting.labelling.labels) < len(cutting.openings):
        lines[-1] += " The build map names the bricks that have no room for a label."
    if any(piece.extra for piece in stencil.piece_at.values()):
        lines[-1] += f" {EXTRA_SIGN} marks an extra brick."
    return lines


def _pressing_words(sheet: Sheet, cutting: Cutting) -> str:
    if not cutting.openings:
        return "There is nothing to press in here."
    overhang = any(not sheet.region.holds(space) for piece in cutting.openings for space in piece.spaces)
    return f"Press the bricks in through the openings{' (some reach past the edge)' * overhang}, then lift it off."


def _anchor_words(anchors: list[Piece]) -> str:
    bricks = " and ".join(f"the {piece.name} on {piece.brick}" for piece in anchors)
    return [
        "Hold it there with a spare brick against each of two corners.",
        f"Anchor it with {bricks}, and a spare brick against the farthest corner.",
        f"Anchor it with {bricks}.",
    ][len(anchors)]


def _map_steps(stencil: Stencil) -> list[str]:
    pieces = set(stencil.piece_at.values())
    counts = []
    for kind, name in (HEDGES, "Hedges"), (BORDER, "Border"):
        shapes = Counter(piece.brick.shape for piece in pieces if piece.kind == kind)
        if listed := [_count(shapes[shape], shape) for shape in STUDS if shapes[shape]]:
            counts.append(f"{name}: {', '.join(listed)}.")
    walls = sum(piece.kind == WALLS for piece in pieces)
    counts.append(f"Walls: {walls} on the board, {stencil.layout.spare_walls} spare.")
    lines = [" ".join(counts)]
    if len(stencil.sheets) > 1:
        lines.append("To join the pages, trim along the dashed lines and match the round marks.")
    return lines


def _count(count: int, shape: str) -> str:
    return counted(count, CORNER) if shape == CORNER else f"{count} of {printed_shape(shape)}"
