"""The window: a document, its canvas, and the mode that is at work on them."""

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy

from minotaurus.board.layout import terrain_name
from minotaurus.files.project import Project
from minotaurus_editor.window import icons, settings, theme
from minotaurus_editor.window.actions import OVERLAYS
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.commands import files
from minotaurus_editor.window.dialogs import APPLICATION_NAME
from minotaurus_editor.window.docks import Docks
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.file_watch import FileWatch
from minotaurus_editor.window.inspection import Inspection
from minotaurus_editor.window.menus import Menus, load
from minotaurus_editor.window.modes import DESIGN, MODES, Mode
from minotaurus_editor.window.notices import Notices
from minotaurus_editor.window.overlays import Overlays
from minotaurus_editor.window.recovery import Recovery
from minotaurus_editor.window.runner import Runner
from minotaurus_editor.window.tools.tool import Tool
from minotaurus_editor.window.widgets import label

_USUAL_SIZE = QSize(1280, 860)
_FRAME = QSize(8, 36)
"""Left for the title bar and the edges, whose size is not known before the window shows."""


class MainWindow(QMainWindow):
    theme_changed = Signal()

    def __init__(self, project: Project) -> None:
        theme.apply(settings.recall("theme", theme.SYSTEM))
        super().__init__()
        self.document = Document(project, self)
        self.canvas = Canvas(self.document)
        self.canvas.set_tool(Tool(self))
        self.notices = Notices(self.canvas)
        self.menus = Menus(self)
        self.inspection = Inspection(self.canvas)
        self.overlays = Overlays(self.canvas, self.inspection)
        for name in OVERLAYS:
            self.action(f"show_{name}").setChecked(name in self.overlays.shown)
        self.recovery, self.file_watch = Recovery(self), FileWatch(self)
        self.mode: Mode | None = None
        self.docks = Docks(self, "", [])
        self._modes: dict[str, tuple[Mode, Docks]] = {}
        self.hint, self._place = label(), label()
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._place.setFixedWidth(self.fontMetrics().horizontalAdvance("WW128: yellow's starting block") + 20)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.statusBar().addPermanentWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self._place)
        self.statusBar().setSizeGripEnabled(False)
        self.setCentralWidget(self.canvas)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_USUAL_SIZE))
        self.restoreGeometry(QByteArray.fromBase64(settings.recall("geometry", "").encode()))

        self.canvas.handled_input.connect(self.show_status)
        self.document.changed.connect(self._show_document)
        self.document.file_changed.connect(self._show_document)
        self.document.undo_stack.indexChanged.connect(self._show_document)
        self.document.replaced.connect(self.notices.withdraw_fleeting)
        self.document.replaced.connect(self.canvas.fit)
        self.document.replaced.connect(self._pose_puzzle)
        self.document.game_shortened.connect(self._report_shortened_game)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.follow_theme)
        self.follow_theme()
        self.set_mode(DESIGN)
        self._show_document()

    def action(self, name: str) -> QAction:
        return self.menus.actions[name]

    def set_mode(self, name: str) -> Mode:
        if name not in self._modes:
            mode: Mode = load(next(entry.mode for entry in MODES if entry.name == name))(self)
            self._modes[name] = mode, Docks(self, name, mode.panels())
        mode, docks = self._modes[name]
        if mode is not self.mode:
            if self.mode:
                self.mode.deactivate()
                self.docks.hide()
            self.canvas.set_tool(Tool(self))
            self.canvas.clear()
            self.mode, self.docks = mode, docks
            docks.show()
            self.menus.enable_for(name)
            self.action(f"mode_{name}").setChecked(True)
            self.canvas.setFocus()
            mode.activate()
        return mode

    def follow_theme(self) -> None:
        name = settings.recall("theme", theme.SYSTEM)
        theme.apply(name)
        self.menus.actions.get(f"theme_{name}", self.action("theme_system")).setChecked(True)
        icons.refresh(self)
        self.theme_changed.emit()

    def show_status(self) -> None:
        """The tool's hint, and what is under the pointer."""
        pointer, layout = self.canvas.controls.pointer, self.canvas.position.layout
        self.hint.setText(self.canvas.tool.hint)
        if pointer and pointer.space in layout:
            walled = any(pointer.space in wall for wall in self.canvas.position.walls)
            self._place.setText(f"{pointer.space}: {'a wall' if walled else terrain_name(layout[pointer.space])}")
        else:
            self._place.setText(f"{layout.width} \N{MULTIPLICATION SIGN} {layout.height}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if 0 < event.oldSize().height() < event.size().height():
            self.docks.share_height()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        name = next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # A dialog opened during the drop would freeze the program that the file came from.
        QTimer.singleShot(0, self, lambda: files.open_file(self, name))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.canvas.controls.interrupt()
        if not files.may_discard(self):
            event.ignore()
            return
        if self.mode:
            self.mode.deactivate()
        self.canvas.stop_animation()
        self.docks.remember()
        settings.remember("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.inspection.close()
        self.recovery.close()
        for runner in self.findChildren(Runner):
            runner.close()
        self.document.undo_stack.blockSignals(True)  # It signals as it is destroyed.

    def _show_document(self) -> None:
        document, stack = self.document, self.document.undo_stack
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] \N{EM DASH} {APPLICATION_NAME}")
        self.setWindowModified(document.modified)
        self.action("undo").setEnabled(stack.canUndo())
        self.action("undo").setText(f"&Undo {stack.undoText().lower()}".strip())
        self.action("redo").setEnabled(stack.canRedo())
        self.action("redo").setText(f"&Redo {stack.redoText().lower()}".strip())

    def _pose_puzzle(self) -> None:
        if self.document.project.puzzle.by_hand:
            load("puzzles.mode:solve_by_hand")(self)

    def _report_shortened_game(self, turns: int) -> None:
        lost = "The game's last turn is" if turns == 1 else f"The game's last {turns} turns are"
        self.notices.post(f"{lost} no longer legal, and taken back. Undo restores the game.")
