"""The list of problems, which follows every stroke. Choosing one marks its spaces on the board."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from minotaurus.design.validation import Problem, check
from minotaurus_editor.drawing.marks import paint_highlight, paint_tint
from minotaurus_editor.drawing.shapes import outline, pen
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window import icons, theme
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.widgets import configured, fill, label, sentence, set_text

_MOST_OUTLINED = 150
_WARNING = "#ffc933"


class ProblemsPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.problems: tuple[Problem, ...] = ()
        self.verdict = label(wrap=True)
        self.list = configured(
            QListWidget(), wordWrap=True, iconSize=QSize(18, 18), textElideMode=Qt.TextElideMode.ElideNone
        )
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        policy.setVerticalStretch(1)
        self.list.setSizePolicy(policy)
        self.list.setAccessibleName("Problems")
        self.list.setProperty("role", "bare")
        self.list.currentRowChanged.connect(self._reveal)
        self._advice = label("Every team has a route home. If that changes as you draw, it shows here.", "muted", True)
        fill(self, self.verdict, self._advice, self.list)

    def refresh(self) -> None:
        problems = check(self._context.document.project).problems
        errors = sum(problem.severity == "error" for problem in problems)
        if errors:
            self.verdict.setText(f"{errors} {'thing' if errors == 1 else 'things'} to mend before playing")
        else:
            set_text(
                self.verdict,
                "\N{CHECK MARK} Ready to play" + (", but have a look at:" if problems else ""),
                "error" if errors else "good",
            )
        self._advice.setVisible(not problems)
        chosen, self.problems = self.chosen, problems
        self.list.blockSignals(True)
        self.list.clear()
        for problem in problems:
            icon = icons.line_icon(problem.severity, getattr(theme.current(), problem.severity))
            self.list.addItem(QListWidgetItem(icon, sentence(problem.message)))
        if chosen in problems:
            self.list.setCurrentRow(problems.index(chosen))
        self.list.blockSignals(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.problems:
            self.refresh()  # The icons take the theme's colours.

    @property
    def chosen(self) -> Problem | None:
        return self.problems[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def paint_chosen(self, painter: QPainter) -> None:
        if problem := self.chosen:
            paint = paint_tint if len(problem.spaces) > _MOST_OUTLINED else paint_highlight
            paint(painter, problem.spaces, DANGER if problem.severity == "error" else _WARNING, 0.7)
            if paint is paint_highlight:
                painter.strokePath(outline(problem.spaces, -0.06, 0.22), pen("#ffffff", 0.1))

    def _reveal(self) -> None:
        self._context.canvas.reveal(self.chosen.spaces if self.chosen else ())
