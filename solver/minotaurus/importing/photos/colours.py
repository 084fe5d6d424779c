"""Which of the box's plastics each pixel of a photograph could show.

Shade and glare change a colour's brightness a great deal and its hue little, so plastics are told apart by hue. Only
black, grey and white, and a brick's top and its side, are told by brightness, against that of the hedges nearby.
"""

import cv2
import numpy as np

from minotaurus.importing.photos.views import BOARD, PIXELS_A_SPACE, VIEW_SIDE, Array, disc

GREEN = "green"
LIME = "lime"
GREY = "grey"
BLACK = "black"
WHITE = "white"
"""The other teams' plastics are named as the teams are, too."""

_HUES = {"yellow": (22, 55), LIME: (55, 98), GREEN: (98, 185), "blue": (195, 260), "red": (335, 382)}
"""In degrees, under white light."""
_SMALLEST_BOARD = 0.04
"""As a share of the picture."""


def board_outline(picture: Array) -> Array | None:
    """The points round the largest patch of green and lime, if that is large enough to be a board."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    if _is_green(smooth[::8, ::8]).mean() < _SMALLEST_BOARD / 20:
        return None
    is_green = _is_green(smooth)
    patches = cv2.morphologyEx(is_green.astype(np.uint8), cv2.MORPH_OPEN, disc(3))
    patches = cv2.morphologyEx(patches, cv2.MORPH_CLOSE, disc(5))
    outlines, _ = cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    largest = max(outlines, key=cv2.contourArea, default=None)
    if largest is None or cv2.contourArea(largest) < _SMALLEST_BOARD * patches.size:
        return None
    return largest


def _is_green(picture: Array) -> Array:
    hue, saturation, value = cv2.split(_hsv(picture))
    return np.asarray((hue > 56) & (hue < 180) & (saturation > 0.12) & (saturation * value > 12))


def has_the_box_colours(picture: Array) -> bool:
    """Whether there is much green, with lime, red, blue and yellow among it, as in any picture of a built board."""
    outline = board_outline(picture)
    if outline is None:
        return False
    is_within = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), cv2.convexHull(outline), (1,)) > 0
    hue, saturation, value = cv2.split(_hsv(picture))
    hues = hue[is_within & (saturation > 0.45) & (value > 50)]
    shares = {name: ((hues - low) % 360 < high - low).sum() / is_within.sum() for name, (low, high) in _HUES.items()}
    return bool(shares[GREEN] > 0.2 and shares[LIME] > 0.01 and min(shares.values()) > 0.0005)


class Colours:
    """For each plastic, how unlike it each pixel of a straightened view is: from 0 for like, to 1."""

    def __init__(self, view: Array) -> None:
        hue, saturation, value = cv2.split(_hsv(_under_white_light(view)))
        hue[hue < _HUES["yellow"][0]] += 360
        self.shows = {name: (hue >= low) & (hue < high) for name, (low, high) in _HUES.items()}
        """Whether each pixel has the plastic's colour."""

        # Glare leaves the baseplate only faintly green, and grey in the shade is faintly blue or brown.
        chroma = saturation * value
        is_plate = self.shows[GREEN] & (saturation > 0.07) & (chroma > 6)
        plate_saturation = _nearby_mean(saturation, is_plate, spaces=1.5)
        self.shows[GREEN] = is_plate & (saturation > 0.45 * plate_saturation)
        for name in LIME, "yellow", "blue", "red":
            self.shows[name] &= (saturation > 0.3) & (chroma > 18)
        is_neutral = ~np.any(list(self.shows.values()), axis=0) & ((saturation < 0.4) | (chroma < 35))

        is_lime = self.shows[LIME]
        self.is_overexposed = bool((is_lime & (view[..., 1] > 252)).sum() > 0.3 * is_lime.sum())
        """Whether the hedges are burnt out, so that yellow cannot be told from lime, nor white from grey."""
        is_lit = is_lime & (value >= 0.97 * _nearby_mean(value, is_lime, spaces=2))
        brightness = value / np.maximum(1, _nearby_mean(value, is_lit, spaces=2))
        self.brightness = brightness
        """As a share of that of the hedges' tops nearby."""
        self.shows[BLACK] = is_neutral & (brightness < 0.56)
        self.shows[GREY] = is_neutral & (brightness > 0.2) & (brightness < 1.06)
        self.shows[WHITE] = is_neutral & (brightness > 0.4)

        self.tops = {name: (~mask).astype(np.float32) for name, mask in self.shows.items()}
        self.sides = {name: unlike.copy() for name, unlike in self.tops.items()}
        # A side is darker than a top. The median takes the studs' small shadows off the tops.
        smooth = cv2.medianBlur(brightness, 5)[is_lime]
        self.tops[LIME][is_lime] = np.clip(2.5 * (0.92 - smooth), 0, 0.45)
        self.sides[LIME][is_lime] = np.clip(2 * (smooth - 0.85), 0, 0.25)
        # Where yellow blurs into green it looks lime.
        is_fringe = is_lime & (cv2.dilate(self.shows["yellow"].astype(np.uint8), disc(5)) > 0)
        for unlike in self.tops[GREEN], self.tops["yellow"], self.sides["yellow"]:
            unlike[is_fringe] = 0.2
        self.tops[GREY][self.shows[GREY] & (brightness < 0.65)] = 0.5
        self.tops[WHITE][self.shows[WHITE] & (brightness < 1.02)] = 0.5
        self.sides[WHITE][self.shows[WHITE] & (brightness < 1.02)] = 0.2
        # Glare lifts black to a dark grey.
        is_dim = self.shows[BLACK] & (brightness > 0.36)
        self.tops[BLACK][is_dim] = 0.25
        self.sides[BLACK][is_dim] = 0.25
        self.tops[GREEN][self.shows[BLACK] & (brightness < 0.1)] = 0.7  # It may be deep shadow.


def _hsv(picture: Array) -> Array:
    """Hue in degrees, saturation up to 1, and value up to 255."""
    return cv2.cvtColor(picture.astype(np.float32), cv2.COLOR_RGB2HSV)


def _under_white_light(view: Array) -> Array:
    """The view without the lamp's tint, which the palest things on the board show: the white and grey pieces."""
    pixels = view[BOARD, BOARD][::2, ::2].reshape(-1, 3)
    paleness = pixels.min(axis=1)
    tint = np.maximum(1, np.median(pixels[paleness >= np.percentile(paleness, 99.3)], axis=0))
    return np.asarray(view * np.clip(tint.mean() / tint, 0.75, 1.35), np.float32)


def _nearby_mean(values: Array, where: Array, spaces: float) -> Array:
    """At each pixel, the mean of the chosen values within a few spaces; far from any, the mean of them all."""
    overall = float(values[where].mean()) if where.any() else float(values.mean())
    small = VIEW_SIDE // 8
    weighted = cv2.merge([values * where, where.astype(np.float32)])
    reduced = cv2.resize(weighted, (small, small), interpolation=cv2.INTER_AREA)
    total, weight = cv2.split(cv2.GaussianBlur(reduced, (0, 0), spaces * PIXELS_A_SPACE / 8))
    return cv2.resize((total + 0.002 * overall) / (weight + 0.002), (VIEW_SIDE, VIEW_SIDE))
