"""From somebody's maze to a labyrinth. Nothing is assumed that the user is not shown."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minotaurus.board.layout import DEFAULT_SPARE_WALLS, HEDGE, MAX_SIDE, Layout
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.parts import baseplates
from minotaurus.bricks.stock import WALLS, Part, Stock
from minotaurus.design.repairing.proposals import repair
from minotaurus.design.validation import check
from minotaurus.errors import ConflictError, InputError, check_count, check_type
from minotaurus.files.atomic import PathLike
from minotaurus.files.drawings import MAX_CELL_WIDTH, Drawing, Framing, sign_name
from minotaurus.files.project import Project
from minotaurus.files.storage import checked_path, errors_naming, read_large_file
from minotaurus.importing.additions import ADDITIONS, Marks, has_frame, with_two_ways
from minotaurus.importing.legend import draw, given_meanings
from minotaurus.importing.scaling import fitted, needs_fitting, widened
from minotaurus.wording import counted, did_you_mean, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy

__all__ = ["ADDITIONS", "Imported", "import_drawing", "import_maze"]

FIT = "fit"
REPAIR = "repair"
OFFERS = {
    FIT: "Fit it to the baseplate",
    **{name: addition.offer for name, addition in ADDITIONS.items()},
    REPAIR: "Repair it, so that the box builds it",
}
"""In the order in which they are made."""
MAX_CORRIDOR = 8
TIME_LIMIT = 20.0


@dataclass(frozen=True)
class Imported:
    project: Project
    notes: tuple[str, ...]
    """What was decided on the way."""
    offers: tuple[str, ...]
    """The additions that the drawing could do with, whether or not they were made."""
    missing: tuple[str, ...]
    """Those that were not."""
    signs: Mapping[str, str]
    used: Mapping[str, int]
    """How often each sign stands in the drawing."""
    summary: str
    """How the file was read."""
    layer: str = ""
    layers: tuple[str, ...] = ()
    """The names of all the grids in the file, the likeliest first."""
    stopped_by: StoppedBy | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "signs": dict(self.signs),
            "grid": self.project.layout.grid.split(),
            "notes": self.notes,
            "missing": self.missing,
            "valid": check(self.project).valid,
            "spare_walls": self.project.layout.spare_walls,
            "summary": self.summary,
            "layer": self.layer,
            "layers": self.layers,
            "stopped_by": self.stopped_by,
        }


def import_maze(
    path: PathLike,
    *,
    signs: Mapping[str, str] | None = None,
    add: str | Iterable[str] = (),
    corridor: int = 1,
    layer: str | int | None = None,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] = (),
    cell_width: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Imported:
    """Read the maze in a picture, a workbook, a Tiled map, code or text, in the likeliest way. Raises `FileError`.

    `signs` overrides the guessed meanings. `add` names additions, or is "all", or "game" for fitting and repair too.
    `layer` picks one of several grids by its name or number. `size` and `corners` say where a picture's maze lies,
    and `cell_width` how many characters of a text make a space.
    """
    from minotaurus.importing.mazes import read_mazes

    path = checked_path(path, "the path of a maze")
    wanted = parse_additions(add)
    framing = _framing(size, corners)
    check_type("signs", signs, Mapping | None, "a meaning for each sign, such as {'X': 'hedge'}")
    check_type("layer", layer, str | int | None, "a name or a number")
    check_count("corridor", corridor, MAX_CORRIDOR)
    check_count("cell_width", 1 if cell_width is None else cell_width, MAX_CELL_WIDTH)
    Control(time_limit, progress, cancel)  # Checks them.
    with errors_naming(path):
        drawings = read_mazes(read_large_file(path), framing, cell_width)
        drawing = drawings[0] if layer is None else _layer_named(drawings, str(layer))
        if framing != Framing() and not drawing.framing:
            raise InputError("a size and corners are for a picture of a maze")
        meanings = {**drawing.meanings, **given_meanings(drawing, signs or {})}
        if layer is None and (others := [repr(it.name) for it in drawings[1:] if it.likeness > 0.6 * drawing.likeness]):
            more = listed(others[:6] + [f"{len(others) - 6} more"] * (len(others) > 6))
            drawing = replace(
                drawing, notes=(*drawing.notes, f"The file has other layers that could be mazes: {more}.")
            )
        result = import_drawing(drawing, meanings, wanted, corridor, time_limit, progress, cancel)
    return replace(result, layers=tuple(other.name for other in drawings))


def import_drawing(
    drawing: Drawing,
    meanings: Mapping[str, str],
    wanted: Collection[str] = (),
    corridor: int = 1,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Imported:
    """`meanings` must cover every sign. `wanted` names the offers to take, if they are needed."""
    size = f"{len(drawing.cells[0])} x {len(drawing.cells)} spaces"
    summary = f"Read {f'{drawing.name!r} ' * bool(drawing.name)}as {drawing.form or 'a drawing in text'}: {size}."
    used = {sign_name(sign): count for sign, count in drawing.signs.items()}
    drawing = widened(drawing, meanings, corridor)
    if is_fitted := FIT in wanted and needs_fitting(drawing, meanings):
        drawing = fitted(drawing, meanings)
    elif max(len(drawing.cells), len(drawing.cells[0])) > MAX_SIDE:
        raise InputError(
            f"the maze takes {len(drawing.cells[0])} x {len(drawing.cells)} spaces, and boards go up to "
            f"{MAX_SIDE} x {MAX_SIDE}; fitting it to the baseplate would keep its middle"
        )
    project, notes = _drawn(drawing, meanings)
    layout = project.layout
    needed = []
    marks = _marks(drawing, meanings, notes, is_fitted)
    for name, addition in ADDITIONS.items():
        # The outside would run in through a wide entrance.
        if name == "outline" and (drawing.form or corridor > 1 or is_fitted) and has_frame(layout):
            continue
        if addition.is_needed(layout):
            needed.append(name)
            if name in wanted:
                before = layout
                layout = addition.make(layout, marks)
                marks = marks.moved((layout.width - before.width) // 2)
                notes.append(addition.done)
    project = replace(project, layout=layout)
    stopped_by = None
    notes += _unfinished_teams(layout)
    if REPAIR in wanted:
        if "temple" in needed and (opened := with_two_ways(layout)) != layout:
            gaps = counted(len(layout.spaces(HEDGE)) - len(opened.spaces(HEDGE)), "hedge")
            notes.append(f"Taking out {gaps} gives every team two ways to the temple.")
            project = replace(project, layout=opened)
        try:
            boxes = len(baseplates(layout))
            done = repair(project, buildable=True, boxes=boxes, time_limit=time_limit, progress=progress, cancel=cancel)
            project = done.project
            stopped_by = done.stopped_by
            notes.append(done.summary)
        except ConflictError as conflict:
            notes.append(f"It was not repaired: {conflict}.")
    signs = {sign_name(sign): meaning for sign, meaning in meanings.items()}
    missing = tuple(name for name in needed if name not in wanted)
    return Imported(
        project, tuple(notes), tuple(needed), missing, signs, used, summary, drawing.name, stopped_by=stopped_by
    )


def parse_additions(given: str | Iterable[str]) -> list[str]:
    check_type("add", given, Iterable, 'names such as ["border", "temple"]')
    words = " ".join([given] if isinstance(given, str) else map(str, given)).lower().replace(",", " ").split()
    groups = {"all": list(ADDITIONS), "game": list(OFFERS)}
    if strangers := [word for word in words if word not in (*OFFERS, *groups)]:
        raise InputError(f"cannot add {strangers[0]!r}; it is not one of {listed([*OFFERS, *groups])}")
    return [name for word in words for name in groups.get(word, [word])]


def _framing(size: Any, corners: Any) -> Framing:
    try:
        width, height = size or (0, 0)
        framing = Framing(tuple((float(x), float(y)) for x, y in corners), size and (int(width), int(height)))
    except (TypeError, ValueError, OverflowError):
        raise InputError("size must be (width, height) in spaces, and corners four points (x, y) in pixels") from None
    return framing


def _layer_named(drawings: list[Drawing], wanted: str) -> Drawing:
    names = {drawing.name.lower(): drawing for drawing in drawings}
    numbers = {str(number): drawing for number, drawing in enumerate(drawings, 1)}
    # A sheet's name alone stands for its likeliest reading.
    sheets = {name.rpartition(" ")[0]: drawing for name, drawing in reversed(names.items())}
    if found := (sheets | numbers | names).get(wanted.lower()):
        return found
    hint = did_you_mean(wanted, names) or f"; those with one are {listed([repr(it.name) for it in drawings][:20])}"
    raise InputError(f"there is no layer {wanted!r} with a maze on it{hint}")


def _drawn(drawing: Drawing, meanings: Mapping[str, str]) -> tuple[Project, list[str]]:
    layout, wall_notes = draw(drawing, meanings)
    notes = [*drawing.notes, *wall_notes]
    if design := drawing.design:
        if (layout.width, layout.height) == (design.layout.width, design.layout.height):
            return replace(design, layout=replace(design.layout, rows=layout.rows, walls=layout.walls)), notes
        notes += ["Its passages and shelters were left out, since its size changed."] * bool(design.layout.marked)
        return replace(design, layout=replace(layout, spare_walls=design.layout.spare_walls)), notes
    if (spares := max(0, Stock.of().counts[Part(WALLS)] - len(layout.walls))) < DEFAULT_SPARE_WALLS:
        layout = replace(layout, spare_walls=spares)
        notes.append(
            f"It has {counted(len(layout.walls), 'wall')}, which leaves {counted(spares, 'spare')} in the box."
        )
    return Project(layout=layout, name=drawing.title), notes


def _marks(drawing: Drawing, meanings: Mapping[str, str], notes: list[str], is_fitted: bool) -> Marks:
    if is_fitted:
        if {"start", "goal"} & set(meanings.values()):
            notes.append("The start and the goal are green, and the blocks and the temple go where the box has them.")
        return Marks([], [], in_corners=True)

    def places(wanted: str, use: str) -> list[Space]:
        if signs := [sign for sign, meaning in meanings.items() if meaning == wanted]:
            notes.append(f"{listed(list(map(repr, signs)))} is the {wanted}: green, and the place for {use}.")
        return [Space(y, x) for y, row in enumerate(drawing.cells) for x, sign in enumerate(row) if sign in signs]

    return Marks(places("start", "a starting block"), places("goal", "the temple"))


def _unfinished_teams(layout: Layout) -> list[str]:
    notes = []
    for team in TEAMS:
        if bool(layout.block(team)) != bool(layout.area(team)):
            parts = "a starting block but no area" if layout.block(team) else "an area but no starting block"
            notes.append(f"{team.capitalize()} has {parts}, so it cannot play.")
    return notes
