"""Changed copies of a puzzle: with other rolls, or with a piece put elsewhere. Many tests compare a puzzle with one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.board.spaces import Space
from minotaurus.game.engine import Engine, State
from minotaurus.game.question import HELPING, Question
from minotaurus.game.ways import connects_by_known_way


def with_rolls(question: Question, rolls: Mapping[str, tuple[str, ...]]) -> Question:
    """The question with other rolls for some of its teams."""
    return replace(question, rolls={**question.rolls, **rolls})


def cut_to(question: Question, turns: int) -> Question:
    """The question with only the first few turns of the asking team."""
    return with_rolls(question, {question.team: question.rolls[question.team][:turns]})


def with_defence_cut(question: Question, turns: int = 0) -> Question:
    """The question with each defender standing still after so many turns. Teams that help keep all their rolls."""
    if question.opponents == HELPING:
        return question
    defenders = question.rolls.keys() - {question.team}
    return with_rolls(question, {team: question.rolls[team][:turns] for team in defenders})


def with_state(question: Question, state: State) -> Question:
    """The question with the pieces and walls placed otherwise."""
    return replace(question, position=question.position.with_state(state, question.position.to_move))


def with_piece(state: State, piece: int, cell: int) -> State:
    """The state with one hero or Minotaur put on a cell, whether or not the rules allow that."""
    pieces = list(state.pieces)
    pieces[piece] = cell
    return state._replace(pieces=tuple(pieces))


def with_spare_wall(state: State, slot: int) -> State:
    """The state with a spare wall put on a slot, whether or not the rules allow that."""
    return state._replace(walls=state.walls | 1 << slot, spares=state.spares - 1)


def is_playable(engine: Engine, state: State) -> bool:
    """Whether a game could go on from a state that was set up by hand: nobody has won, and no route is cut."""
    if engine.winner(state) is not None:
        return False
    return not engine.cut_route(engine.protected_routes(state), state.walls, connects_by_known_way)


class PlacedPiece(NamedTuple):
    """A hero, Minotaur or wall that was put on the board for the puzzle. It prints as "the red hero on K12"."""

    name: str
    spaces: tuple[Space, ...]
    without: State
    """The state in which it is put away: on its block, in the temple or among the spares."""

    def __str__(self) -> str:
        return f"{self.name} on {'/'.join(map(str, self.spaces))}"


def placed_pieces(question: Question) -> list[PlacedPiece]:
    """All that stands on the board and is no part of the labyrinth's design."""
    position = question.position
    engine = position.engine
    state = position.state
    placed = []
    for slot in sorted(bits(state.walls)):
        wall = engine.board.wall(slot)
        if wall not in position.layout.walls:
            without = state._replace(walls=state.walls & ~(1 << slot), spares=state.spares + 1)
            placed.append(PlacedPiece("the wall", tuple(wall), without))
    for piece, cell in enumerate(state.pieces):
        if cell != OFF_GRID:
            name = f"the {kind_of_piece(engine, piece)}"
            placed.append(PlacedPiece(name, (engine.board.space(cell),), with_piece(state, piece, OFF_GRID)))
    return placed


def kind_of_piece(engine: Engine, piece: int) -> str:
    """Such as "red hero" or "Minotaur"."""
    return "Minotaur" if piece in engine.minotaurs else f"{engine.players[engine.seat_of(piece)]} hero"
