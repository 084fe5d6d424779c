from pathlib import Path

import minotaurus

DOODLE = Path(__file__).parents[2] / "designs/short-2.toml"


def test_without_an_output_there_is_only_a_preview(cli):
    run = cli("repair", DOODLE, "--buildable")
    board = run.out.split("+ is a new hedge")[0]
    assert (run.status, board.count("+") + board.count("x")) == (0, 2)
    assert "No fewer changes will do" in run.out
    assert not list(Path().iterdir())


def test_the_output_is_buildable_and_keeps_the_comments(cli):
    Path("mine.toml").write_text("# Mia drew this\n" + DOODLE.read_text())
    found = cli("repair", "mine.toml", "--buildable", "--keep", "A1:P16", "--keep=Q17", "-o", "out.toml", "--json").json
    assert (found["repaired"], found["optimal"], found["output"]) == (True, True, "out.toml")
    assert found["grid"] == minotaurus.load("out.toml").layout.grid
    assert "# Mia drew this" in Path("out.toml").read_text()
    assert cli("parts", "out.toml").status == 0
    assert cli("repair", "mine.toml", "--valid", "-o", "mine.toml").status == 2


def test_loose_bricks_count(cli):
    assert cli("repair", DOODLE, "--buildable", "--bricks", "1x1=9", "--json").json["changed"] == []


def test_a_conflict_is_named_and_writes_nothing(cli):
    run = cli("repair", DOODLE, "--buildable", "--keep", "A1:AF32", "-o", "out.toml", "--json")
    assert (run.status, run.json["repaired"], run.json["changed"]) == (1, False, [])
    assert "both built from one box and keep" in run.json["error"]
    assert not Path("out.toml").exists()


def test_the_time_limit_leaves_the_verdict_unknown(cli):
    run = cli("repair", "classic", "--fair", "--time-limit", "0.01", "--json")
    assert (run.status, run.json["repaired"], run.json["stopped_by"]) == (3, False, "time_limit")
