"""From a file's bytes to text and back, in whatever form an editor or a chat left it."""

import codecs
import re
from dataclasses import dataclass
from typing import Self

from minotaurus.errors import InputError

MAX_FILE_BYTES = 1024 * 1024

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_BLANKS = r"[ \t\xa0\u200b\ufeff]"
_ODD_BLANKS = re.compile(rf"^{_BLANKS}*+(?:[\w.]++{_BLANKS}*+={_BLANKS}*+)?|(?<=[\]\"\w,]){_BLANKS}++$", re.MULTILINE)


@dataclass(frozen=True)
class Text:
    """`content` has plain newlines; the other fields say how the file had it."""

    content: str
    mark: bytes = b""
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def decode(cls, data: bytes) -> Self:
        check_size(data)
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        for encoding in [_MARKS[mark]] if mark else _unmarked_encodings(data):
            try:
                content = data[len(mark) :].decode(encoding)
                break
            except UnicodeDecodeError:
                continue
        else:
            raise InputError(f"the {encoding.upper()} text is damaged or cut off" if mark else _not_text(data))
        if _CONTROL.search(content):
            raise InputError(_not_text(data))
        newline = "\r\n" if "\r\n" in content else "\n"
        content = tidy(content)
        if not content.strip():
            raise InputError("the file is empty")
        return cls(content, mark, encoding, newline)

    def encode(self) -> bytes:
        content = self.content.replace("\n", self.newline)
        try:
            data = self.mark + content.encode(self.encoding)
            if self.encoding != "cp1252" or data.decode("utf-8", "replace") != data.decode("utf-8", "ignore"):
                return data
        except UnicodeEncodeError:
            pass
        # Windows-1252 cannot hold the text, or would be taken for UTF-8 when it is next read.
        return content.encode("utf-8", "replace")


def tidy(content: str) -> str:
    """Without what copying and pasting adds. Every line keeps its number."""
    content = _CODE_FENCE.sub("", re.sub(r"\r\r?\n|\r", "\n", content))
    return _ODD_BLANKS.sub(lambda found: found[0].translate({0xA0: " ", 0x200B: None, 0xFEFF: None}), content)


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 1 MB")


def _unmarked_encodings(data: bytes) -> list[str]:
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(data) // 4:
            return [encoding]
    return ["utf-8", "cp1252"]


def _not_text(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "this is a spreadsheet, a document or an archive, not text; save the grid as CSV or plain text"
    if b"\x1b[" in data and b"\0" not in data:
        return "the text has a terminal's colour codes in it; save it as plain text"
    return "this is a binary file, not text"
