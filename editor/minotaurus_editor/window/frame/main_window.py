"""The window, which puts the parts together. None of them knows it."""

from PySide6.QtCore import QByteArray, QKeyCombination, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QSizePolicy

from minotaurus.design import features_in_words
from minotaurus.files import Project
from minotaurus_editor.window import settings
from minotaurus_editor.window.canvas.controls import digit_of
from minotaurus_editor.window.context import DESIGN, Context, Mode
from minotaurus_editor.window.frame.actions import add_actions
from minotaurus_editor.window.frame.modes import Modes
from minotaurus_editor.window.overlays import Inspection, Overlays
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.saving.recovery import Recovery
from minotaurus_editor.window.toolkit import dialogs, icons, theme
from minotaurus_editor.window.toolkit.dialogs import APPLICATION_NAME, room_on_screen
from minotaurus_editor.window.toolkit.widgets import label

_USUAL_SIZE = QSize(1280, 860)


class MainWindow(QMainWindow):
    """The editor's window: the canvas, the modes with their panels, the menus and the status bar."""

    def __init__(self, project: Project) -> None:
        theme.apply(settings.read("theme", theme.SYSTEM))
        super().__init__()
        context = Context.create(project, self.set_mode)
        self.context = context
        self.document = context.document
        self.canvas = context.canvas
        self.notices = context.notices
        self.setCentralWidget(self.canvas)
        self.inspection = Inspection(context)
        self.overlays = Overlays(context, self.inspection)
        self.modes = Modes(self, context, self.inspection)
        self.named_actions = add_actions(self, context, self.modes, self.overlays)
        self.recovery = Recovery(context)
        self.file_watch = files.FileWatch(context)
        self.hint = label()
        self._place = label()
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._place.setFixedWidth(self.fontMetrics().horizontalAdvance("WW128: a shelter; passage to WW128") + 20)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.statusBar().addPermanentWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self._place)
        self.statusBar().setSizeGripEnabled(False)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(room_on_screen(self).boundedTo(_USUAL_SIZE))
        self.restoreGeometry(QByteArray.fromBase64(settings.read("geometry", "").encode()))

        self.canvas.handled_input.connect(self._show_status)
        self.document.committed.connect(self._show_status)
        self.document.changed.connect(self._show_document)
        self.document.file_changed.connect(self._show_document)
        self.document.undo_stack.indexChanged.connect(self._show_document)
        self.document.replaced.connect(self.canvas.fit)
        self.document.replaced.connect(self._pose_puzzle)
        self.document.game_state_changed.connect(self._show_document)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self.set_mode(DESIGN)
        self._show_document()

    @property
    def mode(self) -> Mode:
        """The active mode."""
        return self.modes.current

    def set_mode(self, name: str) -> Mode:
        """Switch to the mode of this name, and return it."""
        return self.modes.enter(name)

    def action(self, name: str) -> QAction:
        """A menu entry, by its name in `actions.py`."""
        return self.named_actions[name]

    def _follow_system_theme(self) -> None:
        theme.apply(settings.read("theme", theme.SYSTEM))
        icons.refresh(self)

    def _show_status(self) -> None:
        """Show the tool's hint, and what is under the pointer, in the status bar."""
        pointer = self.canvas.controls.pointer
        layout = self.canvas.position.layout
        self.hint.setText(self.canvas.tool.hint)
        if pointer and pointer.space in layout:
            walled = any(pointer.space in wall for wall in self.canvas.position.walls)
            self._place.setText(f"{pointer.space}: {'a wall' if walled else features_in_words(layout, pointer.space)}")
        else:
            self._place.setText(f"{layout.width} \N{MULTIPLICATION SIGN} {layout.height}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key of the top row that nothing has taken works as its digit, which on AZERTY needs Shift."""
        if digit := digit_of(event):
            held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            keys = QKeySequence(QKeyCombination(held, Qt.Key(ord(digit))))
            for action in self.named_actions.values():
                if action.isEnabled() and keys in action.shortcuts():
                    action.trigger()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if 0 < event.oldSize().height() < event.size().height():
            self.modes.docks.share_height()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dialogs.accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        dialogs.accept_copy(event)
        source = dialogs.brought(event.mimeData())
        # A dialog opened during the drop would freeze the program that the file came from.
        QTimer.singleShot(0, self, lambda: files.bring(self.context, source))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.canvas.controls.interrupt()
        if not files.may_discard(self.context):
            event.ignore()
            return
        self.mode.deactivate()
        self.canvas.stop_animation()
        self.modes.docks.remember()
        settings.write("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.recovery.close()
        self.file_watch.close()
        self.context.jobs.close()
        self.document.undo_stack.blockSignals(True)  # It signals as it is destroyed.

    def _show_document(self) -> None:
        document = self.document
        stack = self.document.undo_stack
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] \N{EM DASH} {APPLICATION_NAME}")
        self.setWindowModified(document.modified)
        self.action("undo").setEnabled(stack.canUndo())
        self.action("undo").setText(f"&Undo {stack.undoText().lower()}".strip())
        self.action("redo").setEnabled(stack.canRedo())
        self.action("redo").setText(f"&Redo {stack.redoText().lower()}".strip())

    def _pose_puzzle(self) -> None:
        if self.document.project.puzzle.by_hand:
            self.action("solve_by_hand").trigger()
