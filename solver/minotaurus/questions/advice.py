"""`advise`: who is winning, and what to play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from minotaurus.bots.bots import check_seed, parse_face, shortlist
from minotaurus.bots.compiling import NOT_READY, is_compiled, is_ready
from minotaurus.bots.shares import Outlook
from minotaurus.errors import check_count
from minotaurus.explain.reasons import reason
from minotaurus.game.engine import NO_ACTION, Action
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.question import Question, as_position
from minotaurus.game.rolls import UNKNOWN, WALL
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.chances import MOST_PLAYOUTS, Playouts, affordable, top_up
from minotaurus.questions.interceptions import steps_needed
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy
from minotaurus.work.parallel import worker_count

ASSUMED_PLAY = "everyone plays on as the normal bot does"

_SECONDS_FOR_CHANCES = 0.5
_SECONDS_FOR_A_MOVE = 0.11
"""The default budgets. A roll's moves take about ten times the second in all."""
_FAVOURITES = 6
_WALL_MOVES = 24
_MOST_MOVES = 120
"""The normal bot's best few skip the first heat. Of the wall moves only its shortlist is ranked."""
_HEATS = ((64, _MOST_MOVES), (12, 10), (3, 5), (1, 2))
"""By what the playouts are divided, and for how many of the leading moves."""
_FEWEST_PLAYOUTS = 12
_PROOF_TURNS = 5
_PROOF_POSITIONS = 2000


@dataclass(frozen=True, kw_only=True)
class AdvisedMove:
    move: Move
    chance: Outlook
    """The mover's, after it."""
    reason: str
    rank: int
    """From 1. Moves that cannot be told apart share one."""
    playouts: int

    def to_json(self) -> dict[str, Any]:
        figures = {"reason": self.reason, "rank": self.rank, "playouts": self.playouts}
        return {"move": str(self.move), **self.chance.to_json(), **figures}


@dataclass(frozen=True, kw_only=True)
class Advice:
    position: Position
    roll: str | None
    shares: Mapping[str, Outlook]
    """Each team's chance to win; with a roll, after the best move."""
    playouts: int
    """Those behind `shares`. The leading moves get as many each, and the others fewer."""
    moves: tuple[AdvisedMove, ...] = ()
    """Best first. With no playouts, in the normal bot's order."""
    every_move: bool = True
    """False if `moves` is a shortlist, as it is for a wall."""
    compiling: bool = False
    """There is no estimate, because the game loop is not compiled yet."""
    seed: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None

    @property
    def proved(self) -> bool:
        return all(chance.proved for chance in self.shares.values())

    @property
    def known(self) -> bool:
        return self.proved or self.playouts > 0

    @property
    def summary(self) -> str:
        leader = max(self.shares, key=lambda team: self.shares[team].share)
        if not self.known:
            return NOT_READY if self.compiling else "Stopped before there was an estimate."
        if self.proved:
            said = f"Proved: {leader} {'has won' if self.position.winner else 'wins, whatever is rolled'}."
        else:
            chances = listed([f"{team} {chance}" for team, chance in self.shares.items()])
            said = f"Estimated chances from {counted(self.playouts, 'playout')}, if {ASSUMED_PLAY}: {chances}."
        return f"{self._on_best_move()} {said}" if self.moves else said

    def _on_best_move(self) -> str:
        best = self.moves[0]
        equals = sum(move.rank == 1 for move in self.moves) - 1
        if best.move.destination is None:
            return f"{self.position.to_move.capitalize()} has no legal move."
        said = f"For {self.position.to_move}: {best.move}, which {best.reason}"
        if not equals:
            return (
                f"{said}; it is the {'best' if len(self.moves) > 1 else 'only'} move{' found' * (not self.every_move)}."
            )
        return f"{said}; {counted(equals, 'other move')} cannot be told apart from it."

    def to_json(self) -> dict[str, Any]:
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

    By default it plays as many playouts as take about a second. Given only a time limit, it sharpens the figures until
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
    actions, every_move = _candidates(position, face, seed) if face and not position.winner else ([], True)
    options = [Playouts(position.after(face, action), seed) for action in actions if face] or [Playouts(position, seed)]
    with control.until_stopped():
        _prove(options, control)
        if any(option.winner is None for option in options) and position.seat not in [it.winner for it in options]:
            open_ended = playouts is None and control.deadline < float("inf")
            seconds = _SECONDS_FOR_A_MOVE if len(options) > 1 else _SECONDS_FOR_CHANCES
            wanted = playouts or affordable(options[:1], seconds, control, workers)
            while wanted and _race(options, position.seat, wanted, control, workers) and open_ended:
                wanted = wanted < MOST_PLAYOUTS and min(wanted * 3 // 2 + 1, MOST_PLAYOUTS)
        elif len(options) > 1 and is_ready(position.engine.board):
            top_up(options, _FEWEST_PLAYOUTS * 4, control, workers)
    order = _in_order(options, position.seat, settled_first=True)
    best = options[order[0]]
    advice = Advice(
        position=position,
        roll=face,
        shares=best.shares,
        playouts=0 if best.winner is not None else best.games,
        every_move=every_move,
        compiling=not is_ready(position.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )
    return replace(advice, moves=_ranked(position, face, actions, options, order)) if face and actions else advice


def _candidates(position: Position, face: str, seed: int) -> tuple[list[Action], bool]:
    """The normal bot's favourites first; and whether that is every legal move."""
    engine = position.engine
    state = position.state
    seat = position.seat
    most = _WALL_MOVES if face == WALL else _MOST_MOVES
    if is_ready(engine.board) and not is_compiled(engine.board):
        most = _FAVOURITES
    liked = shortlist(engine, state, seat, face, most, seed) or [NO_ACTION]
    if face == WALL and liked != [NO_ACTION]:
        places = accumulate(engine.free_slots(state, lift).bit_count() for lift in engine.lifts(state))
        if any(count > most for count in places):
            return liked, False
    actions = list(dict.fromkeys([*liked, *(() if liked == [NO_ACTION] else engine.actions(state, seat, face))]))
    return actions[:most], len(actions) <= most


def _prove(options: Sequence[Playouts], control: Control) -> None:
    """With a face that moves no hero, a team may roll it for ever, so no win is sure before it is made."""
    tables = options[0].position.engine.tables
    last_position = control.positions + _PROOF_POSITIONS
    least = min(tables.hero_steps(seat, face) for seat in range(len(tables.heroes)) for face in tables.die)
    for option in options if least else ():
        position = option.position
        for seat, team in enumerate(position.players):
            fewest = max(-(-steps_needed(position, team) // least), 1)
            for turns in range(fewest, _PROOF_TURNS + 1):
                if option.winner is None and control.positions < last_position:
                    question = Question(position, team, dict.fromkeys(position.players, (UNKNOWN,) * turns))
                    search = IterativeDeepening(question, control).search(turns)
                    search.last_position, certain = last_position, search.horizon.certain[0]
                    with suppress(OutOfEffort):
                        if search.decide(0, search.horizon.root, certain).value >= certain:
                            option.winner = seat


def _race(options: Sequence[Playouts], seat: int, playouts: int, control: Control, workers: int) -> bool:
    """Every move gets a few playouts, and the leaders ever more. False if it was stopped."""
    for heat, (divisor, leaders) in enumerate(_HEATS):
        games = min(max(playouts // divisor, _FEWEST_PLAYOUTS), playouts)
        control.report(f"playing {counted(games, 'playout')} for each of the leading moves", heat / len(_HEATS))
        # The normal bot's own move is the yardstick of the others, so it is always a heat ahead.
        ahead = min(games * 4, playouts)
        if not top_up(options[:1], ahead, control, workers):
            return False
        entered = list(options[:_FAVOURITES]) if heat == 1 else []
        while entered := [
            option
            for option in dict.fromkeys([*entered, *(options[it] for it in _in_order(options, seat)[:leaders])])
            if option.games < games and option.winner is None
        ]:
            # One that only a few lucky playouts put among the leaders gets a few more before it gets all.
            fewest = min(option.games for option in entered)
            if not top_up(entered, min(max(4 * fewest, _FEWEST_PLAYOUTS) if heat else games, games), control, workers):
                return False
    return True


def _in_order(options: Sequence[Playouts], seat: int, settled_first: bool = False) -> list[int]:
    """Indexes, best first. With `settled_first`, a race that was cut short is led by a move that ran all of it."""

    def merit(index: int) -> tuple[float, ...]:
        chance = options[index].chance(seat, options[0])
        return chance.share, chance.proved * (chance.share - 0.5), options[index].games

    order = sorted(range(len(options)), key=merit, reverse=True)
    if settled_first:
        most = max(option.games for option in options)
        first = next(index for index in order if options[index].winner == seat or options[index].games * 4 >= most)
        order.sort(key=first.__ne__)
    return order


def _ranked(
    position: Position, face: str, actions: Sequence[Action], options: Sequence[Playouts], order: Sequence[int]
) -> tuple[AdvisedMove, ...]:
    moves = []
    rank = 1
    leader = options[order[0]]
    seat = position.seat
    for index in order:
        option = options[index]
        if leader.beats(option, seat):
            rank = rank + 1
            leader = option
        move = position.move_of(face, actions[index])
        why = reason(position, face, actions[index])
        chance = option.chance(seat, options[0])
        moves.append(AdvisedMove(move=move, chance=chance, reason=why, rank=rank, playouts=option.games))
    return tuple(moves)
