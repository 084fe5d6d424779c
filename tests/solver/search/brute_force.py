"""Expectiminimax over every legal move, with nothing but a memo. It shares only the rules engine with the solver."""

from fractions import Fraction
from functools import cache

from minotaurus.game.distances import steps_lost
from minotaurus.game.engine import NO_ACTION


class TooBig(Exception):
    pass


class BruteForce:
    def __init__(self, question, turns=None, most_moves=60_000):
        self.question, self.engine, self.moves_left = question, question.position.engine, most_moves
        own = [ply for ply, (team, _) in enumerate(question.schedule, 1) if team == question.team]
        self.schedule = question.schedule[: own[(turns or question.turns) - 1]]
        self.value = cache(self._value)

    def chance(self):
        return self.value(0, self.question.position.state)

    def _value(self, ply, state, roll=None):
        if ply == len(self.schedule):
            return 0
        team, roll = self.schedule[ply][0], roll or self.schedule[ply][1]
        if roll == "?":
            return Fraction(sum(self.value(ply, state, face) for face in self.engine.tables.die), 6)
        attacking = self.attacks(team)
        values = []
        for action in self.engine.actions(state, self.engine.players.index(team), roll):
            values.append(self.after(ply, state, roll, action))
            if values[-1] == attacking:
                break
        return max(values) if attacking else min(values)

    def attacks(self, team):
        return team == self.question.team or self.question.opponents == "helping"

    def after(self, ply, state, roll, action):
        self.moves_left -= 1
        if self.moves_left < 0:
            raise TooBig
        engine, question, team = self.engine, self.question, self.schedule[ply][0]
        child = engine.after(state, roll, action)
        if engine.has_won(child, engine.players.index(team)):
            return int(team == question.team and question.goal == "win")
        if question.goal == "capture" and team == question.team and roll == "minotaur" and action != NO_ACTION:
            victim = engine.victim(state, action)
            victims_team = team if victim is None else engine.players[engine.seat_of(victim)]
            if victims_team != team and question.target in (None, victims_team):
                return self.capture_value(victim, action[1])
        return self.value(ply + 1, child)

    def capture_value(self, victim, cell):
        return 1


class Greedy(BruteForce):
    """Counts only a capture that costs its victim at least so many steps."""

    def __init__(self, question, turns, least_loss):
        super().__init__(question, turns, 20_000)
        self.least_loss = least_loss

    def capture_value(self, victim, cell):
        return int(steps_lost(self.engine, self.question.position.state.walls, victim, cell) >= self.least_loss)


def fewest_turns(question, most_moves=60_000):
    horizons = range(1, question.turns + 1)
    return next((turns for turns in horizons if BruteForce(question, turns, most_moves).chance()), None)
