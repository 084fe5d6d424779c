"""The bar of the chances, hints, the strong bot and the recap; and all of them before the game loop is compiled."""

import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import minotaurus
from minotaurus import Layout, Project, Puzzle, Rules, Setup
from minotaurus_editor.window import players, settings
from minotaurus_editor.window.game_state import Roll
from minotaurus_editor.window.play.game import Stage
from tests.solver.puzzles.examples import BLOCK

DUEL = minotaurus.load("quick").with_players(["blue", "white"])
LANES = Layout.from_grid("r..........R\n#####T######\nb..........B\n############", spare_walls=0)


def race(red, blue, moves=(), die=(3, 4, 5, 6, "wall", "wall")):
    setup = Setup(players=["red", "blue"], heroes={"red": f"{red} start start", "blue": f"{blue} start start"})
    return Project(layout=LANES, rules=Rules(heroes_to_win=1, die=die), setup=setup, moves=moves)


def play(user, project, **seats):
    settings.write("seats", dict.fromkeys(project.position().players, "person") | seats)
    settings.write("play_speed", "At once")
    user.window.document.open(project)
    user.choose("mode_play")
    return user.window.mode


def test_the_bar_follows_the_turn_in_view_and_stays_hidden(user, launch):
    project = race("start", "start", ["red 6 start-G1", "blue 3 start-D3"])
    mode = play(user, project)
    bar = mode.so_far.chances.bar
    user.wait_for("Estimated chances to win")
    assert bar.shares == minotaurus.advise(project.position(), workers=1).shares
    QTest.mouseClick(mode.so_far.moves.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(60, 10))
    assert "Estimate" not in user.reads() and not bar.accessibleName()
    user.wait_for("Estimated chances after turn 1")
    assert bar.shares == minotaurus.advise(mode.game.record[0].after, workers=1).shares
    user.keys("Right")
    assert "Estimated chances after turn 2" in user.reads()

    user.window.document.open(race("F1", "start", die=(3, 3, 4, 4, 5, 6)))
    user.wait_for("Red is sure to win.")
    user.push("Show the chances")
    user.window.document.open(DUEL)
    assert not bar.isVisible() and not mode.so_far.chances.job.busy
    assert not play(launch(), DUEL).so_far.chances.isVisible()


def test_a_hint_gives_its_reason_and_enter_plays_it_unless_the_keys_chose_otherwise(user):
    players.rename("blue", "Mia")
    game = play(user, replace(race("start", "K3"), rules=Rules(heroes_to_win=1, minotaur_steps=1))).game
    user.hover("F1")
    user.keys("M", "H", "Return")
    assert not game.record and "Trying the moves" in user.reads()
    user.wait_for("That captures Mia, who was 1 step from home. Your chance to win is then about")
    assert "Hint: take the Minotaur to the lane " in user.reads() and "K3" not in user.reads()
    assert "Estimated chances after the hint" in user.reads() and "Enter plays the hint" in user.reads()
    user.keys("Return")
    assert str(game.record[0].turn.move) == "temple-K3"

    user.wait_until(lambda: game.stage is Stage.TO_ROLL)
    user.push("Take back")
    user.keys("H")
    user.wait_until(lambda: game.hint)
    user.keys("N", "Return")
    assert str(game.record[0].turn.move) != "temple-K3"


def test_the_strong_bot_takes_a_seat_beside_the_stored_ones(user):
    game = play(user, minotaurus.load("quick"), blue="strong", red="normal", white="racer").game
    assert [game.seat(team) for team in game.position.players] == ["strong", "normal", "racer", "person"]
    user.window.document.set_roll(Roll("wall", real_die=False))
    game.random.seed(5)
    user.push("Let the bots play")
    user.wait_until(lambda: game.record)
    game.random.seed(5)
    expected = minotaurus.bot_move(game.record[0].before, "wall", "strong", seed=game.random.getrandbits(32))
    assert game.record[0].turn.move == expected


def test_the_recap_shows_a_mistake_beside_the_better_move(user):
    project = race("H1", "J3", ["red 4 start-E1", "blue 4 J3-L3"])
    project = replace(project, rules=replace(project.rules, exact_steps=False))
    mode = play(user, project)
    user.window.resize(1024, 540)
    user.push("Recap")
    user.wait_until(lambda: mode.recap.puzzles is not None)
    assert mode.recap.result.to_json()["turns"] == minotaurus.recap(project, workers=1).to_json()["turns"]
    assert "1 mistake" in user.reads() and "Blue played better" in user.reads()
    assert user.window.size().toTuple() == (1024, 540)
    plain = user.picture_of("L1")

    QTest.mouseClick(mode.recap.chart, Qt.MouseButton.LeftButton, pos=QPoint(mode.recap.chart.width() // 2, 30))
    assert "Turn 1: mistake" in user.reads() and "Better" not in user.reads()
    assert user.picture_of("L1") == plain
    user.push("Show the move")
    assert "Better: take the marked hero home. That wins the game." in user.reads()
    assert user.window.canvas.position == project.start_position()
    assert user.picture_of("L1") != plain
    assert mode.so_far.moves.tags[0] == "mistake"
    user.keys("Right")
    assert "Better" not in user.reads()
    user.push("Next key moment")
    assert "Turn 1" in user.reads()

    user.push("Back to the game")
    assert "Blue wins!" in user.reads() and not mode.so_far.moves.tags
    user.push("Recap")
    assert "1 mistake" in user.reads()
    user.window.document.edit(replace(project, moves=project.moves[:1]), "Take back")
    assert "mistake" not in user.reads()
    user.push("Recap")
    assert mode.recap.result is None


def test_try_again_weighs_the_player_s_moves_and_leaves_the_game_alone(user):
    project = race("H1", "J3", ["red 4 start-E1", "blue 4 J3-L3"])
    project = replace(project, rules=replace(project.rules, exact_steps=False))
    mode = play(user, project)
    user.push("Recap")
    user.wait_until(lambda: mode.recap.puzzles is not None)
    mode.so_far.moves.setCurrentRow(0)
    user.push("Try again")
    user.click("H1")
    user.click("F1")
    user.wait_for("Try another.")
    assert "Better" not in user.reads()
    user.click("H1")
    user.click("L1")
    user.wait_for("Yes! That wins the game.")
    assert user.window.document.project == project and not mode.recap.second_try.offer


def test_a_turn_of_the_recap_becomes_a_puzzle(user):
    moves = ["red 5 V14-R15", "white 6 U21-R18", "red 6 start-X2"]
    settings.write("play_chances", False)
    mode = play(user, replace(BLOCK, name="Sunday", moves=moves, puzzle=Puzzle()))
    user.push("Recap")
    user.wait_until(lambda: mode.recap.puzzles)
    mode.so_far.moves.setCurrentRow(0)
    user.push("Make a puzzle of this")
    assert user.window.action("mode_puzzles").isChecked()
    assert "Sunday, turn 1" in user.reads()
    assert user.window.canvas.position == BLOCK.question().position


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """Workers find no game loop until this file is there."""
    done = tmp_path / "compiled"
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nfrom minotaurus.bots.compiling import GAME_LOOP, SIZE_CLASSES\n"
        "code = GAME_LOOP.machine_code(SIZE_CLASSES[0])\n"
        f"code._advance = lambda advance=code._advance: os.path.exists({str(done)!r}) and advance()\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return done


def test_nothing_waits_for_the_compiler_and_each_part_says_so(compiled, games_while_drawing, user):
    user.wait_for("The bots are getting ready.")
    user.choose("mode_playtest")
    user.push("Run")
    user.wait_for("Compiling the game loop")
    user.push("Stop")
    user.wait_for("There is no estimate yet")

    mode = play(user, race("start", "start"), blue="strong")
    user.wait_for("No estimate yet: getting ready.")
    user.keys("4", "H")
    user.wait_for("This is the bot's move")
    user.keys("Return")
    user.wait_until(lambda: len(mode.game.record) == 2)
    assert "The strong bot plays as the normal one" in user.reads()
    user.push("Recap")
    user.wait_for("Compiling the game loop")
    compiled.touch()
    user.wait_for("Estimated chances after turn 2")
    user.wait_until(lambda: mode.recap.result)
