import re
from dataclasses import fields, replace

import pytest

import minotaurus
from minotaurus import Rules
from minotaurus.puzzles.fingerprints import fingerprint, tick_keys
from tests.solver.puzzles.examples import AMBUSH, BLOCK, on_classic

OTHER_VALUES = {
    "heroes_to_win": 3,
    "die": "1 2 3 4 5 6",
    "minotaur_steps": 5,
    "minotaur_jumps": True,
    "retrace": False,
    "exact_steps": False,
    "trap_heroes": False,
    "minotaurs": 2,
    "minotaur_exact_steps": False,
    "leave_on": [6],
    "pass_heroes": True,
    "home_blocks": False,
    "heroes_to_win_for": {"white": 3},
}
FIRST_RULES = {name: OTHER_VALUES[name] for name in list(OTHER_VALUES)[:7]}


def marks(project):
    return fingerprint(project.question()), tick_keys(project.question())[0]


def differ(one, other):
    return set(marks(one)).isdisjoint(marks(other))


@pytest.mark.parametrize("rule", [field.name for field in fields(Rules)])
def test_another_house_rule_makes_another_puzzle(rule):
    assert differ(BLOCK, replace(BLOCK, rules=Rules(**{rule: OTHER_VALUES[rule]})))


@pytest.mark.parametrize("feature", [{"passages": ["B16/AE16"]}, {"shelters": ["K12"]}])
def test_so_does_a_feature_of_the_board(feature):
    assert differ(BLOCK, replace(BLOCK, layout=replace(BLOCK.layout, **feature)))


def test_the_same_rules_said_otherwise_do_not():
    rules = Rules(
        heroes_to_win=2, die="wall minotaur 6 5 4 3", minotaur_exact_steps=True, heroes_to_win_for={"blue": 1}
    )
    assert marks(BLOCK) == marks(replace(BLOCK, rules=rules))


def test_the_direction_of_walls_counts():
    across, down = (on_classic(red="S15: 4", blue=":", walls=w) for w in ("S16/T16 S17/T17", "S16/S17 T16/T17"))
    assert differ(across, down)


@pytest.mark.parametrize("change", [{"target": "white"}, {"opponents": "helping"}])
def test_the_task_counts(change):
    assert differ(AMBUSH, replace(AMBUSH, puzzle=replace(AMBUSH.puzzle, **change)))


@pytest.mark.parametrize(
    ("project", "stored"),
    [
        (minotaurus.load("puzzles/ariadne"), "dd02eefd427821e2"),
        (minotaurus.load("puzzles/full-house"), "2ef1b136f08a382d"),
        (minotaurus.load("puzzles/horns"), "3149f3e536318a4b"),
        (minotaurus.load("puzzles/icarus"), "f255f79b188cd43c"),
        (replace(AMBUSH, rules=Rules(**FIRST_RULES)), "22fa6a2e19bea484"),
    ],
)
def test_ticks_that_the_first_release_stored_still_count(project, stored):
    assert stored in tick_keys(project.question())


def test_an_old_tick_is_not_for_the_same_position_under_a_family_rule():
    family = replace(BLOCK, rules=Rules(pass_heroes=True))
    assert set(tick_keys(BLOCK.question())).isdisjoint(tick_keys(family.question()))


@pytest.mark.parametrize(
    ("stored", "grade"),
    [("difficulty = 4", 4), ("difficulty = 4\ngrade = 2", 2), ("grade = 2\ndifficulty = 4", 2)],
)
def test_a_stored_difficulty_is_the_grade_unless_one_is_given(stored, grade, tmp_path):
    original = minotaurus.load("puzzles/ariadne")
    path = tmp_path / "stored.toml"
    path.write_text(re.sub(r"(?m)^grade = \d", stored, original.source.decode()), encoding="utf-8")
    project = minotaurus.load(path)
    assert project.puzzle == replace(original.puzzle, grade=grade)
    assert tick_keys(project.question()) == tick_keys(original.question())
    for edited in grade, 5, None:
        opened = minotaurus.load(path)
        minotaurus.save(replace(opened, name="Renamed", puzzle=replace(opened.puzzle, grade=edited)), path)
        assert minotaurus.load(path).puzzle.grade == edited
