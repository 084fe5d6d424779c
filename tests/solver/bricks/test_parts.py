import csv
import io
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest

import minotaurus
from minotaurus import InputError, Layout, Space
from minotaurus.bricks.parts import list_parts, same_after_half_turn, tile_hedges
from minotaurus.bricks.patches import split_into_patches
from minotaurus.bricks.shapes import Brick, bricks_from
from minotaurus.bricks.shops import bricklink_xml, rebrickable_csv
from minotaurus.bricks.stock import Part, Stock
from minotaurus.bricks.tiling import beyond_stock
from minotaurus.bricks.tiling_model import improve
from minotaurus.work.control import Control

CLASSIC = minotaurus.load("classic").layout


def named(counts):
    return {str(part): count for part, count in counts.items()}


def with_hedges(layout, spaces):
    return layout.painted({Space.parse(space): "#" for space in spaces.split()})


def scattered(seed, side, share):
    lots = random.Random(seed)
    inside = ["".join("#" if lots.random() < share else "." for _ in range(side)) for _ in range(side)]
    return Layout(("." * (side + 2), *(f".{row}." for row in inside), "." * (side + 2)))


def fewest_extra_by_trying_all(spaces, stock):
    @cache
    def fewest(bare, left):
        if not bare:
            return 0
        (row, column), found = min(bare), []
        for length in 1, 2, 3, 4:
            for down in 0, 1:
                brick = {(row + step * down, column + step * (1 - down)) for step in range(length)}
                if brick <= bare:
                    after = tuple(max(0, count - (size == length)) for size, count in enumerate(left, 1))
                    found.append((left[length - 1] == 0) + fewest(bare - brick, after))
        return min(found)

    return fewest(frozenset(spaces), stock)


def test_the_classic_board_takes_exactly_one_box():
    parts = list_parts(CLASSIC)
    assert parts.tilings["hedge"].used == {"1x2": 36, "1x3": 12, "1x4": 12}
    assert parts.needed == Stock.of().counts
    assert parts.buildable is True


@pytest.mark.parametrize("seed", range(40))
def test_the_fewest_extra_bricks_agree_with_trying_every_tiling(seed):
    lots = random.Random(seed)
    layout = scattered(seed, 5, lots.choice([0.4, 0.6, 0.8]))
    stock = tuple(lots.randint(0, 3) for _ in range(4))
    tiling = tile_hedges(layout, Stock.of(0, ",".join(f"1x{size}={n}" for size, n in enumerate(stock, 1))))
    assert sorted(space for brick in tiling.bricks for space in brick.spaces) == list(layout.spaces("#"))
    for brick in tiling.bricks:
        first, last = brick.spaces[0], brick.spaces[-1]
        assert sorted([last.row - first.row + 1, last.column - first.column + 1]) == [1, len(brick.spaces)]
        assert brick.shape == f"1x{len(brick.spaces)}"
    at_hand = Counter(len(brick.spaces) for brick in set(tiling.bricks) - set(tiling.extra))
    assert all(at_hand[size] <= count for size, count in enumerate(stock, 1))
    assert len(tiling.extra) == tiling.fewest_extra == fewest_extra_by_trying_all(layout.spaces("#"), stock)


def test_a_lone_hedge_needs_a_1x1_which_no_number_of_boxes_has():
    layout = with_hedges(CLASSIC, "E11")
    assert [str(brick) for brick in tile_hedges(layout, Stock.of(3)).extra] == ["E11"]
    assert named(list_parts(layout).missing) == {"1x1": 1}
    assert list_parts(layout, Stock.of(1, "1x1=1")).buildable


def test_a_second_box_supplies_what_the_first_lacks():
    layout = with_hedges(CLASSIC, "E11 F11")
    assert list_parts(layout).buildable is False
    assert list_parts(layout, Stock.of(2)).buildable is True


def test_a_listed_size_may_be_an_extra_brick():
    layout = with_hedges(Layout(("." * 10,) * 4), "B2 C2 D2 E2 F2 G2 H2 I2")
    assert tile_hedges(layout, Stock.of(0)).used == {"1x4": 2}
    assert tile_hedges(layout, Stock.of(0, "1x8=0")).used == {"1x8": 1}


@pytest.mark.parametrize(
    ("layout", "missing"),
    [
        (replace(CLASSIC, spare_walls=10), {"wall": 2}),
        (CLASSIC.painted({Space.parse("E2"): "r"}), {"red 1x1": 1}),
        (CLASSIC.painted({Space.parse("E2"): "T", Space.parse("F2"): "T"}), {"temple 1x2": 1}),
        (Layout(("." * 33,) * 33), {"baseplate": 3}),
        (Layout(("." * 64,) * 32 + ("." * 32 + "~" * 32,) * 32), {"baseplate": 2}),
        (Layout(("#...", "....", "....", "....")), {"border 1x1": 1}),
    ],
)
def test_buildable_covers_the_whole_board(layout, missing):
    parts = list_parts(layout)
    assert (named(parts.missing), parts.buildable, parts.optimal) == (missing, False, True)


def test_a_search_that_is_cut_short_claims_nothing():
    cancel = threading.Event()
    cancel.set()
    layout, stock = scattered(1, 6, 0.8), Stock.of()
    hurried = list_parts(layout, stock, cancel=cancel)
    assert (hurried.buildable, hurried.optimal) == (None, False)
    assert hurried.verdict.startswith("The count was stopped")
    assert list_parts(layout, stock).buildable is True


def test_a_symmetric_list_lays_its_bricks_alike_after_a_half_turn():
    parts = list_parts(CLASSIC, symmetric=True)
    bricks = {brick for tiling in parts.tilings.values() for brick in tiling.bricks}
    assert {brick.turned(Space(31, 31)) for brick in bricks} == bricks
    assert parts.buildable


def test_walls_and_the_kinds_of_space_count_for_the_half_turn():
    assert same_after_half_turn(CLASSIC)
    assert not same_after_half_turn(replace(CLASSIC, walls=frozenset(sorted(CLASSIC.walls)[1:])))
    assert not same_after_half_turn(Layout(("r...", "....", "....", "...R")))
    assert not same_after_half_turn(Layout(("rr..", "....", "....", "..by")))
    with pytest.raises(InputError, match="not the same after a half turn"):
        list_parts(with_hedges(CLASSIC, "E11"), symmetric=True)


def test_a_list_of_bricks_is_read_leniently():
    stock = Stock.of(0, "1X2 = 3  # lime\n1\N{MULTIPLICATION SIGN}2=1, Border 1x6=2,\nwall=4")
    assert {str(part): count for part, count in stock.counts.items() if count} == {"1x2": 4, "border 1x6": 2, "wall": 4}


@pytest.mark.parametrize("own", ["1x5=2", "1x2", "1x2=-1", "1x2=many", "pink 1x2=1", "=3"])
def test_a_bad_list_of_bricks_is_refused(own):
    with pytest.raises(InputError, match="not a part"):
        Stock.of(1, own)


def test_shopping_lists_carry_each_shops_own_numbers():
    parts = {Part("hedge", "1x1"): 3, Part("red", "corner"): 1, Part("wall"): 2}
    text = bricklink_xml(parts)
    assert text.startswith("<INVENTORY>")
    assert [[(field.tag, field.text) for field in item] for item in ElementTree.fromstring(text)] == [
        [("ITEMTYPE", "P"), ("ITEMID", number), ("COLOR", colour), ("MINQTY", count)]
        for number, colour, count in [
            ("3005", "34", "3"),
            ("2357", "5", "1"),
            ("3023", "86", "2"),
            ("3069", "86", "2"),
        ]
    ]
    assert list(csv.reader(io.StringIO(rebrickable_csv(parts)))) == [
        ["Part", "Color", "Quantity"],
        ["3005", "27", "3"],
        ["2357", "4", "1"],
        ["3023", "71", "2"],
        ["3069b", "71", "2"],
    ]


def test_no_fewer_is_said_of_the_sizes_that_were_tried():
    layout = minotaurus.load("classic").layout.painted({"C3": "#"})
    assert list_parts(layout).verdict.endswith("no fewer will do among hedge bricks of 1x1, 1x2, 1x3, 1x4.")
    assert list_parts(layout, Stock.of(1, "1x6=0")).verdict.endswith("1x4, 1x6.")


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_tiling_stopped_before_its_first_fit_still_covers_every_space_once(monkeypatch, symmetric):
    monkeypatch.setattr("minotaurus.bricks.tiling._SECONDS_FOR_FIRST_FIT", -1)
    layout, cancel = minotaurus.Layout(("#" * 21,) * 21), threading.Event()
    cancel.set()
    parts = list_parts(layout, symmetric=symmetric, cancel=cancel)
    laid = [space for tiling in parts.tilings.values() for brick in tiling.bricks for space in brick.spaces]
    assert sorted(laid) == list(layout.spaces("#"))
    assert (parts.to_json()["stopped_by"], parts.optimal) == ("cancel", False)


@pytest.mark.parametrize("seed", range(12))
def test_counting_the_bricks_of_a_corridor_agrees_with_trying_every_tiling(seed):
    lots = random.Random(seed)
    spaces = [Space(1, 1)]
    for down, across in [(0, 1), (1, 0), (0, lots.choice([1, -1]))]:
        row, column = spaces[-1]
        spaces += [Space(row + down * step, column + across * step) for step in range(1, lots.randint(6, 8))]
    spaces += [Space(row + 1, column) for row, column in lots.sample(spaces, seed % 3)]
    spaces = sorted({Space(row, column + 4) for row, column in spaces})
    stock = (0, *(lots.randint(0, 4) for _ in range(3)))
    at_hand = {f"1x{size}": count for size, count in enumerate(stock, 1)}
    job = split_into_patches(spaces, tuple(at_hand), None)
    assert job[0].patch.corridors
    in_singles = [[tuple(Brick((space,), "1x1") for space in job[0].patch.spaces)]]
    ((bricks,),), fewest = improve(job, at_hand, in_singles, 0, Control())
    assert sorted(space for brick in bricks for space in brick.spaces) == list(job[0].patch.spaces)
    assert all(brick in bricks_from(brick.spaces[0], brick.spaces, [brick.shape]) for brick in bricks)
    assert len(beyond_stock(bricks, at_hand)) == fewest == fewest_extra_by_trying_all(spaces, stock)
