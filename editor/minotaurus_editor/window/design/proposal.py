"""A proposed repair: its changes on the board, its figures before and after, and taking or leaving it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QPushButton, QWidget

from minotaurus import design
from minotaurus.board import Space
from minotaurus.design import Box
from minotaurus.files import Project
from minotaurus_editor.drawing.board.figures import paint_hero
from minotaurus_editor.drawing.board.marks import paint_highlight, paint_tint
from minotaurus_editor.drawing.board.terrain import BRICK_HEIGHT
from minotaurus_editor.drawing.shapes import centre, pen
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.design.pace_box import remembered_pace
from minotaurus_editor.window.jobs import JobStrip
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Fold,
    button,
    fill,
    label,
    row,
    sentence,
    set_text,
)

_ADDED = "#00b4e6"
_ARM = 0.24
_MOST_WITH_SIGNS = 400
_LENGTHS = 10, 15, 20, 30, 45, 60, 90
_SECONDS = 180
"""More than the command's limit, since there is a Stop button."""


def repair_button(context: Context) -> QPushButton:
    """The one repair, which mends all that is wrong."""
    mend = button("Repair", context.propose_repair)
    mend.setToolTip("Propose a small change after which every team has a route, your bricks build it, and it is fair")
    return mend


class RepairButtons(QWidget):
    """The changes that answer a playtest's findings: the repair, a livelier game, and another length."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        length = QPushButton("Length")
        length.setToolTip("Propose hedges or rules for a game of another length")
        self.lengths = QMenu(self)
        length.setMenu(self.lengths)
        for minutes in _LENGTHS:
            self.lengths.addAction(f"About {minutes} minutes", partial(context.propose_repair, minutes=minutes))
        lively = button("Livelier", lambda: context.propose_repair(lively=True))
        lively.setToolTip("Propose a few hedges that make it a better game; that takes up to a minute")
        self.repair = repair_button(context)
        fill(self, row(self.repair, lively, length, STRETCH), margin=0)


class ProposalView(QWidget):
    """Shows a repair from the moment it is asked for until it is taken or left, or the design changes under it."""

    shown = Signal(bool)

    def __init__(self, context: Context, selected: Callable[[], Box | None], lacks_bricks: Callable[[], bool]) -> None:
        super().__init__()
        self._context = context
        self._selected = selected
        self._lacks_bricks = lacks_bricks
        self.proposal: design.Repair | None = None
        self._of: Project | None = None
        self._asked: dict[str, Any] = {}
        self._earlier: list[design.Repair] = []
        self._kept: set[Space] = set()
        self._strip = JobStrip(context.jobs)
        self._words = label(wrap=True)
        self._figures = QGridLayout()
        self._figures.setVerticalSpacing(1)
        self._hint = label("To keep a part as it is, select it and ask for another.", "muted", wrap=True)
        self._take = button("Take it", self.take, primary=True)
        self._another = button("Another", self._start)
        buttons = row(self._take, self._another, button("Leave it", self.leave))
        self._my_bricks = QCheckBox("Make do with my bricks")
        self._my_bricks.setToolTip("Without this, the repair leaves hedges for which you would have to buy bricks")
        self._my_bricks.clicked.connect(self._start_afresh)
        self._more_words = label(role="muted", wrap=True)
        details = QWidget()
        fill(details, self._more_words, self._figures, margin=0)
        self._details = Fold("Details", details)
        fill(self, self._words, self._strip, buttons, self._my_bricks, self._hint, self._details, STRETCH, margin=0)
        self.hide()
        self._strip.job.finished.connect(self._show)
        self._strip.job.failed.connect(lambda reason: self._show(None, sentence(reason)))
        context.document.changed.connect(self._follow_document)

    def ask(self, asked: dict[str, Any]) -> None:
        """Look for a repair of the document. `asked` has keywords of `repair`, such as `fair`."""
        self._of = self._context.document.settled
        self._asked = asked
        self._kept = set()
        self._my_bricks.setChecked(True)
        self._my_bricks.setVisible(not asked and self._lacks_bricks())
        self._start_afresh()
        self.show()
        self.shown.emit(True)

    def take(self) -> None:
        """Make the proposed repair, as one step of Undo."""
        if proposal := self.proposal:
            self.leave()
            self._context.document.edit(proposal.project, "Repair")

    def leave(self) -> None:
        """Put the proposal away, or stop looking for one."""
        self._strip.job.drop()
        self.proposal = self._of = None
        self._kept = set()
        self.hide()
        self.shown.emit(False)
        self._context.canvas.setFocus()
        self._context.canvas.update()

    def paint(self, painter: QPainter) -> None:
        """Mark on the board what is kept, the hedges that come and go, and any head start."""
        paint_tint(painter, self._kept, "#ffffff", 0.22)
        if not (proposal := self.proposal):
            return
        for spaces, colour, lift in (proposal.added, _ADDED, 0), (proposal.removed, DANGER, BRICK_HEIGHT):
            if len(spaces) > _MOST_WITH_SIGNS:
                paint_tint(painter, spaces, colour, 0.75)
                continue
            painter.translate(0, -lift)
            paint_highlight(painter, spaces, colour, 0.8)
            painter.setPen(pen("#ffffff", 0.16))
            for x, y in ((space.column + 0.5, space.row + 0.5) for space in spaces):
                painter.drawLine(QLineF(x - _ARM, y, x + _ARM, y))
                if not lift:
                    painter.drawLine(QLineF(x, y - _ARM, x, y + _ARM))
            painter.translate(0, lift)
        for team, places in proposal.head_start.items():
            paint_highlight(painter, places, _ADDED, 0.55)
            for space in places:
                paint_hero(painter, team, centre(space))

    def _start_afresh(self) -> None:
        self._earlier = []
        self._start()

    def _start(self) -> None:
        if (box := self._selected()) and not self._kept.issuperset(box.spaces()):
            self._kept.update(box.spaces())
            self._earlier = []
        self._show(None)
        boxes, bricks = preferences.boxes_and_bricks()
        self._strip.start(
            design.repair,  # It is loaded here, and not while the window starts.
            self._of,
            **(self._asked if self._my_bricks.isChecked() else {"fair": True}),
            pace=remembered_pace(),
            keep=self._kept,
            boxes=boxes,
            bricks=bricks,
            seed=len(self._earlier),
            other_than=self._earlier,
            time_limit=_SECONDS,
        )

    def _show(self, proposal: "design.Repair | None", failure: str = "") -> None:
        """Show a proposal, or why there is none. With neither, the work is under way."""
        changes = proposal is not None and proposal.project != proposal.original
        self.proposal = proposal if changes else None
        if self.proposal:
            self._earlier.append(self.proposal)
        if proposal:
            set_text(self._words, proposal.headline, "" if proposal.repaired else "warning")
            self._more_words.setText(proposal.evidence)
        elif failure:
            set_text(self._words, failure, "error")
        else:
            set_text(self._words, "Looking for a repair…")
        rows = proposal.rows() if proposal else []
        self._show_figures([(name, before, after) for name, before, after in rows if before != after])
        self._details.setVisible(proposal is not None)
        self._take.setEnabled(changes)
        self._another.setEnabled(changes or bool(proposal and not proposal.repaired))
        self._hint.setVisible(bool(proposal and proposal.changed))
        self._context.canvas.update()

    def _show_figures(self, rows: list[tuple[str, str, str]]) -> None:
        while old := self._figures.takeAt(0):
            if widget := old.widget():
                widget.hide()
                widget.deleteLater()
        if not rows:
            return
        for line, (name, *values) in enumerate([("", "Now", "Repaired"), *rows]):
            self._figures.addWidget(label(name.capitalize(), "muted"), line, 0, Qt.AlignmentFlag.AlignLeft)
            for place, value in enumerate(values, 1):
                # The panel is narrow, so "25% (24 to 26%)" loses the "to" and the second sign.
                short = value.replace(" to ", "\N{EN DASH}").replace("%)", ")")
                cell = label(short, "" if line else "muted")
                self._figures.addWidget(cell, line, place, Qt.AlignmentFlag.AlignRight)

    def _follow_document(self) -> None:
        if self._of is not None and self._context.document.project != self._of:
            self.leave()
