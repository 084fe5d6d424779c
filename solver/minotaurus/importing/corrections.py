"""What a click on a space of a reading puts right."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from minotaurus.board.layout import GREEN, WALL_ACROSS, WALL_DOWN, pair_walls
from minotaurus.board.spaces import Space
from minotaurus.files.project import Setup
from minotaurus.game.moves import IN_TEMPLE
from minotaurus.game.position import ALL_AT_START
from minotaurus.importing.drawing import Drawing

_FLIPPED = {"flipped to green": "green", "flipped to hedge": "hedge"}
"""Two more signs, so that a correction holds whatever the drawing's own signs are taken to mean."""


def corrected(drawing: Drawing, clicks: Iterable[Space]) -> Drawing:
    """The drawing after a click on each of these spaces, none of which is then in doubt.

    A figure that is clicked goes back to where it starts, and a photographed wall is taken off. A doubtful figure moves
    to a doubtful space beside it that is clicked. Any other space turns from hedge to green, or to hedge.
    """
    for space in clicks:
        figures = figures_of(drawing.setup)
        doubtful = [at for at in space.neighbours() if at in figures and at in drawing.unsure]
        settled = {space}
        if drawing.setup and space in figures:
            drawing = replace(drawing, setup=_with_figure_moved(drawing.setup, space, None))
        elif drawing.setup and doubtful and space in drawing.unsure and _sign(drawing, space) == GREEN:
            drawing = replace(drawing, setup=_with_figure_moved(drawing.setup, doubtful[0], space))
            settled.add(doubtful[0])
        elif drawing.is_photograph and _sign(drawing, space) in (WALL_ACROSS, WALL_DOWN):
            rows = ["".join(sign if len(sign) == 1 else GREEN for sign in row) for row in drawing.cells]
            settled = set(next(wall for wall in pair_walls(rows) if space in wall))
            drawing = _painted(drawing, settled, "flipped to green")
        else:
            is_hedge = drawing.meanings[_sign(drawing, space)] == "hedge"
            drawing = _painted(drawing, settled, "flipped to green" if is_hedge else "flipped to hedge")
        drawing = replace(drawing, unsure=tuple(at for at in drawing.unsure if at not in settled))
    return drawing


def figures_of(setup: Setup | None) -> Mapping[Space, str]:
    """The team of the hero, or "minotaur", on each space that has a figure."""
    if setup is None:
        return {}
    groups = {**setup.heroes, "minotaur": setup.minotaurs}
    return {at: name for name, places in groups.items() for at in places if isinstance(at, Space)}


def _sign(drawing: Drawing, space: Space) -> str:
    return drawing.cells[space.row][space.column]


def _painted(drawing: Drawing, spaces: Iterable[Space], sign: str) -> Drawing:
    cells = [list(row) for row in drawing.cells]
    for row, column in spaces:
        cells[row][column] = sign
    return replace(drawing, cells=tuple(map(tuple, cells)), meanings={**drawing.meanings, **_FLIPPED})


def _with_figure_moved(setup: Setup, old: Space, new: Space | None) -> Setup | None:
    """None for `new` is the figure's start, and None is returned if no figure is left out in the labyrinth."""
    heroes = {
        team: tuple((new or ALL_AT_START[0]) if at == old else at for at in places)
        for team, places in setup.heroes.items()
    }
    minotaurs = tuple((new or IN_TEMPLE) if at == old else at for at in setup.minotaurs)
    moved = replace(setup, heroes=heroes, minotaurs=minotaurs)
    return moved if figures_of(moved) else None
