"""What a printed solution says is held against the brute force, or against a plain count on the board."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

import minotaurus
from minotaurus import InputError
from minotaurus.explain.why import puzzle_notes
from minotaurus.files import shipped
from minotaurus.game.history import entries_of
from minotaurus.puzzles.solutions import solution_of
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import cut_to
from minotaurus.work.control import Control
from tests.solver.explain.proofreading import Reader
from tests.solver.explain.proofreading_side_lines import SideLine
from tests.solver.puzzles import examples
from tests.solver.search.trials import BOARDS, question_for


def solved_puzzles(seeds):
    """Random duels, each as the puzzle of the side that moves first, where that side gets its way."""
    for seed in seeds:
        for board in BOARDS:
            question = question_for(seed, "best", board)
            answer = minotaurus.solve(question, time_limit=None)
            if question.schedule:
                question = replace(cut_to(question, answer.turns or question.turns), solver=question.schedule[0][0])
                with suppress(InputError):
                    yield question, solution_of(question, Control())


def proofread(question, solution, most_positions=30_000):
    """Check the solution's remarks and tries, and count them by kind."""
    tree = SolutionTree(question, Control())
    entries = entries_of(question.position, solution.line)
    tempting = [each.tried for each in solution.tries]
    remarks, _ = puzzle_notes(tree.deepening, entries, tree.succeeds(), tempting, tree.effort_left())
    answer = minotaurus.solve(question, time_limit=None)
    played = {"line": solution.line} if answer.turns else {"refutation": solution.line, "reason": ""}
    reader = Reader(replace(answer, **played), remarks, most_positions)
    seen = reader.read()
    for tried, reason, _ in solution.tries:
        SideLine(reader, 0).check_mistake(str(tried.move), None, reason)
        seen["failed try"] += 1
    return seen


def test_the_solutions_of_random_puzzles_hold_against_the_brute_force():
    seeds = [*range(30), 226]  # The last begins with a forced pass.
    seen = sum((proofread(question, solution) for question, solution in solved_puzzles(seeds)), Counter())
    assert {"threat", "tries", "failed try", "mistake", "key_move"} <= set(seen)


def test_a_hunt_that_fails_for_a_hero_in_the_way_names_that_hero():
    question = examples.AMBUSH.question()
    solution = solution_of(question, Control())
    assert "the Minotaur would run into the hero on T10, which is the wrong one" in " ".join(solution.idea)
    assert proofread(question, solution, 0)["mistake"]


@cache
def shipped_solution(name):
    question = minotaurus.load(name).question()
    return question, solution_of(question, Control())


def test_the_moves_and_counts_of_shipped_solutions_are_those_on_the_board():
    names = [*shipped.shipped_names("puzzles")[::8], "puzzles/icarus", "puzzles/marathon", "puzzles/quartet"]
    names += ["puzzles/signpost", "puzzles/daedalus", "puzzles/red-herring"]
    seen = sum((proofread(*shipped_solution(name), 0) for name in names), Counter())
    assert {"count", "event", "mistake", "key_move", "real_point", "short_cut", "failed try"} <= set(seen)


def test_shipped_solutions_set_the_key_against_a_move_that_fails_and_have_hints_of_their_own():
    solutions = [shipped_solution(name)[1] for name in shipped.shipped_names("puzzles")[::4]]
    for solution in solutions:
        said = " ".join(solution.idea)
        assert re.search(rf"plays (the natural move, )?{solution.line[0].move}\.", said)
        assert len(solution.line) == 1 or re.search(r"but it fails\..* (Now|But after) ", said)
    assert len({solution.nudge for solution in solutions}) == len(solutions)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("marathon", "It captures the white hero on N14"),
        ("marathon", "That was the easy part: the real point comes on turn 6."),
        ("theseus", "and blue moves the Minotaur temple-N18, which captures the white hero on N18."),
        ("theseus", "the Minotaur walks out and back, and stays on O19. Now if white plays spare-N19/N20, the Min"),
        ("icarus", "But after Q19-M19, blue has no hero on M19 to play M19-N17."),
        ("odyssey", "The blue hero that gets home has 13 steps to walk from P10"),
        ("clockwork", "the wall on K6/K7 bars yellow's temple-K6."),
        ("quartet", "The hero is heading for the wall on T11/T12, which red lifts on turn 2."),
        ("night-watch", "(capturing blue)"),
        ("signpost", "At home that hero is in the way of the one on L15."),
        ("signpost", "(so that blue's own hero on M15 is in the way of the one on L15)"),
        ("daedalus", "white plays S20-R15 (where the Minotaur cannot go)"),
        ("daedalus", "Between them, the wall on S17/S18 and the white hero on R19 block yellow's short way."),
        ("red-herring", "The one in danger is the blue hero on L16: the Minotaur is 16 steps from it"),
        ("four-corners", "the wall on Q12/R12 bars red's S13-O13."),
        ("trident", "The wall's place matters too."),
    ],
)
def test_a_solution_says_what_the_first_move_is_for(name, words):
    assert words in " ".join(shipped_solution(f"puzzles/{name}")[1].idea)
