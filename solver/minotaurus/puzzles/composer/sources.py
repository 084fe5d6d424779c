"""The composer's two ways to look for a puzzle: seeded attempts on made-up positions, and a saved game's turns."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from minotaurus.bots.playouts import bot_game
from minotaurus.files.project import Project
from minotaurus.game.history import Entry, entry_of
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, WIN, Question
from minotaurus.puzzles.collection import puzzle_file
from minotaurus.puzzles.composer.request import BOTH, BOTS, Request
from minotaurus.puzzles.composer.sketches import Sketcher
from minotaurus.puzzles.composer.standards import Standards
from minotaurus.puzzles.solutions import annotated
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Control

_POSITIONS_IN_AN_ATTEMPT = 25
"""Each is made afresh, which finds at least twice as many puzzles as varying the most promising one."""
_EFFORT_FOR_A_TURN = 150
"""A position that needs more search than this, for each of its turns, is given up. Unlike a clock, it is repeatable."""
_LONGEST_GAME = 400

Attempts = Generator[tuple[int, Project | None], None, None]
"""The number of each attempt, or the index of a game's turn, with the puzzle that it gave."""


def graded_attempt(request: Request, control: Control | None, number: int) -> tuple[int, Project | None]:
    """One worker's job: the attempt's number, and its puzzle as a graded file if it found one."""
    control = control or Control()
    question = attempt(request, control, number)
    if question is None:
        return number, None
    return number, graded(puzzle_file(question, ""), control, request.memory_limit)


def attempt(request: Request, control: Control, number: int) -> Question | None:
    """Try a few positions, and return the first puzzle among them. The same seed and number give the same result."""
    random = Random(f"{request.seed} {number}")
    opening = random.choice(request.openings)
    sketcher = Sketcher(opening, request.task, random)
    states = None
    if request.source == BOTS or (request.source == BOTH and number % 2):
        game = bot_game(opening, ["normal"], random.getrandbits(31), _LONGEST_GAME, control.check)
        states = [turn.before for turn in game if turn.seat == sketcher.solvers_seat]
    standards = _standards(request, control, request.task.turns)
    for _ in range(_POSITIONS_IN_AN_ATTEMPT):
        control.check()
        with suppress(OutOfEffort):
            question = sketcher.sketch() if states is None else sketcher.from_game(states)
            if question and (puzzle := standards.accepted(question)):
                return puzzle
    return None


def graded(puzzle: Project, control: Control, memory_limit: float = DEFAULT_MEMORY_LIMIT) -> Project:
    """A sound puzzle with its grade and themes filled in."""
    tree = SolutionTree(puzzle.question(), control, memory_limit=memory_limit)
    solution = annotated(tree, tree.answer(), explained=False)
    # A solution that was cut short by the clock would make the result depend on the machine.
    control.check()
    grade = solution.grade.level if solution.grade else None
    return replace(puzzle, puzzle=replace(puzzle.puzzle, grade=grade, themes=solution.themes))


def faced_in_game(request: Request, control: Control) -> Attempts:
    """The puzzles of the project's saved game, from its end backwards, with the rolls that really followed."""
    project = request.project
    entries = _replayed(project, control)
    for looked_at, index in enumerate(reversed(range(len(entries)))):
        control.report(f"looking at turn {index + 1}", looked_at / len(entries))
        position, played, _ = entries[index]
        if played.miscounted:
            continue
        following = project.moves[index : index + request.task.turns * len(position.players)]
        for question in _questions_for_the_mover(position, following, request.task.turns):
            with suppress(OutOfEffort):
                if _standards(request, control, question.turns).is_good(question, played=played):
                    name = f"{project.name or 'A game'}, turn {index + 1}"
                    yield index, graded(puzzle_file(question, name), control, request.memory_limit)
                    break


def _replayed(project: Project, control: Control) -> list[Entry]:
    """A game may have thousands of turns, so the clock is watched while they are played again."""
    position = project.start_position()
    entries: list[Entry] = []
    for turn in project.moves:
        control.check()
        entries.append(entry_of(position, turn))
        position = entries[-1].put_right
    return entries


def _questions_for_the_mover(position: Position, following: Sequence[Turn], most_turns: int) -> Iterator[Question]:
    """What the team to move could be asked, the longest first: to win, to stop a win, to capture, to stop a capture."""
    mover = position.to_move
    askers = [mover, *(team for team in position.players if team != mover)]
    for goal, turns, asker in product((WIN, CAPTURE), range(most_turns, 0, -1), askers):
        askers_turns = [index for index, turn in enumerate(following) if turn.team == asker]
        if len(askers_turns) >= turns:
            in_play = following[: askers_turns[turns - 1] + 1]
            rolls = {team: [turn.roll for turn in in_play if turn.team == team] for team in position.players}
            yield Question(position, asker, rolls, goal=goal, solver=mover)


def _standards(request: Request, control: Control, turns: int) -> Standards:
    return Standards(control, _EFFORT_FOR_A_TURN * turns, request.task.theme, request.memory_limit)
