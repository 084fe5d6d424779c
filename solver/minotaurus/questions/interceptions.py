"""`rank_interceptions`: where to send the Minotaur that has just been rolled, to hold one team back the most."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.errors import InputError
from minotaurus.explain.captures import capture_by
from minotaurus.explain.natural import Situation, natural_order
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home
from minotaurus.game.engine import NO_ACTION, State
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question, as_question
from minotaurus.game.rolls import MINOTAUR, UNKNOWN
from minotaurus.questions.follow_ups import release_searches
from minotaurus.questions.ranked_moves import RankedMove, Ranking, outcome_in_words
from minotaurus.questions.ranking import equals_of_best, in_rank_order, judge_moves, ranking_of, with_estimates
from minotaurus.questions.time_budget import TimeBudget, Watcher
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.first_moves import Merit
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control

_ALL_ALIKE = Merit(Fraction(0), Fraction(0))


def rank_interceptions(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every capture and every place to stand for the asking team's Minotaur roll, the worst for the target first.

    They rank by the target's fewest turns to win (its chance, if rolls are unknown), then by the steps that it still
    needs. Without a target, it is the other team that needs the fewest steps.
    """
    race = _targets_race(as_question(question))
    budget = TimeBudget(time_limit)
    control = Control(budget.left_for_search(), budget.watching(race, progress), cancel)
    release_searches()

    if race.turns:
        searched = judge_moves(IterativeDeepening(race, control, memory_limit))
        judged = [(prospect.merit(for_goal=False), move) for prospect, move in searched]
    else:
        judged = [(_ALL_ALIKE, move) for move in _unsearched_moves(race)]

    keyed = []
    steps_left = _StepsLeft(race.position, race.team)
    for merit, move in judged:
        steps = steps_left.after(move)
        in_words = "cut off" if steps == UNREACHABLE else f"needs {counted(steps, 'step')}"
        move = replace(move, steps=None if steps == UNREACHABLE else steps, outcome=move.outcome or in_words)
        # Of moves that are alike for the target, one that sends the mover's own hero back comes last.
        hurts_mover = move.capture is not None and move.capture.team == move.turn.team
        keyed.append(((merit, -steps, hurts_mover), move))
    moves = in_rank_order(keyed)

    ranking = ranking_of(race, moves, [merit for merit, _ in judged], _summary(race, moves), control)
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
        yield RankedMove(turn=turn, moves=(turn.move,), rank=0, outcome="", capture=capture_by(position, turn))


def _summary(race: Question, moves: tuple[RankedMove, ...]) -> str:
    best = moves[0]
    outcome = outcome_in_words(race, best)
    if best.move.destination is None:
        return "The Minotaur cannot move."
    if best.capture:
        return f"Capture {best.capture}: {best.move} ({outcome})."
    summary = f"Stand on {best.move.destination}: {best.move} ({outcome}){equals_of_best(moves)}."
    capture = next((move for move in moves if move.capture and move.capture.team == race.team), None)
    if capture and capture.rank > best.rank and capture.proved and best.proved:
        summary += f" This block beats the best capture, {capture.move} ({outcome_in_words(race, capture)})."
    return summary


def steps_needed(position: Position, team: str) -> int:
    """The summed distances home of the heroes that the team still needs, round walls and Minotaurs."""
    return _way_home(position, position.state, team).steps


class _WayHome(NamedTuple):
    steps: int
    distances: Distances
    cells: list[int]
    """Of the heroes that are needed to win."""


def _way_home(position: Position, state: State, team: str) -> _WayHome:
    engine = position.engine
    heroes = engine.heroes[position.players.index(team)]
    minotaurs = union(1 << cell for cell in state.pieces[engine.minotaur :])
    distances = distances_home(engine, heroes[0], engine.board.covered(state.walls) | minotaurs)
    nearest_first = sorted((state.pieces[hero] for hero in heroes), key=distances.at)
    cells = nearest_first[: position.heroes_needed(team)]
    return _WayHome(min(sum(distances.at(cell) for cell in cells), UNREACHABLE), distances, cells)


class _StepsLeft:
    """`steps_needed` after each move of a Minotaur. Most leave the shortest ways alone, and need no measuring."""

    def __init__(self, position: Position, team: str) -> None:
        self._position = position
        self._team = team
        self._without: dict[int, tuple[int, int]] = {}
        """For each Minotaur, were it off the board: the steps needed, and the cells of the shortest ways."""
        for minotaur in position.engine.minotaurs:
            lifted = position.engine.after(position.state, "", (minotaur, OFF_GRID))
            way = _way_home(position, lifted, team)
            self._without[minotaur] = way.steps, union(way.distances.ways(cell) for cell in way.cells)

    def after(self, move: RankedMove) -> int:
        position = self._position
        action = position.action_of(MINOTAUR, move.move)
        if action != NO_ACTION and not move.capture:
            minotaur, cell = action
            steps, shortest_ways = self._without[minotaur]
            if not shortest_ways >> cell & 1:
                return steps
        return _way_home(position, position.engine.after(position.state, MINOTAUR, action), self._team).steps
