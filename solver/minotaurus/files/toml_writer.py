"""From a `Project` to TOML text: a new file, or the user's own with only the changed values replaced."""

import re
from collections import Counter
from itertools import groupby
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from minotaurus.errors import InputError
from minotaurus.files import toml_text
from minotaurus.files.keys import FORMAT, GRID, KEYS, MOVES, Key
from minotaurus.files.project import Project
from minotaurus.files.toml_reader import read_toml


def changed_keys(before: Project, after: Project) -> list[Key]:
    return [key for key in KEYS if key.written(before) != key.written(after)]


def new_toml(project: Project) -> str:
    """Keys that have their default are left out, but for the board's."""
    changed = changed_keys(Project(layout=project.layout), project)
    lines = [f"format = {FORMAT}"]
    for table, keys in groupby([key for key in KEYS if key in changed or key.path[0] == "board"], _table_of):
        lines += ["", f"[{'.'.join(table)}]"] if table else []
        lines += [f"{'.'.join(key.path[len(table) :])} = {_value_text(key, key.written(project))}" for key in keys]
    return "\n".join(lines) + "\n"


def edited_toml(content: str, before: Project, after: Project) -> str:
    """`content`, which reads as `before`, changed to read as `after`. No comment is ever dropped."""
    try:
        document = tomlkit.parse(content if content.endswith("\n") else content + "\n")
        for key in changed_keys(before, after):
            _put(document, key, key.written(after))
        edited = document.as_string()
        faithful = not changed_keys(read_toml(edited), after)
    except (TOMLKitError, InputError, ValueError):
        faithful = False
    if not faithful:
        # tomlkit can misplace a key among tables that are inline, dotted or out of order.
        edited = new_toml(after)
    orphans = Counter(toml_text.comments(content)) - Counter(toml_text.comments(edited))
    return edited + "\n" * bool(orphans) + "".join(f"{comment}\n" for comment in orphans.elements())


def _table_of(key: Key) -> tuple[str, ...]:
    """Heroes are written as dotted keys of [position]; any other key stands under its own table."""
    return key.path[:1] if "heroes" in key.path else key.path[:-1]


def _put(document: tomlkit.TOMLDocument, key: Key, value: Any) -> None:
    table: Any = document
    for depth, step in enumerate(key.path[:-1]):
        if (name := _as_spelt(table, step)) not in table:
            if depth == len(_table_of(key)):
                table.append(tomlkit.key(key.path[depth:]), tomlkit.value(_value_text(key, value)))
                return
            table[name] = tomlkit.table()
        table = table[name]
    name = _as_spelt(table, key.path[-1])
    if value is None:
        del table[name]
    else:
        old = table[name].as_string() if key in (GRID, MOVES) and name in table else ""
        table[name] = tomlkit.value(_value_text(key, value, old))


def _as_spelt(table: Any, name: str) -> str:
    return next((spelt for spelt in table if spelt.lower() == name), name)


def _value_text(key: Key, value: Any, old: str = "") -> str:
    if key is GRID:
        return _grid_text(value, old)
    if key is MOVES:
        return _moves_text(value, old)
    return str(tomlkit.item(value).as_string())


def _grid_text(grid: str, old: str) -> str:
    """With the quotes and the indent that the user chose."""
    form = re.fullmatch(r"""(["']{3}[ \t]*+\n(?:[ \t]*+\n)*+)([ \t]*+).*\S(\s+["']{3})""", old, re.DOTALL)
    opening, indent, closing = form.groups() if form else ('"""\n', "", '\n"""')
    return opening + "\n".join(indent + row for row in grid.splitlines()) + closing


def _moves_text(turns: list[str], old: str) -> str:
    """A turn to a line. The turns that the old list shares stay as they were written, with their comments."""
    head, kept = "[", 0
    for item, turn in zip(toml_text.strings(old), turns, strict=False):
        if item[0].strip("\"'") != turn and str(MOVES.read([tomlkit.value(item[0]).unwrap()])[0]) != turn:
            break
        kept, end = kept + 1, item.end()
    if kept:
        remark = re.match(r"[ \t]*+,?([ \t]*+#.*)", old[end:])
        head = f"{old[:end]},{remark[1] if remark else ''}"
    return head + "".join(f'\n    "{turn}",' for turn in turns[kept:]) + "\n]" if turns else "[]"
