# What this package offers to the editor. Each name is imported when it is first used.
from .commentary import Remark as Remark
from .naming import which_piece as which_piece
from .prompts import instruction as instruction, why_no_move as why_no_move
from .reasons import turn_in_words as turn_in_words
