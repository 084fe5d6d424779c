"""The forms that resize a labyrinth and name it."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
)

from minotaurus.board import MAX_SIDE, MIN_SIDE
from minotaurus.design import resized
from minotaurus.files import Project
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    configured,
    fill,
    row,
)

_ANCHORS = ["Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right"]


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
        self.columns = side_field("Width", layout.width)
        self.rows = side_field("Height", layout.height)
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


def side_field(name: str, value: int) -> QSpinBox:
    """A field for the width or the height of a board."""
    return configured(QSpinBox(), minimum=MIN_SIDE, maximum=MAX_SIDE, value=value, accessibleName=name)
