"""The booklet's steps on the screen, one at a time and large, so that no printer is needed."""

import zlib
from itertools import chain

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QSizePolicy, QWidget

from minotaurus.bricks import NOTHING_STANDING, Building, Standing, plan_building
from minotaurus.design import design_fault
from minotaurus_editor.drawing.documents.booklet import paint_finished
from minotaurus_editor.drawing.documents.parts_page import paint_parts
from minotaurus_editor.drawing.documents.step_picture import StepPictures
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import history, preferences
from minotaurus_editor.window.printing.export import title_of
from minotaurus_editor.window.printing.start_choice import QUESTION, Start, StartChoice
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, configured, fill, label, row, sentence, set_text

_RIM = 16
_PARTS_HEIGHT = 150.0
_PLACE = "build_along/place"
"""The steps that were last followed, and how far: a child who closes the window need not start again."""
_Key = Qt.Key
_STEPS_BY_KEY = {
    **dict.fromkeys(
        [_Key.Key_Space, _Key.Key_Right, _Key.Key_Down, _Key.Key_PageDown, _Key.Key_Return, _Key.Key_Enter], 1
    ),
    **dict.fromkeys([_Key.Key_Backspace, _Key.Key_Left, _Key.Key_Up, _Key.Key_PageUp], -1),
    _Key.Key_Home: -(10**6),
    _Key.Key_End: 10**6,
}


def build_along(context: Context, start: Start | None = None) -> None:
    """File > Build along. Without a `start`, it takes what is likeliest to be standing."""
    dialogs.run(BuildAlong(context, start))


class BuildAlong(QDialog):
    """A dialog that shows one building step at a time, and resumes where this labyrinth was left."""

    def __init__(self, context: Context, start: Start | None = None) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Build along")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._project = context.document.project
        self._title = title_of(context)
        self._fault = design_fault(self._project)
        self._fingerprint = ""
        self._remembered: Standing | None = None
        self.picture = _StepView()
        self.standing = StartChoice(context)
        if start:
            self.standing.choose(start)
        elif _place_in(_fingerprint(self._project.layout.grid)) and not history.recalled():
            self.standing.choose(NOTHING_STANDING)  # It was begun in a release that kept no history.
        question = label(QUESTION, "heading")
        question.setBuddy(self.standing)
        self._start = QWidget()
        fill(self._start, row(question, self.standing, STRETCH, spacing=10), margin=0)
        self._words = label(wrap=True)
        self._progress = configured(QProgressBar(), textVisible=False, accessibleName="Steps done", maximumWidth=200)
        self._back = button("Back", lambda: self.go_by(-1))
        self._next = button("Next", lambda: self.go_by(1), primary=True)
        close = button("Close", self.reject)
        for each in self._back, self._next, close:
            # A click leaves the keys with the picture, so that Space still means "next".
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setAutoDefault(False)
        foot = row(self._words, self._progress, close, self._back, self._next, spacing=10)
        foot.setStretch(0, 1)
        fill(self, self._start, self.picture, foot, margin=12, spacing=10)
        self.resize(context.window.size() * 0.96)
        self.picture.setFocus()

        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._begin)
        self._job.failed.connect(lambda message: set_text(self._words, sentence(message), "error"))
        self.standing.changed.connect(self._plan)
        self._plan()

    def _plan(self) -> None:
        self.picture.show_building(None)
        self._back.setEnabled(False)
        self._next.setEnabled(False)
        set_text(self._words, "Choosing the bricks…", "muted")
        self._job.start(plan_building, self._project, preferences.stock(), self.standing.start)

    def _begin(self, building: Building) -> None:
        self.picture.show_building(building)
        self._progress.setMaximum(self.picture.last)
        moved = [element.spaces for step in building.steps for element in step.elements] if building.rebuild else []
        self._fingerprint = _fingerprint(self._project.layout.grid + "".join(map(str, chain(*moved))))
        resumed = _place_in(self._fingerprint)
        self.go_by(resumed if resumed < self.picture.last else 0)

    def go_by(self, steps: int) -> None:
        """Go so many steps on, or back if negative, but not past either end."""
        picture = self.picture
        if (building := picture.building) is None:
            return
        place = max(0, min(picture.place + steps, picture.last))
        picture.place = place
        if place == 0:
            work = building.summary if building.rebuild else "Gather these parts."
            words = " ".join(filter(None, [work, *building.notes, self._fault, "Press Space to begin."]))
            picture.setAccessibleDescription(words)
        elif place == picture.last:
            words = "Finished! Help > How to play has the rules."
            picture.setAccessibleDescription(words)
            self._remember(building.finished(self._title))
        else:
            words = f"Step {place} of {len(building.steps)}. Space or a click goes on."
            step = building.steps[place - 1]
            bricks = ", ".join(f"{element.name} on {element.brick}" for element in step.elements)
            picture.setAccessibleDescription(f"{'Take off' if step.takes_off else 'Put'} {bricks}")
            self._remember(building.start)
        set_text(self._words, words)
        if place:
            picture.setFocus()
            settings.write(_PLACE, f"{self._fingerprint} {place}")
        elif _place_in(self._fingerprint):
            settings.write(_PLACE, "")
        self._start.setVisible(place == 0)
        self._progress.setValue(place)
        self._back.setEnabled(place > 0)
        self._next.setEnabled(place < picture.last)
        picture.update()

    def _remember(self, standing: Standing) -> None:
        """Half way through, the start is what is remembered, so that the same steps come up next time."""
        if standing != self._remembered:
            self._remembered = standing
            history.remember_built(standing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _STEPS_BY_KEY.get(_Key(event.key())):
            # A small finger rests on the key.
            self.go_by(0 if event.isAutoRepeat() and event.key() == _Key.Key_Space else steps)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.picture.geometry().contains(event.position().toPoint()):
            self.go_by(1)


def _fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _place_in(fingerprint: str) -> int:
    """How far these steps were followed, if they were the last to be."""
    mark, _, place = settings.read(_PLACE, "").partition(" ")
    return int(place) if mark == fingerprint and place.isdecimal() else 0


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
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_building(self, building: Building | None) -> None:
        self.building = building
        self._pictures = StepPictures(building) if building else None
        self.place = 0
        self.last = len(building.steps) + 1 if building else 0
        self.update()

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
