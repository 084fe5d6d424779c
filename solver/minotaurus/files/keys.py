"""Every key of the file format: where its value goes in a `Project`, and how it is read and written.

To add a key, give its class in project.py a field with a default, and add a line to `KEYS`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from minotaurus.board.spaces import TEAMS, Marking, Passage, Space, Wall, parse_team
from minotaurus.errors import InputError
from minotaurus.files.grids import read_grid
from minotaurus.files.project import Project
from minotaurus.game.moves import IN_TEMPLE, START, Turn, parse_place
from minotaurus.game.position import parse_players
from minotaurus.game.question import BEST, CAPTURE, HELPING, WIN, check_turns, parse_choice
from minotaurus.game.rolls import parse_rolls
from minotaurus.game.rules import HEROES_PER_TEAM, MAX_MINOTAURS, Rules

FORMAT = 2
"""The newest. A file is written in the oldest format that holds it, so that older releases open all they can."""
MAX_SPARE_WALLS = 9999
MAX_GAME_TURNS = 20_000
MAX_GRADE = 5

_LISTS_OF_FACES = "die", "leave_on"
_RULES_OF_FORMAT_1 = (
    "heroes_to_win",
    "die",
    "minotaur_steps",
    "minotaur_jumps",
    "retrace",
    "exact_steps",
    "trap_heroes",
)

KeyPath = tuple[str, ...]


class ItemError(InputError):
    """A fault in one item of a list, so that the item's own line can be named."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


@dataclass(frozen=True)
class Key:
    name: str
    """As in the file, with dots."""
    place: str
    """Attributes from the project, with dots. A team's name at the end is a key of a mapping."""
    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value
    since: int = 1
    """The format that brought it. A later key is written only where it differs from its default."""
    when: Callable[[Project], bool] = lambda project: True

    @property
    def path(self) -> KeyPath:
        return tuple(self.name.split("."))

    def written(self, project: Project) -> Any:
        """The value as TOML holds it, or None for no key."""
        value: Any = project
        for step in self.place.split("."):
            value = value.get(step) if isinstance(value, Mapping) else getattr(value, step)
        return self.write(value) if value is not None and self.when(project) else None


def text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"text in quotes is needed here, not {_described(value)}")
    return value


def words(value: object) -> list[str]:
    """A list, or text split by spaces or commas."""
    if isinstance(value, str):
        return re.findall(r"[^\s,;]+", value)
    items = value if isinstance(value, list) else [value]
    return [str(item) if type(item) is int else text(item) for item in items]


def count(most: int, least: int = 0) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = _unquoted(value)
        if type(number) is not int or not least <= number <= most:
            raise InputError(f"a whole number from {least} to {most} is needed here, not {_described(value)}")
        return number

    return read


def flag(value: object) -> bool:
    if not isinstance(truth := _unquoted(value), bool):
        raise InputError(f"true or false is needed here, not {_described(value)}")
    return truth


def read_rule(name: str, value: object) -> Any:
    """The value of a house rule, which may be given as text."""
    given: Any = words(value) if name in _LISTS_OF_FACES else _unquoted(value)
    return getattr(Rules(**{name: given}), name)


def _unquoted(value: object) -> Any:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else {"true": True, "false": False}.get(word, value)


def _described(value: object) -> str:
    kinds = {list: "a list", dict: "a table", bool: str(value).lower(), str: repr(value)}
    return kinds.get(type(value), str(value))


def _team(value: object) -> str:
    return parse_team(text(value))


def _heroes(value: object) -> tuple[Space | str, ...]:
    places = words(value)
    if len(places) != HEROES_PER_TEAM:
        raise InputError(f'a team has three heroes, not {len(places)}; one on its block is "start"')
    return tuple(parse_place(word, START) for word in places)


def _minotaurs(value: object) -> tuple[Space | str, ...]:
    if len(places := words(value)) > MAX_MINOTAURS:
        raise InputError(f"there are at most {MAX_MINOTAURS} Minotaurs, not {len(places)}")
    return tuple(parse_place(word, IN_TEMPLE) for word in places)


def _set_of(kind: type[Marking], name: str) -> Callable[[object], frozenset[Marking]]:
    def read(value: object) -> frozenset[Marking]:
        found: set[Marking] = set()
        for index, word in enumerate(words(value)):
            try:
                if (item := kind.parse(word)) in found:
                    raise InputError(f"the {name} {item} is listed twice")
            except InputError as error:
                raise ItemError(str(error), index) from None
            found.add(item)
        return frozenset(found)

    return read


def _turns(value: object) -> tuple[Turn, ...]:
    if not isinstance(value, list):
        raise InputError(f'a list of turns such as ["red 4 start-C3"] is needed here, not {_described(value)}')
    if len(value) > MAX_GAME_TURNS:
        raise InputError(f"{len(value):,} turns are too many; the limit is {MAX_GAME_TURNS:,} for a game")
    turns = []
    for index, item in enumerate(value):
        try:
            turns.append(Turn.parse(text(item)))
        except InputError as error:
            raise ItemError(f"turn {index + 1}: {error}", index) from None
    return tuple(turns)


def _texts(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


def _sorted_texts(items: Iterable[Any]) -> list[str]:
    return _texts(sorted(items))


def _rule_keys(name: str) -> list[Key]:
    def write(value: Any) -> Any:
        return [int(face) if face.isdigit() else face for face in value] if name in _LISTS_OF_FACES else value

    def matters(project: Project) -> bool:
        return project.rules != replace(project.rules, **{name: getattr(Rules(), name)})

    path = f"rules.{name}"
    if isinstance(getattr(Rules(), name), Mapping):
        return [Key(f"{path}.{team}", f"{path}.{team}", count(HEROES_PER_TEAM, least=1), since=2) for team in TEAMS]
    if name in _RULES_OF_FORMAT_1:
        return [Key(path, path, lambda value: read_rule(name, value), write)]
    return [Key(path, path, lambda value: read_rule(name, value), write, since=2, when=matters)]


def _several_minotaurs(project: Project) -> bool:
    return len(project.setup.minotaurs) > 1


def format_of(project: Project) -> int:
    return max(key.since for key in KEYS if key.written(project) is not None)


RULE_NAMES = tuple(rule.name for rule in fields(Rules))
GRID = Key("board.grid", "layout", read_grid, lambda layout: layout.grid)
MOVES = Key("game.moves", "moves", _turns, _texts)

KEYS = (
    Key("name", "name", text),
    Key("description", "description", text),
    Key("board.spare_walls", "layout.spare_walls", count(MAX_SPARE_WALLS)),
    Key("board.passages", "layout.passages", _set_of(Passage, "passage"), lambda them: _sorted_texts(them) or None, 2),
    Key("board.shelters", "layout.shelters", _set_of(Space, "shelter"), lambda them: _sorted_texts(them) or None, 2),
    GRID,
    *(key for name in RULE_NAMES for key in _rule_keys(name)),
    Key("position.players", "setup.players", lambda value: parse_players(words(value)), _texts),
    Key("position.to_move", "setup.to_move", _team),
    *(Key(f"position.heroes.{team}", f"setup.heroes.{team}", _heroes, _texts) for team in TEAMS),
    Key(
        "position.minotaur",
        "setup.minotaurs",
        lambda value: (parse_place(text(value), IN_TEMPLE),),
        lambda places: str(places[0]),
        when=lambda project: not _several_minotaurs(project),
    ),
    Key("position.minotaurs", "setup.minotaurs", _minotaurs, _texts, since=2, when=_several_minotaurs),
    Key("position.walls", "setup.walls", _set_of(Wall, "wall"), _sorted_texts),
    Key("position.spare_walls", "setup.spare_walls", count(MAX_SPARE_WALLS)),
    MOVES,
    Key("puzzle.team", "puzzle.team", _team),
    Key("puzzle.solver", "puzzle.solver", _team, since=2),
    Key("puzzle.goal", "puzzle.goal", lambda value: parse_choice("goal", value, (WIN, CAPTURE))),
    Key("puzzle.target", "puzzle.target", _team),
    Key("puzzle.opponents", "puzzle.opponents", lambda value: parse_choice("opponents", value, (BEST, HELPING))),
    Key("puzzle.turns", "puzzle.turns", lambda value: check_turns(_unquoted(value))),
    Key("puzzle.by_hand", "puzzle.by_hand", flag),
    Key("puzzle.grade", "puzzle.grade", count(MAX_GRADE, least=1), since=2),
    Key("puzzle.themes", "puzzle.themes", lambda value: tuple(words(value)), _texts),
    *(
        Key(f"puzzle.rolls.{team}", f"puzzle.rolls.{team}", lambda value: parse_rolls(words(value)), " ".join)
        for team in TEAMS
    ),
)
"""In the order in which a new file has them."""
