"""A moment in a game: who plays, where everything stands and whose turn it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, Wall, parse_team
from minotaurus.errors import IllegalMoveError, InputError, InvalidPositionError
from minotaurus.frozen import FrozenDict
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State, engine_for
from minotaurus.game.faults import Fault, placement_faults
from minotaurus.game.moves import IN_TEMPLE, PASS, SPARE, START, HeroPlace, MinotaurPlace, Move, Turn
from minotaurus.game.places import parse_heroes, parse_place, parse_walls
from minotaurus.game.refusals import action_for
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL, parse_roll
from minotaurus.game.rules import Rules

ALL_AT_START: tuple[HeroPlace, ...] = (START, START, START)


@dataclass(frozen=True, kw_only=True)
class Position:
    """Immutable. It can hold misplaced pieces, so that they can be shown and mended, but then cannot be played."""

    layout: Layout
    rules: Rules
    players: tuple[str, ...]
    to_move: str
    heroes: Mapping[str, tuple[HeroPlace, ...]] = field(hash=False)
    minotaur: MinotaurPlace
    walls: frozenset[Wall]
    spare_walls: int

    def __post_init__(self) -> None:
        """Places may be given in the notation. Frozen heroes were read before, and every move comes through here."""
        if not isinstance(self.heroes, FrozenDict):
            self.__dict__.update(heroes=parse_heroes(self.heroes))
        self.__dict__.update(minotaur=parse_place(self.minotaur, IN_TEMPLE), walls=parse_walls(self.walls))
        if not isinstance(self.players, tuple):
            self.__dict__.update(players=parse_players(self.players))

    @classmethod
    def opening(cls, layout: Layout, rules: Rules | None = None, players: Iterable[str] | None = None) -> Self:
        """The start of a game. By default every team on the board plays, clockwise."""
        seats = layout.teams if players is None else parse_players(players)
        return cls(
            layout=layout,
            rules=rules or Rules(),
            players=seats,
            to_move=seats[0] if seats else "",
            heroes=dict.fromkeys(seats, ALL_AT_START),
            minotaur=IN_TEMPLE,
            walls=layout.walls,
            spare_walls=layout.spare_walls,
        )

    @property
    def heroes_to_win(self) -> int:
        return self.rules.heroes_needed(len(self.players))

    def heroes_home(self, team: str) -> int:
        return sum(self.engine.is_home(self.state, hero) for hero in self.engine.heroes[self.players.index(team)])

    @property
    def winner(self) -> str | None:
        return next((team for seat, team in enumerate(self.players) if self.engine.has_won(self.state, seat)), None)

    def legal_moves(self, roll: str | int) -> list[Move]:
        """Every move of the team to move; a lone pass if it has none, and nothing once the game is won."""
        face = known_roll(roll)
        if self.winner:
            return []
        return [self.move_of(face, action) for action in sorted(self.engine.actions(self.state, self.seat, face))]

    def play(self, roll: str | int, move: Move | str) -> Self:
        """The position after a move. An illegal one raises `IllegalMoveError` with the reason."""
        face = known_roll(roll)
        return self.after(face, self.action_of(face, move))

    def turn(self, roll: str | int, move: Move | str) -> Turn:
        """A legal move together with a path that makes it."""
        face = known_roll(roll)
        source, target = action = self.action_of(face, move)
        cells = [] if face == WALL or action == NO_ACTION else self.engine.walk(self.state, source, face).path(target)
        return Turn(self.to_move, face, self.move_of(face, action), tuple(map(self.engine.board.space, cells)))

    # The rest is the bridge to the engine, and is not public.

    @cached_property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(placement_faults(self))

    @property
    def engine(self) -> Engine:
        return engine_for(self.layout.rows, self.rules, self.players)

    @property
    def seat(self) -> int:
        return self.players.index(self.to_move)

    @cached_property
    def state(self) -> State:
        if self.faults:
            raise InvalidPositionError(self.faults[0].message)
        board = self.engine.board
        places: list[HeroPlace | MinotaurPlace] = [place for team in self.players for place in self.heroes[team]]
        pieces = tuple(board.cell(at) if isinstance(at, Space) else OFF_GRID for at in [*places, self.minotaur])
        return State(pieces, sum(1 << board.slot(wall) for wall in self.walls), self.spare_walls)

    def with_state(self, state: State, to_move: str) -> Self:
        """The position that a state reached by legal moves stands for."""
        engine, space = self.engine, self.engine.board.space
        places: list[HeroPlace] = [space(cell) if cell else START for cell in state.pieces]
        position = replace(
            self,
            to_move=to_move,
            heroes=FrozenDict(
                (team, tuple(places[hero] for hero in engine.heroes[seat])) for seat, team in enumerate(self.players)
            ),
            minotaur=space(state.pieces[-1]) if state.pieces[-1] else IN_TEMPLE,
            walls=self.walls
            if state.walls == self.state.walls
            else frozenset(map(engine.board.wall, bits(state.walls))),
            spare_walls=state.spares,
        )
        position.__dict__.update(state=state, faults=())
        return position

    def after(self, roll: str, action: Action) -> Self:
        state = self.engine.after(self.state, roll, action)
        return self.with_state(state, self.players[(self.seat + 1) % len(self.players)])

    def move_of(self, roll: str, action: Action) -> Move:
        if action == NO_ACTION:
            return PASS
        board, (source, target) = self.engine.board, action
        if roll == WALL:
            return Move(SPARE if source == FROM_SPARES else board.wall(source), board.wall(target))
        if origin := self.state.pieces[source]:
            return Move(board.space(origin), board.space(target))
        return Move(IN_TEMPLE if roll == MINOTAUR else START, board.space(target))

    def action_of(self, roll: str, move: Move | str) -> Action:
        parsed = Move.parse(move) if isinstance(move, str) else move
        if winner := self.winner:
            raise IllegalMoveError(f"the game is over: {winner} has won")
        return action_for(self, roll, parsed)


def parse_players(players: Iterable[str]) -> tuple[str, ...]:
    names = players.replace(",", " ").split() if isinstance(players, str) else players
    seats = tuple(parse_team(name) for name in names)
    if repeated := [team for team in seats if seats.count(team) > 1]:
        raise InputError(f"{repeated[0]} is listed twice among the players")
    if len(seats) < 2:
        raise InputError("a game needs two to four players")
    return seats


def known_roll(roll: str | int) -> str:
    face = parse_roll(roll)
    if face == UNKNOWN:
        raise InputError("a move needs a known roll, not '?'")
    return face
