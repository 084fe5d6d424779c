"""The drop-down list that says who is solving, with each player's count of solved puzzles."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSizePolicy

from minotaurus.wording import counted
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.players import LONGEST_NAME
from minotaurus_editor.window.puzzles import ticks
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.puzzles.ticks import ANYONE
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import configured, fill, label

_ANYONE_IN_WORDS = "Anyone"
_REMOVE = "Remove"
_TOPIC = "player"


class PlayerBox(QComboBox):
    """Chooses the `player` who gets the ticks. Its last entries add, rename and remove players."""

    changed = Signal()
    """There is another player, or the player has other ticks."""

    def __init__(self, context: Context) -> None:
        super().__init__(minimumContentsLength=6)
        self._context = context
        self._players: list[str] = []
        self._commands: dict[str, Callable[[], object]] = {}
        self.player = ticks.last_player()
        self.setAccessibleName("Who is solving")
        self.setToolTip("Who is solving, and how many of the puzzles below each player has solved")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.activated.connect(self._follow_choice)

    def show_counts(self, cards: Sequence[Card]) -> None:
        """List the players, each with the number of these puzzles that they have solved."""
        self._players = ticks.all_players()
        self.player = ticks.player_called(self.player) or ANYONE
        self._commands = {"Add a player…": self._add}
        if self.player != ANYONE:
            self._commands |= {f"Rename {self.player}…": self._rename, f"Remove {self.player}…": self._remove}
        self.clear()
        for player in self._players:
            keys = ticks.ticks_of(player)
            solved = sum(not keys.isdisjoint(card.keys) for card in cards) if keys else 0
            self.addItem(f"{player or _ANYONE_IN_WORDS}: {solved} of {len(cards)}")
        self.insertSeparator(self.count())
        self.addItems(list(self._commands))
        self.setCurrentIndex(self._players.index(self.player))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)

    def _follow_choice(self, index: int) -> None:
        if index < len(self._players):
            self._choose(self._players[index])
        else:
            self.setCurrentIndex(self._players.index(self.player))
            self._commands[self.itemText(index)]()

    def _choose(self, player: str) -> None:
        self.player = player
        ticks.remember_player(player)
        self.changed.emit()
        self._context.notices.withdraw(_TOPIC)
        unnamed = ticks.ticks_of(ANYONE)
        if unnamed and not ticks.ticks_of(player):

            def take_over() -> None:
                ticks.add_ticks(player, unnamed)
                self.changed.emit()

            puzzles = f"{len(unnamed)} puzzles" if len(unnamed) > 1 else "puzzle"
            question = f"Did {player} solve the {puzzles} ticked so far?"
            self._context.notices.post(question, {"Yes": take_over, "No": lambda: None}, _TOPIC)

    def _add(self) -> None:
        if name := self._ask_for_name("Add a player", ""):
            self._choose(name)

    def _rename(self) -> None:
        if name := self._ask_for_name("Rename the player", self.player):
            ticks.rename_player(self.player, name)
            self._choose(name)

    def _remove(self) -> None:
        question = f"Remove {self.player}, with {counted(len(ticks.ticks_of(self.player)), 'tick')}?"
        if dialogs.ask(self._context.window, question, _REMOVE, dialogs.CANCEL) == _REMOVE:
            ticks.remove_player(self.player)
            self._choose(ANYONE)

    def _ask_for_name(self, title: str, present: str) -> str:
        """A name that no other player has, or nothing if the user cancels."""
        dialog = configured(QDialog(self._context.window), windowTitle=title)
        field = QLineEdit(present, maxLength=LONGEST_NAME)
        refusal = label(role="error")
        buttons = dialogs.ok_cancel(dialog)

        def check_name() -> None:
            name = ticks.tidy_name(field.text())
            is_reserved = name.casefold() == _ANYONE_IN_WORDS.casefold()
            is_taken = is_reserved or ticks.player_called(name) not in (None, ANYONE, present)
            refusal.setText("That name is in the list already." if is_taken else "")
            dialogs.ok_button(buttons).setEnabled(bool(name) and not is_taken)

        field.textChanged.connect(check_name)
        check_name()
        form = QFormLayout()
        form.addRow("&Name", field)
        fill(dialog, form, refusal, buttons, margin=16)
        dialog.setMinimumWidth(300)
        return ticks.tidy_name(field.text()) if dialogs.run(dialog) else ""
