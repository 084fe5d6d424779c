"""From a maze in somebody's own signs to a labyrinth. Nothing is assumed that the user is not shown."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from minotaurus.design.importing.additions import ADDITIONS
from minotaurus.design.importing.legend import draw
from minotaurus.files.drawings import Drawing
from minotaurus.files.project import Project

__all__ = ["ADDITIONS", "Imported", "import_drawing"]


class Imported(NamedTuple):
    project: Project
    notes: tuple[str, ...]
    """What was decided on the way."""
    offers: tuple[str, ...]
    """The additions that the drawing could do with, whether or not they were made."""


def import_drawing(drawing: Drawing, meanings: Mapping[str, str], wanted: Collection[str] = ()) -> Imported:
    """`meanings` must cover every sign. `wanted` names the additions to make, if they are needed."""
    layout, wall_notes = draw(drawing, meanings)
    notes, offers = [*drawing.notes, *wall_notes], []
    for name, addition in ADDITIONS.items():
        if addition.is_needed(layout):
            offers.append(name)
            if name in wanted:
                layout = addition.make(layout)
                notes.append(addition.done)
    return Imported(Project(layout=layout, name=drawing.title), tuple(notes), tuple(offers))
