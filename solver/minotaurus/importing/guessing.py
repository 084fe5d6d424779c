"""What the signs of a drawing most likely mean, judged by custom and by the maze that they would make."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.bitboard import top_bit
from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, WALL_ACROSS, WALL_DOWN, pair_walls
from minotaurus.errors import InputError
from minotaurus.importing.drawing import BLANK, MEANINGS, NOTHING, OWN_MEANINGS, SOLID, Drawing
from minotaurus.importing.shapes import Shapes
from minotaurus.wording import listed

# A sign's *leaning* is how strongly it is taken for a hedge (above 0) or for green (below).
SURE = 7.0
_LIKELY = 3.0
_SLIGHT = 1.5

_HEDGE_WORDS = "wall walls hedge block blocked brick solid stone rock tree obstacle mur muro wand pared parede"
_GREEN_WORDS = (
    "path road floor open free way space empty grass air passage corridor ground walkable pellet dot food coin"
)
_CUSTOM = {
    **dict.fromkeys([*"1*@%+-|_=Hh", "true", "-1", "255", "tile"], _SLIGHT),
    **dict.fromkeys("XxWw\u2592", _LIKELY),
    **dict.fromkeys("#\u2588\u2593\u25a0\u25fc\u2b1b\U0001f9f1\U0001f7eb\U0001f333\U0001f332\uff03\u58c1", SURE),
    **dict.fromkeys(_HEDGE_WORDS.split(), SURE),
    **dict.fromkeys([*"0oORrPpCc", "false", "none", "null"], -_SLIGHT),
    **dict.fromkeys("\u2591\u3000", -_LIKELY),
    **dict.fromkeys(f".{BLANK}\u00b7\u2022\u25a1\u25fb\u2b1c", -SURE),
    **dict.fromkeys(_GREEN_WORDS.split(), -SURE),
}
"""The leanings that people's habits give. Words are in small letters, and the escapes are blocks, dots and emoji."""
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
"""Two signs whose scores as the hedge differ by less are both named to the user."""
_LEAST_PLAINNESS = 0.15
_MOST_EFFORT = 700_000
"""Signs times spaces. Beyond it a sign is not judged by the shapes that it makes."""


def with_guessed_meanings(drawing: Drawing) -> Drawing:
    """The drawing with a meaning for every sign, a note on each that is in doubt, and its likeness to a maze."""
    shapes = Shapes(drawing.cells)
    meanings = dict(drawing.meanings)
    doubts: dict[str, tuple[str, ...]] = {}
    if NOTHING in drawing.signs:
        meanings[NOTHING] = "off-board"
    settled = set(meanings)

    def unknown_signs() -> list[str]:
        return [sign for sign in drawing.signs if sign not in meanings]

    # 1. The hedge.
    if "hedge" not in meanings.values():
        hedge, rival = _likeliest_hedge(drawing, shapes, unknown_signs())
        if hedge is not None:
            meanings[hedge] = "hedge"
        if hedge is not None and rival is not None:
            note = f"Either {_named(hedge)} or {_named(rival)} could be the hedge; {_named(hedge)} was taken."
            doubts[note] = hedge, rival

    # 2. The Workshop's own signs, and signs that spell out their meaning.
    meanings = _own_meanings(drawing, meanings) | meanings
    for sign, meaning in _other_parts_of_a_board(drawing, shapes, meanings).items():
        meanings[sign] = meaning
        doubts[f"From where it stands, {_named(sign)} was read as {meaning}."] = (sign,)

    # 3. The green: the commonest sign that is left, with a start for those that are green by custom.
    if "green" not in meanings.values() and unknown_signs():
        counts = {sign: drawing.signs[sign] * (3 if _leaning(drawing, sign) < 0 else 1) for sign in unknown_signs()}
        meanings[max(counts, key=lambda sign: counts[sign])] = "green"

    # 4. The start and the goal.
    meanings |= _start_and_goal(drawing, meanings)

    plainness = _plainness(drawing, meanings)
    if plainness < _LEAST_PLAINNESS:
        return replace(drawing, meanings=dict.fromkeys(drawing.signs, "green") | meanings, likeness=0)

    # 5. Every other sign, by where it stands.
    in_doubt: dict[str, list[str]] = {}
    for sign in unknown_signs():
        meanings[sign] = _meaning_by_place(drawing, sign, shapes, meanings)
        if abs(_leaning(drawing, sign)) < SURE:
            in_doubt.setdefault(meanings[sign], []).append(sign)
    for meaning, signs in in_doubt.items():
        which = listed([f"{_named(sign)} ({drawing.signs[sign]:,})" for sign in signs], "or")
        doubts[f"Nothing says what {which} means; from where it stands it was read as {meaning}."] = tuple(signs)

    hedges = shapes.where(sign for sign, meaning in meanings.items() if meaning in SOLID)
    settled |= {sign for sign, meaning in meanings.items() if meaning == OWN_MEANINGS.get(sign)}
    return replace(
        drawing.with_notes(*doubts),
        doubts=doubts,
        meanings={sign: meanings[sign] for sign in drawing.signs},
        guessed_signs=tuple(sign for sign in drawing.signs if sign not in settled),
        likeness=shapes.likeness(hedges) * plainness,
    )


def legend_in(content: str) -> dict[str, float]:
    """The leanings that a text's own words give: "1 = wall", "0s represent empty space", "WALL = 'X'"."""
    said: dict[str, set[float]] = {}
    for legend in _LEGENDS:
        for found in legend.finditer(content):
            sign = found["quoted"] or found["bare"]
            said.setdefault(sign, set()).add(_CUSTOM[found["term"].lower()])
    return {sign: leanings.pop() for sign, leanings in said.items() if len(leanings) == 1}


def with_legend(drawing: Drawing, legend: Mapping[str, float]) -> Drawing:
    """The drawing with a legend's leanings. Its words may be about something else, so one against custom is noted."""
    notes = [
        f"The text calls {_named(sign)} {'a wall' if leaning > 0 else 'a way'}, and that was followed."
        for sign, leaning in legend.items()
        if sign in drawing.signs and leaning * _leaning(drawing, sign) < 0
    ]
    return replace(drawing.with_notes(*notes), leanings=legend)


def _leaning(drawing: Drawing, sign: str) -> float:
    if sign in drawing.leanings:
        return drawing.leanings[sign]
    if len(sign) > 2 and sign.endswith("]") and _last_word(sign) not in _CUSTOM:
        return -_SLIGHT  # A small list among plain values is something that stands on the board.
    if len(set(sign)) == 1 and not sign.isdigit():  # "##" leans as "#" does.
        sign = sign[0]
    if sign not in _CUSTOM and len(sign) > 1:
        sign = _last_word(sign)
    return _CUSTOM.get(sign, 0)


def _last_word(sign: str) -> str:
    """The last part of a name in code, in small letters: "wall" for Tile.WALL, and for Wall[2] or [type,wall]."""
    words = re.split(r"[._:,\[\]]", sign.lower().removesuffix("]"))
    if "[" in sign:
        return next((word for word in words if abs(_CUSTOM.get(word, 0)) == SURE), "")
    return words[-1]


def _named(sign: str) -> str:
    return repr(sign) if sign != BLANK else "the blank"


def _likeliest_hedge(drawing: Drawing, shapes: Shapes, signs: list[str]) -> tuple[str | None, str | None]:
    """The sign for the hedge, or None on an empty board; and another sign that is nearly as likely, if any."""
    are_own_signs = set(signs) <= {*OWN_MEANINGS, BLANK}
    if are_own_signs and HEDGE in signs and drawing.signs[HEDGE] > _MOST_MARKS:
        return HEDGE, None
    commonest = max(drawing.signs.values())
    scores = {}
    for sign in signs[:4]:
        leaning = _leaning(drawing, sign)
        if drawing.signs[sign] >= commonest / 20 or leaning > 0:
            rarity = max(0, 3 - 20 * drawing.signs[sign] / commonest)
            scores[sign] = _score_as_hedge(shapes, sign, leaning) - rarity
    best, *others = sorted(scores, key=lambda sign: -scores[sign]) or [BLANK]
    if are_own_signs and _leaning(drawing, best) <= -SURE:
        return None, None
    for sign in others:
        # A closed border and a margin round a border look alike.
        may_be_border = abs(_leaning(drawing, sign)) < _LIKELY and shapes.enclosure(shapes.where([sign])) < 0
        if may_be_border or scores[best] - scores[sign] < _CLOSE_CALL:
            return best, sign
    return best, None


def _score_as_hedge(shapes: Shapes, sign: str, leaning: float) -> float:
    """Hedges make the border and may lie in pieces, but the ways hang together. A strong custom outweighs all that."""
    hedges = shapes.where([sign])
    solid = shapes.where([sign, NOTHING])
    enclosure = shapes.enclosure(solid)
    score = leaning if abs(leaning) > _SLIGHT else leaning / 2
    score += 3 * enclosure
    score += 4 * shapes.connectedness(shapes.all & ~solid)
    score -= 2 * shapes.connectedness(hedges)
    # With no border, a way commonly leads from the first corner to the last.
    corners = top_bit(shapes.all) | (shapes.all & -shapes.all)
    if not enclosure and any(region & corners == corners for region in shapes.regions(hedges)):
        score -= 2
    if hedges.bit_count() > 0.85 * shapes.all.bit_count():
        score -= 6
    return score


def _own_meanings(drawing: Drawing, settled: Mapping[str, str]) -> dict[str, str]:
    """The Workshop's own signs keep their meaning in what is plainly a board for the game, and only there.

    A sign that spells out a meaning, such as "temple", has it anywhere; but "wall" is most people's word for a hedge.
    """
    counts = {sign: count for sign, count in drawing.signs.items() if sign not in settled}
    words = {sign: _last_word(sign) for sign in counts if len(sign) > 1}
    spelt_out = {sign: word for sign, word in words.items() if word in MEANINGS and word != "wall"}

    few = _few_for(drawing)
    parts = {sign for sign in [TEMPLE, *BLOCK.values(), *AREA.values()] if 0 < counts.get(sign, 0) <= few}
    has_own_signs_only = (
        set(drawing.signs) <= {*OWN_MEANINGS, BLANK, NOTHING}
        and settled.get(HEDGE, "hedge") == "hedge"
        and all(sign == HEDGE for sign, meaning in settled.items() if meaning == "hedge")
    )
    has_whole_team = any({BLOCK[team], AREA[team]} <= parts for team in BLOCK)
    if not (has_own_signs_only or has_whole_team or len(parts) > 3):
        return spelt_out

    own = {GREEN, OFF_BOARD, *parts}
    walls = {WALL_ACROSS, WALL_DOWN}
    with suppress(InputError):
        pair_walls(["".join(cell if cell in walls else GREEN for cell in row) for row in drawing.cells])
        own |= walls
    return spelt_out | {sign: OWN_MEANINGS[sign] for sign in counts if sign in own}


def _other_parts_of_a_board(drawing: Drawing, shapes: Shapes, settled: Mapping[str, str]) -> dict[str, str]:
    """On a board with some of the Workshop's teams, the signs that it has for the others and for the temple.

    A small letter and its capital, such as g and G for green, are a missing team. The temple is among the areas.
    """
    missing = [team for team in BLOCK if not {f"{team}-block", f"{team}-area"} & set(settled.values())]
    if len(missing) == len(BLOCK):
        return {}
    few = [sign for sign, count in drawing.signs.items() if count <= _few_for(drawing) and sign not in settled]
    letters = [sign for sign in few if len(sign) == 1 and sign.islower() and sign.upper() in few]
    parts = {}
    for letter, team in zip(letters, reversed(missing), strict=False):
        parts[letter] = f"{team}-block"
        parts[letter.upper()] = f"{team}-area"
    if "temple" not in settled.values():
        areas = [shapes.where([sign]) for sign, meaning in {**settled, **parts}.items() if meaning.endswith("-area")]
        for sign in few:
            beside = shapes.board.beside(shapes.where([sign]))
            is_one_piece = len(shapes.regions(shapes.where([sign]))) == 1
            if sign not in parts and is_one_piece and sum(1 for area in areas if area & beside) >= 2:
                parts[sign] = "temple"
    return parts


def _few_for(drawing: Drawing) -> int:
    """The most spaces that a block, an area or the temple covers."""
    return max(12, drawing.width * drawing.height // 25)


def _start_and_goal(drawing: Drawing, settled: Mapping[str, str]) -> dict[str, str]:
    """They are known by their letters or names, or else as the only two numbers that stand once."""
    rare = [sign for sign, count in drawing.signs.items() if count <= _MOST_MARKS and sign not in settled]
    marks = {}
    for meaning, names in ("start", _STARTS), ("goal", _GOALS):
        found = [sign for sign in rare if (sign if len(sign) == 1 else _last_word(sign)) in names]
        if found:
            # S, G and E are the usual letters, and the rarer sign is the likelier.
            marks[min(found, key=lambda sign: (sign[0].upper() not in "SGE", drawing.signs[sign]))] = meaning
    numbers = sorted(sign for sign in rare if drawing.signs[sign] == 1 and sign.isdigit())
    if not marks and len(numbers) == 2:
        return {numbers[0]: "start", numbers[1]: "goal"}
    return marks


def _meaning_by_place(drawing: Drawing, sign: str, shapes: Shapes, settled: Mapping[str, str]) -> str:
    leaning = _leaning(drawing, sign)
    if abs(leaning) >= SURE:
        return "hedge" if leaning > 0 else "green"
    cells = shapes.where([sign])
    count = cells.bit_count()
    on_rim = (cells & shapes.rim).bit_count()
    rim_length = shapes.rim.bit_count()
    if len(drawing.signs) * drawing.width * drawing.height > _MOST_EFFORT:
        return "hedge" if leaning > _SLIGHT or on_rim > rim_length / 10 else "green"

    ways = shapes.where(other for other, meaning in settled.items() if meaning not in SOLID)
    if on_rim > 2 and (ways & shapes.rim).bit_count() < rim_length / 4:
        return "hedge"  # It is part of a closed border.

    sizes = [region.bit_count() for region in shapes.regions(cells)]
    pairs = sizes.count(2)
    fewest_pairs = 1 if sign.isalpha() else 2
    if pairs >= fewest_pairs and pairs >= 0.6 * len(sizes) and all(size % 2 == 0 for size in sizes):
        return "wall"

    if count > ways.bit_count() or leaning < 0 or count <= _MOST_MARKS:
        return "green"

    # A trail along the solution would cut the ways in pieces, if it were taken for a hedge.
    if count > 1.5 * len(sizes) and count > ways.bit_count() / 100:
        joins = len(shapes.regions(ways)) - len(shapes.regions(ways | cells))
        fewest_joins = 1 if len(sizes) == 1 else 2
        if joins >= fewest_joins:
            return "green"
    return "hedge" if leaning > _SLIGHT or count >= 2 * len(sizes) else "green"


def _plainness(drawing: Drawing, meanings: Mapping[str, str]) -> float:
    """From 0 to 1. A maze is nearly all of a few signs, and prose and tables of figures are not."""
    counts = Counter(drawing.signs)
    known = [sign for sign in counts if sign in drawing.meanings or meanings.get(sign, "") == OWN_MEANINGS.get(sign)]
    common = {*known, *(sign for sign, _ in counts.most_common(3))}
    return float((sum(counts[sign] for sign in common) / counts.total()) ** 3)
