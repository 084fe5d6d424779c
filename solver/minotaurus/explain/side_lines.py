"""Side lines: the play that would follow a move which the main line does not have, kept to what is proved."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.bitboard import bits
from minotaurus.errors import IllegalMoveError
from minotaurus.explain.captures import decisive_capture
from minotaurus.explain.effort import Effort
from minotaurus.explain.goal import Goal
from minotaurus.explain.lines import Choice, variant
from minotaurus.explain.natural import Situation, natural_move, natural_order
from minotaurus.explain.sorting import has_too_many_moves
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.history import Entry, with_turn
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.work.control import Control

SideLine = dict[int, Entry]
"""Turns by their ply, in order. A ply that is missing is one at which nothing is moved."""

_LANDINGS_MEASURED = 60
_HARSH_MOVES_TRIED = 4
_LONGEST_REFUTATION = 24
_MOST_ROLLS_PLAYED_OUT = 3
"""Where no count shows why an attack is hopeless, so many of its rolls are played out to show it."""


class SideLines:
    """Plays out other moves of a question that is cut to `turns`. `taken` counts each team's turns before it.

    Every method raises `OutOfEffort` if the effort does not settle what it needs to know.
    """

    def __init__(self, deepening: IterativeDeepening, turns: int, effort: Effort, taken: Counter[str]) -> None:
        self.question = deepening.question
        self.goal = Goal(self.question)
        self.effort = effort
        self.search = deepening.search(turns)
        self.schedule = self.question.schedule[: self.search.horizon.end]
        own_turns = len(self.rolls_after(-1))
        self.deadline = taken[self.question.team] + own_turns if own_turns < self.question.turns else None
        """The number of the asking team's last turn that counts, if it has more rolls than that."""
        self._deepening = deepening
        self._taken = taken

    def attacks(self, ply: int) -> bool:
        """Whether the mover at a ply wants the goal met."""
        return self.search.horizon.plies[ply].attacking

    def turn_number(self, ply: int) -> int:
        """Which of its team's turns a ply is."""
        team = self.schedule[ply][0]
        return self._taken[team] + sum(mover == team for mover, _ in self.schedule[: ply + 1])

    def rolls_after(self, ply: int) -> tuple[str, ...]:
        """The rolls that the asking team has left after a ply."""
        return tuple(roll for team, roll in self.schedule[ply + 1 :] if team == self.question.team)

    def play(self, ply: int, position: Position, action: Action) -> Entry:
        """A legal move at a ply."""
        team, roll = self.schedule[ply]
        before = with_turn(position, team)
        move = before.move_of(roll, action)
        return Entry(before, before.turn(roll, move), before.play(roll, move))

    def play_if_legal(self, ply: int, position: Position, move: Move) -> Entry | None:
        """A move from another line, played at a ply of this one. None if the rules do not allow it here."""
        team, roll = self.schedule[ply]
        before = with_turn(position, team)
        try:
            return Entry(before, before.turn(roll, move), before.play(roll, move))
        except IllegalMoveError:
            return None

    def ends_play(self, entry: Entry) -> bool:
        """Whether the turn meets the goal or ends the game."""
        return bool(entry.after.winner or decisive_capture(self.question, entry.before, entry.turn))

    def works(self, ply: int, entry: Entry) -> bool:
        """Whether the mover gets its way after this turn."""
        if not self.ends_play(entry):
            return self.works_to_pass(ply, entry.after)
        if self.goal.hunting:
            return (not entry.after.winner) == self.attacks(ply)
        return (entry.after.winner == self.question.team) == self.attacks(ply)

    def works_to_pass(self, ply: int, position: Position) -> bool:
        """Whether the mover at a ply gets its way if it leaves the position as it is."""
        return self.goal_is_met(ply + 1, position) == self.attacks(ply)

    def goal_is_met(self, ply: int, position: Position) -> bool:
        """Whether the goal is met with best play from a ply on."""
        return ply < len(self.schedule) and self._succeeds(self.search, ply, position.state)

    def working_move(self, ply: int, position: Position) -> Entry | None:
        """The most natural move with which the mover gets its way, or None if no move does."""
        if self.goal_is_met(ply, position) != self.attacks(ply):
            return None
        action = Choice(self.question, ply, self.schedule[ply][1], position.state, self.effort).to_play(self.search, ())
        if action is None:
            raise OutOfEffort
        return self.play(ply, position, action)

    def refutation(self, ply: int, tried: Entry) -> SideLine:
        """A move that fails, and the play after it until the failure is plain.

        An attack has plainly failed once it could not succeed even if the defenders stood still, and a count shows it.
        """
        line = {ply: tried}
        attack_fails = self.attacks(ply)
        position = tried.after
        if self.ends_play(tried) or (attack_fails and self._has_plainly_failed(ply, position)):
            return line
        for later in range(ply + 1, len(self.schedule)):
            self.effort.control.check()
            if self.schedule[later][1] == SKIP:
                continue
            if len(line) == _LONGEST_REFUTATION:
                raise OutOfEffort
            refutes = self.attacks(later) != attack_fails
            entry = self._refuting_move(later, position) if refutes else self._resisting_move(later, position)
            line[later] = entry
            position = entry.after
            if self.ends_play(entry) or (attack_fails and self._has_plainly_failed(later, position)):
                break
        return line

    def abridged(self, line: SideLine) -> SideLine:
        """A refutation without those moves of other teams that make no difference to it."""
        first = min(line)
        for idle in reversed(list(line)[1:-1]):
            entry = line[idle]
            # A reader wants to see that the failing team's own rolls do not save it.
            if entry.turn.team == line[first].turn.team:
                continue
            if self.goal.steps_among_pieces(entry.before.state) != self.goal.steps_among_pieces(entry.after.state):
                continue
            if entry.turn.team == self.goal.team and self.goal.moves_a_runner(entry.turn.roll):
                continue
            shorter = self._replayed({ply: each for ply, each in line.items() if ply != idle}, line[first].before)
            with suppress(OutOfEffort):
                if shorter and self._ends_alike(line, shorter) and self._still_refutes(shorter):
                    line = shorter
        return line

    def is_hopeless(self, ply: int, position: Position) -> bool:
        """Whether an attack that fails after a ply would do so even if the defenders stood still."""
        if not self.question.is_duel:
            return True
        alone = self._unopposed(ply, position)
        return alone is None or not self._succeeds(alone, 0, position.state)

    def falls_short(self, ply: int, position: Position) -> bool:
        """Whether the rolls after a ply give too few steps for the runners, however they are shared among them."""
        if self.goal.hunting:
            return self.goal.steps_round_bystanders(position.state) > self.goal.steps_given(self.rolls_after(ply))
        distances, cells = self.goal.runners_among_pieces(position.state)
        left = {tuple(sorted(map(distances.at, cells)))}
        for roll in self.rolls_after(ply):
            given = self.goal.steps_given([roll])
            left = {
                tuple(sorted([*steps[:runner], max(steps[runner] - given, 0), *steps[runner + 1 :]]))
                for steps in left
                for runner in range(len(steps))
            }
        return all(any(steps) for steps in left)

    def _has_plainly_failed(self, ply: int, position: Position) -> bool:
        can_stop = len(self.rolls_after(ply)) > _MOST_ROLLS_PLAYED_OUT or self.falls_short(ply, position)
        return can_stop and self.is_hopeless(ply, position)

    def _unopposed(self, ply: int, position: Position) -> Search | None:
        """The search of what is left after a ply, with no defenders. None if no roll is left that could decide."""
        team = self.question.team
        rolls = self.rolls_after(ply)
        if not rolls:
            return None
        rest = replace(self.question, position=with_turn(position, team), rolls={team: rolls}, solver=None)
        return variant(self._deepening, rest).search(len(rolls))

    def _refuting_move(self, ply: int, position: Position) -> Entry:
        """A defender prefers the move that does the most visible harm, since that makes the shortest story."""
        if not self.attacks(ply):
            for entry in self._harshest(ply, position):
                if self.works(ply, entry):
                    return entry
        working = self.working_move(ply, position)
        if working is None:
            raise RuntimeError("the move that is being refuted does not fail")
        return working

    def _resisting_move(self, ply: int, position: Position) -> Entry:
        """The side that fails does its best: a defender hinders, and an attacker keeps up its threat."""
        harshest = list(self._harshest(ply, position))
        alone = self._unopposed(ply - 1, position) if self.attacks(ply) and self.question.is_duel else None
        if alone is None:
            return harshest[0]
        for entry in harshest:
            if not self.ends_play(entry) and not self.is_hopeless(ply, entry.after):
                return entry
        with self.effort.on(alone, 0.5):
            _, action = alone.choose(0, self.schedule[ply][1], position.state)
            return self.play(ply, position, action) if action else harshest[0]
        raise OutOfEffort

    def _harshest(self, ply: int, position: Position) -> Iterator[Entry]:
        """The few moves that most change the steps to the goal in the mover's favour."""
        situation = Situation(self.question, ply, self.schedule[ply][1], position.state)
        engine = situation.engine
        if has_too_many_moves(engine, position.state, situation.roll):
            raise OutOfEffort
        moves = engine.legal(position.state, situation.seat, situation.roll) or MoveSet.of(NO_ACTION)

        def steps_left(state: State) -> float:
            if engine.winner(state) not in (None, self.goal.seat):
                return math.inf
            return self.goal.steps_among_pieces(state)

        for action in most_promising_first(situation, moves, steps_left, self.effort.control)[:_HARSH_MOVES_TRIED]:
            yield self.play(ply, position, action)

    def _succeeds(self, search: Search, ply: int, state: State) -> bool:
        succeeds = self.effort.succeeds(search, ply, state)
        if succeeds is None:
            raise OutOfEffort
        return succeeds

    def _replayed(self, line: SideLine, position: Position) -> SideLine | None:
        """The same moves from a position, if all are legal there and capture, or win, as they did."""
        replayed = {}
        for ply, entry in line.items():
            again = self.play_if_legal(ply, position, entry.turn.move)
            if again is None or again.news != entry.news:
                return None
            replayed[ply] = again
            position = again.after
        return replayed

    def _still_refutes(self, line: SideLine) -> bool:
        """Whether the refuting side keeps to the proof at each of its turns, also where it now moves nothing."""
        first = min(line)
        position = line[first].after
        for ply in range(first + 1, max(line)):
            if ply in line:
                position = line[ply].after
            if self.attacks(ply) != self.attacks(first) and not self.works_to_pass(ply, position):
                return False
        return self.attacks(max(line)) == self.attacks(first) or self.works(max(line), line[max(line)])

    def _ends_alike(self, line: SideLine, shorter: SideLine) -> bool:
        ply = max(line)
        if self.ends_play(line[ply]):
            return True
        steps = self.goal.steps_among_pieces
        same_before = steps(line[ply].before.state) == steps(shorter[ply].before.state)
        same_after = steps(line[ply].after.state) == steps(shorter[ply].after.state)
        return same_before and same_after and self.is_hopeless(ply, shorter[ply].after)


def most_promising_first(
    situation: Situation, moves: MoveSet, steps_left: Callable[[State], float], control: Control
) -> list[Action]:
    """Moves by the steps that each leaves to the goal: fewest first, or for a defender most first.

    Among equals, the more natural move comes first. Of a wall's many moves, only the likely ones are listed.
    """
    candidates: Iterable[Action]
    if situation.roll == WALL and NO_ACTION[0] not in moves.masks:
        candidates = [natural_move(situation, moves), *_walls_on_the_way(situation, moves)]
    else:
        candidates = natural_order(situation, moves)
    steps = {}
    for action in candidates:
        control.check()
        steps[action] = steps_left(situation.engine.after(situation.state, situation.roll, action))
    return sorted(steps, key=steps.__getitem__, reverse=situation.defending)


def _walls_on_the_way(situation: Situation, moves: MoveSet) -> list[Action]:
    """A few of the wall moves that land on a shortest way to the goal: with a spare if that will do."""
    on_the_way = situation.engine.board.slots_touching(situation.goal.shortest_ways(situation.state))
    lifts = [FROM_SPARES] if FROM_SPARES in moves.masks else sorted(moves.masks)
    most_for_each = math.ceil(_LANDINGS_MEASURED / len(lifts))
    actions = []
    for lift in lifts:
        slots = sorted(bits(moves.masks[lift] & on_the_way))
        actions += [(lift, slot) for slot in slots[:most_for_each]]
    return actions
