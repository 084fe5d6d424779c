"""Help > Manual: the pages of docs/, which are installed with the program, in a window beside the editor."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import minotaurus_manual
from markdown_it import MarkdownIt
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from minotaurus_editor.window.toolkit import dialogs, theme
from minotaurus_editor.window.toolkit.widgets import column, configured, fill, icon_button, label, row

FOLDER = Path(minotaurus_manual.__file__).parent

_FIRST_PAGES = (
    *("first-labyrinth", "editor", "playing", "rules", "puzzles", "solving", "playtesting", "repair", "printing"),
    *("photographs", "importing", "installing", "file-format", "commands", "python-api"),
)
"""What a family needs comes first. The other pages follow by name."""
_PICTURE_WIDTH = 660
_CONTENTS_WIDTH = 230
_STYLE = """
    p, li {{ line-height: 125%; }}
    img {{ max-width: 100%; }}
    h2, h3 {{ margin-top: 22px; }}
    a {{ color: {colours.accent}; }}
    pre {{ background-color: {colours.hover}; white-space: pre-wrap; }}
    table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
    th {{ background-color: {colours.hover}; text-align: left; }}
    th, td {{ border: 1px solid {colours.line}; padding: 5px; }}
"""


@dataclass(frozen=True)
class Page:
    """One file of the manual."""

    path: Path
    markdown: str

    @property
    def title(self) -> str:
        """Its first heading."""
        return self.markdown.partition("\n")[0].lstrip("# ")

    def mentions(self, words: str) -> bool:
        """Whether a reader would find these words on it, in any case."""
        plain = re.sub(r"\]\(.*?\)|[*`\[]", "", self.markdown)
        return words.casefold() in " ".join(plain.split()).casefold()


def pages() -> list[Page]:
    """All of them, in the order of the contents."""
    names = dict.fromkeys([*(FOLDER / f"{name}.md" for name in _FIRST_PAGES), *sorted(FOLDER.glob("*.md"))])
    return [Page(path, path.read_text(encoding="utf-8")) for path in names if path.exists()]


def as_html(markdown: str) -> str:
    """Qt reads Markdown too, but gives its headings no anchors and its tables no style."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content.lower()
            token.attrSet("id", re.sub(r"[^\w -]", "", heading).replace(" ", "-"))
    html: str = parser.renderer.render(tokens, parser.options, {})
    # Qt would show a block's last line break as an empty line, and stretch a picture's line as it does the text's.
    return html.replace("\n</code></pre>", "</code></pre>").replace("<p><img", '<p style="line-height: 100%"><img')


class _Reader(QTextBrowser):
    """Shows a page, and keeps the history of those that were read."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(18)
        self.anchorClicked.connect(self._follow)

    def turn_to(self, url: QUrl) -> None:
        """Show the page, and the heading, that a file's URL names."""
        self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = FOLDER / (QUrl(name).toLocalFile() or QUrl(name).path())
        if path.suffix == ".md":
            self.document().setDefaultStyleSheet(_STYLE.format(colours=theme.current()))
            return as_html(path.read_text(encoding="utf-8"))
        picture = QImage(str(path))
        width = min(picture.width(), _PICTURE_WIDTH)
        density = self.devicePixelRatioF()
        picture = picture.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(density)
        return picture

    def mark(self, words: str) -> None:
        """Highlight the words wherever they stand, and scroll to the first place."""
        places: list[QTextCursor] = []
        place = self.document().find(words)
        while not place.isNull():
            places.append(place)
            place = self.document().find(words, place)
        marks = [QTextEdit.ExtraSelection() for _ in places]
        for each, place in zip(marks, places, strict=True):
            each.cursor = place
            each.format.setBackground(QColor(theme.current().accent))
            each.format.setForeground(QColor(theme.current().on_accent))
        self.setExtraSelections(marks)
        if places:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + self.cursorRect(places[0]).top() - 80)

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif Path(target.toLocalFile()).is_file():  # The changelog is there only in a clone.
            self.turn_to(target)


class Manual(QDialog):
    """The contents, with a search, and one page. The editor can be worked while it is open."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self._pages = pages()
        self.reader = _Reader()
        self.search = configured(QLineEdit(), placeholderText="Search", accessibleName="Search the manual")
        self.search.setClearButtonEnabled(True)
        self.contents = configured(QListWidget(), accessibleName="Contents", fixedWidth=_CONTENTS_WIDTH, wordWrap=True)
        self.contents.addItems([page.title for page in self._pages])
        self._nothing = label("No page has these words.", "muted")
        self._nothing.hide()
        back = icon_button("previous", "Back", self.reader.backward)
        back.setEnabled(False)
        side = column(row(back, self.search), self._nothing, self.contents)
        body = row(side, self.reader, spacing=10)
        body.setStretch(1, 1)
        fill(self, body)
        self.resize(QSize(1020, 780).boundedTo(dialogs.room_on_screen(self)))

        self.reader.backwardAvailable.connect(back.setEnabled)
        self.reader.sourceChanged.connect(self._select_page)
        self.contents.currentRowChanged.connect(self._turn_to_row)
        self.search.textChanged.connect(self._narrow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self.contents.setCurrentRow(0)

    @property
    def _words(self) -> str:
        return " ".join(self.search.text().split())

    def _turn_to_row(self, number: int) -> None:
        if number >= 0:
            self.reader.turn_to(QUrl.fromLocalFile(self._pages[number].path))
            self.reader.mark(self._words)

    def _select_page(self, url: QUrl) -> None:
        """After a link or Back, the contents follow the page."""
        names = [page.path.name for page in self._pages]
        self.reader.setExtraSelections([])
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(names.index(url.fileName()) if url.fileName() in names else -1)
        self.contents.blockSignals(False)

    def _narrow(self) -> None:
        """List only the pages that have the words, and show one of them."""
        found = [number for number, page in enumerate(self._pages) if page.mentions(self._words)]
        for number in range(len(self._pages)):
            self.contents.setRowHidden(number, number not in found)
        self._nothing.setVisible(not found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        self.reader.mark(self._words)


def show_manual(window: QWidget) -> Manual:
    """Open the manual where it was left."""
    manual = cast("Manual | None", window.findChild(Manual)) or Manual(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()
    return manual
