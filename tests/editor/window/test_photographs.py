import random

import cv2
import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import minotaurus
from minotaurus_editor.drawing.documents.drawing_sheet import drawing_sheet
from minotaurus_editor.drawing.pages.page import page_image
from minotaurus_editor.drawing.pages.paper import paper_named
from tests.solver import mazes, photos

CLASSIC = minotaurus.load("classic").layout


def filled_in_sheet(seed):
    """A photograph of the sheet with the classic's hedges drawn on it in several pens, upside down."""
    lot = random.Random(seed)
    image = page_image(drawing_sheet(paper_named("A4")), 5)
    page = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].copy()
    rows, columns = np.nonzero((page == (0x8F, 0xC7, 0x9B)).all(axis=2))
    corner = np.array([columns.min(), rows.min()])
    side = (columns.max() + 1 - columns.min()) / 32
    for row, column in CLASSIC.spaces("#"):
        middle = corner + side * np.array([column + 0.5, row + 0.5])
        ends = [middle + side * np.array([way * 0.4, lot.uniform(-0.15, 0.15)]) for way in (-1, 1)]
        cv2.line(page, *(end.round().astype(int).tolist() for end in ends), lot.choice(photos.PENS), lot.randint(5, 12))
    return photos.photographed(lot, np.ascontiguousarray(page[::-1, ::-1]))


def test_a_photographed_game_goes_on_after_one_click(user, window, tmp_path):
    game, heroes, minotaur = photos.random_game(random.Random(3), CLASSIC)
    (path := tmp_path / "game.jpg").write_bytes(photos.built(3, game, heroes, minotaur, tilt=25))

    def answer(dialog):
        user.wait_for("Whose turn is it?", dialog)
        assert "What its signs mean" not in user.reads(dialog)
        user.push("White", dialog)

    user.will_answer(path, answer)
    user.choose("open")
    position = window.document.position
    assert (position.to_move, position.walls, position.layout) == ("white", game.walls, CLASSIC)
    assert window.action("mode_play").isChecked()
    assert set(window.document.seats.values()) == {"person"}


def test_the_sheet_is_read_exactly_and_can_be_traced_and_put_on_the_cover(user, window, tmp_path):
    (path := tmp_path / "sheet.jpg").write_bytes(filled_in_sheet(1))

    def answer(dialog):
        user.wait_until(lambda: dialog.project)
        assert dialog.project.layout.rows == CLASSIC.rows
        QTest.mouseClick(dialog.view, Qt.MouseButton.LeftButton, pos=dialog.view.point_of(3, 6).toPoint())
        user.push("Import", dialog)

    user.will_answer(path, answer)
    user.choose("open")
    assert user.sees("G4", "H4") == ".#"
    plain = user.colour_at("C11")
    user.push("Trace my drawing")
    assert user.colour_at("C11").lightness() > plain.lightness() + 20

    def cover(dialog):
        user.wait_until(lambda: dialog.preview.pages)
        without = dialog.preview.pages[0]
        user.push("My drawing on the cover", dialog)
        user.wait_until(lambda: dialog.preview.pages[0] is not without)
        assert page_image(dialog.preview.pages[0], 0.5) != page_image(without, 0.5)
        user.push("Sheet to draw on", dialog)
        assert len(dialog.preview.pages) == 1
        user.push("Close", dialog)

    user.will_answer(cover)
    user.choose("print")
    window.document.open(minotaurus.load("classic"))
    assert not window.action("trace").isVisible()


def test_a_picture_that_cannot_be_read_is_never_approved(user, window, tmp_path):
    page = cv2.rectangle(np.full((400, 400, 3), 245, np.uint8), (30, 30), (370, 370), (0, 0, 0), 3)
    (path := tmp_path / "empty.png").write_bytes(mazes.saved(Image.fromarray(page)))

    def answer(dialog):
        user.wait_for("I could not read this", dialog)
        user.push("Import", dialog)
        assert dialog.isVisible()
        user.push("Cancel", dialog)

    user.will_answer(path, answer)
    user.choose("open")
    assert window.document.project.name == "Classic"
