"""Every mode, tool and panel works with a context alone."""

from pathlib import Path

import pytest

import minotaurus_editor
from minotaurus_editor.window.context import DESIGN
from minotaurus_editor.window.design.mode import DesignMode
from minotaurus_editor.window.frame.modes import MODES, create_mode
from minotaurus_editor.window.overlays import Inspection
from tests.editor.user import User


@pytest.fixture
def design(context):
    mode = DesignMode(context, Inspection(context))
    mode.enter()
    return mode


@pytest.mark.parametrize("name", MODES)
def test_a_mode_and_its_panels_need_no_window(context, name):
    mode = DesignMode(context, Inspection(context)) if name == DESIGN else create_mode(name, context)
    mode.enter()
    assert {panel.widget.grab().isNull() for panel in mode.panels()} == {False}
    context.canvas.grab()
    context.notices.post("Of this mode")
    context.notices.post("Of the file", {"OK": print}, "file", lasting=True)
    mode.leave()
    assert [notice.text for notice in context.notices.shown] == ["Of the file"]
    assert context.canvas.position == context.document.position


@pytest.mark.parametrize(
    ("name", "start", "end", "step"),
    [
        ("brush", "B11", "D11", "Paint"),
        ("line", "B11", "D11", "Draw a line"),
        ("rectangle", "B11", "D13", "Draw a rectangle"),
        ("fill", "B11", "B11", "Fill"),
        ("eraser", "G4", "G4", "Erase"),
        ("wall", "C11", "C11", "Place wall"),
        ("pieces", "B2", "C11", "Move hero"),
        ("select", "G4", "H4", "Move the selection"),
    ],
)
def test_a_tool_needs_no_window(context, design, name, start, end, step):
    design.choose_tool(name)
    for _ in range(2 if name == "select" else 1):
        User(context, None).drag(start, end)
    assert context.document.undo_stack.undoText() == step


def test_only_the_start_knows_the_main_window():
    sources = Path(minotaurus_editor.__file__).parent.rglob("*.py")
    texts = ((path.name, path.read_text(encoding="utf-8")) for path in sources)
    knowing = {name for name, text in texts if "MainWindow(" in text or "main_window" in text}
    assert knowing == {"app.py", "main_window.py"}
