"""The course of solving one puzzle: the user's move, the verdict from the worker, and the turns played in answer."""

from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal

from minotaurus.game import SPARE, Entry, Position, Question, Turn, entries_of
from minotaurus.puzzles import Reply, hint_for, reply_to
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.turns import landing

WHERE_TO = 2
"""The second hint, which shows the whole move. The first points at the piece."""

_MS_BETWEEN_TURNS = 300


class Phase(Enum):
    """How far an attempt has got. DEFENDING and REFUTING play out the answer to a right and to a wrong move."""

    TO_MOVE = auto()
    JUDGING = auto()
    DEFENDING = auto()
    REFUTING = auto()
    FAILED = auto()
    SOLVED = auto()


class Attempt(QObject):
    """One person's attempt at one puzzle. It never touches the document."""

    changed = Signal()
    solved = Signal()

    def __init__(self, context: Context, puzzle: Question, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas = context.canvas
        self.puzzle = puzzle
        self.rest = puzzle
        """What is left of the puzzle at the user's latest turn."""
        self.stage = Phase.TO_MOVE
        self.entries: list[Entry] = []
        self.sound_entries = 0
        """How many of the entries lead to `rest`. Any after them are the user's move and the answer to it."""
        self.hint: Turn | None = None
        self.hints_asked = 0
        self.trouble = ""
        """Why there is no verdict."""
        self.reason = ""
        """Why the latest move fails."""
        self._reply: Reply | None = None
        self._to_play: list[Turn] = []
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._play_next)
        self.job = Job(context.jobs, self)
        self.job.finished.connect(self._take_result)
        self.job.failed.connect(self.try_again)

    @property
    def position(self) -> Position:
        """The position that the board should show."""
        return self.rest.next_position if self.stage is Phase.TO_MOVE else self.entries[-1].after

    def begin(self, puzzle: Question) -> None:
        """Start a puzzle from its first move."""
        self.puzzle = puzzle
        self.rest = puzzle
        self.sound_entries = 0
        self.hint = None
        self.hints_asked = 0
        self.try_again()

    def try_again(self, trouble: str = "") -> None:
        """Take back the move that failed, or that is being judged."""
        self._halt()
        self.stage = Phase.TO_MOVE
        self.entries = self.entries[: self.sound_entries]
        self.trouble = trouble
        self.changed.emit()

    def suspend(self) -> None:
        """End whatever is under way at once, in a state from which the user can go on."""
        if self.stage is Phase.DEFENDING:
            self._halt()
            self.entries = self.entries + entries_of(self.position, self._to_play)
            self._conclude()
        elif self.stage is not Phase.SOLVED:
            self.try_again()

    def play(self, turn: Turn) -> None:
        """Show the user's move, and have the worker judge it."""
        self._halt()
        self._reply = None
        self._to_play = []
        self.trouble = ""
        self.job.start(reply_to, self.rest, turn.move)
        self._show(turn, Phase.JUDGING)

    def ask_for_hint(self) -> None:
        """Give the next hint: first which piece, then where to."""
        if self.stage is Phase.TO_MOVE and self.hints_asked < WHERE_TO:
            self.hints_asked += 1
            if self.hint is None and not self.job.busy:
                self.job.start(hint_for, self.rest)
            self.changed.emit()

    def _halt(self) -> None:
        self._pause.stop()
        self.job.drop()
        self._canvas.stop_animation()
        if self.hint is None:
            self.hints_asked = 0  # The search for it has just been dropped.

    def _show(self, turn: Turn, stage: Phase) -> None:
        self.entries = self.entries + entries_of(self.position, [turn])
        self.stage = stage
        self._canvas.animate(self.entries[-1].before, turn, self._carry_on)
        # A far-off move that changes nothing must not take the zoom from the action.
        is_decisive = stage is Phase.REFUTING and not self._to_play
        if is_decisive or not self._canvas.view.fitted:
            self._canvas.reveal(landing(turn))
        self.changed.emit()

    def _take_result(self, result: Reply | Turn | None) -> None:
        if isinstance(result, Reply):
            self._reply = result
            self._to_play = list(result.turns)
            self.reason = result.reason
            self._carry_on()
        elif result:
            self.hint = result
            if result.move.origin in (SPARE, None):
                self.hints_asked = WHERE_TO  # There is no piece on the board to point at.
            self.changed.emit()
        else:
            self.try_again("this puzzle has no solution")

    def _carry_on(self) -> None:
        """Play the answer, or conclude, once both the animation and the verdict have arrived."""
        if self._reply and not self._canvas.animating:
            if self._to_play:
                self._pause.start(round(_MS_BETWEEN_TURNS / self._canvas.speed))
            else:
                self._conclude()
        self.changed.emit()

    def _play_next(self) -> None:
        self._show(self._to_play.pop(0), Phase.DEFENDING if self._reply and self._reply.holds else Phase.REFUTING)

    def _conclude(self) -> None:
        reply = self._reply
        self._reply = None
        if reply is None or not reply.holds:
            self.stage = Phase.FAILED
        elif reply.rest:
            self.stage = Phase.TO_MOVE
            self.rest = reply.rest
            self.sound_entries = len(self.entries)
            self.hint = None
            self.hints_asked = 0
        else:
            self.stage = Phase.SOLVED
            self.solved.emit()
