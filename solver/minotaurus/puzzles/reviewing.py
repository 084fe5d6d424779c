"""`review`: is a puzzle sound, and what could be better?"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from minotaurus.board.bitboard import bits
from minotaurus.board.spaces import Space
from minotaurus.game.engine import Action
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.lines import main_line, plainest
from minotaurus.puzzles.replies import EFFORT_FOR_STYLE, require_puzzle, turn_of
from minotaurus.puzzles.solutions import annotated
from minotaurus.puzzles.soundness import is_one_solution, obvious_keys, placed_pieces, same_puzzle, with_state
from minotaurus.puzzles.tree import Tree, size
from minotaurus.search.answer import NO
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.duel.sorting import MoveSet
from minotaurus.search.solving import answer_to
from minotaurus.wording import counted

NO_SOLUTION, SHORTER, SECOND_SOLUTION, OBVIOUS, IDLE = "no-solution", "shorter", "second-solution", "obvious", "idle"
FAULTS = (NO_SOLUTION, SHORTER, SECOND_SOLUTION)
"""These make a puzzle unsound. The other kinds are blemishes."""


@dataclass(frozen=True)
class Flaw:
    kind: str
    message: str
    line: tuple[Turn, ...] = ()
    """The play that shows it."""
    spaces: tuple[Space, ...] = ()

    def to_json(self) -> dict[str, Any]:
        line, spaces = [turn.to_json() for turn in self.line], list(map(str, self.spaces))
        return {"kind": self.kind, "message": self.message, "line": line, "spaces": spaces}


@dataclass(frozen=True, kw_only=True)
class Review:
    question: Question
    sound: bool | None = None
    """It takes all of the team's turns, and has one solution. None if the search was cut short before it could tell."""
    complete: bool = False
    """Everything was looked at, so there are no more flaws than these."""
    flaws: tuple[Flaw, ...] = ()
    line: tuple[Turn, ...] = ()
    """The quickest solution."""
    difficulty: int | None = None
    bits: float | None = None
    themes: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        cut_short = "" if self.complete else " The search was stopped before it had looked at everything."
        if self.sound is None:
            return "Unknown: the search was stopped before it could tell."
        if self.sound:
            return f"Sound: it takes exactly {counted(self.question.turns, 'turn')}, and has one solution.{cut_short}"
        names = {NO_SOLUTION: "no solution", SHORTER: "a shorter solution", SECOND_SOLUTION: "a second solution"}
        faults = [names[flaw.kind] for flaw in self.flaws if flaw.kind in FAULTS]
        return f"Not sound: it has {' and '.join(faults)}.{cut_short}"

    def to_json(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            "complete": self.complete,
            "summary": self.summary,
            "flaws": [flaw.to_json() for flaw in self.flaws],
            "line": [turn.to_json() for turn in self.line],
            "difficulty": self.difficulty,
            "bits": self.bits,
            "themes": list(self.themes),
            "task": task(self.question),
            "question": self.question.to_json(),
        }


def review(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Review:
    """Check a puzzle. At the time limit, a cancel or Ctrl-C, the review has what is proved so far."""
    require_puzzle(question)
    control, found = Control(time_limit, progress, cancel), Review(question=question)
    with control.until_stopped():
        for fuller in _stages(found, control):
            found = fuller
    return found


def _stages(found: Review, control: Control) -> Iterator[Review]:
    def flawed(flaw: Flaw) -> Review:
        return replace(found, flaws=(*found.flaws, flaw), sound=False if flaw.kind in FAULTS else found.sound)

    tree = Tree(found.question, control)
    answer = answer_to(tree.ladder)
    if answer.verdict == NO:
        message = f"There is no solution: {answer.reason}."
        yield replace(flawed(Flaw(NO_SOLUTION, message, answer.refutation)), complete=True)
    if not (turns := answer.turns):
        return
    solution = annotated(tree, answer)
    found = replace(found, line=solution.line, difficulty=solution.difficulty, bits=solution.bits)
    found = replace(found, themes=solution.themes)
    if turns < found.question.turns:
        message = f"It can be done in {counted(turns, 'turn')}, beginning with {found.line[0].move}."
        found = flawed(Flaw(SHORTER, message, found.line))
    yield found
    if not answer.optimal:
        return

    control.report("looking for a second solution")
    tree.allow(math.inf)
    keys = tree.keys(turns)
    if not is_one_solution(tree, keys):
        found = flawed(_second_solution(tree, turns, keys, found.line[0]))
    yield (found := replace(found, sound=found.sound is None))
    if obvious := obvious_keys(tree, turns, keys):
        move = turn_of(tree.question, plainest(tree.prover(turns).contest, 0, tree.root, obvious)).move
        yield (found := flawed(Flaw(OBVIOUS, f"The obvious move, {move}, solves it.")))
    quickest = Tree(_cut_to(found.question, turns), control)
    for piece in placed_pieces(quickest.question):
        control.report(f"trying it without {piece}")
        if same_puzzle(quickest, keys, Tree(with_state(quickest.question, piece.without), control)):
            yield (found := flawed(Flaw(IDLE, f"It is the same puzzle without {piece}.", spaces=piece.spaces)))
    yield replace(found, complete=True)


def _cut_to(question: Question, turns: int) -> Question:
    return replace(question, rolls={**question.rolls, question.team: question.rolls[question.team][:turns]})


def _second_solution(tree: Tree, turns: int, keys: MoveSet, first: Turn) -> Flaw:
    question, control = tree.question, tree.ladder.control
    key = _most_unlike(tree, keys, question.next_position.action_of(first.roll, first.move), first.roll)
    second = turn_of(question, key)
    tree.allow(EFFORT_FOR_STYLE * turns)
    try:
        line = tuple(step.turn for step in main_line(tree, turns, key))
    except OutOfEffort:
        line = (second, *answer_to(Ladder(question.after(second.move), control)).line)
    more = f"; {size(keys):,} first moves do in all" if size(keys) > 2 else ""
    return Flaw(SECOND_SOLUTION, f"{second.move} solves it as well as {first.move}{more}.", line)


def _most_unlike(tree: Tree, keys: MoveSet, first: Action, roll: str) -> Action:
    """Another piece or wall if one can end elsewhere, and as far from the first move's end as can be."""
    board = tree.engine.board
    others = keys - MoveSet.of(first)
    source = max(others.masks, key=lambda source: (others.masks[source] != 1 << first[1], source != first[0]))

    def distance(target: int) -> int:
        here, there = (board.wall(end).first if roll == WALL else board.space(end) for end in (first[1], target))
        return abs(here.row - there.row) + abs(here.column - there.column)

    return source, max(bits(others.masks[source]), key=distance)
