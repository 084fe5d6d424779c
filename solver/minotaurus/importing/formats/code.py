"""Mazes in code and data, whatever the language. Nothing is ever run.

The text is cut into strings, words and brackets. A string, or a bracket of plain values, is a *row*, and rows of about
one length that follow each other within one pair of brackets are a *run*, which may be a maze. A small
list within a row, such as [5, 2], is one value of it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from minotaurus.importing.drawing import BLANK, MAX_SPACES, Drawing
from minotaurus.importing.formats.layers import too_large, unreadable
from minotaurus.importing.formats.refusals import WORKED_OUT, has_repeats
from minotaurus.importing.formats.text import (
    FEWEST,
    MOST_GRIDS,
    from_cells,
    from_rows,
    grids_in_lines,
    plain_value,
    without_headers,
)

_DEEPEST = 200
_LONG_STRING = "\0"
"""Among plain values, it stands for a string that is too long to be a cell."""
_FEWEST_IN_A_FLAT_GRID = 25
_MOST_VALUES_IN_A_CELL = 4
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u200d]")
_PUNCTUATION = set("\"'[]{}(),")
_MOVING_AI_MEANINGS = {**dict.fromkeys("@OTW", "hedge"), **dict.fromkeys(".GS", "green")}
"""In the benchmark maps of the Moving AI Lab, which begin "type octile", T is a tree, and G and S are ground."""
_TOKEN = re.compile(
    r"""(?P<string>\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)|`[^`]*+`?|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)"""
    r"""|(?P<comment>(?://|\#)[^\n]*+|/\*.*?(?:\*/|\Z))"""
    r"""|(?P<word>-?\w++(?:(?:\.|::)\w*+)*+(?:\[\w*+\])*+)|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<mark>[=:;\n])""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "\n": "", "0": ""}


@dataclass
class _Row:
    """A string, or a list of plain values."""

    cells: str | list[str]
    line: int
    name: str
    """The word before the last `=` or `:`."""
    is_assigned: bool
    """Whether it comes straight after that `=` or `:`."""
    is_worked_out: bool = False
    """Whether it stands among repeats, such as [1] * 13, so that its cells are not all there."""

    @property
    def is_too_long(self) -> bool:
        """Whether it is on one line, and has more cells than a row may have."""
        if isinstance(self.cells, list):
            return len(self.cells) > MAX_SPACES
        return len(self.cells) > 4 * MAX_SPACES and "\n" not in self.cells.strip("\n")

    @property
    def is_whole_grid(self) -> bool:
        """Whether it is a string of several lines, or too long to be one row."""
        has_lines = isinstance(self.cells, str) and "\n" in self.cells.strip("\n")
        return has_lines or len(self.cells) > 4 * MAX_SPACES


@dataclass
class _Bracket:
    """An open bracket, and what has been found in it so far."""

    name: str = ""
    is_assigned: bool = False
    values: list[list[str]] = field(default_factory=lambda: [[]])
    """The plain values in it, by their lines."""
    rows: list[_Row] = field(default_factory=list)
    is_flat: bool = True
    """Whether it holds no other bracket, but for small lists."""
    has_small_lists: bool = False
    keys: int = 0
    """How many of its values are keys, as in {"wall": true}."""
    start: int = 0
    """Its place in the text."""
    caller: str = ""
    """The word straight before it, as in Door(2)."""

    @property
    def is_small(self) -> bool:
        """Whether it has so little in it that it may be one cell of a row."""
        values = [value for row in self.values for value in row]
        is_plain = self.is_flat and not self.has_small_lists and _LONG_STRING not in values
        return is_plain and len(values) - self.keys <= _MOST_VALUES_IN_A_CELL


def read_text_or_code(content: str, cell_width: int | None = None) -> Iterator[Drawing]:
    """Each grid in a text that could be a maze: first those in code, and then those that are drawn as they stand."""
    content = _INVISIBLE.sub("", unicodedata.normalize("NFC", content))
    in_code = list(_grids_in_code(content, cell_width))
    yield from in_code
    lines = [line.rstrip(" ") for line in content.split("\n")]
    is_moving_ai_map = lines[0].lower().split() == ["type", "octile"]
    for drawing in grids_in_lines(lines, cell_width):
        # Rows of code are not drawn a second time, with their quotes and brackets for signs.
        punctuation = sum(count for sign, count in drawing.signs.items() if _PUNCTUATION & set(sign))
        if in_code and punctuation >= min(2, drawing.height / 2):
            continue
        yield replace(drawing, meanings=_MOVING_AI_MEANINGS, title="") if is_moving_ai_map else drawing


def _grids_in_code(content: str, cell_width: int | None) -> Iterator[Drawing]:
    runs = _runs_in(content)[:MOST_GRIDS]
    for run in sorted(runs, key=lambda run: run[0].line):
        name = run[0].name or f"line {run[0].line}"
        for drawing in _grids_in_run(run, cell_width):
            yield replace(drawing, name=name, form=drawing.form.replace("text", "strings"))


def _runs_in(content: str) -> list[list[_Row]]:
    brackets = [_Bracket()]
    runs = []
    line = 1
    last_word = ""
    name = ""
    is_assigned = False
    end_of_word = -1
    for token in _TOKEN.finditer(content):
        kind = token.lastgroup
        text = token[0]
        inner = brackets[-1]
        if kind == "string":
            value = _unquoted(text)
            last_word = value
            inner.values[-1].append(value if len(value) < 20 else _LONG_STRING)
            if len(value) > 1 and value.strip("\n"):
                inner.rows.append(_Row(value, line, name, is_assigned))
                is_assigned = False
        elif kind == "word":
            if not text.isdigit():
                last_word = text.partition("[")[0]
            inner.values[-1].append(plain_value(text))
            end_of_word = token.end()
        elif kind == "open":
            if len(brackets) > _DEEPEST:
                break
            caller = inner.values[-1].pop() if token.start() == end_of_word else ""
            brackets.append(_Bracket(name, is_assigned, start=token.start(), caller=caller))
            is_assigned = False
        elif kind == "close" and len(brackets) > 1:
            closed = brackets.pop()
            _note_in_outer(closed, brackets[-1])
            found = _close(closed, brackets[-1], line)
            if found and text != "}" and has_repeats(content[closed.start : token.end()]):
                found = [[replace(row, is_worked_out=True) for row in run] for run in found]
            runs += found
            name = closed.name
            is_assigned = False
        elif text in ("=", ":"):
            name = last_word[:40]
            is_assigned = True
            inner.keys += 1
            if text == ":" and inner.rows and inner.rows[-1].cells == last_word:
                inner.rows.pop()  # That string was a key.
        elif kind == "mark" and inner.values[-1]:
            inner.values.append([])
        line += text.count("\n")
    for bracket in brackets:
        runs += _runs_among(bracket.rows)
    return runs


def _note_in_outer(bracket: _Bracket, outer: _Bracket) -> None:
    """A small list becomes one value of the bracket round it. After any other, that bracket is no row."""
    if bracket.is_small:
        inside = ",".join(value for row in bracket.values for value in row)
        outer.values[-1].append(f"{bracket.caller}[{inside}]")
        outer.has_small_lists = True
    else:
        outer.is_flat = False


def _close(bracket: _Bracket, outer: _Bracket, line: int) -> list[list[_Row]]:
    """The runs within a bracket. If it is one row itself, as print("##") and vec![1, 1] are, `outer` gains that row."""
    values = [value for row in bracket.values for value in row]
    runs = _runs_among(bracket.rows)
    is_list_of_rows = bool(runs) and len(set(values)) > 5 and not bracket.has_small_lists
    if bracket.has_small_lists:
        # A few words that come again and again are the cells' names, and no rows.
        runs = [run for run in runs if len({str(row.cells) for row in run}) > 2 and len(run[0].cells) > FEWEST]
    if bracket.is_flat and len(values) >= FEWEST and _LONG_STRING not in values and not is_list_of_rows:
        outer.rows.append(_Row(values, line, bracket.name, bracket.is_assigned))
        # A flat list of a few signs may also be a grid, with a row to a line.
        if len(set(values)) < len(values) / 2:
            by_lines = [_Row(row, line, bracket.name, is_assigned=False) for row in bracket.values if row]
            runs += [run for run in _runs_among(by_lines) if len(run) >= FEWEST]
        return runs
    if len(bracket.rows) == 1:
        outer.rows.append(replace(bracket.rows[0], is_assigned=bracket.is_assigned))
        return []
    return runs


def _runs_among(rows: list[_Row]) -> list[list[_Row]]:
    runs: list[list[_Row]] = []
    for row in rows:
        if runs and _continues(runs[-1], row):
            runs[-1].append(row)
        elif len(row.cells) >= FEWEST:
            runs.append([row])
    large_enough = [run for run in runs if len(run) >= FEWEST or len(run[0].cells) >= _FEWEST_IN_A_FLAT_GRID]
    long_rows = [row for row in rows if row.is_too_long]
    if _are_rows_of_one_grid(long_rows):
        return [run for run in large_enough if not run[0].is_too_long] + [long_rows]
    # Several long lists may each be a grid.
    short_runs = [run for run in large_enough if not run[0].is_too_long]
    return short_runs + [[row] for row in long_rows[:20]]


def _are_rows_of_one_grid(rows: list[_Row]) -> bool:
    """Long rows of one length are a grid past the limit, unless each is a maze with a border when it is folded."""
    if len(rows) < FEWEST or len({len(row.cells) for row in rows}) > 1:
        return False
    for row in rows[:20]:
        width = _best_width(row.cells)
        if width is None or _share_of_border(row.cells, width) < 0.85:
            return len({row.name for row in rows}) == 1
    return False


def _continues(run: list[_Row], row: _Row) -> bool:
    last = run[-1]
    if row.is_whole_grid or last.is_whole_grid or type(row.cells) is not type(last.cells):
        return False
    usual_length = len(run[len(run) // 2].cells)
    # A new variable begins another grid, unless each row has one.
    if row.is_assigned and not (last.is_assigned and abs(len(row.cells) - usual_length) <= 2):
        return False
    return 0.3 * usual_length <= len(row.cells) <= 3.4 * usual_length


def _grids_in_run(run: list[_Row], cell_width: int | None) -> Iterator[Drawing]:
    first = run[0].cells
    if run[0].is_worked_out:
        yield unreadable(WORKED_OUT)
    elif len(run) >= FEWEST and run[0].is_too_long:
        yield unreadable(too_large(len(first), len(run)))
    elif isinstance(first, str) and run[0].is_whole_grid:
        yield from grids_in_lines(first.split("\n"), cell_width)
    elif len(run) < FEWEST:
        yield from _folded(first)
    elif isinstance(first, list):
        yield from_cells([[cell.strip() or BLANK for cell in row.cells] for row in run], "lists of values")
    else:
        _, rows, _ = without_headers([str(row.cells).strip("\n") for row in run])
        if drawing := from_rows(rows, cell_width):
            yield drawing


def _folded(values: Sequence[str]) -> Iterator[Drawing]:
    """One long list as a grid, cut at the width that fits it best."""
    count = len(values)
    width = _best_width(values)
    if width and (_fit(values, width) > 1.3 or count > MAX_SPACES / 4):
        drawing = from_cells([values[start : start + width] for start in range(0, count, width)], "one long list")
        yield replace(drawing, notes=(f"The values stand in one list; rows of {width} fit them best.",), likeness=0.7)


def _best_width(values: Sequence[str]) -> int | None:
    count = len(values)
    widths = [width for width in range(5, MAX_SPACES + 1) if count % width == 0 and 5 <= count // width <= MAX_SPACES]
    if not widths or not 2 <= len(set(values)) <= 16:
        return None
    return max(widths, key=lambda width: _fit(values, width))


def _fit(values: Sequence[str], width: int) -> float:
    """Up to 2. The right width gives the grid a border, and makes most cells like those below them."""
    like_below = sum(value == below for value, below in zip(values, values[width:], strict=False))
    return _share_of_border(values, width) + like_below / (len(values) - width)


def _share_of_border(values: Sequence[str], width: int) -> float:
    rim = Counter([*values[:width], *values[-width:], *values[::width], *values[width - 1 :: width]])
    return max(rim.values()) / rim.total()


def _unquoted(literal: str) -> str:
    """The value of a string literal."""

    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    quote = literal[:3] if literal[:3] in ('"""', "'''") else literal[0]
    text = _ESCAPE.sub(character, literal[len(quote) :].removesuffix(quote))
    # JSON writes an emoji as two halves.
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
