"""How well photographs are read, on rendered ones. Run: python -m benchmarks.photographs [PICTURES [FIRST_SEED]]

Every other picture shows a game under way. The time is also given as a ratio to that of only opening the picture.
"""

import random
import sys
import time
from collections import Counter

from minotaurus.errors import InputError
from minotaurus.importing.corrections import figures_of
from minotaurus.importing.formats.pictures.opening import open_picture
from minotaurus.importing.importer import import_drawing
from minotaurus.importing.reading import read_mazes
from tests.solver import photos


def main(pictures=40, first_seed=3000):
    counts = Counter()
    for seed in range(first_seed, first_seed + pictures):
        lot = random.Random(seed)
        layout = photos.random_board(lot)
        heroes = {}
        minotaur = None
        if seed % 2:
            layout, heroes, minotaur = photos.random_game(lot, layout)
        picture = photos.built(seed, layout, heroes, minotaur, tilt=lot.uniform(0, 35))
        figures = {(at, team) for team, places in {**heroes, "minotaur": [minotaur]}.items() for at in places if at}
        counts.update(figures=len(figures), walls=len(layout.walls))
        start = time.process_time()
        open_picture(picture)
        opened = time.process_time()
        try:
            drawing = read_mazes(picture)[0]
        except InputError as error:
            print(f"{seed}: {error}")
            continue
        counts.update(opening=opened - start, reading=time.process_time() - opened)
        found = import_drawing(drawing, drawing.meanings).project.layout
        seen = set(figures_of(drawing.setup).items())
        wrong = set(found.spaces("#")) ^ set(layout.spaces("#"))
        counts.update(exact=found.rows == layout.rows, right_walls=len(found.walls & layout.walls))
        counts.update(right_figures=len(seen & figures), extra=len(seen - figures) + len(found.walls - layout.walls))
        counts.update(unsure=len(drawing.unsure), unmarked=len(wrong - set(drawing.unsure)))
        if found.rows != layout.rows or seen != figures or found.walls != layout.walls:
            print(f"{seed}:", *wrong, *(f"{team} {at}" for at, team in seen ^ figures), *found.walls ^ layout.walls)
    print(f"{counts['exact']} of {pictures} boards exact; {counts['unmarked']} wrong hedges were not marked as unsure")
    print(
        f"{counts['right_figures']} of {counts['figures']} figures, {counts['right_walls']} of {counts['walls']} walls"
    )
    print(f"{counts['extra']} pieces that were not there; {counts['unsure'] / pictures:.1f} unsure spaces a picture")
    print(
        f"{counts['reading'] / pictures:.2f} s a picture, {counts['reading'] / counts['opening']:.0f} times opening it"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
