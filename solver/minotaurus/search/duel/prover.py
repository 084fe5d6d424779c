"""Partition search: AND/OR search, with chance nodes, in which every result is proved for a whole box of states."""

import sys
from collections import defaultdict

from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import HERO_STEPS, SKIP, UNKNOWN, WALL
from minotaurus.search.control import Control
from minotaurus.search.duel.boxes import Bound, Box
from minotaurus.search.duel.ceiling import Ceiling
from minotaurus.search.duel.contest import Contest
from minotaurus.search.duel.guide import Guide
from minotaurus.search.duel.piece_moves import PieceMoves
from minotaurus.search.duel.table import Memory, Table
from minotaurus.search.duel.wall_moves import WallMoves
from minotaurus.search.fields import home_field

_FRAMES_FOR_A_PLY = 12


class OutOfEffort(Exception):
    """The search has looked at as many positions as it was allowed. What it has proved is kept."""


class Prover:
    def __init__(self, contest: Contest, control: Control, memory: Memory) -> None:
        self.contest, self._control = contest, control
        self.guide = Guide(contest)
        self.last_position: float = float("inf")
        """The count of positions at which to raise `OutOfEffort`."""
        self._ceiling = Ceiling(contest, control)
        self._tables: dict[tuple[int, str], Table] = defaultdict(lambda: Table(contest.board, contest.root, memory))
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 500 + _FRAMES_FOR_A_PLY * len(contest.plies)))

    def decide(self, ply: int, state: State, goal: int = 1, roll: str | None = None) -> Bound:
        """Is the state worth at least `goal`? `roll` is the face that the ply's unknown roll has shown."""
        contest = self.contest
        while ply < contest.end and contest.plies[ply].roll == SKIP:
            ply += 1
        if ply >= contest.end:
            return Bound(0, contest.anything)
        roll = roll or contest.plies[ply].roll
        if bound := self._ceiling.below(ply, roll, state, goal):
            contest.fired["distance"] += 1
            return bound
        table = self._tables[ply, roll]
        if bound := table.find(state, goal):
            contest.fired["table"] += 1
            return bound
        bound = self._roll_die(ply, state, goal) if roll == UNKNOWN else self.choose(ply, roll, state, goal)[0]
        table.add(bound, bound.value >= goal)
        return bound

    def choose(self, ply: int, roll: str, state: State, goal: int = 1) -> tuple[Bound, Action | None]:
        """As `decide`, with the move that gets the mover its way, if there is one."""
        control = self._control
        control.positions += 1
        control.check()
        if control.positions > self.last_position:
            raise OutOfEffort
        moves, attacking = self.moves(ply, roll, state), self.contest.plies[ply].attacking
        values = []
        for action in moves:
            value, box = self.after(ply, roll, state, action, goal)
            if (value >= goal) == attacking:
                self.guide.killers[ply, roll] = action
                return Bound(value, moves.box_for_any(action, box) or moves.box_for(action, box)), action
            moves.cover(action, box)
            values.append(value)
        if not values:
            value, box = self.after(ply, roll, state, NO_ACTION, goal)
            moves.cover(NO_ACTION, box)
            values.append(value)
        reached = values[0] >= goal

        def probe(other: State) -> Box | None:
            bound = self.decide(ply + 1, other, goal)
            if (bound.value >= goal) != reached:
                return None
            values.append(bound.value)
            return bound.box

        box = moves.box_for_all(probe)
        return Bound(min(values) if reached else max(values), box), NO_ACTION if reached == attacking else None

    def moves(self, ply: int, roll: str, state: State) -> PieceMoves | WallMoves:
        if roll == WALL:
            return WallMoves(self.contest, self.guide, ply, state)
        return PieceMoves(self.contest, self.guide, ply, roll, state)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int = 1) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        contest, engine, seat = self.contest, self.contest.engine, self.contest.plies[ply].seat
        child = engine.after(state, roll, action)
        if (success := contest.ending(seat, roll, state, action)) is not None:
            box = contest.anything
            for hero in engine.heroes[seat] if roll in HERO_STEPS else ():
                box = box.with_lane(hero, engine.home[hero]) if engine.is_home(child, hero) else box
            return Bound(contest.certain[ply + 1] * success, box)
        bound = self.decide(ply + 1, child, goal)
        if roll in HERO_STEPS and (bound.value >= goal) != contest.succeeds_by_winning(seat):
            return Bound(bound.value, self._short_of_winning(bound.box, child, seat))
        return bound

    def _short_of_winning(self, box: Box, state: State, seat: int) -> Box:
        """A box says nothing of states in which the game is over. This leaves out those in which the seat has won."""
        engine, board = self.contest.engine, self.contest.board
        heroes = engine.heroes[seat]
        home = engine.home[heroes[0]]
        may_be_home = [hero for hero in heroes if box.lanes[hero] & home]
        if len(may_be_home) < engine.heroes_needed[seat]:
            return box
        distances = home_field(engine, heroes[0])
        may_be_home.sort(key=lambda hero: distances.at(state.pieces[hero]))
        for hero in may_be_home[engine.heroes_needed[seat] - 1 :]:
            box = box.with_lane(hero, box.lanes[hero] & (board.everywhere ^ home))
        return box

    def known_bounds(self, ply: int, roll: str, state: State) -> tuple[Bound, Bound]:
        """The best lower and upper bounds to be had without search."""
        contest = self.contest
        certain = contest.certain[ply if roll == UNKNOWN else ply + 1]
        low = Bound(0, contest.anything)
        high = self._ceiling.below(ply, roll, state, certain) or Bound(certain, contest.anything)
        for bound, is_lower in self._tables[ply, roll].bounds(state):
            if is_lower and bound.value > low.value:
                low = bound
            elif not is_lower and bound.value < high.value:
                high = bound
        return low, high

    def lucky_face(self, ply: int, state: State) -> str:
        """A face that leaves a chance, in a state that has one."""
        faces = sorted(self.contest.faces, key=lambda face: -self.known_bounds(ply, face, state)[0].value)
        return next(face for face in faces if self.decide(ply, state, 1, face).value)

    def _roll_die(self, ply: int, state: State, goal: int) -> Bound:
        """Narrow the bounds of the faces until their sum is on one side of the goal."""
        faces = self.contest.faces
        hoped_for = self.guide.script.faces.get(ply, "") if self.guide.script else ""
        lows, highs = {}, {}
        for face in faces:
            lows[face], highs[face] = self.known_bounds(ply, face, state)
        while True:
            low = sum(count * lows[face].value for face, count in faces.items())
            high = sum(count * highs[face].value for face, count in faces.items())
            if low >= goal or high < goal:
                break
            gaps = {face: count * (highs[face].value - lows[face].value) for face, count in faces.items()}
            face = hoped_for if gaps.get(hoped_for) else max(gaps, key=gaps.__getitem__)
            share = -(-(goal - low) * (highs[face].value - lows[face].value) // (high - low))
            bound = self.decide(ply, state, lows[face].value + share, face)
            (lows if bound.value >= lows[face].value + share else highs)[face] = bound
        box = self.contest.anything
        for bound in (lows if low >= goal else highs).values():
            box = box.meet(bound.box)
        return Bound(low if low >= goal else high, box)
