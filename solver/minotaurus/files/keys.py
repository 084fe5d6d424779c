"""Every key of the file format: where its value goes in a `Project`, and how it is read and written.

To add a key, give its class in project.py a field with a default, and add a line to `KEYS`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from minotaurus.board.spaces import TEAMS, Marking, Passage, Space, Wall, parse_team
from minotaurus.errors import InputError
from minotaurus.files.grids import read_grid
from minotaurus.files.project import Project
from minotaurus.game.moves import IN_TEMPLE, START, Turn, parse_place
from minotaurus.game.position import parse_players
from minotaurus.game.question import BEST, CAPTURE, HELPING, WIN, check_turns, parse_choice
from minotaurus.game.rolls import FACES, parse_rolls
from minotaurus.game.rules import HEROES_PER_TEAM, MAX_MINOTAURS, Rules

FORMAT = 3
"""The newest format. Each adds to the one before, so one reader takes them all."""
USUAL_FORMAT = 2
"""What is written unless a file needs more, so that earlier releases can open it."""
MAX_SPARE_WALLS = 9999
MAX_GAME_TURNS = 20_000
MAX_GRADE = 5

_LISTS_OF_FACES = "die", "leave_on"

KeyPath = tuple[str, ...]


class ItemError(InputError):
    """A fault in one item of a list, so that the item's own line can be named."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


@dataclass(frozen=True)
class Key:
    """One key of the file format."""

    name: str
    """As in the file, with dots: "position.to_move"."""
    place: str
    """Where its value is in a `Project`: "setup.to_move". A team's name at the end is a key of a mapping."""
    read: Callable[[Any], Any]
    """From the TOML value to the project's. Raises `InputError`."""
    write: Callable[[Any], Any] = lambda value: value
    """From the project's value to TOML's, or to None if the key is to be left out."""

    @property
    def path(self) -> KeyPath:
        """The names of its tables, and then its own."""
        return tuple(self.name.split("."))

    def value_in(self, project: Project) -> Any:
        """The project's own value."""
        value: Any = project
        for step in self.place.split("."):
            value = value.get(step) if isinstance(value, Mapping) else getattr(value, step)
        return value

    def written(self, project: Project) -> Any:
        """The project's value as TOML holds it, or None if the file needs no such key."""
        value = self.value_in(project)
        return None if value is None else self.write(value)


def format_for(project: Project) -> int:
    """The format in which a project is written. Only a game with a miscount or a correction needs the newest."""
    return USUAL_FORMAT if all(turn.is_by_the_rules for turn in project.moves) else FORMAT


def read_words(value: object) -> list[str]:
    """The items of a list, or of text that is split by spaces, commas or semicolons."""
    if isinstance(value, str):
        return re.findall(r"[^\s,;]+", value)
    items = value if isinstance(value, list) else [value]
    return [str(item) if type(item) is int else _text(item) for item in items]


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"text in quotes is needed here, not {_described(value)}")
    return value


def _count(most: int, least: int = 0) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = _unquoted(value)
        if type(number) is not int or not least <= number <= most:
            raise InputError(f"a whole number from {least} to {most} is needed here, not {_described(value)}")
        return number

    return read


def _flag(value: object) -> bool:
    truth = _unquoted(value)
    if not isinstance(truth, bool):
        raise InputError(f"true or false is needed here, not {_described(value)}")
    return truth


def _unquoted(value: object) -> Any:
    """A number, true or false that the user has put in quotes counts as well."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"-?[0-9]{1,9}", word):
        return int(word)
    return {"true": True, "false": False}.get(word, value)


def _described(value: object) -> str:
    kinds = {list: "a list", dict: "a table", bool: str(value).lower(), str: repr(value)}
    return kinds.get(type(value), str(value))


def _team(value: object) -> str:
    return parse_team(_text(value))


def _heroes(value: object) -> tuple[Space | str, ...]:
    places = read_words(value)
    if len(places) != HEROES_PER_TEAM:
        raise InputError(f'a team has three heroes, not {len(places)}; one on its block is "start"')
    return tuple(parse_place(word, START) for word in places)


def _minotaurs(value: object) -> tuple[Space | str, ...]:
    places = read_words(value)
    if len(places) > MAX_MINOTAURS:
        raise InputError(f"there are at most {MAX_MINOTAURS} Minotaurs, not {len(places)}")
    return tuple(parse_place(word, IN_TEMPLE) for word in places)


def _set_of(kind: type[Marking], name: str) -> Callable[[object], frozenset[Marking]]:
    def read(value: object) -> frozenset[Marking]:
        found: set[Marking] = set()
        for index, word in enumerate(read_words(value)):
            try:
                item = kind.parse(word)
                if item in found:
                    raise InputError(f"the {name} {item} is listed twice")
            except InputError as error:
                raise ItemError(str(error), index) from None
            found.add(item)
        return frozenset(found)

    return read


_turn = lru_cache(maxsize=MAX_GAME_TURNS)(Turn.parse)
"""Saving reads a game back, to be sure of it, and the editor saves the same turns again and again."""


def _turns(value: object) -> tuple[Turn, ...]:
    if not isinstance(value, list):
        raise InputError(f'a list of turns such as ["red 4 start-C3"] is needed here, not {_described(value)}')
    if len(value) > MAX_GAME_TURNS:
        raise InputError(f"{len(value):,} turns are too many; the limit is {MAX_GAME_TURNS:,} for a game")
    turns = []
    for index, item in enumerate(value):
        try:
            turns.append(_turn(_text(item)))
        except InputError as error:
            raise ItemError(f"turn {index + 1}: {error}", index) from None
    return tuple(turns)


def _one_face(value: object) -> str:
    faces = parse_rolls(read_words(value))
    if len(faces) != 1 or faces[0] not in FACES:
        raise InputError(f'one face of the die, such as "4" or "wall", is needed here, not {_described(value)}')
    return faces[0]


def _texts(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


def _sorted_texts(items: Iterable[Any]) -> list[str]:
    return _texts(sorted(items))


def _sorted_texts_if_any(items: Iterable[Any]) -> list[str] | None:
    return _sorted_texts(items) or None


def _rule_keys(name: str) -> list[Key]:
    """The key of a house rule, or one for each team if the rule is a handicap."""
    path = f"rules.{name}"
    if isinstance(getattr(Rules(), name), Mapping):
        return [Key(f"{path}.{team}", f"{path}.{team}", _count(HEROES_PER_TEAM, least=1)) for team in TEAMS]

    def read(value: object) -> Any:
        given: Any = read_words(value) if name in _LISTS_OF_FACES else _unquoted(value)
        return getattr(Rules(**{name: given}), name)

    def write(value: Any) -> Any:
        if name in _LISTS_OF_FACES:
            return [int(face) if face.isdigit() else face for face in value]
        return value

    return [Key(path, path, read, write)]


RULE_NAMES = tuple(rule.name for rule in fields(Rules))
GRID = Key("board.grid", "layout", read_grid, lambda layout: layout.grid)
MOVES = Key("game.moves", "moves", _turns, _texts)
MINOTAURS = Key("position.minotaurs", "setup.minotaurs", _minotaurs, _texts)
ONE_MINOTAUR = Key(
    "position.minotaur",
    "setup.minotaurs",
    read=lambda value: (parse_place(_text(value), IN_TEMPLE),),
    write=lambda places: str(places[0]),
)
"""It is not among `KEYS`: a new file has `MINOTAURS`, and a file that has this key keeps it while it is enough."""

KEYS = (
    Key("name", "name", _text),
    Key("description", "description", _text),
    Key("board.spare_walls", "layout.spare_walls", _count(MAX_SPARE_WALLS)),
    Key("board.passages", "layout.passages", _set_of(Passage, "passage"), _sorted_texts_if_any),
    Key("board.shelters", "layout.shelters", _set_of(Space, "shelter"), _sorted_texts_if_any),
    GRID,
    *(key for name in RULE_NAMES for key in _rule_keys(name)),
    Key("position.players", "setup.players", lambda value: parse_players(read_words(value)), _texts),
    Key("position.to_move", "setup.to_move", _team),
    *(Key(f"position.heroes.{team}", f"setup.heroes.{team}", _heroes, _texts) for team in TEAMS),
    MINOTAURS,
    Key("position.walls", "setup.walls", _set_of(Wall, "wall"), _sorted_texts),
    Key("position.spare_walls", "setup.spare_walls", _count(MAX_SPARE_WALLS)),
    MOVES,
    Key("game.roll", "roll", _one_face),
    Key("game.real_die", "real_die", _flag, lambda real: real or None),
    *(Key(f"game.seats.{team}", f"seats.{team}", lambda value: _text(value).strip().lower()) for team in TEAMS),
    Key("puzzle.team", "puzzle.team", _team),
    Key("puzzle.solver", "puzzle.solver", _team),
    Key("puzzle.goal", "puzzle.goal", lambda value: parse_choice("goal", value, (WIN, CAPTURE))),
    Key("puzzle.target", "puzzle.target", _team),
    Key("puzzle.opponents", "puzzle.opponents", lambda value: parse_choice("opponents", value, (BEST, HELPING))),
    Key("puzzle.turns", "puzzle.turns", lambda value: check_turns(_unquoted(value))),
    Key("puzzle.by_hand", "puzzle.by_hand", _flag),
    Key("puzzle.grade", "puzzle.grade", _count(MAX_GRADE, least=1)),
    Key("puzzle.themes", "puzzle.themes", lambda value: tuple(read_words(value)), _texts),
    *(
        Key(f"puzzle.rolls.{team}", f"puzzle.rolls.{team}", lambda value: parse_rolls(read_words(value)), " ".join)
        for team in TEAMS
    ),
)
"""In the order in which a new file has them."""
