"""What makes hedges look drawn on purpose: they are thin lines, with clear ways between them.

The generator and repairs both keep to this. `hedges` is a mask on a bitboard with the given `stride`.
"""


def clumps(hedges: int, stride: int) -> int:
    """A cell for each square of four hedges, and for each two hedges that touch only at their corners."""
    right = hedges >> 1
    below = hedges >> stride
    across = hedges >> stride + 1
    squares = hedges & right & below & across
    touching_corners = hedges & across & ~(right | below) | right & below & ~(hedges | across)
    return squares | touching_corners


def slits(hedges: int, stride: int) -> int:
    """The free cells that have a hedge on two opposite sides."""
    return ~hedges & (hedges << 1 & hedges >> 1 | hedges << stride & hedges >> stride)


def lone_studs(hedges: int, stride: int) -> int:
    """The hedges that have no other beside them."""
    return hedges & ~(hedges << 1 | hedges >> 1 | hedges << stride | hedges >> stride)


def corners(hedges: int, stride: int) -> int:
    """The hedges where a line turns or forks."""
    return hedges & (hedges << 1 | hedges >> 1) & (hedges << stride | hedges >> stride)


def line_ends(hedges: int, stride: int) -> int:
    """The hedges that have just one other beside them."""
    across = hedges << 1 | hedges >> 1
    down = hedges << stride | hedges >> stride
    in_between = hedges << 1 & hedges >> 1 | hedges << stride & hedges >> stride
    return hedges & (across ^ down) & ~in_between


def nubs(hedges: int, stride: int) -> int:
    """The arms that are a single stud long."""
    turning = corners(hedges, stride)
    return line_ends(hedges, stride) & (turning << 1 | turning >> 1 | turning << stride | turning >> stride)
