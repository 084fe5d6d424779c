"""What `repair` gives back: the repaired project, and the design's figures before and after."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from minotaurus.board.layout import GREEN, HEDGE, changed_spaces
from minotaurus.board.spaces import Space
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import FairnessKind
from minotaurus.files.project import Project
from minotaurus.wording import counted
from minotaurus.work.control import StoppedBy


@dataclass(frozen=True, kw_only=True)
class Figures:
    """How a design measures up, before its repair or after."""

    steps: Mapping[str, int | None] = field(hash=False)
    """The length of each player's shortest route; None if it has none."""
    missing: int | None
    """The parts that it takes beyond those at hand; None if they were not counted to the end."""
    games: int = 0
    """How many games bots played on it. The figures below are estimates from those."""
    shares: Mapping[str, Share] = field(default_factory=dict, hash=False)
    fairness: FairnessKind | None = None
    """As a playtest's. None unless the games were on equal terms."""
    turns: int | None = None
    """The length of the median game."""
    minutes: float | None = None

    def to_json(self) -> dict[str, Any]:
        """The `before` or the `after` of `minotaurus repair --json`."""
        return {
            "steps": dict(self.steps),
            "missing": self.missing,
            "shares": {team: share.to_json() for team, share in self.shares.items()},
            "games": self.games,
            "fairness": self.fairness,
            "turns": self.turns,
            "minutes": self.minutes,
        }

    def in_words(self) -> dict[str, str]:
        """Each figure by its name, for a table."""
        words = {f"{team} wins": str(share) for team, share in self.shares.items()}
        if self.minutes:
            words["minutes"] = f"{self.minutes:.3g}"
        words["missing parts"] = "not counted" if self.missing is None else str(self.missing)
        for team, steps in self.steps.items():
            words[f"{team}'s route"] = counted(steps, "step") if steps else "none"
        return words


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A proposed repair. Nothing has been changed yet: save `project` to take it."""

    original: Project
    project: Project
    """With the repair made; or, unless `repaired`, with the best that was found."""
    repaired: bool
    """It is all that was asked for, or it needed no repair."""
    optimal: bool
    """It is proved that no fewer changes will do."""
    headline: str
    """What it changes and achieves, and any harm that it could not avoid, in a few plain sentences."""
    evidence: str
    """The figures of the games that bear that out; empty if none were played."""
    before: Figures
    after: Figures
    seed: int
    seconds: float = field(compare=False)
    stopped_by: StoppedBy | None

    @property
    def summary(self) -> str:
        """The `headline` and the `evidence`."""
        return f"{self.headline} {self.evidence}".strip()

    @property
    def changed(self) -> tuple[Space, ...]:
        """The spaces whose sign differs, in reading order."""
        return tuple(changed_spaces(self.original.layout.rows, self.project.layout.rows))

    @property
    def added(self) -> tuple[Space, ...]:
        """The spaces that gain a hedge."""
        return tuple(space for space in self.changed if self.project.layout[space] == HEDGE)

    @property
    def removed(self) -> tuple[Space, ...]:
        """The spaces that lose their hedge."""
        return tuple(space for space in self.changed if self.project.layout[space] == GREEN)

    @property
    def grid(self) -> str:
        """The repaired grid, as a file has it."""
        return self.project.layout.grid

    @property
    def rules(self) -> dict[str, Any]:
        """The rules that it changes, with their new values."""
        changes = {}
        for rule in fields(self.project.rules):
            value = getattr(self.project.rules, rule.name)
            if value != getattr(self.original.rules, rule.name):
                changes[rule.name] = dict(value) if isinstance(value, Mapping) else value
        return changes

    @property
    def head_start(self) -> dict[str, tuple[Space, ...]]:
        """The spaces on which it puts heroes, by team."""
        return {
            team: tuple(place for place in places if isinstance(place, Space))
            for team, places in self.project.setup.heroes.items()
            if places != self.original.setup.heroes.get(team)
        }

    def rows(self) -> list[tuple[str, str, str]]:
        """For a table: each figure's name, with its value before and after."""
        before = self.before.in_words()
        return [(name, before.get(name, ""), after) for name, after in self.after.in_words().items()]

    def to_json(self) -> dict[str, Any]:
        """What `minotaurus repair --json` prints."""
        return {
            "repaired": self.repaired,
            "changed": list(map(str, self.changed)),
            "added": list(map(str, self.added)),
            "removed": list(map(str, self.removed)),
            "optimal": self.optimal,
            "grid": self.grid,
            "rules": self.rules,
            "head_start": {team: list(map(str, places)) for team, places in self.head_start.items()},
            "summary": self.summary,
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }
