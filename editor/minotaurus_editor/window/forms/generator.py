"""A generated labyrinth, or the completion of the one being drawn, chosen from a preview."""

from random import SystemRandom
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QProgressBar, QSpinBox

from minotaurus.board.layout import BASEPLATE_SIDE, MAX_SIDE, Layout
from minotaurus.bots.shares import MOST_MINUTES
from minotaurus.design.generator.generating import MOST_SEEDS, generate, redesigned
from minotaurus.design.generator.site import SMALLEST_SIDE, WIDEST_CORRIDOR
from minotaurus.design.routes import shortest_routes
from minotaurus.design.symmetry import SYMMETRIES
from minotaurus.files.project import Project
from minotaurus.game.position import Position
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.saving.files import start_labyrinth
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    button,
    column,
    fill,
    label,
    row,
    sentence,
    set_text,
)

_PREVIEW_SIDE = 420
_MS_TO_FINISH_TYPING = 350


def surprise(context: Context) -> None:
    dialog = GeneratorDialog(context, None)
    if dialogs.run(dialog) and dialog.labyrinth:
        start_labyrinth(
            context, Project(layout=dialog.labyrinth, name=f"Labyrinth {dialog.seed.value()}"), modified=True
        )


def complete(context: Context) -> None:
    project = context.document.project
    dialog = GeneratorDialog(context, project)
    if dialogs.run(dialog) and dialog.labyrinth:
        context.document.edit(redesigned(project, dialog.labyrinth), "Complete the design")


class GeneratorDialog(QDialog):
    def __init__(self, context: Context, draft: Project | None) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Complete the design" if draft else "Surprise me")
        self._draft = draft
        self.labyrinth: Layout | None = None
        self.sides = [QSpinBox(minimum=SMALLEST_SIDE, maximum=MAX_SIDE, value=BASEPLATE_SIDE) for _ in range(2)]
        self.teams = _choice("2", "3", "4")
        self.symmetry = _choice(*SYMMETRIES)
        self.route = QSpinBox(maximum=999, suffix=" steps")
        self.corridor = QSpinBox(maximum=WIDEST_CORRIDOR, suffix=" wide")
        self.minutes = QSpinBox(maximum=MOST_MINUTES, singleStep=5, suffix=" minutes")
        for optional in self.route, self.corridor, self.minutes:
            optional.setSpecialValueText("Any")
        self.seed = QSpinBox(maximum=MOST_SEEDS - 1)
        self.from_box = QCheckBox("Only my bricks" if draft else "Only the bricks of the box")
        self.from_box.setToolTip(
            "Those under Board > Parts" if draft else "One box for each baseplate that the board takes"
        )
        self.from_box.setChecked(True)
        self._preview = BoardPreview(_PREVIEW_SIDE)
        self._status = label(wrap=True)
        self._status.setFixedWidth(250)
        self._bar = QProgressBar(maximum=0, textVisible=False)
        buttons = dialogs.ok_cancel(self, "Use this one")
        self._use = dialogs.ok_button(buttons)
        another = button("Another", self._another, "surprise")
        another.setAutoDefault(False)
        options = column(self._form(), self.from_box, another, self._bar, self._status, STRETCH, spacing=10)
        fill(self, row(self._preview, options, spacing=16), buttons, margin=14)

        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda reason: self._say(sentence(reason), "error"))
        self._job.busy_changed.connect(self._bar.setVisible)
        self._pause = QTimer(self, singleShot=True, interval=_MS_TO_FINISH_TYPING)
        self._pause.timeout.connect(self._generate)
        changes = [number.valueChanged for number in (*self.sides, self.route, self.corridor, self.minutes, self.seed)]
        for signal in (
            *changes,
            self.teams.currentIndexChanged,
            self.symmetry.currentIndexChanged,
            self.from_box.toggled,
        ):
            signal.connect(self._choice_changed)
        if draft:
            self._preview.show_layout(draft.layout)
        self._another()

    def done(self, result: int) -> None:
        self._pause.stop()
        super().done(result)

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        if not self._draft:
            form.addRow("&Width", self.sides[0])
            form.addRow("&Height", self.sides[1])
        for name, field in (
            ("&Teams", self.teams),
            ("S&ymmetry", self.symmetry),
            ("&Route", self.route),
            ("&Corridors", self.corridor),
            ("&Game", self.minutes),
            ("&Seed", self.seed),
        ):
            form.addRow(name, field)
        return form

    def _another(self) -> None:
        self.seed.setValue(SystemRandom().randrange(MOST_SEEDS))
        self._choice_changed()
        self._generate()

    def _choice_changed(self) -> None:
        self.labyrinth = None
        self._job.drop()
        self._say("Planting hedges…", "muted")
        self._pause.start()

    def _generate(self) -> None:
        self._pause.stop()
        place: dict[str, Any] = (
            {"draft": self._draft} if self._draft else {"size": tuple(side.value() for side in self.sides)}
        )
        boxes, bricks = preferences.boxes_and_bricks()
        if not self.from_box.isChecked():
            place["any_bricks"] = True
        elif self._draft:
            place |= {"boxes": None if boxes == 1 else boxes, "bricks": bricks}
        self._job.start(
            generate,
            self.seed.value(),
            teams=int(self.teams.currentText()) if self.teams.currentIndex() else None,
            symmetry=self.symmetry.currentData(),
            route=self.route.value() or None,
            corridor=self.corridor.value() or None,
            minutes=self.minutes.value() or None,
            **place,
        )

    def _show(self, layout: Layout) -> None:
        self.labyrinth = layout
        self._preview.show_layout(layout)
        steps = len(shortest_routes(Position.opening(layout))[layout.teams[0]])
        if self._draft and layout == self._draft.layout:
            self._say("Nothing was added: the design is valid, even and buildable as it stands.", "")
        else:
            self._say(f"Each team is {steps} steps from home, with at least two separate routes.", "")

    def _say(self, text: str, role: str) -> None:
        set_text(self._status, text, role)
        self._use.setEnabled(self.labyrinth is not None)
        self._preview.setEnabled(self.labyrinth is not None)


def _choice(*values: str) -> QComboBox:
    box = QComboBox()
    box.addItem("Any")
    for value in values:
        box.addItem(value.capitalize(), value)
    return box
