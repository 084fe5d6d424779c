"""Putting walls and pieces on the board outside a game, where only the ground and the route rule have a say."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.bitboard import union
from minotaurus.board.layout import BLOCK, GREEN, TEMPLE, terrain_name
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.routes import open_ground
from minotaurus.design.symmetry import NO_SYMMETRY, mirrors
from minotaurus.errors import IllegalMoveError, InvalidPositionError
from minotaurus.files.project import Project, Setup
from minotaurus.game.corrections import with_corrections
from minotaurus.game.moves import IN_TEMPLE, START
from minotaurus.game.position import ALL_AT_START, Position
from minotaurus.game.rules import Rules


class CutOffError(IllegalMoveError):
    """A wall is refused because it would leave a team without a route."""

    def __init__(self, team: str, spaces: list[Space]) -> None:
        super().__init__(f"that wall would cut {team} off from the temple")
        self.team = team
        self.spaces = spaces
        """The spaces that the team could still reach."""


def design_position(position: Position) -> Position:
    """The position with the walls and the spares of its design, in place of its own."""
    layout = position.layout
    if (position.walls, position.spare_walls) == (layout.walls, layout.spare_walls):
        return position
    return replace(position, walls=layout.walls, spare_walls=layout.spare_walls)


def place_wall(
    position: Position, lifted: Wall | None, landing: Wall, teams: Iterable[str], symmetry: str = NO_SYMMETRY
) -> Position:
    """The position with a wall moved, or a spare put down if none is `lifted`, and its images too where they fit.

    Each of `teams` that has a route must keep one. Raises `IllegalMoveError` with the reason for a refusal.
    """
    if landing == lifted:
        return position
    after = _with_wall_moved(position, lifted, landing)
    for mirror in mirrors(position.layout, symmetry)[1:]:
        image = Wall.between(*map(mirror, lifted)) if lifted else None
        if image is None or image in position.walls & after.walls:
            with suppress(IllegalMoveError):
                after = _with_wall_moved(after, image, Wall.between(*map(mirror, landing)))
    board = position.engine.board
    for team in teams:
        if _has_route(position, team) and not _has_route(after, team):
            ground = open_ground(after)
            left = board.flood(board.doorstep[team] & ground, ground)
            raise CutOffError(team, [*position.layout.block(team), *board.spaces(left)])
    return after


def remove_wall(position: Position, wall: Wall, symmetry: str = NO_SYMMETRY) -> Position:
    """The position with a wall, and its images, put back among the spares."""
    gone = position.walls & {Wall.between(*map(mirror, wall)) for mirror in mirrors(position.layout, symmetry)}
    return replace(position, walls=position.walls - gone, spare_walls=position.spare_walls + len(gone))


def place_piece(position: Position, team: str | None, number: int, space: Space | None) -> Position:
    """The position with a team's hero, or with no team a Minotaur, put on a space.

    Its block, the temple or no space sends it back there. Raises `IllegalMoveError` with the reason for a refusal.
    """
    if space is not None and position.layout[space] == (BLOCK[team] if team else TEMPLE):
        space = None
    if team is None:
        minotaurs = list(position.minotaurs)
        minotaurs[number] = space or IN_TEMPLE
        after = replace(position, minotaurs=tuple(minotaurs))
    else:
        heroes = list(position.heroes[team])
        heroes[number] = space or START
        after = replace(position, heroes={**position.heroes, team: tuple(heroes)})
    if space is not None and space not in position.layout:
        raise IllegalMoveError("that is off the board")
    for fault in after.faults:
        if space in fault.spaces and after != position:
            raise IllegalMoveError(fault.message)
    return after


def set_up(project: Project, position: Position) -> Project:
    """The project with this position to start from, and so with no game. The design stays as it is."""
    layout = project.layout
    as_designed = (position.walls, position.spare_walls) == (layout.walls, layout.spare_walls)
    setup = Setup(
        players=project.setup.players,
        to_move=project.setup.to_move,
        heroes={team: places for team, places in position.heroes.items() if places != ALL_AT_START},
        minotaurs=position.minotaurs,
        walls=None if position.walls == layout.walls else position.walls,
        spare_walls=None if as_designed else position.spare_walls,
    )
    result = replace(project, setup=setup, moves=())
    if result.start_position().to_move != position.to_move:
        result = replace(result, setup=replace(setup, to_move=position.to_move))
    return result


def put_right(project: Project, position: Position) -> Project:
    """The project with its pieces and its team to move as in `position`, and with every turn of its game kept.

    The difference is noted in the last turn. Before the first turn there is none, and the position is set up instead.
    """
    if not project.moves:
        return set_up(project, position)
    *earlier, last = project.moves
    as_played = replace(project, moves=(*earlier, replace(last, corrections=(), next_team=None)))
    return replace(project, moves=(*earlier, with_corrections(last, as_played.position(), position)))


def with_players(project: Project, players: Iterable[str]) -> Project:
    """The project with other players. Teams that leave take their heroes and their part in the puzzle with them."""
    seated = project.with_players(players)
    is_default = seated.setup.players == project.layout.teams
    return replace(seated, setup=replace(seated.setup, players=None)) if is_default else seated


def with_rules(project: Project, rules: Rules) -> Project:
    """The project with other rules. Minotaurs that are now too many leave the board."""
    project = project.with_rules(rules)
    return replace(project, setup=replace(project.setup, minotaurs=project.setup.minotaurs[: rules.minotaurs]))


def _has_route(position: Position, team: str) -> bool:
    """Asks the engine's route rule, also for a team that sits out and while pieces are misplaced."""
    board = position.engine.board
    walls = union(1 << board.slot(wall) for wall in position.walls if all(at in position.layout for at in wall))
    return position.engine.cut_route([(board.doorstep[team], board.area[team])], walls) is None


def _with_wall_moved(position: Position, lifted: Wall | None, landing: Wall) -> Position:
    others = position.walls - {lifted}
    standing = {*position.minotaurs, *(at for places in position.heroes.values() for at in places)}
    for space in landing:
        if space not in position.layout:
            raise IllegalMoveError("that is off the board")
        if position.layout[space] != GREEN:
            raise IllegalMoveError(f"a wall stands on green, and {space} is {terrain_name(position.layout[space])}")
        if space in position.layout.shelters:
            raise IllegalMoveError(f"no wall may cover a shelter, and {space} is one")
        if space in standing or any(space in wall for wall in others):
            raise IllegalMoveError(f"{space} is taken by {'a piece' if space in standing else 'another wall'}")
    if lifted is None and not position.spare_walls:
        raise IllegalMoveError("there is no spare wall left; move one that is on the board, or add spares")
    spares = position.spare_walls if lifted else position.spare_walls - 1
    return replace(position, walls=others | {landing}, spare_walls=spares)


def with_legal_game(project: Project) -> Project:
    """The project without the turns of its game from the first illegal one on."""
    try:
        _, legal_turns, refusal, _ = project.replay()
    except InvalidPositionError:
        return project
    return replace(project, moves=project.moves[:legal_turns]) if refusal else project
