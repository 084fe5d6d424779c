"""From a `Project` to the user's own TOML text, with only the changed values replaced."""

import re
import tomllib
from collections import Counter
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from minotaurus.errors import InputError
from minotaurus.files.keys import FORMAT, GRID, MINOTAURS, MOVES, ONE_MINOTAUR, Key, KeyPath, format_for
from minotaurus.files.project import Project
from minotaurus.files.toml_reader import read_toml
from minotaurus.files.toml_writer import changed_keys, listed_turns, new_toml, table_of, value_text


def edited_toml(content: str, before: Project, after: Project) -> str:
    """Change `content`, which reads as `before`, so that it reads as `after`.

    No comment is ever dropped: one whose key has gone moves to the end.
    """
    edited = _edited_in_place(content, before, after) or new_toml(after)
    orphans = Counter(comments(content).values())
    if orphans:
        orphans -= Counter(comments(edited).values())
    if orphans:
        edited += "\n" + "".join(f"{comment}\n" for comment in orphans.elements())
    return edited


def comments(content: str) -> dict[int, str]:
    """The comments of a TOML text, by the offsets at which they start.

    A # may be a hedge as well. So each run of them is tagged with its offset, and the text is parsed: the tags that
    come back stand in strings, and the others in comments.
    """
    tagged = re.sub("#+", lambda run: f"#<{run.start()}>", content)
    in_strings = {int(offset) for offset in re.findall(r"#<(\d+)>", repr(tomllib.loads(tagged)))}
    found = {}
    end = 0
    for run in re.finditer("#+", content):
        start = run.start()
        if start >= end and start not in in_strings:
            end = content.find("\n", start)
            if end < 0:
                end = len(content)
            found[start] = content[start:end].rstrip()
    return found


def _edited_in_place(content: str, before: Project, after: Project) -> str | None:
    """None if the result would not read as `after`: tomlkit can misplace a key among inline or dotted tables."""
    try:
        document = tomlkit.parse(content if content.endswith("\n") else content + "\n")
        for key in changed_keys(before, after):
            _change(document, key, after)
        if FORMAT in (format_for(before), format_for(after)):
            document[_as_spelt(document, "format")] = format_for(after)
        edited = document.as_string()
        return None if changed_keys(read_toml(edited), after) else edited
    except (TOMLKitError, InputError, ValueError):
        return None


def _change(document: tomlkit.TOMLDocument, key: Key, project: Project) -> None:
    if key is MINOTAURS and _has(document, ONE_MINOTAUR.path):
        if len(project.setup.minotaurs) == 1:
            key = ONE_MINOTAUR
        else:
            _remove(document, ONE_MINOTAUR.path)
    value = key.written(project)
    if value is None:
        _remove(document, key.path)
        return
    # The format that the file names holds the keys that it has, but perhaps not a new one.
    if not _has(document, key.path) and _has(document, ("format",)):
        document[_as_spelt(document, "format")] = format_for(project)
    _put(document, key, value)


def _has(table: Any, path: KeyPath) -> bool:
    for step in path:
        name = _as_spelt(table, step)
        if name not in table:
            return False
        table = table[name]
    return True


def _remove(table: Any, path: KeyPath) -> None:
    if _has(table, path):
        for step in path[:-1]:
            table = table[_as_spelt(table, step)]
        del table[_as_spelt(table, path[-1])]


def _put(document: tomlkit.TOMLDocument, key: Key, value: Any) -> None:
    table: Any = document
    for depth, step in enumerate(key.path[:-1]):
        name = _as_spelt(table, step)
        if name not in table:
            if depth == len(table_of(key)):
                table.append(tomlkit.key(key.path[depth:]), tomlkit.value(_value_text(key, value)))
                return
            table[name] = tomlkit.table()
        table = table[name]
    name = _as_spelt(table, key.path[-1])
    table[name] = tomlkit.value(_value_text(key, value, table.get(name)))


def _as_spelt(table: Any, name: str) -> str:
    """The key as the file has it, since letter case does not count."""
    return next((spelt for spelt in table if spelt.lower() == name), name)


def _value_text(key: Key, value: Any, old: Any = None) -> str:
    """As `value_text`, in the form that the old value had."""
    if key is GRID:
        return _grid_text(value, old.as_string() if old else "")
    if key is MOVES:
        return _moves_text(value, old)
    return value_text(key, value)


def _grid_text(grid: str, old: str) -> str:
    """The grid as a TOML value, with the quotes and the indent that the old one had."""
    form = re.fullmatch(r"""(["']{3}[ \t]*+\n(?:[ \t]*+\n)*+)([ \t]*+).*\S(\s+["']{3})""", old, re.DOTALL)
    opening, indent, closing = form.groups() if form else ('"""\n', "", '\n"""')
    return opening + "\n".join(indent + row for row in grid.splitlines()) + closing


def _moves_text(turns: list[str], old_turns: Any) -> str:
    """The game as a TOML list, a turn to a line. Turns that the old list shares keep their spelling and comments."""
    if not turns:
        return "[]"
    kept = 0
    for old, new in zip(old_turns or (), turns, strict=False):
        if old != new and str(MOVES.read([old.unwrap()])[0]) != new:
            break
        kept += 1
    start = _start_of_list(old_turns, kept) if kept else "["
    return start + listed_turns(turns[kept:])


def _start_of_list(items: Any, count: int) -> str:
    """The text of a list up to the end of so many items, with a comma and any comment after the last of them."""
    text = f"moves = {items.as_string()}"
    # A comment may quote a turn, so the turns are looked for where the comments are blanked out.
    characters = list(text)
    for start, comment in comments(text).items():
        characters[start : start + len(comment)] = " " * len(comment)
    without_comments = "".join(characters)
    end = 0
    for item in list(items)[:count]:
        end = without_comments.index(item.as_string(), end) + len(item.as_string())
    comment_after = re.match(r"[ \t]*+,?([ \t]*+#.*)", text[end:])
    return text[text.index("[") : end] + "," + (comment_after[1] if comment_after else "")
