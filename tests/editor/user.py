"""Works the window as a person would: with real mouse and key events, by the names of spaces and buttons."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit

from minotaurus import Space
from minotaurus_editor.drawing.shapes import centre

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.answers = []
        self.dialog_texts = []
        self._held = Qt.MouseButton.NoButton

    def point(self, space):
        at = centre(Space.parse(space) if isinstance(space, str) else space)
        return self.window.canvas.view.to_widget(at).toPoint()

    def hover(self, space):
        canvas, point = self.window.canvas, QPointF(self.point(space))
        buttons = Qt.MouseButton.NoButton, self._held, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(canvas, QMouseEvent(QEvent.Type.MouseMove, point, canvas.mapToGlobal(point), *buttons))

    def hold(self, space, button=LEFT):
        self.hover(space)
        self._held = button
        QTest.mousePress(self.window.canvas, button, pos=self.point(space))

    def let_go(self, space):
        self.hover(space)
        button, self._held = self._held, Qt.MouseButton.NoButton
        QTest.mouseRelease(self.window.canvas, button, pos=self.point(space))

    def drag(self, *spaces, button=LEFT):
        self.hold(spaces[0], button)
        for space in spaces[1:-1]:
            self.hover(space)
        self.let_go(spaces[-1])

    def click(self, space, button=LEFT):
        self.drag(space, button=button)

    def keys(self, *shortcuts):
        """Such as "Ctrl+Z" or "Right", to whatever has the focus."""
        for shortcut in shortcuts:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(shortcut))

    def press_key(self, key, text="", modifiers=Qt.KeyboardModifier.NoModifier, scan_code=0):
        """One of another keyboard layout, for which there is no name."""
        event = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, scan_code, 0, 0, text)
        QApplication.sendEvent(self.window.focusWidget(), event)

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def push(self, name, within=None):
        """Click the visible button that has this text or accessible name."""
        QApplication.processEvents()
        buttons = [each for each in (within or self.window).findChildren(QAbstractButton) if each.isVisible()]
        found = [each for each in buttons if name in (each.text().replace("&", ""), each.accessibleName())]
        assert found, f"no button {name!r} among {[each.text() or each.accessibleName() for each in buttons]}"
        middle = found[0].rect().center()
        if found[0].inherits("QCheckBox") or found[0].inherits("QRadioButton"):
            middle.setX(8)
        QTest.mouseClick(found[0], LEFT, pos=middle)

    def choose(self, action):
        """A menu entry, by its name in the table of actions."""
        assert self.window.action(action).isEnabled()
        self.window.action(action).trigger()

    def reads(self, within=None):
        """All the labels in sight."""
        QApplication.processEvents()
        return "\n".join(each.text() for each in (within or self.window).findChildren(QLabel) if each.isVisible())

    def sees(self, first, last=None):
        """The design's grid from one corner to another, its rows parted by spaces."""
        (top, left), (bottom, right) = Space.parse(first), Space.parse(last or first)
        rows = self.window.document.project.layout.grid.splitlines()
        return " ".join(row[left : right + 1] for row in rows[top : bottom + 1])

    def colour_at(self, space):
        QApplication.processEvents()
        return self.window.canvas.grab().toImage().pixelColor(self.point(space))

    def picture_of(self, space):
        QApplication.processEvents()
        half = QPoint(1, 1) * int(self.window.canvas.view.scale / 2)
        return self.window.canvas.grab(QRect(self.point(space) - half, self.point(space) + half)).toImage()

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def wait_for(self, words, within=None):
        self.wait_until(lambda: words in self.reads(within))

    def will_answer(self, *answers):
        """For each dialog to come: a button's text, a path for a file chooser, or a function of the dialog."""
        self.answers += answers

    def meet_dialog(self, dialog):
        dialog.show()
        self.dialog_texts.append(self.reads(dialog))
        assert self.answers, f"an unexpected dialog: {self.dialog_texts[-1]}"
        answer = self.answers.pop(0)
        if isinstance(dialog, QFileDialog) and isinstance(answer, Path):
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit).setText(str(answer))
            dialog.accept()
        elif isinstance(answer, Path):
            self.answers.insert(0, answer)
            self.push("Another file…", dialog)
        elif callable(answer):
            answer(dialog)
        else:
            self.push(answer, dialog)
        assert not dialog.isVisible(), "the dialog is still open"
        self.window.activateWindow()
        QApplication.processEvents()
        return dialog.result() == QDialog.DialogCode.Accepted
