"""The bricks that stay where they are during a game: the border, the hedges, the temple, the areas and the blocks."""

import math
from collections.abc import Collection, Iterator

import cv2
import numpy as np

from minotaurus.board.layout import AREA, BLOCK, TEMPLE
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.importing.photos.camera import BRICK, TILE, Camera
from minotaurus.importing.photos.colours import GREEN, GREY, LIME, Colours
from minotaurus.importing.photos.scene import Box, Scene, Thing, bricks
from minotaurus.importing.photos.views import PIXELS_A_SPACE, SIDE, VIEW_SIDE, Array, by_space

INSIDE = [Space(row, column) for row in range(1, SIDE - 1) for column in range(1, SIDE - 1)]
"""The spaces within the border."""
LEAST_GAIN_OF_A_HEDGE = 0.1

_GAIN_WITHOUT_AN_OUTLINE = 0.33
"""The most that a hedge gains only by being as bright as a top."""
_MIDDLE = SIDE // 2
_LEAST_FIT = 0.75
_LEAST_FIT_AT_THE_USUAL_PLACE = 0.4
"""Less, since figures may hide much of a piece."""
_LEAST_FIT_BEHIND_THE_MINOTAUR = 0.05


def border_height(colours: Colours) -> float:
    """The border is a brick high, and a tile more if it is topped with lime tiles."""
    lime = by_space(colours.shows[LIME])
    rim = np.concatenate([lime[0], lime[-1], lime[:, 0], lime[:, -1]])
    return BRICK + TILE if rim.mean() > 0.45 else BRICK


def add_border(scene: Scene) -> list[Thing]:
    """Put the border in the scene, and return its lime parts."""
    height = border_height(scene.colours)
    tiles: list[Thing] = []
    for edges in (0, 0, SIDE, 1), (0, SIDE - 1, SIDE, SIDE), (0, 0, 1, SIDE), (SIDE - 1, 0, SIDE, SIDE):
        scene.add((Box(GREEN, *edges, 0, BRICK),))
        if height > BRICK:
            tiles.append((Box(LIME, *edges, BRICK, height),))
            scene.add(tiles[-1])
    return tiles


def hedge(space: Space) -> Thing:
    """One stud of hedge."""
    return bricks([space], LIME)


def settle_hedges(scene: Scene, taken: Collection[Space] = (), least_fit: float = 0.5) -> set[Space]:
    """Put in each hedge that makes the scene more like the photograph, and take out each that does not.

    Until the figures are in the scene, `least_fit` keeps hedges off the spaces that are mostly of another colour.
    """
    lime = by_space(scene.colours.shows[LIME])
    candidates = [space for space in INSIDE if lime[space] > 0.1]
    # A hedge's side is seen over the space in front of it. Going from the back, that is explained before it is met.
    camera = scene.camera
    candidates.sort(key=lambda space: -math.dist((space.column, space.row), (camera.x, camera.y)))
    for _ in range(2):
        for space in candidates:
            thing = hedge(space)
            belongs = space not in taken and scene.gain(thing) > LEAST_GAIN_OF_A_HEDGE
            if belongs and thing not in scene and scene.fit(thing) >= least_fit:
                scene.add(thing)
            elif thing in scene and not belongs:
                scene.remove(thing)
    return {space for space in candidates if hedge(space) in scene}


def hedges_without_studs(scene: Scene, hedges: Collection[Space]) -> set[Space]:
    """The hedges that are really a gap, over which the brightly lit side of the hedge behind it is seen.

    Their outline adds nothing to the scene, and they are smooth where the hedges near them have a stud.
    """
    brightness = scene.colours.brightness
    detail = cv2.GaussianBlur(brightness, (0, 0), 1) - cv2.GaussianBlur(brightness, (0, 0), 2.5)
    roughness = np.sqrt(by_space(detail**2, inset=4))
    smooth = set()
    for space in hedges:
        nearby = [roughness[other] for other in hedges if math.dist(space, other) < 5]
        if roughness[space] < 0.5 * np.median(nearby) and scene.gain(hedge(space)) < _GAIN_WITHOUT_AN_OUTLINE:
            smooth.add(space)
    return smooth


def aligned_camera(camera: Camera, colours: Colours) -> Camera:
    """The camera with its view moved so that the hedges that it reads lie exactly on those of the photograph."""
    scene = Scene(camera, colours)
    lime_things = add_border(scene) + [hedge(space) for space in settle_hedges(scene)]

    def softened(mask: Array) -> Array:
        half = cv2.resize(mask.astype(np.float32), (VIEW_SIDE // 2,) * 2, interpolation=cv2.INTER_AREA)
        return cv2.GaussianBlur(half, (0, 0), PIXELS_A_SPACE / 12)

    expected = softened(scene.covered_by(lime_things))
    seen = softened(colours.shows[LIME])
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)
    try:
        _, warp = cv2.findTransformECC(expected, seen, np.eye(3, dtype=np.float32), cv2.MOTION_HOMOGRAPHY, until)
    except cv2.error:  # There are too few hedges to go by.
        return camera
    return camera._replace(view=camera.view.corrected(np.diag([2, 2, 1]) @ warp @ np.diag([0.5, 0.5, 1])))


def add_temple_and_teams(scene: Scene) -> dict[Space, str]:
    """Find the temple and each team's two corner pieces, put them in the scene, and return their signs.

    Each piece is looked for round the temple and in the corners, and then anywhere. The nearer one is the area.
    """
    signs: dict[Space, str] = {}

    def add_best(plastic: str, places: list[list[Space]], least_fit: float) -> list[Space]:
        shown = by_space(scene.colours.shows[plastic])
        likely = [piece for piece in places if sum(shown[space] for space in piece) >= least_fit * len(piece) / 2]
        free = [piece for piece in likely if signs.keys().isdisjoint(piece)]
        best = max(free, key=lambda piece: scene.gain(bricks(piece, plastic)), default=None)
        if best is None or scene.fit(bricks(best, plastic)) < least_fit:
            return []
        if scene.gain(bricks(best, plastic)) < 2 * least_fit:
            return []
        scene.add(bricks(best, plastic))
        return best

    squares = [_square(*space) for space in INSIDE if max(space) < SIDE - 2]
    corner_pieces = [[space for space in square if space != gap] for square in squares for gap in square]
    centre = _temple_corner(scene.colours)
    round_temple = list(_corner_pieces(Space(centre.row - 1, centre.column - 1), 4))
    in_corners = list(_corner_pieces(Space(1, 1), SIDE - 2))
    pieces = {}
    for team in TEAMS:
        pieces[team] = [add_best(team, usual, _LEAST_FIT_AT_THE_USUAL_PLACE) for usual in (round_temple, in_corners)]
        signs |= {space: team for piece in pieces[team] for space in piece}

    # The Minotaur may hide all of the temple and most of an area, so the other areas speak for them.
    without_area = [team for team in TEAMS if not pieces[team][0]]
    if len(without_area) <= 2:
        for team in without_area:
            if pieces[team][1]:
                pieces[team][0] = add_best(team, round_temple, _LEAST_FIT_BEHIND_THE_MINOTAUR)
                signs |= dict.fromkeys(pieces[team][0], team)
        temple = _square(*centre)
        scene.add(bricks(temple, GREY))
    else:
        temple = add_best(GREY, squares, _LEAST_FIT)
    signs |= dict.fromkeys(temple, TEMPLE)

    if temple:
        centre = temple[0]
    for team in TEAMS:
        found = [piece for piece in pieces[team] if piece]
        while len(found) < 2 and (piece := add_best(team, corner_pieces, _LEAST_FIT)):
            found.append(piece)
            signs |= dict.fromkeys(piece, team)
        found.sort(key=lambda piece: math.dist(piece[0], centre))
        if len(found) == 1 and math.dist(found[0][0], centre) > 4:
            found.insert(0, [])
        for piece, sign in zip(found, (AREA[team], BLOCK[team]), strict=False):
            signs |= dict.fromkeys(piece, sign)
    return signs


def _square(row: int, column: int) -> list[Space]:
    return [Space(row + down, column + across) for down in (0, 1) for across in (0, 1)]


def _temple_corner(colours: Colours) -> Space:
    """The top left of the two by two spaces that have most of the teams' colours round them, and none of them green."""
    of_teams = by_space(np.any([colours.shows[team] for team in TEAMS], axis=0))
    of_plate = by_space(colours.shows[GREEN] | colours.shows[LIME])

    def likeness(at: Space) -> float:
        with_areas = of_teams[at.row - 1 : at.row + 3, at.column - 1 : at.column + 3].sum()
        within = of_plate[at.row : at.row + 2, at.column : at.column + 2].sum()
        for_the_usual_place = 2 if at == (_MIDDLE - 1, _MIDDLE - 1) else 0
        return float(with_areas - 2 * within + for_the_usual_place)

    return max((space for space in INSIDE if min(space) > 1 and max(space) < SIDE - 3), key=likeness)


def _corner_pieces(corner: Space, side: int) -> Iterator[list[Space]]:
    """The three spaces in each corner of the square that has this top left."""
    top, left = corner
    for row, next_row in (top, top + 1), (top + side - 1, top + side - 2):
        for column, next_column in (left, left + 1), (left + side - 1, left + side - 2):
            yield [Space(row, column), Space(next_row, column), Space(row, next_column)]
