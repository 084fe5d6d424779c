"""Proposals that make a design valid, buildable, fair or of a given length, and change as little of it as they can."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Any

from minotaurus.board.layout import GREEN, HEDGE, Layout, changed_spaces
from minotaurus.board.spaces import Space, items_of, parse_team
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.bots.shares import PACE, Share, turns_in
from minotaurus.bots.shares import minutes as minutes_of
from minotaurus.bricks.parts import list_parts, list_parts_within, split_border
from minotaurus.bricks.stock import HEDGES, Stock, describe_stock
from minotaurus.design.placing import with_legal_game
from minotaurus.design.repairing.balance import (
    FAIR_MARGIN,
    FRESH_SEEDS,
    Aim,
    find_balance,
    opening,
    with_changes,
)
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.fewest import fewest_changes
from minotaurus.design.repairing.handicap import even_out
from minotaurus.design.routes import shortest_routes
from minotaurus.design.strokes import Box
from minotaurus.design.validation import check
from minotaurus.errors import ConflictError, InputError, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.wording import counted, listed
from minotaurus.work.control import Cancel, Control, Progress, StoppedBy

TIME_LIMIT = 55.0
_SECONDS_TO_COUNT_BRICKS = 2.0
_GAMES_BEFORE = 1000


@dataclass(frozen=True, kw_only=True)
class Figures:
    """How a design measures up, before its repair or after."""

    steps: Mapping[str, int | None] = field(hash=False)
    """Of each player's shortest route; None if it has none."""
    missing: int | None
    """The parts that it takes beyond those at hand; None if they were not counted to the end."""

    shares: Mapping[str, Share] = field(default_factory=dict, hash=False)
    """Of the `games` that bots played, if any: estimates."""
    games: int = 0
    turns: int | None = None
    """Of the median game."""

    @property
    def minutes(self) -> float | None:
        return None if self.turns is None else minutes_of(self.turns)

    def to_json(self) -> dict[str, Any]:
        shares = {team: share.to_json() for team, share in self.shares.items()}
        played = {"shares": shares, "games": self.games, "turns": self.turns, "minutes": self.minutes}
        return {"steps": dict(self.steps), "missing": self.missing} | played

    def in_words(self) -> dict[str, str]:
        words = {f"{team} wins": str(share) for team, share in self.shares.items()}
        words |= {"minutes": f"{self.minutes:.3g}"} if self.turns else {}
        words["missing parts"] = "not counted" if self.missing is None else str(self.missing)
        return words | {f"{team}'s route": counted(n, "step") if n else "none" for team, n in self.steps.items()}


@dataclass(frozen=True, kw_only=True)
class Repair:
    original: Project
    project: Project
    """With the repair made; or, unless `repaired`, with the best that was found."""
    repaired: bool
    """It is all that was asked for."""
    optimal: bool
    """It is proved that no fewer changes will do."""
    summary: str
    before: Figures
    after: Figures
    seed: int
    seconds: float = field(compare=False)
    stopped_by: StoppedBy | None

    @property
    def changed(self) -> tuple[Space, ...]:
        return tuple(changed_spaces(self.original.layout.rows, self.project.layout.rows))

    @property
    def added(self) -> tuple[Space, ...]:
        return tuple(space for space in self.changed if self.project.layout[space] == HEDGE)

    @property
    def removed(self) -> tuple[Space, ...]:
        return tuple(space for space in self.changed if self.project.layout[space] == GREEN)

    @property
    def grid(self) -> str:
        return self.project.layout.grid

    @property
    def rules(self) -> dict[str, Any]:
        """The rules that it changes, with their new values."""
        old = asdict(self.original.rules)
        new = asdict(self.project.rules)
        return {name: value for name, value in new.items() if value != old[name]}

    @property
    def head_start(self) -> dict[str, tuple[Space, ...]]:
        """The heroes that it puts on the board."""
        old = self.original.setup.heroes
        new = self.project.setup.heroes
        return {
            team: tuple(at for at in new[team] if isinstance(at, Space)) for team in new if new[team] != old.get(team)
        }

    def rows(self) -> list[tuple[str, str, str]]:
        """For people: each figure with its value before and after."""
        before = self.before.in_words()
        after = self.after.in_words()
        return [(name, before.get(name, ""), words) for name, words in after.items()]

    def to_json(self) -> dict[str, Any]:
        return {
            "repaired": self.repaired,
            **{name: list(map(str, getattr(self, name))) for name in ("changed", "added", "removed")},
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


def repair(
    project: Project | Layout,
    *,
    valid: bool = False,
    buildable: bool = False,
    fair: bool = False,
    minutes: float | None = None,
    handicap: str | None = None,
    keep: Iterable[Space | str] = (),
    boxes: int = 1,
    bricks: str | Mapping[str, int] = "",
    seed: int = 0,
    other_than: Iterable[Repair] = (),
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Repair:
    """Turn few spaces from green to hedge or back, so that the design is valid and whatever else is asked.

    With nothing asked, that is buildable and fair. `minutes` may change rules too. A `handicap` for a team changes no
    hedge. The spaces to `keep` never change. `other_than` takes earlier repairs of the same design, to get a different
    one. What no change of hedges can cure raises `ConflictError`.
    """
    original = as_project(project)
    stock = Stock.of(boxes, bricks)
    control = Control(time_limit, progress, cancel)
    for name, flag in ("valid", valid), ("buildable", buildable), ("fair", fair):
        check_type(name, flag, bool, "True or False")
    check_type("the seed", seed, int, "a whole number")
    earlier = list(other_than) if isinstance(other_than, Iterable) else [other_than]
    for other in earlier:
        check_type("each of other_than", other, Repair, "a Repair")
    if not (valid or buildable or fair) and minutes is None and handicap is None:
        buildable = fair = True
    aim = Aim(fair, None if minutes is None else turns_in(minutes))
    team = None if handicap is None else parse_team(handicap)
    players = original.start_position().players
    if team and team not in players:
        raise InputError(f"{team} can get no handicap: it is not among the players ({', '.join(players)})")
    work = _Work(original, parse_kept(keep, original.layout), stock, seed, control)
    if valid or buildable or any(aim):
        supply = describe_stock(boxes, bool(bricks)) if buildable else ""
        with control.until_stopped():
            work.change_fewest(supply, [] if team or any(aim) else earlier)
    elif not (report := check(original)).valid:
        raise ConflictError(f"a handicap changes no hedge, and the design is not valid: {report.problems[0].message}")
    if any(aim) and work.hedges is not None:
        work.balance(work.hedges, aim, 0.6 if team else 1)
    work.describe_changes()
    if team and work.hedges is not None:
        work.even_out(team, [other.project for other in earlier])
    return work.result()


def repair_staying_buildable(
    project: Project,
    boxes: int,
    bricks: str,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    **asked: Any,
) -> Repair:
    """For the editor: a design that can be built now still can when it is fair, or of another length."""
    if asked.keys() & {"fair", "minutes"}:
        asked["buildable"] = bool(list_parts(project.layout, Stock.of(boxes, bricks), cancel=cancel).buildable)
    return repair(project, boxes=boxes, bricks=bricks, progress=progress, cancel=cancel, **asked)


class _Work:
    """The steps of a repair, each of which takes up the project where the last left it, and adds to the summary."""

    def __init__(self, original: Project, kept: set[Space], stock: Stock, seed: int, control: Control) -> None:
        self._original = self._project = original
        self._kept = kept
        self._stock = stock
        self._seed = seed
        self._control = control
        self._draft = Draft(original, kept)
        self.hedges: int | None = self._draft.drawn
        """None if it was stopped before there was a valid design."""
        self._bricks: Mapping[str, int] | None = None
        self._met: dict[str, bool] = {}
        """For each thing that is asked, in words, whether the project has it."""
        self._fewest: int | None = None
        self._missing: int | None = None
        self._rule_changes: tuple[str, ...] = ()
        self._games: list[Tally | None] = [None, None]
        """Before and after."""
        self._sentences: list[str] = []
        self._hurried = self._falls_short = False

    def change_fewest(self, supply: str, earlier: list[Repair]) -> None:
        """With a `supply`, in words, it has to be buildable."""
        draft = self._draft
        layout = self._original.layout
        lacking = {}
        self.hedges = None
        self._met = dict.fromkeys(["valid", *[f"buildable from {supply}"] * bool(supply)], False)
        _refuse_incurable(self._original, draft, self._kept)
        if supply:
            bare = layout.painted(dict.fromkeys(split_border(layout)[0], GREEN))
            frame = list_parts_within(self._control, bare, self._stock)
            self._bricks = frame.stock.shapes(HEDGES)
            lacking = frame.missing
        taken = [draft.board.mask(it.changed) & draft.changeable for it in earlier if self._kept.isdisjoint(it.changed)]
        self.hedges, proved = fewest_changes(draft, self._bricks, Random(f"repair {self._seed}"), self._control, taken)
        if self.hedges is None and proved:
            raise ConflictError(
                "there is no other such repair"
                if taken
                else f"the design cannot be both built from {supply} and keep the spaces that are to stay as they are: "
                "the hedges among those take bricks that are not at hand; keep fewer spaces, or add bricks"
            )
        if self.hedges is None:
            return
        self._project = draft.with_hedges(self.hedges)
        self._met["valid"] = True
        self._missing = sum(lacking.values()) if supply else None
        if proved and all(len(self._changed) <= len(other.changed) for other in earlier):
            self._fewest = len(self._changed)
        if lacking:
            parts = listed([f"{count} of {part}" for part, count in lacking.items()])
            self._sentences.append(
                f"Its hedges can be built from {supply}, but the rest lacks {parts}, which no hedge can cure."
            )
            self._falls_short = True
            del self._met[f"buildable from {supply}"]
        elif supply:
            self._met[f"buildable from {supply}"] = True

    def balance(self, hedges: int, aim: Aim, share_of_time: float) -> None:
        draft = self._draft
        control = self._control
        if all(shortest_routes(start := opening(draft, draft.drawn)).values()) and not start.faults:
            control.report("playing the design as it is")
            self._games[0] = play_games(start, _GAMES_BEFORE, self._seed + FRESH_SEEDS, control)
        seconds = (control.deadline - time.monotonic()) * share_of_time
        found = find_balance(draft, hedges, self._bricks, aim, self._seed, control, seconds)
        tally = found.tally
        project = draft.with_hedges(found.hedges)
        self._project = replace(project, rules=with_changes(project.rules, found.rule_changes))
        self._games[1] = tally
        self._rule_changes = found.rule_changes
        self._hurried = found.hurried
        if aim.fair:
            self._met["fair"] = found.confirmed and aim._replace(turns=None).is_met(tally)
        if aim.turns:
            length = f"about {minutes_of(aim.turns):g} minutes long"
            self._met[length] = found.confirmed and aim._replace(fair=False).is_met(tally)
        if not tally.games:
            return
        rates = [share.rate for share in tally.shares.values()]
        games = "fresh games between normal bots" if found.confirmed else "of the search's own games, unconfirmed,"
        words = f"In {tally.games:,} {games} the corners won {min(rates):.1%} to {max(rates):.1%}"
        if aim.fair:
            every = "every" if Aim(True, None).is_met(tally) else "not every"
            words += f"; {every} 95% interval lies within {FAIR_MARGIN * 100:g} points of an even share"
        if aim.turns:
            words += f". Half of them ended within {minutes_of(tally.median_turns):.3g} minutes, {PACE}"
        self._sentences.append(f"{words}.")

    def describe_changes(self) -> None:
        added = sum(self._project.layout[space] == HEDGE for space in self._changed)
        counts = ("adding", added), ("taking out", len(self._changed) - added)
        deeds = [f"{verb} {counted(count, 'hedge')}" for verb, count in counts if count]
        deeds += [f"playing so that {listed(self._rule_changes)}"] * bool(self._rule_changes)
        met, unmet = ([goal for goal, has in self._met.items() if has == wanted] for wanted in (True, False))
        if deeds and met[1:] and all(shortest_routes(self._original.start_position()).values()):
            met.remove("valid")
        first = []
        if unmet:
            found = "was stopped before it found a" if self._control.stopped_by or self._hurried else "found no small"
            first.append(f"It {found} change that makes it {listed(unmet)}.")
        if deeds and unmet:
            first.append(f"Its best is {listed(deeds)}, which leaves it {listed(met)}.")
        elif deeds:
            deed = listed(deeds)
            first.append(f"{deed[0].upper()}{deed[1:]} makes it {listed(met)}.")
            if self._is_optimal:
                first.append("No fewer changes will do.")
            elif self._fewest is None and self._control.stopped_by:
                first.append("It was stopped, so fewer changes may do.")
        elif met and not unmet:
            first.append(f"Nothing needs to change: the design is {listed(met)}.")
        self._sentences[:0] = first

    def even_out(self, team: str, taken: list[Project]) -> None:
        (self._project, words), without, fresh = even_out(self._project, team, self._seed, self._control, taken)
        self._games = [without, fresh]
        share = fresh.shares[team]
        even = 1 / len(fresh.shares)
        self._falls_short |= not (evens := share.within(even, FAIR_MARGIN))
        if not fresh.games:
            verdict = "It was stopped before it had measured a handicap"
        else:
            verdict = "" if evens else "It found no handicap that evens the game"
        if verdict:
            self._sentences.append(f"{verdict}; its best is {words}." if words else f"{verdict}.")
        else:
            self._sentences.append(f"The game is even with {words}." if words else "No handicap is needed.")
        if fresh.games:
            won = f"As the easy bot among normal ones, {team} won {share} of {fresh.games:,} fresh games"
            self._sentences.append(f"{won}, and {without.shares[team]} without it." if words else f"{won}.")

    def result(self) -> Repair:
        original = self._original
        project = with_legal_game(self._project)
        control = self._control
        if lost := len(original.moves) - len(project.moves):
            self._sentences.append(
                f"The saved game loses its last {counted(lost, 'turn')}, which the repair does not allow."
            )
        if project != original and project.puzzle.rolls:
            self._sentences.append("The file's puzzle may now have another answer.")
        repaired = all(self._met.values()) and not self._falls_short
        after = self._figures(project, self._games[1], self._missing)
        before = after if project == original else self._figures(original, self._games[0])
        if not self._bricks and before.missing == 0 and after.missing:
            self._sentences.append("The bricks at hand no longer build it; ask for buildable too, if they must.")
        return Repair(
            original=original,
            project=project,
            repaired=repaired,
            optimal=repaired and self._is_optimal,
            summary=" ".join(self._sentences),
            before=before,
            after=after,
            seed=self._seed,
            seconds=control.seconds,
            stopped_by=control.stopped_by or ("time_limit" if self._hurried else None),
        )

    @property
    def _changed(self) -> list[Space]:
        return list(changed_spaces(self._original.layout.rows, self._project.layout.rows))

    @property
    def _is_optimal(self) -> bool:
        return len(self._changed) == self._fewest and not self._rule_changes

    def _figures(self, project: Project, games: Tally | None, missing: int | None = None) -> Figures:
        if missing is None and not self._control.stopped_by:
            with self._control.until_stopped():
                parts = list_parts_within(self._control, project.layout, self._stock, _SECONDS_TO_COUNT_BRICKS)
                missing = sum(parts.missing.values()) if parts.optimal else None
        steps = {team: len(route) or None for team, route in shortest_routes(project.start_position()).items()}
        if not games or not games.games:
            return Figures(steps=steps, missing=missing)
        return Figures(steps=steps, missing=missing, shares=games.shares, games=games.games, turns=games.median_turns)


def parse_kept(keep: Iterable[Space | str], layout: Layout) -> set[Space]:
    """Spaces, and rectangles written with two corners, such as C3:H9."""
    kept = set()
    for item in [keep] if isinstance(keep, Space) else items_of(keep, "the spaces to keep"):
        corners = [Space.parse(corner) for corner in str(item).split(":", 1)]
        for corner in corners:
            if corner not in layout:
                raise InputError(f"{corner} cannot be kept: it is not on this {layout.width} x {layout.height} board")
        kept.update(Box.between(corners[0], corners[-1]).spaces())
    return kept


def _refuse_incurable(original: Project, draft: Draft, kept: set[Space]) -> None:
    def fault(draft: Draft) -> str:
        report = check(replace(draft.with_hedges(draft.drawn & ~draft.changeable), moves=()))
        return "" if report.valid else report.problems[0].message

    if not (message := fault(draft)):
        return
    if kept and not fault(Draft(original)):
        raise ConflictError(
            f"the design cannot be both valid and keep the spaces that are to stay as they are: {message}"
        )
    raise ConflictError(f"no change of the hedges inside the border makes the design valid: {message}")
