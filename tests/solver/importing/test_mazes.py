"""Every form of a maze gives its hedges, and no file gives anything but a reading or a refusal."""

import base64
import io
import random
import struct
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw

import minotaurus
from minotaurus import FileError, InputError, Project, Rules, import_maze
from minotaurus.bricks.ldraw import ldraw_model
from minotaurus.bricks.steps import plan_building
from minotaurus.files.embedded import packed_design, png_with_design, svg_with_design
from minotaurus.importing.importer import import_drawing
from minotaurus.importing.reading import read_mazes
from tests.solver import mazes

MAZE = mazes.random_maze(random.Random(1), 9, 7, gaps=2)
CLASSIC = minotaurus.load("classic").layout


@pytest.fixture
def file(tmp_path):
    def write(data):
        (path := tmp_path / "maze").write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


def rows(imported):
    return imported.project.layout.grid.split()


def notes(imported):
    return " ".join(imported.notes)


@pytest.mark.parametrize("form", [*mazes.TEXTS, *mazes.LAYERED])
def test_text_code_maps_and_workbooks(file, form):
    for seed in range(3):
        maze = mazes.random_maze(random.Random(f"{form}{seed}"))
        assert rows(import_maze(file((mazes.TEXTS | mazes.LAYERED)[form](maze)))) == maze


@pytest.mark.parametrize("form", mazes.PICTURES)
def test_pictures(file, form):
    maze = mazes.random_maze(rng := random.Random(form))
    assert rows(import_maze(file(mazes.PICTURES[form](maze, rng)))) == maze


def test_a_phones_heic():
    # The library reads HEIC and cannot write it, so this one is stored.
    found = rows(import_maze(Path(__file__).parent / "samples" / "phone.heic"))
    assert (len(found), found[1], found[-2]) == (17, "#...#...#.....#", "#.....#.......#")


def test_an_svg_does_not_show_the_files_that_it_links_to(file, tmp_path):
    linked = tmp_path / "private.png"
    mazes.drawn(MAZE, 9, 9).save(linked)
    with pytest.raises(FileError, match="all of one colour"):
        import_maze(file(f'<svg width="171" height="135"><image href="{linked}" width="171" height="135"/></svg>'))


@pytest.mark.parametrize("border", [0, 1])
@pytest.mark.parametrize("side", [1, 7])
def test_a_picture_of_a_board_that_is_no_maze(file, side, border):
    board = ["".join(sign if sign == "#" else "." for sign in row) for row in CLASSIC.rows]
    board = board if border else [row[1:-1] for row in board[1:-1]]
    assert rows(import_maze(file(mazes.saved(mazes.drawn(board, side, side))))) == board


@pytest.mark.parametrize("name", ["grand", "hurdles", "meadow", "spiral"])
def test_hedges_far_apart_are_not_taken_for_thin_walls(file, name):
    board = ["".join(sign if sign == "#" else "." for sign in row) for row in minotaurus.load(name).layout.rows]
    assert rows(import_maze(file(mazes.saved(mazes.drawn(board, 9, 9, margin=13), "JPEG")))) == board


def test_a_drawing_with_no_grid_is_fitted_to_the_baseplate(file):
    ImageDraw.Draw(image := Image.new("RGB", (300, 300), "white")).ellipse([20, 20, 280, 280], None, "black", 3)
    found = import_maze(file(mazes.saved(image)))
    assert ("freehand" in found.summary, len(rows(found)), rows(found)[16]) == (True, 32, f"#{'.' * 30}#")


@pytest.mark.parametrize(("wall", "way"), [(10, 10), (2, 18)])
def test_corners_and_a_size_pick_a_maze_out_of_a_picture(file, wall, way):
    page = Image.new("RGB", (700, 300), "white")
    page.paste(mazes.drawn(mazes.random_maze(random.Random(2), 15, 12), 3, 19), (330, 10))
    page.paste(small := mazes.drawn(MAZE, wall, way), (40, 60))
    right, bottom = 40 + small.width, 60 + small.height
    corners = [(40, 60), (right, 60), (right, bottom), (40, bottom)]
    assert rows(import_maze(file(mazes.saved(page)), corners=corners)) == MAZE
    assert rows(import_maze(file(mazes.saved(page)), corners=corners, size=(19, 15))) == MAZE


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[1,0,0,0],[1,1,0,1],[0,1,0,0],[1,1,1,1]]", "Either '0' or '1' could be the hedge"),
        (mazes.lines(mazes.marked(MAZE, "?", "?")), "Nothing says what '?' (2) means"),
        (mazes.lines([*MAZE[:3], MAZE[3][:-2], *MAZE[4:]]), "differ in length, first at row 4"),
        (CLASSIC.grid.replace("W", "."), "White has a starting block but no area"),
        (CLASSIC.grid.replace("y", "."), "Yellow has an area but no starting block"),
        (f"a = {MAZE}\nb = {MAZE[::-1]}", "other layers that could be mazes: 'b'"),
        (mazes.lines(MAZE, start="A garden\nwidth 19\n"), "not for a row: 'width 19'"),
    ],
    ids=range(7),
)
def test_a_doubt_is_told(file, text, said):
    assert said in notes(import_maze(file(text)))


@pytest.mark.parametrize("legend", ["// 0 = wall, 1 = path", "WALL = 0", "# 0s represent walls"])
def test_a_legend_in_the_text_is_followed(file, legend):
    assert rows(import_maze(file(legend + "\nm = [[0,0,0,0],[0,1,1,0],[0,0,0,0],[0,0,1,0],[0,0,0,0]]")))[0] == "####"


def test_a_boards_own_signs_survive_quotes_and_other_hedges(file):
    quoted = mazes.lines(CLASSIC.grid.replace("#", "X").replace("=", "G").replace("|", "G").split(), '"', '"')
    assert import_maze(file(quoted)).project.layout == CLASSIC


@pytest.mark.parametrize(("letter", "team", "temple"), [("g", "w", "@"), ("p", "y", "M"), ("o", "b", "X")])
def test_a_team_of_another_colour_and_a_temples_own_sign(file, letter, team, temple):
    text = CLASSIC.grid.translate(str.maketrans(f"{team}{team.upper()}T", f"{letter}{letter.upper()}{temple}"))
    assert import_maze(file(text), add="all").project.layout.rows == CLASSIC.rows


def test_an_exported_model_comes_back_whole(file):
    model = ldraw_model(plan_building(minotaurus.load("classic")), "Classic", "classic.ldr")
    assert import_maze(file(model)).project.layout.grid == CLASSIC.grid


def test_several_flat_lists_are_several_mazes(file):
    levels = [mazes.random_maze(random.Random(seed), 12, 10) for seed in range(3)]
    path = file(str([[cell for row in mazes.numbers(level) for cell in row] for level in levels]))
    assert [rows(import_maze(path, layer=number)) for number in (1, 2, 3)] == levels


@pytest.mark.parametrize(("walls", "spares"), [(3, 13), (8, 8), (11, 5), (16, 0), (18, 0)])
def test_spares_are_the_walls_left_in_the_box(file, walls, spares):
    text = mazes.lines(["#" * 8, *["#.==...#"] * walls, "#" * 8])
    assert import_maze(file(text)).project.layout.spare_walls == spares


def test_ways_are_widened_and_marks_take_a_block_and_the_temple(file):
    lines = mazes.posts(mazes.random_maze(random.Random(5), 9, 9), level="---")
    lines[1], lines[11] = lines[1][:2] + "S" + lines[1][3:], lines[11][:14] + "G" + lines[11][15:]
    path = file(mazes.lines(lines))
    plain, wide = import_maze(path), import_maze(path, corridor=3)
    assert (rows(plain)[1][1], rows(plain)[11][7], plain.signs["S"], plain.signs["G"]) == (".", ".", "start", "goal")
    assert [row[::2] for row in rows(wide)[::2]] == rows(plain)
    layout = import_maze(path, corridor=2, add="all").project.layout
    assert (layout.rows[1][1], layout.rows[16][10:12], layout.rows[17][10:12]) == ("b", "TT", "TT")


@pytest.mark.parametrize("size", [(4, 4), (9, 7), (15, 15), (18, 5), (70, 90)])
def test_a_maze_becomes_a_game_that_the_box_builds(file, size):
    made = import_maze(file(mazes.lines(mazes.random_maze(random.Random(7), *size))), add="game")
    layout, report = made.project.layout, minotaurus.check(made.project)
    assert (layout.width, layout.height, len(layout.teams), report.valid) == (32, 32, 4, True)
    assert min(team.routes for team in report.teams.values()) >= 2
    assert minotaurus.repair(made.project, buildable=True).changed == ()


def test_a_layer_is_chosen_by_name_or_number(file):
    path = file(mazes.tiled(MAZE))
    assert import_maze(path).layers == ("Walls", "Flowers")
    assert rows(import_maze(path, layer="flowers")) == rows(import_maze(path, layer=2)) != MAZE
    with pytest.raises(FileError, match="did you mean 'walls'"):
        import_maze(path, layer="wals")


@pytest.mark.parametrize(
    "arguments", [{"corridor": 0}, {"add": "roof"}, {"add": 3}, {"signs": "X"}, {"size": 5}, {"corners": "1 2"}]
)
def test_a_wrong_argument_is_refused(file, arguments):
    with pytest.raises(InputError):
        import_maze(file(mazes.lines(MAZE)), **arguments)


@pytest.mark.parametrize("form", ["list of strings", "strings in JSON", "box drawing", "tmx, csv", "fills"])
def test_load_points_to_the_import(file, form):
    with pytest.raises(FileError, match="import --guess"):
        minotaurus.load(file((mazes.TEXTS | mazes.LAYERED)[form](MAZE)))


def test_a_carried_design_has_the_board_and_the_rules_and_nothing_else(file):
    project = replace(minotaurus.load("puzzles/ariadne"), rules=Rules(minotaur_steps=5), description="Block K10")
    design = Project(layout=project.layout, name=project.name, rules=project.rules)
    packed = packed_design(project, project.name)
    for data in png_with_design(Image.new("L", (9, 9)), packed), svg_with_design("<svg\nx='1'></svg>", packed):
        assert minotaurus.load(file(data)) == import_maze(file(data)).project == design
        with pytest.raises(FileError, match="not a TOML file"):
            minotaurus.save(design, file(data))


def png_of(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


def archive_of(content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", content)
    return data.getvalue()


def layer_of(side, data, compression="zlib"):
    content = f'<data encoding="base64" compression="{compression}">{data}</data>'
    return f'<map a="1"><layer width="{side}" height="{side}">{content}</layer></map>'


BOMB = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()
WIDE = mazes.random_maze(random.Random(0), 201, 5)
REFUSED = {
    "many pixels": (lambda: png_of(9000, 9000), "64 million pixels"),
    "endless pixels": (lambda: png_of(2**30, 2**30), "64 million pixels"),
    "cut-off picture": (lambda: png_of(50, 50), "damaged or cut off"),
    "wide picture": (lambda: mazes.saved(mazes.drawn(WIDE, 1, 4)), "403 x 11 spaces, and the limit is 401"),
    "blank picture": (lambda: mazes.saved(Image.new("L", (50, 50))), "all of one colour"),
    "packed workbook": (lambda: archive_of(bytes(17 << 20)), "unpacks to more than the limit of 16 MB"),
    "entities in a workbook": (lambda: archive_of('<!DOCTYPE a [<!ENTITY b "c">]>'), "XML entities"),
    "no workbook": (lambda: archive_of("<a/>"), "no .xlsx file"),
    "old workbook": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "save it as .xlsx"),
    "many tiles": (lambda: layer_of(10**6, BOMB), "500,000 tiles"),
    "packed layer": (lambda: layer_of(9, BOMB), "damaged"),
    "zstd": (lambda: layer_of(9, "", "zstd").replace("</data>", "AAAA</data>"), "format to CSV"),
    "hexagons": (lambda: mazes.tiled(MAZE).replace("<map ", '<map orientation="hexagonal" '), "square tiles"),
    "deep JSON": (lambda: "[" * 100_000 + '"tilelayer"', "damaged"),
    "deep code": (lambda: "[" * 100_000, "no maze"),
    "wide grid": (lambda: mazes.lines(["#." * 2000] * 9), "the limit is 401"),
    "wide lists": (lambda: str(mazes.numbers(WIDE)), "403 x 11 spaces, and the limit is 401"),
    "wide strings": (lambda: str(mazes.random_maze(random.Random(0), 807, 3)), "1,615 x 7 spaces"),
    "repeats": (lambda: str(mazes.numbers(MAZE)).replace("[[", "[[1] * 19, ["), "worked out by code"),
    "indexes": (lambda: str([at for at, sign in enumerate("".join(MAZE)) if sign == "#"]), "indexes or coordinates"),
    "table of cells": (lambda: "N;E;S;W\n" + "1;0;0;1\n1;0;1;0\n0;1;1;1\n" * 9, "a line for each cell"),
    "walls off the grid": (lambda: mazes.object_walls(MAZE).replace('height="16"/', 'height="2"/'), "whole tiles"),
    "other LDraw parts": (lambda: mazes.ldraw(MAZE).replace(" 30", " 77"), "not built of plain bricks"),
    "endless LDraw": (lambda: mazes.ldraw(MAZE) + f"1 1 0 0 0 {mazes.UNTURNED} main.ldr", "50,000 pieces"),
    "large maze": (lambda: mazes.lines(mazes.random_maze(random.Random(0), 70, 5)), "fitting it to the baseplate"),
    "prose": (lambda: mazes.__doc__ + mazes.PROGRAM * 9, "no maze"),
    "a labyrinth": (lambda: minotaurus.load("classic").source, "needs no importing"),
    "cut-off PDF": (lambda: b"%PDF-1.4\n", "PDF is damaged"),
    "cut-off SVG": (lambda: "<svg><path", "damaged or cut off"),
    "SVG of no size": (lambda: '<svg width="0" height="0"/>', "damaged"),
    "damaged design": (lambda: svg_with_design("<svg></svg>", f"minotaurus-design:{BOMB}"), "is damaged"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_names_the_cause(file, kind):
    make, cause = REFUSED[kind]
    with pytest.raises(FileError, match=cause):
        import_maze(file(make()))


def read_or_refuse(data):
    with suppress(InputError):
        for drawing in read_mazes(data)[:3]:
            assert set(drawing.signs) <= set(drawing.meanings)
            layout = import_drawing(drawing, drawing.meanings, ["border", "blocks"]).project.layout
            assert min(layout.width, layout.height) >= 4


SMALL = mazes.random_maze(random.Random(0), 4, 3)
SCRAPS = st.sampled_from(
    [*"\n\t ,;:\"'`=|#+-_[]{}()<>/\\019x─│\0", '"""', "/*", "\\u", "-1", "1e999", "null", "9" * 30]
)


@settings(max_examples=400)
@given(
    st.sampled_from([*mazes.TEXTS.values(), *list(mazes.LAYERED.values())[:6]]),
    st.lists(st.tuples(st.floats(0, 1), SCRAPS | st.just(""), st.sampled_from([0, 1, 1, 7, 999])), max_size=5),
)
def test_damaged_text_is_read_or_refused(form, changes):
    text = form(SMALL)
    for place, scrap, dropped in changes:
        text = text[: (at := int(place * len(text)))] + scrap + text[at + dropped :]
    read_or_refuse(text.encode())


@settings(max_examples=60)
@given(st.sampled_from(["PNG", "GIF", "BMP", "JPEG"]), st.randoms(use_true_random=True))
def test_any_small_picture_damaged_or_not_is_read_or_refused(form, rng):
    pen = ImageDraw.Draw(image := Image.new("RGB", (rng.randint(1, 90), rng.randint(1, 90)), "white"))
    for _ in range(rng.randrange(9)):
        pen.line([rng.randrange(0, 90, 6) for _ in range(4)], rng.choice(["black", "red", "grey"]), rng.randint(1, 9))
    data = bytearray(mazes.saved(image, form))
    for _ in range(rng.choice([0, 0, 2])):
        data[rng.randrange(min(len(data), 200))] = rng.randrange(256)
    read_or_refuse(bytes(data))


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_a_damaged_workbook_is_read_or_refused(rng):
    with zipfile.ZipFile(io.BytesIO(mazes.LAYERED["values and fills"](SMALL))) as whole:
        parts = {name: whole.read(name) for name in whole.namelist()}
    name = rng.choice([name for name in parts if "sheet2" in name or "styles" in name or "workbook" in name])
    pieces = parts[name].split(b'"')
    pieces[rng.randrange(len(pieces) // 2) * 2 + 1] = rng.choice([b"", b"-1", b"ZZZ9999999", b"99999999", b"<"])
    with zipfile.ZipFile(data := io.BytesIO(), "w") as damaged:
        for each, content in (parts | {name: b'"'.join(pieces)}).items():
            damaged.writestr(each, content)
    read_or_refuse(data.getvalue())
