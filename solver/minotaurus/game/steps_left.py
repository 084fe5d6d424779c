"""How many steps a team still has to walk to win."""

from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR


def steps_needed(position: Position, team: str) -> int:
    """The summed distances home of the heroes that the team still needs, round walls and Minotaurs."""
    return _way_home(position, position.state, team).steps


class _WayHome(NamedTuple):
    steps: int
    distances: Distances
    cells: list[int]
    """Of the heroes that are needed to win."""


def _way_home(position: Position, state: State, team: str) -> _WayHome:
    engine = position.engine
    heroes = engine.heroes[position.players.index(team)]
    minotaurs = union(1 << cell for cell in state.pieces[engine.minotaur :])
    distances = distances_home(engine, heroes[0], engine.board.covered(state.walls) | minotaurs)
    nearest_first = sorted((state.pieces[hero] for hero in heroes), key=distances.at)
    cells = nearest_first[: position.heroes_needed(team)]
    return _WayHome(min(sum(distances.at(cell) for cell in cells), UNREACHABLE), distances, cells)


class StepsLeft:
    """`steps_needed` after each move of a Minotaur. Most leave the shortest ways alone, and need no measuring."""

    def __init__(self, position: Position, team: str) -> None:
        self._position = position
        self._team = team
        self._without: dict[int, tuple[int, int]] = {}
        """For each Minotaur, were it off the board: the steps needed, and the cells of the shortest ways."""
        for minotaur in position.engine.minotaurs:
            lifted = position.engine.after(position.state, "", (minotaur, OFF_GRID))
            way = _way_home(position, lifted, team)
            self._without[minotaur] = way.steps, union(way.distances.ways(cell) for cell in way.cells)

    def after(self, action: Action) -> int:
        """The steps needed after this legal move of a Minotaur."""
        position = self._position
        if action != NO_ACTION and position.engine.victim(position.state, action) is None:
            minotaur, cell = action
            steps, shortest_ways = self._without[minotaur]
            if not shortest_ways >> cell & 1:
                return steps
        return _way_home(position, position.engine.after(position.state, MINOTAUR, action), self._team).steps
