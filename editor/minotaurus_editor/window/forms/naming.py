"""The labyrinth's name and description."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit

from minotaurus_editor.window import dialogs
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.widgets import configured, fill


def edit_name(window: MainWindow) -> None:
    project = window.document.settled
    dialog = configured(QDialog(window), windowTitle="Name and description")
    name = configured(QLineEdit(project.name), placeholderText="It is printed on the stencil", minimumWidth=340)
    description = QPlainTextEdit(project.description, tabChangesFocus=True)
    form = QFormLayout()
    form.addRow("&Name", name)
    form.addRow("&Description", description)
    fill(dialog, form, dialogs.ok_cancel(dialog), margin=16, spacing=12)
    if dialogs.run(dialog):
        window.document.edit(replace(project, name=name.text(), description=description.toPlainText()), "Rename")
