"""check, show, layouts, moves, rules and import."""

import random
import shlex
import sys
from io import StringIO
from pathlib import Path

import pypdfium2
import pytest

import minotaurus
from minotaurus_editor.cli import boards
from tests.solver import mazes

GAME = Path(__file__).parents[2] / "format-1/every-key.toml"
MAZE = "A maze for Sam\n" + "\u2588" * 10 + "\n" + "\u2588        \u2588\n" * 8 + "\u2588" * 10

FORMAT_2 = Path(__file__).parents[2] / "format-2/every-key.toml"


def test_check(cli):
    run = cli("check", "classic", "--json")
    assert (run.status, run.json["valid"], run.json["problems"]) == (0, True, [])
    assert [(team["steps"], team["routes"]) for team in run.json["teams"].values()] == [(25, 3)] * 4


def test_check_names_the_problem_and_its_spaces(cli):
    Path("shut.txt").write_text("r#...\n~~...\n.RTB.\n.RTB.\n....b\n")
    message = "red has no route to its area; removing the hedge on B1 would reopen one"
    assert cli("check", "shut.txt", "--json").json["problems"] == [
        {"severity": "error", "message": message, "spaces": ["B1"]}
    ]
    run = cli("check", "shut.txt")
    assert (run.status, run.out.splitlines()[:2]) == (1, ["Not valid.", f"error: {message}"])


def test_moves(cli):
    run = cli("moves", "classic", "--roll", "1", "--to-move", "red", "--json")
    assert sorted(run.json["moves"]) == ["start-AC2", "start-AD3", "start-AE4"]
    assert cli("moves", "classic", "--roll", "skip", "--json").json["moves"] == ["pass"]
    assert cli("moves", "classic", "--roll", "Grey").out.startswith("Blue has 10,164 legal moves for the roll wall.")
    assert cli("moves", "classic", "--roll", "13").status == 2


def test_show_draws_the_position_after_the_game(cli):
    lines = [line.rstrip() for line in cli("show", GAME).out.splitlines()]
    assert lines[2:9] == [
        "  A B C D E F G H I",
        "1 r . . . . # = = y",
        "2 . . # . . | @ M .",
        "3 . @ T B . | # . .",
        "4 . R T B Y . . @ .",
        "5 . R T B = = . . ~",
        "6 w . W # . . @ . b",
    ]


def test_show_is_in_colour_and_in_bands_on_a_narrow_terminal(cli, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "40"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    out = cli("show", "classic").out
    assert out.count("32 \x1b") == 2
    # Windows' old console, for which a captured stream is taken, has only 16 colours.
    assert "48;5;148m#" in out or sys.platform == "win32"


def test_every_layout_listed_opens_by_its_name(cli):
    names = [line["file"] for line in cli("layouts", "--json").objects]
    assert names[0] == "classic"
    assert cli("show", *names, "--json").status == 0
    assert "32 x 32" in cli("layouts").out


def test_import_never_guesses_but_its_suggestion_works(cli):
    Path("maze.txt").write_text(MAZE, encoding="utf-8")
    refusal = cli("import", "maze.txt", "-o", "maze.toml")
    assert (refusal.status, Path("maze.toml").exists()) == (2, False)
    signs = shlex.split(refusal.err.partition("a likely reading is")[2])

    preview = cli("import", "maze.txt", *signs, "--json")
    assert (preview.status, preview.json["missing"]) == (1, ["temple", "blocks"])
    assert "--add temple" in cli("import", "maze.txt", *signs).out

    assert cli("import", "maze.txt", *signs, "--add", "temple,blocks", "-o", "maze.toml").status == 0
    assert (cli("check", "maze.toml").status, minotaurus.load("maze.toml").name) == (0, "A maze for Sam")


def test_import_asks_on_a_terminal(cli, monkeypatch):
    Path("maze.txt").write_text(MAZE, encoding="utf-8")
    monkeypatch.setattr(sys, "stdin", StringIO("\nhegde\nhedge\ny\nn\n"))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    run = cli("import", "maze.txt", "-o", "maze.toml")
    layout = minotaurus.load("maze.toml").layout
    assert (len(layout.spaces("T")), layout.teams, "did you mean 'hedge'" in run.err) == (4, (), True)


def test_a_picture_is_read_with_no_question(cli):
    maze = mazes.random_maze(random.Random(0))
    Path("maze.png").write_bytes(mazes.saved(mazes.drawn(maze, 2, 14)))
    assert cli("import", "maze.png", "--json").json["grid"] == maze
    run = cli("import", "maze.png", "--guess", "--json")
    assert (run.status, run.json["grid"], run.json["signs"]) == (1, maze, {"light": "green", "dark": "hedge"})
    inverse = cli("import", "maze.png", "--guess", "--sign", "dark=green", "--sign", "light=hedge", "--json")
    assert inverse.json["grid"][1][1] == "#"
    assert "Read as a picture of lines" in cli("import", "maze.png", "--guess", "--add", "game", "-o", "game.toml").out
    assert cli("parts", "game.toml").status == 0


@pytest.mark.parametrize(
    "command",
    [
        "render -o out.png",
        "stencil -o out.pdf",
        "stencil --map -o out.pdf",
        "stencil -o out.svg",
        "instructions -o out.pdf",
    ],
)
def test_our_own_output_opens_as_its_design_with_no_comment(cli, command):
    Path("mine.toml").write_bytes(b"# the secret way\n" + minotaurus.load("quick").source)
    name, *options = command.split()
    assert cli(name, "mine.toml", *options).status == 0
    assert minotaurus.load(options[-1]).layout == minotaurus.load("quick").layout
    assert cli("import", options[-1], "--guess", "-o", "back.toml").status == 0
    assert b"secret" not in Path(options[-1]).read_bytes() + Path("back.toml").read_bytes()


@pytest.mark.parametrize("form", ["road and wall", "list of strings", "box drawing"])
def test_guess_only_takes_the_answers_that_would_be_suggested(cli, form):
    maze = mazes.random_maze(random.Random(0))
    Path("maze.txt").write_text(mazes.TEXTS[form](maze), encoding="utf-8")
    signs = shlex.split(cli("import", "maze.txt").err.partition("a likely reading is")[2])
    guessed = cli("import", "maze.txt", "--guess", "--json").json
    assert cli("import", "maze.txt", *signs, "--json").json == guessed
    assert guessed["grid"] == maze


def test_import_keeps_its_input(cli):
    Path("maze.toml").write_text("####\n" * 4)
    assert cli("import", "maze.toml", "-o", "./maze.toml").status == 2
    assert Path("maze.toml").read_text() == "####\n" * 4


def test_a_long_list_of_moves_is_printed_as_it_comes(cli, monkeypatch):
    moves = list(map(str, minotaurus.load("classic").position().legal_moves("wall")))
    monkeypatch.setattr(boards, "_MOST_MOVES_HELD", 100)
    monkeypatch.delattr(minotaurus.Position, "legal_moves")
    *listed, count = cli("moves", "classic", "--roll", "wall").out.splitlines()
    assert (" ".join(listed).split(), f"{len(moves):,} legal moves" in count) == (moves, True)
    assert cli("moves", "classic", "--roll", "wall", "--json").json["moves"] == moves


def test_rules_are_said_with_the_changes_marked(cli):
    plain, changed = (
        cli("rules", "classic", "--json").json,
        cli("rules", "classic", "--rule", "leave_on=6", "--json").json,
    )
    assert plain["changes"] == []
    assert [rule for rule in changed["rules"] if rule not in plain["rules"]] == changed["changes"] != []
    marked = [line for line in cli("rules", "classic", "--rule", "leave_on=6").out.splitlines() if "*" in line]
    assert marked == [f" * {changed['changes'][0]}", "* differs from the rulebook"]


def test_the_rules_of_a_saved_game_are_those_of_its_start(cli):
    changes = cli("rules", FORMAT_2, "--rule", "minotaur_steps=8", "--json").json["changes"]
    assert changes[:2] == [
        "Red has a head start, and begins with 2 heroes on B3.",
        "2 Minotaurs begin outside the temple, on D1 and H2.",
    ]


@pytest.mark.parametrize(("file", "paper"), [("classic", "a4"), (FORMAT_2, "letter"), ("catacombs", "a5")])
def test_the_card_is_one_page_with_every_sentence_on_it(cli, file, paper):
    found = cli("rules", file, "-o", "card.pdf", "--paper", paper, "--json").json
    (page,) = pypdfium2.PdfDocument("card.pdf")
    text = page.get_textpage()
    printed = "".join(text.get_text_bounded(20, 20, page.get_width() - 20, page.get_height() - 20).split())
    assert [rule for rule in found["rules"] if "".join(rule.split()) not in printed] == []
    assert ("differsfromtherulebook" in printed) == bool(found["changes"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("-o card.png", "must end in .pdf"), ("quick -o card.pdf", "one FILE"), ("--paper a4", "goes with -o")],
)
def test_a_card_that_cannot_be_made(cli, arguments, cause):
    run = cli("rules", "classic", *arguments.split())
    assert (run.status, cause in run.err, list(Path().iterdir())) == (2, True, [])


def test_show_gives_the_minotaurs_handicaps_passages_and_shelters(cli):
    found = cli("show", FORMAT_2, "--json").json
    assert found["minotaurs"] == ["H2", "temple", "E2"]
    assert (found["heroes_to_win"], found["heroes_to_win_for"]) == (2, {"red": 3})
    assert (found["passages"], found["shelters"]) == (["B1/H4", "I1/A6"], ["E3", "H4"])
    assert "Minotaurs (M): H2, temple, E2." in cli("show", FORMAT_2).out
