"""The meanings that the user gives to signs, and the layout that a drawing's meanings make."""

from collections.abc import Mapping

from minotaurus.board.layout import GREEN, WALL_ACROSS, WALL_DOWN, Layout, pair_walls
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import InputError
from minotaurus.importing.drawing import ANY_WALL, BLANK, MEANINGS, Drawing, sign_name
from minotaurus.wording import did_you_mean

_MOST_DOUBTFUL_WALL_SPACES = 800


def parse_meaning(text: str) -> str:
    """One of the `MEANINGS`, as a user may type it: "Red block" is "red-block". Raises `InputError`."""
    meaning = "-".join(text.lower().replace("_", " ").split())
    if meaning not in MEANINGS:
        hint = did_you_mean(meaning, MEANINGS) or f"; the meanings are {', '.join(MEANINGS)}"
        raise InputError(f"{text!r} is not something that a sign can mean{hint}")
    return meaning


def given_meanings(drawing: Drawing, given: Mapping[str, str]) -> dict[str, str]:
    """Check the meanings that the user gives to signs by their names, and return them by sign. Raises `InputError`."""
    by_name = {sign_name(sign): sign for sign in drawing.signs}
    meanings = {}
    for name, meaning in given.items():
        is_blank = str(name).lower() in (BLANK, "space", "blank")
        sign = by_name.get("blank" if is_blank else str(name))
        if sign is None:
            raise InputError(f"{name!r} is none of the drawing's signs, which are: {' '.join(by_name)}")
        meanings[sign] = parse_meaning(str(meaning))
    return meanings


def layout_of(drawing: Drawing, meanings: Mapping[str, str]) -> tuple[Layout, list[str]]:
    """The layout, and a note if its walls could have lain another way."""
    rows = ["".join(MEANINGS[meanings[cell]] for cell in row) for row in drawing.cells]
    marked = {Space(y, x) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == ANY_WALL}
    certain, doubtful = _pair_off(marked)
    as_green = str.maketrans(dict.fromkeys([ANY_WALL, WALL_ACROSS, WALL_DOWN], GREEN))
    layout = Layout(tuple(row.translate(as_green) for row in rows), pair_walls(rows).union(certain, doubtful))
    if not doubtful:
        return layout, []
    chosen = ", ".join(str(wall) for wall in doubtful[:8])
    if len(doubtful) > 8:
        chosen += ", ..."
    return layout, [f"Some wall spaces can be paired off in more than one way; they were read as {chosen}."]


def _pair_off(marked: set[Space]) -> tuple[list[Wall], list[Wall]]:
    """Join spaces into walls. Gives the walls that can lie only one way, and one way for the rest."""
    left = set(marked)
    certain = []
    waiting = sorted(marked, reverse=True)
    while waiting:
        space = waiting.pop()
        if space not in left:
            continue
        partners = left.intersection(space.neighbours())
        if not partners:
            raise _half_wall(space)
        if len(partners) == 1:
            wall = Wall.between(space, partners.pop())
            certain.append(wall)
            left.difference_update(wall)
            waiting += [*wall.first.neighbours(), *wall.second.neighbours()]
    return certain, _any_pairing(left) if left else []


def _any_pairing(spaces: set[Space]) -> list[Wall]:
    """On a chessboard each wall covers a dark and a light space, so this is a matching between the two."""
    import networkx as nx

    if len(spaces) > _MOST_DOUBTFUL_WALL_SPACES:
        raise InputError(f"{len(spaces):,} wall spaces lie in solid patches; does that sign mean a hedge?")
    dark = [space for space in sorted(spaces) if sum(space) % 2]
    graph: nx.Graph[Space] = nx.Graph((at, other) for at in dark for other in at.neighbours() if other in spaces)
    partners = nx.bipartite.hopcroft_karp_matching(graph, dark)
    if single := spaces - set(partners):
        raise _half_wall(min(single))
    return sorted(Wall.between(space, partners[space]) for space in dark)


def _half_wall(space: Space) -> InputError:
    return InputError(f"half a wall at {space}: a wall covers two spaces, and this one has no partner")
