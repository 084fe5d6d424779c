"""Why an answer is what it is: the threat, the defences that matter and the answer to each, as the proof has them.

Every sentence is either counted on the board or vouched for by a search. One that would cost too much is left out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from typing import Any, NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, top_bit, union
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import HELPING, WIN
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP, WALL
from minotaurus.search.deepening import IterativeDeepening, Line
from minotaurus.search.distances import UNREACHABLE
from minotaurus.search.exact import Search
from minotaurus.search.horizon import Horizon
from minotaurus.search.lines import Choice, Effort, capture_by, natural_line, replay, variant
from minotaurus.search.natural import Goal, NaturalMove
from minotaurus.search.plan.planner import Planner
from minotaurus.search.story import entries_of
from minotaurus.search.zones import Zone
from minotaurus.wording import counted, listed

_SHARE_FOR_WORDS = 0.08
_POSITIONS_FOR_A_LIKELY_WINNER = 800
_MOST_NAMED, _MOST_SPACES_NAMED = 3, 6
_MOST_DEFENCES, _MOST_EVENTS = 2, 3
_MOST_MOVES_SORTED = 200_000

Judge = Callable[[Action], tuple[bool, Zone | None]]
"""Whether a move is of the kind sought, and the states after it for which the same holds."""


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


class Winner(NamedTuple):
    team: str
    line: Line
    reason: str


def first_to_win(deepening: IterativeDeepening, refutation: Line, taken: Counter[str]) -> Winner | None:
    """Another team that is proved to win the game whatever the asking team does, with the help of any others."""
    question, control = deepening.question, deepening.control
    whole = deepening.search(deepening.deciding_turns[-1]).horizon
    last = reduce(lambda state, turn: whole.engine.after(state, *turn), refutation, whole.root)
    likely = None if (seat := whole.engine.winner(last)) is None else question.position.players[seat]
    end = whole.end
    effort = Effort(control, _SHARE_FOR_WORDS, _POSITIONS_FOR_A_LIKELY_WINNER if likely else 0)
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
                if not (line := natural_line(question, search, slower, Effort(control, _SHARE_FOR_WORDS))):
                    break
                when = f"on its turn {taken[team] + turn}"
                return Winner(team, line, f"{team} wins first, {when}, whatever {question.team} does")
            slower = [search]
    return None


class Explanation:
    """`alone` is the question with the others skipping their turns. `taken` is the turns played before it."""

    def __init__(
        self, deepening: IterativeDeepening, alone: IterativeDeepening, line: Sequence[Turn], taken: Counter[str]
    ) -> None:
        self._deepening, self._alone, self._taken = deepening, alone, taken
        self._question = question = deepening.question
        self._team, self._goal = question.team, Goal(question)
        self._engine, self._board = question.position.engine, question.position.engine.board
        self._entries = entries_of(question.position, line)
        self._effort = Effort(deepening.control, _SHARE_FOR_WORDS)
        self._said: list[Remark] = []
        self._legal_moves: dict[int, MoveSet] = {}
        self._told: set[int] = set()
        """The plies whose moves need no more words."""
        self._win = question.goal

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return tuple(sorted(self._said, key=lambda remark: remark.step))

    def of_a_yes(self, planner: Planner | None) -> None:
        deepening, turns = self._deepening, self._deepening.turns or 0
        self._count(self._goal, turns)
        sooner = [fewer for fewer in deepening.deciding_turns if fewer < turns]
        if planner and sooner and deepening.lower_bound == turns:
            too_soon = f"Turn {self._taken[self._team] + sooner[-1]} is too soon: {planner.why_not(sooner[-1])}."
            self._say(len(self._entries), too_soon)
        if self._question.is_duel:
            self._defences(turns)
            self._key(deepening.search(turns), turns)
        self._waiting(deepening.search(turns), deepening.search(sooner[-1]) if sooner else None)
        self._events()

    def of_a_no(self, by_counting: bool) -> None:
        last = self._deepening.deciding_turns[-1]
        self._count(self._goal, last)
        if by_counting:
            return
        search, alone = self._deepening.search(last), self._alone.search(last)
        if (possible := self._effort.succeeds(alone, 0, search.horizon.root)) is False:
            self._say(0, f"Even if {self._others} stood still, {self._team} could not {self._win} in time.")
            return
        if possible:
            self._threat_at_the_start()
            self._decisive_defence(search, alone)
        self._waiting(None, search)
        last_ply = len(self._entries) - 1
        if (winner := self._entries[-1].after.winner) and last_ply not in self._told:
            self._say(last_ply + 1, f"In this line {winner} wins the game, on its turn {self._number(last_ply)}.")
            self._told.add(last_ply)
        self._events(until=min(self._told, default=None))

    def of_a_lost_race(self, winner: Winner) -> None:
        turns = Counter(entry.turn.team for entry in self._entries)
        self._count(Goal(self._question, winner.team), turns[winner.team])
        self._count(self._goal, turns[self._team])
        moving = dict.fromkeys(entry.turn.team for entry in self._entries if entry.turn.roll != SKIP)
        if allies := [team for team in moving if team not in (self._team, winner.team)]:
            play = f"play{'s' * (len(allies) == 1)}"
            self._say(0, f"{listed(allies).capitalize()} {play} along, as the others all work against {self._team}.")
        self._goal = Goal(self._question, winner.team)
        self._events()

    # Counting

    def _count(self, goal: Goal, turns: int) -> None:
        """The steps to go as things stand, against those that the rolls give."""
        team, state = self._engine.players[goal.seat], self._question.position.state
        distances, cells = goal.runners_among_pieces(state)
        rolls, ways = self._question.rolls[team][:turns], self._ways(goal, state)
        if goal.steps_among_pieces(state) >= UNREACHABLE:
            closed = "the Minotaur has no way to its prey" if goal.hunting else f"{team} has no way to walk home"
            self._say(0, f"As things stand, {closed}.")
            return
        if goal.hunting:
            rolls = (MINOTAUR,) * rolls.count(MINOTAUR)
            which = "a" if len(self._engine.minotaurs) > 1 else "the"
            far = f"{which} Minotaur is {counted(distances.at(cells[0]), 'step')} from the nearest prey"
            given = f"{team}'s {counted(len(rolls), 'Minotaur roll')}"
        else:
            each = [f"{distances.at(cell)} from {self._board.space(cell) if cell else 'the block'}" for cell in cells]
            parts = f"{len(cells)} heroes, each {each[0]}" if len(set(cells)) == 1 else listed(each)
            parts = f" ({parts})" if each[1:] else each[0].lstrip("0123456789")
            far = f"{team} has {counted(sum(map(distances.at, cells)), 'step')} to walk{parts}"
            given = f"its {counted(turns, 'roll')}" if turns > 1 else "its roll"
        if turns < len(self._question.rolls[team]):
            given = f"{given.replace(f' {len(rolls)} ', ' ')} up to turn {self._taken[team] + turns}"
        gives = f", and {given} give{'s' * (len(rolls) == 1)} {goal.steps_given(rolls)}" if rolls else ""
        self._say(0, f"As things stand, {far}{gives}.", ways)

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

    def _events(self, until: int | None = None) -> None:
        """The turns of the line that most change how far it is to the goal, other than by going there."""
        plies = (ply for ply, _ in enumerate(self._entries[:until]) if ply not in self._told)
        for _, effect, ply in sorted((*event, ply) for ply in plies if (event := self._effect(ply)))[:_MOST_EVENTS]:
            turn = self._entries[ply].turn
            said = f"{self._on(ply)} {turn.team}'s {turn.move} {effect}."
            self._said.insert(0, self._remark(ply + 1, said, self._cells_of(turn)))

    def _effect(self, ply: int) -> tuple[int, str] | None:
        """The less the number, the more it matters."""
        (before, turn, after), goal = self._entries[ply], self._goal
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
        if not self._entries[1:] or self._entries[0].turn.team != self._team or not (legal := self._legal(0)):
            return
        with self._effort.on(search, 0.5):
            good = self._sort(search, 0, legal, self._outcome(search, 0, True))
            if 2 * len(good) <= len(legal):
                words, cells, _ = self._named(0, good)
                how = f"must begin with {words}" if words else f"has only {len(good):,} first moves of {len(legal):,}"
                self._say(0, f"To {self._win} {self._by(turns)}, {self._team} {how}.", cells)

    def _defences(self, turns: int) -> None:
        """The last defences that matter; if none does, the last threat that cannot be stopped."""
        plies = [ply for ply, entry in enumerate(self._entries[:-1]) if entry.turn.team != self._team]
        plies = [ply for ply in plies if self._is_threat(self._entries[self._next(ply)].turn)]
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
        deepening, effort, (before, turn, _) = self._deepening, self._effort, self._entries[ply]
        state, own, defender = before.state, self._next(ply), turn.team
        roll, team = self._entries[own].turn.roll, self._team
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
        if not threat or threat == NO_ACTION or turn.roll == roll == MINOTAUR or not (legal := self._legal(ply)):
            return
        tries = None
        with effort.on(search, 0.5):
            tries = legal - self._sort(search, ply, legal, self._met_by(search, ply, state, threat))
        if tries is None:
            return
        threatened = self._turn(own, state, threat)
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
            self._told.add(ply)
            words, cells, meant = self._named(ply, tries)
            answers, all_met = self._answers(deepening.search(turns), ply, tries, meant)
            said = (
                f"{defender}'s only try is {words}"
                if words
                else f"{defender} has {self._many(ply, tries)} to stop that"
            )
            told = [f"{team} {self._reply_in_words(threatened, reply)}" for _, reply in answers]
            examples = "; ".join(f"after {tried.move} {reply}" for (tried, _), reply in zip(answers, told, strict=True))
            examples = examples and f"{':' if len(answers) == len(tries) else ', for instance'} {examples}"
            said += f"; then {told[0]}" if all_met else f". There is an answer to each{examples}"
            cells |= union(self._cells_of(reply) for _, reply in answers[:1])
            yield self._remark(ply, f"{self._on(ply)} {said}.", cells)

    def _reply_in_words(self, threat: Turn, reply: Turn) -> str:
        fresh = [space for space in reply.path[:-1] if space not in (*threat.path, threat.move.origin)]
        if fresh and reply.move.origin == threat.move.origin and not self._goal.hunting and reply.roll != MINOTAUR:
            return f"goes round by {fresh[len(fresh) // 2]} ({reply.move})"
        return f"plays {reply.move}" if reply.move.destination else "passes"

    # A no

    def _threat_at_the_start(self) -> None:
        alone, root = self._alone, self._question.position.state
        turns = next((n for n in alone.deciding_turns if self._effort.succeeds(alone.search(n), 0, root, 0.1)), None)
        if turns is None:
            return
        said, cells = f"If {self._others} stood still, {self._team} would {self._win} {self._by(turns)}", 0
        if turns <= _MOST_NAMED:
            line = replay(alone.question, natural_line(alone.question, alone.search(turns), [], self._effort), True)[0]
            own = [turn for turn in line if turn.team == self._team]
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
        words, cells, legal = "", 0, self._legal(ply)
        with self._effort.on(search, 0.5):
            if 0 < 2 * len(holding := self._sort(search, ply, legal, self._outcome(search, ply, False))) <= len(legal):
                words, cells, _ = self._named(ply, holding)
        said = f"{turn.team}'s only defence is {words}" if words else f"{turn.team} ends the threat with {turn.move}"
        if effect := self._effect(ply):
            said += f". {'That' if words in ('', str(turn.move)) else turn.move} {effect[1]}"
        left = [roll for team, roll in self._question.schedule[ply:] if team == self._team]
        need, have = self._goal.steps_among_pieces(after.state), self._goal.steps_given(left)
        if have < need < UNREACHABLE and not after.winner:
            who = "the Minotaur" if self._goal.hunting else self._team
            then = "Then" if effect or words in ("", str(turn.move)) else f"After {turn.move}"
            said += f". {then} {who} has {counted(need, 'step')} to go, and the rolls give {have}"
        self._say(ply, f"{self._on(ply)} {said}.", cells | self._cells_of(turn))

    def _other_attempts(self, search: Search, alone: Search, ply: int) -> None:
        tries, legal, team = MoveSet({}), self._legal(ply), self._team
        with self._effort.on(alone, 0.5):
            tries = self._sort(alone, ply, legal, self._outcome(alone, ply, True))
        if (
            not tries
            or len(legal) == 1
            or not (2 * len(tries) <= len(legal) or self._is_threat(self._entries[ply].turn))
        ):
            return
        words, cells, meant = self._named(ply, tries)
        answers, all_met = self._answers(search, ply, tries, meant)
        said = (
            f"{team} keeps up the threat only by {words}"
            if words
            else f"{team} has {self._many(ply, tries)} to keep up the threat"
        )
        defender = self._entries[self._next(ply)].turn.team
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
            legal, state = self._legal(ply), entry.before.state
            moving = legal - MoveSet({piece: 1 << state.pieces[piece] for piece in legal.masks})
            with self._effort.on(search, 0.5):
                if not self._sort(search, ply, moving, self._outcome(search, ply, attacking)):
                    loses = f"lets {self._team} {self._win}{' sooner' * bool(attack)}"
                    why = (
                        f"any other move {'is too slow' if attacking else loses}" if moving else "it has no other move"
                    )
                    self._say(ply, f"{self._on(ply)} {entry.turn.team} waits: {why}.", self._cells_of(entry.turn))
                    return

    def _legal(self, ply: int) -> MoveSet:
        """None where there are too many to sort, or only the pass."""
        (before, turn, _), board = self._entries[ply], self._board
        lifts = len(self._engine.lifts(before.state)) if turn.roll == WALL else 0
        if turn.move.destination is None or lifts * board.slots.bit_count() > _MOST_MOVES_SORTED:
            return MoveSet({})
        if ply not in self._legal_moves:
            self._legal_moves[ply] = self._engine.legal(before.state, before.seat, turn.roll)
        return self._legal_moves[ply]

    def _sort(self, search: Search, ply: int, moves: MoveSet, judge: Judge) -> MoveSet:
        """Those of the moves of a ply of the line that are of the judge's kind, settled a zone at a time."""
        before, turn, _ = self._entries[ply]
        node, chosen = search.moves(ply, turn.roll, before.state), MoveSet({})
        while moves:
            self._deepening.control.check()
            fits, zone = judge(action := next(iter(moves)))
            alike = MoveSet.of(action) | MoveSet(node.covered_by(action, zone) if zone else {}) & moves
            moves -= alike
            chosen |= alike if fits else MoveSet({})
        return chosen

    def _outcome(self, search: Search, ply: int, success: bool) -> Judge:
        """For the moves after which the goal is met, or those after which it is not."""
        before, turn, _ = self._entries[ply]

        def judge(action: Action) -> tuple[bool, Zone]:
            value, zone = search.after(ply, turn.roll, before.state, action)
            return bool(value) == success, zone

        return judge

    def _met_by(self, search: Search, ply: int, origin: State, reply: Action) -> Judge:
        """For the moves after which the next mover gets its way by the same reply as in the state `origin`."""
        (before, turn, _), engine, later = self._entries[ply], self._engine, self._next(ply)
        seat, roll, attacking = search.horizon.plies[later]

        def judge(action: Action) -> tuple[bool, Zone | None]:
            state = engine.after(before.state, turn.roll, action)
            moved = roll != WALL and state.pieces[reply[0]] != origin.pieces[reply[0]]
            if moved or engine.winner(state) is not None or not engine.is_legal(state, seat, roll, reply):
                return False, None
            value, zone = search.after(later, roll, state, reply)
            # Pieces have few moves, and a capture changes which of the heroes on a block stands for all.
            alike = search.moves(later, roll, state).zone_for_this(reply, zone) if turn.roll == WALL else None
            return bool(value) == attacking, alike

        return judge

    def _answers(
        self, search: Search, ply: int, tries: MoveSet, meant: MoveSet
    ) -> tuple[list[tuple[Turn, Turn]], bool]:
        """A few tries with a different answer each, the line's first; and whether the first meets all that is meant."""
        (before, turn, _), engine, later = self._entries[ply], self._engine, self._next(ply)
        roll = self._entries[later].turn.roll
        natural, played = NaturalMove(self._question, ply, turn.roll, before.state), self._action(ply)
        answers: list[tuple[Turn, Turn]] = []
        while tries and len(answers) < _MOST_NAMED:
            action = played if tries & MoveSet.of(played) else natural.best(tries)
            state = engine.after(before.state, turn.roll, action)
            choice = Choice(self._question, later, roll, state, self._effort)
            reply = self._action(later) if action == played else choice.vouched_for(search)
            if reply is None:
                break
            answers.append((self._turn(ply, before.state, action), self._turn(later, state, reply)))
            met = MoveSet.of(action)
            with self._effort.on(search, 0.5):
                if reply != NO_ACTION:
                    met |= self._sort(
                        search, ply, tries if answers[1:] else meant, self._met_by(search, ply, state, reply)
                    )
            if not answers[1:] and not meant - met:
                return answers, True
            tries -= met if len(meant) > _MOST_NAMED else MoveSet.of(action)
        return answers, False

    def _named(self, ply: int, moves: MoveSet) -> tuple[str, int, MoveSet]:
        """A few words that take in all these moves, if there are any; their cells; and the moves that they take in."""
        (before, turn, _), board, legal = self._entries[ply], self._board, self._legal(ply)
        ends, state = union(moves.masks.values()), before.state
        if len(moves) <= _MOST_NAMED:
            named = listed([str(before.move_of(turn.roll, action)) for action in sorted(moves)], "or")
            return named, board.covered(ends) if turn.roll == WALL else ends, moves
        if turn.roll == WALL:
            return self._walls_named(moves, legal)
        if turn.roll == MINOTAUR and ends.bit_count() <= _MOST_SPACES_NAMED:
            meant = legal & MoveSet(dict.fromkeys(legal.masks, ends))
            return f"a Minotaur's move to {self._spaces(ends)}", ends, meant
        if len(moves.masks) == 1 < len(legal.masks) and len(moves) == len(
            legal & MoveSet(dict.fromkeys(moves.masks, -1))
        ):
            cell, piece = state.pieces[next(iter(moves.masks))], "Minotaur" if turn.roll == MINOTAUR else "hero"
            if cell != OFF_GRID:
                return f"a move of the {piece} on {board.space(cell)}", ends, moves
        if len(moves.masks) == 1 and ends.bit_count() <= _MOST_SPACES_NAMED:
            origin = before.move_of(turn.roll, next(iter(moves))).origin
            return (
                f"a move from {origin if isinstance(origin, Space) else 'the block'} to {self._spaces(ends)}",
                ends,
                moves,
            )
        return "", ends, moves

    def _many(self, ply: int, moves: MoveSet) -> str:
        if self._entries[ply].turn.roll == WALL:
            return f"{counted(union(moves.masks.values()).bit_count(), 'place')} for a wall"
        return counted(len(moves), "way")

    def _walls_named(self, moves: MoveSet, legal: MoveSet) -> tuple[str, int, MoveSet]:
        board, slots = self._board, union(moves.masks.values())
        if slots.bit_count() <= _MOST_NAMED:
            words = f"a wall at {listed([str(wall) for wall in sorted(map(board.wall, bits(slots)))], 'or')}"
            return words, board.covered(slots), legal & MoveSet(dict.fromkeys(legal.masks, slots))
        if len(moves.masks) == 1 < len(legal.masks) and FROM_SPARES not in moves.masks:
            (lift,) = moves.masks
            return f"a move of the wall at {board.wall(lift)}", board.covered(1 << lift), legal & MoveSet({lift: -1})
        # The fewest spaces of which each of the walls covers one, or nearly the fewest.
        cells, left = 0, slots
        while left and cells.bit_count() < _MOST_SPACES_NAMED and slots.bit_count() <= 4 * _MOST_SPACES_NAMED:
            cell = max(bits(board.covered(left)), key=lambda cell: (left & board.slots_touching(1 << cell)).bit_count())
            cells, left = cells | 1 << cell, left & ~board.slots_touching(1 << cell)
        if left:
            return "", board.covered(slots) if slots.bit_count() < board.stride * 4 else 0, moves
        meant = legal & MoveSet(dict.fromkeys(legal.masks, board.slots_touching(cells)))
        return f"a wall on {self._spaces(cells)}", cells, meant

    # Words

    def _say(self, step: int, text: str, cells: int = 0) -> None:
        self._said += [self._remark(step, text, cells)] if text else []

    def _remark(self, step: int, text: str, cells: int) -> Remark:
        return Remark(text, tuple(self._board.spaces(cells & ~(1 << OFF_GRID))), step)

    def _next(self, ply: int) -> int:
        """The next ply that is not skipped."""
        return next(later for later in count(ply + 1) if self._question.schedule[later][1] != SKIP)

    def _action(self, ply: int) -> Action:
        before, turn, _ = self._entries[ply]
        return before.action_of(turn.roll, turn.move)

    def _turn(self, ply: int, state: State, action: Action) -> Turn:
        team, roll = self._question.schedule[ply]
        position = self._question.position.with_state(state, team)
        return position.turn(roll, position.move_of(roll, action))

    def _cells_of(self, turn: Turn) -> int:
        ends = turn.move.origin, turn.move.destination
        walls: Iterable[Space] = (space for end in ends if isinstance(end, Wall) for space in end)
        return self._board.mask([*turn.path, *walls])

    def _spaces(self, cells: int) -> str:
        return listed([str(space) for space in self._board.spaces(cells)], "or")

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
