"""Another size for the board, with a picture of the result."""

from PySide6.QtWidgets import QButtonGroup, QDialog, QFormLayout, QGridLayout, QRadioButton

from minotaurus.design.reshaping import resized
from minotaurus.files.project import Project
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.forms.preview import Preview, side_field
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.widgets import STRETCH, configured, fill, row

_ANCHORS = ["Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right"]


def resize_board(window: MainWindow) -> None:
    dialog = ResizeDialog(window)
    if dialogs.run(dialog):
        window.document.edit(dialog.project, "Resize the board")


class ResizeDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Resize the board")
        self._before = window.document.settled
        layout = self._before.layout
        self.columns, self.rows = side_field("Width", layout.width), side_field("Height", layout.height)
        self._anchors, grid = QButtonGroup(self), QGridLayout()
        for number, name in enumerate(_ANCHORS):
            anchor = configured(QRadioButton(), toolTip=name, accessibleName=name, checked=name == "Middle")
            self._anchors.addButton(anchor, number)
            grid.addWidget(anchor, *divmod(number, 3))
        self._preview = Preview(280)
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
        return resized(self._before, self.columns.value(), self.rows.value(), divmod(self._anchors.checkedId(), 3))
