import itertools
import math
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import ezdxf
import pytest
from hypothesis import given, settings, strategies as st
from PySide6.QtSvg import QSvgRenderer

import minotaurus
from minotaurus import InputError, Layout, Project, Space
from minotaurus.bricks.stock import Stock
from minotaurus_editor.drawing.pages.paper import A4, LETTER, local_paper, paper_named
from minotaurus_editor.drawing.stencil import write_stencil
from minotaurus_editor.drawing.stencil.machines import cut_only_svg, stencil_svg
from minotaurus_editor.drawing.stencil.plan import StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.regions import Calibration, Region, Room, alignment_points, split
from tests.editor.drawing.readback import inside_of, read_pdf

CLASSIC = minotaurus.load("classic").layout
SVG = "{http://www.w3.org/2000/svg}"
UPRIGHT, SIDEWAYS = Room(23, 30), Room(34, 19)


def plan(layout, title, options):
    return plan_stencil(Project(layout=layout), title, options)


def loops_of(data):
    return [[tuple(map(float, at)) for at in re.findall(r"([\d.]+) ([\d.]+)", it)] for it in data.split("Z")[:-1]]


@settings(max_examples=40)
@given(st.integers(1, 128), st.integers(1, 128))
def test_a_split_covers_the_board_once_with_no_more_pages_than_a_plain_grid(width, height):
    whole = Region(1, 2, 1 + height, 2 + width)
    parts = split(whole, UPRIGHT, SIDEWAYS)
    assert sorted(space for part in parts for space in part.spaces()) == whole.spaces()
    assert all(part.width and part.height and (UPRIGHT.holds(part) or SIDEWAYS.holds(part)) for part in parts)
    grids = [math.ceil(width / room.width) * math.ceil(height / room.height) for room in (UPRIGHT, SIDEWAYS)]
    assert len(parts) <= min(grids)


def test_turning_some_sheets_saves_a_page_on_four_baseplates():
    parts = split(Region(0, 0, 64, 64), UPRIGHT, SIDEWAYS)
    assert len(parts) == 7
    for one, other in itertools.combinations(parts, 2):
        assert alignment_points(one, [other]) == alignment_points(other, [one])
    assert all(len(alignment_points(part, parts)) >= 4 for part in parts)


@pytest.mark.parametrize(
    ("variables", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, LETTER),
        ({"LANG": "fr_CA"}, LETTER),
        ({"LANG": "en_GB.UTF-8"}, A4),
        ({"LANG": "C.UTF-8"}, A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, A4),
        ({"LC_ALL": "es_MX", "LC_PAPER": "de_DE"}, LETTER),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, variables, paper):
    for name in "LC_ALL", "LC_PAPER", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_paper() == paper


@pytest.mark.parametrize("length", [10, 0, -100, 3.94, 1000, math.nan])
def test_a_ruler_in_other_units_is_refused(length):
    with pytest.raises(InputError, match="ruler B"):
        Calibration(100, length)


@pytest.mark.parametrize("kind", ["cutout", "map"])
@pytest.mark.parametrize(
    "grid",
    ["#### #### #### ####", ".... .... .... ....", "~~~~ ~.~~ ~~~~ ~~~~", "#### #..# #.T# ####", "#.## #### #### ###."],
)
def test_odd_boards_still_print(tmp_path, kind, grid):
    stencil = plan(Layout(tuple(grid.split())), "", StencilOptions(kind=kind))
    write_stencil(tmp_path / "out.pdf", stencil)
    write_stencil(tmp_path / "out.svg", stencil)
    assert len(read_pdf(tmp_path / "out.pdf")) == 1
    assert QSvgRenderer(str(tmp_path / "out.svg")).isValid()


def test_a_board_with_no_spaces_is_refused():
    with pytest.raises(InputError, match="no spaces"):
        plan(Layout(("~~~~",) * 4), "", StencilOptions())


def test_a_half_warns_when_it_takes_more_bricks_than_the_whole():
    layout = Layout((".......", ".......", ".#####.", ".......", "......."))
    options = StencilOptions(stock=Stock.of(0, "1x2=1, 1x3=1, wall=8, baseplate=1"))
    assert plan(layout, "", options).notes == ()
    assert "more than the whole" in plan(layout, "", replace(options, half=True)).notes[-1]


def test_the_svg_is_in_millimetres_with_closed_cuts_on_their_own_layer():
    title = "=<b>&Café\x07"
    svg = ElementTree.fromstring(stencil_svg(plan(CLASSIC, title, StencilOptions(paper=None))))
    assert (svg.get("width"), svg.get("height"), svg.get("viewBox")) == ("240mm", "240mm", "0 0 240 240")
    assert svg.find(f"{SVG}title").text == "=<b>&Café"
    layers = {layer.get("id"): layer for layer in svg.findall(f"{SVG}g")}
    assert list(layers) == ["print", "cut"]
    assert "=<b>&Café" in "".join(layers["print"].itertext())
    assert all(path.tag == f"{SVG}path" and path.get("d").endswith("Z") for path in layers["cut"])
    loops = [
        [tuple(map(float, pair)) for pair in re.findall(r"([\d.]+) ([\d.]+)", path.get("d"))] for path in layers["cut"]
    ]
    is_paper, walled = inside_of(loops), {space for wall in CLASSIC.walls for space in wall}
    for row, column in itertools.product(range(1, 31), repeat=2):
        bare = CLASSIC[Space(row, column)] == "." and (row, column) not in walled
        assert is_paper((8 * column - 4, 8 * row - 4)) == bare
    assert max(x for x, _ in loops[-1]) == 239.6


def test_the_cut_only_files_have_the_same_cuts_and_no_text(tmp_path):
    stencil = plan(CLASSIC, "Title", StencilOptions(paper=None))
    layer = ElementTree.fromstring(stencil_svg(stencil)).findall(f"{SVG}g")[-1]
    loops = loops_of(" ".join(path.get("d") for path in layer))
    svg = ElementTree.fromstring(cut_only_svg(stencil))
    ((path, square),) = svg
    assert svg.get("viewBox") == f"0 0 {svg.get('width')[:-2]} {svg.get('height')[:-2]}"
    assert loops_of(path.get("d")) == loops
    assert (square.get("width"), square.get("height")) == ("20", "20") and float(square.get("y")) > 240

    write_stencil(tmp_path / "out.dxf", stencil)
    drawing = ezdxf.readfile(tmp_path / "out.dxf")
    assert drawing.units == ezdxf.units.MM and not drawing.audit().has_errors
    assert all(line.closed for line in drawing.modelspace())
    assert [[(x, round(240 - y, 2)) for x, y in line.get_points("xy")] for line in drawing.modelspace()] == loops


def cut_by(parts, shapes):
    return sum(sum(any(map(part.holds, shape)) for part in parts) > 1 for shape in shapes)


@pytest.mark.parametrize("seed", range(20))
def test_two_pages_part_where_the_fewest_bricks_are_cut_and_not_in_the_temple(seed):
    lots, whole = random.Random(seed), Region(0, 0, 40, 20)
    bricks = [
        [Space(top + down, x) for down in range(lots.randint(1, 4))] for x in range(20) for top in range(x % 5, 36, 5)
    ]
    row = lots.randint(10, 26)
    temple = Region(row, 8, row + 3, 10).spaces()
    parts = split(whole, Room(23, 30), Room(1, 1), bricks, temple)
    every_split = [[whole._replace(bottom=line), whole._replace(top=line)] for line in range(12, 29)]
    assert (len(parts), cut_by(parts, [temple])) == (2, 0)
    assert cut_by(parts, bricks) == min(cut_by(it, bricks) for it in every_split if not cut_by(it, [temple]))


@pytest.mark.parametrize("kind", ["cutout", "map"])
@pytest.mark.parametrize("paper", ["a4", "letter", "legal", "a5", "100x150"])
def test_no_page_ends_in_the_temple_even_if_that_takes_one_more(kind, paper):
    for layout in CLASSIC, Layout(("." * 23,) * 29 + ("." * 10 + "TT" + "." * 11,) * 2 + ("." * 23,) * 29):
        stencil = plan(layout, "", StencilOptions(kind=kind, paper=paper_named(paper)))
        assert cut_by([sheet.region for sheet in stencil.sheets], [layout.spaces("T")]) == 0


@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
@pytest.mark.parametrize("name", ["classic", "spiral", "catacombs", "hurdles"])
def test_no_page_is_a_flimsy_strip(name, paper):
    for kind in "cutout", "map":
        sheets = plan_stencil(minotaurus.load(name), "", StencilOptions(kind=kind, paper=paper)).sheets
        assert min(min(sheet.region.width, sheet.region.height) for sheet in sheets) >= 12


@pytest.mark.parametrize("name", ["b5", "8.5x11", "200x", "200x9000", "-200x300", ""])
def test_paper_that_cannot_be_used_is_refused(name):
    with pytest.raises(InputError, match="millimetres"):
        paper_named(name)


def test_an_svg_has_the_rules_between_its_openings_or_says_that_there_is_no_room():
    project = Project(layout=CLASSIC, rules=minotaurus.Rules(minotaur_steps=5, retrace=False))
    stencil = plan_stencil(project, "", StencilOptions(paper=None))
    assert not stencil.notes and "".join(ElementTree.fromstring(stencil_svg(stencil)).itertext()).count("rulebook") == 2
    assert "no room" in plan(Layout(("r.#.", ".RT.", ".TB.", ".#.b")), "", StencilOptions(paper=None)).notes[-1]
