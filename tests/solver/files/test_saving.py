import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus import FileError, Move, Project, Puzzle, Rules, Setup, Space, Turn, Wall
from minotaurus.files.atomic import replacing
from minotaurus.files.storage import dumps, loads
from minotaurus.files.toml_editor import comments

FORMAT_1 = Path(__file__).parents[2] / "format-1"
FULL = minotaurus.load(FORMAT_1 / "every-key.toml")


def test_every_key_of_format_1_keeps_its_meaning():
    space, wall = Space.parse, Wall.parse
    rows = ("r....#..y", "..#......", ".RTB..#..", ".RTBY....", ".RTB....~", "w.W#....b")
    walls = frozenset([wall("F2/F3"), wall("E5/F5")])
    assert (
        Project(
            name="Last stretch",
            description="Every key, and every sign.",
            layout=minotaurus.Layout(rows, walls, 1),
            rules=Rules(
                heroes_to_win=2,
                die=("jump", "4", "5", "12", "wall", "minotaur"),
                minotaur_steps=5,
                minotaur_jumps=True,
                retrace=False,
                exact_steps=False,
                trap_heroes=False,
            ),
            setup=Setup(
                players=("red", "blue"),
                to_move="blue",
                heroes={"red": ("start", space("G2"), space("B3")), "blue": ("start", "start", space("H4"))},
                minotaurs=[space("H2")],
                walls=walls,
                spare_walls=2,
            ),
            moves=(Turn("blue", "4", Move.parse("start-G6")), Turn("red", "wall", Move.parse("spare-G1/H1"))),
            puzzle=Puzzle(
                team="red",
                goal="capture",
                target="blue",
                opponents="helping",
                turns=2,
                rolls={"red": ("minotaur", "wall", "6"), "blue": ("skip", "?")},
            ),
        )
        == FULL
    )


def test_a_shared_puzzle_of_format_1_keeps_its_meaning():
    puzzle = minotaurus.load(FORMAT_1 / "shared-puzzle.toml").puzzle
    assert (puzzle.by_hand, puzzle.grade, puzzle.themes) == (True, 4, ("shield-with-a-wall", "block-with-a-hero"))


@pytest.mark.parametrize("path", sorted(FORMAT_1.iterdir()), ids=lambda path: path.name)
def test_files_of_format_1_open_and_are_valid(path):
    project = minotaurus.load(path)
    assert minotaurus.check(project).valid
    assert loads(dumps(replace(project, source=b""))) == project


EDITS = {
    "name": {"name": 'A "quoted" \\ name\n# no comment'},
    "rules to default": {"rules": Rules()},
    "no position": {"setup": Setup(), "moves": ()},
    "another hero": {"setup": replace(FULL.setup, heroes={"white": ("start", Space(0, 1), "start")})},
    "one turn fewer": {"moves": FULL.moves[:1]},
    "one turn more": {"moves": (*FULL.moves, Turn("blue", "4", Move.parse("G6-I6")))},
    "no puzzle": {"puzzle": Puzzle()},
    "hedge": {"layout": FULL.layout.painted({Space(0, 2): "#"})},
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_keeps_every_comment(edit):
    edited = replace(FULL, **EDITS[edit])
    data = dumps(edited)
    assert loads(data) == edited
    assert sorted(comments(data.decode()).values()) == sorted(comments(FULL.source.decode()).values())


def test_an_edit_changes_only_its_own_line():
    after = dumps(replace(FULL, **EDITS["hedge"]))
    assert after == FULL.source.replace(b"r....#..y", b"r.#..#..y")


@pytest.mark.parametrize("source", [b"", FULL.source], ids=["new file", "edited file"])
def test_any_text_is_saved_as_it_was_typed(source):
    text = "".join(map(chr, range(0xA1))) + " \"\"\" ''' \\u0041 \u2028 迷宮 🐂"
    assert loads(dumps(replace(FULL, description=text, source=source))).description == text


def test_every_table_can_be_added_to_the_least_file():
    least = loads(b"# mine\n" + (FORMAT_1 / "least.toml").read_bytes())
    data = dumps(replace(FULL, source=least.source))
    assert loads(data) == FULL
    assert b"# mine\n" in data


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    (path := tmp_path / "maze.toml").write_text("old")

    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(FileError, match="no space left"):
        minotaurus.save(FULL, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("maze.toml", "old")]


@pytest.mark.usefixtures("symbolic_links")
def test_a_link_stays_a_link_and_permissions_are_kept(tmp_path):
    (path := tmp_path / "maze.toml").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link.toml").symlink_to(path)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_plain_grid_is_never_replaced_by_toml(tmp_path):
    (path := tmp_path / "maze.txt").write_text(FULL.layout.grid)
    project = minotaurus.load(path)
    minotaurus.save(project, path)
    with pytest.raises(FileError, match=r"save as maze\.toml"):
        minotaurus.save(replace(project, name="New"), path)
    assert path.read_text() == FULL.layout.grid


def test_nothing_is_saved_that_would_not_open(tmp_path):
    with pytest.raises(FileError, match=r"was not saved.*turn 1"):
        minotaurus.save(replace(FULL, moves=FULL.moves[::-1]), tmp_path / "game.toml")
    assert not list(tmp_path.iterdir())


def test_a_comment_is_told_from_a_hedge():
    text = 'a = "#" # one # two\nb = """\n#.#\n""" ## three \n#<0>'
    assert list(comments(text).values()) == ["# one # two", "## three", "#<0>"]


def test_turns_keep_their_spelling_though_a_comment_quotes_one():
    old = b'moves = [ # "BLUE 4 start-G6"\n  "BLUE 4 start-G6", # first\n'
    start = FULL.source.index(b"moves = [")
    end = FULL.source.index(b"]", start)
    project = loads(FULL.source[:start] + old + FULL.source[end:])
    assert old + b'    "red wall spare-G1/H1",\n]' in dumps(replace(project, moves=FULL.moves))


def test_the_draft_of_a_killed_save_goes_with_the_next_save_and_one_in_use_stays(tmp_path):
    script = "import os, sys, minotaurus as m; os.fsync = os._exit; m.save(m.load('quick'), sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, tmp_path / "maze.toml"], check=False)
    (orphan,) = tmp_path.glob(".*.toml")
    with replacing(tmp_path / "slow.toml") as draft:
        minotaurus.save(FULL, tmp_path / "maze.toml")
        assert (orphan.exists(), draft.exists()) == (False, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["maze.toml", "slow.toml"]


@pytest.mark.usefixtures("symbolic_links")
def test_links_in_a_loop_are_refused_and_left_alone(tmp_path):
    (loop := tmp_path / "loop.toml").symlink_to(loop)
    for path in loop, loop / "maze.toml":
        with pytest.raises(FileError, match="links run in a loop"):
            minotaurus.save(FULL, path)
    assert loop.is_symlink()


def test_a_position_or_a_layout_can_be_saved_and_a_path_may_be_bytes(tmp_path):
    minotaurus.save(FULL.layout, path := os.fsencode(tmp_path / "maze.toml"))
    assert minotaurus.load(path).layout == FULL.layout
    minotaurus.save(FULL.position(), path)
    assert minotaurus.load(path).position() == FULL.position()


@pytest.mark.parametrize(
    ("call", "arguments", "advice"),
    [
        (minotaurus.load, [None], "a path or a shipped name"),
        (minotaurus.load, [3], "a path or a shipped name"),
        (minotaurus.load, [FULL], "not a Project"),
        (minotaurus.load, [""], "no such file"),
        (minotaurus.save, ["maze.toml", FULL], "with the path after it"),
        (minotaurus.save, [FULL.rules, "maze.toml"], "not a Rules"),
        (minotaurus.save, [FULL, None], "a path such as"),
        (minotaurus.save, [FULL, "a\0b.toml"], "no such file"),
    ],
)
def test_a_wrong_argument_says_what_to_pass(call, arguments, advice):
    with pytest.raises(minotaurus.MinotaurusError, match=advice):
        call(*arguments)


def test_another_labyrinth_is_kept_as_a_copy(tmp_path):
    path = tmp_path / "maze.toml"
    assert minotaurus.save(minotaurus.load("quick"), path) is None
    copy = minotaurus.save(minotaurus.load("classic"), path)
    assert copy == str(tmp_path / "maze.old-1.toml")
    assert (minotaurus.load(copy), minotaurus.load(path)) == (minotaurus.load("quick"), minotaurus.load("classic"))


def test_a_change_made_since_loading_is_kept_as_a_copy(tmp_path):
    path = tmp_path / "maze.toml"
    path.write_bytes(FULL.source)
    mine = minotaurus.load(path)
    theirs = minotaurus.load(path)
    assert minotaurus.save(replace(mine, name="Mine"), path) is None
    assert minotaurus.load(minotaurus.save(replace(theirs, name="Theirs"), path)).name == "Mine"
    assert minotaurus.load(minotaurus.save(replace(mine, name="Mine again"), path)).name == "Theirs"


def test_saving_ones_own_edits_keeps_no_copy_even_in_a_copy(tmp_path):
    path = tmp_path / "maze.old-1.toml"
    path.write_bytes(FULL.source)
    project = minotaurus.load(path)
    for name in "One", "Two", "Three":
        project = replace(project, name=name)
        minotaurus.save(project, path)
    assert (list(tmp_path.iterdir()), minotaurus.load(path).name) == ([path], "Three")


@pytest.mark.parametrize(
    "content",
    [FULL.source + bytes(9), FULL.source + b"#" * 2**20, b"+--+--+\n|     |\n+  +--+\n|     |\n+--+--+\n"],
    ids=["damaged", "too large", "other signs"],
)
def test_a_labyrinth_that_does_not_open_is_kept_too(tmp_path, content):
    path = tmp_path / "maze.toml"
    path.write_bytes(content)
    assert Path(minotaurus.save(minotaurus.load("quick"), path)).read_bytes() == content


def deny_replacing(monkeypatch, times):
    """As Windows does while a viewer has the file open."""
    denials = iter(range(times))
    allowed = Path.replace

    def replace_or_deny(draft, target):
        if next(denials, None) is not None:
            raise PermissionError(13, "Access is denied")
        return allowed(draft, target)

    monkeypatch.setattr(Path, "replace", replace_or_deny)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_file_that_is_briefly_in_use_is_saved(tmp_path, monkeypatch):
    deny_replacing(monkeypatch, times=3)
    minotaurus.save(FULL, tmp_path / "maze.toml")
    assert minotaurus.load(tmp_path / "maze.toml") == FULL


def test_a_file_that_stays_in_use_is_refused_with_the_cause(tmp_path, monkeypatch):
    path = tmp_path / "maze.toml"
    path.write_bytes(FULL.source)
    deny_replacing(monkeypatch, times=1000)
    with pytest.raises(FileError, match="another program, such as a viewer, has it open"):
        minotaurus.save(replace(FULL, name="New"), path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], FULL.source)


@pytest.mark.parametrize("name", ["board.png", "board.PDF", "board.xlsx"])
def test_toml_is_not_written_under_a_name_that_promises_another_format(tmp_path, name):
    with pytest.raises(minotaurus.FileError, match=r"save as board\.toml"):
        minotaurus.save(minotaurus.load("classic"), tmp_path / name)
    assert not list(tmp_path.iterdir())
