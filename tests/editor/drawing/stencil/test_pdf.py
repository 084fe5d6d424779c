import itertools
import random
import re
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Layout, Project, Rules, Space
from minotaurus_editor.drawing.pages.paper import A3, A4, A5, LETTER, PAPERS, paper_named
from minotaurus_editor.drawing.stencil import write_stencil
from minotaurus_editor.drawing.stencil.plan import StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.regions import Calibration
from tests.editor.drawing.readback import inside_of, read_pdf

CLASSIC = minotaurus.load("classic").layout
RING = Layout.from_grid("""
    .........
    .#####...
    .#...#.#.
    .#...##.#
    .#####.#.
    .........
""")
every_paper = pytest.mark.parametrize(
    "paper", [A4, LETTER, A3, A5, paper_named("180x250")], ids=lambda paper: paper.name
)
both_kinds = pytest.mark.parametrize("kind", ["cutout", "map"])


@pytest.fixture
def printed(tmp_path):
    def write(layout, title="Title", rules=None, **options):
        stencil = plan_stencil(Project(layout=layout, rules=rules or Rules()), title, StencilOptions(**options))
        write_stencil(tmp_path / "out.pdf", stencil)
        return stencil, read_pdf(tmp_path / "out.pdf")

    return write


def random_layout(seed, symmetric=False):
    lots = random.Random(seed)
    width, height, share = lots.randint(6, 42), lots.randint(6, 34), lots.choice([0.2, 0.35, 0.45])
    signs = lots.choices("#.~T", [share, 1 - share, 0.02, 0.01], k=width * height)
    if seed % 2:
        edge = [at for at in range(len(signs)) if at // width in (0, height - 1) or at % width in (0, width - 1)]
        for at in edge:
            signs[at] = "#"
    if symmetric:
        signs = [signs[min(at, len(signs) - 1 - at)] for at in range(len(signs))]
    return Layout(tuple("".join(signs[row * width : (row + 1) * width]) for row in range(height)))


def built_on(layout):
    terrain = {space for sign in set("".join(layout.rows)) - {".", "~"} for space in layout.spaces(sign)}
    return terrain | {space for wall in layout.walls for space in wall}


def spread(values):
    return max(values) - min(values)


def stud_line_errors(values, pitch=8.0):
    """How far each is from a stud line, taking the lowest to be on one."""
    lowest = min(values)
    return [(value - lowest + pitch / 2) % pitch - pitch / 2 for value in values]


@every_paper
def test_the_map_has_a_pitch_of_8_mm_over_the_whole_page(printed, paper):
    _, pages = printed(Layout(("." * 70,) * 50), kind="map", paper=paper)
    for page in pages:
        assert sorted([page.width, page.height]) == pytest.approx([paper.short, paper.long], abs=0.2)
        grid = max(page.strokes, key=lambda stroke: len(stroke.lines))
        first, last = page.corners
        for axis, spaces in enumerate([last.column - first.column + 1, last.row - first.row + 1]):
            values = [point[axis] for line in grid.lines for point in line]
            assert spread(values) == pytest.approx(8 * spaces, abs=0.05)
            assert spread(stud_line_errors(values)) < 0.05


@pytest.mark.parametrize("paper", [A4, LETTER, A3], ids=lambda paper: paper.name)
def test_every_cut_is_a_little_oversize_and_on_the_8_mm_pitch(printed, paper):
    for page in printed(CLASSIC, paper=paper)[1]:
        for axis in 0, 1:
            errors = stud_line_errors([point[axis] for cut in page.cuts for point in cut])
            assert all(abs(error) < 0.025 or abs(error + 0.8) < 0.025 for error in errors)
    wall = min(page.cuts, key=lambda cut: spread([x for x, _ in cut]) + spread([y for _, y in cut]))
    assert sorted(spread(values) for values in zip(*wall, strict=True)) == pytest.approx([8.8, 16.8], abs=0.05)


@every_paper
@both_kinds
@pytest.mark.parametrize("layout", [CLASSIC, RING, Layout(("." * 23,) * 28)], ids=["classic", "small", "tall"])
def test_every_page_has_both_rulers_a_label_and_margins(printed, paper, kind, layout):
    _, pages = printed(layout, "A long title " * 30, kind=kind, paper=paper)
    for number, page in enumerate(pages, 1):
        assert page.rulers == ([pytest.approx(100, abs=0.05)], [pytest.approx(100, abs=0.05)])
        assert "Print at actual size" in page.words
        assert not page.may_be_scaled
        assert f"page {number} of {len(pages)}" in page.words
        left, top, right, bottom = page.ink_box()
        assert min(left, top, page.width - right, page.height - bottom) > 6.35


@both_kinds
@pytest.mark.parametrize(("paper", "count"), [(A4, 2), (LETTER, 2), (A3, 1)])
def test_the_classic_takes_two_pages_or_one_of_a3(printed, kind, paper, count):
    assert len(printed(CLASSIC, kind=kind, paper=paper)[1]) == count


@pytest.mark.parametrize("layout", [CLASSIC, RING], ids=["landscape", "portrait"])
def test_a_corrected_print_comes_out_true_on_the_printer_that_was_measured(printed, layout):
    _, pages = printed(layout, calibration=Calibration(ruler_a=96, ruler_b=101.5))
    for page in pages:
        printer = (0.96, 1.015) if page.width > page.height else (1.015, 0.96)
        first, last = page.corners
        for axis, spaces in enumerate([last.column - first.column + 1, last.row - first.row + 1]):
            assert page.rulers[axis][0] * printer[axis] == pytest.approx(100, abs=0.05)
            size = spread([point[axis] for cut in page.cuts for point in cut])
            assert size * printer[axis] == pytest.approx(8 * spaces - 0.8, abs=0.05)
        assert "Corrected for a printer that made A 96 mm and B 101.5 mm" in page.words


def assert_sound(page, layout, bridged):
    """One piece, open at the right spaces, and with nothing to read on an offcut."""
    openings = {space for space in page.spaces if not page.is_paper(page.middle_of(space))}
    assert openings == (built_on(layout) & page.spaces) - bridged
    outer = [cut for cut in page.cuts if not inside_of([other for other in page.cuts if other is not cut])(cut[0])]
    assert len(outer) == 1
    corners = [(round(x, 1), round(y, 1)) for cut in page.cuts for x, y in cut[:-1]]
    assert len(corners) == len(set(corners))
    paper = page.spaces - openings
    reached = [min(paper)]
    for space in reached:
        paper.discard(space)
        reached += [beside for beside in space.neighbours() if beside in paper and beside not in reached]
    assert not paper
    for _, one, other in page.letter_boxes():
        x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        assert Space(int((y - page.origin[1]) // 8), int((x - page.origin[0]) // 8)) not in openings
    return openings


def bridged_spaces(stencil):
    return {space for sheet in stencil.sheets for piece in sheet.cutting.bridges for space in piece.spaces}


def named_anchors(page):
    found = re.findall(r"Anchor it with the .*? on ([A-Z]+\d+).*? and the .*? on ([A-Z]+\d+)", page.words)
    # A crowded stencil has its directions beside it as well.
    return [set(map(Space.parse, pair)) for pair in dict.fromkeys(found)]


def test_the_classic_stencil_lies_inside_the_border_and_needs_no_bridge(printed):
    stencil, pages = printed(CLASSIC)
    assert [tuple(map(str, page.corners)) for page in pages] == [("B2", "AE13"), ("B14", "AE31")]
    for page in pages:
        openings = assert_sound(page, CLASSIC, set())
        (anchors,) = named_anchors(page)
        assert len(anchors & openings) == 2
    for sheet in stencil.sheets:
        assert {label.piece for label in sheet.cutting.labelling.labels} == set(sheet.pieces)


def test_paper_inside_a_ring_or_behind_a_corner_is_held_by_a_marked_bridge(printed):
    stencil, (page,) = printed(RING)
    assert_sound(page, RING, bridged_spaces(stencil))
    bridges = stencil.sheets[0].cutting.bridges
    assert 1 <= len(bridges) <= 2
    assert page.words.count("add after lifting") == len(bridges) + 1


@pytest.mark.parametrize("seed", range(8))
def test_random_boards_give_sound_pages_that_cover_the_board_once(printed, seed):
    layout = random_layout(seed)
    stencil, pages = printed(layout, paper=[A4, LETTER][seed // 4])
    for page in pages:
        assert_sound(page, layout, bridged_spaces(stencil))
        assert len(named_anchors(page)) == 1
    covered = sorted(space for page in pages for space in page.spaces)
    border = seed % 2
    rows, columns = range(border, layout.height - border), range(border, layout.width - border)
    assert covered == list(itertools.product(rows, columns))


@pytest.mark.parametrize("seed", [None, 1, 2, 3, 4])
def test_a_half_used_twice_builds_the_whole_board(printed, seed):
    layout = CLASSIC if seed is None else random_layout(seed, symmetric=True)
    stencil, pages = printed(layout, half=True)

    def turned(spaces):
        return {Space(layout.height - 1 - row, layout.width - 1 - column) for row, column in spaces}

    bridged = bridged_spaces(stencil)
    opened = set().union(*(assert_sound(page, layout, bridged) for page in pages))
    covered = set().union(*(page.spaces for page in pages))
    assert not (opened | turned(opened)) & (bridged | turned(bridged))
    assert opened | turned(opened) | bridged | turned(bridged) == built_on(layout) & (covered | turned(covered))
    assert len(covered | turned(covered)) >= (layout.width - 2) * (layout.height - 2)
    for page in pages:
        first, second = named_anchors(page)
        assert first <= built_on(layout) and second <= built_on(layout)


def test_the_classic_half_names_both_colours(printed):
    _, (page,) = printed(CLASSIC, half=True)
    assert "blue start turned: white start" in page.words
    assert "lay it on B17:AE31" in page.words


def test_the_map_outlines_each_brick_and_names_it_without_colour(printed):
    stencil, (page,) = printed(CLASSIC, kind="map", paper=A3)
    shapes = [inside_of([cut]) for cut in page.cuts]
    outlined = [frozenset(space for space in built_on(CLASSIC) if inside(page.middle_of(space))) for inside in shapes]
    assert set(outlined) >= {frozenset(piece.spaces) for piece in stencil.sheets[0].pieces}
    for words in "red start", "white area", "temple", "grey wall", "Hedges: 36 of 1\N{MULTIPLICATION SIGN}2":
        assert words in page.words
    assert page.page.render(scale=1, grayscale=True).to_numpy().mean() > 0.93 * 255


def test_a_title_stays_text(printed):
    title = "=<b>&amp; Café (1)\\"
    _, pages = printed(RING, f"{title}\n\x00\x1b")
    assert title in pages[0].words
    assert pages[0].page.pdf.get_metadata_value("Title") == title


@pytest.mark.parametrize("name", [*PAPERS, "100x150", "333.5 x 210 mm"])
def test_any_paper_has_its_size_and_nothing_runs_off_it(printed, name):
    paper = paper_named(name)
    for page in printed(RING, paper=paper)[1]:
        assert sorted([page.width, page.height]) == pytest.approx([paper.short, paper.long], abs=0.2)
        left, top, right, bottom = page.ink_box()
        assert min(left, top, page.width - right, page.height - bottom) > 6.35


@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
@pytest.mark.parametrize("half", [False, True])
def test_the_classics_directions_are_in_large_type_and_only_the_first_page_clears_the_board(printed, paper, half):
    for number, page in enumerate(printed(CLASSIC, paper=paper, half=half)[1], 1):
        boxes = {index: corners for index, *corners in page.letter_boxes()}
        assert ("Leave only the border" in page.words) == (number == 1)
        for words in "Cut along", "Lay it this way up at the " + ["top", "bottom"][number - 1], "Press the bricks":
            (_, top), (_, bottom) = boxes[page.text.index(words)]
            assert bottom - top > 2.3, "the capitals of 10-point type"


def test_a_full_page_has_its_directions_on_the_paper_that_is_kept(printed):
    _, (page,) = printed(Layout(("." * 23,) * 30).painted({Space(3, 3): "#"}))
    boxes = {index: corners for index, *corners in page.letter_boxes()}
    assert page.is_paper(boxes[page.text.index("1. Lay it")][0])


def test_a_tiny_stencil_has_all_its_directions(printed):
    _, (page,) = printed(Layout(("r.#.", ".RT.", ".TB.", ".#.b")))
    assert "Press the bricks in" in page.words and "When no page is left" in page.words


def test_a_map_on_one_page_says_that_it_is_not_to_scale(printed):
    _, (page,) = printed(Layout(("." * 70,) * 40), kind="map", one_page=True)
    assert "not to scale" in page.words and page.may_be_scaled and page.rulers == ([], [])
    assert tuple(map(str, page.corners)) == ("A1", "BR40")
    left, top, right, bottom = page.ink_box()
    assert min(left, top, page.width - right, page.height - bottom) > 6.35


def test_each_size_of_hedge_has_its_own_grey_on_the_map(printed):
    stencil, (page,) = printed(CLASSIC, kind="map", paper=A3)
    pixels, greys = page.page.render(scale=2 * 25.4 / 72 * 2, grayscale=True).to_numpy().squeeze(), {}
    per_mm = pixels.shape[1] / page.width
    for piece in stencil.sheets[0].pieces:
        if piece.kind == "hedge":
            x, y = page.middle_of(piece.spaces[0])
            patch = pixels[round((y - 2.5) * per_mm) : round((y + 2.5) * per_mm), round((x - 2) * per_mm)]
            greys[piece.brick.shape] = int(sorted(patch)[len(patch) // 2])
    assert greys["1x2"] - 12 > greys["1x3"] > greys["1x4"] + 12


@both_kinds
@pytest.mark.parametrize("layout", [CLASSIC, Layout(("." * 23,) * 30)], ids=["below the board", "on a page of its own"])
def test_a_print_tells_of_the_family_rules_and_how_to_mark_them(printed, kind, layout):
    layout = replace(layout, passages=["B16/W16"], shelters=["K12"])
    stencil, pages = printed(layout, kind=kind, rules=Rules(minotaurs=2, minotaur_steps=5))
    words = " ".join(page.words for page in pages)
    for expected in "black, on B16 and W16", "tan 1\N{MULTIPLICATION SIGN}1 plate: K12", "For 1 more", "5 steps":
        assert expected in words
    assert len(pages) == stencil.page_count == 2
    assert "rulebook" not in printed(CLASSIC, kind=kind)[1][0].words
