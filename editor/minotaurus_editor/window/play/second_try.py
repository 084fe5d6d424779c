"""Try again: the player looks for the better move of a mistake before it is shown."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from minotaurus.explain import move_to_make
from minotaurus.game import Position, Turn
from minotaurus.questions import RecapTurn, SecondTry, try_again
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.players import named
from minotaurus_editor.window.toolkit.widgets import button, fill, label, row, sentence, then_focus

BETTER = "\N{CHECK MARK}"


class SecondTryPanel(QWidget):
    """The part of a mistake's card that hides the better move, takes the player's tries, and then shows it."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.is_shown = False
        """Whether the better move may be seen."""
        self._mistake: RecapTurn | None = None
        self._is_trying = False
        self._verdict = ""
        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._take)
        self._job.failed.connect(lambda reason: self._say(sentence(reason)))
        self._words = label(wrap=True)
        self._try = button("Try again", then_focus(context.canvas, self._begin), primary=True)
        self._show = button("Show the move", then_focus(context.canvas, self._give_up))
        fill(self, self._words, row(self._try, self._show), margin=0, spacing=4)

    @property
    def offer(self) -> tuple[Position, str] | None:
        """The position and the roll to be played on the board, while a try is awaited."""
        if self._mistake and self._is_trying and not self._job.busy:
            return self._mistake.before, self._mistake.turn.roll
        return None

    def show_mistake(self, mistake: RecapTurn | None) -> None:
        """Follow the turn in view. Another turn begins hidden again."""
        is_same = mistake is not None and self._mistake is not None and mistake.before == self._mistake.before
        if not is_same:
            self._job.drop()
            self.is_shown = False
            self._is_trying = False
            self._verdict = ""
        self._mistake = mistake
        self.setVisible(mistake is not None)
        words = self._verdict
        if mistake and mistake.better and self.is_shown and not words:
            better = move_to_make(mistake.before, mistake.turn.roll, mistake.better)
            words = f"{BETTER} Better: {better}. That {mistake.better_reason}."
        self._words.setText(named(words))
        self._words.setVisible(bool(words))
        self._try.setVisible(not (self.is_shown or self._is_trying))
        self._show.setVisible(not self.is_shown)

    def judge(self, turn: Turn) -> None:
        """Weigh the move that the player has made on the board."""
        self._job.start(try_again, self._mistake, turn.move)
        self._say("Weighing your move…")

    def _begin(self) -> None:
        self._is_trying = True
        self._say("Play the same roll again on the board, and look for a better move.")

    def _give_up(self) -> None:
        self._job.drop()
        self._is_trying = False
        self.is_shown = True
        self._say("")

    def _take(self, tried: SecondTry | None) -> None:
        if tried and tried.is_good:
            self._is_trying = False
            self.is_shown = True
            self._say(f"{BETTER} {tried.verdict}")
        elif tried:
            self._say(f"{tried.verdict} Try another.")

    def _say(self, verdict: str) -> None:
        self._verdict = verdict
        self.changed.emit()
