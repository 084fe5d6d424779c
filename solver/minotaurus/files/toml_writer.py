"""From a `Project` to TOML text: a new file, or the user's own with only the changed values replaced."""

import re
import tomllib
from collections import Counter
from itertools import groupby
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from minotaurus.errors import InputError
from minotaurus.files.keys import GRID, KEYS, MOVES, Key, KeyPath, format_of
from minotaurus.files.project import Project
from minotaurus.files.toml_reader import read_toml


def changed_keys(before: Project, after: Project) -> list[Key]:
    return [key for key in KEYS if key.written(before) != key.written(after)]


def new_toml(project: Project) -> str:
    """Keys that have their default are left out, but for the board's."""
    changed = changed_keys(Project(layout=project.layout), project)
    wanted = [key for key in KEYS if (key in changed or key.path[0] == "board") and key.written(project) is not None]
    lines = [f"format = {format_of(project)}"]
    for table, keys in groupby(wanted, _table_of):
        lines += ["", f"[{'.'.join(table)}]"] if table else []
        lines += [f"{'.'.join(key.path[len(table) :])} = {_value_text(key, key.written(project))}" for key in keys]
    return "\n".join(lines) + "\n"


def edited_toml(content: str, before: Project, after: Project) -> str:
    """`content`, which reads as `before`, changed to read as `after`. No comment is ever dropped."""
    # In a file of format 1 a later key cannot stay even at its default, or an older release would refuse it.
    edited = format_of(after) > 1 and _in_place(content, before, after, keep_later_keys=True)
    # tomlkit can misplace a key among tables that are inline, dotted or out of order.
    edited = edited or _in_place(content, before, after, keep_later_keys=False) or new_toml(after)
    orphans = Counter(comments(content).values()) - Counter(comments(edited).values())
    return edited + "\n" * bool(orphans) + "".join(f"{comment}\n" for comment in orphans.elements())


def comments(content: str) -> dict[int, str]:
    """By their offsets. Each # is tagged with its own, and one that the parser does not give back is in a comment."""
    parsed = repr(tomllib.loads(re.sub("#+", lambda run: f"#<{run.start()}>", content)))
    in_strings = set(map(int, re.findall(r"#<(\d+)>", parsed)))
    found = {}
    end = 0
    for run in re.finditer("#+", content):
        if (start := run.start()) >= end and start not in in_strings:
            end = max(content.find("\n", start), 0) or len(content)
            found[start] = content[start:end].rstrip()
    return found


def _in_place(content: str, before: Project, after: Project, keep_later_keys: bool) -> str:
    """Empty if the result would not read as `after`."""
    try:
        document = tomlkit.parse(content if content.endswith("\n") else content + "\n")
        for key in KEYS:
            unwanted = key.written(before) is not None or (key.since > 1 and not keep_later_keys)
            if unwanted and key.written(after) is None:
                _remove(document, key.path, with_empty_table=key.since > 1 and len(key.path) > 2)
        for key in changed_keys(read_toml(document.as_string()), after):
            _put(document, key, key.written(after))
        edited = _with_format(document, format_of(after))
        return "" if changed_keys(read_toml(edited), after) else edited
    except (TOMLKitError, InputError, ValueError):
        return ""


def _table_of(key: Key) -> tuple[str, ...]:
    """Heroes and handicaps are written as dotted keys; any other key stands under its own table."""
    return key.path[:1] if {"heroes", "heroes_to_win_for"} & set(key.path) else key.path[:-1]


def _with_format(document: tomlkit.TOMLDocument, version: int) -> str:
    if (name := _as_spelt(document, "format")) not in document:
        return f"format = {version}\n" * (version > 1) + document.as_string()
    if str(document[name]) != str(version):
        document[name] = version
    return document.as_string()


def _remove(table: Any, path: KeyPath, with_empty_table: bool) -> None:
    if (name := _as_spelt(table, path[0])) in table:
        if path[1:]:
            _remove(table[name], path[1:], with_empty_table)
        if not path[1:] or (with_empty_table and len(path) == 2 and not table[name]):
            del table[name]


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
    table[name] = tomlkit.value(_value_text(key, value, table.get(name)))


def _as_spelt(table: Any, name: str) -> str:
    return next((spelt for spelt in table if spelt.lower() == name), name)


def _value_text(key: Key, value: Any, old: Any = None) -> str:
    if key is GRID:
        return _grid_text(value, old.as_string() if old else "")
    if key is MOVES:
        return _moves_text(value, old)
    return str(tomlkit.item(value).as_string())


def _grid_text(grid: str, old: str) -> str:
    """With the quotes and the indent that the user chose."""
    form = re.fullmatch(r"""(["']{3}[ \t]*+\n(?:[ \t]*+\n)*+)([ \t]*+).*\S(\s+["']{3})""", old, re.DOTALL)
    opening, indent, closing = form.groups() if form else ('"""\n', "", '\n"""')
    return opening + "\n".join(indent + row for row in grid.splitlines()) + closing


def _moves_text(turns: list[str], items: Any) -> str:
    """A turn to a line. The turns that the old list shares stay as they were written, with their comments."""
    old = f"moves = {items.as_string()}" if items else ""
    bare = list(old)
    head = "["
    kept = 0
    end = 0
    for start, comment in comments(old).items():
        bare[start : start + len(comment)] = " " * len(comment)
    uncommented = "".join(bare)
    for item, turn in zip(items or (), turns, strict=False):
        if item != turn and str(MOVES.read([item.unwrap()])[0]) != turn:
            break
        kept = kept + 1
        end = uncommented.index(item.as_string(), end) + len(item.as_string())
    if kept:
        remark = re.match(r"[ \t]*+,?([ \t]*+#.*)", old[end:])
        head = f"{old[old.index(head) : end]},{remark[1] if remark else ''}"
    return head + "".join(f'\n    "{turn}",' for turn in turns[kept:]) + "\n]" if turns else "[]"
