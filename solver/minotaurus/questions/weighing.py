"""Puts the moves of one roll in order of the mover's chance to win the game. Advice and rankings both rest on this."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from minotaurus.bots.shares import ERRORS, Change, Outlook
from minotaurus.explain.natural import Situation, natural_move
from minotaurus.game.engine import NO_ACTION, Action, MoveSet
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.game.steps_left import steps_needed
from minotaurus.questions.assessing import (
    FACES,
    LEAST_DIFFERENCE,
    STEADY_SEED,
    Assessment,
    Assessor,
    Effort,
    outlook_of,
)

MOST_ALIKE = 2
"""Of moves that are as good as each other, no more are worth a player's attention."""

_MOST_PIECE_MOVES = 200
_MOST_WALL_MOVES = 24
_BOTS_WALL_MOVES = 8
_MOST_LOOKED_AHEAD = 60
_MOST_SAMPLED = 300
_HOPELESS = 0.06
"""A move that is so far behind after looking ahead gets no playouts."""
_ROUNDS = ((10, 6), (4, 2), (2, 1))
"""So many of the leading moves get the playouts divided by so much."""
_GROUPS_PUT_IN_NATURAL_ORDER = 4
_SHORT_DETOUR = 4
_SAME = 1e-5


class WeighedMove(NamedTuple):
    """A move's place in the order."""

    action: Action
    chance: Outlook
    """The mover's, from its gap to the best move."""
    shares: dict[str, Outlook]
    """Everybody's, from this move's own assessment."""
    playouts: int
    rank: int


class Weighing:
    """The moves of one roll, and what is known of each. It can be stopped at any step, and still gives an `order`."""

    def __init__(self, position: Position, roll: str, assessor: Assessor) -> None:
        self.moves: dict[Action, Assessment] = {}
        """The assessment of the position after each move."""
        self.considered_all = False
        """Whether every legal move has been evaluated."""
        self.holds_all = False
        """Whether every legal move is in `moves`."""
        self._position = position
        self._roll = roll
        self._seat = position.seat
        self._assessor = assessor
        self._turns = 0
        self._best: Action | None = None

    def add(self, actions: Iterable[Action]) -> None:
        """Take these legal moves into `moves`."""
        position = self._position
        next_seat = (self._seat + 1) % len(position.players)
        for action in actions:
            if action not in self.moves:
                after = position.engine.after(position.state, self._roll, action)
                self.moves[action] = Assessment(position, after, next_seat)

    def find_moves(self, effort: Effort, looked_ahead: int = _MOST_LOOKED_AHEAD) -> None:
        """Gather the moves that are worth weighing, evaluate each, and look ahead from so many of the best."""
        position = self._position
        most = _BOTS_WALL_MOVES if self._roll == WALL else _MOST_LOOKED_AHEAD
        offered = self._assessor.at_table(
            lambda table: table.judged_moves(position.state, self._seat, self._roll, most, STEADY_SEED)
        )
        self.add(move.action for move in offered)
        self._assessor.look_ahead(list(self.moves.values()), 0)
        if self._roll == WALL and offered:
            self._add_wall_moves(effort.wall_trials)
        else:
            self._add_every_move(_MOST_PIECE_MOVES)
        self._look_ahead(list(self.moves), effort, looked_ahead)

    def play_out(self, effort: Effort) -> None:
        """Find the best move by playouts, and then give it longer ones for its chance."""
        self._turns = max(effort.turns * 2 // 5, 4)
        self._best = None
        if not any(it.winner == self._seat for it in self.moves.values()):
            self._best = self._contest(list(self.moves), effort)
            self._assessor.play_on([self.moves[self._best]], effort.playouts, effort.turns)

    def look_among(self, wanted: MoveSet, effort: Effort) -> None:
        """Make sure that the best of these moves is weighed too, though others are better. The best of all stays."""
        if self._best is None or _holds(wanted, self._best):
            return
        unseen = islice(wanted, 0, None, len(wanted) // _MOST_SAMPLED + 1)
        sampled = [action for action in (self._most_natural(wanted), *unseen) if action not in self.moves]
        self.add(sampled)
        self._look_ahead(sampled, effort, _MOST_WALL_MOVES)
        for action in self._by_glance(sampled)[_MOST_WALL_MOVES:]:
            del self.moves[action]
        rival = self._contest(self._by_glance(action for action in self.moves if _holds(wanted, action)), effort)
        self._assessor.play_on([self.moves[self._best], self.moves[rival]], effort.playouts, self._turns, steadily=True)

    def order(self) -> list[WeighedMove]:
        """The moves, best first. They share a rank until one is clearly worse than the first of that rank."""
        if not self.moves:
            return []
        sure_wins = [action for action, it in self.moves.items() if it.winner == self._seat]
        best = sure_wins[0] if sure_wins else self._best or self._leader(list(self.moves))
        behind = {action: self._behind(best, action) for action in self.moves}
        ranks = self._ranks(best, behind)

        base = self.moves[best].outlook(self._seat)
        ceiling = base.share
        order = []
        for action in sorted(self.moves, key=lambda action: (ranks[action], action != best)):
            assessment = self.moves[action]
            chance = assessment.outlook(self._seat)
            if action != best and assessment.known and not (chance.proved or base.proved):
                # A lead is known far better than a chance is. No move shows more than one that comes before it.
                ceiling = min(ceiling, base.share - behind[action].mean)
                margin = max(base.high - base.share, base.share - base.low)
                chance = outlook_of(ceiling, math.hypot(margin, ERRORS * behind[action].error))
            order.append(WeighedMove(action, chance, assessment.shares, assessment.playouts, ranks[action]))
        return order

    def _add_every_move(self, most: int) -> None:
        position = self._position
        actions = list(islice(position.engine.actions(position.state, self._seat, self._roll), most + 1))
        self.add(actions[:most])
        self.considered_all = len(actions) <= most
        self.holds_all = self.considered_all

    def _add_wall_moves(self, trials: int) -> None:
        engine = self._position.engine
        state = self._position.state
        places = sum(engine.free_slots(state, lift).bit_count() for lift in engine.lifts(state))
        if places <= _MOST_WALL_MOVES:
            self._add_every_move(_MOST_WALL_MOVES)
            return
        for action in _best_wall_moves(self._position, self._assessor, trials):
            self._assessor.control.check()
            if not _mainly_hinders_mover(self._position, action):
                self.add([action])
        self.considered_all = places <= trials

    def _look_ahead(self, actions: Sequence[Action], effort: Effort, most: int) -> None:
        self._assessor.look_ahead([self.moves[action] for action in actions if not self.moves[action].known], 0)
        if not effort.plies or not actions:
            return
        by_glance = self._by_glance(actions)
        leading = by_glance[:most]
        before = self._glance(leading[-1])
        self._assessor.look_ahead([self.moves[action] for action in leading], effort.plies)
        # Looking ahead shifts all chances alike. The other moves must not pass the leading ones by missing that.
        shift = min(map(self._glance, leading)) - before
        for action in by_glance[most:]:
            self.moves[action].shift(self._seat, shift)

    def put_in_order_of_preference(self) -> None:
        """Sort `moves` by the look ahead, and among equals the most natural first."""
        left = self._by_glance(self.moves)
        preferred: list[Action] = []
        for _ in range(_GROUPS_PUT_IN_NATURAL_ORDER):
            equals = [action for action in left if self._glance(left[0]) - self._glance(action) < LEAST_DIFFERENCE / 2]
            left = left[len(equals) :]
            for _ in range(min(MOST_ALIKE, len(equals) - 1)):
                self._assessor.control.check()
                preferred.append(self._most_natural(_move_set(equals)))
                equals.remove(preferred[-1])
            preferred += equals
        self.moves = {action: self.moves[action] for action in preferred + left}

    def _most_natural(self, moves: MoveSet) -> Action:
        position = self._position
        question = Question(position, position.to_move, {position.to_move: (self._roll,)})
        return natural_move(Situation(question, 0, self._roll, position.state), moves)

    def _contest(self, actions: Sequence[Action], effort: Effort) -> Action:
        """The best of the moves, which come in order of preference. Ever fewer of them get ever more playouts."""
        favourite = actions[0]
        entrants: list[Action] = []
        for action in actions:
            # Moves that look exactly alike, such as the same block by another spare wall, play out alike too.
            is_new = all(abs(self._glance(action) - self._glance(other)) > _SAME for other in entrants)
            if is_new and self._glance(favourite) - self._glance(action) < _HOPELESS:
                entrants.append(action)
        for number, (leaders, divisor) in enumerate(_ROUNDS):
            if len(entrants) == 1 or not effort.playouts:
                break
            self._assessor.control.report("playing on from the leading moves", number / (len(_ROUNDS) + 1))
            entrants = list(dict.fromkeys([favourite, *entrants[:leaders]]))
            playouts = min(max(effort.playouts // divisor, FACES), effort.playouts)
            self._assessor.play_on([self.moves[action] for action in entrants], playouts, self._turns, steadily=True)
            entrants.sort(key=lambda action: self._lead(favourite, action).mean)
        return self._leader([action for action in actions if action in entrants])

    def _leader(self, actions: Sequence[Action]) -> Action:
        """The first of the moves that is not clearly worse than another."""
        hopeful = [action for action in actions if self.moves[action].winner is None] or actions
        top = min(hopeful, key=lambda action: self._lead(hopeful[0], action).mean)
        return next(action for action in hopeful if not _is_clear(self._lead(top, action)))

    def _behind(self, best: Action, action: Action) -> Change:
        """How far the move is behind the best. One without playouts is measured against the favourite."""
        if action == best:
            return Change(0.0, 0.0)
        lead = self._lead(best, action)
        if self._turns not in self.moves[action].results:
            favourite = next(iter(self.moves))
            gap = self._lead(favourite, action)
            lead = Change(self._lead(best, favourite).mean + gap.mean, gap.error)
        return Change(max(lead.mean, 0.0), lead.error)

    def _ranks(self, best: Action, behind: dict[Action, Change]) -> dict[Action, int]:
        def certainty(action: Action) -> int:
            """A proved win comes before any estimate, and a proved loss after."""
            winner = self.moves[action].winner
            if winner is None:
                return 0
            return -1 if winner == self._seat else 1

        ranks = {}
        rank = 1
        first = best
        for action in sorted(self.moves, key=lambda action: (certainty(action), behind[action].mean)):
            gap = behind[action].mean - behind[first].mean
            # Beyond the best moves the order matters less, and a wide rank would hide real differences.
            noise = behind[action].error if rank == 1 else 0.0
            if certainty(action) != certainty(first) or (not certainty(action) and _is_clear(Change(gap, noise))):
                rank += 1
                first = action
            ranks[action] = rank
        return ranks

    def _lead(self, action: Action, other: Action) -> Change:
        return self.moves[action].lead(self.moves[other], self._seat, self._turns)

    def _glance(self, action: Action) -> float:
        return self.moves[action].at_a_glance(self._seat)

    def _by_glance(self, actions: Iterable[Action]) -> list[Action]:
        return sorted(actions, key=self._glance, reverse=True)


def _best_wall_moves(position: Position, assessor: Assessor, trials: int) -> list[Action]:
    """The best wall moves by the evaluation, of all that so many trials reach, and only a few that are alike."""
    most = min(max(trials // 100, 4), 300)
    judged = assessor.at_table(
        lambda table: table.judged_wall_moves(position.state, position.seat, most, trials, STEADY_SEED)
    )
    seen: Counter[object] = Counter()
    actions = []
    for action, chance in judged:
        likenesses = ("landing", action[1]), ("chance", round(chance / _SAME))
        if all(seen[likeness] < MOST_ALIKE for likeness in likenesses):
            seen.update(likenesses)
            actions.append(action)
    return actions[:_MOST_WALL_MOVES]


def _mainly_hinders_mover(position: Position, action: Action) -> bool:
    """Whether a wall costs its mover a long detour, and no rival as much.

    The evaluation learnt from games in which nobody plays such a wall, so among thousands it now and then admires one.
    """
    after = position.after(WALL, action)

    def detour(team: str) -> int:
        return steps_needed(after, team) - steps_needed(position, team)

    own = detour(position.to_move)
    return own > _SHORT_DETOUR and all(detour(team) < own for team in position.players if team != position.to_move)


def _is_clear(lead: Change) -> bool:
    return lead.mean >= LEAST_DIFFERENCE and lead.low > 0


def _move_set(actions: Iterable[Action]) -> MoveSet:
    moves = MoveSet({})
    for action in actions:
        moves |= MoveSet.of(action)
    return moves


def _holds(moves: MoveSet, action: Action) -> bool:
    return action == NO_ACTION or bool(moves & MoveSet.of(action))
