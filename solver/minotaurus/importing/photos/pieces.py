"""The pieces that move during a game: the walls, the heroes and the Minotaur, in the numbers that the box has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import cv2
import numpy as np

from minotaurus.board.layout import AREA, BLOCK, TEMPLE
from minotaurus.board.spaces import TEAMS, Space, Wall
from minotaurus.bricks.stock import WALLS, Part, Stock
from minotaurus.game.rules import HEROES_PER_TEAM
from minotaurus.importing.photos.bricks import INSIDE, border_height
from minotaurus.importing.photos.camera import BRICK
from minotaurus.importing.photos.colours import BLACK, GREY, WHITE
from minotaurus.importing.photos.scene import Box, Scene, Thing, bricks
from minotaurus.importing.photos.views import SIDE, by_space

_HERO_HEIGHTS = 1.6, 1.9, 2.2
_MINOTAUR_HEIGHTS = 3.0, 3.7, 4.4
_LEAST_GAIN_OF_A_WALL = 0.6
_LEAST_GAIN_OF_A_FIGURE = 0.17
_CLOSE_CALL = 0.85
"""A figure's space is in doubt if another gains this share of what it gains."""


@dataclass
class Pieces:
    """Where the pieces stand. Heroes on their block, and a Minotaur in the temple, are not listed."""

    walls: list[Wall] = field(default_factory=list)
    heroes: dict[str, list[Space]] = field(default_factory=dict)
    minotaur: Space | None = None
    unsure: set[Space] = field(default_factory=set)

    @property
    def spaces(self) -> set[Space]:
        """All that they stand on."""
        spaces = {space for group in (*self.walls, *self.heroes.values()) for space in group}
        return spaces | {self.minotaur} if self.minotaur else spaces


def with_pieces(scene: Scene, signs: Mapping[Space, str]) -> tuple[Scene, Pieces]:
    """A copy of the scene with the pieces in it, and where they stand. `signs` has the spaces that are not green."""
    scene = scene.copy()
    pieces = Pieces()
    _add_walls(scene, signs, pieces)

    at = _add_figure(scene, _places(scene, signs, pieces, BLACK, {TEMPLE}), _minotaurs, pieces)
    if at and at not in signs:
        pieces.minotaur = at

    # A tall hero looks like a short one further back. But all are equally tall, and those in full view tell how tall.
    def with_heroes(height: float) -> tuple[Scene, Pieces]:
        trial = scene.copy()
        found = replace(pieces, heroes={}, unsure=set(pieces.unsure))
        _add_heroes(trial, signs, found, height)
        return trial, found

    scene, pieces = min(map(with_heroes, _HERO_HEIGHTS), key=lambda tried: tried[0].unexplained.sum())
    pieces.unsure -= {space for space, sign in signs.items() if sign in (TEMPLE, *BLOCK.values())}
    return scene, pieces


def _places(
    scene: Scene, signs: Mapping[Space, str], pieces: Pieces, plastic: str, raised: set[str]
) -> dict[Space, float]:
    """The free spaces near unexplained pixels of a plastic, and those with a `raised` sign, each with its height."""
    is_near = cv2.dilate(by_space(scene.colours.shows[plastic] * scene.unexplained), np.ones((7, 7))) > 0.08
    free = set(INSIDE) - pieces.spaces
    green = {space: 0.0 for space in INSIDE if is_near[space] and space in free and space not in signs}
    return green | {space: BRICK for space, sign in signs.items() if sign in raised and space in free}


def _add_heroes(scene: Scene, signs: Mapping[Space, str], pieces: Pieces, height: float) -> None:
    for team in TEAMS:
        free = _places(scene, signs, pieces, team, {BLOCK[team], *AREA.values()})
        out: list[Space] = []
        while len(out) < HEROES_PER_TEAM:
            at = _add_figure(scene, free, partial(_hero, team, height), pieces)
            if at is None:
                break
            del free[at]
            if signs.get(at) == AREA[team]:
                # It is hard to see against its own colour, and changes the game too much to be taken on trust.
                pieces.unsure.add(at)
            if signs.get(at) != BLOCK[team]:
                out.append(at)
        if out:
            pieces.heroes[team] = out


def _add_walls(scene: Scene, signs: Mapping[Space, str], pieces: Pieces) -> None:
    """A wall is two studs long, so the grey spaces are paired off in the way that explains most."""
    import networkx as nx

    grey = by_space(scene.colours.shows[GREY] * scene.unexplained)
    free = {space for space in INSIDE if space not in signs}
    graph: nx.Graph[Space] = nx.Graph()
    for space in sorted(free):
        for other in free.intersection(space.neighbours()):
            if space < other and grey[space] + grey[other] > 0.7 and min(grey[space], grey[other]) > 0.1:
                thing = bricks([space, other], GREY)
                if scene.fit(thing) > 0.55:
                    # Squared, so that two walls that half fit do not beat the one that lies between them.
                    graph.add_edge(space, other, weight=round(100 * max(0, scene.gain(thing)) * scene.fit(thing) ** 2))
    _add_spare_walls(scene)
    paired = [Wall.between(*pair) for pair in nx.max_weight_matching(graph)]
    for wall in sorted(paired, key=lambda wall: (-graph.edges[wall]["weight"], wall)):
        thing = bricks(wall, GREY)
        if scene.gain(thing) > _LEAST_GAIN_OF_A_WALL and len(pieces.walls) < Stock.of().counts[Part(WALLS)]:
            scene.add(thing)
            pieces.walls.append(wall)
            if scene.fit(thing) < 0.7:
                pieces.unsure.update(wall)


def _add_spare_walls(scene: Scene) -> None:
    """They stand on the border and are no part of the position, but they lean over the spaces next to it."""
    foot = border_height(scene.colours)
    rim = [Space(row, column) for row in range(SIDE) for column in range(SIDE) if {row, column} & {0, SIDE - 1}]
    for space in rim:
        thing = bricks([space], GREY, foot)
        if scene.gain(thing) > 0.3 and scene.fit(thing) > 0.7:
            scene.add(thing)


def _add_figure(
    scene: Scene, places: Mapping[Space, float], shapes: Callable[[Space, float], Iterator[Thing]], pieces: Pieces
) -> Space | None:
    """Put in the figure, of any of its shapes and on any of the places, that explains most, if one explains enough."""
    tried = []
    for space, foot in places.items():
        tried += [(scene.gain(thing) - _handicap(thing), space, thing) for thing in shapes(space, foot)]
    if not tried or max(tried)[0] < _LEAST_GAIN_OF_A_FIGURE:
        return None
    gain, space, thing = max(tried)
    scene.add(thing)
    # A rival that is still worth having is another figure, and no doubt about this one.
    rivals = {at: other for near_gain, at, other in sorted(tried) if at != space and near_gain > _CLOSE_CALL * gain}
    doubts = {at for at, other in rivals.items() if scene.gain(other) < _LEAST_GAIN_OF_A_FIGURE}
    if doubts or scene.fit(thing) < 0.55:
        pieces.unsure |= {space, *doubts}
    return space


def _handicap(figure: Thing) -> float:
    """What a figure on a brick must gain more. The middle of the board is crowded with colours, of which a figure that
    is not there would explain a little; and a white one more, since white in the shade is the temple's grey.
    """
    base = figure[0]
    if base.foot == 0:
        return 0
    return 0.5 if base.plastic == WHITE else 0.15


def _hero(team: str, height: float, space: Space, foot: float) -> Iterator[Thing]:
    yield Box.on(space, team, foot, height=0.5, width=0.85), Box.on(space, team, foot, height, width=0.62)


def _minotaurs(space: Space, foot: float) -> Iterator[Thing]:
    """A black body, on a leg that may be grey."""
    for height in _MINOTAUR_HEIGHTS:
        leg = 0.42 * height
        body = Box.on(space, BLACK, foot + leg, height - leg, width=0.95)
        for plastic in GREY, BLACK:
            yield Box.on(space, plastic, foot, leg, width=0.75), body
