"""Telling a picture's format from its first bytes, without the libraries that are slow to import."""

import re

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "AVIF": rb"....ftyp(?:....){0,8}avi[fs]",
    "HEIF": rb"....ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "PDF": rb"%PDF",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*(?=<)(?!.*<html).*<svg\b",
}


def picture_format(data: bytes) -> str:
    """The format's name, such as "PNG", or "" if the data is no picture."""
    start = data[:4000]
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, start, re.DOTALL)), "")
