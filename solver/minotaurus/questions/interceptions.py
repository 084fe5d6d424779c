"""`rank_interceptions`: where to send the Minotaur that has just been rolled, to hold one team back the most."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from minotaurus.errors import InputError
from minotaurus.explain.captures import capture_by
from minotaurus.explain.natural import Situation, natural_order
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.question import CAPTURE, Question, as_question
from minotaurus.game.rolls import MINOTAUR, UNKNOWN
from minotaurus.game.steps_left import StepsLeft, steps_needed
from minotaurus.questions.follow_ups import release_searches
from minotaurus.questions.ranked_moves import RankedMove, Ranking, in_rank_order, outcome_in_words
from minotaurus.questions.ranking import equals_of_best, judge_moves, ranking_of, search_control, with_estimates
from minotaurus.questions.time_budget import AUTO, TimeBudget, TimeLimit, Watcher
from minotaurus.questions.whole_game import GameAdviser, ordered_by_game
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.first_moves import Merit
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Cancel

_ALL_ALIKE = Merit(Fraction(0), Fraction(0))


def rank_interceptions(
    question: Question,
    *,
    time_limit: TimeLimit = AUTO,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every capture and every place to stand for the asking team's Minotaur roll, the worst for the target first.

    They rank by the target's fewest turns to win (its chance, if rolls are unknown), then by the mover's chance to win
    the whole game. A target that is named but has no rolls is held back by the steps that it still needs. Without a
    target, it is the other team that needs the fewest steps.
    """
    question = as_question(question)
    race = _targets_race(question)
    budget = TimeBudget(time_limit)
    control = search_control(race, budget, progress, cancel)
    release_searches()

    if race.turns:
        searched = judge_moves(IterativeDeepening(race, control, memory_limit))
        judged = [(prospect.merit(for_goal=False), move) for prospect, move in searched]
    else:
        judged = [(_ALL_ALIKE, move) for move in _unsearched_moves(race)]

    keyed = []
    steps_left = StepsLeft(race.position, race.team)
    for merit, move in judged:
        steps = steps_left.after(move.action)
        in_words = "cut off" if steps == UNREACHABLE else f"needs {counted(steps, 'step')}"
        move = replace(move, steps=None if steps == UNREACHABLE else steps, outcome=move.outcome or in_words)
        # Of moves that are alike for the target, one that sends the mover's own hero back comes last.
        hurts_mover = move.capture is not None and move.capture.team == move.turn.team
        keyed.append(((merit, -steps, hurts_mover), move))
    by_steps = in_rank_order(keyed)

    # The steps decide where they are all that was asked about, and where the game cannot be weighed.
    ranks_by_steps = bool(question.target) and not race.turns
    moves = by_steps
    if not ranks_by_steps:
        keyed.sort(key=lambda pair: pair[0])
        moves = in_rank_order([(merit, move) for (merit, _, _), move in keyed])
    equals = equals_of_best(race, moves)
    advice = GameAdviser(budget, progress, cancel).advise(race, moves, control)
    moves = ordered_by_game(moves, advice) if advice else by_steps

    ranking = ranking_of(race, moves, [merit for merit, _ in judged], _summary(race, moves, equals), control, advice)
    ranking = replace(ranking, ranks_by_steps=ranks_by_steps or not advice)
    if not race.turns and (said := _on_longest_block(race, moves, by_steps[0])):
        ranking = replace(ranking, summary=f"{ranking.summary} {said}", game_summary=f"{ranking.game_summary} {said}")
    return with_estimates(ranking, budget)


def _targets_race(question: Question) -> Question:
    """The question turned round: can the target win, if the asking team first moves the Minotaur against it?"""
    team = question.team
    position = replace(question.position, to_move=team)
    if winner := position.winner:
        raise InputError(f"the game is over: {winner} has won")
    first, *later = question.rolls.get(team, (UNKNOWN,))
    if first not in (MINOTAUR, UNKNOWN):
        raise InputError(f"to rank the Minotaur's moves, {team}'s first roll must be minotaur, not {first}")
    rivals = [other for other in position.players if other != team]
    target = question.target or min(rivals, key=lambda rival: steps_needed(position, rival))
    return Question(position, target, {**question.rolls, team: (MINOTAUR, *later)})


def _unsearched_moves(race: Question) -> Iterator[RankedMove]:
    """The Minotaur's moves, the most natural first, for a target that has no rolls."""
    position = race.position
    hunt = Question(position, rolls=MINOTAUR, goal=CAPTURE, target=race.team)
    legal = position.engine.legal(position.state, position.seat, MINOTAUR)
    for action in natural_order(Situation(hunt, 0, MINOTAUR, position.state), legal):
        turn = position.turn(MINOTAUR, position.move_of(MINOTAUR, action))
        capture = capture_by(position, turn)
        yield RankedMove(turn=turn, moves=(turn.move,), action=action, rank=0, outcome="", capture=capture)


def _summary(race: Question, moves: tuple[RankedMove, ...], equals: str) -> str:
    best = moves[0]
    outcome = outcome_in_words(race, best)
    if best.move.destination is None:
        return "The Minotaur cannot move."
    if best.capture:
        return f"Capture {best.capture}: {best.move} ({outcome})."
    summary = f"Stand on {best.move.destination}: {best.move} ({outcome}){equals}."
    capture = next((move for move in moves if move.capture and move.capture.team == race.team), None)
    if capture and capture.rank > best.rank and capture.proved and best.proved:
        summary += f" This block beats the best capture, {capture.move} ({outcome_in_words(race, capture)})."
    return summary


def _on_longest_block(race: Question, moves: tuple[RankedMove, ...], longest: RankedMove) -> str:
    """Where the best move for the game is not the one that leaves the target the most steps, a word on that one."""
    found = next(move for move in moves if move.move == longest.move)
    if found.steps == moves[0].steps or not found.game_chance:
        return ""
    worth = "is about as good" if found.rank == 1 else "looks less good for the game"
    return f"The longest hold-up is {found.move} ({outcome_in_words(race, found)}), which {worth}."
