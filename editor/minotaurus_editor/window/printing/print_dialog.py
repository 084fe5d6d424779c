"""Print and export a stencil, with a preview."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDoubleSpinBox, QFormLayout, QRadioButton, QWidget

from minotaurus.design.parts import same_after_half_turn
from minotaurus.design.validation import design_fault
from minotaurus_editor.drawing.lettering import font_notes
from minotaurus_editor.drawing.paper import PAPERS
from minotaurus_editor.drawing.stencil import PDF, SVG, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, KINDS, Stencil, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.printout import stencil_pages
from minotaurus_editor.drawing.stencil.regions import LONGEST_RULER, SHORTEST_RULER, Calibration
from minotaurus_editor.window import settings
from minotaurus_editor.window.printing import preferences, saving
from minotaurus_editor.window.printing.preview import Preview
from minotaurus_editor.window.printing.printer import ask_and_print
from minotaurus_editor.window.runner import Runner
from minotaurus_editor.window.widgets import STRETCH, Part, button, fill, label, row, sentence, set_role

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_ABOUT = {
    CUT_OUT: "Lay it on the studs, press the bricks in through it, and lift it off.",
    BUILD_MAP: "Every brick at true size, to build from. It needs no scissors.",
}


class PrintDialog(QDialog):
    def __init__(self, window: "MainWindow", exporting: bool = False) -> None:
        super().__init__(window)
        self.setWindowTitle("Export a stencil" if exporting else "Print")
        self._window, self._layout = window, window.document.project.layout
        self.stencil: Stencil | None = None
        self._runner = Runner(self)
        self.preview, self._status, self._about = Preview(), label(wrap=True), label(role="muted", wrap=True)
        self._kinds = {kind: QRadioButton(name) for kind, name in KINDS.items()}
        self._kinds.get(settings.recall(preferences.KIND, ""), self._kinds[CUT_OUT]).setChecked(True)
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
        fault = design_fault(window.document.project)
        foot = row(label(fault, "error", wrap=True), button("Close", self.reject), *self._outputs)
        foot.setStretch(0, 1)
        fill(self, row(self._choices(), self.preview, spacing=14), foot, margin=14, spacing=10)
        self.resize(window.size() * 0.88)

        self._kinds[CUT_OUT].toggled.connect(self._plan)
        self._half.toggled.connect(self._plan)
        self.paper.currentTextChanged.connect(lambda name: settings.remember(preferences.PAPER, name.lower()))
        for signal in self.paper.currentTextChanged, self.ruler_a.valueChanged, self.ruler_b.valueChanged:
            signal.connect(self._plan)
        self._runner.finished.connect(self._receive)
        self._runner.failed.connect(self._fail)
        self.finished.connect(self._runner.close)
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
        settings.remember(preferences.KIND, kind)
        settings.remember(preferences.RULER_A, self.ruler_a.value())
        settings.remember(preferences.RULER_B, self.ruler_b.value())
        self.stencil = None
        self._start(self._options)

    def _start(self, options: StencilOptions) -> None:
        self._say("Laying out the bricks…", "muted", ready=False)
        self._runner.start(plan_stencil, self._layout, saving.title_of(self._window), options)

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
        self._status.setText(text)
        set_role(self._status, role)
        for output in self._outputs:
            output.setEnabled(ready)

    def _print(self) -> None:
        if self.stencil and ask_and_print(self, self.preview.pages, self.stencil.title):
            self._say("Sent to the printer. Check both rulers on the page.", "good", ready=True)

    def _export_pdf(self) -> None:
        if self.stencil:
            self._export("PDF", PDF, self.stencil)

    def _export_svg(self) -> None:
        """One piece has other bridges than the pages have, so it is planned anew."""
        self._start(replace(self._options, paper=None))

    def _export(self, kind: str, suffix: str, stencil: Stencil) -> None:
        ending = "-map" if stencil.options.kind == BUILD_MAP else "-half" if stencil.options.half else "-stencil"
        if path := saving.export(self._window, self, kind, ending + suffix, partial(self._write, stencil)):
            self._say(f"Saved {path.name}.", "good", ready=True)

    def _write(self, stencil: Stencil, path: Path) -> None:
        self._say(f"Writing {path.name}…", "muted", ready=True)
        self.repaint()
        try:
            write_stencil(path, stencil)
        finally:
            self._describe()


def _length_field(length: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=SHORTEST_RULER, maximum=LONGEST_RULER, singleStep=0.1)
    field.setValue(length)
    return field
