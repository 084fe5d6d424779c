"""From TOML text to a `Project`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from minotaurus.board.spaces import TEAMS
from minotaurus.errors import InputError
from minotaurus.files.keys import FORMAT, GRID, KEYS, MINOTAURS, ONE_MINOTAUR, ItemError, KeyPath
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.game.rules import Rules
from minotaurus.wording import did_you_mean

_BY_PATH = {key.path: key for key in (*KEYS, ONE_MINOTAUR)}
_DIFFICULTY = ("puzzle", "difficulty")
"""Stored puzzles may have this key, which runs from 1 to 5 too. It is read as the grade unless one is given."""
_BY_PATH[_DIFFICULTY] = replace(_BY_PATH["puzzle", "grade"], name="puzzle.difficulty")
_TABLES = {path[:length] for path in _BY_PATH for length in range(1, len(path))}
_KNOWN = [("format",), *_BY_PATH, *sorted(_TABLES)]
_SIGN_OF_TOML = re.compile(
    r"""^[ \t]*+(\[[ \t]*+board\b|[a-z_][\w.-]*+[ \t]*+=[ \t]*+(["'\u201c\[{\d]|true|false))""",
    re.MULTILINE | re.IGNORECASE,
)
# tomllib takes minutes over a key of endless dots. A row of the grid such as "r.r.r" has at most 64 parts.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]{0,99}+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){70}""", re.MULTILINE
)
_SIGN_OF_LABYRINTH = re.compile(r"^[ \t]*+(\[[ \t]*+board\b|board\.grid\b|format ?= ?\d)", re.IGNORECASE | re.MULTILINE)
_LINE_TAG = "-on-line-"
_MOST_TAGS = 50_000


class LineError(InputError):
    """A fault whose message is to follow the number of its line, where that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def is_toml(content: str) -> bool:
    """Whether the text is meant as TOML, well formed or not."""
    return bool(_SIGN_OF_TOML.search(content))


def is_labyrinth(content: str) -> bool:
    """Whether the text is meant as a file of the Workshop's, and is not just code that looks like TOML."""
    return is_toml(content) and bool(_SIGN_OF_LABYRINTH.search(content))


def read_toml(content: str) -> Project:
    """The project that the text describes. Raises `InputError`, which is a `LineError` if one key is at fault."""
    tables = _parse(content)
    _check_format(tables, content)
    values = dict(_flatten(tables, content))
    if ("puzzle", "grade") in values:
        values.pop(_DIFFICULTY, None)
    if GRID.path not in values:
        raise InputError("there is no grid; a file needs a [board] table with the key 'grid', and may be cut off")
    if ONE_MINOTAUR.path in values and MINOTAURS.path in values:
        line = _line_of(content, ONE_MINOTAUR.path)
        raise LineError("position.minotaur and position.minotaurs are both given; keep one of them", line)
    grid = values.pop(GRID.path)
    if not isinstance(grid, str):
        raise LineError('the grid must be text between """ and """', _line_of(content, GRID.path))
    try:
        parts: dict[str, Any] = {
            "layout": GRID.read(grid),
            "rules": Rules(),
            "setup": Setup(),
            "puzzle": Puzzle(),
            "seats": {},
        }
    except InputError as error:
        raise LineError(f"{GRID.name}: {error}", _line_of(content, GRID.path)) from None
    for path, value in values.items():
        key = _BY_PATH[path]
        try:
            _check_plain(value)
            parts = _with_value(parts, key.place.split("."), key.read(value))
        except InputError as error:
            line = None
            if isinstance(error, ItemError) and isinstance(value, list) and error.index > 0:
                line = _line_of(content, (*path, error.index), str(value[error.index]))
            raise LineError(f"{key.name}: {error}", line or _line_of(content, path)) from None
    return Project(**parts)


def _with_value(owner: Any, place: list[str], value: object) -> Any:
    """A copy of a project's parts, or of one of them, that has the value at that place."""
    name, *deeper = place
    if isinstance(owner, Mapping):
        return {**owner, name: _with_value(owner[name], deeper, value) if deeper else value}
    return replace(owner, **{name: _with_value(getattr(owner, name), deeper, value) if deeper else value})


def _parse(content: str) -> dict[str, Any]:
    try:
        if _ENDLESS_KEY.search(content):
            raise RecursionError
        return tomllib.loads(content)
    except RecursionError:
        raise InputError("the file is nested too deeply to be a labyrinth") from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), content) from None
    except ValueError:
        raise InputError("the file has a number that is far too large") from None


def _syntax_error(message: str, content: str) -> LineError:
    """Reword tomllib's message, naming the usual cause where the line shows it."""
    cause, _, where = message.rpartition(" (at ")
    cause = cause[:1].lower() + cause[1:]
    if not (found := re.match(r"line (\d+)", where)):
        last = content.rstrip().count("\n") + 1
        return LineError(f"the file ends too soon ({cause}); it is cut off, or a quote or bracket is left open", last)
    line = content.split("\n")[int(found[1]) - 1]
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        cause = 'it has curly quotes, where TOML needs straight ones (")'
    elif "\xa0" in line:
        cause = "it has a no-break space, as text copied from a web page may; type the line's spaces again"
    elif cause == "invalid value":
        cause += '; text goes in quotes, as in team = "red", and true and false are in small letters'
    elif cause == "cannot overwrite a value":
        cause = "this key is given twice"
    return LineError(f"this is not valid TOML: {cause}", int(found[1]))


def _check_format(tables: dict[str, Any], content: str) -> None:
    version = next((value for name, value in tables.items() if name.lower() == "format"), FORMAT)
    if any(version in (number, str(number)) for number in range(1, FORMAT + 1)):
        return
    line = _line_of(content, ("format",))
    if type(version) is int and FORMAT < version < 10**9:
        raise LineError(
            f"format {version} is newer than this release reads ({FORMAT}); update Minotaurus Workshop", line
        )
    raise LineError(f"format must be a number from 1 to {FORMAT}", line)


def _flatten(table: dict[str, Any], content: str, within: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each value with its path in small letters. A key that is unknown, or is given twice, is refused."""
    seen = set()
    for name, value in table.items():
        path = (*within, name.lower())
        dotted = ".".join(path)
        if path not in _KNOWN:
            raise LineError(_unknown_key(name, within), _line_of(content, path))
        if path in seen:
            raise LineError(f"{dotted} is given twice", _line_of(content, path))
        seen.add(path)
        if path in _BY_PATH:
            yield path, value
        elif path in _TABLES and isinstance(value, dict):
            yield from _flatten(value, content, path)
        elif path in _TABLES:
            example = next(known[-1] for known in _KNOWN if known[:-1] == path)
            advice = f"write [{dotted}] and, under it, keys such as {example!r}"
            raise LineError(f"{dotted} is a table; {advice}", _line_of(content, path))


def _unknown_key(name: str, within: KeyPath) -> str:
    said = f"unknown key {name!r}" + (f" in [{'.'.join(within)}]" if within else "")
    homes = [path[:-1] for path in _KNOWN if path[-1] == name.lower()]
    if homes and name.lower() not in TEAMS:
        return f"{said}; it belongs " + (f"in [{'.'.join(homes[0])}]" if homes[0] else "above the first table")
    siblings = [path[-1] for path in _KNOWN if path[:-1] == within]
    return said + (did_you_mean(name, siblings, 0.5) or f"; the keys here are {', '.join(siblings)}")


def _check_plain(value: object) -> None:
    """Refuse nested values and huge numbers, which no key takes and no message could quote."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, list | dict):
            raise InputError("a table, or a list within a list, is not allowed here")
        if isinstance(item, int) and item.bit_length() > 64:
            raise InputError("the number is far too large")


def _line_of(content: str, path: tuple[str | int, ...], item: str = "") -> int | None:
    """The number of the line on which a key stands, or the text `item` of a list. None if it cannot be found.

    Parsers forget lines, so the word is tagged with its line wherever it stands, and the text is parsed again.
    """
    word = re.compile(rf"(?<![\w-]){re.escape(item or str(path[-1]))}(?![\w-])", re.IGNORECASE)
    if len(word.findall(content)) > _MOST_TAGS:
        return None
    lines = [word.sub(rf"\g<0>{_LINE_TAG}{number}", line) for number, line in enumerate(content.split("\n"), 1)]
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        tagged: Any = None
        found: Any = tomllib.loads("\n".join(lines))
        for step in path:
            if isinstance(step, int):
                tagged = found[step]
            else:
                tagged = next((name for name in found if name.partition(_LINE_TAG)[0].lower() == step), None)
                found = found[tagged]
        return int(tagged.rpartition(_LINE_TAG)[2])
    return None
