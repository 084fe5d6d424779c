import threading
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import InputError, InvalidPositionError, Layout, Project, Puzzle, Rules, Space, compose
from minotaurus.files.storage import dumps, loads
from minotaurus.puzzles import composing
from minotaurus.puzzles.collection import PuzzleFolder, puzzle_file
from minotaurus.puzzles.composer import sources
from minotaurus.puzzles.composer.standards import Standards
from minotaurus.puzzles.fingerprints import fingerprint
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.work.control import Control
from tests.solver.puzzles import examples
from tests.solver.puzzles.examples import BLOCK, CLASSIC, on_classic
from tests.solver.search.brute_force import BruteForce

SMALL = Project(
    layout=Layout.from_grid("r.....#.\n..#.....\n..RTB.#.\n#.RTB...\n.....#..\n.#.....b", 1),
    rules=Rules(minotaur_steps=4),
)
MIRRORED = on_classic(blue="M18 K14: 5 6", yellow="L21 N14: 6", walls="N16/N17")


def accepted(project):
    return Standards(Control()).accepted(project.question())


@pytest.mark.parametrize(
    "name", ["BLOCK", "LIFT", "SHIELD", "CLEAR", "SHELTER", "AMBUSH", "DETOUR", "THREE_TEAMS", "DEFENCE"]
)
def test_it_keeps_a_good_puzzle_as_it_is(name):
    project = getattr(examples, name)
    assert accepted(project) == project.question()


@pytest.mark.parametrize("name", ["TWO_SOLUTIONS", "SHORTER_WIN", "OBVIOUS", "NO_SOLUTION", "LOST", "UNTHREATENED"])
def test_it_rejects(name):
    assert accepted(getattr(examples, name)) is None


def test_it_clears_away_idle_heroes_walls_and_the_minotaur():
    assert accepted(examples.IDLE_PIECES) == BLOCK.question()


def test_a_mirror_image_in_other_colours_is_the_same_puzzle():
    assert accepted(MIRRORED) == MIRRORED.question()
    assert fingerprint(MIRRORED.question()) == fingerprint(BLOCK.question())
    shifted = on_classic(blue="M18 K15: 5 6", yellow="L21 N14: 6", walls="N16/N17")
    assert fingerprint(shifted.question()) != fingerprint(BLOCK.question())


def test_it_drops_duplicates_and_mirror_images(monkeypatch):
    found = [BLOCK, MIRRORED, BLOCK, examples.SHELTER]
    monkeypatch.setattr(sources, "attempt", lambda order, control, number: found[number].question())
    puzzles = compose(CLASSIC, 2, 2, workers=1)
    assert [puzzle.question() for puzzle in puzzles] == [BLOCK.question(), examples.SHELTER.question()]


@pytest.mark.parametrize(("turns", "goal"), [(1, "win"), (2, "win"), (1, "capture"), (2, "capture")])
def test_brute_force_agrees_with_what_is_composed(turns, goal):
    for puzzle in compose(SMALL, turns, 3, goal=goal, workers=1, time_limit=None):
        question = puzzle.question()
        state, roll, engine = question.position.state, question.schedule[0][1], question.position.engine
        assert BruteForce(question, most_moves=10**6).chance() == 1
        assert turns == 1 or BruteForce(question, turns - 1).chance() == 0
        if turns > 1:
            search = BruteForce(question, most_moves=10**6)
            keys = [move for move in engine.actions(state, 0, roll) if search.value(1, engine.after(state, roll, move))]
            lifts, ends = map(set, zip(*keys, strict=True))
            assert len(keys) == 1 or (roll == "wall" and (len(ends) <= 8 or (len(lifts) == 1 and lifts != {0})))


FAMILY = {
    "two Minotaurs": replace(SMALL, rules=replace(SMALL.rules, minotaurs=2, minotaur_exact_steps=False)),
    "no blocking": replace(SMALL, rules=replace(SMALL.rules, pass_heroes=True, home_blocks=False)),
    "handicaps": replace(SMALL, rules=replace(SMALL.rules, leave_on=[6], heroes_to_win_for={"red": 1})),
    "passage and shelter": replace(SMALL, layout=replace(SMALL.layout, passages=["B1/G5"], shelters=["C5"])),
}


@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize(("turns", "defend", "source"), [(2, False, "sketches"), (1, True, "bots")])
def test_brute_force_agrees_under_the_family_rules(name, turns, defend, source):
    (puzzle,) = compose(FAMILY[name], turns, 1, defend=defend, source=source, workers=1)
    question = loads(dumps(puzzle)).question()
    assert (question.position.rules, question.position.layout) == (FAMILY[name].rules, FAMILY[name].layout)
    position, roll, search = question.position, question.schedule[0][1], BruteForce(question, most_moves=10**6)
    moves = position.engine.actions(position.state, position.seat, roll)
    keys = {
        move for move in moves if bool(search.value(1, position.engine.after(position.state, roll, move))) != defend
    }
    assert keys == set(SolutionTree(question, Control()).keys())
    assert (minotaurus.review(question).sound, minotaurus.review(question).flaws) == (True, ())


def test_a_saved_game_has_the_puzzle_that_a_player_faced():
    game = replace(BLOCK, name="Sunday", moves=["red 5 V14-R15", "white 6 U21-R18", "red 6 start-X2"], puzzle=Puzzle())
    found = composing.puzzles_in_game(game)
    assert (found[0].name, found[0].question()) == ("Sunday, turn 1", BLOCK.question())
    assert [puzzle.question() for puzzle in compose(game, 2, source="game")] == [
        each.question() for each in found.values()
    ]
    assert compose(game, 1, source="game").summary == "The game has no such puzzle."
    assert composing.puzzles_in_game(CLASSIC) == {}


@pytest.mark.parametrize(("move", "count"), [("L15-O15", 0), ("L15-N14", 1)])
def test_an_obvious_win_makes_a_puzzle_only_for_a_player_who_missed_it(move, count):
    assert len(composing.puzzles_in_game(replace(examples.OBVIOUS, moves=[f"blue 3 {move}"], puzzle=Puzzle()))) == count


def test_a_seed_gives_the_same_puzzles_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("minotaurus.puzzles.composing._SECONDS_BEFORE_WORKERS", 0)
    alone, together = (list(map(dumps, compose(SMALL, 2, 3, seed=5, workers=workers))) for workers in (1, 2))
    assert len(alone) == 3
    assert alone == together != list(map(dumps, compose(SMALL, 2, 3, seed=6, workers=1)))


def test_it_keeps_to_the_theme_the_players_and_the_house_rules():
    project = replace(CLASSIC, rules=Rules(exact_steps=False))
    (puzzle,) = compose(project, 2, 1, theme="Shield with a wall", players=["red", "blue", "white"], workers=1)
    assert "shield-with-a-wall" in puzzle.puzzle.themes
    assert (set(puzzle.setup.players), puzzle.rules, puzzle.layout) == (
        {"red", "blue", "white"},
        project.rules,
        project.layout,
    )


def test_a_cancel_keeps_what_was_found():
    cancel, messages = threading.Event(), []

    def watch(progress):
        messages.append(progress.message)
        if progress.message == "found 2 of 900":
            cancel.set()

    assert len(compose(SMALL, 1, 900, workers=1, progress=watch, cancel=cancel)) == 2
    assert messages[0] == "found 0 of 900"


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"turns": 0}, "turns must be a whole number from 1 to 8, not 0"),
        ({"count": True}, "count must be"),
        ({"goal": "draw"}, "goal must be 'win' or 'capture'"),
        ({"theme": "ambsh"}, "did you mean 'ambush'"),
        ({"theme": "ambush"}, "goes with the goal 'capture'"),
        ({"theme": "hedge-jump"}, "needs a die with the face 'jump'"),
        ({"theme": "shelter", "turns": 1}, "needs at least 2 turns"),
        ({"project": replace(CLASSIC, rules=Rules(die="1 2 3 4 5 6")), "goal": "capture"}, "the face 'minotaur'"),
        ({"workers": 0}, "workers"),
        ({"workers": "2"}, "workers"),
        ({"seed": None}, "the seed must be a whole number"),
        ({"source": "dreams"}, "the source must be 'both'"),
        ({"source": "game"}, "no saved game"),
        ({"defend": "yes"}, "True or False"),
        ({"theme": "secret-passage"}, "needs a labyrinth with a secret passage"),
        ({"theme": "guard-with-the-minotaur"}, "is the defender's"),
        ({"theme": 3}, "not a theme"),
        ({"memory_limit": 0}, "the memory limit"),
        ({"project": 7}, "Project"),
    ],
)
def test_a_hopeless_order_is_refused_at_once(wishes, message):
    with pytest.raises(InputError, match=message):
        compose(**{"project": CLASSIC, "turns": 2, **wishes})


@pytest.mark.parametrize("grid", ["r#..\n#RT.\n.RBB\n...b", "r...\n.RT.\n.R..\n....", "....\n....\n....\n...."])
def test_an_unplayable_labyrinth_is_refused(grid):
    with pytest.raises(InvalidPositionError, match="no puzzle can be composed"):
        compose(Project(layout=Layout.from_grid(grid)), 2)


def test_each_puzzle_is_saved_as_soon_as_it_is_found(tmp_path):
    def crash(progress):
        if progress.message == "found 2 of 900":
            raise SystemExit

    with pytest.raises(SystemExit):
        composing.compose_into(tmp_path, composing.request_for(SMALL, 1, 900, 0, "win", None), 1, progress=crash)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_folder_loses_no_file_and_gets_no_duplicate(tmp_path):
    (tmp_path / "win-in-2-001.toml").write_text("my notes")
    files = [puzzle_file(each.question(), "A") for each in (BLOCK, examples.LIFT, MIRRORED)]
    assert [PuzzleFolder(tmp_path).keep(file).name[-8:-5] for file in files] == ["002", "003", "002"]
    assert PuzzleFolder(tmp_path).keep(files[1]) == tmp_path / "win-in-2-003.toml"
    assert (tmp_path / "win-in-2-001.toml").read_text() == "my notes"
    assert minotaurus.load(tmp_path / "win-in-2-002.toml").position().heroes["red"][0] == Space.parse("T18")


def test_the_result_is_a_list_that_says_what_stopped_it():
    (cancel := threading.Event()).set()
    assert (found := compose(SMALL.layout, 1, 1, workers=1, memory_limit=None)) == [found[0]]
    assert (found.stopped_by, found.to_json()["complete"], found.summary) == (None, True, "Composed 1 puzzle.")
    assert compose(SMALL, 1, 1, workers=1, cancel=cancel).stopped_by == "cancel"
    assert compose(CLASSIC, 8, 900, workers=1, time_limit=0.05).to_json()["stopped_by"] == "time_limit"
