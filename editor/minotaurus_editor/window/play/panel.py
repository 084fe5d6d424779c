"""The game's panel: the die, what to do next, the seats and the moves."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QToolButton, QWidget

from minotaurus.game.rolls import UNKNOWN
from minotaurus.game.rules import STANDARD_DIE
from minotaurus_editor.window import icons, settings
from minotaurus_editor.window.modes import DESIGN
from minotaurus_editor.window.play import words
from minotaurus_editor.window.play.game import Stage
from minotaurus_editor.window.play.move_list import MoveList
from minotaurus_editor.window.play.seats import Seats
from minotaurus_editor.window.widgets import STRETCH, button, column, fill, label, row, set_role

if TYPE_CHECKING:
    from minotaurus_editor.window.play.mode import PlayMode

_SPEEDS = {"Slow": 0.6, "Normal speed": 1.0, "Fast": 3.0, "At once": 1000.0}
_BIG_DIE, _SMALL_DIE = 52, 30


class GamePanel(QWidget):
    def __init__(self, mode: "PlayMode") -> None:
        super().__init__()
        self._mode, self._game = mode, mode.game
        self._die, self._headline, self._detail = QLabel(), label(role="title"), label(wrap=True)
        self._die.setFixedSize(_BIG_DIE, _BIG_DIE)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._next = button("", self._acting(lambda: self.next_step()[1]()), primary=True)
        self._faces = [QToolButton() for _ in STANDARD_DIE]
        for index, face in enumerate(self._faces):
            face.setIconSize(QSize(_SMALL_DIE, _SMALL_DIE))
            face.clicked.connect(self._acting(partial(self._enter_face, index)))
        card = QFrame()
        card.setProperty("role", "card")
        fill(
            card,
            row(self._die, column(self._headline, self._detail, spacing=0), spacing=10),
            self._next,
            row(*self._faces, spacing=0),
        )

        self._hint = button("Hint", self._acting(self._game.ask_for_hint), "help")
        self._take_back = button("Take back", self._acting(self._game.take_back), "undo")
        self._new = button("New game", self._acting(self._game.new_game), "new")
        self._solve = button("Solve from here", mode.solve_from_here, "solve")
        self._seats, self.moves, self._speed = Seats(self._game), MoveList(), QComboBox()
        self.moves.currentRowChanged.connect(mode.review)
        self._speed.setAccessibleName("Speed")
        self._speed.addItems(list(_SPEEDS))
        self._speed.setCurrentIndex(1)
        self._speed.setCurrentText(settings.recall("play_speed", ""))
        self._speed.currentTextChanged.connect(self._set_speed)
        heading = row(label("Moves", "heading"), STRETCH, self._speed)
        tail = row(self._new, self._solve)
        fill(self, card, row(self._hint, self._take_back), self._seats, heading, self.moves, tail, spacing=8)

    @property
    def speed(self) -> float:
        return _SPEEDS[self._speed.currentText()]

    def next_step(self) -> tuple[str, Callable[[], object]]:
        """The main button's text and deed."""
        game, mode = self._game, self._mode
        if mode.reviewed is not None:
            return "Back to the game", mode.end_review
        if game.stage is Stage.TO_MOVE:
            if hint := game.hint:
                return "Play the hint", partial(game.play, hint)
            return ("Pass", game.pass_turn) if mode.tool.must_pass else ("Move on the board", lambda: None)
        steps: dict[Stage, tuple[str, Callable[[], object]]] = {
            Stage.UNPLAYABLE: ("Go to the design", partial(mode.window.set_mode, DESIGN)),
            Stage.TO_ROLL: ("Roll", game.roll_die),
            Stage.PAUSED: ("Let the bots play", game.resume),
            Stage.WON: ("Play again", game.new_game),
        }
        return steps.get(game.stage, ("Pause", game.pause))

    def refresh(self) -> None:
        game, mode, stage, position = self._game, self._mode, self._game.stage, self._game.position
        if mode.reviewed is None:
            roll = game.record[-1].turn.roll if stage in (Stage.MOVING, Stage.WON) and game.record else game.roll
            headline, detail = words.headline(game), words.detail(game, mode.tool.must_pass)
        else:
            entry = game.record[mode.reviewed]
            roll, headline, detail = entry.turn.roll, f"Turn {mode.reviewed + 1}", words.event(entry) or str(entry.turn)
        self._die.setPixmap(icons.die_icon(roll or UNKNOWN).pixmap(_BIG_DIE))
        self._headline.setText(headline)
        self._detail.setText(detail)
        set_role(self._detail, "error" if game.fault else "")
        live = mode.reviewed is None
        self._next.setText(self.next_step()[0])
        self._next.setEnabled(not live or stage is not Stage.TO_MOVE or bool(game.hint) or mode.tool.must_pass)
        for face, roll in zip(self._faces, position.rules.die, strict=True):
            face.setIcon(icons.die_icon(roll))
            face.setAccessibleName(f"I rolled {roll}")
            face.setToolTip(f"A real die shows this  ({roll[0].upper()})" if len(roll) == 1 or roll.isalpha() else "")
            face.setEnabled(live and stage in (Stage.TO_ROLL, Stage.TO_MOVE))
        self._hint.setEnabled(live and stage is Stage.TO_MOVE and not mode.tool.must_pass)
        self._take_back.setEnabled(bool(game.record))
        self._solve.setEnabled(not game.fault and not position.winner)
        self._seats.refresh()
        self.moves.blockSignals(True)
        self.moves.show_entries(game.record)
        if live:
            self.moves.setCurrentRow(-1)
        self.moves.blockSignals(False)

    def _acting(self, deed: Callable[[], object]) -> Callable[[], None]:
        """The keys belong to the board again after a button has done its work."""

        def act() -> None:
            self._mode.canvas.setFocus()
            deed()

        return act

    def _enter_face(self, index: int) -> None:
        self._game.enter_roll(self._game.position.rules.die[index])

    def _set_speed(self, name: str) -> None:
        settings.remember("play_speed", name)
        self._mode.canvas.speed = self.speed
