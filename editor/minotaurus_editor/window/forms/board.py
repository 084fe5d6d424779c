"""The forms that start a labyrinth, resize it and name it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QScrollArea,
    QSpinBox,
    QToolButton,
    QWidget,
)

from minotaurus.board import MAX_SIDE, MIN_SIDE, Layout
from minotaurus.design import empty_board, resized
from minotaurus.files import SHIPPED_FOLDER, Project, load, shipped_names
from minotaurus_editor.window.context import DESIGN, Context
from minotaurus_editor.window.forms.generator import surprise
from minotaurus_editor.window.saving.files import start_labyrinth
from minotaurus_editor.window.toolkit import dialogs, icons, theme
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    board_pixmap,
    button,
    column,
    configured,
    fill,
    label,
    plain_caption,
    plain_tip,
    row,
    scrolling,
)

_THUMBNAIL = 124
_COLUMNS = 6
_ANCHORS = ["Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right"]


def new_labyrinth(context: Context, begin_drawing: Callable[[], object]) -> None:
    """File > New. `begin_drawing` is called if the user chooses an empty board."""
    dialog = NewDialog(context, begin_drawing)
    if dialogs.run(dialog):
        dialog.choice()


class NewDialog(QDialog):
    """A gallery of ways to begin. Once it is accepted, calling `choice` carries out the one that was chosen."""

    choice: Callable[[], object]

    def __init__(self, context: Context, begin_drawing: Callable[[], object]) -> None:
        super().__init__(context.window)
        self.setWindowTitle("New labyrinth")
        self._context = context
        self._begin_drawing = begin_drawing
        self.columns = _side_field("Width", 32)
        self.rows = _side_field("Height", 32)
        self.teams = configured(QSpinBox(), minimum=2, maximum=4, value=4, accessibleName="Teams")
        self._preview = BoardPreview(96)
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
        for name in shipped_names(""):
            project = load(SHIPPED_FOLDER / f"{name}.toml")
            start = partial(self._start, project)
            cards.append(self._card(project.name or name, project.description, self._thumbnail(project.layout), start))
        generate = partial(surprise, self._context)
        sparkle = icons.line_icon("surprise", theme.current().accent, _THUMBNAIL)
        cards.insert(2, self._card("Surprise me", "A labyrinth that is made up for you", sparkle, generate))
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, card in enumerate(cards):
            grid.addWidget(card, *divmod(number, _COLUMNS))
        gallery = scrolling(sheet)
        gallery.setMinimumSize(sheet.sizeHint().width() + 14, min(sheet.sizeHint().height(), 370))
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
        return QIcon(board_pixmap(self, layout, _THUMBNAIL))

    def _own_size(self) -> Layout:
        return empty_board(self.columns.value(), self.rows.value(), self.teams.value())

    def _choose(self, start: Callable[[], object]) -> None:
        self.choice = start
        self.accept()

    def _start(self, project: Project) -> bool:
        if opened := start_labyrinth(self._context, project):
            self._context.switch_mode(DESIGN)
        return opened

    def _start_empty(self, layout: Layout) -> None:
        if self._start(Project(layout=layout)):
            self._begin_drawing()


def resize_board(context: Context) -> None:
    """Board > Resize."""
    dialog = ResizeDialog(context)
    if dialogs.run(dialog):
        context.document.edit(dialog.project, "Resize the board")


class ResizeDialog(QDialog):
    """Asks for a new size, and for the side or corner at which the design stays, with a preview."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Resize the board")
        self._before = context.document.settled
        layout = self._before.layout
        self.columns = _side_field("Width", layout.width)
        self.rows = _side_field("Height", layout.height)
        self._anchors = QButtonGroup(self)
        grid = QGridLayout()
        for number, name in enumerate(_ANCHORS):
            anchor = configured(QRadioButton(), toolTip=name, accessibleName=name, checked=name == "Middle")
            self._anchors.addButton(anchor, number)
            grid.addWidget(anchor, *divmod(number, 3))
        self._preview = BoardPreview(280)
        for changed in self.columns.valueChanged, self.rows.valueChanged, self._anchors.idClicked:
            changed.connect(lambda: self._preview.show_layout(self.project.layout))
        self._preview.show_layout(layout)
        form = QFormLayout()
        form.setSpacing(10)
        form.addRow("&Width", self.columns)
        form.addRow("&Height", self.rows)
        form.addRow("Keep it at", row(grid, STRETCH))
        fill(self, row(form, self._preview, spacing=20), dialogs.ok_cancel(self, "Resize"), margin=16, spacing=12)

    @property
    def project(self) -> Project:
        """The project at the size now chosen."""
        return resized(self._before, self.columns.value(), self.rows.value(), divmod(self._anchors.checkedId(), 3))


def edit_name(context: Context) -> None:
    """Board > Name and description."""
    project = context.document.settled
    dialog = configured(QDialog(context.window), windowTitle="Name and description")
    name = configured(QLineEdit(project.name), placeholderText="It is printed on the stencil", minimumWidth=340)
    description = QPlainTextEdit(project.description, tabChangesFocus=True)
    form = QFormLayout()
    form.addRow("&Name", name)
    form.addRow("&Description", description)
    fill(dialog, form, dialogs.ok_cancel(dialog), margin=16, spacing=12)
    if dialogs.run(dialog):
        context.document.edit(replace(project, name=name.text(), description=description.toPlainText()), "Rename")


def _side_field(name: str, value: int) -> QSpinBox:
    return configured(QSpinBox(), minimum=MIN_SIDE, maximum=MAX_SIDE, value=value, accessibleName=name)
