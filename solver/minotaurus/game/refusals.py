"""Turning a written move into the engine's action, or saying in plain words why it is illegal."""

from typing import TYPE_CHECKING

from minotaurus.board.layout import GREEN, terrain_name
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import IllegalMoveError
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action
from minotaurus.game.moves import IN_TEMPLE, SPARE, START, Move
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL

if TYPE_CHECKING:
    from minotaurus.game.position import Position


def action_for(position: "Position", roll: str, move: Move) -> Action:
    """The engine alone decides what is legal; the checks here only find the words."""
    if move.destination is None:
        if not position.engine.is_legal(position.state, position.seat, roll, NO_ACTION):
            raise IllegalMoveError(f"{position.to_move} has a legal move, and only a player with none may pass")
        return NO_ACTION
    if roll == SKIP:
        raise IllegalMoveError("the only move for 'skip' is 'pass'")
    if isinstance(move.destination, Wall):
        if roll != WALL:
            raise IllegalMoveError(f"a wall moves only on the wall roll, and the roll is {roll}")
        return _wall_action(position, move, move.destination)
    if roll == WALL:
        raise IllegalMoveError("the wall roll moves a wall, written as spare-K12/L12 or D5/D6-K12/K13")
    return _piece_action(position, roll, move, move.destination)


def _wall_action(position: "Position", move: Move, landing: Wall) -> Action:
    engine, state, board = position.engine, position.state, position.engine.board
    if move.origin == SPARE:
        if not state.spares:
            raise IllegalMoveError("there is no spare wall left; move one that is on the board")
        lift = FROM_SPARES
    elif isinstance(move.origin, Wall) and move.origin in position.walls:
        lift = board.slot(move.origin)
    else:
        raise IllegalMoveError(f"there is no wall on {move.origin}")
    if landing == move.origin:
        raise IllegalMoveError("the wall must move to a different position")
    for space in landing:
        if position.layout[space] != GREEN:
            raise IllegalMoveError(f"a wall stands on green, and {space} is {terrain_name(position.layout[space])}")
        _refuse_if_taken(position, space, move)
    action = lift, board.slot(landing)
    if engine.is_legal(state, position.seat, WALL, action):
        return action
    cut = engine.parted(engine.lifelines(state), engine.after(state, WALL, action).walls)
    if cut is None:
        raise IllegalMoveError("a wall covers two adjacent spaces")
    team = next(team for team in position.players if board.area[team] == cut[1])
    if cut[0] == board.doorstep[team]:
        raise IllegalMoveError(f"that wall would cut {team} off from the temple")
    raise IllegalMoveError(f"that wall would shut in the {team} hero on {board.spaces(cut[0])[0]}")


def _piece_action(position: "Position", roll: str, move: Move, destination: Space) -> Action:
    engine, board = position.engine, position.engine.board
    piece = _mover(position, roll, move)
    name = "the Minotaur" if roll == MINOTAUR else "the hero"
    ground = board.green if roll == MINOTAUR else board.walkable
    if destination not in position.layout or not ground >> board.cell(destination) & 1:
        raise IllegalMoveError(
            f"{name} cannot stop on {destination}, which is {terrain_name(position.layout[destination])}"
        )
    action = piece, board.cell(destination)
    if engine.is_legal(position.state, position.seat, roll, action):
        return action
    walk = engine.walk(position.state, piece, roll)
    if not walk.prey >> action[1] & 1:
        _refuse_if_taken(position, destination, move)
    if destination == move.origin and not walk.retrace:
        raise IllegalMoveError(f"{name} may not retrace its steps, so cannot end where it began")
    steps = f"{walk.steps} step{'s' * (walk.steps > 1)}"
    if destination == move.origin or any(front >> action[1] & 1 for front in walk.fronts()):
        how = "" if walk.retrace else " without retracing"
        raise IllegalMoveError(f"{name} must take exactly {steps}{how}, and no such path ends on {destination}")
    raise IllegalMoveError(f"{name} has no free path from {move.origin} to {destination} within {steps}")


def _mover(position: "Position", roll: str, move: Move) -> int:
    engine, team = position.engine, position.to_move
    if roll == MINOTAUR:
        if move.origin != position.minotaur:
            place = "in the temple" if position.minotaur == IN_TEMPLE else f"on {position.minotaur}"
            raise IllegalMoveError(f"the roll moves the Minotaur, which is {place}")
        return engine.minotaur
    for hero, at in zip(engine.heroes[position.seat], position.heroes[team], strict=True):
        if at == move.origin:
            if engine.is_home(position.state, hero):
                raise IllegalMoveError(f"the hero on {at} is home and never moves again")
            return hero
    raise IllegalMoveError(f"{team} has no hero on {'its starting block' if move.origin == START else move.origin}")


def _refuse_if_taken(position: "Position", space: Space, move: Move) -> None:
    """Whatever is being moved is not in its own way."""
    occupants = [f"the wall {wall}" for wall in position.walls if space in wall and wall != move.origin]
    if space != move.origin:
        occupants += [f"a {team} hero" for team in position.players if space in position.heroes[team]]
        occupants += ["the Minotaur"] * (space == position.minotaur)
    if occupants:
        raise IllegalMoveError(f"{space} is taken by {occupants[0]}")
