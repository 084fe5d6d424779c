"""Check my puzzle: reviews the document's question, and shows each finding on the board."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from minotaurus.errors import MinotaurusError
from minotaurus.puzzles import FAULTS, GRADE_NAMES, Flaw, Review, in_words, puzzle_file, review
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.scene import scene_of
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.context import SOLVE, Context
from minotaurus_editor.window.jobs import JobStrip
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.puzzles.gallery import PuzzleBrief
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.solve.line_player import LinePlayer, LineTool
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import Fold, button, column, fill, label, row, sentence, set_text
from minotaurus_editor.window.turns import landing

_SOLUTION = "solution"
_HOW_TO_SET_UP = "Set up the pieces and give the rolls in Solve, then check it here."


class CheckingPage(QWidget):
    """The page of Puzzles mode that reviews the document's puzzle and lists its flaws."""

    trial_asked = Signal(object)
    share_asked = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._canvas = context.canvas
        self.review: Review | None = None
        self._card: Card | None = None
        self._findings: list[Flaw] = []
        self._brief = PuzzleBrief()
        self._verdict = label(wrap=True)
        self._detail = label(role="muted", wrap=True)
        self._grading = label(role="muted", wrap=True)
        self._grading_fold = Fold("Details", self._grading)
        self.strip = JobStrip(context.jobs)
        self.player = LinePlayer(context)
        self.findings = QListWidget()
        self._tool = LineTool(context, self.player)
        self.findings.setAccessibleName("Findings")
        self.findings.setWordWrap(True)
        self.findings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.findings.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.findings.currentRowChanged.connect(self._show_finding)
        self.strip.job.finished.connect(self._show_review)
        self.strip.job.failed.connect(self._refuse)
        self._edit = button("Change it", lambda: context.switch_mode(SOLVE), "pieces")
        self._try = button("Try it", lambda: self.trial_asked.emit(self._card))
        self._share = button("Share…", lambda: self.share_asked.emit(self._card), primary=True)
        self._mend = button("Make that change", self._apply_cure, "valid")
        tail = row(self._edit, self._try, self._share)
        self._lines = QWidget()
        self._gap = QWidget()
        lines = column(self.findings, self.player)
        for index in range(lines.count()):
            lines.setStretch(index, 1)
        self._lines.setLayout(lines)
        self._gap.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.findings.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._lines.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        words = self._brief, self._verdict, self._detail, self._grading_fold
        fill(self, *words, self.strip, self._lines, self._gap, self._mend, tail)

    def present(self) -> None:
        """Take the board, and check the document's puzzle unless that has been done."""
        self._canvas.set_tool(self._tool)
        try:
            card = Card.of_document(self._context.document)
        except MinotaurusError as error:
            self._card = None
            self._refuse(str(error))
            return
        self._brief.show_puzzle(card)
        known = self.review
        self._card = card
        if known and known.complete and known.question == card.question:
            self._show_review(known)
        else:
            self._show("Checking…", "heading")
            self.strip.start(review, card.question, time_limit=None)

    def leave(self) -> None:
        """Drop the check, and stop any animation."""
        self.strip.job.drop()
        self.player.pause()

    def _apply_cure(self) -> None:
        document = self._context.document
        cured = puzzle_file(next(flaw.cured for flaw in self._findings if flaw.cured), "")
        puzzle = replace(document.settled.puzzle, rolls=cured.puzzle.rolls, team=cured.puzzle.team, turns=None)
        mended = replace(document.settled, setup=cured.setup, moves=(), puzzle=puzzle)
        document.edit(mended, "Mend the puzzle", meant=[Subject.POSITION, Subject.PUZZLE])

    def _refuse(self, reason: str) -> None:
        self._show(sentence(reason), "warning", _HOW_TO_SET_UP)

    def _show_review(self, found: Review) -> None:
        if self._card:
            self._card = replace(self._card, grade=found.grade, themes=found.themes)
        details = []
        if found.grade:
            details.append(f"Estimated grade: {found.grade}, {GRADE_NAMES[found.grade - 1].lower()}.")
        if found.themes:
            details.append(f"Themes: {in_words(found.themes)}.")
        if found.complete and not found.flaws:
            details.append("Every piece matters, and the obvious move fails.")
        role = {True: "good", False: "error", None: "warning"}[found.sound]
        verdict = found.summary.replace("Not sound:", "Not ready yet:").replace("Sound:", "It works:")
        self._show(verdict, role, " ".join(details), found)

    def _show(self, verdict: str, role: str, detail: str = "", found: Review | None = None) -> None:
        self.review = found
        self._findings = list(found.flaws) if found else []
        if found and found.line and all(flaw.line != found.line for flaw in found.flaws):
            self._findings.append(Flaw(_SOLUTION, f"The solution begins with {found.line[0].move}.", found.line))
        set_text(self._verdict, verdict, role)
        self._detail.setText(detail)
        self._grading.setText(found.grade_in_words if found else "")
        self._grading_fold.setVisible(bool(self._grading.text()))
        with QSignalBlocker(self.findings):
            self.findings.clear()
            colours = theme.current()
            for flaw in self._findings:
                if flaw.kind == _SOLUTION:
                    icon = icons.line_icon("valid", colours.accent)
                elif flaw.kind in FAULTS:
                    icon = icons.line_icon("error", colours.error)
                else:
                    icon = icons.line_icon("warning", colours.warning)
                QListWidgetItem(icon, f"{flaw.message} {flaw.cure}" if flaw.cure else flaw.message, self.findings)
            self.findings.setCurrentRow(0)
        self._brief.setVisible(self._card is not None)
        self._detail.setVisible(bool(detail))
        self._lines.setVisible(bool(self._findings))
        self._gap.setVisible(not self._findings)
        self._mend.setVisible(any(flaw.cured for flaw in self._findings))
        self._edit.setText("Change it" if self._card else "Set one up")
        for each in self._try, self._share:
            each.setEnabled(bool(found and found.line))
        self._show_finding(0)

    def _show_finding(self, row: int) -> None:
        flaw = self._findings[row] if 0 <= row < len(self._findings) else Flaw("", "")
        self.player.load(self._context.document.settled_position, flaw.line)
        self.player.present()
        ways = [space for turn in self.player.turns for space in (*turn.path, *landing(turn))]
        self._canvas.set_layer("idle", lambda painter: paint_highlight(painter, flaw.spaces, DANGER), above_pieces=True)
        self._canvas.frame(scene_of(self._card.question, [*flaw.spaces, *ways]) if self._card else None)
        self._context.canvas.refresh_tool()
