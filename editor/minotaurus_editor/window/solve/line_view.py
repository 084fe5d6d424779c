"""A yes or a no with its line, and the user's own moves tried against it."""

import html
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from minotaurus.board import Space
from minotaurus.explain import Remark
from minotaurus.game import SKIP, Position, Question, Turn
from minotaurus.questions import UNDECIDED, YES, Answer, solve_after
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.style import faded
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.players import named
from minotaurus_editor.window.solve.answer_panel import AnswerView, SearchStarter
from minotaurus_editor.window.solve.line_player import LAYER, AnswerTool, LinePlayer
from minotaurus_editor.window.solve.words import words_of_answer
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import button, column, configured, fill, label, plain_caption
from minotaurus_editor.window.tools.move_picker import MovePicker

_MARKS = "why"
_MARK_COLOUR = "#ff6be6"
"""A colour that is no team's."""
_POINTER = "\N{BLACK RIGHT-POINTING SMALL TRIANGLE}&nbsp;"


class LineView(AnswerView):
    """The view of a yes or a no: why, the line, and a button to try another move against it."""

    def __init__(self, context: Context, search: SearchStarter) -> None:
        super().__init__(context)
        self._search = search
        self.player = LinePlayer(context)
        self._watching = AnswerTool(context, self.player)
        self._picker = _Picker(context, self)
        self._heading = label(role="heading", wrap=True)
        self._try = button("", self._try_or_give_up)
        self._back = button("", self._leave_variation, "undo")
        self._trying: int | None = None
        """The index of the turn that the user is making."""
        self.player.stepped.connect(self.stop_trying)
        self.why = WhyList(context, self.player)
        self._why_heading = label("Why (click a sentence to see it)", "heading")
        parts = column(self._why_heading, self.why, self._heading, self.player, self._try, self._back)
        parts.setAlignment(Qt.AlignmentFlag.AlignTop)  # For an answer with no line to fill the room.
        fill(self, parts, margin=0)

    def show_answer(self, answer: Answer) -> None:
        """Show an answer with its main line."""
        self.show_variation(answer.question, (), answer, "Back to the answer", partial(self.show_answer, answer))

    def show_variation(
        self, asked: Question, played: tuple[Turn, ...], answer: Answer, back: str, go_back: Callable[[], object]
    ) -> None:
        """Show what follows the turns `played` in the question `asked`.

        `answer` is to what is left of the question. `back` and `go_back` are the text and the action of the button that
        leaves the variation.
        """
        self._asked = asked
        self._answer = answer
        self._go_back = go_back
        self.words = words_of_answer(asked, played, answer)
        self._trying = None
        line = answer.estimate.line if answer.estimate else answer.line or answer.refutation
        self.player.load(asked.position, played + line, len(played))
        self.why.show_remarks(answer.why, len(played))
        self._why_heading.setVisible(bool(answer.why))
        self._back.setText(back)
        self._back.setVisible(bool(played))
        self._show_controls()
        self.changed.emit()
        if played and not answer.estimate and self.canvas.tool is self._watching:
            self.player.play(len(played) + 1)

    def present(self) -> None:
        """Show the line and its marks on the board."""
        self._trying = None
        self.canvas.set_tool(self._watching)
        self.canvas.set_layer(_MARKS, self.why.paint_marks, above_pieces=True)
        self.player.present()
        self._show_controls()

    def leave(self) -> None:
        """Stop playing the line, and any try of the user's."""
        self.player.pause()
        self._trying = None
        self._show_controls()

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        """The starting position, with the whole line."""
        return self._asked.position, self.player.turns

    def stop_trying(self) -> None:
        """Go back to the line, if the user was about to try a move."""
        if self._trying is not None:
            self.present()
        self._show_controls()

    def answer_move(self, turn: Turn) -> None:
        """Search for what follows the move that the user has tried."""
        played = (*self.player.turns[: self._trying], turn)
        show = partial(self.show_variation, self._asked, played, back=self._back.text(), go_back=self._go_back)
        self.stop_trying()
        self._search(show, solve_after, self._asked, [turn.move for turn in played])

    def _leave_variation(self) -> None:
        self.canvas.setFocus()
        self._go_back()

    @property
    def _defending(self) -> bool:
        """Whether the user's tries are the defender's. The user takes the side that is said to lose."""
        return self._answer.verdict == YES and self._asked.is_duel

    def _turn_to_try(self) -> int | None:
        """The index of the user's side's turn that is in sight, or else of its next, or else of its last."""
        entries = self.player.entries
        asked = self._asked
        if self._answer.verdict == UNDECIDED or asked.position.winner:
            return None
        over = self._answer.verdict == YES or bool(entries and entries[-1].after.winner)
        reachable = len(entries) if over else len(entries) + 1
        turns = [
            index
            for index, (team, roll) in enumerate(asked.schedule[:reachable])
            if roll != SKIP and (not asked.is_duel or (team != asked.team) == self._defending)
        ]
        return next((index for index in turns if index >= self.player.step - 1), turns[-1] if turns else None)

    def _try_or_give_up(self) -> None:
        self.canvas.setFocus()
        if self._trying is not None or (index := self._turn_to_try()) is None:
            self.stop_trying()
            return
        self.player.go_to(index)
        team, roll = self._asked.schedule[index]
        position = replace(self.canvas.position, to_move=team)
        self._trying = index
        for layer in LAYER, _MARKS:
            self.canvas.set_layer(layer, None)
        self.canvas.show_position(position)
        self.canvas.set_tool(self._picker)
        self._picker.offer(position, roll)
        self._show_controls()

    def _show_controls(self) -> None:
        asked = self._asked
        index = self._turn_to_try() if self._trying is None else self._trying
        heading = "The moves"
        if self._answer.estimate:
            heading = self._answer.estimate.line_caption
        elif asked.is_duel and self._back.isHidden():
            heading = "If the others defend their best" if self._defending else "The most promising attempt"
        self.player.setVisible(bool(self.player.entries))
        self._try.setVisible(index is not None)
        if index is not None:
            team, roll = asked.schedule[index]
            number = sum(mover == team for mover, _ in asked.schedule[: index + 1])
            what = "another defence" if self._defending else "your own move"
            self._try.setAccessibleName(
                named(f"Try {what}: {team}'s turn {number}") if self._trying is None else "Cancel"
            )
            self._try.setText(f" {plain_caption(self._try.accessibleName())}")
            self._try.setIcon(icons.die_icon(roll) if self._trying is None else QIcon())
            if self._trying is not None:
                heading = f"Play {team}'s {roll} on the board"
        self._heading.setText(named(heading))
        self._heading.setVisible(bool(self.player.entries) or self._trying is not None)


class WhyList(QTextBrowser):
    """An answer's sentences. Those about the position in sight are marked on the board; a click goes to theirs."""

    def __init__(self, context: Context, player: LinePlayer) -> None:
        super().__init__()
        self._canvas = context.canvas
        self._player = player
        self._remarks: Sequence[Remark] = ()
        self.chosen: Remark | None = None
        configured(self, openLinks=False, accessibleName="Why")
        self.setProperty("role", "card")
        self.anchorClicked.connect(lambda link: self.choose(self._remarks[int(link.toString())]))
        self.highlighted.connect(self._underline)
        # Queued, as the text is empty for a moment whenever it is written again.
        self.document().documentLayout().documentSizeChanged.connect(self._fit_text, Qt.ConnectionType.QueuedConnection)
        player.stepped.connect(self._follow_player)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_remarks(self, remarks: Sequence[Remark], played: int) -> None:
        """Show an answer's sentences.

        The player's line begins with `played` turns that came before the answer's own.
        """
        self._remarks = [replace(remark, step=remark.step + played) for remark in remarks]
        self.chosen = None
        self._write()
        self.verticalScrollBar().setValue(0)
        self.setVisible(bool(remarks))

    def choose(self, remark: Remark) -> None:
        """Show on the board what a sentence is about."""
        scrolled = self.verticalScrollBar().value()
        self._player.show_only(remark.step)
        self.chosen = remark
        self.verticalScrollBar().setValue(scrolled)
        self._write()
        self._canvas.reveal(remark.spaces)
        self._canvas.setFocus()

    @property
    def marked(self) -> set[Space]:
        """The spaces that are marked on the board.

        Over the whole line they are those of the last sentence that has any, unless it is about the start.
        """
        last = [remark for remark in self._remarks if remark.spaces and remark.step][-1:]
        shown = self._in_sight if self.chosen or self._player.step else last
        return {space for remark in shown for space in remark.spaces}

    def paint_marks(self, painter: QPainter) -> None:
        """Draw the marked spaces."""
        paint_highlight(painter, self.marked, _MARK_COLOUR, opacity=0.12)

    @property
    def _in_sight(self) -> list[Remark]:
        step = self._player.step
        return [self.chosen] if self.chosen else [remark for remark in self._remarks if 0 < remark.step == step]

    def _fit_text(self) -> None:
        """Be no taller than the text, so that the line's turns get the room that is left."""
        self.setMaximumHeight(math.ceil(self.document().size().height()) + self.height() - self.contentsRect().height())

    def _follow_player(self) -> None:
        self.chosen = None
        self._write()

    def _underline(self, link: QUrl) -> None:
        """Underline the sentence under the pointer."""
        if link.isEmpty():
            self.setExtraSelections([])
            return
        cursor = QTextCursor(self.document().findBlockByNumber(int(link.toString())))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        selection = QTextEdit.ExtraSelection()
        selection.cursor = cursor
        selection.format.setFontUnderline(True)
        self.setExtraSelections([selection])

    def _scroll_to(self, remark: Remark) -> None:
        """Scroll just far enough to show all of a sentence, or its beginning if it is too long."""
        document = self.document()
        bar = self.verticalScrollBar()
        document.size()  # Finishes the layout, on which the scroll bar's range depends.
        box = document.documentLayout().blockBoundingRect(document.findBlockByNumber(self._remarks.index(remark)))
        bar.setValue(min(max(bar.value(), math.ceil(box.bottom()) + 2 - self.viewport().height()), int(box.top())))

    def _write(self) -> None:
        scrolled = self.verticalScrollBar().value()
        ink = self.palette().text().color()
        tint = faded(_MARK_COLOUR, 0.3)
        lit = f"background: {tint.name(QColor.NameFormat.HexArgb)}"
        indent = self.fontMetrics().horizontalAdvance(html.unescape(_POINTER))
        self.setExtraSelections([])
        paragraphs = []
        for index, remark in enumerate(self._remarks):
            background = lit if remark in self._in_sight else ""
            paragraphs.append(
                f'<p style="margin: 0 0 5px {indent}px; text-indent: -{indent}px; {background}">'
                f'<a href="{index}" style="color: {ink.name()}; text-decoration: none">'
                f'<span style="color: {_MARK_COLOUR}">{_POINTER}</span>{html.escape(named(remark.text))}</a></p>'
            )
        self.setHtml("".join(paragraphs))
        self.verticalScrollBar().setValue(scrolled)
        for remark in reversed(self._in_sight):
            self._scroll_to(remark)


class _Picker(MovePicker):
    def __init__(self, context: Context, view: LineView) -> None:
        super().__init__(context, view.answer_move)
        self._view = view

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._view.stop_trying()
            return True
        return super().key(event)
