"""Pages drawn in true millimetres, for a PDF file, a printer or a preview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from minotaurus.errors import MinotaurusError
from minotaurus.files import PathLike, pdf_with_design, write_atomically
from minotaurus_editor.drawing.lettering import ensure_application, one_line
from minotaurus_editor.drawing.pages.paper import MM_PER_INCH, PAPERS, Paper
from minotaurus_editor.drawing.shapes import saved

CREATOR = "Minotaurus Workshop"
CREDIT = f"Made with {CREATOR}, an unofficial fan tool"


@dataclass(frozen=True)
class Page:
    """One sheet of a document. `paint` draws it in millimetres from its top left corner."""

    paper: Paper
    paint: Callable[[QPainter], None]
    landscape: bool = False
    true_scale: bool = False
    """Whether it is useless if a viewer or printer shrinks it to fit."""


def write_pdf(path: PathLike, pages: Sequence[Page], title: str, design: str | None = None) -> None:
    """Write the pages as a PDF, with no need of a display. `design` is the `packed_design` that it is to carry."""
    ensure_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(one_line(title))
    writer.setCreator(CREATOR)
    print_pages(writer, pages, turn_sheets=True)
    write_atomically(path, finished_pdf(bytes(buffer.data().data()), pages, design))


def finished_pdf(pdf: bytes, pages: Sequence[Page], design: str | None) -> bytes:
    """Add what Qt cannot put into a PDF. Every PDF passes here, also one that a printer's dialog sends to a file."""
    return pdf_with_design(pdf, design, true_scale=any(page.true_scale for page in pages))


def print_pages(device: QPagedPaintDevice, pages: Sequence[Page], turn_sheets: bool = False) -> None:
    """Draw the pages on a printer or a PDF writer.

    Not every printer can turn its sheets within a job, so without `turn_sheets` a landscape page is drawn sideways.
    """
    painter = QPainter()
    try:
        for page in pages:
            device.setPageLayout(page_layout(page.paper, page.landscape and turn_sheets))
            has_a_sheet = device.newPage() if painter.isActive() else painter.begin(device)
            if not has_a_sheet:
                raise MinotaurusError("the printer, or the file that it prints to, cannot be written to")
            # A page's size is rounded to whole points, so the scale must come from the resolution.
            with saved(painter):
                painter.scale(device.logicalDpiX() / MM_PER_INCH, device.logicalDpiY() / MM_PER_INCH)
                if page.landscape and not turn_sheets:
                    painter.translate(page.paper.short, 0)
                    painter.rotate(90)
                page.paint(painter)
    finally:
        if painter.isActive():
            painter.end()


def page_layout(paper: Paper, landscape: bool = False) -> QPageLayout:
    """Qt's description of a sheet. It has no margins, since they would shift the origin."""
    orientation = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    if paper.name.lower() in PAPERS:
        size = QPageSize(QPageSize.PageSizeId[paper.name])
    else:
        sides = QSizeF(paper.short, paper.long)
        size = QPageSize(sides, QPageSize.Unit.Millimeter, paper.name, QPageSize.SizeMatchPolicy.ExactMatch)
    layout = QPageLayout(size, orientation, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def page_image(page: Page, pixels_per_mm: float) -> QImage:
    """A page as an image, for a preview."""
    width, height = (round(side * pixels_per_mm) for side in page.paper.size(page.landscape))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter, saved(painter, scale=pixels_per_mm):
        page.paint(painter)
    return image
