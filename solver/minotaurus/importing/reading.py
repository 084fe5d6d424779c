"""Finding the mazes in a file: its content decides the reader, and the grid that is most like a maze comes first."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from minotaurus.board.layout import GREEN, MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.files.embedded import carried_design
from minotaurus.files.project import Project
from minotaurus.files.text import Text
from minotaurus.files.toml_reader import is_labyrinth
from minotaurus.importing.drawing import MAX_SIGNS, MAX_SPACES, OWN_MEANINGS, Drawing, Framing
from minotaurus.importing.formats.code import read_text_or_code
from minotaurus.importing.formats.ldraw import is_ldraw, read_ldraw
from minotaurus.importing.formats.refusals import refuse_code_without_grid, refuse_table_of_cells
from minotaurus.importing.formats.signatures import picture_format
from minotaurus.importing.formats.tiled import is_tiled, read_tiled
from minotaurus.importing.formats.workbook import read_workbook
from minotaurus.importing.guessing import legend_in, with_guessed_meanings, with_legend

_ZIP_START = b"PK\x03\x04"
_OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"

_LEAST_LIKENESS = 0.15
_PLAINLY_A_MAZE = 0.6
_NEARLY_AS_LIKELY = 0.8
_FEW_SIGNS = 4
_SPACES_OF_A_SMALL_MAZE = 80
"""A grid with fewer spaces is less likely to be the maze."""
_MOST_SPACES_JUDGED = 350_000


def read_mazes(
    data: bytes, framing: Framing | None = None, cell_width: int | None = None, known: Project | None = None
) -> list[Drawing]:
    """The mazes in a file, the likeliest first, each with a meaning for all its signs and a name of its own.

    `framing` is for a picture and `cell_width` for a text. `known` is a labyrinth that a photograph may well show.
    Raises `InputError` if there is no maze.
    """
    if design := carried_design(data):
        return [_drawing_of(design)]
    if is_picture(data):
        from minotaurus.importing.photos.reader import read_any_picture  # OpenCV is slow to import.

        drawing = read_any_picture(data, framing or Framing(), known)
        return [drawing if drawing.is_photograph else with_guessed_meanings(drawing)]
    if data.startswith(_OLD_WORKBOOK_START):
        raise InputError("this is an old or a locked workbook; save it as .xlsx or CSV")
    if data.startswith(_ZIP_START):
        return _ranked(_likely(_judged(read_workbook(data))), "the workbook's values, fills or borders")
    if is_tiled(data):
        return _ranked([layer for layer in _judged(read_tiled(data)) if layer.likeness], "the map's layers")
    return _ranked(_mazes_in_text(Text.decode(data).content, cell_width), "the text")


def may_hold_maze(data: bytes) -> bool:
    """Whether the data is worth importing. A picture or a workbook is not looked into, which would take long."""
    if is_picture(data) or (data.startswith(_ZIP_START) and b"xl/" in data):
        return True
    try:
        read_mazes(data)
    except InputError:
        return False
    return True


def is_picture(data: bytes) -> bool:
    """Whether the data begins as a picture does. A PDF and an SVG count as pictures."""
    return bool(picture_format(data))


def _drawing_of(design: Project) -> Drawing:
    cells = tuple(tuple(row) for row in design.layout.grid.split())
    meanings = {sign: OWN_MEANINGS[sign] for row in cells for sign in row}
    return Drawing(cells, form="the design that the file carries", meanings=meanings, design=design)


def _mazes_in_text(content: str, cell_width: int | None) -> list[Drawing]:
    if is_labyrinth(content):
        raise InputError("this is a TOML file, which needs no importing; open it as it is")
    if is_ldraw(content):
        return [with_guessed_meanings(read_ldraw(content))]
    refuse_table_of_cells(content)
    legend = legend_in(content)
    drawings = _judged(with_legend(drawing, legend) for drawing in read_text_or_code(content, cell_width))
    if likely := _likely(drawings):
        return likely
    # A grid of a few signs that is the whole text, but for a title, is meant as the maze however small or bare it is.
    lines = sum(1 for line in content.splitlines() if line.strip())
    whole = [drawing for drawing in drawings if len(drawing.signs) <= _FEW_SIGNS and drawing.height >= lines - 1]
    if not whole:
        refuse_code_without_grid(content)
    return whole


def _judged(found: Iterable[Drawing]) -> list[Drawing]:
    """The different grids that are within the limits, each with its meanings and its likeness to a maze.

    A grid that cannot be read is named in a note, or raises `InputError` if no other is like a maze.
    """
    drawings: dict[object, Drawing] = {}
    refusal = ""
    spaces_judged = 0
    for drawing in found:
        refusal = refusal or drawing.refusal
        if not _could_be_maze(drawing) or drawing.cells in drawings:
            continue
        spaces = drawing.width * drawing.height
        spaces_judged += spaces
        if spaces_judged > _MOST_SPACES_JUDGED:
            break
        guess = with_guessed_meanings(drawing)
        for_size = min(1, spaces / _SPACES_OF_A_SMALL_MAZE) ** 0.5
        drawings[drawing.cells] = replace(guess, likeness=guess.likeness * drawing.likeness * for_size)
    if not refusal:
        return list(drawings.values())
    if not any(drawing.likeness >= _PLAINLY_A_MAZE for drawing in drawings.values()):
        raise InputError(refusal)
    return [drawing.with_notes(f"Another grid was left out: {refusal}.") for drawing in drawings.values()]


def _could_be_maze(drawing: Drawing) -> bool:
    if min(drawing.width, drawing.height) < MIN_SIDE or len(drawing.signs) > MAX_SIGNS:
        return False
    is_empty_board = set(drawing.signs) == {GREEN}
    return is_empty_board or len(set(drawing.cells)) > 1


def _likely(drawings: list[Drawing]) -> list[Drawing]:
    return [drawing for drawing in drawings if drawing.likeness >= _LEAST_LIKENESS]


def _ranked(drawings: list[Drawing], searched: str) -> list[Drawing]:
    """The likeliest first. Of those that are nearly as likely as the best, the first in the file leads."""
    if not drawings:
        limits = f"of {MIN_SIDE} to {MAX_SPACES} spaces a side and up to {MAX_SIGNS} signs"
        raise InputError(f"there is no maze in {searched}, {limits}")
    if len(drawings) == 1 and drawings[0].name.startswith("line "):
        return [replace(drawings[0], name="")]
    named = []
    uses: Counter[str] = Counter()
    for drawing in drawings:
        uses[drawing.name] += 1
        is_repeated = uses[drawing.name] > 1
        named.append(replace(drawing, name=f"{drawing.name} ({uses[drawing.name]})") if is_repeated else drawing)
    good_enough = _NEARLY_AS_LIKELY * max(drawing.likeness for drawing in drawings)
    return sorted(named, key=lambda drawing: -min(drawing.likeness, good_enough))
