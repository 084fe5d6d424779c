"""What one file holds: a labyrinth and, if wanted, house rules, a position, a game and a puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from os import PathLike
from typing import Self

from immutabledict import immutabledict

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Wall, parse_all, parse_team
from minotaurus.errors import IllegalMoveError, InputError, check_type
from minotaurus.files.replay import Replay, Replayer
from minotaurus.game.moves import IN_TEMPLE, HeroPlace, MinotaurPlace, Turn, parse_heroes, parse_minotaurs
from minotaurus.game.position import ALL_AT_START, Position, parse_players
from minotaurus.game.question import BEST, WIN, Question, check_turns
from minotaurus.game.rolls import UNKNOWN, parse_rolls
from minotaurus.game.rules import Rules


def _team_if_any(name: str | None) -> str | None:
    return parse_team(name) if name else name


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Who plays and where the pieces stand: the `[position]` table of a file. None stands for the default."""

    players: tuple[str, ...] | None = None
    to_move: str | None = None
    heroes: Mapping[str, tuple[HeroPlace, ...]] = field(default_factory=dict, hash=False)
    minotaurs: tuple[MinotaurPlace, ...] = ()
    """A place for each Minotaur. Those that are not listed are in the temple."""
    walls: frozenset[Wall] | None = None
    spare_walls: int | None = None

    def __post_init__(self) -> None:
        """Teams and places may be given as a file has them."""
        minotaurs = parse_minotaurs(self.minotaurs)
        check_type("spare_walls", self.spare_walls, int | None, "a whole number")
        # A tuple may come from a board with too few blocks, which is a fault for `check` to show.
        fewest = 0 if isinstance(self.players, tuple) else 2
        self.__dict__.update(
            players=parse_players(self.players, fewest=fewest) if self.players else self.players,
            to_move=_team_if_any(self.to_move),
            heroes=parse_heroes(self.heroes),
            minotaurs=minotaurs,
            walls=None if self.walls is None else parse_all(Wall, self.walls),
        )


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """The question that a file asks: its `[puzzle]` table. None stands for the default."""

    team: str | None = None
    goal: str = WIN
    target: str | None = None
    opponents: str = BEST
    turns: int | None = None
    rolls: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    by_hand: bool = False
    """The editor opens the file for solving by hand, and gives nothing away."""
    themes: tuple[str, ...] = ()
    grade: int | None = None
    solver: str | None = None
    """The defender whom the person plays, in place of `team`."""

    def __post_init__(self) -> None:
        """Teams and rolls may be given as a file has them."""
        check_type("rolls", self.rolls, Mapping, "the rolls of each team, such as {'red': '6 wall 4'}")
        self.__dict__.update(
            team=_team_if_any(self.team),
            target=_team_if_any(self.target),
            solver=_team_if_any(self.solver),
            rolls=immutabledict((parse_team(team), parse_rolls(faces)) for team, faces in self.rolls.items()),
        )


@dataclass(frozen=True, kw_only=True)
class Project:
    """All that one file holds: a labyrinth, its house rules, a position, a game played from it, and a puzzle.

    Only the layout is required. A project is immutable; make a changed one with `dataclasses.replace`.
    """

    layout: Layout
    name: str = ""
    description: str = ""
    rules: Rules = field(default_factory=Rules)
    setup: Setup = field(default_factory=Setup)
    moves: tuple[Turn, ...] = ()
    """The turns of the `[game]` table, played from the setup."""
    roll: str | None = None
    """The face that the team to move has rolled and not yet played. The editor resumes a game with it."""
    real_die: bool = False
    """Whether `roll` was entered from a real die, and so may still be put right."""
    seats: Mapping[str, str] = field(default_factory=immutabledict, hash=False)
    """Who plays each team in the editor: "person", or a bot's name."""
    puzzle: Puzzle = field(default_factory=Puzzle)
    source: bytes = field(default=b"", compare=False, repr=False)
    """The file as it was read, so that saving can keep its comments and its form."""
    _replayer: Replayer = field(default_factory=Replayer, compare=False, repr=False)
    _last_saves: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        """Turns may be given as a file has them."""
        for name, kind in [("layout", Layout), ("rules", Rules), ("setup", Setup), ("puzzle", Puzzle)]:
            check_type(name, getattr(self, name), kind, f"a {kind.__name__}")
        for name in ("name", "description"):
            check_type(name, getattr(self, name), str, "text")
        check_type("roll", self.roll, str | None, "a face of the die, such as '4'")
        check_type("seats", self.seats, Mapping, "who plays each team, such as {'red': 'person'}")
        if not isinstance(self.seats, immutabledict):
            self.__dict__.update(seats=immutabledict((parse_team(team), seat) for team, seat in self.seats.items()))
        check_type("moves", self.moves, Iterable, "a list of turns, such as ['red 4 start-C3']")
        if not isinstance(self.moves, tuple) or str in set(map(type, self.moves)):
            turns = tuple(Turn.parse(turn) if isinstance(turn, str) else turn for turn in self.moves)
            self.__dict__.update(moves=turns)

    @property
    def last_saves(self) -> dict[str, str]:
        """The fingerprint of what `save` last wrote to each path. All the edits of one project share this record."""
        return self._last_saves

    def as_edit_of(self, earlier: "Project") -> Self:
        """This project as the next version of an earlier one: it saves with that one's comments, and over its file."""
        return replace(self, source=earlier.source, _last_saves=earlier.last_saves)

    def start_position(self, players: Iterable[str] | None = None) -> Position:
        """The position as set up, before any move of the game."""
        return self._start if players is None else self._start_with(players)

    @cached_property
    def _start(self) -> Position:
        return self._start_with(None)

    def _start_with(self, players: Iterable[str] | None) -> Position:
        setup = self.setup
        opening = Position.opening(self.layout, self.rules, setup.players if players is None else players)
        wishes = [setup.to_move, self.moves[0].team if self.moves else None, self.puzzle.team]
        return replace(
            opening,
            to_move=next((team for team in wishes if team and team in opening.players), opening.to_move),
            heroes={team: setup.heroes.get(team, ALL_AT_START) for team in opening.players},
            minotaurs=setup.minotaurs,
            walls=opening.walls if setup.walls is None else setup.walls,
            spare_walls=opening.spare_walls if setup.spare_walls is None else setup.spare_walls,
        )

    def position(self, players: Iterable[str] | None = None, to_move: str | None = None) -> Position:
        """The position after the game's last move. The arguments override the file's."""
        position = self._after_game if players is None else self._replay(self.start_position(players))
        if to_move is None:
            return position
        team = parse_team(to_move)
        if team not in position.players:
            raise InputError(f"{team} is to move but is not among the players ({', '.join(position.players)})")
        return replace(position, to_move=team)

    @cached_property
    def _after_game(self) -> Position:
        return self._replay(self.start_position())

    def _replay(self, position: Position) -> Position:
        position, _, refusal, _ = self._replayer.replay(position, self.moves)
        if refusal:
            raise IllegalMoveError(refusal)
        return position

    def replay(self) -> Replay:
        """Play the game as far as it is legal. Unlike `position`, it does not raise for an illegal turn."""
        return self._replayer.replay(self.start_position(), self.moves)

    def played_out(self) -> Self:
        """A project that is set up as this one's game has ended, and has no game."""
        if not self.moves:
            return self
        end = self.position()
        setup = replace(self.setup, to_move=end.to_move, heroes=end.heroes, minotaurs=end.minotaurs, walls=end.walls)
        return replace(self, setup=replace(setup, spare_walls=end.spare_walls), moves=())

    def with_players(self, players: Iterable[str]) -> Self:
        """The project with other players, without what its position and puzzle said of the teams that now sit out."""
        seats = tuple(players)
        setup = self.setup
        puzzle = self.puzzle

        def seated(team: str | None) -> str | None:
            return team if team in seats else None

        heroes = {team: places for team, places in setup.heroes.items() if team in seats}
        rolls = {team: faces for team, faces in puzzle.rolls.items() if team in seats}
        return replace(
            self,
            setup=replace(setup, players=seats, to_move=seated(setup.to_move), heroes=heroes),
            puzzle=replace(
                puzzle,
                team=seated(puzzle.team),
                target=seated(puzzle.target),
                solver=seated(puzzle.solver),
                rolls=rolls,
            ),
        )

    def with_rules(self, rules: Rules) -> Self:
        """The project with other rules. If they have fewer Minotaurs, those in the temple are the ones to go."""
        places = self.setup.minotaurs
        if len(places) > rules.minotaurs:
            places = tuple(place for place in places if place != IN_TEMPLE)
        return replace(self, rules=rules, setup=replace(self.setup, minotaurs=places))

    def strays(self) -> list[str]:
        """A sentence for each thing that the position says of a team that is not playing, and that is ignored."""
        setup = self.setup
        players = self.setup.players or self.layout.teams
        claims = [(team, "has heroes on the board") for team, at in setup.heroes.items() if at != ALL_AT_START]
        if setup.to_move:
            claims.append((setup.to_move, "is to move"))
        return [f"{team} {claim} but is not among the players" for team, claim in claims if team not in players]

    def question(self) -> Question:
        """The file's puzzle as a question for the solver, asked after the game's last move.

        Its `turns` only cut the asking team's rolls short. If that team has none, they are unknown. A roll that
        is saved and not yet played takes the place of the mover's first roll, if that is unknown.
        """
        puzzle = self.puzzle
        position = self.position()
        turns = puzzle.turns
        if turns and (rolls := puzzle.rolls.get(puzzle.team or position.to_move)):
            turns = min(check_turns(turns), len(rolls))
        question = Question(
            position,
            puzzle.team,
            puzzle.rolls,
            goal=puzzle.goal,
            target=puzzle.target,
            opponents=puzzle.opponents,
            turns=turns,
            solver=puzzle.solver,
        )
        first, *later = question.rolls.get(position.to_move, (None,))
        if self.roll and first == UNKNOWN:
            return replace(question, rolls={**question.rolls, position.to_move: (self.roll, *later)})
        return question


def as_project(given: object) -> Project:
    """The project that a layout or a position stands for, or the project itself. Raises `InputError` for all else."""
    if isinstance(given, Layout):
        return Project(layout=given)
    if isinstance(given, Position):
        setup = Setup(**{key.name: getattr(given, key.name) for key in fields(Setup) if key.compare})
        return Project(layout=given.layout, rules=given.rules, setup=setup)
    if not isinstance(given, Project):
        hint = "; load() reads a file or a shipped labyrinth" if isinstance(given, str | PathLike) else ""
        raise InputError(f"pass a Project, a Layout or a Position, not {type(given).__name__}{hint}")
    return given
