"""Starting a labyrinth: from the classic board, an empty baseplate, a shipped layout, or any size."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QScrollArea, QSpinBox, QToolButton, QWidget

from minotaurus.board.layout import Layout
from minotaurus.design.reshaping import empty_board
from minotaurus.design.symmetry import BOTH, HALF_TURN
from minotaurus.files import shipped, storage
from minotaurus.files.project import Project
from minotaurus_editor.drawing.board import board_image
from minotaurus_editor.window import dialogs, icons, theme
from minotaurus_editor.window.commands.files import open_project
from minotaurus_editor.window.forms.preview import Preview, side_field
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.modes import DESIGN
from minotaurus_editor.window.widgets import (
    STRETCH,
    button,
    column,
    configured,
    fill,
    label,
    plain_caption,
    plain_tip,
    row,
)

_THUMBNAIL, _COLUMNS = 124, 6


def new_labyrinth(window: MainWindow) -> None:
    dialog = NewDialog(window)
    if dialogs.run(dialog):
        dialog.choice()


class NewDialog(QDialog):
    choice: Callable[[], object]

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("New labyrinth")
        self._window = window
        self.columns, self.rows = side_field("Width", 32), side_field("Height", 32)
        self.teams = configured(QSpinBox(), minimum=2, maximum=4, value=4, accessibleName="Teams")
        self._preview = Preview(96)
        for field in self.columns, self.rows, self.teams:
            field.valueChanged.connect(lambda: self._preview.show_layout(self._own_size()))
        self._preview.show_layout(self._own_size())
        create = button("Create", lambda: self._choose(partial(self._start_empty, self._own_size())), primary=True)
        fields = row(label("Width"), self.columns, label("Height"), self.rows, label("Teams"), self.teams, STRETCH)
        fields.addWidget(create)
        fields.addWidget(button(dialogs.CANCEL, self.reject))
        own = column(STRETCH, label("Or an empty board of any size", "heading"), fields, STRETCH)
        title = label("Where would you like to begin?", "title")
        fill(self, title, self._gallery(), row(self._preview, own, spacing=14), margin=16, spacing=12)

    def _gallery(self) -> QScrollArea:
        empty = partial(self._start_empty, empty_board())
        cards = [
            self._card(
                "Empty baseplate", "The border, the blocks and the temple", self._thumbnail(empty_board()), empty
            )
        ]
        for name in shipped.names(""):
            project = storage.load(shipped.FOLDER / f"{name}.toml")
            start = partial(self._start, project)
            cards.append(self._card(project.name or name, project.description, self._thumbnail(project.layout), start))
        surprise = self._window.action("surprise")
        sparkle = icons.line_icon("surprise", theme.current().accent, _THUMBNAIL)
        cards.insert(2, self._card("Surprise me", "A labyrinth that is made up for you", sparkle, surprise.trigger))
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, card in enumerate(cards):
            grid.addWidget(card, *divmod(number, _COLUMNS))
        gallery = configured(
            QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame, focusPolicy=Qt.FocusPolicy.NoFocus
        )
        gallery.setWidget(sheet)
        gallery.setMinimumSize(sheet.sizeHint().width() + 14, min(sheet.sizeHint().height(), 430))
        cards[0].setFocus()
        return gallery

    def _card(self, title: str, tip: str, picture: QIcon, start: Callable[[], object]) -> QToolButton:
        card = configured(
            QToolButton(), text=plain_caption(title), icon=picture, iconSize=QSize(_THUMBNAIL, _THUMBNAIL)
        )
        card.setToolTip(plain_tip(tip or title))
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.setProperty("role", "card")
        card.clicked.connect(lambda: self._choose(start))
        return card

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _thumbnail(self, layout: Layout) -> QIcon:
        return QIcon(QPixmap(board_image(layout, round(_THUMBNAIL * self.devicePixelRatioF()))))

    def _own_size(self) -> Layout:
        return empty_board(self.columns.value(), self.rows.value(), self.teams.value())

    def _choose(self, start: Callable[[], object]) -> None:
        self.choice = start
        self.accept()

    def _start(self, project: Project) -> bool:
        if opened := open_project(self._window, project):
            self._window.set_mode(DESIGN)
        return opened

    def _start_empty(self, layout: Layout) -> None:
        if self._start(Project(layout=layout)):
            self._window.action("tool_brush").trigger()
            self._window.action("paint_hedge").trigger()
            self._window.action(f"symmetry_{HALF_TURN if len(layout.teams) == 2 else BOTH}").trigger()
            self._window.notices.post(
                "Drag on the board to plant hedges. Symmetry is on, so it stays fair for every team."
            )
