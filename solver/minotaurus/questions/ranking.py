"""`analyse`: every move of one turn, best first. `interceptions.py` ranks the Minotaur's moves by the same steps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from minotaurus.errors import InputError
from minotaurus.explain.captures import capture_by
from minotaurus.explain.natural import Situation, natural_order
from minotaurus.game.engine import NO_ACTION, Action, MoveSet
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, WIN, Question, as_question
from minotaurus.game.rolls import UNKNOWN, WALL
from minotaurus.questions.advice import Advice
from minotaurus.questions.exact_odds import refuse_without_turns
from minotaurus.questions.follow_ups import release_searches
from minotaurus.questions.ranked_moves import (
    MOST_MOVES_LISTED,
    Landings,
    RankedMove,
    Ranking,
    count_moves,
    in_rank_order,
    outcome_in_words,
)
from minotaurus.questions.time_budget import AUTO, TimeBudget, TimeLimit, Watcher
from minotaurus.questions.whole_game import GameAdviser, better_for_game, game_in_words, ordered_by_game
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.first_moves import NEVER, FirstMoves, Merit, Prospect
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Cancel, Control

_MOST_MOVES_ESTIMATED = 200
_MOST_MOVES_MADE_AFTER_A_STOP = 2000
_SECONDS_FOR_UNKNOWN_ROLLS = 5
"""The default for the search. What it cannot decide by then it seldom decides in a minute."""
_SECONDS_FOR_THE_GAME = 2
_MOST_SHARE_FOR_THE_GAME = 0.2


def analyse(
    question: Question,
    *,
    time_limit: TimeLimit = AUTO,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every move of the side to move, its best first: by fewest turns, or by chance if later rolls are unknown.

    Moves that tie are ordered by the chance to win the whole game, as `advise` orders them. A search that is cut short
    leaves some moves undecided, and those are in the order of their estimates.
    """
    question = as_question(question)
    budget = TimeBudget(time_limit)
    control = search_control(question, budget, progress, cancel)
    control.may_use_two_cores = True
    release_searches()
    deepening = IterativeDeepening(question, control, memory_limit)
    return with_estimates(prove_ranking(deepening, GameAdviser(budget, progress, cancel)), budget)


def search_control(question: Question, budget: TimeBudget, progress: Watcher | None, cancel: Cancel | None) -> Control:
    """The control of a ranking's search, which leaves some time for weighing the whole game."""
    seconds = budget.left_for_search()
    if seconds is not None:
        seconds -= min(_SECONDS_FOR_THE_GAME, _MOST_SHARE_FOR_THE_GAME * seconds)
        if budget.is_automatic and question.has_unknown_rolls:
            seconds = _SECONDS_FOR_UNKNOWN_ROLLS
    return Control(seconds, budget.watching(question, progress), cancel)


def prove_ranking(deepening: IterativeDeepening, adviser: GameAdviser | None = None) -> Ranking:
    """The part of `analyse` that proves. With an adviser, ties are then broken by the whole game."""
    question = deepening.question
    mover = question.next_position.to_move
    for_goal = mover == question.team or question.opponents == HELPING
    judged = [(prospect.merit(for_goal), move) for prospect, move in judge_moves(deepening)]
    moves = in_rank_order(judged)
    equals = equals_of_best(question, moves)
    advice = None
    if adviser and not _ends_the_game(question, moves[0]):
        advice = adviser.advise(question, moves, deepening.control)
    if advice:
        moves = ordered_by_game(moves, advice)
    summary = f"Best for {mover}: {moves[0].move} ({outcome_in_words(question, moves[0])}){equals}."
    return ranking_of(question, moves, [merit for merit, _ in judged], summary, deepening.control, advice)


def _ends_the_game(question: Question, move: RankedMove) -> bool:
    """Whether the asking team is sure to win within the question, so that there is no game beyond it."""
    is_sure = move.chance.exact == 1 if move.chance else move.turns is not None
    return question.goal == WIN and is_sure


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
    most_at_once = _MOST_MOVES_MADE_AFTER_A_STOP if deepening.control.stopped_by else MOST_MOVES_LISTED
    lazily = sum(len(moves) for moves in prospects.values()) > most_at_once
    situation = Situation(question, 0, roll, position.state)
    for prospect, moves in prospects.items():
        for action, group, slots in _groups(position, roll, moves, situation, lazily):
            # The engine has listed the move, and only a piece has a path to find.
            turn = Turn(team, roll, group[0]) if roll == WALL else position.turn(roll, group[0])
            move = RankedMove(
                turn=turn,
                moves=group,
                action=action,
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
) -> Iterator[tuple[Action, Sequence[Move], int]]:
    """The moves of each row of the ranking, the most natural first; for a wall, with the mask of its landings."""
    for action in natural_order(situation, moves):
        if roll != WALL or action == NO_ACTION:
            yield action, (position.move_of(roll, action),), 0
        else:
            lift, first = action
            landings = Landings(position, lift, moves.masks[lift], first)
            yield action, (landings if lazily else tuple(landings)), landings.slots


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


def equals_of_best(question: Question, moves: Sequence[RankedMove]) -> str:
    """The end of a summary, which says how many moves the question cannot tell from the best. Empty unless proved."""
    equals = count_moves([move for move in moves if move.rank == 1])
    total = count_moves(moves)
    if total == 1 or not all(move.proved for move in moves) or not question.turns:
        return ""
    if equals == 1:
        return f"; no other of {total:,} moves is as good"
    if _ends_the_game(question, moves[0]):
        return "; every other move is as good" if equals == total else f"; {equals:,} of {total:,} moves are as good"
    which = "all" if equals == total else f"{equals:,} of"
    return f"; {which} {total:,} moves tie within {counted(question.turns, 'turn')}"


def ranking_of(
    question: Question,
    moves: tuple[RankedMove, ...],
    merits: Sequence[Merit],
    summary: str,
    control: Control,
    advice: Advice | None,
) -> Ranking:
    """The ranking of moves in order. `summary` calls the first the best, and is used only if that is proved."""
    first = moves[0]
    leading, *rivals = sorted(merits)
    if not first.proved and first.slots and count_moves([move for move in moves if move.rank == 1]) > 1:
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
    game_summary = game_in_words(question, moves, advice) if advice else ""
    return Ranking(
        question=question,
        moves=moves,
        summary=f"{summary} {game_summary}".strip(),
        best_for_game=better_for_game(moves, advice) if advice else None,
        game_summary=game_summary,
        best=first if is_best else None,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def with_estimates(ranking: Ranking, budget: TimeBudget) -> Ranking:
    """The ranking with estimates for its undecided moves, which are put in their order within each rank."""
    if ranking.proved:
        return replace(ranking, seconds=budget.seconds)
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
