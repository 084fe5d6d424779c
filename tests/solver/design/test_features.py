"""Passages, shelters and further Minotaurs under every edit of a design."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

import minotaurus
from minotaurus import IllegalMoveError, InputError, Layout, Passage, Position, Project, Rules, Setup, Space, Wall
from minotaurus.design import features, reshaping, symmetry
from minotaurus.design.clips import Clip, cleared
from minotaurus.design.placing import place_piece, place_wall, set_up, with_rules
from minotaurus.design.routes import measure
from minotaurus.design.strokes import Box, fill, nearest_space, stroke
from minotaurus.files.project import as_project
from minotaurus.files.storage import loads
from tests.solver.random_boards import FAMILY, random_position

at = Space.parse
BARE = Layout(("........",) * 8)
MARKED = replace(BARE, passages="A1/C2 B3/H8", shelters="B2 G7")
CLASSIC = minotaurus.load("classic")


def marks(layout):
    return " ".join(map(str, [*sorted(layout.passages), *sorted(layout.shelters)]))


@pytest.mark.parametrize(
    ("name", "ends", "expected"),
    [
        ("none", "A2 C3", "A2/C3"),
        ("left-right", "A2 C3", "A2/C3 H2/F3"),
        ("left-right", "A2 H2", "A2/H2"),
        ("both", "A2 H2", "A2/H2 A7/H7"),
        ("half-turn", "A2 C3", "A2/C3 F6/H7"),
        ("quarter-turn", "A2 C3", "G1/F3 A2/C3 C6/B8 F6/H7"),
        ("quarter-turn", "A1 H1", "A1/H1 A8/H8"),
    ],
)
def test_a_passage_brings_the_images_that_fit_and_takes_them_away_again(name, ends, expected):
    layout = features.add_passage(BARE, *map(at, ends.split()), name)
    assert marks(layout) == expected
    assert features.remove_passage(layout, min(layout.passages), name) == BARE


@pytest.mark.parametrize(
    ("ends", "reason"),
    [
        ("E5 E6", "share no side"),
        ("E5 E5", "share no side"),
        ("E5 C2", "already"),
        ("E5 D1", "a hedge"),
        ("E5 Z9", "off"),
    ],
)
def test_a_passage_is_refused_with_its_reason(ends, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        features.add_passage(MARKED.painted({"D1": "#"}), *map(at, ends.split()))


def test_a_moved_mouth_takes_its_images_along():
    layout = features.add_passage(BARE, at("A2"), at("H2"), symmetry.BOTH)
    assert marks(features.move_mouth(layout, at("A2"), at("B3"), symmetry.BOTH)) == "B3/G3 B6/G6"
    assert marks(features.move_mouth(layout, at("A2"), at("B3"))) == "H2/B3 A7/H7"
    assert marks(features.move_mouth(layout.painted({"G6": "#"}), at("A2"), at("B3"), symmetry.BOTH)) == "H2/B3 A7/H7"


def test_shelters_go_only_on_free_green():
    layout = replace(BARE.painted({"G2": "#"}), walls="B7/C7")
    sheltered = features.add_shelters(layout, [at("B2")], symmetry.BOTH)
    assert marks(sheltered) == "B2 G7"
    assert features.remove_shelters(replace(sheltered, shelters="B2 G7 Z99"), [at("G2")], symmetry.BOTH) == layout


def test_paint_takes_what_it_covers_and_green_only_the_top_thing():
    assert marks(stroke(MARKED, [at("C2"), at("G7")], "#")) == "B3/H8 B2"
    assert marks(stroke(MARKED, [at("C2"), at("G7")], ".")) == "B3/H8 B2"
    assert stroke(replace(MARKED, walls="C2/D2", spare_walls=7), [at("C2")], ".") == MARKED
    assert marks(fill(MARKED, at("E5"), ".")) == marks(fill(MARKED, at("E5"), "#")) == marks(MARKED)


def test_a_moved_selection_takes_its_mouths_and_leaves_the_far_ones():
    box = Box.between(at("A1"), at("C3"))
    clip, beneath = Clip.of(MARKED, box), cleared(MARKED, box)
    assert marks(beneath) == "G7"
    assert clip.pasted(beneath, at("A1")) == MARKED
    assert marks(clip.pasted(beneath, at("D2"))) == "D2/F3 E4/H8 E3 G7"
    assert marks(clip.rotated().pasted(beneath, at("A1"))) == "C1/B3 A2/H8 B2 G7"
    assert marks(clip.flipped_across().flipped_down().pasted(beneath, at("A1"))) == "B1/H8 A2/C3 B2 G7"
    assert marks(clip.pasted(beneath, at("F6"))) == "F6/H7 G7", "it lies on the far mouth"
    assert marks(clip.pasted(beneath, at("G1"))) == "H3/H8 H2 G7", "one mouth is beyond the edge"


def test_a_copy_keeps_them_as_text():
    small = Clip.of(MARKED, Box.between(at("A1"), at("C3")))
    assert Clip.parse(small.text.replace("\n", "\r\n")) == replace(small, leading_out=frozenset())
    whole = Clip.of(MARKED, Box.of(MARKED))
    assert loads(whole.text).layout == Clip.parse("name = 'x'\n" + whole.text).as_layout() == MARKED
    with pytest.raises(InputError, match="H2 lies beyond"):
        Clip.parse(small.text.replace("B2", "H2"))


@pytest.mark.parametrize(
    ("change", "times"), [(reshaping.rotated, 4), (reshaping.flipped_across, 2), (reshaping.flipped_down, 2)]
)
def test_a_turned_or_flipped_game_is_the_same_game(change, times):
    def counts(project):
        return [len(project.position().legal_moves(roll)) for roll in ("3", "6", "jump", "minotaur", "wall")]

    for seed in range(8):
        project = changed = as_project(random_position(Random(seed), variations=FAMILY))
        for _ in range(times):
            changed = change(changed)
            assert counts(changed) == counts(project)
        assert changed == project


def test_resizing_carries_them_and_drops_what_falls_off():
    layout = replace(CLASSIC.layout, passages="B16/AE16 K12/V21", shelters="P2 L12")
    project = Project(layout=layout, rules=Rules(minotaurs=2), setup=Setup(minotaurs="B15 J12"))
    grown = reshaping.resized(project, 36, 34)
    assert (marks(grown.layout), grown.setup.minotaurs) == ("M13/X22 D17/AG17 R3 N13", (at("D16"), at("L13")))
    assert reshaping.resized(grown, 32, 32) == project
    shrunk = reshaping.resized(project, 28, 30)
    assert (marks(shrunk.layout), shrunk.setup.minotaurs) == ("I11/T20 J11", ("temple", at("H11")))


def test_no_edit_leaves_a_misplaced_passage_or_shelter():
    def edited(layout, rng):
        one, other, third = (Space(rng.randint(-1, 8), rng.randint(-1, 8)) for _ in range(3))
        mirror, box = rng.choice(symmetry.SYMMETRIES), Box.between(*(nearest_space(layout, it) for it in (one, other)))
        clip = rng.choice([Clip.rotated, Clip.flipped_down, replace])(Clip.of(layout, box))
        edits = [
            lambda: features.add_passage(layout, one, other, mirror),
            lambda: features.add_shelters(layout, [one], mirror),
            lambda: features.move_mouth(layout, rng.choice([one, *sorted(layout.passage_numbers)]), other, mirror),
            lambda: stroke(layout, [one], rng.choice("#..T~"), mirror),
            lambda: clip.pasted(rng.choice([layout, cleared(layout, box)]), third),
            lambda: reshaping.resized(reshaping.resized(Project(layout=layout), 7, 9, (0, 2)), 8, 8).layout,
        ]
        with suppress(IllegalMoveError):
            return rng.choices(edits, [4, 2, 3, 2, 3, 1])[0]()
        return layout

    for rng in map(Random, range(20)):
        layout = replace(MARKED, walls="D4/E4 F2/F3")
        for _ in range(30):
            layout = edited(layout, rng)
            assert not [fault for fault in Position.opening(layout).faults if fault.spaces], layout


def test_each_minotaur_is_placed_like_the_first():
    project = replace(CLASSIC, layout=replace(CLASSIC.layout, shelters="L12"), rules=Rules(minotaurs=3))
    position = place_piece(place_piece(project.position(), None, 2, at("K12")), None, 0, at("V21"))
    project = set_up(project, position)
    assert project.position().minotaurs == (at("V21"), "temple", at("K12"))
    assert {at("K11"), at("V22"), at("P14")} <= set(measure(position, "red").reach)
    for space, reason in ("K12", "two Minotaurs"), ("L12", "a shelter"):
        with pytest.raises(IllegalMoveError, match=reason):
            place_piece(position, None, 1, at(space))
    for wall, reason in ("J12/K12", "taken by a piece"), ("L12/M12", "no wall may cover a shelter"):
        with pytest.raises(IllegalMoveError, match=reason):
            place_wall(position, None, Wall.parse(wall), position.players)
    assert with_rules(project, Rules(minotaurs=2)).position().minotaurs == (at("V21"), at("K12"))


@pytest.mark.parametrize("seed", range(2))
def test_completing_a_draft_keeps_them_and_adds_their_images(seed):
    draft = replace(reshaping.empty_board(20, 20), passages="E2/B9", shelters="F6")
    layout = minotaurus.generate(seed, draft=draft, symmetry="both", any_bricks=True)
    assert Passage.parse("E2/B9") in layout.passages
    assert (len(layout.passages), len(layout.shelters)) == (4, 4)
    assert len(layout.spaces("#")) > len(draft.spaces("#"))
    assert minotaurus.check(layout).problems == ()
