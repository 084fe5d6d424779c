"""What the signs of a drawing most likely mean, judged by custom and by the maze that they would make."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, WALL_ACROSS, WALL_DOWN, pair_walls
from minotaurus.errors import InputError
from minotaurus.files.drawings import BLANK, MEANINGS, NOTHING, OWN_MEANINGS, Drawing
from minotaurus.wording import listed


def _leaning(weight: float, signs: str, words: str = "") -> dict[str, float]:
    return dict.fromkeys([*signs, *words.split()], weight)


_HEDGE_WORDS = "wall walls hedge block blocked brick solid stone rock tree obstacle mur muro wand pared parede"
_GREEN_WORDS = (
    "path road floor open free way space empty grass air passage corridor ground walkable pellet dot food coin"
)
# How strongly custom takes a sign for a hedge (above 0) or for green (below). Words are in small letters.
_CUSTOM = {
    **_leaning(1.5, "1*@%+-|_=Hh", "true -1 255 tile"),
    **_leaning(3, "XxWw\u2592"),
    **_leaning(7, "#\u2588\u2593\u25a0\u25fc\u2b1b\U0001f9f1\U0001f7eb\U0001f333\U0001f332\uff03\u58c1"),
    **_leaning(7, "", _HEDGE_WORDS),
    **_leaning(-1.5, "0oORrPpCc", "false none null"),
    **_leaning(-3, "\u2591\u3000"),
    **_leaning(-7, f".{BLANK}\u00b7\u2022\u25a1\u25fb\u2b1c", _GREEN_WORDS),
}
_STARTS = {*"SsAaPp@Ii", "start", "begin", "player", "entrance", "entry", "in"}
_GOALS = {*"GgEeFfBbXxZzDdOo$*T", "goal", "end", "exit", "finish", "target", "out", "treasure"}
_TERM = f"(?P<term>(?i:{'|'.join([*_HEDGE_WORDS.split(), *_GREEN_WORDS.split()])}))"
_SIGN = r"""(?:["'`](?P<quoted>.)["'`]|(?<![\w.])(?P<bare>\d{1,2}|[A-Z])(?=s?\b))"""
_LEGENDS = [
    re.compile(rf"{_SIGN}s?`* ?(?:=|-+>?|:|is|are|for|means?|represents?) ?(?:an? |the )?{_TERM}s?(?![\w(\[]|\.\w)"),
    re.compile(rf"(?<![A-Za-z]){_TERM}(?: ?[=:] ?|(?<=[A-Z]) +(?=\d+\n)){_SIGN}(?= ?[,;\n/#]|$)"),
]
_MOST_MARKS = 4
"""A start or a goal may cover this many spaces, as a micromouse's goal does."""
_CLOSE_CALL = 2.0
_MOST_EFFORT = 700_000
"""Signs times spaces. Beyond it a sign is not judged by the shapes that it makes."""


def guessed(drawing: Drawing) -> Drawing:
    """With a meaning for every sign, a note on each that is in doubt, and how much like a maze that makes it."""
    cells = Cells(drawing.cells)
    meanings = dict(drawing.meanings)
    notes = []
    meanings |= {sign: "off-board" for sign in [NOTHING] if sign in drawing.signs}
    if "hedge" not in meanings.values():
        hedge, rival = _likeliest_hedge(drawing, cells, [sign for sign in drawing.signs if sign not in meanings])
        meanings |= dict.fromkeys(hedge, "hedge")
        if rival:
            notes.append(f"Either {_named(*hedge)} or {_named(rival)} could be the hedge; {_named(*hedge)} was taken.")
    meanings = _own_meanings(drawing, meanings) | meanings
    if "green" not in meanings.values() and (left := [sign for sign in drawing.signs if sign not in meanings]):
        meanings[max(left, key=lambda sign: drawing.signs[sign] * (3 if _lean(drawing, sign) < 0 else 1))] = "green"
    meanings |= _marks(drawing, meanings)
    unknown: dict[str, list[str]] = {}
    if (plainness := _plainness(drawing, meanings)) < 0.15:
        return replace(drawing, meanings=dict.fromkeys(drawing.signs, "green") | meanings, likeness=0)
    for sign in drawing.signs:
        if sign not in meanings:
            meanings[sign] = _meaning_by_place(drawing, sign, cells, meanings)
            if abs(_lean(drawing, sign)) < 7:
                unknown.setdefault(meanings[sign], []).append(f"{_named(sign)} ({drawing.signs[sign]:,})")
    for meaning, signs in unknown.items():
        notes.append(f"Nothing says what {listed(signs, 'or')} means; from where it stands it was read as {meaning}.")
    hedges = cells.where(sign for sign, meaning in meanings.items() if meaning in ("hedge", "off-board"))
    likeness = cells.likeness(hedges) * plainness
    meanings = {sign: meanings[sign] for sign in drawing.signs}
    return replace(drawing, meanings=meanings, notes=(*drawing.notes, *notes), likeness=likeness)


def legend_in(content: str) -> dict[str, float]:
    """The leanings that a text's own words give: "1 = wall", "0s represent empty space", "WALL = 'X'"."""
    said: dict[str, set[float]] = {}
    for found in (found for legend in _LEGENDS for found in legend.finditer(content)):
        said.setdefault(found["quoted"] or found["bare"], set()).add(_CUSTOM[found["term"].lower()])
    return {sign: leanings.pop() for sign, leanings in said.items() if len(leanings) == 1}


def with_legend(drawing: Drawing, legend: dict[str, float]) -> Drawing:
    """Such words may be about something else, so a legend that goes against custom is told."""
    notes = [
        f"The text calls {_named(sign)} {'a wall' if lean > 0 else 'a way'}, and that was followed."
        for sign, lean in legend.items()
        if sign in drawing.signs and lean * _lean(drawing, sign) < 0
    ]
    return replace(drawing, leanings=legend, notes=(*drawing.notes, *notes))


class Cells:
    """A grid as numbered cells. A guard column keeps a step from running on into the next row."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self.height = len(rows)
        self.width = len(rows[0])
        self.stride = self.width + 1
        self._of: dict[object, set[int]] = {}
        for row, signs in enumerate(rows):
            for number, sign in enumerate(signs, row * self.stride):
                self._of.setdefault(sign, set()).add(number)
        self.all = self.where(self._of)

    def where(self, signs: Iterable[object]) -> set[int]:
        return set().union(*(self._of.get(sign, ()) for sign in signs))

    def ring(self, depth: int = 0) -> set[int]:
        """The rim, or the cells so far within it."""
        rows = range(depth, self.height - depth)
        columns = range(depth, self.width - depth)
        across = {row * self.stride + column for row in [*rows[:1], *rows[-1:]] for column in columns}
        return across | {row * self.stride + column for row in rows for column in [*columns[:1], *columns[-1:]]}

    def parts(self, cells: set[int]) -> list[list[int]]:
        """The connected ones, the largest first."""
        left = set(cells)
        parts = []
        while left:
            parts.append(part := [left.pop()])
            for cell in part:
                for near in cell - 1, cell + 1, cell - self.stride, cell + self.stride:
                    if near in left:
                        left.remove(near)
                        part.append(near)
        return sorted(parts, key=len, reverse=True)

    def oneness(self, cells: set[int]) -> float:
        """The share that lies in the largest part."""
        return len(self.parts(cells)[0]) / len(cells) if cells else 0

    def enclosure(self, hedges: set[int]) -> float:
        """1 for a border with a few gaps, 0 for an open edge, and less for what looks like a margin round a border."""
        rim = self.ring()
        rings = map(self.ring, range(1, min(self.height, self.width) // 2))
        inner = next((ring for ring in rings if not ring <= hedges), rim)
        gaps = len(rim - hedges)
        if not gaps and len(inner) >= 20 and len(self.parts(inner & hedges)) <= 2 and len(inner & hedges) <= 6:
            return -0.2
        return max(0, 1 - 4 * max(0, gaps - 2) / len(rim) - 0.04 * min(5, max(0, len(self.parts(rim - hedges)) - 2)))

    def likeness(self, hedges: set[int]) -> float:
        """How much like a maze these hedges are, from 0 to 1: the ways hang together, within a border."""
        share = len(hedges) / len(self.all)
        plenty = min(1, max(0.25, 10 * share), 5 * (1 - share))
        return plenty * (0.2 + 0.5 * self.oneness(self.all - hedges) + 0.3 * max(0, self.enclosure(hedges)))


def _lean(drawing: Drawing, sign: str) -> float:
    if sign in drawing.leanings:
        return drawing.leanings[sign]
    if len(sign) > 1 and len(set(sign)) == 1 and not sign.isdigit():
        sign = sign[0]
    return _CUSTOM.get(sign, _CUSTOM.get(_word(sign), 0) if len(sign) > 1 else 0)


def _word(sign: str) -> str:
    """Of a name in code such as Tile.WALL, the last part."""
    return re.split(r"[._:]", sign)[-1].lower()


def _named(sign: str) -> str:
    return repr(sign) if sign != BLANK else "the blank"


def _likeliest_hedge(drawing: Drawing, cells: Cells, signs: list[str]) -> tuple[list[str], str]:
    """That sign, or none on an empty board; and another that is nearly as likely."""
    if HEDGE in signs and drawing.signs[HEDGE] > _MOST_MARKS and set(signs) <= {*OWN_MEANINGS, BLANK}:
        return [HEDGE], ""
    scores = {}
    most = max(drawing.signs.values())
    for sign in signs[:4]:
        if drawing.signs[sign] >= most / 20 or _lean(drawing, sign) > 0:
            scores[sign] = _score_as_hedge(cells, sign, _lean(drawing, sign)) + min(
                0, 20 * drawing.signs[sign] / most - 3
            )
    best, *others = sorted(scores, key=lambda sign: -scores[sign]) or [BLANK]
    if _lean(drawing, best) <= -7 and set(signs) <= {*OWN_MEANINGS, BLANK}:
        return [], ""
    # A closed border and a margin round a border look alike.
    margins = [sign for sign in others if abs(_lean(drawing, sign)) < 3 and cells.enclosure(cells.where([sign])) < 0]
    return [best], next((sign for sign in others if scores[best] - scores[sign] < _CLOSE_CALL or sign in margins), "")


def _score_as_hedge(cells: Cells, sign: str, lean: float) -> float:
    """Hedges make the border and may lie in pieces, but the ways hang together. A strong custom outweighs all that."""
    own = cells.where([sign])
    ways = cells.all - own - cells.where([NOTHING])
    enclosure = cells.enclosure(cells.all - ways)
    score = lean * (1 if abs(lean) > 2 else 0.5) + 3 * enclosure + 4 * cells.oneness(ways) - 2 * cells.oneness(own)
    # With no border, a way commonly leads from the first corner to the last.
    corners = {min(cells.all), max(cells.all)}
    if not enclosure and corners <= own and any(corners.issubset(part) for part in cells.parts(own)):
        score -= 2
    return score - 6 * (len(own) > 0.85 * len(cells.all))


def _own_meanings(drawing: Drawing, settled: dict[str, str]) -> dict[str, str]:
    """The Workshop's own signs keep their meaning in what is plainly a board for the game, and only there."""
    counts = {sign: count for sign, count in drawing.signs.items() if sign not in settled}
    named = {sign: _word(sign) for sign in counts if len(sign) > 1 and _word(sign) in set(MEANINGS) - {"wall"}}
    few = max(12, sum(drawing.signs.values()) // 25)
    parts = {sign for sign in [TEMPLE, *BLOCK.values(), *AREA.values()] if 0 < counts.get(sign, 0) <= few}
    is_own = set(drawing.signs) <= {*OWN_MEANINGS, BLANK, NOTHING} and "hedge" in (settled.get(HEDGE, "hedge"),)
    is_own &= all(sign == HEDGE for sign, meaning in settled.items() if meaning == "hedge")
    if not (is_own or len(parts) > 3 or any({BLOCK[team], AREA[team]} <= parts for team in BLOCK)):
        return named
    own = {GREEN, OFF_BOARD, *parts}
    with suppress(InputError):
        pair_walls(
            ["".join(cell if cell in (WALL_ACROSS, WALL_DOWN) else GREEN for cell in row) for row in drawing.cells]
        )
        own |= {WALL_ACROSS, WALL_DOWN}
    return named | {sign: OWN_MEANINGS[sign] for sign in counts if sign in own}


def _marks(drawing: Drawing, settled: dict[str, str]) -> dict[str, str]:
    """The start and the goal: by their letters, or the only two numbers that stand once."""
    rare = [sign for sign, count in drawing.signs.items() if count <= _MOST_MARKS and sign not in settled]
    marks = {}
    for meaning, names in ("start", _STARTS), ("goal", _GOALS):
        found = [sign for sign in rare if (sign if len(sign) == 1 else _word(sign)) in names]
        if found := sorted(found, key=lambda sign: (sign[0].upper() not in "SGE", drawing.signs[sign])):
            marks[found[0]] = meaning
    single = sorted(sign for sign in rare if drawing.signs[sign] == 1 and sign.isdigit())
    return marks or dict(zip(single, ["start", "goal"], strict=True) if len(single) == 2 else ())


def _meaning_by_place(drawing: Drawing, sign: str, cells: Cells, settled: dict[str, str]) -> str:
    if abs(_lean(drawing, sign)) >= 7:
        return "hedge" if _lean(drawing, sign) > 0 else "green"
    own = cells.where([sign])
    rim = cells.ring()
    if len(drawing.signs) * len(cells.all) > _MOST_EFFORT:
        return "hedge" if _lean(drawing, sign) > 2 or len(own & rim) > len(rim) / 10 else "green"
    ways = cells.where(other for other, meaning in settled.items() if meaning not in ("hedge", "off-board"))
    sizes = list(map(len, cells.parts(own)))
    if len(own & rim) > 2 and len(ways & rim) < len(rim) / 4:
        return "hedge"
    if (
        sizes.count(2) >= 2 - sign.isalpha()
        and not any(size % 2 for size in sizes)
        and sizes.count(2) >= 0.6 * len(sizes)
    ):
        return "wall"
    if len(own) > len(ways) or _lean(drawing, sign) < 0 or len(own) <= _MOST_MARKS:
        return "green"
    # A trail along the solution would cut the ways in pieces, if it were taken for a hedge.
    is_long = len(own) > 1.5 * len(sizes) and len(own) > len(ways) / 100
    if is_long and len(cells.parts(ways | own)) < len(cells.parts(ways)) - (len(sizes) > 1):
        return "green"
    return "hedge" if _lean(drawing, sign) > 2 or len(own) >= 2 * len(sizes) else "green"


def _plainness(drawing: Drawing, meanings: dict[str, str]) -> float:
    """A maze is nearly all of a few signs. Prose and tables of figures are not."""
    counts = Counter(drawing.signs)
    known = [sign for sign in counts if sign in drawing.meanings or meanings.get(sign, "") == OWN_MEANINGS.get(sign)]
    common = {*known, *(sign for sign, _ in counts.most_common(3))}
    return float((sum(counts[sign] for sign in common) / counts.total()) ** 3)
