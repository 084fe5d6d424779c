"""`analyse`: every move of one turn, best first. `interceptions.py` ranks the Minotaur's moves by the same steps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from minotaurus.errors import InputError
from minotaurus.explain.captures import capture_by
from minotaurus.explain.natural import Situation, natural_order
from minotaurus.game.engine import NO_ACTION, MoveSet
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question, as_question
from minotaurus.game.rolls import UNKNOWN, WALL
from minotaurus.questions.exact_odds import refuse_without_turns
from minotaurus.questions.follow_ups import release_searches
from minotaurus.questions.ranked_moves import (
    MOST_MOVES_LISTED,
    Landings,
    RankedMove,
    Ranking,
    count_moves,
    outcome_in_words,
)
from minotaurus.questions.time_budget import TimeBudget, Watcher
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.first_moves import NEVER, FirstMoves, Merit, Prospect
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control

_MOST_MOVES_ESTIMATED = 200


def analyse(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every move of the side to move, its best first: by fewest turns, or by chance if later rolls are unknown.

    A search that is cut short leaves some moves undecided, and those are in the order of their estimates.
    """
    question = as_question(question)
    budget = TimeBudget(time_limit)
    control = Control(budget.left_for_search(), budget.watching(question, progress), cancel)
    control.may_use_two_cores = True
    release_searches()
    ranking = prove_ranking(IterativeDeepening(question, control, memory_limit))
    return with_estimates(ranking, budget)


def prove_ranking(deepening: IterativeDeepening) -> Ranking:
    """The part of `analyse` that proves."""
    question = deepening.question
    mover = question.next_position.to_move
    for_goal = mover == question.team or question.opponents == HELPING
    judged = [(prospect.merit(for_goal), move) for prospect, move in judge_moves(deepening)]
    moves = in_rank_order(judged)
    summary = f"Best for {mover}: {moves[0].move} ({outcome_in_words(question, moves[0])}){equals_of_best(moves)}."
    return ranking_of(question, moves, [merit for merit, _ in judged], summary, deepening.control)


def judge_moves(deepening: IterativeDeepening) -> Iterator[tuple[Prospect, RankedMove]]:
    """Search the first turn's moves, and give each with what is proved of it. They have no ranks yet.

    Wall moves come together if they lift the same wall and have the same prospect.
    """
    question = deepening.question
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    refuse_without_turns(question)
    position = question.next_position
    team, roll = question.schedule[0]
    if roll == UNKNOWN:
        raise InputError(f"to rank {team}'s moves its first roll must be known, not '?'")

    prospects = FirstMoves(deepening).prospects()
    lazily = sum(len(moves) for moves in prospects.values()) > MOST_MOVES_LISTED
    situation = Situation(question, 0, roll, position.state)
    for prospect, moves in prospects.items():
        for group, slots in _groups(position, roll, moves, situation, lazily):
            # The engine has listed the move, and only a piece has a path to find.
            turn = Turn(team, roll, group[0]) if roll == WALL else position.turn(roll, group[0])
            move = RankedMove(
                turn=turn,
                moves=group,
                slots=slots,
                rank=0,
                outcome=_outcome(prospect, question.goal),
                turns=prospect.most if prospect.most < NEVER else None,
                lower_bound=min(prospect.fewest, question.turns + 1),
                proved=prospect.proved,
                chance=prospect.chance,
                capture=capture_by(position, turn),
            )
            yield prospect, move


def _groups(
    position: Position, roll: str, moves: MoveSet, situation: Situation, lazily: bool
) -> Iterator[tuple[Sequence[Move], int]]:
    """The moves of each row of the ranking, the most natural first; for a wall, with the mask of its landings."""
    for action in natural_order(situation, moves):
        if roll != WALL or action == NO_ACTION:
            yield (position.move_of(roll, action),), 0
        else:
            lift, first = action
            landings = Landings(position, lift, moves.masks[lift], first)
            yield (landings if lazily else tuple(landings)), landings.slots


def _outcome(prospect: Prospect, goal: str) -> str:
    if prospect.chance:
        return str(prospect.chance)
    if prospect.most < NEVER:
        return f"{'captures' if goal == CAPTURE else 'wins'} in {prospect.most}"
    if prospect.proved:
        return f"no {goal}"
    if prospect.fewest > 1:
        return f"no {goal} in {prospect.fewest - 1} or fewer; then unknown"
    return "unknown"


def in_rank_order(keyed: Sequence[tuple[Any, RankedMove]]) -> tuple[RankedMove, ...]:
    """The moves by rising key, each with its rank. Those with equal keys share a rank, and keep their order."""
    keys = sorted({key for key, _ in keyed})
    rank_of = {key: rank for rank, key in enumerate(keys, 1)}
    moves = [replace(move, rank=rank_of[key]) for key, move in keyed]
    return tuple(sorted(moves, key=lambda move: move.rank))


def equals_of_best(moves: Sequence[RankedMove]) -> str:
    """The end of a summary, which says how many moves are as good as the best. Empty unless all are proved."""
    equals = count_moves([move for move in moves if move.rank == 1])
    total = count_moves(moves)
    if total == 1 or not all(move.proved for move in moves):
        return ""
    if equals == total:
        return "; every other move is as good"
    if equals > 1:
        return f"; {equals:,} of {total:,} moves are as good"
    return f"; no other of {total:,} moves is as good"


def ranking_of(
    question: Question, moves: tuple[RankedMove, ...], merits: Sequence[Merit], summary: str, control: Control
) -> Ranking:
    """The ranking of moves in order. `summary` calls the first the best, and is used only if that is proved."""
    first = moves[0]
    leading, *rivals = sorted(merits)
    if not first.proved and len(first.moves) > 1:
        # Landings of one wall that are undecided together may yet differ from each other.
        rivals.append(leading)
    is_best = all(leading.worst_case <= rival.best_case for rival in rivals)

    undecided = count_moves([move for move in moves if not move.proved])
    if undecided and is_best:
        summary = f"The search was cut short, and some moves are undecided, but none can be better. {summary}"
    elif undecided:
        total = count_moves(moves)
        summary = f"The search was cut short, and no best move is known: {undecided:,} of {total:,} are undecided."
        walls_listed = len({move.move.origin for move in moves})
        if first.slots and not control.positions and walls_listed < len(question.position.walls):
            summary += " There may be moves of other walls, too."
    return Ranking(
        question=question,
        moves=moves,
        summary=summary,
        best=first if is_best else None,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def with_estimates(ranking: Ranking, budget: TimeBudget) -> Ranking:
    """The ranking with estimates for its undecided moves, which are put in their order within each rank."""
    if ranking.proved:
        return ranking
    # A win that is not proved fastest is still a win, and needs no estimate.
    undecided = [move.move for move in ranking.moves if not move.proved and move.turns is None]
    first = ranking.best.turn if ranking.best else None
    estimate = budget.estimate(ranking.question, undecided[:_MOST_MOVES_ESTIMATED], first)
    ranking = replace(ranking, seconds=budget.seconds, stopped_by=budget.stopped_by(ranking.stopped_by))
    if not estimate:
        return ranking
    mover_wants_goal = ranking.mover_wants_goal

    def order(move: RankedMove) -> tuple[int, float]:
        if not move.estimate:
            return move.rank, math.inf
        return move.rank, -move.estimate.rate if mover_wants_goal else move.estimate.rate

    moves = sorted((replace(move, estimate=estimate.moves.get(move.move)) for move in ranking.moves), key=order)
    estimate = replace(estimate, caveat="Bots err, so this may lie outside the proved bounds.")
    return replace(
        ranking,
        moves=tuple(moves),
        best=moves[0] if ranking.best else None,
        estimate=None if ranking.outcome_is_proved else estimate,
    )
