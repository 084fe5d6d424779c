"""Playing a saved game through. The last is remembered, so that one more turn, or an edit, costs little."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from minotaurus.errors import IllegalMoveError
from minotaurus.game.corrections import action_of_turn, corrected
from minotaurus.game.engine import Action, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position, known_roll
from minotaurus.game.rechecking import cells_in_doubt, count_still_legal, differ_only_in_design, rechecked


class Replay(NamedTuple):
    """How far a saved game is legal, and where that leaves the pieces."""

    position: Position
    """After the last legal turn."""
    legal_turns: int
    refusal: str = ""
    """Why the next turn is illegal, if there is one."""
    actions: tuple[tuple[str, Action], ...] = ()
    """The roll and the engine's action of each legal turn."""


class _Played(NamedTuple):
    """A game that has been played through, in the form in which it is remembered."""

    start: Position
    turns: tuple[Turn, ...]
    actions: tuple[tuple[str, Action], ...]
    """Each turn as the engine knows it."""
    states: tuple[State, ...]
    """Before each turn, and after the last."""


class Replayer:
    """Plays games through, and remembers the last. A project hands its replayer on to the projects made from it."""

    def __init__(self) -> None:
        self._last: _Played | None = None
        self._longest: _Played | None = None
        """The game that `_last` begins. Stepping back, or an edit that cuts it short, must not forget the rest."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        """A copy starts afresh, so that no memory is sent to another process."""
        return type(self), ()

    def replay(self, start: Position, turns: Sequence[Turn]) -> Replay:
        """Play the turns up to the first illegal one. Raises `InvalidPositionError` if the start cannot be played."""
        if not turns:
            return Replay(start, 0)
        turns = tuple(turns)
        longest = self._longest
        refusal = ""
        known = self._last
        if known is None or (known.start, known.turns) != (start, turns):
            known = _remembered(longest, start, turns)
        actions = list(known.actions)
        states = list(known.states)
        position = _after(start, turns[len(actions) - 1], states[-1]) if actions else start
        try:
            for turn in turns[len(actions) :]:
                roll, action, position = _play(position, turn)
                actions.append((roll, action))
                states.append(position.state)
        except IllegalMoveError as error:
            refusal = f"turn {len(states)} of the game ({turns[len(actions)]}) is illegal: {error}"
        played = _Played(start, turns[: len(actions)], tuple(actions), tuple(states))
        self._last = played
        if not (longest and _goes_on_from(longest, played)):
            self._longest = played
        return Replay(position, len(actions), refusal, played.actions)


def _play(position: Position, turn: Turn) -> tuple[str, Action, Position]:
    """A turn's roll and action, and the position in which the next turn begins. Raises `IllegalMoveError`."""
    if turn.team != position.to_move:
        raise IllegalMoveError(f"it is {position.to_move}'s turn")
    roll = known_roll(turn.roll)
    action = action_of_turn(position, turn)
    return roll, action, corrected(position.after(roll, action), turn)


def _after(start: Position, turn: Turn, state: State) -> Position:
    """The position for the state that a legal turn of the game has led to."""
    players = start.players
    return start.with_state(state, turn.next_team or players[(players.index(turn.team) + 1) % len(players)])


def _goes_on_from(game: _Played, beginning: _Played) -> bool:
    count = len(beginning.turns)
    longer = len(game.turns) > count and game.turns[:count] == beginning.turns
    return longer and differ_only_in_design(game.start, beginning.start)


def _remembered(known: _Played | None, start: Position, turns: tuple[Turn, ...]) -> _Played:
    """The beginning of the game that is known to be legal already, and need not be played again."""
    if not (known and differ_only_in_design(known.start, start)):
        return _Played(start, (), (), (start.state,))
    shared = len(turns)
    if known.turns[: len(turns)] != turns[: len(known.turns)]:
        pairs = enumerate(zip(known.turns, turns, strict=False))
        shared = next(index for index, (old, new) in pairs if old is not new and old != new)
    states = known.states[: shared + 1]
    if known.start != start:
        states = _still_legal(start, known, min(shared, len(known.turns)))
    return _Played(start, turns[: len(states) - 1], known.actions[: len(states) - 1], states)


def _still_legal(start: Position, known: _Played, count: int) -> tuple[State, ...]:
    """The states of the first `count` turns of a known game, for as long as they are legal from a new start.

    Rechecking knows only the rules, so it is given the runs of turns between the miscounts and corrections.
    """
    states = [start.state]
    position = start
    in_doubt = cells_in_doubt(known.start, start)
    exceptions = [index for index in range(count) if not known.turns[index].is_by_the_rules]
    for end in [*exceptions, count]:
        first = len(states) - 1
        run = known.actions[first:end]
        if in_doubt is None:
            states += rechecked(position, run)
        else:
            legal = count_still_legal(position, run, known.states[first:], in_doubt)
            states += known.states[first + 1 : first + 1 + legal]
        if len(states) <= end or end == count:
            break
        if end:
            position = _after(start, known.turns[end - 1], states[-1])
        try:
            _, _, position = _play(position, known.turns[end])
        except IllegalMoveError:
            break
        states.append(position.state)
    return tuple(states)
