"""A generated labyrinth, or the completion of the one being drawn, chosen from a preview."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QProgressBar, QSpinBox, QWidget

from minotaurus.board import BASEPLATE_SIDE, MAX_SIDE, Layout
from minotaurus.design import (
    MOST_MINUTES,
    MOST_SEEDS,
    SMALLEST_SIDE,
    SYMMETRIES,
    WIDEST_CORRIDOR,
    Generated,
    Playtest,
    Wishes,
    about_minutes,
    generate_and_judge,
    playtest,
    redesigned,
)
from minotaurus.files import Project
from minotaurus.work import Progress
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.design.pace_box import PaceBox
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.saving.files import start_labyrinth
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    Fold,
    button,
    column,
    fill,
    label,
    plain_tip,
    row,
    sentence,
    set_text,
)

_PREVIEW_SIDE = 390
_MS_TO_FINISH_TYPING = 350
_SECONDS_TO_JUDGE = 20
_LINES_OF_VERDICT = 3


def surprise(context: Context) -> None:
    """Let the user choose a generated labyrinth, and open it."""
    dialog = GeneratorDialog(context, None)
    if dialogs.run(dialog) and dialog.labyrinth:
        start_labyrinth(
            context, Project(layout=dialog.labyrinth, name=f"Labyrinth {dialog.seed.value()}"), modified=True
        )


def complete(context: Context) -> None:
    """Let the user choose a completion of the design in hand, and make it as one step of Undo."""
    project = context.document.project
    dialog = GeneratorDialog(context, project)
    if dialogs.run(dialog) and dialog.labyrinth:
        context.document.edit(redesigned(project, dialog.labyrinth), "Complete the design")


class GeneratorDialog(QDialog):
    """Previews a labyrinth for the options that are set: a new one, or the `draft` completed."""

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
        self.pace = PaceBox()
        self.seed = QSpinBox(maximum=MOST_SEEDS - 1)
        self.seed.setToolTip("The seed: the same number and wishes give the same labyrinth")
        self.from_box = QCheckBox("Only my bricks" if draft else "Only the bricks of the box")
        self.from_box.setToolTip(
            "Those under Board > Parts" if draft else "One box for each baseplate that the board takes"
        )
        self.from_box.setChecked(True)
        self.lively = QCheckBox("Livelier than the classic")
        self.lively.setToolTip("Bots play many labyrinths, to find a better game; that takes up to a minute")
        self._preview = BoardPreview(_PREVIEW_SIDE)
        self._status = label(wrap=True)
        self._status.setFixedWidth(250)
        self._verdict = label(wrap=True)
        self._verdict.setFixedWidth(_PREVIEW_SIDE)
        self._verdict.setMinimumHeight(_LINES_OF_VERDICT * self.fontMetrics().lineSpacing())
        self._verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._findings: Playtest | None = None
        self._bar = QProgressBar(maximum=0, textVisible=False)
        buttons = dialogs.ok_cancel(self, "Use this one")
        self._use = dialogs.ok_button(buttons)
        another = button("Another", self._another, "surprise")
        another.setAutoDefault(False)
        options = column(
            self._main_form(), self.lively, self.from_box, another, self._details(), self._bar, self._status, STRETCH
        )
        fill(self, row(column(self._preview, self._verdict, STRETCH), options, spacing=16), buttons, margin=14)

        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda reason: self._say(sentence(reason), "error"))
        self._job.progressed.connect(self._show_progress)
        self._job.busy_changed.connect(self._bar.setVisible)
        self._judging = Job(context.jobs, self)
        self._judging.finished.connect(self._show_findings)
        self._judging.failed.connect(lambda reason: set_text(self._verdict, sentence(reason), "muted"))
        self.pace.valueChanged.connect(self._pace_changed)
        self._pause = QTimer(self, singleShot=True, interval=_MS_TO_FINISH_TYPING)
        self._pause.timeout.connect(self._generate)
        changes = [number.valueChanged for number in (*self.sides, self.route, self.corridor, self.minutes, self.seed)]
        for signal in (
            *changes,
            self.teams.currentIndexChanged,
            self.symmetry.currentIndexChanged,
            self.from_box.toggled,
            self.lively.toggled,
        ):
            signal.connect(self._choice_changed)
        if draft:
            self._preview.show_layout(draft.layout)
        self._another()

    def done(self, result: int) -> None:
        self._pause.stop()
        self._judging.drop()
        super().done(result)

    def _main_form(self) -> QFormLayout:
        sides = {} if self._draft else {"&Width": self.sides[0], "&Height": self.sides[1]}
        return _form({**sides, "&Teams": self.teams, "A &game takes": self.minutes})

    def _details(self) -> Fold:
        fields: dict[str, QWidget] = {
            "S&ymmetry": self.symmetry,
            "&Route": self.route,
            "&Corridors": self.corridor,
            "&Pace": self.pace,
            "&Number": self.seed,
        }
        details = QWidget()
        fill(details, _form(fields), margin=0)
        return Fold("Details", details)

    def _another(self) -> None:
        self.seed.setValue(SystemRandom().randrange(MOST_SEEDS))
        self._choice_changed()
        self._generate()

    def _pace_changed(self) -> None:
        if self.minutes.value():
            self._choice_changed()
        elif self._findings:
            self._show_findings(self._findings)

    def _choice_changed(self) -> None:
        self.labyrinth = None
        self._findings = None
        self._verdict.clear()
        self._judging.drop()
        self._job.drop()
        self._say("Planting hedges…", "muted")
        self._pause.start()

    def _generate(self) -> None:
        self._pause.stop()
        size = tuple(side.value() for side in self.sides)
        # A short game, or narrow corridors, may take less than the whole baseplate.
        place: dict[str, Any] = {"draft": self._draft, "size": None if set(size) == {BASEPLATE_SIDE} else size}
        boxes, bricks = preferences.boxes_and_bricks()
        if not self.from_box.isChecked():
            place["any_bricks"] = True
        elif self._draft:
            place |= {"boxes": None if boxes == 1 else boxes, "bricks": bricks}
        wishes = Wishes(
            teams=int(self.teams.currentText()) if self.teams.currentIndex() else None,
            symmetry=self.symmetry.currentData(),
            route=self.route.value() or None,
            corridor=self.corridor.value() or None,
            minutes=self.minutes.value() or None,
            pace=self.pace.value(),
            lively=self.lively.isChecked(),
            **place,
        )
        self._job.start(generate_and_judge, self.seed.value(), wishes)

    def _show_progress(self, progress: Progress) -> None:
        if self.lively.isChecked() and progress.message.startswith(("playing", "confirming")):
            self._say(f"Looking for a lively one: {progress.message}…", "muted")

    def _show(self, found: Generated) -> None:
        self.labyrinth = layout = found.layout
        self._preview.show_layout(layout)
        if self._draft and layout == self._draft.layout:
            self._say("Nothing was added: the design is valid and buildable, and its routes are equal.", "")
        else:
            size = f"{layout.width} \N{MULTIPLICATION SIGN} {layout.height}"
            self._say(f"{size}. Each team is {found.steps} steps from home.", "")
        if finalist := found.finalist:
            length = f"A game takes {about_minutes(finalist.tally.median_turns, found.pace)}."
            set_text(self._verdict, " ".join([*found.verdict, length]), "warning" if found.falls_short else "good")
            self._verdict.setToolTip(plain_tip(finalist.evidence))
            return
        set_text(self._verdict, "Bots are playing it…", "muted")
        project = Project(layout=layout, rules=self._draft.rules) if self._draft else Project(layout=layout)
        self._judging.start(playtest, project, workers=1, time_limit=_SECONDS_TO_JUDGE)

    def _show_findings(self, findings: Playtest) -> None:
        """The preview gets a playtest's verdict, with its figures in the tooltip."""
        self._findings = findings
        words = f"The bots' verdict: {findings.judgement.in_brief}."
        self._verdict.setToolTip(plain_tip(" ".join(findings.verdict)))
        if turns := findings.turns_within(0.5):
            words += f" A game takes {about_minutes(turns, self.pace.value())}."
        set_text(self._verdict, words, "warning" if findings.fairness in ("favoured", "first_mover") else "")

    def _say(self, text: str, role: str) -> None:
        set_text(self._status, text, role)
        self._use.setEnabled(self.labyrinth is not None)
        self._preview.setEnabled(self.labyrinth is not None)


def _form(fields: Mapping[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    for name, field in fields.items():
        form.addRow(name, field)
    return form


def _choice(*values: str) -> QComboBox:
    """A list of these values, after "Any"."""
    box = QComboBox()
    box.addItem("Any")
    for value in values:
        box.addItem(value.capitalize(), value)
    return box
