"""From somebody's maze to a labyrinth. Nothing is assumed that the user is not shown."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minotaurus.board.layout import DEFAULT_SPARE_WALLS, HEDGE, MAX_SIDE, Layout
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.stock import WALLS, Part, Stock
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError, InputError, check_count, check_type
from minotaurus.files.atomic import PathLike
from minotaurus.files.project import Project, Setup
from minotaurus.files.storage import checked_path, errors_naming, read_large_file
from minotaurus.importing.additions import ADDITIONS, Marks, has_frame, with_two_ways
from minotaurus.importing.drawing import MAX_CELL_WIDTH, Drawing, Framing, sign_name
from minotaurus.importing.legend import given_meanings, layout_of
from minotaurus.importing.reading import read_mazes
from minotaurus.importing.scaling import fitted, needs_fitting, widened
from minotaurus.wording import counted, did_you_mean, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy

FIT = "fit"
REPAIR = "repair"
OFFERS = {
    FIT: "Fit it to the baseplate",
    **{name: addition.offer for name, addition in ADDITIONS.items()},
    REPAIR: "Repair it, so that the box builds it",
}
"""All that can be done to a maze, by the names that `add` takes, in the order in which it is done."""
MAX_CORRIDOR = 8
TIME_LIMIT = 20.0
_MOST_LAYERS_NAMED = 6


@dataclass(frozen=True)
class Imported:
    """A labyrinth that was made from a maze, with how the maze was read and what was done to it."""

    project: Project
    notes: tuple[str, ...]
    """What was decided on the way."""
    offers: tuple[str, ...]
    """The additions that the drawing could do with, whether or not they were made."""
    missing: tuple[str, ...]
    """The offers that were not made."""
    signs: Mapping[str, str]
    """What each sign was taken to mean."""
    used: Mapping[str, int]
    """How often each sign stands in the drawing."""
    summary: str
    """How the file was read."""
    layer: str = ""
    """The name of the grid that was taken, if the file has several."""
    layers: tuple[str, ...] = ()
    """The names of all the grids in the file, the likeliest first."""
    stopped_by: StoppedBy | None = None
    unsure: tuple[Space, ...] = ()
    """The spaces of a photograph that could not be made out clearly, and that the user should look at."""

    def to_json(self) -> dict[str, Any]:
        """What `import --json` prints."""
        return {
            "signs": dict(self.signs),
            "grid": self.project.layout.grid.split(),
            "notes": self.notes,
            "unsure": [str(space) for space in self.unsure],
            "missing": self.missing,
            "valid": first_error(self.project) is None,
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
    """Read the maze in a photograph, a picture, a workbook, a map, code or text. Raises `FileError`.

    `signs` overrides the guessed meanings. `add` names additions, or is "all", or "game" for fitting and repair too.
    `layer` picks one of several grids by its name or number. `size` and `corners` say where a picture's maze lies,
    and `cell_width` how many characters of a text make a space.
    """
    wanted = parse_additions(add)
    check_count("corridor", corridor, MAX_CORRIDOR)
    Control(time_limit, progress, cancel)  # Checks them before any work is done.
    drawing = find_maze(path, signs=signs, layer=layer, size=size, corners=corners, cell_width=cell_width)
    with errors_naming(os.fsdecode(path)):
        return import_drawing(drawing, drawing.meanings, wanted, corridor, time_limit, progress, cancel)


def find_maze(
    path: PathLike,
    *,
    signs: Mapping[str, str] | None = None,
    layer: str | int | None = None,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] = (),
    cell_width: int | None = None,
) -> Drawing:
    """The first half of `import_maze`, with the same arguments: the maze in a file, with a meaning for every sign."""
    path = checked_path(path, "the path of a maze")
    framing = _framing(size, corners)
    check_type("signs", signs, Mapping | None, "a meaning for each sign, such as {'X': 'hedge'}")
    check_type("layer", layer, str | int | None, "a name or a number")
    if cell_width is not None:
        check_count("cell_width", cell_width, MAX_CELL_WIDTH)
    with errors_naming(path):
        drawings = read_mazes(read_large_file(path), framing, cell_width)
        drawing = _likeliest_layer(drawings) if layer is None else _layer_named(drawings, str(layer))
        if framing != Framing() and not drawing.framing:
            raise InputError("a size and corners are for a picture of a maze")
        given = given_meanings(drawing, signs or {})
    return replace(drawing.with_confirmed(given), layers=tuple(other.name for other in drawings))


def import_drawing(
    drawing: Drawing,
    meanings: Mapping[str, str],
    wanted: Collection[str] = (),
    corridor: int = 1,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Imported:
    """The second half of `import_maze`: make a labyrinth of a drawing. Raises `InputError`.

    `meanings` must cover every sign. `wanted` names the `OFFERS` to take, where the maze needs them.
    """
    # 1. Bring it to size.
    if drawing.is_photograph and corridor > 1:
        raise InputError("a photograph is read at the baseplate's size, so its ways cannot be widened")
    scaled = widened(drawing, meanings, corridor)
    is_fitted = FIT in wanted and needs_fitting(scaled, meanings)
    if is_fitted:
        scaled = fitted(scaled, meanings)
    elif max(scaled.width, scaled.height) > MAX_SIDE:
        raise InputError(
            f"the maze takes {scaled.width} x {scaled.height} spaces, and boards go up to "
            f"{MAX_SIDE} x {MAX_SIDE}; fitting it to the baseplate would keep its middle"
        )

    # 2. Turn its signs into the Workshop's.
    project, notes = _project_of(scaled, meanings)
    marks = _marks(scaled, meanings, is_fitted or drawing.is_photograph, notes)

    # 3. Add what it lacks.
    layout = project.layout
    needed = []
    for name, addition in ADDITIONS.items():
        # A maze with a frame has no outside, which would only run in through a wide entrance.
        if not addition.is_needed(layout) or (name == "outline" and has_frame(layout)):
            continue
        needed.append(name)
        if name in wanted:
            old_width = layout.width
            layout = addition.make(layout, marks)
            marks = marks.moved((layout.width - old_width) // 2)
            notes.append(addition.done)
    project = replace(project, layout=layout)
    notes += _unfinished_teams(layout)

    # 4. Repair it.
    stopped_by = None
    if REPAIR in wanted:
        # These bring the tiling, the bots and numpy with them.
        from minotaurus.bricks.parts import baseplates
        from minotaurus.design.repairing.proposals import repair

        if "temple" in needed:
            project = _with_ways_to_the_temple(project, notes)
        try:
            boxes = len(baseplates(layout))
            done = repair(project, buildable=True, boxes=boxes, time_limit=time_limit, progress=progress, cancel=cancel)
            project = done.project
            stopped_by = done.stopped_by
            notes.append(done.summary)
        except ConflictError as conflict:
            notes.append(f"It was not repaired: {conflict}.")

    unsure = drawing.unsure if (layout.width, layout.height) == (drawing.width, drawing.height) else ()
    if unsure:
        notes.append(f"Compare {listed([str(space) for space in unsure])} with the picture, which is not clear there.")
    which = f"{drawing.name!r} " if drawing.name else ""
    return Imported(
        project=project,
        notes=tuple(notes),
        offers=tuple(needed),
        missing=tuple(name for name in needed if name not in wanted),
        signs={sign_name(sign): meaning for sign, meaning in meanings.items()},
        used={sign_name(sign): count for sign, count in drawing.signs.items()},
        summary=f"Read {which}as {drawing.form}: {drawing.width} x {drawing.height} spaces.",
        layer=drawing.name,
        layers=drawing.layers,
        stopped_by=stopped_by,
        unsure=unsure,
    )


def parse_additions(given: str | Iterable[str]) -> list[str]:
    """The names of the `OFFERS` that the user asks for, with "all" and "game" spelt out. Raises `InputError`."""
    check_type("add", given, Iterable, 'names such as ["border", "temple"]')
    text = given if isinstance(given, str) else " ".join(map(str, given))
    groups = {"all": list(ADDITIONS), "game": list(OFFERS)}
    names = []
    for word in text.lower().replace(",", " ").split():
        if word not in OFFERS and word not in groups:
            raise InputError(f"cannot add {word!r}; it is not one of {listed([*OFFERS, *groups])}")
        names += groups.get(word, [word])
    return names


def _framing(size: Any, corners: Any) -> Framing:
    try:
        points = tuple((float(x), float(y)) for x, y in corners)
        if not size:
            return Framing(points)
        width, height = size
        return Framing(points, (int(width), int(height)))
    except (TypeError, ValueError, OverflowError):
        raise InputError("size must be (width, height) in spaces, and corners four points (x, y) in pixels") from None


def _likeliest_layer(drawings: list[Drawing]) -> Drawing:
    """The first, with a note on any others that come near it."""
    best, *others = drawings
    rivals = [repr(other.name) for other in others if other.likeness > 0.6 * best.likeness]
    if not rivals:
        return best
    named = rivals[:_MOST_LAYERS_NAMED]
    if len(rivals) > len(named):
        named.append(f"{len(rivals) - len(named)} more")
    return best.with_notes(f"The file has other layers that could be mazes: {listed(named)}.")


def _layer_named(drawings: list[Drawing], wanted: str) -> Drawing:
    names = {drawing.name.lower(): drawing for drawing in drawings}
    numbers = {str(number): drawing for number, drawing in enumerate(drawings, 1)}
    # A sheet's name alone stands for its likeliest reading.
    sheets = {name.rpartition(" ")[0]: drawing for name, drawing in reversed(names.items())}
    if found := (sheets | numbers | names).get(wanted.lower()):
        return found
    choices = listed([repr(drawing.name) for drawing in drawings[:20]])
    hint = did_you_mean(wanted, names) or f"; those with one are {choices}"
    raise InputError(f"there is no layer {wanted!r} with a maze on it{hint}")


def _project_of(drawing: Drawing, meanings: Mapping[str, str]) -> tuple[Project, list[str]]:
    """The drawing as a project, and the notes so far. A carried design keeps its name and its rules."""
    layout, wall_notes = layout_of(drawing, meanings)
    notes = [*drawing.notes, *wall_notes]
    if design := drawing.design:
        if (layout.width, layout.height) == (design.layout.width, design.layout.height):
            return replace(design, layout=replace(design.layout, rows=layout.rows, walls=layout.walls)), notes
        if design.layout.marked:
            notes.append("Its passages and shelters were left out, since its size changed.")
        return replace(design, layout=replace(layout, spare_walls=design.layout.spare_walls)), notes
    spares = max(0, Stock.of().counts[Part(WALLS)] - len(layout.walls))
    if len(layout.walls) > DEFAULT_SPARE_WALLS:
        walls = counted(len(layout.walls), "wall")
        notes.append(f"It has {walls}, which leaves {counted(spares, 'spare')} in the box.")
    known = drawing.played_on
    if drawing.setup and known and known.layout.rows == layout.rows:
        notes.append("It is the labyrinth that is open, so its name, its rules and its first walls are kept.")
        spares = max(0, len(known.layout.walls) + known.layout.spare_walls - len(layout.walls))
        setup = replace(drawing.setup, walls=layout.walls, spare_walls=spares)
        game = Project(layout=known.layout, name=known.name, description=known.description, rules=known.rules)
        return replace(game, setup=setup), notes
    layout = replace(layout, spare_walls=spares)
    return Project(layout=layout, name=drawing.title, setup=drawing.setup or Setup()), notes


def _marks(drawing: Drawing, meanings: Mapping[str, str], is_fitted: bool, notes: list[str]) -> Marks:
    """Where the maze's start and goal would have the blocks and the temple. It adds a note on each."""
    if is_fitted:
        if {"start", "goal"} & set(meanings.values()):
            notes.append("The start and the goal are green, and the blocks and the temple go where the box has them.")
        return Marks([], [], in_corners=True)

    def places(mark: str, use: str) -> list[Space]:
        signs = [sign for sign, meaning in meanings.items() if meaning == mark]
        if signs:
            notes.append(f"{listed([repr(sign) for sign in signs])} is the {mark}: green, and the place for {use}.")
        return [Space(y, x) for y, row in enumerate(drawing.cells) for x, sign in enumerate(row) if sign in signs]

    return Marks(places("start", "a starting block"), places("goal", "the temple"))


def _with_ways_to_the_temple(project: Project, notes: list[str]) -> Project:
    opened = with_two_ways(project.layout)
    if gaps := len(project.layout.spaces(HEDGE)) - len(opened.spaces(HEDGE)):
        notes.append(f"Taking out {counted(gaps, 'hedge')} gives every team two ways to the temple.")
    return replace(project, layout=opened)


def _unfinished_teams(layout: Layout) -> list[str]:
    notes = []
    for team in TEAMS:
        if bool(layout.block(team)) != bool(layout.area(team)):
            parts = "a starting block but no area" if layout.block(team) else "an area but no starting block"
            notes.append(f"{team.capitalize()} has {parts}, so it cannot play.")
    return notes
