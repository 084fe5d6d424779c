"""The reason for a no that players see first: another team simply wins the game."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from minotaurus.explain.effort import SHARE_FOR_WORDS, Effort
from minotaurus.explain.lines import natural_line, variant
from minotaurus.game.question import HELPING, WIN
from minotaurus.game.rolls import HERO_STEPS
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.driver.exact import Search
from minotaurus.search.horizon import Horizon

_POSITIONS_FOR_A_LIKELY_WINNER = 800


class Winner(NamedTuple):
    team: str
    line: Line
    reason: str


def first_to_win(deepening: IterativeDeepening, refutation: Line, taken: Counter[str]) -> Winner | None:
    """Another team that is proved to win the game whatever the asking team does, with the help of any others."""
    question = deepening.question
    control = deepening.control
    whole = deepening.search(deepening.deciding_turns[-1]).horizon
    last = reduce(lambda state, turn: whole.engine.after(state, *turn), refutation, whole.root)
    likely = None if (seat := whole.engine.winner(last)) is None else question.position.players[seat]
    end = whole.end
    effort = Effort(control, SHARE_FOR_WORDS, _POSITIONS_FOR_A_LIKELY_WINNER if likely else 0)
    if whole.hunting:
        # A hunter that might capture on the way has not lost, so the win must come before it can.
        helped = variant(deepening, replace(question, opponents=HELPING))
        searches = map(helped.search, helped.deciding_turns)
        chances = (it for it in searches if not likely or effort.succeeds(it, 0, whole.root, 0.2) is not False)
        end = next((search.horizon.end for search in chances), end)
    turns = Counter(team for team, _ in question.schedule[:end] if team != question.team)
    for team in sorted(turns, key=lambda team: team != likely):
        race = replace(question, team=team, goal=WIN, target=None)
        slower: list[Search] = []
        for turn in (turn for turn, roll in enumerate(race.rolls[team][: turns[team]], 1) if roll in HERO_STEPS):
            horizon = Horizon(race, turn)
            horizon.plies = [ply._replace(attacking=ply.seat != whole.seat) for ply in horizon.plies]
            search = Search(horizon, control, deepening.memory)
            if (wins := effort.succeeds(search, 0, horizon.root, 1)) is None:
                break
            if wins:
                if not (line := natural_line(question, search, slower, Effort(control, SHARE_FOR_WORDS))):
                    break
                when = f"on its turn {taken[team] + turn}"
                return Winner(team, line, f"{team} wins first, {when}, whatever {question.team} does")
            slower = [search]
    return None
