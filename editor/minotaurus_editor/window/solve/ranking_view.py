"""Every move of one turn: listed by outcome, and drawn on the board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import QPointF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from minotaurus.game.moves import SPARE, Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import WALL
from minotaurus.search.analysis import outcome_for
from minotaurus.search.ranking import RankedMove, Ranking
from minotaurus.search.story import assumptions_of, distance_left, entries_of
from minotaurus.wording import counted
from minotaurus_editor.drawing.marks import paint_badge
from minotaurus_editor.window import icons
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.play.marks import paint_entry
from minotaurus_editor.window.solve.ranking_marks import RankMarks, rank_colour
from minotaurus_editor.window.solve.view import View, Words, effort
from minotaurus_editor.window.tools.move_picker import MovePicker
from minotaurus_editor.window.tools.tool import Pointer
from minotaurus_editor.window.widgets import button, fill, label, sentence

_INDEX = Qt.ItemDataRole.UserRole


class RankingView(View):
    line_asked = Signal(object, object)
    """The question, and the turn after which its line is wanted."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._tool = _Prober(window, self)
        self.tree = QTreeWidget(headerHidden=True, uniformRowHeights=True, indentation=14)
        self.tree.setAccessibleName("Ranked moves")
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.currentItemChanged.connect(self._choose_item)
        self._heading, self._detail = label(role="heading"), label(wrap=True)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._follow = button("Show what follows", lambda: self.line_asked.emit(self._ranking.question, self.turn))
        self._rows: list[QTreeWidgetItem] = []
        fill(self, self._heading, self.tree, self._detail, self._follow, margin=0)

    def show_ranking(self, ranking: Ranking) -> None:
        self._ranking, first, question = ranking, ranking.moves[0].turn, ranking.question
        self._position = replace(question.position, to_move=first.team)
        self._indexes = {move: index for index, group in enumerate(ranking.moves) for move in group.moves}
        spent = effort(ranking.proved, ranking.seconds, ranking.positions)
        self.words = Words(ranking.summary, assumptions_of(ranking), spent)
        self._heading.setText(f"{first.team.capitalize()}'s {first.roll}, best move first")
        self._follow.setVisible(bool(question.turns) and not question.has_unknown_rolls)
        with QSignalBlocker(self.tree):
            self._fill_tree()
        self._select(first.move)
        self.changed.emit()

    def present(self) -> None:
        self.canvas.show_position(self._position)
        self.canvas.set_tool(self._tool)
        self._tool.offer(self._position, self.turn.roll)
        self.canvas.set_layer("ranks", lambda painter: self._marks.paint(painter))
        self.canvas.set_layer("chosen", lambda painter: paint_entry(painter, self._entry, 1))

    def leave(self) -> None:
        self._tool.withdraw()

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        return self._position, [self._ranking.moves[0].turn]

    def choose(self, turn: Turn) -> None:
        self._select(turn.move)
        self._tool.offer(self._position, turn.roll)

    def describe(self, move: Move) -> str:
        ranked = self._ranking.moves[self._indexes[move]]
        caught = f" It captures {ranked.capture}." if ranked.capture else ""
        return f"{move}: {self._outcome(ranked)}.{caught}"

    def _outcome(self, move: RankedMove) -> str:
        return ", ".join(filter(None, [outcome_for(self._ranking.question.team, move), distance_left(move)]))

    def _fill_tree(self) -> None:
        self.tree.clear()
        self._rows = []
        for rank, equals in groupby(self._ranking.moves, lambda move: move.rank):
            moves = list(equals)
            outcome = sentence(self._outcome(moves[0])).removesuffix(".")
            group = QTreeWidgetItem(self.tree, [f"{outcome} ({sum(len(move.moves) for move in moves):,})"])
            group.setIcon(0, _rank_icon(rank, rank_colour(rank, self._ranking.moves[-1].rank)))
            group.setToolTip(0, group.text(0))
            group.setData(0, _INDEX, len(self._rows))
            for move in moves:
                item = QTreeWidgetItem(group, [_caption(move)])
                item.setData(0, _INDEX, len(self._rows))
                self._rows.append(item)
        # The first group is opened only if that leaves the others in sight.
        self._rows[0].parent().setExpanded(self._rows[0].parent().childCount() <= 4)

    def _choose_item(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._show_move(self._ranking.moves[item.data(0, _INDEX)].move)

    def _select(self, move: Move) -> None:
        item = self._rows[self._indexes[move]]
        with QSignalBlocker(self.tree):
            self.tree.setCurrentItem(item if item.parent().isExpanded() else item.parent())
        self._show_move(move)

    def _show_move(self, move: Move) -> None:
        """Of wall moves, the board shows those that lift the same wall as this one."""
        moves, roll = self._ranking.moves, self._ranking.moves[0].turn.roll
        self.turn = self._position.turn(roll, move)
        (self._entry,) = entries_of(self._position, [self.turn])
        shown = [other for other in moves if roll != WALL or other.move.origin == move.origin]
        self._marks = RankMarks(shown, moves[-1].rank)
        self._detail.setText(self.describe(move))
        self.canvas.update()


class _Prober(MovePicker):
    """Tells what the move under the pointer leads to."""

    def __init__(self, window: MainWindow, view: RankingView) -> None:
        super().__init__(window, view.choose)
        self._view = view

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self._options and self._options.roll == WALL:
            return (
                "Yellow is best, dark is worst. Point to try a place; R turns the wall; click a wall to lift it."
            )
        return "Each number is the rank of the best move that ends there. Point at one to see where it leads."

    def activate(self) -> None:
        """The ranks take the place of the picker's dots."""

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if self._preview:
            self.canvas.remark = self._view.describe(self._preview.move)


def _caption(ranked: RankedMove) -> str:
    move = ranked.move
    if len(ranked.moves) > 1:
        return f"{'A spare wall' if move.origin == SPARE else move.origin}: {counted(len(ranked.moves), 'place')}"
    return f"{move}  captures {ranked.capture.team}" if ranked.capture else str(move)


def _rank_icon(rank: int, colour: QColor) -> QIcon:
    def paint(painter: QPainter) -> None:
        paint_badge(painter, QPointF(0.5, 0.5), str(rank), colour, 0.45)

    return icons.painted_icon(paint)
