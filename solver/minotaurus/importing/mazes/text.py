"""The grids in a text: drawn as they are, in a sheet's cells, or among code and data. Nothing is ever run."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median, mode

from minotaurus.errors import InputError
from minotaurus.files.drawings import BLANK, INVISIBLE, MAX_CELL_WIDTH, MAX_SPACES, NOTHING, Drawing, is_prose, one_sign
from minotaurus.files.grids import read_grid_file
from minotaurus.files.sheets import read_sheet
from minotaurus.importing.mazes.thin_walls import read_thin_walls, read_wall_bits

_FEWEST = 3
"""Rows, or cells in a row, that can be a maze."""
_MOST_GRIDS = 200
_MOST_LINES = 30_000
_DEEPEST = 200
_LONG = "\0"
"""Among plain values, stands for a string that is too long to be a cell."""
_NO_MAZE = Drawing(((BLANK,),))
"""Stands for a grid that is too large, which must not hide the others of its file."""

_COMMENT_MARK = re.compile(r"\s*(?://+|/?\*|#|>|;+|--|%|')(?: |$)")
_QUOTED_ROW = re.compile(r"""\s*(["'`\u201c\u2018])([^"'`]*?)(?:\\n)?["'`\u201d\u2019][\s,;+\\]*""")
_HEX = re.compile("[0-9A-F]+|[0-9a-f]+")
_HALF_BLOCKS = str.maketrans("\u2580\u2584", "\u2588 "), str.maketrans("\u2580\u2584", " \u2588")
# The benchmark maps of the Moving AI Lab, in which T is a tree, and G and S are ground.
_OCTILE = {**dict.fromkeys("@OTW", "hedge"), **dict.fromkeys(".GS", "green")}
_TOKEN = re.compile(
    r"""(?P<string>\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)|`[^`]*+`?|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)"""
    r"""|(?P<comment>(?://|\#)[^\n]*+|/\*.*?(?:\*/|\Z))"""
    r"""|(?P<word>-?\w++(?:(?:\.|::)\w*+)*+(?:\[\w*+\])*+)|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<mark>[=:;\n])""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "\n": "", "0": ""}


def read_text(content: str, cell_width: int | None = None) -> Iterator[Drawing]:
    """Each grid that could be a maze, in the order of the text, with those found in code first."""
    content = INVISIBLE.sub("", unicodedata.normalize("NFC", content))
    in_code = list(_grids_in_code(content, cell_width))
    yield from in_code
    lines = [line.rstrip(" ") for line in content.split("\n")]
    for drawing in _grids_in_lines(lines, cell_width):
        # Rows of code are not drawn a second time, with their quotes and brackets for signs.
        punctuation = sum(count for sign, count in drawing.signs.items() if set(sign) & set("\"'[]{}(),"))
        if not in_code or punctuation < min(2, len(drawing.cells) / 2):
            known = _OCTILE if lines[0].lower().split() == ["type", "octile"] else drawing.meanings
            yield replace(drawing, meanings=known, title=drawing.title * (known is not _OCTILE))


def from_cells(rows: Sequence[Sequence[str]], form: str) -> Drawing:
    """Short rows are filled up: with blanks if those are a sign, which editors strip; else with nothing."""
    width = max(map(len, rows))
    notes = []
    if max(width, len(rows)) > MAX_SPACES:
        return _NO_MAZE
    filling = BLANK if any(BLANK in row for row in rows) else NOTHING
    usual = mode(map(len, rows))
    if uneven := [number for number, row in enumerate(rows, 1) if len(row) != usual]:
        rest = "blank" if filling == BLANK else "off the board"
        notes.append(f"The rows differ in length, first at row {uneven[0]}; the end of a short one is {rest}.")
    cells = tuple((*row, *[filling] * (width - len(row))) for row in rows)
    return read_wall_bits(cells) or Drawing(cells, notes=tuple(notes), form=form)


def _grids_in_lines(lines: list[str], cell_width: int | None) -> Iterator[Drawing]:
    lines = lines[:_MOST_LINES]
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) > _FEWEST and not any(after - before == 1 for before, after in pairwise(filled)):
        lines = [lines[index] for index in filled]
        filled = list(range(len(filled)))
    with suppress(InputError):
        if len(lines) < 2 * MAX_SPACES and (sheet := read_sheet(lines)):
            cells = [[cell or BLANK for cell in row] for row in sheet.cells]
            yield replace(from_cells(cells, "a spreadsheet"), title=sheet.title)
            return
    with suppress(InputError):
        own = read_grid_file("\n".join(lines))
        if len(own.layout.teams) > 1:
            yield replace(from_cells(own.layout.grid.split(), "the Workshop's own signs"), title=own.name)
            return
    start = 0
    count = 0
    for is_drawn, group in groupby(lines, _could_be_row):
        block = list(group)
        if is_drawn and _FEWEST <= len(block) < 2 * MAX_SPACES and (count := count + 1) <= _MOST_GRIDS:
            above, rows, below = _without_headers(block)
            if drawing := _from_rows(rows, cell_width):
                prose = [lines[index].strip() for index in filled[:2] if index < start]
                title = prose[0].strip("#*/=- ") if len(prose) == 1 and is_prose(prose[0]) else ""
                beside = [*lines[max(0, start - 1) : start], *above, *below, *lines[start + len(block) :][:1]]
                notes = [f"Taken for text, not for a row: {line.strip()[:40]!r}." for line in beside if line.strip()]
                name = f"line {start + len(above) + 1}"
                yield replace(drawing, title=title[:100], name=name, notes=(*notes[:5], *drawing.notes))
        start += len(block)


def _could_be_row(line: str) -> bool:
    words = set(re.findall(r"[^\W\d_]{3,}", line))
    is_repeating = len(re.findall(r"\w+", line)) >= max(4, 2 * len(words))
    is_hex = bool(_HEX.fullmatch(line.strip()))
    return bool(line.strip()) and (is_hex or not is_prose(line) or (is_repeating and len(words) <= 4))


def _without_headers(block: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Lines at either end are dropped while they are of other signs than the rest, or are a few numbers."""
    lines_with = Counter(sign for line in block for sign in set(line.strip()))
    length = median(len(line.strip()) for line in block)
    is_hex = sum(bool(_HEX.fullmatch(line.strip())) for line in block) > 0.7 * len(block) and len(lines_with) > 6

    def is_header(line: str) -> bool:
        text = line.strip()
        strange = sum(lines_with[sign] <= max(2, len(block) // 8) and sign.isalnum() for sign in text)
        strange *= not (is_hex and len(text) == length)
        is_short = len(text) < 0.6 * length
        is_rule = len(set(text)) == 1 and text[0] in "-=*~" and lines_with[text[0]] <= 2 and "|" not in lines_with
        is_other = any(lines_with[sign] <= 2 for sign in text) or any(map(str.isdigit, text))
        return strange > max(2, len(text) / 4) or (is_short and is_other) or (is_rule and len(text) != length)

    first = next((index for index, line in enumerate(block) if not is_header(line)), len(block))
    last = next((index for index in range(len(block), first, -1) if not is_header(block[index - 1])), first)
    return block[:first], block[first:last], block[last:]


def _from_rows(rows: list[str], cell_width: int | None) -> Drawing | None:
    """Of lines that hold a grid and nothing else."""
    rows = _unwrapped(rows)
    if len(rows) < _FEWEST or max(map(len, rows)) < _FEWEST:
        return None
    cells = None if cell_width else _separated(rows)
    rows = [re.sub(r"\s", BLANK, row.expandtabs()) for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    rows = [row[indent:] for row in rows]
    if (length := max(map(len, rows))) > MAX_SPACES * MAX_CELL_WIDTH or len(rows) > MAX_SPACES:
        return from_cells(cells, "rows of separated values") if cells else None
    even = [row.ljust(length) for row in rows]
    if not cell_width and "," not in even[0] and (thin := read_thin_walls(even)):
        return thin
    if cells:
        return from_cells(cells, "rows of separated values")
    if sum(row.count("\u2580") + row.count("\u2584") for row in rows) > length:
        halves = [row.translate(half) for row in even for half in _HALF_BLOCKS]
        return from_cells([row for row in halves if row.strip()], "half blocks, two rows to a line")
    if (width := cell_width or _cell_width(even)) == 1:
        return from_cells(rows, "text with a character to a space")
    cells = [[one_sign(row[at : at + width]) for at in range(0, length, width)] for row in even]
    return from_cells(cells, f"text with {width} characters to a space")


def _unwrapped(rows: list[str]) -> list[str]:
    """Without the marks of a comment, quotes round rows or round the whole, and numbers before the rows."""
    marks = {found and found[0].strip() for found in map(_COMMENT_MARK.match, rows)}
    if (
        len(marks) == 1
        and (mark := marks.pop())
        and (mark not in "#*" or sum(r.count(mark) for r in rows) < 2 * len(rows))
    ):
        rows = [row.replace(mark, "", 1) for row in rows]
    rows = [found[2] if (found := _QUOTED_ROW.fullmatch(row)) else row for row in rows]
    if rows and sum(row.count('"') for row in rows) == 2 and rows[0].lstrip()[:1] == '"':
        rows = [row.replace('"', "") for row in rows]
    numbers = [re.match(r"\s*(\d{1,3})[:.]?[ \t]", row) for row in rows]
    if any([found and int(found[1]) for found in numbers] == list(range(at, at + len(rows))) for at in (0, 1)):
        rows = [row[found.end() :] for row, found in zip(rows, numbers, strict=True) if found]
    return rows


def _separated(rows: list[str]) -> list[list[str]] | None:
    for separator in ",;\t":
        if all(row.count(separator) >= _FEWEST - 1 for row in rows):
            cells = [[_value(cell.strip(" \"'")) for cell in row.split(separator)] for row in rows]
            if all(len(cell) < 12 for row in cells for cell in row) and len({c for row in cells for c in row}) <= 100:
                return [row[:-1] for row in cells] if all(row[-1] == BLANK for row in cells) else cells
    words = [[_value(word) for word in row.split()] for row in rows]
    counts = Counter(map(len, words))
    count, share = counts.most_common(1)[0]
    is_even = count >= _FEWEST and share >= 0.7 * len(rows) and len(words[0]) > count / 2
    # A row of hedges with gaps has words too, but of many lengths.
    runs = any(len(word) > 2 and len(set(word)) == 1 for row in words for word in row)
    return words if is_even and not runs and len({word for row in words for word in row}) in range(2, 40) else None


def _value(text: str) -> str:
    return re.sub(r"^(-?\d+)\.0*(?:e\+0+)?f?$", r"\1", text) or BLANK


def _cell_width(rows: list[str]) -> int:
    """Characters are taller than wide, so people repeat them or put blanks between them."""
    is_tall = len(rows) % 2 == 0 and rows[::2] == rows[1::2]
    commonest = [sign for sign, _ in Counter("".join(rows).replace(BLANK, "")).most_common(1)]
    for width in range(MAX_CELL_WIDTH, 1, -1):
        groups = Counter(row[at : at + width].ljust(width) for row in rows for at in range(0, len(row), width))
        spaced = all(not group[1:].strip() for group in groups)
        inked = Counter({group: count for group, count in groups.items() if group.strip()})
        hedge = next((group for group, _ in inked.most_common() if BLANK not in group), "")
        # A mark such as "S " may stand alone in its space, but half a hedge may not.
        hedge = hedge if len(set(hedge)) in (1, width) and all(sign in hedge for sign in commonest) else ""
        broken = [group for group in inked if len(set(group)) > 1 and (set(group) & set(hedge) or inked[group] > 4)]
        if len(rows[0]) >= _FEWEST * width and (
            spaced or not (is_tall or not hedge or set(broken) - {hedge} or len(inked) > 8)
        ):
            return width
    return 1


@dataclass
class _Row:
    """A string, or a list of plain values."""

    cells: str | list[str]
    line: int
    name: str
    """The word before the last `=` or `:`."""
    is_assigned: bool


@dataclass
class _Bracket:
    name: str = ""
    is_assigned: bool = False
    values: list[list[str]] = field(default_factory=lambda: [[]])
    """The plain values in it, by their lines."""
    rows: list[_Row] = field(default_factory=list)
    is_flat: bool = True


def _grids_in_code(content: str, cell_width: int | None) -> Iterator[Drawing]:
    found = [
        (run[0], drawing) for run in _runs_of_rows(content)[:_MOST_GRIDS] for drawing in _from_run(run, cell_width)
    ]
    for first, drawing in sorted(found, key=lambda pair: pair[0].line):
        yield replace(drawing, name=first.name or f"line {first.line}", form=drawing.form.replace("text", "strings"))


def _runs_of_rows(content: str) -> list[list[_Row]]:
    """Rows that follow each other within one pair of brackets, whatever the language."""
    stack = [_Bracket()]
    runs = []
    line = 1
    word = ""
    name = ""
    is_assigned = False
    for token in _TOKEN.finditer(content):
        kind = token.lastgroup
        text = token[0]
        inner = stack[-1]
        if kind == "string":
            word = value = _unquoted(text)
            inner.values[-1].append(value if len(value) < 20 else _LONG)
            if value.strip("\n") and (len(value) > 1 or value == "\n"):
                inner.rows.append(_Row(value, line, name, is_assigned))
                is_assigned = False
        elif kind == "word":
            word = word if text.isdigit() else text.partition("[")[0]
            inner.values[-1].append(_value(text))
        elif kind == "open":
            if len(stack) > _DEEPEST:
                break
            inner.is_flat = False
            stack.append(_Bracket(name, is_assigned))
            is_assigned = False
        elif kind == "close" and len(stack) > 1:
            runs += _close(stack.pop(), stack[-1], line)
        elif text in ("=", ":"):
            name = word[:40]
            is_assigned = True
            if text == ":" and inner.rows and inner.rows[-1].cells == word:  # A key, and no row.
                is_assigned = bool(inner.rows.pop())
        elif kind == "mark" and inner.values[-1]:
            inner.values.append([])
        line += text.count("\n")
    for bracket in stack:
        runs += _runs(bracket.rows)
    return runs


def _close(bracket: _Bracket, outer: _Bracket, line: int) -> list[list[_Row]]:
    """A bracket with one row in it, such as print("##") or vec![1, 1], hands that row to the bracket round it."""
    values = [value for row in bracket.values for value in row]
    runs = _runs(bracket.rows)
    if bracket.is_flat and len(values) >= _FEWEST and _LONG not in values and not (runs and len(set(values)) > 5):
        outer.rows.append(_Row(values, line, bracket.name, bracket.is_assigned))
        by_lines = [_Row(row, line, bracket.name, False) for row in bracket.values if row]
        return runs + [run for run in _runs(by_lines) if len(run) >= _FEWEST and len(set(values)) < len(values) / 2]
    if len(bracket.rows) == 1:
        outer.rows.append(replace(bracket.rows[0], is_assigned=bracket.is_assigned))
        return []
    return runs


def _runs(rows: list[_Row]) -> list[list[_Row]]:
    runs: list[list[_Row]] = []
    for row in rows:
        run = runs[-1] if runs else []
        if run and not _is_whole(row) and not _is_whole(run[-1]) and type(row.cells) is type(run[-1].cells):
            usual = len(run[len(run) // 2].cells)
            # A new variable begins another grid, unless each row has one.
            is_new = row.is_assigned and not (run[-1].is_assigned and len(row.cells) in range(usual - 2, usual + 3))
            if not is_new and 0.3 * usual <= len(row.cells) <= 3.4 * usual:
                run.append(row)
                continue
        if len(row.cells) >= _FEWEST:
            runs.append([row])
    singles = [[row] for row in rows if isinstance(row.cells, list) and len(row.cells) > MAX_SPACES]
    return [run for run in runs if len(run) >= _FEWEST or len(run[0].cells) >= 25] + singles[1:20]


def _is_whole(row: _Row) -> bool:
    return (isinstance(row.cells, str) and row.cells.strip("\n").count("\n") > 0) or len(row.cells) > 4 * MAX_SPACES


def _from_run(run: list[_Row], cell_width: int | None) -> Iterator[Drawing]:
    first = run[0].cells
    if isinstance(first, str) and _is_whole(run[0]):
        yield from _grids_in_lines(first.split("\n"), cell_width)
    elif len(run) < _FEWEST:
        yield from _folded(first)
    elif isinstance(first, list):
        yield from_cells([[cell.strip() or BLANK for cell in row.cells] for row in run], "lists of values")
    elif drawing := _from_rows(_without_headers([str(row.cells).strip("\n") for row in run])[1], cell_width):
        yield drawing


def _folded(values: Sequence[str]) -> Iterator[Drawing]:
    """One long list, cut at the width at which the most cells are like those below them."""
    widths = [width for width in range(5, min(MAX_SPACES, len(values) // 5) + 1) if len(values) % width == 0]
    widths = [width for width in widths if len(values) // width <= MAX_SPACES]
    if widths and 2 <= len(set(values)) <= 16:

        def fit(width: int) -> float:
            rim = Counter([*values[:width], *values[-width:], *values[::width], *values[width - 1 :: width]])
            alike = sum(map(str.__eq__, values, values[width:])) / (len(values) - width)
            return max(rim.values()) / rim.total() + alike

        width = max(widths, key=fit)
        drawing = from_cells([values[at : at + width] for at in range(0, len(values), width)], "one long list")
        if fit(width) > 1.3 or len(values) > MAX_SPACES / 4:
            yield replace(
                drawing, notes=(f"The values stand in one list; rows of {width} fit them best.",), likeness=0.7
            )


def _unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    quote = literal[:3] if literal[:3] in ('"""', "'''") else literal[0]
    text = _ESCAPE.sub(character, literal[len(quote) :].removesuffix(quote))
    # JSON writes an emoji as two halves.
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
