"""A puzzle in words: its task, the house rules, and how to set it up on the real board. None gives anything away."""

from collections.abc import Iterable
from functools import cache

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.design.how_to_play import rule_changes, who_wins
from minotaurus.files import shipped
from minotaurus.files.storage import load
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question


def task(question: Question) -> str:
    """Such as "Red to play and win in 3"."""
    deed = "win" if question.goal != CAPTURE else f"capture a {question.target} hero" if question.target else "capture"
    team = question.team.capitalize()
    turns = question.turns
    if question.solver:
        when = "next turn" if turns == 1 else f"in {turns}"
        verb, _, victim = deed.partition(" ")
        return f"{team} {verb}s {f'{victim} ' * bool(victim)}{when} unless {question.solver} stops it"
    if question.opponents == HELPING:
        return f"{team} to {deed} in {turns}, with the others' help"
    return f"{team} to play and {deed} in {turns}"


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
    """What, and where it goes. Walls are told as changes to those of the labyrinth."""
    layout = position.layout
    items = [("Labyrinth", shipped_name(layout) or "as in the diagram")]
    for team in position.players:
        out = sorted(place for place in position.heroes[team] if isinstance(place, Space))
        waiting = len(position.heroes[team]) - len(out)
        items.append((team.capitalize(), _listed([*out, *[f"{waiting} on the block"] * bool(waiting)])))
    out = sorted(place for place in position.minotaurs if isinstance(place, Space))
    several = position.minotaurs[1:]
    waiting = len(position.minotaurs) - len(out)
    items.append(
        (
            f"Minotaur{'s' * bool(several)}",
            _listed([*out, *[f"{f'{waiting} ' * bool(several)}in the temple"] * bool(waiting)]),
        )
    )
    for what, walls in ("Take off", layout.walls - position.walls), ("Add", position.walls - layout.walls):
        if walls:
            items.append((f"{what} {'wall' if len(walls) == 1 else 'walls'}", _listed(sorted(walls))))
    return [*items, ("Spare walls", str(position.spare_walls))]


def shipped_name(layout: Layout) -> str | None:
    return _shipped_names().get((layout.terrain, layout.walls))


@cache
def _shipped_names() -> dict[object, str]:
    projects = (load(shipped.FOLDER / f"{name}.toml") for name in shipped.names(""))
    return {(project.layout.terrain, project.layout.walls): project.name for project in projects}


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
