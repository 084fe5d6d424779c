"""From a file's bytes to text and back, in whatever form an editor or a chat left it."""

import codecs
import re
from contextlib import suppress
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
# Letters and whatever else is not ASCII, but for the punctuation that stands among words.
_WORD = re.compile(
    r"(?:[A-Za-z]|[^\0-\x7f\xa0\xad\xb4\xd7\u2013\u2014\u2018\u2019\u201c-\u201e\u3000-\u3002«»·•…°©®™€]"
    r"|(?<=[a-z])[\u2014™](?=n\b|te))++"
)


def _one_of(*alphabets: str) -> str:
    """A word in one of these languages. None has five letters with accents in a row, or just three."""
    return rf"(?![^a-z]{{3}}$|.*[^a-z]{{5}})(?:{'|'.join(f'(?:[a-z]|{letters})+' for letters in alphabets)})"


_WESTERN = r"[¿¡£§]?(?:{}|[a-z]{{0,2}}[ºª]|[ck]?m[²³]|µm|x?[¼½¾])?".format(
    _one_of(
        "[àâçéëîïôü]|û(?!v)|œ(?=[uind])|è(?=[a-z]{1,3}e|s)|(?<!i)ê(?!$)|(?<=o)ù|ÿ(?=[a-z]?$)",
        "[äöüßéë]",
        "[áéíóúü]|ñ(?=[aeiouáéíóú])",
        "[áâàçéíóôú]|ã(?=[eimosz]|$)|(?<!i)ê|ê(?=n)|õ(?=e)",
        "[àéíïòóúüç]|è(?![aoukjíé]|i$)",
        "[àèéìòù]$",
        "[åé]|(?<![aiou])[æø](?!(?<=pø)[ei]|[ao])",
        "[åäöé]",
        "[àìòù](?!.*[jkqvwxyz])|(?<=.)è(?![uo]|.*[jkqvwxyz]|i$)",
        "[áðéíóúýþö]|(?<![aiou])[æø](?![aeoií])",
        "[äöü]|(?<!y)õ(?!$)|[šž](?=[aeiouäöü])|(?<=[aeiouäöü])[šž]",
        "[áéíóúýô]|[šž](?=[aeiouáéíóúýkpt])|(?<=[aeiouáéíóúý])[šž]",
    )
)
_CENTRAL = r"(?![^a-z]{2,4}$)(?=.*[aeiouyáéěíóöőúůüűýąęăâîäôrl]|.$)" + _one_of(
    "[ąćęłńóś]|(?<![b-df-hj-np-tv-x])[źż]|(?<=d)ź|(?<=[dlrw])ż",
    "[áčďéěíňóřťúůýäĺôŕ]|[šž](?![fsg])|ľ(?=[aouú])|(?<=[aeiouá])ľ",
    "[áéíóöőúüű]",
    "[čćđ]|[šž](?![fsg])",
    "[ăâîşţ]",
    "[äöüß]",
)
_CYRILLIC = r"(?=.$|.*[\u0430\u0435\u0438\u043e\u0443\u044b\u044d-\u0457])[\u0430-\u045f\u0491]+|\u2116"
_JAPANESE = r"(?:[a-z]{2,})?[\u2500-\u26ff\u3003-\u30ff\u4e00-\u9fff\uff01-\uff5e]{2,}[a-z]?|[\u2500-\u26ff]"
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1251": _CYRILLIC,
    "cp932": _JAPANESE,
    "mac_roman": _WESTERN,
}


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
        try:
            content, encoding = (data[len(mark) :].decode(_MARKS[mark]), _MARKS[mark]) if mark else _decoded(data)
        except UnicodeDecodeError:
            damage = f"the {_MARKS[mark].upper()} text is damaged or cut off" if mark else _not_text(data)
            raise InputError(damage) from None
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
            if self.encoding not in _CODE_PAGES or _decoded(data)[0] == content:
                return data
        except UnicodeEncodeError:
            pass
        # The code page cannot hold the text, or would be taken for another when it is next read.
        return content.encode("utf-8", "replace")


def tidy(content: str) -> str:
    """Without what copying and pasting adds. Every line keeps its number."""
    content = _CODE_FENCE.sub("", re.sub(r"\r\r?\n|\r", "\n", content))
    return _ODD_BLANKS.sub(lambda found: found[0].translate({0xA0: " ", 0x200B: None, 0xFEFF: None}), content)


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 1 MB")


def _decoded(data: bytes) -> tuple[str, str]:
    """The text and its encoding, where no mark names one."""
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(data) // 4:
            return data.decode(encoding), encoding
    with suppress(UnicodeDecodeError):
        return data.decode(), "utf-8"
    encoding = _code_page(data)
    return data.decode(encoding), encoding


def _code_page(data: bytes) -> str:
    """Windows-1252, unless another makes better words.

    A maze's title is too short for charset-normalizer alone, which takes "Café" for Czech. So it only breaks ties.
    """
    flaws = {}
    for page, spelling in _CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            words = {word for word in _WORD.findall(data.decode(page)) if not word.isascii()}
            flaws[page] = sum(not _could_be_word(word, spelling) for word in sorted(words)[:500])
            if not flaws.get("cp1252", True):
                break
    best = [page for page in flaws if flaws[page] == min(flaws.values())]
    if "cp1252" not in best and "mac_roman" in best and b"\r" in data and b"\n" not in data:
        return "mac_roman"
    if len(best) == 1 or best[0] == "cp1252":
        return best[0]
    from charset_normalizer import from_bytes

    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())
    match = from_bytes(sample, cp_isolation=best).best()
    return match.encoding if match and match.encoding in best else best[0]


def _could_be_word(word: str, spelling: str) -> bool:
    if len(set(word)) == 1 and spelling == _WESTERN and word != "\u02c6":  # A sign of a drawing, or a word such as "à".
        return True
    cased = word.isupper() or not any(map(str.isupper, word[1:])) or re.match(".+[a-z][A-Z]", word)
    return bool((cased or spelling == _JAPANESE) and re.fullmatch(spelling, word[:100].lower()))


def _not_text(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "this is a spreadsheet, a document or an archive, not text; save the grid as CSV or plain text"
    if b"\x1b[" in data and b"\0" not in data:
        return "the text has a terminal's colour codes in it; save it as plain text"
    return "this is a binary file, not text"
