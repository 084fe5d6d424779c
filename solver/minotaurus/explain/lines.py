"""From a finished search to a line of play, which the public rules play again before anyone sees it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space
from minotaurus.explain.natural import NaturalMove
from minotaurus.game.distances import UNREACHABLE, steps_lost
from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.history import Entry, with_turn
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP, UNKNOWN, WALL
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.driver.proved_lines import longest_defence, loss_by
from minotaurus.wording import counted
from minotaurus.work.control import Control

SHARE_FOR_WORDS = 0.08

_MOST_FOR_AN_EASY_QUESTION = 800
_POSITIONS_FOR_A_PLY = 10
_WALL_MOVES_TRIED = 12
_SHARE_FOR_A_TRY = 0.15


@dataclass(frozen=True, kw_only=True)
class Capture:
    team: str
    space: Space
    steps_lost: int | None
    """How much farther from home the victim is on its block. None if it had no way home, before or after."""

    def __str__(self) -> str:
        caught = f"the {self.team} hero on {self.space}"
        if not self.steps_lost:
            return caught if self.steps_lost is None else f"{caught}, which is then no farther from home"
        return f"{caught}, which {'gains' if self.steps_lost < 0 else 'loses'} {counted(abs(self.steps_lost), 'step')}"

    def to_json(self) -> dict[str, Any]:
        return {"team": self.team, "space": str(self.space), "steps_lost": self.steps_lost}


class Effort:
    """An allowance of positions for what no proof depends on. It is not one of time, so that results repeat."""

    def __init__(self, control: Control, share: float, least: int = 100) -> None:
        """It grows with what has been searched so far: fourfold for an easy question, and then by `share`."""
        self.control = control
        spent = control.positions
        self._allowance = min(least + 4 * spent, _MOST_FOR_AN_EASY_QUESTION) + share * spent
        self._last_position = spent + self._allowance

    @classmethod
    def of(cls, control: Control, positions: int) -> Self:
        """So many, whatever has been searched so far."""
        effort = cls(control, 0)
        effort._allowance = positions
        effort._last_position = control.positions + positions
        return effort

    @contextmanager
    def on(self, search: Search, share: float = 1, overdraft: bool = False) -> Iterator[None]:
        """The block ends quietly once it has used that share of what is left. What is proved already is free."""
        before = search.last_position
        now = self.control.positions
        last = self._last_position + (self._allowance + _POSITIONS_FOR_A_PLY * search.horizon.end) * overdraft
        search.last_position = now + int(share * max(last - now, 0))
        try:
            yield
        except OutOfEffort:
            self.control.positions -= 1
        finally:
            search.last_position = before

    def succeeds(self, search: Search, ply: int, state: State, share: float = 0.5) -> bool | None:
        """None if that is not found out."""
        with self.on(search, share):
            return search.decide(ply, state).value > 0
        return None


def unopposed(deepening: IterativeDeepening) -> IterativeDeepening:
    """The same question with the others skipping their turns, so that its plies have the same numbers."""
    question = deepening.question
    rolls = {team: rolls if team == question.team else (SKIP,) * len(rolls) for team, rolls in question.rolls.items()}
    return variant(deepening, replace(question, rolls=rolls))


def variant(deepening: IterativeDeepening, question: Question) -> IterativeDeepening:
    """Another question under the same limits."""
    other = IterativeDeepening(question, deepening.control)
    other.memory = deepening.memory
    return other


def natural_main_line(deepening: IterativeDeepening, effort: Effort) -> Line:
    """As the line that the deepening holds, but played as people would."""
    turns = deepening.turns or 0
    attack = deepening.search(turns)
    defences = longest_defence(deepening, turns)
    root = attack.horizon.root
    hopes = []
    loss = None
    if attack.horizon.hunting and not deepening.question.has_unknown_rolls:
        loss = loss_by(attack.horizon, deepening.line)
        attack = as_costly if effort.succeeds(as_costly := deepening.search(turns, loss), 0, root) else attack
        hopes = [deepening.search(turns, loss + 1)]
    line = natural_line(deepening.question, attack, defences, effort, hopes)
    return line if line and (loss is None or loss_by(attack.horizon, line) >= loss) else deepening.line


def natural_line(
    question: Question,
    attack: Search | None,
    defences: Sequence[Search],
    effort: Effort,
    hopes: Sequence[Search] = (),
) -> Line:
    """Each side plays the most natural move that keeps to its proof; or if it has none, to one of the `hopes`.

    The line is empty if even the proof's own moves take too long to find again.
    """
    horizon = (attack or defences[0]).horizon
    engine = horizon.engine
    state = horizon.root
    line: Line = []
    been: set[Action] = set()
    for ply, (seat, roll, for_goal) in enumerate(horizon.plies[: horizon.end]):
        roll = attack.lucky_face(ply, state) if attack and roll == UNKNOWN else roll
        proofs = filter(None, [attack]) if for_goal else defences
        proof = next((search for search in proofs if ply < search.horizon.end), None)
        action = NO_ACTION if roll == SKIP else Choice(question, ply, roll, state, effort, been).to_play(proof, hopes)
        if action is None:
            return []
        line.append((roll, action))
        before = state
        state = engine.after(state, roll, action)
        if horizon.ending(seat, roll, before, action, state) is not None:
            break
        been = {(piece, cell) for piece, cell in [*been, *enumerate(before.pieces)] if state.pieces[piece] != OFF_GRID}
    return line


class Choice:
    """One turn's moves, the most natural first, put to a search one by one."""

    def __init__(
        self, question: Question, ply: int, roll: str, state: State, effort: Effort, been: Collection[Action] = ()
    ) -> None:
        self._effort = effort
        self._engine = question.position.engine
        self._ply = ply
        self._roll = roll
        self._state = state
        self._natural = NaturalMove(question, ply, roll, state, been)
        self._seat = self._engine.players.index(self._natural.team)

    def to_play(self, proof: Search | None, hopes: Sequence[Search]) -> Action | None:
        ply = self._ply
        roll = self._roll
        state = self._state
        if proof is None:
            hoped = (self.vouched_for(hope) for hope in hopes if self._is_on_its_side(hope))
            legal = chain(self._in_order(self._fitting()), self._engine.actions(state, self._seat, roll))
            return next(filter(None, hoped), None) or next(legal)
        # A plan's own strides are natural, and any other is costly to refute.
        planned = proof.ordering.plan and roll in HERO_STEPS
        if not planned and (action := self.vouched_for(proof)):
            return action
        with self._effort.on(proof, overdraft=True):
            own = proof.choose(ply, roll, state)[1]
            if own is None or own == NO_ACTION or self._natural.goes_straight(own):
                return own
            # The point of a wall move is often the lift, and its landing is free.
            same_lift = MoveSet({own[0]: self._engine.board.slots})
            if roll == WALL and (action := self.vouched_for(proof, same_lift, overdraft=True)):
                return action
            alike = MoveSet(proof.moves(ply, roll, state).covered_by(own, proof.after(ply, roll, state, own).zone))
            return self.vouched_for(proof, None if planned else alike) or own
        return None

    def vouched_for(self, search: Search, among: MoveSet | None = None, overdraft: bool = False) -> Action | None:
        """The most natural move that is proved, within the effort, to get the mover its way."""
        ply = self._ply
        roll = self._roll
        state = self._state
        share = _SHARE_FOR_A_TRY
        moves = None
        left = self._fitting() if among is None else self._fitting() & among
        for action in self._in_order(left):
            with self._effort.on(search, share, overdraft):
                value, zone = search.after(ply, roll, state, action)
                if bool(value) == search.horizon.plies[ply].attacking:
                    return action
                moves = moves or search.moves(ply, roll, state)
                left.masks = (left - MoveSet(moves.covered_by(action, zone))).masks
                continue
            # A move that is hard to settle has others like it.
            share /= 3
        return None

    def _is_on_its_side(self, search: Search) -> bool:
        if self._ply >= search.horizon.end or search.horizon.plies[self._ply].roll == SKIP:
            return False
        succeeds = self._effort.succeeds(search, self._ply, self._state, _SHARE_FOR_A_TRY)
        return succeeds == search.horizon.plies[self._ply].attacking

    def _fitting(self) -> MoveSet:
        """The legal moves, and for a wall also those that only the route rule forbids, which is slow to ask."""
        engine = self._engine
        state = self._state
        if self._roll != WALL:
            return engine.legal(state, self._seat, self._roll)
        return MoveSet({lift: engine.free_slots(state, lift) for lift in engine.lifts(state)})

    def _in_order(self, left: MoveSet) -> Iterator[Action]:
        """Of wall moves, only the first few. Each is taken out of `left`, and so may others be meanwhile."""
        for _ in range(_WALL_MOVES_TRIED if self._roll == WALL else len(left)):
            if not left:
                return
            self._effort.control.check()
            action = self._natural.best(left)
            left.masks = (left - MoveSet.of(action)).masks
            if self._roll != WALL or self._engine.is_legal(self._state, self._seat, WALL, action):
                yield action


def replay(question: Question, line: Line, succeeds: bool) -> list[Entry]:
    position = question.position
    state = question.position.state
    entries = []
    for (team, _), (roll, action) in zip(question.schedule, line, strict=False):
        before = with_turn(position, team)
        # The search may have taken another of the heroes on a block than the rules do, so its state names the move.
        searched = before if state == before.state else before.with_state(state, team)
        checked = before.action_of(roll, searched.move_of(roll, action))
        state = before.engine.after(state, roll, action)
        position = before.after(roll, checked)
        entries.append(Entry(before, before.turn_of(roll, checked), position))
    met = final_capture(question, entries) is not None if question.goal == CAPTURE else position.winner == question.team
    if line and met != succeeds:
        turns = ", ".join(str(entry.turn) for entry in entries)
        raise RuntimeError(f"the search and the rules disagree about the line {turns}")
    return entries


def final_capture(question: Question, entries: Sequence[Entry]) -> Capture | None:
    """The capture with which a line meets the goal."""
    return decisive_capture(question, entries[-1].before, entries[-1].turn) if entries else None


def capture_by(position: Position, turn: Turn) -> Capture | None:
    if turn.roll != MINOTAUR or not isinstance(space := turn.move.destination, Space):
        return None
    engine = position.engine
    state = position.state
    cell = engine.board.cell(space)
    if (victim := engine.victim(state, (engine.minotaur, cell))) is None:
        return None
    lost = steps_lost(engine, state.walls, victim, cell)
    team = position.players[engine.seat_of(victim)]
    return Capture(team=team, space=space, steps_lost=lost if abs(lost) < UNREACHABLE // 2 else None)


def decisive_capture(question: Question, position: Position, turn: Turn) -> Capture | None:
    """The capture that the turn makes, if it meets the question's goal."""
    capture = capture_by(position, turn) if question.goal == CAPTURE and turn.team == question.team else None
    return capture if capture and capture.team != question.team and question.target in (None, capture.team) else None
