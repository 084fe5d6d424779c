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
from tests.solver.explain.proofreading_side_lines import MOVE, NEVER, SideLine
from tests.solver.search.brute_force import BruteForce, TooBig
from tests.solver.search.trials import BOARDS, question_for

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

    def __init__(self, answer, remarks=None, most_positions=30_000):
        self.most_positions = most_positions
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
            self.brutes[key] = BruteForce(question or self.question, turns, self.most_positions)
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

    def steps_of_each(self, position, team, starts=None, in_the_way=()):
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
            if starts:
                return [_from(far, at, exits) for at in starts]
            return [min(_from(far, at, exits) for at in position.minotaurs)]
        team = team or self.team
        home, heroes = set(layout.area(team)), position.heroes
        standing = {
            at
            for other in heroes
            for at in heroes[other]
            if (rules.home_blocks if at in layout.area(other) else other != team)
        }
        standing.update(in_the_way)
        ground = {*layout.spaces("."), *(at for other in TEAMS for at in layout.area(other))}
        ground -= closed | set(position.minotaurs) | (set() if rules.pass_heroes else standing)
        far = _distances(home - standing, ground, set(), layout.passages)
        doorstep = position.engine.board.spaces(position.engine.board.doorstep[team])
        if starts:
            return [_from(far, at, doorstep) for at in starts]
        each = sorted(0 if at in home else _from(far, at, doorstep) for at in heroes[team])
        return each[: position.heroes_needed(team)]

    def given(self, rolls, team=None):
        if self.question.goal == "capture" and not team:
            return rolls.count("minotaur") * self.question.position.rules.minotaur_steps
        return sum(3 if roll == "jump" else int(roll) if roll.isdigit() else 0 for roll in rolls)

    def check_effect(self, ply, words, entry=None):
        entry = entry or self.entries[ply]
        if found := re.match(r"captures (?:the (\w+)|(?:its|\w+'s) own) hero on (\w+)", words):
            assert (entry.victim, str(entry.turn.move.destination)) == (found[1] or entry.turn.team, found[2])
            assert "temple" not in words or entry.turn.move.destination not in entry.after.minotaurs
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

    def read_count(self, team, steps, prey, until, given, short):
        r"""As things stand, (?:\w+ Minotaur is|(?P<team>\w+) has) (?P<steps>\d+) steps?
        [ ](?:from (?P<prey>the \w+ hero on \w+)|to walk .*?)(?:, and .*?
        (?: up to turn (?P<until>\d+))? gives? (?P<given>\d+) steps?)?(?P<short>, so it needs a shorter way)?\."""
        assert team or self.steps_to(self.question.position, prey) == int(steps)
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

    def read_runners(self, team, steps, places, until, given, short):
        r"""The (?P<team>\w+) hero(?:es)? that gets? home ha(?:s|ve) (?P<steps>\d+) steps? to walk (?P<places>.*)
        [ ]as things stand, and .*?(?: up to turn (?P<until>\d+))? gives? (?P<given>\d+) steps?
        (?P<short>, so it needs a shorter way)?\."""
        assert bool(short) == (int(given) < int(steps))
        starts = self.starts_of_runners(team)
        named = set(re.findall(r"from (?:the )?(\w+)", places))
        assert named == {str(at).replace("start", "block") for at in starts}
        assert sum(self.steps_of_each(self.question.position, team, starts)) == int(steps)
        assert self.given(self.question.rolls[team][: until and int(until)], team) == int(given)

    def read_runner_shut_in(self, team, place):
        r"""The (?P<team>\w+) hero that gets home from (?:the )?(?P<place>\w+) has no way there as things stand\."""
        start = next(at for at in self.starts_of_runners(team) if str(at).replace("start", "block") == place)
        assert self.steps_of_each(self.question.position, team, [start]) == [NEVER]

    def starts_of_runners(self, team):
        first, last = self.question.position, self.entries[-1].after
        home = first.layout.area(team)
        pairs = zip(first.heroes[team], last.heroes[team], strict=True)
        return [start for start, end in pairs if end in home and start not in home]

    def read_mistake(self, number, team, move, attraction, until, rest):
        r"""(?:On turn (?P<number>\d+) (?:the natural|a tempting|a routine) move for (?P<team>\w+) is
        |(?:The wall's place matters too\. )?Another try is) (?P<move>{MOVE})(?:, which (?P<attraction>[^.]*))?
        , but it (?:fails|does not {GOAL} by turn (?P<until>\d+))\. (?P<rest>.*)"""
        assert not number or self.ply(number, team) == self.step
        assert not until or int(until) == self.answer.turns
        failure, _, prevention = rest.partition(" But after ")
        self.mistake = SideLine(self, self.step)
        self.mistake.check_mistake(move, attraction, failure)
        if prevention:
            key, _, words = prevention.partition(", ")
            SideLine(self, self.step).check_prevention(key, words, self.mistake)

    def read_key_move(self, number, team, instead, move, rest):
        r"""(?:{ON}|Instead (?P<instead>\w+)) plays (?:the natural move, )?(?P<move>{MOVE})\.(?P<rest>.*)"""
        turn = self.line[self.step]
        assert (turn.team, str(turn.move)) == (team or instead, move)
        assert instead or self.ply(number, team) == self.step
        purpose, _, prevention = rest.partition(" Now ")
        SideLine(self, self.step).check_key(move, purpose)
        if prevention:
            SideLine(self, self.step).check_prevention(move, prevention, self.mistake)

    def read_real_point(self, number):
        r"""That was the easy part: the real point comes on turn (?P<number>\d+)\."""
        assert turn_numbers(self.line)[self.step] == int(number)

    def read_short_cut(self, number, team, move, words):
        r"""{ON}'s (?P<move>{MOVE}) (?P<words>(?:jumps|takes) .*)\."""
        SideLine(self, self.ply(number, team)).check_key(move, f"It {words}.")

    def read_threat_ended(self, runner, steps, given):
        r"""That ends the threat: (?:the Minotaur|(?P<runner>\w+)) has (?P<steps>\d+) steps? to go,
        [ ]and its rolls give only (?P<given>\d+)\."""
        assert not self.meets_goal(self.step, [str(self.line[self.step].move)], question=self.alone)
        left = [roll for mover, roll in self.question.schedule[self.step :] if mover == self.team]
        after = self.entries[self.step].after
        assert (self.steps(after, runner), self.given(left, runner)) == (int(steps), int(given))

    def read_too_soon(self, number, why):
        r"""Turn (?P<number>\d+) is too soon: (?P<why>.*)"""
        if "leave its block" in why:
            position = self.question.position
            assert "start" in position.heroes[self.team]
            assert not set(self.question.rolls[self.team][: int(number)]) <= set(position.rules.leave_on)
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
        r"""{ON}(?: can stop that only with (?P<words>.*?)
        | has (?P<many>.*?) to stop that(?:, such as (?P<one>{MOVE}))?)
        (?:; but then \w+ (?P<reply>.*?)|\. There is an answer to each(?P<examples>.*?))
        (?:\. So \w+ may as well play (?P<instead>{MOVE}))?\."""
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
        [ ](?:the Minotaur|(?P<runner>\w+)) has (?P<steps>\d+) steps? to go,
        [ ]and its rolls give only (?P<given>\d+))?\."""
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

    def distance_of_minotaur(self, position, space, closed=frozenset()):
        ground = set(position.layout.spaces(".")) - {at for wall in position.walls for at in wall}
        hedges = set(position.layout.spaces("#")) if position.rules.minotaur_jumps else set()
        ground -= position.layout.shelters | closed
        far = _distances({space} & ground, ground, hedges, ())
        exits = position.engine.board.spaces(position.engine.board.temple_exits)
        return min(_from(far, at, exits) for at in position.minotaurs)

    def steps_to(self, position, hero):
        """The Minotaur's steps to such as "the blue hero on K12", which must be there."""
        team, name = re.fullmatch(r"the (\w+) hero on (\w+)", hero).groups()
        assert Space.parse(name) in position.heroes[team]
        return self.distance_of_minotaur(position, Space.parse(name))

    def read_waiting(self, number, team, why):
        r"""{ON} waits: (?P<why>.*)\."""
        ply = self.ply(number, team)
        moving = [str(move) for move in self.legal(ply) if move.origin != move.destination]
        turns = self.answer.turns and self.answer.turns - ("sooner" in why)
        assert "by turn" not in why or why.endswith(f"by turn {turns}")
        assert self.entries[ply].waits and bool(moving) == ("any other" in why)
        assert all(self.meets_goal(ply, [move], turns) == ("lets" in why) for move in moving)


def _pattern(reader):
    # Since Python 3.13 a docstring has already lost its indentation.
    return re.sub(r"\n *", "", reader.__doc__).format(**globals())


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
