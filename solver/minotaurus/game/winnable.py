"""Refuses games that nobody can win, before bots are set to play them."""

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.errors import IllegalMoveError, InputError, InvalidPositionError
from minotaurus.game.position import Position
from minotaurus.game.rolls import HERO_STEPS


def refuse_unwinnable(position: Position) -> None:
    """Raise an error that names the cause if the game is over, or if no team could ever win it."""
    state = position.state
    engine = position.engine
    tables = position.engine.tables
    if winner := position.winner:
        raise IllegalMoveError(f"the game is over: {winner} has won")
    gaits = [tables.gaits[0][face] for face in tables.die if face in HERO_STEPS]
    if not gaits:
        raise InputError("no face of the die moves a hero, so nobody can win")
    if cut := engine.cut_route(list(tables.routes), state.walls):
        team = position.players[tables.routes.index(cut)]
        raise InvalidPositionError(f"{team} has no route from its starting block to its area")
    seats = [(heroes, tables.heroes_needed[seat], tables.home[heroes[0]]) for seat, heroes in enumerate(tables.heroes)]
    if all(home & tables.blocks_on[heroes[0]] and home.bit_count() < needed for heroes, needed, home in seats):
        raise InvalidPositionError(f"no team's area has room for the {min(tables.heroes_needed)} heroes needed to win")
    out = (sum(state.pieces[hero] != OFF_GRID for hero in heroes) >= needed for heroes, needed, _ in seats)
    if not any(gait.entry for gait in gaits) and not any(out):
        raise InputError("no face of the die lets a hero leave its starting block, so nobody can win")
