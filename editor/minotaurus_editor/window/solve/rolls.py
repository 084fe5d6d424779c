"""Rolls drawn as dice, and three ways to enter them: by the die's faces, by typing, at random."""

import math
import re
from collections.abc import Sequence
from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolButton, QWidget

from minotaurus.board import TEAMS
from minotaurus.design import asking_team, players_of, rolls_of, with_roll_added, with_rolls
from minotaurus.errors import InputError
from minotaurus.files import Project
from minotaurus.game import MAX_ROLLS, STANDARD_DIE, UNKNOWN, parse_rolls
from minotaurus_editor.drawing.board.figures import paint_die
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.players import name_of, named
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, column, fill, label, plain_caption, row, sentence

_DIE = 22
_PITCH = 24
_FACE = 22


class RollStrip(QWidget):
    """A team's rolls as a row of dice, which wraps to as many rows as it needs."""

    removed = Signal(int)
    """The die with this index was clicked."""
    clicked = Signal()
    """The strip was clicked, but no die was removed."""

    def __init__(self, empty_text: str = "", removable: bool = False) -> None:
        super().__init__()
        self.empty_text = empty_text
        self.removable = removable
        self.rolls: tuple[str, ...] = ()
        self._lit = range(0)
        self._hovered: int | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)

    def show_rolls(self, rolls: Sequence[str], lit: range | None = None) -> None:
        """Show these rolls. Those whose index is outside `lit` are faded."""
        self.rolls = tuple(rolls)
        self._lit = range(len(rolls)) if lit is None else lit
        self.setAccessibleDescription(" ".join(rolls) or self.empty_text)
        self.updateGeometry()
        self.update()

    def die_rect(self, index: int) -> QRectF:
        """Where the die with this index is drawn."""
        down, across = divmod(index, max(1, self.width() // _PITCH))
        return QRectF(across * _PITCH + 1, down * _PITCH + 1, _DIE, _DIE)

    def heightForWidth(self, width: int) -> int:
        to_a_row = max(1, width // _PITCH)
        return _PITCH * max(1, math.ceil(len(self.rolls) / to_a_row))

    def sizeHint(self) -> QSize:
        return QSize(8 * _PITCH, _PITCH)

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * _PITCH, _PITCH)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.rolls:
                painter.setPen(QColor(theme.current().muted))
                painter.drawText(QRectF(2, 0, self.width(), _PITCH), Qt.AlignmentFlag.AlignVCenter, self.empty_text)
            for index, roll in enumerate(self.rolls):
                rect = self.die_rect(index)
                to_be_removed = self.removable and index == self._hovered
                painter.setOpacity(1 if index in self._lit and not to_be_removed else 0.3)
                paint_die(painter, rect, roll)
                if to_be_removed:
                    cross = rect.adjusted(6, 6, -6, -6)
                    painter.setOpacity(1)
                    painter.setPen(pen(theme.current().error, 2))
                    painter.drawLine(cross.topLeft(), cross.bottomRight())
                    painter.drawLine(cross.topRight(), cross.bottomLeft())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._die_at(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._die_at(event.position())
        self._hovered = None
        if self.removable and index is not None:
            self.removed.emit(index)
        else:
            self.clicked.emit()

    def _die_at(self, point: QPointF) -> int | None:
        return next((index for index in range(len(self.rolls)) if self.die_rect(index).contains(point)), None)


class FaceButtons(QWidget):
    """A button for each different face, which adds it to the rolls."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._rolls: list[str] = []
        self._buttons = [QToolButton() for _ in (*STANDARD_DIE, UNKNOWN)]
        for index, face in enumerate(self._buttons):
            face.setIconSize(QSize(_FACE, _FACE))
            face.clicked.connect(partial(self._choose, index))
        fill(self, row(*self._buttons, STRETCH, spacing=0), margin=0)

    def show_faces(self, rolls: Sequence[str]) -> None:
        """Offer these faces."""
        self._rolls = list(dict.fromkeys(rolls))
        for index, face in enumerate(self._buttons):
            face.setVisible(index < len(self._rolls))
        for face, roll in zip(self._buttons, self._rolls, strict=False):
            face.setIcon(icons.die_icon(roll))
            face.setAccessibleName(f"Add {roll}")
            face.setToolTip("Not rolled yet: the answer is then a chance" if roll == UNKNOWN else roll.capitalize())

    def _choose(self, index: int, *_: object) -> None:
        self.chosen.emit(self._rolls[index])


class RollsEditor(QWidget):
    """Every team's rolls in the question, and the controls that enter those of one team."""

    entered = Signal()
    """Enter was pressed after typing."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.random = Random()
        self._team = ""
        """The team whose rolls are being entered."""
        self._asking = ""
        self._typing = False
        self._lines = column(spacing=2)
        self._rows = {team: self._team_row(team) for team in TEAMS}
        self.strips = {team: strip for team, (_, _, strip) in self._rows.items()}
        self._faces = FaceButtons()
        self._faces.chosen.connect(self._add)
        self.field = QLineEdit(placeholderText="or type: 6 wall 4 minotaur ?")
        self.field.setAccessibleName("Rolls")
        self.field.textEdited.connect(self._take_text)
        self.field.returnPressed.connect(self.entered)
        self.fault = label(role="error", wrap=True)
        self._heading = label(role="heading")
        buttons = row(button("Roll at random", self._roll, "surprise"), button("Clear", lambda: self._set(())))
        fill(self, self._lines, self._heading, self._faces, self.field, self.fault, buttons, margin=0, spacing=4)

    @property
    def mistyped(self) -> bool:
        """Whether the text field holds something that is not rolls."""
        return bool(self.fault.text())

    def refresh(self) -> None:
        """Show the document's rolls."""
        project = self._document.settled
        players = players_of(project)
        rolls = rolls_of(project)
        team = asking_team(project)
        if team != self._asking or self._team not in players:
            self._team = team
            self._asking = team
        for index, other in enumerate(players):
            if self._lines.indexOf(self._rows[other][0]) != index:
                self._lines.removeWidget(self._rows[other][0])
                self._lines.insertWidget(index, self._rows[other][0])
        for other, (line, chooser, strip) in self._rows.items():
            line.setVisible(other in players)
            name = self.fontMetrics().elidedText(name_of(other), Qt.TextElideMode.ElideRight, chooser.width() - 36)
            chooser.setText(plain_caption(name))
            chooser.setChecked(other == self._team)
            strip.empty_text = "no rolls yet" if other == team else "stands still"
            limit = project.puzzle.turns if other == team else None
            in_use = limit or MAX_ROLLS
            strip.show_rolls(rolls.get(other, ()), range(in_use))
        self._heading.setText(named(f"Add a roll for {self._team}"))
        self._faces.show_faces([*project.rules.die, UNKNOWN])
        if not self._typing:
            self.field.setText(" ".join(rolls.get(self._team, ())))
            self._complain("")

    def _team_row(self, team: str) -> tuple[QWidget, QToolButton, RollStrip]:
        line = QWidget(self)
        chooser = QToolButton()
        strip = RollStrip(removable=True)
        chooser.setIcon(icons.team_icon(team))
        chooser.setAccessibleName(f"Rolls of {team}")
        chooser.setToolTip(f"Enter {team}'s rolls")
        chooser.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        chooser.setCheckable(True)
        chooser.setFixedWidth(self.fontMetrics().horizontalAdvance("Grandpa") + 38)
        chooser.clicked.connect(partial(self._choose, team))
        strip.removed.connect(partial(self._remove, team))
        strip.clicked.connect(partial(self._choose, team))
        fill(line, row(chooser, strip, spacing=4), margin=0)
        return line, chooser, strip

    def _choose(self, team: str, *_: object) -> None:
        self._team = team
        self.refresh()

    def _add(self, roll: str) -> None:
        try:
            self._edit(with_roll_added(self._document.settled, self._team, roll))
        except InputError as error:
            self._complain(sentence(str(error)))

    def _roll(self) -> None:
        self._add(self.random.choice(self._document.settled.rules.die))

    def _remove(self, team: str, index: int) -> None:
        self._team = team
        rolls = self.strips[team].rolls
        self._set(rolls[:index] + rolls[index + 1 :])

    def _set(self, rolls: tuple[str, ...], merge: str = "") -> None:
        if rolls != self.strips[self._team].rolls:
            self._edit(with_rolls(self._document.settled, self._team, rolls), merge)
        self.refresh()

    def _edit(self, project: Project, merge: str = "") -> None:
        self._document.edit(project, "Change the rolls", merge, meant=[Subject.PUZZLE])

    def _take_text(self, text: str) -> None:
        try:
            rolls = parse_rolls(text)
        except InputError as error:
            self._complain(sentence(str(error)), quietly=_is_half_typed(text))
            return
        self._complain("")
        self._typing = True
        try:
            self._set(rolls, merge=f"typing {self._team}'s rolls")
        finally:
            self._typing = False

    def _complain(self, text: str, quietly: bool = False) -> None:
        self.fault.setText(text)
        self.fault.setVisible(bool(text) and not quietly)


def _is_half_typed(text: str) -> bool:
    """Whether all is well but for a last word that is still being spelt."""
    try:
        parse_rolls(re.sub(r"[^\W\d]+$", "", text))
    except InputError:
        return False
    return True
