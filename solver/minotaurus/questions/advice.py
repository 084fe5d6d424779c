"""`advise`: who is winning, and what to play."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from minotaurus.bots.bots import bot_action, check_seed, parse_face
from minotaurus.bots.compiling import NOT_READY, is_ready, wait_until_ready
from minotaurus.bots.players import NORMAL
from minotaurus.bots.shares import Outlook
from minotaurus.errors import check_count
from minotaurus.explain.places import place_of
from minotaurus.explain.reasons import reason
from minotaurus.game.engine import MoveSet
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.question import Question, as_position
from minotaurus.game.steps_left import steps_needed
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.assessing import ASSUMED_PLAY, FACES, MOST_PLAYOUTS, Assessment, Assessor, Effort
from minotaurus.questions.weighing import MOST_ALIKE, WeighedMove, Weighing
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress, StoppedBy
from minotaurus.work.parallel import worker_count

_TURNS_OF_WORK = 4500
"""By default, for the chances: about half a second. Finding the best move takes as long again."""
_OVERTIME = 0.25
"""Seconds past a stop for putting the moves into words."""
_PROOF_TURNS = 5
_PROOF_POSITIONS = 2000


@dataclass(frozen=True, kw_only=True)
class AdvisedMove:
    """One of the moves that `advise` has ranked."""

    move: Move
    chance: Outlook
    """The mover's chance to win the game after it."""
    reason: str
    """What it is good for, such as "captures blue, who was 5 steps from home"."""
    rank: int
    """From 1. Moves that cannot be told apart share one."""
    playouts: int

    def to_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        figures = {"reason": self.reason, "rank": self.rank, "playouts": self.playouts}
        return {"move": str(self.move), **self.chance.to_json(), **figures}


@dataclass(frozen=True, kw_only=True)
class Advice:
    """Each team's chance to win the game from a position, and for a roll the moves of the team to move, ranked."""

    position: Position
    roll: str | None
    shares: Mapping[str, Outlook]
    """Each team's chance to win; with a roll, after the best move."""
    playouts: int
    """Those behind `shares`. With none, the shares are the evaluation's alone."""
    moves: tuple[AdvisedMove, ...] = ()
    """Best first, and among equals the most natural first."""
    every_move: bool = True
    """False if `moves` is a shortlist, as it is for a wall, or where time was short."""
    considered_all: bool = True
    """Whether the shortlist was chosen from all the legal moves."""
    known: bool = True
    """False if the advice was stopped before it had a proof or an estimate. The shares then mean nothing."""
    compiling: bool = False
    """There is no estimate, because the game loop is not compiled yet."""
    seed: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None

    @property
    def proved(self) -> bool:
        """Whether the winner is certain, so that the shares are no estimates."""
        return all(chance.proved for chance in self.shares.values())

    @property
    def shown(self) -> tuple[AdvisedMove, ...]:
        """The moves worth showing to a player: of each rank, the one or two that come to mind first."""
        seen: Counter[int] = Counter()
        shown = []
        for move in self.moves:
            seen[move.rank] += 1
            if seen[move.rank] <= MOST_ALIKE:
                shown.append(move)
        return tuple(shown)

    @property
    def runner_up(self) -> AdvisedMove | None:
        """The second move, if it is as good as the first."""
        return next((move for move in self.moves[1:2] if move.rank == 1), None)

    @property
    def summary(self) -> str:
        """The best move, if there was a roll, and the chances, in words."""
        leader = max(self.shares, key=lambda team: self.shares[team].share)
        if not self.known:
            return NOT_READY if self.compiling else "Stopped before there was an estimate."
        if self.proved:
            said = f"Proved: {leader} {'has won' if self.position.winner else 'wins, whatever is rolled'}."
        else:
            chances = listed([f"{team} {chance}" for team, chance in self.shares.items()])
            method = counted(self.playouts, "playout") if self.playouts else "the evaluation alone"
            said = f"Estimated chances from {method}, if {ASSUMED_PLAY}: {chances}."
        return f"{self._on_best_move()} {said}" if self.moves else said

    def _on_best_move(self) -> str:
        best = self.moves[0]
        if best.move.destination is None:
            return f"{self.position.to_move.capitalize()} has no legal move."
        place = place_of(self.position, best.move)
        said = f"For {self.position.to_move}: {best.move} ({place}), which {best.reason}"
        if self.runner_up:
            return f"{said}; {self.runner_up.move} is about as good."
        if not self.considered_all or not (self.playouts or self.proved):
            return f"{said}; it is the best move found."
        return f"{said}; it is the {'best' if len(self.moves) > 1 else 'only'} move."

    def to_json(self) -> dict[str, Any]:
        """As `minotaurus advise --json` prints it."""
        moves = {"moves": [move.to_json() for move in self.moves], "every_move": self.every_move} if self.roll else {}
        return {
            "shares": {team: chance.to_json() for team, chance in self.shares.items()},
            "playouts": self.playouts,
            "proved": self.proved,
            "assumes": ASSUMED_PLAY,
            "to_move": self.position.to_move,
            "roll": self.roll,
            **moves,
            "summary": self.summary,
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }


def advise(
    position: Position,
    roll: str | int | None = None,
    *,
    seed: int = 0,
    playouts: int | None = None,
    workers: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Advice:
    """Each team's chance to win and, for a roll of the team to move, its moves ranked.

    By default it works for about a second. Given only a time limit, it sharpens the figures until
    then. A win that the solver proves at once needs no playouts.
    """
    position = as_position(position)
    face = None if roll is None else parse_face(roll)
    control = Control(time_limit, progress, cancel)
    workers = worker_count(workers)
    check_seed(seed)
    if playouts is not None:
        check_count("playouts", playouts, MOST_PLAYOUTS)
    if not position.winner:
        refuse_unwinnable(position)
    sharpens = playouts is None and time_limit is not None and math.isfinite(time_limit)
    efforts = _efforts(position, playouts, sharpens)
    if face and not position.winner:
        return advice_on_roll(position, face, control, workers, seed, efforts)

    assessor = Assessor(position, seed, control, workers)
    assessment = Assessment(position, position.state, position.seat)
    with control.until_stopped():
        _prove_winners(position, [assessment], control)
        if assessment.winner is None:
            _wait_for_the_bots(position, control)
            assessor.look_ahead([assessment], 0)
            for effort in efforts:
                control.report(f"playing {counted(effort.playouts, 'playout')}")
                assessor.play_on([assessment], effort.playouts, effort.turns)
    return Advice(
        position=position,
        roll=face,
        shares=assessment.shares,
        playouts=assessment.playouts,
        known=assessment.known,
        compiling=not is_ready(position.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def advice_on_roll(
    position: Position,
    face: str,
    control: Control,
    workers: int,
    seed: int = 0,
    efforts: Iterable[Effort] | None = None,
    also_among: MoveSet | None = None,
) -> Advice:
    """The part of `advise` that ranks the moves, in a game that can be won and is not over.

    The best of the moves `also_among` is weighed as well. That does not change which move comes first.
    """
    weighing = Weighing(position, face, Assessor(position, seed, control, workers))
    order: list[WeighedMove] = []
    with control.until_stopped():
        _wait_for_the_bots(position, control)
        for effort in efforts or _efforts(position):
            if not order:
                weighing.find_moves(effort)
                weighing.put_in_order_of_preference()
                _prove_winners(position, list(weighing.moves.values()), control)
            weighing.play_out(effort)
            if also_among:
                weighing.look_among(also_among, effort)
            order = weighing.order()
            if order[0].chance.proved:
                break
    compiling = not is_ready(position.engine.board)
    if not weighing.moves and (compiling or control.cancelled):
        # A player who will not wait still gets a hint.
        weighing.add([bot_action(position, face, NORMAL, seed)])
    order = order or weighing.order()

    moves = _in_words(position, face, order, control)
    unknown = Assessment(position, position.state, position.seat)
    return Advice(
        position=position,
        roll=face,
        shares=order[0].shares if order else unknown.shares,
        playouts=order[0].playouts if order else 0,
        moves=moves,
        every_move=weighing.holds_all and len(moves) == len(order),
        considered_all=weighing.considered_all,
        known=any(it.known for it in weighing.moves.values()),
        compiling=compiling,
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _wait_for_the_bots(position: Position, control: Control) -> None:
    if not wait_until_ready(position.engine.board, control):
        raise OutOfTime


def _efforts(position: Position, playouts: int | None = None, sharpens: bool = False) -> Iterator[Effort]:
    """The effort that was asked for, or else the default; and to sharpen that, ever greater ones.

    It is a generator also because the default depends on whether the game loop is compiled, which is known only later.
    """
    effort = Effort.costing(_TURNS_OF_WORK, position)
    effort = effort._replace(playouts=playouts or effort.playouts)
    yield effort
    while sharpens and effort.playouts < MOST_PLAYOUTS:
        effort = effort._replace(playouts=min(max(effort.playouts * 3 // 2, FACES), MOST_PLAYOUTS))
        yield effort


def _prove_winners(game: Position, assessments: Sequence[Assessment], control: Control) -> None:
    """Set the `winner` of each position from which a small search proves that a team wins whatever is rolled."""
    tables = game.engine.tables
    least_steps = min(tables.hero_steps(seat, face) for seat in range(len(tables.heroes)) for face in tables.die)
    if not least_steps:
        # A team may roll a face that moves no hero for ever, so no win is sure before it is made.
        return
    position_limit = control.positions + _PROOF_POSITIONS
    for option in assessments:
        position = game.with_state(option.state, game.players[option.to_move])
        for seat, team in enumerate(position.players):
            control.check()
            fewest = max(math.ceil(steps_needed(position, team) / least_steps), 1)
            for turns in range(fewest, _PROOF_TURNS + 1):
                if control.positions >= position_limit:
                    return
                if option.winner is None and _surely_wins(position, team, turns, control, position_limit):
                    option.winner = seat


def _surely_wins(position: Position, team: str, turns: int, control: Control, position_limit: int) -> bool:
    search = IterativeDeepening(Question(position, team, turns=turns), control).search(turns)
    search.position_limit = position_limit
    certain = search.horizon.certain[0]
    with suppress(OutOfEffort):
        return search.decide(0, search.horizon.root, certain).value >= certain
    return False


def _in_words(position: Position, face: str, order: Sequence[WeighedMove], control: Control) -> tuple[AdvisedMove, ...]:
    """The moves with their reasons. On a large board a reason takes long to find, so a stop may leave the worst out."""
    moves: list[AdvisedMove] = []
    with control.overtime(_OVERTIME):
        for action, chance, _, playouts, rank in order:
            if moves and control.should_stop():
                break
            move = AdvisedMove(
                move=position.move_of(face, action),
                chance=chance,
                reason=reason(position, face, action),
                rank=rank,
                playouts=playouts,
            )
            moves.append(move)
    return tuple(moves)
