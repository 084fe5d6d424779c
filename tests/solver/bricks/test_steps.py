import random
import threading
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import minotaurus
from minotaurus import InputError, Layout, Project, Rules, Space
from minotaurus.bricks.building_site import MOST_IN_A_STEP
from minotaurus.bricks.ldraw import ldraw_model
from minotaurus.bricks.steps import plan_building
from minotaurus.bricks.stock import Part, Stock
from minotaurus.files.project import Setup

CLASSIC = minotaurus.load("classic")
FAMILY = Project(
    layout=replace(CLASSIC.layout, passages=["B16/AE16", "D5/P3"], shelters=["K12", "P3"]),
    rules=Rules(minotaurs=2),
    setup=Setup(heroes={"red": ["start", "AE16", "X11"]}, minotaurs=["temple", "K21"]),
)
PLENTY = Stock.of(9, ", ".join(f"{use} 1x1=999" for use in ["hedge", "border", "temple", "red"]) + ", 2x2=9, 2x4=9")


def scribble(seed):
    lots = random.Random(seed)
    width, height = lots.randint(5, 40), lots.randint(5, 36)
    weights = [lots.choice([3, 20, 60]), 60, 2, 1, 1, 1]
    rows = ["".join(lots.choices("#.~TrR", weights, k=width)) for _ in range(height)]
    return Project(layout=Layout(("~" * width,) * (seed % 3) + tuple(rows)))


PROJECTS = {"classic": CLASSIC, "quick": minotaurus.load("quick"), "family": FAMILY}
PROJECTS |= {f"scribble {seed}": scribble(seed) for seed in range(9)}


@pytest.fixture(scope="module", params=PROJECTS)
def building(request):
    return plan_building(PROJECTS[request.param], PLENTY if "scribble" in request.param else None)


def test_the_steps_place_every_part_exactly_once(building):
    parts, layout = building.parts, building.parts.layout
    placed = Counter(element.part for element in building.elements if not element.is_figure)
    in_no_step = Counter({Part("wall"): layout.spare_walls, Part("baseplate"): parts.needed[Part("baseplate")]})
    assert placed + in_no_step == Counter(parts.needed) + Counter(parts.markers)
    bricks = sorted(element.brick for element in building.elements if element.part.shape)
    assert bricks == sorted(brick for tiling in parts.tilings.values() for brick in tiling.bricks)
    assert all(0 < len(step.elements) <= MOST_IN_A_STEP for step in building.steps if not step.elements[0].is_figure)


def test_counting_from_what_is_built_fixes_the_place_of_every_brick(building):
    layout, built = building.parts.layout, {}
    on_board = [Space(y, x) for y, row in enumerate(layout.rows) for x, sign in enumerate(row) if sign != "~"]
    top, left = map(min, zip(*on_board, strict=True))

    def off_plate(at):
        return at.row < top or at.column < left or (at.row - top) % 32 == 0 or (at.column - left) % 32 == 0

    for step in building.steps:
        new = {space: element for element in step.elements for space in element.spaces}
        for gap in step.gaps:
            line = [gap.source, *gap.studs, gap.target]
            assert all(after in before.neighbours() for before, after in pairwise(line))
            assert gap.target in new and not any(stud in new or stud in built for stud in gap.studs)
            assert gap.source in built or off_plate(gap.source) or off_plate(gap.studs[0])
        # What is counted to, or touches something built or an edge, leads to all the rest of the step.
        fixed = [gap.target for gap in step.gaps] + [at for at in new if at in built]
        fixed += [at for at in new if any(it in built or off_plate(it) or off_plate(at) for it in at.neighbours())]
        for space in fixed:
            fixed += [at for at in space.neighbours() if at in new and at not in fixed]
        assert set(fixed) == set(new)
        built |= new


def test_the_classic_goes_from_the_border_inwards_with_short_counts():
    steps = plan_building(CLASSIC).steps
    assert list(dict.fromkeys(step.elements[0].kind for step in steps)) == [
        "border",
        "start",
        "hedge",
        "area",
        "wall",
        "hero",
    ]
    hedges = [step for step in steps if step.elements[0].kind == "hedge"]
    outer = [
        min(min(*at, 31 - at.row, 31 - at.column) for it in step.elements for at in it.spaces) < 6 for step in hedges
    ]
    assert outer == sorted(outer, reverse=True)
    assert max(len(gap.studs) for step in steps for gap in step.gaps) <= 5
    # Along the border all studs look alike, so the first hedge is counted to from two sides.
    assert sorted((str(gap.source), len(gap.studs)) for gap in hedges[0].gaps) == [("A4", 5), ("G1", 2)]


def test_a_head_start_is_set_up_and_a_game_or_moved_walls_are_not():
    figures = Counter((it.name, str(it.brick)) for it in plan_building(FAMILY).elements if it.is_figure)
    assert figures.total() == 14 and {("red hero", "X11"), ("minotaur", "K21")} <= set(figures)
    played = replace(CLASSIC, moves=["blue 3 start-F2"])
    assert plan_building(played).steps == plan_building(CLASSIC).steps
    moved = plan_building(replace(CLASSIC, setup=Setup(heroes={"red": ["start", "start", "D5"]}, walls=["E2/F2"])))
    assert moved.steps == plan_building(CLASSIC).steps and "moved walls" in moved.notes[0]


def test_a_board_with_no_spaces_is_refused():
    with pytest.raises(InputError, match="no spaces"):
        plan_building(Project(layout=Layout(("~~~~",) * 4)))


def box(length, breadth=1):
    return [(20 * x - 10 * (length - 1), 20 * z - 10 * (breadth - 1)) for x in range(length) for z in range(breadth)]


LENGTHS = {"3005": 1, "3004": 2, "3622": 3, "3010": 4, "3009": 6, "3008": 8, "6111": 10, "3023": 2, "3069b": 2}
STUDS_OF = {number: box(length) for number, length in (LENGTHS | {"6141": 1, "3024": 1, "85863": 1}).items()}
STUDS_OF |= {"3003": box(2, 2), "3001": box(4, 2), "2357": [(0, 0), (20, 0), (0, 20)], "3811": box(32, 32)}


def read_ldraw(text):
    """The step, part, colour, height and spaces of each line."""
    for step, lines in enumerate(text.split("\r\n0 STEP")):
        for words in (line.split() for line in lines.splitlines() if line.startswith("1 ")):
            colour, x, y, z, xx, _, xz, _, _, _, zx, _, zz = map(float, words[1:-1])
            assert xx * zz - xz * zx == 1, "a part is mirrored"
            number = words[-1].removesuffix(".dat")
            studs = [(x + xx * a + xz * b, z + zx * a + zz * b) for a, b in STUDS_OF[number]]
            yield step, number, colour, y, {((310 - b) / 20, (a + 310) / 20) for a, b in studs}


def test_the_ldraw_model_covers_the_studs_of_the_design_in_the_same_steps(building):
    layout, text = building.parts.layout, ldraw_model(building, "", "a.ldr")
    lines = list(read_ldraw(text))
    colours = {"T": 71, "r": 4, "b": 1, "y": 14, "w": 15}
    expected = {}
    for row, signs in enumerate(layout.rows):
        for column, sign in enumerate(signs):
            edge = row in (0, layout.height - 1) or column in (0, layout.width - 1)
            if sign not in ".~":
                expected[row, column] = (
                    (2 if edge else 27) if sign == "#" else colours.get(sign) or colours[sign.lower()]
                )
    bricks = [(at, colour) for _, number, colour, y, spaces in lines if y == -24 and number != "6141" for at in spaces]
    assert sorted(bricks) == sorted(expected.items())
    for part, height in ("3023", -8), ("3069b", -16):
        walls = {
            frozenset(spaces) for _, number, colour, y, spaces in lines if (number, colour, y) == (part, 71, height)
        }
        assert walls == set(map(frozenset, layout.walls))
    plates = set().union(*(spaces for _, number, _, y, spaces in lines if (number, y) == ("3811", 0)))
    assert plates >= {*expected, *layout.spaces(".")}
    assert text.count("0 STEP") == len(building.steps)
    for index, step in enumerate(building.steps):
        covered = {at for place, number, *_, spaces in lines if place == index and number != "3811" for at in spaces}
        assert covered == {space for element in step.elements for space in element.spaces}


def test_in_ldraw_each_thing_stands_on_what_is_under_it_and_a_title_stays_a_comment():
    text = ldraw_model(plan_building(FAMILY), "STEP\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 3001.dat", "a.ldr")
    assert text.splitlines()[0] == "0 Labyrinth: STEP 1 4 0 0 0 1 0 0 0 1 0 0 0 1 3001.dat"

    def stack(name):
        return [(number, y) for _, number, _, y, spaces in read_ldraw(text) if Space.parse(name) in spaces][1:]

    assert stack("X11") == [("85863", -48)]
    assert stack("B2") == [("2357", -24), ("85863", -72)]
    assert stack("P3") == [("3024", -8), ("6141", -16)]
    assert stack("D5") == [("3023", -8), ("3069b", -16), ("6141", -24)]


def test_a_cancel_is_heeded_once_the_bricks_are_counted():
    cancel = threading.Event()

    def cancel_after_counting(progress):
        if progress.message == "planning the steps":
            cancel.set()

    with pytest.raises(minotaurus.MinotaurusError, match="stopped"):
        plan_building(minotaurus.load("classic"), progress=cancel_after_counting, cancel=cancel)
