"""Small helpers for messages."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """As in "1 turn" and "1,200 turns"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], word: str = "and") -> str:
    """As in "a, b and c"."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The end of a sentence that suggests the nearest known word; empty if none is near."""
    import difflib

    nearest = difflib.get_close_matches(word[:200].lower(), list(known), n=1, cutoff=likeness)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def shorten(text: str, most: int = 400) -> str:
    """A message may quote a user's value, which can be a megabyte long."""
    return text if len(text) <= most else f"{text[: most // 3]} ... {text[-most // 2 :]}"
