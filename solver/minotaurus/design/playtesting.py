"""Many seeded games between bots on one labyrinth."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from minotaurus.bots.bots import Bot, bot_name, check_seed, parse_bots
from minotaurus.bots.compiling import is_ready
from minotaurus.bots.players import NORMAL
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series, Tally, play_all
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import FIRST_ROUND, games_to_tell, judge, level_opening, shares_by_order
from minotaurus.design.findings import Playtest, PlaytestProgress
from minotaurus.design.liveliness import Liveliness
from minotaurus.design.pace import BOX_PACE, check_pace
from minotaurus.design.qualities import skill_series
from minotaurus.design.routes import shortest_routes
from minotaurus.design.seating_table import SeatingGames
from minotaurus.design.watching import WATCHED, PutOff, side_games
from minotaurus.errors import InputError, InvalidPositionError, MinotaurusError, check_count, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.game.position import Position
from minotaurus.game.rules import Rules
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Cancel, Control, Progress

MOST_GAMES = 1_000_000

_GAMES_IN_TURN = 200
"""Several series take turns at so many games, so that a playtest that is stopped has figures for them all."""
_SECONDS_BETWEEN_FINDINGS = 0.25
_PLAYING_PER_SUMMING_UP = 20
"""On a large board the findings take long to sum up, so the games get this many times as long in between."""


def playtest(
    project: Project,
    games: int | None = None,
    seed: int = 0,
    *,
    players: Iterable[str] | None = None,
    bots: Bot | Iterable[Bot] = (NORMAL,),
    max_turns: int = DEFAULT_MAX_TURNS,
    from_position: bool = False,
    versus: Rules | Project | None = None,
    qualities: bool = True,
    seatings: bool = False,
    pace: float = BOX_PACE,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """Play games from the opening of the project's labyrinth, or `from_position`, with its rules and its players.

    Without a number of `games`, it plays as many as it takes to tell whether the labyrinth is fair. Several `bots`
    take the seats in turn; a bot may be a function of a position and a roll. Where a handicap, the position or the
    bots set the players apart, the labyrinth is judged by further games without those. As many games again are played
    with the same dice under the rules `versus`, or on that project. Minutes are reckoned at `pace` seconds a turn.

    Some of the games are watched for their `qualities`, for which a few more are played. That waits until the qualities
    are read, unless there is an `executor`, a `time_limit`, a `progress` or a `cancel`. With `seatings`, every set of
    the board's teams is tried afterwards.

    The games run on `executor`, or else on `workers` cores (by default, all); the result is the same either way. A
    cancel or the time limit gives the games played so far, and each `progress` has them as its `findings`.
    """
    session = _Session(games, pace, time_limit, progress, cancel)
    project = as_project(project)
    check_count("max_turns", max_turns, MOST_GAMES)
    check_seed(seed)
    for name, flag in ("from_position", from_position), ("qualities", qualities), ("seatings", seatings):
        check_type(name, flag, bool, "True or False")
    check_type("versus", versus, Rules | Project | None, "Rules, such as Rules(minotaur_steps=5), or a Project")
    opening = Position.opening(project.layout, project.rules, project.setup.players if players is None else players)
    if opening.faults:
        raise InvalidPositionError(opening.faults[0].message)
    if isinstance(versus, Rules):
        versus = replace(project.played_out() if from_position else project, rules=versus)
    seated = parse_bots(bots, len(opening.players))
    session.position_ignored = not from_position and _has_position(project, opening)
    puts_off = qualities and all(option is None for option in (executor, time_limit, progress, cancel))
    for side in [project] if versus is None else [project, versus]:
        if from_position:
            start = side.position(None if players is None else opening.players)
        else:
            start = Position.opening(side.layout, side.rules, opening.players)
        if start.players != opening.players:
            raise InputError("versus must have the same players, in the same order")
        refuse_unwinnable(start)
        session.add_side(
            Series(
                start, seed, seated, rotates=not from_position, alternates=True, max_turns=max_turns, keeps_heat=True
            ),
            qualities and not puts_off,
        )
    session.play(workers, executor)
    if puts_off:
        session.put_off_qualities(workers)
    found = session.findings()
    return _with_seatings(found, games, session.control, workers, executor) if seatings else found


def try_seatings(
    found: Playtest,
    games: int | None = None,
    *,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """The findings of a playtest of so many `games`, as they would be had it been asked for its `seatings`."""
    return _with_seatings(found, games, Control(time_limit, progress, cancel), None, None)


def _with_seatings(
    found: Playtest, games: int | None, control: Control, workers: int | None, executor: Executor | None
) -> Playtest:
    start = found.start
    level = Series(level_opening(start.layout, start.rules, start.players), found.seed, max_turns=found.max_turns)
    # The playtest's own seating is not played again, so that the table cannot contradict the verdict.
    judged = found.judgement if len(found.by_bot) > 1 or NORMAL in found.by_bot else None
    table = SeatingGames(level, judged, games, control).play(workers, executor)
    return replace(found, seatings=table, stopped_by=found.stopped_by or control.stopped_by, seconds=control.seconds)


@dataclass(eq=False)
class _Games:
    """One series of games, and those of them that have been played."""

    series: Series
    tally: Tally
    judged: bool = False
    """Whether the labyrinth is judged by them. Only such games go on until they can tell."""
    beside: "_Games | None" = None
    """For *side games*, which only serve the qualities: those of which they are to be a share."""


class _Side(NamedTuple):
    """The games under one set of rules."""

    as_asked: _Games
    level: _Games
    """The games on equal terms. Unless something sets the players apart, they are the same ones."""
    watched: _Games | None
    """The games between normal bots that show the qualities. Mostly they are the level ones."""
    unequal: _Games | None
    """The games that show how much skill counts."""
    later: PutOff | None = None
    """In place of those two."""

    @property
    def watching(self) -> Liveliness | PutOff | None:
        """The qualities so far, or what will measure them."""
        return Liveliness.of(self.watched.tally, self.unequal.tally) if self.watched and self.unequal else self.later


class _Session:
    """A playtest under way: its one or two sides, the games that they need, and the reports on them."""

    def __init__(
        self,
        games: int | None,
        pace: float,
        time_limit: float | None,
        progress: Callable[[Progress], object] | None,
        cancel: Cancel | None,
    ) -> None:
        if games is not None:
            check_count("games", games, MOST_GAMES)
        check_pace(pace)
        self.position_ignored = False
        self._games = games
        self._pace = pace
        self._progress = progress
        self.control = Control(time_limit, self._pass_on if callable(progress) else progress, cancel)
        self._sides: list[_Side] = []
        self._all_games: list[_Games] = []
        self._complete = False
        self._so_far: Playtest | None = None
        self._next_findings = 0.0

    def add_side(self, series: Series, with_qualities: bool) -> None:
        """Plan these games, the ones on equal terms that judge their labyrinth, and any for its qualities."""
        level_series = _on_equal_terms(series)
        normal_series = _to_be_watched(level_series)
        if with_qualities and _has_normal_bots(level_series):
            series = normal_series if series == level_series else series
            level_series = normal_series
        as_asked = self._games_of(series)
        level = self._games_of(level_series)
        level.judged = True
        watched = unequal = None
        if with_qualities:
            watched = self._games_of(normal_series, beside=level)
            skill = skill_series(level_series.position, series.seed, level_series.max_turns)
            unequal = self._games_of(skill, beside=level)
        self._sides.append(_Side(as_asked, level, watched, unequal))

    def _games_of(self, series: Series, beside: _Games | None = None) -> _Games:
        """Equal series are played once, as when the other rules only add a handicap."""
        for games in self._all_games:
            if games.series == series:
                return games
        self._all_games.append(_Games(series, Tally(series.position), beside=beside))
        return self._all_games[-1]

    @property
    def _counted(self) -> list[_Games]:
        """The games that the reports count."""
        return [games for games in self._all_games if not games.beside]

    def play(self, workers: int | None, executor: Executor | None) -> None:
        """Play round after round, until no more games are wanted or the playtest is stopped."""
        with self.control.until_stopped():
            while wanted := self._next_round():
                self._play_round(wanted, workers, executor)
                if any(games.tally.games < count for games, count in wanted.items()):
                    return
            self._complete = True

    def _next_round(self) -> dict[_Games, int]:
        """The series that need more games, each with the number that it should reach."""
        wanted: dict[_Games, int] = {}
        for games in self._all_games:
            if games.beside:
                wanted[games] = side_games(wanted[games.beside])
            elif self._games is not None:
                wanted[games] = self._games
            else:
                wanted[games] = games_to_tell(games.tally) if games.judged else FIRST_ROUND
        return {games: count for games, count in wanted.items() if count > games.tally.games}

    def _play_round(self, wanted: dict[_Games, int], workers: int | None, executor: Executor | None) -> None:
        size = _GAMES_IN_TURN if len(wanted) > 1 else MOST_GAMES
        batches = [
            (games, range(first, min(first + size, count)))
            for games, count in wanted.items()
            for first in range(games.tally.games, count, size)
        ]
        batches.sort(key=lambda batch: batch[1].start)
        total = sum(wanted.get(games, games.tally.games) for games in self._counted)
        orders = [(games.series, numbers) for games, numbers in batches]
        with closing(play_all(orders, self.control, workers, executor)) as parts:
            for index, part in parts:
                games, _ = batches[index]
                games.tally.add(part)
                self._report(total)

    def _report(self, total: int) -> None:
        now = time.monotonic()
        if self._progress and now >= self._next_findings:
            self._so_far = self.findings()
            summing_up = time.monotonic() - now
            self._next_findings = now + max(_SECONDS_BETWEEN_FINDINGS, _PLAYING_PER_SUMMING_UP * summing_up)
        played = sum(games.tally.games for games in self._counted)
        self.control.report(f"played {played:,} of {total:,} games", played / total)

    def _pass_on(self, report: Progress) -> None:
        if self._progress:
            self._progress(PlaytestProgress(**vars(report), findings=self._so_far))

    def findings(self) -> Playtest:
        """What the games so far show."""
        ours, *others = map(self._findings_of, self._sides)
        return replace(ours, versus=others[0]) if others else ours

    def put_off_qualities(self, workers: int | None) -> None:
        """After games that were not watched: let the findings measure the qualities when those are read."""
        for index, side in enumerate(self._sides):
            series, tally = side.level.series, side.level.tally
            if tally.games:
                unwatched = tally if _has_normal_bots(series) else None
                self._sides[index] = side._replace(
                    later=PutOff(_to_be_watched(series), unwatched, tally.games, workers)
                )

    def _findings_of(self, side: _Side) -> Playtest:
        series = side.as_asked.series
        tally = side.as_asked.tally
        routes = shortest_routes(side.level.series.position)
        judgement = judge(side.level.tally)
        is_level = side.level is side.as_asked
        return Playtest(
            start=series.position,
            from_position=not series.rotates,
            position_ignored=self.position_ignored,
            games=tally.games,
            stopped_by=None if self._complete else self.control.stopped_by,
            compiling=not tally.games and not is_ready(series.position.engine.board),
            seed=series.seed,
            max_turns=series.max_turns,
            pace=self._pace,
            by_team=tally.shares,
            by_order=shares_by_order(tally, series.rotates),
            by_bot=_shares_by_bot(series, tally),
            lengths=tuple(sorted(tally.lengths)),
            route_steps={team: len(route) for team, route in routes.items()},
            plain_race_turns=_plain_race_turns(series.position),
            traffic=tally.all_traffic,
            captures=tally.captures,
            walls=tally.walls,
            seconds=self.control.seconds,
            on_equal_terms=None if is_level else judgement,
            alike=judgement.alike,
            watching=side.watching,
        )


def _on_equal_terms(series: Series) -> Series:
    """The same series without a handicap, a position or unequal bots."""
    start = series.position
    opening = level_opening(start.layout, start.rules, start.players)
    bots = series.bots if len(set(_bot_names(series.bots))) == 1 else (NORMAL,)
    try:
        refuse_unwinnable(opening)
    except MinotaurusError:
        # Only the position, or the handicap, makes a game of it. No level game ends, so none is worth playing out.
        return replace(series, position=opening, bots=bots, rotates=True, max_turns=1)
    return replace(series, position=opening, bots=bots, rotates=True)


def _to_be_watched(level: Series) -> Series:
    return replace(level, bots=(NORMAL,), watched=WATCHED)


def _has_normal_bots(series: Series) -> bool:
    return set(_bot_names(series.bots)) == {NORMAL}


def _has_position(project: Project, opening: Position) -> bool:
    """Whether the project has a game, or has its pieces or walls anywhere but where they begin."""
    set_up = project.start_position(opening.players)
    return bool(project.moves) or replace(set_up, to_move=opening.to_move) != opening


def _plain_race_turns(start: Position) -> float:
    """About how many turns the quickest team would need, and the others take meanwhile, if nobody interfered."""
    tables = start.engine.tables
    steps_per_turn = sum(tables.hero_steps(0, face) for face in tables.die) / len(tables.die)
    rounds = min(
        start.heroes_needed(team) * max(len(route) / steps_per_turn, 2)
        for team, route in shortest_routes(start).items()
    )
    return rounds * len(start.players)


def _shares_by_bot(series: Series, tally: Tally) -> dict[str, Share]:
    names = _bot_names(series.bots)
    seats = len(series.position.players)
    wins = dict.fromkeys(names, 0)
    # Who sits where repeats after so many games.
    period = seats * len(series.bots)
    for number in range(period):
        winners = tally.winners[number::period]
        for seat in range(seats):
            wins[names[series.bot_at(seat, number)]] += winners.count(seat)
    return {name: Share(count, tally.games - tally.unfinished) for name, count in wins.items()}


def _bot_names(bots: tuple[Bot, ...]) -> list[str]:
    """A name for each. Different bots of one name, such as two lambdas, are numbered."""
    different = [bot for index, bot in enumerate(bots) if bot not in bots[:index]]
    names = []
    for bot in bots:
        namesakes = [other for other in different if bot_name(other) == bot_name(bot)]
        names.append(f"{bot_name(bot)} {namesakes.index(bot) + 1}" if len(namesakes) > 1 else bot_name(bot))
    return names
