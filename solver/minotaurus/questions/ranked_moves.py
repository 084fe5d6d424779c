"""A ranking of one turn's moves, as `analyse` and `rank_interceptions` return it, and its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, overload

from minotaurus.board.bitboard import rising_bits
from minotaurus.board.spaces import Wall
from minotaurus.bots.shares import Outlook, Share
from minotaurus.explain.captures import Capture
from minotaurus.game.engine import NO_ACTION, Action
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import WALL
from minotaurus.questions.estimates import Estimate, summary_of
from minotaurus.search.driver.exact_chances import Chance
from minotaurus.wording import counted
from minotaurus.work.control import StoppedBy

UNRANKED = "?"
MOST_MOVES_LISTED = 60_000
"""Beyond so many, a ranking makes its wall moves only when they are read, and its JSON gives the first of each wall."""


@dataclass(frozen=True)
class Landings(Sequence[Move]):
    """The moves of one wall to the given slots, `first` first. Each is made when it is read: there may be millions."""

    position: Position
    lift: int
    slots: int
    first: int

    def __len__(self) -> int:
        return self.slots.bit_count()

    def __iter__(self) -> Iterator[Move]:
        others = self.slots & ~(1 << self.first)
        for slot in chain([self.first], rising_bits(others)):
            yield self.position.move_of(WALL, (self.lift, slot))

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        if isinstance(index, int):
            # A range handles negative indexes, and raises IndexError, as a list does.
            place = range(len(self))[index]
            return next(islice(self, place, None))
        start, stop, step = index.indices(len(self))
        if step < 0:
            return tuple(self)[index]
        return tuple(islice(self, start, stop, step))


@dataclass(frozen=True, kw_only=True)
class RankedMove:
    """One move of a piece, or the equally good moves of one wall, and what that leads to for the asking team."""

    turn: Turn
    moves: Sequence[Move]
    """The move itself first; for a wall, then every other landing of that wall with the same outcome."""
    rank: int
    """From 1: by what is proved, and then by the chance in the whole game. Equally good moves share one."""
    outcome: str
    """Short, for a table: "wins in 3", "no win", "41.7%", "needs 31 steps". `outcome_in_words` makes a clause of it."""
    turns: int | None = None
    """The fewest turns of the asking team, counted from before the move."""
    lower_bound: int = 1
    """For a move that is undecided: the goal cannot be met in fewer turns than this."""
    proved: bool = True
    chance: Chance | None = None
    """Where rolls are unknown."""
    capture: Capture | None = None
    steps: int | None = None
    """For interceptions: the steps that the target still needs, or None if it is cut off."""
    estimate: Share | None = None
    """If it is undecided: the playouts after `move` that meet the goal."""
    game_chance: Outlook | None = None
    """The mover's chance to win the whole game after `move`, with the die rolled. None if that was not weighed."""
    reason: str = ""
    """With `game_chance`: what the move is good for."""
    action: Action = field(default=NO_ACTION, repr=False)
    slots: int = field(default=0, repr=False)
    """For a wall, its landings as a mask."""

    @property
    def move(self) -> Move:
        """The most natural of `moves`."""
        return self.turn.move

    def to_json(self, most_others: int | None = None) -> dict[str, Any]:
        """As the command line prints it, with at most so many of a wall's other landings."""
        others = self.moves[1:] if most_others is None else self.moves[1 : most_others + 1]
        return {
            "move": str(self.move),
            "outcome": self.outcome,
            "turns": self.turns,
            "rank": self.rank,
            "proved": self.proved,
            "path": [str(space) for space in self.turn.path],
            "others": [str(move) for move in others],
            "count": len(self.moves),
            "capture": self.capture.to_json() if self.capture else None,
            "steps": self.steps,
            "estimate": self.estimate.to_json() if self.estimate else None,
            "game_chance": self.game_chance.to_json() if self.game_chance else None,
            "reason": self.reason or None,
            **(self.chance.to_json() if self.chance else {}),
        }


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Every legal move of one turn, the best for the mover first."""

    question: Question
    """Its first turn is the one ranked, and its asking team the one whose outcomes are given."""
    moves: tuple[RankedMove, ...]
    summary: str
    best: RankedMove | None = None
    """The first move, if no other can turn out better. A search that was cut short may know of none."""
    best_for_game: RankedMove | None = None
    """Only where a move is clearly better for the whole game than the first, which is best for the question."""
    game_summary: str = ""
    """The end of `summary`, which looks beyond the question's turns."""
    ranks_by_steps: bool = False
    """For interceptions without rolls: whether the target's steps come before the chance in the whole game."""
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Estimate | None = None
    """Only if it is not proved how the best play ends."""

    @property
    def proved(self) -> bool:
        """Whether the outcome of every move is proved."""
        return all(move.proved for move in self.moves)

    @property
    def outcome_is_proved(self) -> bool:
        """Whether it is proved how the best play ends, though some moves may be left open."""
        if self.best and self.best.proved:
            return True
        meets_goal = [move.turns is not None for move in self.moves]
        return any(meets_goal) if self.mover_wants_goal else all(meets_goal)

    @property
    def mover_wants_goal(self) -> bool:
        """Whether the team whose moves are ranked is the asking team, or helps it."""
        return self.moves[0].turn.team == self.question.team or self.question.opponents == HELPING

    @property
    def move_count(self) -> int:
        """How many legal moves there are, counting each landing of a wall."""
        return count_moves(self.moves)

    @property
    def estimate_summary(self) -> str:
        """The estimate in words, or why there is none. Empty if nothing is left open."""
        if self.proved:
            return ""
        if not self.outcome_is_proved:
            return summary_of(self.estimate, self.question)
        if any(move.estimate for move in self.moves):
            return "The estimates of undecided moves are shares of playouts between bots, not proofs."
        return ""

    def label(self, move: RankedMove) -> int | str:
        """Its rank, or "?" if it has no claim to that: it is undecided, or stands first though no best is known."""
        has_claim = self.best is not None if move.rank == 1 else move.proved
        return move.rank if has_claim else UNRANKED

    def index_of(self, move: Move) -> int:
        """Where in `moves` a legal move is. Raises `ValueError` for any other."""
        slot = 0
        if isinstance(move.destination, Wall):
            slot = 1 << self.question.position.engine.board.slot(move.destination)
        for index, ranked in enumerate(self.moves):
            if ranked.move == move or (ranked.slots & slot and ranked.move.origin == move.origin):
                return index
        raise ValueError(f"{move} is not among the ranked moves")

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the ranking takes for granted, a sentence each."""
        question = self.question
        if question.turns:
            return question.assumptions
        heroes = counted(question.position.heroes_needed(question.team), "hero", "heroes")
        mover = self.moves[0].turn.team
        measure = f"{mover}'s estimated chance to win the game"
        if self.ranks_by_steps:
            measure = f"the steps it needs to get {heroes} home"
        return (
            f"{mover.capitalize()} has rolled the Minotaur.",
            f"{question.team.capitalize()} has no rolls, so moves rank by {measure}.",
        )

    def to_json(self) -> dict[str, Any]:
        """As `minotaurus analyse --json` prints it."""
        most_others = MOST_MOVES_LISTED // len(self.moves) if self.move_count > MOST_MOVES_LISTED else None
        return {
            "team": self.moves[0].turn.team,
            "roll": self.moves[0].turn.roll,
            "summary": self.summary,
            "proved": self.proved,
            "moves": [move.to_json(most_others) for move in self.moves],
            "best": str(self.best.move) if self.best else None,
            "best_for_game": str(self.best_for_game.move) if self.best_for_game else None,
            "question": self.question.to_json() | {"assumptions": list(self.assumptions)},
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate.to_json() if self.estimate else None,
        }


def count_moves(moves: Sequence[RankedMove]) -> int:
    """How many legal moves these stand for."""
    return sum(len(move.moves) for move in moves)


def in_rank_order(keyed: Sequence[tuple[Any, RankedMove]]) -> tuple[RankedMove, ...]:
    """The moves by rising key, each with its rank. Those with equal keys share a rank, and keep their order."""
    keys = sorted({key for key, _ in keyed})
    rank_of = {key: rank for rank, key in enumerate(keys, 1)}
    moves = [replace(move, rank=rank_of[key]) for key, move in keyed]
    return tuple(sorted(moves, key=lambda move: move.rank))


def outcome_in_words(question: Question, move: RankedMove) -> str:
    """What a move of the ranked question leads to, as a clause that can stand as a sentence: "red wins in 3"."""
    team = question.team
    deed = "make a capture" if question.goal == CAPTURE else "win"
    if not question.turns:
        return f"{team} is cut off" if move.steps is None else f"{team} needs {counted(move.steps, 'step')}"
    if move.chance:
        return f"{team}'s chance within {counted(question.turns, 'turn')} is then {move.chance}"
    if move.turns is not None:
        return f"{team} {'captures' if question.goal == CAPTURE else 'wins'} in {move.turns}"
    if move.proved:
        return f"{team} cannot {deed} in {counted(question.turns, 'turn')}"
    if move.lower_bound > 1:
        return f"{team} cannot {deed} in {counted(move.lower_bound - 1, 'turn')}, and later turns are undecided"
    return f"it is undecided whether {team} can {deed}"


def distance_left(question: Question, move: RankedMove) -> str:
    """The target's steps from home, which tell interceptions with the same outcome apart. Empty if they are that."""
    if move.steps is None or not question.turns:
        return ""
    return f"{counted(move.steps, 'step')} from home"
