import json
from dataclasses import replace
from random import Random

import pytest

import minotaurus
from minotaurus import Project, Rules, Setup, check, load, playtest
from minotaurus.bots.playouts import Tally
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import (
    FIRST_ROUND,
    MOST_GAMES_TO_TELL,
    ORDINALS,
    Fairness,
    games_to_tell,
    judge,
    level_opening,
)
from minotaurus.design.reshaping import empty_board
from minotaurus.design.seatings import SeatingComparison, seatings_of
from minotaurus.work.control import Control

SMALL = Project(layout=empty_board(18, 18), rules=Rules(heroes_to_win=1))
TEAMS = "red", "blue", "white", "yellow"


def judged(wins, by_order=None):
    games = sum(wins)
    by_order = by_order or [games // len(wins)] * len(wins)
    return Fairness(
        {team: Share(count, games) for team, count in zip(TEAMS, wins, strict=False)},
        {place: Share(count, games) for place, count in zip(ORDINALS, by_order, strict=False)},
    )


@pytest.mark.parametrize(
    ("wins", "kind", "words"),
    [
        ((0, 0, 0, 0), "too_few_games", "Too few games to tell"),
        ((1, 0, 0, 0), "too_few_games", "Too few games to tell"),
        ((66, 36, 49, 49), "too_few_games", "Too few games to tell"),
        ((255, 245, 260, 240), "too_few_games", "Too few games to tell"),
        ((1020, 980, 1040, 960), "even", "The corners are even: each one wins about 25% of the games"),
        ((27_000, 23_000, 25_000, 25_000), "even", "The corners are even"),
        ((8960, 7680, 7680, 7680), "too_few_games", "The corners are nearly even, and too close to call: red's"),
        ((2930, 2350, 2360, 2360), "favoured", "Red's corner wins 29%"),
        ((2700, 2690, 2610, 2000), "favoured", "Red's corner wins 27% and yellow's 20%"),
        ((84, 36, 40, 40), "favoured", "Red's corner wins 42%"),
        ((5450, 4550), "favoured", "Red's corner wins 55%"),
    ],
)
def test_the_corners_are_even_or_favoured_or_the_games_cannot_tell(wins, kind, words):
    fairness = judged(wins)
    assert (fairness.kind, fairness.favoured) == (kind, "red" if kind == "favoured" else None)
    assert fairness.describe_corners().startswith(words)


@pytest.mark.parametrize(
    ("by_order", "kind", "words"),
    [
        ((2500, 2500, 2500, 2500), "even", "Moving first makes little or no difference."),
        ((3000, 2500, 2300, 2200), "even", "Moving first helps: the first player wins 30%"),
        ((7100, 2100, 600, 200), "first_mover", "But the game is not fair: whoever moves first wins 71%"),
        ((1900, 2000, 2100, 4000), "first_mover", "But the game is not fair: whoever moves fourth wins 40%"),
        ((3000, 3000, 3000, 1000), "first_mover", "But the game is not fair: whoever moves fourth wins 10%"),
        ((6500, 3500), "first_mover", "But the game is not fair: whoever moves first wins 65%"),
    ],
)
def test_even_corners_are_not_enough_where_the_order_of_play_decides(by_order, kind, words):
    fairness = judged([10_000 // len(by_order)] * len(by_order), by_order)
    assert (fairness.kind, fairness.corners_even) == (kind, True)
    assert fairness.describe_order().startswith(words)


def simulated(chances, random):
    """The default playtest of a board on which the corners have these true chances."""
    tally = Tally(minotaurus.Position.opening(SMALL.layout.painted({minotaurus.Space(3, 5): "#"}), SMALL.rules))
    while more := games_to_tell(tally) - tally.games:
        tally.add(Tally(tally.position, random.choices(range(4), chances, k=more), [40] * more))
    assert FIRST_ROUND <= tally.games <= MOST_GAMES_TO_TELL
    return judge(tally).kind


@pytest.mark.parametrize(
    ("lead", "verdicts"),
    [
        (0, {"even"}),
        (0.015, {"even"}),
        (0.024, {"even", "too_few_games"}),
        (0.037, {"favoured", "too_few_games"}),
        (0.05, {"favoured"}),
    ],
)
def test_the_default_games_tell_and_other_dice_do_not_contradict_them(lead, verdicts):
    random = Random(1)
    chances = [0.25 + lead, *[0.25 - lead / 3] * 3]
    assert {simulated(chances, random) for _ in range(20)} <= verdicts


def test_games_that_never_end_are_not_played_for_ever():
    endless = Tally(SMALL.start_position(), [-1] * FIRST_ROUND, [2000] * FIRST_ROUND)
    assert games_to_tell(endless) == FIRST_ROUND


HEAD_START = Setup(heroes={"red": (check(SMALL).teams["red"].route[-3], "start", "start")})


@pytest.mark.parametrize(
    ("project", "options", "cause"),
    [
        (replace(SMALL, rules=Rules(heroes_to_win_for={"red": 2})), {}, "Because of the handicap, red wins"),
        (replace(SMALL, setup=HEAD_START), {"from_position": True}, "Because of the head start, red wins"),
        (SMALL, {"bots": "racer,normal,normal"}, "the mix of bots"),
    ],
)
def test_unequal_terms_are_named_and_the_corners_judged_without_them(project, options, cause):
    result = playtest(project, **options)
    assert result.judgement == playtest(SMALL).judgement
    assert (result.fairness, result.favoured) == ("even", None)
    assert cause in result.verdict[0]
    assert "Without it, the corners are even" in result.verdict[0]
    assert json.loads(json.dumps(result.to_json()))["on_equal_terms"]["games"] == result.judgement.games


def test_one_target_for_all_or_for_a_team_that_sits_out_is_no_handicap():
    for_all = Rules(heroes_to_win_for=dict.fromkeys(TEAMS, 2))
    assert level_opening(SMALL.layout, for_all).rules == for_all
    assert playtest(replace(SMALL, rules=for_all), 10).on_equal_terms is None
    red_out = replace(SMALL, rules=Rules(heroes_to_win_for={"red": 1})).with_players(["blue", "white"])
    assert playtest(red_out, 10).on_equal_terms is None


def test_the_classic_game_takes_as_long_as_the_box_says_and_a_family_has_its_own_pace():
    classic = playtest(load("classic"), 500)
    assert 20 <= classic.minutes <= 30
    slow = playtest(load("classic"), 500, pace=60)
    assert slow.minutes == classic.turns_within(0.5) == slow.to_json()["minutes"]
    assert "at 60 seconds a turn" in " ".join(slow.verdict)
    assert slow.verdict == classic.at_pace(60).verdict


def test_a_change_that_tilts_a_pair_is_found_and_one_that_tilts_nothing_is_not():
    assert len(seatings_of(SMALL.layout)) == 6 + 4 + 1
    comparison = SeatingComparison(SMALL.layout, SMALL.rules, seatings_of(SMALL.layout)[:6], 1, Control())
    detour_for_blue = SMALL.layout.painted(dict.fromkeys([f"E{row}" for row in range(2, 15)], "#"))
    harms = comparison.harms(detour_for_blue, SMALL.rules)
    assert harms[0].size > 0.05
    assert "blue against" in str(harms[0])
    assert comparison.harms(replace(SMALL.layout, spare_walls=12), SMALL.rules) == []


def test_games_that_are_mostly_broken_off_give_no_verdict():
    result = minotaurus.playtest(minotaurus.load("quick"), seed=1, max_turns=12)
    assert result.unfinished > result.games / 4
    assert (result.fairness, result.games) == ("too_few_games", 1000)
    assert "not fair" not in " ".join(result.verdict)
    assert "Too many games were broken off" in " ".join(result.verdict)
