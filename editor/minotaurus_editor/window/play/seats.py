"""The part of the game's panel that says who plays, and where."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QLineEdit, QWidget

from minotaurus.board import TEAMS, Layout
from minotaurus.bots import NORMAL, RACER, STRONG
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.window import players
from minotaurus_editor.window.canvas.turning import Turning
from minotaurus_editor.window.game_state import PERSON
from minotaurus_editor.window.play.game import Game
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import configured, fill, label, row, set_role

_ABSENT = "absent"
_CHOICES = {PERSON: "Person", RACER: "Easy bot", NORMAL: "Bot", STRONG: "Strong bot", _ABSENT: "Not playing"}
_SIDES = ("bottom", "right", "top", "left")
"""The side of the design that is nearest after each number of quarter turns."""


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


class Table(QWidget):
    """Whether the game is on the real board, and if so at which side of it the user sits."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._layout: Layout | None = None
        self._at_table = configured(QCheckBox("We are playing on the real board"), checked=game.seating.at_table)
        self._at_table.setToolTip("Every seat goes to a person, and the board can be turned to face you")
        self._at_table.toggled.connect(self._set_at_table)
        self._side = configured(QComboBox(), accessibleName="My seat", minimumWidth=60)
        self._side.addItems(_SIDES)
        self._side.setCurrentIndex(game.seating.quarters)
        self._side.activated.connect(self._sit)
        self._my_seat = QWidget()
        choice = row(label("My seat"), self._side)
        choice.setStretch(1, 1)
        fill(self._my_seat, choice, margin=0)
        fill(self, self._at_table, self._my_seat, margin=0, spacing=4)

    def refresh(self) -> None:
        """Name the sides of the labyrinth that is open."""
        self._my_seat.setVisible(self._game.seating.at_table)
        if (layout := self._game.position.layout) is not self._layout:
            self._layout = layout
            for quarters in range(len(_SIDES)):
                self._side.setItemText(quarters, _side_in_words(layout, quarters))

    def _set_at_table(self, at_table: bool) -> None:
        self._game.seating.set_at_table(at_table)
        self._game.pause()

    def _sit(self, quarters: int) -> None:
        self._game.seating.set_quarters(quarters)
        self._game.changed.emit()


def _side_in_words(layout: Layout, quarters: int) -> str:
    """A side of the board by the starting blocks along it, from left to right for whoever sits there."""
    turning = Turning(quarters, layout.width, layout.height)
    seen = turning.back
    blocks = {team: turning.transform.map(middle(layout.block(team))) for team in layout.teams}
    near = sorted((at.x() / seen.width, team) for team, at in blocks.items() if at.y() > 0.7 * seen.height)
    if not near:
        return f"At the design's {_SIDES[quarters]}"
    across, team = near[0]
    if len(near) > 1:
        return f"Between {team} and {near[-1][1]}"
    if 1 / 3 < across < 2 / 3:
        return f"Behind {team}"
    return f"{team.capitalize()} on my {'left' if across < 0.5 else 'right'}"
