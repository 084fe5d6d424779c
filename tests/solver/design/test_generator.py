import hashlib
import re
import threading
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from minotaurus import (
    ConflictError,
    InputError,
    Layout,
    MinotaurusError,
    Project,
    Space,
    check,
    generate,
    load,
    playtest,
)
from minotaurus.bricks.parts import list_parts, split_border
from minotaurus.bricks.stock import Stock
from minotaurus.design.generator import choosing
from minotaurus.design.generator.furnishing import with_border
from minotaurus.design.generator.growing import grow
from minotaurus.design.generator.requirements import Wishes
from minotaurus.design.symmetry import SYMMETRIES, images, treats_teams_alike
from minotaurus.work.control import Control

CLASSIC = load("classic").layout
BLANK = Layout(("." * 16,) * 16)


def hedged(layout, *spaces):
    return layout.painted(dict.fromkeys(map(Space.parse, spaces), "#"))


def grown(seed=0, **wishes):
    """The first labyrinth that `generate` considers, without the games that judge one which lacks symmetry."""
    return grow(Wishes(**wishes).checked(), Random(f"labyrinth {seed}"), Control())


def assert_sound(layout, boxes=1):
    report = check(Project(layout=layout))
    assert report.problems == ()
    assert all(team.routes >= 2 for team in report.teams.values())
    assert not boxes or list_parts(layout, Stock.of(boxes)).buildable
    return {team.steps for team in report.teams.values()}


def assert_kept(draft, layout):
    assert all(before in (".", after) for before, after in zip("".join(draft.rows), "".join(layout.rows), strict=True))
    assert draft.walls <= layout.walls


@pytest.mark.parametrize("seed", range(2))
def test_the_default_is_sound_and_has_thin_hedges_and_wide_corridors(seed):
    layout = generate(seed)
    assert (layout.width, layout.height, len(layout.teams)) == (32, 32, 4)
    assert_sound(layout)
    assert len(layout.spaces("#")) > 124 + 120
    columns = ["".join(column) for column in zip(*layout.rows, strict=True)]
    assert not any("#.#" in line for line in [*layout.rows, *columns])
    hedges = set(layout.spaces("#"))
    assert not any({(row + 1, column), (row, column + 1), (row + 1, column + 1)} <= hedges for row, column in hedges)


def test_the_seed_decides():
    assert generate(5, size=18) == generate(5, size=18) != generate(6, size=18)


@pytest.mark.parametrize(
    ("seed", "options", "digest"),
    [
        (1, {}, "a33028f73d"),
        (2, {"size": 12}, "22f3bc7b2a"),
        (3, {"size": 20, "route": 17}, "b015249035"),
        (2, {"size": (24, 14), "teams": 2}, "074d9a5a51"),
        (1, {"size": 18, "symmetry": "none", "any_bricks": True}, "d6195fe069"),
    ],
)
def test_a_seed_gives_the_same_labyrinth_on_every_computer(seed, options, digest):
    assert hashlib.sha1(grown(seed, **options).grid.encode()).hexdigest().startswith(digest)


def test_a_finished_design_is_never_refused():
    finished = load(Path(__file__).parents[2] / "designs/finished.toml")
    assert_kept(finished.layout, completed := grown(1, draft=finished))
    assert assert_sound(completed) == {25}
    with_chokepoint = hedged(CLASSIC, "D2", "C3")
    assert grown(draft=with_chokepoint, bricks="1x1=2") == with_chokepoint


def test_completing_counts_the_loose_bricks():
    layout = grown(draft=hedged(BLANK, "E4"), bricks="1x1=4")
    assert layout[Space.parse("E4")] == "#"
    assert list_parts(layout, Stock.of(1, "1x1=4")).buildable


def test_completing_goes_round_passages_and_shelters():
    draft = replace(grown(5, size=18), walls=frozenset())
    first, *others, last = hedges = split_border(draft)[0]
    bare = draft.painted(dict.fromkeys(hedges, "."))
    layout = grown(5, draft=replace(bare, passages=[f"{first}/{last}"], shelters=others[:3]))
    assert (len(layout.passages), len(layout.shelters)) == (1, 3)
    assert {layout[space] for space in (first, last, *layout.shelters)} == {"."}
    assert_sound(layout)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_the_symmetry_holds(symmetry):
    layout = grown(1, size=18, symmetry=symmetry)
    assert_sound(layout)
    solid = {*layout.spaces("#"), *(space for wall in layout.walls for space in wall)}
    assert {image for space in solid for image in images(space, layout, symmetry)} == solid


@pytest.mark.parametrize(("size", "teams"), [((12, 12), 4), ((17, 17), 3), ((24, 14), 2), ((15, 20), 4), ((36, 12), 2)])
def test_sizes_and_teams(size, teams):
    layout = grown(2, size=size, teams=teams)
    assert ((layout.width, layout.height), len(layout.teams)) == (size, teams)
    assert_sound(layout, boxes=1 + (size[0] > 32))


@pytest.mark.parametrize("route", [12, 13, 17, 18])
def test_the_route_is_as_long_as_wished(route):
    assert assert_sound(generate(3, size=20, route=route)) == {route}


def test_the_left_half_of_the_classic_board_gets_its_right_half():
    right = {Space(row, column): "." for row in range(32) for column in range(16, 32)}
    draft = replace(CLASSIC.painted(right), walls=frozenset(wall for wall in CLASSIC.walls if wall.first.column < 16))
    assert grown(draft=draft) == CLASSIC
    assert grown(draft=draft, teams=2).teams == ("blue", "yellow")


def test_a_sketch_is_kept_and_uneven_routes_are_evened_out():
    blocks = {Space(2, 1): "r", Space(3, 1): "r", Space(18, 18): "b", Space(18, 17): "b"}
    draft = hedged(with_border(Layout(("." * 20,) * 20)), "G4", "H4", "I4").painted(blocks)
    layout = grown(1, draft=draft, any_bricks=True)
    assert_kept(draft, layout)
    assert layout.teams == ("red", "blue")
    assert_sound(layout, boxes=None)


def test_blocks_in_the_middle_of_the_sides_each_get_an_area():
    crossroads = load("crossroads").layout
    draft = crossroads.painted({space: "." for sign in "#RBYW" for space in crossroads.spaces(sign)})
    layout = grown(draft=draft)
    assert_kept(draft, layout)
    assert_sound(layout)


@pytest.mark.parametrize(
    ("wishes", "conflict"),
    [
        ({"route": 11}, "11 steps is too short for this 32 x 32 board, where it takes 25"),
        ({"route": 999}, "999 steps is too long for this 32 x 32 board"),
        ({"size": 12, "route": 45}, "no labyrinth with routes of 45 steps .* one box; the nearest had"),
        ({"size": 64, "boxes": 1}, "one box: a 64 x 64 board takes 4 baseplates"),
        ({"size": (20, 16), "symmetry": "quarter-turn"}, "needs a square board"),
        ({"size": 20, "corridor": 4}, "corridors 4 wide leave no room for a hedge"),
        ({"draft": CLASSIC, "teams": 2}, "already has 4"),
        ({"draft": hedged(BLANK, "E4")}, "one box: what is drawn lacks 1 of 1x1"),
        ({"draft": hedged(BLANK, "E3", "D4", "F4", "E5"), "any_bricks": True}, "shuts in E4"),
        ({"draft": hedged(CLASSIC, "D2", "C3"), "any_bricks": True, "route": 27}, "all of blue's pass through B4"),
    ],
)
def test_a_conflict_is_named(wishes, conflict):
    with pytest.raises(ConflictError, match=conflict):
        generate(**wishes)


@pytest.mark.parametrize(
    "wishes",
    [
        {"size": 8},
        {"size": 129},
        {"teams": 5},
        {"symmetry": "odd"},
        {"route": 0},
        {"size": 20, "draft": BLANK},
        {"size": "big"},
        {"size": (20,)},
        {"seed": BLANK},
        {"draft": "classic"},
        {"bricks": 4},
        {"boxes": 0},
        {"symmetry": []},
        {"time_limit": "1"},
    ],
)
def test_nonsense_is_refused(wishes):
    with pytest.raises(InputError):
        generate(**wishes)


def test_it_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(MinotaurusError, match="stopped") as stop:
        generate(progress=lambda _: cancel.set(), cancel=cancel)
    assert stop.value.stopped_by == "cancel"


def test_missing_blocks_are_modelled_on_the_one_that_is_drawn():
    layout = generate(draft=BLANK.painted({Space(2, 1): "b", Space(3, 1): "b"}), any_bricks=True)
    assert layout.block("white") == (Space(12, 14), Space(13, 14))
    assert_sound(layout, boxes=None)


def test_corridors_are_as_wide_as_asked():
    layout = generate(2, size=24, corridor=3, any_bricks=True)
    lines = "|".join([*layout.rows, *map("".join, zip(*layout.rows, strict=True))])
    assert min(map(len, re.findall(r"(?<=#)\.+(?=#)", lines))) == 3


def test_a_game_takes_the_minutes_asked_at_the_pace_given():
    layout = generate(1, minutes=8)
    assert_sound(layout)
    assert playtest(layout, 1000, seed=99).minutes == pytest.approx(8, rel=0.2)
    assert generate(1, minutes=4, pace=15) == layout


def test_only_a_symmetry_that_reaches_every_corner_treats_the_teams_alike():
    assert treats_teams_alike(grown(1, size=18))
    assert treats_teams_alike(grown(1, size=18, teams=2, symmetry="half-turn"))
    assert not treats_teams_alike(grown(1, size=18, symmetry="half-turn"))
    assert not treats_teams_alike(grown(1, size=18, teams=3))
    assert not treats_teams_alike(hedged(CLASSIC, "D2"))


def test_narrow_corridors_make_a_maze_and_no_open_field():
    layout = generate(1, corridor=1)
    assert_sound(layout)
    hedges = set(layout.spaces("#"))
    near = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    green = layout.spaces(".")
    in_the_open = [at for at in green if hedges.isdisjoint((at.row + down, at.column + by) for down, by in near)]
    assert len(in_the_open) < 0.15 * len(green)


def test_a_labyrinth_that_favours_a_corner_is_rejected(monkeypatch):
    monkeypatch.setattr(choosing, "_MOST_EFFORT", 60_000)
    even = generate(1, size=14)
    bare = even.painted(dict.fromkeys(split_border(even)[0], "."))
    lopsided = hedged(replace(bare, walls=frozenset()), "A4", "B4", "C4", "D4", "E4", "E3", "E2")
    wanted = Wishes(size=14).checked()
    assert choosing.first_fair(iter([lopsided, even]), wanted, Random(0), Control()).layout == even
    with pytest.raises(ConflictError, match="no such labyrinth with even corners"):
        choosing.first_fair(iter([lopsided]), wanted, Random(0), Control())
