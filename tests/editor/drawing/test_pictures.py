from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter

import minotaurus
from minotaurus import Layout, Position, Project, Rules, Space
from minotaurus.bricks.steps import plan_building
from minotaurus_editor.drawing.board.marks import paint_turn
from minotaurus_editor.drawing.board.position import figures, paint_board
from minotaurus_editor.drawing.documents.booklet import write_booklet
from minotaurus_editor.drawing.documents.rules_card import write_rules_card
from minotaurus_editor.drawing.lettering import ensure_application
from minotaurus_editor.drawing.pages.paper import A4, A5, LETTER
from minotaurus_editor.drawing.shapes import centre, saved
from minotaurus_editor.drawing.style import GAME, INK
from minotaurus_editor.window.canvas.motion import Motion
from tests.editor.drawing.readback import read_pdf

CLASSIC = minotaurus.load("classic")
FAMILY = replace(CLASSIC.layout, passages=["E2/AB2", "H11/H22", "D5/P21"], shelters=["K11", "K21"])
SIDE = 24


def drawn(board, style=GAME, turn=None):
    ensure_application()
    image = QImage(32 * SIDE, 32 * SIDE, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter, saved(painter, scale=SIDE):
        paint_board(painter, board, style)
        if turn:
            paint_turn(painter, board.layout, turn, style)
    return image


def at(image, name):
    row, column = Space.parse(name)
    return image.copy(QRect(column * SIDE, row * SIDE, SIDE, SIDE).adjusted(5, 5, -5, -5))


@pytest.mark.parametrize("style", [GAME, INK])
def test_mouths_match_in_pairs_and_shelters_show_without_colour(style):
    grey, plain = (drawn(it, style).convertedTo(QImage.Format.Format_Grayscale8) for it in (FAMILY, CLASSIC.layout))
    assert at(grey, "H11") == at(grey, "H22") and at(grey, "Y11") == at(plain, "Y11")
    assert all(at(grey, one) != at(grey, other) for one, other in combinations(["H11", "P21", "K11", "Y11"], 2))
    assert at(grey, "D5") != at(plain, "D5"), "a mouth shows under its wall"


def test_every_minotaur_and_every_hero_of_a_shared_space_has_a_place_of_its_own():
    for temple in 4, 1:
        layout = CLASSIC.layout.painted(dict.fromkeys(CLASSIC.layout.spaces("T")[temple:], "#"))
        opening = Position.opening(layout, Rules(minotaurs=4, home_blocks=False, heroes_to_win=3))
        heroes = {**opening.heroes, "red": ["Q15", "Q15", "start"]}
        found = figures(replace(opening, minotaurs=["temple", "K11", "temple", "temple"], heroes=heroes))
        assert len({figure.at.toTuple() for figure in found}) == len(found) == 16


def test_a_way_through_a_passage_does_not_cross_the_board_between_its_mouths():
    position = Position.opening(FAMILY, Rules())
    turn = position.turn("4", "start-AC2")
    before, after = drawn(position), drawn(position, turn=turn)
    assert at(before, "D2") != at(after, "D2") and at(before, "P2") == at(after, "P2")
    places = [Motion(position, turn, share / 50).figures()[-1].at for share in range(51)]
    assert not any(5 < place.x() < 27 for place in places) and places[-1] == centre(Space.parse("AC2"))


def test_the_minotaur_that_moves_is_the_one_that_is_animated():
    position = replace(Position.opening(FAMILY, Rules(minotaurs=2)), minotaurs=["H11", "H22"])
    *standing, mover = Motion(position, position.turn("minotaur", "H22-P22"), 1).figures()
    assert mover.at == centre(Space.parse("P22")) and centre(Space.parse("H11")) in [it.at for it in standing]


@pytest.mark.parametrize("paper", [A4, LETTER, A5], ids=lambda paper: paper.name)
def test_the_classic_booklet_has_a_cover_the_parts_every_step_and_the_rules(tmp_path, paper):
    building = plan_building(CLASSIC)
    assert write_booklet(tmp_path / "a.pdf", building, "=<b>Ours & é", paper) == 8
    cover, parts, *steps, card = pages = read_pdf(tmp_path / "a.pdf")
    assert "=<b>Ours & é" in cover.words and "How to play" in card.words
    assert "36* lime 1*2".replace("*", "\N{MULTIPLICATION SIGN}") in parts.words
    assert all(str(number + 1) in steps[number // 6].words.split() for number in range(len(building.steps)))
    for page in pages:
        left, top, right, bottom = page.ink_box()
        assert min(left, top, page.width - right, page.height - bottom) > 6.35


@pytest.mark.parametrize("name", ["classic", "hurdles"])
def test_the_rules_card_has_a_picture_for_each_kind_of_face_and_then_every_rule(tmp_path, name):
    project = minotaurus.load(name)
    write_rules_card(tmp_path / "a.pdf", project, A4, "")
    (card,) = read_pdf(tmp_path / "a.pdf")
    pictures, _, rules = card.words.partition("Get ready")
    assert all(words in pictures for words in ["Race your", "Walk that", "Put a wall", "Chase with"])
    assert ("Hop over" in pictures) == ("jump" in project.rules.die)
    assert all(rule in rules for rule in minotaurus.rules(project).rules)


@pytest.mark.parametrize(
    "grid", ["#### #### #### ####", ".... .... .... ....", "~~~~ ~.~~ ~~~~ ~~~~", "r... .T.. .... ...."]
)
def test_a_design_that_cannot_be_played_still_has_a_booklet(tmp_path, grid):
    layout = Layout(tuple(grid.split()), passages=["A1/Z9"])
    pages = write_booklet(tmp_path / "a.pdf", plan_building(Project(layout=layout)), "", A4)
    assert len(read_pdf(tmp_path / "a.pdf")) == pages >= 3
