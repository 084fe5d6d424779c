# What this package offers to the editor. Each name is imported when it is first used.
from .building_site import Gap as Gap, Step as Step
from .elements import (
    AREA as AREA,
    EXTRA_SIGN as EXTRA_SIGN,
    START as START,
    Element as Element,
    bricks_of as bricks_of,
    markers_of as markers_of,
)
from .ldraw import ldraw_model as ldraw_model
from .parts import (
    COLUMNS as COLUMNS,
    TIME_LIMIT as TIME_LIMIT,
    PartsList as PartsList,
    baseplates as baseplates,
    last_space as last_space,
    list_parts as list_parts,
    marking_notes as marking_notes,
    same_after_half_turn as same_after_half_turn,
    studs_of as studs_of,
)
from .rebuilding import Rebuild as Rebuild
from .recounting import count_hedges as count_hedges
from .shapes import (
    CORNER as CORNER,
    STRAIGHT as STRAIGHT,
    STUDS as STUDS,
    Brick as Brick,
    bricks_from as bricks_from,
    connected_groups as connected_groups,
    half_turn as half_turn,
    printed_shape as printed_shape,
)
from .shops import (
    BrickList as BrickList,
    bricklink_xml as bricklink_xml,
    load_brick_list as load_brick_list,
    rebrickable_csv as rebrickable_csv,
)
from .standing import NOTHING_STANDING as NOTHING_STANDING, Standing as Standing, load_standing as load_standing
from .steps import INSIDE_A_FRAME as INSIDE_A_FRAME, Building as Building, plan_building as plan_building
from .stock import (
    ANY_COLOUR as ANY_COLOUR,
    BASEPLATES as BASEPLATES,
    BORDER as BORDER,
    BRICK_USES as BRICK_USES,
    HEDGES as HEDGES,
    HERO as HERO,
    MAX_BOXES as MAX_BOXES,
    MAX_COUNT as MAX_COUNT,
    MINOTAUR as MINOTAUR,
    OTHER as OTHER,
    PASSAGE as PASSAGE,
    SET_NUMBER as SET_NUMBER,
    SHELTER as SHELTER,
    TEMPLE as TEMPLE,
    WALLS as WALLS,
    Part as Part,
    Stock as Stock,
)
from .tiling import Tiling as Tiling
