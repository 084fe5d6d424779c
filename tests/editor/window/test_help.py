"""The manual in the Help menu, and a start from the desktop."""

import re
import subprocess
import sys

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

import minotaurus
from minotaurus_editor.window.frame.manual import FOLDER, Manual, as_html, pages


def test_help_opens_the_manual_and_its_links_and_search_work(user, window):
    user.choose("manual")
    manual = window.findChild(Manual)
    reader, contents = manual.reader, manual.contents
    assert manual.isVisible() and not manual.isModal()
    assert reader.toPlainText().startswith("Your first labyrinth")
    picture = reader.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("images/first-labyrinth.png"))
    user.reads()
    assert picture.width() > 300 and reader.horizontalScrollBar().maximum() == 0

    reader.anchorClicked.emit(QUrl("commands.md#rules"))
    assert contents.currentItem().text() == "Commands"
    assert reader.verticalScrollBar().value() > 0
    user.push("Back", manual)
    assert contents.currentRow() == 0
    assert reader.toPlainText().startswith("Your first labyrinth")

    user.type(manual.search, "mypyc")
    assert contents.currentItem().text() == "The compiler" and contents.isRowHidden(0)
    assert {mark.cursor.selectedText() for mark in reader.extraSelections()} == {"mypyc"}
    user.type(manual.search, "no such words")
    assert "No page has these words." in user.reads(manual)
    manual.close()


def test_every_link_to_a_heading_finds_it():
    html = {page.path.name: as_html(page.markdown) for page in pages()}
    assert set(html) == {path.name for path in FOLDER.glob("*.md")}
    links = [
        (target or name, heading)
        for name, text in html.items()
        for target, heading in re.findall(r'href="([\w-]+\.md)?#(.*?)"', text)
    ]
    assert links
    assert [(name, heading) for name, heading in links if f'id="{heading}"' not in html[name]] == []


FROM_THE_DESKTOP = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from minotaurus_editor.window import app

def show_error(window, text):
    print(text)
    window = window.window()
    window.document.replaced.connect(lambda: (print(window.document.path, flush=True), os._exit(0)))
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(sys.argv[2]))

app.dialogs.show_error = show_error
app.run_from_desktop(sys.argv[1])
"""


def test_a_bad_file_on_the_icon_is_explained_in_the_window_and_a_good_one_opens(tmp_path):
    (bad := tmp_path / "bad.toml").write_text("format = 2\nname = [")
    minotaurus.save(minotaurus.load("quick"), good := tmp_path / "good.toml")
    command = [sys.executable, "-c", FROM_THE_DESKTOP, bad, good]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert "bad.toml" in printed.splitlines()[0]
    assert printed.splitlines()[-1] == str(good)
