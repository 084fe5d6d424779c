"""What a playtest found, in figures and in plain words."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from minotaurus.board.spaces import Space
from minotaurus.bots.compiling import NOT_READY
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import ORDINALS, Fairness, FairnessKind, has_handicap, strongest, weakest
from minotaurus.design.liveliness import Liveliness, figure_of
from minotaurus.design.pace import about_minutes, at_pace, minutes_of
from minotaurus.design.qualities import QUALITIES, Qualities
from minotaurus.design.seating_table import SeatingTable
from minotaurus.design.watching import PutOff
from minotaurus.files.rule_settings import settings_of
from minotaurus.game.position import Position
from minotaurus.wording import counted, listed
from minotaurus.work.control import Progress, StoppedBy

DRAGGING = 4
"""A game drags when it takes this many times the turns of a race in which nobody interferes."""

_MOST_BARS = 16


class Bar(NamedTuple):
    """One bar of a histogram: the games that took from `low` to `high` turns."""

    low: int
    high: int
    games: int

    @property
    def turns(self) -> str:
        """Its label, such as "10 to 19", or "9" if it is one turn wide."""
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


@dataclass(frozen=True, kw_only=True)
class Playtest:
    """The result of `playtest`. Shares are of the finished games, and a turn is one roll of one player."""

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
    pace: float
    """The seconds that a turn is taken to last."""
    by_team: Mapping[str, Share]
    by_order: Mapping[str, Share]
    """The wins of whoever moved "first", "second" and so on, whichever the corner."""
    by_bot: Mapping[str, Share]
    lengths: tuple[int, ...]
    """The turns of each finished game, fewest first."""
    route_steps: Mapping[str, int]
    """The length of each team's shortest route in the design."""
    plain_race_turns: float
    """About how long a game would take if walls and the Minotaur did nothing."""
    traffic: Mapping[Space, int]
    """How often a hero entered each space."""
    captures: Mapping[Space, int]
    """How often a hero was captured on each space."""
    walls: Mapping[Space, int]
    """How often a wall was put down on each space."""
    seconds: float
    on_equal_terms: Fairness | None = None
    """If these games had a handicap, a position or unequal bots: the judgement on further games without those."""
    alike: frozenset[frozenset[str]] = frozenset()
    """As a `Fairness` has it."""
    watching: Liveliness | PutOff | None = field(default=None, repr=False, compare=False)
    """Where `liveliness` comes from."""
    seatings: SeatingTable | None = None
    """If it was asked for."""
    versus: "Playtest | None" = None
    """The same games under other rules."""

    @property
    def stopped(self) -> bool:
        """Whether it ended early."""
        return self.stopped_by is not None

    @property
    def wins(self) -> dict[str, int]:
        """The games that each team won."""
        return {team: share.wins for team, share in self.by_team.items()}

    @property
    def unfinished(self) -> int:
        """The games that had no winner after `max_turns`."""
        return self.games - len(self.lengths)

    @property
    def liveliness(self) -> Liveliness | None:
        """How the labyrinth plays beside the classic, unless that was left out. The first look may play some games."""
        return self.watching.liveliness if isinstance(self.watching, PutOff) else self.watching

    @property
    def qualities(self) -> Qualities | None:
        """Comebacks, lead changes, decisions and skill, unless they were left out."""
        return self.liveliness.qualities if self.liveliness else None

    @property
    def heat(self) -> dict[str, Mapping[Space, int]]:
        """The three heat maps, by name."""
        return {"traffic": self.traffic, "captures": self.captures, "walls": self.walls}

    @property
    def judgement(self) -> Fairness:
        """Whether the labyrinth itself is fair, whatever help any player had."""
        return self.on_equal_terms or Fairness(self.by_team, self.by_order, self.unfinished, self.alike)

    @property
    def fairness(self) -> FairnessKind:
        """The judgement in a word: "even", "favoured", "first_mover" or "too_few_games"."""
        return self.judgement.kind

    @property
    def fair(self) -> bool:
        """Whether the labyrinth is shown to be fair."""
        return self.fairness == "even"

    @property
    def favoured(self) -> str | None:
        """The team whose corner wins most, if the corners are shown not to be even."""
        return self.judgement.favoured

    @property
    def unequal_terms(self) -> list[str]:
        """What sets the players apart besides their corners, in words such as "the handicap"."""
        terms = []
        if has_handicap(self.start):
            terms.append("the handicap")
        if self.from_position:
            terms.append("the head start" if _is_head_start(self.start) else "the position")
        if len(self.by_bot) > 1:
            terms.append("the mix of bots")
        return terms

    @property
    def unequal_terms_matter(self) -> bool:
        """Whether some team's share as played differs beyond noise from its share on equal terms."""
        level = self.judgement.by_team
        return any(share.differs_from(level[team], len(level)) for team, share in self.by_team.items())

    def at_pace(self, pace: float) -> "Playtest":
        """The same findings, with the minutes reckoned at another pace."""
        return replace(self, pace=pace, versus=self.versus.at_pace(pace) if self.versus else None)

    # How long games take

    def turns_within(self, share: float) -> int | None:
        """The turns by which this share of all games had ended; None if too many never did."""
        index = max(math.ceil(share * self.games) - 1, 0)
        return self.lengths[index] if index < len(self.lengths) else None

    @property
    def median_interval(self) -> tuple[float, float]:
        """The 95% interval of the median game's turns."""
        half = Share(self.games // 2, self.games)
        return self.turns_within(half.low) or math.inf, self.turns_within(half.high) or math.inf

    @property
    def minutes(self) -> float | None:
        """How long the median game takes at `pace`; None if over half the games were unfinished."""
        median = self.turns_within(0.5)
        return None if median is None else minutes_of(median, self.pace)

    @property
    def histogram(self) -> list[Bar]:
        """The lengths of the finished games, in bars of a round width."""
        if not self.lengths:
            return []
        shortest = self.lengths[0]
        longest = self.lengths[-1]
        widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        width = next(width for width in widths if longest // width - shortest // width < _MOST_BARS)
        counts = Counter(turns // width for turns in self.lengths)
        return [Bar(bar * width, (bar + 1) * width - 1, counts[bar]) for bar in range(min(counts), max(counts) + 1)]

    # In words

    @property
    def summary(self) -> str:
        """A sentence on what was played."""
        games = counted(self.games, "game")
        if self.stopped:
            games = f"Stopped after {games}"
        players = f"{' and '.join(self.by_bot)} bots as {', '.join(self.by_team)}"
        if self.from_position:
            players += f" from the position, {self.start.to_move} to move"
        goal = f"{counted(self.start.heroes_to_win, 'hero', 'heroes')} home to win"
        goal += "".join(f", {count} for {team}" for team, count in self.start.heroes_to_win_for.items())
        return f"{games} of {players}; {goal}; seed {self.seed}; {self.unfinished:,} unfinished."

    @property
    def verdict(self) -> tuple[str, ...]:
        """The findings in words: whether it is fair, the order of play, the bots if they differ, and the length.

        The first entry can stand alone. It names all that makes these games unfair.
        """
        if self.compiling:
            return (NOT_READY,)
        verdict = [*self._on_fairness(), *self.on_length]
        if self.position_ignored:
            verdict.append("The file's position was ignored: every game began from the opening.")
        return tuple(verdict)

    def _on_fairness(self) -> Iterator[str]:
        judgement = self.judgement
        headline = self._on_corners()
        if self.on_equal_terms and judgement.has_enough_games:
            without = "Without them" if len(self.unequal_terms) > 1 else "Without it"
            headline = f"{self._on_unequal_terms()} {without}, {headline[0].lower()}{headline[1:]}"
        if judgement.order_decides:
            yield f"{headline} {judgement.describe_order()}"
        else:
            yield headline
            if judgement.has_enough_games:
                yield judgement.describe_order()
        if len(self.by_bot) > 1 and self.lengths:
            bots = [f"{bot} bot wins {share}" for bot, share in self.by_bot.items()]
            yield f"The {', the '.join(bots)}, with the seats alternated."

    def _on_corners(self) -> str:
        """Where a corner is favoured, this adds what the routes have to do with it."""
        judgement = self.judgement
        said = judgement.describe_corners()
        team = judgement.favoured
        if not team:
            return said
        said = said.removesuffix(".")
        lead = self.route_steps[weakest(judgement.by_team)] - self.route_steps[team]
        if lead > 0:
            return f"{said}: {team}'s route is {counted(lead, 'step')} shorter."
        route = f"{counted(-lead, 'step')} longer" if lead else "no shorter"
        return f"{said}, though {team}'s route is {route}: see where walls and captures fall."

    def _on_unequal_terms(self) -> str:
        """A sentence on the shares as played, which names the `unequal_terms` as their cause if that is shown."""
        terms = listed(self.unequal_terms)
        ends = strongest(self.by_team), weakest(self.by_team)
        if ends[0] == ends[1]:
            return f"With {terms}, no team wins more than another."
        # The team that stands out is named first.
        one, other = sorted(ends, key=lambda team: -round(abs(self.by_team[team].rate - 1 / len(self.by_team)), 6))
        shares = f"{one} wins {self.by_team[one].rate:.0%} and {other} {self.by_team[other].rate:.0%}"
        if self.unequal_terms_matter:
            return f"Because of {terms}, {shares}."
        return f"With {terms}, {shares}."

    @property
    def on_length(self) -> tuple[str, ...]:
        """Those sentences of the `verdict` that are about how long games take."""
        return tuple(self._on_length())

    def _on_length(self) -> Iterator[str]:
        median = self.turns_within(0.5)
        most = self.turns_within(0.9)
        if median:
            time = f"{about_minutes(median, self.pace)}, {at_pace(self.pace)}"
            tail = f", and nine in ten within {most}" if most else ""
            yield f"Half the games end within {median} turns ({time}){tail}."
            ratio = median / self.plain_race_turns
            if ratio >= DRAGGING:
                yield f"Games drag on: walls and captures make them {ratio:.0f} times as long as a plain race."
        if self.unfinished:
            yield (
                f"{self.unfinished:,} of {self.games:,} games had no winner after {counted(self.max_turns, 'turn')}; "
                "the shares leave them out."
            )

    # Beside other rules

    @property
    def comparison(self) -> tuple[str, ...]:
        """How the games under the `versus` rules differ, a sentence each."""
        other = self.versus
        if not other:
            return ()
        said = [f"The other rules: {listed(_differences(self.start, other.start)) or 'the same'}."]
        before = self.turns_within(0.5)
        after = other.turns_within(0.5)
        if before and after:
            turns = f"typically {after:,} turns against {before:,}"
            times = f"{about_minutes(after, self.pace)} against {about_minutes(before, self.pace)}"
            said.append(f"With them games are {self._compare_length(other)}: {turns}, or {times}.")
        moved = [
            f"{team} wins {other.by_team[team].rate:.0%} instead of {share.rate:.0%}"
            for team, share in self.by_team.items()
            if share.differs_from(other.by_team[team], len(self.by_team))
        ]
        said.append(f"With them {listed(moved)}." if moved else "No team's share of the wins clearly changes.")
        return tuple(said)

    def _compare_length(self, other: "Playtest") -> str:
        low, high = self.median_interval
        other_low, other_high = other.median_interval
        if other_low > high:
            return "longer"
        return "shorter" if other_high < low else "about as long"

    @property
    def figures(self) -> dict[str, str]:
        """The main figures by name, for a table that sets them beside another playtest's."""
        median = self.turns_within(0.5)
        most = self.turns_within(0.9)
        figures = {team: str(share) for team, share in self.by_team.items()}
        if len(self.by_bot) > 1:
            figures |= {f"{bot} bot": str(share) for bot, share in self.by_bot.items()}
        figures |= {
            "first to move": str(self.by_order[ORDINALS[0]]),
            "typical turns": f"{median:,}" if median else "-",
            "nine in ten within": f"{most:,}" if most else "-",
            "typical game": about_minutes(median, self.pace) if median else "-",
            "unfinished": f"{self.unfinished:,} of {self.games:,}",
        }
        if qualities := self.qualities:
            figures |= {name.replace("_", " "): figure_of(name, qualities[name]) for name in QUALITIES}
        return figures | {"the labyrinth": self.judgement.in_brief}

    def to_json(self) -> dict[str, Any]:
        """What `minotaurus playtest --json` prints."""
        result = {
            "games": self.games,
            "wins": self.wins,
            "unfinished": self.unfinished,
            "stopped": self.stopped,
            "stopped_by": self.stopped_by,
            "seed": self.seed,
            "max_turns": self.max_turns,
            "by_team": _shares_json(self.by_team),
            "by_order": _shares_json(self.by_order),
            "by_bot": _shares_json(self.by_bot),
            "favoured": self.favoured,
            "fairness": self.fairness,
            "verdict": list(self.verdict),
            "median_turns": self.turns_within(0.5),
            "minutes": self.minutes,
            "pace": self.pace,
            "histogram": [bar._asdict() for bar in self.histogram],
            "heat": {
                name: {str(space): count for space, count in counts.items()} for name, counts in self.heat.items()
            },
            "seconds": round(self.seconds, 3),
            "from_position": self.from_position,
            "position_ignored": self.position_ignored,
        }
        if level := self.on_equal_terms:
            result["on_equal_terms"] = {
                "games": level.games,
                "by_team": _shares_json(level.by_team),
                "by_order": _shares_json(level.by_order),
            }
        if self.liveliness:
            result |= self.liveliness.to_json()
        if self.seatings:
            result["seatings"] = [row.to_json() for row in self.seatings.rows]
            result["seating_advice"] = list(self.seatings.advice)
        if self.versus:
            result["versus"] = self.versus.to_json()
            result["comparison"] = list(self.comparison)
        return result


@dataclass(frozen=True, kw_only=True)
class PlaytestProgress(Progress):
    """A playtest's report on its way."""

    findings: Playtest | None
    """The findings of the games so far, renewed a few times a second."""


def _is_head_start(position: Position) -> bool:
    """Whether it differs from the opening only in that one team has heroes on the board."""
    opening = Position.opening(position.layout, position.rules, position.players)
    ahead = [team for team in position.players if position.heroes[team] != opening.heroes[team]]
    return len(ahead) == 1 and replace(position, heroes=opening.heroes, to_move=opening.to_move) == opening


def _shares_json(shares: Mapping[str, Share]) -> dict[str, Any]:
    return {
        name: {"wins": share.wins, "low": round(share.low, 4), "high": round(share.high, 4)}
        for name, share in shares.items()
    }


def _differences(ours: Position, theirs: Position) -> list[str]:
    """What the other side has that ours has not, as settings such as "minotaur_steps=5"."""
    our_settings = set(settings_of(ours.rules))
    their_settings = set(settings_of(theirs.rules))
    their_keys = {setting.partition("=")[0] for setting in their_settings}
    differences = sorted(their_settings - our_settings)
    differences += [f"no {setting}" for setting in sorted(our_settings) if setting.partition("=")[0] not in their_keys]
    if ours.layout != theirs.layout:
        differences.append("another board")
    return differences
