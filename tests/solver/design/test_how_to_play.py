import random
import re
from dataclasses import fields, replace

import pytest

import minotaurus
from minotaurus import Rules, Setup
from minotaurus.board.layout import Terrain
from minotaurus.design.how_to_play import rule_changes
from minotaurus.files.rule_settings import read_settings, with_settings
from tests.solver.random_boards import random_position, some_family_rules

CLASSIC = minotaurus.load("classic")
CHANGES = {
    "heroes_to_win=3": ["The first player to get 3 heroes home wins."],
    "die=6,6,8,wall,wall,minotaur": ["the 3 counts as a 6, the 4 counts as an 8 and the 5 counts as a wall."],
    "minotaur_steps=5": ["The Minotaur takes exactly 5 steps"],
    "minotaur_jumps=true": ["The Minotaur may hop over hedges."],
    "retrace=false": ["No turning back"],
    "exact_steps=false": ["The Minotaur takes up to 8 steps", "A hero need not take all its steps."],
    "trap_heroes=false": ["A wall may never shut a hero in."],
    "minotaurs=3": ["There are 3 Minotaurs"],
    "minotaur_exact_steps=false": ["The Minotaur takes up to 8 steps"],
    "leave_on=6,5,12": ["only if you roll a 5 or a 6, even after it was caught"],
    "pass_heroes=true": ["A hero may walk through other heroes"],
    "home_blocks=false": ["A hero that is home is in nobody's way."],
    "heroes_to_win_for.red=3": ["Red must get 3 heroes home to win."],
    "passages=AE16/B16,P2/P31": ["number 1 joins P2 and P31; number 2 joins B16 and AE16", "in a single step"],
    "shelters=K12": ["A hero is safe in the shelter on K12."],
}


def under(*settings, players=None):
    project = with_settings(CLASSIC, read_settings(settings))
    return minotaurus.rules(project.with_players(players) if players else project)


def test_the_classic_game_differs_in_nothing():
    how = under()
    assert (how.changes, how.summary) == ((), "Played by the rulebook.")
    assert [section.faces for section in how.sections if section.faces] == [
        ("3", "4", "5", "6"),
        ("wall",),
        ("minotaur",),
    ]


def test_every_rule_and_feature_has_its_words():
    named = {re.split("[.=]", setting)[0] for setting in CHANGES}
    assert named == {rule.name for rule in fields(Rules)} | set(Terrain._field_defaults)


@pytest.mark.parametrize("setting", CHANGES)
def test_a_change_is_marked_and_nothing_else(setting):
    how = under(setting)
    assert len(how.changes) == len(CHANGES[setting])
    assert all(wanted in said for wanted, said in zip(CHANGES[setting], how.changes, strict=True))
    assert set(how.changes) <= set(how.rules)


@pytest.mark.parametrize(
    ("settings", "players"),
    [
        (["die=minotaur,wall,6,5,4,3"], None),
        (["leave_on=3,4,5,6"], None),
        (["minotaur_exact_steps=true"], None),
        (["heroes_to_win=2"], ["red", "blue"]),
        (["heroes_to_win_for.red=2"], ["red", "blue"]),
        (["heroes_to_win_for.white=3"], ["red", "blue"]),
    ],
)
def test_a_rule_that_changes_nothing_is_no_change(settings, players):
    assert under(*settings, players=players).changes == ()


def test_a_card_for_the_box_holds_for_any_number_of_players():
    assert "With 2 players, the first to get 2 heroes home wins." in " ".join(under().rules)
    assert under("heroes_to_win=1").changes == ("The first player to get 1 hero home wins.",)
    assert under("heroes_to_win_for.red=1").changes == ("Red always needs 1 hero home to win.",)
    assert under("heroes_to_win_for.red=1", players=["red", "blue"]).changes == ("Red needs only 1 hero home to win.",)


def test_a_number_that_no_player_needs_is_not_said():
    how = under("heroes_to_win_for=red:1,blue:3", players=["red", "blue"])
    assert "2 heroes" not in " ".join([*how.rules, *minotaurus.Question(how.position).assumptions])
    assert "1 for red and 3 for blue" in " ".join(minotaurus.Question(how.position).assumptions)


def test_it_does_not_contradict_a_change():
    said = " ".join(under("exact_steps=false", "retrace=false", "pass_heroes=true", "minotaur_jumps=true").rules)
    for rulebook in ["exactly", "every step", "walk back", "cannot step on another hero", "green spaces only"]:
        assert rulebook in " ".join(under().rules)
        assert rulebook not in said


def test_a_head_start_is_told():
    setup = Setup(heroes={"red": ["start", "Z3", "Y3"]}, minotaurs=["K12"], to_move="red", walls=CLASSIC.layout.walls)
    how = minotaurus.rules(replace(CLASSIC, setup=setup))
    assert how.changes == (
        "Red has a head start, and begins with 2 heroes on Y3 and Z3.",
        "The Minotaur begins outside the temple, on K12.",
    )
    assert "Take turns in this order: red, white, yellow, blue." in how.rules


def test_a_puzzle_is_told_only_what_its_rolls_need():
    position = under("die=3,4,5,6,6,6", "minotaur_steps=5", "trap_heroes=false").position
    assert rule_changes(position) == ("The die is different: the wall counts as a 6 and the Minotaur counts as a 6.",)
    assert rule_changes(position, ["minotaur", "4"]) == ("The Minotaur takes exactly 5 steps, on green spaces only.",)
    assert rule_changes(position, ["?"]) == rule_changes(position)
    assert "a 5 or a 6" in rule_changes(under("leave_on=5,6").position, ["4", "5"])[0]


def test_any_game_is_told_in_short_sentences_without_keys():
    rng = random.Random(1)
    for _ in range(40):
        how = minotaurus.rules(random_position(rng, variations=some_family_rules(rng)))
        assert len(set(how.rules)) == len(how.rules)
        for sentence in re.split(r"(?<=[.:;]) |, (?=the \S+ counts)", " ".join(how.rules)):
            assert len(sentence.split()) <= 24 and not re.search(
                r"_|None|True|\b1 \w+s\b(?<!joins)(?<!begins)", sentence
            )
