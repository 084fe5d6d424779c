from pathlib import Path

import minotaurus

GAMES = Path(__file__).parents[2] / "games"
MIDDLE_GAME, SHORT_GAME = GAMES / "free-capture.toml", GAMES / "short-game.toml"


def test_advise_gives_shares_and_with_a_roll_moves(cli):
    plain = cli("advise", MIDDLE_GAME, "--playouts", 50, "--json")
    assert (plain.status, plain.json["playouts"], "moves" in plain.json) == (0, 50, False)
    assert all(chance["low"] < chance["share"] < chance["high"] for chance in plain.json["shares"].values())
    ranked = cli("advise", "quick", "--roll", "black", "--to-move", "red", "--playouts", 20, "--json").json
    assert (ranked["to_move"], ranked["roll"]) == ("red", "minotaur")
    assert {"move", "share", "low", "high", "reason"} <= set(ranked["moves"][0])


def test_advise_marks_equal_moves_and_says_what_it_assumes(cli):
    run = cli("advise", "quick", "--roll", 3, "--playouts", 20)
    assert "1=" in run.out
    assert "if everyone plays on as the normal bot does" in run.out


def test_bad_input_is_refused(cli):
    assert cli("advise", "quick", "--roll", "?").status == 2
    assert cli("advise", "quick", "--time-limit", 0).status == 2
    assert "no saved game" in cli("recap", "quick").err
    assert "--versus" in cli("playtest", "quick", "--versus", "speed=3").err


def test_recap_tells_each_turn(cli):
    run = cli("recap", SHORT_GAME, "--playouts", 40)
    assert run.status == 0
    assert "brings a hero out" in run.out
    assert "own choices" in run.out
    turns = cli("recap", SHORT_GAME, "--playouts", 10, "--json").json["turns"]
    played = minotaurus.load(SHORT_GAME).moves
    assert [f"{turn['team']} {turn['roll']} {turn['move']}" for turn in turns] == list(map(str, played))


def test_playtest_from_a_position_and_against_other_rules(cli):
    assert "add --from-position" in cli("playtest", MIDDLE_GAME, "--games", 8).out
    run = cli("playtest", MIDDLE_GAME, "--games", 8, "--from-position", "--versus", "minotaurs=2")
    assert "from the position, red to move" in run.out
    assert "the other rules" in run.out
    assert "The other rules: minotaurs=2." in run.out


def test_a_position_prints_as_the_board_and_shows_as_a_picture(cli, qapp):
    position = minotaurus.load(MIDDLE_GAME).position()
    board = [line.rstrip() for line in cli("show", MIDDLE_GAME).out.splitlines()[:34]]
    assert str(position).splitlines()[:34] == board
    assert "blue (@): L11 start start\nRed to move." in str(position)
    assert position._repr_png_().startswith(b"\x89PNG")
