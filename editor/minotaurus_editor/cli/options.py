"""Options that commands share. A parameter whose type is one of these dataclasses stands for all its fields."""

import glob
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Argument, Option

from minotaurus import InputError, Position, Project, Question
from minotaurus.board import parse_team
from minotaurus.files import read_settings, with_settings
from minotaurus.game import BEST, CAPTURE, HELPING, check_turns, parse_choice, parse_players, parse_rolls

Commands = Mapping[str, Callable[..., int | None]]

_FILE_HELP = "A TOML file, a plain grid, or the name of a shipped layout such as classic."


def expand_patterns(names: list[str] | None) -> list[str]:
    """Expand patterns such as `*.toml`, which Windows' shells leave to the program.

    A name that exists, or that matches nothing, stays as it is.
    """
    return [match for name in names or () for match in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return []
    # A bracket is part of a name there, not of a pattern.
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True))  # noqa: PTH207


def only_match(name: str) -> str:
    """The one file that a name or a pattern stands for. Raises `InputError` if there are several."""
    first, *others = expand_patterns([name])
    if others:
        raise InputError(f"{name} stands for {len(others) + 1} files, and this command takes one")
    return first


def _valid_pace(pace: float) -> float:
    from minotaurus.design import check_pace  # Every command loads this module, and few need that one.

    check_pace(pace)
    return pace


Pace = Annotated[
    float,
    Option("--pace", metavar="SECONDS", callback=_valid_pace, help="How long a turn takes, for reckoning minutes."),
]
Output = Annotated[str | None, Option("-o", "--output", metavar="OUT.toml", help="Write it; else it is only shown.")]
Minutes = Annotated[float | None, Option("--minutes", metavar="N", help="Aim at games of about this length.")]
File = Annotated[str, Argument(metavar="FILE", help=_FILE_HELP, callback=only_match, show_default=False)]
Files = Annotated[list[str], Argument(metavar="FILE", help=_FILE_HELP, callback=expand_patterns, show_default=False)]
Json = Annotated[bool, Option("--json", help="Print JSON, one object a line, and nothing else.")]


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"--time-limit must be more than 0 seconds, not {seconds:g}")
    return seconds


TimeLimit = Annotated[
    float,
    Option("--time-limit", metavar="SECONDS", callback=_positive, help="Give up on a file after this long."),
]
SearchTime = Annotated[
    float | None,
    Option(
        "--time-limit",
        metavar="SECONDS",
        callback=_positive,
        help="Search a file for up to this long. By default a minute, or a few seconds if rolls are not known.",
    ),
]
Seed = Annotated[int, Option("--seed", metavar="S", help="The same seed gives the same result.")]
Workers = Annotated[int | None, Option("--workers", metavar="N", help="Processes; by default one for each core.")]


def parse_size(text: str) -> tuple[int, int]:
    """The width and the height that `--size` gives."""
    if not (match := re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[x\u00d7]\s*([0-9]{1,6})\s*)?", text.lower())):
        raise InputError(f"--size takes a side or a width and a height, such as 24 or 40x20, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _option(name: str, value: str, explanation: str) -> Any:
    return Option(name, metavar=value, help=explanation)


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """The options that override who plays, and by which rules. Subclasses add those of a position and a question."""

    players: Annotated[str | None, _option("--players", "TEAMS", "Who plays, in order: red,yellow.")] = None
    rule: Annotated[list[str] | None, _option("--rule", "KEY=VALUE", "Such as leave_on=5,6; may be repeated.")] = None

    def __post_init__(self) -> None:
        """A bad option is refused once, before any file is opened."""
        self._rules()
        if self.players is not None:
            parse_players(self.players)

    def apply(self, project: Project) -> Project:
        """The project with these options in its tables. A saved game is first played out under its own rules."""
        if self.players is None and (strays := project.strays()):
            raise InputError(strays[0])
        no_option_given = self == type(self)()
        if no_option_given:
            return project
        project = project.played_out()
        if self.players is not None:
            project = project.with_players(parse_players(self.players))
        return with_settings(project, self._rules())

    def _rules(self) -> dict[str, Any]:
        try:
            return read_settings(self.rule or ())
        except InputError as error:
            raise InputError(f"--rule: {error}") from None


@dataclass(frozen=True, kw_only=True)
class PositionOptions(GameOptions):
    """`GameOptions`, and whose turn it is."""

    to_move: Annotated[str | None, _option("--to-move", "TEAM", "Whose turn it is.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to_move is not None:
            parse_team(self.to_move)

    def apply(self, project: Project) -> Project:
        """The project with these options in its tables."""
        project = super().apply(project)
        if self.to_move is None:
            return project
        return replace(project, setup=replace(project.setup, to_move=project.position(to_move=self.to_move).to_move))

    def position(self, project: Project) -> Position:
        """The file's position under these options."""
        return self.apply(project).position()


@dataclass(frozen=True, kw_only=True)
class QuestionOptions(PositionOptions):
    """`PositionOptions`, and the options that stand in for the `[puzzle]` table."""

    team: Annotated[str | None, _option("--team", "TEAM", "The team that asks.")] = None
    target: Annotated[str | None, _option("--target", "TEAM", "The team whose hero is to be captured.")] = None
    opponents: Annotated[str | None, _option("--opponents", "best|helping", "How the other teams play.")] = None
    turns: Annotated[int | None, _option("--turns", "N", "The team's turns; rolls not given are unknown.")] = None
    rolls: Annotated[
        list[str] | None,
        _option("--rolls", "ROLLS", '"6 wall 4" for the asking team, "blue: 3 minotaur" for any; may be repeated.'),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._puzzle_keys()
        self._rolls()

    def apply(self, project: Project) -> Project:
        """The project with these options in its tables."""
        project = super().apply(project)
        keys = self._puzzle_keys()
        project = replace(project, puzzle=replace(project.puzzle, **keys))
        if not (given := self._rolls()):
            return project
        puzzle = project.puzzle
        asking = puzzle.team or project.position().to_move
        rolls = {team or asking: faces for team, faces in given.items()}
        if len(rolls) < len(given):
            raise InputError(f"--rolls: {asking}'s rolls are given twice")
        # The file's count of turns was meant for the file's rolls.
        turns = self.turns if asking in rolls else puzzle.turns
        return replace(project, puzzle=replace(puzzle, rolls={**puzzle.rolls, **rolls}, turns=turns))

    def question(self, project: Project, goal: str | None = None) -> Question:
        """The file's puzzle under these options; `goal` overrides its goal too."""
        project = self.apply(project)
        question = replace(project, puzzle=replace(project.puzzle, goal=goal or project.puzzle.goal)).question()
        # Unlike a file's count of turns, the option also asks for turns beyond the rolls that are given.
        return replace(question, turns=self.turns) if self.turns else question  # type: ignore[call-arg]

    def _puzzle_keys(self) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        if self.team is not None:
            keys["team"] = parse_team(self.team)
        if self.target is not None:
            keys |= {"target": parse_team(self.target), "goal": CAPTURE}
        if self.opponents is not None:
            keys["opponents"] = parse_choice("--opponents", self.opponents, (BEST, HELPING))
        if self.turns is not None:
            keys["turns"] = check_turns(self.turns)
        return keys

    def _rolls(self) -> dict[str | None, tuple[str, ...]]:
        """The rolls that `--rolls` gives each team. The key None stands for the asking team."""
        rolls: dict[str | None, tuple[str, ...]] = {}
        for text in self.rolls or ():
            for team, faces in _split_by_team(text):
                if team in rolls:
                    raise InputError(f"--rolls: {team or 'the asking team'}'s rolls are given twice")
                rolls[team] = parse_rolls(faces)
        return rolls


def _split_by_team(text: str) -> list[tuple[str | None, str]]:
    """Cut "6 5 blue: wall" into (None, "6 5") and ("blue", "wall")."""
    unnamed, *names_and_rolls = re.split(r"\b([^\W\d]++)\s*+[:=]", text)
    parts: list[tuple[str | None, str]] = []
    if unnamed.strip() or not names_and_rolls:
        parts.append((None, unnamed))
    for name, faces in zip(names_and_rolls[::2], names_and_rolls[1::2], strict=True):
        parts.append((parse_team(name), faces))
    return parts
