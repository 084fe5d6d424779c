"""What a sign can mean, what it probably means, and the layout that the meanings give."""

from collections.abc import Mapping

from minotaurus.board.layout import (
    GREEN,
    WALL_ACROSS,
    WALL_DOWN,
    Layout,
    pair_walls,
)
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import InputError
from minotaurus.files.drawings import ANY_WALL, BLANK, MEANINGS, OWN_MEANINGS, Drawing, sign_name
from minotaurus.wording import did_you_mean

_USUALLY_GREEN = {BLANK, "0", "o", "O", "_", *"\u00b7\u2591\u25a1\u2b1c"}
_MOST_DOUBTFUL_WALL_SPACES = 800


def parse_meaning(text: str) -> str:
    meaning = "-".join(text.lower().replace("_", " ").split())
    if meaning not in MEANINGS:
        hint = did_you_mean(meaning, MEANINGS) or f"; the meanings are {', '.join(MEANINGS)}"
        raise InputError(f"{text!r} is not something that a sign can mean{hint}")
    return meaning


def given_meanings(drawing: Drawing, given: Mapping[str, str]) -> dict[str, str]:
    """The user's word on some of the signs, by their names."""
    by_name = {sign_name(sign): sign for sign in drawing.signs}
    meanings = {}
    for name, meaning in given.items():
        if (sign := by_name.get("blank" if str(name).lower() in (BLANK, "space", "blank") else str(name))) is None:
            raise InputError(f"{name!r} is none of the drawing's signs, which are: {' '.join(by_name)}")
        meanings[sign] = parse_meaning(str(meaning))
    return meanings


def suggested_meanings(drawing: Drawing) -> dict[str, str]:
    """To be shown to the user, never to be used unasked."""
    cells = drawing.cells
    signs = drawing.signs
    rim = [*cells[0], *cells[-1], *(row[0] for row in cells), *(row[-1] for row in cells)]
    if set(signs) == {"0", "1"} and set(rim) == {"0"}:
        return {"0": "hedge", "1": "green"}
    total = sum(signs.values())
    suggested = {}
    for sign, count in signs.items():
        if sign in OWN_MEANINGS and not (sign == WALL_DOWN and sign in rim):
            suggested[sign] = OWN_MEANINGS[sign]
        elif sign.lower() in MEANINGS and sign.lower() not in ("start", "goal"):
            suggested[sign] = sign.lower()
        elif sign in _USUALLY_GREEN or (sign not in rim and (count > total / 4 or count == 1)):
            suggested[sign] = "green"
        else:
            suggested[sign] = "wall" if sign not in rim and count % 2 == 0 and count <= total / 12 else "hedge"
    return suggested


def draw(drawing: Drawing, meanings: Mapping[str, str]) -> tuple[Layout, list[str]]:
    """The layout, and a note if its walls could have lain another way."""
    rows = ["".join(MEANINGS[meanings[cell]] for cell in row) for row in drawing.cells]
    marked = {Space(y, x) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == ANY_WALL}
    certain, doubtful = _pair_off(marked)
    as_green = str.maketrans(dict.fromkeys([ANY_WALL, WALL_ACROSS, WALL_DOWN], GREEN))
    layout = Layout(tuple(row.translate(as_green) for row in rows), pair_walls(rows).union(certain, doubtful))
    if not doubtful:
        return layout, []
    chosen = ", ".join(map(str, doubtful[:8])) + ", ..." * (len(doubtful) > 8)
    return layout, [f"Some wall spaces can be paired off in more than one way; they were read as {chosen}."]


def _pair_off(marked: set[Space]) -> tuple[list[Wall], list[Wall]]:
    """The walls that can lie only one way, and one way for the rest."""
    left = set(marked)
    certain = []
    waiting = sorted(marked, reverse=True)
    while waiting:
        if (space := waiting.pop()) in left and len(partners := left.intersection(space.neighbours())) < 2:
            if not partners:
                raise _half_wall(space)
            certain.append(wall := Wall.between(space, partners.pop()))
            left.difference_update(wall)
            waiting += [*wall.first.neighbours(), *wall.second.neighbours()]
    return certain, _any_pairing(left) if left else []


def _any_pairing(spaces: set[Space]) -> list[Wall]:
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
