"""From a solution of the model to the very spaces on which the heroes should stop, so that none is in another's way.

This only guides the search, which plays the walls and the Minotaur too, and has the last word.
"""

from itertools import count

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.distances import distances_to
from minotaurus.game.engine import State
from minotaurus.search.horizon import Horizon
from minotaurus.search.plan.model import Assignment
from minotaurus.search.plan.relaxation import Stride, fixed_cells
from minotaurus.work.control import Control

_MOST_STOPS_TRIED = 1500


def stops_for(horizon: Horizon, assignment: Assignment, control: Control) -> dict[int, list[int]] | None:
    """For each ply on which a hero moves, the cells of its path. None if no way was found to keep the heroes apart."""
    engine = horizon.engine
    board = horizon.board
    root = horizon.root
    strides = sorted(assignment.strides)
    fixtures = fixed_cells(horizon)
    walls = {stride: _walls_on(stride.ply, horizon, assignment) for stride in strides}
    in_time = cells_in_time(horizon, assignment)
    failed: set[tuple[int, tuple[int, ...]]] = set()
    tried = count()

    def stops_from(index: int, pieces: tuple[int, ...]) -> dict[int, list[int]] | None:
        if index == len(strides):
            return {}
        stride = strides[index]
        hero = assignment.strides[stride]
        if engine.home[hero] >> pieces[hero] & 1:
            return stops_from(index + 1, pieces)
        if (index, pieces) in failed or next(tried) > _MOST_STOPS_TRIED:
            return None
        control.check()
        walk = engine.walk(State(pieces, walls[stride], 0), hero, stride.face)
        ground = board.walkable & ~board.covered(walls[strides[-1]])
        route = assignment.routes[hero]
        door = distances_to(board, route.end, ground, board.hedges if route.hedges else 0)
        for cell in sorted(bits(walk.destinations() & in_time[stride]), key=door.at):
            rest = stops_from(index + 1, (*pieces[:hero], cell, *pieces[hero + 1 :]))
            if rest is not None:
                return rest | {stride.ply: walk.path(cell, compact=True)}
        failed.add((index, pieces))
        return None

    # Whatever can be moved is taken to be out of the way, and a hero that starts again to be back on its block.
    running = [hero for hero, route in assignment.routes.items() if not route.restarts]
    pieces = [at if piece in running or fixtures >> at & 1 else OFF_GRID for piece, at in enumerate(root.pieces)]
    return stops_from(0, tuple(pieces))


def _walls_on(ply: int, horizon: Horizon, assignment: Assignment) -> int:
    return horizon.root.walls & ~union(1 << slot for lifted_on, slot in assignment.lifts.items() if lifted_on < ply)


def cells_in_time(horizon: Horizon, assignment: Assignment) -> dict[Stride, int]:
    """After each stride, the cells from which its hero's later strides take it to its door. Walks go both ways."""
    engine = horizon.engine
    fixtures = fixed_cells(horizon)
    cells = {}
    for hero, route in assignment.routes.items():
        onward = 0
        passes = next(iter(engine.tables.gaits[hero].values())).passes_heroes
        for stride in sorted((it for it, taker in assignment.strides.items() if taker == hero), reverse=True):
            cells[stride] = onward | route.end
            closed = horizon.board.covered(_walls_on(stride.ply, horizon, assignment)) | (0 if passes else fixtures)
            # A stride that ends at the door may be short. Any other takes all its steps, unless the rules let it stop.
            last = engine.walk_among(hero, stride.face, route.end, closed)
            earlier = engine.walk_among(hero, stride.face, onward, closed)
            may_stop_early = earlier.stops & ~engine.home[hero]
            fronts = [*last.fronts(), *(earlier.fronts() if may_stop_early else earlier.fronts()[-1:])]
            onward = union(fronts) & horizon.board.walkable & ~engine.home[hero]
    return cells
