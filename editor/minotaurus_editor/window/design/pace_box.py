"""The family's pace of play: a setting that every figure in minutes follows, and the box in which it is set."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSpinBox

from minotaurus.design import BOX_PACE, SLOWEST_PACE, check_pace
from minotaurus.errors import InputError
from minotaurus_editor.window import settings

_SETTING = "play/pace"


def remembered_pace() -> int:
    """The seconds that a turn takes in this family."""
    pace = settings.read(_SETTING, BOX_PACE)
    try:
        check_pace(pace)
    except InputError:
        return BOX_PACE
    return pace


class PaceBox(QSpinBox):
    """Shows the remembered pace, and remembers a new one."""

    def __init__(self) -> None:
        super().__init__(minimum=1, maximum=SLOWEST_PACE, value=remembered_pace(), suffix=" seconds a turn")
        self.setAccessibleName("Pace")
        self.setToolTip(
            f"How long a turn takes in your games. At {BOX_PACE} seconds the classic game lasts as long as the box says"
        )
        self.setKeyboardTracking(False)
        self.valueChanged.connect(lambda pace: settings.write(_SETTING, pace))

    def showEvent(self, event: QShowEvent) -> None:
        # Another such box may have changed it meanwhile.
        self.setValue(remembered_pace())
        super().showEvent(event)
