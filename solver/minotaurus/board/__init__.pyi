# What this package offers to the editor. Each name is imported when it is first used.
from .bitboard import rising_bits as rising_bits
from .layout import (
    AREA as AREA,
    BASEPLATE_SIDE as BASEPLATE_SIDE,
    BLOCK as BLOCK,
    GREEN as GREEN,
    HEDGE as HEDGE,
    MAX_SIDE as MAX_SIDE,
    MIN_SIDE as MIN_SIDE,
    OFF_BOARD as OFF_BOARD,
    TEMPLE as TEMPLE,
    Layout as Layout,
    changed_spaces as changed_spaces,
    terrain_name as terrain_name,
)
from .spaces import (
    TEAMS as TEAMS,
    Passage as Passage,
    Space as Space,
    Wall as Wall,
    column_name as column_name,
    parse_team as parse_team,
)
