"""The head start, or the number of heroes to bring home, that lets a weaker player win an even share of the games."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from minotaurus.board.layout import GREEN
from minotaurus.board.spaces import Space
from minotaurus.bots.players import BEGINNER, CARELESS, NORMAL, RACER
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, is_even
from minotaurus.design.repairing.aim import FRESH_SEEDS
from minotaurus.design.routes import shortest_routes
from minotaurus.files.project import Project
from minotaurus.game.moves import START, HeroPlace
from minotaurus.game.rules import HEROES_PER_TEAM
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.wording import counted, listed
from minotaurus.work.control import Control

WEAKER_BY: Mapping[str, str] = {"little": CARELESS, "some": BEGINNER, "much": RACER}
"""The bot that stands in for a player who is so much weaker. The others are normal bots."""

_GAMES_TO_SORT = 600
_GAMES_TO_CHOOSE = 3000
_FRESH_GAMES = 10_000
_NEIGHBOURS_TRIED = 6


class Handicap(NamedTuple):
    """A project with a handicap in it."""

    project: Project
    words: str
    """Such as "a target of 1 hero for red"; empty for no handicap."""


class Evened(NamedTuple):
    """A handicap, and games in which the weaker player is a weaker bot among normal ones."""

    handicap: Handicap
    without: Tally
    fresh: Tally
    """Games with the handicap that had no part in choosing it."""
    is_even: bool
    """Those show the weaker player to win an even share."""


def even_out(
    project: Project, team: str, weaker_by: str, seed: int, control: Control, taken: Container[Project] = ()
) -> Evened:
    """The simplest handicap for the team that evens the game, or else the closest, of those that are not `taken`.

    It replaces any that the team had.
    """
    plain = _without_handicap(project, team)
    refuse_unwinnable(plain.start_position())
    search = _HandicapSearch(plain, team, WEAKER_BY[weaker_by], seed, control)
    misses: dict[Handicap, float] = {}
    with control.until_stopped():
        for candidate in search.candidates():
            if candidate.project in taken or candidate in misses:
                continue
            misses[candidate] = abs(search.lead(candidate, _GAMES_TO_CHOOSE))
            if misses[candidate] <= FAIR_MARGIN / 2:
                found = search.confirm(candidate)
                if found.is_even or control.stopped_by:
                    return found
                misses[candidate] = abs(search.lead_in(found.fresh))
    return search.confirm(min(misses, key=misses.__getitem__, default=Handicap(plain, "")))


class _HandicapSearch:
    def __init__(self, plain: Project, team: str, bot: str, seed: int, control: Control) -> None:
        self._plain = plain
        self._team = team
        self._bot = bot
        self._seed = seed
        self._control = control
        self._players = plain.start_position().players
        self._leads: dict[tuple[Handicap, int], float] = {}
        self._fresh_seed = seed + FRESH_SEEDS
        self._without = self._play(plain, _GAMES_TO_CHOOSE, self._fresh_seed)

    def candidates(self) -> Iterator[Handicap]:
        """Handicaps that may do, the simplest first: other targets alone, and then with a head start."""
        targets = [Handicap(self._plain, ""), *_other_targets(self._plain, self._team)]
        for target in targets:
            if abs(self.lead(target, _GAMES_TO_SORT)) < 2 * FAIR_MARGIN:
                yield target
        for target in targets:
            if self.lead(target, _GAMES_TO_SORT) < 0:
                yield from self._likely_head_starts(list(_head_starts(target, self._team)))

    def _likely_head_starts(self, starts: list[Handicap]) -> Iterator[Handicap]:
        """A longer head start is taken to be a better one. So halving finds the neighbourhood, and a walk the best."""
        if not starts:
            return
        enough = bisect_left(starts, 0.0, key=lambda start: self.lead(start, _GAMES_TO_SORT))
        enough = min(enough, len(starts) - 1)
        direction = -1 if self.lead(starts[enough], _GAMES_TO_CHOOSE) > 0 else 1
        for start in starts[enough::direction][:_NEIGHBOURS_TRIED]:
            yield start
            if self.lead(start, _GAMES_TO_CHOOSE) * direction > 0:
                return

    def lead(self, handicap: Handicap, games: int) -> float:
        """By how much the weaker player wins more than an even share of so many games with this handicap."""
        if (handicap, games) not in self._leads:
            self._control.report(f"trying {handicap.words or 'the game as it is'}")
            tally = self._play(handicap.project, games, self._seed)
            self._control.check()
            self._leads[handicap, games] = self.lead_in(tally)
        return self._leads[handicap, games]

    def lead_in(self, tally: Tally) -> float:
        """By how much the weaker player won more than an even share of these games."""
        return tally.shares[self._team].rate - 1 / len(self._players)

    def confirm(self, handicap: Handicap) -> Evened:
        """Play it with dice that the search has not seen."""
        self._control.report(f"confirming on {_FRESH_GAMES:,} fresh games")
        self._fresh_seed += FRESH_SEEDS
        fresh = self._play(handicap.project, _FRESH_GAMES, self._fresh_seed)
        return Evened(handicap, self._without, fresh, is_even(fresh.shares[self._team], len(self._players)))

    def _play(self, project: Project, games: int, seed: int) -> Tally:
        bots = [self._bot if player == self._team else NORMAL for player in self._players]
        return play_games(project.start_position(), games, seed, self._control, bots=bots)


def _without_handicap(project: Project, team: str) -> Project:
    """Targets that were raised for the others are part of the team's handicap."""
    heroes = {other: places for other, places in project.setup.heroes.items() if other != team}
    plain = replace(project, setup=replace(project.setup, heroes=heroes))
    usual = replace(plain, rules=replace(plain.rules, heroes_to_win_for={})).start_position().heroes_to_win
    targets = {other: n for other, n in project.rules.heroes_to_win_for.items() if other != team and n < usual}
    return replace(plain, rules=replace(plain.rules, heroes_to_win_for=targets))


def _other_targets(project: Project, team: str) -> Iterator[Handicap]:
    """Fewer heroes for the team to bring home, or more for the others."""

    def target_for(teams: list[str], heroes: int) -> Handicap:
        targets = {**project.rules.heroes_to_win_for, **dict.fromkeys(teams, heroes)}
        words = f"a target of {counted(heroes, 'hero', 'heroes')} for {listed(teams)}"
        return Handicap(replace(project, rules=replace(project.rules, heroes_to_win_for=targets)), words)

    position = project.start_position()
    for heroes in reversed(range(1, position.heroes_needed(team))):
        yield target_for([team], heroes)
    others = [other for other in position.players if other != team]
    needed = max(position.heroes_needed(other) for other in others)
    most = min(HEROES_PER_TEAM, *(len(project.layout.area(other)) for other in others))
    for heroes in range(needed + 1, most + 1):
        yield target_for(others, heroes)


def _head_starts(target: Handicap, team: str) -> Iterator[Handicap]:
    """The target with ever longer head starts."""
    for places in head_starts_of(target.project, team):
        words = f"a head start for {head_start_in_words(team, places)}"
        if target.words:
            words += f" and {target.words}"
        yield Handicap(with_head_start(target.project, team, places), words)


def head_starts_of(project: Project, team: str) -> Iterator[list[Space]]:
    """The places of the team's heroes in ever longer head starts along its route."""
    position = project.start_position()
    taken = {*position.minotaurs, *(at for places in position.heroes.values() for at in places)}
    route = [at for at in shortest_routes(position)[team] if project.layout[at] == GREEN and at not in taken]
    return _places_along(route, position.heroes_needed(team))


def with_head_start(project: Project, team: str, places: list[Space]) -> Project:
    """The project with the team's heroes on these places, and any others on its block."""
    standing: list[HeroPlace] = [*places, START, START]
    heroes = {**project.setup.heroes, team: tuple(standing[:HEROES_PER_TEAM])}
    return replace(project, setup=replace(project.setup, heroes=heroes))


def head_start_in_words(team: str, places: list[Space]) -> str:
    """Such as "red (a hero on C4)"."""
    return f"{team} ({'a hero' if len(places) == 1 else 'heroes'} on {listed(list(map(str, places)))})"


def _places_along(route: list[Space], needed: int) -> Iterator[list[Space]]:
    """First the heroes that are needed go forward in single file. Then each of the others follows them."""
    for front in range(len(route)):
        if 1 < needed <= front:
            # On a small board, a step for all of them at once can be too much.
            yield [route[front], *route[front - 2 :: -1][: needed - 1]]
        yield route[front::-1][:needed]
    for ahead in range(needed, HEROES_PER_TEAM):
        behind = len(route) - ahead
        for step in range(behind):
            yield [*reversed(route[behind:]), route[step]]
