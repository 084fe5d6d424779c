"""A puzzle's main line: the side that gets its way plays naturally, and the other resists as stiffly as it can.

Its moves are chosen by fixed rules from what is proved, so they do not depend on the order in which the search ran.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from minotaurus.explain.natural import natural_move
from minotaurus.explain.side_lines import most_promising_first
from minotaurus.game.engine import Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.tree import SolutionTree, share
from minotaurus.puzzles.variations import with_defence_cut

_MOVES_COMPARED = 8


@dataclass(frozen=True)
class LineStep:
    """A turn of a main line."""

    question: Question
    """What is left of the puzzle before it."""
    turn: Turn
    action: Action
    own: bool
    """Whether the solver makes it. Only then are the legal moves sorted into `good` and `bad`."""
    good: MoveSet
    bad: MoveSet

    @property
    def before(self) -> Position:
        """The position in which it is played."""
        return self.question.next_position

    @property
    def share_of_good_moves(self) -> Fraction:
        """The share of the legal moves that would do as well."""
        return share(self.good, self.good | self.bad)


def main_line(tree: SolutionTree, key: Action | None = None) -> list[LineStep]:
    """Play the puzzle out, beginning with `key` if one is given. If the goal is met, it must take all the turns."""
    question = tree.question
    state = tree.root
    steps = []
    for ply, (seat, roll, attacking) in enumerate(tree.plies):
        position = question.next_position
        gets_its_way = attacking == tree.succeeds()
        own = gets_its_way and question.solver in (None, tree.engine.players[seat])
        good = MoveSet({})
        bad = MoveSet({})
        if own:
            split = tree.split(ply, state)
            good = split.good_for(attacking)
            bad = split.good_for(not attacking)
        action = key if key and ply == 0 else next_move(tree, ply, state, question)
        turn = position.turn(roll, position.move_of(roll, action))
        steps.append(LineStep(question, turn, action, own, good, bad))
        if tree.ends_play(ply, state, action):
            break
        question = question.after(turn.move)
        state = tree.engine.after(state, roll, action)
    return steps


def next_move(tree: SolutionTree, ply: int, state: State, rest: Question) -> Action:
    """The main line's move at a ply, where `rest` is what is left of the question."""
    _, roll, attacking = tree.plies[ply]
    if attacking == tree.succeeds():
        return natural_move(tree.situation(ply, state), tree.split(ply, state).good_for(attacking))
    if not attacking:
        return _stiffest(tree, ply, state, tree.holding_out(ply, state))
    # An attacker that must fail keeps up a threat while it can.
    unopposed = tree.of(replace(with_defence_cut(rest), solver=None))
    threats = unopposed.keys() or tree.legal(ply, state)
    if roll == WALL:
        return natural_move(tree.situation(ply, state), threats)
    return _stiffest(tree, ply, state, threats)


def _stiffest(tree: SolutionTree, ply: int, state: State, moves: MoveSet) -> Action:
    """For the side that fails: of its most promising moves, the one that leaves the smallest share of good replies."""
    _, roll, attacking = tree.plies[ply]

    def share_of_good_replies(action: Action) -> Fraction:
        if tree.ends_play(ply, state, action):
            return Fraction(1)
        replies = tree.split(ply + 1, tree.engine.after(state, roll, action))
        return share(replies.good_for(not attacking), replies.succeeding | replies.failing)

    candidates = most_promising_first(tree.situation(ply, state), moves, tree.goal.steps_left, tree.control)
    other_side_replies = ply + 1 < len(tree.plies) and tree.plies[ply + 1].attacking != attacking
    if len(candidates) == 1 or not other_side_replies:
        return candidates[0]
    return min(candidates[:_MOVES_COMPARED], key=share_of_good_replies)
