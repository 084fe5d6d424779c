"""A stencil as one SVG in real millimetres. A cut-out has its closed cut paths on a layer of their own."""

from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontInfo, QPainter
from PySide6.QtSvg import QSvgGenerator

from minotaurus_editor.drawing.lettering import ensure_application, one_line
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.stencil.painting import cut_path, paint_legend, paint_lettering, paint_map
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, Stencil
from minotaurus_editor.drawing.stencil.printout import paint_coordinates
from minotaurus_editor.drawing.stencil.regions import PITCH, SIDE_STRIP

_SVG, _INKSCAPE = "http://www.w3.org/2000/svg", "http://www.inkscape.org/namespaces/inkscape"
_GAP, _LEGEND_WIDTH = 10.0, 190.0
# A red hairline is what laser cutters take for "cut".
_CUT_STYLE = {"fill": "none", "stroke": "#ff0000", "stroke-width": "0.1"}


def stencil_svg(stencil: Stencil) -> str:
    """The sheets stand one below the other."""
    ensure_application()
    is_map = stencil.options.kind == BUILD_MAP
    margin = SIDE_STRIP if is_map else 0
    origins, bottom = [], -_GAP
    for sheet in stencil.sheets:
        top = bottom + _GAP + margin
        origins.append(QPointF(margin - sheet.region.left * PITCH, top - sheet.region.top * PITCH))
        bottom = top + sheet.region.height * PITCH
    width = margin + max(sheet.region.width for sheet in stencil.sheets) * PITCH
    page = QRectF(0, 0, max(width + 1, _LEGEND_WIDTH), bottom + _GAP) if is_map else QRectF(0, 0, width, bottom)

    size = {"width": f"{page.width():g}mm", "height": f"{page.height():g}mm"}
    namespaces = {"xmlns": _SVG, "xmlns:inkscape": _INKSCAPE}
    svg = ElementTree.Element("svg", namespaces | size, viewBox=f"0 0 {page.width():g} {page.height():g}")
    ElementTree.SubElement(svg, "title").text = one_line(stencil.title)
    _add_layer(svg, "print", {}).extend(_printed(stencil, origins, page))
    if not is_map:
        cut = _add_layer(svg, "cut", _CUT_STYLE)
        for sheet, origin in zip(stencil.sheets, origins, strict=True):
            loops = cut_path(sheet.cutting).toSubpathPolygons() if sheet.cutting else []
            # Openings first: once its outer edge is cut, the piece can shift.
            for loop in reversed(loops):
                corners = [corner * PITCH + origin for corner in loop.toList()[:-1]]
                steps = " L ".join(f"{corner.x():.2f} {corner.y():.2f}" for corner in corners)
                ElementTree.SubElement(cut, "path", d=f"M {steps} Z")
    return ElementTree.tostring(svg, encoding="unicode", xml_declaration=False) + "\n"


def _add_layer(svg: ElementTree.Element, name: str, style: dict[str, str]) -> ElementTree.Element:
    return ElementTree.SubElement(svg, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name} | style)


def _printed(stencil: Stencil, origins: list[QPointF], page: QRectF) -> list[ElementTree.Element]:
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
            paint_legend(painter, QRectF(SIDE_STRIP, page.bottom() - 7, page.width() - SIDE_STRIP, 5), stencil)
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
