"""Prints or exports building instructions, a stencil or a build map, with a preview of the pages."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QMenu,
    QPushButton,
    QRadioButton,
    QWidget,
)

from minotaurus.bricks import Building, Standing, plan_building, same_after_half_turn
from minotaurus.design import design_fault
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.wording import counted
from minotaurus_editor.drawing.documents.booklet import booklet_pages, write_booklet
from minotaurus_editor.drawing.documents.rules_card import rules_card, write_rules_card
from minotaurus_editor.drawing.lettering import ensure_application, font_notes
from minotaurus_editor.drawing.pages.page import Page
from minotaurus_editor.drawing.pages.paper import PAPERS, paper_named
from minotaurus_editor.drawing.stencil import DXF, PDF, SVG, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, KINDS, Stencil, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.printout import stencil_pages
from minotaurus_editor.drawing.stencil.regions import LONGEST_RULER, SHORTEST_RULER, Calibration
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import history, preferences
from minotaurus_editor.window.printing.build_along import build_along
from minotaurus_editor.window.printing.export import export, title_of
from minotaurus_editor.window.printing.preview import PagePreview
from minotaurus_editor.window.printing.printer import ask_and_print
from minotaurus_editor.window.printing.start_choice import QUESTION, StartChoice
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Part,
    button,
    column,
    configured,
    fill,
    label,
    row,
    scrolling,
    sentence,
    set_text,
)

_BOOKLET = "instructions"
_CARD = "card"
_SHEET = "sheet"
_KINDS = {_BOOKLET: "Building instructions", **KINDS, _CARD: "Rules card", _SHEET: "Sheet to draw on"}
_ABOUT = {
    _BOOKLET: "A booklet of small steps that a child can follow, with the rules at the back.",
    CUT_OUT: "Lay it on the studs, press the bricks in through it, and lift it off.",
    BUILD_MAP: "Every brick in its place, to build from. It needs no scissors.",
    _CARD: "How to play this labyrinth under your rules, on one page to keep in the box.",
    _SHEET: "An empty baseplate for felt pens. Drop a photograph of it on the window, and it becomes a labyrinth.",
}


def show_print_dialog(context: Context, exporting: bool, card: bool = False) -> None:
    """Open the Print dialog. `exporting` makes the PDF its default button, and `card` chooses the rules card."""
    try:
        ensure_application()
    except MinotaurusError as error:
        dialogs.show_error(context.window, sentence(str(error)))
        return
    dialogs.run(PrintDialog(context, exporting, card))


class PrintDialog(QDialog):
    """Chooses what to print and on which paper, previews it, and prints or exports it."""

    def __init__(self, context: Context, exporting: bool = False, card: bool = False) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Export" if exporting else "Print")
        self._context = context
        self._project = context.document.project
        self._title = title_of(context)
        self.planned: Stencil | Building | Page | None = None
        self._paper = preferences.paper()
        self._ending = ""
        self._job = Job(context.jobs, self)
        self._one_piece = Job(context.jobs, self)
        self.preview = PagePreview()
        self._status = label(wrap=True)
        self._about = label(role="muted", wrap=True)
        self._kinds = {kind: QRadioButton(name) for kind, name in _KINDS.items()}
        first_kind = _CARD if card else settings.read(preferences.KIND, "")
        self._kinds.get(first_kind, self._kinds[_BOOKLET]).setChecked(True)
        self.standing = StartChoice(context)
        self._half = QCheckBox("One half, used twice")
        self._one_page = QCheckBox("On one page, not to scale")
        self._on_cover = QCheckBox("My drawing on the cover")
        self._half.setToolTip("For a labyrinth that, with its walls, is the same after a half turn")
        self._half.setEnabled(same_after_half_turn(self._project.layout))
        self.paper = configured(QComboBox(), editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.paper.setToolTip("Choose a size, or type one in millimetres, such as 200 x 300")
        self.paper.addItems([paper.name for paper in PAPERS.values()])
        self.paper.setCurrentText(self._paper.name)
        calibration = preferences.calibration()
        self.ruler_a = _length_field(calibration.ruler_a)
        self.ruler_b = _length_field(calibration.ruler_b)
        self._along = button("Build along…", lambda: build_along(context, self.standing.start), "bricks")
        self._along.setToolTip("The same steps on the screen, with no printer")
        self._svg = button("Export SVG…", partial(self._export_one_piece, SVG))
        self._svg.setToolTip("The whole board in one piece, at its true size, for a drawing program")
        self._cutter = QPushButton("For a cutting machine")
        cuts = QMenu(self)
        cuts.addAction("Cuts only, with a 20 mm square (SVG)…", partial(self._export_one_piece, f"-cuts{SVG}"))
        cuts.addAction("Cuts only (DXF)…", partial(self._export_one_piece, f"-cuts{DXF}"))
        self._cutter.setMenu(cuts)
        pdf = button("Export PDF…", self._export_pdf, primary=exporting)
        printer = button("Print…", self._print, primary=not exporting)
        (pdf if exporting else printer).setDefault(True)
        self._outputs = [self._along, self._cutter, self._svg, pdf, printer]
        foot = row(label(design_fault(self._project), "error", wrap=True), button("Close", self.reject), *self._outputs)
        foot.setStretch(0, 1)
        fill(self, row(self._choices(), self.preview, spacing=14), foot, margin=14, spacing=10)
        self.resize(context.window.size() * 0.92)

        for choice in self._kinds.values():
            choice.clicked.connect(self._plan)
        for changed in (
            self.standing.changed,
            self._half.toggled,
            self._one_page.toggled,
            self._on_cover.toggled,
            self.paper.currentTextChanged,
        ):
            changed.connect(self._plan)
        for ruler in self.ruler_a, self.ruler_b:
            ruler.valueChanged.connect(self._plan)
        self._job.finished.connect(self._receive)
        self._one_piece.finished.connect(self._export_stencil)
        for job in self._job, self._one_piece:
            job.failed.connect(self._fail)
        self._plan()

    def _choices(self) -> QWidget:
        paper = QFormLayout()
        rulers = QFormLayout()
        paper.addRow("&Paper", self.paper)
        rulers.addRow("Ruler &A", self.ruler_a)
        rulers.addRow("Ruler &B", self.ruler_b)
        advice = "Too small or too large? Print with 100 here, then enter what the page's two rulers measure."
        self._scale = QWidget()
        fill(self._scale, label(advice, "muted", wrap=True), rulers, margin=0)
        question = label(QUESTION, "heading")
        question.setBuddy(self.standing)
        self._start = QWidget()
        fill(self._start, question, self.standing, margin=0)
        what: list[Part] = [label("What to print", "heading"), *self._kinds.values(), self._about]
        how: list[Part] = [self._start, self._on_cover, self._half, self._one_page, paper, self._scale]
        choices = QWidget()
        fill(choices, column(*what), *how, STRETCH, margin=0, spacing=14)
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 40)
        fill(side, scrolling(choices), self._status, margin=0)
        return side

    def _plan(self) -> None:
        kind = next(kind for kind, choice in self._kinds.items() if choice.isChecked())
        one_page = kind == BUILD_MAP and self._one_page.isChecked()
        self._about.setText(_ABOUT[kind])
        true_scale = kind in KINDS and not one_page
        shown: list[tuple[QWidget, bool]] = [
            (self._along, kind == _BOOKLET),
            (self._start, kind == _BOOKLET),
            (self._on_cover, kind == _BOOKLET and self._context.document.drawing is not None),
            (self._svg, true_scale),
            (self._scale, true_scale),
            (self._half, kind == CUT_OUT),
            (self._cutter, kind == CUT_OUT),
            (self._one_page, kind == BUILD_MAP),
        ]
        for widget, wanted in shown:
            widget.setVisible(wanted)
        self.planned = None
        self._one_piece.drop()
        try:
            self._paper = paper_named(self.paper.currentText())
        except InputError as error:
            self._job.drop()
            self._fail(str(error))
            return
        settings.write(preferences.PAPER, self._paper.name.lower())
        if kind == _CARD:
            self._job.drop()
            self.planned = rules_card(self._project, self._paper, self._title)
            self.preview.show_pages([self.planned])
            self._say("\n\n".join([f"One page of {self._paper.name}.", *font_notes(self._title)]))
            return
        if kind == _SHEET:
            from minotaurus_editor.drawing.documents.drawing_sheet import drawing_sheet  # OpenCV is slow to import.

            self._job.drop()
            self.planned = drawing_sheet(self._paper)
            self.preview.show_pages([self.planned])
            self._say(f"One page of {self._paper.name}.")
            return
        settings.write(preferences.KIND, kind)
        settings.write(preferences.RULER_A, self.ruler_a.value())
        settings.write(preferences.RULER_B, self.ruler_b.value())
        self._say("Choosing the bricks…", "muted")
        if kind == _BOOKLET:
            self._job.start(plan_building, self._project, preferences.stock(), self.standing.start)
            return
        options = StencilOptions(
            kind=kind,
            half=kind == CUT_OUT and self._half.isChecked(),
            one_page=one_page,
            paper=self._paper,
            calibration=Calibration(self.ruler_a.value(), self.ruler_b.value()),
            stock=preferences.stock(),
        )
        self._job.start(plan_stencil, self._project, self._title, options)

    def _receive(self, planned: Stencil | Building) -> None:
        self.planned = planned
        if isinstance(planned, Stencil):
            pages = stencil_pages(planned, self._paper)
            summary = sentence(planned.summary)
        else:
            pages = booklet_pages(planned, self._title, self._paper, self._cover_drawing())
            summary = f"{counted(len(planned.steps), 'step')} on {len(pages)} pages of {self._paper.name}."
            if planned.rebuild:
                summary += f" {planned.summary}"
        self.preview.show_pages(pages)
        self._say("\n\n".join([summary, *planned.notes, *font_notes(self._title)]))

    def _cover_drawing(self) -> bytes | None:
        return self._context.document.drawing if self._on_cover.isChecked() else None

    def _fail(self, message: str) -> None:
        self.planned = None
        self.preview.show_pages([])
        self._say(sentence(message), "error")

    def _say(self, text: str, role: str = "") -> None:
        set_text(self._status, text, role)
        for output in self._outputs:
            output.setEnabled(self.planned is not None)

    def _built(self) -> tuple[Standing, Standing | None] | None:
        """What the pages build, and for a booklet what they start from. None if they build nothing."""
        if isinstance(self.planned, Building):
            return self.planned.finished(self._title), self.planned.start
        return (self.planned.finished, None) if isinstance(self.planned, Stencil) else None

    def _print(self) -> None:
        pages = self.preview.pages
        built = self._built()
        if ask_and_print(self._context, self, pages, self._title, built[0].to_text() if built else ""):
            if built:
                history.remember_printed(*built)
            reminder = " Check both rulers on the page." if pages[0].true_scale else ""
            self._say(f"Sent to the printer.{reminder}", "good")

    def _export_pdf(self) -> None:
        if isinstance(self.planned, Stencil):
            self._ending = PDF
            self._export_stencil(self.planned)
        elif self._kinds[_SHEET].isChecked():
            from minotaurus_editor.drawing.documents.drawing_sheet import write_drawing_sheet

            export(self._context, "PDF", f"-sheet{PDF}", write_drawing_sheet, self._paper, told=self._say)
        elif isinstance(self.planned, Page):
            card = self._project, self._paper, self._title
            export(self._context, "PDF", f"-rules{PDF}", write_rules_card, *card, told=self._say)
        elif self.planned:
            booklet = self.planned, self._title, self._paper, self._cover_drawing()
            then = partial(history.remember_printed, self.planned.finished(self._title), self.planned.start)
            export(self._context, "PDF", f"-instructions{PDF}", write_booklet, *booklet, told=self._say, then=then)

    def _export_one_piece(self, ending: str) -> None:
        """One piece has other bridges than the pages have, so it is planned anew."""
        if isinstance(self.planned, Stencil):
            self._ending = ending
            self._one_piece.start(plan_stencil, self._project, self._title, replace(self.planned.options, paper=None))

    def _export_stencil(self, stencil: Stencil) -> None:
        if stencil.options.kind == BUILD_MAP:
            name = "-map"
        else:
            name = "-half" if stencil.options.half else "-stencil"
        cuts, _, kind = self._ending.partition(".")
        then = partial(history.remember_printed, stencil.finished)
        ending = name + self._ending
        export(self._context, kind.upper(), ending, write_stencil, stencil, bool(cuts), told=self._say, then=then)


def _length_field(length: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=SHORTEST_RULER, maximum=LONGEST_RULER, singleStep=0.1)
    field.setValue(length)
    return field
