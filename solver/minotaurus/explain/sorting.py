"""The other moves that could have been played along a line, sorted by what a search says of them."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from minotaurus.explain.effort import Effort
from minotaurus.explain.lines import Choice
from minotaurus.explain.naming import MOST_NAMED
from minotaurus.explain.natural import Situation, natural_move
from minotaurus.game.engine import NO_ACTION, Action, Engine, MoveSet, State
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.search.driver.exact import Search
from minotaurus.search.zone import Zone

_MOST_MOVES_SORTED = 200_000

_Test = Callable[[Action], tuple[bool, Zone | None]]
"""Says whether a move is of the kind sought, and gives the zone of states after it for which the same holds."""


class Exchange(NamedTuple):
    """A move that is tried, and the other side's reply that defeats it."""

    tried: Turn
    reply: Turn


def has_too_many_moves(engine: Engine, state: State, roll: str) -> bool:
    """Whether it would take too long to list a roll's moves just for a sentence, as a wall's can on a large board."""
    return roll == WALL and len(engine.lifts(state)) * engine.board.slots.bit_count() > _MOST_MOVES_SORTED


class Sorter:
    """Sorts the alternatives to each turn of one line. A `ply` is an index into the line's `entries`.

    The methods that take a search may raise `OutOfEffort`, so call them within `Effort.on`.
    """

    def __init__(self, question: Question, entries: Sequence[Entry], effort: Effort) -> None:
        self._question = question
        self._entries = entries
        self._effort = effort
        self._engine = question.position.engine
        self._legal_moves: dict[int, MoveSet] = {}

    def legal(self, ply: int) -> MoveSet:
        """The legal moves at a ply. The set is empty where there are too many to sort, or only the pass."""
        before, turn, _ = self._entries[ply]
        if turn.move.destination is None or has_too_many_moves(self._engine, before.state, turn.roll):
            return MoveSet({})
        if ply not in self._legal_moves:
            self._effort.control.check()
            self._legal_moves[ply] = self._engine.legal(before.state, before.seat, turn.roll)
        return self._legal_moves[ply]

    def with_outcome(self, search: Search, ply: int, moves: MoveSet, goal_is_met: bool) -> MoveSet:
        """Those of the moves after which the goal is met, or those after which it is not."""
        before, turn, _ = self._entries[ply]

        def test(action: Action) -> tuple[bool, Zone]:
            value, zone = search.after(ply, turn.roll, before.state, action)
            return bool(value) == goal_is_met, zone

        return self._select(search, ply, moves, test)

    def met_by(self, search: Search, ply: int, moves: MoveSet, reply: Action, reply_state: State) -> MoveSet:
        """Those of the moves after which the next mover gets its way by one and the same `reply`.

        `reply_state` is a state in which the reply is played, and tells which space its piece starts from.
        """
        before, turn, _ = self._entries[ply]
        engine = self._engine
        later = self.next_ply(ply)
        seat, roll, attacking = search.horizon.plies[later]
        piece = reply[0]
        # The reply's zone does not know that a move home could end the game.
        can_get_home = turn.roll != WALL and any(
            cells & engine.home[mover] for mover, cells in self.legal(ply).masks.items()
        )

        def test(action: Action) -> tuple[bool, Zone | None]:
            state = engine.after(before.state, turn.roll, action)
            displaced = roll != WALL and state.pieces[piece] != reply_state.pieces[piece]
            if displaced or engine.winner(state) is not None or not engine.is_legal(state, seat, roll, reply):
                return False, None
            value, zone = search.after(later, roll, state, reply)
            works = bool(value) == attacking
            # A capture can change which of the pieces off the grid stands for all of them.
            if can_get_home or (roll != WALL and piece not in engine.movers(state, seat, roll)):
                return works, None
            return works, search.moves(later, roll, state).zone_for_this(reply, zone)

        return self._select(search, ply, moves, test)

    def _select(self, search: Search, ply: int, moves: MoveSet, test: _Test) -> MoveSet:
        """The moves that pass the test. Each test also settles all the other moves that lead into its zone."""
        before, turn, _ = self._entries[ply]
        node = search.moves(ply, turn.roll, before.state)
        passed = MoveSet({})
        while moves:
            self._effort.control.check()
            action = next(iter(moves))
            passes, zone = test(action)
            alike = MoveSet.of(action)
            if zone:
                alike |= MoveSet(node.covered_by(action, zone)) & moves
            moves -= alike
            if passes:
                passed |= alike
        return passed

    def exchanges(self, search: Search, ply: int, tries: MoveSet, meant: MoveSet) -> tuple[list[Exchange], bool]:
        """A few of the `tries`, each with the reply that defeats it, beginning with the one that the line plays.

        The flag says that the first reply defeats all the moves that are `meant`, and then it is the only one.
        """
        before, turn, _ = self._entries[ply]
        later = self.next_ply(ply)
        reply_roll = self._entries[later].turn.roll
        situation = Situation(self._question, ply, turn.roll, before.state)
        played = self.played(ply)
        found: list[Exchange] = []
        while tries and len(found) < MOST_NAMED:
            action = played if tries & MoveSet.of(played) else natural_move(situation, tries)
            state = self._engine.after(before.state, turn.roll, action)
            if action == played:
                reply: Action | None = self.played(later)
            else:
                reply = Choice(self._question, later, reply_roll, state, self._effort).vouched_for(search)
            if reply is None:
                break
            is_first = not found
            found.append(Exchange(self.turn(ply, before.state, action), self.turn(later, state, reply)))
            defeated = MoveSet.of(action)
            if reply != NO_ACTION:
                with self._effort.on(search, 0.5):
                    defeated |= self.met_by(search, ply, meant if is_first else tries, reply, state)
            if is_first and not meant - defeated:
                return found, True
            # A few tries are each given their reply. Of many, only those that need a new one are shown.
            tries -= defeated if len(meant) > MOST_NAMED else MoveSet.of(action)
        return found, False

    def next_ply(self, ply: int) -> int:
        """The next ply that is not skipped."""
        return next(later for later in count(ply + 1) if self._question.schedule[later][1] != SKIP)

    def played(self, ply: int) -> Action:
        """The move that the line has at a ply."""
        before, turn, _ = self._entries[ply]
        return before.action_of(turn.roll, turn.move)

    def turn(self, ply: int, state: State, action: Action) -> Turn:
        """A move at a ply as a `Turn`, with its path, in a state that need not be the line's."""
        team, roll = self._question.schedule[ply]
        position = self._question.position.with_state(state, team)
        return position.turn(roll, position.move_of(roll, action))
