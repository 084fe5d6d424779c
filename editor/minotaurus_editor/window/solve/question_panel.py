"""The two questions, as sentences with blanks. All but the time limit and the roll just made is in the document."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLayout, QSizePolicy, QSpinBox, QToolButton, QWidget

from minotaurus.board import TEAMS
from minotaurus.design import (
    asking_team,
    rolls_of,
    with_first_mover,
    with_player_toggled,
    with_puzzle,
    with_turns,
)
from minotaurus.errors import MinotaurusError
from minotaurus.files import Project
from minotaurus.game import BEST, CAPTURE, HELPING, MAX_ROLLS, MINOTAUR, UNKNOWN, WALL, WIN, Question, a_face
from minotaurus.work import DEFAULT_TIME_LIMIT
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.players import name_of, named
from minotaurus_editor.window.solve.rolls import RollsEditor
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Fold,
    button,
    configured,
    fill,
    label,
    player_button,
    row,
    scrolling,
    sentence,
)

Value = TypeVar("Value")

INTERCEPT = "intercept"
"""In the place of a roll: the Minotaur, to be ranked by how much it holds up another team."""

_AUTOMATIC = "Automatic"
_TIME_LIMITS = {"10 seconds": 10.0, "1 minute": DEFAULT_TIME_LIMIT, "10 minutes": 600.0, "None": None}
_SUGGESTED_TURNS = 10
_FACES_IN_WORDS = {WALL: "a wall", MINOTAUR: "the Minotaur"}


class QuestionPanel(QWidget):
    """The left panel of Solve mode: "Can red win in N turns?", "What should red play?", and the rest folded away."""

    solve_asked = Signal()
    ranking_asked = Signal(str)
    """With the roll just made, or `INTERCEPT`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._document = context.document
        self._known_rolls: Mapping[str, tuple[str, ...]] = {}
        self._first_roll = UNKNOWN
        self._fields = QWidget()
        self.rolls = RollsEditor(self._document)
        self.rolls_fold = Fold("Rolls, if you know them", self.rolls)
        self.more_fold = Fold("Players and time limit", self._more_settings())
        self._assumed = label(role="muted", wrap=True)
        parts = self._can_it_be_done(), self._what_to_play(), self.rolls_fold, self.more_fold, self._assumed
        fill(self._fields, *parts, STRETCH, margin=0, spacing=8)
        self.rolls.entered.connect(self._solve.click)

        scroller = scrolling(self._fields)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        widest = max(part.minimumSizeHint().width() for part in (self._fields, self.rolls))
        scroller.setMinimumWidth(widest + scroller.verticalScrollBar().sizeHint().width())
        fill(self, scroller)

    def _can_it_be_done(self) -> QFrame:
        self.team = self._choice("Team", lambda project, team: with_puzzle(project, team=team))
        self.goal = self._choice("Goal", _with_goal)
        self.turns = configured(QSpinBox(minimum=1, maximum=MAX_ROLLS), accessibleName="Turns", keyboardTracking=False)
        self.turns.setToolTip("The team's own turns. Those for which it has no roll are left to chance.")
        self.turns.valueChanged.connect(self._set_turns)
        self._turns_word = label()
        self._solve = button("Find out", self._ask_whether, primary=True)
        first_line = row(label("Can"), self.team, self.goal)
        second_line = row(label("in"), self.turns, self._turns_word, STRETCH, self._solve)
        return _card(first_line, second_line)

    def _what_to_play(self) -> QFrame:
        self.first = self._choice("Team to move", with_first_mover)
        self.first.setToolTip("Whose turn it is, in both questions")
        self.roll = _blank("Roll just made")
        self.roll.setToolTip("“To delay” sends the Minotaur where it holds up another team most")
        self._rank = button("Show the best move", self._ask_what_to_play, primary=True)
        first_line = row(label("What should"), self.first, label("play"))
        second_line = row(label("with"), self.roll, label("?"))
        return _card(first_line, second_line, row(STRETCH, self._rank))

    def _more_settings(self) -> QWidget:
        self._players = {team: self._player_button(team) for team in TEAMS}
        self.others = self._choice("Opponents", lambda project, how: with_puzzle(project, opponents=how))
        self.limit = _blank("Time limit")
        self.limit.addItems([_AUTOMATIC, *_TIME_LIMITS])
        self.limit.setToolTip("Automatic is a few seconds where rolls are unknown, and up to a minute where none are.")
        self.limit.setCurrentText(settings.read("solve_time_limit", ""))
        self.limit.currentTextChanged.connect(partial(settings.write, "solve_time_limit"))
        form = QFormLayout(verticalSpacing=4)
        form.addRow("Players", row(*self._players.values(), STRETCH, spacing=2))
        form.addRow("Opponents", self.others)
        form.addRow("Time limit", self.limit)
        more = QWidget()
        fill(more, form, margin=0)
        return more

    @property
    def limits(self) -> dict[str, float | None]:
        """The keyword for a search's time limit, or none if each search is to use its own default."""
        chosen = self.limit.currentText()
        return {} if chosen == _AUTOMATIC else {"time_limit": _TIME_LIMITS[chosen]}

    def refresh(self, question: Question | None) -> None:
        """Show the document's question, which is None if the document holds none that can be asked."""
        project = self._document.settled
        position = self._document.settled_position

        self._fields.setEnabled(bool(position.players))
        self._solve.setEnabled(question is not None)
        self._rank.setEnabled(question is not None)
        assumed = list(question.assumptions) if question and question.turns else []
        for team, toggle in self._players.items():
            toggle.setVisible(team in (*project.layout.teams, *position.players))
            toggle.setChecked(team in position.players)
        if not position.players:
            self._assumed.clear()
            return
        puzzle = project.puzzle
        team = asking_team(project)
        rolls = rolls_of(project)
        names = {player: name_of(player) for player in position.players}
        victims = {other: named(f"capture {other}") for other in position.players if other != team}
        _offer(self.team, names, team)
        _offer(self.goal, {WIN: "win", CAPTURE: "capture a hero", **victims}, puzzle.target or puzzle.goal)
        _offer(self.first, names, position.to_move)
        _offer(self.others, {BEST: "Defend their best", HELPING: "Help"}, puzzle.opponents)
        self._show_turns(len(rolls.get(team, ())[: puzzle.turns]) or _SUGGESTED_TURNS)
        first_roll = rolls.get(position.to_move, (UNKNOWN,))[0]
        if first_roll == UNKNOWN and (waiting := self._document.roll):
            first_roll = waiting.face
            assumed.append(f"{position.to_move.capitalize()} has just rolled {a_face(first_roll)}.")
        self._assumed.setText(named(" ".join(assumed)))
        self._offer_faces(project.rules.die, first_roll)
        self._show_rolls(rolls)

    def _show_turns(self, turns: int) -> None:
        with QSignalBlocker(self.turns):
            self.turns.setValue(turns)
        self._turns_word.setText("turn?" if turns == 1 else "turns?")

    def _offer_faces(self, die: Sequence[str], first_roll: str) -> None:
        """The roll just made follows the mover's first in the document, and otherwise stays as the user chose it."""
        faces = [*die, first_roll] if first_roll != UNKNOWN else die
        choices = {face: _FACES_IN_WORDS.get(face, f"a roll of {face}") for face in faces}
        choices[INTERCEPT] = "the Minotaur, to delay"
        chosen = self.roll.currentData()
        if first_roll not in (UNKNOWN, self._first_roll):
            chosen = first_roll
        self._first_roll = first_roll
        _offer(self.roll, choices, chosen if chosen in choices else faces[0])
        for index, face in enumerate(choices):
            self.roll.setItemIcon(index, icons.die_icon(MINOTAUR if face == INTERCEPT else face))

    def _show_rolls(self, rolls: Mapping[str, tuple[str, ...]]) -> None:
        """Rolls that are known change the answer, so they come into sight whenever they change."""
        known = {team: faces for team, faces in rolls.items() if set(faces) != {UNKNOWN}}
        if known and known != self._known_rolls:
            self.rolls_fold.set_open(True)
        self._known_rolls = known
        self.rolls.refresh()

    def _player_button(self, team: str) -> QToolButton:
        toggle = player_button(team)
        toggle.clicked.connect(partial(self._toggle_player, team))
        return toggle

    def _choice(self, name: str, change: Callable[[Project, str], Project]) -> QComboBox:
        box = _blank(name)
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
        self._edit(with_turns, turns, merge="turns")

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

    def _ask_whether(self) -> None:
        self.turns.interpretText()
        project = self._document.settled
        # Until now the number of turns may only have been a suggestion.
        if asking_team(project) not in rolls_of(project) and not self.rolls.mistyped:
            self._set_turns(self.turns.value())
        self._ask(self.solve_asked.emit)

    def _ask_what_to_play(self) -> None:
        self.turns.interpretText()
        self._ask(partial(self.ranking_asked.emit, self.roll.currentData()))

    def _ask(self, ask: Callable[[], object]) -> None:
        if self.rolls.mistyped:
            self.rolls_fold.set_open(True)
            self.rolls.fault.show()
            self.rolls.field.setFocus()
        else:
            self._context.canvas.setFocus()
            ask()


def _card(*lines: QLayout) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    fill(card, *lines, margin=8)
    return card


def _blank(name: str) -> QComboBox:
    """A choice within a sentence. It takes the room that the words leave, however long a player's name is."""
    box = configured(QComboBox(), accessibleName=name, minimumContentsLength=3)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return box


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
