from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QToolTip

import minotaurus
from minotaurus import Layout, Project, Puzzle, Rules, Setup, Space
from minotaurus_editor.window import settings
from minotaurus_editor.window.play.game import Stage

QUICK = minotaurus.load("quick")
DUEL = QUICK.with_players(["blue", "white"])


def pick(user, name, text):
    (box,) = [box for box in user.window.findChildren(QComboBox) if box.accessibleName() == name]
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


@pytest.fixture
def begin(user):
    """Opens a project in play mode, and gives its game."""

    def open_game(project, **seats):
        settings.write("play_chances", False)
        user.window.document.open(project)
        user.choose("mode_play")
        pick(user, "Speed", "At once")
        for team, seat in seats.items():
            pick(user, f"Who plays {team}", seat)
        game = user.window.mode.game
        game.random.seed(1)
        user.window.canvas.setFocus()
        return game

    return open_game


def with_turns(project, roll):
    position = project.position()
    return replace(project, moves=(*project.moves, position.turn(roll, minotaurus.bot_move(position, roll, seed=0))))


def settle(user, game):
    user.wait_until(lambda: game.stage not in (Stage.MOVING, Stage.BOT))
    user.window.grab()


def move_by_mouse(user, game):
    move = minotaurus.bot_move(game.position, game.roll, seed=0)
    if game.roll == "wall":
        game.play(game.position.turn(game.roll, move))
    else:
        if isinstance(move.origin, Space):
            user.click(move.origin)
        elif move.origin == "start":
            user.click(game.position.layout.block(game.position.to_move)[0])
        user.click(move.destination)
    settle(user, game)


def test_a_whole_game_is_played_to_its_end(user, begin):
    game = begin(DUEL, white="Easy bot")
    while not game.position.winner:
        played = len(game.record)
        user.push("Roll") if played else user.keys("Space")
        move_by_mouse(user, game)
        assert len(game.record) > played
    project = user.window.document.project
    assert f"{project.position().winner.capitalize()} wins!" in user.reads()
    assert "2 of 2 home" in user.reads()
    assert user.window.mode.so_far.moves.count() == len(project.moves) > 6
    user.keys("Space")
    assert user.window.document.project is project
    user.push("Play again")
    assert not user.window.document.project.moves
    user.choose("undo")
    assert game.stage is Stage.WON


def test_a_saved_game_is_resumed(user, begin, launch, tmp_path):
    game = begin(DUEL, white="Person")
    for roll in "4", "wall", "minotaur":
        user.push(f"I rolled {roll}")
        move_by_mouse(user, game)
    user.will_answer(tmp_path / "game.toml")
    user.choose("save")

    later = launch()
    later.will_answer(tmp_path / "game.toml")
    later.choose("open")
    later.choose("mode_play")
    resumed = later.window.mode.game
    assert resumed.position == game.position
    assert later.window.mode.so_far.moves.count() == 3
    assert "White to roll" in later.reads()
    later.keys("5")
    move_by_mouse(later, resumed)
    assert [turn.roll for turn in later.window.document.project.moves] == ["4", "wall", "minotaur", "5"]


@pytest.mark.parametrize("undo", [lambda user: user.choose("undo"), lambda user: user.push("Take back")])
def test_undo_goes_back_over_the_bots_to_the_same_roll(user, begin, undo):
    game = begin(QUICK)
    user.keys("4")
    move_by_mouse(user, game)
    assert len(game.record) == 4
    undo(user)
    assert (game.record, game.roll, game.stage) == ([], "4", Stage.TO_MOVE)
    user.choose("redo" if user.window.action("redo").isEnabled() else "undo")
    assert (len(game.record), game.stage) == (4, Stage.TO_ROLL)


def test_a_roll_stands_while_the_die_has_that_face(user, begin):
    game, document = begin(QUICK), user.window.document
    user.keys("4")
    user.choose("mode_design")
    user.choose("mode_play")
    document.edit(replace(document.project, name="Renamed"), "Rename")
    assert (game.roll, game.stage) == ("4", Stage.TO_MOVE)
    document.edit(replace(document.project, rules=Rules()), "Rules")
    assert (game.roll, game.stage) == ("4", Stage.TO_MOVE)
    document.edit(replace(document.project, rules=Rules(die=("6",) * 6)), "Rules")
    assert game.stage is Stage.TO_ROLL


def test_bots_alone_wait_to_be_let_go_and_stop_when_the_mode_is_left(user, begin):
    game = begin(replace(QUICK, rules=Rules(heroes_to_win=3)), blue="Bot")
    assert game.stage is Stage.PAUSED
    user.push("Let the bots play")
    user.wait_until(lambda: len(game.record) > 4)
    user.choose("mode_design")
    project = user.window.document.project
    user.wait_until(lambda: not user.window.context.jobs.busy)
    assert not [timer for timer in game.findChildren(QTimer) if timer.isActive()]
    assert not user.window.canvas.animating
    assert user.window.document.project is project


def test_a_capture_is_announced_and_can_be_looked_back_at(user, begin):
    heroes = {"white": (Space.parse("K8"), "start", "start")}
    game = begin(replace(DUEL, setup=replace(DUEL.setup, heroes=heroes)), white="Person")
    user.keys("M")
    user.click("K8")
    settle(user, game)
    assert "The Minotaur captured a white hero in the gap beside the temple!" in user.reads()
    user.keys("3")
    move_by_mouse(user, game)
    moves = user.window.mode.so_far.moves
    assert moves.item(0).text() == "Blue captures white's hero"
    QApplication.sendEvent(moves.viewport(), QHelpEvent(QEvent.Type.ToolTip, QPoint(30, 10), QPoint()))
    assert "hero in the gap beside the temple. (blue minotaur temple-K8)" in moves.item(0).toolTip()
    QToolTip.hideText()
    moves.setCurrentRow(0)
    assert user.window.canvas.position == game.record[0].after
    user.push("Back to the game")
    assert user.window.canvas.position == game.record[1].after


def test_solve_from_here_hands_over_the_position_and_the_roll(user, begin):
    game = begin(DUEL, white="Person")
    user.keys("4")
    move_by_mouse(user, game)
    user.keys("6")
    user.push("Solve from here")
    solving = user.window.mode
    assert (solving.question.position, solving.form.roll.currentData()) == (game.record[0].after, "6")
    assert "White has just rolled a 6." in user.reads() and user.window.document.project.puzzle == Puzzle()
    solving.form.turns.setValue(2)
    assert solving.question.rolls["white"] == ("6", "?")
    user.choose("undo")

    user.choose("mode_play")
    move_by_mouse(user, game)
    user.push("Solve from here")
    question = user.window.mode.question
    assert (question.position, question.team, question.turns) == (game.record[1].after, "blue", 0)

    user.choose("mode_play")
    user.window.mode.so_far.moves.setCurrentRow(0)
    user.push("Solve from here")
    assert user.window.mode.question.position == game.record[0].after


def test_solve_from_here_keeps_the_rest_of_the_files_question(user, begin):
    begin(replace(DUEL, puzzle=Puzzle(team="blue", rolls={"blue": ("3", "5"), "white": ("wall",)})))
    user.keys("6")
    user.push("Solve from here")
    assert user.window.mode.question.rolls == {"blue": ("6", "5"), "white": ("wall",)}


def test_a_player_with_no_move_passes(user, begin):
    game = begin(replace(DUEL, layout=replace(DUEL.layout, spare_walls=0)), white="Person")
    user.keys("W")
    user.push("Pass")
    assert str(game.record[0].turn) == "blue wall pass"


def test_teams_leave_and_join_but_two_remain(user, begin):
    game = begin(QUICK, red="Not playing", yellow="Not playing", white="Not playing")
    assert game.position.players == ("blue", "white")
    pick(user, "Who plays red", "Person")
    assert game.position.players == ("blue", "red", "white")


def test_the_house_rules_make_the_die(user, begin):
    game = begin(minotaurus.load("hurdles"))
    user.keys("3")
    assert game.roll is None
    user.keys("J")
    assert "over a hedge" in user.reads()


@pytest.mark.parametrize(
    ("project", "reason"),
    [
        (Project(layout=Layout(("....",) * 4)), "at least two teams"),
        (replace(QUICK, setup=Setup(minotaurs=[Space.parse("E2")])), "cannot stand on E2"),
    ],
)
def test_an_unplayable_board_says_why(user, begin, project, reason):
    begin(project)
    assert reason in user.reads()
    user.keys("4", "H")
    user.push("Go to the design")
    assert user.window.action("mode_design").isChecked()


@pytest.mark.parametrize("way_back", ["undo", "open"])
def test_a_new_game_tells_of_the_last_while_that_is_true(user, begin, way_back):
    begin(with_turns(DUEL, "4"))
    user.push("New game")
    assert "Undo brings the last one back" in user.reads()
    if way_back == "undo":
        user.choose("undo")
    else:
        user.window.document.open(QUICK)
    assert "Undo brings" not in user.reads()


def test_new_games_keep_a_head_start_until_the_user_gives_it_up(user, begin):
    head_start = replace(DUEL, setup=replace(DUEL.setup, heroes={"white": (Space.parse("K8"), "start", "start")}))
    begin(with_turns(head_start, "4"))
    for _ in range(3):
        user.push("New game")
        assert user.window.document.project == head_start
    assert "Every game starts with white's head start." in user.reads()
    user.push("Remove the head start")
    assert "That removed white's head start. Undo restores everything." in user.reads()
    assert user.window.document.project == DUEL


def test_the_past_turns_of_a_finished_game_have_their_own_counts_and_can_be_solved(user, begin):
    project = DUEL
    while not project.position().winner:
        project = with_turns(project, "3456"[len(project.moves) % 7 % 4])
    game = begin(project)
    assert "2 of 2 home" in user.reads()
    user.push("Solve from here")
    assert user.window.mode.game is game
    user.window.mode.so_far.moves.setCurrentRow(0)
    assert user.reads().count("0 of 2 home") == 2
    user.push("Solve from here")
    assert user.window.mode.question.position == replace(project, moves=project.moves[:1]).position()


def test_the_programs_roll_stands_but_a_real_dies_can_be_put_right(user, begin):
    game = begin(DUEL, white="Person")
    user.keys("Space")
    rolled = game.roll
    other = "5" if rolled == "6" else "6"
    user.keys(other)
    user.push(f"I rolled {other}")
    assert game.roll == rolled
    move_by_mouse(user, game)
    user.keys("4", "5")
    assert game.roll == "5"
    user.push("Take back")
    user.keys(other)
    assert game.roll == rolled


def test_a_real_die_is_typed_on_azerty(user, begin):
    game = begin(DUEL)
    user.press_key(Qt.Key.Key_Minus, "-")
    assert game.roll == "6"


def test_players_names_are_used_and_remembered_but_not_saved(user, begin, launch):
    def name_field(window, team):
        fields = window.findChildren(QLineEdit)
        return next(field for field in fields if field.accessibleName() == f"Name of the {team} player")

    layout = Layout.from_grid("r......\n..RTB..\n..RTB..\n......b")
    setup = Setup(heroes={"red": "A2 start start", "blue": "E1 start start"}, minotaurs="temple G1")
    project = Project(layout=layout, setup=setup, rules=Rules(minotaurs=2, heroes_to_win_for={"red": 1}, leave_on="6"))
    game = begin(project, blue="Person")
    for team, name in ("red", "<b>Mia"), ("blue", "Red"):
        user.type(name_field(user.window, team), name)
        user.keys("Return")
    assert {"<b>Mia to roll", "0 of 1 home", "0 of 2 home"} <= set(user.reads().splitlines())
    assert user.window.document.project == project
    user.keys("M")
    user.drag("G1", "E1")
    settle(user, game)
    assert "A Minotaur captured Red's hero beside the temple, on <b>Mia's side!" in user.reads()
    user.keys("5")
    assert "There is no legal move. Leaving the block takes a 6." in user.reads()
    user.keys("Space")
    settle(user, game)
    user.keys("3")
    user.click("C2")
    settle(user, game)
    moves = user.window.mode.so_far.moves
    assert [moves.item(row).text() for row in (0, 2)] == [
        "<b>Mia captures Red's hero",
        "<b>Mia brings a hero home and wins",
    ]
    assert "<b>Mia wins!" in user.reads()
    again = launch()
    again.choose("mode_play")
    assert name_field(again.window, "red").text() == "<b>Mia"
