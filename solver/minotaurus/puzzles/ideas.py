"""The sentences that explain a puzzle's main line, and the nudge that hints at it."""

from collections.abc import Sequence

from minotaurus.explain.effects import count_steps, effect_of
from minotaurus.explain.naming import all_ends, one_after_another, wall_places
from minotaurus.explain.why import remarks_after_the_key
from minotaurus.game.history import Entry, entries_of
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.puzzles.main_line import LineStep
from minotaurus.puzzles.soundness import is_cluster, lifts_one_wall
from minotaurus.puzzles.themes import BLOCK, SHIELD, THEMES, shown_in
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.wording import counted

COUNTING_NUDGE = "Count the steps that each roll gives, and those that are needed."

_NUDGE_FOR_ONE_TURN = "Count the steps of every way there, straight or not."
_NUDGES_BY_ROLL = {
    WALL: "Only one wall, or one place for a wall, will do.",
    MINOTAUR: "Count the Minotaur's steps, and think of where it stands afterwards.",
}


def nudge_for(steps: Sequence[LineStep]) -> str:
    """A hint that names no piece: that of the line's first theme, or else one for the first roll."""
    if themes := _themes_in_order(steps):
        name, _ = themes[0]
        return THEMES[name].hint
    if len(steps) == 1:
        return _NUDGE_FOR_ONE_TURN
    return _NUDGES_BY_ROLL.get(steps[0].turn.roll, COUNTING_NUDGE)


def idea_of(tree: SolutionTree, steps: Sequence[LineStep], threat: Sequence[Turn]) -> tuple[str, ...]:
    """Explain the main line. `threat` is what a defender who solves has to stop."""
    question = tree.question
    key = steps[0]
    entries = entries_of(question.position, [step.turn for step in steps])
    themes = _themes_in_order(steps)
    said = []

    # 1. What is at stake.
    if threat:
        said.append(f"The threat is {one_after_another(threat)}, when {question.team} {question.goal}s.")
    elif not question.solver:
        said.append(count_steps(tree.goal, tree.root, question.rolls[question.team], succeeds=True).sentence)

    # 2. What the key does. A block or a shield is not told again once its effect is counted.
    effect = effect_of(entries[0], tree.goal, against=True) if question.solver else None
    if effect:
        said.append(f"The move {key.turn.move} {effect.words}.")
    for name, step in themes:
        if step is key and not (effect and name in (SHIELD, BLOCK)):
            said.append(_theme_in_words(name, step, steps))
    if key.turn.path and len(steps) == 1:
        said.append(f"The way is {', '.join(map(str, key.turn.path))}.")
    elif key.turn.path and not themes and not question.solver:
        said.append(_point_without_a_theme(tree, entries[0]))
    if len(key.good) > 1:
        said.append(_other_keys(key))

    # 3. How play goes on.
    said += [_theme_in_words(name, step, steps) for name, step in themes if step is not key]
    if len(steps) > 1:
        said += [remark.text for remark in remarks_after_the_key(tree.deepening, entries, tree.succeeds())]
    if question.solver and entries[-1].after.winner:
        said.append(f"In the end {entries[-1].after.winner} wins first.")
    return tuple(said)


def _themes_in_order(steps: Sequence[LineStep]) -> list[tuple[str, LineStep]]:
    return sorted(shown_in(steps), key=lambda shown: steps.index(shown[1]))


def _theme_in_words(name: str, step: LineStep, steps: Sequence[LineStep]) -> str:
    idea = THEMES[name].idea.format(origin=step.turn.move.origin, end=step.turn.move.destination)
    if step is steps[0]:
        return idea
    number = [each for each in steps if each.own].index(step) + 1
    return f"Turn {number}: {idea[0].lower()}{idea[1:]}"


def _point_without_a_theme(tree: SolutionTree, key: Entry) -> str:
    """What a piece's first move is for, as far as counting tells."""
    move = key.turn.move
    if key.victim:
        return (
            f"The Minotaur captures the {key.victim} hero, which goes back to its block, and itself goes to the temple."
        )
    if not tree.goal.moves_a_runner(key.turn.roll):
        piece = "the Minotaur" if key.turn.roll == MINOTAUR else "a hero"
        return f"This roll cannot bring the goal nearer, but {piece} has to end on just one space: {move.destination}."
    gain = tree.goal.steps_left(key.before.state) - tree.goal.steps_left(key.after.state)
    if gain > 0:
        change = f"gains only {counted(gain, 'step')}"
    elif gain == 0:
        change = "gains nothing"
    else:
        change = "gives up ground"
    return f"{move} {change}, but it is the one move that leaves an answer to every defence."


def _other_keys(key: LineStep) -> str:
    good = key.good
    board = key.before.engine.board
    if key.turn.roll == WALL and is_cluster(board, all_ends(good)):
        return f"What counts is the place: {wall_places(board, all_ends(good))}."
    if key.turn.roll == WALL and lifts_one_wall(good):
        return f"What counts is the wall that is lifted; it can go to any of {len(good):,} places."
    others = len(good) - 1
    return f"There {'is' if others == 1 else 'are'} {counted(others, 'other first move')} as good."
