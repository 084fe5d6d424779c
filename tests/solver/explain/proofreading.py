"""Reads an answer's sentences as a player would, and holds each against the brute force or a count on the board.

`python -m tests.solver.explain.proofreading 3000` reads many.
"""

import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import minotaurus
from minotaurus import Move, Question, Space
from minotaurus.board.spaces import TEAMS
from minotaurus.game.history import entries_of, turn_numbers
from tests.solver.search.brute_force import BruteForce, TooBig
from tests.solver.search.trials import BOARDS, question_for

MOVE = r"(?:[\w/]+-[\w/]+|pass)"
ON = r"On turn (?P<number>\d+) (?P<team>\w+)"
GOAL = "(?:win|capture)"


class Race(BruteForce):
    """Everyone else plays for the asking team, against one opponent."""

    def __init__(self, question, turns, opponent):
        super().__init__(question, turns, 20_000)
        self.opponent = opponent

    def attacks(self, team):
        return team != self.opponent


class Reader:
    """Each `read_` method checks the sentences that its docstring matches."""

    def __init__(self, answer, remarks=None):
        self.remarks = answer.why if remarks is None else remarks
        self.answer, self.question, self.team = answer, answer.question, answer.question.team
        self.line = answer.line or answer.refutation
        self.entries = entries_of(self.question.position, self.line)
        still = {team: ["skip"] * len(rolls) for team, rolls in self.question.rolls.items() if team != self.team}
        self.alone = replace(self.question, rolls={**self.question.rolls, **still})
        self.brutes, self.tries = {}, None

    def read(self):
        """How many sentences of each kind were found true."""
        seen = Counter()
        readers = [getattr(self, name) for name in dir(self) if name.startswith("read_")]
        reasons = [minotaurus.Remark(self.answer.reason)] if "first" in self.answer.reason else []
        for remark in [*reasons, *self.remarks]:
            matches = [(it, found) for it in readers if (found := re.fullmatch(_pattern(it), remark.text))]
            assert matches, f"no reader for {remark.text!r}"
            self.step = remark.step
            with suppress(TooBig):
                matches[0][0](**matches[0][1].groupdict())
                seen[matches[0][0].__name__[5:]] += 1
        return seen

    def meets_goal(self, ply, moves, turns=None, question=None):
        """After some moves from a ply of the line, where None passes. Also None if one of them is illegal."""
        if (key := (question is None, turns)) not in self.brutes:
            self.brutes[key] = BruteForce(question or self.question, turns, 30_000)
        brute, position = self.brutes[key], self.entries[ply].before if ply else self.question.position
        for number, move in enumerate(moves, ply):
            team, roll = self.question.schedule[number]
            position = replace(position, to_move=team)
            if move and (move := Move.parse(move)) not in position.legal_moves(roll):
                return None
            if number == ply + len(moves) - 1 and move:
                return (
                    number < len(brute.schedule)
                    and brute.after(number, position.state, roll, position.action_of(roll, move)) > 0
                )
            position = position.play(roll, move) if move else position
        return ply + len(moves) < len(brute.schedule) and brute.value(ply + len(moves), position.state) > 0

    def ply(self, number, team):
        return list(zip(turn_numbers(self.line), (turn.team for turn in self.line), strict=True)).index(
            (int(number), team)
        )

    def legal(self, ply):
        return self.entries[ply].before.legal_moves(self.line[ply].roll)

    def then(self, ply, move, reply):
        """The two moves, with the skipped turns between them."""
        rolls = [roll for _, roll in self.question.schedule[ply + 1 :]]
        return [move, *[None] * next(index for index, roll in enumerate(rolls) if roll != "skip"), reply]

    def meant(self, ply, words):
        """The legal moves that some words take in."""
        names = set(re.findall(r"[\w/]*\d[\w/-]*|start-\w+|temple-\w+|spare-[\w/]+", words))

        def fits(move):
            if words.startswith("a wall on"):
                return not names.isdisjoint(map(str, move.destination))
            if words.startswith("a move of"):
                return str(move.origin) in names
            if found := re.match(r"a move from (the block|\w+) to (.*)", words):
                return str(move.origin) == found[1].replace("the block", "start") and str(
                    move.destination
                ) in re.findall(r"\w+", found[2])
            return str(move.destination if words.startswith("a ") else move) in names

        return {str(move) for move in self.legal(ply) if fits(move)}

    def counts(self, moves, words):
        places = {move.split("-")[1] for move in moves}
        return int(words.split()[0].replace(",", "")) == len(places if "place" in words else moves)

    def steps(self, position, team=None):
        return sum(self.steps_of_each(position, team))

    def steps_of_each(self, position, team):
        """By a plain search of the spaces: the Minotaur's to its prey, or the team's home round the other pieces."""
        layout, rules, question = position.layout, position.rules, self.question
        closed = {space for wall in position.walls for space in wall}
        if question.goal == "capture" and not team:
            ground = set(layout.spaces(".")) - closed - layout.shelters
            prey = [
                at
                for other in position.players
                if other != self.team and question.target in (None, other)
                for at in position.heroes[other]
            ]
            hedges = set(layout.spaces("#")) if rules.minotaur_jumps else set()
            far = _distances(ground.intersection(prey), ground, hedges, ())
            exits = position.engine.board.spaces(position.engine.board.temple_exits)
            return [min(_from(far, at, exits) for at in position.minotaurs)]
        team = team or self.team
        home, heroes = set(layout.area(team)), position.heroes
        standing = {
            at
            for other in heroes
            for at in heroes[other]
            if (rules.home_blocks if at in layout.area(other) else other != team)
        }
        ground = {*layout.spaces("."), *(at for other in TEAMS for at in layout.area(other))}
        ground -= closed | set(position.minotaurs) | (set() if rules.pass_heroes else standing)
        far = _distances(home - standing, ground, set(), layout.passages)
        doorstep = position.engine.board.spaces(position.engine.board.doorstep[team])
        each = sorted(0 if at in home else _from(far, at, doorstep) for at in heroes[team])
        return each[: position.heroes_needed(team)]

    def given(self, rolls, team=None):
        if self.question.goal == "capture" and not team:
            return rolls.count("minotaur") * self.question.position.rules.minotaur_steps
        return sum(3 if roll == "jump" else int(roll) if roll.isdigit() else 0 for roll in rolls)

    def check_effect(self, ply, words):
        entry = self.entries[ply]
        if found := re.match(r"captures the (\w+) hero on (\w+)", words):
            assert (entry.victim, str(entry.turn.move.destination)) == found.groups()
        elif words == "wins the game":
            assert entry.after.winner == entry.turn.team
        else:
            verb, team, change, way = re.fullmatch(
                r"(\w+) (?:the Minotaur|(\w+))'s way(?: (\d+) steps? (\w+))?", words
            ).groups()
            was, now = self.steps(entry.before, team), self.steps(entry.after, team)
            assert (
                now - was == int(change) * (1 if way == "longer" else -1)
                if change
                else (now if verb == "closes" else was) == NEVER
            )

    def check_examples(self, ply, examples, outcome):
        for tried, reply in examples:
            assert self.meets_goal(ply, self.then(ply, tried, reply), self.answer.turns) is outcome

    def read_first(self, team, number):
        r"""(?P<team>\w+) wins first, on its turn (?P<number>\d+), whatever \w+ does"""
        race = Question(self.question.position, team, self.question.rolls)
        assert Race(race, int(number), self.team).chance() == 1
        assert number == "1" or not Race(race, int(number) - 1, self.team).chance()
        assert self.entries[-1].after.winner == team and self.ply(number, team) == len(self.line) - 1

    def read_allies(self, teams):
        r"""(?P<teams>.*) plays? along, as the others all work against \w+\."""
        assert set(re.findall(r"\w+", teams.lower())) - {"and"} < set(self.question.rolls) - {self.team}

    def read_count(self, team, steps, until, given, short):
        r"""As things stand, (?:\w+ Minotaur is|(?P<team>\w+) has) (?P<steps>\d+) step.*?(?:, and .*?
        (?: up to turn (?P<until>\d+))? gives? (?P<given>\d+))?(?P<short>, so it needs a shorter way)?\."""
        assert self.steps(self.question.position, team) == int(steps)
        succeeds = bool(self.answer.turns) or self.answer.reason.startswith(f"{team} wins first")
        assert bool(short) == (succeeds and int(given) < int(steps)) if given else not short
        assert not given or self.given(self.question.rolls[team or self.team][: until and int(until)], team) == int(
            given
        )

    def read_closed(self, team):
        r"""As things stand, (?:the Minotaur has no way .*|(?P<team>\w+) has no way to walk home)\."""
        assert set(self.steps_of_each(self.question.position, team)) - {0} == {NEVER}

    def read_partly_closed(self, team, needed, free):
        r"""As things stand, (?P<team>\w+) has (?P<needed>\d) heroes to bring home,
        [ ]and only (?P<free>\d) can walk there\."""
        walking = [steps for steps in self.steps_of_each(self.question.position, team) if steps]
        assert (len(walking), len(walking) - walking.count(NEVER)) == (int(needed), int(free))

    def read_too_soon(self, number):
        r"""Turn (?P<number>\d+) is too soon: .*"""
        assert not self.meets_goal(0, [], int(number))

    def read_event(self, number, team, move, effect):
        r"""{ON}'s (?P<move>{MOVE}) (?P<effect>(?:captures|makes|opens|closes) .*)\."""
        assert str(self.line[self.ply(number, team)].move) == move
        self.check_effect(self.ply(number, team), effect)

    def read_winner(self, team, number):
        r"""In this line (?P<team>\w+) wins the game, on its turn (?P<number>\d+)\."""
        assert self.entries[self.ply(number, team)].after.winner == team

    def read_key(self, turns, words, many):
        r"""To {GOAL} by turn (?P<turns>\d+), \w+
        [ ](?:must begin with (?P<words>.*)|has only (?P<many>[\d,]+) first moves of .*)\."""
        good = {str(move) for move in self.legal(0) if self.meets_goal(0, [str(move)], int(turns))}
        assert good <= self.meant(0, words) if words else self.counts(good, many)

    def read_zugzwang(self, number, team, turns):
        r"""{ON} has to move\. If it could pass, \w+ could not {GOAL} by turn (?P<turns>\d+)\."""
        assert not self.meets_goal(self.ply(number, team), [None], int(turns))

    def read_threat(self, now, later, turns, number, team):
        r"""(?:After {MOVE} )?\w+ threatens
        [ ](?:to {GOAL} with (?P<now>{MOVE})|(?P<later>{MOVE}), to {GOAL} by turn (?P<turns>\d+))\.
        (?: {ON}'s .* cannot stop that\.)?"""
        ply = self.step
        turns = int(turns) if turns else sum(turn.team == self.team for turn in self.line[:ply]) + 1
        self.threat = now or later
        assert self.meets_goal(ply, self.then(ply, None, self.threat), turns)
        self.tries = None
        self.tries = {
            str(move)
            for move in self.legal(ply)
            if not self.meets_goal(ply, self.then(ply, str(move), self.threat), turns)
        }
        assert not self.tries and self.ply(number, team) == ply if number else self.tries

    def read_tries(self, number, team, words, many, one, reply, examples, instead):
        r"""{ON}(?:'s only try is (?P<words>.*?)| has (?P<many>.*?) to stop that(?:, such as (?P<one>{MOVE}))?)
        (?:; then \w+ (?P<reply>.*?)|\. There is an answer to each(?P<examples>.*?))
        (?:\. The line has (?P<instead>{MOVE}) instead)?\."""
        if (ply := self.ply(number, team)) != self.step or self.tries is None:
            raise TooBig if ply == self.step else AssertionError
        assert self.tries <= self.meant(ply, words) if words else self.counts(self.tries, many)
        played = str(self.line[ply].move)
        assert instead == (None if played in self.tries else played)
        assert one in self.tries if reply and many else not one
        if reply:
            move = re.search(MOVE, reply)[0]
            self.check_examples(
                ply, [(tried, move) for tried in (self.meant(ply, words) if words else self.tries)], True
            )
        else:
            self.check_examples(ply, re.findall(rf"after ({MOVE}) [^;]*?({MOVE})", examples), True)

    def read_hopeless(self):
        r"""Even if .* stood still, \w+ could not {GOAL} in time\."""
        assert not self.meets_goal(0, [], question=self.alone)

    def read_unopposed(self, turns, moves):
        r"""If .* stood still, \w+ would {GOAL} by turn (?P<turns>\d+)(?:, with (?P<moves>.*))?\."""
        assert self.meets_goal(0, [], int(turns), self.alone)
        if moves:
            own = iter(re.findall(MOVE, moves))
            line = [next(own, None) if team == self.team else "pass" for team, _ in self.question.schedule]
            line = line[
                : max(
                    index
                    for index, move in enumerate(line, 1)
                    if move and self.question.schedule[index - 1][0] == self.team
                )
            ]
            assert minotaurus.solve(self.alone).after(*line).turns == 0

    def read_attempts(self, number, team, words, many, reply, examples):
        r"""{ON} (?:keeps up the threat only by (?P<words>.*?)|has (?P<many>.*?) to keep up the threat)
        (?:; \w+ answers each with (?P<reply>.*)|\. \w+ answers (?P<examples>.*))?\."""
        ply = self.ply(number, team)
        tries = {str(move) for move in self.legal(ply) if self.meets_goal(ply, [str(move)], question=self.alone)}
        assert tries <= self.meant(ply, words) if words else self.counts(tries, many)
        pairs = [(tried, reply) for tried in (self.meant(ply, words) if words else tries)] if reply else []
        self.check_examples(ply, pairs + re.findall(rf"({MOVE}) with ({MOVE})", examples or ""), False)

    def read_defence(self, number, team, words, effect, runner, steps, given):
        r"""{ON}(?:'s only defence is (?P<words>[^.]*)| ends the threat with {MOVE})(?:\.
        [ ](?:That|Here {MOVE}) (?P<effect>[^.]*))?(?:\. (?:Then|After {MOVE})
        [ ](?:the Minotaur|(?P<runner>\w+)) has (?P<steps>\d+) steps? to go, and the rolls give (?P<given>\d+))?\."""
        ply = self.ply(number, team)
        assert self.meets_goal(ply, [], question=self.alone) and not self.meets_goal(
            ply, [str(self.line[ply].move)], question=self.alone
        )
        if words:
            assert {str(move) for move in self.legal(ply) if not self.meets_goal(ply, [str(move)])} <= self.meant(
                ply, words
            )
        if effect:
            self.check_effect(ply, effect)
        if steps:
            left = [roll for mover, roll in self.question.schedule[ply:] if mover == self.team]
            assert (self.steps(self.entries[ply].after, runner), self.given(left, runner)) == (int(steps), int(given))

    def read_waiting(self, number, team, why):
        r"""{ON} waits: (?P<why>.*)\."""
        ply = self.ply(number, team)
        moving = [str(move) for move in self.legal(ply) if move.origin != move.destination]
        turns = self.answer.turns and self.answer.turns - ("sooner" in why)
        assert self.entries[ply].waits and bool(moving) == why.startswith("any other")
        assert all(self.meets_goal(ply, [move], turns) == ("lets" in why) for move in moving)


NEVER = float("inf")


def _pattern(reader):
    return re.sub(r"\n +", "", reader.__doc__).format(**globals())


def _distances(targets, ground, hedges, passages):
    links = {one: other for pair in passages for one, other in (pair, pair[::-1])}
    far, ring = dict.fromkeys(targets, 0), list(targets)
    for space in ring:
        for near in [*space.neighbours(), links.get(space)]:
            if near not in far and (near in ground or (near in hedges and space not in hedges)):
                far[near] = far[space] + 1
                ring.append(near)
    return far


def _from(far, place, entries):
    return (
        far.get(place, NEVER)
        if isinstance(place, Space)
        else 1 + min((far.get(at, NEVER) for at in entries), default=NEVER)
    )


def proofread(seed, kind, board):
    answer = minotaurus.solve(question_for(seed, kind, board))
    try:
        return Reader(answer).read()
    except AssertionError as error:
        raise AssertionError((seed, kind, board, answer.reason, *map(str, answer.why))) from error


if __name__ == "__main__":
    kinds, seeds = ["best"] * 4 + ["alone", "helping"], range(1000, 1000 + int(sys.argv[1]))
    print(dict(sum((proofread(seed, kinds[seed // 2 % 6], list(BOARDS)[seed // 12 % 2]) for seed in seeds), Counter())))
