"""The baselines of the solver's benchmarks: plain searches over the same rules engine."""

import time
from functools import cache

from minotaurus import Question
from minotaurus.game.distances import distances_home
from minotaurus.game.engine import State
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR

_TABLE_ENTRIES = 2_000_000


class TimeUp(Exception):
    pass


def fewest_turns(question: Question, seconds: float, distance_cut_off: bool) -> int | None:
    """Deepening minimax with a transposition table, for the goal "win". With no defender it is a depth-first search."""
    engine = question.position.engine
    schedule = question.schedule
    deadline = time.perf_counter() + seconds
    seat = engine.players.index(question.team)
    home = distances_home(engine, engine.heroes[seat][0], jumping=JUMP in question.rolls[question.team])
    table: dict[tuple[int, State], bool] = {}

    @cache
    def steps_left(ply: int, end: int) -> int:
        return sum(HERO_STEPS.get(roll, 0) for team, roll in schedule[ply:end] if team == question.team)

    def too_far(ply: int, end: int, state: State) -> bool:
        restart = home.at(0) if any(roll == MINOTAUR for _, roll in schedule[ply:end]) else 1 << 30
        distances = sorted(min(home.at(state.pieces[hero]), restart) for hero in engine.heroes[seat])
        return sum(distances[: engine.heroes_needed[seat]]) > steps_left(ply, end)

    def wins(ply: int, end: int, state: State) -> bool:
        if time.perf_counter() > deadline:
            raise TimeUp
        if ply == end or (distance_cut_off and too_far(ply, end, state)):
            return False
        if (ply, state) not in table:
            team, roll = schedule[ply]
            mover = engine.players.index(team)
            asking = team == question.team
            children = (engine.after(state, roll, action) for action in engine.actions(state, mover, roll))
            results = (asking if engine.has_won(child, mover) else wins(ply + 1, end, child) for child in children)
            result = any(results) if asking else all(results)
            if len(table) > _TABLE_ENTRIES:
                table.clear()
            table[ply, state] = result
        return table[ply, state]

    ends = [ply for ply, (team, _) in enumerate(schedule, 1) if team == question.team]
    for turns, end in enumerate(ends, 1):
        table.clear()
        if wins(0, end, question.position.state):
            return turns
    return None
