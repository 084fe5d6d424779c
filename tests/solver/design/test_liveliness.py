"""A playtest's qualities and seatings, and what it says of them."""

import pickle
from dataclasses import replace
from itertools import combinations

import pytest

import minotaurus
from minotaurus import InputError, Layout, Project, Rules, Space, playtest
from minotaurus.bots.playouts import Series
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import Fairness
from minotaurus.design.playtesting import try_seatings
from minotaurus.design.qualities import QUALITIES
from minotaurus.design.symmetry import alike_seats

QUICK = minotaurus.load("quick")
PLAIN_RACE = Project(
    layout=QUICK.layout.painted(dict.fromkeys(QUICK.layout.spaces("#"), ".")), rules=Rules(die=(3, 4, 5, 6, 4, 5))
)
OPEN_FOR_BLUE = replace(QUICK, layout=QUICK.layout.painted({at: "." for at in QUICK.layout.spaces("#") if max(at) < 8}))


def remarks(project, games=300, **options):
    return {remark.topic: remark for remark in playtest(project, games, **options).liveliness.remarks}


def test_taking_the_same_steps_in_another_order_is_no_decision():
    assert playtest(PLAIN_RACE, 200, players=["blue", "white"]).liveliness.standings["decisions"] == "worse"


def test_a_plain_race_is_dull_in_all_four_and_its_die_is_blamed_once():
    found = playtest(PLAIN_RACE, 1000)
    assert found.liveliness.headline == "It is duller than the classic, by all four measures."
    said = " ".join(found.to_json()["liveliness"])
    assert said.count("nothing can stop the leader") == 1 and "People play differently" in said
    for figure in map(found.to_json()["qualities"].get, QUALITIES):
        assert figure["low"] <= figure["value"] <= figure["high"] > figure["low"]


def test_the_classic_is_not_compared_with_itself_but_is_under_other_rules():
    classic = minotaurus.load("classic")
    assert not any("classic" in remark.text for remark in remarks(classic, 100).values())
    assert "(classic: " in remarks(replace(classic, rules=Rules(minotaur_steps=5)), 100)["skill"].text


def test_qualities_are_the_labyrinths_whatever_the_bots_or_the_handicap_and_change_no_game():
    plain = playtest(QUICK, 120, 3)
    helped = replace(QUICK, rules=replace(QUICK.rules, heroes_to_win_for={"red": 2}))
    for other in playtest(helped, 120, 3, workers=1), playtest(QUICK, 120, 3, bots="racer"):
        assert other.qualities == plain.qualities
    without = playtest(QUICK, 120, 3, qualities=False)
    assert (without.wins, without.traffic, without.qualities) == (plain.wins, plain.traffic, None)
    assert playtest(QUICK, 20).liveliness.remarks == ()


@pytest.mark.parametrize(("games", "bots"), [(10, "normal"), (337, "normal"), (30, "racer")])
def test_qualities_wait_until_they_are_read_and_are_then_the_same(monkeypatch, games, bots):
    narrow = minotaurus.load("single-file")
    at_once = playtest(narrow, games, bots=bots, max_turns=40, time_limit=600)
    played = []
    play = Series.play
    monkeypatch.setattr(Series, "play", lambda *given: played.extend(given[1]) or play(*given))
    later = playtest(narrow, games, bots=bots, max_turns=40)
    assert len(played) == games
    assert pickle.loads(pickle.dumps(later)).liveliness == at_once.liveliness
    assert games < 100 or at_once.liveliness.stuck.value > 0


def test_stuck_players_are_told_with_the_rule_or_the_place_that_holds_them_up():
    assert "hardly ever" in remarks(QUICK)["stuck"].text
    lucky = remarks(replace(QUICK, rules=Rules(leave_on=("6",))))["stuck"]
    assert lucky.standing == "worse" and "They wait for a 6" in lucky.text
    assert "Walls shut heroes in, most often" in remarks(minotaurus.load("single-file"), 100)["stuck"].text


def test_a_wing_that_leads_nowhere_is_found_unvisited():
    rows = ["r.........b", "...RTTB....", "...RTTB....", "...........", "#####.#####", *["." * 11] * 8]
    found = playtest(Project(layout=Layout(tuple(rows))), 200).liveliness
    assert Space(12, 0) in found.unvisited and Space(0, 1) not in found.unvisited
    assert found.remarks[-1].standing == "worse" and "The largest such part is" in found.remarks[-1].text


def test_only_a_symmetry_that_keeps_the_order_of_turns_makes_seats_alike():
    classic = minotaurus.load("classic").layout
    assert alike_seats(classic, classic.teams) == {frozenset(["blue", "white"]), frozenset(["red", "yellow"])}
    assert len(alike_seats(classic, ["blue", "red"])) == 1
    assert len(alike_seats(classic, classic.teams[:3])) == 3
    assert len(alike_seats(QUICK.layout, QUICK.layout.teams)) == 1
    assert len(alike_seats(QUICK.layout, ["blue", "red"])) == 2
    assert len(alike_seats(OPEN_FOR_BLUE.layout, ["blue", "white"])) == 2


def test_pooled_corners_can_still_be_favoured():
    def judged(*wins):
        shares = [Share(count, sum(wins)) for count in wins]
        by_order = dict.fromkeys(["first", "second", "third", "fourth"], Share(250, 1000))
        alike = frozenset([frozenset(["blue", "white"]), frozenset(["red", "yellow"])])
        return Fairness(dict(zip(QUICK.layout.teams, shares, strict=True)), by_order, 0, alike)

    assert judged(220, 230, 280, 270).kind == "even"
    assert judged(275, 225, 275, 225).kind == "too_few_games"
    assert judged(310, 190, 300, 200).favoured == "blue"


def test_every_seating_has_a_row_and_the_advice_avoids_the_favoured_corner():
    found = playtest(OPEN_FOR_BLUE, 400, seatings=True)
    teams = QUICK.layout.teams
    rows = found.to_json()["seatings"]
    assert [row["players"] for row in rows] == [list(it) for size in (2, 3, 4) for it in combinations(teams, size)]
    assert all(list(row["shares"]) == list(row["weak"]["shares"]) == row["players"] for row in rows)
    assert found.seatings.rows[-1].good == found.judgement
    assert found.seatings.rows[1].good == playtest(OPEN_FOR_BLUE, 400, players=["blue", "white"]).judgement
    with_two = found.seatings.advice[0]
    assert with_two.startswith("With two, play ") and "blue" not in with_two
    assert "With four, give blue to the weakest player." in found.seatings.advice
    assert with_two in minotaurus.rules(OPEN_FOR_BLUE, found.seatings).rules
    assert try_seatings(playtest(OPEN_FOR_BLUE, 400), 400).seatings == found.seatings
    with pytest.raises(InputError, match="seatings"):
        minotaurus.rules(OPEN_FOR_BLUE, True)


def test_seatings_that_are_alike_share_their_games_seat_for_seat():
    rows = {row.players: row.good for row in playtest(QUICK, 60, seatings=True).seatings.rows}
    assert rows["blue", "red"].by_team["blue"] == rows["blue", "yellow"].by_team["yellow"] != Share(30, 60)
    assert rows["blue", "red", "white"].by_team["red"] == rows["blue", "red", "yellow"].by_team["blue"]


def test_the_advice_on_a_plain_race_is_to_take_turns_at_starting():
    assert "take turns at starting" in playtest(PLAIN_RACE, 200, seatings=True).seatings.advice[-1]
    assert "It helps to start, so take turns at starting." in minotaurus.rules(PLAIN_RACE).rules


def test_without_games_the_card_advises_only_where_ways_home_differ():
    def advice(project):
        return [sentence for sentence in minotaurus.rules(project).rules if sentence.startswith("With two, play")]

    rows = ("b.........r", "....BTR....", "....YTW....", "...........", "...........", "...........", "...........")
    far = Project(layout=Layout((*rows, "y.........w")))
    assert advice(far) == ["With two, play blue against red: their ways home are equally long."]
    assert advice(QUICK) == []


def test_a_stopped_playtest_still_has_every_row():
    found = playtest(QUICK, 1_000_000, seatings=True, time_limit=0.2)
    assert found.stopped and len(found.seatings.rows) == 11
    assert found.seatings.rows[0].cells == ("-",) * 4 and "too few games" in found.seatings.advice[0]
