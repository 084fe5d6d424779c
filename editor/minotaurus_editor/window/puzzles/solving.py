"""Solving by hand: joins an attempt to the board and to its page of the panel."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from minotaurus.board import Space
from minotaurus.game import WALL, Question, turn_numbers
from minotaurus_editor.drawing.board.encouragement import paint_celebration, paint_hinted_move, paint_pointer
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.board.scene import places_to_move, scene_to_play
from minotaurus_editor.window import settings
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.puzzles.attempt import WHERE_TO, Attempt, Phase
from minotaurus_editor.window.puzzles.gallery import PuzzleBrief
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.puzzles.status import status_of
from minotaurus_editor.window.puzzles.ticks import ANYONE
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Fold,
    button,
    fill,
    label,
    row,
    set_text,
    then_focus,
)
from minotaurus_editor.window.tools.move_picker import MovePicker, spaces_of
from minotaurus_editor.window.turns import MoveList, landing, paint_entry

_COUNTING = "puzzles/count_myself"
_KEYS = {Phase.SOLVED: "Space goes on to the next puzzle.", Phase.FAILED: "Space or a click takes the move back."}
_MS_OF_CONFETTI = 2000


class SolvingPage(QWidget):
    """The page of Puzzles mode on which a person solves a puzzle by hand."""

    next_asked = Signal()
    share_asked = Signal(object)

    def __init__(self, context: Context, card: Card) -> None:
        super().__init__()
        self._canvas = context.canvas
        self.card = card
        self._player = ANYONE
        self._on_board = False
        self._jobs = context.jobs
        acting = partial(then_focus, context.canvas)
        self._offered: Question | None = None
        self.attempt = Attempt(context, card.question, self)
        self.attempt.changed.connect(self._refresh)
        self.attempt.solved.connect(self._celebrate)
        self.confetti = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.confetti.valueChanged.connect(lambda: self._canvas.update())
        self._tool = _SolvingTool(context, self)
        self.brief = PuzzleBrief()
        self._headline = label(wrap=True)
        self._words = label(role="plain", wrap=True)
        self._words.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._details = label(wrap=True)
        self._moves = MoveList()
        self._moves.setSelectionMode(MoveList.SelectionMode.NoSelection)
        details = QWidget()
        fill(details, self._details, self._moves, margin=0)
        self._details_fold = Fold("Details", details)
        self._hint = button("", acting(self.attempt.ask_for_hint), "help")
        self._turn_wall = button("Turn the wall (R)", acting(self._tool.turn_wall), "rotate")
        self._go_on = button("", acting(self.go_on), primary=True)
        self._restart = button("Start over", acting(lambda: self.begin(self.card)), "first")
        share = button("Share…", lambda: self.share_asked.emit(self.card), "export")
        self.counting = QCheckBox("Harder: hide the dots")
        self.counting.setToolTip("The board no longer shows where a piece can go, so you count the steps yourself.")
        self.counting.setChecked(settings.read(_COUNTING, False))
        self.counting.toggled.connect(acting(self._follow_setting))
        self._tool.shows_moves = not self.counting.isChecked()
        status = QFrame()
        status.setProperty("role", "card")
        fill(status, self._headline, self._words, row(self._turn_wall, self._hint), self._go_on)
        footer = row(self._restart, share)
        fill(self, self.brief, status, self._details_fold, STRETCH, self.counting, footer, spacing=8)

    def hand_to(self, player: str) -> None:
        """Let another player go on. A puzzle that is solved begins again, for that player to try."""
        if player != self._player:
            self._player = player
            if self.attempt.stage is Phase.SOLVED:
                self.begin(self.card)

    def begin(self, card: Card) -> None:
        """Start a puzzle from its first move."""
        self.card = card
        self._offered = None
        self.attempt.begin(card.question)

    def present(self) -> None:
        """Take the board: its tool, its layers and its position."""
        self._on_board = True
        self._offered = None
        self._jobs.warm_up()
        self._canvas.set_layer("turns", self._paint_turns)
        self._canvas.set_tool(self._tool)
        self._canvas.set_layer("help", self._paint_help, above_pieces=True)
        self._canvas.show_position(self.attempt.position)
        self._canvas.frame(scene_to_play(self.attempt.puzzle))
        self._refresh()

    def leave(self) -> None:
        """Give up the board. The attempt can be resumed."""
        self._on_board = False
        self.attempt.suspend()
        self.confetti.setCurrentTime(self.confetti.duration())

    def go_on(self) -> None:
        """Do what the main button offers: the next puzzle, or another try."""
        if self.attempt.stage is Phase.SOLVED:
            self.next_asked.emit()
        elif self.attempt.stage in (Phase.REFUTING, Phase.FAILED):
            self.attempt.try_again()

    def _follow_setting(self) -> None:
        settings.write(_COUNTING, self.counting.isChecked())
        self._tool.shows_moves = not self.counting.isChecked()
        self._offered = None
        self._refresh()

    def _celebrate(self) -> None:
        self.confetti.stop()
        self.confetti.setDuration(max(1, round(_MS_OF_CONFETTI / self._canvas.speed)))
        self.confetti.start()

    def _keep_in_sight(self) -> None:
        """Zoom to the action, with the places to move and any hint, unless the user has chosen another view."""
        view = self._canvas.view
        spaces = list(self._hinted_spaces())
        if view.fitted and view.scene:
            self._canvas.frame(scene_to_play(self.attempt.puzzle, (entry.turn for entry in self.attempt.entries)))
            spaces += places_to_move(self.attempt.rest)
        for space in spaces:
            self._canvas.reveal([space])

    def _hinted_spaces(self) -> tuple[Space, ...]:
        hint = self.attempt.hint
        if hint is None or hint.move.origin is None:
            return ()
        piece = spaces_of(self.attempt.position, hint.move.origin)
        return (*piece, *hint.path, *landing(hint)) if self.attempt.hints_asked >= WHERE_TO else piece

    def _refresh(self) -> None:
        attempt = self.attempt
        stage = self.attempt.stage
        if not self._on_board:
            return
        self._canvas.show_position(attempt.position)
        self._tool.idle_hint = _KEYS.get(stage, "")
        offer = attempt.rest if stage is Phase.TO_MOVE else None
        if offer is None:
            self._tool.withdraw()
        elif offer is not self._offered:
            self._tool.offer(offer.next_position, offer.schedule[0][1])
        self._offered = offer
        if stage in (Phase.TO_MOVE, Phase.DEFENDING):
            self._keep_in_sight()

        line = [entry.turn for entry in attempt.entries]
        self.brief.show_puzzle(self.card, line)
        self._moves.show_entries(attempt.entries, turn_numbers(line))
        status = status_of(attempt, self._player, self.card.themes, self._tool.must_pass, self._tool.shows_moves)
        set_text(self._headline, status.headline, status.role)
        self._words.setText(status.words)
        self._details.setText(status.details)
        self._details.setVisible(bool(status.details))
        self._details_fold.setVisible(bool(line or status.details))
        self._moves.setVisible(bool(line))
        over = stage in (Phase.REFUTING, Phase.FAILED, Phase.SOLVED)
        self._hint.setVisible(not over)
        self._hint.setText("More help" if attempt.hints_asked else "Hint")
        self._hint.setEnabled(stage is Phase.TO_MOVE and attempt.hints_asked < WHERE_TO and not self._tool.must_pass)
        self._turn_wall.setVisible(not over and attempt.rest.schedule[0][1] == WALL)
        self._go_on.setVisible(over)
        self._go_on.setText("Next puzzle" if stage is Phase.SOLVED else "Try again")
        self._restart.setEnabled(bool(line))

    def _paint_turns(self, painter: QPainter) -> None:
        """The answer to the user's latest move: all of a refutation, or else the defence."""
        attempt = self.attempt
        if attempt.stage in (Phase.REFUTING, Phase.FAILED):
            shown = attempt.entries[attempt.sound_entries :]
        elif attempt.stage is Phase.SOLVED:
            shown = attempt.entries[-1:]
        else:
            others = len(attempt.position.players) - 1
            shown = attempt.entries[-others:]
        if self._canvas.animating:
            shown = shown[:-1]  # The last turn is still on its way.
        for entry in shown:
            if entry.turn.move.destination is not None:
                paint_entry(painter, entry, 0.45 if attempt.stage is Phase.TO_MOVE else 0.85)

    def _paint_help(self, painter: QPainter) -> None:
        """The hint's arrow, or the confetti and the star."""
        attempt = self.attempt
        if attempt.stage is Phase.SOLVED:
            self._paint_celebration(painter)
        elif attempt.stage is Phase.TO_MOVE and (hint := attempt.hint):
            if attempt.hints_asked >= WHERE_TO:
                paint_hinted_move(painter, attempt.position.layout, hint)
            else:
                paint_pointer(painter, self._hinted_spaces())

    def _paint_celebration(self, painter: QPainter) -> None:
        view = self._canvas.view
        room = QRectF(self._canvas.rect())
        last_move = landing(self.attempt.entries[self.attempt.sound_entries].turn)
        at = middle(last_move) if last_move else view.to_board(room.center())
        reach = 0.6 * min(room.width(), room.height()) / view.scale
        paint_celebration(painter, at, reach, self.confetti.currentValue())


class _SolvingTool(MovePicker):
    """Adds the keys for the hint and the main button. A click takes a failed move back."""

    def __init__(self, context: Context, page: SolvingPage) -> None:
        super().__init__(context, page.attempt.play)
        self._page = page

    def turn_wall(self) -> None:
        self._ghost.turn()

    def release(self, pointer: Pointer) -> None:
        if self._page.attempt.stage is Phase.FAILED:
            self._page.go_on()
        else:
            super().release(pointer)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Space and self._page.attempt.stage is not Phase.TO_MOVE:
            self._page.go_on()
        elif event.key() == Qt.Key.Key_H:
            self._page.attempt.ask_for_hint()
        else:
            return super().key(event)
        return True
