"""A moment in a game: who plays, where everything stands and whose turn it is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

from immutabledict import immutabledict

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.board.layout import AREA, GREEN, WALL_ACROSS, WALL_DOWN, Layout, terrain_name
from minotaurus.board.slots import walls_in
from minotaurus.board.spaces import Space, Wall, column_name, items_of, parse_all, parse_team
from minotaurus.errors import IllegalMoveError, InputError, InvalidPositionError, MinotaurusError, check_type
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State, engine_for
from minotaurus.game.moves import (
    IN_TEMPLE,
    PASS,
    SPARE,
    START,
    HeroPlace,
    MinotaurPlace,
    Move,
    Origin,
    Turn,
    parse_heroes,
    parse_minotaurs,
)
from minotaurus.game.refusals import Referee
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL, parse_roll
from minotaurus.game.rules import HEROES_PER_TEAM, Rules
from minotaurus.wording import counted

ALL_AT_START: tuple[HeroPlace, ...] = (START, START, START)


class Fault(NamedTuple):
    """Something that keeps a position from being played."""

    message: str
    spaces: tuple[Space, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Position:
    """Where everything stands, and whose turn it is. It is immutable: `play` gives the next position.

    It can hold misplaced pieces, so that they can be shown and mended, but then cannot be played.
    """

    layout: Layout
    rules: Rules
    players: tuple[str, ...]
    to_move: str
    heroes: Mapping[str, tuple[HeroPlace, ...]] = field(hash=False)
    minotaurs: tuple[MinotaurPlace, ...] = ()
    """A place for each Minotaur. Those that are not listed are in the temple."""
    walls: frozenset[Wall]
    spare_walls: int

    def __post_init__(self) -> None:
        """Places may be given in the notation. Frozen heroes were read before."""
        check_type("layout", self.layout, Layout, "a Layout, such as project.layout")
        check_type("rules", self.rules, Rules, "Rules, such as Rules(minotaur_steps=5)")
        check_type("spare_walls", self.spare_walls, int, "a whole number")
        minotaurs = parse_minotaurs(self.minotaurs)
        self.__dict__.update(
            # A board with too few blocks has fewer than two players, which is a fault to show.
            players=parse_players(self.players, fewest=0 if isinstance(self.players, tuple) else 2),
            to_move=self.to_move and parse_team(self.to_move),
            heroes=self.heroes if isinstance(self.heroes, immutabledict) else parse_heroes(self.heroes),
            minotaurs=minotaurs + (IN_TEMPLE,) * (self.rules.minotaurs - len(minotaurs)),
            walls=parse_all(Wall, self.walls),
        )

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
            walls=layout.walls,
            spare_walls=layout.spare_walls,
        )

    @property
    def heroes_to_win(self) -> int:
        """The number for a team without a handicap."""
        return self.rules.heroes_needed(len(self.players))

    @property
    def heroes_to_win_for(self) -> Mapping[str, int]:
        """The handicaps of the teams that play."""
        return immutabledict(item for item in self.rules.heroes_to_win_for.items() if item[0] in self.players)

    def heroes_needed(self, team: str) -> int:
        """How many heroes the team must bring home to win."""
        return self.engine.heroes_needed[self.players.index(team)]

    def heroes_home(self, team: str) -> int:
        """How many heroes the team has brought home."""
        return sum(self.engine.is_home(self.state, hero) for hero in self.engine.heroes[self.players.index(team)])

    @property
    def winner(self) -> str | None:
        """The team that has won, or None while the game goes on."""
        seat = self.engine.winner(self.state)
        return None if seat is None else self.players[seat]

    def legal_moves(self, roll: str | int) -> list[Move]:
        """Every move of the team to move; a lone pass if it has none, and nothing once the game is won."""
        return list(self.iter_moves(roll))

    def play(self, roll: str | int, move: Move | str) -> Self:
        """The position after a move. An illegal one raises `IllegalMoveError` with the reason."""
        face = known_roll(roll)
        return self.after(face, self.action_of(face, move))

    def turn(self, roll: str | int, move: Move | str) -> Turn:
        """A legal move together with a path that makes it."""
        face = known_roll(roll)
        return self.turn_of(face, self.action_of(face, move))

    def __getstate__(self) -> dict[str, Any]:
        """Without the engine, which is large, and of which a process has its own."""
        return {name: value for name, value in vars(self).items() if name != "engine"}

    def __str__(self) -> str:
        """The board in the signs of a file's grid, with its coordinates and pieces."""
        rows = self.layout.rows
        signs = self.signs
        margin = len(str(self.layout.height))
        names = [column_name(column).rjust(len(column_name(len(rows[0]) - 1))) for column in range(len(rows[0]))]
        lines = [" " * (margin + 1) + " ".join(letters) for letters in zip(*names, strict=True)]
        for row, terrain in enumerate(rows):
            spaces = (signs.get(Space(row, column), sign).ljust(2) for column, sign in enumerate(terrain))
            lines.append(f"{row + 1:>{margin}} {''.join(spaces)}".rstrip())
        lines += [f"{team} (@): {' '.join(map(str, places))}" for team, places in self.heroes.items()]
        return "\n".join([*lines, self.caption])

    def _repr_png_(self) -> bytes | None:
        """A notebook shows this. The library cannot paint, so it asks whichever package has registered a painter."""
        from importlib.metadata import entry_points

        for painter in entry_points(group="minotaurus.painters", name="notebook"):
            with suppress(ImportError, MinotaurusError):
                return bytes(painter.load()(self))
        return None

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    @property
    def signs(self) -> dict[Space, str]:
        """For walls, heroes (@) and Minotaurs (M); and beside these a passage's number, or ^ for a shelter."""
        signs = {at: WALL_ACROSS if wall.across else WALL_DOWN for wall in self.walls for at in wall}
        signs |= {at: "@" for places in self.heroes.values() for at in places if isinstance(at, Space)}
        signs |= {at: "M" for at in self.minotaurs if isinstance(at, Space)}
        for at in self.layout.marked:
            sign = signs.get(at, "")
            number = self.layout.passage_numbers.get(at, 0)
            # A space has room for two characters, and a piece's sign comes first.
            if number and not (sign and number > 9):
                sign += str(number)
            if at in self.layout.shelters and not (sign and number > 9):
                sign += "^"
            signs[at] = sign[:2]
        return signs

    @property
    def caption(self) -> str:
        """Whose turn it is, where the Minotaurs are and how many walls are spare, for the text of a board."""
        if self.faults:
            state = f"this cannot be played: {self.faults[0].message}"
        else:
            state = f"{self.winner} has won" if self.winner else f"{self.to_move} to move"
        noun = "Minotaur" if len(self.minotaurs) == 1 else "Minotaurs"
        minotaurs = f"{noun} (M): {', '.join(map(str, self.minotaurs))}"
        return f"{state[0].upper()}{state[1:]}. {minotaurs}. Spare walls: {self.spare_walls}."

    # The rest is the bridge to the engine, and is not public.

    def iter_moves(self, roll: str | int) -> Iterator[Move]:
        """`legal_moves` one at a time: a large board has millions of wall moves."""
        groups = self.moves_by_origin(roll)
        return chain.from_iterable(map(Move, repeat(origin), destinations) for origin, destinations in groups)

    def moves_by_origin(self, roll: str | int) -> Iterator[tuple[Origin | None, Sequence[Space | Wall | None]]]:
        """The legal moves, as each origin with its destinations. For the pass, both are None."""
        face = known_roll(roll)
        if self.winner:
            return
        board = self.engine.board
        is_stuck = True
        for source, ends in self.engine.ends(self.state, self.seat, face):
            if ends:
                is_stuck = False
                origin = self.move_of(face, (source, ends.bit_length() - 1)).origin
                yield origin, walls_in(board, ends) if face == WALL else board.spaces(ends)
        if is_stuck:
            yield None, [None]

    @cached_property
    def faults(self) -> tuple[Fault, ...]:
        """All that keeps this position from being played."""
        return (*_missing_parts(self), *_misplaced_features(self.layout), *_misplaced_pieces(self))

    @cached_property
    def engine(self) -> Engine:
        """The engine for this terrain, these rules and these players."""
        return engine_for(self.layout.terrain, self.rules, self.players)

    @property
    def seat(self) -> int:
        """The place of the team to move in the list of players."""
        return self.players.index(self.to_move)

    @cached_property
    def state(self) -> State:
        """The position in the engine's numbers. One with faults raises `InvalidPositionError`."""
        if self.faults:
            raise InvalidPositionError(self.faults[0].message)
        board = self.engine.board
        places: list[HeroPlace | MinotaurPlace] = [place for team in self.players for place in self.heroes[team]]
        pieces = tuple(board.cell(at) if isinstance(at, Space) else OFF_GRID for at in [*places, *self.minotaurs])
        return State(pieces, sum(1 << board.slot(wall) for wall in self.walls), self.spare_walls)

    def with_state(self, state: State, to_move: str) -> Self:
        """The position that a state reached by legal moves stands for."""
        engine = self.engine
        space = engine.board.space
        before = self.state
        heroes = {}
        for team, pieces in zip(self.players, engine.heroes, strict=True):
            cells = state.pieces[pieces.start : pieces.stop]
            has_moved = cells != before.pieces[pieces.start : pieces.stop]
            heroes[team] = tuple([space(cell) if cell else START for cell in cells]) if has_moved else self.heroes[team]
        walls = self.walls
        if state.walls != before.walls:
            walls = walls.symmetric_difference(map(engine.board.wall, bits(state.walls ^ before.walls)))
        # Nothing here needs reading or checking, which would take longer than the move.
        position = object.__new__(type(self))
        vars(position).update(
            vars(self),
            to_move=to_move,
            heroes=immutabledict(heroes),
            minotaurs=tuple([space(cell) if cell else IN_TEMPLE for cell in state.pieces[engine.minotaur :]]),
            walls=walls,
            spare_walls=state.spares,
            state=state,
        )
        return position

    def after(self, roll: str, action: Action) -> Self:
        """As `play`, for an action of the engine's that is known to be legal."""
        state = self.engine.after(self.state, roll, action)
        return self.with_state(state, self.players[(self.seat + 1) % len(self.players)])

    def move_of(self, roll: str, action: Action) -> Move:
        """An action of the engine's in the notation."""
        if action == NO_ACTION:
            return PASS
        board = self.engine.board
        source, target = action
        if roll == WALL:
            return Move(SPARE if source == FROM_SPARES else board.wall(source), board.wall(target))
        if origin := self.state.pieces[source]:
            return Move(board.space(origin), board.space(target))
        return Move(IN_TEMPLE if roll == MINOTAUR else START, board.space(target))

    def turn_of(self, roll: str, action: Action) -> Turn:
        """As `turn`, for an action of the engine's that is known to be legal."""
        source, target = action
        cells = [] if roll == WALL or action == NO_ACTION else self.engine.walk(self.state, source, roll).path(target)
        return Turn(self.to_move, roll, self.move_of(roll, action), tuple(map(self.engine.board.space, cells)))

    def action_of(self, roll: str, move: Move | Turn | str) -> Action:
        """The engine's action for a move. An illegal one raises `IllegalMoveError` with the reason."""
        parsed = move.move if isinstance(move, Turn) else Move.parse(move) if isinstance(move, str) else move
        check_type("the move", parsed, Move, "a Move, or text such as 'K12-O14'")
        if winner := self.winner:
            raise IllegalMoveError(f"the game is over: {winner} has won")
        return Referee(self.layout, self.engine, self.state, self.seat).action_for(roll, parsed)


def parse_players(players: Iterable[str], fewest: int = 2) -> tuple[str, ...]:
    """The teams that play, in order, from a list or from text such as "red, blue"."""
    seats = tuple(parse_team(str(name)) for name in items_of(players, "the players"))
    if repeated := [team for team in seats if seats.count(team) > 1]:
        raise InputError(f"{repeated[0]} is listed twice among the players")
    if len(seats) < fewest:
        raise InputError("a game needs two to four players")
    return seats


def known_roll(roll: str | int) -> str:
    """As `parse_roll`, but "?" is refused."""
    face = parse_roll(roll)
    if face == UNKNOWN:
        raise InputError("a move needs a known roll, not '?'")
    return face


def _missing_parts(position: Position) -> Iterator[Fault]:
    board = position.engine.board
    if len(position.players) < 2:
        yield Fault(f"a game needs starting blocks for at least two teams; the board has {len(position.players)}")
    elif position.to_move not in position.players:
        yield Fault(f"{position.to_move} is to move but is not among the players")
    if position.spare_walls < 0:
        yield Fault("the number of spare walls cannot be negative")
    if not board.temple:
        yield Fault("the board has no temple")
    for team in position.players:
        if team not in position.layout.teams:
            yield Fault(f"{team} has no starting block")
        if not board.area[team]:
            yield Fault(f"{team} has no coloured area")
        if len(position.heroes.get(team, ())) != HEROES_PER_TEAM:
            yield Fault(f"{team} must have three heroes")


def _misplaced_features(layout: Layout) -> Iterator[Fault]:
    mouths = [mouth for passage in sorted(layout.passages) for mouth in dict.fromkeys(passage)]
    for name, spaces in [("a passage's mouth", mouths), ("a shelter", sorted(layout.shelters))]:
        for space in spaces:
            if layout[space] != GREEN:
                yield Fault(f"{name} must be on green, and {space} is {terrain_name(layout[space])}", (space,))
    for space in sorted(space for space, count in Counter(mouths).items() if count > 1):
        yield Fault(f"{space} is the mouth of more than one passage", (space,))
    for passage in sorted(layout.passages):
        if passage.second in (passage.first, *passage.first.neighbours()):
            yield Fault(f"the passage {passage} must join two spaces that share no side", tuple(dict.fromkeys(passage)))


def _misplaced_pieces(position: Position) -> Iterator[Fault]:
    layout = position.layout
    tables = position.engine.tables
    if len(position.minotaurs) > len(tables.minotaurs):
        allowed = counted(len(tables.minotaurs), "Minotaur")
        yield Fault(f"the position places {len(position.minotaurs)} Minotaurs, but the rules have {allowed}")
    minotaur = "the Minotaur" if len(position.minotaurs) == 1 else "a Minotaur"
    pieces = [(f"the wall {wall}", space, None) for wall in sorted(position.walls) for space in wall] + [
        (f"a {team} hero", at, heroes[0])
        for team, heroes in zip(position.players, tables.heroes, strict=True)
        for at in position.heroes.get(team, ())
        if isinstance(at, Space)
    ]
    pieces += [(minotaur, at, None) for at in position.minotaurs if isinstance(at, Space)]
    taken: dict[Space, str] = {}
    for name, space, hero in pieces:
        if (sign := layout[space]) != GREEN and (hero is None or sign not in AREA.values()):
            yield Fault(f"{name} cannot stand on {space}, which is {terrain_name(sign)}", (space,))
        elif hero is None and space in layout.shelters:
            yield Fault(f"{name} cannot stand on {space}, which is a shelter", (space,))
        elif hero is not None and not tables.blocks_on[hero] >> tables.board.cell(space) & 1:
            continue
        elif space in taken:
            both = "two Minotaurs" if taken[space] == name == minotaur else f"{taken[space]} and {name}"
            yield Fault(f"{both} are both on {space}", (space,))
        taken[space] = name
