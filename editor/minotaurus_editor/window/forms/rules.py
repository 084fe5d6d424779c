"""The House rules dialog: every rule in a family's words, the presets, and the sets that the user keeps by name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFrame, QLineEdit, QSpinBox, QToolButton, QWidget

from minotaurus.design import rule_problems, with_legal_game, with_players, with_rules
from minotaurus.errors import InputError
from minotaurus.files import changed_rules, read_settings, settings_of
from minotaurus.game import (
    FACES,
    HERO_STEPS,
    HEROES_PER_TEAM,
    MAX_MINOTAUR_STEPS,
    MAX_MINOTAURS,
    MINOTAUR,
    STANDARD_DIE,
    VARIANTS,
    Rules,
)
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.forms.handicap import HandicapForm, HandicapWish
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.toolkit import dialogs, icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Part,
    button,
    column,
    configured,
    fill,
    icon_button,
    label,
    plain_caption,
    plain_tip,
    row,
    scrolling,
    sentence,
    set_text,
)

_OWN_SETS = "rule_sets"
_UNDER_A_TICK = 22
_SWITCHES = {
    "exact_steps": ("Heroes may stop early", "A 6 means “up to 6”: no exact counting."),
    "pass_heroes": ("Heroes may pass each other", "They walk through, but cannot stop on one."),
    "home_blocks": ("Heroes at home are not in the way", "Others walk over them, or join them."),
    "retrace": ("No turning back", "Nobody steps on a space twice in one move."),
    "minotaur_jumps": ("It can jump hedges", "One at a time, and each counts as a step."),
    "trap_heroes": ("A wall may not shut a hero in", "Each hero keeps a way home, not just its team."),
}
"""A tick always means that the rule differs from the rulebook's."""


def edit_rules(context: Context) -> None:
    """Game > House rules."""
    dialog = RulesDialog(context)
    if dialogs.run(dialog):
        project = with_rules(context.document.settled, dialog.rules)
        wish = dialog.wish
        if wish and wish.players != project.start_position().players:
            project = with_players(project, wish.players)
        context.document.edit(project, "Change the house rules", meant=[Subject.RULES])
        if wish:
            context.propose_repair(handicap=wish.team, weaker_by=wish.weaker_by)


class RulesDialog(QDialog):
    """The dialog for the house rules. Each control changes `rules`, and then all the controls show them anew."""

    changed = Signal()

    def __init__(self, context: Context, for_trial: bool = False) -> None:
        """Rules `for_trial` will not become the document's, so they cost its game no turns."""
        super().__init__(context.window)
        self.setWindowTitle("Rules to compare with" if for_trial else "House rules")
        self._project = replace(context.document.settled, moves=()) if for_trial else context.document.settled
        self.rules = self._project.rules
        self.wish: HandicapWish | None = None
        """The handicap to look for, if the dialog was closed by asking for one."""
        self._handicap = HandicapForm(self._project, may_ask=not for_trial)
        self._handicap.asked.connect(self._ask_for)
        self._handicap.removed.connect(lambda: self.show_rules(replace(self.rules, heroes_to_win_for={})))
        self._showing = False
        self._verdict = label(wrap=True)
        self.changed.connect(self._show_warning)
        self.steps = self._counter("minotaur_steps", MAX_MINOTAUR_STEPS, "Minotaur's steps")
        self.minotaurs = self._counter("minotaurs", MAX_MINOTAURS, "Minotaurs")
        side = _stack(
            self._presets("Ready-made", False), _OwnSets(self), self._presets("The rulebook's variants", True)
        )
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        sheet = QWidget()
        left = _stack(self._winning(), self._heroes())
        right = _stack(self._minotaur(), self._die(), self._labyrinth())
        fill(sheet, row(side, left, right, spacing=10), margin=0)
        standard = button("Back to the standard game", lambda: self.show_rules(Rules()))
        foot = row(standard, self._verdict, dialogs.ok_cancel(self), spacing=12)
        foot.setStretch(1, 1)
        fill(self, scrolling(sheet), foot, margin=12, spacing=10)
        self.show_rules(self.rules)
        self.resize(self.fontMetrics().averageCharWidth() * 168, self.fontMetrics().lineSpacing() * 39)

    def show_rules(self, rules: Rules) -> None:
        """Take these as the dialog's rules, and set every control to match."""
        self.rules = rules
        self._showing = True
        self.changed.emit()
        self._showing = False

    def _ask_for(self, wish: HandicapWish) -> None:
        self.wish = wish
        self.accept()

    def _change(self, **changes: object) -> None:
        if not self._showing:
            self.show_rules(changed_rules(self.rules, changes))

    def _show_warning(self) -> None:
        project = with_rules(self._project, self.rules)
        said = [sentence(problem.message) for problem in rule_problems(project.start_position())]
        if lost := len(project.moves) - len(with_legal_game(project).moves):
            said.append(f"These rules take back the last {lost} of the game's {len(project.moves)} turns.")
        set_text(self._verdict, " ".join(said[:1]), "warning")

    def _presets(self, title: str, in_rulebook: bool) -> QWidget:
        def preset(name: str) -> QWidget:
            variant = VARIANTS[name]
            return self._tick(
                name,
                sentence(variant.summary),
                lambda: variant.switched(self.rules, True) == self.rules,
                lambda on: self.show_rules(variant.switched(self.rules, on)),
            )

        names = [name for name, variant in VARIANTS.items() if variant.in_rulebook == in_rulebook]
        return _group(title, *map(preset, names), role="")

    def _winning(self) -> QWidget:
        choice = configured(QComboBox(), accessibleName="Heroes to win")
        choice.addItems(["As in the rulebook", *map(str, range(1, HEROES_PER_TEAM + 1))])
        choice.currentIndexChanged.connect(lambda count: self._change(heroes_to_win=count or None))
        self.changed.connect(lambda: choice.setCurrentIndex(self.rules.heroes_to_win or 0))
        self.changed.connect(lambda: self._handicap.show_targets(self.rules.heroes_to_win_for))
        heroes = row(label("Heroes to get home"), STRETCH, choice)
        return _group(
            "Winning", _explained(heroes, "The rulebook asks for 2 with two players, else 1."), self._handicap
        )

    def _heroes(self) -> QWidget:
        faces = {face: self._lucky_face(face) for face in HERO_STEPS}

        def need_luck(on: bool) -> None:
            on_the_die = [face for face in HERO_STEPS if face in self.rules.die]
            self._change(leave_on=(max(on_the_die, key=HERO_STEPS.__getitem__, default="6"),) if on else None)

        about = "A hero leaves its block only on a roll that you choose, also after a capture."
        lucky = self._tick("A lucky roll to start", about, lambda: self.rules.leave_on is not None, need_luck)
        choices = row(*faces.values(), STRETCH, spacing=2)
        choices.setContentsMargins(_UNDER_A_TICK, 0, 0, 0)
        switches = map(self._switch, ["exact_steps", "pass_heroes", "home_blocks", "retrace"])
        return _group("How heroes move", *switches, lucky, choices)

    def _minotaur(self) -> QWidget:
        def let_it_stop_early(on: bool) -> None:
            counts_exactly = not on
            # None means "as the heroes do", which keeps the key out of the file.
            self._change(minotaur_exact_steps=None if counts_exactly == self.rules.exact_steps else counts_exactly)

        early = self._tick(
            "It may stop early",
            "It takes “up to” its steps, as most families play it.",
            lambda: not self.rules.minotaur_counts_exactly,
            let_it_stop_early,
        )
        return _group(
            "The Minotaur",
            _explained(
                row(label("How many"), STRETCH, self.minotaurs), "The black face moves the one that you choose."
            ),
            _explained(row(label("Its steps"), STRETCH, self.steps), "With 5 it is gentle, with 12 fierce."),
            early,
            self._switch("minotaur_jumps"),
        )

    def _die(self) -> QWidget:
        faces = [self._face(index) for index in range(len(STANDARD_DIE))]
        about = "The rules card says which face stands for which."
        return _group(
            "The die", _explained(column(row(*faces[:3], spacing=3), row(*faces[3:], spacing=3), spacing=3), about)
        )

    def _labyrinth(self) -> QWidget:
        drawn = _explained(label("Secret passages and shelters"), "Draw them on the board, with the tools of Design.")
        return _group("The labyrinth", self._switch("trap_heroes"), drawn)

    def _tick(self, text: str, about: str, is_on: Callable[[], bool], switch: Callable[[bool], object]) -> QWidget:
        box = QCheckBox(text)
        box.clicked.connect(lambda: switch(box.isChecked()))
        self.changed.connect(lambda: box.setChecked(is_on()))
        return _explained(box, about, _UNDER_A_TICK)

    def _switch(self, name: str) -> QWidget:
        standard = getattr(Rules(), name)
        return self._tick(
            *_SWITCHES[name],
            lambda: getattr(self.rules, name) != standard,
            lambda on: self._change(**{name: on != standard}),
        )

    def _counter(self, name: str, most: int, spoken: str) -> QSpinBox:
        field = configured(QSpinBox(), minimum=1, maximum=most, accessibleName=spoken)
        field.valueChanged.connect(lambda value: self._change(**{name: value}))
        self.changed.connect(lambda: field.setValue(getattr(self.rules, name)))
        return field

    def _face(self, index: int) -> QComboBox:
        choice = configured(QComboBox(), maxVisibleItems=len(FACES), accessibleName=f"Face {index + 1} of the die")
        choice.setMinimumWidth(self.fontMetrics().horizontalAdvance(MINOTAUR) + 50)
        for face in FACES:
            choice.addItem(icons.die_icon(face), face)
        choice.currentTextChanged.connect(
            lambda face: self._change(die=(*self.rules.die[:index], face, *self.rules.die[index + 1 :]))
        )
        self.changed.connect(lambda: choice.setCurrentText(self.rules.die[index]))
        return choice

    def _lucky_face(self, face: str) -> QToolButton:
        choice = configured(QToolButton(), checkable=True, icon=icons.die_icon(face), iconSize=QSize(22, 22))
        choice.setAccessibleName(f"Leave on {face}")
        choice.setProperty("role", "swatch")

        def show() -> None:
            lucky = self.rules.leave_on or ()
            choice.setVisible(bool(lucky) and face in (*lucky, *self.rules.die))
            choice.setChecked(face in lucky)

        def toggle() -> None:
            lucky = set(self.rules.leave_on or ()) ^ {face}
            # The last face stays, or no hero could ever leave.
            self._change(leave_on=tuple(lucky or {face}))

        choice.clicked.connect(toggle)
        self.changed.connect(show)
        return choice


class _OwnSets(QWidget):
    """The list of the user's named sets of rules. They are a setting, so that any labyrinth can be given them."""

    def __init__(self, dialog: RulesDialog) -> None:
        super().__init__()
        self._dialog = dialog
        self._list = column(spacing=0)
        self._ticks: dict[QCheckBox, Rules] = {}
        save = button("Save these rules as…", self._save, "save")
        save.setAutoDefault(False)
        fill(self, _group("Your own", self._list, save, role=""), margin=0)
        dialog.changed.connect(self._mark)
        self._fill()

    def _fill(self) -> None:
        for tick in self._ticks:
            if line := tick.parentWidget():
                line.hide()
                line.deleteLater()
        self._ticks = {}
        for name, stored in sorted(_stored().items(), key=lambda item: item[0].casefold()):
            with suppress(InputError):
                if isinstance(stored, list):
                    self._add(name, changed_rules(Rules(), read_settings(map(str, stored))))
        self._mark()

    def _add(self, name: str, rules: Rules) -> None:
        tick = configured(QCheckBox(plain_caption(name)), accessibleName=name, minimumWidth=1)
        line = QWidget()
        tick.setToolTip(plain_tip(f"{name}: {', '.join(settings_of(rules)) or 'the standard game'}"))
        tick.clicked.connect(lambda: self._dialog.show_rules(rules if tick.isChecked() else Rules()))
        forget = icon_button("delete", "Forget these rules", partial(self._forget, name))
        forget.setAccessibleName(f"Forget {name}")
        parts = row(tick, forget)
        fill(line, parts, margin=0)
        parts.setStretch(0, 1)
        self._list.addWidget(line)
        self._ticks[tick] = rules

    def _mark(self) -> None:
        for tick, rules in self._ticks.items():
            tick.setChecked(rules == self._dialog.rules)

    def _save(self) -> None:
        asking = configured(QDialog(self), windowTitle="Save these rules")
        field = configured(QLineEdit(), placeholderText="Sunday with Grandpa", maxLength=60, accessibleName="Name")
        buttons = dialogs.ok_cancel(asking, "Save")
        dialogs.ok_button(buttons).setEnabled(False)
        field.textChanged.connect(lambda text: dialogs.ok_button(buttons).setEnabled(bool(one_line(text))))
        fill(
            asking,
            label("A name, under which any labyrinth can be given these rules:"),
            field,
            buttons,
            margin=16,
            spacing=12,
        )
        if not dialogs.run(asking):
            return
        name = one_line(field.text())
        if name not in _stored() or self._agrees(f"There are rules called “{name}” already.", "Replace them"):
            settings.write(_OWN_SETS, _stored() | {name: settings_of(self._dialog.rules)})
            self._fill()

    def _forget(self, name: str) -> None:
        if self._agrees(f"Forget “{name}”? Labyrinths that have these rules keep them.", "Forget"):
            settings.write(_OWN_SETS, {other: rules for other, rules in _stored().items() if other != name})
            self._fill()

    def _agrees(self, question: str, answer: str) -> bool:
        return dialogs.ask(self, question, answer, dialogs.CANCEL) == answer


def _stored() -> dict[str, object]:
    return settings.read(_OWN_SETS, {})


def _group(title: str, *parts: Part, role: str = "card") -> QWidget:
    group = QFrame()
    group.setProperty("role", role)
    fill(group, label(title, "heading"), *parts, margin=10 if role else 2)
    return group


def _explained(control: Part, about: str, indent: int = 0) -> QWidget:
    both = QWidget()
    fill(both, control, configured(label(about, "muted", wrap=True), indent=indent), margin=0, spacing=1)
    return both


def _stack(*groups: QWidget) -> QWidget:
    stack = QWidget()
    fill(stack, *groups, STRETCH, margin=0, spacing=8)
    return stack
