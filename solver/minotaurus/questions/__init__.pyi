# What this package offers to the editor. Each name is imported when it is first used.
from .advice import Advice as Advice, advise as advise
from .assessing import ASSUMED_PLAY as ASSUMED_PLAY
from .estimates import share_in_words as share_in_words
from .exact_odds import Odds as Odds, OddsProgress as OddsProgress, odds as odds, telling_turns as telling_turns
from .interceptions import rank_interceptions as rank_interceptions
from .ranked_moves import (
    MOST_MOVES_LISTED as MOST_MOVES_LISTED,
    UNRANKED as UNRANKED,
    RankedMove as RankedMove,
    Ranking as Ranking,
    count_moves as count_moves,
    distance_left as distance_left,
    outcome_in_words as outcome_in_words,
)
from .ranking import analyse as analyse
from .recapping import recap as recap, try_again as try_again
from .recaps import Recap as Recap, RecapTurn as RecapTurn, SecondTry as SecondTry
from .replies import play_moves as play_moves
from .solving import (
    NO as NO,
    UNDECIDED as UNDECIDED,
    YES as YES,
    Answer as Answer,
    solve as solve,
    solve_after as solve_after,
    what_follows as what_follows,
)
from .weighing import MOST_ALIKE as MOST_ALIKE
