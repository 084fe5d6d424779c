"""The options that stand in for, or override, a file's tables. A command takes one of the classes as a parameter."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Option

from minotaurus import InputError, Position, Project, Question
from minotaurus.board.spaces import parse_team
from minotaurus.files.hints import did_you_mean
from minotaurus.files.keys import RULE_NAMES, read_rule
from minotaurus.game.position import parse_players
from minotaurus.game.question import BEST, CAPTURE, HELPING, check_turns, parse_choice
from minotaurus.game.rolls import parse_rolls


def _option(name: str, value: str, explanation: str) -> Any:
    return Option(name, metavar=value, help=explanation)


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    players: Annotated[str | None, _option("--players", "TEAMS", "Who plays, in order: red,yellow.")] = None
    rule: Annotated[list[str] | None, _option("--rule", "KEY=VALUE", "A house rule; may be repeated.")] = None

    def __post_init__(self) -> None:
        """A bad option is refused once, before any file is opened."""
        self._rules()
        if self.players is not None:
            parse_players(self.players)

    def apply(self, project: Project) -> Project:
        """The project with these options in its tables. A saved game is first played out under its own rules."""
        if strays := project.strays() if self.players is None else ():
            raise InputError(strays[0])
        if self == type(self)():
            return project
        project = project.played_out()
        if self.players is not None:
            project = project.with_players(parse_players(self.players))
        return replace(project, rules=replace(project.rules, **self._rules()))

    def _rules(self) -> dict[str, Any]:
        rules = {}
        for text in self.rule or ():
            key, equals, value = text.partition("=")
            if (name := key.strip().lower().replace("-", "_")) not in RULE_NAMES:
                hint = did_you_mean(name, RULE_NAMES) or f"; the rules are {', '.join(RULE_NAMES)}"
                raise InputError(f"--rule: {key!r} is not a house rule{hint}")
            if not equals:
                raise InputError(f"--rule: write {name}=VALUE")
            rules[name] = read_rule(name, re.sub(r"""[\[\]"']""", " ", value))
        return rules


@dataclass(frozen=True, kw_only=True)
class PositionOptions(GameOptions):
    to_move: Annotated[str | None, _option("--to-move", "TEAM", "Whose turn it is.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to_move is not None:
            parse_team(self.to_move)

    def apply(self, project: Project) -> Project:
        project = super().apply(project)
        if self.to_move is None:
            return project
        return replace(project, setup=replace(project.setup, to_move=project.position(to_move=self.to_move).to_move))

    def position(self, project: Project) -> Position:
        return self.apply(project).position()


@dataclass(frozen=True, kw_only=True)
class QuestionOptions(PositionOptions):
    team: Annotated[str | None, _option("--team", "TEAM", "The team that asks.")] = None
    target: Annotated[str | None, _option("--target", "TEAM", "The team whose hero is to be captured.")] = None
    opponents: Annotated[str | None, _option("--opponents", "best|helping", "How the other teams play.")] = None
    turns: Annotated[int | None, _option("--turns", "N", "Use only the asking team's first N rolls.")] = None
    rolls: Annotated[
        list[str] | None,
        _option("--rolls", "ROLLS", '"6 wall 4" for the asking team, "blue: 3 minotaur" for any; may be repeated.'),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._puzzle_keys()
        self._rolls()

    def apply(self, project: Project) -> Project:
        project, keys = super().apply(project), self._puzzle_keys()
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
        return replace(project, puzzle=replace(project.puzzle, goal=goal or project.puzzle.goal)).question()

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
        """The key None stands for the asking team."""
        rolls: dict[str | None, tuple[str, ...]] = {}
        for text in self.rolls or ():
            bare, *named = re.split(r"\b([^\W\d]++)\s*+[:=]", text)
            lists: list[tuple[str | None, str]] = [(None, bare)] if bare.strip() or not named else []
            for team, faces in lists + list(zip(map(parse_team, named[::2]), named[1::2], strict=True)):
                if team in rolls:
                    raise InputError(f"--rolls: {team or 'the asking team'}'s rolls are given twice")
                rolls[team] = parse_rolls(faces)
        return rolls
