"""Why an answer is what it is: the threat, the defences that matter and the answer to each, as the proof has them.

Every sentence is either counted on the board or vouched for by a search. One that would cost too much is left out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from minotaurus.board.bitboard import OFF_GRID, top_bit, union
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.lines import SHARE_FOR_WORDS, Choice, Effort, capture_by, natural_line, replay
from minotaurus.explain.naming import MOST_NAMED, how_many, named
from minotaurus.explain.natural import Goal
from minotaurus.explain.sorting import Sorter
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import NO_ACTION, MoveSet, State
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.search.plan.planner import Planner
from minotaurus.wording import counted, listed

_MOST_DEFENCES = 2
_MOST_EVENTS = 3


@dataclass(frozen=True)
class Remark:
    text: str
    spaces: tuple[Space, ...] = ()
    """Those to look at."""
    step: int = 0
    """How many turns of the answer's line are played in the position that it is about."""

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "spaces": list(map(str, self.spaces)), "step": self.step}


class Explanation:
    """`entries` is the answer's line, and `taken` the turns played before it."""

    def __init__(self, deepening: IterativeDeepening, entries: Sequence[Entry], taken: Counter[str]) -> None:
        self._deepening = deepening
        self._entries = entries
        self._taken = taken
        self._question = question = deepening.question
        self._team = question.team
        self._goal = Goal(question)
        self._engine = question.position.engine
        self._board = question.position.engine.board
        self._effort = Effort(deepening.control, SHARE_FOR_WORDS)
        self._said: list[Remark] = []
        self._sorter = Sorter(question, entries, self._effort)
        self._told: set[int] = set()
        """The plies whose moves need no more words."""
        self._win = question.goal

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return tuple(sorted(self._said, key=lambda remark: remark.step))

    def of_a_yes(self, planner: Planner | None) -> None:
        deepening = self._deepening
        turns = self._deepening.turns or 0
        self._count(self._goal, turns, succeeds=True)
        sooner = [fewer for fewer in deepening.deciding_turns if fewer < turns]
        if planner and sooner and deepening.lower_bound == turns:
            too_soon = f"Turn {self._taken[self._team] + sooner[-1]} is too soon: {planner.why_not(sooner[-1])}."
            self._say(len(self._entries), too_soon)
        if self._question.is_duel:
            self._defences(turns)
            self._key(deepening.search(turns), turns)
        self._waiting(deepening.search(turns), deepening.search(sooner[-1]) if sooner else None)
        self._events()

    def of_a_no(self, unopposed: IterativeDeepening | None) -> None:
        """`unopposed` is the question with the others skipping their turns, or None if counting says it all."""
        last = self._deepening.deciding_turns[-1]
        self._count(self._goal, last)
        if not unopposed:
            return
        search = self._deepening.search(last)
        alone = unopposed.search(last)
        if (possible := self._effort.succeeds(alone, 0, search.horizon.root)) is False:
            self._say(0, f"Even if {self._others} stood still, {self._team} could not {self._win} in time.")
            return
        if possible:
            self._threat_at_the_start(unopposed)
            self._decisive_defence(search, alone)
        self._waiting(None, search)
        last_ply = len(self._entries) - 1
        if (winner := self._entries[-1].after.winner) and last_ply not in self._told:
            self._say(last_ply + 1, f"In this line {winner} wins the game, on its turn {self._number(last_ply)}.")
            self._told.add(last_ply)
        self._events(until=min(self._told, default=None))

    def of_a_lost_race(self, winner: str) -> None:
        turns = Counter(entry.turn.team for entry in self._entries)
        self._count(Goal(self._question, winner), turns[winner], succeeds=True)
        if self._count(self._goal, turns[self._team]):
            self._events(until=len(self._entries) - 1, most=1, only_setbacks=True)
        moving = dict.fromkeys(entry.turn.team for entry in self._entries if entry.turn.roll != SKIP)
        if allies := [team for team in moving if team not in (self._team, winner)]:
            play = f"play{'s' * (len(allies) == 1)}"
            self._say(0, f"{listed(allies).capitalize()} {play} along, as the others all work against {self._team}.")
        self._goal = Goal(self._question, winner)
        self._events()

    # Counting

    def _count(self, goal: Goal, turns: int, succeeds: bool = False) -> bool:
        """Says the steps to go as things stand, and those that the rolls give. True if they are enough."""
        team = self._engine.players[goal.seat]
        state = self._question.position.state
        distances, cells = goal.runners_among_pieces(state)
        rolls = self._question.rolls[team][:turns]
        ways = self._ways(goal, state)
        if (need := sum(map(distances.at, cells))) >= UNREACHABLE:
            closed = "the Minotaur has no way to its prey" if goal.hunting else f"{team} has no way to walk home"
            if free := sum(distances.at(cell) < UNREACHABLE for cell in cells):
                closed = f"{team} has {len(cells)} heroes to bring home, and only {free} can walk there"
            self._say(0, f"As things stand, {closed}.")
            return False
        if goal.hunting:
            rolls = (MINOTAUR,) * rolls.count(MINOTAUR)
            which = "a" if len(self._engine.minotaurs) > 1 else "the"
            far = f"{which} Minotaur is {counted(need, 'step')} from the nearest prey"
            given = f"{team}'s {counted(len(rolls), 'Minotaur roll')}"
        else:
            each = [f"{distances.at(cell)} from {self._board.space(cell) if cell else 'the block'}" for cell in cells]
            parts = f"{len(cells)} heroes, each {each[0]}" if len(set(cells)) == 1 else listed(each)
            parts = f" ({parts})" if each[1:] else each[0].lstrip("0123456789")
            far = f"{team} has {counted(need, 'step')} to walk{parts}"
            given = f"its {counted(turns, 'roll')}" if turns > 1 else "its roll"
        if turns < len(self._question.rolls[team]):
            given = f"{given.replace(f' {len(rolls)} ', ' ')} up to turn {self._taken[team] + turns}"
        have = goal.steps_given(rolls)
        gives = f", and {given} give{'s' * (len(rolls) == 1)} {have}" if rolls else ""
        gives += ", so it needs a shorter way" * (succeeds and have < need)
        self._say(0, f"As things stand, {far}{gives}.", ways)
        return have >= need

    def _ways(self, goal: Goal, state: State) -> int:
        """One shortest way for each piece that has to go."""
        distances, cells = goal.runners_among_pieces(state)
        ways = 0
        for cell in cells:
            here = 0
            for layer in reversed(distances.layers(cell)):
                here = top_bit(layer & self._board.spread(here) or layer)
                ways |= here
        return ways

    def _events(self, until: int | None = None, most: int = _MOST_EVENTS, only_setbacks: bool = False) -> None:
        """The turns of the line that most change how far it is to the goal, other than by going there."""
        untold = (ply for ply, _ in enumerate(self._entries[:until]) if ply not in self._told)
        plies = (ply for ply in untold if not only_setbacks or self._entries[ply].turn.team != self._team)
        for _, effect, ply in sorted((*event, ply) for ply in plies if (event := self._effect(ply)))[:most]:
            turn = self._entries[ply].turn
            said = f"{self._on(ply)} {turn.team}'s {turn.move} {effect}."
            self._said.insert(0, self._remark(ply + 1, said, self._cells_of(turn)))

    def _effect(self, ply: int) -> tuple[int, str] | None:
        """The less the number, the more it matters."""
        (before, turn, after) = self._entries[ply]
        goal = self._goal
        runner = self._engine.players[goal.seat]
        if after.winner and after.winner != runner:
            return -UNREACHABLE, "wins the game"
        if after.winner or ply + 1 == len(self._entries):
            return None
        if (capture := capture_by(before, turn)) and (capture.team == runner or goal.hunting):
            return -abs(capture.steps_lost or 1), f"captures {capture}"
        if turn.team == runner and goal.steps_given([turn.roll]):
            return None
        was, now = (min(goal.steps_among_pieces(each.state), UNREACHABLE) for each in (before, after))
        way = "the Minotaur's way" if goal.hunting else f"{runner}'s way"
        on_its_side = (turn.team == self._team) == (runner == self._team) or not self._question.is_duel
        if now == was or (now < was) != on_its_side:
            return None
        if UNREACHABLE in (was, now):
            return -UNREACHABLE, f"{'opens' if now < was else 'closes'} {way}"
        return -abs(now - was), f"makes {way} {counted(abs(now - was), 'step')} {'longer' if now > was else 'shorter'}"

    # A yes

    def _key(self, search: Search, turns: int) -> None:
        if not self._entries[1:] or self._entries[0].turn.team != self._team or not (legal := self._sorter.legal(0)):
            return
        with self._effort.on(search, 0.5):
            good = self._sorter.sort(search, 0, legal, self._sorter.outcome(search, 0, True))
            if 2 * len(good) <= len(legal):
                words, cells, _ = named(self._entries[0], good, legal)
                how = f"must begin with {words}" if words else f"has only {len(good):,} first moves of {len(legal):,}"
                self._say(0, f"To {self._win} {self._by(turns)}, {self._team} {how}.", cells)

    def _defences(self, turns: int) -> None:
        """The last of the line's defences that stop a threat; if none does, the last threat."""
        plies = [ply for ply, entry in enumerate(self._entries[:-1]) if entry.turn.team != self._team]
        plies = [ply for ply in plies if self._is_threat(self._entries[self._sorter.next_ply(ply)].turn)]
        plies = [ply for ply in plies if self._entries[ply].turn.roll != SKIP]
        telling = [ply for ply in plies if self._entries[ply].turn.roll not in HERO_STEPS or self._effect(ply)]
        found = 0
        idle: list[Remark] = []
        for ply in sorted({*telling, *plies[-1:]}, key=lambda ply: (not self._effect(ply), -ply))[: 2 * _MOST_DEFENCES]:
            remarks = list(self._threat_and_tries(ply, turns)) if found < _MOST_DEFENCES else []
            if remarks and ply in self._told:
                self._said += remarks
                found += 1
            idle = idle or remarks
        self._said += [] if found else idle

    def _is_threat(self, turn: Turn) -> bool:
        return turn.team == self._team and self._goal.steps_given([turn.roll]) > 0

    def _threat_and_tries(self, ply: int, turns: int) -> Iterator[Remark]:
        deepening = self._deepening
        effort = self._effort
        (before, turn, _) = self._entries[ply]
        state = before.state
        own = self._sorter.next_ply(ply)
        defender = turn.team
        roll = self._entries[own].turn.roll
        team = self._team
        horizons = [n for n in deepening.deciding_turns if n <= turns and own < deepening.search(n).horizon.end]
        soonest = next((n for n in horizons if effort.succeeds(deepening.search(n), own, state, 0.2)), None)
        if soonest is None:
            if effort.succeeds(deepening.search(turns), own, state, 0) is False:
                self._told.add(ply)
                held = f"{team} could not {self._win} {self._by(turns)}"
                yield Remark(f"{self._on(ply)} {defender} has to move. If it could pass, {held}.", step=ply)
            return
        search = deepening.search(soonest)
        threat = Choice(self._question, own, roll, state, effort).vouched_for(search)
        if not threat or threat == NO_ACTION or turn.roll == roll == MINOTAUR or not (legal := self._sorter.legal(ply)):
            return
        tries = None
        with effort.on(search, 0.5):
            tries = legal - self._sorter.sort(search, ply, legal, self._sorter.met_by(search, ply, state, threat))
        if tries is None:
            return
        threatened = self._sorter.turn(own, state, threat)
        aim = f"to {self._win} with {threatened.move}"
        aim = aim if search.horizon.end == own + 1 else f"{threatened.move}, to {self._win} {self._by(soonest)}"
        earlier = [entry.turn for entry in self._entries[:ply] if entry.turn.move.destination]
        said = (
            f"After {earlier[-1].move} {team} threatens {aim}." if earlier else f"{team.capitalize()} threatens {aim}."
        )
        if not tries:
            face = "Minotaur roll" if turn.roll == MINOTAUR else turn.roll
            said += f" {self._on(ply)} {defender}'s {face} cannot stop that."
        yield self._remark(ply, said, self._cells_of(threatened))
        if tries:
            yield self._tries(deepening.search(turns), ply, threatened, tries)

    def _tries(self, search: Search, ply: int, threat: Turn, tries: MoveSet) -> Remark:
        turn = self._entries[ply].turn
        words, cells, meant = named(self._entries[ply], tries, self._sorter.legal(ply))
        answers, all_met = self._sorter.answers(search, ply, tries, meant)
        told = [f"{self._team} {self._reply_in_words(threat, reply)}" for _, reply in answers]
        if words:
            said = f"{turn.team}'s only try is {words}"
        else:
            said = f"{turn.team} has {how_many(turn.roll, tries)} to stop that"
            said += f", such as {answers[0][0].move}" if all_met else ""
        examples = "; ".join(f"after {tried.move} {reply}" for (tried, _), reply in zip(answers, told, strict=True))
        examples = examples and f"{':' if len(answers) == len(tries) else '. For instance,'} {examples}"
        said += f"; then {told[0]}" if all_met else f". There is an answer to each{examples}"
        if tries & MoveSet.of(self._sorter.played(ply)):
            self._told.add(ply)
        else:
            said += f". The line has {turn.move} instead"
        cells |= union(self._cells_of(reply) for _, reply in answers[:1])
        return self._remark(ply, f"{self._on(ply)} {said}.", cells)

    def _reply_in_words(self, threat: Turn, reply: Turn) -> str:
        fresh = [space for space in reply.path[:-1] if space not in (*threat.path, threat.move.origin)]
        if fresh and reply.move.origin == threat.move.origin and not self._goal.hunting and reply.roll != MINOTAUR:
            return f"goes round by {fresh[len(fresh) // 2]} ({reply.move})"
        return f"plays {reply.move}" if reply.move.destination else "passes"

    # A no

    def _threat_at_the_start(self, alone: IterativeDeepening) -> None:
        root = self._question.position.state
        turns = next((n for n in alone.deciding_turns if self._effort.succeeds(alone.search(n), 0, root, 0.1)), None)
        if turns is None:
            return
        said = f"If {self._others} stood still, {self._team} would {self._win} {self._by(turns)}"
        cells = 0
        if turns <= MOST_NAMED:
            line = replay(alone.question, natural_line(alone.question, alone.search(turns), [], self._effort), True)
            own = [turn for _, turn, _ in line if turn.team == self._team]
            said += f", with {listed([str(turn.move) for turn in own])}" * bool(own)
            cells = union(self._cells_of(turn) for turn in own if self._goal.steps_given([turn.roll]))
        self._say(0, f"{said}.", cells)

    def _decisive_defence(self, search: Search, alone: Search) -> None:
        """The move of the line after which the defenders could stand still, and the other attempts just before it."""
        for ply in reversed(range(len(self._entries))):
            if (possible := self._effort.succeeds(alone, ply, self._entries[ply].before.state)) is not False:
                break
        _, turn, after = self._entries[ply]
        if not possible or turn.team == self._team:
            return
        self._told.add(ply)
        attempt = max((earlier for earlier in range(ply) if self._entries[earlier].turn.roll != SKIP), default=ply)
        if self._entries[attempt].turn.team == self._team:
            self._other_attempts(search, alone, attempt)
        words = ""
        cells = 0
        legal = self._sorter.legal(ply)
        with self._effort.on(search, 0.5):
            holding = self._sorter.sort(search, ply, legal, self._sorter.outcome(search, ply, False))
            if 0 < 2 * len(holding) <= len(legal):
                words, cells, _ = named(self._entries[ply], holding, legal)
        said = f"{turn.team}'s only defence is {words}" if words else f"{turn.team} ends the threat with {turn.move}"
        if effect := self._effect(ply):
            said += f". {'That' if words in ('', str(turn.move)) else f'Here {turn.move}'} {effect[1]}"
        left = [roll for team, roll in self._question.schedule[ply:] if team == self._team]
        need = self._goal.steps_among_pieces(after.state)
        have = self._goal.steps_given(left)
        if have < need < UNREACHABLE and not after.winner:
            who = "the Minotaur" if self._goal.hunting else self._team
            then = "Then" if effect or words in ("", str(turn.move)) else f"After {turn.move}"
            said += f". {then} {who} has {counted(need, 'step')} to go, and the rolls give {have}"
        self._say(ply, f"{self._on(ply)} {said}.", cells | self._cells_of(turn))

    def _other_attempts(self, search: Search, alone: Search, ply: int) -> None:
        tries = MoveSet({})
        legal = self._sorter.legal(ply)
        team = self._team
        with self._effort.on(alone, 0.5):
            tries = self._sorter.sort(alone, ply, legal, self._sorter.outcome(alone, ply, True))
        if (
            not tries
            or len(legal) == 1
            or not (2 * len(tries) <= len(legal) or self._is_threat(self._entries[ply].turn))
        ):
            return
        words, cells, meant = named(self._entries[ply], tries, legal)
        answers, all_met = self._sorter.answers(search, ply, tries, meant)
        said = (
            f"{team} keeps up the threat only by {words}"
            if words
            else f"{team} has {how_many(self._entries[ply].turn.roll, tries)} to keep up the threat"
        )
        defender = self._entries[self._sorter.next_ply(ply)].turn.team
        if all_met:
            said += f"; {defender} answers each with {answers[0][1].move}" * (len(tries) > 1)
        elif answers:
            said += f". {defender.capitalize()} answers {listed([f'{it.move} with {to.move}' for it, to in answers])}"
        self._say(ply, f"{self._on(ply)} {said}.", cells if len(tries) < len(legal) / 2 else 0)

    # Either

    def _waiting(self, attack: Search | None, defence: Search | None) -> None:
        for ply, entry in enumerate(self._entries):
            attacking = entry.turn.team == self._team or not self._question.is_duel
            if not entry.waits or not (search := attack if attacking else defence) or ply >= search.horizon.end:
                continue
            legal = self._sorter.legal(ply)
            state = entry.before.state
            moving = legal - MoveSet({piece: 1 << state.pieces[piece] for piece in legal.masks})
            with self._effort.on(search, 0.5):
                if not self._sorter.sort(search, ply, moving, self._sorter.outcome(search, ply, attacking)):
                    loses = f"lets {self._team} {self._win}{' sooner' * bool(attack)}"
                    why = (
                        f"any other move {'is too slow' if attacking else loses}" if moving else "it has no other move"
                    )
                    self._say(ply, f"{self._on(ply)} {entry.turn.team} waits: {why}.", self._cells_of(entry.turn))
                    return

    # Words

    def _say(self, step: int, text: str, cells: int = 0) -> None:
        self._said += [self._remark(step, text, cells)] if text else []

    def _remark(self, step: int, text: str, cells: int) -> Remark:
        return Remark(text, tuple(self._board.spaces(cells & ~(1 << OFF_GRID))), step)

    def _cells_of(self, turn: Turn) -> int:
        ends = turn.move.origin, turn.move.destination
        walls: Iterable[Space] = (space for end in ends if isinstance(end, Wall) for space in end)
        return self._board.mask([*turn.path, *walls])

    def _number(self, ply: int) -> int:
        team = self._entries[ply].turn.team
        return self._taken[team] + sum(entry.turn.team == team for entry in self._entries[: ply + 1])

    def _on(self, ply: int) -> str:
        return f"On turn {self._number(ply)}"

    def _by(self, turns: int) -> str:
        return f"by turn {self._taken[self._team] + turns}"

    @property
    def _others(self) -> str:
        others = [team for team in self._question.rolls if team != self._team]
        return "the others" if others[1:] else others[0]
