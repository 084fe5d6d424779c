"""What happens at a real table and not in the rulebook: a miscount is let stand, or the pieces are put right.

Both are kept in the `Turn` that they belong to, so a game is still a row of turns, and can be cut off anywhere.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import IllegalMoveError
from minotaurus.game.engine import Action
from minotaurus.game.moves import IN_TEMPLE, SPARE, START, Correction, Move, Origin, Turn
from minotaurus.game.position import Position, known_roll
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL

MOST_STEPS_MISCOUNTED = 24


def shortest_walk(position: Position, roll: str, move: Move) -> tuple[Action, tuple[Space, ...]]:
    """The action and the shortest path for a piece's move, whatever the number of its steps.

    Every other rule holds: the roll must move that piece, and the way must be free. Else it raises `IllegalMoveError`.
    """
    if winner := position.winner:
        raise IllegalMoveError(f"the game is over: {winner} has won")
    end = move.destination
    if not isinstance(end, Space) or roll not in (*HERO_STEPS, MINOTAUR):
        raise IllegalMoveError("only the steps of a hero or a Minotaur can be miscounted")
    engine = position.engine
    state = position.state
    waiting_place = IN_TEMPLE if roll == MINOTAUR else START
    for piece in engine.movers(state, position.seat, roll):
        cell = state.pieces[piece]
        place = waiting_place if cell == OFF_GRID else engine.board.space(cell)
        if place == move.origin:
            walk = engine.walk(state, piece, roll)
            walk = walk._replace(steps=MOST_STEPS_MISCOUNTED, stops=walk.ground, retrace=True)
            if end not in position.layout or not walk.destinations() >> engine.board.cell(end) & 1:
                raise IllegalMoveError(f"no free path of up to {walk.steps} steps leads from {move.origin} to {end}")
            target = engine.board.cell(end)
            return (piece, target), tuple(map(engine.board.space, walk.path(target)))
    raise IllegalMoveError(f"the roll moves no piece from {move.origin}")


def miscounted_turn(position: Position, roll: str, move: Move) -> Turn:
    """The turn in which the team to move takes too many steps, or too few, and the others let it stand."""
    _, path = shortest_walk(position, roll, move)
    return Turn(position.to_move, roll, move, path, miscounted=True)


def action_of_turn(position: Position, turn: Turn) -> Action:
    """The engine's action for a turn that is legal or an allowed miscount. Any other raises `IllegalMoveError`."""
    roll = known_roll(turn.roll)
    if not turn.miscounted:
        return position.action_of(roll, turn.move)
    action, _ = shortest_walk(position, roll, turn.move)
    return action


def corrected(after_move: Position, turn: Turn) -> Position:
    """The position once the turn's corrections are made. Raises `IllegalMoveError` if no game could go on from it.

    All the pieces are lifted before any is put down, so two may change places.
    """
    if not turn.is_put_right:
        return after_move
    for team in turn.next_team, *(correction.piece for correction in turn.corrections):
        if team not in (None, MINOTAUR, WALL, *after_move.players):
            raise IllegalMoveError(f"{team} is not among the players")
    walls = _moved(after_move, WALL, turn.corrections)
    standing = [wall for wall in walls if isinstance(wall, Wall)]
    if len(set(standing)) < len(standing):
        raise IllegalMoveError("two walls cannot stand in the same place")
    position = replace(
        after_move,
        to_move=turn.next_team or after_move.to_move,
        heroes={team: _moved(after_move, team, turn.corrections) for team in after_move.players},  # type: ignore[misc]
        minotaurs=tuple(_moved(after_move, MINOTAUR, turn.corrections)),  # type: ignore[arg-type]
        walls=frozenset(standing),
        spare_walls=walls.count(SPARE),
    )
    if position.faults:
        raise IllegalMoveError(position.faults[0].message)
    for team, route in zip(position.players, position.engine.tables.routes, strict=True):
        if position.engine.cut_route([route], position.state.walls) and position.walls != after_move.walls:
            raise IllegalMoveError(f"that wall would cut {team} off from the temple")
    return position


def with_corrections(turn: Turn, after_move: Position, wanted: Position) -> Turn:
    """The turn with the fewest corrections that lead from the position after its move to the one that is wanted."""
    corrections = []
    for piece in (*after_move.players, MINOTAUR, WALL):
        old = Counter(_places(after_move, piece))
        new = Counter(_places(wanted, piece))
        for origin, destination in zip_longest((old - new).elements(), (new - old).elements()):
            if origin is None or destination is None:
                raise IllegalMoveError("putting the pieces right adds none, and takes none away")
            corrections.append(Correction(piece, origin, destination))
    next_team = None if wanted.to_move == after_move.to_move else wanted.to_move
    return replace(turn, corrections=tuple(corrections), next_team=next_team)


def _places(position: Position, piece: str) -> list[Origin]:
    """Where all the pieces of one kind are, spare walls included."""
    if piece == WALL:
        spares: list[Origin] = [SPARE] * position.spare_walls
        return [*sorted(position.walls), *spares]
    return list(position.minotaurs if piece == MINOTAUR else position.heroes[piece])


def _moved(position: Position, piece: str, corrections: Iterable[Correction]) -> list[Origin]:
    """As `_places`, after the corrections."""
    places = _places(position, piece)
    not_yet_lifted: list[Origin | None] = list(places)
    for correction in corrections:
        if correction.piece == piece:
            if correction.origin not in not_yet_lifted:
                name = {WALL: "wall", MINOTAUR: "Minotaur"}.get(piece, f"{piece} hero")
                raise IllegalMoveError(f"there is no {name} at {correction.origin} to put right")
            index = not_yet_lifted.index(correction.origin)
            not_yet_lifted[index] = None
            places[index] = correction.destination
    return places
