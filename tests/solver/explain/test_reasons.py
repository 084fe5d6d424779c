"""Every claim in a move's reason is held against the rules and a plain count of steps, in seeded games."""

import random
import re
from collections import Counter, deque
from dataclasses import replace
from functools import cache

import minotaurus
from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Series
from minotaurus.explain.reasons import reason

FAR = 10_000


@cache
def walkable(board):
    return {board.space(cell) for cell in range(board.size) if board.walkable >> cell & 1}


@cache
def steps_home(position, team, round_minotaur=False):
    """For each of the team's heroes that is in the labyrinth, by a breadth-first walk over spaces."""
    closed = {space for wall in position.walls for space in wall}
    if round_minotaur:
        closed |= set(position.minotaurs)
    ground = walkable(position.engine.board) - closed
    steps = dict.fromkeys(position.layout.area(team), 0)
    queue = deque(steps)
    while queue:
        space = queue.popleft()
        for near in space.neighbours():
            if near in ground and near not in steps:
                steps[near] = steps[space] + 1
                queue.append(near)
    return [steps.get(hero, FAR) if isinstance(hero, Space) else None for hero in position.heroes[team]]


@cache
def in_reach(position, team):
    ends = {move.destination for move in position.legal_moves("minotaur")}
    return ends & set(position.heroes[team])


def detours(without, position, team):
    pairs = zip(steps_home(without, team, True), steps_home(position, team, True), strict=True)
    return [now - was for was, now in pairs if was is not None]


def claims(before, after, move):
    """For each wording, whether it is true, given the team and the number that it names."""
    no_minotaur = replace(after, minotaurs=["temple"])

    def is_waiting(team):
        return "start" in map(str, after.heroes[team])

    def changes(team):
        return [now - was for was, now in zip(steps_home(before, team), steps_home(after, team), strict=True) if was]

    def walked():
        index = before.heroes[before.to_move].index(move.origin)
        return steps_home(before, before.to_move)[index] - steps_home(after, before.to_move)[index]

    mover = before.to_move
    return {
        r"away from (\w+)'s own hero": lambda team: (
            team == mover and in_reach(before, team) and not in_reach(after, team)
        ),
        r"leaves (\w+)'s own hero in": lambda team: team == mover and in_reach(after, team),
        r"keeps (\w+)'s own hero out": lambda team: team == mover and not in_reach(after, team),
        r"shields (\w+)'s": lambda team: in_reach(before, team) - in_reach(after, team),
        r"lets the Minotaur reach (\w+)": lambda team: in_reach(after, team) - in_reach(before, team),
        r"threatens (\w+)": lambda team: team != mover and in_reach(after, team),
        r"captures (\w+)": lambda team: move.destination in before.heroes[team],
        r"leaves no hero": lambda: not any(in_reach(after, team) for team in after.players),
        r"blocks (\w+)'s way at a cost of (\d+)": lambda team, steps: (
            int(steps) in detours(no_minotaur, after, team) or is_waiting(team)
        ),
        r"costs (\w+) (\d+) steps?$": lambda team, steps: int(steps) in changes(team) or is_waiting(team),
        r"with (\d+) to go": lambda steps: int(steps) in steps_home(after, mover),
        r"goes (\d+) steps? forward": lambda steps: walked() == int(steps),
        r"goes (\d+) steps? back": lambda steps: walked() == -int(steps),
        r"but in the Minotaur's reach": lambda: move.destination in in_reach(after, mover),
        r"escapes the Minotaur": lambda: move.origin in in_reach(before, mover) - in_reach(after, mover),
        r"keeps out of": lambda: move.destination not in in_reach(after, mover),
        r"lengthens nobody's|without lengthening": lambda: not any(any(changes(team)) for team in after.players),
    }


def test_reasons_are_true_and_leave_out_no_rescue_or_block():
    start = minotaurus.load("classic").position(players=["red", "yellow"])
    chance = random.Random(1)
    checked = Counter()
    for number in range(3):
        for turn in Series(start, seed=2).turns(number):
            before = start.with_state(turn.before, start.players[turn.seat])
            other = chance.choice(list(start.engine.actions(turn.before, turn.seat, "minotaur")))
            for roll, action in (turn.roll, turn.action), ("minotaur", other):
                after = before.after(roll, action)
                move = before.move_of(roll, action)
                said = reason(before, roll, action)
                for wording, is_true in claims(before, after, move).items():
                    for found in re.finditer(wording, said):
                        assert is_true(*found.groups()), f"{move}: {said}\n{before}"
                        checked[wording] += 1
                if roll == "minotaur" and "captures" not in said:
                    rescues = in_reach(before, before.to_move) and not in_reach(after, before.to_move)
                    assert bool(rescues) == ("away from" in said)
                    rival = after.to_move
                    out = [steps for steps in steps_home(after, rival) if steps]
                    costs = detours(replace(after, minotaurs=["temple"]), after, rival)
                    if len(out) == 1 and out[0] < 20 and any(costs):
                        assert f"blocks {rival}'s way" in said
    assert len(checked) >= 13
