"""Sends pages to a printer, by way of the system's dialog."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from minotaurus.errors import MinotaurusError
from minotaurus.files import copies_kept_by, packed_design, replacing
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.drawing.pages.page import Page, finished_pdf, page_layout, print_pages
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.saving.files import report_copies
from minotaurus_editor.window.toolkit import dialogs


def ask_and_print(context: Context, parent: QWidget, pages: Sequence[Page], title: str, bricks: str) -> bool:
    """Show the system's print dialog and send the pages. Returns whether they were sent.

    If they go to a file, it carries the design and any record of its `bricks`.
    """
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
        design = packed_design(context.document.project, title, bricks)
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
