import json
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest

from minotaurus import (
    IllegalMoveError,
    InputError,
    InvalidPositionError,
    Layout,
    Project,
    Rules,
    Setup,
    Space,
    bot_move,
    playtest,
)
from minotaurus.bots.shares import Share

FAIR = Project(
    layout=Layout.from_grid(
        """
        r............b
        ..##......##..
        .....RTTB.....
        .....RTTB.....
        ..##......##..
        ..............
        """,
        spare_walls=2,
    ),
    rules=Rules(heroes_to_win=1),
)
LOPSIDED = replace(
    FAIR,
    layout=Layout.from_grid(
        """
        r.......................
        ..##..##..##....##...b..
        ...............RTTB.....
        ...............RTTB.....
        ..##..##..##....##......
        ........................
        """,
        spare_walls=2,
    ),
)


def timeless(result):
    return replace(result, seconds=0)


def test_it_finds_the_favoured_corner_of_a_lopsided_board():
    result = playtest(LOPSIDED, 80, workers=1)
    assert result.favoured == "blue"
    assert result.verdict[0].startswith("Blue's corner wins")
    assert result.verdict[0].endswith("blue's route is 13 steps shorter.")


def test_it_tells_moving_first_from_the_corner():
    result = playtest(replace(FAIR, rules=Rules(heroes_to_win=1, die=(6,) * 6)), 80, workers=1)
    assert result.favoured is None
    assert result.wins == {"red": 40, "blue": 40}
    assert result.by_order["first"].wins == 80
    assert (result.fairness, result.fair) == ("first_mover", False)
    assert "not fair: whoever moves first wins 100%" in result.verdict[0]


def test_the_result_is_the_same_for_any_workers_and_any_executor():
    alone = timeless(playtest(FAIR, 30, seed=7, workers=1))
    assert timeless(playtest(FAIR, 30, seed=7, workers=2)) == alone
    with ThreadPoolExecutor(3) as threads:
        assert timeless(playtest(FAIR, 30, seed=7, executor=threads)) == alone
        assert threads.submit(int).result() == 0
    assert playtest(FAIR, 30, seed=8, workers=1).traffic != alone.traffic


def test_the_figures_add_up():
    result = playtest(FAIR, 60, workers=1)
    assert sum(result.wins.values()) + result.unfinished == result.games == 60
    assert sum(bar.games for bar in result.histogram) == len(result.lengths)
    assert all(sum(bar.low <= turns <= bar.high for turns in result.lengths) == bar.games for bar in result.histogram)
    assert {FAIR.layout[space] for space in result.traffic} == set(".RB")
    assert {FAIR.layout[space] for space in result.captures} == {FAIR.layout[space] for space in result.walls} == {"."}
    assert json.loads(json.dumps(result.to_json()))["wins"] == result.wins


def test_games_cut_off_at_the_cap_are_reported():
    result = playtest(FAIR, 10, max_turns=1, workers=1)
    assert result.unfinished == 10
    assert result.verdict[-1].startswith("10 of 10 games had no winner after 1 turn;")


def test_games_that_drag_are_called_so():
    result = playtest(FAIR, 20, workers=1)
    assert "drag" not in " ".join(result.verdict)
    assert "drag" in " ".join(replace(result, lengths=tuple(20 * turns for turns in result.lengths)).verdict)


def test_a_cancel_gives_the_games_played_so_far():
    cancel, fractions = threading.Event(), []

    def watch(progress):
        if progress.fraction:
            fractions.append(progress.fraction)
            cancel.set()

    result = playtest(FAIR, 10_000, workers=1, progress=watch, cancel=cancel)
    assert result.stopped
    assert result.stopped_by == result.to_json()["stopped_by"] == "cancel"
    assert result.games / 10_000 == fractions[0]


def test_one_worker_stops_inside_a_game():
    # Heroes need a 1 to get anywhere, and the Minotaur reaches the whole board.
    endless = replace(FAIR, rules=Rules(die=(1, *["minotaur"] * 5), minotaur_steps=16, heroes_to_win=2))
    result = playtest(endless, 1000, max_turns=1_000_000, workers=1, time_limit=0.3)
    assert result.stopped_by == "time_limit"
    assert result.seconds < 30


def test_wilson_interval():
    share = Share(25, 100)
    assert (share.low, share.high) == pytest.approx((0.1755, 0.3430), abs=1e-4)
    assert str(share) == "25% (18 to 34%)"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"bots": ["racer"] * 3}, "for 2 seats"),
        ({"workers": 0}, "number of workers"),
        ({"bots": 3}, "names or functions"),
        ({"pace": 0}, "pace must be"),
        ({"pace": "slow"}, "pace must be"),
        ({"pace": float("nan")}, "pace must be"),
        ({"seed": None}, "seed must be"),
        ({"executor": 2}, "executor must be"),
        ({"versus": "easy"}, "versus must be"),
        ({"players": ("red", "green")}, "green"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        playtest(FAIR, **options)


def test_games_that_nobody_can_win_are_refused():
    with pytest.raises(InputError, match="no face of the die"):
        playtest(replace(FAIR, rules=Rules(die=("wall",) * 6)))
    with pytest.raises(InvalidPositionError, match="room for the 3 heroes"):
        playtest(replace(FAIR, rules=Rules(heroes_to_win=3)))
    assert playtest(replace(FAIR, rules=Rules(heroes_to_win=3, home_blocks=False)), 4).unfinished == 0
    with pytest.raises(InputError, match="leave its starting block"):
        playtest(replace(FAIR, rules=Rules(leave_on=[12])))
    fenced = FAIR.layout.painted({Space(row, 1): "#" for row in range(6)})
    with pytest.raises(InvalidPositionError, match="red has no route"):
        playtest(replace(FAIR, layout=fenced))


def test_the_traffic_on_a_symmetric_board_has_no_drift():
    grid = ["r" + "." * 11, *["." * 12] * 4, "....RRTT....", "....TTBB....", *["." * 12] * 4, "." * 11 + "b"]
    race = Project(layout=Layout(tuple(grid)), rules=Rules(die=(3,) * 6))
    traffic = playtest(race, 200, workers=1).traffic
    assert traffic[Space(0, 1)] == pytest.approx(traffic[Space(11, 10)], rel=0.2)


def test_another_process_plays_the_same_games():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert timeless(playtest(FAIR, 30, seed=7, executor=pool)) == timeless(playtest(FAIR, 30, seed=7))


def test_a_position_is_played_from_or_said_to_be_ignored():
    ahead = replace(FAIR, setup=Setup(heroes={"blue": ["J3", "start", "start"]}, to_move="blue"))
    ignored, played = playtest(ahead, 200), playtest(ahead, 200, from_position=True)
    assert ignored.wins == playtest(FAIR, 200).wins
    assert "position was ignored" in ignored.verdict[-1]
    assert played.verdict[0].startswith("Because of the head start, blue wins")
    assert played.on_equal_terms == ignored.judgement
    assert played.by_order["first"] == played.by_team["blue"]
    assert not played.position_ignored
    assert not playtest(replace(FAIR, setup=Setup(to_move="blue")), 1).position_ignored


def test_two_sets_of_rules_side_by_side():
    handicap = replace(FAIR.rules, heroes_to_win_for={"red": 2})
    result = playtest(FAIR, 450, versus=handicap)
    assert timeless(replace(result, versus=None)) == timeless(playtest(FAIR, 450))
    assert timeless(result.versus) == timeless(playtest(replace(FAIR, rules=handicap), 450))
    assert result.comparison[0] == "The other rules: heroes_to_win_for.red=2."
    assert "games are longer" in result.comparison[1]
    assert "blue wins" in result.comparison[2]
    assert result.versus.verdict[0].startswith("Because of the handicap, blue wins")
    same = playtest(FAIR, 100, versus=FAIR.rules).comparison
    assert ("about as long" in same[1], same[2]) == (True, "No team's share of the wins clearly changes.")


def test_findings_grow_while_it_runs():
    cancel, seen = threading.Event(), set()

    def watch(progress):
        if progress.findings:
            seen.add(progress.findings.games)
        if len(seen) > 1:
            cancel.set()

    result = playtest(FAIR, 1_000_000, progress=watch, cancel=cancel)
    assert 0 < min(seen) < max(seen) <= result.games


def test_a_bot_can_be_any_function():
    rolls = []

    def dawdler(position, roll):
        rolls.append(roll)
        return str(position.legal_moves(roll)[0])

    result = playtest(FAIR, 12, bots=[dawdler, "normal"], max_turns=60)
    assert result.by_bot["normal"].wins > result.by_bot["dawdler"].wins
    assert set(rolls) == set(FAIR.rules.die)
    assert result.traffic
    twins = playtest(FAIR, 2, bots=[lambda *asked: bot_move(*asked), lambda *asked: bot_move(*asked, "racer")])
    assert list(twins.by_bot) == ["lambda 1", "lambda 2"]


def test_a_function_that_cheats_or_never_ends_is_stopped():
    with pytest.raises(IllegalMoveError, match="the bot lambda played start-N6"):
        playtest(FAIR, 5, bots=lambda position, roll: "start-N6")
    with pytest.raises(InputError, match="must be one of position"):
        playtest(FAIR, 5, bots=lambda position, roll: None)
    stuck = replace(FAIR, rules=Rules(die=(2,) * 6, heroes_to_win=1))

    def waiter(position, roll):
        moves = position.legal_moves(roll)
        return next((move for move in moves if move.origin == move.destination), moves[0])

    assert playtest(stuck, 1, bots=waiter, max_turns=1_000_000, time_limit=0.2).stopped_by == "time_limit"
