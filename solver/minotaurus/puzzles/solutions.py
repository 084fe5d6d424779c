"""A puzzle's solution as it is printed: the line, the idea, hints, and why the tempting tries fail."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from minotaurus.board.bitboard import bits
from minotaurus.board.layout import TEMPLE
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.explain.why import remarks_after_the_key
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import FROM_SPARES
from minotaurus.game.history import Entry, entries_of
from minotaurus.game.moves import IN_TEMPLE, SPARE, START, Turn
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus.puzzles.grades import Grade, grade_of
from minotaurus.puzzles.themes import BLOCK, SHIELD, THEMES, shown_in, themes_of
from minotaurus.puzzles.tree import (
    LineStep,
    SolutionTree,
    all_ends,
    cut_to,
    is_cluster,
    main_line,
    with_defence_cut,
    with_rolls,
)
from minotaurus.questions.solving import NO, UNDECIDED, Answer
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import Control, OutOfTime

EFFORT_FOR_STYLE = 5000
"""The positions spent, for each turn, on choosing among moves that are equally good. Beyond them the search chooses."""

_TRIES_SHOWN = 3
_NUDGES = {
    WALL: "Only one wall, or one place for a wall, will do.",
    MINOTAUR: "Count the Minotaur's steps, and think of where it stands afterwards.",
}
_COUNTING = "Count the steps that each roll gives, and those that are needed."


class UndecidedError(MinotaurusError):
    """The search was cut short, so nothing can be said."""


class Refutation(NamedTuple):
    tried: Turn
    reason: str
    line: tuple[Turn, ...] = ()
    """The play that follows the try, up to the turn that defeats it."""


@dataclass(frozen=True)
class Solution:
    """Where the tree is too large to be measured, there is only the line."""

    line: tuple[Turn, ...]
    themes: tuple[str, ...] = ()
    grade: Grade | None = None
    idea: tuple[str, ...] = ()
    tries: tuple[Refutation, ...] = ()
    nudge: str = _COUNTING
    """A hint that names no piece."""
    spaces: frozenset[Space] = frozenset()
    """Where the moves that matter go."""


def require_puzzle(question: Question) -> None:
    """Raises unless the question can be put to a person."""
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    if not question.turns:
        raise InputError(f"there is no puzzle yet, as {question.team} has no rolls")
    if question.has_unknown_rolls:
        raise InputError("all the rolls of a puzzle must be known, and one is '?'")
    if question.solver and question.opponents == HELPING:
        raise InputError(f"{question.solver} cannot both solve it as the defender and help {question.team}")
    if is_automatic(question):
        (first, roll) = question.schedule[0]
        solver = question.solver or question.team
        cause = f"{first} skips a turn" if roll == SKIP else f"{first} is to move"
        cause = cause if solver in question.rolls else "it has no rolls"
        raise InputError(f"a puzzle begins with a move by {solver}, but {cause}")


def is_automatic(question: Question) -> bool:
    """Whether the next turn is none of the solver's, who also moves for any teams that help."""
    team, roll = question.schedule[0]
    return roll == SKIP or (team != (question.solver or question.team) and question.opponents != HELPING)


def decided(answer: Answer) -> Answer:
    if answer.verdict == UNDECIDED:
        raise UndecidedError("the search was stopped before it could decide")
    return answer


def why_unsolvable(answer: Answer) -> str | None:
    """For a decided answer; None if the puzzle can be solved."""
    question = answer.question
    if not question.solver:
        return answer.reason if answer.verdict == NO else None
    return None if answer.verdict == NO else f"{question.team} {_succeeds(question)} whatever {question.solver} does"


def solution_of(question: Question, control: Control) -> Solution:
    require_puzzle(question)
    tree = SolutionTree(question, control)
    answer = decided(tree.answer())
    if reason := why_unsolvable(answer):
        raise InputError(f"the puzzle has no solution: {reason}")
    return annotated(quickest(tree, answer), answer)


def quickest(tree: SolutionTree, answer: Answer) -> SolutionTree:
    """Without the turns that are not needed."""
    turns = answer.turns or tree.question.turns
    return tree.of(cut_to(tree.question, turns)) if turns < tree.question.turns else tree


def annotated(tree: SolutionTree, answer: Answer, explained: bool = True) -> Solution:
    """The tree must be the quickest."""
    solution = Solution(answer.line or answer.refutation)
    with suppress(OutOfEffort, OutOfTime):
        if answer.optimal:
            tree.allow(EFFORT_FOR_STYLE * tree.question.turns)
            steps = main_line(tree)
            solution = Solution(tuple(step.turn for step in steps), themes_of(steps))
            tree.allow(EFFORT_FOR_STYLE * tree.question.turns)
            grade, tries = grade_of(tree, steps)
            solution = replace(solution, grade=grade)
            if explained:
                solution = _explained(tree, solution, steps, [tree.first_turn(action) for action in tries])
    return solution


def _explained(tree: SolutionTree, solution: Solution, steps: Sequence[LineStep], tries: Sequence[Turn]) -> Solution:
    tree.allow(EFFORT_FOR_STYLE * tree.question.turns)
    key = steps[0]
    threat = _threat(tree)
    # Tries that fail in the same way are shown once.
    by_reason = {each.reason: each for each in reversed([refute(tree, turn) for turn in tries])}
    refutations = tuple(sorted(by_reason.values(), key=lambda each: tries.index(each.tried))[:_TRIES_SHOWN])
    themes = sorted(shown_in(steps), key=lambda shown: steps.index(shown[1]))
    nudge = (
        _NUDGES.get(key.turn.roll, _COUNTING) if steps[1:] else "Count the steps of every way there, straight or not."
    )
    nudge = THEMES[themes[0][0]].hint if themes else nudge
    # A move that could go almost anywhere, or that a defender makes for want of better, is no part of the action.
    needed = [step.turn for step in steps if step.own and step.turn.path and 2 * step.share_of_good_moves <= 1]
    needed += [steps[-1].turn] * (not tree.question.solver) + [turn for turn in threat if tree.steps_given([turn.roll])]
    needed += [turn for each in refutations for turn in (each.tried, *each.line[-1:]) if turn.move.origin != START]
    spaces = {at for turn in [*needed, *[key.turn] * bool(key.turn.path)] for at in turn.path}
    if any(turn.move.origin == IN_TEMPLE for turn in needed):
        spaces.update(key.before.layout.spaces(TEMPLE))
    idea = tuple(_idea(tree, steps, themes, threat))
    return replace(solution, idea=idea, tries=refutations, nudge=nudge, spaces=frozenset(spaces))


def _threat(tree: SolutionTree) -> tuple[Turn, ...]:
    """What the asking team would do if a defender who solves did nothing."""
    question = tree.question
    solver = tree.question.solver
    if not solver:
        return ()
    return _attack(tree, with_rolls(question, {solver: (SKIP,) * len(question.rolls[solver])}))[1]


def _attack(tree: SolutionTree, question: Question) -> tuple[tuple[Turn, ...], tuple[Turn, ...]]:
    """The line in which the asking team meets its goal, and those of its turns that do more than pass the time."""
    attack = tree.of(replace(question, solver=None))
    answer = decided(attack.answer())
    if answer.turns and answer.optimal:
        with suppress(OutOfEffort):
            steps = main_line(quickest(attack, answer))
            own = (step for step in steps if step.own)
            telling = (step for step in own if tree.steps_given([step.turn.roll]) or 2 * step.share_of_good_moves < 1)
            return tuple(step.turn for step in steps), tuple(step.turn for step in telling)
    return answer.line, tuple(turn for turn in answer.line if turn.team == question.team)


def _count(tree: SolutionTree, question: Question) -> str:
    """The steps that are needed, against those that the rolls give."""
    needed = tree.steps_among_pieces(question.position.state)
    if needed >= UNREACHABLE:
        return ""
    given = tree.steps_given(question.rolls.get(question.team, ()))
    if tree.hunting:
        return f"the Minotaur is {counted(needed, 'step')} from its prey, and has {given} to take"
    return f"{question.team} needs {counted(needed, 'step')}, and its rolls give {given}"


def _idea(
    tree: SolutionTree, steps: Sequence[LineStep], themes: Sequence[tuple[str, LineStep]], threat: Sequence[Turn]
) -> Iterator[str]:
    question = tree.question
    key = steps[0]
    own = [step for step in steps if step.own]
    if threat:
        yield f"The threat is {_moves(threat)}, when {question.team} {_succeeds(question)}."
    elif not question.solver and (count := _count(tree, question)):
        yield f"As things stand, {count}."
    effect = question.solver and _effect(tree, entries_of(key.before, [key.turn])[0])
    yield from [f"The move {key.turn.move} {effect}."] if effect else []
    for name, step in (shown for shown in themes if not (effect and shown[1] is key and shown[0] in (SHIELD, BLOCK))):
        idea = THEMES[name].idea.format(origin=step.turn.move.origin, end=step.turn.move.destination)
        yield f"Turn {own.index(step) + 1}: {idea[0].lower()}{idea[1:]}" if step is not key else idea
    if question.solver and (winner := steps[-1].question.after(steps[-1].turn.move).position.winner):
        yield f"In the end {winner} wins first."
    if len(steps) == 1 and key.turn.path:
        yield f"The way is {', '.join(map(str, key.turn.path))}."
    elif not themes and not question.solver and key.turn.path:
        yield _point_of(tree, key)
    yield from _leeway(key)
    if len(steps) > 1:
        yield from _from_the_proof(tree, [step.turn for step in steps])


def _from_the_proof(tree: SolutionTree, line: Sequence[Turn]) -> Iterator[str]:
    entries = entries_of(tree.question.position, line)
    return map(str, remarks_after_the_key(tree.deepening, entries, tree.succeeds()))


def _point_of(tree: SolutionTree, key: LineStep) -> str:
    """For a key that has no theme."""
    if victim := entries_of(key.before, [key.turn])[0].victim:
        return f"The Minotaur captures the {victim} hero, which goes back to its block, and itself goes to the temple."
    move = key.turn.move
    after = tree.engine.after(tree.root, key.turn.roll, key.action)
    gain = tree.steps_left(tree.root) - tree.steps_left(after)
    if not tree.steps_given([key.turn.roll]):
        piece = "the Minotaur" if key.turn.roll == MINOTAUR else "a hero"
        return f"This roll cannot bring the goal nearer, but {piece} has to end on just one space: {move.destination}."
    change = f"gains only {counted(gain, 'step')}" if gain > 0 else "gains nothing" if not gain else "gives up ground"
    return f"{move} {change}, but it is the one move that leaves an answer to every defence."


def _leeway(key: LineStep) -> Iterator[str]:
    good = key.good
    board = key.before.engine.board
    if len(good) == 1:
        return
    if key.turn.roll == WALL and is_cluster(board, ends := all_ends(good)):
        yield f"What counts is the place: {listed([str(wall) for wall in sorted(map(board.wall, bits(ends)))], 'or')}."
    elif key.turn.roll == WALL and len(good.masks) == 1 and FROM_SPARES not in good.masks:
        yield f"What counts is the wall that is lifted; it can go to any of {len(good):,} places."
    else:
        yield f"There {'is' if len(good) == 2 else 'are'} {counted(len(good) - 1, 'other first move')} as good."


def which_piece(turn: Turn) -> str:
    """A hint, such as "Move the hero on K12"."""
    origin = turn.move.origin
    if origin is None:
        return "There is no legal move, so pass"
    if turn.roll == MINOTAUR:
        return f"Move the Minotaur {'from the temple' if origin == IN_TEMPLE else f'on {origin}'}"
    if origin in (SPARE, START):
        return "Place a spare wall" if origin == SPARE else "Move a hero from the starting block"
    return f"Move the {'wall' if isinstance(origin, Wall) else 'hero'} on {origin}"


def refute(tree: SolutionTree, tried: Turn) -> Refutation:
    """Why a first move fails. It must be one that does."""
    question = tree.question
    team = tree.question.team
    rest = tree.of(question.after(tried.move))
    if winner := rest.question.position.winner:
        return Refutation(
            tried,
            f"That ends the game: {winner} has won, and nobody is captured."
            if tree.hunting
            else f"{winner.capitalize()} wins first.",
        )
    if not rest.question.turns:
        return Refutation(tried, _falls_short(tree, rest, tried))
    if question.solver:
        line, own = _attack(tree, rest.question)
        known = {at for turn in _threat(tree) for at in turn.path}
        fresh = [at for at in own[-1].path[:-1] if at not in known] if len(own) == 1 else []
        detour = f", going by {fresh[len(fresh) // 2]}" if fresh else ""
        return Refutation(tried, f"{team.capitalize()} still {_succeeds(question)}: {_moves(own)}{detour}.", line)
    if (alone := decided(tree.of(with_defence_cut(rest.question)).answer())).verdict == NO:
        even = ", even if nobody defends" * rest.question.is_duel
        return Refutation(tried, f"Then {team} cannot {_succeed(question)} in time{even}: {alone.reason}.")
    try:
        line = _until_defeated(tree, main_line(rest))
    except OutOfEffort:
        line = decided(tree.of(rest.question).answer()).refutation
    *before, last = entries_of(rest.question.position, line)
    if last.turn.team == team:
        return Refutation(tried, f"{line[0].team.capitalize()} answers {line[0].move}, and holds out.", line)
    lead = f"after {listed([f'{each.turn.team} {each.turn.move}' for each in before])}, " if before else ""
    play = f"{lead}{last.turn.team} plays {last.turn.move}"
    effect = _effect(tree, last)
    end = reduce(Question.after, (turn.move for turn in line), rest.question)
    if not last.news and UNREACHABLE > tree.steps_among_pieces(last.after.state) > tree.steps_given(
        end.rolls.get(team, ())
    ):
        effect = f"; then {_count(tree, end)}"
    else:
        effect = f", which {effect or f'leaves {team} no way to {_succeed(question)} in time'}"
    return Refutation(tried, f"{play[0].upper()}{play[1:]}{effect}.", line)


def _until_defeated(tree: SolutionTree, steps: Sequence[LineStep]) -> tuple[Turn, ...]:
    """Up to the defender's move after which the goal could not be met even against no defence."""
    needed = (index for index, step in enumerate(steps) if not tree.of(with_defence_cut(step.question)).succeeds())
    return tuple(step.turn for step in steps[: next(needed, len(steps))])


def _falls_short(tree: SolutionTree, rest: SolutionTree, tried: Turn) -> str:
    """For the last roll."""
    if tree.hunting:
        victim = entries_of(tree.question.position, [tried])[0].victim
        return (
            f"That captures {f'a {victim} hero, which is not the task' if victim else 'nobody'}, and no roll is left."
        )
    steps = rest.steps_among_pieces(rest.root)
    short = f"{counted(steps, 'step')} short" if 0 < steps < UNREACHABLE else "short of winning"
    return f"That leaves {tree.question.team} {short}, and no roll is left."


def _effect(tree: SolutionTree, entry: Entry) -> str:
    """What a defender's move does to the asking team, where counting steps shows it."""
    if entry.after.winner:
        return "wins first"
    if entry.victim:
        by_the_way = " and sends the Minotaur to the temple" * (entry.victim != tree.question.team)
        return f"captures the {entry.victim} hero{by_the_way}"
    before, after = (tree.steps_among_pieces(each.state) for each in (entry.before, entry.after))
    if after <= before:
        return ""
    if not tree.hunting:
        return "closes the way" if after >= UNREACHABLE else f"makes the way {counted(after - before, 'step')} longer"
    if after >= UNREACHABLE:
        return "leaves the Minotaur no hero that it can reach"
    return f"leaves the Minotaur {counted(after, 'step')} from its prey"


def _moves(turns: Sequence[Turn]) -> str:
    return " and then ".join(filter(None, [", ".join(str(turn.move) for turn in turns[:-1]), str(turns[-1].move)]))


def _succeed(question: Question) -> str:
    return "capture" if question.goal == CAPTURE else "win"


def _succeeds(question: Question) -> str:
    return f"{_succeed(question)}s"
