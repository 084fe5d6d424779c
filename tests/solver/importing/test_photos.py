import io
import random
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

import minotaurus
from minotaurus import FileError, import_maze
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.files.project import Setup
from minotaurus.importing.corrections import corrected, figures_of
from minotaurus.importing.importer import import_drawing
from minotaurus.importing.reading import read_mazes
from tests.solver import mazes, photos

CLASSIC = minotaurus.load("classic")
GAME, HEROES, MINOTAUR = photos.random_game(random.Random(3), CLASSIC.layout)


@pytest.fixture
def imported(tmp_path):
    def read(picture, **arguments):
        path = tmp_path / "photograph"
        path.write_bytes(picture if isinstance(picture, bytes) else mazes.saved(Image.fromarray(picture), "JPEG"))
        return import_maze(path, **arguments)

    return read


@cache
def game_picture():
    return photos.built(3, GAME, HEROES, MINOTAUR, tilt=25)


@cache
def game_drawing():
    return read_mazes(game_picture(), known=CLASSIC)[0]


def game_pixels():
    return np.array(Image.open(io.BytesIO(game_picture())))


@pytest.mark.parametrize(("seed", "tilt"), [(0, 34), (8, 2)])
def test_a_built_board_is_read_exactly_with_blue_at_the_top_left(imported, seed, tilt):
    layout = photos.random_board(random.Random(seed))
    found = imported(photos.built(seed, layout, tilt=tilt))
    assert found.project.layout == Layout(layout.rows, layout.walls, spare_walls=16 - len(layout.walls))
    assert (found.project.setup, found.to_json()["unsure"]) == (Setup(), [])


def test_a_game_on_the_open_labyrinth_becomes_its_position():
    project = import_drawing(game_drawing(), game_drawing().meanings).project
    position = project.position()
    assert (project.name, project.layout) == ("Classic", CLASSIC.layout)
    assert (position.walls, position.spare_walls) == (GAME.walls, 16 - len(GAME.walls))
    assert {team: sorted(set(places) - {"start"}) for team, places in position.heroes.items()} == HEROES
    assert position.minotaurs == (MINOTAUR or "temple",)


def test_a_hidden_part_is_unsure_and_a_covered_board_is_refused(imported):
    corners = np.float32(game_drawing().framing.corners)
    to_picture = cv2.getPerspectiveTransform(np.float32([(0, 0), (32, 0), (32, 32), (0, 32)]), corners)

    def covered(first, last):
        square = np.float32([[(first, first), (last, first), (last, last), (first, last)]])
        return cv2.fillPoly(
            game_pixels(), cv2.perspectiveTransform(square, to_picture).astype(np.int32), (170, 60, 170)
        )

    assert Space(7, 7) in imported(covered(6, 9)).unsure
    with pytest.raises(FileError, match=r"I could not read this: .* or give its four corners$"):
        imported(covered(3, 14))


def test_an_overexposed_board_is_refused(imported):
    with pytest.raises(FileError, match="too bright"):
        imported(cv2.convertScaleAbs(game_pixels(), alpha=2))


def test_a_board_on_a_green_cloth_is_refused_until_its_corners_are_given(imported):
    corners = np.float32(game_drawing().framing.corners)
    picture = game_pixels()
    picture[cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), corners.astype(np.int32), 1) == 0] = 40, 120, 60
    with pytest.raises(FileError, match="I could not read this"):
        imported(picture)
    roughly = corners + np.array([(4, -3), (-3, 4), (3, 3), (-4, 0)])
    assert imported(picture, corners=roughly.tolist()).project.layout.rows == GAME.rows


@pytest.mark.parametrize("kind", ["empty frame", "dots"])
def test_an_empty_board_or_a_scatter_of_dots_is_refused(imported, kind):
    page = cv2.rectangle(np.full((500, 500, 3), 245, np.uint8), (30, 30), (470, 470), (0, 0, 0), 3)
    lot = random.Random(1)
    for _ in range(30 if kind == "dots" else 0):
        cv2.circle(page, (51 + 14 * lot.randrange(29), 51 + 14 * lot.randrange(29)), 3, (0, 0, 0), -1)
    with pytest.raises(FileError, match="I could not read this"):
        imported(page)


@pytest.mark.parametrize(("seed", "doors"), [(3, False), (1, True)])
def test_each_stroke_of_a_drawing_is_one_unbroken_hedge(imported, seed, doors):
    picture, strokes = photos.drawn(seed, doors)
    layout = imported(picture).project.layout
    hedges = np.array([list(row) for row in layout.rows]) == "#"
    assert (hedges.shape, layout.spare_walls) == ((32, 32), 16)
    assert cv2.connectedComponents(hedges.astype(np.uint8), connectivity=4)[0] - 1 == len(strokes) + 1
    inked = set().union(*strokes)
    inner = {space for space in layout.spaces("#") if min(space) > 0 and max(space) < 31}
    assert len(inner & inked) > 0.8 * len(inner | inked)


@pytest.mark.parametrize("kind", ["table", "writing"])
def test_a_picture_of_something_else_is_refused(imported, kind):
    picture = photos.table(random.Random(1), (600, 500))
    if kind == "writing":
        picture[:] = 240
        for line in range(18):
            cv2.putText(picture, "Theseus wound the thread and went on"[line % 5 :], (30, 35 + 25 * line), 0, 0.8, 0, 1)
    with pytest.raises(FileError, match="I could not read this"):
        imported(picture)


def test_a_temple_that_is_not_in_the_middle_is_found(imported):
    middle = {at: sign for sign in "RYBWT" for at in CLASSIC.layout.spaces(sign)}
    layout = Layout(CLASSIC.layout.rows, spare_walls=16).painted(dict.fromkeys(middle, "."))
    layout = layout.painted({Space(at.row - 7, at.column): sign for at, sign in middle.items()})
    project = imported(photos.built(2, layout)).project
    assert (project.layout, project.setup) == (layout, Setup())


def test_one_click_corrects_a_space():
    hero = HEROES["red"][0]
    beside = next(at for at in hero.neighbours() if game_drawing().cells[at.row][at.column] == ".")
    drawing = replace(game_drawing(), unsure=(hero, beside, Space(3, 6)))
    wall = min(GAME.walls)
    after = corrected(drawing, [beside, Space(3, 6), wall.second, HEROES["blue"][0]])
    position = import_drawing(after, after.meanings).project.position()
    assert (after.unsure, position.layout[Space(3, 6)], position.walls) == ((), ".", GAME.walls - {wall})
    assert figures_of(after.setup).keys() ^ figures_of(drawing.setup).keys() == {hero, beside, HEROES["blue"][0]}
