"""The designs inside pictures, PDFs and SVGs open again. Those in tests/exports/ were written by release 0.1.0."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

import minotaurus
from minotaurus import FileError, Project, Rules
from minotaurus.files.embedded import carried_design, packed_design, png_with_design

EXPORTS = Path(__file__).parents[2] / "exports"
GRID = "r....#...\n..#..|...\n.RTB.|#..\n.RTB.....\n.RTB==...\n..#.....b\n"
SMALL = Project(name="Small garden", layout=minotaurus.Layout.from_grid(GRID), rules=Rules(minotaur_steps=5))


def test_a_stored_picture_opens_though_its_checksum_looks_like_more_of_the_design():
    design = minotaurus.load(EXPORTS / "stepping-stones.png")
    assert (design.name, minotaurus.check(design).valid) == ("Stepping stones", True)


@pytest.mark.parametrize("name", ["small.pdf", "small.svg"])
def test_a_stored_stencil_opens(name):
    assert minotaurus.load(EXPORTS / name) == SMALL


def test_every_picture_opens_whatever_its_checksum():
    for number in range(100):
        name = f"Garden {number}"
        png = png_with_design(Image.new("L", (4, 4)), packed_design(SMALL, name))
        assert carried_design(png) == replace(SMALL, name=name)


def test_a_pdf_that_another_program_has_saved_anew_opens(tmp_path):
    writer = PdfWriter(clone_from=EXPORTS / "small.pdf")
    writer.add_metadata({"/Title": "minotaurus-design:AAAA"})
    writer.write(tmp_path / "again.pdf")
    assert minotaurus.load(tmp_path / "again.pdf") == SMALL


def test_a_picture_that_is_cut_off_in_its_design_is_called_damaged(tmp_path):
    (tmp_path / "cut.png").write_bytes((EXPORTS / "stepping-stones.png").read_bytes()[:100])
    with pytest.raises(FileError, match="is damaged"):
        minotaurus.load(tmp_path / "cut.png")
