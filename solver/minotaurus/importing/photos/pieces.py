"""The pieces that move during a game: the walls, the heroes and the Minotaur, in the numbers that the box has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

import cv2
import numpy as np

from minotaurus.board.layout import AREA, BLOCK, TEMPLE
from minotaurus.board.spaces import TEAMS, Space, Wall
from minotaurus.bricks.stock import WALLS, Part, Stock
from minotaurus.game.rules import HEROES_PER_TEAM
from minotaurus.importing.photos.bricks import INSIDE, border_height
from minotaurus.importing.photos.camera import BRICK
from minotaurus.importing.photos.colours import BLACK, GREY
from minotaurus.importing.photos.scene import Box, Scene, Thing, bricks
from minotaurus.importing.photos.views import SIDE, by_space

_HERO_HEIGHTS = 1.6, 2.1
_MINOTAUR_HEIGHTS = 3.0, 3.7, 4.4
_LEAST_GAIN_OF_A_WALL = 0.6
_LEAST_GAIN_OF_A_FIGURE = 0.17
_HANDICAP_ON_A_BRICK = 0.15
"""The temple and the areas are crowded with colours, of which a figure that is not there would explain a little."""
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


def add_pieces(scene: Scene, signs: Mapping[Space, str]) -> Pieces:
    """Find the pieces and put them in the scene. `signs` has the spaces that are not green."""
    pieces = Pieces()
    _add_walls(scene, signs, pieces)

    def places(plastic: str, raised: set[str]) -> dict[Space, float]:
        """The free spaces near unexplained pixels of a plastic, with the height at which a figure stands there."""
        is_near = cv2.dilate(by_space(scene.colours.shows[plastic] * scene.unexplained), np.ones((7, 7))) > 0.08
        free = set(INSIDE) - pieces.spaces
        green = {space: 0.0 for space in INSIDE if is_near[space] and space in free and space not in signs}
        return green | {space: BRICK for space, sign in signs.items() if sign in raised and space in free}

    at = _add_figure(scene, places(BLACK, {TEMPLE}), _minotaurs, pieces)
    if at and at not in signs:
        pieces.minotaur = at
    for team in TEAMS:
        free = places(team, {BLOCK[team], *AREA.values()})
        out: list[Space] = []
        while len(out) < HEROES_PER_TEAM and (at := _add_figure(scene, free, partial(_heroes, team), pieces)):
            del free[at]
            if signs.get(at) == AREA[team]:
                # It is hard to see against its own colour, and changes the game too much to be taken on trust.
                pieces.unsure.add(at)
            if signs.get(at) != BLOCK[team]:
                out.append(at)
        if out:
            pieces.heroes[team] = out
    pieces.unsure -= {space for space, sign in signs.items() if sign in (TEMPLE, *BLOCK.values())}
    return pieces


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
        handicap = _HANDICAP_ON_A_BRICK if foot else 0
        tried += [(scene.gain(thing) - handicap, space, thing) for thing in shapes(space, foot)]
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


def _heroes(team: str, space: Space, foot: float) -> Iterator[Thing]:
    for height in _HERO_HEIGHTS:
        yield Box.on(space, team, foot, height=0.5, width=0.85), Box.on(space, team, foot, height, width=0.62)


def _minotaurs(space: Space, foot: float) -> Iterator[Thing]:
    """A black body, on a leg that may be grey."""
    for height in _MINOTAUR_HEIGHTS:
        leg = 0.42 * height
        body = Box.on(space, BLACK, foot + leg, height - leg, width=0.95)
        for plastic in GREY, BLACK:
            yield Box.on(space, plastic, foot, leg, width=0.75), body
