"""The other moves that could be played along a line, sorted by what a search says of them."""

from collections.abc import Callable, Sequence
from itertools import count

from minotaurus.explain.lines import Choice, Effort
from minotaurus.explain.naming import MOST_NAMED
from minotaurus.explain.natural import NaturalMove
from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.search.driver.exact import Search
from minotaurus.search.zone import Zone

_MOST_MOVES_SORTED = 200_000

Judge = Callable[[Action], tuple[bool, Zone | None]]
"""Whether a move is of the kind sought, and the states after it for which the same holds."""


class Sorter:
    def __init__(self, question: Question, entries: Sequence[Entry], effort: Effort) -> None:
        self._question = question
        self._entries = entries
        self._effort = effort
        self._engine = question.position.engine
        self._legal_moves: dict[int, MoveSet] = {}

    def legal(self, ply: int) -> MoveSet:
        """None where there are too many to sort, or only the pass."""
        (before, turn, _) = self._entries[ply]
        board = self._engine.board
        lifts = len(self._engine.lifts(before.state)) if turn.roll == WALL else 0
        if turn.move.destination is None or lifts * board.slots.bit_count() > _MOST_MOVES_SORTED:
            return MoveSet({})
        if ply not in self._legal_moves:
            self._legal_moves[ply] = self._engine.legal(before.state, before.seat, turn.roll)
        return self._legal_moves[ply]

    def sort(self, search: Search, ply: int, moves: MoveSet, judge: Judge) -> MoveSet:
        """Those of the moves of a ply of the line that are of the judge's kind, settled a zone at a time."""
        before, turn, _ = self._entries[ply]
        node = search.moves(ply, turn.roll, before.state)
        chosen = MoveSet({})
        while moves:
            self._effort.control.check()
            fits, zone = judge(action := next(iter(moves)))
            alike = MoveSet.of(action) | MoveSet(node.covered_by(action, zone) if zone else {}) & moves
            moves -= alike
            chosen |= alike if fits else MoveSet({})
        return chosen

    def outcome(self, search: Search, ply: int, success: bool) -> Judge:
        """For the moves after which the goal is met, or those after which it is not."""
        before, turn, _ = self._entries[ply]

        def judge(action: Action) -> tuple[bool, Zone]:
            value, zone = search.after(ply, turn.roll, before.state, action)
            return bool(value) == success, zone

        return judge

    def met_by(self, search: Search, ply: int, origin: State, reply: Action) -> Judge:
        """For the moves after which the next mover gets its way by the same reply as in the state `origin`."""
        (before, turn, _) = self._entries[ply]
        engine = self._engine
        later = self.next_ply(ply)
        seat, roll, attacking = search.horizon.plies[later]
        # The reply's zone does not know that a move home could end the game.
        ends = self.legal(ply).masks.items() if turn.roll != WALL else ()
        by_zones = not any(cells & engine.home[piece] for piece, cells in ends)

        def judge(action: Action) -> tuple[bool, Zone | None]:
            state = engine.after(before.state, turn.roll, action)
            moved = roll != WALL and state.pieces[reply[0]] != origin.pieces[reply[0]]
            if moved or engine.winner(state) is not None or not engine.is_legal(state, seat, roll, reply):
                return False, None
            value, zone = search.after(later, roll, state, reply)
            # A capture can change which of the pieces off the grid stands for all.
            has_zone = by_zones and (roll == WALL or reply[0] in engine.movers(state, seat, roll))
            alike = search.moves(later, roll, state).zone_for_this(reply, zone) if has_zone else None
            return bool(value) == attacking, alike

        return judge

    def answers(self, search: Search, ply: int, tries: MoveSet, meant: MoveSet) -> tuple[list[tuple[Turn, Turn]], bool]:
        """A few tries with a different answer each, the line's first; and whether the first meets all that is meant."""
        (before, turn, _) = self._entries[ply]
        engine = self._engine
        later = self.next_ply(ply)
        roll = self._entries[later].turn.roll
        natural = NaturalMove(self._question, ply, turn.roll, before.state)
        played = self.played(ply)
        answers: list[tuple[Turn, Turn]] = []
        while tries and len(answers) < MOST_NAMED:
            action = played if tries & MoveSet.of(played) else natural.best(tries)
            state = engine.after(before.state, turn.roll, action)
            choice = Choice(self._question, later, roll, state, self._effort)
            reply = self.played(later) if action == played else choice.vouched_for(search)
            if reply is None:
                break
            answers.append((self.turn(ply, before.state, action), self.turn(later, state, reply)))
            met = MoveSet.of(action)
            with self._effort.on(search, 0.5):
                if reply != NO_ACTION:
                    met |= self.sort(
                        search, ply, tries if answers[1:] else meant, self.met_by(search, ply, state, reply)
                    )
            if not answers[1:] and not meant - met:
                return answers, True
            tries -= met if len(meant) > MOST_NAMED else MoveSet.of(action)
        return answers, False

    def next_ply(self, ply: int) -> int:
        """The next ply that is not skipped."""
        return next(later for later in count(ply + 1) if self._question.schedule[later][1] != SKIP)

    def played(self, ply: int) -> Action:
        before, turn, _ = self._entries[ply]
        return before.action_of(turn.roll, turn.move)

    def turn(self, ply: int, state: State, action: Action) -> Turn:
        team, roll = self._question.schedule[ply]
        position = self._question.position.with_state(state, team)
        return position.turn(roll, position.move_of(roll, action))
