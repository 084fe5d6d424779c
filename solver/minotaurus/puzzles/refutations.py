"""Why a wrong first move fails, in a sentence and in the play that follows it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minotaurus.explain.captures import capture_by
from minotaurus.explain.effects import detour_by, effect_of, shortfall
from minotaurus.explain.naming import one_after_another
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.main_line import LineStep, main_line
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import with_defence_cut, with_rolls
from minotaurus.puzzles.verdicts import decided, quickest
from minotaurus.questions.solving import NO
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed


class Refutation(NamedTuple):
    """A first move that fails, and why."""

    tried: Turn
    reason: str
    line: tuple[Turn, ...] = ()
    """The play that follows the try, up to the turn that defeats it."""


class _Attack(NamedTuple):
    line: tuple[Turn, ...]
    telling: tuple[Turn, ...]
    """The asking team's turns in the line that do more than pass the time."""


def refute(tree: SolutionTree, tried: Turn) -> Refutation:
    """Say why a first move fails. It must be one that does."""
    question = tree.question
    rest = question.after(tried.move)
    if winner := rest.position.winner:
        if tree.goal.hunting:
            return Refutation(tried, f"That ends the game: {winner} has won, and nobody is captured.")
        return Refutation(tried, f"{winner.capitalize()} wins first.")
    if not rest.turns:
        return Refutation(tried, _no_roll_is_left(tree, tried, rest))
    if question.solver:
        return _failed_defence(tree, tried, rest)
    return _failed_attack(tree, tried, rest)


def threat_of(tree: SolutionTree) -> tuple[Turn, ...]:
    """In a defender's puzzle, the moves by which the goal would be met if the solver did nothing."""
    question = tree.question
    if not question.solver:
        return ()
    skips = (SKIP,) * len(question.rolls[question.solver])
    return _attack(tree, with_rolls(question, {question.solver: skips})).telling


def _no_roll_is_left(tree: SolutionTree, tried: Turn, rest: Question) -> str:
    question = tree.question
    if tree.goal.hunting:
        capture = capture_by(question.next_position, tried)
        victim = f"a {capture.team} hero, which is not the task" if capture else "nobody"
        return f"That captures {victim}, and no roll is left."
    steps = tree.goal.steps_among_pieces(rest.position.state)
    short = f"{counted(steps, 'step')} short" if 0 < steps < UNREACHABLE else "short of winning"
    return f"That leaves {question.team} {short}, and no roll is left."


def _failed_defence(tree: SolutionTree, tried: Turn, rest: Question) -> Refutation:
    line, telling = _attack(tree, rest)
    reason = f"{rest.team.capitalize()} still {rest.goal}s: {one_after_another(telling)}"
    if len(telling) == 1:
        threatened_way = {space for turn in threat_of(tree) for space in turn.path}
        if landmark := detour_by(telling[0], threatened_way):
            reason += f", going by {landmark}"
    return Refutation(tried, f"{reason}.", line)


def _failed_attack(tree: SolutionTree, tried: Turn, rest: Question) -> Refutation:
    team = rest.team
    unopposed = decided(tree.of(with_defence_cut(rest)).answer())
    if unopposed.verdict == NO:
        even = ", even if nobody defends" if rest.is_duel else ""
        return Refutation(tried, f"Then {team} cannot {rest.goal} in time{even}: {unopposed.reason}.")

    try:
        line = _until_defeated(tree, main_line(tree.of(rest)))
    except OutOfEffort:
        line = decided(tree.of(rest).answer()).refutation
    *earlier, last = entries_of(rest.position, line)
    if last.turn.team == team:
        return Refutation(tried, f"{line[0].team.capitalize()} answers {line[0].move}, and holds out.", line)

    if earlier:
        lead_up = listed([f"{entry.turn.team} {entry.turn.move}" for entry in earlier])
        play = f"After {lead_up}, {last.turn.team} plays {last.turn.move}"
    else:
        play = f"{last.turn.team.capitalize()} plays {last.turn.move}"
    rolls_left = [roll for mover, roll in rest.schedule[len(line) :] if mover == team]
    too_far = shortfall(tree.goal, last.after.state, rolls_left)
    if too_far and not last.news:
        return Refutation(tried, f"{play}; then {too_far}.", line)
    if effect := effect_of(last, tree.goal, against=True):
        return Refutation(tried, f"{play} and {effect.words}.", line)
    return Refutation(tried, f"{play}, which leaves {team} no way to {rest.goal} in time.", line)


def _until_defeated(tree: SolutionTree, steps: Sequence[LineStep]) -> tuple[Turn, ...]:
    """The line up to the defender's move after which the goal could not be met even against no defence."""
    line = []
    for step in tree.watched(steps):
        if not tree.of(with_defence_cut(step.question)).succeeds():
            break
        line.append(step.turn)
    return tuple(line)


def _attack(tree: SolutionTree, question: Question) -> _Attack:
    """How the asking team meets its goal in a variation of the puzzle. Both lists are empty if it does not."""
    attack = tree.of(replace(question, solver=None))
    answer = decided(attack.answer())
    if answer.turns and answer.optimal:
        with suppress(OutOfEffort):
            steps = main_line(quickest(attack, answer))
            telling = [
                step.turn
                for step in steps
                if step.own and (tree.goal.moves_a_runner(step.turn.roll) or 2 * step.share_of_good_moves < 1)
            ]
            return _Attack(tuple(step.turn for step in steps), tuple(telling))
    return _Attack(answer.line, tuple(turn for turn in answer.line if turn.team == question.team))
