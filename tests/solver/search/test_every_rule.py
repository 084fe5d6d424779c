"""The solver is right under every rule and feature, and under one that it has never heard of."""

from collections import Counter
from dataclasses import fields, replace

import pytest

from minotaurus import Rules
from minotaurus.board.layout import Layout, Terrain
from minotaurus.game import engine
from minotaurus.search import shortcuts
from tests.solver.random_boards import FEATURES, OTHER_VALUES
from tests.solver.search.trials import compare_chances, compare_turns, question_for

VARIATIONS = [*(rule.name for rule in fields(Rules)), *Terrain._field_defaults]


def test_every_field_of_a_layout_is_terrain_or_walls():
    assert {field.name for field in fields(Layout)} == {*Terrain._fields, "walls", "spare_walls"}


def compared(variations):
    seen = Counter()
    for seed in range(14):
        for kind in ("best", "best", "alone", "helping")[seed % 2 :: 2]:
            seen += compare_turns(seed, kind, "crowded", 4000, variations)
    for seed in range(4):
        seen += compare_chances(seed, "best", "crowded", 4000, variations)
    assert seen["compared"] > 15 and seen["yes"] and seen["no"]
    return seen


@pytest.mark.parametrize("name", VARIATIONS)
def test_the_solver_agrees_with_the_brute_force_under(name):
    assert name in OTHER_VALUES | FEATURES, f"give {name} values to try, in tests/solver/random_boards.py"
    positions = [question_for(seed, "best", "crowded", variations=[name]).position for seed in range(5)]
    assert any(name in position.engine.tables.variations for position in positions)
    compared([name])


def test_shortcuts_list_only_rules_that_exist():
    listed = [value for value in vars(shortcuts).values() if isinstance(value, shortcuts.Shortcut)]
    assert listed and all(shortcut.sound_under <= set(VARIATIONS) for shortcut in listed)


@pytest.fixture
def leaping_heroes(monkeypatch):
    """A rule in the engine alone, which breaks what every shortcut assumes: each hero's move has three more steps."""
    compile_rules, walk = engine.compile_rules, engine.Engine.walk

    def leap(self, state, piece, roll):
        usual = walk(self, state, piece, roll)
        return usual if roll == "minotaur" else usual._replace(steps=usual.steps + 3)

    def with_leaps(*arguments):
        tables = compile_rules(*arguments)
        return replace(tables, variations=tables.variations | {"leaps"})

    monkeypatch.setattr(engine.Engine, "walk", leap)
    monkeypatch.setattr(engine, "compile_rules", with_leaps)
    engine.engine_for.cache_clear()
    yield
    engine.engine_for.cache_clear()


def test_under_a_rule_that_no_shortcut_lists_the_exact_search_alone_is_right(leaping_heroes):
    seen = compared([])
    assert seen["search"] and not {"cp-sat", "distance", "piece zone", "wall zone"} & set(seen)
