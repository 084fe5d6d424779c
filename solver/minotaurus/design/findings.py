"""What a playtest found, in figures and in plain words."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from minotaurus.board.spaces import Space
from minotaurus.bots.compiling import NOT_READY
from minotaurus.bots.shares import PACE, Share, minutes
from minotaurus.files.rule_settings import settings_of
from minotaurus.game.position import Position
from minotaurus.wording import counted, listed
from minotaurus.work.control import Progress, StoppedBy

ORDINALS = ("first", "second", "third", "fourth")
FEWEST_GAMES_PER_TEAM = 10
EVEN_WITHIN = 0.05
"""Corners are even when every 95% interval lies this near to an equal share."""
DRAGGING = 4
"""A game drags when it takes this many times the turns of a race in which nobody interferes."""

_HISTOGRAM_BARS = 12


class Bar(NamedTuple):
    """The games that took from `low` to `high` turns."""

    low: int
    high: int
    games: int


@dataclass(frozen=True, kw_only=True)
class Playtest:
    """Shares are of finished games. A turn is one roll of one player."""

    start: Position
    from_position: bool
    """Every game began with the start's team to move. Otherwise each team began equally often."""
    position_ignored: bool
    """The project has a position or a game, and the games began from its opening."""
    games: int
    """Fewer than were asked for if the playtest was stopped."""
    stopped_by: StoppedBy | None
    compiling: bool
    """It was stopped while it waited for the game loop to be compiled."""
    seed: int
    max_turns: int
    by_team: Mapping[str, Share]
    by_order: Mapping[str, Share]
    """By "first", "second"... to move, whichever the corner."""
    by_bot: Mapping[str, Share]
    lengths: tuple[int, ...]
    """The turns of each finished game, fewest first."""
    route_steps: Mapping[str, int]
    plain_race_turns: float
    """About how long a game would take if walls and the Minotaur did nothing."""
    traffic: Mapping[Space, int]
    """How often a hero entered each space."""
    captures: Mapping[Space, int]
    walls: Mapping[Space, int]
    """How often a wall was put down on each space."""
    seconds: float
    versus: "Playtest | None" = None
    """The same games under other rules."""

    @property
    def heroes_to_win(self) -> int:
        return self.start.heroes_to_win

    @property
    def stopped(self) -> bool:
        return self.stopped_by is not None

    @property
    def wins(self) -> dict[str, int]:
        return {team: share.wins for team, share in self.by_team.items()}

    @property
    def unfinished(self) -> int:
        return self.games - len(self.lengths)

    @property
    def heat(self) -> dict[str, Mapping[Space, int]]:
        return {"traffic": self.traffic, "captures": self.captures, "walls": self.walls}

    @property
    def summary(self) -> str:
        """What was played."""
        games = f"{'Stopped after ' * self.stopped}{self.games:,} game{'s' * (self.games != 1)}"
        bots = f"{' and '.join(self.by_bot)} bots as {', '.join(self.by_team)}"
        home = f"{self.heroes_to_win} hero{'es' * (self.heroes_to_win > 1)} home to win"
        home += "".join(f", {count} for {team}" for team, count in self.start.heroes_to_win_for.items())
        start = f" from the position, {self.start.to_move} to move" * self.from_position
        return f"{games} of {bots}{start}; {home}; seed {self.seed}; {self.unfinished:,} unfinished."

    def turns_within(self, share: float) -> int | None:
        """The turns by which this share of all games had ended; None if too many never did."""
        index = max(math.ceil(share * self.games) - 1, 0)
        return self.lengths[index] if index < len(self.lengths) else None

    @property
    def minutes(self) -> float | None:
        """Of the median game, at the pace that `shares.PACE` states."""
        return None if (median := self.turns_within(0.5)) is None else minutes(median)

    @property
    def histogram(self) -> list[Bar]:
        if not self.lengths:
            return []
        shortest = self.lengths[0]
        longest = self.lengths[-1]
        widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        width = next(width for width in widths if longest // width - shortest // width < _HISTOGRAM_BARS + 4)
        counts = Counter(turns // width for turns in self.lengths)
        return [Bar(bar * width, (bar + 1) * width - 1, counts[bar]) for bar in range(min(counts), max(counts) + 1)]

    @property
    def favoured(self) -> str | None:
        """The team that wins most, if the corners differ beyond noise and are not even."""
        return _leader(self.by_team) if self._enough_games and not self.fair else None

    @property
    def fair(self) -> bool:
        """The corners are shown to be even."""
        return all(share.within(1 / len(self.by_team), EVEN_WITHIN) for share in self.by_team.values())

    @property
    def fairness(self) -> Literal["favoured", "even", "too_few_games"]:
        return "even" if self.fair else "favoured" if self.favoured else "too_few_games"

    @property
    def verdict(self) -> tuple[str, ...]:
        """A sentence each: the corners, moving first, the bots if they differ, and the games' length."""
        if self.compiling:
            return (NOT_READY,)
        ignored = ["The file's position was ignored: every game began from the opening."] * self.position_ignored
        return (*self._on_fairness(), *self._on_length(), *ignored)

    @property
    def comparison(self) -> tuple[str, ...]:
        """How the games under the other rules differ, a sentence each."""
        if not (other := self.versus):
            return ()
        ours, theirs = (set(settings_of(it.start.rules)) for it in (self, other))
        dropped = {it for it in ours if it.partition("=")[0] not in {new.partition("=")[0] for new in theirs}}
        changes = [*sorted(theirs - ours), *(f"no {setting}" for setting in sorted(dropped))]
        changes += ["another board"] * (self.start.layout != other.start.layout)
        said = [f"The other rules: {listed(changes) if changes else 'the same'}."]
        (low, high) = self.median_interval
        (other_low, other_high) = other.median_interval
        before = self.turns_within(0.5)
        after = other.turns_within(0.5)
        if before and after:
            change = "longer" if other_low > high else "shorter" if other_high < low else "about as long"
            times = f"{_minutes(after)} against {_minutes(before)}"
            said.append(f"With them games are {change}: {after:,} turns in the median against {before:,}, or {times}.")
        moved = [
            f"{team} wins {other.by_team[team].rate:.0%} instead of {share.rate:.0%}"
            for team, share in self.by_team.items()
            if share.differs_from(other.by_team[team], len(self.by_team))
        ]
        return *said, f"With them {listed(moved)}." if moved else "No team's share of the wins changes beyond noise."

    @property
    def figures(self) -> dict[str, str]:
        """The main ones by name, to set beside another playtest's."""
        median = self.turns_within(0.5)
        most = self.turns_within(0.9)
        return {
            **{name: str(share) for name, share in self.by_team.items()},
            **{f"{bot} bot": str(share) for bot, share in self.by_bot.items() if len(self.by_bot) > 1},
            "first to move": str(self.by_order[ORDINALS[0]]),
            "median turns": f"{median:,}" if median else "-",
            "nine in ten within": f"{most:,}" if most else "-",
            "typical game": _minutes(median) if median else "-",
            "unfinished": f"{self.unfinished:,} of {self.games:,}",
            "corners": self.fairness.replace("_", " "),
        }

    @property
    def median_interval(self) -> tuple[float, float]:
        """Of 95%, for the median of the turns."""
        half = Share(self.games // 2, self.games)
        return self.turns_within(half.low) or math.inf, self.turns_within(half.high) or math.inf

    @property
    def _enough_games(self) -> bool:
        return len(self.lengths) >= FEWEST_GAMES_PER_TEAM * len(self.by_team)

    def _on_fairness(self) -> Iterator[str]:
        if not self._enough_games:
            yield f"Too few games to tell whether a corner is favoured: {len(self.lengths)} finished."
            return
        yield self._on_corners()
        if not self.from_position:
            yield self._on_moving_first()
        if len(self.by_bot) > 1:
            bots = [f"{bot} bot wins {share}" for bot, share in self.by_bot.items()]
            yield f"The {', the '.join(bots)}, with the seats alternated."

    def _on_moving_first(self) -> str:
        first = self.by_order[ORDINALS[0]]
        fair = 1 / len(self.by_order)
        if first.beyond_noise(fair, 1):
            effect = "helps" if first.rate > fair else "hurts"
            return f"Moving first {effect}: the first player wins {first.rate:.0%}, where {fair:.0%} is even."
        if first.within(fair, EVEN_WITHIN):
            return "Moving first makes little or no difference."
        return "Too few games to tell whether moving first matters."

    def _on_corners(self) -> str:
        if self.fair:
            even = f"within {EVEN_WITHIN * 100:.0f} points of {1 / len(self.by_team):.0%}"
            return (
                f"The {'teams' if self.from_position else 'corners'} are even: each one's share of the wins is {even}."
            )
        if not (team := self.favoured):
            low = min(it.low for it in self.by_team.values())
            high = max(it.high for it in self.by_team.values())
            shares = f"a corner's share may be anything from {low:.0%} to {high:.0%}"
            return f"Too few games to tell whether a corner is favoured: {shares}."
        rate = {name: share.rate for name, share in self.by_team.items()}
        last = min(rate, key=rate.__getitem__)
        if self.from_position:
            return f"From this position {team} wins {rate[team]:.0%} and {last} {rate[last]:.0%}."
        said = f"{team.capitalize()}'s corner wins {rate[team]:.0%} and {last}'s {rate[last]:.0%}"
        if (spared := self.start.heroes_needed(last) - self.start.heroes_needed(team)) > 0:
            return f"{said}: {team} needs {counted(spared, 'hero', 'heroes')} fewer at home."
        lead = self.route_steps[last] - self.route_steps[team]
        steps = f"{abs(lead)} step{'s' * (abs(lead) != 1)}"
        if lead > 0:
            return f"{said}: {team}'s route is {steps} shorter."
        route = f"{steps} longer" if lead else "no shorter"
        return f"{said}, though {team}'s route is {route}: see where walls and captures fall."

    def _on_length(self) -> Iterator[str]:
        median = self.turns_within(0.5)
        most = self.turns_within(0.9)
        if median:
            tail = f", and nine in ten within {most}" if most else ""
            yield f"Half the games end within {median} turns ({_minutes(median)}, {PACE}){tail}."
            if (ratio := median / self.plain_race_turns) >= DRAGGING:
                yield f"Games drag on: walls and captures make them {ratio:.0f} times as long as a plain race."
        if self.unfinished:
            yield (
                f"{self.unfinished:,} of {self.games:,} games had no winner after {self.max_turns:,} "
                f"turn{'s' * (self.max_turns > 1)}; the shares leave them out."
            )

    def to_json(self) -> dict[str, Any]:
        def shares(table: Mapping[str, Share]) -> dict[str, Any]:
            return {
                name: {"wins": share.wins, "low": round(share.low, 4), "high": round(share.high, 4)}
                for name, share in table.items()
            }

        return {
            "games": self.games,
            "wins": self.wins,
            "unfinished": self.unfinished,
            "stopped": self.stopped,
            "stopped_by": self.stopped_by,
            "seed": self.seed,
            "max_turns": self.max_turns,
            "by_team": shares(self.by_team),
            "by_order": shares(self.by_order),
            "by_bot": shares(self.by_bot),
            "favoured": self.favoured,
            "fairness": self.fairness,
            "verdict": list(self.verdict),
            "median_turns": self.turns_within(0.5),
            "minutes": self.minutes,
            "histogram": [bar._asdict() for bar in self.histogram],
            "heat": {
                name: {str(space): count for space, count in counts.items()} for name, counts in self.heat.items()
            },
            "seconds": round(self.seconds, 3),
            "from_position": self.from_position,
            "position_ignored": self.position_ignored,
            **({"versus": self.versus.to_json(), "comparison": list(self.comparison)} if self.versus else {}),
        }


@dataclass(frozen=True, kw_only=True)
class PlaytestProgress(Progress):
    findings: Playtest | None
    """Of the games so far; renewed a few times a second."""


def _minutes(turns: int) -> str:
    return f"about {counted(max(round(minutes(turns)), 1), 'minute')}"


def _leader(shares: Mapping[str, Share]) -> str | None:
    if any(share.beyond_noise(1 / len(shares), len(shares)) for share in shares.values()):
        return max(shares, key=lambda name: shares[name].wins)
    return None
