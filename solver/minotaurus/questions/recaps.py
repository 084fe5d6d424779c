"""The recap of a saved game, as `recap` returns it, and its words."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

from minotaurus.bots.compiling import NOT_READY
from minotaurus.bots.shares import Change, Outlook
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.questions.assessing import ASSUMED_PLAY
from minotaurus.wording import counted
from minotaurus.work.control import StoppedBy

NO_LOSS = Change(0.0, 0.0)

_LEAST_GAP = 0.02
"""Between two teams' luck or play, for one to be called better."""


@dataclass(frozen=True, kw_only=True)
class RecapTurn:
    """One turn of a saved game: what was played, the chances after it, and whether it was a mistake."""

    before: Position
    turn: Turn
    """With its path."""
    sentence: str
    shares: Mapping[str, Outlook]
    """After the move, and any corrections."""
    judged: bool
    """False if the recap was stopped before it looked for a better move."""
    better: Move | None = None
    """Only where the move was a mistake: one that is better beyond the noise."""
    better_reason: str = ""
    loss: Change = NO_LOSS
    """The mover's chance that the mistake gave away."""
    slip: float = 0.0
    """What the move gave away, if that is too little to call it a mistake."""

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
            "slip": round(self.slip, 4),
        }


class SecondTry(NamedTuple):
    """Another move for a turn that was a mistake, and how it compares."""

    move: Move
    is_good: bool
    """Whether it gives away too little to be a mistake."""
    verdict: str
    """In words, which do not give the better move away."""


class Causes(NamedTuple):
    """What took a team's chance from the start to the end. A choice counts against the best move found."""

    die: Change
    own_choices: Change
    others_choices: Change
    corrections: Change = NO_LOSS
    """Turns that were miscounted, and pieces that were put right."""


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
    """For each turn. With none, the chances are the evaluation's alone."""
    known: bool
    """False if the recap was stopped before it had an estimate for every turn."""
    compiling: bool
    """There is no estimate, because the game loop is not compiled yet."""
    seed: int
    seconds: float
    stopped_by: StoppedBy | None

    @property
    def mistakes(self) -> tuple[int, ...]:
        """Indexes into `turns` of those that have a `better` move."""
        return tuple(index for index, turn in enumerate(self.turns) if turn.better)

    @property
    def has_corrections(self) -> bool:
        """Whether a miscount was allowed, or the pieces were put right."""
        return not all(turn.turn.is_by_the_rules for turn in self.turns)

    def swing(self, index: int) -> str:
        """Whose chance a turn changed most, in words."""
        before = self.turns[index - 1].shares if index else self.start
        after = self.turns[index].shares
        team = max(after, key=lambda team: (round(abs(after[team].share - before[team].share), 9), after[team].share))
        verb = "rises" if after[team].share > before[team].share else "falls"
        return f"{team.capitalize()}'s chance {verb} from {before[team].share:.0%} to {after[team].share:.0%}."

    def given_away(self, team: str) -> tuple[float, float]:
        """What a team's mistakes cost it, and what its small slips did. Together they are its `own_choices`."""
        own = [turn for turn in self.turns if turn.turn.team == team]
        return sum(turn.cost for turn in own), sum(turn.slip for turn in own)

    @property
    def verdict(self) -> str:
        """Who played better and who was luckier, in one sentence. Empty unless every turn was judged."""
        if not self.causes:
            return ""
        better, luckier = ("better", "luckier") if len(self.causes) == 2 else ("best", "luckiest")
        skilful = _clear_leader({team: causes.own_choices for team, causes in self.causes.items()})
        lucky = _clear_leader({team: causes.die for team, causes in self.causes.items()})
        if skilful and skilful == lucky:
            return f"{skilful.capitalize()} played {better}, and was {luckier} too."
        play = f"{skilful.capitalize()} played {better}" if skilful else f"Nobody clearly played {better}"
        losses = {team: Change(-it.own_choices.mean, it.own_choices.error) for team, it in self.causes.items()}
        if not skilful and (careless := _clear_leader(losses)):
            play = f"{careless.capitalize()} gave away the most"
        luck = f"{lucky} was {luckier}" if lucky else f"nobody was clearly {luckier}"
        return f"{play}, and {luck}."

    @property
    def summary(self) -> str:
        """The `verdict`, the result and the mistakes, in words."""
        length = counted(len(self.turns), "turn")
        result = f"{self.winner.capitalize()} won after {length}." if self.winner else f"Nobody has won after {length}."
        if not self.known:
            return f"{result} {NOT_READY if self.compiling else 'The recap was stopped before it had an estimate.'}"
        movers = [self.turns[index].turn.team for index in self.mistakes]
        counts = [
            f"{team} {movers.count(team)}, costing {counted(round(100 * self.given_away(team)[0]), 'point')}"
            for team in self.start
            if team in movers
        ]
        judged = sum(turn.judged for turn in self.turns)
        among = f", in the {judged:,} turns judged before the recap was stopped" if judged < len(self.turns) else ""
        mistakes = f"Mistakes{among}: {'; '.join(counts) or 'none'}."
        method = f"{counted(self.playouts, 'playout')} a turn" if self.playouts else "the evaluation alone"
        return f"{self.verdict} {result} {mistakes} These are estimates from {method}, if {ASSUMED_PLAY}.".strip()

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
            "verdict": self.verdict or None,
            "summary": self.summary,
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }


def _clear_leader(changes: Mapping[str, Change]) -> str | None:
    """The team with the greatest change, if it is ahead of the next beyond the noise."""
    first, *others = sorted(changes, key=lambda team: changes[team].mean, reverse=True)
    if not others:
        return None
    second = changes[others[0]]
    gap = Change(changes[first].mean - second.mean, hypot(changes[first].error, second.error))
    return first if gap.mean >= _LEAST_GAP and gap.low > 0 else None
