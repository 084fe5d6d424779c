"""Measures a PDF as a person with a ruler would. Lengths are in millimetres from the page's top left corner."""

import ctypes
import re
from dataclasses import dataclass
from functools import cached_property

import pypdfium2
from pypdfium2 import raw
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF

from minotaurus import Space
from minotaurus.board.spaces import column_name

MM_PER_POINT = 25.4 / 72


@dataclass
class Stroke:
    grey: int
    lines: list[list[tuple[float, float]]]


class PrintedPage:
    def __init__(self, page):
        self.page, self._text = page, page.get_textpage()
        self.width, self.height = (side * MM_PER_POINT for side in page.get_size())
        self.text = self._text.get_text_range()
        self.words = " ".join(self.text.split())

    @cached_property
    def corners(self):
        """The first and last space, as the page's label gives them."""
        return tuple(map(Space.parse, re.search(r"of \d+ · (\w+):(\w+)", self.words).groups()))

    @cached_property
    def spaces(self):
        first, last = self.corners
        return {Space(y, x) for y in range(first.row, last.row + 1) for x in range(first.column, last.column + 1)}

    @cached_property
    def strokes(self):
        found = []
        for path in self.page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
            fill, stroked = ctypes.c_int(), ctypes.c_int()
            raw.FPDFPath_GetDrawMode(path, fill, stroked)
            if stroked.value:
                channels = [ctypes.c_uint() for _ in "rgba"]
                raw.FPDFPageObj_GetStrokeColor(path, *channels)
                found.append(Stroke(channels[0].value, self._lines(path)))
        return found

    def _lines(self, path):
        lines, matrix = [], path.get_matrix()
        for index in range(raw.FPDFPath_CountSegments(path)):
            segment, x, y = raw.FPDFPath_GetPathSegment(path, index), ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                lines.append([])
            lines[-1].append(self._point(*matrix.on_point(x.value, y.value)))
        return lines

    def _point(self, x, y):
        return x * MM_PER_POINT, self.height - y * MM_PER_POINT

    @cached_property
    def cuts(self):
        """The closed black lines."""
        black = [line for stroke in self.strokes if stroke.grey == 0 for line in stroke.lines]
        return [line for line in black if len(line) > 4 and line[0] == line[-1]]

    @cached_property
    def rulers(self):
        """The lengths of the straight black lines of about 100 mm, across and down."""
        lines = [line for stroke in self.strokes if stroke.grey == 0 for line in stroke.lines if len(line) == 2]
        sizes = [(abs(end[0] - start[0]), abs(end[1] - start[1])) for start, end in lines]
        return [across for across, _ in sizes if 80 < across < 125], [down for _, down in sizes if 80 < down < 125]

    def letter_boxes(self):
        """Each letter's index in `text`, and two opposite corners."""
        for index, letter in enumerate(self.text):
            if not letter.isspace():
                left, bottom, right, top = self._text.get_charbox(index)
                yield index, self._point(left, top), self._point(right, bottom)

    @cached_property
    def origin(self):
        """Where A1's corner would be, to within a millimetre, going by the printed coordinates."""
        first, last = self.corners
        names = [*map(column_name, range(first.column, last.column + 1)), *range(first.row + 1, last.row + 2)]
        *_, match = re.finditer(r"\s*".join(f"({name})" for name in names), self.text)
        boxes = {index: corners for index, *corners in self.letter_boxes()}

        def middle(group, axis):
            return (boxes[match.start(group)][0][axis] + boxes[match.end(group) - 1][1][axis]) / 2

        return middle(1, 0) - 8 * first.column - 4, middle(len(names), 1) - 8 * last.row - 4

    def middle_of(self, space):
        return self.origin[0] + 8 * space.column + 4, self.origin[1] + 8 * space.row + 4

    @cached_property
    def is_paper(self):
        return inside_of(self.cuts)

    @property
    def may_be_scaled(self):
        return bool(raw.FPDF_VIEWERREF_GetPrintScaling(self.page.pdf))

    def ink_box(self):
        pixels = self.page.render(scale=2, grayscale=True).to_numpy().squeeze()
        rows, columns = (pixels < 250).nonzero()
        scale = MM_PER_POINT / 2
        return columns.min() * scale, rows.min() * scale, (columns.max() + 1) * scale, (rows.max() + 1) * scale


def inside_of(loops):
    """A test of whether a point is left when one cuts along the loops."""
    polygons = [QPolygonF([QPointF(*point) for point in loop]) for loop in loops]
    return lambda point: sum(each.containsPoint(QPointF(*point), Qt.FillRule.OddEvenFill) for each in polygons) % 2 == 1


def read_pdf(path):
    return [PrintedPage(page) for page in pypdfium2.PdfDocument(path.read_bytes())]
