"""Natural lines: a proved answer played out with the moves that people would choose, wherever the proof allows them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.explain.captures import final_capture
from minotaurus.explain.effort import Effort
from minotaurus.explain.natural import Situation, goes_straight, natural_move
from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.history import Entry, with_turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, SKIP, UNKNOWN, WALL
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.driver.exact import Search
from minotaurus.search.driver.proved_lines import longest_defence, loss_by

_WALL_MOVES_TRIED = 12
_SHARE_FOR_A_TRY = 0.15
"""The share of the effort that is left which may go into settling one candidate move."""
_SHARE_FOR_A_LAST_TRY = 0.4
"""The same, where the proof's own move is all that would be left. Its walls land in far corners."""


def unopposed(deepening: IterativeDeepening) -> IterativeDeepening:
    """The same question with the other teams skipping their turns. Its plies keep their numbers."""
    question = deepening.question
    rolls = {team: (SKIP,) * len(rolls) for team, rolls in question.rolls.items() if team != question.team}
    return variant(deepening, replace(question, rolls={**question.rolls, **rolls}))


def variant(deepening: IterativeDeepening, question: Question) -> IterativeDeepening:
    """The search of another question, which shares this one's time limit and memory."""
    other = IterativeDeepening(question, deepening.control)
    other.memory = deepening.memory
    return other


def natural_main_line(deepening: IterativeDeepening, effort: Effort) -> Line:
    """A line as good as the one that `deepening` has proved, with natural moves; failing that, the proved line.

    As good means as quick against the longest defence, and for a capture, costing the victim as many steps.
    """
    question = deepening.question
    turns = deepening.turns or 0
    attack = deepening.search(turns)
    defences = longest_defence(deepening, turns)
    if not attack.horizon.hunting or question.has_unknown_rolls:
        return natural_line(question, attack, defences, effort) or deepening.line

    loss = loss_by(attack.horizon, deepening.line)
    as_costly = deepening.search(turns, loss)
    if effort.succeeds(as_costly, 0, attack.horizon.root):
        attack = as_costly
    costlier = deepening.search(turns, loss + 1)
    line = natural_line(question, attack, defences, effort, [costlier])
    if line and loss_by(attack.horizon, line) >= loss:
        return line
    return deepening.line


def natural_line(
    question: Question,
    attack: Search | None,
    defences: Sequence[Search],
    effort: Effort,
    hopes: Sequence[Search] = (),
) -> Line:
    """Play the question out, each side with the most natural move that keeps to its proof.

    `attack` proves that the goal is met, and each of the `defences` that it is not met within some number of turns.
    A side without a proof is guided by the `hopes`: see `Choice.to_play`. The line is empty if even the proof's own
    moves take more than the effort to find again.
    """
    horizon = (attack or defences[0]).horizon
    attacks = [attack] if attack else []
    state = horizon.root
    line: Line = []
    been: set[Action] = set()
    for ply, (seat, roll, attacking) in enumerate(horizon.plies[: horizon.end]):
        effort.control.check()
        if attack and roll == UNKNOWN:
            roll = attack.lucky_face(ply, state)
        proofs = attacks if attacking else defences
        proof = next((search for search in proofs if ply < search.horizon.end), None)
        action = NO_ACTION if roll == SKIP else Choice(question, ply, roll, state, effort, been).to_play(proof, hopes)
        if action is None:
            return []
        line.append((roll, action))
        before = state
        state = horizon.engine.after(state, roll, action)
        if horizon.ending(seat, roll, before, action, state) is not None:
            break
        # After a capture, a piece starts afresh.
        been.update(enumerate(before.pieces))
        been = {(piece, cell) for piece, cell in been if state.pieces[piece] != OFF_GRID}
    return line


class Choice:
    """The choice of one turn's move: the natural moves are put to a search in turn, until it accepts one."""

    def __init__(
        self, question: Question, ply: int, roll: str, state: State, effort: Effort, been: Collection[Action] = ()
    ) -> None:
        self._effort = effort
        self._engine = question.position.engine
        self._ply = ply
        self._roll = roll
        self._state = state
        self._situation = Situation(question, ply, roll, state, been)

    def to_play(self, proof: Search | None, hopes: Sequence[Search]) -> Action | None:
        """A natural move that keeps to the mover's `proof`, or None if the effort runs out before any move does.

        A mover that has no proof plays a move that succeeds in one of the `hopes`, which are searches of easier
        tasks; or else simply the natural move.
        """
        if proof is None:
            return self._without_proof(hopes)
        # A plan's own strides are usually natural already, and any other stride is costly to refute.
        follows_plan = bool(proof.ordering.plan) and self._roll in HERO_STEPS
        if not follows_plan and (action := self.vouched_for(proof)):
            return action
        with self._effort.on(proof, overdraft=True):
            return self._like_the_proofs_own(proof, follows_plan)
        return None

    def vouched_for(self, search: Search, among: MoveSet | None = None, overdraft: bool = False) -> Action | None:
        """The most natural move that `search` proves, within the effort, to get the mover its way."""
        ply = self._ply
        roll = self._roll
        state = self._state
        share = _SHARE_FOR_A_LAST_TRY if overdraft else _SHARE_FOR_A_TRY
        node = None
        untried = self._candidates() if among is None else self._candidates() & among
        for action in self._most_natural_first(untried):
            with self._effort.on(search, share, overdraft):
                value, zone = search.after(ply, roll, state, action)
                if bool(value) == search.horizon.plies[ply].attacking:
                    return action
                # The proof that this move fails holds for others too.
                node = node or search.moves(ply, roll, state)
                _discard(untried, MoveSet(node.covered_by(action, zone)))
                continue
            # The move was too hard to settle, and the next ones are likely to be as hard.
            share /= 3
        return None

    def natural_moves(self) -> Iterator[Action]:
        """The legal moves, the most natural first; of wall moves, only the first few."""
        return self._most_natural_first(self._candidates())

    def _without_proof(self, hopes: Sequence[Search]) -> Action:
        for hope in hopes:
            if self._is_on_movers_side(hope) and (action := self.vouched_for(hope)):
                return action
        any_legal = self._engine.actions(self._state, self._situation.seat, self._roll)
        return next(chain(self.natural_moves(), any_legal))

    def _like_the_proofs_own(self, proof: Search, follows_plan: bool) -> Action | None:
        """The move that the proof itself plays, or a more natural one that works for the same reason."""
        ply = self._ply
        roll = self._roll
        state = self._state
        _, own = proof.choose(ply, roll, state)
        if own is None or own == NO_ACTION or goes_straight(self._situation, own):
            return own
        if roll == WALL:
            # The point of a wall move is often the lift, and then it may land almost anywhere.
            same_lift = MoveSet({own[0]: self._engine.board.slots})
            if action := self.vouched_for(proof, same_lift, overdraft=True):
                return action
        alike = MoveSet(proof.moves(ply, roll, state).covered_by(own, proof.after(ply, roll, state, own).zone))
        return self.vouched_for(proof, None if follows_plan else alike) or own

    def _is_on_movers_side(self, search: Search) -> bool:
        """Whether the search, within the effort, proves that the mover gets its way from here."""
        horizon = search.horizon
        if self._ply >= horizon.end or horizon.plies[self._ply].roll == SKIP:
            return False
        succeeds = self._effort.succeeds(search, self._ply, self._state, _SHARE_FOR_A_TRY)
        return succeeds == horizon.plies[self._ply].attacking

    def _candidates(self) -> MoveSet:
        """The legal moves, and for a wall also those that only the route rule forbids, which is slow to ask."""
        engine = self._engine
        state = self._state
        if self._roll != WALL:
            return engine.legal(state, self._situation.seat, self._roll)
        return MoveSet({lift: engine.free_slots(state, lift) for lift in engine.lifts(state)})

    def _most_natural_first(self, untried: MoveSet) -> Iterator[Action]:
        """Take the legal moves out of `untried` one by one; of wall moves, only the first few.

        The caller may discard more of them meanwhile.
        """
        most = _WALL_MOVES_TRIED if self._roll == WALL else len(untried)
        for _ in range(most):
            if not untried:
                return
            self._effort.control.check()
            action = natural_move(self._situation, untried)
            _discard(untried, MoveSet.of(action))
            if self._roll != WALL or self._engine.is_legal(self._state, self._situation.seat, WALL, action):
                yield action


def _discard(moves: MoveSet, unwanted: MoveSet) -> None:
    moves.masks = (moves - unwanted).masks


def replay(question: Question, line: Line, succeeds: bool) -> list[Entry]:
    """Play a search's line again by the public rules, before anyone sees it.

    Raises RuntimeError if the rules disagree about whether it meets the goal, which would be a fault in the search.
    """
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
