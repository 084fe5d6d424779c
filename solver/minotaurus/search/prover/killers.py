"""The killer heuristic: a move that got the mover its way in one position often does in the next."""

from collections.abc import Sequence

from minotaurus.game.engine import Action

_KEPT_FOR_A_PLY = 16

Killer = tuple[int, str, Action]
"""With its ply and its roll."""


class Killers:
    """The moves that last succeeded on each ply with each roll."""

    _moves: dict[tuple[int, str], list[Action]]

    def __init__(self, known: Sequence[Killer] = ()) -> None:
        """`known` is what another search of the same question has `listed`."""
        self._moves = {}
        for ply, roll, action in known:
            self.of(ply, roll).append(action)

    def of(self, ply: int, roll: str) -> list[Action]:
        """The killers for this ply and roll, the latest first."""
        if (ply, roll) not in self._moves:
            self._moves[ply, roll] = []
        return self._moves[ply, roll]

    def add(self, ply: int, roll: str, action: Action) -> None:
        """Put the move first, and push the others down. The oldest drops out of a full list."""
        moves = self.of(ply, roll)
        displaced = action
        for index in range(len(moves)):
            moves[index], displaced = displaced, moves[index]
            if displaced == action:
                return
        if len(moves) < _KEPT_FOR_A_PLY:
            moves.append(displaced)

    def listed(self) -> list[Killer]:
        """All of them, to pass on to another search."""
        return [(key[0], key[1], action) for key, moves in self._moves.items() for action in moves]
