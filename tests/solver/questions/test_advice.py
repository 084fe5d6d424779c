import json
import pickle
import threading
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus import InputError, Layout, Move, Position, Question, Rules, advise, recap
from minotaurus.explain.reasons import reason, turn_in_words
from minotaurus.questions.estimates import estimate
from minotaurus.work.control import Control

GAMES = Path(__file__).parents[2] / "games"
MIDDLE_GAME = minotaurus.load(GAMES / "free-capture.toml").position()
SHORT_GAME = minotaurus.load(GAMES / "short-game.toml")
LANES = Layout.from_grid(
    """
    r.........RR
    ######T#####
    b.........BB
    ############
    """,
    spare_walls=0,
)


def lanes(red="start", blue="start", **rules):
    opening = Position.opening(LANES, Rules(heroes_to_win=1, **rules), ["red", "blue"])
    return replace(opening, heroes={"red": [red, "start", "start"], "blue": [blue, "start", "start"]})


def timeless(result):
    return replace(result, seconds=0)


def test_the_interval_holds_a_chance_that_is_known_exactly():
    # Each needs any number, so red, who rolls first, wins 2/3 / (1 - 1/9) of the games.
    position = lanes("J1", "J3", die=(3, 4, 5, 6, "wall", "wall"))
    advices = [advise(position, playouts=200, seed=seed, workers=1) for seed in range(40)]
    assert sum(it.shares["red"].low <= 0.75 <= it.shares["red"].high for it in advices) >= 36
    # So many plain playouts would leave 12 points.
    assert all(it.shares["red"].high - it.shares["red"].low < 0.06 for it in advices)
    assert all(sum(chance.share for chance in it.shares.values()) == pytest.approx(1) for it in advices)
    assert not advices[0].proved
    assert "Estimated" in advices[0].summary
    assert "normal bot" in advices[0].summary


def test_a_free_capture_is_best_and_says_why():
    advice = advise(MIDDLE_GAME, "minotaur", playouts=72)
    capture = next(move for move in advice.moves if str(move.move) == "P11-L11")
    assert (capture.rank, capture.reason) == (1, "captures blue, who was 7 steps from home")
    assert {move.move for move in advice.moves} == set(MIDDLE_GAME.legal_moves("minotaur"))
    shares = [move.chance.share for move in advice.moves]
    assert shares == sorted(shares, reverse=True)
    assert advice.shares["red"] == advice.moves[0].chance
    assert advice.playouts == 72
    assert advice.moves[-1].rank > 1


def test_advice_follows_the_seed_whatever_the_workers():
    one, two = (timeless(advise(MIDDLE_GAME, "wall", playouts=60, seed=3, workers=workers)) for workers in (1, 3))
    assert one == two == pickle.loads(pickle.dumps(one))
    assert one.considered_all and not one.every_move
    assert all(MIDDLE_GAME.play("wall", move.move) for move in one.moves)
    assert advise(MIDDLE_GAME, "wall", playouts=60, seed=4).moves != one.moves


def test_moves_that_cannot_be_told_apart_share_a_rank():
    field = Layout.from_grid("..r..\n.....\n.....\n.....\n..R..\n#T###\nb...B", spare_walls=0)
    advice = advise(Position.opening(field, Rules(heroes_to_win=1, die=(1, 1, 1, 2, 2, 2)), ["red", "blue"]), 1)
    ranks = {str(move.move): move.rank for move in advice.moves}
    assert ranks == {"start-C2": 1, "start-B1": 2, "start-D1": 2}


def test_the_best_opening_is_the_same_under_every_seed():
    opening = minotaurus.load("classic").position(players=["red", "yellow"])
    advices = [advise(opening, 4, seed=seed, playouts=36) for seed in range(4)]
    assert len({advice.moves[0].move for advice in advices}) == 1
    assert len({advice.moves[0].chance for advice in advices}) == 4
    shown = Counter(move.rank for move in advices[0].shown)
    assert max(shown.values()) == 2 < max(Counter(move.rank for move in advices[0].moves).values())


def test_a_winning_move_is_proved():
    advice = advise(lanes("H1", "J3"), 4)
    assert (advice.moves[0].reason, advice.moves[0].chance.proved, advice.proved) == ("wins the game", True, True)
    assert advice.to_json()["shares"]["blue"] == {"share": 0, "low": 0, "high": 0, "proved": True}
    assert all((move.rank == 1) == (move.reason == "wins the game") for move in advice.moves)


def test_the_solver_proves_a_win_that_no_roll_can_spoil_and_no_other():
    numbers = (3, 3, 4, 4, 5, 6)
    assert advise(lanes("E1", "start", die=numbers)).summary == "Proved: red wins, whatever is rolled."
    assert advise(lanes("start", "J3", die=numbers), 3).moves[0].chance == minotaurus.Outlook(0, 0, 0, proved=True)
    assert not advise(lanes("D1", "B3", die=numbers), playouts=50).proved
    assert not advise(lanes("J1", "start"), playouts=50).proved


def test_a_finished_game_and_a_roll_with_no_move():
    assert advise(lanes("K1"), 4).summary == "Proved: red has won."
    advice = advise(lanes(), "wall", playouts=20)
    assert [str(move.move) for move in advice.moves] == ["pass"]


def test_a_time_limit_alone_sharpens_until_then():
    cancel, reports = threading.Event(), set()

    def watch(progress):
        reports.add(progress.message)
        if len(reports) > 8:
            cancel.set()

    position = lanes("H1", "G3")
    advice = advise(position, time_limit=600, progress=watch, cancel=cancel)
    assert advice.stopped_by == "cancel"
    assert advice.playouts > advise(position).playouts


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"roll": "?"}, "face of a die"), ({"playouts": 0}, "playouts must"), ({"seed": "x"}, "seed must")],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        advise(MIDDLE_GAME, **options)


@pytest.mark.parametrize(
    ("roll", "move", "told", "why"),
    [
        ("5", "X11-S11", "Red walks a hero to S11.", "goes 5 steps forward, with 5 to go, but in the Minotaur's reach"),
        ("4", "X11-X11", "Red waits on X11.", "waits, with 10 to go, but in the Minotaur's reach"),
        ("3", "start-AB3", "Red brings a hero out to AB3.", "brings a hero out, with 22 to go"),
        ("wall", "spare-N21/O21", "Red puts a spare wall on N21/O21.", "costs yellow 2 steps"),
        ("wall", "spare-B16/C16", "Red puts a spare wall on B16/C16.", "lengthens nobody's way yet"),
        (
            "minotaur",
            "P11-X11",
            "Red captures its own hero on X11.",
            "captures red's own hero, who was 10 steps from home",
        ),
        (
            "minotaur",
            "P11-L15",
            "Red sends the Minotaur to L15.",
            "takes the Minotaur away from red's own hero and threatens blue, who is 7 steps from home",
        ),
    ],
)
def test_moves_in_words(roll, move, told, why):
    assert turn_in_words(MIDDLE_GAME, MIDDLE_GAME.turn(roll, move)) == told
    assert reason(MIDDLE_GAME, roll, MIDDLE_GAME.action_of(roll, move)) == why


def test_a_minotaur_that_stands_in_the_way_says_so():
    position = lanes("start", "B3", minotaur_steps=1)
    why = reason(position, "minotaur", position.action_of("minotaur", "temple-G3"))
    assert why == "blocks blue's way altogether"


def test_a_recap_has_every_turn_and_its_causes_add_up():
    result = recap(SHORT_GAME, playouts=12)
    assert [str(turn.turn) for turn in result.turns] == list(map(str, SHORT_GAME.moves))
    assert result.turns[-1].shares[result.winner].proved
    assert result.turning_points
    for team, causes in result.causes.items():
        assert sum(cause.mean for cause in causes) == pytest.approx((team == result.winner) - result.start[team].share)
        own = [turn for turn in result.turns if turn.turn.team == team]
        assert causes.own_choices.mean == pytest.approx(-sum(turn.cost + turn.slip for turn in own))
    assert 0 < result.die_share <= 1
    assert result.summary.startswith(result.verdict) and "luck" in result.verdict
    assert timeless(recap(SHORT_GAME, playouts=12, workers=1)) == timeless(pickle.loads(pickle.dumps(result)))
    assert json.loads(json.dumps(result.to_json()))["turning_points"] == list(result.turning_points)


def test_only_a_cost_beyond_the_noise_is_a_mistake():
    def game(*moves):
        return replace(minotaurus.files.project.as_project(lanes("H1", "G3")), moves=moves)

    (missed_win,) = recap(game("red 3 H1-E1"), playouts=200).turns
    assert (missed_win.better, missed_win.better_reason) == (Move.parse("H1-K1"), "wins the game")
    assert missed_win.loss.low > 0.4
    lost = recap(game("red 3 H1-E1", "blue 4 G3-K3"), playouts=36)
    assert lost.summary.startswith("Blue played better")
    assert lost.causes["red"].own_choices.mean == -lost.turns[0].cost
    assert lost.causes["blue"].others_choices.mean == pytest.approx(lost.turns[0].cost)
    # A wall has nowhere to go, and on a 1 the best is a step forward.
    blameless = recap(game("red wall pass", "blue 1 G3-H3", "red 3 H1-K1"), playouts=200)
    assert [(turn.better, turn.cost) for turn in blameless.turns] == [(None, 0)] * 3


def test_a_stopped_recap_still_has_every_turn_and_accuses_nobody():
    cancel = threading.Event()
    result = recap(SHORT_GAME, playouts=6, cancel=cancel, progress=lambda it: "judging" in it.message and cancel.set())
    assert (result.stopped_by, len(result.turns), result.playouts) == ("cancel", len(SHORT_GAME.moves), 6)
    assert not result.mistakes
    assert not result.causes
    assert "stopped" in result.summary


def test_a_recap_needs_a_game():
    with pytest.raises(InputError, match="no saved game"):
        recap(minotaurus.load("classic"))


def test_an_estimate_plays_the_questions_rolls():
    question = Question(lanes("E1", "E3"), "red", {"red": "? 3", "blue": "3"})
    found = estimate(question, Control(), playouts=1200)
    assert found.share.low < 4 / 6 < found.share.high
    assert [turn.team for turn in found.line] == ["red", "blue", "red"]
    assert "not a proof" in found.summary

    known = Question(lanes("E1", "E3"), "red", {"red": "3 3", "blue": "3"})
    moves = estimate(known, Control(), known.position.legal_moves(3), playouts=30).moves
    assert {str(move): share.rate for move, share in moves.items() if share.rate} == {"E1-H1": 1}


@pytest.mark.parametrize(("opponents", "share"), [("best", 0), ("helping", 1)])
def test_in_an_estimate_the_others_oppose_or_help(opponents, share):
    race = Question(lanes("E1", "H3"), "red", {"red": "3 3", "blue": "3"}, opponents=opponents)
    hunted = replace(lanes("start", "E3", minotaur_steps=3), minotaurs=["H3"], to_move="blue")
    hunt = Question(hunted, "red", {"red": "minotaur", "blue": "1"}, goal="capture", opponents=opponents)
    assert [estimate(question, Control(), playouts=40).share.rate for question in (race, hunt)] == [share] * 2
