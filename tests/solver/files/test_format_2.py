import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import minotaurus
from minotaurus import FileError, Passage, Rules, Setup, Space
from minotaurus.files.project import as_project
from minotaurus.files.storage import dumps, loads
from minotaurus.files.toml_editor import comments
from tests.solver.random_boards import random_position, some_family_rules

TESTS = Path(__file__).parents[2]
FULL, TYPED = (minotaurus.load(TESTS / f"format-2/{name}.toml") for name in ("every-key", "other-spellings"))
FORMAT_1 = minotaurus.load(TESTS / "format-1/every-key.toml")
at = Space.parse


def keys(data):
    def paths(table):
        for name, value in table.items():
            yield name.lower()
            yield from (f"{name.lower()}.{path}" for path in (paths(value) if isinstance(value, dict) else ()))

    return set(paths(tomllib.loads(data.decode())))


def format_of(data):
    return tomllib.loads(data.decode())["format"]


def plain(project):
    layout = replace(project.layout, passages=(), shelters=())
    return replace(project, layout=layout, rules=Rules(), setup=Setup(minotaurs=project.setup.minotaurs[:1]), moves=())


def test_every_key_keeps_its_meaning():
    assert FULL.layout.passages == {Passage(at("B1"), at("H4")), Passage(at("I1"), at("A6"))}
    assert FULL.layout.shelters == {at("E3"), at("H4")}
    assert FULL.rules == Rules(
        minotaur_steps=5,
        minotaurs=3,
        minotaur_exact_steps=False,
        leave_on=("5", "6"),
        pass_heroes=True,
        home_blocks=False,
        heroes_to_win_for={"red": 3, "white": 1},
    )
    position = FULL.position()
    assert position.minotaurs == (at("H2"), "temple", at("E2"))
    assert (position.heroes_to_win, position.heroes_to_win_for, position.winner) == (2, {"red": 3}, None)
    assert position.heroes["red"] == (at("E4"), at("B3"), at("B3"))


def test_other_spellings_mean_the_same():
    assert TYPED.layout == replace(FULL.layout, spare_walls=8)
    assert TYPED.rules == Rules(minotaurs=2, leave_on=("6",), heroes_to_win_for={"blue": 1})
    assert TYPED.position().minotaurs == (at("H2"), "temple")


@pytest.mark.parametrize("path", sorted((TESTS / "format-2").iterdir()), ids=lambda path: path.name)
def test_its_files_open_and_are_saved_as_they_were(path):
    project = minotaurus.load(path)
    assert minotaurus.check(project).valid
    assert dumps(project) == path.read_bytes()
    anew = dumps(replace(project, source=b""))
    assert (loads(anew), format_of(anew)) == (project, 2)


def test_an_edit_keeps_the_other_lines():
    edited = dumps(replace(TYPED, layout=TYPED.layout.painted({"C1": "#"})))
    assert edited == TYPED.source.replace(b"r....#", b"r.#..#")


def test_a_new_file_is_format_2_and_so_is_one_that_gains_a_key():
    assert format_of(dumps(replace(FORMAT_1, source=b""))) == 2
    assert format_of(dumps(replace(FORMAT_1, rules=replace(FORMAT_1.rules, pass_heroes=True)))) == 2


@pytest.mark.parametrize("project", [FULL, TYPED], ids=["every key", "typed"])
def test_the_family_rules_can_be_taken_out_again(project):
    assert loads(dumps(plain(project))) == plain(project)


def test_the_key_for_one_minotaur_stays_while_it_is_enough():
    moved = replace(FORMAT_1, setup=replace(FORMAT_1.setup, minotaurs=["H3"]))
    assert dumps(moved) == FORMAT_1.source.replace(b'minotaur = "H2"', b'minotaur = "H3"')
    two = replace(moved, rules=replace(moved.rules, minotaurs=2), setup=replace(moved.setup, minotaurs=["H3", "I3"]))
    assert loads(dumps(two)) == two
    assert keys(dumps(two)) - keys(FORMAT_1.source) == {"rules.minotaurs", "position.minotaurs"}


@pytest.mark.parametrize("project", [FULL, TYPED, FORMAT_1], ids=["every key", "typed", "format 1"])
def test_any_game_can_be_written_over_it_and_no_comment_is_lost(project):
    for rng in map(Random, range(12)):
        variations = some_family_rules(rng)
        other = replace(as_project(random_position(rng, variations=variations)), source=project.source)
        data = dumps(other)
        assert loads(data) == other
        assert sorted(comments(data.decode()).values()) == sorted(comments(project.source.decode()).values())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[position]", '[position]\nminotaur = "H2"', "line 29: position.minotaur and position.minotaurs are both"),
        ("[5, 6]", "[]", "line 22: rules.leave_on: leave_on needs at least one face"),
        ("[5, 6]", '["wall"]', "'wall' moves no hero"),
        ("minotaurs = 3", "minotaurs = 5", "line 20: .* from 1 to 4"),
        ("minotaurs = 3", "minotaurs = true", "line 20: .* from 1 to 4"),
        ("for.red = 3", "for.red = 0", "line 25: .* from 1 to 3"),
        ("for.red = 3", "for.pink = 3", "line 25: unknown key 'pink'"),
        ('"B1/H4"', '"B1-H4"', "line 7: .* not a passage; write its two mouths"),
        ('"B1/H4"', '["B1", "H4"]', "line 7: .* a list within a list"),
        ('"E3", "H4"', '"E3", "e3"', "line 8: .* the shelter E3 is listed twice"),
        ("pass_heroes", 'shelters = ["E3"]\npass_heroes', r"line 23: .* it belongs in \[board\]"),
        ("format = 2", "format = 4", "format 4 is newer than this release reads"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    with pytest.raises(FileError, match=message):
        loads(FULL.source.decode().replace(old, new, 1))
