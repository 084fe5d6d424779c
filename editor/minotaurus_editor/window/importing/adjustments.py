"""The Import dialog's middle column: how a maze is read, and what is added to make it a game."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from minotaurus.board import MIN_SIDE
from minotaurus.importing import (
    ADDITIONS,
    FIT,
    MAX_CELL_WIDTH,
    MAX_CORRIDOR,
    MAX_SPACES,
    MEANINGS,
    OFFERS,
    Drawing,
    needs_fitting,
    sign_name,
)
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, configured, fill, label, row, scrolling


class Adjustments(QWidget):
    """The user's choices about one drawing."""

    changed = Signal()
    """The same reading now gives another board."""
    size_chosen = Signal(object)
    """With the number of spaces across and down a picture."""

    def __init__(self) -> None:
        super().__init__()
        self.chosen: dict[str, str] = {}
        """The meanings that the user has chosen, which outlast reading the maze again."""
        self.cell_width = configured(QComboBox(), accessibleName="Characters to a space")
        self.cell_width.addItems(["as it seems", *map(str, range(1, MAX_CELL_WIDTH + 1))])
        self.sizes = [
            configured(QSpinBox(), accessibleName=name, minimum=MIN_SIDE, maximum=MAX_SPACES, keyboardTracking=False)
            for name in ("Spaces across", "Spaces down")
        ]
        for size in self.sizes:
            size.valueChanged.connect(lambda: self.size_chosen.emit((self.sizes[0].value(), self.sizes[1].value())))
        self.of_text = [label("Characters to a space"), self.cell_width]
        self.of_picture = [label("Spaces"), self.sizes[0], label("by"), self.sizes[1]]
        self.meanings: dict[str, QComboBox] = {}
        self._legend = configured(scrolling(QWidget()), minimumWidth=240)
        self.corridor = configured(QSpinBox(), accessibleName="Width of the ways", minimum=1, maximum=MAX_CORRIDOR)
        self.corridor.valueChanged.connect(lambda: self.changed.emit())
        self.additions = {name: QCheckBox(offer) for name, offer in OFFERS.items()}
        for name, box in self.additions.items():
            box.setChecked(name in ADDITIONS)
            box.clicked.connect(lambda: self.changed.emit())
        self._to_game = configured(button("All of these", self._add_all), autoDefault=False)
        self._to_game.setToolTip("Fit it to the baseplate, add what is missing, and repair it")
        fill(
            self,
            label("What its signs mean", "heading"),
            self._legend,
            row(*self.of_text, *self.of_picture, STRETCH),
            label("From maze to game", "heading"),
            row(label("Width of the ways"), self.corridor, STRETCH),
            *self.additions.values(),
            self._to_game,
            margin=0,
        )

    @property
    def meanings_shown(self) -> dict[str, str]:
        """Each sign's meaning, whether it was chosen or guessed."""
        return {sign: choice.currentData() for sign, choice in self.meanings.items()}

    @property
    def wanted(self) -> list[str]:
        """The additions that are ticked."""
        return [name for name, box in self.additions.items() if box.isChecked()]

    def tick_usual_additions(self, drawing: Drawing) -> None:
        """A carried design is whole as it stands, and a picture of a plain maze is made a game that the box builds."""
        is_plain_picture = bool(drawing.framing) and "temple" not in drawing.meanings.values()
        for name, box in self.additions.items():
            box.setChecked(is_plain_picture or (name in ADDITIONS and not drawing.design))

    def offer_additions(self, drawing: Drawing | None) -> None:
        """Show the additions that may apply to a drawing."""
        for name, box in self.additions.items():
            box.setVisible(drawing is not None and (name != FIT or needs_fitting(drawing, self.meanings_shown)))
        self._to_game.setEnabled(bool(drawing))

    def show_signs(self, drawing: Drawing | None) -> None:
        """List a drawing's signs with their meanings, and show its size."""
        page = QWidget()
        self.meanings = {}
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 0, 0)
        if drawing:
            for sign, likely in drawing.meanings.items():
                choice = QComboBox()
                self.meanings[sign] = choice
                choice.setAccessibleName(f"Meaning of {sign_name(sign)}")
                for meaning in MEANINGS:
                    choice.addItem(meaning.replace("-", " "), meaning)
                choice.setCurrentIndex(choice.findData(self.chosen.get(sign, likely)))
                choice.currentIndexChanged.connect(lambda _, sign=sign: self._choose_meaning(sign))
                form.addRow(label(f"{sign_name(sign)[:12]}   ({drawing.signs.get(sign, 0):,})"), choice)
            for box, count in zip(self.sizes, (drawing.width, drawing.height), strict=True):
                with QSignalBlocker(box):
                    box.setValue(count)
        self._legend.setWidget(page)

    def _choose_meaning(self, sign: str) -> None:
        self.chosen[sign] = self.meanings[sign].currentData()
        self.changed.emit()

    def _add_all(self) -> None:
        for box in self.additions.values():
            box.setChecked(True)
        self.changed.emit()
