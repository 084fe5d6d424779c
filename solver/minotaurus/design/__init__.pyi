# What this package offers to the editor. Each name is imported when it is first used.
from .asking import (
    as_interception as as_interception,
    asking_team as asking_team,
    having_rolled as having_rolled,
    players_of as players_of,
    rolls_of as rolls_of,
    with_first_mover as with_first_mover,
    with_player_toggled as with_player_toggled,
    with_puzzle as with_puzzle,
    with_roll_added as with_roll_added,
    with_rolls as with_rolls,
    with_turns as with_turns,
)
from .clips import Clip as Clip, Transform as Transform, cleared as cleared
from .fairness import Fairness as Fairness
from .features import (
    add_passage as add_passage,
    add_shelters as add_shelters,
    check_mouth as check_mouth,
    check_shelter as check_shelter,
    features_in_words as features_in_words,
    move_mouth as move_mouth,
    passage_at as passage_at,
    remove_passage as remove_passage,
    remove_shelters as remove_shelters,
)
from .findings import Bar as Bar, Playtest as Playtest, PlaytestProgress as PlaytestProgress
from .generator.generating import (
    MOST_SEEDS as MOST_SEEDS,
    StoppedError as StoppedError,
    generate as generate,
    generate_and_judge as generate_and_judge,
    redesigned as redesigned,
)
from .generator.requirements import SMALLEST_SIDE as SMALLEST_SIDE, WIDEST_CORRIDOR as WIDEST_CORRIDOR, Wishes as Wishes
from .generator.result import Generated as Generated
from .how_to_play import (
    HowToPlay as HowToPlay,
    Section as Section,
    Sentence as Sentence,
    rule_changes as rule_changes,
    rules as rules,
)
from .liveliness import FROM_BOTS as FROM_BOTS, Liveliness as Liveliness, Remark as Remark
from .pace import (
    BOX_PACE as BOX_PACE,
    MOST_MINUTES as MOST_MINUTES,
    SLOWEST_PACE as SLOWEST_PACE,
    about_minutes as about_minutes,
    at_pace as at_pace,
    check_pace as check_pace,
    whole_minutes as whole_minutes,
)
from .placing import (
    CutOffError as CutOffError,
    design_position as design_position,
    place_piece as place_piece,
    place_wall as place_wall,
    put_right as put_right,
    remove_wall as remove_wall,
    set_up as set_up,
    with_legal_game as with_legal_game,
    with_players as with_players,
    with_rules as with_rules,
)
from .playtesting import MOST_GAMES as MOST_GAMES, playtest as playtest, try_seatings as try_seatings
from .repairing.proposals import TIME_LIMIT as TIME_LIMIT, repair as repair
from .repairing.result import Repair as Repair
from .reshaping import (
    empty_board as empty_board,
    flipped_across as flipped_across,
    flipped_down as flipped_down,
    resized as resized,
    rotated as rotated,
)
from .routes import (
    DISTANCE as DISTANCE,
    FORBIDDEN as FORBIDDEN,
    REACH as REACH,
    Measurements as Measurements,
    measure as measure,
    shortest_routes as shortest_routes,
)
from .seating_table import SeatingRow as SeatingRow, SeatingTable as SeatingTable
from .strokes import (
    Box as Box,
    fill as fill,
    line as line,
    nearest_space as nearest_space,
    straightened as straightened,
    stroke as stroke,
)
from .symmetry import (
    BOTH as BOTH,
    HALF_TURN as HALF_TURN,
    LEFT_RIGHT as LEFT_RIGHT,
    NO_SYMMETRY as NO_SYMMETRY,
    QUARTER_TURN as QUARTER_TURN,
    SYMMETRIES as SYMMETRIES,
    TOP_BOTTOM as TOP_BOTTOM,
    images as images,
    mirrored_signs as mirrored_signs,
    treats_teams_alike as treats_teams_alike,
)
from .validation import (
    Problem as Problem,
    Report as Report,
    check as check,
    design_fault as design_fault,
    first_error as first_error,
    problems_of as problems_of,
    rule_problems as rule_problems,
)
