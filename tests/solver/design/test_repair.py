import json
import math
import pickle
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

from minotaurus import (
    ConflictError,
    InputError,
    Layout,
    Project,
    Rules,
    Setup,
    Space,
    Wall,
    check,
    load,
    playtest,
    repair,
    rules,
)
from minotaurus.board.spaces import Passage
from minotaurus.bots.playouts import play_games
from minotaurus.bots.shares import Share
from minotaurus.bricks.parts import list_parts, split_border
from minotaurus.bricks.stock import Stock
from minotaurus.design import fairness
from minotaurus.design.repairing import balance, edit_search, order_cure
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.reshaping import empty_board
from minotaurus.design.routes import open_ground
from minotaurus.design.seatings import Harm, SeatingComparison
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import BOTH, images

DESIGNS = Path(__file__).parents[2] / "designs"
CLASSIC = load("classic")


def hedged(layout, spaces):
    spaces = map(Space.parse, spaces.split()) if isinstance(spaces, str) else spaces
    return layout.painted(dict.fromkeys(spaces, "#"))


def names(spaces):
    return " ".join(map(str, spaces))


@pytest.mark.parametrize(("name", "fewest"), [("short-1", 8), ("short-2", 2), ("short-3", 9)])
def test_a_doodle_is_made_buildable_by_the_fewest_changes(name, fewest):
    found = pickle.loads(pickle.dumps(repair(load(DESIGNS / f"{name}.toml"), buildable=True)))
    assert (len(found.changed), found.repaired, found.optimal, found.stopped_by) == (fewest, True, True, None)
    assert list_parts(found.project.layout).buildable
    assert check(found.project).valid
    assert (found.before.missing in (fewest, None), found.after.missing) == (True, 0)
    assert found.summary.endswith("makes it buildable from one box. No fewer changes will do.")


def small_design(rng, hedges):
    """Twenty spaces inside a border, with two or three teams, and at times a wall, a passage or a shelter."""
    signs = [*rng.choice(["rbRBT", "rbyRBYT", "rbRRBT"])]
    signs += rng.choices("#.", (hedges, 1 - hedges), k=20 - len(signs))
    rng.shuffle(signs)
    layout = Layout(("~" * 7, *(f"~{''.join(signs[start : start + 5])}~" for start in range(0, 20, 5)), "~" * 7))
    green = rng.sample(layout.spaces("."), len(layout.spaces(".")))
    if len(green) > 3 and green[1] not in green[0].neighbours() and rng.random() < 0.4:
        layout = replace(layout, passages=[Passage.between(*green[:2])], shelters=green[2:3])
    elif green and (beside := [at for at in green[0].neighbours() if at in green]) and rng.random() < 0.5:
        layout = replace(layout, walls=[Wall.between(green[0], beside[0])])
    return Project(layout=layout, rules=Rules(heroes_to_win=1))


@cache
def can_be_laid(spaces, twos, threes):
    if not spaces:
        return True
    row, column = min(spaces)
    for length, left in (2, (twos - 1, threes)), (3, (twos, threes - 1)):
        for brick in {(row, column + step) for step in range(length)}, {(row + step, column) for step in range(length)}:
            if min(left) >= 0 and brick <= spaces and can_be_laid(spaces - brick, *left):
                return True
    return False


def routes_and_lost_green(layout):
    position = Project(layout=layout).start_position()
    board, ground = position.engine.board, open_ground(position)
    reached = {team: board.flood(board.doorstep[team] & ground, ground) for team in layout.teams}
    lost = ground & board.green
    for cells in reached.values():
        lost &= ~cells
    return all(cells & board.area[team] for team, cells in reached.items()), bool(lost)


def smallest_repairs(layout, keep, bricks, most):
    """By trying every set of changes: their number, and whether all such repairs shut in some green."""
    marked = {*keep, *layout.shelters, *(at for pair in (*layout.walls, *layout.passages) for at in pair)}
    hedges = frozenset(layout.spaces("#"))
    free = [at for at in (*hedges, *layout.spaces(".") * bool(bricks)) if at not in marked]
    for count in range(min(most, len(free)) + 1):
        losses = []
        for changes in combinations(free, count):
            if not bricks or can_be_laid(hedges.symmetric_difference(changes), *bricks):
                valid, lost = routes_and_lost_green(layout.painted({at: ".#"[at not in hedges] for at in changes}))
                losses += [lost] * valid
        if losses:
            return count, all(losses)
    return None


@pytest.mark.parametrize(("bricks", "hedges"), [(None, 0.6), ((2, 1), 0.4)])
def test_the_fewest_changes_are_those_of_trying_all(bricks, hedges):
    rng, seen = random.Random(1), Counter()
    frame = "red 1x1=9, blue 1x1=9, yellow 1x1=9, temple 1x1=1, wall=9, baseplate=1"
    asked = {"valid": True, "bricks": "1x1=20"}
    if bricks:
        asked = {"buildable": True, "boxes": 0, "bricks": f"1x2=2, 1x3=1, {frame}"}
    for _ in range(40):
        project = small_design(rng, hedges)
        keep = rng.sample(Box(1, 1, 4, 5).spaces(), rng.choice([0, 0, 3]))
        try:
            found = repair(project, keep=keep, **asked)
        except ConflictError:
            assert smallest_repairs(project.layout, keep, bricks, 3) is None
            seen["conflict"] += 1
            continue
        assert (found.repaired, found.optimal, check(found.project).valid) == (True, True, True)
        assert set(keep).isdisjoint(found.changed)
        assert not bricks or can_be_laid(frozenset(found.project.layout.spaces("#")), *bricks)
        lost = routes_and_lost_green(found.project.layout)[1]
        assert smallest_repairs(project.layout, keep, bricks, 9) == (len(found.changed), lost)
        seen[min(len(found.changed), 3)] += 1
    assert min(seen[kind] for kind in ("conflict", 1, 2, 3)) > 0


@pytest.mark.parametrize(
    ("inside", "keep", "expected"),
    [("##### .B##R #.#b# rT.##", "", (3, True)), (".T#r# #.### B##Rb ####.", "B4 F2", (4, False))],
    ids=["a longer way that both teams use", "the way that also opens the pockets"],
)
def test_repairs_that_the_obvious_choice_misses(inside, keep, expected):
    layout = Layout(("~" * 7, *(f"~{row}~" for row in inside.split()), "~" * 7))
    found = repair(Project(layout=layout, rules=Rules(heroes_to_win=1)), valid=True, keep=keep)
    assert (len(found.changed), routes_and_lost_green(found.project.layout)[1]) == expected
    assert smallest_repairs(layout, map(Space.parse, keep.split()), None, 4) == expected


def test_a_kept_hedge_gets_a_brick_even_if_most_of_that_is_new():
    found = repair(hedged(empty_board(), "H8"), buildable=True, keep="H8", boxes=0, bricks="1x3=1")
    assert (len(found.added), found.removed) == (2, ())


def test_teams_share_a_gap_where_that_saves_one():
    court = hedged(empty_board(), [*Box(12, 12, 8, 8).rim(), *Box(11, 11, 10, 10).rim(), *Box(6, 6, 20, 20).rim()])
    found = repair(court, valid=True)
    assert (len(found.removed), found.added, found.optimal) == (3, (), True)
    assert set(found.before.steps.values()) == {None}
    assert None not in found.after.steps.values()


def test_an_area_in_two_parts_is_opened_for_the_second_hero():
    layout = Layout.from_grid("~~~~~~~~\n~r...#R~\n~....##~\n~.RTTB.~\n~..TTB.~\n~.....b~\n~~~~~~~~")
    assert len(repair(layout, valid=True).changed) == 1
    assert not repair(Project(layout=layout, rules=Rules(heroes_to_win=1)), valid=True).changed


def test_a_symmetric_drawing_stays_symmetric_whatever_the_seed():
    board = empty_board()
    layout = hedged(board, images(Space.parse("H8"), board, BOTH))
    for seed in range(3):
        hedges = set(repair(layout, buildable=True, seed=seed).project.layout.spaces("#"))
        assert {image for space in hedges for image in images(space, layout, BOTH)} == hedges


def test_a_line_loses_its_end_and_not_its_middle():
    layout = hedged(empty_board(), "H8 I8 J8 K8 L8")
    for seed in range(3):
        found = repair(layout, buildable=True, boxes=0, bricks="1x2=2", seed=seed)
        assert names(found.changed) in ("H8", "L8")


def test_a_maze_with_far_too_many_hedges_keeps_some_everywhere():
    board = empty_board(64, 64)
    maze = hedged(board, [at for at in board.spaces(".") if at.row % 3 == 0 and (at.column + at.row) % 9])
    found = repair(maze, buildable=True, boxes=4)
    hedges = split_border(found.project.layout)[0]
    assert (len(hedges), found.added, found.after.missing is not None) == (4 * 156, (), True)
    assert len({(row // 8, column // 8) for row, column in hedges}) == 64


def test_pieces_walls_mouths_and_shelters_get_no_hedge_and_lose_any():
    layout = replace(hedged(empty_board(), "H8 K12"), passages=["G8/Y20"], shelters=["K12"])
    setup = Setup(heroes={"red": ["I8", "start", "start"]}, minotaurs=["H7"], walls=["H9/H10"])
    for seed in range(3):
        found = repair(Project(layout=layout, setup=setup), buildable=True, seed=seed)
        assert (names(found.removed), found.added, check(found.project).valid) == ("H8 K12", (), True)


def test_the_route_is_opened_for_the_walls_where_they_are_now():
    project = Project(layout=hedged(empty_board(), "D2 D3 C4"), setup=Setup(walls=["B4/B5"]))
    assert len((found := repair(project, valid=True)).removed) == 1
    assert check(found.project).valid


def test_a_game_that_the_new_hedges_do_not_allow_is_cut_short_and_that_is_said():
    project = Project(layout=hedged(empty_board(), "E3"), moves=["blue 3 start-F2", "red 3 start-AB3"])
    found = repair(project, buildable=True, keep="E3 D3 F3 E4")
    assert (names(found.added), found.project.moves) == ("E2", ())
    assert "The saved game loses its last 2 turns" in found.summary


def test_another_is_different_until_there_is_none():
    layout, found = hedged(empty_board(), "H8"), []
    for _ in range(5):
        found.append(repair(layout, buildable=True, other_than=found))
    assert {names(it.changed) for it in found if it.optimal} == {"H8", "H7", "H9", "G8", "I8"}
    with pytest.raises(ConflictError, match="no other"):
        repair(layout, buildable=True, other_than=found)


@pytest.mark.parametrize(
    ("layout", "asked", "conflict"),
    [
        (hedged(CLASSIC.layout, "D2 C3 B4"), {"keep": "B2:E5"}, "both valid and keep .*: blue has no route"),
        (hedged(empty_board(), "H8"), {"keep": ["G7:I9"]}, "both built from one box and keep"),
        (hedged(CLASSIC.layout, CLASSIC.layout.spaces("T")), {}, "no change of the hedges .*: the board has no temple"),
    ],
)
def test_a_conflict_is_named(layout, asked, conflict):
    with pytest.raises(ConflictError, match=conflict):
        repair(layout, buildable=True, **asked)


def test_parts_that_are_no_hedges_are_named_and_the_hedges_still_repaired():
    found = repair(hedged(replace(empty_board(), spare_walls=18), "H8"), buildable=True)
    assert (found.repaired, found.optimal, len(found.changed)) == (False, False, 1)
    assert "lacks 2 of wall, which no hedge can cure" in found.summary
    assert repair(found.original, buildable=True, bricks={"wall": 2}).repaired


def test_a_sound_design_is_left_alone():
    found = repair(CLASSIC, buildable=True)
    assert (found.project, found.repaired, found.optimal) == (CLASSIC, True, True)
    assert found.summary.startswith("Nothing needs to change")


def test_a_stopped_repair_claims_nothing():
    cancel, doodle = threading.Event(), load(DESIGNS / "short-1.toml")

    def watch(progress):
        if progress.message.startswith("proving"):
            cancel.set()

    found = repair(doodle, buildable=True, progress=watch, cancel=cancel)
    assert (found.stopped_by, found.optimal, found.repaired) == ("cancel", False, True)
    assert list_parts(found.project.layout, Stock.of()).buildable
    assert "fewer changes may do" in found.summary
    at_once = repair(doodle, buildable=True, cancel=cancel)
    assert (at_once.repaired, at_once.project) == (False, doodle)


@pytest.mark.parametrize(
    "wrong",
    [
        {"keep": "ZZ99"},
        {"keep": "K"},
        {"keep": 5},
        {"boxes": -1},
        {"valid": "yes"},
        {"seed": "a"},
        {"other_than": [1]},
        {"minutes": 0},
        {"minutes": "15"},
        {"pace": -1},
        {"handicap": "green"},
    ],
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(InputError):
        repair(CLASSIC, **wrong)


FRAME = "border 1x1=124, red 1x1=6, blue 1x1=6, yellow 1x1=6, white 1x1=6, temple 1x1=4, wall=16, baseplate=1"
SMALL = Project(layout=empty_board(18, 18), rules=Rules(heroes_to_win=1))
LOPSIDED = replace(SMALL, layout=hedged(SMALL.layout, "L6 M6 M7 M8 K6 J6 N10 N11 M13 L13 M12 F12 F13 G13 H13"))


def assert_tidy(found):
    """No lone stud, no clump and nothing beside the temple is new."""

    def blemishes(layout):
        hedges = set(layout.spaces("#"))
        court = [at for sign in "TRBYW" for at in layout.spaces(sign)]
        lone = {at for at in hedges if hedges.isdisjoint(at.neighbours())}
        clumps = {(row, at) for row, at in hedges if {(row + 1, at), (row, at + 1), (row + 1, at + 1)} <= hedges}
        return lone | clumps | {at for at in hedges if any(math.dist(at, other) < 2 for other in court)}

    assert blemishes(found.project.layout) <= blemishes(found.original.layout)


def shares(project):
    return play_games(project.start_position(), 4000, seed=99).shares


def test_a_lopsided_design_is_made_fair_and_stays_buildable_and_kept():
    found = repair(LOPSIDED, keep="B2:Q4", bricks="border 1x1=68", time_limit=None)
    assert (found.repaired, found.optimal, found.after.missing) == (True, False, 0)
    assert found.after.games >= 3600
    assert_tidy(found)
    assert all(share.within(0.25, 0.03) for share in found.after.shares.values())
    assert max(share.rate for share in found.before.shares.values()) > 0.3
    assert 0 < len(found.changed) <= 20
    assert min(found.changed).row > 3
    assert list_parts(found.project.layout, Stock.of(1, "border 1x1=68")).buildable
    assert all(abs(share.rate - 0.25) < 0.04 for share in shares(found.project).values())


@pytest.fixture
def quick_searches(monkeypatch):
    """For tests that do not need the search to succeed."""
    monkeypatch.setattr(balance, "_MOST_GAMES", 1500)
    monkeypatch.setattr(balance, "_MOST_GAMES_FOR_LENGTH", 1500)
    monkeypatch.setattr(Aim, "games_to_confirm", 1200)
    monkeypatch.setattr(SeatingComparison, "harms", lambda *_: [])


@pytest.mark.usefixtures("quick_searches")
def test_a_buildable_design_stays_so_without_being_asked():
    bricks = f"1x2=4, 1x3=2, {FRAME}"
    design = repair(LOPSIDED, buildable=True, boxes=0, bricks=bricks).project
    found = repair(design, fair=True, boxes=0, bricks=bricks, time_limit=None)
    assert found.changed
    assert list_parts(found.project.layout, Stock.of(0, bricks)).buildable


def test_opening_a_way_leaves_no_stud_that_takes_a_brick_to_buy():
    shut_in = hedged(empty_board(), "E2 E3 E4 B5 C5 D5")
    assert list_parts(shut_in).buildable
    stock = "1x3=2"
    found = repair(shut_in, valid=True, boxes=0, bricks=f"{stock}, {FRAME}")
    assert found.repaired
    assert list_parts(found.project.layout, Stock.of(0, f"{stock}, {FRAME}")).buildable
    assert len(found.changed) > len(repair(shut_in, valid=True).changed) == 1


RACE = replace(SMALL, rules=Rules(die=(3, 4, 5, 6, 4, 5)))


def test_a_game_that_the_first_player_wins_is_cured_by_a_rule_that_keeps_nobody_waiting():
    found = repair(RACE.with_players(["blue", "white"]), fair=True)
    assert (found.repaired, found.changed, found.before.fairness) == (True, (), "first_mover")
    assert found.rules and "leave_on" not in found.rules
    assert playtest(found.project, 2000, seed=99, qualities=False).judgement.order_is_fair
    assert "Whoever moves first then wins" in found.headline


def test_where_no_rule_cures_the_order_later_seats_get_a_head_start_that_the_next_repair_keeps(monkeypatch):
    monkeypatch.setattr(order_cure, "_CURES", [])
    found = repair(RACE, fair=True)
    assert (found.repaired, found.optimal, found.changed, found.rules) == (True, False, (), {})
    assert found.head_start and "blue" not in found.head_start
    again = playtest(found.project, 2000, seed=99, from_position=True, qualities=False)
    assert all(share.within(0.25, fairness.ORDER_MARGIN) for share in again.by_team.values())
    assert "fair as long as blue moves first" in found.headline
    assert "does not cure" not in found.summary
    monkeypatch.undo()
    assert repair(found.project, fair=True, seed=1).project == found.project


def test_an_order_that_is_not_cured_is_never_called_fair_and_heroes_that_were_set_up_stay(monkeypatch):
    monkeypatch.setattr(order_cure, "_CURES", [])
    race = replace(RACE, setup=Setup(heroes={"blue": ["D2", "start", "start"]}))
    found = repair(race, fair=True)
    assert (found.repaired, found.project, found.after.fairness) == (False, race, "first_mover")
    assert "not fair: whoever moves first wins" in found.summary
    assert "and fair" not in found.summary


def test_a_handicap_in_the_file_is_no_reason_to_change_the_hedges():
    found = repair(replace(SMALL, rules=Rules(heroes_to_win=1, heroes_to_win_for={"red": 2})), fair=True)
    assert (found.repaired, found.changed) == (True, ())
    assert "without any handicap" in found.summary


def harm_of(points):
    teams = "blue", "white"
    return Harm(
        dict.fromkeys(teams, Share(50, 100)), {"blue": Share(50 + points, 100), "white": Share(50 - points, 100)}
    )


@pytest.fixture
def lenient(monkeypatch):
    """Any edit that helps is taken to be fair, so that the search soon has several repairs to choose from."""
    monkeypatch.setattr(fairness, "FAIR_MARGIN", 0.06)
    monkeypatch.setattr(edit_search, "_CLOSE_ENOUGH", 0.03)
    monkeypatch.setattr(Aim, "games_to_confirm", 960)


@pytest.mark.usefixtures("lenient")
def test_of_two_repairs_the_one_that_harms_no_other_seating_is_preferred(monkeypatch):
    compared = []

    def first_is_harmful(self, layout, rules):
        compared.append(layout)
        return [harm_of(13)] if layout == compared[0] else []

    monkeypatch.setattr(SeatingComparison, "harms", first_is_harmful)
    found = repair(LOPSIDED, fair=True, bricks="1x1=1", boxes=0, time_limit=None)
    assert found.repaired
    assert found.project.layout in compared[1:]
    assert "could not avoid" not in found.summary


@pytest.mark.usefixtures("lenient")
def test_harm_that_cannot_be_avoided_is_the_least_and_is_in_the_summary(monkeypatch):
    sizes = iter([9, 13])
    monkeypatch.setattr(SeatingComparison, "harms", lambda *_: [harm_of(next(sizes))])
    found = repair(LOPSIDED, fair=True, bricks="1x1=1", boxes=0, time_limit=None)
    assert "could not avoid making some games less even: blue against white from 50:50 to 59:41." in found.evidence
    assert "With only blue and white playing, blue would win more often." in found.headline


def test_minutes_are_at_the_pace_that_is_given():
    minutes = playtest(SMALL, 2000, pace=60).minutes
    found = repair(SMALL, minutes=minutes, pace=60)
    assert (found.repaired, found.project, found.after.minutes) == (True, SMALL, minutes)
    assert "at 60 seconds a turn" in found.summary


def test_a_fair_design_is_confirmed_and_left_alone():
    found = repair(SMALL, fair=True)
    assert (found.project, found.repaired, found.optimal) == (SMALL, True, True)
    assert found.after.shares == playtest(SMALL).by_team


def test_where_nothing_may_change_it_says_that_it_found_nothing():
    found = repair(LOPSIDED, fair=True, keep="A1:R18")
    assert (found.repaired, found.changed, found.stopped_by) == (False, (), None)
    assert found.summary.startswith("It found no small change that makes it fair.")
    assert (found.after.fairness, "'s corner wins" in found.summary) == ("favoured", True)


def test_a_stopped_search_claims_nothing():
    cancel = threading.Event()
    found = repair(LOPSIDED, fair=True, cancel=cancel, progress=lambda it: "so far" in it.message and cancel.set())
    assert (found.repaired, found.stopped_by) == (False, "cancel")
    assert not found.changed or "unconfirmed" in found.summary


@pytest.mark.parametrize(("longer", "by_rules"), [(1.3, False), (3, True)])
def test_a_length_is_reached_by_hedges_or_else_by_rules(longer, by_rules):
    minutes = playtest(SMALL, 1000).minutes * longer
    found = repair(SMALL, minutes=minutes)
    assert (found.repaired, bool(found.rules)) == (True, by_rules)
    assert found.changed or by_rules
    assert playtest(found.project, 2000, seed=99).minutes == pytest.approx(minutes, rel=0.15)


def test_a_drawing_that_is_nearly_symmetric_gets_its_symmetry_back():
    whole = hedged(
        SMALL.layout,
        [at for name in ("G6", "H6", "F6", "F7", "F8") for at in images(Space.parse(name), SMALL.layout, BOTH)],
    )
    found = repair(replace(SMALL, layout=whole.painted(dict.fromkeys(["F6", "G6", "H6", "F7", "F8"], "."))), fair=True)
    assert found.project.layout == whole


def test_a_repair_without_games_says_when_it_may_have_tilted_the_board():
    ring = hedged(empty_board(), Box(11, 11, 10, 10).rim())
    assert "'s corner. No games were played" in repair(ring, valid=True, keep="M12:U21 L14:L21").summary
    assert "favour" not in repair(hedged(CLASSIC.layout, "Q2"), buildable=True).summary


def test_a_handicap_changes_no_hedge_and_evens_the_game():
    board = replace(SMALL, rules=Rules(), setup=Setup(players=["red", "yellow"]))
    found = repair(board, handicap="red")
    assert (found.repaired, found.changed) == (True, ())
    assert found.before.shares["red"].high < 0.47
    again = play_games(found.project.start_position(), 4000, 99, bots=("racer", "normal"))
    assert again.shares["red"].rate == pytest.approx(0.5, abs=0.045)
    assert set(rules(found.project).changes) > set(rules(board).changes)
    assert json.loads(json.dumps(found.to_json()))["after"]["games"] == 10_000


def test_a_smaller_gap_gets_a_handicap_of_its_own():
    board = replace(SMALL, rules=Rules(), setup=Setup(players=["red", "yellow"]))
    found = repair(board, handicap="red", weaker_by="some")
    again = play_games(found.project.start_position(), 4000, 99, bots=("beginner", "normal"))
    assert found.repaired and found.before.shares["red"].high < 0.47
    assert again.shares["red"].rate == pytest.approx(0.5, abs=0.045)
    assert "Red then wins about" in found.headline and "fresh games" not in found.headline
    with pytest.raises(InputError, match="little, some or much"):
        repair(board, handicap="red", weaker_by="lots")


def test_a_handicap_needs_a_valid_design_and_a_team_that_plays():
    with pytest.raises(ConflictError, match=r"changes no hedge.*blue has no route"):
        repair(hedged(CLASSIC.layout, "D2 C3 B4"), handicap="red")
    with pytest.raises(InputError, match="not among the players"):
        repair(CLASSIC.with_players(["red", "blue"]), handicap="white")
