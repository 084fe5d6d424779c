"""Turning somebody's maze into a labyrinth.

`importer` has the steps in order. `reading` hands the file to its reader in `formats`, which gives a `Drawing`: a grid
of the maze's own signs. `guessing` says what those signs most likely mean, and `legend` makes a layout of them.
`scaling` and `additions` then make a board for the game of it. A picture goes to `photos` first, which reads built
boards and freehand drawings, and `corrections` is what the user's clicks do to a reading.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
