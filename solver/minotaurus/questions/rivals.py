"""The reason for a no that players see first: another team simply wins the game."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from minotaurus.explain.effort import SHARE_FOR_WORDS, Effort
from minotaurus.explain.lines import natural_line, variant
from minotaurus.game.question import HELPING, WIN, Question
from minotaurus.game.rolls import HERO_STEPS
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.driver.exact import Search
from minotaurus.search.horizon import Horizon

_POSITIONS_FOR_A_LIKELY_WINNER = 800
_SHARE_FOR_A_CAPTURE = 0.2


class Winner(NamedTuple):
    """A rival that is proved to win, the line in which it does, and that as the reason for a no."""

    team: str
    line: Line
    reason: str


def first_to_win(deepening: IterativeDeepening, refutation: Line, taken: Counter[str]) -> Winner | None:
    """Another team that wins the game whatever the asking team does, with the help of any others.

    None if a small effort proves that of no team. `taken` counts each team's turns before the question.
    """
    question = deepening.question
    whole = deepening.search(deepening.deciding_turns[-1]).horizon
    likely = _winner_after(refutation, whole)
    effort = Effort(deepening.control, SHARE_FOR_WORDS, _POSITIONS_FOR_A_LIKELY_WINNER if likely else 0)
    end = whole.end
    if whole.hunting:
        # A hunter that might capture on the way has not lost, so the win must come before it can.
        end = _end_of_first_possible_capture(deepening, effort if likely else None) or end

    turns_in_time = Counter(team for team, _ in question.schedule[:end] if team != question.team)
    for team in sorted(turns_in_time, key=lambda team: team != likely):
        race = replace(question, team=team, goal=WIN, target=None)
        if won := _quickest_win(race, turns_in_time[team], deepening, effort):
            turns, line = won
            reason = f"{team} wins first, on its turn {taken[team] + turns}, whatever {question.team} does"
            return Winner(team, line, reason)
    return None


def _winner_after(line: Line, horizon: Horizon) -> str | None:
    engine = horizon.engine
    state = horizon.root
    for roll, action in line:
        state = engine.after(state, roll, action)
    seat = engine.winner(state)
    return None if seat is None else engine.players[seat]


def _end_of_first_possible_capture(deepening: IterativeDeepening, effort: Effort | None) -> int | None:
    """The ply after the hunter's first turn on which a capture is not ruled out, even with everyone helping."""
    helped = variant(deepening, replace(deepening.question, opponents=HELPING))
    for turns in helped.deciding_turns:
        search = helped.search(turns)
        if effort is None or effort.succeeds(search, 0, search.horizon.root, _SHARE_FOR_A_CAPTURE) is not False:
            return search.horizon.end
    return None


def _quickest_win(
    race: Question, most_turns: int, asked: IterativeDeepening, effort: Effort
) -> tuple[int, Line] | None:
    """The turns and the line in which the race's team wins, with only the team that `asked` against it."""
    defender = race.position.players.index(asked.question.team)
    slower: list[Search] = []
    for turns, roll in enumerate(race.rolls[race.team][:most_turns], 1):
        if roll not in HERO_STEPS:
            continue
        asked.control.check()
        horizon = Horizon(race, turns)
        horizon.plies = [ply._replace(attacking=ply.seat != defender) for ply in horizon.plies]
        search = Search(horizon, asked.control, asked.memory)
        wins = effort.succeeds(search, 0, horizon.root, 1)
        if wins is None:
            return None
        if wins:
            line = natural_line(asked.question, search, slower, Effort(asked.control, SHARE_FOR_WORDS))
            return (turns, line) if line else None
        slower = [search]
    return None
