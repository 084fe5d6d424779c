"""The design that travels inside a picture, a stencil or a map, so that it can be opened again."""

import base64
import re
import struct
import zlib

from minotaurus.errors import InputError
from minotaurus.files.project import Project
from minotaurus.files.text import MAX_FILE_BYTES, Text
from minotaurus.files.toml_reader import read_toml

_TAG = "minotaurus-design:"
_PAYLOAD = re.compile(_TAG.encode() + rb"([A-Za-z0-9+/=]*+)")
_END_OF_PNG_HEADER = 33


def payload(project: Project) -> str:
    """The name, the board and the house rules, in letters that are safe in any format.

    Comments, the description, the position, the game and the puzzle stay behind: any may be private, or a solution.
    """
    from minotaurus.files.toml_writer import new_toml  # tomlkit is slow to import, and reading does without it.

    design = new_toml(Project(layout=project.layout, name=project.name, rules=project.rules))
    return _TAG + base64.b64encode(zlib.compress(design.encode(errors="replace"), 9)).decode()


def embed_in_png(png: bytes, project: Project) -> bytes:
    chunk = b"tEXt" + b"Minotaurus\0" + payload(project).encode()
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_END_OF_PNG_HEADER] + framed + png[_END_OF_PNG_HEADER:]


def embed_in_svg(svg: str, project: Project) -> str:
    return re.sub(r"<svg\b[^>]*>", lambda root: f"{root[0]}\n<metadata>{payload(project)}</metadata>", svg, count=1)


def can_carry_design(start: bytes) -> bool:
    """By the first bytes of a file."""
    is_svg = start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in start[:2000]
    return is_svg or start.startswith((b"\x89PNG", b"%PDF"))


def carried_design(data: bytes) -> Project | None:
    """A title may look like a payload, but ours stands first in a PNG or an SVG, and last in a PDF."""
    if not can_carry_design(data) or not (found := _PAYLOAD.findall(data)):
        return None
    try:
        unpacking = zlib.decompressobj()
        design = unpacking.decompress(base64.b64decode(found[-data.startswith(b"%PDF")]), MAX_FILE_BYTES)
    except (ValueError, zlib.error):
        design = b""
    if not (design and unpacking.eof):
        raise InputError("the design that the file carries is damaged")
    return read_toml(Text.decode(design).content)
