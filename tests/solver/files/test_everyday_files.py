"""Files as people really make them give the same project as clean ones."""

import codecs
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus import FileError, Layout
from minotaurus.board.spaces import column_name
from minotaurus.files.storage import dumps, loads

CLEAN = (Path(__file__).parents[2] / "format-1/every-key.toml").read_text().replace("Last stretch", "Caf\xe9")
GRID = loads(CLEAN).layout.grid
SPACED = "".join(" ".join(row) + "\n" for row in GRID.split())

TOML_FORMS = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no last newline": CLEAN.rstrip(),
    "indented grid": CLEAN.replace(GRID, textwrap.indent(GRID, "    ")),
    "grid indented by tabs": CLEAN.replace(GRID, textwrap.indent(GRID, "\t\t\t")),
    "all indented by a chat": textwrap.indent(CLEAN, "\xa0\xa0"),
    "no-break spaces": CLEAN.replace(" = ", "\xa0=\xa0").replace("]\n", "]\xa0\n"),
    "code fence": f"```toml\n{CLEAN}```\n",
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "blank lines round the grid": CLEAN.replace(GRID, f"\n\n{GRID}\n  \n"),
    "spaced grid": CLEAN.replace(GRID, SPACED),
    "grid pasted from a spreadsheet": CLEAN.replace(GRID, SPACED.replace(" ", "\t").replace(".", "")),
    "letter case": CLEAN.replace("red", "RED").replace("blue", "Blue").replace("G2", "g2").replace(" wall ", " WALL "),
    "rolls as a list": CLEAN.replace('"minotaur wall 6"', '["minotaur", "wall", 6]'),
    "rolls with commas": CLEAN.replace("minotaur wall 6", "minotaur, wall,6"),
    "grey and black": CLEAN.replace("minotaur wall 6", "black grey 6").replace('"wall"', '"gray"'),
}


@pytest.mark.parametrize("form", TOML_FORMS)
def test_toml_reads_the_same_and_saves_unchanged(form, tmp_path):
    data = TOML_FORMS[form] if isinstance(TOML_FORMS[form], bytes) else TOML_FORMS[form].encode()
    (path := tmp_path / "MAZE.TOML").write_bytes(data)
    project = minotaurus.load(path)
    assert project == loads(CLEAN)
    minotaurus.save(project, path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("form", TOML_FORMS)
def test_an_edit_to_any_form_keeps_the_comments(form):
    project = loads(TOML_FORMS[form])
    edited = replace(project, name="\u8ff7\u5bab", layout=project.layout.painted({minotaurus.Space(0, 2): "#"}))
    again = loads(dumps(edited))
    assert again == edited
    assert b"a cautious start" in again.source.replace(b"\0", b"")


def sheet(rows, delimiter=",", green=".", labels=False):
    cells = [[green if sign == "." else sign for sign in row] for row in rows]
    if labels:
        cells = [[str(number), *row] for number, row in enumerate(cells, 1)]
        cells.insert(0, ["", *map(column_name, range(len(rows[0])))])
    return "".join(delimiter.join(row) + "\n" for row in cells)


GRID_FORMS = {
    "bare": "\n".join,
    "title": lambda rows: "My maze\n" + "\n".join(rows),
    "title and notes": lambda rows: "# Try, try, try, try\n=====\n\n" + "\n".join(rows) + "\n\nDrawn by Sam.\n",
    "spaced": lambda rows: sheet(rows, " "),
    "spaced and labelled": lambda rows: "Maze 2\n" + sheet(rows, " ", labels=True),
    "double-spaced": "\n\n".join,
    "indented by tabs": lambda rows: "".join(f"\t\t\t{row}\r\n" for row in rows),
    "CSV": sheet,
    "CSV with empty green": lambda rows: sheet(rows, green=""),
    "CSV with blanks": lambda rows: sheet(rows, ", ", green=" "),
    "semicolons": lambda rows: "sep=;\n" + sheet(rows, ";", green=""),
    "TSV": lambda rows: sheet(rows, "\t", green=""),
    "labelled CSV": lambda rows: sheet(rows, green="", labels=True),
    "labelled TSV under a title": lambda rows: "My maze\t\t\n\n" + sheet(rows, "\t", green="", labels=True),
    "letters without a corner": lambda rows: sheet(rows, green="", labels=True)[1:],
    "letters only": lambda rows: ",".join(map(column_name, range(len(rows[0])))) + "\n" + sheet(rows, green=""),
    "numbers only": lambda rows: sheet(rows, green="", labels=True).partition("\n")[2],
    "legend beside": lambda rows: sheet(rows, labels=True).replace("\n", ",,#,hedge\n", 2),
    "remarks beside": lambda rows: sheet(rows).replace("\n", ",,too easy?\n", 2),
    "quoted": lambda rows: "".join(",".join(f'"{sign}"' for sign in row) + "\n" for row in rows),
    "walls kept from being formulas": lambda rows: sheet(rows).replace("=", "'="),
    "empty margin": lambda rows: sheet([" " * (len(rows[0]) + 2), *(f" {row} " for row in rows), " " * len(rows[0])]),
}


@pytest.mark.parametrize("form", GRID_FORMS)
@pytest.mark.parametrize("grid", [GRID, minotaurus.load("classic").layout.grid], ids=["small", "classic"])
def test_a_grid_reads_the_same(form, grid):
    assert loads(GRID_FORMS[form](grid.split())).layout == Layout.from_grid(grid)


def test_a_title_becomes_the_name():
    assert loads(f"# Sam's maze\n\n{GRID}").name == "Sam's maze"
    assert loads("Sam's maze,,,,,,,,\n" + sheet(GRID.split())).name == "Sam's maze"


def test_empty_cells_round_a_hedge_border_are_no_part_of_the_board():
    rows = ["#####", "#r..#", "#...#", "#####"]
    assert loads(sheet([".......", *(f".{row}." for row in rows), "......."], green="")).layout.rows == tuple(rows)


def test_an_empty_row_at_an_open_edge_needs_labels_or_a_sign():
    rows = ["r..#", "#RT.", ".TB.", "#..b", "...."]
    with pytest.raises(FileError, match="row at the bottom is wholly empty"):
        loads(sheet(rows, green=""))
    assert loads(sheet(rows, green="", labels=True)).layout.rows == tuple(rows)
    assert loads(sheet(rows[:-1], green="") + ".,,,\n").layout.rows == tuple(rows)


@pytest.mark.parametrize(
    ("rows", "edge"),
    [
        (["....", "r#T.", "#RTB", "..#b"], "row at the top"),
        (["r#T.", "#RTB", "..#b", "...."], "row at the bottom"),
        ([".r#T", ".#RT", "..#B", ".#.b"], "column at the left"),
        (["r#T.", "#RT.", "b#B.", "###."], "column at the right"),
    ],
)
def test_a_small_sheet_is_refused_for_its_empty_edge_and_not_for_its_size(rows, edge):
    with pytest.raises(FileError, match=f"{edge} is wholly empty"):
        loads(sheet(rows, green=""))


TITLES = {
    "cp1252": "Café|Größe|La forêt|¿Dónde?|Søren|Coração|Città|Þórður|LEGO® ©|5 m²|Œuvre|ÉTÉ|Šárka|Mùch",
    "cp1250": "Bludiště|Labirynt Michała|Żółty ogród|Křížová cesta|Útvesztő|Grădina|Ścieżka",
    "cp1251": "Лабиринт|Мой лабиринт|Лабіринт Їжака|Сад|ЛАБИРИНТ",
    "cp932": "迷路|ミノタウロスの迷宮|めいろ|LEGO迷路",
}


@pytest.mark.parametrize("code_page", TITLES)
def test_a_sheet_in_a_code_page_keeps_its_title(code_page):
    for title in TITLES[code_page].split("|"):
        sheet = f"{title};;;\r\nr;.;.;.\r\n.;R;T;B\r\n.;R;T;B\r\n.;.;.;b\r\n"
        assert loads(sheet.encode(code_page)).name == title


@pytest.mark.parametrize(("title", "code_page"), [("Niño", "cp1252"), ("£5 maze", "cp1252"), ("Größe", "mac_roman")])
def test_a_title_that_is_too_short_to_tell_its_code_page_costs_no_grid_and_no_byte(title, code_page):
    project = loads(f'name = "{title}"\n[board]\ngrid = """\n{GRID}"""\n'.encode(code_page))
    assert project.layout.grid == GRID
    assert title.encode(code_page) in dumps(replace(project, layout=project.layout.painted({"C1": "#"})))


@pytest.mark.parametrize("name", ["Лабиринт Минотавра", "Café", "迷路", "ми"])
def test_a_name_that_the_code_page_would_garble_is_saved_as_unicode(name):
    project = loads('name = "Лабиринт"\n[board]\ngrid = "r...\\n.RTB\\n.RTB\\n...b"\n'.encode("cp1251"))
    assert loads(dumps(replace(project, name=name))).name == name
