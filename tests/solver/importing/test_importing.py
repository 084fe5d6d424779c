import random

import pytest

import minotaurus
from minotaurus import InputError, Wall, check
from minotaurus.importing.additions import ADDITIONS
from minotaurus.importing.importer import import_drawing
from minotaurus.importing.reading import read_mazes

CLASSIC = minotaurus.load("classic").layout
MAZE = ["#######", "#.....#", "#.###.#", "#...#.#", "#######"]


def imported(text, wanted=(), **meanings):
    drawing = read_mazes(text.encode())[0].with_confirmed(meanings)
    return import_drawing(drawing, drawing.meanings, wanted)


def redrawn(hedge, green, between=""):
    return "\n".join(between.join(hedge if sign == "#" else green for sign in row) for row in MAZE)


@pytest.mark.parametrize(
    "text",
    [
        redrawn("\u2588", " "),
        redrawn("\u2588\u2588", "  "),
        redrawn("\u2b1b\ufe0f", "\u2b1c\ufe0f"),
        redrawn("x\u0308", " "),
        redrawn("1", "0"),
        redrawn("0", "1"),
        redrawn("1", "0", " "),
        redrawn("1.0", "0.0", ","),
        redrawn("x", "", "\t"),
        redrawn("hedge", "green", ";"),
        "A maze for Sam\n\n" + redrawn("X", " "),
        "    " + redrawn("X", " ").replace("\n", "\n    "),
    ],
)
def test_the_likely_reading_of_common_signs(text):
    assert imported(text).project.layout.rows == tuple(MAZE)


def test_walls_marked_only_by_their_spaces():
    result = imported(CLASSIC.grid.replace("=", "G").replace("|", "G"), G="wall")
    assert (result.project.layout, result.notes, result.offers) == (CLASSIC, (), ())


def test_bent_walls_pair_off_the_one_way_they_can():
    result = imported("GG..\nG...\nG...\n....", G="wall")
    assert (result.project.layout.walls, result.notes) == ({Wall.parse("A1/B1"), Wall.parse("A2/A3")}, ())


def test_a_square_of_wall_spaces_is_not_paired_off_silently():
    result = imported("GG..\nGG..\n....\n....", G="wall")
    assert len(result.project.layout.walls) == 2
    assert "more than one way" in result.notes[0]


@pytest.mark.parametrize("text", ["....\nGGG.\n....\n....", "GGG.\nGGG.\nGGG.\n...."])
def test_half_a_wall_is_refused(text):
    with pytest.raises(InputError, match="half a wall at"):
        imported(text, G="wall")


def test_a_table_that_is_the_whole_text_is_still_no_maze():
    table = "".join(f"{3000 + row},Brick,{row},Lime,{7 * row},Solid\n" for row in range(5))
    with pytest.raises(InputError, match="no maze"):
        imported(table)


def test_nothing_is_added_unasked():
    result = imported("....\n.#..\n....\n....")
    assert (result.offers, result.project.layout.grid) == (("border", "temple", "blocks"), "....\n.#..\n....\n....\n")


def test_the_classic_hedges_alone_become_the_classic_board():
    inner = [row[1:-1].translate(str.maketrans("rbywRBYWT", "." * 9)) for row in CLASSIC.grid.split()[1:-1]]
    assert imported("\n".join(inner), ADDITIONS).project.layout == CLASSIC


def test_an_outline_that_is_no_rectangle():
    diamond = "  XXXX\n XX  XX\nXX    XX\n       X\nXX    XX\n XX  XX\n  XXXX"
    rows = imported(diamond, ["outline", "border"]).project.layout.rows
    assert rows == ("~~####~~", "~##..##~", "##....##", "#......#", "##....##", "~##..##~", "~~####~~")


def corridors(rng, cells):
    """A maze of one-space corridors with no loop, where a careless block would cut a team off."""
    rows = [["X"] * (2 * cells + 1) for _ in range(2 * cells + 1)]
    rows[1][1], trail = " ", [(1, 1)]
    while trail:
        y, x = trail[-1]
        ahead = [(y + 2, x), (y - 2, x), (y, x + 2), (y, x - 2)]
        if fresh := [at for at in ahead if min(at) > 0 and max(at) < 2 * cells and rows[at[0]][at[1]] == "X"]:
            trail.append(to := rng.choice(fresh))
            rows[to[0]][to[1]] = rows[(y + to[0]) // 2][(x + to[1]) // 2] = " "
        else:
            trail.pop()
    return "\n".join(map("".join, rows))


@pytest.mark.parametrize("seed", range(12))
def test_a_tight_maze_is_made_playable(seed):
    report = check(imported(corridors(random.Random(seed), 5 + seed), ADDITIONS).project)
    assert (report.valid, len(report.teams)) == (True, 4)
