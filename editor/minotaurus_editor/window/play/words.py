"""What the panel says about a game."""

from minotaurus.game.position import Position
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.search.story import Entry
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.widgets import sentence


def headline(game: Game) -> str:
    if game.stage is Stage.UNPLAYABLE:
        return "No game yet"
    if game.stage is Stage.MOVING:
        return f"{game.record[-1].turn.team.capitalize()} moves"
    if winner := game.position.winner:
        return f"{winner.capitalize()} wins!"
    return f"{game.position.to_move.capitalize()} to {'move' if game.roll else 'roll'}"


def detail(game: Game, must_pass: bool) -> str:
    position, stage = game.position, game.stage
    if stage is Stage.UNPLAYABLE:
        return sentence(game.fault)
    if stage is Stage.MOVING:
        return str(game.record[-1].turn.move)
    if stage is Stage.WON:
        return f"After {len(game.record)} turn{'s' * (len(game.record) != 1)}." if game.record else "As set up."
    if stage is not Stage.TO_MOVE:
        waiting = {Stage.TO_ROLL: "Or click what a real die shows.", Stage.PAUSED: "The bots are waiting."}
        return (event(game.record[-1]) if game.record else "") or waiting.get(stage, "")
    if must_pass:
        return "There is no legal move."
    if game.hint:
        return f"Hint: {game.hint.move}"
    return instruction(position, game.roll or "")


def instruction(position: Position, roll: str) -> str:
    if roll == WALL:
        return f"Place a wall ({position.spare_walls} spare) or move one." if position.spare_walls else "Move a wall."
    limit = "" if position.rules.exact_steps else "up to "
    if roll == MINOTAUR:
        return f"Move the Minotaur {limit}{_steps(position.rules.minotaur_steps)}."
    return f"Move a hero {limit}{'3 steps, over a hedge if you like' if roll == JUMP else _steps(roll)}."


def event(entry: Entry) -> str:
    team = entry.turn.team
    if entry.victim:
        return f"The Minotaur captured a {entry.victim} hero on {entry.turn.move.destination}!"
    if entry.homecoming:
        return f"A {team} hero is home!"
    return f"{team.capitalize()} had no legal move." if entry.turn.move.destination is None else ""


def _steps(count: object) -> str:
    return f"{count} step{'s' * (str(count) != '1')}"
