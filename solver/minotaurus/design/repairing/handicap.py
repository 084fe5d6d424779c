"""The head start, or the number of heroes to bring home, that lets a weaker player win an even share of the games."""

from bisect import bisect_left
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

from minotaurus.board.layout import GREEN
from minotaurus.board.spaces import Space
from minotaurus.bots.players import NORMAL, RACER
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.repairing.balance import FAIR_MARGIN, FRESH_SEEDS
from minotaurus.design.routes import shortest_routes
from minotaurus.files.project import Project
from minotaurus.game.moves import START, HeroPlace
from minotaurus.game.rules import HEROES_PER_TEAM
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.wording import counted, listed
from minotaurus.work.control import Control

_GAMES_TO_SORT = 600
_GAMES_TO_CHOOSE = 3000
_FRESH_GAMES = 10_000


class Handicap(NamedTuple):
    project: Project
    words: str
    """Empty for none."""


class Evened(NamedTuple):
    handicap: Handicap
    without: Tally
    fresh: Tally
    """Games with the handicap that had no part in choosing it."""


def even_out(project: Project, team: str, seed: int, control: Control, taken: Container[Project] = ()) -> Evened:
    """The simplest handicap that comes close, or else the closest. Any that the team had is replaced."""
    others = {other: target for other, target in project.rules.heroes_to_win_for.items() if other != team}
    heroes = {other: places for other, places in project.setup.heroes.items() if other != team}
    plain = replace(
        project, rules=replace(project.rules, heroes_to_win_for=others), setup=replace(project.setup, heroes=heroes)
    )
    players = plain.start_position().players
    refuse_unwinnable(plain.start_position())

    def play(project: Project, games: int, seed: int) -> Tally:
        bots = [RACER if player == team else NORMAL for player in players]
        return play_games(project.start_position(), games, seed, control, bots=bots)

    @cache
    def lead(handicap: Handicap, games: int) -> float:
        """Over an even share."""
        control.report(f"trying {handicap.words or 'the game as it is'}")
        tally = play(handicap.project, games, seed)
        control.check()
        return tally.shares[team].rate - 1 / len(players)

    def candidates() -> Iterator[Handicap]:
        targets = [Handicap(plain, ""), *_other_targets(plain, team)]
        yield from (target for target in targets if abs(lead(target, _GAMES_TO_SORT)) < 2 * FAIR_MARGIN)
        for target in (target for target in targets if lead(target, _GAMES_TO_SORT) < 0):
            # A longer head start is taken to be a better one, so that halving finds the neighbourhood.
            starts = list(_head_starts(target, team))
            enough = min(bisect_left(starts, 0.0, key=lambda start: lead(start, _GAMES_TO_SORT)), len(starts) - 1)
            step = -1 if starts and lead(starts[enough], _GAMES_TO_CHOOSE) > 0 else 1
            for start in starts[enough::step][:6]:
                yield start
                if lead(start, _GAMES_TO_CHOOSE) * step > 0:
                    break

    fresh_seeds = count(seed + 2 * FRESH_SEEDS, FRESH_SEEDS)

    def confirmed(handicap: Handicap) -> Evened:
        control.report(f"confirming on {_FRESH_GAMES:,} fresh games")
        return Evened(handicap, without, play(handicap.project, _FRESH_GAMES, seed + next(fresh_seeds)))

    without = play(plain, _GAMES_TO_CHOOSE, seed + FRESH_SEEDS)
    misses = dict[Handicap, float]()
    with control.until_stopped():
        for candidate in (it for it in candidates() if it.project not in taken and it not in misses):
            misses[candidate] = abs(lead(candidate, _GAMES_TO_CHOOSE))
            if misses[candidate] <= FAIR_MARGIN / 2:
                found = confirmed(candidate)
                if found.fresh.shares[team].within(1 / len(players), FAIR_MARGIN) or control.stopped_by:
                    return found
                misses[candidate] = abs(found.fresh.shares[team].rate - 1 / len(players))
    return confirmed(min(misses, key=misses.__getitem__, default=Handicap(plain, "")))


def _other_targets(project: Project, team: str) -> Iterator[Handicap]:
    """Fewer heroes for the team to bring home, or more for the others."""
    position = project.start_position()
    needed = position.heroes_needed(team)
    others = [other for other in position.players if other != team]
    room = min(len(project.layout.area(other)) for other in others)
    fewer = [([team], target) for target in range(needed - 1, 0, -1)]
    more = [
        (others, target)
        for target in range(max(map(position.heroes_needed, others)) + 1, min(room, HEROES_PER_TEAM) + 1)
    ]
    for teams, target in fewer + more:
        targets = {**project.rules.heroes_to_win_for, **dict.fromkeys(teams, target)}
        words = f"a target of {counted(target, 'hero', 'heroes')} for {listed(teams)}"
        yield Handicap(replace(project, rules=replace(project.rules, heroes_to_win_for=targets)), words)


def _head_starts(target: Handicap, team: str) -> Iterator[Handicap]:
    """Ever longer ones along the team's route: first for the heroes that it needs, in turn, and then for the rest."""
    project = target.project
    position = target.project.start_position()
    taken = {*position.minotaurs, *(at for places in position.heroes.values() for at in places)}
    route: list[Space] = [
        at for at in shortest_routes(position)[team] if project.layout[at] == GREEN and at not in taken
    ]
    needed = position.heroes_needed(team)
    rows = [[step - hero for hero in range(needed)] for step in range(len(route))]
    for hero in range(needed, HEROES_PER_TEAM if rows else 0):
        rows += [[*rows[-1], step] for step in range(len(route) - hero)]
    for steps in rows:
        places = [route[step] for step in steps if step >= 0]
        standing: list[HeroPlace] = [*places, START, START]
        heroes = {**project.setup.heroes, team: tuple(standing[:HEROES_PER_TEAM])}
        figures = "a hero" if len(places) == 1 else "heroes"
        words = f"a head start for {team} ({figures} on {listed(list(map(str, places)))})"
        yield Handicap(
            replace(project, setup=replace(project.setup, heroes=heroes)),
            listed([*filter(None, [words, target.words])]),
        )
