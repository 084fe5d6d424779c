"""Every move of one turn: listed by outcome, and drawn on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from minotaurus.board import Space, rising_bits
from minotaurus.game import MINOTAUR, SPARE, WALL, Move, Origin, Position, Turn, entries_of
from minotaurus.questions import (
    UNRANKED,
    RankedMove,
    Ranking,
    count_moves,
    distance_left,
    outcome_in_words,
    share_in_words,
)
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.marks import paint_badge, paint_tints
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.drawing.style import faded, mixed
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.players import name_of, named
from minotaurus_editor.window.solve.answer_panel import AnswerView
from minotaurus_editor.window.solve.words import words_of_ranking
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import button, column, configured, fill, label, plain_tip, sentence
from minotaurus_editor.window.tools.move_picker import MovePicker
from minotaurus_editor.window.turns import paint_entry

# From light to dark, and none of them a green, which the board is.
_BEST = "#ffe14d"
_SECOND = "#f08ce0"
_WORST = "#46406e"
_UNDECIDED = "#c4c9cf"
_ROOM_ROUND_A_RANK = 8
_INDEX = Qt.ItemDataRole.UserRole


def paint_rank(painter: QPainter, at: QPointF, ranking: Ranking, move: RankedMove, radius: float) -> None:
    """Draw a move's rank as a numbered badge."""
    paint_badge(painter, at, str(ranking.label(move)), _colour(ranking, move), radius)


class RankMarks:
    """The ranks on the board: a badge where a piece can end, and a tint where a wall can land."""

    def __init__(self, ranking: Ranking, moves: Iterable[RankedMove]) -> None:
        """The moves come best first. A wall's are read as a mask, since there may be millions."""
        self._ranking = ranking
        board = ranking.question.position.engine.board
        tinted = 0
        self._ends: dict[Space, RankedMove] = {}
        self._tints: dict[Space, int] = {}
        for group in moves:
            if fresh := board.covered(group.slots) & ~tinted:
                telling = ranking.label(group) not in (UNRANKED, ranking.moves[-1].rank)
                tint = faded(_colour(ranking, group), 0.8 if telling else 0.3).rgba()
                self._tints |= dict.fromkeys(map(board.space, rising_bits(fresh)), tint)
                tinted |= fresh
            elif isinstance(group.move.destination, Space):
                self._ends.setdefault(group.move.destination, group)

    def paint(self, painter: QPainter) -> None:
        """Draw the tints and the badges."""
        paint_tints(painter, self._tints)
        for space, move in self._ends.items():
            # The number must not hide a piece that stands there.
            taken = move.capture or move.move.origin == space
            at = centre(space) + (QPointF(0.45, -0.35) if taken else QPointF())
            paint_rank(painter, at, self._ranking, move, 0.44 if self._ranking.label(move) == 1 and not taken else 0.34)


def _colour(ranking: Ranking, move: RankedMove) -> QColor:
    if (label := ranking.label(move)) in (UNRANKED, 1):
        return QColor(_BEST if label == 1 else _UNDECIDED)
    last = ranking.moves[-1].rank
    return mixed(_SECOND, _WORST, (move.rank - 2) / (last - 2) if last > 2 else 1)


class RankingView(AnswerView):
    """The view of a ranking: a tree of the moves by outcome, and their ranks on the board."""

    line_asked = Signal(object, object)
    """The question, and the turn after which its line is wanted."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tool = _OutcomeTool(context, self)
        self.tree = configured(QTreeWidget(), headerHidden=True, wordWrap=True, indentation=14)
        self.tree.setItemDelegate(_Wrapping(self.tree))
        self.tree.setAccessibleName("Ranked moves")
        # On a small screen the list gives way to a long summary.
        self.tree.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.tree.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.currentItemChanged.connect(self._choose_item)
        self._heading = label(role="heading")
        self._detail = label(wrap=True)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._follow = button("Show what follows", lambda: self.line_asked.emit(self._ranking.question, self.turn))
        self._rows: list[tuple[QTreeWidgetItem, QTreeWidgetItem]] = []
        self._marks: dict[Origin | None, RankMarks] = {}
        parts = column(self._heading, self.tree, self._detail, self._follow)
        parts.setStretchFactor(self.tree, 1)
        fill(self, parts, margin=0)

    def show_ranking(self, ranking: Ranking, also_assumed: Sequence[str] = (), game_only: bool = False) -> None:
        """Show a ranking, with its best move chosen. `also_assumed` are more sentences for its assumptions.

        With `game_only`, the user has asked about no number of turns, so only a sure win within them is worth a word.
        """
        self._ranking = ranking
        first = ranking.moves[0].turn
        question = ranking.question
        self._position = replace(question.position, to_move=first.team)
        self._marks.clear()
        self._tells_outcomes = not (game_only and ranking.game_summary)
        self.words = words_of_ranking(ranking, also_assumed, game_only=not self._tells_outcomes)
        order = "best move first" if ranking.best else "no best move known"
        face = {MINOTAUR: "Minotaur"}.get(first.roll, first.roll)
        self._heading.setText(f"{name_of(first.team)}'s {face}, {order}")
        is_followable = bool(question.turns) and not question.has_unknown_rolls
        self._follow.setVisible(is_followable and self._tells_outcomes)
        with QSignalBlocker(self.tree):
            self._fill_tree()
        self._tool.withdraw()
        self._select(first.move)
        self.changed.emit()

    def present(self) -> None:
        """Show the ranks and the chosen move on the board."""
        self.canvas.show_position(self._position)
        self.canvas.set_tool(self._tool)
        self.canvas.set_layer("chosen", lambda painter: paint_entry(painter, self._entry, 1))
        self.canvas.set_layer("ranks", self._paint_ranks, above_pieces=self.turn.roll != WALL)
        self._tool.start_from(self._position, self.turn)

    def leave(self) -> None:
        """Stop probing moves on the board."""
        self._tool.withdraw()

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        """The position, with the best move."""
        return self._position, [self._ranking.best.turn] if self._ranking.best else []

    def choose(self, turn: Turn) -> None:
        """Select a turn that the user has made on the board."""
        self._select(turn.move)

    def describe(self, move: Move) -> str:
        """A sentence about what a move leads to."""
        ranked = self._ranking.moves[self._ranking.index_of(move)]
        caught = f" It captures {ranked.capture}." if ranked.capture else ""
        is_own = move == ranked.move
        estimate = f" Estimate: {share_in_words(ranked.estimate)}." if ranked.estimate and is_own else ""
        reason = named(f" It {ranked.reason}.") if ranked.reason and is_own and not caught else ""
        if not self._tells_outcomes:
            game = _game_chance(ranked) if is_own else ""
            return f"{move}.{named(caught)}{reason} {sentence(game) if game else ''}".rstrip()
        return f"{move}: {self._outcome(ranked)}.{named(caught)}{estimate}{reason}"

    def _outcome(self, move: RankedMove) -> str:
        question = self._ranking.question
        return named(", ".join(filter(None, [outcome_in_words(question, move), distance_left(question, move)])))

    def _fill_tree(self) -> None:
        self.tree.clear()
        self._rows = []
        for _, equals in groupby(self._ranking.moves, lambda move: move.rank):
            moves = list(equals)
            group = QTreeWidgetItem(self.tree, [self._title_of(moves)])
            group.setIcon(0, _rank_icon(self._ranking, moves[0]))
            group.setToolTip(0, plain_tip(self.describe(moves[0].move)))
            group.setData(0, _INDEX, len(self._rows))
            if len(moves) == 1 and not moves[0].estimate:
                self._rows.append((group, group))
                continue
            outcomes_differ = self._tells_outcomes and not self._share_an_outcome(moves)
            for move in moves:
                outcome = f": {self._outcome(move)}" if outcomes_differ else ""
                guess = f"  (estimate: {share_in_words(move.estimate)})" if move.estimate else ""
                item = QTreeWidgetItem(group, [_caption(move) + outcome + guess])
                item.setData(0, _INDEX, len(self._rows))
                self._rows.append((group, item))
            # The best moves are listed at once only if that leaves the other outcomes in sight.
            group.setExpanded(moves[0].rank == 1 and (len(moves) <= 4 or len(moves) == len(self._ranking.moves)))

    def _title_of(self, equals: Sequence[RankedMove]) -> str:
        """The lines for the moves of one rank: which they are, what is proved of them, and what is estimated."""
        first = equals[0]
        others = count_moves(equals) - 1
        lines = [f"{first.move} and {others:,} more" if others else _caption(first)]
        if not self._tells_outcomes and not first.game_chance:
            return f"The other {counted(others + 1, 'move')}"
        if self._tells_outcomes and self._share_an_outcome(equals):
            lines.append(f"Proved: {self._outcome(first)}" if first.proved else "Not known for sure yet")
        if first.game_chance:
            lines.append(_game_chance(first))
        if self._ranking.best_for_game in equals:
            lines.append("The best for the whole game")
        return "\n".join(lines)

    def _share_an_outcome(self, equals: Sequence[RankedMove]) -> bool:
        """Moves that are ranked by the whole game alone may be equal there, and yet differ in the steps they leave."""
        return len({self._outcome(move) for move in equals}) == 1

    def _choose_item(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._show_move(self._ranking.moves[item.data(0, _INDEX)].move)

    def _select(self, move: Move) -> None:
        group, item = self._rows[self._ranking.index_of(move)]
        with QSignalBlocker(self.tree):
            self.tree.setCurrentItem(item if group.isExpanded() else group)
        self._show_move(move)

    def _show_move(self, move: Move) -> None:
        self.turn = self._position.turn(self._ranking.moves[0].turn.roll, move)
        (self._entry,) = entries_of(self._position, [self.turn])
        self._detail.setText(self.describe(move))
        if self.canvas.tool is self._tool:
            self._tool.start_from(self._position, self.turn)

    def _paint_ranks(self, painter: QPainter) -> None:
        """Draw the ranks of the piece or wall in hand, or of all if none is."""
        moves = self._ranking.moves
        origin = self._tool.in_hand
        if origin not in self._marks:
            shown = (move for move in moves if origin in (None, move.move.origin))
            self._marks[origin] = RankMarks(self._ranking, shown)
        self._marks[origin].paint(painter)


class _Wrapping(QStyledItemDelegate):
    """Gives an outcome the lines that it needs. A tree wraps text, but keeps its rows one line high."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree
        tree.header().sectionResized.connect(tree.scheduleDelayedItemsLayout)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        size = super().sizeHint(option, index)
        tree = self._tree
        if index.parent().isValid():
            return size
        metrics = tree.fontMetrics()
        text = index.data()
        widest = max(metrics.horizontalAdvance(line) for line in text.splitlines())
        room = tree.columnWidth(0) - tree.indentation() - (size.width() - widest)
        height = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height()
        return QSize(size.width(), max(size.height(), height + _ROOM_ROUND_A_RANK))


class _OutcomeTool(MovePicker):
    """Tells what the move under the pointer leads to."""

    def __init__(self, context: Context, view: RankingView) -> None:
        super().__init__(context, view.choose)
        self._view = view

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self._options and self._options.roll == WALL:
            return "Yellow is best, dark is worst. Point to try a place; R turns the wall; click a wall to lift it."
        return "Each number is the rank of the best move that ends there. Point at one to see where it leads."

    @property
    def in_hand(self) -> Origin | None:
        return self._in_hand

    def start_from(self, position: Position, turn: Turn) -> None:
        """The wall that the turn lifts stays in hand, so that its other places can be tried."""
        self.offer(position, turn.roll)
        if turn.roll == WALL:
            self._take(turn.move.origin)

    def activate(self) -> None:
        """The ranks take the place of the picker's dots."""

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if self._preview:
            self.canvas.remark = self._view.describe(self._preview.move)


def _game_chance(move: RankedMove) -> str:
    """The mover's chance in the whole game, marked as proved or estimated. Empty if it was not weighed."""
    chance = move.game_chance
    if not chance:
        return ""
    team = named(move.turn.team)
    if chance.proved:
        return f"Proved: {team} {'wins' if chance.share else 'loses'} the game"
    percent = round(100 * chance.share)
    share = {0: "under 1%", 100: "over 99%"}.get(percent, f"{percent}%")
    return f"Estimate: {team} wins {share} of games"


def _caption(ranked: RankedMove) -> str:
    move = ranked.move
    if len(ranked.moves) > 1:
        return f"{'A spare wall' if move.origin == SPARE else move.origin}: {counted(len(ranked.moves), 'place')}"
    return named(f"{move}  captures {ranked.capture.team}") if ranked.capture else str(move)


def _rank_icon(ranking: Ranking, move: RankedMove) -> QIcon:
    return icons.painted_icon(lambda painter: paint_rank(painter, QPointF(0.5, 0.5), ranking, move, 0.45))
