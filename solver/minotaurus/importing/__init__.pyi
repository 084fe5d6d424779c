# What this package offers to the editor. Each name is imported when it is first used.
from .additions import ADDITIONS as ADDITIONS
from .corrections import corrected as corrected, figures_of as figures_of
from .drawing import (
    MAX_CELL_WIDTH as MAX_CELL_WIDTH,
    MAX_SPACES as MAX_SPACES,
    MEANINGS as MEANINGS,
    Drawing as Drawing,
    Framing as Framing,
    Point as Point,
    sign_name as sign_name,
)
from .formats.pictures.opening import open_picture as open_picture
from .formats.tiled import is_tiled as is_tiled
from .importer import (
    FIT as FIT,
    MAX_CORRIDOR as MAX_CORRIDOR,
    OFFERS as OFFERS,
    REPAIR as REPAIR,
    find_maze as find_maze,
    import_drawing as import_drawing,
    parse_additions as parse_additions,
)
from .legend import parse_meaning as parse_meaning
from .photos.sheet import sheet_layout as sheet_layout, sheet_marks as sheet_marks
from .reading import is_picture as is_picture, may_hold_maze as may_hold_maze, read_mazes as read_mazes
from .scaling import needs_fitting as needs_fitting
