"""The operations on wide masks that are no `formulas`, as loops over words in memory. `vectors` has the same names.

This is written in the dialect, and never runs as it is. A mask is given by its address, and is `words` long. A result
that is a mask is put at `target`. The loops hold no checks, so that LLVM can turn them into vector instructions.
"""

from minotaurus_compiler.errors import Reason
from minotaurus_compiler.translating.library import (
    POSITIVE,
    length_of_word,
    ones_in_word,
    put_word,
    word_at,
)


def _fill(target: int, start: int, stop: int, word: int) -> None:
    for index in range(start, stop):
        put_word(target, index, word)


def _sign(words: int, bits: int) -> int:
    """What all the words above the mask would be: 0 or -1."""
    return word_at(bits, words - 1) >> 63


def resize(target: int, words: int, bits: int, words_before: int) -> None:
    """The same number in another width."""
    kept = min(words, words_before)
    sign = _sign(kept, bits)
    lost = 0
    for index in range(kept, words_before):
        lost |= word_at(bits, index) ^ sign
    assert not lost, Reason.WIDTH
    for index in range(kept):
        put_word(target, index, word_at(bits, index))
    _fill(target, kept, words, sign)


def shift_overflows(words: int, bits: int, count: int) -> bool:
    """Whether `bits << count` would lose a bit or change the sign."""
    kept = max(words - (count >> 6), 0)
    sign = _sign(words, bits) if kept else 0
    lost = word_at(bits, kept - 1) >> (63 - (count & 63)) ^ sign if kept else 0
    for index in range(kept, words):
        lost |= word_at(bits, index) ^ sign
    return lost != 0


def _trailing_zeros(bits: int) -> int:
    """Of a mask that is not 0."""
    index = 0
    while not word_at(bits, index):
        index += 1
    word = word_at(bits, index)
    return 64 * index + length_of_word(((word - 1) & ~word) & POSITIVE)


def bit_count(words: int, bits: int) -> int:
    """`bits.bit_count()`. The magnitude of a negative mask is its inverse plus one, which carries upwards."""
    sign = _sign(words, bits)
    count = 0
    for index in range(words):
        count = (count + ones_in_word(word_at(bits, index) ^ sign)) & POSITIVE
    return count - _trailing_zeros(bits) + 1 if sign else count


def bit_length(words: int, bits: int) -> int:
    """`bits.bit_length()`. Only minus a power of two is longer than its inverse."""
    sign = _sign(words, bits)
    index = words - 1
    while index > 0 and word_at(bits, index) == sign:
        index -= 1
    length = 64 * index + length_of_word(word_at(bits, index) ^ sign)
    return length + 1 if sign and _trailing_zeros(bits) == length else length


def hash(words: int, bits: int) -> int:
    """A number that equal masks share."""
    total = 0
    for index in range(words):
        word = word_at(bits, index)
        total = (total * 0x1E3779B97F4A7C15 + (word ^ word >> 32)) & POSITIVE
    return total
