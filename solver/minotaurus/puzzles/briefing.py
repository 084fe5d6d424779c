"""A puzzle in words: its task, the house rules, and how to set it up on the real board. None gives anything away."""

from collections.abc import Sequence
from functools import cache

from minotaurus.board.spaces import Space
from minotaurus.design.how_to_play import rule_changes, who_wins
from minotaurus.files import shipped
from minotaurus.files.storage import load
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question


def task(question: Question) -> str:
    """The task, such as "Red to play and win in 3" or "Red wins next turn unless blue stops it"."""
    team = question.team.capitalize()
    turns = question.turns
    victim = f" a {question.target} hero" if question.goal == CAPTURE and question.target else ""
    if question.solver:
        when = "next turn" if turns == 1 else f"in {turns}"
        return f"{team} {question.goal}s{victim} {when} unless {question.solver} stops it"
    if question.opponents == HELPING:
        return f"{team} to {question.goal}{victim} in {turns}, with the others' help"
    return f"{team} to play and {question.goal}{victim} in {turns}"


def rolls_in_play(question: Question) -> dict[str, tuple[str, ...]]:
    """Each team's rolls up to the last turn, in the order of play. In a puzzle of one turn, only the solver's."""
    position = question.next_position
    schedule = question.schedule
    order = position.players[position.seat :] + position.players[: position.seat]
    rolls = {team: tuple(roll for mover, roll in schedule if mover == team) for team in order}
    return {team: faces for team, faces in rolls.items() if faces or question.turns > 1}


def rules_in_force(question: Question) -> list[str]:
    """What it takes to win, and then whatever differs from the rulebook."""
    changes = rule_changes(question.position, (roll for _, roll in question.schedule))
    return list(dict.fromkeys([*who_wins(question.position), *changes]))


def setting_up(position: Position) -> list[tuple[str, str]]:
    """Each thing to set up and where it goes, such as ("Red", "K12, 2 on the block").

    Walls are told as changes to those of the labyrinth.
    """
    layout = position.layout
    items = [("Labyrinth", _shipped_names().get((layout.terrain, layout.walls)) or "as in the diagram")]
    for team in position.players:
        items.append((team.capitalize(), _places(position.heroes[team], "on the block")))
    items.append(
        ("Minotaurs" if len(position.minotaurs) > 1 else "Minotaur", _places(position.minotaurs, "in the temple"))
    )
    for what, walls in ("Take off", layout.walls - position.walls), ("Add", position.walls - layout.walls):
        if walls:
            items.append((f"{what} {'wall' if len(walls) == 1 else 'walls'}", ", ".join(map(str, sorted(walls)))))
    items.append(("Spare walls", str(position.spare_walls)))
    return items


def _places(places: Sequence[object], at_home: str) -> str:
    """The spaces of the pieces that are out, and then how many of them are `at_home`."""
    said = [str(space) for space in sorted(place for place in places if isinstance(place, Space))]
    if waiting := len(places) - len(said):
        said.append(f"{waiting} {at_home}" if len(places) > 1 else at_home)
    return ", ".join(said)


@cache
def _shipped_names() -> dict[object, str]:
    """The names of the shipped labyrinths, by their terrain and walls."""
    projects = (load(shipped.SHIPPED_FOLDER / f"{name}.toml") for name in shipped.shipped_names(""))
    return {(project.layout.terrain, project.layout.walls): project.name for project in projects}
