"""From a picture file to plain RGB pixels of a size that is quick to work on."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from minotaurus.errors import InputError
from minotaurus.importing.formats.pictures.vectors import painted_pdf, painted_svg
from minotaurus.importing.formats.signatures import picture_format

MAX_PIXELS = 64_000_000
MAX_PIXELS_A_SIDE = 30_000
WORKING_SIDE = 1400


def open_picture(data: bytes, longest: int = WORKING_SIDE) -> tuple[Image.Image, tuple[int, int]]:
    """The picture, upright, opaque and reduced to `longest` pixels a side; and its full size. Raises `InputError`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image, reduction = _decoded(data, longest)
    except Image.DecompressionBombError:
        limits = f"{MAX_PIXELS // 10**6} million pixels, and {MAX_PIXELS_A_SIDE:,} a side"
        raise InputError(f"the picture is beyond the limit of {limits}") from None
    except (InputError, ImportError):  # A decoder that cannot be loaded says nothing about the picture.
        raise
    except Exception:  # The decoders raise many kinds.
        raise InputError("the picture is damaged or cut off") from None
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, _backdrop_for(image)), image)
    return image.convert("RGB"), (round(image.width * reduction), round(image.height * reduction))


def _opened(data: bytes) -> Image.Image:
    kind = picture_format(data)
    if kind == "PDF":
        return painted_pdf(data, WORKING_SIDE)
    if kind == "SVG":
        return painted_svg(data, WORKING_SIDE)
    if kind == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener()
    return Image.open(io.BytesIO(data), formats=[kind])


def _decoded(data: bytes, longest: int) -> tuple[Image.Image, float]:
    """The reduced picture, and how many times larger the file's is."""
    image = _opened(data)
    full_side = max(image.size)
    if image.width * image.height > MAX_PIXELS or full_side > MAX_PIXELS_A_SIDE:
        raise Image.DecompressionBombError
    image.draft("RGB", (longest, longest))  # A JPEG can be reduced as it is decoded.
    if image.mode.startswith("I"):  # 16 bits of grey.
        image = image.convert("I").point(lambda level: level / 257)
    if image.has_transparency_data:
        mode = "RGBA"
    elif image.mode in ("1", "I", "L"):
        mode = "L"
    else:
        mode = "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((longest, longest), Image.Resampling.BOX, reducing_gap=None)
    return ImageOps.exif_transpose(image) or image, full_side / max(image.size)


def _backdrop_for(image: Image.Image) -> str:
    """White, unless all that is drawn on the transparent picture is light."""
    levels = np.asarray(image.convert("LA"), float)
    grey = levels[..., 0]
    opacity = levels[..., 1]
    drawn = grey[opacity > 127]
    is_light = (grey * opacity).sum() > 200 * opacity.sum() and drawn.size > 0 and drawn.min() > 128
    return "black" if is_light else "white"
