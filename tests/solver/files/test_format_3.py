"""Games with miscounts and corrections: how they are stored, and that everything else copes with them."""

import tomllib
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import minotaurus
from minotaurus import FileError, IllegalMoveError, Move, Project, Space, Turn, Wall
from minotaurus.design import flipped_across, place_piece, place_wall, put_right, resized, rotated, with_legal_game
from minotaurus.files.replay import Replayer
from minotaurus.files.storage import dumps, loads
from minotaurus.game import read_move

TESTS = Path(__file__).parents[2]
SAMPLE = TESTS / "format-3/corrections.toml"
SUNDAY = minotaurus.load(SAMPLE)
at = Space.parse


def format_of(project):
    return tomllib.loads(dumps(project).decode()).get("format")


def test_the_stored_samples_keep_their_meaning():
    position = SUNDAY.position()
    assert position.heroes == {"red": (at("A5"), "start", "start"), "blue": (at("I2"), "start", "start")}
    assert (position.minotaurs, position.to_move) == (("temple",), "red")
    assert (position.walls, position.spare_walls) == ({Wall.parse("F2/F3"), Wall.parse("H1/I1")}, 1)
    assert [turn.miscounted for turn in SUNDAY.moves] == [True, False, False, True, False]
    assert minotaurus.load(TESTS / "format-3/other-spellings.toml") == SUNDAY
    assert dumps(SUNDAY) == SAMPLE.read_bytes()
    assert loads(dumps(replace(SUNDAY, source=b""))) == SUNDAY


@pytest.mark.parametrize("heading", ["format = 1\n", "format = 2\n", ""])
def test_format_3_is_written_only_while_it_is_needed(heading):
    plain = loads(f'{heading}# Ours.\n[board]\ngrid = """\n{SUNDAY.layout.grid}"""\n'.encode())
    corrected = replace(plain, moves=SUNDAY.moves)
    assert format_of(corrected) == format_of(replace(corrected, source=b"")) == 3
    assert b"# Ours.\n[board]" in dumps(corrected).replace(b"\n\n", b"\n").replace(b"format = 3\n", b"")
    assert format_of(replace(loads(dumps(corrected)), moves=["red 4 start-A5"])) == 2
    assert format_of(Project(layout=plain.layout, moves=["red 4 start-A5"])) == 2


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("red 3 start-A5", "no free path"),
        ("red 3 start-C2 miscounted", "no free path"),
        ("red 3 G5-G6 miscounted", "moves no piece from G5"),
        ("red wall spare-H1/I1 miscounted", "only the steps of a hero"),
        ("red 4 start-A5; blue G5-G6", "no blue hero at G5"),
        ("red 4 start-A5; blue start-A5", "both on A5"),
        ("red 4 start-A5; blue start-C2", "cannot stand on C2"),
        ("red 4 start-A5; blue start-Z99", "cannot stand on Z99"),
        ("red 4 start-A5; wall spare-F2/F3", "same place"),
        ("red 4 start-A5; wall spare-Z98/Z99", "cannot stand on Z98"),
        ("red 4 start-A5; wall spare-H1/I1; wall spare-H2/I2", "no wall at spare"),
        ("red 4 start-A5; wall spare-H5/H6; wall F2/F3-I4/I5", "cut blue off"),
        ("red 4 start-A5; white next", "white is not among the players"),
        ("red 4 start-A5; red next; blue next", "only one team"),
        ("red 4 start-A5; blue", "not a piece and its move"),
        ("red 4 start-A5; minotaur start-H2", "or 'temple'"),
    ],
)
def test_a_turn_that_cannot_be_names_the_cause(turn, cause):
    content = dumps(replace(SUNDAY, moves=(), source=b"")).decode() + f'[game]\nmoves = ["{turn}"]\n'
    with pytest.raises((FileError, IllegalMoveError), match=cause):
        loads(content.encode()).position()


def test_the_game_turns_and_moves_with_its_board():
    assert rotated(rotated(rotated(rotated(SUNDAY)))).moves == SUNDAY.moves
    for edited in rotated(SUNDAY), flipped_across(SUNDAY), resized(SUNDAY, 11, 8):
        assert edited.replay().legal_turns == 5
    hedged = replace(SUNDAY, layout=SUNDAY.layout.painted({at("H2"): "#"}))
    assert with_legal_game(hedged).moves == SUNDAY.moves[:2]


def untidy_game(random):
    """Thirty turns or fewer, some miscounted and some put right. Each correction is seen to give what was wanted."""
    project = minotaurus.load("classic").with_players(["blue", "red"])
    spaces = project.layout.spaces(".")
    while len(project.moves) < 30 and not (position := project.position()).winner:
        roll = random.choice(position.rules.die)
        turn = position.turn(roll, random.choice(list(islice(position.iter_moves(roll), 50))))
        if random.random() < 0.4:
            turn = read_move(position, Move(turn.move.origin, random.choice(spaces))).miscount or turn
        project = replace(project, moves=(*project.moves, turn))
        while random.random() < 0.3:
            space = random.choice(spaces)
            wanted = project.position(to_move=random.choice(position.players))
            with suppress(IllegalMoveError):
                if random.random() < 0.3:
                    wanted = place_wall(wanted, None, Wall.between(space, space.neighbours()[2]), wanted.players)
                else:
                    wanted = place_piece(wanted, random.choice([None, *wanted.players]), 0, space)
            project = put_right(project, wanted)
            found = project.position()
            assert replace(found, heroes=wanted.heroes) == wanted
            assert all(set(found.heroes[team]) == set(wanted.heroes[team]) for team in found.players)
    return project


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edit_the_remembered_game_is_as_if_played_afresh(seed):
    random = Random(seed)
    project = untidy_game(random)
    assert any(turn.miscounted for turn in project.moves) and any(turn.corrections for turn in project.moves)
    assert loads(dumps(project)).position() == project.position()
    lengths = set()
    trodden = sorted({space for turn in project.moves for space in turn.path if project.layout[space] == "."})
    for space in random.sample(trodden, 15):
        project.position()
        edited = replace(project, layout=project.layout.painted({space: "#"}))
        afresh = Replayer().replay(edited.start_position(), [Turn.parse(str(turn)) for turn in edited.moves])
        assert edited.replay() == afresh
        lengths.add(afresh.legal_turns)
    assert len(lengths) > 2


def test_the_recap_has_every_turn_and_blames_neither_die_nor_player_for_a_correction():
    game = replace(minotaurus.load("quick").with_players(["blue", "white"]), moves=())
    first = game.position().turn("4", minotaurus.bot_move(game.position(), "4", seed=0))
    game = replace(game, moves=(first,))
    gift = put_right(game, place_piece(game.position(), "white", 0, game.layout.area("white")[0]))
    plain, helped = (minotaurus.recap(each, playouts=36, workers=1) for each in (game, gift))
    assert helped.causes["white"].corrections.mean > 0.15
    for cause in "die", "own_choices":
        assert getattr(helped.causes["blue"], cause).mean == pytest.approx(getattr(plain.causes["blue"], cause).mean)

    result = minotaurus.recap(SUNDAY, playouts=6, workers=1)
    assert [turn.before for turn in result.turns] == [
        replace(SUNDAY, moves=SUNDAY.moves[:n]).position() for n in range(5)
    ]
    assert result.turns[0].sentence == "Red brings a hero out to A5. The miscount is allowed."
    assert not result.turns[0].better and len(result.turns[0].turn.path) == 4
    assert result.to_json()["turns"][2]["put_right"] == ["minotaur temple-H2", "red next"]
    for team, causes in result.causes.items():
        change = result.turns[-1].shares[team].share - result.start[team].share
        assert sum(cause.mean for cause in causes) == pytest.approx(change)


def test_questions_start_after_the_corrections():
    position = SUNDAY.position()
    assert minotaurus.check(SUNDAY).valid
    assert SUNDAY.played_out().position() == position
    assert minotaurus.advise(position, "4", playouts=6, workers=1).moves[0].move in position.legal_moves("4")
    question = replace(SUNDAY, puzzle=minotaurus.Puzzle(rolls={"red": "3 3"})).question()
    assert minotaurus.solve(question).turns == 2
