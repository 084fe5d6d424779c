"""`analyse`: what every move of the first turn leads to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from minotaurus.errors import InputError
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import UNKNOWN, WALL
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.sorting import MoveSet
from minotaurus.search.grading import NEVER, Grade, Grader
from minotaurus.search.ranking import RankedMove, Ranking
from minotaurus.search.replay import capture_by


def analyse(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every move of the side to move, its best first: by fewest turns, or by chance if later rolls are unknown."""
    ladder = Ladder(question, Control(time_limit, progress, cancel), memory_limit)
    mover = question.next_position.to_move
    for_goal = mover == question.team or question.opponents == HELPING
    moves = in_order([(grade.order(for_goal), move) for grade, move in graded_moves(ladder)])
    summary = f"Best for {mover}: {moves[0].move} ({outcome_for(question.team, moves[0])}){equals_of_best(moves)}."
    return ranking(question, moves, summary, ladder.control)


def equals_of_best(moves: Sequence[RankedMove]) -> str:
    count, total = sum(len(move.moves) for move in moves if move.rank == 1), sum(len(move.moves) for move in moves)
    if total == 1 or not all(move.proved for move in moves):
        return ""
    if count == total:
        return "; every other move is as good"
    return f"; {count:,} of {total:,} moves are as good" if count > 1 else f"; no other of {total:,} moves is as good"


def graded_moves(ladder: Ladder) -> Iterator[tuple[Grade, RankedMove]]:
    """Each move of a piece by itself; wall moves together if they lift the same wall and have the same grade."""
    question = ladder.question
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    if not question.turns:
        raise InputError(f"{question.team} has no rolls, so there is nothing to rank moves by")
    position, (team, roll) = question.next_position, question.schedule[0]
    if roll == UNKNOWN:
        raise InputError(f"to rank {team}'s moves its first roll must be known, not '?'")
    for grade, moves in Grader(ladder).grades().items():
        by_source = [sorted(MoveSet({source: mask})) for source, mask in sorted(moves.masks.items())]
        for actions in by_source if roll == WALL else [[action] for group in by_source for action in group]:
            group = tuple(position.move_of(roll, action) for action in actions)
            turn = position.turn(roll, group[0])
            move = RankedMove(
                turn=turn,
                moves=group,
                rank=0,
                outcome=_outcome(grade, question.goal),
                turns=grade.most if grade.most < NEVER else None,
                proved=grade.proved,
                chance=grade.chance,
                capture=capture_by(position, turn),
            )
            yield grade, move


def in_order(keyed: Sequence[tuple[Any, RankedMove]]) -> tuple[RankedMove, ...]:
    """The moves by rising key, with their ranks."""
    ranks = {key: rank for rank, key in enumerate(sorted({key for key, _ in keyed}), 1)}
    return tuple(sorted((replace(move, rank=ranks[key]) for key, move in keyed), key=lambda move: move.rank))


def ranking(question: Question, moves: tuple[RankedMove, ...], summary: str, control: Control) -> Ranking:
    if not all(move.proved for move in moves):
        summary = f"The search was cut short, and some moves are undecided. So far: {summary}"
    return Ranking(
        question=question, moves=moves, summary=summary, positions=control.positions, seconds=control.seconds
    )


def outcome_for(team: str, move: RankedMove) -> str:
    if move.chance:
        return f"{team}'s chance is then {move.outcome}"
    if move.outcome.startswith(("wins", "captures", "needs")):
        return f"{team} {move.outcome}"
    return f"{team}: {move.outcome}"


def _outcome(grade: Grade, goal: str) -> str:
    if grade.chance:
        return str(grade.chance)
    if grade.most < NEVER:
        return f"{'captures' if goal == CAPTURE else 'wins'} in {grade.most}"
    if grade.proved:
        return f"no {goal}"
    return f"no {goal} in {grade.fewest - 1} or fewer; then unknown" if grade.fewest > 1 else "unknown"
