"""A question as the search sees it: a row of plies, cut off after a number of the asking team's turns."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard
from minotaurus.game.distances import Distances, RecentDistances, distances_home, steps_lost
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, UNKNOWN, WALL
from minotaurus.search.shortcuts import DECIDING_ROLLS
from minotaurus.search.zone import ANYWHERE, Zone
from minotaurus_compiler.marks import COMPILED


class Ply(NamedTuple):
    """One team's turn in a question."""

    seat: int
    roll: str
    attacking: bool
    """Whether the mover wants the goal met."""


@lru_cache(maxsize=8)
def _routes_hold(engine: Engine, state: State) -> bool:
    """Whether every team has a route. It is cached, since a question has many horizons."""
    return not engine.cut_route(engine.protected_routes(state), state.walls)


def _plies_of(question: Question, turns: int) -> list[Ply]:
    plies = []
    turns_taken = 0
    for team, roll in question.schedule:
        if turns_taken == turns:
            break
        is_asking = team == question.team
        plies.append(Ply(question.position.players.index(team), roll, is_asking or question.opponents == HELPING))
        if is_asking:
            turns_taken += 1
    return plies


class Horizon:
    """A question cut off after `turns` of the asking team's turns: the plies that one search covers.

    The asking team and its helpers *attack*, and the others *defend*. A state's *value* is the chance of meeting the
    goal from it, times `certain[ply]`, which makes it a whole number. With known rolls it is 1 or 0.
    """

    least_loss: int | None
    """A capture meets the goal only if it costs the victim so many steps."""
    engine: Engine
    board: Bitboard
    root: State
    """The state before the first ply."""
    seat: int
    """The asking team's."""
    hunting: bool
    """Whether the goal is a capture."""
    targets: frozenset[int]
    """The heroes whose capture meets it."""
    faces: dict[str, int]
    """How often each is on the die."""
    plies: list[Ply]
    certain: list[int]
    """For each ply, the value of a sure success: the number of ways in which the unknown rolls from there can fall."""
    end: int
    """From this ply on the goal cannot be met."""
    anything: Zone
    """The zone that holds every state."""
    routes_hold: bool
    """If every team has a route at the start, it has one in every state that can follow."""
    walls_before: list[int]
    """For each ply, the most walls that can have been moved by then. Zones hold for states that are so near."""
    opposing_walls: list[int]
    opposing_minotaurs: list[int]
    """The same for the other side's moves alone. These only say which zones are worth widening."""
    recent_distances: RecentDistances
    _only_heroes_win: bool

    def __init__(self, question: Question, turns: int, least_loss: int | None = None) -> None:
        self.least_loss = least_loss
        position = question.position
        engine = position.engine
        self.engine = engine
        self.board = engine.board
        self.root = position.state
        self.seat = position.players.index(question.team)
        self.hunting = question.goal == CAPTURE
        self.targets = frozenset(
            hero
            for team, heroes in zip(position.players, engine.heroes, strict=True)
            for hero in heroes
            if self.hunting and team != question.team and question.target in (None, team)
        )
        self.faces = Counter(engine.tables.die)
        self.plies = _plies_of(question, turns)
        self.certain = [1]
        for ply in reversed(self.plies):
            self.certain.append(self.certain[-1] * (len(engine.tables.die) if ply.roll == UNKNOWN else 1))
        self.certain.reverse()
        self._only_heroes_win = DECIDING_ROLLS.holds_for(engine.tables)
        self.end = max((number + 1 for number, ply in enumerate(self.plies) if self.can_decide(ply)), default=0)
        self.anything = Zone((ANYWHERE,) * len(self.root.pieces))
        self.routes_hold = _routes_hold(engine, self.root)
        self.fired: Counter[str] = Counter()
        """How often each pruning rule was used, outside machine code."""
        self.walls_before = self._rolled_before(WALL, by_other_side_only=False)
        self.opposing_walls = self._rolled_before(WALL, by_other_side_only=True)
        self.opposing_minotaurs = self._rolled_before(MINOTAUR, by_other_side_only=True)
        self.recent_distances = RecentDistances(self.board)
        self._last_plies: dict[tuple[bool, frozenset[str]], int] = {}

    def note(self, pruning_rule: str, times: int = 1) -> None:
        """Count a use of a pruning rule, so that tests can see that each rule was tried."""
        if not COMPILED:
            self.fired[pruning_rule] += times

    @cached_property
    def open_distances(self) -> list[Distances]:
        """For each seat, the steps home if there were no walls."""
        return [distances_home(self.engine, heroes[0]) for heroes in self.engine.heroes]

    @cached_property
    def steps_left(self) -> list[list[int]]:
        """For each seat and ply, the most steps that its heroes have from there on."""
        found: list[list[int]] = []
        for seat in range(len(self.engine.heroes)):
            left = [0]
            for ply in reversed(self.plies[: self.end]):
                left.append(left[-1] + (self.most_steps(ply) if ply.seat == seat else 0))
            found.append(list(reversed(left)))
        return found

    def _rolled_before(self, face: str, by_other_side_only: bool) -> list[int]:
        """For each ply, how many earlier ones may have shown the face."""
        by_side = {False: 0, True: 0}
        counts = []
        for ply in self.plies:
            counts.append(by_side[not ply.attacking] if by_other_side_only else sum(by_side.values()))
            if face in self.faces_of(ply):
                by_side[ply.attacking] += 1
        return counts

    def last_ply_with(self, attacking: bool, faces: frozenset[str]) -> int:
        """The last ply on which that side may roll one of the faces, or -1."""
        if (attacking, faces) not in self._last_plies:
            plies = [n for n, ply in enumerate(self.plies[: self.end]) if ply.attacking == attacking]
            rolling = (ply for ply in plies if not faces.isdisjoint(self.faces_of(self.plies[ply])))
            self._last_plies[attacking, faces] = max(rolling, default=-1)
        return self._last_plies[attacking, faces]

    def faces_of(self, ply: Ply) -> list[str]:
        """The faces that the ply can show: its roll, or all of the die's if that is unknown."""
        return list(self.faces) if ply.roll == UNKNOWN else [ply.roll]

    def most_steps(self, ply: Ply) -> int:
        """The most steps that the ply can give a hero."""
        return max(self.engine.tables.hero_steps(ply.seat, face) for face in self.faces_of(ply))

    def can_decide(self, ply: Ply) -> bool:
        """Whether the goal could be met on this ply."""
        if ply.seat != self.seat:
            return False
        if not self._only_heroes_win:
            return True
        faces = self.faces_of(ply)
        return MINOTAUR in faces if self.hunting else not HERO_STEPS.keys().isdisjoint(faces)

    def succeeds_by_winning(self, seat: int) -> bool:
        """Whether that seat's win meets the goal."""
        return seat == self.seat and not self.hunting

    def ends_by_capturing(self, seat: int, victim: int) -> bool:
        """Whether that seat's capture of this hero is one that the question asks for."""
        return seat == self.seat and victim in self.targets

    def ending(self, seat: int, roll: str, state: State, action: Action, child: State | None = None) -> bool | None:
        """True if the move meets the goal, False if it ends the game in another way, and None if play goes on.

        `child` is the state after the move, if the caller has it already.
        """
        engine = self.engine
        victim = engine.victim(state, action) if roll == MINOTAUR and action != NO_ACTION else None
        if victim is not None and self.ends_by_capturing(seat, victim):
            return self.least_loss is None or steps_lost(engine, self.root.walls, victim, action[1]) >= self.least_loss
        comes_home = roll in HERO_STEPS and action != NO_ACTION and engine.home[action[0]] >> action[1] & 1 == 1
        if self._only_heroes_win and not comes_home:
            return None
        winner = engine.winner(child or engine.after(state, roll, action))
        return None if winner is None else self.succeeds_by_winning(winner)
