"""The forms that ask what to compose, and how to share a puzzle."""

from collections.abc import Mapping
from random import SystemRandom

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from minotaurus.errors import MinotaurusError
from minotaurus.files import Project
from minotaurus.game import CAPTURE, WIN
from minotaurus.puzzles import (
    BOTH,
    BOTS,
    COMPOSING_TIME_LIMIT,
    DEFAULT_COUNT,
    GAME,
    GRADE_NAMES,
    MOST_PUZZLES,
    MOST_TURNS,
    SKETCHES,
    THEMES,
    Request,
    in_words,
    request_for,
)
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import Fold, fill, label, sentence

_MOST_SEEDS = 10_000
_GOALS = {
    "Win": (WIN, False),
    "Capture a hero": (CAPTURE, False),
    "Stop a win": (WIN, True),
    "Stop a capture": (CAPTURE, True),
}
"""For each choice, the question's goal and whether the person defends against it."""


def theme_name(theme: str) -> str:
    """A theme as a drop-down list shows it."""
    return sentence(in_words([theme])).rstrip(".")


class ComposeForm(QDialog):
    """Asks what kind of puzzles to compose, and says at once if there can be none."""

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compose puzzles")
        self._project = project
        self.goal = QComboBox()
        self.theme = QComboBox()
        self.goal.addItems(list(_GOALS))
        self.source = QComboBox()
        sources = {BOTH: "Bots' games and sketches", BOTS: "Bots' games", SKETCHES: "Random sketches"}
        if project.moves:
            sources[GAME] = "The game in Play"
        for source, words in sources.items():
            self.source.addItem(words, source)
        self.players = QSpinBox(minimum=2, maximum=max(len(project.layout.teams), 2))
        self.theme.addItem("Any", None)
        for name in THEMES:
            self.theme.addItem(theme_name(name), name)
        self.grade = QComboBox()
        self.grade.addItem("Any", None)
        for level, name in enumerate(GRADE_NAMES, 1):
            self.grade.addItem(f"{level} {name}", level)
        self.turns = QSpinBox(minimum=1, maximum=MOST_TURNS, value=3)
        self.count = QSpinBox(minimum=1, maximum=MOST_PUZZLES, value=DEFAULT_COUNT)
        self.seed = QSpinBox(maximum=999_999_999, value=SystemRandom().randrange(_MOST_SEEDS))
        self.minutes = QSpinBox(minimum=1, maximum=600, value=round(COMPOSING_TIME_LIMIT / 60), suffix=" min")
        self.seed.setToolTip("The same number gives the same puzzles")
        fields: dict[str, QWidget] = {"&Goal": self.goal, "&Players": self.players, "&Turns": self.turns}
        fields |= {"Th&eme": self.theme, "Gr&ade": self.grade, "&How many": self.count}
        rare_fields: dict[str, QWidget] = {"&Seed": self.seed, "Time &limit": self.minutes}
        # Where the positions come from matters to a family only if its own game is among the choices.
        (fields if project.moves else rare_fields)["&From"] = self.source
        form = _form_of(fields)
        details = QWidget()
        fill(details, _form_of(rare_fields), margin=0)
        about = label("On the open labyrinth, with its house rules. They go to My puzzles.", "muted", wrap=True)
        self._refusal = label(role="error", wrap=True)
        self._buttons = dialogs.ok_cancel(self, "Compose")
        self._refusal.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        fill(self, about, form, Fold("Details", details), self._refusal, self._buttons, margin=16, spacing=10)
        self.setMinimumWidth(380)
        for choice in self.source, self.goal, self.theme, self.grade:
            choice.currentIndexChanged.connect(self._check_request)
        for number in self.players, self.turns:
            number.valueChanged.connect(self._check_request)
        self._check_request()

    def request(self) -> Request:
        """What the form now asks for. Raises `MinotaurusError` if that cannot be composed."""
        numbers = self.turns.value(), self.count.value(), self.seed.value()
        goal, defend = _GOALS[self.goal.currentText()]
        players = self._project.layout.teams[: self.players.value()] if self.players.value() > 2 else None
        theme = self.theme.currentData()
        source = self.source.currentData()
        return request_for(
            self._project, *numbers, goal, theme, players, defend, source, grade=self.grade.currentData()
        )

    def _check_request(self) -> None:
        for field in self.goal, self.players, self.seed:
            field.setEnabled(self.source.currentData() != GAME)
        try:
            self.request()
            self._refusal.clear()
        except MinotaurusError as error:
            self._refusal.setText(sentence(str(error)))
        dialogs.ok_button(self._buttons).setEnabled(not self._refusal.text())


def _form_of(fields: Mapping[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    for name, field in fields.items():
        form.addRow(name, field)
    return form


class ShareForm(QDialog):
    """Asks for a shared puzzle's name, and whether it is a file or a page."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share the puzzle")
        self.name = QLineEdit(name)
        self.as_pdf = QRadioButton("A &page to print (PDF)")
        as_file = QRadioButton("A &file that opens here, ready to be solved")
        as_file.setChecked(True)
        form = QFormLayout()
        form.addRow("&Name", self.name)
        promise = label("Neither gives the solution away.", "muted")
        fill(self, form, as_file, self.as_pdf, promise, dialogs.ok_cancel(self, "Save…"), margin=16, spacing=10)
