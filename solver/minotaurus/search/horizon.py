"""A question as the search sees it: a row of plies, cut off after a number of the asking team's turns."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, UNKNOWN, WALL
from minotaurus.search.distances import steps_lost
from minotaurus.search.shortcuts import DECIDING_ROLLS
from minotaurus.search.zones import ANYWHERE, Zone


class Ply(NamedTuple):
    seat: int
    roll: str
    attacking: bool
    """Whether the mover wants the goal met."""


class Horizon:
    """A state's *value* is the chance of meeting the goal from it, times `certain[ply]`: a whole number."""

    def __init__(self, question: Question, turns: int, least_loss: int | None = None) -> None:
        """With `least_loss`, a capture meets the goal only if it costs the victim that many steps."""
        self.least_loss = least_loss
        position = question.position
        self.engine = engine = position.engine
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
        self.plies: list[Ply] = []
        for team, roll in question.schedule:
            if not turns:
                break
            asking = team == question.team
            self.plies.append(Ply(position.players.index(team), roll, asking or question.opponents == HELPING))
            turns -= asking
        self.certain = [1]
        for ply in reversed(self.plies):
            self.certain.append(self.certain[-1] * (self.faces.total() if ply.roll == UNKNOWN else 1))
        self.certain.reverse()
        self._only_heroes_win = DECIDING_ROLLS.holds_for(engine.tables)
        self.end = max((number + 1 for number, ply in enumerate(self.plies) if self.can_decide(ply)), default=0)
        """From this ply on the goal cannot be met."""
        self.anything = Zone((ANYWHERE,) * len(self.root.pieces))
        self.routes_hold = not engine.cut_route(engine.protected_routes(self.root), self.root.walls)
        """If every team has a route at the start, it has one in every state that can follow."""
        self.fired: Counter[str] = Counter()
        """How often each pruning rule was used."""

        self.walls_before = self._rolled_before(WALL, lambda earlier, ply: True)
        """For each ply, the most walls that can have been moved by then. Zones hold for states that are so near."""
        self.opposing_walls = self._rolled_before(WALL, lambda earlier, ply: earlier != ply)
        self.opposing_minotaurs = self._rolled_before(MINOTAUR, lambda earlier, ply: earlier != ply)
        """The same for the other side's moves alone. These only say which zones are worth widening."""
        self._last_plies: dict[tuple[bool, frozenset[str]], int] = {}

    def _rolled_before(self, face: str, counts: Callable[[bool, bool], bool]) -> list[int]:
        rolled, found = {False: 0, True: 0}, []
        for ply in self.plies:
            found.append(sum(count for side, count in rolled.items() if counts(side, ply.attacking)))
            rolled[ply.attacking] += face in self.faces_of(ply)
        return found

    def last_ply_with(self, attacking: bool, faces: frozenset[str]) -> int:
        """The last ply on which that side may roll one of the faces, or -1."""
        if (attacking, faces) not in self._last_plies:
            plies = [n for n, ply in enumerate(self.plies[: self.end]) if ply.attacking == attacking]
            rolling = (ply for ply in plies if not faces.isdisjoint(self.faces_of(self.plies[ply])))
            self._last_plies[attacking, faces] = max(rolling, default=-1)
        return self._last_plies[attacking, faces]

    def faces_of(self, ply: Ply) -> list[str]:
        return list(self.faces) if ply.roll == UNKNOWN else [ply.roll]

    def most_steps(self, ply: Ply) -> int:
        """That the ply can give a hero."""
        return max(self.engine.tables.hero_steps(ply.seat, face) for face in self.faces_of(ply))

    def can_decide(self, ply: Ply) -> bool:
        if ply.seat != self.seat or not self._only_heroes_win:
            return ply.seat == self.seat
        faces = self.faces_of(ply)
        return MINOTAUR in faces if self.hunting else not HERO_STEPS.keys().isdisjoint(faces)

    def succeeds_by_winning(self, seat: int) -> bool:
        return seat == self.seat and not self.hunting

    def ends_by_capturing(self, seat: int, victim: int) -> bool:
        return seat == self.seat and victim in self.targets

    def ending(self, seat: int, roll: str, state: State, action: Action, child: State | None = None) -> bool | None:
        """True if the move meets the goal, False if it ends the game in another way, else None."""
        engine = self.engine
        victim = engine.victim(state, action) if roll == MINOTAUR and action != NO_ACTION else None
        if victim is not None and self.ends_by_capturing(seat, victim):
            return self.least_loss is None or steps_lost(engine, self.root.walls, victim, action[1]) >= self.least_loss
        if self._only_heroes_win and not (roll in HERO_STEPS and engine.home[action[0]] >> max(action[1], 0) & 1):
            return None
        winner = engine.winner(child or engine.after(state, roll, action))
        return None if winner is None else self.succeeds_by_winning(winner)
