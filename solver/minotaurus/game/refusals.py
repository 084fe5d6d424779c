"""Turning a written move into the engine's action, or saying in plain words why it is illegal."""

from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.board.layout import Layout, terrain_name
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import IllegalMoveError
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State
from minotaurus.game.moves import IN_TEMPLE, SPARE, START, Move
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL, a_face
from minotaurus.game.walks import Walk
from minotaurus.game.ways import connects_by_known_way
from minotaurus.wording import counted, listed


class Referee(NamedTuple):
    """Judges the written moves of one seat in one state.

    The engine alone decides what is legal. The checks here run after it has refused a move, to find the words.
    """

    layout: Layout
    engine: Engine
    state: State
    seat: int

    def action_for(self, roll: str, move: Move) -> Action:
        """The engine's action for a legal move. An illegal one raises `IllegalMoveError` with the reason."""
        if move.destination is None:
            if not self._allows(roll, NO_ACTION):
                team = self.engine.players[self.seat]
                raise IllegalMoveError(f"{team} has a legal move, and only a player with none may pass")
            return NO_ACTION
        if roll == SKIP:
            raise IllegalMoveError("the only move for 'skip' is 'pass'")
        if isinstance(move.destination, Wall):
            if roll != WALL:
                raise IllegalMoveError(f"a wall moves only on the wall roll, and the roll is {roll}")
            return self._wall_action(move, move.destination)
        if roll == WALL:
            raise IllegalMoveError("the wall roll moves a wall, written as spare-K12/L12 or D5/D6-K12/K13")
        return self._piece_action(roll, move, move.destination)

    def _allows(self, roll: str, action: Action) -> bool:
        return self.engine.is_legal(self.state, self.seat, roll, action)

    def _wall_action(self, move: Move, landing: Wall) -> Action:
        board = self.engine.board
        lift = self._lift(move)
        is_on_board = landing.second in landing.first.neighbours()[2:] and all(at in self.layout for at in landing)
        if is_on_board and self.engine.wall_may_move(self.state, (lift, board.slot(landing)), connects_by_known_way):
            return lift, board.slot(landing)
        if landing == move.origin:
            raise IllegalMoveError("the wall must move to a different position")
        if landing.second not in landing.first.neighbours()[2:]:
            raise IllegalMoveError("a wall covers two adjacent spaces")
        if min(landing.first) < 0:
            raise IllegalMoveError("that wall would stick out over the edge of the board")
        for space in landing:
            if space in self.layout.shelters:
                raise IllegalMoveError(f"no wall may cover a shelter, and {space} is one")
            if not self._lies_in(space, self.engine.tables.wall_ground):
                raise IllegalMoveError(f"a wall stands on green, and {space} is {self._kind_of(space)}")
            self._refuse_if_taken(space, lifted=lift)
        walls = self.engine.after(self.state, WALL, (lift, board.slot(landing))).walls
        raise IllegalMoveError(self._what_is_cut_off(walls))

    def _lift(self, move: Move) -> int:
        if move.origin == SPARE:
            if not self.state.spares:
                raise IllegalMoveError("there is no spare wall left; move one that is on the board")
            return FROM_SPARES
        for slot in bits(self.state.walls):
            if self.engine.board.wall(slot) == move.origin:
                return slot
        raise IllegalMoveError(f"there is no wall on {move.origin}")

    def _what_is_cut_off(self, walls: int) -> str:
        engine = self.engine
        route = engine.cut_route(engine.protected_routes(self.state), walls)
        if route is None:
            return "the rules allow no wall there"
        if route in engine.tables.routes:
            return f"that wall would cut {engine.players[engine.tables.routes.index(route)]} off from the temple"
        source, home = route
        (space,) = engine.board.spaces(source)
        return f"that wall would shut in the {self._team_of(engine.home.index(home))} hero on {space}"

    def _piece_action(self, roll: str, move: Move, destination: Space) -> Action:
        engine = self.engine
        piece = self._mover(roll, move)
        action = piece, engine.board.cell(destination)
        if destination in self.layout and self._allows(roll, action):
            return action
        name = "the Minotaur" if roll == MINOTAUR else "the hero"
        gaits = engine.tables.gaits[piece]
        if not self._lies_in(destination, gaits[roll].ground):
            raise IllegalMoveError(f"{name} cannot stop on {destination}, which is {self._kind_of(destination)}")
        if move.origin == START and engine.entry[piece] and not gaits[roll].entry:
            faces = listed([a_face(face) for face, gait in gaits.items() if gait.entry], "or")
            raise IllegalMoveError(f"a hero leaves its starting block only on {faces}")
        walk = engine.walk(self.state, piece, roll)
        if not walk.prey >> action[1] & 1:
            self._refuse_if_taken(destination, mover=piece)
        if destination == move.origin and not walk.retrace:
            raise IllegalMoveError(f"{name} may not retrace its steps, so cannot end where it began")
        steps = counted(walk.steps, "step")
        in_reach = destination == move.origin or any(front >> action[1] & 1 for front in walk.fronts())
        if in_reach and not gaits[roll].stops >> action[1] & 1:
            how = "" if walk.retrace else " without retracing"
            raise IllegalMoveError(f"{name} must take exactly {steps}{how}, and no such path ends on {destination}")
        if roll == MINOTAUR and not in_reach and union(self._as_a_hero(walk, piece).fronts()) >> action[1] & 1:
            raise IllegalMoveError("the Minotaur never goes through a secret passage")
        raise IllegalMoveError(f"{name} has no free path from {move.origin} to {destination} within {steps}")

    def _as_a_hero(self, walk: Walk, piece: int) -> Walk:
        """A Minotaur's walk if the passages were open to it."""
        board = self.engine.board
        beyond = board.spread(1 << self.state.pieces[piece]) & (walk.ground | walk.prey)
        return walk._replace(board=board, first=walk.first | beyond)

    def _mover(self, roll: str, move: Move) -> int:
        engine = self.engine
        team = self.engine.players[self.seat]
        pieces, off_grid = (engine.minotaurs, IN_TEMPLE) if roll == MINOTAUR else (engine.heroes[self.seat], START)
        cells = [self.state.pieces[piece] for piece in pieces]
        places = [off_grid if cell == OFF_GRID else engine.board.space(cell) for cell in cells]
        if move.origin in places:
            piece = next(piece for piece, place in zip(pieces, places, strict=True) if place == move.origin)
            if engine.is_home(self.state, piece):
                raise IllegalMoveError(f"the hero on {move.origin} is home and never moves again")
            return piece
        if roll == MINOTAUR:
            where = listed(["in the temple" if at == IN_TEMPLE else f"on {at}" for at in dict.fromkeys(places)])
            which = "the Minotaur, which is" if len(places) == 1 else "a Minotaur, and they are"
            raise IllegalMoveError(f"the roll moves {which} {where}")
        raise IllegalMoveError(f"{team} has no hero on {'its starting block' if move.origin == START else move.origin}")

    def _refuse_if_taken(self, space: Space, lifted: int = FROM_SPARES, mover: int | None = None) -> None:
        """Whatever is being moved is not in its own way."""
        engine = self.engine
        board = self.engine.board
        cell = board.cell(space)
        for slot in bits(self.state.walls & ~(1 << lifted) & board.slots_touching(1 << cell)):
            raise IllegalMoveError(f"{space} is taken by the wall {board.wall(slot)}")
        for piece, at in enumerate(self.state.pieces):
            if at == cell and piece != mover and engine.tables.blocks_on[piece] >> cell & 1:
                minotaur = "the Minotaur" if len(engine.minotaurs) == 1 else "a Minotaur"
                occupant = minotaur if piece in engine.minotaurs else f"a {self._team_of(piece)} hero"
                raise IllegalMoveError(f"{space} is taken by {occupant}")

    def _team_of(self, hero: int) -> str:
        return self.engine.players[self.engine.seat_of(hero)]

    def _lies_in(self, space: Space, ground: int) -> bool:
        return space in self.layout and bool(ground >> self.engine.board.cell(space) & 1)

    def _kind_of(self, space: Space) -> str:
        return "a shelter" if space in self.layout.shelters else terrain_name(self.layout[space])
