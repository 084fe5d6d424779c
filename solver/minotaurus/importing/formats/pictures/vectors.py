"""Other programs' PDF and SVG, painted as pixels so that they are read as any picture is."""

import io
import threading
from contextlib import closing
from xml.etree import ElementTree

import cv2
import numpy as np
from PIL import Image

from minotaurus.errors import InputError

_MOST_PAGES = 10
_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once."""


def painted_pdf(data: bytes, longest: int) -> Image.Image:
    """The first page that may have a maze, or else the first page, with `longest` pixels along its longer side."""
    import pypdfium2

    pages: list[Image.Image] = []
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            for number in range(min(len(document), _MOST_PAGES)):
                with closing(document[number]) as page, closing(page.render(longest / max(page.get_size()))) as bitmap:
                    pages.append(bitmap.to_pil().convert("RGB"))
                if _has_winding_lines(pages[-1]):
                    return pages[-1]
    except pypdfium2.PdfiumError:
        raise InputError("the PDF is damaged, cut off or locked by a password") from None
    return pages[0]


def painted_svg(data: bytes, longest: int) -> Image.Image:
    """The drawing without its text, with `longest` pixels along its longer side."""
    import resvg_py

    root = ElementTree.fromstring(data.lstrip())
    for element in root.iter():
        # resvg would paint any file on this computer that a link names.
        for name, target in list(element.attrib.items()):
            if name.endswith("href") and not target.startswith(("#", "data:image/")):
                del element.attrib[name]
    if root.tag == "svg":  # As copied out of a web page.
        root.set("xmlns", "http://www.w3.org/2000/svg")
    svg = ElementTree.tostring(root, encoding="unicode")
    png = resvg_py.svg_to_bytes(svg, width=longest, height=longest, dpi=96, skip_system_fonts=True)
    return Image.open(io.BytesIO(png), formats=["PNG"])


def _has_winding_lines(page: Image.Image) -> bool:
    """Whether some line is far larger than a letter, and far longer than a frame of its size."""
    ink = (np.asarray(page.convert("L")) < 200).astype(np.uint8)
    contours, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        _, _, width, height = cv2.boundingRect(contour)
        if min(width, height) > max(page.size) / 10 and cv2.arcLength(contour, True) > 4 * (width + height):
            return True
    return False
