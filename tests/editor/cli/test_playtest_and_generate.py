from pathlib import Path

import pytest

import minotaurus


def test_playtest_gives_wins_as_json(cli):
    run = cli("playtest", "quick", "--games", 12, "--seed", 3, "--workers", 1, "--json")
    assert run.status == 0
    assert run.json["games"] == sum(run.json["wins"].values()) + run.json["unfinished"] == 12
    assert run.json["wins"] == minotaurus.playtest(minotaurus.load("quick"), 12, 3, workers=1).wins


def test_playtest_says_what_it_played_and_has_its_verdict_before_the_tables(cli):
    run = cli("playtest", "quick", "--games=40", "--workers=1", "--players=red,yellow", "--bots=normal,racer")
    assert run.out.startswith("40 games of normal and racer bots as red, yellow; 2 heroes home to win")
    assert "The normal bot wins" in run.out
    assert run.out.index("Half the games end within") < run.out.index("share (95% interval)")


def test_a_bar_of_one_turn_is_labelled_with_that_turn(cli):
    run = cli("playtest", "quick", "--games=1")
    turns = cli("playtest", "quick", "--games=1", "--json").json["median_turns"]
    assert [str(turns), "1"] in [line.split()[:2] for line in run.out.splitlines()]


def test_playtest_at_its_time_limit_gives_what_it_has(cli):
    run = cli("playtest", "quick", "--games=100000", "--workers=1", "--time-limit=0.05")
    assert run.status == 3
    assert run.out.startswith("Stopped after")


def test_generate_writes_the_seeds_labyrinth(cli):
    run = cli("generate", "--seed", 4, "--size", "18x16", "--teams", 2, "-o", "new.toml", "--json")
    layout = minotaurus.load("new.toml").layout
    assert layout == minotaurus.generate(4, size=(18, 16), teams=2)
    assert (run.status, run.json["grid"]) == (0, layout.grid)


def test_generate_completes_a_design_and_keeps_its_comments(cli):
    rows = ["." * 16] * 3 + ["....###........."] + ["." * 16] * 12
    Path("half.toml").write_text('# My notes\nname = "Mine"\n[board]\ngrid = """\n' + "\n".join(rows) + '\n"""\n')
    assert cli("generate", "--complete", "half.toml", "-o", "half.toml").status == 2
    assert cli("generate", "--complete", "half.toml", "--seed", 1, "-o", "whole.toml").status == 0
    assert Path("whole.toml").read_text().startswith('# My notes\nname = "Mine"')
    assert cli("check", "whole.toml").status == 0


@pytest.mark.parametrize(
    ("options", "status", "cause"), [(["--route", 5], 1, "too short"), (["--size", "big"], 2, "--size takes")]
)
def test_generate_names_what_is_wrong_and_writes_nothing(cli, options, status, cause):
    run = cli("generate", "-o", "new.toml", *options)
    assert run.status == status
    assert cause in run.err
    assert not Path("new.toml").exists()


def test_a_generated_labyrinth_without_symmetry_is_shown_to_be_even(cli):
    run = cli("generate", "--seed", 11, "--size", 14, "--teams", 2, "--symmetry", "none")
    assert "The corners are even" in run.out


def test_the_pace_is_an_option_wherever_there_are_minutes(cli):
    played = cli("playtest", "quick", "--games=50", "--pace=60", "--json").json
    assert played["minutes"] == played["median_turns"]
    for command in ["playtest", "quick"], ["generate"], ["repair", "quick"]:
        run = cli(*command, "--pace=0")
        assert (run.status, "the pace must be" in run.err) == (2, True)


def test_generate_writes_its_best_and_exits_1_if_none_is_lively(cli, monkeypatch):
    monkeypatch.setattr("minotaurus.design.contest._MOST_EFFORT", 30_000)
    monkeypatch.setattr("minotaurus.design.contest._SECONDS_TO_GO_ON", 0.001)
    run = cli("generate", "--lively", "--seed", 1, "--size", 12, "-o", "best.toml", "--json")
    assert (run.status, run.json["lively"]) == (1, False)
    assert run.json["summary"].startswith("No labyrinth was found that beats the classic")
    assert minotaurus.load("best.toml").layout.grid == run.json["grid"]
