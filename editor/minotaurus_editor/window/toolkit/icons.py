"""Icons: line drawings from the resources in the theme's colour, and small pictures made by the painter."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from minotaurus_editor.drawing.board.figures import paint_die
from minotaurus_editor.drawing.shapes import paint_mark, pen, saved
from minotaurus_editor.drawing.style import TEAM_COLOURS, darker, ink_on
from minotaurus_editor.window.toolkit import theme

SIZE = 20


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """An icon from resources/icons that follows the theme."""
    target.setProperty("icon_name", name)
    target.setIcon(line_icon(name, theme.current().text))


def refresh(window: QWidget) -> None:
    """Redraw a window's icons, after a change of theme."""
    targets: list[QAction | QAbstractButton] = [*window.findChildren(QAction), *window.findChildren(QAbstractButton)]
    for target in targets:
        if name := target.property("icon_name"):
            set_icon(target, name)


@cache
def line_icon(name: str, colour: str, side: int = SIZE) -> QIcon:
    """A drawing from resources/icons, in a colour."""
    drawing = (theme.RESOURCES / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))
    icon = painted_icon(lambda painter: renderer.render(painter, QRectF(0, 0, 1, 1)), side)

    def paint_faintly(painter: QPainter) -> None:
        painter.setOpacity(0.3)
        renderer.render(painter, QRectF(0, 0, 1, 1))

    icon.addPixmap(_picture(paint_faintly, 2 * side), QIcon.Mode.Disabled)
    return icon


@cache
def team_icon(team: str) -> QIcon:
    """The team's mark on its colour."""

    def paint(painter: QPainter) -> None:
        colour = TEAM_COLOURS[team]
        painter.setPen(pen(darker(colour, 0.4), 0.05))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(0.08, 0.08, 0.84, 0.84), 0.2, 0.2)
        paint_mark(painter, team, QPointF(0.5, 0.5), 0.24, ink_on(colour))

    return painted_icon(paint)


@cache
def die_icon(roll: str) -> QIcon:
    """A picture of a face of the die."""
    return painted_icon(lambda painter: paint_die(painter, QRectF(0, 0, 1, 1), roll), 32)


def painted_icon(paint: Callable[[QPainter], object], side: int = SIZE) -> QIcon:
    """An icon that is sharp on every screen. `paint` draws it in the square from (0, 0) to (1, 1)."""
    icon = QIcon()
    for density in {screen.devicePixelRatio() for screen in QGuiApplication.screens()} | {2}:
        icon.addPixmap(_picture(paint, round(side * density)))
    return icon


def _picture(paint: Callable[[QPainter], object], side: int) -> QPixmap:
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter, saved(painter, scale=side):
        paint(painter)
    return picture
