import random
from dataclasses import replace

import pytest

import minotaurus
from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import play_games
from minotaurus.design import yardstick
from minotaurus.design.qualities import QUALITIES, Estimate, Qualities, QualityGames
from minotaurus.game.position import Position
from minotaurus.game.rules import Rules
from minotaurus.work.control import Control

CLASSIC = minotaurus.load("classic")
EMPTY_FIELD = Position.opening(
    Layout(tuple(row.replace("#", ".").replace("|", ".").replace("=", ".") for row in CLASSIC.layout.rows)),
    Rules(die=(3, 4, 5, 6, 4, 5)),
)


def played(opening, games, seed=1, workers=None):
    measure = QualityGames(opening, seed)
    assert measure.play(games, Control(), workers=workers)
    return measure


def test_watching_changes_no_game_and_games_can_be_added():
    opening = minotaurus.load("quick").position()
    in_steps = played(opening, 20, workers=1)
    in_steps.play(60, Control(), workers=2)
    unwatched = play_games(opening, 60, 1)
    assert (in_steps.tally.winners, in_steps.tally.turns) == (unwatched.winners, unwatched.turns)
    assert [story.turns for story in in_steps.tally.stories] == unwatched.turns
    assert in_steps.qualities == played(opening, 60).qualities


def test_a_plain_race_is_worse_than_the_classic_in_all_four():
    standings = played(EMPTY_FIELD, 200).qualities.compared_with(yardstick.classic_for(EMPTY_FIELD).qualities)
    assert standings == dict.fromkeys(QUALITIES, "worse")


def test_the_interval_of_a_ratio_covers_the_truth_though_turns_of_a_game_are_alike():
    luck = random.Random(1)
    covered = 0
    for _ in range(400):
        turns = [luck.randint(5, 15) for _ in range(100)]
        counts = [each if luck.random() < 0.3 else 0 for each in turns]
        estimate = Estimate.of_ratio(counts, turns, most=1)
        covered += estimate.low <= 0.3 <= estimate.high
    assert 0.92 <= covered / 400 <= 0.98


def test_what_was_never_seen_still_has_an_interval():
    estimate = Estimate.of_ratio([0] * 50, [2] * 50, most=1)
    assert estimate.low == estimate.value == 0 < estimate.high < 0.05
    assert Estimate.of_ratio([], [], most=1) == Estimate(0, 0, 1)


def test_a_labyrinth_beats_another_if_better_in_one_quality_and_worse_in_none():
    usual = Qualities(*[Estimate(0.5, 0.47, 0.53)] * 4)
    livelier = replace(usual, comebacks=Estimate(0.56, 0.53, 0.59), skill=Estimate(0.47, 0.44, 0.5))
    assert list(livelier.compared_with(usual).values()) == ["better", "level", "level", "level"]
    assert livelier.beats(usual)
    assert not usual.beats(usual)
    assert not replace(livelier, decisions=Estimate(0.4, 0.37, 0.43)).beats(usual)


@pytest.mark.parametrize("kind", yardstick.SEATINGS)
def test_the_stored_figures_are_the_classics(kind):
    stored = yardstick.classic_for(CLASSIC.position(yardstick.SEATINGS[kind]))
    measured = yardstick.measure_classic(kind, games=500)
    for name in QUALITIES:
        assert abs(measured.qualities[name].errors_above(stored.qualities[name])) < 3, name
    assert abs(measured.stuck.errors_above(stored.stuck)) < 3
    assert abs(measured.median_turns - stored.median_turns) <= 5
