"""The course of a game: who rolls, who moves, and when a bot takes its turn. The moves live in the document."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from random import Random

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from minotaurus.bots import COMPILING, bot_move
from minotaurus.design import first_error, put_right, rolls_of, with_rolls
from minotaurus.files import Project, Puzzle
from minotaurus.game import PASS, UNKNOWN, Entry, Move, Options, Position, Turn
from minotaurus.questions import Advice, advise
from minotaurus.wording import listed
from minotaurus.work import Progress
from minotaurus_editor.window.context import DESIGN, LOSS, SOLVE, Context
from minotaurus_editor.window.game_state import PERSON, Roll
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.losses import Subject, set_up_parts
from minotaurus_editor.window.play.record import recorded
from minotaurus_editor.window.seating import Seating
from minotaurus_editor.window.turns import landing

_MS_BEFORE_A_BOT_ROLLS = 450
_MS_AFTER_A_CAPTURE = 1100


class Stage(Enum):
    """What the game is waiting for."""

    UNPLAYABLE = auto()
    TO_ROLL = auto()
    TO_MOVE = auto()
    BOT = auto()
    PAUSED = auto()
    """A bot is next, and waits to be let go."""
    MOVING = auto()
    WON = auto()
    PUTTING_RIGHT = auto()
    """The pieces are being put where they stand on the real board."""


class Game(QObject):
    """A game in Play mode. Its moves, its waiting roll and its seats are the document's, so saving covers them all."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self._context = context
        self._document = context.document
        self._canvas = context.canvas
        self.random = Random()
        self.record: list[Entry] = []
        self.advice: Advice | None = None
        """The advice on the waiting roll, once a hint has been asked for."""
        self.fault = ""
        """Why no game can be played."""
        self.reviewed: int | None = None
        """The turn that is looked back at."""
        self.paused = True
        self._running = False
        self._recording = False
        self.seating = Seating(context.document)
        self.putting_right = False
        self.wants_hint = False
        """A hint was asked for before the roll, and comes as soon as there is one."""
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(self._start_bot)
        self._job = Job(context.jobs, self)
        self._job.finished.connect(self._take_move)
        self._job.progressed.connect(self._never_wait)
        self._job.failed.connect(self._bot_failed)
        self._document.replaced.connect(self._forget)
        self._document.changed.connect(self._follow_document)

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self._document.position

    @property
    def roll(self) -> str | None:
        """The face that has been rolled and not yet played."""
        roll = self._document.roll
        return roll.face if roll else None

    @property
    def stage(self) -> Stage:
        """What the game is waiting for."""
        if self.fault:
            return Stage.UNPLAYABLE
        if self.putting_right:
            return Stage.PUTTING_RIGHT
        if self._canvas.animating:
            return Stage.MOVING
        if self.position.winner:
            return Stage.WON
        if self.seat(self.position.to_move) != PERSON:
            return Stage.PAUSED if self.paused else Stage.BOT
        return Stage.TO_MOVE if self.roll else Stage.TO_ROLL

    @property
    def position_in_view(self) -> Position:
        """The position after the turn that is looked back at, or else the present one."""
        return self.position if self.reviewed is None else self.record[self.reviewed].put_right

    @property
    def hint(self) -> Turn | None:
        """The advised turn, once a hint has been asked for and found."""
        return self.position.turn(self.roll or "", self.advice.moves[0].move) if self.advice else None

    @property
    def awaits_hint(self) -> bool:
        """Whether a hint is being worked out."""
        return self._job.busy and self.stage is Stage.TO_MOVE

    @property
    def must_pass(self) -> bool:
        """Whether a person is to move, and has no legal move."""
        return self.stage is Stage.TO_MOVE and Options(self.position, self.roll or "").must_pass

    @property
    def takes_real_roll(self) -> bool:
        """Whether a real die's roll can be entered. It may be put right until the move; the program's roll may not."""
        roll = self._document.roll
        return self.stage in (Stage.TO_ROLL, Stage.TO_MOVE) and (roll is None or roll.real_die)

    def next_step(self) -> tuple[str, Callable[[], object]]:
        """The text of the main button, and what it does."""
        if self.reviewed is not None:
            return "Back to the game", self.end_review
        if self.stage is Stage.TO_MOVE:
            if self.hint:
                return "Play the hint", partial(self.play, self.hint)
            return ("Pass", self.pass_turn) if self.must_pass else ("Move on the board", lambda: None)
        steps: dict[Stage, tuple[str, Callable[[], object]]] = {
            Stage.UNPLAYABLE: ("Go to the design", partial(self._context.switch_mode, DESIGN)),
            Stage.TO_ROLL: ("Roll", self.roll_die),
            Stage.PAUSED: ("Let the bots play", self.resume),
            Stage.WON: ("Play again", self.new_game),
            Stage.PUTTING_RIGHT: ("Done", self.toggle_putting_right),
        }
        return steps.get(self.stage, ("Pause", self.pause))

    def take_next_step(self) -> None:
        """Do what the main button offers."""
        _, action = self.next_step()
        action()

    def start(self) -> None:
        """Begin following the document, on entering Play mode."""
        self._running = True
        self._context.jobs.warm_up()
        self._follow_document()

    def stop(self) -> None:
        """Stop the bots and any animation, on leaving Play mode."""
        self._running = False
        self.putting_right = False
        self._halt()

    def seat(self, team: str) -> str:
        """`PERSON` or a bot's name."""
        return self.seating.seat(team)

    def set_seat(self, team: str, seat: str) -> None:
        """Let `PERSON` or the bot of this name play a team."""
        self.seating.choose(team, seat)
        self.pause()

    def toggle_putting_right(self) -> None:
        """Begin or end putting the pieces right."""
        self.putting_right = not self.putting_right
        self.pause()

    def put_right(self, position: Position) -> None:
        """Go on from this position, with all the turns so far. Raises `IllegalMoveError` if no game could."""
        project = put_right(self._document.project, position)
        project.position()
        self.seating.settle()
        self._document.edit(project, "Put right", meant=[Subject.POSITION])

    def set_players(self, players: list[str]) -> None:
        """Begin a new game between these teams."""
        self._begin_anew(replace(self._document.project, moves=()).with_players(players), "Change the players")

    def new_game(self) -> None:
        """Begin again from the position as set up. A head start stays, until the user chooses to remove it."""
        project = self._document.project
        self._begin_anew(replace(project, moves=()), "New game")
        if not project.moves and (parts := set_up_parts(project)):
            removal = "Remove the head start" if len(parts) == 1 and project.setup.heroes else "Remove all that"
            choices = {removal: self._document.reset_position}
            self._context.notices.post(f"Every game starts with {listed(parts)}.", choices, LOSS)

    def review(self, index: int) -> None:
        """Look back at the position after a turn, counted from 0. The bots wait meanwhile."""
        if 0 <= index < len(self.record):
            self._halt()
            self.paused = True
            self.reviewed = index
            self.changed.emit()

    def end_review(self) -> None:
        """Bring the view back to the present position, and tell the panels. Every event in the game does this."""
        self.reviewed = None
        self.changed.emit()

    def solve_from_here(self) -> None:
        """Go to Solve mode with the position in view.

        The solver works on the document's position, so any later turns are taken back.
        """
        kept = len(self.record) if self.reviewed is None else self.reviewed + 1
        taken_back = kept < len(self.record)
        if taken_back:
            self.go_back_to(kept)
        self._hand_over_roll()
        self._context.switch_mode(SOLVE)
        if taken_back:
            self._context.notices.post("The later turns are taken back. Undo brings them back.", topic="game")

    def pause(self) -> None:
        """Make the bots wait."""
        self._halt()
        self.paused = True
        self.end_review()

    def resume(self) -> None:
        """Let the bots play."""
        self.paused = False
        self._carry_on()

    def roll_die(self) -> None:
        """Roll for the person whose turn it is."""
        if self.stage is Stage.TO_ROLL:
            self._roll()
            self._follow_roll()

    def enter_roll(self, roll: str) -> None:
        """Take the roll of a real die."""
        if self.takes_real_roll and roll in self.position.rules.die:
            self._job.drop()
            self._put_on_table(Roll(roll, real_die=True))
            self.advice = None
            self._follow_roll()

    def ask_for_hint(self) -> None:
        """Start working out the best move for the waiting roll, or for the one that comes next."""
        self.wants_hint = self.stage is Stage.TO_ROLL
        if self.stage is Stage.TO_MOVE and not (self.advice or self.awaits_hint or self.must_pass):
            self._job.start(advise, self.position, self.roll)
        self.end_review()

    def pass_turn(self) -> None:
        """Play the waiting roll without a move."""
        if self.roll:
            self.play(self.position.turn(self.roll, PASS))

    def play(self, turn: Turn, animated: bool = True) -> None:
        """Add a turn to the game. If a bot is next, it then goes on."""
        before = self.position
        project = self._document.project
        self._halt()
        self.seating.settle()
        self._document.set_roll(None)
        self.paused = False
        self._recording = True
        moves = (*project.moves, turn)
        try:
            # A person's turn and the bots' replies are one step of undo.
            self._document.edit(replace(project, moves=moves), "Move", merge=f"turn {self._last_own_turn(moves)}")
        finally:
            self._recording = False
        if animated:
            self._canvas.animate(before, turn, self._carry_on)
            self.end_review()
        else:
            self._carry_on()

    def take_back(self) -> None:
        """Go back to a person's last turn, which keeps its roll. Among bots alone, go back one turn."""
        if moves := self._document.project.moves:
            self.go_back_to(self._last_own_turn(moves))

    def go_back_to(self, turns: int) -> None:
        """Take back all but the first so many turns."""
        project = self._document.project
        self._document.edit(replace(project, moves=project.moves[:turns]), "Take back", meant=[Subject.GAME])

    def _roll(self) -> None:
        self._put_on_table(Roll(self.random.choice(self.position.rules.die), real_die=False))

    def _put_on_table(self, roll: Roll) -> None:
        self.seating.settle()
        self._document.set_roll(roll)

    def _follow_roll(self) -> None:
        if self.wants_hint:
            self.ask_for_hint()
        else:
            self.end_review()

    def _hand_over_roll(self) -> None:
        """Solve mode puts the waiting roll in the place of an unknown one. A roll that is given must give way here."""
        project = self._document.project
        mover = self.position.to_move
        first, *later = rolls_of(project).get(mover, [UNKNOWN])
        if self.roll and first != UNKNOWN:
            project = with_rolls(project, mover, [self.roll, *later])
            self._document.edit(project, "Solve from here", meant=[Subject.PUZZLE])

    def _last_own_turn(self, moves: tuple[Turn, ...]) -> int:
        people = {team for team in self.position.players if self.seat(team) == PERSON}
        for index in reversed(range(len(moves))):
            if moves[index].team in people:
                return index
        return len(moves) - 1

    def _begin_anew(self, project: Project, text: str) -> None:
        before = self._document.project
        self._document.edit(project, text, meant=[Subject.GAME])
        self._document.set_roll(None)
        self.putting_right = False
        self.pause()
        if before.moves:
            self._context.notices.post("A new game begins. Undo brings the last one back.", topic="game")

    def _forget(self) -> None:
        self.record = []
        self.reviewed = None
        self.putting_right = False

    def _follow_document(self) -> None:
        if not self._running:
            return
        project = self._document.project
        self.record = recorded(project, self.record)
        if self._recording:
            return
        self.fault = first_error(replace(project, puzzle=Puzzle())) or ""
        self.pause()

    def _halt(self) -> None:
        self._bot_timer.stop()
        self._job.drop()
        self._canvas.stop_animation()
        self.advice = None
        self.wants_hint = False

    def _carry_on(self) -> None:
        if self.stage is Stage.BOT:
            wait = _MS_AFTER_A_CAPTURE if self.record and self.record[-1].victim else _MS_BEFORE_A_BOT_ROLLS
            self._bot_timer.start(round(wait / self._canvas.speed))
        self.end_review()

    def _start_bot(self) -> None:
        position = self.position
        if not self.roll:
            self._roll()
        self._job.start(bot_move, position, self.roll, self.seat(position.to_move), seed=self.random.getrandbits(32))
        self.end_review()

    def _never_wait(self, progress: Progress) -> None:
        """Stop work that waits for the compiler. The strong bot and the advice then give the normal bot's move."""
        if progress.message == COMPILING:
            self._job.stop()
            if self.stage is Stage.BOT:
                news = "The strong bot plays as the normal one while it gets ready, which happens only once."
                self._context.notices.post(news, topic="game")

    def _take_move(self, found: Move | Advice) -> None:
        if isinstance(found, Advice):
            self.advice = found
            self._canvas.reveal(landing(self.hint) if self.hint else ())
            self.end_review()
        elif QApplication.activeModalWidget():
            # A dialog works on the document as it was when it opened, so a move made now would be lost.
            self._bot_timer.start(_MS_BEFORE_A_BOT_ROLLS)
        else:
            self.play(self.position.turn(self.roll or "", found))

    def _bot_failed(self, reason: str) -> None:
        self._context.notices.post(f"The bot found no move: {reason}.", topic="game")
        self.pause()
