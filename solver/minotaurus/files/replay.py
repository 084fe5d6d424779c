"""Playing a saved game through. The last game played is remembered, so that one more turn costs one turn."""

from collections.abc import Sequence
from typing import NamedTuple

from minotaurus.errors import IllegalMoveError
from minotaurus.game.engine import State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position


class Replay(NamedTuple):
    position: Position
    """After the last legal turn."""
    legal_turns: int
    refusal: str = ""
    """Why the next turn is illegal, if there is one."""


class _Played(NamedTuple):
    start: Position
    turns: tuple[Turn, ...]
    states: tuple[State, ...]
    """Before each turn, and after the last."""


_last: _Played | None = None


def replay(start: Position, turns: Sequence[Turn]) -> Replay:
    """Raises `InvalidPositionError` if there are turns and the start cannot be played from."""
    global _last
    if not turns:
        return Replay(start, 0)
    states, known, refusal = [start.state], _last, ""
    if known and known.start == start:
        differences = (
            index
            for index, (old, new) in enumerate(zip(known.turns, turns, strict=False))
            if old is not new and old != new
        )
        states = list(known.states[: next(differences, len(turns)) + 1])
    position = start.with_state(states[-1], start.players[(start.seat + len(states) - 1) % len(start.players)])
    try:
        for turn in turns[len(states) - 1 :]:
            if turn.team != position.to_move:
                raise IllegalMoveError(f"it is {position.to_move}'s turn")
            position = position.play(turn.roll, turn.move)
            states.append(position.state)
    except IllegalMoveError as error:
        refusal = f"turn {len(states)} of the game ({turns[len(states) - 1]}) is illegal: {error}"
    played = len(states) - 1
    # Stepping back through a game must not forget its later turns.
    if not (known and known.start == start and known.turns[:played] == tuple(turns[:played])):
        _last = _Played(start, tuple(turns[:played]), tuple(states))
    return Replay(position, played, refusal)
