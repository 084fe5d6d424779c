"""Plays the moves that are told of with a key move, and holds each claim against the brute force or a count."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product

from minotaurus import Move, Space
from minotaurus.game.history import Entry
from tests.solver.search.brute_force import TooBig

MOVE = r"(?:[\w/]+-[\w/]+|pass)"
NEVER = float("inf")

_TOLD_MOVE = re.compile(
    rf"(?:(?P<team>\w+) (?:plays |moves the Minotaur |has to ))?(?P<move>{MOVE})(?: on turn (?P<number>\d+))?"
    r"(?: \(capturing (?P<victim>\w+)\)| \((?P<aside>[^)]*)\))?"
    r"(?: (?:by way of|through the gap at) (?P<landmark>\w+))?(?:, and |, | and |$)"
)


class SideLine:
    """Play that leaves a reader's line at a ply. A turn that is not told of moves nothing."""

    def __init__(self, reader, ply):
        self.reader, self.start, self.moves, self.entries = reader, ply, [], []
        self.question, self.turns = reader.question, reader.answer.turns
        self.position = reader.entries[ply].before
        self.attacking = self.attacks(reader.line[ply].team)

    def attacks(self, team):
        return team == self.question.team or not self.question.is_duel

    def plies_of(self, team):
        return [ply for ply, (mover, _) in enumerate(self.question.schedule) if mover == team]

    @property
    def next_ply(self):
        return self.start + len(self.moves)

    def play(self, move, ply):
        team, roll = self.question.schedule[ply]
        assert ply >= self.next_ply
        before = replace(self.position, to_move=team)
        self.moves += [None] * (ply - self.next_ply) + [move]
        self.position = before.play(roll, move)
        self.entries.append(Entry(before, before.turn(roll, move), self.position))
        self.last_ply = ply

    def play_told(self, text, winning_side):
        """Play the moves with which the text begins, and return the rest of it. One side must keep to its proof."""
        team = None
        while found := _TOLD_MOVE.match(text):
            team = found["team"] or team
            plies = self.plies_of(team)
            to_come = (ply for ply in plies if ply >= self.next_ply and self.question.schedule[ply][1] != "skip")
            self.play(found["move"], plies[int(found["number"]) - 1] if found["number"] else next(to_come))
            assert not found["landmark"] or Space.parse(found["landmark"]) in self.entries[-1].turn.path
            assert not found["victim"] or found["victim"] == self.entries[-1].victim
            if found["aside"]:
                self.check_aside(found["aside"], winning_side)
            if self.attacks(team) == winning_side:
                self.expect(winning_side)
            text = text[found.end() :]
        return text

    def check_aside(self, words, winning_side):
        reader = self.reader
        before, turn, after = self.entries[-1]
        if words == "home":
            assert turn.move.destination in after.layout.area(turn.team)
        elif found := re.fullmatch(r"(\d+) steps? from home", words):
            assert reader.steps_of_each(after, turn.team, [turn.move.destination]) == [int(found[1])]
        elif found := re.fullmatch(r"(\d+) steps? from (the .*)", words):
            assert reader.steps_to(after, found[2]) == int(found[1])
        elif found := re.fullmatch(r"so that (\w+)'s own hero on (\w+) is in the way of the one on (\w+)", words):
            blocker, held_up = map(Space.parse, found.groups()[1:])
            assert {blocker, held_up} <= set(after.heroes[found[1]])
            free = reader.steps_of_each(after, found[1], [held_up])
            assert reader.steps_of_each(after, found[1], [held_up], [blocker]) > free
        elif words == "where the Minotaur cannot go":
            assert after.layout[turn.move.destination] != "." or turn.move.destination in after.layout.shelters
        elif words == "nothing helps":
            assert self.attacks(turn.team) != winning_side
            with suppress(TooBig):
                assert reader.meets_goal(self.start, self.moves[:-1], self.turns) == winning_side
        elif found := re.fullmatch(r"shortening (?:the Minotaur|(\w+))'s way", words):
            assert reader.steps(after, found[1]) < reader.steps(before, found[1])
        else:
            team = re.fullmatch(r"running away|in (?:the Minotaur|(\w+))'s way", words)[1]
            assert reader.steps(after, team) > reader.steps(before, team)

    def check_blockade(self, sentence):
        """Each thing that is named is there, and the way is shorter without it."""
        things, team = re.fullmatch(r"Between them, (.*) block (?:the Minotaur|(\w+))'s short way", sentence).groups()
        position = self.position
        for thing in re.split(", | and ", things):
            name = thing.split()[-1]
            assert thing in _things_on(position, Space.parse(name.split("/")[0]))
            without_it = replace(
                position,
                walls=frozenset(wall for wall in position.walls if str(wall) != name),
                minotaurs=tuple("temple" if str(at) == name else at for at in position.minotaurs),
                heroes={
                    owner: tuple("start" if str(at) == name else at for at in places)
                    for owner, places in position.heroes.items()
                },
            )
            assert self.reader.steps(without_it, team) < self.reader.steps(position, team)

    def expect(self, goal_is_met, question=None, moves=None):
        """Where the brute force is too slow for this, the moves and counts are still checked."""
        with suppress(TooBig):
            assert self.reader.meets_goal(self.start, moves or self.moves, self.turns, question) == goal_is_met

    def check_effect(self, words):
        entry = self.entries[-1]
        if found := re.fullmatch(r"(gains|gives up) (?:only )?(\d+) steps?(?: too)?|gains no ground", words):
            gain = int(found[2] or 0) * (-1 if found[1] == "gives up" else 1)
            ends = [entry.turn.move.origin, entry.turn.move.destination]
            was, now = self.reader.steps_of_each(entry.before, None, ends)
            assert was - now == gain
        else:
            self.reader.check_effect(None, words, entry)

    def check_mistake(self, move, attraction, failure):
        self.play(move, self.start)
        self.expect(not self.attacking)
        if attraction:
            self.check_effect(attraction)
        for sentence in _sentences(failure):
            if found := re.fullmatch(r"It ends the game: (\w+) wins(?: before the capture)?", sentence):
                assert self.position.winner == found[1]
            elif found := re.fullmatch(r"At home that hero is in the way of the one on (\w+)", sentence):
                before, _, after = self.entries[0]
                was, now = (self.reader.steps_of_each(at, None, [Space.parse(found[1])]) for at in (before, after))
                assert self.entries[0].homecoming and now > was
            elif sentence.startswith("Between them"):
                self.check_blockade(sentence)
            elif sentence.startswith("Then "):
                if outcome := self.play_told(sentence.removeprefix("Then "), not self.attacking):
                    self.check_effect(outcome.removeprefix("which "))
            else:
                assert self.attacking
                self.expect(False, self.reader.alone if self.question.is_duel else None)
                self.check_count(sentence.removeprefix("After that "))
        if not self.attacking:
            self.expect(True)

    def check_count(self, words):
        reader = self.reader
        own_plies = self.plies_of(self.question.team)[: self.turns]
        rolls = [self.question.schedule[ply][1] for ply in own_plies if ply >= self.next_ply]
        words, _, no_help = words.partition("; whatever ")
        assert all(name.lower() in rolls for name in re.findall("wall|Minotaur|jump", no_help))
        if found := re.fullmatch(r"\w+'s heroes have (.*) steps to go, and its (.*) cannot do that: .*", words):
            needed = [steps for steps in reader.steps_of_each(self.position, None) if steps]
            assert list(map(int, re.findall(r"\d+", found[1]))) == needed
            assert re.findall(r"\d+|jump", found[2]) == [roll for roll in rolls if reader.given([roll])]
            for takers in product(range(len(needed)), repeat=len(rolls)):
                shares = [[r for r, taker in zip(rolls, takers, strict=True) if taker == n] for n in range(len(needed))]
                assert any(reader.given(share) < steps for share, steps in zip(shares, needed, strict=True))
        elif re.fullmatch(r"the Minotaur has no way to a hero|\w+'s way home is closed", words):
            assert reader.steps(self.position) == NEVER
        elif found := re.fullmatch(r"the Minotaur would run into the hero on (.*), which is the wrong one, .*", words):
            hunted = set(self.position.players) - {self.question.team}
            hunted &= {self.question.target or team for team in hunted}
            places = {team: [at for at in ats if isinstance(at, Space)] for team, ats in self.position.heroes.items()}
            others = {at for team in places for at in places[team] if team not in hunted}
            assert set(map(Space.parse, re.findall(r"[A-Z]+\d+", found[1]))) <= others
            ways = [reader.distance_of_minotaur(self.position, at, others) for team in hunted for at in places[team]]
            assert reader.steps(self.position) <= reader.given(rolls) < min(ways)
        elif not words.endswith("in time, however it uses its rolls"):
            if found := re.search(r" \((.*)\)", words):
                needed = [steps for steps in reader.steps_of_each(self.position, None) if steps]
                assert list(map(int, re.findall(r"\d+", found[1]))) == needed
                words = words.replace(found[0], "")
            pattern = r"(?:the Minotaur is|\w+ has) (\d+) steps? [\w ]*"
            pattern += r"(?:, and (?:no roll is left|.* gives? (\d+) steps?))?"
            steps, given = re.fullmatch(pattern, words).groups()
            if prey := re.search(r"the \w+ hero on \w+", words):
                assert reader.steps_to(self.position, prey[0]) == int(steps)
            assert (reader.steps(self.position), reader.given(rolls)) == (int(steps), int(given or 0))

    def check_key(self, move, purpose):
        self.play(move, self.start)
        self.expect(self.attacking)
        before, turn, after = entry = self.entries[0]
        for sentence in _sentences(purpose):
            if found := re.fullmatch(r"It (?:goes by (.*), and )?((?:wins|captures) [^,]*)", sentence):
                assert (found[1] or "") == ", ".join(map(str, turn.path[:-1]))
                self.check_effect(found[2])
            elif found := re.fullmatch(r"(It|Surprisingly, it) (captures .*, and so .*)", sentence):
                assert (found[1] != "It") == (entry.victim == turn.team)
                self.check_effect(found[2])
            elif found := re.fullmatch(r"That is a way to wait: .* stays on (\w+)", sentence):
                assert before.state == after.state and str(turn.move.origin) == found[1]
            elif found := re.fullmatch(r"It jumps the hedge on (.*)", sentence):
                hedges = {str(space) for space in turn.path if before.layout[space] == "#"}
                assert hedges == set(re.findall(r"[A-Z]+\d+", found[1]))
            elif found := re.fullmatch(r"It takes the secret passage from (\w+) to (\w+)", sentence):
                assert found.groups() in pairwise(map(str, [turn.move.origin, *turn.path]))
                assert set(found.groups()) in [set(map(str, passage)) for passage in before.layout.passages]
            elif found := re.fullmatch(rf"(?:It frees (\w+) for|That prepares) ({MOVE}) on turn (\d+)", sentence):
                later = self.reader.line[self.reader.ply(found[3], turn.team)]
                assert str(later.move) == found[2]
                if found[1]:
                    freed = Space.parse(found[1])
                    assert (
                        freed in later.path
                        and _things_on(before, freed)
                        and not _things_on(after, freed) - {f"the wall on {turn.move.destination}"}
                    )
                else:
                    assert later.move.origin == turn.move.destination
            elif found := re.fullmatch(r"The hero .* wall on (.*), which \w+ lifts on turn (\d+)", sentence):
                lift = self.reader.ply(found[2], turn.team)
                wall = self.reader.line[lift].move.origin
                walked = {space for each in self.reader.line[lift:] if each.team == turn.team for space in each.path}
                assert str(wall) == found[1] and wall in before.walls and not walked.isdisjoint(wall)
            elif sentence.startswith("Between them"):
                self.check_blockade(sentence)
            elif sentence == "That brings the hero home":
                assert turn.move.destination in before.layout.area(turn.team)
            elif sentence.startswith("That only passes the time"):
                self.expect(self.attacking, moves=[None])
            else:
                self.check_effect(re.fullmatch(r"(?:That|Odd as it looks, that) (.*)", sentence)[1])

    def check_prevention(self, key, words, mistake):
        assert key == str(self.reader.line[self.start].move)
        self.play(key, self.start)
        first, *count = _sentences(words)
        rest = self.play_told(first.removeprefix("if "), self.attacking)
        if rest.startswith("which "):
            self.check_effect(rest.removeprefix("which "))
        elif re.match(r"\w+ has \d+ step|the Minotaur is \d+ steps? from", rest) and "can take only" not in rest:
            self.check_count(rest)
        elif rest:
            self.check_obstacle(rest, mistake)
        for sentence in count:
            danger = rf"The one in danger is (.*): the Minotaur is (\d+) steps? from it, and after ({MOVE}) only (\d+)"
            if found := re.fullmatch(danger, sentence):
                tried = mistake.entries[0]
                assert str(tried.turn.move) == found[3] and mistake.entries[-1].victim == found[1].split()[1]
                assert self.reader.steps_to(self.position, found[1]) == int(found[2])
                assert self.reader.steps_to(tried.after, found[1]) == int(found[4])
            else:
                self.check_count(sentence.removeprefix("After that "))

    def check_obstacle(self, words, mistake):
        position = self.position
        if found := re.fullmatch(rf"(.*) bars (\w+)'s ({MOVE})", words):
            reply = self.ruled_out(found[3], mistake)
            assert reply.team == found[2] and any(found[1] in _things_on(position, space) for space in reply.path)
        elif found := re.fullmatch(rf"(\w+) has no hero on (\w+) to play ({MOVE})", words):
            self.ruled_out(found[3], mistake)
            assert found[2] not in map(str, position.heroes[found[1]])
        elif found := re.fullmatch(rf"\w+ may not play ({MOVE})", words):
            self.ruled_out(found[1], mistake)
        elif found := re.fullmatch(r"(.*) leaves no room for a wall on (\w+)/(\w+)", words):
            assert any(found[1] in _things_on(position, Space.parse(space)) for space in found.groups()[1:])
        elif found := re.fullmatch(r"the Minotaur cannot get to (\w+) from (.*)", words):
            assert set(re.findall(r"[A-Z]+\d+|temple", found[2])) == set(map(str, position.minotaurs))
            assert found[1] not in self.in_reach_of_the_minotaur()
        elif found := re.fullmatch(r"that (\w+) hero is safe on its block", words):
            assert "start" in position.heroes[found[1]]
        else:
            self.check_safety(words)

    def check_safety(self, words):
        team, name = re.search(r"the (\w+) hero on (\w+)", words).groups()
        space, layout = Space.parse(name), self.position.layout
        assert space in self.position.heroes[team] and name not in self.in_reach_of_the_minotaur()
        if "never enters" in words:
            assert space in layout.shelters if "shelter" in words else layout[space] != "."
        elif found := re.search(r"is (\d+) steps from .*, and can take only (\d+)", words):
            distance = self.reader.distance_of_minotaur(self.position, space)
            assert (distance, self.position.rules.minotaur_steps) == tuple(map(int, found.groups()))
        else:
            assert ("has no way" in words) == (self.reader.distance_of_minotaur(self.position, space) == NEVER)

    def in_reach_of_the_minotaur(self):
        return {str(move.destination) for move in self.position.legal_moves("minotaur")}

    def ruled_out(self, move, mistake):
        """The mistake's reply, once it is seen to be illegal here."""
        replies = [entry.turn for entry in mistake.entries[1:] if str(entry.turn.move) == move]
        for reply in replies:
            if Move.parse(move) not in replace(self.position, to_move=reply.team).legal_moves(reply.roll):
                return reply
        raise AssertionError(f"{move} can be played")


def _sentences(text):
    return [sentence.strip() for sentence in text.split(".") if sentence.strip()]


def _things_on(position, space):
    walls = {f"the wall on {wall}" for wall in position.walls if space in tuple(wall)}
    heroes = {f"the {team} hero on {space}" for team, places in position.heroes.items() if space in places}
    return walls | heroes | ({f"the Minotaur on {space}"} if space in position.minotaurs else set())
