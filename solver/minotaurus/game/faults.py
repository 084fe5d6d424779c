"""What keeps a position from being played: missing parts of the board, and pieces where they may not stand."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.layout import AREA, GREEN, terrain_name
from minotaurus.board.spaces import Space
from minotaurus.game.rules import HEROES_PER_TEAM

if TYPE_CHECKING:
    from minotaurus.game.position import Position


class Fault(NamedTuple):
    message: str
    spaces: tuple[Space, ...] = ()


def placement_faults(position: "Position") -> Iterator[Fault]:
    yield from _missing_parts(position)
    yield from _misplaced_pieces(position)


def _missing_parts(position: "Position") -> Iterator[Fault]:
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


def _misplaced_pieces(position: "Position") -> Iterator[Fault]:
    pieces = [(f"the wall {wall}", space, GREEN) for wall in sorted(position.walls) for space in wall]
    for team in position.players:
        ground = GREEN + "".join(AREA.values())
        pieces += [(f"a {team} hero", at, ground) for at in position.heroes.get(team, ()) if isinstance(at, Space)]
    if isinstance(position.minotaur, Space):
        pieces.append(("the Minotaur", position.minotaur, GREEN))
    taken: dict[Space, str] = {}
    for name, space, ground in pieces:
        if (sign := position.layout[space]) not in ground:
            yield Fault(f"{name} cannot stand on {space}, which is {terrain_name(sign)}", (space,))
        elif space in taken:
            yield Fault(f"{taken[space]} and {name} are both on {space}", (space,))
        taken[space] = name
