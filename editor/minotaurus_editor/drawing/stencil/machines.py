"""A stencil as SVG or DXF in real millimetres, for drawing programs and cutting machines."""

import io
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontInfo, QPainter
from PySide6.QtSvg import QSvgGenerator

from minotaurus_editor.drawing.lettering import TOP_LEFT, ensure_application, one_line, paint_fitted
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.stencil.cut_out_painting import cut_path, paint_lettering
from minotaurus_editor.drawing.stencil.map_painting import paint_legend, paint_map
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, REMARK_SIZE, Stencil, text_height
from minotaurus_editor.drawing.stencil.printout import paint_coordinates
from minotaurus_editor.drawing.stencil.regions import PITCH, SIDE_STRIP

_SVG = "http://www.w3.org/2000/svg"
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_GAP = 10.0
_LEGEND_WIDTH = 190.0
# A red hairline is what laser cutters take for "cut".
_CUT_STYLE = {"fill": "none", "stroke": "#ff0000", "stroke-width": "0.1"}
CHECK_SQUARE = 20.0

Loop = list[tuple[float, float]]


def stencil_svg(stencil: Stencil) -> str:
    """The text of an SVG with all that is printed on one layer, and a cut-out's closed cuts on another."""
    ensure_application()
    origins, used = _stacked(stencil)
    page = QRectF(used)
    if stencil.options.kind == BUILD_MAP:
        page.setWidth(max(used.width() + 1, _LEGEND_WIDTH))
        page.setHeight(used.height() + _GAP + text_height(stencil.remarks, page.width() - SIDE_STRIP, REMARK_SIZE))
    svg = _root(page.width(), page.height(), {"xmlns:inkscape": _INKSCAPE})
    ElementTree.SubElement(svg, "title").text = one_line(stencil.title)
    _add_layer(svg, "print", {}).extend(_printed(stencil, origins, page, used.bottom()))
    if stencil.options.kind != BUILD_MAP:
        cut = _add_layer(svg, "cut", _CUT_STYLE)
        for loop in _cuts(stencil):
            ElementTree.SubElement(cut, "path", d=_path_data(loop))
    return _as_text(svg)


def cut_only_svg(stencil: Stencil) -> str:
    """The text of an SVG with only the cuts.

    They are one path, so that a cutter's software cannot scatter the openings. A square shows whether it has rescaled
    them.
    """
    _, used = _stacked(stencil)
    top = used.height() + _GAP / 2
    side = f"{CHECK_SQUARE:g}"
    svg = _root(max(used.width(), CHECK_SQUARE + 1), top + CHECK_SQUARE + 0.5, {})
    group = ElementTree.SubElement(svg, "g", {"id": "cut", "fill-rule": "evenodd"} | _CUT_STYLE)
    ElementTree.SubElement(group, "path", d=" ".join(map(_path_data, _cuts(stencil))))
    ElementTree.SubElement(group, "rect", id=f"square-{side}mm", x="0.4", y=f"{top:g}", width=side, height=side)
    return _as_text(svg)


def stencil_dxf(stencil: Stencil) -> str:
    """The text of a DXF with a closed polyline for each cut. Unlike SVG, DXF has its origin at the bottom."""
    from ezdxf import units
    from ezdxf.filemanagement import new

    drawing = new("R2000", units=units.MM)
    height = _stacked(stencil)[1].height()
    drawing.layers.add("CUT", color=1)
    for loop in _cuts(stencil):
        corners = [(x, round(height - y, 2)) for x, y in loop]
        drawing.modelspace().add_lwpolyline(corners, close=True, dxfattribs={"layer": "CUT"})
    text = io.StringIO()
    drawing.write(text)
    return text.getvalue()


def _stacked(stencil: Stencil) -> tuple[list[QPointF], QRectF]:
    """The sheets stand one below the other. Gives where A1 would be for each, and the room that they take."""
    margin = SIDE_STRIP if stencil.options.kind == BUILD_MAP else 0
    origins = []
    bottom = -_GAP
    for sheet in stencil.sheets:
        top = bottom + _GAP + margin
        origins.append(QPointF(margin - sheet.region.left * PITCH, top - sheet.region.top * PITCH))
        bottom = top + sheet.region.height * PITCH
    return origins, QRectF(0, 0, margin + max(sheet.region.width for sheet in stencil.sheets) * PITCH, bottom)


def _cuts(stencil: Stencil) -> list[Loop]:
    """Openings first: once its outer edge is cut, a piece can shift."""
    return [
        [(round(at.x() * PITCH + origin.x(), 2), round(at.y() * PITCH + origin.y(), 2)) for at in loop.toList()[:-1]]
        for sheet, origin in zip(stencil.sheets, _stacked(stencil)[0], strict=True)
        if sheet.cutting
        for loop in reversed(cut_path(sheet.cutting).toSubpathPolygons())
    ]


def _path_data(loop: Loop) -> str:
    return f"M {' L '.join(f'{x:.2f} {y:.2f}' for x, y in loop)} Z"


def _root(width: float, height: float, namespaces: dict[str, str]) -> ElementTree.Element:
    size = {"width": f"{width:g}mm", "height": f"{height:g}mm", "viewBox": f"0 0 {width:g} {height:g}"}
    return ElementTree.Element("svg", {"xmlns": _SVG} | namespaces | size)


def _as_text(svg: ElementTree.Element) -> str:
    return ElementTree.tostring(svg, encoding="unicode", xml_declaration=False) + "\n"


def _add_layer(svg: ElementTree.Element, name: str, style: dict[str, str]) -> ElementTree.Element:
    return ElementTree.SubElement(svg, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name} | style)


def _printed(stencil: Stencil, origins: list[QPointF], page: QRectF, foot: float) -> list[ElementTree.Element]:
    """The SVG elements of all that is printed, as Qt draws them. The legend goes below `foot`."""
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(round(page.width()), round(page.height())))
    with QPainter(generator) as painter:
        for sheet, origin in zip(stencil.sheets, origins, strict=True):
            with saved(painter, origin, PITCH):
                if sheet.cutting:
                    paint_lettering(painter, stencil, sheet, sheet.cutting)
                else:
                    paint_map(painter, stencil, sheet)
                    paint_coordinates(painter, sheet)
        if stencil.options.kind == BUILD_MAP:
            paint_legend(painter, QRectF(SIDE_STRIP, foot + 3, page.width() - SIDE_STRIP, 5), stencil)
            if stencil.remarks:
                below = QRectF(QPointF(SIDE_STRIP, foot + _GAP), page.bottomRight())
                paint_fitted(painter, below, "\n".join(stencil.remarks), REMARK_SIZE, TOP_LEFT, wrap=True)
    drawn = ElementTree.fromstring(bytes(buffer.data().data()))
    # Qt writes its own alias for the font, which other programs do not know.
    family = f"'{QFontInfo(QFont()).family()}', sans-serif"
    for element in drawn.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        if "font-family" in element.attrib:
            element.set("font-family", family)
    for group in list(drawn.iter("g")):
        # Qt opens a group for every change of pen, and most stay empty.
        group[:] = [child for child in group if child.tag != "g" or len(child)]
    return [element for element in drawn if element.tag not in ("title", "desc")]
