"""The game's panel: the die, what to do next, and the seats."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QLabel, QToolButton, QWidget

from minotaurus.board import TEAMS
from minotaurus.explain import instruction, move_to_make, place_of, turn_at_the_table, why_no_move
from minotaurus.game import STANDARD_DIE, UNKNOWN, Entry
from minotaurus.questions import Advice
from minotaurus.wording import counted
from minotaurus_editor.window import players
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.seats import Seats, Table
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    button,
    column,
    configured,
    fill,
    label,
    plain_tip,
    player_button,
    row,
    sentence,
    set_role,
    set_text,
    then_focus,
)

_BIG_DIE = 52
_SMALL_DIE = 30


def _headline(game: Game) -> str:
    if game.stage is Stage.UNPLAYABLE:
        return "No game yet"
    if game.stage is Stage.PUTTING_RIGHT:
        return "Put the pieces right"
    if game.stage is Stage.MOVING:
        return f"{game.record[-1].turn.team.capitalize()} moves"
    if winner := game.position.winner:
        return f"{winner.capitalize()} wins!"
    if game.seating.at_table and not game.roll:
        return f"{game.position.to_move.capitalize()}'s turn"
    return f"{game.position.to_move.capitalize()} to {'move' if game.roll else 'roll'}"


def _detail(game: Game) -> str:
    position = game.position
    stage = game.stage
    if stage is Stage.UNPLAYABLE:
        return sentence(game.fault)
    if stage is Stage.MOVING:
        return turn_at_the_table(game.record[-1].before, game.record[-1].turn)
    if stage is Stage.PUTTING_RIGHT:
        return "Drag them to where they really are. No move is lost."
    if game.wants_hint:
        return "For a hint, roll, or click below what the die shows."
    if stage is Stage.WON:
        return f"After {counted(len(game.record), 'turn')}." if game.record else "As set up."
    if stage is not Stage.TO_MOVE:
        news = _event(game.record[-1]) if game.record else ""
        to_roll = (
            "Drag the piece as it moved on the real board."
            if game.seating.at_table
            else "Press Roll, or click what a real die shows."
        )
        waiting = {Stage.TO_ROLL: to_roll, Stage.PAUSED: "The bots are waiting."}
        return news or waiting.get(stage, "")
    if game.must_pass:
        return why_no_move(position, game.roll or "")
    return instruction(position, game.roll or "")


def _hint(advice: Advice) -> str:
    best = advice.moves[0]
    said = f"Hint: {move_to_make(advice.position, advice.roll or '', best.move)}. That {best.reason}."
    if not advice.known:
        return f"{said} This is the bot's move: better advice is still getting ready."
    if advice.position.play(advice.roll or "", best.move).winner:
        return said
    if best.chance.proved:
        return f"{said} {'The win is certain.' if best.chance.share else 'But no move can save the game.'}"
    return f"{said} Your chance to win is then {_roughly(best.chance.share)}."


def _roughly(share: float) -> str:
    """An estimate, which never reads as certain."""
    if share < 0.01:
        return "probably under 1%"
    return "probably over 99%" if share > 0.99 else f"about {share:.0%}"


def _event(entry: Entry) -> str:
    team = entry.turn.team
    if entry.victim:
        the = "A" if len(entry.before.minotaurs) > 1 else "The"
        return f"{the} Minotaur captured a {entry.victim} hero {place_of(entry.before, entry.turn.move).at}!"
    if entry.homecoming:
        return f"A {team} hero is home!"
    return f"{team.capitalize()} had no legal move." if entry.turn.move.destination is None else ""


class GamePanel(QWidget):
    """The right panel of Play mode: the die, what to do next, the hint and the seats."""

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__()
        self._game = game
        acting = partial(then_focus, context.canvas)
        self._die = QLabel()
        self._headline = label(role="title")
        self._detail = label(wrap=True)
        self._die.setFixedSize(_BIG_DIE, _BIG_DIE)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._next = button("", acting(game.take_next_step), primary=True)
        self._faces = [QToolButton() for _ in STANDARD_DIE]
        for index, face in enumerate(self._faces):
            face.setIconSize(QSize(_SMALL_DIE, _SMALL_DIE))
            face.clicked.connect(acting(partial(self._enter_face, index)))
        self._die_faces = QWidget()
        fill(self._die_faces, row(*self._faces, spacing=0), margin=0)
        self._next_teams = {team: player_button(team) for team in TEAMS}
        for team, each in self._next_teams.items():
            name = f"{team.capitalize()} plays next"
            configured(each, accessibleName=name, toolTip=name)
            each.clicked.connect(partial(self._let_play_next, team))
        self._who_is_next = QWidget()
        fill(self._who_is_next, row(label("Next to play"), STRETCH, *self._next_teams.values()), margin=0)
        card = QFrame()
        card.setProperty("role", "card")
        fill(
            card,
            row(self._die, column(self._headline, self._detail, spacing=0), spacing=10),
            self._next,
            self._die_faces,
            self._who_is_next,
        )

        self._hint = button("Hint", acting(self._game.ask_for_hint), "help")
        self._take_back = button("Take back", acting(self._game.take_back), "undo")
        self._put_right = button("Put right", acting(game.toggle_putting_right))
        self._put_right.setToolTip("Make the pieces, and whose turn it is, match the real board")
        self._table = Table(game)
        self._new = button("New game", acting(self._game.new_game), "new")
        self._solve = button("Solve from here", game.solve_from_here, "solve")
        self._seats = Seats(self._game, context.canvas)
        self._advice = label(wrap=True)
        aids = row(self._hint, self._take_back, self._put_right)
        tail = row(self._new, self._solve)
        fill(self, card, aids, self._advice, STRETCH, self._table, self._seats, tail, spacing=6)

    def refresh(self) -> None:
        """Show the game as it now stands, or the turn that is looked back at."""
        game = self._game
        stage = self._game.stage
        position = self._game.position
        if game.reviewed is None:
            roll = game.record[-1].turn.roll if stage in (Stage.MOVING, Stage.WON) and game.record else game.roll
            headline = _headline(game)
            detail = _detail(game)
        else:
            entry = game.record[game.reviewed]
            roll = entry.turn.roll
            headline = f"Turn {game.reviewed + 1}"
            detail = turn_at_the_table(entry.before, entry.turn)
        self._die.setPixmap(icons.die_icon(roll or UNKNOWN).pixmap(_BIG_DIE))
        self._headline.setText(players.named(headline))
        set_text(self._detail, detail if game.fault else players.named(detail), "error" if game.fault else "")
        live = game.reviewed is None
        self._next.setText(game.next_step()[0])
        self._next.setEnabled(not live or stage is not Stage.TO_MOVE or bool(game.hint) or game.must_pass)
        for face, roll in zip(self._faces, position.rules.die, strict=True):
            face.setIcon(icons.die_icon(roll))
            face.setAccessibleName(f"I rolled {roll}")
            face.setToolTip(f"A real die shows this  ({roll[0].upper()})" if len(roll) == 1 or roll.isalpha() else "")
            face.setEnabled(live and game.takes_real_roll)
        # At the table the program's die is not the usual way on.
        set_role(self._next, "" if live and stage is Stage.TO_ROLL and game.seating.at_table else "primary")
        self._die_faces.setVisible(stage is not Stage.PUTTING_RIGHT)
        self._who_is_next.setVisible(stage is Stage.PUTTING_RIGHT)
        for team, each in self._next_teams.items():
            configured(each, visible=team in position.players, checked=team == position.to_move)
        self._hint.setEnabled(live and stage in (Stage.TO_ROLL, Stage.TO_MOVE) and not game.must_pass)
        self._put_right.setEnabled(not game.fault and stage is not Stage.PUTTING_RIGHT)
        self._table.refresh()
        self._take_back.setEnabled(bool(game.record))
        self._solve.setEnabled(not game.fault and not game.position_in_view.winner)
        self._seats.refresh()
        self._advice.setToolTip(plain_tip(players.named(game.advice.summary)) if game.advice else "")
        if game.advice:
            set_text(self._advice, players.named(_hint(game.advice)))
        else:
            set_text(self._advice, "Trying the moves…" if game.awaits_hint else "", "muted")

    def _let_play_next(self, team: str) -> None:
        self._game.put_right(replace(self._game.position, to_move=team))
        self.refresh()

    def _enter_face(self, index: int) -> None:
        self._game.enter_roll(self._game.position.rules.die[index])
