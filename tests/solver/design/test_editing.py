from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

import minotaurus
from minotaurus import IllegalMoveError, InputError, Layout, Move, Project, Space, Wall
from minotaurus.design import reshaping, symmetry
from minotaurus.design.clips import Clip
from minotaurus.design.placing import place_wall
from minotaurus.design.routes import measure
from minotaurus.design.strokes import Box, fill, line, stroke

CLASSIC = minotaurus.load("classic")
NARROW = Project(layout=Layout.from_grid("r..#...\n...#.RT\n.#...#B\n.#.==..\nb......"))


def test_a_line_joins_its_ends_side_by_side():
    for end in map(Space._make, product(range(-4, 5), repeat=2)):
        spaces = line(Space(0, 0), end)
        assert (spaces[0], spaces[-1]) == ((0, 0), end)
        assert all(after in before.neighbours() for before, after in pairwise(spaces))


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("left-right", ".##. .... .... ...."),
        ("top-bottom", ".#.. .... .... .#.."),
        ("both", ".##. .... .... .##."),
        ("half-turn", ".#.. .... .... ..#."),
        ("quarter-turn", ".#.. ...# #... ..#."),
    ],
)
def test_symmetries(name, grid):
    assert stroke(Layout(("....",) * 4), [Space(0, 1)], "#", name).rows == tuple(grid.split())


@pytest.mark.parametrize("name", [symmetry.BOTH, symmetry.QUARTER_TURN])
def test_one_teams_block_and_area_give_all_four_their_own(name):
    layout = Layout(("." * 6,) * 6)
    for space, sign in ("F1", "r"), ("D3", "R"), ("E2", "R"):
        layout = stroke(layout, [Space.parse(space)], sign, name)
    assert layout.rows == ("b....r", ".B..R.", "..BR..", "..YW..", ".Y..W.", "y....w")


def test_a_mirrored_area_goes_to_the_team_opposite_whatever_its_colour():
    layout = Layout.from_grid("w..b\n....\n....\n....")
    assert stroke(layout, [Space(2, 0)], "W", symmetry.LEFT_RIGHT).rows[2] == "W..B"


def test_fill_stops_at_walls_and_leaves_an_unlike_image_alone():
    layout = Layout.from_grid(".|..##\n.|..##\n##..##\n......")
    assert fill(layout, Space(0, 0), "T", symmetry.LEFT_RIGHT).grid.split() == ["T|..##", "T|..##", "##..##", "......"]


def test_a_wall_that_is_painted_over_goes_to_the_spares():
    layout = stroke(CLASSIC.layout, [Space.parse("D5")], "#")
    assert (len(layout.walls), layout.spare_walls) == (7, 9)


def test_a_clip_leaves_half_walls_behind_and_pastes_only_on_the_board():
    assert Clip.of(NARROW.layout, Box(2, 1, 2, 3)).rows == ("#..", "#..")
    assert Clip(("==#", "T==")).pasted(Layout(("....",) * 4), Space(2, -1)).grid.split()[2:] == [".#..", "==.."]


@pytest.mark.parametrize(("text", "reason"), [(" ", "no text"), ("##\n#", "differ"), ("#=#", "half a wall")])
def test_text_that_is_no_clip(text, reason):
    with pytest.raises(InputError, match=reason):
        Clip.parse(text)


@pytest.mark.parametrize("teams", [2, 3, 4])
def test_an_empty_board_of_any_size_can_be_played(teams):
    for width, height in product([4, 5, 6, 7, 8, 11, 12, 13, 128], repeat=2):
        layout = reshaping.empty_board(width, height, teams)
        assert len(layout.teams) == teams
        assert minotaurus.check(Project(layout=layout)).valid, layout.grid


def test_the_empty_baseplate_is_the_classic_board_without_its_maze():
    empty = reshaping.empty_board()
    assert all(empty.spaces(sign) == CLASSIC.layout.spaces(sign) for sign in "TrbywRBYW")


@pytest.mark.parametrize(
    "change",
    [reshaping.rotated, reshaping.flipped_across, reshaping.flipped_down, lambda it: reshaping.resized(it, 40, 35)],
)
def test_a_game_stays_legal_on_a_reshaped_board(change):
    random, position, turns = Random(4), CLASSIC.position(), []
    for roll in ["6", "wall", "minotaur", "5", "4"] * 3:
        turns.append(position.turn(roll, random.choice(position.legal_moves(roll))))
        position = position.play(roll, turns[-1].move)
    changed = change(replace(CLASSIC, moves=tuple(turns)))
    assert len(changed.moves) == len(turns)
    assert changed.position().to_move == position.to_move


def test_growing_and_shrinking_back_changes_nothing():
    assert reshaping.resized(reshaping.resized(CLASSIC, 45, 37), 32, 32) == CLASSIC


def test_placing_a_wall_and_the_forbidden_overlay_agree_with_the_rules():
    position = NARROW.position()
    legal, cutting = set(position.legal_moves("wall")), set()
    for lifted, space in product([None, *position.walls], Box.of(position.layout).spaces()):
        for wall in (Wall(space, other) for other in space.neighbours()[2:] if Wall(space, other) != lifted):
            try:
                after = place_wall(position, lifted, wall, position.players)
                assert after.walls == position.play("wall", Move(lifted or "spare", wall)).walls
            except IllegalMoveError as error:
                assert Move(lifted or "spare", wall) not in legal
                cutting |= {wall} if "cut" in str(error) and not lifted else set()
    assert set(measure(position, "red").forbidden) == cutting != set()


def test_the_measurements_of_the_classic_board():
    found = measure(CLASSIC.position(), "red")
    assert found.distances[Space.parse("AE4")] == 24
    assert found.routes == dict.fromkeys(CLASSIC.layout.teams, 3)
    assert {move.destination for move in CLASSIC.position().legal_moves("minotaur")} == set(found.reach)
    abroad = CLASSIC.position().play("minotaur", "temple-N12")
    ends = {move.destination for move in abroad.legal_moves("minotaur")}
    assert Space.parse("M12") in set(measure(abroad, "red").reach) - ends, "it also captures on the way"
