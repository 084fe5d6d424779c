"""Sends pages to a printer."""

from collections.abc import Sequence

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from minotaurus.errors import MinotaurusError
from minotaurus.files.atomic import replacing
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.drawing.pages import Page, page_layout, print_pages
from minotaurus_editor.window import dialogs


def ask_and_print(parent: QWidget, pages: Sequence[Page], title: str) -> bool:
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
        with dialogs.busy():
            _send(printer, _chosen_pages(printer, pages))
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


def _send(printer: QPrinter, pages: Sequence[Page]) -> None:
    if not printer.outputFileName():
        print_pages(printer, pages)
        return
    with replacing(printer.outputFileName()) as draft:
        printer.setOutputFileName(str(draft))
        print_pages(printer, pages)
