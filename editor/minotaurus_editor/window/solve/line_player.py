"""Plays a line of turns on the canvas, with a move list, a slider, the usual buttons and their keys."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QSlider, QWidget

from minotaurus.game import Entry, Position, Turn, entries_of, turn_numbers
from minotaurus_editor.drawing.board.picture import paint_numbered_turns
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import configured, fill, icon_button, row
from minotaurus_editor.window.tools.pieces import PiecesTool
from minotaurus_editor.window.turns import MoveList, paint_entry

LAYER = "line"

_MS_BETWEEN_TURNS = 350


class LinePlayer(QWidget):
    """The controls that step through a line of turns on the board."""

    stepped = Signal()
    """Another step is in sight."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._canvas = context.canvas
        self._start = context.document.position
        self.entries: list[Entry] = []
        self.step = 0
        """How many turns have been played. At 0 the whole line is drawn."""
        self._line_hidden = False
        """The start is in sight without the line."""
        self._until: int | None = None
        """Where the playing that is under way ends."""
        self._between_turns = QTimer(self, singleShot=True)
        self._between_turns.timeout.connect(self._play_next)
        self.moves = MoveList(with_names=True)
        self.slider = configured(QSlider(Qt.Orientation.Horizontal), pageStep=1)
        self.moves.currentRowChanged.connect(lambda index: self.go_to(index + 1))
        self.slider.setAccessibleName("Turn")
        self.slider.valueChanged.connect(self.go_to)
        self._first = icon_button("first", "Show all the moves", partial(self.go_to, 0))
        self._previous = icon_button("previous", "Previous turn", self._step_back)
        self._play = icon_button("start", "Play the moves", self._play_or_pause)
        self._next = icon_button("next", "Next turn", self._step_on)
        self._last = icon_button("last", "Last turn", self._go_to_end)
        buttons = self._first, self._previous, self._play, self._next, self._last
        fill(self, self.moves, row(row(*buttons, spacing=0), self.slider), margin=0, spacing=4)

    @property
    def turns(self) -> list[Turn]:
        """The line."""
        return [entry.turn for entry in self.entries]

    @property
    def playing(self) -> bool:
        """Whether the line is being played out."""
        return self._until is not None

    def load(self, position: Position, turns: Iterable[Turn], step: int = 0) -> None:
        """Take another line, from this position. The canvas is left alone until `present`."""
        self.pause()
        self._start = position
        self.entries = entries_of(position, turns)
        self.step = step
        self._line_hidden = False
        with QSignalBlocker(self.moves), QSignalBlocker(self.slider):
            self.moves.show_entries(self.entries, turn_numbers(self.turns))
            self.moves.scrollToTop()
            self.slider.setMaximum(len(self.entries))
        self._show_controls()

    def present(self) -> None:
        """Show the present step on the board."""
        self._canvas.show_position(self.entries[self.step - 1].after if self.step else self._start)
        self._canvas.set_layer(LAYER, self._paint, above_pieces=not self.step)

    def go_to(self, step: int) -> None:
        """Jump to the position after so many turns. At 0 the whole line is drawn."""
        self.pause()
        self._reach(min(max(step, 0), len(self.entries)))

    def show_only(self, step: int) -> None:
        """As `go_to`, but the start comes without the whole line."""
        self.go_to(step)
        self._line_hidden = True

    def play(self, until: int | None = None) -> None:
        """Play from the step in sight to the end, or to the step `until`."""
        self.pause()
        self._until = len(self.entries) if until is None else min(until, len(self.entries))
        self._play_next()

    def pause(self) -> None:
        """Stop playing, at the step that has been reached."""
        if self.playing:
            self._until = None
            self._between_turns.stop()
            self._canvas.stop_animation()
            self._show_controls()

    def key(self, event: QKeyEvent) -> bool:
        """Handle Space, Left, Right, Home or End, and return whether it was one of those."""
        actions: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Space: self._play_or_pause,
            Qt.Key.Key_Left: self._step_back,
            Qt.Key.Key_Right: self._step_on,
            Qt.Key.Key_Home: partial(self.go_to, 0),
            Qt.Key.Key_End: self._go_to_end,
        }
        if event.key() not in actions:
            return False
        actions[event.key()]()
        return True

    def _step_back(self) -> None:
        self.go_to(self.step - 1)

    def _step_on(self) -> None:
        self.play(self.step + 1)

    def _go_to_end(self) -> None:
        self.go_to(len(self.entries))

    def _play_or_pause(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.step == len(self.entries):
            self.go_to(0)
        self.play()

    def _play_next(self) -> None:
        if self._until is None or self.step >= self._until:
            self.pause()
            return
        entry = self.entries[self.step]
        self._reach(self.step + 1)
        self._canvas.animate(entry.before, entry.turn, self._arrive)

    def _arrive(self) -> None:
        if self.step == self._until:
            self.pause()
        else:
            self._between_turns.start(round(_MS_BETWEEN_TURNS / self._canvas.speed))

    def _reach(self, step: int) -> None:
        self.step = step
        self._line_hidden = False
        self.present()
        if step:
            self._canvas.reveal(self.entries[step - 1].turn.path[-1:])
        self._show_controls()
        self.stepped.emit()

    def _show_controls(self) -> None:
        with QSignalBlocker(self.moves), QSignalBlocker(self.slider):
            self.moves.setCurrentRow(self.step - 1)
            self.slider.setValue(self.step)
        icons.set_icon(self._play, "pause" if self.playing else "start")
        self._play.setToolTip("Pause" if self.playing else "Play the moves")
        self._play.setAccessibleName(self._play.toolTip())

    def _paint(self, painter: QPainter) -> None:
        if not self.step and not self._line_hidden:
            paint_numbered_turns(painter, self._start.layout, self.turns)
        elif self.step and not self._canvas.animating:
            paint_entry(painter, self.entries[self.step - 1], 1)


class LineTool(Tool):
    """The tool while a line is shown: the keys work the line's player, and a drag pans."""

    def __init__(self, context: Context, player: LinePlayer) -> None:
        super().__init__(context)
        self._player = player
        self._gripped = QPointF()

    @property
    def hint(self) -> str:  # type: ignore[override]
        """The keys, if there is a line."""
        keys = "Space plays the moves; Left and Right step through them; Home shows them all."
        return keys if self._player.entries else Tool.hint

    def key(self, event: QKeyEvent) -> bool:
        """Pass the key to the player."""
        return self._player.key(event)

    def press(self, pointer: Pointer) -> None:
        """Take hold of the board."""
        self._gripped = pointer.at

    def drag(self, pointer: Pointer) -> None:
        """Pan the board."""
        self.canvas.view.pan((pointer.at - self._gripped) * self.canvas.view.scale)


class AnswerTool(LineTool):
    """A `LineTool` that also lets pieces be dragged before the first turn, where they stand as in the document."""

    def __init__(self, context: Context, player: LinePlayer) -> None:
        super().__init__(context, player)
        self._pieces = PiecesTool(context)
        self._carrying = False

    def key(self, event: QKeyEvent) -> bool:
        """Pass the key to the piece that is being carried, or else to the player."""
        return self._pieces.key(event) if self._carrying else super().key(event)

    def press(self, pointer: Pointer) -> None:
        """Pick up a piece if one is there, or else take hold of the board."""
        self._carrying = not self._player.step and self._pieces.finds_piece(pointer)
        if self._carrying:
            self.canvas.show_position(None)
            self._pieces.press(pointer)
        else:
            super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        """Carry the piece, or pan."""
        if self._carrying:
            self._pieces.drag(pointer)
        else:
            super().drag(pointer)

    def release(self, pointer: Pointer) -> None:
        """Put the piece down."""
        if self._carrying:
            self._pieces.release(pointer)
        self.cancel()

    def cancel(self) -> None:
        """Put the piece back."""
        if self._carrying:
            self._carrying = False
            self._pieces.cancel()

    def paint(self, painter: QPainter) -> None:
        """Draw the piece that is being carried."""
        if self._carrying:
            self._pieces.paint(painter)
