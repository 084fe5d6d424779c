"""What a printed solution says is held against the brute force, or against a plain count on the board."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import minotaurus
from minotaurus import InputError, Remark
from minotaurus.explain.why import remarks_after_the_key
from minotaurus.files import shipped
from minotaurus.game.history import entries_of
from minotaurus.puzzles.solutions import solution_of
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import cut_to
from minotaurus.work.control import Control
from tests.solver.explain.proofreading import MOVE, ON, Reader
from tests.solver.search.brute_force import TooBig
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


def reader_of(question, line, remarks=()):
    answer = minotaurus.solve(question, time_limit=None)
    played = {"line": tuple(line)} if answer.turns else {"refutation": tuple(line), "reason": ""}
    return Reader(replace(answer, **played), remarks)


def test_the_threats_and_tries_of_random_puzzles_hold_against_the_brute_force():
    seen = Counter()
    for question, solution in solved_puzzles(range(30)):
        tree = SolutionTree(question, Control())
        remarks = remarks_after_the_key(tree.deepening, entries_of(question.position, solution.line), tree.succeeds())
        reader = reader_of(question, solution.line, remarks)
        seen += reader.read()
        for tried, _, _ in solution.tries:
            with suppress(TooBig):
                assert reader.meets_goal(0, [str(tried.move)]) == bool(question.solver)
                seen["failed try"] += 1
    assert {"threat", "tries", "failed try"} <= set(seen)


def test_the_steps_that_shipped_solutions_count_are_those_on_the_board():
    seen = Counter()
    for name in shipped.shipped_names("puzzles")[::4]:
        question = minotaurus.load(name).question()
        solution = solution_of(question, Control())
        counts = [Remark(text) for text in solution.idea if re.match(rf"As things stand|{ON}'s {MOVE} ", text)]
        seen += reader_of(question, solution.line, counts).read()
        for tried, reason, line in solution.tries:
            reader = reader_of(question, [tried, *line])
            if found := re.search(r" and ((?:captures|makes|closes|wins) .*)\.", reason):
                reader.check_effect(len(line), found[1])
                seen["effect"] += 1
            if found := re.search(r"(\d+) steps? to go, and the rolls give (\d+)", reason):
                left = [roll for team, roll in question.schedule[len(line) + 1 :] if team == question.team]
                assert (reader.steps(reader.entries[-1].after), reader.given(left)) == tuple(map(int, found.groups()))
                seen["shortfall"] += 1
    assert {"count", "event", "effect", "shortfall"} <= set(seen)
