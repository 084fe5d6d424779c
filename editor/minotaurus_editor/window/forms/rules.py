"""The house rules, with the rulebook's variants as presets."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QSpinBox

from minotaurus.game.rolls import FACES
from minotaurus.game.rules import HEROES_PER_TEAM, MAX_MINOTAUR_STEPS, STANDARD_DIE, VARIANTS, Rules
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.icons import die_icon
from minotaurus_editor.window.widgets import STRETCH, button, column, configured, fill, label, row

_SWITCHES = {
    "minotaur_jumps": "The Minotaur can jump hedges",
    "exact_steps": "A move takes exactly the steps rolled, not “up to”",
    "retrace": "A move may go back over its own steps",
    "trap_heroes": "A wall may shut in a single hero",
}


def edit_rules(context: Context) -> None:
    dialog = RulesDialog(context)
    if dialogs.run(dialog):
        context.document.edit(replace(context.document.settled, rules=dialog.rules), "Change the house rules")


class RulesDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("House rules")
        self.heroes = configured(QComboBox(), accessibleName="Heroes to win")
        self.heroes.addItems(
            ["As in the rulebook: 2 with two players, else 1", *map(str, range(1, HEROES_PER_TEAM + 1))]
        )
        self.steps = configured(QSpinBox(), minimum=1, maximum=MAX_MINOTAUR_STEPS, accessibleName="Minotaur's steps")
        self.faces = [
            configured(QComboBox(), iconSize=QSize(24, 24), accessibleName="Face of the die") for _ in STANDARD_DIE
        ]
        for face in self.faces:
            face.setMaxVisibleItems(len(FACES))
            for roll in FACES:
                face.addItem(die_icon(roll), roll)
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        self._presets = {name: self._preset(name) for name in VARIANTS}
        self._show(context.document.settled.rules)
        for chooser in self.heroes, *self.faces:
            chooser.currentIndexChanged.connect(self._mark_presets)
        self.steps.valueChanged.connect(self._mark_presets)
        form = QFormLayout()
        form.setSpacing(8)
        form.addRow("Heroes to win", self.heroes)
        form.addRow("The die", row(*self.faces[:3]))
        form.addRow("", row(*self.faces[3:]))
        form.addRow("Minotaur's steps", row(self.steps, STRETCH))
        for switch in self.switches.values():
            switch.toggled.connect(self._mark_presets)
            form.addRow("", switch)
        standard = button("Back to the standard game", lambda: self._show(Rules()))
        fill(
            self,
            label("The rulebook's variants", "heading"),
            column(*self._presets.values()),
            label("Every rule", "heading"),
            form,
            row(standard, STRETCH, dialogs.ok_cancel(self)),
            margin=16,
            spacing=12,
        )

    @property
    def rules(self) -> Rules:
        return Rules(
            heroes_to_win=self.heroes.currentIndex() or None,
            die=tuple(face.currentText() for face in self.faces),
            minotaur_steps=self.steps.value(),
            **{name: switch.isChecked() for name, switch in self.switches.items()},
        )

    def _preset(self, name: str) -> QCheckBox:
        preset = configured(QCheckBox(f"{name}: {VARIANTS[name].summary}"), accessibleName=name)
        preset.clicked.connect(lambda on: self._show(VARIANTS[name].switched(self.rules, on)))
        return preset

    def _show(self, rules: Rules) -> None:
        self.heroes.setCurrentIndex(rules.heroes_to_win or 0)
        self.steps.setValue(rules.minotaur_steps)
        for face, roll in zip(self.faces, rules.die, strict=True):
            face.setCurrentText(roll)
        for name, switch in self.switches.items():
            switch.setChecked(getattr(rules, name))
        self._mark_presets()

    def _mark_presets(self) -> None:
        for name, preset in self._presets.items():
            preset.setChecked(VARIANTS[name].switched(self.rules, True) == self.rules)
