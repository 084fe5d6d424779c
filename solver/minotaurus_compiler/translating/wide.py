"""The operations of Python's integers on wide masks, as loops over words in memory. `vectors` has the same names.

This is written in the dialect, and never runs as it is. A mask is given by its address, and is `words` long. A result
that is a mask is put at `target`. The loops hold no checks, so that LLVM can turn them into vector instructions.
"""

from minotaurus_compiler.errors import Reason
from minotaurus_compiler.translating.library import (
    POSITIVE,
    length_of_word,
    ones_in_word,
    put_word,
    shifted_down,
    shifted_up,
    word_at,
)


def _fill(target: int, start: int, stop: int, word: int) -> None:
    for index in range(start, stop):
        put_word(target, index, word)


def _sign(words: int, bits: int) -> int:
    """What all the words above the mask would be: 0 or -1."""
    return word_at(bits, words - 1) >> 63


def and_(target: int, words: int, one: int, other: int) -> None:
    """`one & other`."""
    for index in range(words):
        put_word(target, index, word_at(one, index) & word_at(other, index))


def or_(target: int, words: int, one: int, other: int) -> None:
    """`one | other`."""
    for index in range(words):
        put_word(target, index, word_at(one, index) | word_at(other, index))


def xor(target: int, words: int, one: int, other: int) -> None:
    """`one ^ other`."""
    for index in range(words):
        put_word(target, index, word_at(one, index) ^ word_at(other, index))


def invert(target: int, words: int, bits: int) -> None:
    """`~bits`."""
    for index in range(words):
        put_word(target, index, ~word_at(bits, index))


def is_nonzero(words: int, bits: int) -> bool:
    """`bool(bits)`."""
    joined = 0
    for index in range(words):
        joined |= word_at(bits, index)
    return joined != 0


def from_number(target: int, words: int, number: int) -> None:
    """The mask that equals a number of one word."""
    _fill(target, 0, words, number >> 63)
    put_word(target, 0, number)


def one_bit(target: int, words: int, number: int) -> None:
    """`1 << number`, which the caller has found to fit."""
    _fill(target, 0, words, 0)
    put_word(target, number >> 6, shifted_up(1, 0, number))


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


def shl(target: int, words: int, bits: int, count: int) -> None:
    """`bits << count`."""
    whole = min(count >> 6, words)
    _fill(target, 0, whole, 0)
    kept = words - whole
    if not kept:
        assert not is_nonzero(words, bits), Reason.WIDTH
        return
    sign = _sign(words, bits)
    lost = word_at(bits, kept - 1) >> (63 - (count & 63)) ^ sign
    for index in range(kept, words):
        lost |= word_at(bits, index) ^ sign
    assert not lost, Reason.WIDTH
    put_word(target, whole, shifted_up(word_at(bits, 0), 0, count))
    rest = target + 8 * (whole + 1)
    above = bits + 8
    for index in range(kept - 1):
        put_word(rest, index, shifted_up(word_at(above, index), word_at(bits, index), count))


def ashr(target: int, words: int, bits: int, count: int) -> None:
    """`bits >> count`."""
    whole = min(count >> 6, words)
    kept = words - whole
    sign = _sign(words, bits)
    _fill(target, kept, words, sign)
    if not kept:
        return
    first = bits + 8 * whole
    above = first + 8
    for index in range(kept - 1):
        put_word(target, index, shifted_down(word_at(above, index), word_at(first, index), count))
    put_word(target, kept - 1, shifted_down(sign, word_at(bits, words - 1), count))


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
