"""Solving by hand: joins an attempt to the board and to its page of the panel."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from minotaurus.explain import instruction, which_piece
from minotaurus.game import SPARE, WALL, Question, Turn, turn_numbers
from minotaurus.puzzles import in_words
from minotaurus_editor.drawing.board.marks import paint_highlight, paint_turn
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.puzzles.attempt import WHERE_TO, WHICH_PIECE, Attempt, Phase
from minotaurus_editor.window.puzzles.gallery import PuzzleBrief
from minotaurus_editor.window.puzzles.shelves import Card, mark_solved
from minotaurus_editor.window.toolkit.widgets import button, fill, label, row, sentence, set_text, then_focus
from minotaurus_editor.window.tools.move_picker import MovePicker, spaces_of
from minotaurus_editor.window.turns import MoveList, paint_entry

_HINT_COLOUR = "#ffb020"
_COUNTING = "puzzles/count_myself"
_KEYS = {Phase.SOLVED: "Space goes on to the next puzzle.", Phase.FAILED: "Space takes the move back."}


def _status(attempt: Attempt, themes: tuple[str, ...], must_pass: bool, dots: bool) -> tuple[str, str, str]:
    """A headline, its role, and the detail."""
    stage = attempt.stage
    puzzle = attempt.puzzle
    if stage is Phase.SOLVED:
        about = f" It was about: {in_words(themes)}." if themes else ""
        outcome = "is stopped" if puzzle.solver else attempt.entries[-1].news
        return "Solved!", "good", f"{puzzle.team.capitalize()} {outcome}.{about}"
    if stage is Phase.JUDGING:
        return "Thinking…", "heading", ""
    if stage is Phase.DEFENDING:
        return "That works", "good", f"{attempt.entries[-1].turn.team.capitalize()} answers."
    if stage is not Phase.TO_MOVE:
        return "That fails", "error", attempt.reason
    if attempt.trouble:
        return "No verdict", "warning", sentence(attempt.trouble)
    team, roll = attempt.rest.schedule[0]
    headline = "That works. Your move" if attempt.entries else "Your move"
    if team != (puzzle.solver or puzzle.team):
        headline += f", for {team}"
    if must_pass:
        detail = "There is no legal move. Click the board to pass."
    elif attempt.hints_asked:
        detail = _hint(attempt.hint, attempt.hints_asked) if attempt.hint else "Looking for a hint…"
    elif not dots and roll != WALL:
        detail = "Click the piece, count its steps, and click where it ends."
    else:
        detail = instruction(attempt.position, roll)
    return headline, "good" if attempt.entries else "heading", detail


def _hint(turn: Turn, step: int) -> str:
    piece = which_piece(turn)
    if step < WHERE_TO:
        return f"Hint: {piece[0].lower()}{piece[1:]}."
    return f"{piece} {'on' if turn.move.origin == SPARE else 'to'} {turn.move.destination}."


class SolvingPage(QWidget):
    """The page of Puzzles mode on which a person solves a puzzle by hand."""

    solved = Signal()
    next_asked = Signal()
    share_asked = Signal(object)

    def __init__(self, context: Context, card: Card) -> None:
        super().__init__()
        self._canvas = context.canvas
        self.card = card
        self._on_board = False
        self._jobs = context.jobs
        acting = partial(then_focus, context.canvas)
        self._offered: Question | None = None
        self.attempt = Attempt(context, card.question, self)
        self.attempt.changed.connect(self._refresh)
        self.attempt.solved.connect(self._record)
        self._tool = _SolvingTool(context, self)
        self.brief = PuzzleBrief()
        self._headline = label()
        self._detail = label(wrap=True)
        self._moves = MoveList()
        self._moves.setSelectionMode(MoveList.SelectionMode.NoSelection)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint = button("", acting(self.attempt.ask_for_hint), "help")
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
        fill(status, self._headline, self._detail, self._hint, self._go_on)
        fill(self, self.brief, status, self._moves, self.counting, row(self._restart, share), spacing=10)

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
        self._canvas.set_layer("hint", self._paint_hint, above_pieces=True)
        self._refresh()

    def leave(self) -> None:
        """Give up the board. The attempt can be resumed."""
        self._on_board = False
        self.attempt.suspend()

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

    def _record(self) -> None:
        mark_solved(self.card)
        self.solved.emit()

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

        line = [entry.turn for entry in attempt.entries]
        self.brief.show_puzzle(self.card, line)
        self._moves.show_entries(attempt.entries, turn_numbers(line))
        headline, role, detail = _status(attempt, self.card.themes, self._tool.must_pass, self._tool.shows_moves)
        set_text(self._headline, headline, role)
        self._detail.setText(detail)
        over = stage in (Phase.REFUTING, Phase.FAILED, Phase.SOLVED)
        self._hint.setVisible(not over)
        self._hint.setText("Hint: where to?" if attempt.hints_asked else "Hint: which piece?")
        self._hint.setEnabled(stage is Phase.TO_MOVE and attempt.hints_asked < WHERE_TO and not self._tool.must_pass)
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

    def _paint_hint(self, painter: QPainter) -> None:
        attempt = self.attempt
        if attempt.stage is Phase.TO_MOVE and (hint := attempt.hint):
            if attempt.hints_asked >= WHICH_PIECE and hint.move.origin:
                paint_highlight(painter, spaces_of(attempt.position, hint.move.origin), _HINT_COLOUR)
            if attempt.hints_asked >= WHERE_TO:
                paint_turn(painter, attempt.position.layout, hint, label="?")


class _SolvingTool(MovePicker):
    """Adds the keys for the hint and the main button."""

    def __init__(self, context: Context, page: SolvingPage) -> None:
        super().__init__(context, page.attempt.play)
        self._page = page

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Space and self._page.attempt.stage is not Phase.TO_MOVE:
            self._page.go_on()
        elif event.key() == Qt.Key.Key_H:
            self._page.attempt.ask_for_hint()
        else:
            return super().key(event)
        return True
