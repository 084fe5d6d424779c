"""From a `Project` to the TOML text of a new file. `toml_editor` changes a user's own file instead."""

import json
from itertools import groupby
from typing import Any

from minotaurus.files.keys import GRID, KEYS, MOVES, Key, format_for
from minotaurus.files.project import Project


def changed_keys(before: Project, after: Project) -> list[Key]:
    """The keys that the two projects would write differently."""
    unequal = (key for key in KEYS if key.value_in(before) != key.value_in(after))
    return [key for key in unequal if key.written(before) != key.written(after)]


def new_toml(project: Project) -> str:
    """The text of a new file. Keys that have their default are left out, but for those of the board."""
    changed = changed_keys(Project(layout=project.layout), project)
    wanted = [key for key in KEYS if (key in changed or key.path[0] == "board") and key.written(project) is not None]
    lines = [f"format = {format_for(project)}"]
    for table, keys in groupby(wanted, table_of):
        if table:
            lines += ["", f"[{'.'.join(table)}]"]
        for key in keys:
            name = ".".join(key.path[len(table) :])
            lines.append(f"{name} = {value_text(key, key.written(project))}")
    return "\n".join(lines) + "\n"


def table_of(key: Key) -> tuple[str, ...]:
    """Heroes and handicaps are written as dotted keys; any other key stands under its own table."""
    return key.path[:1] if {"heroes", "heroes_to_win_for"} & set(key.path) else key.path[:-1]


def value_text(key: Key, value: Any) -> str:
    """A value as it stands after its key."""
    if key is GRID:
        return f'"""\n{value}"""'
    if key is MOVES and value:
        return "[" + listed_turns(value)
    # The values are texts, whole numbers, truths and lists of these, which TOML writes as JSON does, but for DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def listed_turns(turns: list[str]) -> str:
    """The end of a game's list: these turns, one to a line, and the bracket."""
    return "".join(f'\n    "{turn}",' for turn in turns) + "\n]"
