"""A puzzle's name, task, rolls and house rules."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from minotaurus.board.spaces import TEAMS
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.puzzles.briefing import rolls_in_play, rules_in_force, task
from minotaurus_editor.window import icons
from minotaurus_editor.window.solve.rolls import RollStrip
from minotaurus_editor.window.widgets import fill, label

_LONGEST_NAME = 60


class Brief(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._task = label(role="heading", wrap=True), label(role="title", wrap=True)
        self._rules = label(role="muted", wrap=True)
        self._name.setMinimumWidth(1)  # A long word must not widen the panel.
        self.rows = [(QLabel(), label(), RollStrip("does not move")) for _ in TEAMS]
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(2, 1)
        for row, widgets in enumerate(self.rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        fill(self, self._name, self._task, grid, self._rules, margin=0)

    def show_puzzle(self, name: str, question: Question, played: Iterable[Turn] = ()) -> None:
        """The rolls that have been played are faded."""
        self._name.setText(name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…")
        self._task.setText(task(question))
        self._rules.setText(" ".join(rules_in_force(question)))
        used, teams = Counter(turn.team for turn in played), list(rolls_in_play(question).items())
        for row, (mark, team_name, strip) in enumerate(self.rows):
            for widget in mark, team_name, strip:
                widget.setVisible(row < len(teams))
            if row < len(teams):
                team, rolls = teams[row]
                mark.setPixmap(icons.team_icon(team).pixmap(icons.SIZE))
                team_name.setText(team.capitalize())
                strip.setAccessibleName(f"{team.capitalize()}'s rolls")
                strip.show_rolls(rolls, range(used[team], len(rolls)))
