"""What can be said of a position or a move by counting steps on the board.

An answer's sentences and a puzzle's solution both take their words from here.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space
from minotaurus.explain.captures import capture_by, what_becomes_of_the_minotaur
from minotaurus.explain.goal import Goal
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import State
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import MINOTAUR
from minotaurus.wording import counted, listed


class Effect(NamedTuple):
    """What a move does to the way to a goal."""

    words: str
    """The rest of a sentence about the move, such as "makes red's way 4 steps longer"."""
    size: int
    """The steps that it changes, to tell which of several effects matters most."""


def effect_of(entry: Entry, goal: Goal, against: bool) -> Effect | None:
    """What a turn does about the goal, other than bringing a runner nearer to it.

    `against` says whether the mover works against the goal. A change that the mover did not want is not told.
    """
    before, turn, after = entry
    if after.winner:
        return None if after.winner == goal.team and not goal.hunting else Effect("wins the game", UNREACHABLE)
    capture = capture_by(before, turn)
    if capture and (capture.team == goal.team or goal.hunting):
        words = str(capture)
        if goal.hunting:
            words = f"the {capture.team} hero on {capture.space}, which {what_becomes_of_the_minotaur(entry)}"
        if capture.team == turn.team:
            words = words.replace(f"the {capture.team} hero", "its own hero")
        return Effect(f"captures {words}", abs(capture.steps_lost or 1))
    if turn.team == goal.team and goal.moves_a_runner(turn.roll):
        return None
    return change_of_way(entry, goal, against)


def change_of_way(entry: Entry, goal: Goal, against: bool) -> Effect | None:
    """How a turn changes the steps to the goal: upwards if the mover works `against` it, and else downwards."""
    was = min(goal.steps_among_pieces(entry.before.state), UNREACHABLE)
    now = min(goal.steps_among_pieces(entry.after.state), UNREACHABLE)
    if now == was or (now > was) != against:
        return None
    way = "the Minotaur's way" if goal.hunting else f"{goal.team}'s way"
    if now == UNREACHABLE:
        return Effect(f"closes {way}", UNREACHABLE)
    if was == UNREACHABLE:
        return Effect(f"opens {way}", UNREACHABLE)
    change = abs(now - was)
    return Effect(f"makes {way} {counted(change, 'step')} {'longer' if now > was else 'shorter'}", change)


class StepCount(NamedTuple):
    """The steps to a goal, held against those that the rolls give."""

    sentence: str
    enough: bool
    """Whether the rolls give at least the steps that are needed."""


def count_steps(
    goal: Goal, state: State, rolls: Sequence[str], up_to_turn: int | None = None, succeeds: bool = False
) -> StepCount:
    """Such as "As things stand, red has 9 steps to walk from K12, and its rolls give 11 steps."

    Give `up_to_turn` if the team has more rolls than these, and `succeeds` if the goal is proved to be met with them.
    """
    distances, cells = goal.runners_among_pieces(state)
    steps = [distances.at(cell) for cell in cells]
    needed = sum(steps)
    if needed >= UNREACHABLE:
        return StepCount(f"As things stand, {_closed_way(goal, steps)}.", False)

    if goal.hunting:
        rolls = [roll for roll in rolls if roll == MINOTAUR]
        minotaur = "a Minotaur" if len(goal.engine.minotaurs) > 1 else "the Minotaur"
        said = f"{minotaur} is {counted(needed, 'step')} from {nearest_prey(goal, state)}"
    else:
        said = f"{goal.team} has {counted(needed, 'step')} to walk {_starting_points(goal, cells, steps)}"
    given = goal.steps_given(rolls)
    if rolls:
        verb = "gives" if len(rolls) == 1 else "give"
        said += f", and {_rolls_named(goal, len(rolls), up_to_turn)} {verb} {counted(given, 'step')}"
    if succeeds and given < needed:
        said += ", so it needs a shorter way"
    return StepCount(f"As things stand, {said}.", given >= needed)


def count_steps_of(
    goal: Goal, cells: Sequence[int], state: State, rolls: Sequence[str], up_to_turn: int | None
) -> StepCount:
    """As `count_steps`, for the heroes on these cells, which get home although others are as near or nearer."""
    distances, _ = goal.runners_among_pieces(state)
    steps = [distances.at(cell) for cell in cells]
    given = goal.steps_given(rolls)
    if max(steps) >= UNREACHABLE:
        closed = _place(goal, cells[steps.index(max(steps))])
        return StepCount(f"The {goal.team} hero that gets home from {closed} has no way there as things stand.", False)
    who = "hero that gets home has" if len(cells) == 1 else "heroes that get home have"
    walk = f"{counted(sum(steps), 'step')} to walk {_starting_points(goal, cells, steps)}"
    its_rolls = _rolls_named(goal, len(rolls), up_to_turn).replace("its", f"{goal.team}'s")
    verb = "gives" if len(rolls) == 1 else "give"
    sentence = f"The {goal.team} {who} {walk} as things stand, and {its_rolls} {verb} {counted(given, 'step')}"
    sentence += "." if given >= sum(steps) else ", so it needs a shorter way."
    return StepCount(sentence, given >= sum(steps))


def hero_in_words(goal: Goal, hero: int, state: State) -> str:
    """Such as "the blue hero on K12"."""
    return f"the {goal.players[goal.engine.seat_of(hero)]} hero on {_place(goal, state.pieces[hero])}"


def nearest_prey(goal: Goal, state: State) -> str:
    """In a hunt, such as "the blue hero on K12". The Minotaur must have a way to one."""
    return hero_in_words(goal, min(goal.targets, key=lambda hero: goal.minotaur_steps_to(hero, state)), state)


def _place(goal: Goal, cell: int) -> str:
    return "the block" if cell == OFF_GRID else str(goal.engine.board.space(cell))


def _closed_way(goal: Goal, steps: Sequence[int]) -> str:
    if goal.hunting:
        return "the Minotaur has no way to a hero that it is after"
    if free := sum(each < UNREACHABLE for each in steps):
        return f"{goal.team} has {len(steps)} heroes to bring home, and only {free} can walk there"
    return f"{goal.team} has no way to walk home"


def _starting_points(goal: Goal, cells: Sequence[int], steps: Sequence[int]) -> str:
    """Such as "from K12", or for several heroes "(4 from K12 and 25 from the block)"."""
    places = [_place(goal, cell) for cell in cells]
    if len(cells) == 1:
        return f"from {places[0]}"
    each = [f"{count} from {place}" for count, place in zip(steps, places, strict=True)]
    if len(set(cells)) == 1:
        return f"({len(cells)} heroes, each {each[0]})"
    return f"({listed(each)})"


def _rolls_named(goal: Goal, count: int, up_to_turn: int | None) -> str:
    """Such as "its rolls" or "red's Minotaur rolls up to turn 4"."""
    owner = f"{goal.team}'s" if goal.hunting else "its"
    noun = "Minotaur roll" if goal.hunting else "roll"
    if count > 1:
        noun += "s"
    if up_to_turn is not None:
        return f"{owner} {noun} up to turn {up_to_turn}"
    # Not every roll moves a hero, so the number of a runner's rolls would mislead.
    if count == 1 or not goal.hunting:
        return f"{owner} {noun}"
    return f"{owner} {count} {noun}"


def shortfall(goal: Goal, state: State, rolls: Sequence[str]) -> str | None:
    """Such as "red has 9 steps to go, and its rolls give only 6". None if they give enough, or the way is closed."""
    needed = goal.steps_among_pieces(state)
    given = goal.steps_given(rolls)
    if not given < needed < UNREACHABLE:
        return None
    runner = "the Minotaur" if goal.hunting else goal.team
    return f"{runner} has {counted(needed, 'step')} to go, and its rolls give only {given}"


def detour_by(turn: Turn, usual_way: Collection[object]) -> Space | None:
    """A space in the middle of the stretch where the turn leaves the usual way, by which to name its detour."""
    off_the_way = [space for space in turn.path[:-1] if space not in usual_way]
    return off_the_way[len(off_the_way) // 2] if off_the_way else None
