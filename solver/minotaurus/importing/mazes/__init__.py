"""Finding the mazes in whatever people bring. `signs` judges what each reader finds, and the likeliest comes first."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from minotaurus.board.layout import MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.files.drawings import MAX_SIGNS, MAX_SPACES, OWN_MEANINGS, Drawing, Framing
from minotaurus.files.embedded import can_carry_design, carried_design
from minotaurus.files.text import Text
from minotaurus.files.toml_reader import is_labyrinth
from minotaurus.importing.mazes.layers import is_tiled, read_tiled, read_workbook
from minotaurus.importing.mazes.signs import guessed, legend_in, with_legend
from minotaurus.importing.mazes.text import read_text

_LEAST_LIKENESS = 0.15
_NEARLY = 0.8
_MOST_SPACES_JUDGED = 350_000


def read_mazes(data: bytes, framing: Framing | None = None, cell_width: int | None = None) -> list[Drawing]:
    """At least one, each with a meaning for all its signs and a name of its own."""
    if design := carried_design(data):
        cells = tuple(map(tuple, design.layout.grid.split()))
        meanings = {sign: OWN_MEANINGS[sign] for row in cells for sign in row}
        return [Drawing(cells, form="the design that the file carries", meanings=meanings, design=design)]
    if is_picture(data):
        from minotaurus.importing.mazes.pictures import read_picture  # numpy and Pillow are slow to import.

        return [guessed(read_picture(data, framing or Framing()))]
    if can_carry_design(data):
        raise InputError("the file carries no design of the Workshop's; save it as a PNG picture, and import that")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or a locked workbook; save it as .xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return _ranked(read_workbook(data), "there is no maze in the workbook's values, fills or borders")
    if is_tiled(data):
        return _ranked(read_tiled(data), "there is no maze in the map's tile layers", least=0)
    if is_labyrinth(content := Text.decode(data).content):
        raise InputError("this is a TOML file, which needs no importing; open it as it is")
    legend = legend_in(content)
    return _ranked((with_legend(it, legend) for it in read_text(content, cell_width)), "there is no maze in the text")


def may_hold_maze(data: bytes) -> bool:
    """A picture or a workbook is not looked into, which would take long."""
    if is_picture(data) or (data.startswith(b"PK\x03\x04") and b"xl/" in data):
        return True
    try:
        return bool(read_mazes(data))
    except InputError:
        return False


def is_picture(data: bytes) -> bool:
    is_bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    is_webp = data.startswith(b"RIFF") and data[8:12] == b"WEBP"
    return is_bitmap or is_webp or data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"))


def _ranked(found: Iterable[Drawing], refusal: str, least: float = _LEAST_LIKENESS) -> list[Drawing]:
    """Of those that are nearly as likely as the best, the first in the file leads."""
    drawings: dict[object, Drawing] = {}
    names: Counter[str] = Counter()
    spaces = 0
    for drawing in found:
        height = len(drawing.cells)
        width = len(drawing.cells[0])
        is_grid = min(height, width) >= MIN_SIDE and len(set(drawing.cells)) > 1 and len(drawing.signs) <= MAX_SIGNS
        if not is_grid or drawing.cells in drawings:
            continue
        if (spaces := spaces + height * width) > _MOST_SPACES_JUDGED:
            break
        judged = guessed(drawing)
        likeness = judged.likeness * drawing.likeness * min(1, height * width / 80) ** 0.5
        if likeness >= least:
            names[drawing.name] += 1
            name = drawing.name + f" ({names[drawing.name]})" * (names[drawing.name] > 1)
            drawings[drawing.cells] = replace(judged, likeness=likeness, name=name)
    if not drawings:
        raise InputError(f"{refusal}, of {MIN_SIDE} to {MAX_SPACES} spaces a side and up to {MAX_SIGNS} signs")
    if len(drawings) == 1:
        return [replace(only, name="" if only.name.startswith("line ") else only.name) for only in drawings.values()]
    best = max(drawing.likeness for drawing in drawings.values())
    return sorted(drawings.values(), key=lambda drawing: -min(drawing.likeness, _NEARLY * best))
