"""Whether a project can be played, and what is odd about it. For `check`, the networkx graph decides on routes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Literal

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.board.layout import TEMPLE, Layout
from minotaurus.board.spaces import TEAMS, Space, Wall
from minotaurus.bricks.shapes import connected_groups
from minotaurus.design.routes import TeamRoutes, open_ground, route_graph, shortest_routes, team_routes
from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.files.project import Project, Puzzle, as_project
from minotaurus.game.position import Position
from minotaurus.game.rolls import JUMP, MINOTAUR, a_face
from minotaurus.wording import counted, listed

Severity = Literal["error", "warning"]

_MOST_NAMED = 6
_UNEQUAL_ROUTES = "the shortest routes are unequal"


@dataclass(frozen=True)
class Problem:
    """Something that `check` found. An error stops the project from being played, and a warning does not."""

    severity: Severity
    message: str
    spaces: tuple[Space, ...] = ()
    """Where to look."""

    @property
    def doubts_fairness(self) -> bool:
        """Whether it only suspects that a corner is favoured, which a playtest settles one way or the other."""
        return self.message.startswith(_UNEQUAL_ROUTES)

    def __str__(self) -> str:
        return f"{self.severity}: {self.message}"


@dataclass(frozen=True)
class Report:
    """The result of `check`."""

    problems: tuple[Problem, ...]
    """Errors first."""
    teams: Mapping[str, TeamRoutes] = field(hash=False)
    """The routes of each player, with the walls where they are now."""

    @property
    def valid(self) -> bool:
        """Whether it can be played: there may be warnings, but no error."""
        return all(problem.severity != "error" for problem in self.problems)

    def to_json(self) -> dict[str, Any]:
        """What `minotaurus check --json` prints."""
        return {
            "valid": self.valid,
            "problems": [
                {"severity": problem.severity, "message": problem.message, "spaces": list(map(str, problem.spaces))}
                for problem in self.problems
            ],
            "teams": {
                team: {
                    "steps": found.steps,
                    "routes": found.routes,
                    "route": list(map(str, found.route)),
                    "chokepoints": list(map(str, found.chokepoints)),
                }
                for team, found in self.teams.items()
            },
        }


def check(project: Project | Layout | Position) -> Report:
    """Check the labyrinth, the position after the game's last move, and the puzzle."""
    project = as_project(project)
    position, problems = _replayed(project)
    teams = {team: team_routes(project.layout, position.walls, team) for team in position.players}
    routes = {team: found.route for team, found in teams.items()}
    return Report(_sorted_problems(project, position, problems, routes), teams)


def problems_of(project: Project) -> tuple[Problem, ...]:
    """The problems that `check` would report. Like `first_error`, it does without the graph while routes are open."""
    position, problems = _replayed(project)
    return _sorted_problems(project, position, problems, shortest_routes(position))


def _sorted_problems(
    project: Project, position: Position, of_the_game: Sequence[Problem], routes: Mapping[str, tuple[Space, ...]]
) -> tuple[Problem, ...]:
    problems = list(of_the_game)
    problems += _errors(project, position, shut_in=[team for team, route in routes.items() if not route])
    problems += _no_way_off_the_block(position)
    problems += _idle_teams(project, position)
    if not project.moves:
        problems += _unequal_routes(routes)
    problems += _several_winners(position)
    problems += _several_temples(project.layout)
    problems += _lost_green(position)
    problems += _stuck_minotaurs(position)
    return tuple(sorted(problems, key=lambda problem: problem.severity != "error"))


def first_error(project: Project) -> str | None:
    """The message of the first error that `check` would report; None if the project is valid.

    It is far quicker on a large board, since it builds the graph only to explain a route that is closed.
    """
    position, problems = _replayed(project)
    shut_in = [team for team, route in shortest_routes(position).items() if not route]
    return next((problem.message for problem in chain(problems, _errors(project, position, shut_in))), None)


def rule_problems(position: Position) -> list[Problem]:
    """Why nobody could win under the position's rules. It is quick enough to follow a form."""
    return [*_small_areas(position), *_no_way_off_the_block(position)]


def design_fault(project: Project) -> str:
    """Why the labyrinth as it would be built cannot be played, whatever the file's position. Empty if it can."""
    error = first_error(Project(layout=project.layout, rules=project.rules))
    return f"This labyrinth cannot be played yet: {error}." if error else ""


def _replayed(project: Project) -> tuple[Position, list[Problem]]:
    """The position after the game, or else the one before it; and what is wrong with the pieces, moves or puzzle."""
    position = project.start_position()
    if position.faults:
        return position, [Problem("error", *fault) for fault in position.faults]
    try:
        position = project.position()
        if project.puzzle != Puzzle():
            project.question()
    except (IllegalMoveError, InputError) as error:
        return position, [Problem("error", str(error))]
    return position, []


def _errors(project: Project, position: Position, shut_in: Sequence[str]) -> Iterator[Problem]:
    """All else that makes a project invalid. `shut_in` are the players that have no route."""
    for message in project.strays():
        yield Problem("error", message)
    for team in shut_in:
        yield from _closed_route(project.layout, position.walls, team)
    yield from _small_areas(position)
    yield from _walled_shelters(project.layout, project.setup.walls)
    if project.setup.players is None:
        yield from _areas_without_blocks(position, "error")


def _closed_route(layout: Layout, walls: frozenset[Wall], team: str) -> Iterator[Problem]:
    graph = route_graph(layout, walls)
    if not layout.block(team) or not layout.area(team) or graph.route(team):
        return
    obstacles, any_one = graph.reopening(team)
    names = [f"the wall {it}" if isinstance(it, Wall) else f"the hedge on {it}" for it in obstacles]
    spaces = tuple(space for it in obstacles for space in (it if isinstance(it, Wall) else [it]))
    if obstacles:
        advice = f"removing {_listed(names, 'or' if any_one else 'and')} would reopen one"
    else:
        advice = "no hedge or wall is to blame, but the outline, the temple or a block"
    yield Problem("error", f"{team} has no route to its area; {advice}", spaces or layout.block(team))


def _small_areas(position: Position) -> Iterator[Problem]:
    layout = position.layout
    tables = position.engine.tables
    for team, needed, heroes in zip(position.players, tables.heroes_needed, tables.heroes, strict=True):
        if not tables.blocks_on[heroes[0]] & tables.home[heroes[0]]:
            continue  # One space holds them all.
        area = layout.area(team)
        room = len(area)
        what = "has room for"
        if room >= needed > 1 and len(connected_groups(area)) > 1 and shortest_routes(position)[team]:
            # Walls can be moved, so only the terrain counts against an area in several parts.
            board = tables.board
            room = (board.flood(board.doorstep[team], board.walkable) & board.area[team]).bit_count()
            what = "can be reached by"
        if 0 < room < needed:
            message = f"{team}'s area {what} {counted(room, 'hero', 'heroes')}, and {needed} must get home"
            yield Problem("error", message, area)


def _walled_shelters(layout: Layout, walls_now: frozenset[Wall] | None) -> Iterator[Problem]:
    """The position's own walls are among its faults. Those of the grid are needed for the next game."""
    if walls_now is None:
        return
    for wall in sorted(layout.walls - walls_now):
        for space in sorted(layout.shelters.intersection(wall)):
            yield Problem("error", f"in the grid as designed, the wall {wall} covers the shelter on {space}", (space,))


def _idle_teams(project: Project, position: Position) -> Iterator[Problem]:
    """Faults of the design that this game does not meet: in teams that sit out, or where walls have been moved."""
    layout = project.layout
    if project.setup.players is not None:
        yield from _areas_without_blocks(position, "warning")
    for team in TEAMS:
        if team not in layout.teams:
            continue
        playing = team in position.players
        if not layout.area(team):
            if not playing:
                yield Problem("warning", f"{team} has a starting block but no coloured area", layout.block(team))
        elif (not playing or position.walls != layout.walls) and not shortest_routes(Position.opening(layout))[team]:
            for problem in _closed_route(layout, layout.walls, team):
                yield replace(problem, severity="warning", message=f"in the grid as designed, {problem.message}")


def _areas_without_blocks(position: Position, severity: Severity) -> Iterator[Problem]:
    """Of teams that sit out. For a player, that is among the position's own faults."""
    for team in TEAMS:
        area = position.layout.area(team)
        if area and team not in position.layout.teams and team not in position.players:
            yield Problem(severity, f"{team} has an area but no starting block", area)


def _unequal_routes(routes: Mapping[str, tuple[Space, ...]]) -> Iterator[Problem]:
    routes = {team: route for team, route in routes.items() if route}
    if len(set(map(len, routes.values()))) > 1:
        lengths = ", ".join(f"{team} {len(route)}" for team, route in routes.items())
        message = f"{_UNEQUAL_ROUTES}: {lengths} steps; a playtest tells whether that favours anyone"
        yield Problem("warning", message, min(routes.values(), key=len))


def _several_winners(position: Position) -> Iterator[Problem]:
    if position.faults:
        return
    winners = [team for team in position.players if position.heroes_home(team) >= position.heroes_needed(team)]
    if len(winners) > 1:
        message = f"{_listed(winners, 'and')} each have enough heroes home; {position.winner} counts as the winner"
        yield Problem("warning", message, ())


def _several_temples(layout: Layout) -> Iterator[Problem]:
    temples = connected_groups(layout.spaces(TEMPLE))
    if len(temples) > 1:
        places = _listed([temple[0] for temple in temples], "and")
        message = f"there are {len(temples)} temples, at {places}; they count as one, so the Minotaur may leave any"
        yield Problem("warning", message, layout.spaces(TEMPLE))


def _lost_green(position: Position) -> Iterator[Problem]:
    layout = position.layout
    board = position.engine.board
    ground = open_ground(position)
    heroes = [at for places in position.heroes.values() for at in places if isinstance(at, Space) and at in layout]
    sources = board.mask(heroes) | union(board.doorstep[team] for team in layout.teams)
    hedges = board.hedges if JUMP in position.engine.tables.die else 0
    reached = union(board.rings(sources & ground, ground, hedges))
    lost = tuple(board.spaces(board.green & ground & ~reached))
    if reached and lost:
        message = f"no hero can reach {counted(len(lost), 'green space')}: {_listed(lost, 'and')}"
        yield Problem("warning", message, lost)


def _stuck_minotaurs(position: Position) -> Iterator[Problem]:
    """Other pieces are ignored, since they will move."""
    board = position.engine.board
    engine = position.engine
    if not board.temple:
        return
    walled = board.walkable & ~open_ground(position)
    for place in dict.fromkeys(position.minotaurs):
        if isinstance(place, Space) and place not in position.layout:
            continue
        origin = board.cell(place) if isinstance(place, Space) else OFF_GRID
        walk = engine.walk_among(engine.minotaur, MINOTAUR, 1 << origin, walled)
        *earlier, last = walk.fronts()
        # A shortest way of full length retraces nothing, which spares the search for one.
        if last & ~union(earlier) & walk.ground or walk.destinations():
            continue
        which = "the Minotaur" if len(position.minotaurs) == 1 else "a Minotaur"
        if isinstance(place, Space):
            yield Problem("warning", f"{which} cannot leave {place}", (place,))
        else:
            yield Problem("warning", f"{which} cannot leave the temple", tuple(board.spaces(board.temple)))


def _no_way_off_the_block(position: Position) -> Iterator[Problem]:
    rules = position.rules
    if rules.leave_on is not None and not set(rules.leave_on) & set(rules.die):
        faces = listed([a_face(face) for face in rules.leave_on], "or")
        message = f"no hero can ever leave its block: that takes {faces} (leave_on), which is no face of the die"
        yield Problem("warning", message)


def _listed(items: Sequence[object], joint: str) -> str:
    """As `listed`, but a long list ends in a count."""
    words = [str(item) for item in items[:_MOST_NAMED]]
    if len(items) > _MOST_NAMED:
        more = f"{len(items) - _MOST_NAMED + 1} more"
        words[-1] = f"one of {more}" if joint == "or" else more
    return listed(words, joint)
