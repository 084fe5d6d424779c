"""The course of a game: who rolls, who moves, and when a bot takes its turn. The moves live in the document."""

from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from minotaurus.design.validation import check
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.game.moves import PASS, Move, Turn
from minotaurus.game.position import Position
from minotaurus.play.bots import BOTS, NORMAL, bot_move
from minotaurus.search.story import Entry
from minotaurus_editor.window import settings
from minotaurus_editor.window.play.record import recorded
from minotaurus_editor.window.runner import Runner

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

PERSON = "person"

_MS_BEFORE_A_BOT_ROLLS, _MS_AFTER_A_CAPTURE = 450, 1100


class Stage(Enum):
    UNPLAYABLE = auto()
    TO_ROLL = auto()
    TO_MOVE = auto()
    BOT = auto()
    PAUSED = auto()
    """A bot is next, and waits to be let go."""
    MOVING = auto()
    WON = auto()


class Game(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document, self._canvas = window, window.document, window.canvas
        self.random = Random()
        self.record: list[Entry] = []
        self.roll: str | None = None
        self.hint: Turn | None = None
        self.fault = ""
        """Why no game can be played."""
        self.paused = True
        self._running = self._recording = False
        self._last_seen: Position | None = None
        self._seats: dict[str, object] = settings.recall("seats", {})
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(self._start_bot)
        self._runner = Runner(self)
        self._runner.finished.connect(self._take_bot_move)
        self._runner.failed.connect(self._bot_failed)
        self._document.replaced.connect(self._forget)
        self._document.changed.connect(self._follow_document)

    @property
    def position(self) -> Position:
        return self._document.position

    @property
    def stage(self) -> Stage:
        if self.fault:
            return Stage.UNPLAYABLE
        if self._canvas.animating:
            return Stage.MOVING
        if self.position.winner:
            return Stage.WON
        if self.seat(self.position.to_move) != PERSON:
            return Stage.PAUSED if self.paused else Stage.BOT
        return Stage.TO_MOVE if self.roll else Stage.TO_ROLL

    def start(self) -> None:
        self._running = True
        self._runner.warm_up()
        self._follow_document()

    def stop(self) -> None:
        self._running = False
        self._halt()

    def seat(self, team: str) -> str:
        """`PERSON` or a bot's name. Until seats are chosen, the first to move is a person and the others are bots."""
        chosen = self._seats.get(team)
        if isinstance(chosen, str) and chosen in (PERSON, *BOTS):
            return chosen
        return PERSON if team == self._document.project.start_position().to_move else NORMAL

    def set_seat(self, team: str, seat: str) -> None:
        self._seats = {player: self.seat(player) for player in self.position.players} | {team: seat}
        settings.remember("seats", self._seats)
        self.pause()

    def set_players(self, players: list[str]) -> None:
        self._begin_anew(replace(self._document.project, moves=()).with_players(players), "Change the players")

    def new_game(self) -> None:
        """From the position as set up; or, if no move has been made there, from the labyrinth's opening."""
        project = self._document.project
        setup = project.setup if project.moves else Setup(players=project.setup.players)
        self._begin_anew(replace(project, setup=setup, moves=()), "New game")

    def pause(self) -> None:
        self._halt()
        self.paused = True
        self.changed.emit()

    def resume(self) -> None:
        self.paused = False
        self._carry_on()

    def roll_die(self) -> None:
        if self.stage is Stage.TO_ROLL:
            self.enter_roll(self.random.choice(self.position.rules.die))

    def enter_roll(self, roll: str) -> None:
        """That of a real die. It may be put right until the move is made."""
        if self.stage in (Stage.TO_ROLL, Stage.TO_MOVE) and roll in self.position.rules.die:
            self._runner.drop()
            self.roll, self.hint = roll, None
            self.changed.emit()

    def ask_for_hint(self) -> None:
        if self.stage is Stage.TO_MOVE and not self.hint:
            self._runner.start(bot_move, self.position, self.roll, NORMAL, seed=self.random.getrandbits(32))

    def pass_turn(self) -> None:
        if self.roll:
            self.play(self.position.turn(self.roll, PASS))

    def play(self, turn: Turn) -> None:
        before, project = self.position, self._document.project
        self._halt()
        self.roll, self.paused, self._recording = None, False, True
        moves = (*project.moves, turn)
        try:
            # A person's turn and the bots' replies are one step of undo.
            self._document.edit(replace(project, moves=moves), "Move", merge=f"turn {self._last_own_turn(moves)}")
        finally:
            self._recording = False
        self._canvas.animate(before, turn, self._carry_on)
        self.changed.emit()

    def take_back(self) -> None:
        """To a person's last turn, which keeps its roll; among bots alone, one turn."""
        if moves := self._document.project.moves:
            self.go_back_to(self._last_own_turn(moves))

    def go_back_to(self, turns: int) -> None:
        project = self._document.project
        self._document.edit(replace(project, moves=project.moves[:turns]), "Take back")

    def _last_own_turn(self, moves: tuple[Turn, ...]) -> int:
        people = {team for team in self.position.players if self.seat(team) == PERSON}
        return next((index for index in reversed(range(len(moves))) if moves[index].team in people), len(moves) - 1)

    def _begin_anew(self, project: Project, text: str) -> None:
        before = self._document.project
        self._document.edit(project, text)
        self.roll = None
        self.pause()
        if before.moves:
            self._window.notices.post("A new game begins. Undo brings the last one back.", topic="game")
        elif before.setup.players == project.setup.players and before.setup != project.setup:
            self._window.notices.post("The pieces are back at the start. Undo brings your position back.", topic="game")

    def _forget(self) -> None:
        self.record, self.roll = [], None

    def _follow_document(self) -> None:
        if not self._running:
            return
        project, earlier = self._document.project, self.record
        self.record = recorded(project, earlier)
        last_seen, self._last_seen = self._last_seen, self.position
        if self._recording:
            return
        report = check(replace(project, puzzle=Puzzle()))
        self.fault = "" if report.valid else report.problems[0].message
        undone = earlier[len(self.record) :]
        if undone and undone[0].before == self.position:
            self.roll = undone[0].turn.roll  # A turn that is taken back is played again with the same roll.
        elif last_seen != self.position:
            self.roll = None
        self.pause()

    def _halt(self) -> None:
        self._bot_timer.stop()
        self._runner.drop()
        self._canvas.stop_animation()
        self.hint = None

    def _carry_on(self) -> None:
        if self.stage is Stage.BOT:
            wait = _MS_AFTER_A_CAPTURE if self.record and self.record[-1].victim else _MS_BEFORE_A_BOT_ROLLS
            self._bot_timer.start(round(wait / self._canvas.speed))
        self.changed.emit()

    def _start_bot(self) -> None:
        position = self.position
        self.roll = self.roll or self.random.choice(position.rules.die)
        self._runner.start(bot_move, position, self.roll, self.seat(position.to_move), seed=self.random.getrandbits(32))
        self.changed.emit()

    def _take_bot_move(self, move: Move) -> None:
        turn = self.position.turn(self.roll or "", move)
        if self.stage is not Stage.BOT:
            self.hint = turn
            self._canvas.reveal(turn.path[-1:])
            self.changed.emit()
        elif QApplication.activeModalWidget():
            # A dialog works on the document as it was when it opened, so a move made now would be lost.
            self._bot_timer.start(_MS_BEFORE_A_BOT_ROLLS)
        else:
            self.play(turn)

    def _bot_failed(self, reason: str) -> None:
        self._window.notices.post(f"The bot found no move: {reason}.", topic="game")
        self.pause()
