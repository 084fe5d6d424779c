# What this package offers to the editor. Each name is imported when it is first used.
from .commentary import Remark as Remark
from .naming import which_piece as which_piece
from .places import place_of as place_of, without_coordinates as without_coordinates
from .prompts import instruction as instruction, why_no_move as why_no_move
from .reasons import (
    move_to_make as move_to_make,
    turn_at_the_table as turn_at_the_table,
    turn_in_brief as turn_in_brief,
    turn_in_words as turn_in_words,
)
