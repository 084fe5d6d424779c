import threading
from dataclasses import replace

import pytest

from minotaurus import FileError, InputError, Question, review, solve
from minotaurus.files.storage import dumps, loads
from minotaurus.puzzles import briefing
from minotaurus.puzzles.by_hand import hint_for, reply_to
from minotaurus.puzzles.collection import puzzle_file
from minotaurus.puzzles.grades import grade_of
from minotaurus.puzzles.main_line import main_line
from minotaurus.puzzles.refutations import refute
from minotaurus.puzzles.solutions import solution_of
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import placed_pieces, with_state
from minotaurus.puzzles.verdicts import UndecidedError
from minotaurus.work.control import Control
from tests.solver.puzzles import examples
from tests.solver.puzzles.examples import BLOCK, CLASSIC, on_classic


def flaws(project):
    return {flaw.kind: flaw for flaw in review(project.question()).flaws}


def winner_after(question, line):
    for turn in line:
        question = question.after(turn.move)
    return question.position.winner


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("LIFT", "lift-a-wall"),
        ("SHIELD", "shield-with-a-wall"),
        ("BLOCK", "block-with-a-hero"),
        ("CLEAR", "clear-the-way"),
        ("SHELTER", "shelter"),
        ("HEDGE_JUMP", "hedge-jump"),
        ("AMBUSH", "ambush"),
        ("DETOUR", ""),
    ],
)
def test_a_sound_puzzle_has_its_theme_and_no_other(name, theme):
    found = review(getattr(examples, name).question())
    assert (found.sound, found.complete, found.flaws, " ".join(found.themes)) == (True, True, (), theme)


def test_a_second_solution_is_shown():
    question = examples.TWO_SOLUTIONS.question()
    found = review(question)
    (second,) = found.flaws
    assert (found.sound, second.kind, found.summary) == (
        False,
        "second-solution",
        "Not sound: it has a second solution.",
    )
    assert {str(found.line[0].move), str(second.line[0].move)} == {"S15-R15", "S15-Q15"}
    assert winner_after(question, second.line) == "red"


def test_a_wall_that_can_go_anywhere_is_no_single_solution():
    question = on_classic(red="R15 S15: wall 5", blue=": 3").question()
    second = next(flaw for flaw in review(question).flaws if flaw.kind == "second-solution")
    assert winner_after(question, second.line) == "red"


def test_a_shorter_win_is_shown():
    shorter = flaws(examples.SHORTER_WIN)["shorter"]
    assert shorter.message == "It can be done in 2 turns, beginning with T18-R16."
    assert winner_after(examples.SHORTER_WIN.question(), shorter.line) == "red"


def test_idle_pieces_are_named_and_leave_it_sound():
    found = review(examples.IDLE_PIECES.question())
    assert found.sound
    assert [(flaw.kind, *map(str, flaw.spaces)) for flaw in found.flaws] == [
        ("idle", "C20", "C21"),
        ("idle", "F26"),
        ("idle", "C11"),
    ]


def test_the_obvious_move_and_no_solution():
    assert flaws(examples.OBVIOUS)["obvious"].message == "The obvious move, L15-O15, solves it."
    assert list(flaws(examples.NO_SOLUTION)) == ["no-solution"]


def test_a_search_that_is_stopped_claims_nothing():
    (cancel := threading.Event()).set()
    found = review(BLOCK.question(), cancel=cancel)
    assert (found.sound, found.complete, found.flaws, found.stopped_by) == (None, False, (), "cancel")
    assert review(BLOCK, memory_limit=None).to_json()["stopped_by"] is None
    with pytest.raises(UndecidedError):
        reply_to(BLOCK.question(), "T18-R16", cancel=cancel)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (CLASSIC.question(), "blue has no rolls"),
        (on_classic(red=": 6 ?", blue=":").question(), "one is '\\?'"),
        (on_classic(red="Q15 R15: 6", blue=":").question(), "the game is over"),
        (on_classic(red=": skip 6", blue=":").question(), "red skips a turn"),
        (replace(BLOCK.question(), solver="white"), "begins with a move by white, but red is to move"),
        (replace(examples.DEFENCE.question(), opponents="helping"), "cannot both solve it as the defender and help"),
        (replace(examples.DEFENCE.question(), rolls={"blue": "4"}), "by white, but it has no rolls"),
        (replace(BLOCK.question(), team="white"), "begins with a move by white, but red is to move"),
    ],
)
def test_what_is_no_puzzle(question, message):
    with pytest.raises(InputError, match=message):
        review(question)


@pytest.mark.parametrize("project", [BLOCK, examples.TWO_SOLUTIONS, examples.AMBUSH], ids=["block", "two", "ambush"])
def test_just_the_moves_that_still_succeed_are_accepted(project):
    question = project.question()
    roll = question.schedule[0][1]
    held = [str(move) for move in question.position.legal_moves(roll) if reply_to(question, move).holds]
    found = review(question)
    assert set(held) == {str(line[0].move) for line in [found.line, *(flaw.line for flaw in found.flaws)]}


def test_a_slower_win_that_is_still_in_time_is_accepted():
    question = on_classic(blue="L15 P15: 3 3", white=": 3").question()
    reply = reply_to(question, "L15-N14")
    assert reply.holds
    assert reply_to(reply.rest, hint_for(reply.rest).move) == type(reply)(True)


def test_the_refutation_defeats_the_move():
    reply = reply_to(BLOCK.question(), "V14-R15")
    assert (reply.holds, reply.turns[0].team) == (False, "white")
    assert solve(BLOCK.question().after("V14-R15").after(reply.turns[0].move)).verdict == "no"


def test_every_defender_answers_and_skipped_turns_pass():
    question = examples.THREE_TEAMS.question()
    assert [turn.team for turn in reply_to(question, hint_for(question).move).turns] == ["yellow", "blue"]
    question = on_classic(blue="K11 P15: 4 skip 6", white=": skip").question()
    assert [turn.roll for turn in reply_to(question, hint_for(question).move).turns] == ["skip", "skip"]


def test_with_helpers_the_solver_moves_for_them_too():
    question = replace(on_classic(blue="L15 P15: wall 3", white="M15: 4").question(), opponents="helping")
    reply = reply_to(question, hint_for(question).move)
    assert (reply.turns, reply.rest.schedule[0]) == ((), ("white", "4"))
    assert review(question).sound is False
    assert briefing.task(question) == "Blue to win in 2, with the others' help"


def test_a_long_plan_can_be_solved_by_hand():
    question = Question(CLASSIC.position(["red", "yellow"]), rolls="6 5 wall 4 6 6 3 5 6 6 5")
    assert reply_to(question, hint_for(question).move).holds


def test_notes_on_a_solution():
    def notes(project):
        return solution_of(project.question(), Control()).idea

    assert "The wall may go on I11/I12 or J11/J12." in notes(examples.SHIELD)
    assert "That wall must be lifted" in " ".join(notes(examples.LIFT))
    assert "threatens to win" in " ".join(notes(BLOCK))
    assert "Now if white plays U21-R18, red plays V14-Q15, which wins the game." in " ".join(notes(BLOCK))
    assert notes(examples.DEFENCE)[0] == "The threat is L15-O16, when blue wins."


@pytest.mark.parametrize("name", ["BLOCK", "LIFT", "SHIELD", "CLEAR", "SHELTER", "AMBUSH", "DEFENCE", "THREE_TEAMS"])
def test_each_tempting_try_is_legal_and_fails(name):
    question = getattr(examples, name).question()
    tree = SolutionTree(question, Control())
    _, tries = grade_of(tree, main_line(tree))
    assert tries
    for tried, _, line in (refute(tree, each) for each in tries):
        rest = question.after(tried.move)
        assert solve(rest).verdict == ("yes" if question.solver else "no")
        for turn in line:
            rest = rest.after(turn.move)
        assert solve(rest).verdict == ("yes" if question.solver else "no")


@pytest.mark.parametrize(
    ("project", "move", "reason"),
    [
        (BLOCK, "V14-R15", "Then white plays U21-R18, which makes red's way 8 steps longer."),
        (BLOCK, "start-AA4", "After that red has 9 steps to go (4 and 5), and its last roll gives 6 steps."),
        (examples.DETOUR, "L15-N14", "After that blue has 2 steps to go, and no roll is left."),
        (examples.DEFENCE, "O15-O15", "Then blue plays L15-O16 by way of N16, which wins the game."),
    ],
)
def test_a_wrong_try_is_answered_with_the_reason(project, move, reason):
    reply = reply_to(project.question(), move)
    assert not reply.holds
    assert reply.reason.startswith(reason)


def test_a_piece_that_decides_where_the_wall_may_land_is_needed():
    question = examples.NEEDED_PIECES.question()
    found, keys = review(question), SolutionTree(question, Control()).keys()
    assert (found.sound, len(keys)) == (True, 3)
    assert [(flaw.kind, *map(str, flaw.spaces)) for flaw in found.flaws] == [("idle", "I12")]
    without = {
        str(it): SolutionTree(with_state(question, it.without), Control()).keys() for it in placed_pieces(question)
    }
    assert [piece for piece, others in without.items() if others == keys] == ["the Minotaur on I12"]


@pytest.mark.parametrize(
    "project",
    [
        examples.TWO_SOLUTIONS,
        on_classic(blue="L15 P15: 5", white=":"),
        on_classic("capture", "P12", yellow=": minotaur", red="K12 T12:"),
        on_classic(solver="white", blue="L15 P15: 3", white="N13: 3"),
    ],
)
def test_a_second_solution_comes_with_a_change_that_removes_it(project):
    second = flaws(project)["second-solution"]
    cured = review(second.cured)
    assert cured.sound
    assert second.cure.endswith(f"then only {cured.line[0].move} solves it.")


def test_the_grade_rises_with_the_solvers_that_are_fooled():
    easy, hard = review(examples.OBVIOUS), review(examples.NEEDED_PIECES)
    assert (easy.grade, easy.fooled, easy.tries) == (1, (), 0)
    assert hard.grade >= 3
    assert {"the obvious move", "a short search", "a longer search"} <= set(hard.fooled)
    assert "not from people" in hard.grade_in_words


def test_a_defence_is_sound_when_one_move_alone_stops_the_threat():
    question = examples.DEFENCE.question()
    found = review(question)
    assert (found.sound, found.flaws, found.themes) == (True, (), ("block-with-a-hero",))
    assert found.to_json()["task"] == "Blue wins next turn unless white stops it"
    stop = [move for move in question.position.legal_moves(6) if solve(question.after(move)).verdict == "no"]
    assert stop == [found.line[0].move] == [hint_for(question).move]
    reply = reply_to(question, stop[0])
    assert (reply.holds, reply.rest, [turn.team for turn in reply.turns]) == (True, None, ["blue"])


def test_a_defence_that_cannot_be_found_or_is_not_needed():
    assert flaws(examples.LOST)["no-solution"].message == "There is no solution: red wins whatever yellow does."
    assert hint_for(examples.LOST.question()) is None
    assert "second-solution" in flaws(examples.UNTHREATENED)
    question = examples.UNTHREATENED.question()
    assert reply_to(question, hint_for(question).move).holds


def test_the_list_for_setting_up():
    project = replace(BLOCK, setup=replace(BLOCK.setup, walls=frozenset(sorted(BLOCK.setup.walls)[1:])))
    assert briefing.setting_up(project.position()) == [
        ("Labyrinth", "Classic"),
        ("Red", "V14, T18, 1 on the block"),
        ("White", "S14, U21, 1 on the block"),
        ("Minotaur", "in the temple"),
        ("Take off wall", "D5/D6"),
        ("Add wall", "S16/S17"),
        ("Spare walls", "7"),
    ]


def test_a_puzzles_file_holds_its_question():
    hunt, defence = replace(examples.AMBUSH.question(), target="white"), examples.DEFENCE.question()
    for question in hunt, defence:
        text = dumps(puzzle_file(question, "Dusk"))
        assert (loads(text).question(), loads(text).puzzle.by_hand) == (question, True)
        assert text.decode().startswith("format = 2")
    graded = dumps(replace(BLOCK, source=b"", puzzle=replace(BLOCK.puzzle, grade=3)))
    assert (graded.startswith(b"format = 2"), loads(graded).puzzle.grade) == (True, 3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("by_hand = 1", "true or false"),
        ("difficulty = 0", "from 1 to 5"),
        ("grade = 6", "from 1 to 5"),
        ('solver = "pink"', "pink"),
    ],
)
def test_bad_keys(line, message):
    with pytest.raises(FileError, match=message):
        loads(f"{CLASSIC.source.decode()}\n[puzzle]\n{line}")
