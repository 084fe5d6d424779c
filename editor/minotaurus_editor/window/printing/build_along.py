"""The booklet's steps on the screen, one at a time and large, so that no printer is needed."""

import zlib

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QSizePolicy, QWidget

from minotaurus.bricks import Building, plan_building
from minotaurus.design import design_fault
from minotaurus_editor.drawing.documents.booklet import paint_finished
from minotaurus_editor.drawing.documents.parts_page import paint_parts
from minotaurus_editor.drawing.documents.step_picture import StepPictures
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import button, configured, fill, label, row, sentence, set_text

_RIM = 16
_PARTS_HEIGHT = 150.0
_PLACE = "build_along/place"
"""The labyrinth that was last built, and how far: a child who closes the window need not start again."""
_Key = Qt.Key
_STEPS_BY_KEY = {
    **dict.fromkeys(
        [_Key.Key_Space, _Key.Key_Right, _Key.Key_Down, _Key.Key_PageDown, _Key.Key_Return, _Key.Key_Enter], 1
    ),
    **dict.fromkeys([_Key.Key_Backspace, _Key.Key_Left, _Key.Key_Up, _Key.Key_PageUp], -1),
    _Key.Key_Home: -(10**6),
    _Key.Key_End: 10**6,
}


def build_along(context: Context) -> None:
    """File > Build along."""
    dialogs.run(BuildAlong(context))


class BuildAlong(QDialog):
    """A dialog that shows one building step at a time, and resumes where this labyrinth was left."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Build along")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        project = context.document.project
        self._fingerprint = f"{zlib.crc32(project.layout.grid.encode()):08x}"
        self.picture = _StepView()
        self._words = label("Laying out the bricks…", "muted", wrap=True)
        self._fault = design_fault(project)
        self._progress = configured(QProgressBar(), textVisible=False, accessibleName="Steps done", maximumWidth=200)
        self._back = button("Back", lambda: self.go_by(-1))
        self._next = button("Next", lambda: self.go_by(1), primary=True)
        close = button("Close", self.reject)
        for each in self._back, self._next, close:
            # The keys stay with the dialog, so that Space means "next" whatever was last clicked.
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setAutoDefault(False)
        foot = row(self._words, self._progress, close, self._back, self._next, spacing=10)
        foot.setStretch(0, 1)
        fill(self, self.picture, foot, margin=12, spacing=10)
        self.resize(context.window.size() * 0.96)
        self._back.setEnabled(False)
        self._next.setEnabled(False)

        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._begin)
        self._job.failed.connect(lambda message: set_text(self._words, sentence(message), "error"))
        self._job.start(plan_building, project, preferences.stock())

    def _begin(self, building: Building) -> None:
        self.picture.show_building(building)
        self._progress.setMaximum(self.picture.last)
        mark, _, place = settings.read(_PLACE, "").partition(" ")
        resumed = int(place) if mark == self._fingerprint and place.isdecimal() else 0
        self.go_by(resumed if resumed < self.picture.last else 0)

    def go_by(self, steps: int) -> None:
        """Go so many steps on, or back if negative, but not past either end."""
        picture = self.picture
        if (building := picture.building) is None:
            return
        place = max(0, min(picture.place + steps, picture.last))
        picture.place = place
        if place == 0:
            words = " ".join(["Gather these parts, then press Space.", *building.notes, self._fault])
        elif place == picture.last:
            words = "Finished! Help > How to play has the rules."
        else:
            words = f"Step {place} of {len(building.steps)}. Space or a click goes on."
            placed = building.steps[place - 1].elements
            picture.setAccessibleDescription(", ".join(f"{element.name} on {element.brick}" for element in placed))
        set_text(self._words, words.strip())
        self._progress.setValue(place)
        self._back.setEnabled(place > 0)
        self._next.setEnabled(place < picture.last)
        settings.write(_PLACE, f"{self._fingerprint} {place}")
        picture.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _STEPS_BY_KEY.get(_Key(event.key())):
            # A small finger rests on the key.
            self.go_by(0 if event.isAutoRepeat() and event.key() == _Key.Key_Space else steps)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.picture.geometry().contains(event.position().toPoint()):
            self.go_by(1)


class _StepView(QWidget):
    """The picture of one step. Place 0 is the parts to gather, and the last is the finished labyrinth."""

    def __init__(self) -> None:
        super().__init__()
        self.building: Building | None = None
        self._pictures: StepPictures | None = None
        self.place = 0
        self.last = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 240)
        self.setAccessibleName("Building step")

    def show_building(self, building: Building) -> None:
        self.building = building
        self._pictures = StepPictures(building)
        self.last = len(building.steps) + 1

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, saved(painter):
            painter.setBrush(QColor("#ffffff"))
            painter.drawRoundedRect(QRectF(self.rect()), 8, 8)
            box = QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM)
            if self.building is None or self._pictures is None:
                return
            if self.place == 0:
                scale = min(box.width(), box.height()) / _PARTS_HEIGHT
                with saved(painter, box.topLeft(), scale):
                    paint_parts(painter, QRectF(QPointF(), box.size() / scale), self.building)
            elif self.place == self.last:
                paint_finished(painter, box, self.building)
            else:
                self._pictures.paint(painter, box, self.place - 1)
