"""Many seeded games between bots on one labyrinth."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space
from minotaurus.errors import InputError, InvalidPositionError, check_count
from minotaurus.files.project import Project
from minotaurus.game.position import Position
from minotaurus.game.rolls import HERO_STEPS
from minotaurus.play.bots import NORMAL, parse_bot
from minotaurus.play.findings import ORDINALS, Playtest
from minotaurus.play.games import Series, Tally
from minotaurus.play.race import Race
from minotaurus.play.shares import Share
from minotaurus.search.control import Cancel, Control, Progress, StoppedBy
from minotaurus.search.parallel import map_in_order, worker_count

DEFAULT_GAMES = 1000
DEFAULT_MAX_TURNS = 2000
MOST_GAMES = 1_000_000

_SPACES_PER_JOB = 4096
"""Small boards get several games to a job. Each game has its own seed, so the grouping changes nothing."""


def playtest(
    project: Project,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    *,
    players: Iterable[str] | None = None,
    bots: Iterable[str] = (NORMAL,),
    max_turns: int = DEFAULT_MAX_TURNS,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """Play games from the opening of the project's labyrinth, with its house rules and its players.

    The games run on `executor`, or else in `workers` processes (by default, one for each core); the result is the
    same either way. Several `bots` take the seats in turn. A cancel or the time limit gives the games played so far.
    """
    check_count("games", games, MOST_GAMES)
    check_count("max_turns", max_turns, MOST_GAMES)
    opening = Position.opening(project.layout, project.rules, project.setup.players if players is None else players)
    refuse_unwinnable(opening)
    names = tuple(map(parse_bot, bots.replace(",", " ").split() if isinstance(bots, str) else bots))
    if not 1 <= len(names) <= len(opening.players):
        raise InputError(f"give one to {len(opening.players)} bots for {len(opening.players)} seats, not {len(names)}")

    control, tally = Control(time_limit, progress, cancel), Tally()
    series = Series(opening, names, seed, max_turns)
    size = min(max(_SPACES_PER_JOB // (project.layout.width * project.layout.height), 1), 8)
    jobs = (range(first, min(first + size, games)) for first in range(0, games, size))
    play = partial(series.play, control=control if executor is None and worker_count(workers) == 1 else None)
    with control.until_stopped(), closing(map_in_order(play, jobs, control, executor, workers)) as parts:
        for part in parts:
            tally.add(part)
            control.report(f"played {len(tally.outcomes):,} of {games:,} games", len(tally.outcomes) / games)
    return _findings(series, tally, control.stopped_by if len(tally.outcomes) < games else None, control.seconds)


def refuse_unwinnable(position: Position) -> None:
    """Bots would play such a game for ever."""
    if not any(face in HERO_STEPS for face in position.rules.die):
        raise InputError("no face of the die moves a hero, so nobody can win")
    engine, state = position.engine, position.state
    if cut := engine.cut_route(engine.protected_routes(state), state.walls):
        team = next(team for team in position.players if engine.board.area[team] == cut[1])
        raise InvalidPositionError(f"{team} has no route from its starting block to its area")
    if all(len(position.layout.area(team)) < position.heroes_to_win for team in position.players):
        raise InvalidPositionError(f"no team's area has room for the {position.heroes_to_win} heroes needed to win")


def _findings(series: Series, tally: Tally, stopped_by: StoppedBy | None, seconds: float) -> Playtest:
    opening, race = series.position, Race(series.position.engine)
    players, ground = opening.players, race.ground(opening.state)
    finished = [(outcome, outcome.winner) for outcome in tally.outcomes if outcome.winner is not None]

    def shares(names: Iterable[str], winners: Iterable[str]) -> dict[str, Share]:
        counts = Counter(winners)
        return {name: Share(counts[name], len(finished)) for name in names}

    def by_space(counts: Counter[int]) -> dict[Space, int]:
        return {race.board.space(cell): counts[cell] for cell in sorted(counts)}

    steps = {team: race.distance(seat, ground, 1 << OFF_GRID) for seat, team in enumerate(players)}
    steps_per_turn = sum(HERO_STEPS.get(face, 0) for face in opening.rules.die) / len(opening.rules.die)
    rounds = opening.heroes_to_win * max(min(steps.values()) / steps_per_turn, 2)
    return Playtest(
        games=len(tally.outcomes),
        stopped_by=stopped_by,
        seed=series.seed,
        max_turns=series.max_turns,
        heroes_to_win=opening.heroes_to_win,
        by_team=shares(players, (players[winner] for _, winner in finished)),
        by_order=shares(
            ORDINALS[: len(players)], (ORDINALS[(winner - game.first_seat) % len(players)] for game, winner in finished)
        ),
        by_bot=shares(series.bots, (game.bots[winner] for game, winner in finished)),
        lengths=tuple(sorted(game.turns for game, _ in finished)),
        route_steps=steps,
        plain_race_turns=rounds * len(players),
        traffic=by_space(tally.traffic),
        captures=by_space(tally.captures),
        walls=by_space(tally.walls),
        seconds=seconds,
    )
