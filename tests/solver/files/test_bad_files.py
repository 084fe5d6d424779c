"""Bad input is refused with its cause, and with no other error than `FileError`."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import minotaurus
from minotaurus import FileError, InputError
from minotaurus.files.storage import dumps, loads
from minotaurus.importing.additions import ADDITIONS
from minotaurus.importing.importer import import_drawing
from minotaurus.importing.reading import read_mazes

FULL = (Path(__file__).parents[2] / "format-1/every-key.toml").read_text()
GRID = "r...\n.RTB\n.RTB\n...b\n"
LEAST = f'[board]\ngrid = """\n{GRID}"""\n'
CSV = "".join(",".join(row) + "\n" for row in GRID.split())

BAD = {
    "empty": (" \n", "the file is empty"),
    "binary": (bytes(range(256)), "binary file"),
    "colour codes": (f"\x1b[32m{GRID}", "colour codes"),
    "workbook": (b"PK\x03\x04\x14\0\0\0", "save the grid as CSV"),
    "cut-off UTF-16": (LEAST.encode("utf-16")[:-3], "cut off"),
    "cut off in the grid": (LEAST[:-8], "line 6: the file ends too soon"),
    "cut off before the grid": ("format = 1\n", "there is no grid"),
    "deep lists": ("name = " + "[" * 100_000, "nested too deeply"),
    "deep tables": ("name = " + "{a=" * 100_000, "nested too deeply"),
    "deep keys": (LEAST + "a." * 200_000 + "a = 1", "nested too deeply"),
    "huge number": (LEAST + "spare_walls = " + "9" * 9000, "far too large"),
    "too large": (LEAST + "#" * 2**20, "limit of 1 MB"),
    "too wide": (("." * 129 + "\n") * 4, "129 x 4; boards go from 4 x 4 to 128 x 128"),
    "too tall": ("....\n" * 100_000, "up to 128 x 128"),
    "too wide a sheet": ((".," * 50_000 + "\n") * 4, "up to 128 x 128"),
    "too many rolls": (LEAST + f'[puzzle.rolls]\nred = "{"6 " * 201}"', "the limit is 200"),
    "too long a game": (LEAST + "[game]\nmoves = [" + '"red 3 pass",' * 20_001 + "]", "the limit is 20,000"),
    "ragged": (LEAST.replace("...b", "....b"), "row 4 of the grid has 5 spaces"),
    "ragged first row": (GRID.replace("r...", "r.."), "row 1 of the grid has 3 spaces"),
    "ragged sheet": (CSV.replace(".,.,.,b", ".,.,b"), "row 4 of the grid has 3 cells"),
    "slip in the first row": ("XXXX\n" + GRID, "'X' at A1"),
    "slip in the last row": (GRID + "..x.\n", "'x' at C5"),
    "blanks for green": ("#####\n#  r#\n# # #\n#####\n", "the blank at B2"),
    "noughts and ones": ("1111\n1001\n1001\n1111\n", "minotaurus import"),
    "two grids": (f"{GRID}\n{GRID}", "row 5 of the grid is blank"),
    "half a wall": (LEAST.replace("r...", "r.=."), "half a wall at C1"),
    "newer format": ("format = 4\nnovelty = 1\n" + LEAST, "line 1: format 4 is newer"),
    "unknown key": (
        LEAST + "[rules]\nminotaur_step = 5",
        "line 9: unknown key 'minotaur_step' in [rules]; did you mean 'minotaur_steps'?",
    ),
    "key in the wrong table": (LEAST + "retrace = false", "it belongs in [rules]"),
    "no such face": (LEAST + '[puzzle.rolls]\nred = "6 13"', "line 9: puzzle.rolls.red: '13' is no face of any die"),
    "curly quotes": ("name = \u201cMaze\u201d\n" + LEAST, "curly quotes"),
    "two heroes": (LEAST + '[position]\nheroes.red = ["A2", "A3"]', "three heroes, not 2"),
    "malformed move": (FULL.replace("spare-G1/H1", "spare G5"), "line 38: game.moves: turn 2"),
    "illegal move": (
        FULL.replace("spare-G1/H1", "spare-G3/H3"),
        "turn 2 of the game (red wall spare-G3/H3) is illegal",
    ),
    "out of turn": (FULL.replace("red wall", "blue wall"), "it is red's turn"),
}


@pytest.mark.parametrize("kind", BAD)
def test_the_refusal_names_the_file_and_the_cause(kind, tmp_path):
    data, cause = BAD[kind]
    (path := tmp_path / "bad.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(FileError, match=re.escape(cause)) as refusal:
        minotaurus.load(path)
    assert str(refusal.value).startswith(str(path))
    assert len(str(refusal.value)) < len(str(path)) + 500


@pytest.mark.parametrize(
    ("name", "cause"),
    [("clasic", "did you mean 'classic'"), (".", "a folder"), ("a\0b", "no such"), ("x" * 999, "no such")],
)
def test_a_name_that_is_no_file(name, cause):
    with pytest.raises(FileError, match=cause):
        minotaurus.load(name)


def read_every_way(data):
    """Whatever opens can be checked, and survives being written and read again."""
    with suppress(FileError):
        project = loads(data)
        assert isinstance(minotaurus.check(project).to_json()["valid"], bool)
        assert loads(dumps(project)) == project
    if isinstance(data, str):
        with suppress(InputError):
            drawing = read_mazes(data.encode(errors="replace"))[0]
            imported = import_drawing(drawing, drawing.meanings, ADDITIONS)
            assert loads(dumps(imported.project)) == imported.project


SCRAPS = st.sampled_from([*"\n\t ,;\"'=|#.~rbRBT[]{}019-\\", "==", "A,B,C,D", "red", "true", '"""', "ZZ99", "\x85"])
SAMPLES = [FULL, LEAST, GRID, CSV, ",A,B,C,D\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CSV.split(), 1))]


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(SCRAPS | st.just("")) + text[at + draw(st.sampled_from([0, 1, 1, 5, 999])) :]
    return text


@st.composite
def with_another_value(draw):
    lines = FULL.split("\n")
    index = draw(st.sampled_from([index for index, line in enumerate(lines) if " = " in line]))
    atoms = st.sampled_from(
        ["0", "-1", "1.5", "nan", "true", '""', '"red"', '"white"', '"ZZ99"', '"A1/A2"', "1979-05-27", "{}"]
    )
    value = draw(atoms | st.lists(atoms, max_size=6).map(lambda items: f"[{', '.join(items)}]"))
    lines[index] = f"{lines[index].partition(' = ')[0]} = {value}"
    return "\n".join(lines)


@st.composite
def random_grid(draw):
    width, delimiter = draw(st.integers(3, 8)), draw(st.sampled_from(["", "", " ", ",", "\t"]))
    signs = draw(
        st.sampled_from([[*"....##~TrbyRBY"], [*"# "], [*"01"], ["", "", "#", "1", "2", "A", "word"], [*"X  w"]])
    )
    rows = draw(st.lists(st.lists(st.sampled_from(signs), min_size=width, max_size=width), min_size=1, max_size=8))
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize(
    "files",
    [
        st.binary() | st.text(),
        st.lists(SCRAPS, max_size=60).map("".join),
        damaged(),
        with_another_value(),
        random_grid(),
    ],
    ids=["anything", "scraps", "damaged", "other values", "grids"],
)
@settings(max_examples=150)
@given(data=st.data())
def test_no_input_raises_another_error(files, data):
    read_every_way(data.draw(files))
