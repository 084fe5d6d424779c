"""The form for the question. All but the time limit is kept in the document."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QScrollArea, QSpinBox, QToolButton, QWidget

from minotaurus.board import TEAMS
from minotaurus.design import (
    as_interception,
    asking_team,
    with_first_mover,
    with_player_toggled,
    with_puzzle,
    with_turns,
)
from minotaurus.errors import MinotaurusError
from minotaurus.files import Project
from minotaurus.game import BEST, CAPTURE, HELPING, MAX_ROLLS, WIN, Question
from minotaurus.work import DEFAULT_TIME_LIMIT
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.players import name_of, named
from minotaurus_editor.window.solve.rolls import RollsEditor
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    button,
    column,
    configured,
    fill,
    label,
    plain_tip,
    player_button,
    row,
    sentence,
)

Value = TypeVar("Value")

_TIME_LIMITS = {"10 seconds": 10.0, "1 minute": DEFAULT_TIME_LIMIT, "10 minutes": 600.0, "None": None}


class QuestionPanel(QWidget):
    """The left panel of Solve mode. Each of its fields edits the document."""

    solve_asked = Signal()
    ranking_asked = Signal()
    interception_asked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._document = context.document
        self._players = {team: self._player_button(team) for team in TEAMS}
        self.team = self._choice("Team", lambda project, team: with_puzzle(project, team=team))
        self.goal = self._choice("Goal", _with_goal)
        self.first = self._choice("First to move", with_first_mover)
        self.others = self._choice("Opponents", lambda project, how: with_puzzle(project, opponents=how))
        self.turns = configured(
            QSpinBox(maximum=MAX_ROLLS), specialValueText="One for each roll", keyboardTracking=False
        )
        self.turns.setToolTip("Use only so many of the team's rolls. If it has none, nobody's rolls are known.")
        self.turns.valueChanged.connect(self._set_turns)
        self._limit = QComboBox()
        self._limit.addItems(list(_TIME_LIMITS))
        self._limit.setCurrentIndex(1)
        self._limit.setCurrentText(settings.read("solve_time_limit", ""))
        self._limit.currentTextChanged.connect(partial(settings.write, "solve_time_limit"))
        form = QFormLayout(verticalSpacing=4)
        form.addRow("Players", row(*self._players.values(), STRETCH, spacing=2))
        for choice in self.team, self.goal, self.first, self.others:
            form.addRow(choice.accessibleName(), choice)
        form.addRow("Turns", self.turns)
        form.addRow("Time limit", self._limit)

        self.rolls = RollsEditor(self._document)
        self._solve = button("", partial(self._ask, self.solve_asked.emit), primary=True)
        self.rolls.entered.connect(self._solve.click)
        self._rank = button("Rank moves", partial(self._ask, self.ranking_asked.emit))
        self._rank.setToolTip("What each move of the first turn leads to")
        self._intercept = button("Intercept", partial(self._ask, self.interception_asked.emit))
        self._fields = QWidget()
        fill(self._fields, form, label("Rolls", "heading"), self.rolls, STRETCH, margin=0)
        # Long lists of rolls scroll, and leave the buttons in sight.
        scroller = configured(QScrollArea(widgetResizable=True), frameShape=QFrame.Shape.NoFrame)
        scroller.setWidget(self._fields)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setMinimumWidth(self._fields.minimumSizeHint().width())
        fill(self, scroller, column(self._solve, row(self._rank, self._intercept)))

    @property
    def time_limit(self) -> float | None:
        """The chosen time limit in seconds, or None for none."""
        return _TIME_LIMITS[self._limit.currentText()]

    def refresh(self, question: Question | None) -> None:
        """Show the document's question, which is None if the document holds none that can be asked."""
        project = self._document.settled
        position = self._document.settled_position

        self._fields.setEnabled(bool(position.players))
        by_chance = question is not None and question.has_unknown_rolls
        self._solve.setText("Find the odds" if by_chance else f"Find the fastest {project.puzzle.goal}")
        self._solve.setEnabled(bool(question and question.turns))
        self._rank.setEnabled(bool(question and question.turns))
        self._intercept.setEnabled(question is not None)
        hunter = name_of(as_interception(question).team) if question else "A team"
        self._intercept.setToolTip(
            plain_tip(f"{hunter} has just rolled the Minotaur: rank every capture and place to stand")
        )
        for team, toggle in self._players.items():
            toggle.setVisible(team in (*project.layout.teams, *position.players))
            toggle.setChecked(team in position.players)
        if not position.players:
            return
        puzzle = project.puzzle
        team = asking_team(project)
        names = {player: name_of(player) for player in position.players}
        victims = {other: named(f"Capture {other}") for other in position.players if other != team}
        _offer(self.team, names, team)
        _offer(self.goal, {WIN: "Win", CAPTURE: "Capture any hero", **victims}, puzzle.target or puzzle.goal)
        _offer(self.first, names, position.to_move)
        _offer(self.others, {BEST: "Defend their best", HELPING: "Help"}, puzzle.opponents)
        with QSignalBlocker(self.turns):
            self.turns.setValue(puzzle.turns or 0)
        self.rolls.refresh()

    def _player_button(self, team: str) -> QToolButton:
        toggle = player_button(team)
        toggle.clicked.connect(partial(self._toggle_player, team))
        return toggle

    def _choice(self, name: str, change: Callable[[Project, str], Project]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.currentIndexChanged.connect(lambda: self._edit(change, box.currentData()))
        return box

    def _toggle_player(self, team: str, *_: object) -> None:
        players = self._document.settled_position.players
        if team in players and len(players) <= 2:
            self._players[team].setChecked(True)
            self._context.notices.post("A game needs at least two players.", topic="question")
        else:
            self._edit(with_player_toggled, team)

    def _set_turns(self, turns: int) -> None:
        self._edit(with_turns, turns or None, merge="turns")

    def _edit(self, change: Callable[[Project, Value], Project], value: Value, merge: str = "") -> None:
        try:
            project = change(self._document.settled, value)
        except MinotaurusError as error:
            self._context.notices.post(sentence(str(error)), topic="question")
            self.refresh(None)
            return
        meant = [Subject.PUZZLE]
        if self._document.settled.moves and not project.moves:
            meant += [Subject.GAME, Subject.POSITION]
            text = "The position is kept, but not the list of the game's moves. Undo brings it back."
            self._context.notices.post(text, topic="question")
        self._document.edit(project, "Change the question", merge, meant)

    def _ask(self, ask: Callable[[], object]) -> None:
        self.turns.interpretText()
        if self.rolls.mistyped:
            self.rolls.fault.show()
            self.rolls.field.setFocus()
        else:
            self._context.canvas.setFocus()
            ask()


def _with_goal(project: Project, choice: str) -> Project:
    """The choice is a goal, or the team to be captured."""
    return with_puzzle(project, goal=WIN if choice == WIN else CAPTURE, target=choice if choice in TEAMS else None)


def _offer(box: QComboBox, choices: Mapping[str, str], chosen: str) -> None:
    with QSignalBlocker(box):
        if [(box.itemData(index), box.itemText(index)) for index in range(box.count())] != list(choices.items()):
            box.clear()
            for key, text in choices.items():
                box.addItem(icons.team_icon(key) if key in TEAMS else QIcon(), text, key)
        box.setCurrentIndex(box.findData(chosen))
