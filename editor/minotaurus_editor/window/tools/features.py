"""The tools that draw secret passages and shelters."""

import math
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from minotaurus.board import GREEN, Layout, Passage, Space
from minotaurus.design import (
    add_passage,
    add_shelters,
    check_mouth,
    check_shelter,
    images,
    move_mouth,
    passage_at,
    remove_passage,
    remove_shelters,
)
from minotaurus.errors import IllegalMoveError
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.terrain import paint_mouth, paint_shelter
from minotaurus_editor.drawing.shapes import centre, pen, saved
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.drawing import DrawingTool, Paints

_LIGHT = "#ffffff"
_GHOST = 0.7


class ShelterTool(DrawingTool):
    """Paints shelters, and with the right button takes them off."""

    hint = "Click or drag to put shelters on green: no Minotaur or wall can enter one. Right-click takes them off."
    takes_paint = False
    _places: frozenset[Space] = frozenset()
    """Where a click would put one."""

    def drawn(self, layout: Layout, pointer: Pointer) -> Layout:
        """The layout with the stroke's shelters added or removed."""
        change = remove_shelters if pointer.erasing else add_shelters
        return change(layout, self.spaces(layout, pointer), self.paints.symmetry)

    def undo_text(self, pointer: Pointer) -> str:
        """What the Undo menu calls the stroke."""
        return "Remove shelters" if pointer.erasing else "Add shelters"

    def hover(self, pointer: Pointer | None) -> None:
        """Note where a click would put shelters, or say why it cannot."""
        layout = self.document.project.layout
        self._places = frozenset()
        self.canvas.remark = ""
        if pointer and not pointer.erasing and pointer.space in layout:
            try:
                check_shelter(layout, pointer.space)
            except IllegalMoveError as refusal:
                self.canvas.remark = sentence(str(refusal))
            self._places = add_shelters(layout, [pointer.space], self.paints.symmetry).shelters - layout.shelters

    def paint(self, painter: QPainter) -> None:
        """Draw those shelters faintly."""
        with saved(painter):
            painter.setOpacity(_GHOST)
            for space in self._places:
                paint_shelter(painter, centre(space))


class PassageTool(Tool):
    """A passage takes two clicks or one drag. While the tool is in hand, dotted lines join each pair of mouths."""

    cursor = Qt.CursorShape.CrossCursor
    uses_keys = True

    def __init__(self, context: Context, paints: Paints) -> None:
        super().__init__(context)
        self._paints = paints
        self._from: Space | None = None
        """The first mouth of a new passage, or the mouth that is being moved."""
        self._pointed: Space | None = None
        self._outcome: Layout | IllegalMoveError | None = None

    @property
    def hint(self) -> str:  # type: ignore[override]
        """What to do next."""
        if self._from is None:
            return "Click one mouth of a secret passage, then the other. Drag one to move it; right-click removes it."
        return "Choose where the mouth goes." if self._moving else "Now click the other mouth. Escape gives up."

    def deactivate(self) -> None:
        """Give up a passage that has only one mouth."""
        self.cancel()

    def hover(self, pointer: Pointer | None) -> None:
        """Work out what a click here would do, or why it cannot."""
        layout = self._layout
        symmetry = self._paints.symmetry
        at = pointer.space if pointer and pointer.space in layout else None
        self._pointed = at
        self._outcome = None
        try:
            if at and self._from and at != self._from:
                change = move_mouth if self._moving else add_passage
                self._outcome = change(layout, self._from, at, symmetry)
            elif at and not passage_at(layout, at):
                check_mouth(layout, at)
        except IllegalMoveError as refusal:
            self._outcome = refusal
        self.canvas.remark = sentence(str(self._outcome)) if isinstance(self._outcome, IllegalMoveError) else ""

    def press(self, pointer: Pointer) -> None:
        """Choose the first mouth, or with the right button remove a passage."""
        self.hover(pointer)
        passage = passage_at(self._layout, pointer.space)
        if not pointer.erasing:
            self._from = self._first_mouth
        elif self._from is None and passage:
            self._commit(remove_passage(self._layout, passage, self._paints.symmetry), "Remove a passage")
        else:
            self.cancel()

    def drag(self, pointer: Pointer) -> None:
        """Follow the pointer with the other mouth."""
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        """Add the passage or move the mouth, if that is allowed here."""
        self.hover(pointer)
        if isinstance(self._outcome, Layout):
            self._commit(self._outcome, "Move a passage's mouth" if self._moving else "Add a passage")
        elif self._moving:
            self._from = None

    def cancel(self) -> None:
        """Forget the first mouth."""
        self._from = None
        self.hover(None)

    def paint(self, painter: QPainter) -> None:
        """Draw the links between mouths, and the passage that a click would make."""
        layout = self._layout
        outcome = self._outcome
        shown = outcome if isinstance(outcome, Layout) else layout
        for passage in shown.passages:
            _paint_link(painter, passage, bold=passage not in layout.passages or self._pointed in passage)
        # Passages are numbered in reading order, so a new one may give the others new numbers.
        numbers = dict(shown.passage_numbers.items() - layout.passage_numbers.items())
        first = self._first_mouth
        if first and not isinstance(outcome, Layout):
            free = [at for at in images(first, layout, self._paints.symmetry) if at not in layout.passage_numbers]
            paint_highlight(painter, {at for at in free if layout[at] == GREEN}, _LIGHT, 0.7 if self._from else 0.3)
        for mouth, number in numbers.items():
            paint_mouth(painter, number, centre(mouth))
        if self._pointed and isinstance(outcome, IllegalMoveError):
            paint_highlight(painter, [self._pointed], DANGER)

    @property
    def _layout(self) -> Layout:
        return self.document.settled.layout

    @property
    def _first_mouth(self) -> Space | None:
        """The one that has been chosen, or else the space under the pointer if it could be."""
        if self._from:
            return self._from
        return self._pointed if self._outcome is None else None

    @property
    def _moving(self) -> bool:
        return bool(self._from and passage_at(self._layout, self._from))

    def _commit(self, layout: Layout, text: str) -> None:
        self.cancel()
        self.document.edit(replace(self.document.settled, layout=layout), text)


def _paint_link(painter: QPainter, passage: Passage, bold: bool) -> None:
    one, other = map(centre, passage)
    # It stops short of the mouths, so that their numbers stay in view.
    inset = (other - one) * (0.6 / max(math.dist(*passage), 1))
    with saved(painter):
        painter.setOpacity(1 if bold else 0.5)
        painter.setPen(pen(_LIGHT, 0.14 if bold else 0.08, Qt.PenStyle.DotLine))
        painter.drawLine(one + inset, other - inset)
