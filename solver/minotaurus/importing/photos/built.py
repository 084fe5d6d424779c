"""A photograph of a board that is built of bricks, at the start of a game or in the middle of one."""

from collections.abc import Callable, Collection, Mapping

import numpy as np

from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, Layout
from minotaurus.board.spaces import TEAMS, Space, Wall
from minotaurus.files.project import Project, Setup
from minotaurus.game.position import ALL_AT_START
from minotaurus.importing.drawing import OWN_MEANINGS, Drawing, UnreadableError
from minotaurus.importing.photos import bricks, colours
from minotaurus.importing.photos.camera import BRICK, Camera, camera_for_corners, camera_for_outline
from minotaurus.importing.photos.colours import Colours, board_outline
from minotaurus.importing.photos.pieces import Pieces, with_pieces
from minotaurus.importing.photos.scene import Scene
from minotaurus.importing.photos.views import BOARD, SIDE, Array, by_space, four_corners, rectangle

ADVICE = (
    "Photograph the whole board from nearly above, in even light and on a table that is not green, "
    "or give its four corners"
)
_STEEPEST_TILT = 43
_MOST_UNEXPLAINED = 0.075
_MOST_UNSURE = 40
_CLEAR_GAIN = 0.12
"""A space is sure if a hedge on it would gain this much more, or less, than a hedge needs."""
_SYMMETRIES: list[Callable[[Space], Space]] = [
    lambda space: Space(SIDE - 1 - space.row, SIDE - 1 - space.column),
    lambda space: Space(space.row, SIDE - 1 - space.column),
    lambda space: Space(SIDE - 1 - space.row, space.column),
]


def read_built_board(picture: Array, corners: Array | None = None, known: Project | None = None) -> Drawing | None:
    """The board and its pieces, turned so that blue's corner is top left; None if the picture shows no board.

    `corners` are those of the border's top, if the user gives them. `known` is a labyrinth that the board may well be,
    and that then settles what is hidden. Raises `UnreadableError` for a board that cannot be made out.
    """
    # 1. Find the camera.
    camera = _first_camera(picture, corners)
    if camera is None:
        return None
    for _ in range(2 if corners is None else 3):
        camera = bricks.aligned_camera(camera, Colours(camera.view.straightened(picture)))

    # 2. Build the scene.
    scene = Scene(camera, Colours(camera.view.straightened(picture)))
    bricks.add_border(scene)
    bricks.settle_hedges(scene)
    signs = bricks.add_temple_and_teams(scene)
    if len(set(signs.values())) < 3:
        return None
    hedges = bricks.settle_hedges(scene, taken=signs)
    scene, pieces = with_pieces(scene, signs | dict.fromkeys(hedges, HEDGE))
    hedges = bricks.settle_hedges(scene, taken={*signs, *pieces.spaces}, least_fit=0.3)

    smooth = bricks.hedges_without_studs(scene, hedges)
    hedges -= smooth

    # 3. Judge it.
    hidden = smooth | _doubtful_hedges(scene, taken={*signs, *pieces.spaces})
    unexplained = by_space(scene.unexplained > 0.9)
    unsure = hidden | pieces.unsure | {space for space in bricks.INSIDE if unexplained[space] > 0.6}
    if scene.colours.is_overexposed:
        raise UnreadableError.because("the picture is too bright", "Take it again with less light, or with no flash")
    if camera.tilt > _STEEPEST_TILT:
        raise UnreadableError.because("the board is seen from too low down", ADVICE)
    if unexplained[1:-1, 1:-1].mean() > _MOST_UNEXPLAINED or len(unsure) > _MOST_UNSURE:
        raise UnreadableError.because("the bricks cannot be made out on a baseplate of 32 x 32 studs", ADVICE)

    # 4. Turn it, and settle what is hidden.
    turns = _turns_to_blue(signs)

    def turned(spaces: Collection[Space]) -> set[Space]:
        return {_turned(space, turns) for space in spaces}

    hedges = turned(hedges)
    hidden = turned(hidden)
    unsure = turned(unsure)
    known_hedges = set(known.layout.spaces(HEDGE)).intersection(bricks.INSIDE) if known else set()
    if known_hedges and hedges ^ known_hedges <= hidden:
        hedges = known_hedges
        unsure -= hidden
    else:
        hedges = _completed_by_symmetry(hedges, hidden)
        unsure |= {space for space in hedges if _is_lone(space, hedges)}
    terrain = dict.fromkeys(hedges, HEDGE) | {_turned(space, turns): sign for space, sign in signs.items()}
    walls = frozenset(Wall.between(*turned(wall)) for wall in pieces.walls)
    cells = tuple(tuple(row) for row in _layout(terrain, walls).grid.split())
    return Drawing(
        cells,
        form="a photograph of a built board",
        meanings={sign: OWN_MEANINGS[sign] for row in cells for sign in row},
        framing=camera.view.framing(turns),
        unsure=tuple(sorted(unsure)),
        setup=_setup(pieces, turns, set(signs.values())),
        played_on=known,
        is_photograph=True,
    )


def _first_camera(picture: Array, corners: Array | None) -> Camera | None:
    """The camera as the board's outline alone gives it, or None if there is no green square with lime in it."""
    size = picture.shape[1], picture.shape[0]
    outline = None
    if corners is not None:
        camera = camera_for_corners(rectangle(0, 0, SIDE, SIDE), corners, size)
    else:
        points = board_outline(picture)
        outline = None if points is None else four_corners(points)
        if outline is None:
            return None
        camera = camera_for_outline(outline, size, BRICK)
    seen = Colours(camera.view.straightened(picture))
    if seen.shows[colours.GREEN][BOARD, BOARD].mean() < 0.2:
        return None
    return camera if outline is None else camera_for_outline(outline, size, bricks.border_height(seen))


def _doubtful_hedges(scene: Scene, taken: Collection[Space]) -> set[Space]:
    """The spaces where the scene is about as like the photograph with a hedge as without."""
    plate = by_space(scene.colours.shows[colours.GREEN])
    gains = {
        space: scene.gain(bricks.hedge(space)) for space in bricks.INSIDE if plate[space] < 0.7 and space not in taken
    }
    return {space for space, gain in gains.items() if abs(gain - bricks.LEAST_GAIN_OF_A_HEDGE) < _CLEAR_GAIN}


def _completed_by_symmetry(hedges: set[Space], hidden: set[Space]) -> set[Space]:
    """Most labyrinths are symmetrical. If what is seen of this one is, a hidden space is like its counterpart."""
    for counterpart in _SYMMETRIES:
        if all(counterpart(space) in hedges or counterpart(space) in hidden for space in hedges - hidden):
            settled = {space for space in hidden if counterpart(space) not in hidden}
            hedges = (hedges - settled) | {space for space in settled if counterpart(space) in hedges}
            hidden = hidden - settled
    return hedges


def _is_lone(space: Space, hedges: set[Space]) -> bool:
    """The box has no hedge of one stud."""
    return hedges.isdisjoint(space.neighbours())


def _turns_to_blue(signs: Mapping[Space, str]) -> int:
    """The quarter turns, anticlockwise, that bring blue's block to the top left. Without blue, another team's tells."""
    for usual_corner, team in enumerate(["blue", "red", "white", "yellow"]):
        if block := [space for space, sign in signs.items() if sign == BLOCK[team]]:
            corner = min(range(4), key=lambda turns: np.sum([_turned(space, turns) for space in block]))
            return (corner - usual_corner) % 4
    return 0


def _turned(space: Space, quarter_turns: int) -> Space:
    for _ in range(quarter_turns):
        space = Space(SIDE - 1 - space.column, space.row)
    return space


def _layout(terrain: Mapping[Space, str], walls: frozenset[Wall]) -> Layout:
    inside = dict.fromkeys(bricks.INSIDE, GREEN) | dict(terrain)
    rows = ("".join(inside.get(Space(row, column), HEDGE) for column in range(SIDE)) for row in range(SIDE))
    return Layout(tuple(rows), walls)


def _setup(pieces: Pieces, turns: int, signs: set[str]) -> Setup | None:
    """Where the figures stand, or None if all are where a game begins."""
    heroes = {}
    for team in TEAMS:
        if team in pieces.heroes and {BLOCK[team], AREA[team]} <= signs:
            out = sorted(_turned(space, turns) for space in pieces.heroes[team])
            heroes[team] = (*out, *ALL_AT_START[len(out) :])
    minotaurs = (_turned(pieces.minotaur, turns),) if pieces.minotaur else ()
    return Setup(heroes=heroes, minotaurs=minotaurs) if heroes or minotaurs else None
