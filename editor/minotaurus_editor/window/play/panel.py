"""The game's panel: the die, what to do next, and the seats."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLabel, QLineEdit, QToolButton, QWidget

from minotaurus.board import TEAMS
from minotaurus.bots import NORMAL, RACER, STRONG
from minotaurus.explain import instruction, turn_in_words, why_no_move
from minotaurus.game import STANDARD_DIE, UNKNOWN, Entry
from minotaurus.questions import Advice
from minotaurus.wording import counted
from minotaurus_editor.window import players
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.game_state import PERSON
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    button,
    column,
    configured,
    fill,
    label,
    row,
    sentence,
    set_role,
    set_text,
    then_focus,
)

_ABSENT = "absent"
_CHOICES = {PERSON: "Person", RACER: "Easy bot", NORMAL: "Bot", STRONG: "Strong bot", _ABSENT: "Not playing"}
_BIG_DIE = 52
_SMALL_DIE = 30


class _SeatRow(NamedTuple):
    icon: QLabel
    name: QLineEdit
    seat: QComboBox
    heroes_home: QLabel


class Seats(QWidget):
    """A row for each team: its player's name, who plays it, and how many of its heroes are home."""

    def __init__(self, game: Game, board: QWidget) -> None:
        super().__init__()
        self._game = game
        self._teams: list[str] = []
        self._rows = [_SeatRow(QLabel(), QLineEdit(), QComboBox(), label(role="muted")) for _ in TEAMS]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        for index, parts in enumerate(self._rows):
            for seat, text in _CHOICES.items():
                parts.seat.addItem(text, seat)
            configured(parts.name, maxLength=players.LONGEST_NAME, toolTip="Type the player's name", minimumWidth=60)
            parts.name.textEdited.connect(partial(self._rename, index))
            parts.name.returnPressed.connect(board.setFocus)
            parts.seat.activated.connect(partial(self._choose, index))
            for place, part in enumerate(parts):
                grid.addWidget(part, index, place)

    def refresh(self) -> None:
        """Show the teams, their players and their heroes at home."""
        game = self._game
        position = self._game.position_in_view
        names = players.names()
        self._teams = list(dict.fromkeys([*position.layout.teams, *position.players]))
        for index, parts in enumerate(self._rows):
            for part in parts:
                part.setVisible(index < len(self._teams))
        for team, (icon, name, choice, home) in zip(self._teams, self._rows, strict=False):
            plays = team in position.players
            icon.setPixmap(icons.team_icon(team).pixmap(icons.SIZE))
            configured(name, placeholderText=team.capitalize(), accessibleName=f"Name of the {team} player")
            set_role(name, "good" if team == position.to_move and not (game.fault or position.winner) else "")
            if not name.hasFocus():
                configured(name, text=names.get(team, ""), cursorPosition=0)
            choice.setAccessibleName(f"Who plays {team}")
            choice.setCurrentIndex(choice.findData(game.seat(team) if plays else _ABSENT))
            choice.view().setRowHidden(choice.findData(_ABSENT), plays and len(position.players) <= 2)  # type: ignore[attr-defined]
            racing = plays and not game.fault
            home.setText(f"{position.heroes_home(team)} of {position.heroes_needed(team)} home" if racing else "")

    def _rename(self, index: int, name: str) -> None:
        players.rename(self._teams[index], name)
        self._game.changed.emit()

    def _choose(self, index: int, _: int) -> None:
        game = self._game
        team = self._teams[index]
        seat = self._rows[index].seat.currentData()
        playing = game.position.players
        if seat != _ABSENT:
            game.set_seat(team, seat)
            if team not in playing:
                game.set_players([other for other in self._teams if other in (team, *playing)])
        elif team in playing and len(playing) > 2:
            game.set_players([other for other in playing if other != team])
        self.refresh()


def _headline(game: Game) -> str:
    if game.stage is Stage.UNPLAYABLE:
        return "No game yet"
    if game.stage is Stage.MOVING:
        return f"{game.record[-1].turn.team.capitalize()} moves"
    if winner := game.position.winner:
        return f"{winner.capitalize()} wins!"
    return f"{game.position.to_move.capitalize()} to {'move' if game.roll else 'roll'}"


def _detail(game: Game) -> str:
    position = game.position
    stage = game.stage
    if stage is Stage.UNPLAYABLE:
        return sentence(game.fault)
    if stage is Stage.MOVING:
        return turn_in_words(game.record[-1].before, game.record[-1].turn)
    if stage is Stage.WON:
        return f"After {counted(len(game.record), 'turn')}." if game.record else "As set up."
    if stage is not Stage.TO_MOVE:
        news = _event(game.record[-1]) if game.record else ""
        waiting = {Stage.TO_ROLL: "Or click what a real die shows.", Stage.PAUSED: "The bots are waiting."}
        return news or waiting.get(stage, "")
    if game.must_pass:
        return why_no_move(position, game.roll or "")
    return instruction(position, game.roll or "")


def _hint(advice: Advice) -> str:
    best = advice.moves[0]
    said = f"Hint: {best.move}, which {best.reason}."
    if not advice.known:
        return f"{said} This is the bot's move: there is no estimate until the game loop is compiled."
    said += f" Your chance is then {'' if best.chance.proved else 'about '}{best.chance}."
    return f"{said} {advice.runner_up.move} is about as good." if advice.runner_up and not best.chance.proved else said


def _event(entry: Entry) -> str:
    team = entry.turn.team
    if entry.victim:
        the = "A" if len(entry.before.minotaurs) > 1 else "The"
        return f"{the} Minotaur captured a {entry.victim} hero on {entry.turn.move.destination}!"
    if entry.homecoming:
        return f"A {team} hero is home!"
    return f"{team.capitalize()} had no legal move." if entry.turn.move.destination is None else ""


class GamePanel(QWidget):
    """The right panel of Play mode: the die, what to do next, the hint and the seats."""

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__()
        self._game = game
        acting = partial(then_focus, context.canvas)
        self._die = QLabel()
        self._headline = label(role="title")
        self._detail = label(wrap=True)
        self._die.setFixedSize(_BIG_DIE, _BIG_DIE)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._next = button("", acting(game.take_next_step), primary=True)
        self._faces = [QToolButton() for _ in STANDARD_DIE]
        for index, face in enumerate(self._faces):
            face.setIconSize(QSize(_SMALL_DIE, _SMALL_DIE))
            face.clicked.connect(acting(partial(self._enter_face, index)))
        card = QFrame()
        card.setProperty("role", "card")
        fill(
            card,
            row(self._die, column(self._headline, self._detail, spacing=0), spacing=10),
            self._next,
            row(*self._faces, spacing=0),
        )

        self._hint = button("Hint", acting(self._game.ask_for_hint), "help")
        self._take_back = button("Take back", acting(self._game.take_back), "undo")
        self._new = button("New game", acting(self._game.new_game), "new")
        self._solve = button("Solve from here", game.solve_from_here, "solve")
        self._seats = Seats(self._game, context.canvas)
        self._advice = label(wrap=True)
        aids = row(self._hint, self._take_back)
        tail = row(self._new, self._solve)
        fill(self, card, aids, self._advice, STRETCH, self._seats, tail, spacing=8)

    def refresh(self) -> None:
        """Show the game as it now stands, or the turn that is looked back at."""
        game = self._game
        stage = self._game.stage
        position = self._game.position
        if game.reviewed is None:
            roll = game.record[-1].turn.roll if stage in (Stage.MOVING, Stage.WON) and game.record else game.roll
            headline = _headline(game)
            detail = _detail(game)
        else:
            entry = game.record[game.reviewed]
            roll = entry.turn.roll
            headline = f"Turn {game.reviewed + 1}"
            detail = turn_in_words(entry.before, entry.turn)
        self._die.setPixmap(icons.die_icon(roll or UNKNOWN).pixmap(_BIG_DIE))
        self._headline.setText(players.named(headline))
        set_text(self._detail, detail if game.fault else players.named(detail), "error" if game.fault else "")
        live = game.reviewed is None
        self._next.setText(game.next_step()[0])
        self._next.setEnabled(not live or stage is not Stage.TO_MOVE or bool(game.hint) or game.must_pass)
        for face, roll in zip(self._faces, position.rules.die, strict=True):
            face.setIcon(icons.die_icon(roll))
            face.setAccessibleName(f"I rolled {roll}")
            face.setToolTip(f"A real die shows this  ({roll[0].upper()})" if len(roll) == 1 or roll.isalpha() else "")
            face.setEnabled(live and game.takes_real_roll)
        self._hint.setEnabled(live and stage is Stage.TO_MOVE and not game.must_pass)
        self._take_back.setEnabled(bool(game.record))
        self._solve.setEnabled(not game.fault and not game.position_in_view.winner)
        self._seats.refresh()
        if game.advice:
            set_text(self._advice, players.named(_hint(game.advice)))
        else:
            set_text(self._advice, "Trying the moves…" if game.awaits_hint else "", "muted")

    def _enter_face(self, index: int) -> None:
        self._game.enter_roll(self._game.position.rules.die[index])
