import random
import threading
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus import InputError, Layout, Space
from minotaurus.bricks import STUDS, Standing, Stock, list_parts, plan_building

CLASSIC = minotaurus.load("classic")


def painted(layout, sign, spaces):
    return layout.painted(dict.fromkeys(map(Space.parse, spaces.split()), sign))


def turned(layout):
    """A quarter turn clockwise, without the walls."""
    return Layout(tuple("".join(column) for column in zip(*reversed(layout.rows), strict=True)))


def followed(building):
    """Take and put as the steps say, on a board that must allow it. Gives the spaces that are then built on."""
    board = {element.brick for element in building.rebuild.start.elements if element.part.shape}
    assert [step.takes_off for step in building.steps] == sorted((it.takes_off for it in building.steps), reverse=True)
    for step in building.steps:
        taken = {space for brick in board for space in brick.spaces}
        assert all(taken.isdisjoint(gap.studs) for gap in step.gaps)
        for element in (element for element in step.elements if element.part.shape):
            if step.takes_off:
                board.remove(element.brick)
            else:
                assert taken.isdisjoint(element.spaces)
                board.add(element.brick)
    return sorted(space for brick in board for space in brick.spaces)


def built_on(layout):
    return sorted(space for sign in set(layout.grid) - set(".~\n") for space in layout.spaces(sign))


def all_tilings(bare):
    """Every way to cover the spaces with straight bricks of up to four studs."""
    if not bare:
        yield frozenset()
        return
    row, column = min(bare)
    lines = {
        frozenset((row + y * n, column + (1 - y) * n) for n in range(size)) for y in (0, 1) for size in range(1, 5)
    }
    for brick in lines:
        if brick <= bare:
            yield from (rest | {brick} for rest in all_tilings(bare - brick))


@pytest.mark.parametrize("seed", range(14))
def test_no_rebuild_moves_fewer_bricks(seed):
    lots = random.Random(seed)
    inside = [Space(row, column) for row in range(1, 5) for column in range(1, 6)]
    # From 15 spaces on, a hedge is tiled brick by brick.
    hedges = set(lots.sample(inside, 15 if seed % 10 == 0 else lots.randint(7, 12)))
    changed = hedges ^ set(lots.sample(inside, lots.randint(1, 4)))
    empty = Layout(("." * 32,) * 32)
    old, new = (empty.painted(dict.fromkeys(spaces, "#")) for spaces in (changed, hedges))
    if seed % 3 == 0:
        old = turned(old)
    at_hand = Counter({size: lots.randint(0, 3) for size in range(1, 5)})
    loose = {f"1x{size}": count for size, count in at_hand.items()}
    standing = minotaurus.instructions(old, bricks="1x1=1" if seed % 2 else "", boxes=0)
    building = minotaurus.instructions(new, standing, boxes=0, bricks=loose)

    bricks = {frozenset(element.spaces) for element in standing.elements}
    owned = at_hand | Counter(map(len, bricks))
    starts = [bricks]
    for _ in range(3):
        starts.append({frozenset((column, 31 - row) for row, column in brick) for brick in starts[-1]})
    best = min(
        ((Counter(map(len, tiling)) - owned).total(), min(len(tiling ^ start) for start in starts))
        for tiling in all_tilings(frozenset(hedges))
    )
    assert building.optimal and "the fewest" in building.summary
    assert (len(building.parts.tilings["hedge"].extra), building.taken_off + building.put_on) == best
    assert followed(building) == built_on(new)


@pytest.mark.parametrize(("new", "old"), [("spiral", "classic"), ("quick", "classic"), ("classic", "quick")])
def test_the_steps_lead_from_one_shipped_labyrinth_to_another(new, old):
    project = minotaurus.load(new)
    building = minotaurus.instructions(project, old)
    frame = [space for element in building.rebuild.frame for space in element.spaces]
    assert followed(building) == sorted(built_on(project.layout) + frame)
    assert building.finished().builds(project.layout)
    walls = [element.spaces for element in building.elements if element.kind == "wall"]
    assert sorted(walls) == sorted(map(tuple, project.layout.walls))
    assert not building.parts.missing
    assert Standing.from_text(building.finished().to_text()) == building.finished()


def test_moving_one_hedge_takes_three_steps():
    new = painted(painted(CLASSIC.layout, ".", "P13 Q13"), "#", "J2 K2")
    building = minotaurus.instructions(new, CLASSIC)
    assert building.to_json() == {
        "steps": 3,
        "taken_off": 1,
        "put_on": 1,
        "optimal": True,
        "quarter_turns": 0,
        "notes": [],
    }


def test_a_board_that_stands_the_other_way_round_is_turned_and_not_rebuilt():
    building = minotaurus.instructions(turned(CLASSIC.layout), CLASSIC)
    assert (building.taken_off, building.put_on) == (0, 0)
    assert "quarter turn clockwise" in building.notes[0]


def test_the_border_stays():
    building = minotaurus.instructions(CLASSIC, "border")
    assert (building.taken_off, building.put_on) == (0, minotaurus.instructions(CLASSIC).put_on - 16)
    assert building.steps[0].elements[0].kind == "start"


@pytest.mark.parametrize("name", ["quick", "crossroads"])
def test_a_small_board_goes_inside_the_border_which_then_serves_the_next(name):
    small = minotaurus.instructions(minotaurus.load(name), CLASSIC)
    for building in small, minotaurus.instructions(CLASSIC, small):
        assert not {element.kind for step in building.steps for element in step.elements} & {"border", "temple"}


def test_a_small_board_with_a_border_of_its_own_takes_the_old_one_only_if_it_needs_the_bricks():
    walled = Layout(("#" * 12, *["#" + "." * 10 + "#"] * 10, "#" * 12))
    one, two = (minotaurus.instructions(walled, "border", boxes=boxes) for boxes in (1, 2))
    assert (one.has_frame, two.has_frame, two.taken_off) == (False, True, 0)
    assert followed(one) == built_on(walled) and not one.parts.missing


def test_a_rebuilt_board_is_known_by_its_very_bricks():
    short, long = (painted(Layout(("." * 32,) * 32), "#", spaces) for spaces in ("C3 D3", "C3 D3 E3 F3"))
    lengthened = minotaurus.instructions(long, short)
    assert [STUDS[element.brick.shape] for element in lengthened.elements] == [2, 2]
    back = [minotaurus.instructions(short, start) for start in (lengthened, long)]
    assert [(it.taken_off, it.put_on) for it in back] == [(1, 0), (1, 1)]


def test_a_marking_plate_moves_only_with_what_is_under_it():
    marked = replace(CLASSIC.layout, passages=["D5/P3"], shelters=["K12"])
    without_wall = replace(marked, walls=[wall for wall in marked.walls if Space.parse("D5") not in wall])
    rebuilds = [minotaurus.instructions(new, marked) for new in (marked, without_wall, CLASSIC)]
    assert [(it.taken_off, it.put_on) for it in rebuilds] == [(0, 0), (1, 1), (3, 0)]


def test_out_of_time_the_steps_are_whole_and_claim_nothing():
    spiral = minotaurus.load("spiral")
    building = minotaurus.instructions(spiral, CLASSIC, time_limit=1e-6)
    assert followed(building) == built_on(spiral.layout)
    assert not building.optimal and "fewest" not in building.summary
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(minotaurus.MinotaurusError, match="stopped"):
        plan_building(spiral, Stock.of(), CLASSIC, cancel=cancel)


def test_a_stored_record_of_bricks_is_read_whole():
    standing = Standing.from_text(Path(__file__).with_name("standing.json").read_text())
    assert standing.name == "Classic" and standing.builds(CLASSIC.layout)
    assert standing.parts == Standing.of(list_parts(CLASSIC.layout)).parts


@pytest.mark.parametrize(
    "elements",
    [
        '[["hedge","",0,"1x2",[[1,1],[1,3]]]]',
        '[["hedge","",0,"1x1",[[1,1]]],["border","",0,"1x1",[[1,1]]]]',
        '[["hedge","",0,"1x1",[[40,1]]]]',
        '[["start","pink",0,"1x1",[[1,1]]]]',
        "[[]]",
        "7",
    ],
)
def test_a_damaged_record_is_refused(elements):
    with pytest.raises(InputError, match="damaged"):
        Standing.from_text(f'{{"name":"","plates":[[0,0]],"elements":{elements}}}')
