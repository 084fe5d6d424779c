"""When two puzzles are the same one: for the composer, which drops duplicates, and for the ticks on solved puzzles."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import product

from minotaurus.board.layout import AREA, BLOCK
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rules import Rules


def fingerprint(question: Question) -> str:
    """A text that is equal for the same task under the same rules in the same position.

    The position may be mirrored, turned or in other colours, and the rolls do not count. It is never stored.
    """
    position = question.position
    layout = position.layout
    seat = position.players.index(question.team)
    order = position.players[seat:] + position.players[:seat]
    out = {team: [at for at in position.heroes[team] if isinstance(at, Space)] for team in order}

    # Teams are named by their place after the asking team. Those with nobody out are all alike.
    names = {team: str(order.index(team)) if team == question.team or out.get(team) else "" for team in TEAMS}
    signs = {AREA[team]: f"area{names[team]}" for team in TEAMS}
    signs |= {BLOCK[team]: f"block{names[team]}" for team in TEAMS}
    grid = [[signs.get(sign, sign) for sign in row] for row in layout.rows]

    things: list[tuple[str, Sequence[Space]]] = [(f"hero{names[team]}", [at]) for team in order for at in out[team]]
    things += [("wall", wall) for wall in position.walls]
    things += [("minotaur", [at]) for at in position.minotaurs if isinstance(at, Space)]
    things += [("passage", mouths) for mouths in layout.passages]
    things += [("shelter", [at]) for at in layout.shelters]

    roles = [order.index(team) if team else None for team in (question.target, question.solver)]
    task = question.goal, question.turns, roles, question.opponents, position.spare_walls > 0
    return _digest(task, _house_rules(position, order), min(_images(grid, things)))


def _images(grid: list[list[str]], things: list[tuple[str, Sequence[Space]]]) -> Iterator[str]:
    """The eight ways to turn and mirror a board, as text. A thing on two spaces keeps them together."""
    transposed_grid = [list(column) for column in zip(*grid, strict=True)]
    transposed_things = [(name, [Space(at.column, at.row) for at in spaces]) for name, spaces in things]
    for rows, placed in (grid, things), (transposed_grid, transposed_things):
        for row_step, column_step in product((1, -1), repeat=2):
            new_row = range(len(rows))[::row_step]
            new_column = range(len(rows[0]))[::column_step]
            moved = [
                (name, sorted((new_row[at.row], new_column[at.column]) for at in spaces)) for name, spaces in placed
            ]
            yield repr(([row[::column_step] for row in rows[::row_step]], sorted(moved)))


def _house_rules(position: Position, order: Sequence[str]) -> dict[str, object]:
    """What differs from the rulebook, so that a rule that is added later changes nothing for those that keep it off."""
    return _changes_in(position.rules) | {"heroes_to_win": [position.heroes_needed(team) for team in order]}


def _changes_in(rules: Rules) -> dict[str, object]:
    rules = replace(rules, heroes_to_win=None, heroes_to_win_for={})
    if sorted(rules.die) == sorted(Rules().die):
        rules = replace(rules, die=Rules().die)
    if rules == Rules():
        return {}
    # Rules compare by their meaning, so a field counts only if putting it back would make other rules.
    names = [each.name for each in fields(Rules) if rules != replace(rules, **{each.name: getattr(Rules(), each.name)})]
    return {name: sorted(rules.die) if name == "die" else getattr(rules, name) for name in sorted(names)}


def tick_keys(question: Question) -> list[str]:
    """The keys by which a solved puzzle is remembered, wherever its file is and whatever it is called.

    The first is the one to store. Any other is a form that users' settings may hold as well. Both are stored formats: a
    change to what goes into them would lose people's ticks.
    """
    position = question.position
    heroes = [position.heroes[team] for team in position.players]
    things = *heroes, position.minotaurs, position.walls, position.layout.passages, position.layout.shelters
    board = position.layout.rows, position.players, [sorted(map(str, each)) for each in things], position.spare_walls
    task = question.team, question.solver, question.schedule, question.goal, question.target, question.opponents
    return [_digest(board, task, _house_rules(position, position.players)), *_first_tick_key(question)]


def _first_tick_key(question: Question) -> list[str]:
    """The older form of a tick, a hash of these very sentences, which must never be reworded.

    It knows nothing of defenders' puzzles or family rules, so those have none.
    """
    position = question.position
    layout = position.layout
    rules = position.rules
    known = {"die", "heroes_to_win", "minotaur_steps", "minotaur_jumps", "retrace", "exact_steps", "trap_heroes"}
    unknown = ({rule.name for rule in fields(Rules)} - known) | {"passages", "shelters"}
    if question.solver or unknown & position.engine.tables.variations:
        return []

    pieces = []
    for team in position.players:
        places = [str(at) for at in sorted(place for place in position.heroes[team] if isinstance(place, Space))]
        if len(places) < 3:
            places.append(f"{3 - len(places)} on the block")
        pieces.append((team.capitalize(), ", ".join(places)))
    minotaur = position.minotaurs[0]
    pieces.append(("Minotaur", str(minotaur) if isinstance(minotaur, Space) else "in the temple"))
    for what, walls in ("Take off", layout.walls - position.walls), ("Add", position.walls - layout.walls):
        if walls:
            pieces.append((f"{what} {'walls' if len(walls) > 1 else 'wall'}", ", ".join(map(str, sorted(walls)))))
    pieces.append(("Spare walls", str(position.spare_walls)))

    needed = position.heroes_to_win
    steps = rules.minotaur_steps
    holds = {
        f"A team wins with {needed} {'heroes' if needed > 1 else 'hero'} home.": True,
        f"The Minotaur takes {steps} {'steps' if steps > 1 else 'step'}.": steps != 8,
        "The Minotaur jumps hedges.": rules.minotaur_jumps,
        "A jump is 3 steps, which may cross a hedge.": any("jump" in rolls for rolls in question.rolls.values()),
        "No move enters a space twice.": not rules.retrace,
        "A move may stop after any step.": not rules.exact_steps,
        "A wall may not shut a hero in.": not rules.trap_heroes,
    }
    facts = layout.grid, pieces, [sentence for sentence in holds if holds[sentence]], question.schedule
    return [_digest(facts, question.goal, question.target)]


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
