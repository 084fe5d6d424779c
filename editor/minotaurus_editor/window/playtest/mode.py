"""Runs a playtest of the document's labyrinth, and shows its verdict, its charts and its heat maps as they grow."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QProgressBar,
    QSpinBox,
    QWidget,
)

from minotaurus import Progress
from minotaurus.bots import COMPILING
from minotaurus.design import MOST_GAMES, Playtest, PlaytestProgress, playtest, rule_changes, try_seatings, with_rules
from minotaurus.game import Position, Rules
from minotaurus_editor.drawing.board.marks import paint_heat
from minotaurus_editor.window.context import Context, Mode, Panel
from minotaurus_editor.window.design.pace_box import PaceBox
from minotaurus_editor.window.design.proposal import RepairButtons
from minotaurus_editor.window.forms.rules import RulesDialog
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.playtest.findings_view import FindingsView
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.export import export
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import STRETCH, Fold, button, fill, label, row, sentence, set_text

_INVITATION = (
    "Bots play this labyrinth many times, with its house rules and its players. "
    "See whether it is fair, how long games take, how lively they are, and who should play whom."
)
_OUTDATED = "The labyrinth, its rules, its players or the position have changed. Run the playtest again."
_PROGRESS_STEPS = 1000


class PlaytestMode(Mode):
    """The mode in which bots play the labyrinth, perhaps under two sets of rules, and show what they find."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tested: Position | None = None
        """The start of the playtest that is running, or was run last."""
        self._result: Playtest | None = None
        self._versus: Rules | None = None
        self._games_asked: int | None = None
        self.games = QSpinBox(maximum=MOST_GAMES, singleStep=1000, suffix=" games")
        self.games.setSpecialValueText("Enough games")
        self.games.setToolTip('How many games to play. "Enough" is as many as it takes to tell whether it is fair')
        self.games.setAccessibleName("Games")
        self._seed = QSpinBox(maximum=999_999, prefix="seed ")
        self._seed.setAccessibleName("Seed")
        self._seed.setToolTip("Another number gives other dice")
        self._summary = label("", "muted", wrap=True)
        details = QWidget()
        fill(details, row(self.games, self._seed), self._summary, margin=0)
        self.details = Fold("Details", details)
        self._button = button("Run", self._run_or_stop, primary=True)
        self._from_position = QCheckBox("From the position")
        self._from_position.setToolTip("Every game begins as the pieces stand now, such as with a head start")
        self._from_position.clicked.connect(self._change_start)
        compare = button("Compare rules…", self._choose_rules, "rules")
        compare.setToolTip("Play the same dice under other house rules too")
        self._other_rules = QFrame()
        self._difference = label(wrap=True)
        self._other_rules.setProperty("role", "card")
        deeds = button("Use them", self._use_other_rules), button("Stop comparing", lambda: self._compare(None))
        fill(self._other_rules, self._difference, row(*deeds, STRETCH), margin=8)
        self._bar = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self._status = label(_INVITATION, "muted", wrap=True)
        self._panel = QWidget()
        self.pace = PaceBox()
        self.findings = FindingsView(self.pace, RepairButtons(context), self._save_card)
        controls = row(self._button, compare, self._from_position, STRETCH)
        fill(self._panel, controls, self._other_rules, self._bar, self._status, self.findings, self.details, STRETCH)
        self._bar.hide()

        self._job = Job(context.jobs, self)
        self._job.busy_changed.connect(self._show_busy)
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._take_result)
        self._job.failed.connect(lambda reason: self._withdraw(sentence(reason), "error"))
        self.findings.heat_chosen.connect(self._show_board)
        self.document.replaced.connect(self._forget)
        self.document.changed.connect(self._follow_document)

    def panels(self) -> list[Panel]:
        return [Panel("Playtest", self._panel, width=400)]

    def activate(self) -> None:
        self._follow_document()

    @property
    def _opening(self) -> Position:
        project = self.document.project
        return Position.opening(project.layout, project.rules, project.setup.players)

    @property
    def _start(self) -> Position:
        return self.document.position if self._from_position.isChecked() else self._opening

    def _run_or_stop(self) -> None:
        if self._job.busy:
            self._job.stop()
        else:
            self._run()

    def _run(self) -> None:
        self._tested = self._start
        self._result = None
        self._withdraw("Starting…")
        project = self.document.project
        from_position = self._from_position.isChecked()
        versus = None if self._versus == project.rules else self._versus
        self._games_asked = self.games.value() or None
        seed = self._seed.value()
        self._job.start(playtest, project, self._games_asked, seed, from_position=from_position, versus=versus)

    def _change_start(self) -> None:
        if self._tested:
            self._run()
        self._show_board()

    def _choose_rules(self) -> None:
        dialog = RulesDialog(self.context, for_trial=True)
        dialog.show_rules(self._versus or dialog.rules)
        if dialogs.run(dialog):
            self._compare(dialog.rules)
            if dialog.rules == self.document.project.rules:
                self.context.notices.post("Those are the labyrinth's own rules. Change one to compare.")
            else:
                self._run()

    def _compare(self, rules: Rules | None) -> None:
        self._versus = rules
        if self._job.busy:
            self._run()
        elif self._result:
            self._result = replace(self._result, versus=None)
            self.findings.show_result(None)
        self._follow_document()

    def _use_other_rules(self) -> None:
        """Make the other rules the file's, and keep the findings under them."""
        if rules := self._versus:
            theirs = self._result.versus if self.findings.result and self._result else None
            self._versus = None
            self.document.edit(
                with_rules(self.document.project, rules), "Change the house rules", meant=[Subject.RULES]
            )
            self._tested = theirs.start if theirs else None
            self._result = theirs
            self._withdraw(_INVITATION)
            self._follow_document()

    def _forget(self) -> None:
        self._tested = None
        self._result = None
        self._versus = None
        self._from_position.setChecked(False)
        self._withdraw(_INVITATION)

    def _follow_document(self) -> None:
        """Put away findings that no longer fit. They take a while to get, so an undo brings them back."""
        if self._tested and self._tested != self._start:
            self._withdraw(_OUTDATED)
            if not self._result:
                self._tested = None
        elif self._result and not self.findings.result:
            self._show_result(self._result)
        if self.active:
            opening = self._opening
            self._from_position.setVisible(self._from_position.isChecked() or self.document.position != opening)
            self._other_rules.setVisible(self._versus not in (None, opening.rules))
            self._difference.setText(_difference(opening, self._versus) if self._versus else "")
            self._show_board()

    def _withdraw(self, text: str, role: str = "muted") -> None:
        """Stop any games, hide the findings, and say this in their place."""
        self._job.drop()
        if self.findings.result:
            self.findings.show_result(None)
        self._say(text, role)

    def _show_busy(self, busy: bool) -> None:
        self._button.setText("Stop" if busy else "Run")
        self._bar.setValue(0)
        self._bar.setVisible(busy)

    def _show_progress(self, progress: Progress) -> None:
        self._bar.setValue(round((progress.fraction or 0) * _PROGRESS_STEPS))
        if not isinstance(progress, PlaytestProgress):
            return
        if progress.fraction is not None or progress.message == COMPILING:
            self._say(sentence(progress.message))
        if (found := progress.findings) and found != self.findings.result:
            self.findings.show_result(found, growing=True)

    def _take_result(self, result: Playtest) -> None:
        """The verdict is shown at once, and the other seatings are tried while it is read."""
        self._show_result(result)
        if result.lengths and not (result.seatings or result.versus or result.stopped):
            self._job.start(try_seatings, result, self._games_asked)

    def _save_card(self) -> None:
        from minotaurus_editor.drawing.documents.rules_card import write_rules_card

        project = self.document.settled
        card = project, preferences.paper(), project.name, self._result.seatings if self._result else None
        export(self.context, "PDF", "-rules.pdf", write_rules_card, *card)

    def _show_result(self, result: Playtest) -> None:
        self._result = result
        self._say("")
        self.findings.show_result(result)

    def _show_board(self) -> None:
        side = self.findings.side
        self._summary.setText(side.summary if side else "")
        if self.active:
            heat = self.findings.heat
            self.canvas.show_position(side.start if side else self._start)
            self.canvas.set_layer("heat", lambda painter: paint_heat(painter, heat))

    def _say(self, text: str, role: str = "muted") -> None:
        set_text(self._status, text, role)
        self._status.setVisible(bool(text))


def _difference(opening: Position, other: Rules) -> str:
    """How the other rules differ from the opening's, in the words of the rules card."""
    ours = rule_changes(opening)
    theirs = rule_changes(Position.opening(opening.layout, other, opening.players))
    said = []
    for side, own, others in ("the other", theirs, ours), ("these", ours, theirs):
        only = " ".join(text for text in own if text not in others)
        if only:
            said.append(f"Only in {side} rules: {only}")
    return "\n".join(said) or "The other rules make no difference to these players."
