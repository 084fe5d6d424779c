"""Prints or exports building instructions, a stencil or a build map, with a preview of the pages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QMenu,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from minotaurus.bricks import Building, plan_building, same_after_half_turn
from minotaurus.design import design_fault
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files import copies_kept_by, packed_design, replacing
from minotaurus.wording import counted
from minotaurus_editor.drawing.documents.booklet import booklet_pages, write_booklet
from minotaurus_editor.drawing.documents.rules_card import rules_card, write_rules_card
from minotaurus_editor.drawing.lettering import ensure_application, font_notes, one_line
from minotaurus_editor.drawing.pages.page import Page, finished_pdf, page_image, page_layout, print_pages
from minotaurus_editor.drawing.pages.paper import PAPERS, paper_named
from minotaurus_editor.drawing.stencil import DXF, PDF, SVG, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, KINDS, Stencil, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.printout import stencil_pages
from minotaurus_editor.drawing.stencil.regions import LONGEST_RULER, SHORTEST_RULER, Calibration
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.build_along import build_along
from minotaurus_editor.window.printing.export import export, title_of
from minotaurus_editor.window.saving.files import report_copies
from minotaurus_editor.window.toolkit import dialogs, theme
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Part,
    button,
    configured,
    fill,
    icon_button,
    label,
    row,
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
_RIM = 14
_SHADOW = QColor(0, 0, 0, 50)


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
        self._along = button("Build along…", lambda: build_along(context), "bricks")
        self._along.setToolTip("The same steps on the screen, with no printer")
        self._svg = button("Export SVG…", partial(self._export_one_piece, SVG))
        self._svg.setToolTip("In one piece and in real millimetres")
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
        advice = "If the rulers on a page printed with 100 here are off, enter what they measure."
        side = QWidget()
        self._scale = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        fill(self._scale, label("Correct the scale", "heading"), label(advice, "muted", wrap=True), rulers, margin=0)
        what: list[Part] = [label("What to print", "heading"), *self._kinds.values(), self._about, self._on_cover]
        fill(side, *what, self._half, self._one_page, paper, self._scale, STRETCH, self._status, margin=0, spacing=8)
        return side

    def _plan(self) -> None:
        kind = next(kind for kind, choice in self._kinds.items() if choice.isChecked())
        one_page = kind == BUILD_MAP and self._one_page.isChecked()
        self._about.setText(_ABOUT[kind])
        true_scale = kind in KINDS and not one_page
        shown: list[tuple[QWidget, bool]] = [
            (self._along, kind == _BOOKLET),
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
        self._say("Laying out the bricks…", "muted")
        if kind == _BOOKLET:
            self._job.start(plan_building, self._project, preferences.stock())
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

    def _print(self) -> None:
        pages = self.preview.pages
        if _ask_and_print(self._context, self, pages, self._title):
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
            export(self._context, "PDF", f"-instructions{PDF}", write_booklet, *booklet, told=self._say)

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
        export(self._context, kind.upper(), name + self._ending, write_stencil, stencil, bool(cuts), told=self._say)


def _length_field(length: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=SHORTEST_RULER, maximum=LONGEST_RULER, singleStep=0.1)
    field.setValue(length)
    return field


class PagePreview(QWidget):
    """One page at a time, with buttons to turn them."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self._index = 0
        self._sheet = _SheetView()
        self._number = label()
        self._previous = icon_button("previous", "Previous page", lambda: self._go_to(self._index - 1))
        self._next = icon_button("next", "Next page", lambda: self._go_to(self._index + 1))
        fill(self, self._sheet, row(STRETCH, self._previous, self._number, self._next, STRETCH), margin=0)
        self._go_to(0)

    def show_pages(self, pages: Sequence[Page]) -> None:
        """Show these pages, staying at the same page number if there is one."""
        self.pages = pages
        self._go_to(self._index)

    def _go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self.pages) - 1))
        self._sheet.show_page(self.pages[self._index] if self.pages else None)
        self._number.setText(f"Page {self._index + 1} of {len(self.pages)}" if self.pages else "")
        self._previous.setEnabled(self._index > 0)
        self._next.setEnabled(self._index < len(self.pages) - 1)


class _SheetView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._page: Page | None = None
        self._image: tuple[float, QImage] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 240)
        self.setAccessibleName("Preview")

    def show_page(self, page: Page | None) -> None:
        self._page = page
        self._image = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().table))
            if self._page is None:
                return
            width, height = self._page.paper.size(self._page.landscape)
            scale = min((self.width() - 2 * _RIM) / width, (self.height() - 2 * _RIM) / height)
            pixels = scale * self.devicePixelRatioF()
            if self._image is None or self._image[0] != pixels:
                self._image = pixels, page_image(self._page, pixels)
                self._image[1].setDevicePixelRatio(self.devicePixelRatioF())
            corner = (QPointF(self.width() - width * scale, self.height() - height * scale) / 2).toPoint()
            painter.fillRect(QRectF(corner, self._image[1].deviceIndependentSize()).translated(2, 3), _SHADOW)
            painter.drawImage(corner, self._image[1])


def _ask_and_print(context: Context, parent: QWidget, pages: Sequence[Page], title: str) -> bool:
    """Show the system's print dialog and send the pages. Returns whether they were sent."""
    paper = pages[0].paper
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(one_line(title))
    printer.setFullPage(True)
    printer.setPageLayout(page_layout(paper))
    printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(pages))
    if not dialogs.run(dialog):
        return False
    try:
        if not printer.pageLayout().pageSize().isEquivalentTo(page_layout(paper).pageSize()):
            chosen = printer.pageLayout().pageSize().name()
            raise MinotaurusError(f"The pages are laid out for {paper.name}, but the printer is set to {chosen}.")
        design = packed_design(context.document.project, title)
        send = partial(copies_kept_by, _send, printer, _chosen_pages(printer, pages), design)
        report_copies(context, dialogs.wait_for(parent, send))
    except MinotaurusError as error:
        dialogs.show_error(parent, str(error))
        return False
    return True


def _chosen_pages(printer: QPrinter, pages: Sequence[Page]) -> list[Page]:
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not chosen:
        raise MinotaurusError(f"None of the pages chosen is among the {len(pages)} that there are.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    return chosen * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def _output_file(printer: QPrinter) -> Path | None:
    """The file that the printer writes, if any.

    Windows names a port there instead, such as FILE:, and then asks for the file itself.
    """
    name = printer.outputFileName()
    return Path(name) if name and not re.fullmatch(r"\w+:|(?i:nul|prn|(lpt|com)\d)|\\\\\.\\.*", name) else None


def _send(printer: QPrinter, pages: Sequence[Page], design: str) -> None:
    if not (path := _output_file(printer)):
        print_pages(printer, pages)
        return
    with replacing(path) as draft:
        printer.setOutputFileName(str(draft))
        print_pages(printer, pages)
        if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
            draft.write_bytes(finished_pdf(draft.read_bytes(), pages, design))
