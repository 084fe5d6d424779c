"""`recap`: how a saved game went, turn by turn, by the same playouts as the advice."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from minotaurus.bots.bots import check_seed, shortlist
from minotaurus.bots.compiling import NOT_READY, is_ready
from minotaurus.bots.shares import Change, Outlook
from minotaurus.errors import InputError, check_count
from minotaurus.explain.reasons import reason, turn_in_words
from minotaurus.files.project import Project, as_project
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import SKIP
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.advice import ASSUMED_PLAY
from minotaurus.questions.paired_playouts import MOST_PLAYOUTS, Pace, Playouts, top_up
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress, StoppedBy
from minotaurus.work.parallel import worker_count

LEAST_COST = 0.02
"""A move that gives away less of a chance than this is no mistake."""
STRICT_ERRORS = 3.1
"""Standard errors beyond which a cost or a swing is no noise. Luck gets that far once in a thousand turns."""
LEAST_SWING = 0.08
MOST_TURNING_POINTS = 5

_SECONDS_OF_WORK = 2.5
"""The default budget for the chart. The search for better moves takes about three times that."""
_CHALLENGERS = 6
_MOST_DOUBLINGS = 3
_MOST_DEFAULT_PLAYOUTS = 2000
_NO_LOSS = Change(0.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class RecapTurn:
    """One turn of a saved game: what was played, the chances after it, and whether it was a mistake."""

    before: Position
    turn: Turn
    """With its path."""
    sentence: str
    shares: Mapping[str, Outlook]
    """After the move."""
    judged: bool
    """False if the recap was stopped before it looked for a better move."""
    better: Move | None = None
    """Only where the move was a mistake: one that is better beyond the noise."""
    better_reason: str = ""
    loss: Change = _NO_LOSS
    """The mover's chance that the mistake gave away."""

    @property
    def cost(self) -> float:
        """The estimate of `loss`, from 0 to 1."""
        return self.loss.mean

    @property
    def verdict(self) -> str:
        """What a mistake cost and what was better, in words. Empty for any other move."""
        if not self.better:
            return ""
        points = f"{self.cost * 100:.0f} points ({self.loss.low * 100:.0f} to {self.loss.high * 100:.0f})"
        return f"That cost {points}. Better was {self.better}, which {self.better_reason}."

    def to_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        return {
            **self.turn.to_json(),
            "sentence": self.sentence,
            "shares": {team: chance.to_json() for team, chance in self.shares.items()},
            "judged": self.judged,
            "better": str(self.better) if self.better else None,
            "better_reason": self.better_reason or None,
            "cost": round(self.cost, 4),
            "cost_low": round(self.loss.low, 4),
            "cost_high": round(self.loss.high, 4),
        }


class Causes(NamedTuple):
    """What took a team's chance from the start to the end. A choice counts against what the normal bot would do."""

    die: Change
    own_choices: Change
    others_choices: Change


@dataclass(frozen=True, kw_only=True)
class Recap:
    """How a saved game went: the chances turn by turn, its turning points and mistakes, and what decided it."""

    start: Mapping[str, Outlook]
    """The chances before the first turn."""
    turns: tuple[RecapTurn, ...]
    turning_points: tuple[int, ...]
    """Indexes into `turns`, rising: the largest swings of the chances."""
    winner: str | None
    causes: Mapping[str, Causes]
    """Empty if the recap was stopped too soon."""
    die_share: float | None
    """The die's part in all the swings, by their squares; the rest is the choices'."""
    playouts: int
    """For each turn."""
    compiling: bool
    """There is no estimate, because the game loop is not compiled yet."""
    seed: int
    seconds: float
    stopped_by: StoppedBy | None

    @property
    def mistakes(self) -> tuple[int, ...]:
        """Indexes into `turns` of those that have a `better` move."""
        return tuple(index for index, turn in enumerate(self.turns) if turn.better)

    def swing(self, index: int) -> str:
        """Whose chance a turn changed most, in words."""
        before = self.turns[index - 1].shares if index else self.start
        after = self.turns[index].shares
        team = max(after, key=lambda team: (round(abs(after[team].share - before[team].share), 9), after[team].share))
        verb = "rises" if after[team].share > before[team].share else "falls"
        return f"{team.capitalize()}'s chance {verb} from {before[team].share:.0%} to {after[team].share:.0%}."

    @property
    def summary(self) -> str:
        """The result, the die's part in it and the mistakes, in words."""
        length = counted(len(self.turns), "turn")
        said = [f"{self.winner.capitalize()} won after {length}." if self.winner else f"Nobody has won after {length}."]
        if not self.playouts:
            return f"{said[0]} {NOT_READY if self.compiling else 'The recap was stopped before it had an estimate.'}"
        if self.die_share is not None:
            said.append(f"About {self.die_share:.0%} of the swings were the die's, and the rest the choices'.")
        movers = [self.turns[index].turn.team for index in self.mistakes]
        counts = [f"{team} {movers.count(team)}" for team in self.start if team in movers]
        judged = sum(turn.judged for turn in self.turns)
        among = f", in the {judged} turns judged before the recap was stopped" if judged < len(self.turns) else ""
        said.append(f"Mistakes beyond the noise{among}: {listed(counts) if counts else 'none'}.")
        return " ".join([*said, f"These are estimates from {self.playouts:,} playouts a turn, if {ASSUMED_PLAY}."])

    def to_json(self) -> dict[str, Any]:
        """As `minotaurus recap --json` prints it."""
        return {
            "turns": [turn.to_json() for turn in self.turns],
            "turning_points": list(self.turning_points),
            "mistakes": list(self.mistakes),
            "start": {team: chance.to_json() for team, chance in self.start.items()},
            "winner": self.winner,
            "causes": {
                team: {name: change.to_json() for name, change in causes._asdict().items()}
                for team, causes in self.causes.items()
            },
            "die_share": None if self.die_share is None else round(self.die_share, 3),
            "playouts": self.playouts,
            "assumes": ASSUMED_PLAY,
            "summary": self.summary,
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }


class _ToldTurn(NamedTuple):
    before: Position
    turn: Turn
    sentence: str
    after: Position


class _Mistake(NamedTuple):
    better: Move
    reason: str
    loss: Change


class _Judgement(NamedTuple):
    bots_move: Playouts
    """Of the position after the normal bot's move, which may be the one played."""
    mistake: _Mistake | None


def recap(
    project: Project,
    *,
    seed: int = 0,
    playouts: int | None = None,
    workers: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Recap:
    """Go over the project's saved game, with `playouts` for each turn; by default, as many as take some seconds.

    A rough chart comes first, then a fine one, then the mistakes, so a recap that is stopped still has every turn.
    """
    project = as_project(project)
    control = Control(time_limit, progress, cancel)
    workers = worker_count(workers)
    check_seed(seed)
    if playouts is not None:
        check_count("playouts", playouts, MOST_PLAYOUTS // 100)
    if not project.moves:
        raise InputError("there is no saved game to go over: play one in the editor and save it, or list [game] moves")
    winner = project.position().winner
    start = project.start_position()
    refuse_unwinnable(start)

    # 1. Tell the turns. That must be done in any case, so it comes out of the time for playouts.
    told = _tell(project)
    # Playouts from different turns roll the same at each later turn of the game, which steadies the chart.
    positions = [start, *(turn.after for turn in told)]
    chart = [Playouts(position, seed, first_turn=number) for number, position in enumerate(positions)]

    # 2. Chart the chances, and then look for a better move on each turn.
    judgements: list[_Judgement] = []
    with control.until_stopped():
        control.check()
        games = playouts or Pace(chart).affordable(_SECONDS_OF_WORK, control, workers, _MOST_DEFAULT_PLAYOUTS)
        for divisor in (16, 4, 1):
            control.report("charting the chances", 0.25 / divisor / 4)
            _play(chart, math.ceil(games / divisor), control, workers)
        for index, turn in enumerate(told):
            control.check()
            control.report(f"judging turn {index + 1} of {len(told)}", 0.25 + 0.75 * index / len(told))
            judgements.append(_judge(turn.before, turn.turn, chart[index + 1], games, control, workers))

    # 3. Sum up.
    played = min(point.games for point in chart if point.winner is None)
    causes = {}
    die_share = None
    if len(judgements) == len(told):
        bots_moves = [judgement.bots_move for judgement in judgements]
        causes = {team: _causes(chart, bots_moves, seat, played) for seat, team in enumerate(start.players)}
        die_share = _die_share(chart, bots_moves)
    return Recap(
        start=chart[0].shares,
        turns=tuple(_recap_turn(*parts) for parts in zip_longest(told, chart[1:], judgements)),
        turning_points=_turning_points(chart) if played else (),
        winner=winner,
        causes=causes,
        die_share=die_share,
        playouts=played,
        compiling=not is_ready(start.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _tell(project: Project) -> list[_ToldTurn]:
    """The saved game's turns, which the project has already found legal."""
    told = []
    before = project.start_position()
    for roll, action in project.replay().actions:
        turn = before.turn_of(roll, action)
        after = before.after(roll, action)
        told.append(_ToldTurn(before, turn, turn_in_words(before, turn, action), after))
        before = after
    return told


def _recap_turn(told: _ToldTurn, after: Playouts, judgement: _Judgement | None) -> RecapTurn:
    mistake = judgement.mistake if judgement else None
    return RecapTurn(
        before=told.before,
        turn=told.turn,
        sentence=told.sentence,
        shares=after.shares,
        judged=judgement is not None,
        better=mistake.better if mistake else None,
        better_reason=mistake.reason if mistake else "",
        loss=mistake.loss if mistake else _NO_LOSS,
    )


def _play(positions: Sequence[Playouts], games: int, control: Control, workers: int) -> None:
    """As `top_up`, but a stop raises. No games at all means that judging the pace was stopped."""
    if not games or not top_up(positions, games, control, workers):
        raise OutOfTime


def _judge(before: Position, turn: Turn, played: Playouts, games: int, control: Control, workers: int) -> _Judgement:
    """Hold the move that led to `played` against the normal bot's favourite moves."""
    seat = before.seat
    roll = turn.roll
    seed = played.series.seed
    first_turn = played.series.first_turn
    if roll == SKIP or played.winner == seat:
        return _Judgement(played, None)
    favourites = shortlist(before.engine, before.state, seat, roll, _CHALLENGERS, seed)
    challengers = {
        action: Playouts(before.after(roll, action), seed, first_turn)
        for action in favourites
        if before.move_of(roll, action) != turn.move
    }
    if not challengers:
        return _Judgement(played, None)

    bots_move = challengers.get(favourites[0], played)
    _play([bots_move], games, control, workers)
    _play(list(challengers.values()), math.ceil(games / 4), control, workers)
    best = max(challengers, key=lambda action: challengers[action].lead(played, seat).low)
    if challengers[best].lead(played, seat).mean < LEAST_COST:
        return _Judgement(bots_move, None)

    # The games that picked the challenger flatter it, so it must win again on fresh ones.
    challenger = Playouts(challengers[best].position, seed + 1, first_turn)
    defender = Playouts(played.position, seed + 1, first_turn)
    for doublings in range(_MOST_DOUBLINGS + 1):
        _play([challenger, defender], games * 2**doublings, control, workers)
        lead = challenger.lead(defender, seat)
        if lead.mean >= max(STRICT_ERRORS * lead.error, LEAST_COST):
            return _Judgement(bots_move, _Mistake(before.move_of(roll, best), reason(before, roll, best), lead))
        # Twice the games are worth playing only for a lead that is on its way to being beyond the noise.
        if lead.mean < max((1.2 + 0.5 * doublings) * lead.error, LEAST_COST):
            break
    return _Judgement(bots_move, None)


def _turning_points(chart: Sequence[Playouts]) -> tuple[int, ...]:
    seats = range(len(chart[0].position.players))
    swings: dict[int, float] = {}
    for index, (before, after) in enumerate(pairwise(chart)):
        swing = max((after.lead(before, seat) for seat in seats), key=lambda change: abs(change.mean))
        if abs(swing.mean) >= max(STRICT_ERRORS * swing.error, LEAST_SWING):
            swings[index] = abs(swing.mean)
    # A favourite's last step home turns nothing.
    last_turn = len(chart) - 2
    if chart[-1].winner is not None and swings.get(last_turn, 1) < 0.5 and len(swings) > 1:
        del swings[last_turn]
    rising = sorted(swings, key=lambda index: swings[index])
    return tuple(sorted(rising[-MOST_TURNING_POINTS:]))


def _causes(chart: Sequence[Playouts], bots_moves: Sequence[Playouts], seat: int, games: int) -> Causes:
    """A roll takes the chances to those after the normal bot's move, and the choice from there to the move played."""
    die = [0] * games
    own = [0] * games
    others = [0] * games
    for (before, after), bots_move in zip(pairwise(chart), bots_moves, strict=True):
        choices = own if before.position.seat == seat else others
        before_roll = before.wins(seat, games)
        after_roll = bots_move.wins(seat, games)
        after_choice = after.wins(seat, games)
        for game in range(games):
            die[game] += after_roll[game] - before_roll[game]
            choices[game] += after_choice[game] - after_roll[game]
    return Causes(Change.of(die), Change.of(own), Change.of(others))


def _die_share(chart: Sequence[Playouts], bots_moves: Sequence[Playouts]) -> float | None:
    die = _squared_swings(chart[:-1], bots_moves)
    choices = _squared_swings(bots_moves, chart[1:])
    return die / (die + choices) if die + choices else None


def _squared_swings(befores: Sequence[Playouts], afters: Sequence[Playouts]) -> float:
    total = 0.0
    for before, after in zip(befores, afters, strict=True):
        if before is after:
            continue
        for seat in range(len(before.position.players)):
            change = after.lead(before, seat)
            # Noise alone makes a swing's square larger, by the square of its standard error.
            total += change.mean**2 - change.error**2
    return max(total, 0.0)
