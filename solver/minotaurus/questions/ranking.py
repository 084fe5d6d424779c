"""`analyse` and `rank_interceptions`: every move of one turn, best first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from typing import Any, Protocol, overload

from minotaurus.board.bitboard import OFF_GRID, rising_bits, union
from minotaurus.board.spaces import Wall
from minotaurus.errors import InputError
from minotaurus.explain.captures import Capture, capture_by
from minotaurus.explain.natural import Situation, natural_order
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home
from minotaurus.game.engine import NO_ACTION, MoveSet, State
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question, as_question
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL
from minotaurus.questions.exact_odds import Chance
from minotaurus.questions.prospects import NEVER, FirstMoves, Merit, Prospect
from minotaurus.questions.solving import Guess
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy

UNRANKED = "?"
MOST_MOVES_LISTED = 60_000
"""Beyond so many, a ranking makes its wall moves only when they are read, and its JSON gives the first of each wall."""


@dataclass(frozen=True)
class _Landings(Sequence[Move]):
    """Moves of one wall, kept as a mask: a large board has millions."""

    position: Position
    lift: int
    slots: int
    first: int

    def __len__(self) -> int:
        return self.slots.bit_count()

    def __iter__(self) -> Iterator[Move]:
        slots = chain([self.first], rising_bits(self.slots ^ 1 << self.first))
        return (self.position.move_of(WALL, (self.lift, slot)) for slot in slots)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        if isinstance(index, int):
            return next(islice(self, range(len(self))[index], None))
        start, stop, step = index.indices(len(self))
        return tuple(islice(self, start, stop, step)) if step > 0 else tuple(self)[index]


class GuessedShare(Protocol):
    """Of the playouts after a move, those that meet the goal. As a `Guess`, it is added after the search."""

    @property
    def rate(self) -> float: ...
    def to_json(self) -> dict[str, float]: ...


@dataclass(frozen=True, kw_only=True)
class RankedMove:
    turn: Turn
    moves: Sequence[Move]
    """The move itself first; for a wall, then every other landing of that wall with the same outcome."""
    rank: int
    """From 1. Equally good moves share one."""
    outcome: str
    """What it leads to for the asking team, in words: "wins in 3", "no win", "41.7%", "needs 31 steps"."""
    turns: int | None = None
    """The fewest turns of the asking team, counted from before the move."""
    proved: bool = True
    chance: Chance | None = None
    """Where rolls are unknown."""
    capture: Capture | None = None
    steps: int | None = None
    """For interceptions: the steps that the target still needs, or None if it is cut off."""
    estimate: GuessedShare | None = None
    """For the first of its moves, if that is undecided."""
    slots: int = field(default=0, repr=False)
    """For a wall, its landings as a mask."""

    @property
    def move(self) -> Move:
        return self.turn.move

    def to_json(self, most_others: int | None = None) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "outcome": self.outcome,
            "turns": self.turns,
            "rank": self.rank,
            "proved": self.proved,
            "path": list(map(str, self.turn.path)),
            "others": list(map(str, self.moves[1:] if most_others is None else self.moves[1 : most_others + 1])),
            "count": len(self.moves),
            "capture": self.capture and self.capture.to_json(),
            "steps": self.steps,
            "estimate": self.estimate and self.estimate.to_json(),
            **(self.chance.to_json() if self.chance else {}),
        }


@dataclass(frozen=True, kw_only=True)
class Ranking:
    question: Question
    """Its first turn is the one ranked, and its asking team the one whose outcomes are given."""
    moves: tuple[RankedMove, ...]
    summary: str
    best: RankedMove | None = None
    """The first move, if no other can turn out better. A search that was cut short may know of none."""
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Guess | None = None

    @property
    def proved(self) -> bool:
        return all(move.proved for move in self.moves)

    @property
    def move_count(self) -> int:
        return sum(len(move.moves) for move in self.moves)

    def label(self, move: RankedMove) -> int | str:
        """Its rank, or "?" if it has no claim to that: it is undecided, or stands first though no best is known."""
        claims = self.best is not None if move.rank == 1 else move.proved
        return move.rank if claims else UNRANKED

    def index_of(self, move: Move) -> int:
        """Where in `moves` a legal move is."""
        end = move.destination
        board = self.question.position.engine.board
        slot = 1 << board.slot(end) if isinstance(end, Wall) else 0
        same = (it.move == move or (it.slots & slot and it.move.origin == move.origin) for it in self.moves)
        return next(index for index, found in enumerate(same) if found)

    @property
    def assumptions(self) -> tuple[str, ...]:
        question = self.question
        if question.turns:
            return question.assumptions
        heroes = counted(question.position.heroes_needed(question.team), "hero", "heroes")
        return (
            f"{self.moves[0].turn.team.capitalize()} has rolled the Minotaur.",
            f"{question.team.capitalize()} has no rolls, so moves rank by the steps it needs to get {heroes} home.",
        )

    def to_json(self) -> dict[str, Any]:
        too_many = self.move_count > MOST_MOVES_LISTED
        return {
            "team": self.moves[0].turn.team,
            "roll": self.moves[0].turn.roll,
            "summary": self.summary,
            "proved": self.proved,
            "moves": [move.to_json(MOST_MOVES_LISTED // len(self.moves) if too_many else None) for move in self.moves],
            "best": self.best and str(self.best.move),
            "question": self.question.to_json() | {"assumptions": list(self.assumptions)},
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate and self.estimate.to_json(),
        }


def analyse(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every move of the side to move, its best first: by fewest turns, or by chance if later rolls are unknown."""
    question = as_question(question)
    deepening = IterativeDeepening(question, Control(time_limit, progress, cancel), memory_limit)
    deepening.control.may_use_two_cores = True
    mover = question.next_position.to_move
    for_goal = mover == question.team or question.opponents == HELPING
    keyed = [(prospect.order(for_goal), move) for prospect, move in _judged_moves(deepening)]
    moves = _in_order(keyed)
    summary = f"Best for {mover}: {moves[0].move} ({outcome_for(question.team, moves[0])}){_equals_of_best(moves)}."
    return _ranking(question, moves, [merit for merit, _ in keyed], summary, deepening.control)


def _equals_of_best(moves: Sequence[RankedMove]) -> str:
    count = sum(len(move.moves) for move in moves if move.rank == 1)
    total = sum(len(move.moves) for move in moves)
    if total == 1 or not all(move.proved for move in moves):
        return ""
    if count == total:
        return "; every other move is as good"
    return f"; {count:,} of {total:,} moves are as good" if count > 1 else f"; no other of {total:,} moves is as good"


def _judged_moves(deepening: IterativeDeepening) -> Iterator[tuple[Prospect, RankedMove]]:
    """Each move of a piece by itself; wall moves together if they lift the same wall and have the same prospect."""
    question = deepening.question
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    if not question.turns:
        raise InputError(f"{question.team} has no rolls, so there is nothing to rank moves by")
    position = question.next_position
    (team, roll) = question.schedule[0]
    if roll == UNKNOWN:
        raise InputError(f"to rank {team}'s moves its first roll must be known, not '?'")
    prospects = FirstMoves(deepening).prospects()
    lazily = sum(map(len, prospects.values())) > MOST_MOVES_LISTED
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
                proved=prospect.proved,
                chance=prospect.chance,
                capture=capture_by(position, turn),
            )
            yield prospect, move


def _groups(
    position: Position, roll: str, moves: MoveSet, situation: Situation, lazily: bool
) -> Iterator[tuple[Sequence[Move], int]]:
    """The most natural first, and for a wall with the mask of its landings."""
    for action in natural_order(situation, moves):
        if roll != WALL or action == NO_ACTION:
            yield (position.move_of(roll, action),), 0
        else:
            lift, landing = action
            walls = _Landings(position, lift, moves.masks[lift], landing)
            yield walls if lazily else tuple(walls), walls.slots


def _in_order(keyed: Sequence[tuple[Any, RankedMove]]) -> tuple[RankedMove, ...]:
    """The moves by rising key, with their ranks."""
    ranks = {key: rank for rank, key in enumerate(sorted({key for key, _ in keyed}), 1)}
    return tuple(sorted((replace(move, rank=ranks[key]) for key, move in keyed), key=lambda move: move.rank))


def _ranking(
    question: Question, moves: tuple[RankedMove, ...], merits: Sequence[Merit], summary: str, control: Control
) -> Ranking:
    """`summary` names the first move as the best, and is used only if that is proved."""
    (sure, _), *others = sorted(merits)
    undecided = sum(len(move.moves) for move in moves if not move.proved)
    # Landings of one wall that are undecided together may yet differ from each other.
    rivals = others if moves[0].proved or len(moves[0].moves) == 1 else merits
    best = moves[0] if all(sure <= hope for _, hope in rivals) else None
    if undecided and best:
        summary = f"The search was cut short, and some moves are undecided, but none can be better. {summary}"
    elif undecided:
        total = sum(len(move.moves) for move in moves)
        summary = f"The search was cut short, and no best move is known: {undecided:,} of {total:,} are undecided."
        if (
            moves[0].slots
            and not control.positions
            and len({move.move.origin for move in moves}) < len(question.position.walls)
        ):
            summary += " There may be moves of other walls, too."
    return Ranking(
        question=question,
        moves=moves,
        summary=summary,
        best=best,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def outcome_for(team: str, move: RankedMove) -> str:
    if move.chance:
        return f"{team}'s chance is then {move.outcome}"
    if move.outcome.startswith(("wins", "captures", "needs")):
        return f"{team} {move.outcome}"
    return f"{team}: {move.outcome}"


def distance_left(move: RankedMove) -> str:
    """What tells interceptions with the same outcome apart, unless it is the outcome."""
    by_steps = move.outcome.startswith("needs")
    return "" if move.steps is None or by_steps else f"{counted(move.steps, 'step')} from home"


def _outcome(prospect: Prospect, goal: str) -> str:
    if prospect.chance:
        return str(prospect.chance)
    if prospect.most < NEVER:
        return f"{'captures' if goal == CAPTURE else 'wins'} in {prospect.most}"
    if prospect.proved:
        return f"no {goal}"
    return f"no {goal} in {prospect.fewest - 1} or fewer; then unknown" if prospect.fewest > 1 else "unknown"


def rank_interceptions(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Ranking:
    """Every capture and every place to stand for the asking team's Minotaur roll, the worst for the target first.

    They rank by the target's fewest turns to win (its chance, if rolls are unknown), then by the steps that it still
    needs. Without a target, it is the other team that needs the fewest steps.
    """
    question = as_question(question)
    control = Control(time_limit, progress, cancel)
    team = question.team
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
    steps_after = _steps_after(position, target)
    for merit, move in _judged(IterativeDeepening(race, control, memory_limit), position):
        steps = steps_after(move)
        words = "cut off" if steps == UNREACHABLE else f"needs {counted(steps, 'step')}"
        move = replace(move, steps=None if steps == UNREACHABLE else steps, outcome=move.outcome or words)
        # Of moves that are alike for the target, one that sends the mover's own hero back comes last.
        keyed.append(((merit, -steps, bool(move.capture and move.capture.team == team)), move))
    moves = _in_order(keyed)
    return _ranking(race, moves, [merit for (merit, _, _), _ in keyed], _advice(moves, target), control)


def steps_needed(position: Position, team: str) -> int:
    """The summed distances home of the heroes that the team still needs, round walls and Minotaurs."""
    return _race_home(position, position.state, team)[0]


def _race_home(position: Position, state: State, team: str) -> tuple[int, Distances, list[int]]:
    engine = position.engine
    heroes = engine.heroes[position.players.index(team)]
    minotaurs = union(1 << cell for cell in state.pieces[engine.minotaur :])
    home = distances_home(engine, heroes[0], engine.board.covered(state.walls) | minotaurs)
    cells = sorted((state.pieces[hero] for hero in heroes), key=home.at)[: position.heroes_needed(team)]
    return min(sum(map(home.at, cells)), UNREACHABLE), home, cells


def _steps_after(position: Position, team: str) -> Callable[[RankedMove], int]:
    """Most of a Minotaur's moves leave the shortest ways alone, and on a large board measuring anew takes long."""

    @cache
    def without(minotaur: int) -> tuple[int, int]:
        lifted = position.engine.after(position.state, "", (minotaur, OFF_GRID))
        steps, home, cells = _race_home(position, lifted, team)
        return steps, union(map(home.ways, cells))

    def steps_after(move: RankedMove) -> int:
        minotaur, cell = action = position.action_of(MINOTAUR, move.move)
        if action != NO_ACTION and not move.capture and not without(minotaur)[1] >> cell & 1:
            return without(minotaur)[0]
        return _race_home(position, position.engine.after(position.state, MINOTAUR, action), team)[0]

    return steps_after


def _judged(deepening: IterativeDeepening, position: Position) -> Iterator[tuple[Merit, RankedMove]]:
    if deepening.question.turns:
        yield from ((prospect.order(for_goal=False), move) for prospect, move in _judged_moves(deepening))
        return
    hunt = Question(position, rolls=MINOTAUR, goal=CAPTURE, target=deepening.question.team)
    legal = position.engine.legal(position.state, position.seat, MINOTAUR)
    for action in natural_order(Situation(hunt, 0, MINOTAUR, position.state), legal):
        turn = position.turn(MINOTAUR, move := position.move_of(MINOTAUR, action))
        yield (
            (Fraction(0), Fraction(0)),
            RankedMove(turn=turn, moves=(move,), rank=0, outcome="", capture=capture_by(position, turn)),
        )


def _advice(moves: tuple[RankedMove, ...], target: str) -> str:
    best = moves[0]
    if best.move.destination is None:
        return "The Minotaur cannot move."
    if best.capture:
        return f"Capture {best.capture}: {best.move} ({outcome_for(target, best)})."
    advice = f"Stand on {best.move.destination}: {best.move} ({outcome_for(target, best)}){_equals_of_best(moves)}."
    capture = next((move for move in moves if move.capture and move.capture.team == target), None)
    if capture and capture.rank > best.rank and capture.proved and best.proved:
        return f"{advice} This block beats the best capture, {capture.move} ({outcome_for(target, capture)})."
    return advice
