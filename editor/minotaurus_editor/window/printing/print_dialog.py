"""Prints or exports a stencil, with a preview of its pages."""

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
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from minotaurus.design.parts import same_after_half_turn
from minotaurus.design.validation import design_fault
from minotaurus.errors import MinotaurusError
from minotaurus.files.atomic import replacing
from minotaurus_editor.drawing.lettering import ensure_application, font_notes, one_line
from minotaurus_editor.drawing.pages import Page, page_image, page_layout, print_pages
from minotaurus_editor.drawing.paper import PAPERS
from minotaurus_editor.drawing.stencil import PDF, SVG, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, KINDS, Stencil, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.printout import stencil_pages
from minotaurus_editor.drawing.stencil.regions import LONGEST_RULER, SHORTEST_RULER, Calibration
from minotaurus_editor.window import dialogs, settings, theme
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.export import export, make_way, title_of
from minotaurus_editor.window.widgets import STRETCH, Part, button, fill, icon_button, label, row, sentence, set_text

_ABOUT = {
    CUT_OUT: "Lay it on the studs, press the bricks in through it, and lift it off.",
    BUILD_MAP: "Every brick at true size, to build from. It needs no scissors.",
}
_RIM = 14
_SHADOW = QColor(0, 0, 0, 50)


def print_stencil(context: Context, exporting: bool) -> None:
    try:
        ensure_application()
    except MinotaurusError as error:
        dialogs.show_error(context.window, sentence(str(error)))
        return
    dialogs.run(PrintDialog(context, exporting))


class PrintDialog(QDialog):
    def __init__(self, context: Context, exporting: bool = False) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Export a stencil" if exporting else "Print")
        self._context, self._layout = context, context.document.project.layout
        self.stencil: Stencil | None = None
        self._job = Job(context.jobs, self)
        self.preview, self._status, self._about = PagePreview(), label(wrap=True), label(role="muted", wrap=True)
        self._kinds = {kind: QRadioButton(name) for kind, name in KINDS.items()}
        self._kinds.get(settings.read(preferences.KIND, ""), self._kinds[CUT_OUT]).setChecked(True)
        self._symmetric = same_after_half_turn(self._layout)
        self._half = QCheckBox("One half, used twice")
        self._half.setToolTip("For a labyrinth that, with its walls, is the same after a half turn")
        self.paper = QComboBox()
        self.paper.addItems([paper.name for paper in PAPERS.values()])
        self.paper.setCurrentText(preferences.paper().name)
        calibration = preferences.calibration()
        self.ruler_a, self.ruler_b = _length_field(calibration.ruler_a), _length_field(calibration.ruler_b)
        self._outputs = [
            button("Export SVG…", self._export_svg),
            button("Export PDF…", self._export_pdf, primary=exporting),
            button("Print…", self._print, primary=not exporting),
        ]
        self._outputs[0].setToolTip("In one piece and in real millimetres, for a cutting machine")
        self._outputs[1 if exporting else 2].setDefault(True)
        fault = design_fault(context.document.project)
        foot = row(label(fault, "error", wrap=True), button("Close", self.reject), *self._outputs)
        foot.setStretch(0, 1)
        fill(self, row(self._choices(), self.preview, spacing=14), foot, margin=14, spacing=10)
        self.resize(context.window.size() * 0.92)

        self._kinds[CUT_OUT].toggled.connect(self._plan)
        self._half.toggled.connect(self._plan)
        self.paper.currentTextChanged.connect(lambda name: settings.write(preferences.PAPER, name.lower()))
        for signal in self.paper.currentTextChanged, self.ruler_a.valueChanged, self.ruler_b.valueChanged:
            signal.connect(self._plan)
        self._job.finished.connect(self._receive)
        self._job.failed.connect(self._fail)
        self._plan()

    def _choices(self) -> QWidget:
        paper, rulers = QFormLayout(), QFormLayout()
        paper.addRow("&Paper", self.paper)
        rulers.addRow("Ruler &A", self.ruler_a)
        rulers.addRow("Ruler &B", self.ruler_b)
        advice = "If the rulers on a page printed with 100 here are off, enter what they measure."
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        what: list[Part] = [label("What to print", "heading"), *self._kinds.values(), self._about, self._half, paper]
        scale: list[Part] = [label(), label("Correct the scale", "heading"), label(advice, "muted", wrap=True), rulers]
        fill(side, *what, *scale, STRETCH, self._status, margin=0, spacing=8)
        return side

    def _plan(self) -> None:
        kind = CUT_OUT if self._kinds[CUT_OUT].isChecked() else BUILD_MAP
        self._half.setEnabled(self._symmetric and kind == CUT_OUT)
        self._about.setText(_ABOUT[kind])
        self._options = StencilOptions(
            kind=kind,
            half=self._half.isEnabled() and self._half.isChecked(),
            paper=PAPERS[self.paper.currentText().lower()],
            calibration=Calibration(self.ruler_a.value(), self.ruler_b.value()),
            stock=preferences.stock(),
        )
        settings.write(preferences.KIND, kind)
        settings.write(preferences.RULER_A, self.ruler_a.value())
        settings.write(preferences.RULER_B, self.ruler_b.value())
        self.stencil = None
        self._start(self._options)

    def _start(self, options: StencilOptions) -> None:
        self._say("Laying out the bricks…", "muted", ready=False)
        self._job.start(plan_stencil, self._layout, title_of(self._context), options)

    def _receive(self, stencil: Stencil) -> None:
        if stencil.options.paper:
            self.stencil = stencil
            self.preview.show_pages(stencil_pages(stencil, stencil.options.paper))
        self._describe()
        if not stencil.options.paper:
            self._export("SVG", SVG, stencil)

    def _describe(self) -> None:
        if shown := self.stencil:
            self._say("\n\n".join([sentence(shown.summary), *shown.notes, *font_notes(shown.title)]), ready=True)

    def _fail(self, message: str) -> None:
        self.preview.show_pages([])
        self._say(sentence(message), "error", ready=False)

    def _say(self, text: str, role: str = "", *, ready: bool) -> None:
        set_text(self._status, text, role)
        for output in self._outputs:
            output.setEnabled(ready)

    def _print(self) -> None:
        if self.stencil and _ask_and_print(self._context, self, self.preview.pages, self.stencil.title):
            self._say("Sent to the printer. Check both rulers on the page.", "good", ready=True)

    def _export_pdf(self) -> None:
        if self.stencil:
            self._export("PDF", PDF, self.stencil)

    def _export_svg(self) -> None:
        """One piece has other bridges than the pages have, so it is planned anew."""
        self._start(replace(self._options, paper=None))

    def _export(self, kind: str, suffix: str, stencil: Stencil) -> None:
        ending = "-map" if stencil.options.kind == BUILD_MAP else "-half" if stencil.options.half else "-stencil"
        export(self._context, kind, ending + suffix, write_stencil, stencil, told=self._tell_of_export)

    def _tell_of_export(self, text: str, role: str) -> None:
        self._say(text, role, ready=self.stencil is not None)


def _length_field(length: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=SHORTEST_RULER, maximum=LONGEST_RULER, singleStep=0.1)
    field.setValue(length)
    return field


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self._index = 0
        self._sheet, self._number = _SheetView(), label()
        self._previous = icon_button("previous", "Previous page", lambda: self._go_to(self._index - 1))
        self._next = icon_button("next", "Next page", lambda: self._go_to(self._index + 1))
        fill(self, self._sheet, row(STRETCH, self._previous, self._number, self._next, STRETCH), margin=0)
        self._go_to(0)

    def show_pages(self, pages: Sequence[Page]) -> None:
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
        self._page, self._image = page, None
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
    """Whether the pages were sent."""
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
        if path := _output_file(printer):
            make_way(context, path)
        dialogs.wait_for(parent, partial(_send, printer, _chosen_pages(printer, pages)))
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
    """Windows names a port there, such as FILE: or PORTPROMPT:, and then asks for the file itself."""
    name = printer.outputFileName()
    return Path(name) if name and not re.fullmatch(r"\w+:|(?i:nul|prn|(lpt|com)\d)|\\\\\.\\.*", name) else None


def _send(printer: QPrinter, pages: Sequence[Page]) -> None:
    if not (path := _output_file(printer)):
        print_pages(printer, pages)
        return
    with replacing(path) as draft:
        printer.setOutputFileName(str(draft))
        print_pages(printer, pages)
