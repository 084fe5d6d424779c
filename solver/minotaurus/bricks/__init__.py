"""Building a labyrinth with real bricks.

- `shapes` has the bricks' geometry, and `stock` the parts that someone owns. `shops` reads and writes lists of them.
- `tiling` covers spaces with the fewest extra bricks, by way of `patches`, `first_fit` and `tiling_model`.
- `parts` lists all that a board takes, and `recounting` keeps that list steady while the board is edited.
- `standing` is a labyrinth as it was built, and `rebuilding` turns it into another with the fewest moves.
- `steps` orders the `elements` of a board on a `building_site`, and `ldraw` writes them as a 3D model.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
