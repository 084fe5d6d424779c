"""`recap`: how a saved game went, turn by turn, by the same playouts as the advice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from minotaurus.bots.bots import check_seed, shortlist
from minotaurus.bots.compiling import NOT_READY, is_ready
from minotaurus.bots.shares import Change, Outlook
from minotaurus.errors import InputError, check_count
from minotaurus.explain.reasons import reason, sentence
from minotaurus.files.project import Project, as_project
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import SKIP
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.advice import ASSUMED_PLAY
from minotaurus.questions.chances import MOST_PLAYOUTS, Playouts, affordable, top_up
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy
from minotaurus.work.parallel import worker_count

LEAST_COST = 0.02
STRICT = 3.1
"""Standard errors beyond which a cost or a swing is no noise. Luck gets that far once in a thousand turns."""
LEAST_SWING = 0.08
MOST_TURNING_POINTS = 5

_SECONDS_OF_WORK = 2.5
"""The default budget for the chart. The search for better moves takes about three times that."""
_CHALLENGERS = 6
_MOST_DOUBLINGS = 3


@dataclass(frozen=True, kw_only=True)
class RecapTurn:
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
    loss: Change = Change(0.0, 0.0)  # noqa: RUF009
    """The mover's chance that the mistake gave away."""

    @property
    def cost(self) -> float:
        return self.loss.mean

    @property
    def verdict(self) -> str:
        """On a mistake; else empty."""
        points = f"{self.cost * 100:.0f} points ({self.loss.low * 100:.0f} to {self.loss.high * 100:.0f})"
        return f"That cost {points}. Better was {self.better}, which {self.better_reason}." if self.better else ""

    def to_json(self) -> dict[str, Any]:
        return {
            **self.turn.to_json(),
            "sentence": self.sentence,
            "shares": {team: chance.to_json() for team, chance in self.shares.items()},
            "judged": self.judged,
            "better": self.better and str(self.better),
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
    seed: int
    seconds: float
    stopped_by: StoppedBy | None

    @property
    def mistakes(self) -> tuple[int, ...]:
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
        length = counted(len(self.turns), "turn")
        said = [f"{self.winner.capitalize()} won after {length}." if self.winner else f"Nobody has won after {length}."]
        if not self.playouts:
            return f"{said[0]} {NOT_READY if self.compiling else 'The recap was stopped before it had an estimate.'}"
        if self.die_share is not None:
            said.append(f"About {self.die_share:.0%} of the swings were the die's, and the rest the choices'.")
        movers = [self.turns[index].turn.team for index in self.mistakes]
        counts = [f"{team} {movers.count(team)}" for team in self.start if team in movers]
        judged = sum(turn.judged for turn in self.turns)
        among = f", in the {judged} turns judged before the recap was stopped" * (judged < len(self.turns))
        said.append(f"Mistakes beyond the noise{among}: {listed(counts) if counts else 'none'}.")
        return " ".join([*said, f"These are estimates from {self.playouts:,} playouts a turn, if {ASSUMED_PLAY}."])

    def to_json(self) -> dict[str, Any]:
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
            "die_share": self.die_share and round(self.die_share, 3),
            "playouts": self.playouts,
            "assumes": ASSUMED_PLAY,
            "summary": self.summary,
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }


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
    """Goes over the project's saved game, with `playouts` for each turn; by default, as many as take some seconds.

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
    entries = entries_of(start, project.moves)
    # Playouts from different turns roll the same at each later turn of the game, which steadies the chart.
    chart = [Playouts(at, seed, turn) for turn, at in enumerate([start, *(entry.after for entry in entries)])]
    usual: list[Playouts] = []
    mistakes: dict[int, tuple[Move, str, Change] | None] = {}
    with control.until_stopped():
        games = playouts or affordable(chart, _SECONDS_OF_WORK, control, workers, most=2000)
        for part in (16, 4, 1) if games else ():
            control.report("charting the chances", 0.25 / part / 4)
            top_up(chart, -(-games // part), control, workers)
        for index, entry in enumerate(entries if games else ()):
            control.check()
            control.report(f"judging turn {index + 1} of {len(entries)}", 0.25 + 0.75 * index / len(entries))
            bots_choice, mistakes[index] = _judge(entry.before, entry.turn, chart[index + 1], games, control, workers)
            usual.append(bots_choice)

    turns = []
    for index, (before, turn, _) in enumerate(entries):
        better, why, loss = mistakes.get(index) or (None, "", Change(0.0, 0.0))
        turns.append(
            RecapTurn(
                before=before,
                turn=before.turn(turn.roll, turn.move),
                sentence=sentence(before, turn),
                shares=chart[index + 1].shares,
                judged=index in mistakes,
                better=better,
                better_reason=why,
                loss=loss,
            )
        )
    played = min(point.games for point in chart if point.winner is None)
    whole = len(usual) == len(entries)
    return Recap(
        start=chart[0].shares,
        turns=tuple(turns),
        turning_points=_turning_points(chart) if played else (),
        winner=winner,
        causes={team: _causes(chart, usual, seat, played) for seat, team in enumerate(start.players) if whole},
        die_share=_die_share(chart, usual) if whole else None,
        playouts=played,
        compiling=not is_ready(start.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _judge(
    before: Position, turn: Turn, played: Playouts, games: int, control: Control, workers: int
) -> tuple[Playouts, tuple[Move, str, Change] | None]:
    """The playouts of the normal bot's move; and if the move played was a mistake, a better one, why, and the cost."""
    seat = before.seat
    roll = turn.roll
    seed = played.series.seed
    number = played.series.first_turn
    actions = [] if roll == SKIP else shortlist(before.engine, before.state, seat, roll, _CHALLENGERS, seed)
    rivals = {action: Playouts(before.after(roll, action), seed, number) for action in actions}
    rivals = {action: it for action, it in rivals.items() if before.move_of(roll, action) != turn.move}
    usual = rivals.get(actions[0], played) if actions else played

    def play(options: Sequence[Playouts], count: int) -> None:
        if not top_up(options, count, control, workers):
            control.check()

    if played.winner == seat or not rivals:
        return played, None
    play([usual], games)
    play(list(rivals.values()), -(-games // 4))
    best = max(rivals, key=lambda action: rivals[action].lead(played, seat).low)
    if rivals[best].lead(played, seat).mean < LEAST_COST:
        return usual, None
    # The games that picked the challenger flatter it, so it must win again on fresh ones.
    challenger, defender = (Playouts(it.position, seed + 1, number) for it in (rivals[best], played))
    for doubling in range(_MOST_DOUBLINGS + 1):
        play([challenger, defender], games << doubling)
        lead = challenger.lead(defender, seat)
        if lead.mean >= max(STRICT * lead.error, LEAST_COST):
            return usual, (before.move_of(roll, best), reason(before, roll, best), lead)
        if lead.mean < max((1.2 + 0.5 * doubling) * lead.error, LEAST_COST):
            break
    return usual, None


def _turning_points(chart: Sequence[Playouts]) -> tuple[int, ...]:
    seats = range(len(chart[0].position.players))
    swings = {}
    for index, (before, after) in enumerate(pairwise(chart)):
        swing = max((after.lead(before, seat) for seat in seats), key=lambda change: abs(change.mean))
        if abs(swing.mean) >= max(STRICT * swing.error, LEAST_SWING):
            swings[index] = abs(swing.mean)
    # A favourite's last step home turns nothing.
    if chart[-1].winner is not None and swings.get(len(chart) - 2, 1) < 0.5 and len(swings) > 1:
        del swings[len(chart) - 2]
    return tuple(sorted(sorted(swings, key=swings.__getitem__)[-MOST_TURNING_POINTS:]))


def _causes(chart: Sequence[Playouts], usual: Sequence[Playouts], seat: int, games: int) -> Causes:
    """A roll takes the chances to those after the normal bot's move, and the choice from there to the move played."""
    die = [0] * games
    own = [0] * games
    others = [0] * games
    for before, bots, after in zip(chart, usual, chart[1:], strict=False):
        choices = own if before.position.seat == seat else others
        for game, (was, rolled, chosen) in enumerate(
            zip(*(it.wins(seat, games) for it in (before, bots, after)), strict=True)
        ):
            die[game] += rolled - was
            choices[game] += chosen - rolled
    return Causes(*map(Change.of, (die, own, others)))


def _die_share(chart: Sequence[Playouts], usual: Sequence[Playouts]) -> float | None:
    def squares(befores: Sequence[Playouts], afters: Sequence[Playouts]) -> float:
        seats = range(len(chart[0].position.players))
        pairs = [(before, after) for before, after in zip(befores, afters, strict=False) if before is not after]
        changes = [after.lead(before, seat) for before, after in pairs for seat in seats]
        # Noise alone makes a swing's square larger, by the square of its standard error.
        return max(sum(change.mean**2 - change.error**2 for change in changes), 0.0)

    die = squares(chart, usual)
    choices = squares(usual, chart[1:])
    return die / (die + choices) if die + choices else None
