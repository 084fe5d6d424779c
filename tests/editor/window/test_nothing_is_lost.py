"""A roll, the seats, a head start, a puzzle and the house rules: each is kept, or the user is told that it goes."""

from dataclasses import replace

import pytest

import minotaurus
from minotaurus import FileError, Puzzle, Rules, Setup
from minotaurus.design.generator.generating import redesigned
from minotaurus.files import storage
from minotaurus_editor.window import settings
from minotaurus_editor.window.play.game import Stage
from minotaurus_editor.window.saving import files
from tests.editor.window.test_play import DUEL, QUICK, begin, move_by_mouse, with_turns  # noqa: F401

HEAD_START = replace(DUEL, setup=replace(DUEL.setup, heroes={"white": "K8 start start"}))
FAMILY = Rules(exact_steps=False, minotaur_steps=4, heroes_to_win_for={"red": 2})


def game_in(user):
    user.choose("mode_play")
    return user.window.mode.game


def reopened(user, launch, path):
    user.will_answer(path)
    user.choose("save")
    assert not user.window.document.modified
    later = launch()
    later.will_answer(path)
    later.choose("open")
    assert not later.window.document.modified
    return later


@pytest.mark.parametrize("turns", [0, 2])
@pytest.mark.parametrize("key", ["Space", "4"])
def test_a_roll_is_there_after_saving_and_reopening(user, begin, launch, tmp_path, key, turns):  # noqa: F811
    game = begin(with_turns(with_turns(DUEL, "5"), "6") if turns else DUEL, white="Person")
    user.keys(key)
    assert user.window.isWindowModified()
    resumed = game_in(reopened(user, launch, tmp_path / "game.toml"))
    assert (resumed.roll, resumed.stage) == (game.roll, Stage.TO_MOVE)
    assert resumed.takes_real_roll == (key == "4")


def test_a_played_roll_leaves_the_file(user, begin, launch, tmp_path):  # noqa: F811
    begin(DUEL, white="Person")
    user.keys("4")
    later = reopened(user, launch, tmp_path / "game.toml")
    game = game_in(later)
    game.play(game.position.turn("4", game.position.legal_moves("4")[0]))
    later.choose("save")
    saved = minotaurus.load(tmp_path / "game.toml")
    assert (len(saved.moves), saved.roll, saved.real_die) == (1, None, False)


def test_the_autosave_has_the_roll_and_the_seats(user, begin, launch):  # noqa: F811
    game = begin(DUEL, white="Strong bot")
    user.keys("Space")
    recovery = user.window.recovery
    user.wait_until(recovery.copy.exists)
    recovery.copy.with_name("killed.json").write_bytes(recovery.copy.read_bytes())
    settings.write("seats", {})
    later = launch()
    later.will_answer("Recover")
    later.window.recovery.offer()
    assert (game_in(later).roll, game_in(later).seat("white")) == (game.roll, "strong")


def test_a_saved_game_keeps_its_seats_whoever_has_played_since(user, begin, launch, tmp_path):  # noqa: F811
    game = begin(DUEL, white="Person")
    user.keys("4")
    move_by_mouse(user, game)
    settings.write("seats", {"blue": "strong", "white": "racer"})
    resumed = game_in(reopened(user, launch, tmp_path / "game.toml"))
    assert (resumed.seat("blue"), resumed.seat("white")) == ("person", "person")


def test_choosing_seats_changes_no_labyrinth(user, begin):  # noqa: F811
    begin(DUEL, white="Strong bot")
    assert (user.window.document.modified, user.window.document.to_save) == (False, DUEL)


def test_no_undo_or_edit_loses_a_roll(user, begin):  # noqa: F811
    game = begin(DUEL, white="Person")
    user.keys("4")
    move_by_mouse(user, game)
    user.keys("Space")
    rolled = game.roll
    for there, back in ("Undo move", "redo"), ("New game", "undo"):
        user.push(there)
        assert game.roll == ("4" if there == "Undo move" else None)
        user.choose(back)
        assert (game.roll, game.takes_real_roll) == (rolled, False)
    user.choose("mode_design")
    user.choose("rotate")
    assert game_in(user).roll == rolled


@pytest.mark.parametrize("roll", ['"4 5"', '"?"', '"skip"', '""', "99", "true"])
def test_a_roll_that_is_no_face_is_refused(roll):
    with pytest.raises(FileError, match=r"game\.roll"):
        storage.loads(storage.dumps(replace(DUEL, source=b"")).decode() + f"\n[game]\nroll = {roll}\n")


def test_going_back_to_the_start_keeps_a_head_start_at_first_and_says_when_it_goes(user, window):
    window.document.open(with_turns(HEAD_START, "4"))
    user.choose("tool_pieces")
    user.push("Everything back to the start")
    assert window.document.project == HEAD_START
    assert "That removed the game's 1 turn." in user.reads()
    user.push("Everything back to the start")
    assert window.document.project == DUEL
    assert "That removed white's head start." in user.reads()


def test_any_edit_names_all_that_it_drops(user, window):
    project = replace(with_turns(HEAD_START, "4"), puzzle=Puzzle(rolls={"white": "6"}))
    window.document.open(project)
    window.document.edit(redesigned(project, minotaurus.load("classic").layout), "Complete the design")
    assert "That removed the game's 1 turn, white's head start and the puzzle." in user.reads()


def test_a_team_that_leaves_takes_its_head_start_and_its_rolls_aloud(user, begin):  # noqa: F811
    puzzle = Puzzle(rolls={"white": "6", "blue": "5"})
    begin(replace(QUICK, setup=Setup(heroes={"white": "K8 start start"}), puzzle=puzzle), white="Not playing")
    assert "That removed white's head start and white's rolls in the puzzle." in user.reads()


def new(user, choice):
    user.will_answer(choice)
    user.choose("new")
    return user.window.document.project.rules


@pytest.mark.parametrize("choice", ["Empty baseplate", "Create", minotaurus.load("classic").name])
def test_a_new_labyrinth_keeps_the_house_rules(user, window, choice):
    window.document.open(replace(DUEL, rules=FAMILY))
    assert new(user, choice) == FAMILY
    user.choose("mode_play")
    assert new(user, choice) == FAMILY
    user.push("Do without them")
    assert window.document.project.rules == Rules()


def test_a_shipped_labyrinth_s_own_rules_stay_with_it(user, window):
    hurdles = minotaurus.load("hurdles")
    window.document.open(replace(DUEL, rules=FAMILY))
    assert new(user, hurdles.name) == replace(FAMILY, die=hurdles.rules.die)
    assert new(user, "Empty baseplate") == FAMILY
    files.open_file(window.context, "hurdles")
    assert new(user, "Empty baseplate") == Rules()
    assert "house rules are kept" not in user.reads()
