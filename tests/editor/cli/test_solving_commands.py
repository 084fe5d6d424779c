import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import minotaurus
from tests.editor.boards import CORRIDOR, DUEL, GAMBLE, HUNT, LOST_DUEL

RACE = "classic", "--players", "red,yellow", "--team", "red", "--rolls", "6 5 wall 4 6 6 3 5 6 6 5 4 6"
AT_ONCE = "--time-limit", "1e-9"


def test_a_race_opens_with_its_answer_and_what_was_assumed(cli):
    run = cli("solve", *RACE)
    first, second, *rest = run.out.splitlines()
    assert (run.status, first, run.err) == (0, "Yes, red wins in 11 turns.", "")
    assert "2 heroes must get home" in second and "Yellow does not move" in second
    assert [line.split()[0] for line in rest if "  red " in line] == [str(turn) for turn in range(1, 12)]
    assert "- Turn 10 is too soon: " in run.out


def test_the_json_line_can_be_played(cli):
    found = cli("solve", DUEL, "--json").json
    assert found.keys() >= {"file", "verdict", "turns", "optimal", "lower_bound", "question", "engine", "seconds"}
    assert (found["verdict"], found["turns"], found["optimal"], found["lower_bound"]) == ("yes", 3, True, 3)
    position = minotaurus.load(DUEL).position()
    for turn in found["line"]:
        assert turn["team"] == position.to_move
        assert turn["path"][-1:] == ([] if turn["roll"] == "wall" else turn["move"].split("-")[1:])
        position = position.play(turn["roll"], turn["move"])
    assert position.winner == "red"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["solve", DUEL], 0),
        (["solve", LOST_DUEL], 1),
        (["solve", DUEL, LOST_DUEL], 1),
        (["solve", LOST_DUEL, "missing.toml"], 2),
        (["solve", DUEL, *AT_ONCE], 3),
        (["solve", DUEL, "--memory-limit", "1"], 0),
        (["intercept", HUNT], 0),
        (["intercept", HUNT, "--turns", "3"], 1),
        (["intercept", HUNT, *AT_ONCE], 3),
        (["analyse", LOST_DUEL], 0),
        (["analyse", DUEL, *AT_ONCE], 3),
        (["odds", GAMBLE], 0),
        (["odds", "classic", "--turns", "2"], 1),
        (["odds", GAMBLE, *AT_ONCE], 3),
    ],
    ids=lambda value: " ".join(Path(word).stem for word in value) if isinstance(value, list) else value,
)
def test_exit_status_is_the_same_for_people_and_for_json(cli, arguments, status):
    assert cli(*arguments).status == status
    run = cli(*arguments, "--json")
    files = [str(word) for word in arguments[1:] if str(word).endswith((".toml", "classic"))]
    assert (run.status, [found["file"] for found in run.objects], run.err) == (status, files, "")


def test_out_of_time_claims_nothing(cli):
    found = cli("solve", DUEL, *AT_ONCE, "--json").json
    assert (found["verdict"], found["turns"], found["optimal"], found["line"]) == ("unknown", None, False, [])
    assert cli("solve", DUEL, *AT_ONCE).out.startswith("Unknown: ")


def test_a_no_shows_the_refutation(cli):
    out = cli("solve", LOST_DUEL).out
    assert out.startswith("No, white cannot win in 4 turns") and "The most promising attempt" in out
    assert cli("solve", LOST_DUEL, "--json").json["refutation"][0]["team"] == "yellow"


@pytest.mark.parametrize(
    ("options", "status", "opening"),
    [
        (
            ["L10-N13 spare-M12/N12"],
            0,
            "After yellow's spare-M12/N12, red wins in 2 turns in all. Red replies N13-Q15.",
        ),
        (["l10-n13, spare-m12/n12, n13-q15"], 0, "After red's N13-Q15, red wins in 2 turns in all.\n"),
        (["L10-M6"], 1, "After red's L10-M6, red cannot win: "),
        (["L10-M6", "--turns", "1"], 1, "After red's L10-M6, red cannot win: its rolls are used up."),
    ],
)
def test_after_answers_from_the_users_own_moves(cli, options, status, opening):
    run = cli("solve", DUEL, "--after", *options)
    assert run.status == status and run.out.startswith(opening)


def test_after_in_json_gives_the_turns_played_and_what_is_left(cli):
    found = cli("solve", DUEL, "--after", "L10-N13 spare-M12/N12", "--json").json
    assert [turn["move"] for turn in found["after"]] == ["L10-N13", "spare-M12/N12"]
    assert (found["turns"], found["question"]["rolls"]["red"]) == (1, ["5", "5", "5"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", DUEL, "--after", "L10-M7"], "--after L10-M7 for red's 5: the hero must take exactly 5 steps"),
        (["analyse", DUEL, "--after", "L10-N13 zz"], "--after zz for yellow's wall: 'zz' is not a move"),
        (["solve", DUEL, "--turns", "1", "--after", "L10-M6 pass"], "--after pass: red has no rolls left"),
        (["solve", "classic"], "blue has no rolls. Add --turns N"),
        (["intercept", "classic", "--rolls", "red: minotaur"], "To ask about red, add --team red"),
        (["solve", "classic", "--turns", "2", "--after", "start-B7"], "blue's roll is not known"),
        (["analyse", "classic", "--turns", "2"], "add --roll"),
        (["solve", DUEL, "--memory-limit", "0"], "--memory-limit must be at least 1"),
        (["solve", DUEL, "--time-limit", "0"], "--time-limit must be more than 0"),
        (["intercept", HUNT, "--rank"], "first roll must be minotaur, not 4"),
        (["intercept", HUNT, "--rank", "--after", "pass"], "--after does not go with --rank"),
        (["analyse", "classic"], "blue has no rolls"),
        (["odds", "classic"], "Add --turns N"),
        (["odds", "classic", "--turns", "2", "--rank"], "add --roll"),
        (["odds", "classic", "--turns", "2", "--roll", "13"], "'13' is no face"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "") and cause in run.err


def test_an_interception_names_the_path_the_victim_and_the_steps_lost(cli):
    found = cli("intercept", HUNT, "--json").json
    capture, last = found["capture"], found["line"][-1]
    assert (found["turns"], capture["team"], last["path"][-1]) == (4, "white", capture["space"])
    assert f"hero on {capture['space']}, which loses {capture['steps_lost']} steps" in cli("intercept", HUNT).out


def test_a_block_can_beat_a_capture(cli):
    Path("corridor.toml").write_text(CORRIDOR)
    out = cli("intercept", "corridor.toml", "--rank").out
    assert out.startswith("Stand on D1") and "This block beats the best capture, B1-B3" in out
    assert "Blue has rolled the Minotaur" in out and "does not move" not in out
    best = cli("intercept", "corridor.toml", "--rank", "--json").json["moves"][0]
    assert (best["move"], best["outcome"], best["steps"]) == ("B1-D1", "cut off", None)


def test_analyse_ranks_every_legal_move_once(cli):
    moves = cli("analyse", DUEL, "--to-move", "yellow", "--json").json["moves"]
    listed = [name for move in moves for name in (move["move"], *move["others"])]
    assert sorted(listed) == sorted(map(str, minotaurus.load(DUEL).position(to_move="yellow").legal_moves("wall")))
    assert list(dict.fromkeys((move["outcome"], move["turns"]) for move in moves)) == [
        ("no win", None),
        ("wins in 4", 4),
        ("wins in 3", 3),
        ("wins in 2", 2),
    ]


def test_analyse_shows_a_few_moves_of_each_outcome_unless_all_are_wanted(cli):
    few, every = cli("analyse", DUEL).out, cli("analyse", DUEL, "--all").out
    assert (few.count("no win"), every.count("no win")) == (4, 37) and "and 33 more" in few


def test_odds_are_exact_and_charted(cli):
    found = cli("odds", GAMBLE, "--json").json
    assert found["chance"] == found["low"] == found["high"] == 5 / 9
    assert [each["fraction"] for each in found["by_turns"]] == ["0", "5/9"]
    assert found["luckiest"]["turns"] == 2 and found["question"]["rolls"] == {"blue": ["wall", "?"], "red": ["?"]}
    out = cli("odds", GAMBLE).out
    assert "Against the best defence the chance is 55.6%" in out and "\N{BLACK SQUARE}" * 12 in out


@pytest.mark.parametrize(
    ("command", "arguments", "verdict"),
    [
        ("solve", [GAMBLE], "yes"),
        ("solve", ["classic", "--team", "red", "--turns", "3"], "no"),
        ("solve", [GAMBLE, "--rolls", "wall", "--turns", "2"], "yes"),
        ("solve", [GAMBLE, *AT_ONCE], "unknown"),
        ("intercept", ["classic", "--team", "red", "--target", "blue", "--turns", "1"], "no"),
    ],
)
def test_rolls_that_are_not_given_are_answered_as_odds_does(cli, command, arguments, verdict):
    solved, odds = cli(command, *arguments, "--json"), cli("odds", *arguments, "--json")
    assert (solved.json["verdict"], solved.status) == (verdict, odds.status)
    assert solved.json.keys() >= {"turns", "optimal", "lower_bound", "line", "engine", "seconds"}
    for key in "chance", "low", "high", "by_turns", "question", "summary":
        assert solved.json[key] == odds.json[key]
    # An estimate's figures depend on the number of playouts for which there was time.
    solved_words, odds_words = (cli(name, *arguments).out.splitlines()[:4] for name in (command, "odds"))
    assert solved_words[0].split(". ")[0] == odds_words[0].split(". ")[0]
    assert solved_words == odds_words or verdict == "unknown"


def test_after_may_leave_unknown_rolls(cli):
    best = cli("analyse", GAMBLE, "--json").json["moves"][0]
    run = cli("solve", GAMBLE, "--after", best["move"])
    assert run.out.startswith(f"After blue's {best['move']}, the chance that blue wins in 2 turns in all is 55.6%.")


def test_analyse_takes_the_roll_just_made_and_leaves_the_rest_unknown(cli):
    found = cli("analyse", "classic", "--players", "red,blue", "--turns", "2", "--roll", "4", "--json").json
    assert found["question"]["rolls"] == {"red": ["4", "?"], "blue": ["?", "?"]}


def test_odds_cut_short_enclose_the_chance(cli):
    found = cli("odds", GAMBLE, *AT_ONCE, "--json").json
    assert found["chance"] is None and found["low"] <= 5 / 9 <= found["high"]


@pytest.mark.parametrize(
    ("options", "rolls"),
    [
        ([], {"red": ["?", "?"], "blue": ["?", "?"]}),
        (["--alone"], {"red": ["?", "?"]}),
        (["--roll", "wall"], {"red": ["wall", "?"], "blue": ["?", "?"]}),
        (["--rolls", "blue: 3", "--to-move", "blue", "--roll", "6"], {"red": ["?", "?"], "blue": ["6"]}),
    ],
)
def test_turns_without_rolls_means_that_none_is_known(cli, options, rolls):
    run = cli("odds", "classic", "--players", "red,blue", "--team", "red", "--turns", "2", "--json", *options)
    assert run.json["question"]["rolls"] == rolls


def test_the_minotaur_is_sent_where_the_leaders_chance_is_lowest(cli):
    Path("corridor.toml").write_text(CORRIDOR)
    run = cli("odds", "corridor.toml", "--team", "red", "--turns", "1", "--roll", "minotaur", "--rank", "--json")
    chances = [move["chance"] for move in run.json["moves"]]
    assert chances == sorted(chances) and (chances[0], chances[-1]) == (0, 1 / 6)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_prints_what_is_proved():
    screen, terminal = os.openpty()
    script = "import sys; from minotaurus_editor.cli import main; sys.exit(main())"
    words = [sys.executable, "-c", script, "odds", "classic", "--turns", "12", "--json", "--time-limit", "30"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while b" positions, " not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate()[0])
    os.close(screen)
    assert (process.returncode, found["chance"]) == (3, None)
    assert found["seconds"] < 30 and found["by_turns"][0]["chance"] == 0
