"""Sorts all moves of a contest's first ply by what they are worth, a box of them at a time."""

from collections.abc import Iterator

from minotaurus.board.bitboard import bits
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import WALL
from minotaurus.search.duel.boxes import Box
from minotaurus.search.duel.prover import Prover


class MoveSet:
    """Moves, as a mask of destinations for each piece or lifted wall."""

    def __init__(self, masks: dict[int, int]) -> None:
        self.masks = {source: mask for source, mask in masks.items() if mask}

    @classmethod
    def legal(cls, engine: Engine, state: State, seat: int, roll: str) -> "MoveSet":
        if roll == WALL:
            masks = {lift: engine.wall_landings(state, lift) for lift in engine.lifts(state)}
        else:
            masks = {
                piece: engine.walk(state, piece, roll).destinations() for piece in engine.movers(state, seat, roll)
            }
        return cls(masks) or cls.of(NO_ACTION)

    @classmethod
    def of(cls, action: Action) -> "MoveSet":
        return cls({action[0]: 1 << max(action[1], 0)})

    def __bool__(self) -> bool:
        return bool(self.masks)

    def __iter__(self) -> Iterator[Action]:
        for source, mask in self.masks.items():
            yield from [NO_ACTION] if source == NO_ACTION[0] else ((source, target) for target in bits(mask))

    def __and__(self, other: "MoveSet") -> "MoveSet":
        return MoveSet({source: mask & other.masks.get(source, 0) for source, mask in self.masks.items()})

    def __sub__(self, other: "MoveSet") -> "MoveSet":
        return MoveSet({source: mask & ~other.masks.get(source, 0) for source, mask in self.masks.items()})

    def __or__(self, other: "MoveSet") -> "MoveSet":
        sources = self.masks | other.masks
        return MoveSet({source: self.masks.get(source, 0) | other.masks.get(source, 0) for source in sources})


def likeliest(prover: Prover, moves: MoveSet) -> Action:
    """The move to settle next: one whose proof is likely to hold for many."""
    contest, source = prover.contest, next(iter(moves.masks))
    if source == NO_ACTION[0]:
        return NO_ACTION
    if contest.plies[0].roll == WALL:
        return source, prover.guide.harmless_landing(contest.root, moves.masks[source])
    return prover.guide.piece_move(0, contest.plies[0].roll, contest.root, moves.masks)


def alike(prover: Prover, action: Action, box: Box) -> MoveSet:
    """The moves that lead into the box found for one of them."""
    if action == NO_ACTION:
        return MoveSet.of(action)
    contest = prover.contest
    return MoveSet(prover.moves(0, contest.plies[0].roll, contest.root).covered_by(action, box))
