"""`rank_interceptions`: what to do with the Minotaur that has just been rolled."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from minotaurus.errors import InputError
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.analysis import equals_of_best, graded_moves, in_order, outcome_for, ranking
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.fields import UNREACHABLE, home_field
from minotaurus.search.ranking import RankedMove, Ranking
from minotaurus.search.replay import capture_by
from minotaurus.wording import counted


def rank_interceptions(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every capture and every place to stand for the asking team's Minotaur roll, the worst for the target first.

    They rank by the target's fewest turns to win (its chance, if rolls are unknown), then by the steps that it still
    needs. Without a target, it is the other team that needs the fewest steps.
    """
    control, team = Control(time_limit, progress, cancel), question.team
    position = replace(question.position, to_move=team)
    if winner := position.winner:
        raise InputError(f"the game is over: {winner} has won")
    rolls = {team: (MINOTAUR,), **question.rolls}
    if rolls[team][0] != MINOTAUR:
        raise InputError(f"to rank the Minotaur's moves, {team}'s first roll must be minotaur, not {rolls[team][0]}")
    rivals = [other for other in position.players if other != team]
    target = question.target or min(rivals, key=lambda rival: steps_needed(position, rival))
    race = Question(position, target, rolls)

    keyed = []
    for merit, move in _judged(Ladder(race, control, memory_limit), position):
        steps = steps_needed(position.play(MINOTAUR, move.move), target)
        words = "cut off" if steps == UNREACHABLE else f"needs {counted(steps, 'step')}"
        move = replace(move, steps=None if steps == UNREACHABLE else steps, outcome=move.outcome or words)
        # Of moves that are alike for the target, one that sends the mover's own hero back comes last.
        keyed.append(((merit, -steps, bool(move.capture and move.capture.team == team)), move))
    moves = in_order(keyed)
    return ranking(race, moves, _advice(moves, target), control)


def steps_needed(position: Position, team: str) -> int:
    """The summed distances home of the heroes that the team still needs, round walls and the Minotaur."""
    engine, state = position.engine, position.state
    heroes = engine.heroes[position.players.index(team)]
    home = home_field(engine, heroes[0], engine.board.covered(state.walls) | 1 << state.pieces[-1])
    return min(sum(sorted(home.at(state.pieces[hero]) for hero in heroes)[: position.heroes_needed(team)]), UNREACHABLE)


def _judged(ladder: Ladder, position: Position) -> Iterator[tuple[tuple[Fraction, ...], RankedMove]]:
    if ladder.question.turns:
        yield from ((grade.order(for_goal=False), move) for grade, move in graded_moves(ladder))
        return
    for move in position.legal_moves(MINOTAUR):
        turn = position.turn(MINOTAUR, move)
        yield (), RankedMove(turn=turn, moves=(move,), rank=0, outcome="", capture=capture_by(position, turn))


def _advice(moves: tuple[RankedMove, ...], target: str) -> str:
    best = moves[0]
    if best.move.destination is None:
        return "The Minotaur cannot move."
    if best.capture:
        return f"Capture {best.capture}: {best.move} ({outcome_for(target, best)})."
    advice = f"Stand on {best.move.destination}: {best.move} ({outcome_for(target, best)}){equals_of_best(moves)}."
    capture = next((move for move in moves if move.capture and move.capture.team == target), None)
    if capture and capture.rank > best.rank and capture.proved and best.proved:
        return f"{advice} This block beats the best capture, {capture.move} ({outcome_for(target, capture)})."
    return advice
