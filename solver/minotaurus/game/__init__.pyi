# What this package offers to the editor. Each name is imported when it is first used.
from .corrections import miscounted_turn as miscounted_turn
from .history import Entry as Entry, entries_of as entries_of, entry_of as entry_of, turn_numbers as turn_numbers
from .moves import (
    IN_TEMPLE as IN_TEMPLE,
    PASS as PASS,
    SPARE as SPARE,
    START as START,
    Correction as Correction,
    Move as Move,
    Origin as Origin,
    Turn as Turn,
)
from .options import Options as Options
from .position import ALL_AT_START as ALL_AT_START, Position as Position, parse_players as parse_players
from .question import (
    BEST as BEST,
    CAPTURE as CAPTURE,
    HELPING as HELPING,
    WIN as WIN,
    Question as Question,
    check_turns as check_turns,
    parse_choice as parse_choice,
)
from .readings import Reading as Reading, read_move as read_move, steps_due as steps_due
from .rolls import (
    FACES as FACES,
    HERO_STEPS as HERO_STEPS,
    JUMP as JUMP,
    MAX_ROLLS as MAX_ROLLS,
    MINOTAUR as MINOTAUR,
    SKIP as SKIP,
    UNKNOWN as UNKNOWN,
    WALL as WALL,
    a_face as a_face,
    parse_roll as parse_roll,
    parse_rolls as parse_rolls,
)
from .rules import (
    HEROES_PER_TEAM as HEROES_PER_TEAM,
    MAX_MINOTAUR_STEPS as MAX_MINOTAUR_STEPS,
    MAX_MINOTAURS as MAX_MINOTAURS,
    STANDARD_DIE as STANDARD_DIE,
    VARIANTS as VARIANTS,
    Rules as Rules,
)
