"""The grey walls that a labyrinth starts with: gates in the gaps between hedges, or screens in the open."""

from random import Random

from minotaurus.board.bitboard import bits, union
from minotaurus.board.spaces import Wall
from minotaurus.design.generator.motifs import Pattern


def place_walls(pattern: Pattern, hedges: int, count: int, random: Random) -> frozenset[Wall]:
    """Up to `count` walls, in symmetric sets. They leave the routes as long as they are, and the labyrinth open."""
    plot, board = pattern.plot, pattern.plot.board
    steps = [steps for steps, _ in plot.routes(hedges)]
    walls: set[Wall] = set()
    taken = 0
    for slot in _places(pattern, hedges, random):
        copies = set(plot.copies(board.covered(1 << slot)))
        cells = union(copies)
        if len(walls) + len(copies) > count or cells.bit_count() != 2 * len(copies) or cells & plot.widened(taken, 3):
            continue
        if board.slots_within(cells).bit_count() > len(copies):
            continue
        solid = hedges | taken | cells
        if [steps for steps, _ in plot.routes(solid)] == steps and plot.is_open(solid):
            walls.update(Wall(*board.spaces(copy)) for copy in copies)
            taken |= cells
    return frozenset(walls)


def _places(pattern: Pattern, planted: int, random: Random) -> list[int]:
    """Slots along the guide lines, shuffled. Screens that crowd a hedge come last."""
    plot, board = pattern.plot, pattern.plot.board
    hedges, free = planted | plot.hedges, plot.free & ~planted & ~plot.verge
    across, down = free & pattern.on_rows, free & pattern.on_columns
    slots = board.slots_within(across) & board.everywhere | board.slots_within(down) & ~board.everywhere
    gates = (
        hedges << 1 & hedges >> 2 & board.everywhere
        | (hedges << board.stride & hedges >> 2 * board.stride) << board.size
    )
    screens = board.slots_within(free & ~plot.widened(hedges, 1))
    roomy = board.slots_within(free & ~plot.widened(hedges, 2))
    ranks = [(random.random(), slot) for slot in bits(slots & (gates | roomy))]
    return [
        slot for _, slot in sorted(ranks + [(1 + random.random(), slot) for slot in bits(slots & screens & ~roomy)])
    ]
