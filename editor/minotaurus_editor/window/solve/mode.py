"""Asks the document's question in the worker, and gives the panel and the board to the answer while it holds."""

from collections.abc import Callable
from functools import partial

from minotaurus.design import as_interception, having_rolled
from minotaurus.errors import MinotaurusError
from minotaurus.game import CAPTURE, MINOTAUR, UNKNOWN, Question, Turn
from minotaurus.questions import OddsProgress, analyse, odds, rank_interceptions, solve, solve_after
from minotaurus.wording import counted
from minotaurus.work import Progress
from minotaurus_editor.window.context import Context, Mode, Panel
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing.export import export_picture
from minotaurus_editor.window.seating import Seating
from minotaurus_editor.window.solve.answer_panel import AnswerPanel, AnswerView
from minotaurus_editor.window.solve.line_view import LineView
from minotaurus_editor.window.solve.odds_view import OddsView
from minotaurus_editor.window.solve.question_panel import INTERCEPT, QuestionPanel
from minotaurus_editor.window.solve.ranking_view import RankingView
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.pieces import PiecesTool

_INVITATION = "Drag the pieces to where they stand, fill in the blanks of a question, and press its button."
_LONGER_LIMITS = (60.0, 600.0)
"""The seconds that "Search longer" gives, the first time and after that."""


class SolveMode(Mode):
    """Asks the document's question. An answer stays valid until the question changes, and Undo revives it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.question: Question | None = None
        """The document's, if it holds one that can be asked."""
        self._asked: Question | None = None
        """The one that the view or the search is about."""
        self._view: AnswerView | None = None
        self._on_board: AnswerView | None = None
        self._fault = ""
        """Why the document holds no question."""
        self._refusal = ""
        """Why the last search gave no answer."""
        self._sought = ""
        """The question in words, shown while it is searched."""
        self._quarters = 0
        """A game at the table goes on facing the user here."""
        self._done: Callable[..., object] = lambda result: None
        self._setting_up = PiecesTool(context)
        self.lines = LineView(context, self._search)
        self.ranks = RankingView(context)
        self.odds = OddsView(context)
        views = self.lines, self.ranks, self.odds
        self.job = Job(context.jobs, self)
        self.form = QuestionPanel(context)
        self.answer = AnswerPanel(views)
        for view in views:
            view.changed.connect(partial(self._show_view, view))
        self.form.solve_asked.connect(self.solve)
        self.form.ranking_asked.connect(self.rank)
        self.odds.more_time_asked.connect(self._search_longer)
        self.answer.stop_asked.connect(self.job.stop)
        self.answer.picture_asked.connect(self._save_picture)
        self.answer.dismissed.connect(self._forget)
        for signal in self.answer.stop_asked, self.answer.dismissed:
            signal.connect(lambda: self.canvas.setFocus())
        self.ranks.line_asked.connect(self._follow_move)
        self.job.progressed.connect(self._show_progress)
        self.job.finished.connect(lambda result: self._done(result))
        self.job.failed.connect(self._show_refusal)
        self.document.replaced.connect(self._face_the_user)
        self.document.replaced.connect(self._forget)
        # The end of a drag changes nothing in sight, so only the undo stack tells of it.
        self.document.undo_stack.indexChanged.connect(self._follow_document)
        self.document.changed.connect(self._follow_document)

    def panels(self) -> list[Panel]:
        """The question on the left, and the answer on the right."""
        return [Panel("Question", self.form, left=True, width=290), Panel("Answer", self.answer, width=330)]

    def activate(self) -> None:
        """Get a worker ready, and show the document's question."""
        self.context.jobs.warm_up()
        self._face_the_user()
        self._follow_document()

    def deactivate(self) -> None:
        """Take the board from the answer. A search that is running goes on."""
        if self._on_board:
            self._on_board.leave()
        self._on_board = None

    def solve(self) -> None:
        """Find the fastest win or capture, or the odds if some rolls are unknown."""
        if (question := self.question) and question.has_unknown_rolls:
            self._ask(_in_words(question), self.odds.show_odds, odds, question)
        elif question:
            self._ask(_in_words(question), self.lines.show_answer, solve, question)

    def rank(self, rolled: str) -> None:
        """Rank every move of the team to move, for the roll that it has just made."""
        if not (question := self.question):
            return
        if rolled == INTERCEPT or (rolled == MINOTAUR and not question.turns):
            self.intercept()
            return
        team = question.position.to_move
        show = partial(self.ranks.show_ranking, game_only=not question.turns)
        if not question.turns:
            question = Question(question.position, team)
        sought = f"What is {team}'s best move with the {rolled}?"
        self._ask(sought, show, analyse, having_rolled(question, team, rolled))

    def intercept(self) -> None:
        """Rank where the team could send the Minotaur."""
        if self.question:
            question = as_interception(self.question)
            first = self.question.rolls.get(question.team, (UNKNOWN,))[0]
            said = f"{question.team.capitalize()}'s first roll, {first}, gives way to the Minotaur."
            swap = [] if first in (MINOTAUR, UNKNOWN) else [said]
            sought = f"Where should {question.team} send the Minotaur?"
            self._ask(sought, partial(self.ranks.show_ranking, also_assumed=swap), rank_interceptions, question)

    def _search_longer(self) -> None:
        if question := self.question:
            shorter, longer = _LONGER_LIMITS
            time_limit = shorter if self.odds.seconds < shorter / 2 else longer
            self._ask(_in_words(question), self.odds.show_odds, odds, question, time_limit=time_limit)

    def _ask(
        self,
        sought: str,
        done: Callable[..., object],
        function: Callable[..., object],
        question: Question,
        **limits: float,
    ) -> None:
        self._asked = self.question
        self._view = None
        self._sought = sought
        self._search(done, function, question, **limits)

    def _search(
        self, done: Callable[..., object], function: Callable[..., object], *arguments: object, **limits: float
    ) -> None:
        self._done = done
        self._refusal = ""
        self.job.start(function, *arguments, **(limits or self.form.limits))
        self._refresh()
        self.answer.show_progress("Searching…", "")

    def _follow_move(self, question: Question, turn: Turn) -> None:
        back = partial(self._show_view, self.ranks)
        show = partial(self.lines.show_variation, question, (turn,), back="Back to the ranking", go_back=back)
        self._search(show, solve_after, question, [turn.move])

    def _face_the_user(self) -> None:
        self._quarters = Seating(self.document).quarters_in_view if self.document.project.moves else 0

    def _forget(self) -> None:
        self.job.drop()
        self._asked = None
        self._view = None
        self._refusal = ""
        self._refresh()

    def _follow_document(self) -> None:
        if not self.active and not self.job.busy:
            return
        before = self.question
        try:
            question = self.document.to_save.question()  # With the roll that waits in a game.
        except MinotaurusError as error:
            self.question = None
            self._fault = str(error)
        else:
            self._fault = next((fault.message for fault in question.position.faults), "")
            self.question = None if self._fault else question
        if self.question != before:
            self._refusal = ""
            self.job.drop()
        if self.active:
            self.form.refresh(self.question)
            self._refresh()

    def _show_view(self, view: AnswerView) -> None:
        self.job.drop()
        self._view = view
        self._refresh(again=True)

    def _show_refusal(self, reason: str) -> None:
        self._view = None
        self._refusal = reason
        self._refresh()

    def _show_progress(self, progress: Progress) -> None:
        chances = progress.by_turns if isinstance(progress, OddsProgress) else ()
        self.answer.show_progress(sentence(progress.message), f"Thinking for {progress.seconds:.0f} s", chances)

    def _refresh(self, again: bool = False) -> None:
        """`again` is for a view that has something new to put on the board."""
        if not self.active:
            return
        question = self.question
        view = self._view
        busy = self.job.busy
        fresh = question is not None and question == self._asked
        if question is None or self._refusal:
            self.answer.show_message(sentence(self._refusal or self._fault), role="error")
        elif view:
            self.answer.show_view(view, stale=not fresh, said_already=question.assumptions if question.turns else ())
        elif busy:
            self.answer.show_message(self._sought)
        else:
            self.answer.show_message(_in_words(question) if question.turns else "Ask a question", _INVITATION)
        self.answer.show_busy(busy)
        self._give_board_to(view if fresh else None, again)

    def _give_board_to(self, view: AnswerView | None, again: bool) -> None:
        if view is not self._on_board or again or self._quarters != self.canvas.view.quarters:
            self.deactivate()
            self.canvas.clear(self._quarters)
            self._on_board = view
            if view:
                view.present()
        if view is None and self.canvas.tool is not self._setting_up:
            self.canvas.set_tool(self._setting_up)

    def _save_picture(self) -> None:
        if view := self._view:
            position, line = view.picture()
            caption = filter(None, [*view.words.exact, *view.words.assumptions])
            export_picture(self.context, position, " ".join(caption), line)


def _in_words(question: Question) -> str:
    victim = f"a {question.target} hero" if question.target else "a hero"
    deed = f"capture {victim}" if question.goal == CAPTURE else "win"
    return f"Can {question.team} {deed} in {counted(question.turns, 'turn')}?"
