"""`advise`: who is winning, and what to play."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from minotaurus.bots.bots import check_seed, parse_face, shortlist
from minotaurus.bots.compiling import NOT_READY, is_compiled, is_ready
from minotaurus.bots.shares import Outlook
from minotaurus.errors import check_count
from minotaurus.explain.reasons import reason
from minotaurus.game.engine import NO_ACTION, Action
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.question import Question, as_position
from minotaurus.game.rolls import WALL
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.interceptions import steps_needed
from minotaurus.questions.paired_playouts import MOST_PLAYOUTS, Pace, Playouts, top_up
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy
from minotaurus.work.parallel import worker_count

ASSUMED_PLAY = "everyone plays on as the normal bot does"

_SECONDS_FOR_CHANCES = 0.5
_SECONDS_FOR_A_MOVE = 0.11
"""The default budgets. All of a roll's moves together take about ten times as long as one."""
_MOST_SECONDS_FOR_A_FIRST_LOOK = 3
"""By default, where playouts are so slow that a few for each move would take longer, fewer moves are ranked."""
_OVERTIME = 0.4
"""Seconds past a stop for putting the moves into words."""

_FAVOURITES = 6
"""The normal bot's best few moves, which go into the second round whatever their luck in the first."""
_WALL_MOVES = 24
_MOST_MOVES = 120
_FEWEST_PLAYOUTS = 12
_PROOF_TURNS = 5
_PROOF_POSITIONS = 2000


class _Round(NamedTuple):
    """So many of the leading moves get the playouts divided by `divisor`."""

    divisor: int
    leaders: int


_ROUNDS = (_Round(64, _MOST_MOVES), _Round(12, 10), _Round(3, 5), _Round(1, 2))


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
    """Those behind `shares`. The leading moves get as many each, and the others fewer."""
    moves: tuple[AdvisedMove, ...] = ()
    """Best first. With no playouts, in the normal bot's order."""
    every_move: bool = True
    """False if `moves` is a shortlist, as it is for a wall, or where time was short."""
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
    def known(self) -> bool:
        """False if the advice was stopped before it had a proof or a playout. The shares then mean nothing."""
        return self.proved or self.playouts > 0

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
            said = f"Estimated chances from {counted(self.playouts, 'playout')}, if {ASSUMED_PLAY}: {chances}."
        return f"{self._on_best_move()} {said}" if self.moves else said

    def _on_best_move(self) -> str:
        best = self.moves[0]
        equals = sum(move.rank == 1 for move in self.moves) - 1
        if best.move.destination is None:
            return f"{self.position.to_move.capitalize()} has no legal move."
        said = f"For {self.position.to_move}: {best.move}, which {best.reason}"
        if equals:
            return f"{said}; {counted(equals, 'other move')} cannot be told apart from it."
        if not self.every_move:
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

    # 1. The positions to compare: one after each move, or without a roll the position itself.
    actions: list[Action] = []
    every_move = True
    options = [Playouts(position, seed)]
    if face and not position.winner:
        actions, every_move = _candidates(position, face, seed)
        options = [Playouts(position.after(face, action), seed) for action in actions]

    # 2. Prove what is quickly proved, and play out the rest.
    considered = len(options)
    with control.until_stopped():
        _prove_winners(options, control)
        winners = [option.winner for option in options]
        if None in winners and position.seat not in winners:
            considered = _play_out(options, position.seat, playouts, control, workers)
        elif len(options) > 1 and is_ready(position.engine.board):
            # The best move is proved, and a few playouts put the others in order.
            top_up(options, _FEWEST_PLAYOUTS * 4, control, workers)

    # 3. Rank the moves, and say what each is good for.
    order = _final_order(options[:considered], position.seat)
    best = options[order[0]]
    moves = _ranked(position, face, actions, options, order, control) if face and actions else ()
    return Advice(
        position=position,
        roll=face,
        shares=best.shares,
        playouts=best.games if best.winner is None else 0,
        moves=moves,
        every_move=every_move and len(moves) == len(actions),
        compiling=not is_ready(position.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _candidates(position: Position, face: str, seed: int) -> tuple[list[Action], bool]:
    """The moves to rank, the normal bot's favourites first; and whether that is every legal move."""
    engine = position.engine
    state = position.state
    if is_ready(engine.board) and not is_compiled(engine.board):
        most = _FAVOURITES
    else:
        most = _WALL_MOVES if face == WALL else _MOST_MOVES
    favourites = shortlist(engine, state, position.seat, face, most, seed)
    if not favourites:
        return [NO_ACTION], True
    if face == WALL:
        # Counting the free places is far quicker than listing the legal moves.
        places = accumulate(engine.free_slots(state, lift).bit_count() for lift in engine.lifts(state))
        if any(count > most for count in places):
            return favourites, False
    actions = list(dict.fromkeys([*favourites, *engine.actions(state, position.seat, face)]))
    return actions[:most], len(actions) <= most


def _prove_winners(options: Sequence[Playouts], control: Control) -> None:
    """Set the `winner` of each position from which a small search proves that a team wins whatever is rolled."""
    tables = options[0].position.engine.tables
    least_steps = min(tables.hero_steps(seat, face) for seat in range(len(tables.heroes)) for face in tables.die)
    if not least_steps:
        # A team may roll a face that moves no hero for ever, so no win is sure before it is made.
        return
    position_limit = control.positions + _PROOF_POSITIONS
    for option in options:
        position = option.position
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


def _play_out(options: Sequence[Playouts], seat: int, playouts: int | None, control: Control, workers: int) -> int:
    """Play the playouts that were asked for, or the default number, or ever more until the time limit.

    The result is how many of the options were played out, which is fewer than all only if playouts are very slow.
    """
    if playouts:
        _play_rounds(options, seat, playouts, control, workers)
        return len(options)
    pace = Pace([next(option for option in options if option.winner is None)])
    wanted = pace.affordable(_SECONDS_FOR_A_MOVE if len(options) > 1 else _SECONDS_FOR_CHANCES, control, workers)
    if not wanted:
        return len(options)
    if math.isfinite(control.deadline):
        while _play_rounds(options, seat, wanted, control, workers) and wanted < MOST_PLAYOUTS:
            wanted = min(wanted * 3 // 2 + 1, MOST_PLAYOUTS)
        return len(options)
    seconds_a_move = min(wanted, _FEWEST_PLAYOUTS) * pace.seconds_a_game
    if len(options) * seconds_a_move > _MOST_SECONDS_FOR_A_FIRST_LOOK:
        options = options[: max(int(_MOST_SECONDS_FOR_A_FIRST_LOOK / seconds_a_move), _FAVOURITES)]
    _play_rounds(options, seat, wanted, control, workers)
    return len(options)


def _play_rounds(options: Sequence[Playouts], seat: int, playouts: int, control: Control, workers: int) -> bool:
    """Successive halving: every move gets a few playouts, and ever fewer leaders ever more. False if it was stopped."""
    for number, (divisor, leaders) in enumerate(_ROUNDS):
        games = min(max(playouts // divisor, _FEWEST_PLAYOUTS), playouts)
        control.report(f"playing {counted(games, 'playout')} for each of the leading moves", number / len(_ROUNDS))
        # The normal bot's own move is the yardstick of the others, so it is always a round ahead.
        if not top_up(options[:1], min(games * 4, playouts), control, workers):
            return False
        entrants = list(options[:_FAVOURITES]) if number == 1 else []
        while True:
            leading = [options[index] for index in _by_chance(options, seat)[:leaders]]
            entrants = [it for it in dict.fromkeys(entrants + leading) if it.games < games and it.winner is None]
            if not entrants:
                break
            target = games
            if number > 0:
                # A move that a few lucky playouts put among the leaders gets a few more before it gets all.
                fewest = min(entrant.games for entrant in entrants)
                target = min(max(4 * fewest, _FEWEST_PLAYOUTS), games)
            if not top_up(entrants, target, control, workers):
                return False
    return True


def _by_chance(options: Sequence[Playouts], seat: int) -> list[int]:
    """The options' indexes, the best for the seat first."""

    def merit(index: int) -> tuple[float, float, int]:
        chance = options[index].chance(seat, options[0])
        # A proved win comes before an estimate of 100%, and a proved loss after one of 0%.
        certainty = chance.share - 0.5 if chance.proved else 0.0
        return chance.share, certainty, options[index].games

    return sorted(range(len(options)), key=merit, reverse=True)


def _final_order(options: Sequence[Playouts], seat: int) -> list[int]:
    """As `_by_chance`, but never led by a move that only had luck in a few playouts before a stop."""
    order = _by_chance(options, seat)
    most = max(option.games for option in options)
    first = next(index for index in order if options[index].winner == seat or options[index].games * 4 >= most)
    order.remove(first)
    return [first, *order]


def _ranked(
    position: Position,
    face: str,
    actions: Sequence[Action],
    options: Sequence[Playouts],
    order: Sequence[int],
    control: Control,
) -> tuple[AdvisedMove, ...]:
    """The moves in that order. On a large board a reason takes long to find, so a stop may leave the worst out."""
    seat = position.seat
    moves: list[AdvisedMove] = []
    rank = 1
    first_of_rank = options[order[0]]
    with control.overtime(_OVERTIME):
        for index in order:
            if moves and control.should_stop():
                break
            option = options[index]
            if first_of_rank.beats(option, seat):
                rank += 1
                first_of_rank = option
            move = AdvisedMove(
                move=position.move_of(face, actions[index]),
                chance=option.chance(seat, options[0]),
                reason=reason(position, face, actions[index]),
                rank=rank,
                playouts=option.games,
            )
            moves.append(move)
    return tuple(moves)
