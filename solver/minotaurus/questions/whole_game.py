"""Looks beyond a question's few turns: moves that tie within them are ordered by the advice for the whole game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from minotaurus.board.bitboard import rising_bits, union
from minotaurus.board.spaces import Wall
from minotaurus.bots.compiling import is_ready
from minotaurus.errors import MinotaurusError
from minotaurus.game.engine import MoveSet
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.advice import Advice, AdvisedMove, advice_on_roll
from minotaurus.questions.ranked_moves import Landings, RankedMove, count_moves, in_rank_order, outcome_in_words
from minotaurus.questions.time_budget import TimeBudget, Watcher
from minotaurus.work.control import Cancel, Control
from minotaurus.work.parallel import worker_count

_LEAST_SECONDS = 0.02


@dataclass(frozen=True)
class GameAdviser:
    """Gets the advice for a ranking, in the time that its search has left."""

    budget: TimeBudget
    progress: Watcher | None
    cancel: Cancel | None

    def advise(self, question: Question, moves: Sequence[RankedMove], search: Control) -> Advice | None:
        """The advice on the ranked turn, with the best of the first rank in it. None if there can be none."""
        position = question.next_position if question.turns else question.position
        roll = moves[0].turn.roll
        if search.cancelled or count_moves(moves) == 1 or roll == SKIP or question.opponents == HELPING:
            return None
        seconds = self.budget.left_for_search()
        if seconds is not None and seconds < _LEAST_SECONDS:
            return None
        try:
            refuse_unwinnable(position)
        except MinotaurusError:
            return None
        if not is_ready(position.engine.board):
            return None
        leading = MoveSet({})
        for move in moves:
            if move.rank == 1:
                leading |= MoveSet({move.action[0]: move.slots}) if move.slots else MoveSet.of(move.action)
        control = Control(self.budget.left_for_search(), self.progress, self.cancel)
        advice = advice_on_roll(position, roll, control, worker_count(None), also_among=leading)
        if control.interrupted:
            self.budget.interrupt()
        return advice if advice.known else None


def ordered_by_game(moves: Sequence[RankedMove], advice: Advice) -> tuple[RankedMove, ...]:
    """The ranked moves with their chances in the game, which divide each rank. Those without one end their rank."""
    advised = {move.move: move for move in advice.moves}
    places = {move: place for place, move in enumerate(advised)}
    rows = [row for move in moves for row in _with_chances(move, advised, advice.position)]
    rows.sort(key=lambda row: places.get(row.move, len(places)))

    def key(row: RankedMove) -> tuple[int, int]:
        if not row.proved:
            # Undecided moves may yet differ within the question, so they have no ranks to divide.
            return row.rank, 0
        return row.rank, advised[row.move].rank if row.move in advised else len(advised) + 1

    return in_rank_order([(key(row), row) for row in rows])


def _with_chances(row: RankedMove, advised: Mapping[Move, AdvisedMove], position: Position) -> Iterator[RankedMove]:
    """The row with its chance. Of a wall's landings, each that has a chance gets a row of its own."""
    if not row.slots:
        found = advised.get(row.move)
        yield replace(row, game_chance=found.chance, reason=found.reason) if found else row
        return
    lift, first = row.action
    taken = []
    for move, found in advised.items():
        if move.origin == row.move.origin and isinstance(move.destination, Wall):
            slot = position.engine.board.slot(move.destination)
            if row.slots >> slot & 1:
                taken.append(1 << slot)
                alone = _wall_row(row, position, (lift, slot), 1 << slot)
                yield replace(alone, moves=(move,), game_chance=found.chance, reason=found.reason)
    left = row.slots & ~union(taken)
    if not taken:
        yield row
    elif left:
        if not left >> first & 1:
            first = next(rising_bits(left))
        yield _wall_row(row, position, (lift, first), left)


def _wall_row(row: RankedMove, position: Position, action: tuple[int, int], slots: int) -> RankedMove:
    landings = Landings(position, action[0], slots, action[1])
    turn = Turn(row.turn.team, WALL, landings[0])
    moves = landings if isinstance(row.moves, Landings) else tuple(landings)
    return replace(row, turn=turn, action=action, slots=slots, moves=moves)


def better_for_game(moves: Sequence[RankedMove], advice: Advice) -> RankedMove | None:
    """The advised move's row, if that is clearly better for the game than the ranking's first."""
    if any(move.move == moves[0].move and move.rank == 1 for move in advice.moves):
        return None
    return next((row for row in moves if row.move == advice.moves[0].move), None)


def game_in_words(question: Question, moves: Sequence[RankedMove], advice: Advice) -> str:
    """What the first move does for the whole game, or which is better for that and why."""
    first = moves[0]
    mover = first.turn.team
    better = better_for_game(moves, advice)
    best = better or first
    if not best.game_chance:
        return ""
    chance = f"{best.game_chance}" if best.game_chance.proved else f"an estimated {best.game_chance}"
    point = f"It {best.reason}. {mover.capitalize()}'s chance to win the game is then {chance}"
    if not better:
        return f"For the whole game no move looks better than {best.move}. {point}."
    against = f", against {first.game_chance.share:.0%} after {first.move}" if first.game_chance else ""
    if question.turns:
        why = f"The two differ because the question sees only its own turns and rolls, in which after {best.move}"
    else:
        why = f"The two differ because steps are not all that counts: after {best.move}"
    return f"For the whole game {best.move} is better. {point}{against}. {why} {outcome_in_words(question, best)}."
