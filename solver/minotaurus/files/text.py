"""From a file's bytes to text and back, in whatever form an editor or a chat left it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from minotaurus.errors import InputError

MAX_FILE_BYTES = 1024 * 1024

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp932")

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LINE_END = re.compile(r"\r\r?\n|\r")
_CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_BLANK = r"[ \t\xa0\u200b\ufeff]"
_START_OF_LINE = rf"^{_BLANK}*+(?:[\w.]++{_BLANK}*+={_BLANK}*+)?"
"""The indent, and `key = ` if that follows."""
_END_OF_LINE = rf"(?<=[\]\"\w,]){_BLANK}++$"
_OUTSIDE_VALUES = f"(?m){_START_OF_LINE}|{_END_OF_LINE}"
_PLAIN_BLANKS = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None})


@dataclass(frozen=True)
class Text:
    """A file's text, with plain newlines, and the encoding and line ending that the file had."""

    content: str
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Read a file's bytes. Raises `InputError` if they are too many, empty, damaged or not text."""
        if len(data) > MAX_FILE_BYTES:
            raise InputError("the file is larger than the limit of 1 MB")
        encoding = _encoding_of(data)
        if encoding is None:
            raise InputError(_why_not_text(data))
        try:
            content = data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(f"the {encoding.upper()} text is damaged or cut off") from None
        if _CONTROL_CHARACTER.search(content):
            raise InputError(_why_not_text(data))
        tidied = tidy(content)
        if not tidied.strip():
            raise InputError("the file is empty")
        return cls(tidied, encoding, newline="\r\n" if "\r\n" in content else "\n")

    def encode(self) -> bytes:
        """The bytes to write: in the file's own encoding if they will read back the same, and otherwise in UTF-8."""
        content = self.content.replace("\n", self.newline)
        if self.encoding in _UNICODE:
            return content.encode(self.encoding, "replace")
        with suppress(UnicodeEncodeError):
            data = content.encode(self.encoding)
            if _encoding_of(data) == self.encoding:
                return data
        return content.encode("utf-8", "replace")


def tidy(content: str) -> str:
    """Remove what copying and pasting adds: code fences, and odd blanks round values. Every line keeps its number."""
    content = _LINE_END.sub("\n", content)
    if "```" in content:
        content = _CODE_FENCE.sub("", content)
    if not any(chr(blank) in content for blank in _PLAIN_BLANKS):
        return content
    return re.sub(_OUTSIDE_VALUES, lambda found: found[0].translate(_PLAIN_BLANKS), content)


def _encoding_of(data: bytes) -> str | None:
    """The name of a codec, or None for bytes that are not text."""
    # Nearly every file is UTF-8, which proves itself by decoding, and chardet is slow to start.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return "utf-8-sig" if data.decode().startswith("\ufeff") else "utf-8"
    import chardet

    candidates = (*_UNICODE, *_CODE_PAGES)
    return chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=candidates, compat_names=False)["encoding"]


def _why_not_text(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "this is a spreadsheet, a document or an archive, not text; save the grid as CSV or plain text"
    if b"\x1b[" in data and b"\0" not in data:
        return "the text has a terminal's colour codes in it; save it as plain text"
    return "this is a binary file, not text"
