# What this package offers to the editor. Each name is imported when it is first used.
from .bots import bot_move as bot_move, parse_face as parse_face
from .compiling import COMPILING as COMPILING
from .players import BOTS as BOTS, NORMAL as NORMAL, RACER as RACER, STRONG as STRONG
from .playouts import DEFAULT_MAX_TURNS as DEFAULT_MAX_TURNS
from .shares import ERRORS as ERRORS, Outlook as Outlook, Share as Share
