"""The marks that say where to move are measured as they are drawn, on each ground and for each kind of eye."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from minotaurus.board import Layout, Passage, Space, Wall
from minotaurus_editor.drawing.board.encouragement import paint_pointer
from minotaurus_editor.drawing.board.marks import paint_dots, paint_halo
from minotaurus_editor.drawing.board.terrain import paint_terrain
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import DANGER, MINOTAUR_COLOUR, TEAM_COLOURS
from minotaurus_editor.window.tools.walls import paint_ghost

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Matrices on linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": np.eye(3),
    "protanopia": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deuteranopia": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritanopia": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
    "grey": np.array([[0.299, 0.587, 0.114]] * 3),
}
ENOUGH_CONTRAST = 3
"""WCAG's ratio for graphics."""
PLACE = Space(3, 2)
WALL = Wall(PLACE, Space(3, 3))
GROUNDS = {sign: Layout((sign * 6,) * 6) for sign in ".RBYW#"} | {
    "shelter": Layout(("......",) * 6, shelters=frozenset([PLACE])),
    "passage": Layout(("......",) * 6, passages=(Passage.between(PLACE, Space(0, 0)),)),
}
MARKS = {
    **{name: partial(paint_dots, spaces=[PLACE], colour=colour) for name, colour in TEAM_COLOURS.items()},
    "minotaur": partial(paint_dots, spaces=[PLACE], colour=MINOTAUR_COLOUR),
    "capture": partial(paint_halo, spaces=[PLACE], colour=DANGER, opacity=0.8),
    "wall": partial(paint_ghost, wall=WALL, legal=True),
    "hint": partial(paint_pointer, spaces=[PLACE]),
}


def drawn(layout, pixels, mark=lambda painter: None):
    """In linear RGB."""
    image = QImage(6 * pixels, 6 * pixels, QImage.Format.Format_RGBX8888)
    image.fill(0)
    with QPainter(image) as painter, saved(painter, scale=pixels):
        paint_terrain(painter, layout)
        mark(painter)
    values = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3] / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def plain_area(one, other, pixels, eye):
    """How much of two pictures, in spaces, differs by enough contrast for this eye."""
    first, second = ((picture @ eye.T).clip(0, 1) @ LUMINANCE + 0.05 for picture in (one, other))
    return np.count_nonzero(np.maximum(first / second, second / first) >= ENOUGH_CONTRAST) / pixels**2


@pytest.mark.parametrize("pixels", [10, 24], ids=["the whole board in a small window", "a puzzle"])
def test_every_mark_stands_out_on_every_ground_for_every_eye(pixels):
    areas = {}
    for ground, layout in GROUNDS.items():
        bare = drawn(layout, pixels)
        for name, mark in MARKS.items():
            marked = drawn(layout, pixels, mark)
            areas |= {(name, ground, kind): plain_area(bare, marked, pixels, eye) for kind, eye in EYES.items()}
    assert {case: area for case, area in areas.items() if area < 0.1} == {}


def test_a_wall_that_may_not_go_there_differs_by_more_than_its_colour():
    legal, refused = (drawn(GROUNDS["."], 24, partial(paint_ghost, wall=WALL, legal=it)) for it in (True, False))
    assert min(plain_area(legal, refused, 24, eye) for eye in EYES.values()) >= 0.1
