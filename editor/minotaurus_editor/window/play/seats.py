"""A row for each team: who plays it, and how many of its heroes are home."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from minotaurus.board.spaces import TEAMS
from minotaurus.play.bots import NORMAL, RACER
from minotaurus_editor.window import icons
from minotaurus_editor.window.play.game import PERSON, Game
from minotaurus_editor.window.widgets import label, set_role

_ABSENT = "absent"
_CHOICES = {PERSON: "Person", NORMAL: "Bot", RACER: "Easy bot", _ABSENT: "Not playing"}


class Seats(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._teams: list[str] = []
        self._rows = [(QLabel(), label(), QComboBox(), label(role="muted")) for _ in TEAMS]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(1, self.fontMetrics().horizontalAdvance("Yellow") + 12)
        for index, parts in enumerate(self._rows):
            for seat, text in _CHOICES.items():
                parts[2].addItem(text, seat)
            parts[2].activated.connect(partial(self._choose, index))
            for column, part in enumerate(parts):
                grid.addWidget(part, index, column)

    def refresh(self) -> None:
        game, position = self._game, self._game.position
        self._teams = list(dict.fromkeys([*position.layout.teams, *position.players]))
        for index, parts in enumerate(self._rows):
            for part in parts:
                part.setVisible(index < len(self._teams))
        for team, (icon, name, choice, home) in zip(self._teams, self._rows, strict=False):
            plays = team in position.players
            icon.setPixmap(icons.team_icon(team).pixmap(icons.SIZE))
            name.setText(team.capitalize())
            set_role(name, "good" if team == position.to_move and not (game.fault or position.winner) else "")
            choice.setAccessibleName(f"Who plays {team}")
            choice.setCurrentIndex(choice.findData(game.seat(team) if plays else _ABSENT))
            choice.view().setRowHidden(choice.findData(_ABSENT), plays and len(position.players) <= 2)  # type: ignore[attr-defined]
            counted = plays and not game.fault
            home.setText(f"{position.heroes_home(team)} of {position.heroes_to_win} home" if counted else "")

    def _choose(self, index: int, _: int) -> None:
        game, team, seat = self._game, self._teams[index], self._rows[index][2].currentData()
        players = list(game.position.players)
        if seat != _ABSENT:
            game.set_seat(team, seat)
            if team not in players:
                game.set_players([other for other in self._teams if other in (team, *players)])
        elif team in players and len(players) > 2:
            game.set_players([other for other in players if other != team])
        self.refresh()
