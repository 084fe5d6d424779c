"""Titles for composed puzzles. They are fit to print, and give nothing away."""

from collections.abc import Collection
from itertools import chain, count, product
from random import Random

_ADJECTIVES = """
amber ancient bronze broken crooked distant drowsy dusty echoing empty faded forgotten gilded golden green hidden
hollow ivory lonely lost marble misty moonlit mossy painted patient proud quiet restless royal secret silent silver
sleeping stony sunlit tangled twisting wandering whispering
"""
_NOUNS = """
amphora anchor arch bell chariot column courtyard crown cypress dolphin feather fig flute fountain galley garland
goblet harbour helmet heron island lantern laurel loom lyre mask mosaic olive oracle orchard owl palace sail sandal
shepherd spindle statue swallow torch vineyard
"""


def title_for(mark: str, taken: Collection[str]) -> str:
    """A title such as "The bronze lantern" that is not `taken`. The puzzle's fingerprint, `mark`, decides it."""
    titles = [f"The {adjective} {noun}" for adjective, noun in product(_ADJECTIVES.split(), _NOUNS.split())]
    Random(mark).shuffle(titles)
    numbered = (f"{titles[0]} {number}" for number in count(2))
    return next(title for title in chain(titles, numbered) if title not in taken)
