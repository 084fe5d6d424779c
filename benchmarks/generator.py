"""How long the generator takes, against its defaults. Run: python -m benchmarks.generator [SHEET.png]

With a path, it also draws the twelve default labyrinths on one sheet.
"""

import sys
import time
from statistics import median

from PySide6.QtGui import QColor, QImage, QPainter

import minotaurus
from minotaurus_editor.drawing.board.position import board_image
from minotaurus_editor.drawing.lettering import ensure_application

CASES = [
    ("32 x 32", 12, {}),
    ("16 x 16", 3, {"size": 16}),
    ("no symmetry", 2, {"symmetry": "none"}),
    ("route of 36", 2, {"route": 36}),
    ("route of 200", 1, {"route": 200}),
    ("64 x 64", 1, {"size": 64}),
]
TILE = 440


def attempt(seed, options):
    started = time.process_time()
    try:
        layout = minotaurus.generate(seed, **options)
    except minotaurus.ConflictError:
        layout = None
    return layout, time.process_time() - started


def draw_sheet(layouts, path):
    ensure_application()
    sheet = QImage(4 * TILE, 3 * TILE, QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    with QPainter(sheet) as painter:
        for index, layout in enumerate(layouts):
            painter.drawImage(index % 4 * TILE, index // 4 * TILE, board_image(layout, TILE))
    sheet.save(path)


def main():
    print(f"{'options':<14}{'found':>9}{'median s':>10}{'most s':>8}{'ratio':>7}   (CPU time)")
    baseline = None
    for name, seeds, options in CASES:
        layouts, seconds = zip(*(attempt(seed, options) for seed in range(seeds)), strict=True)
        baseline = baseline or median(seconds)
        found = f"{sum(layout is not None for layout in layouts)} of {seeds}"
        print(f"{name:<14}{found:>9}{median(seconds):>10.1f}{max(seconds):>8.1f}{median(seconds) / baseline:>7.1f}")
        if not options and sys.argv[1:]:
            draw_sheet(layouts, sys.argv[1])


if __name__ == "__main__":
    main()
