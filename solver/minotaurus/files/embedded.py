"""The design that travels inside a PNG, a PDF or an SVG that the Workshop writes, so that it can be opened again.

The design is TOML, packed with zlib and written in base64 after a tag. Pillow and pypdf are slow to import, so each is
imported where it is needed.
"""

import base64
import io
import re
import zlib
from typing import TYPE_CHECKING, Any

from minotaurus.errors import InputError
from minotaurus.files.project import Project
from minotaurus.files.text import MAX_FILE_BYTES
from minotaurus.files.toml_reader import read_toml
from minotaurus.files.toml_writer import new_toml

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_BYTES = 64 * 1024 * 1024

_TAG = "minotaurus-design:"
_PNG_START = b"\x89PNG"
_PNG_KEY = "Minotaurus"
_PDF_START = b"%PDF"
_PDF_KEY = "/Minotaurus"
_SVG_ROOT = re.compile(r"<svg\b[^>]*>")
_SVG_METADATA = re.compile(rb"metadata\b[^<>]{0,200}>\s*+(" + _TAG.encode() + rb"[^<]*+)")
_PLAIN_DESIGN = re.compile(_TAG.encode() + rb"[\w+/=]++")
_DAMAGED = "the design that the file carries is damaged"


def packed_design(project: Project, title: str, bricks: str = "") -> str:
    """The board and the house rules as a line of text, for an output that is headed `title`.

    The title takes the place of the labyrinth's name. Comments, the description, the position, the game and the puzzle
    stay behind too: any of them may be private, or give a solution away. An output that says which brick goes where
    passes its record of the `bricks`, which is packed after the design.
    """
    design = Project(layout=project.layout, rules=project.rules, name=title if project.name else "")
    toml = new_toml(design).encode(errors="replace")
    packed = zlib.compress(toml, 9)
    if bricks:
        packed += zlib.compress(bricks.encode())
    return _TAG + base64.b64encode(packed).decode()


def png_with_design(image: "Image", design: str) -> bytes:
    """The picture as a PNG file that carries a `packed_design`."""
    from PIL.PngImagePlugin import PngInfo

    texts = PngInfo()
    texts.add_text(_PNG_KEY, design)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=texts, compress_level=3)  # The usual 6 takes twice as long, for a tenth less.
    return file.getvalue()


def svg_with_design(svg: str, design: str) -> str:
    """The SVG with a `packed_design` as its metadata."""
    return _SVG_ROOT.sub(lambda root: f"{root[0]}\n<metadata>{design}</metadata>", svg, count=1)


def pdf_with_design(pdf: bytes, design: str | None, true_scale: bool = False) -> bytes:
    """A PDF of Qt's with a `packed_design` in its catalogue. `true_scale` asks viewers to print it at full size."""
    if design is None and not true_scale:
        return pdf
    # Pillow appends a new catalogue to the file. pypdf would copy every page, and takes ten times as long to import.
    from PIL.PdfParser import PdfDict, PdfName, PdfParser

    file = io.BytesIO(pdf)
    with PdfParser(f=file, mode="r+b") as document:
        catalogue: Any = PdfDict(document.root)
        if design is not None:
            catalogue[PdfName(_PDF_KEY.removeprefix("/"))] = design.encode()
        if true_scale:
            catalogue[PdfName("ViewerPreferences")] = PdfDict(PrintScaling=PdfName("None"))
        document.start_writing()
        document.write_obj(document.root_ref, catalogue)
        # Pillow's own trailer would come with a copy of the title, in which it spoils letters such as č.
        trailer = PdfDict({name: document.trailer_dict[name] for name in (b"Size", b"Root", b"Info")})
        trailer[b"Prev"] = document.last_xref_section_offset
        table_starts = document.xref_table.write(file)
        file.write(b"trailer\n%s\nstartxref\n%d\n%%%%EOF\n" % (bytes(trailer), table_starts))
    return file.getvalue()


def can_carry_design(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a PNG, a PDF or an SVG."""
    is_svg = start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in start[:2000]
    return is_svg or start.startswith((_PNG_START, _PDF_START))


def carried_design(data: bytes) -> Project | None:
    """The design that a file carries, or None if it has none. Raises `InputError` if the design is damaged."""
    if not can_carry_design(data):
        return None
    try:
        packed = _packed_design_in(data)
    except ImportError:  # That says nothing about the file.
        raise
    except Exception:  # Pillow and pypdf raise many kinds for a damaged file.
        if _PNG_KEY.encode() in data:
            raise InputError(_DAMAGED) from None
        return None
    return None if packed is None else read_toml(_unpacked(packed)[0])


def carried_bricks(data: bytes) -> str:
    """The record of bricks in a file that `carried_design` can read. Empty if the file has none."""
    packed = _packed_design_in(data) if can_carry_design(data) else None
    rest = _unpacked(packed)[1] if packed else b""
    return _inflated(rest)[0] if rest else ""


def carry_the_same(old: bytes, new: bytes) -> bool:
    """Whether two outputs plainly have the same packed design, which spares opening either."""
    designs = _PLAIN_DESIGN.findall(old)
    return len(designs) == 1 and designs == _PLAIN_DESIGN.findall(new)


def _packed_design_in(data: bytes) -> str | None:
    if data.startswith(_PNG_START):
        return _packed_design_in_png(data)
    if data.startswith(_PDF_START):
        return _packed_design_in_pdf(data)
    found = _SVG_METADATA.search(data)
    return found[1].decode() if found else None


def _packed_design_in_png(data: bytes) -> str | None:
    if _PNG_KEY.encode() not in data:
        return None
    from PIL import Image

    with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
        if _PNG_KEY not in image.info:
            image.load()  # A program that saved the picture anew may have put the text after the pixels.
        packed = image.info.get(_PNG_KEY)
    return None if packed is None else str(packed)


def _packed_design_in_pdf(data: bytes) -> str | None:
    # The key stands in plain letters, unless a program has packed the catalogue into a stream of objects.
    if _PDF_KEY.encode() not in data and b"/ObjStm" not in data:
        return None
    import logging

    from pypdf import PdfReader

    # Without a handler, pypdf's remarks on other programs' files would be printed among a command's output.
    logger = logging.getLogger("pypdf")
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())
    catalogue = PdfReader(io.BytesIO(data)).root_object
    return str(catalogue[_PDF_KEY]) if _PDF_KEY in catalogue else None


def _unpacked(packed: str) -> tuple[str, bytes]:
    """The design's TOML, and what is packed after it."""
    try:
        return _inflated(base64.b64decode(packed.removeprefix(_TAG)))
    except ValueError:
        raise InputError(_DAMAGED) from None


def _inflated(data: bytes) -> tuple[str, bytes]:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(data, MAX_FILE_BYTES).decode()
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if not unpacker.eof:
        raise InputError(_DAMAGED)
    return text, unpacker.unused_data
