"""The sentences that explain a puzzle's main line, and the nudge that hints at it."""

from collections.abc import Sequence

from minotaurus.board.spaces import Wall
from minotaurus.explain.commentary import Remark
from minotaurus.explain.failures import roll_in_words
from minotaurus.explain.key_move import Mistake
from minotaurus.explain.naming import all_ends, one_after_another, wall_places
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.main_line import LineStep
from minotaurus.puzzles.soundness import is_cluster, lifts_one_wall
from minotaurus.puzzles.themes import THEMES, shown_in
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.wording import counted

COUNTING_NUDGE = "Count the steps that each roll gives, and those that are needed."


def nudge_for(tree: SolutionTree, steps: Sequence[LineStep], mistake: Mistake | None, tries: Sequence[Turn]) -> str:
    """A hint that does not name the key: the move that fails and where to look for the reason, then the first theme."""
    themes = sorted(shown_in(steps), key=lambda shown: steps.index(shown[1]))
    said = [_what_goes_wrong(tree, mistake) if mistake else _where_to_count(steps, tries)]
    if themes:
        said.append(THEMES[themes[0][0]].hint)
    return " ".join(said)


def _what_goes_wrong(tree: SolutionTree, mistake: Mistake) -> str:
    line = mistake.refutation
    tried = mistake.tried.move
    if len(line) == 1:
        return f"{tried} is not enough: count the steps that are left after it."
    ply = max(line)
    reply = line[ply].turn
    number = sum(team == reply.team for team, _ in tree.question.schedule[: ply + 1])
    means = f"its {roll_in_words(reply.roll)}"
    if isinstance(reply.move.destination, Wall):
        means = f"a wall near {min(reply.move.destination)}"
    return f"{tried} fails: see what {reply.team} could then do with {means} on turn {number}."


def _where_to_count(steps: Sequence[LineStep], tries: Sequence[Turn]) -> str:
    if len(steps) > 1:
        return COUNTING_NUDGE
    count = "Count the steps of every way, straight or not."
    if tries:
        return f"{tries[0].move} does not do it. {count}"
    return f"The way takes {counted(len(steps[0].turn.path), 'step')}. {count}"


def idea_of(
    tree: SolutionTree, steps: Sequence[LineStep], threat: Sequence[Turn], remarks: Sequence[Remark]
) -> tuple[str, ...]:
    """The sentences of a solution: what a defender has to stop, the `remarks` on the line, and the other keys."""
    question = tree.question
    said = []
    if threat:
        said.append(f"The threat is {one_after_another(threat)}, when {question.team} {question.goal}s.")
    said += [remark.text for remark in remarks if remark.step == 0]
    if len(steps[0].good) > 1:
        said.append(_other_keys(steps[0]))
    said += [remark.text for remark in remarks if remark.step > 0]
    winner = entries_of(question.position, [step.turn for step in steps])[-1].after.winner
    if question.solver and winner:
        said.append(f"In the end {winner} wins first.")
    return tuple(said)


def _other_keys(key: LineStep) -> str:
    good = key.good
    board = key.before.engine.board
    if key.turn.roll == WALL and is_cluster(board, all_ends(good)):
        if all_ends(good).bit_count() == 1:
            return "No other place for the wall will do."
        return f"The wall may go on {wall_places(board, all_ends(good))}."
    if key.turn.roll == WALL and lifts_one_wall(good):
        return "That wall must be lifted, and some other places for it work too."
    others = len(good) - 1
    return f"There {'is' if others == 1 else 'are'} {counted(others, 'other first move')} as good."
