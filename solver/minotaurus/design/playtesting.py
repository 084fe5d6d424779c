"""Many seeded games between bots on one labyrinth."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.bots.bots import Bot, bot_name, check_seed, parse_bots
from minotaurus.bots.compiling import is_ready
from minotaurus.bots.players import NORMAL
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series, Tally, play_all
from minotaurus.bots.shares import Share
from minotaurus.bots.table import NOBODY
from minotaurus.design.findings import ORDINALS, Playtest, PlaytestProgress
from minotaurus.errors import InputError, InvalidPositionError, check_count, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.game.distances import distances_home
from minotaurus.game.position import Position
from minotaurus.game.rules import Rules
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Cancel, Control, Progress

DEFAULT_GAMES = 1000
MOST_GAMES = 1_000_000

_GAMES_IN_TURN = 200
"""Two sets of rules take turns at so many games, so that a playtest that is stopped has figures for both."""
_SECONDS_BETWEEN_FINDINGS = 0.25


def playtest(
    project: Project,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    *,
    players: Iterable[str] | None = None,
    bots: Bot | Iterable[Bot] = (NORMAL,),
    max_turns: int = DEFAULT_MAX_TURNS,
    from_position: bool = False,
    versus: Rules | Project | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """Play games from the opening of the project's labyrinth, or `from_position`, with its rules and its players.

    Several `bots` take the seats in turn; a bot may be a function of a position and a roll. As many games again are
    played with the same dice under the rules `versus`, or on that project. The games run on `executor`, or else on
    `workers` cores (by default, all); the result is the same either way. A cancel or the time limit gives the games
    played so far, and each `progress` has them as its `findings`.
    """
    project = as_project(project)
    so_far = None
    check_count("games", games, MOST_GAMES)
    check_count("max_turns", max_turns, MOST_GAMES)
    check_seed(seed)
    check_type("from_position", from_position, bool, "True or False")
    check_type("versus", versus, Rules | Project | None, "Rules, such as Rules(minotaur_steps=5), or a Project")
    opening = Position.opening(project.layout, project.rules, project.setup.players if players is None else players)
    if opening.faults:
        raise InvalidPositionError(opening.faults[0].message)
    if isinstance(versus, Rules):
        versus = replace(project.played_out() if from_position else project, rules=versus)
    starts = [
        it.position(players and opening.players)
        if from_position
        else Position.opening(it.layout, it.rules, opening.players or None)
        for it in ([project] if versus is None else [project, versus])
    ]
    if starts[0].players != starts[-1].players:
        raise InputError("versus must have the same players, in the same order")
    for position in starts:
        refuse_unwinnable(position)
    ignored = not from_position and _has_position(project, opening)
    seated = parse_bots(bots, len(opening.players))
    series = [Series(position, seed, seated, not from_position, True, max_turns, True) for position in starts]
    tallies = [Tally(position) for position in starts]

    def findings() -> Playtest:
        first, *others = (_findings(*pair, control, games, ignored) for pair in zip(series, tallies, strict=True))
        return (
            replace(first, versus=others[0], stopped_by=first.stopped_by or others[0].stopped_by) if others else first
        )

    def pass_on(report: Progress) -> None:
        if progress:
            progress(PlaytestProgress(**vars(report), findings=so_far))

    control = Control(time_limit, pass_on if callable(progress) else progress, cancel)
    size = games if versus is None else _GAMES_IN_TURN
    due = 0.0
    orders = [(one, range(first, min(first + size, games))) for first in range(0, games, size) for one in series]
    with control.until_stopped(), closing(play_all(orders, control, workers, executor)) as parts:
        for index, part in parts:
            tallies[index % len(series)].add(part)
            if progress and (now := time.monotonic()) >= due:
                so_far = findings()
                due = now + max(_SECONDS_BETWEEN_FINDINGS, 20 * (time.monotonic() - now))
            played = sum(tally.games for tally in tallies)
            total = games * len(series)
            control.report(f"played {played:,} of {total:,} games", played / total)
    return findings()


def _has_position(project: Project, opening: Position) -> bool:
    return bool(project.moves) or replace(project.start_position(opening.players), to_move=opening.to_move) != opening


def _findings(series: Series, tally: Tally, control: Control, wanted: int, position_ignored: bool) -> Playtest:
    start = series.position
    engine = series.position.engine
    finished = tally.games - tally.unfinished
    players = start.players
    names = _names(series.bots)
    by_order = Counter[str]()
    by_bot = Counter[str]()
    # Who began and who sat where goes round with the game's number.
    period = len(players) * len(series.bots)
    for number in range(period):
        for seat, wins in Counter(tally.winners[number::period]).items():
            if seat != NOBODY:
                by_order[ORDINALS[(seat - series.first_seat(number)) % len(players)]] += wins
                by_bot[names[series.bot_at(seat, number)]] += wins

    walls = engine.board.covered(start.state.walls)
    tables = engine.tables
    steps = [distances_home(engine, heroes[0], walls).at(OFF_GRID) for heroes in tables.heroes]
    steps_per_turn = sum(tables.hero_steps(0, face) for face in tables.die) / len(tables.die)
    rounds = min(
        needed * max(route / steps_per_turn, 2) for needed, route in zip(tables.heroes_needed, steps, strict=True)
    )
    return Playtest(
        start=start,
        from_position=not series.rotates,
        position_ignored=position_ignored,
        games=tally.games,
        stopped_by=control.stopped_by if tally.games < wanted else None,
        compiling=not tally.games and not is_ready(start.engine.board),
        seed=series.seed,
        max_turns=series.max_turns,
        by_team=tally.shares,
        by_order={order: Share(by_order[order], finished) for order in ORDINALS[: len(players)]},
        by_bot={name: Share(by_bot[name], finished) for name in names},
        lengths=tuple(sorted(tally.lengths)),
        route_steps=dict(zip(players, steps, strict=True)),
        plain_race_turns=rounds * len(players),
        traffic=tally.all_traffic,
        captures=tally.captures,
        walls=tally.walls,
        seconds=control.seconds,
    )


def _names(bots: tuple[Bot, ...]) -> list[str]:
    """Different bots of one name, such as two lambdas, are numbered."""
    names = []
    for bot in bots:
        namesakes = [
            other for index, other in enumerate(bots) if bot_name(other) == bot_name(bot) and other not in bots[:index]
        ]
        names.append(f"{bot_name(bot)} {namesakes.index(bot) + 1}" if len(namesakes) > 1 else bot_name(bot))
    return names
