"""Finding things in TOML text that a parser forgets: lines, comments and the items of a list."""

import re
from collections.abc import Iterator

_STRING = r'''"""(?:\\[\s\S]|[^\\"]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:\\.|[^\\"\n])*+"|'[^'\n]*+\''''
_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DOTTED = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_TOKEN = re.compile(
    rf"^[ \t]*+\[\[?[ \t]*+(?P<table>{_DOTTED})[ \t]*+\]|^[ \t]*+(?P<key>{_DOTTED})[ \t]*+="
    rf"|(?P<string>{_STRING})|(?P<comment>#.*)",
    re.MULTILINE,
)
# A row of the grid such as "r.r.r" looks like a dotted key, and has at most 64 parts.
_ENDLESS_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]{{0,99}}+(?:{_PART}[ \t]*+\.[ \t]*+){{70}}", re.MULTILINE)


def has_endless_key(content: str) -> bool:
    """Whether a key has so many dots that parsing it would take minutes."""
    return bool(_ENDLESS_KEY.search(content))


def comments(content: str) -> list[str]:
    return [token[0].rstrip() for token in _TOKEN.finditer(content) if token.lastgroup == "comment"]


def strings(content: str, start: int = 0) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(content, start) if token.lastgroup == "string"]


def line_of(content: str, path: tuple[str, ...], item: int | None = None) -> int | None:
    """The line of a key, or of the nearest table round it; with `item`, of that item in its list of strings."""
    best, offset = 0, None
    for found, token in _keys(content):
        shared = min(len(found), len(path))
        if shared > best and found[:shared] == path[:shared]:
            best, offset = shared, token.end()
    if offset is None:
        return None
    if item and content[offset:].lstrip().startswith("[") and item < len(items := strings(content, offset)):
        offset = items[item].start()
    return content.count("\n", 0, offset) + 1


def _keys(content: str) -> Iterator[tuple[tuple[str, ...], re.Match[str]]]:
    table: tuple[str, ...] = ()
    for token in _TOKEN.finditer(content):
        if name := token["table"] or token["key"]:
            path = tuple(part.strip("\"'").lower() for part in re.findall(_PART, name))
            if token["table"]:
                table, path = path, ()
            yield table + path, token
