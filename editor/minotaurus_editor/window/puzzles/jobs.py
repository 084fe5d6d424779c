"""A job in a worker, with its progress and a button that stops it. It is in sight only while the job runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from minotaurus.search.control import Progress
from minotaurus_editor.window.runner import Runner
from minotaurus_editor.window.widgets import button, column, fill, label, row, sentence

_STEPS = 1000


class JobStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.runner = Runner(self)
        self._status, self._bar = label(role="muted", wrap=True), QProgressBar(textVisible=False)
        fill(self, row(column(self._status, self._bar, spacing=3), button("Stop", self.runner.stop)), margin=0)
        self.hide()
        self.runner.busy_changed.connect(self.setVisible)
        self.runner.progressed.connect(self._show_progress)

    def start(self, function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
        self._show_progress(Progress(message="starting", seconds=0))
        self.runner.start(function, *arguments, **keywords)

    def _show_progress(self, progress: Progress) -> None:
        self._status.setText(sentence(progress.message))
        self._bar.setMaximum(_STEPS if progress.fraction else 0)
        self._bar.setValue(round((progress.fraction or 0) * _STEPS))
