"""Where the pieces and walls are while a turn is being animated."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF

from minotaurus.board import Wall
from minotaurus.game import MINOTAUR, Position, Turn
from minotaurus_editor.drawing.board.marks import goes_underground, turn_points
from minotaurus_editor.drawing.board.position import Figure, figures
from minotaurus_editor.drawing.shapes import wall_rect

_MS_PER_STEP = 110
_MS_FOR_A_WALL = 450
_MS_FOR_A_PASS = 150
_HOP = 0.18
_DROP = 2.5


@dataclass
class Motion:
    """A turn part of the way through. `share` runs from 0 to 1."""

    before: Position
    turn: Turn
    share: float = 0

    @property
    def milliseconds(self) -> int:
        """How long the turn takes at the usual speed."""
        if isinstance(self.turn.move.destination, Wall):
            return _MS_FOR_A_WALL
        return _MS_FOR_A_PASS + _MS_PER_STEP * len(self.turn.path)

    def walls(self) -> list[tuple[Wall, QPointF | None]]:
        """Each wall, and how far from its place it is drawn."""
        origin = self.turn.move.origin
        landing = self.turn.move.destination
        walls: list[tuple[Wall, QPointF | None]] = [(wall, None) for wall in sorted(self.before.walls - {origin})]
        if isinstance(landing, Wall):
            if isinstance(origin, Wall):
                start = wall_rect(origin).center() - wall_rect(landing).center()
            else:
                start = QPointF(0, -_DROP)  # A spare wall drops from above.
            walls.append((landing, start * (1 - self.share) ** 2))
        return walls

    def figures(self) -> list[Figure]:
        """The heroes and Minotaurs, with the one that moves last, so that it is drawn on top."""
        standing = figures(self.before)
        turn = self.turn
        points = turn_points(self.before.layout, turn)
        if len(points) < 2:
            return standing
        team = None if turn.roll == MINOTAUR else turn.team
        number = (self.before.heroes[team] if team else self.before.minotaurs).index(turn.move.origin)
        mover = next(figure for figure in standing if (figure.team, figure.number) == (team, number))
        done = self.share * (len(points) - 1)
        step = min(int(done), len(points) - 2)
        part = done - step
        if goes_underground(self.before.layout, points[step], points[step + 1]):
            # It shrinks into one mouth and grows out of the other, in tenths so that few pictures are made.
            moved = mover._replace(at=points[step + round(part)], size=max(round(abs(2 * part - 1), 1), 0.1))
        else:
            points[0] = mover.at
            at = points[step] + (points[step + 1] - points[step]) * part
            moved = mover._replace(at=at - QPointF(0, _HOP * math.sin(part * math.pi)), size=1.1)
        return [*(figure for figure in standing if figure is not mover), moved]
