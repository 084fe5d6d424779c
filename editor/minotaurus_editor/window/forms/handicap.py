"""The part of House rules that asks for a handicap. A repair finds it, so that it really evens the game."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from minotaurus.files import Project
from minotaurus.wording import counted
from minotaurus_editor.window.players import name_of
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import button, configured, fill, label, row

_GAPS = {"little": "who is a little weaker", "some": "who is clearly weaker", "much": "who hardly ever wins"}
"""For each value of a repair's `weaker_by`."""
_NAME_LENGTH = 6


class HandicapWish(NamedTuple):
    """Whom to help, in a game of which players, and how much."""

    team: str
    players: tuple[str, ...]
    weaker_by: str


class HandicapForm(QWidget):
    """Asks who is the weaker player, and shows the targets that a handicap has set."""

    asked = Signal(HandicapWish)
    removed = Signal()

    def __init__(self, project: Project, may_ask: bool) -> None:
        super().__init__()
        self._players = project.start_position().players
        self._team = _player_choice("The weaker player")
        self._rival = _player_choice("Against whom")
        self._gap = configured(QComboBox(), accessibleName="How much weaker")
        for weaker_by, words in _GAPS.items():
            self._gap.addItem(words, weaker_by)
        self._gap.setCurrentIndex(1)
        self._team.currentIndexChanged.connect(self._list_rivals)
        for team in self._players:
            self._team.addItem(icons.team_icon(team), name_of(team), team)
        find = configured(button("Even the game", self._ask), autoDefault=False)
        find.setToolTip("Bots find the head start, or the number of heroes to get home, that gives an even chance")
        asking = QWidget()
        rivals = row(label("against"), self._rival, find)
        fill(asking, label("A handicap to help"), row(self._team, self._gap), rivals, margin=0, spacing=3)
        self._targets = label("", "muted", wrap=True)
        self._remove = configured(button("Same target for all", self.removed.emit), autoDefault=False)
        fill(self, asking, self._targets, self._remove, margin=0, spacing=3)
        asking.setVisible(may_ask and len(self._players) > 1)

    def show_targets(self, targets: Mapping[str, int]) -> None:
        """Say which teams have a number of their own to bring home."""
        said = [f"{name_of(team)} must get {counted(count, 'hero', 'heroes')} home." for team, count in targets.items()]
        self._targets.setText(" ".join(said))
        for part in self._targets, self._remove:
            part.setVisible(bool(targets))

    def _list_rivals(self) -> None:
        self._rival.clear()
        rivals = [team for team in self._players if team != self._team.currentData()]
        if len(rivals) > 1:
            self._rival.addItem("the others")
        for team in rivals:
            self._rival.addItem(icons.team_icon(team), name_of(team), team)

    def _ask(self) -> None:
        team = self._team.currentData()
        rival = self._rival.currentData()
        players = tuple(player for player in self._players if not rival or player in (team, rival))
        self.asked.emit(HandicapWish(team, players, self._gap.currentData()))


def _player_choice(spoken: str) -> QComboBox:
    """It keeps its width, however long the players' names are."""
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    return configured(QComboBox(), accessibleName=spoken, sizeAdjustPolicy=policy, minimumContentsLength=_NAME_LENGTH)
