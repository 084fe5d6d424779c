"""The legal moves for one roll, by what moves. A large board has millions of wall moves, so they are never listed."""

from functools import cached_property

from minotaurus.board.spaces import Space
from minotaurus.game.engine import NO_ACTION
from minotaurus.game.moves import Origin
from minotaurus.game.position import Position
from minotaurus.game.rolls import WALL


class Options:
    """What the team to move may do with a roll, for somebody who picks a piece first and then a place."""

    def __init__(self, position: Position, roll: str) -> None:
        self.position = position
        self.roll = roll
        engine = position.engine
        state = position.state
        sources = engine.lifts(state) if roll == WALL else engine.movers(state, position.seat, roll)
        origins = [position.move_of(roll, (source, 0)).origin for source in sources]
        self._sources = {origin: source for origin, source in zip(origins, sources, strict=True) if origin}
        self.origins: list[Origin] = list(self._sources)
        """What the roll may move, though it may have nowhere to go."""
        self._spaces: dict[Origin, frozenset[Space]] = {}

    @cached_property
    def must_pass(self) -> bool:
        """Whether there is no legal move."""
        return self.position.engine.is_legal(self.position.state, self.position.seat, self.roll, NO_ACTION)

    def spaces(self, origin: Origin) -> frozenset[Space]:
        """Where a piece may end, or all that a wall may come to cover."""
        if origin not in self._spaces:
            engine = self.position.engine
            state = self.position.state
            source = self._sources[origin]
            if self.roll == WALL:
                cells = engine.board.covered(engine.wall_landings(state, source))
            else:
                cells = engine.walk(state, source, self.roll).destinations()
            self._spaces[origin] = frozenset(engine.board.spaces(cells))
        return self._spaces[origin]
