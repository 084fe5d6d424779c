"""The obvious moves, which a good puzzle must not fall to: all those that tie for the greatest gain in steps.

This is a standard for puzzles, and never chooses a move to play. It is deliberately blinder than the natural move,
which also sees pieces in the way, captures and a wall's best place, and is the key of many a fair puzzle.
"""

from collections.abc import Callable

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home
from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.puzzles.tree import SolutionTree


def obvious_moves(tree: SolutionTree) -> MoveSet:
    """The first moves that look best at a glance, whether or not they work. There may be none."""
    goal = tree.goal
    root = tree.root
    seat, roll, attacking = tree.plies[0]
    if not attacking:
        return _obvious_defences(tree)
    if seat != goal.seat:
        return MoveSet({})
    if roll == WALL:
        return _obvious_lifts(tree)
    if not goal.moves_a_runner(roll):
        return MoveSet({})
    before = goal.steps_left(root)
    distances, _ = goal.runners(root)
    if goal.hunting:
        return _greatest(tree, lambda action: before - distances.at(action[1]))
    # A player may think of the team's way, or only of the hero in hand.
    for_team = _greatest(tree, lambda action: before - goal.steps_left(tree.engine.after(root, roll, action)))
    for_hero = _greatest(tree, lambda action: distances.at(root.pieces[action[0]]) - distances.at(action[1]))
    return for_team | for_hero


def obvious_keys(tree: SolutionTree) -> MoveSet:
    """The keys that need no thought."""
    keys = tree.keys()
    if keys == tree.legal(0, tree.root):
        return keys
    if tree.first_roll == WALL:
        # To lift the obvious wall is no obvious solution where most of its obvious places fail.
        found = {}
        for lift, places in obvious_moves(tree).masks.items():
            working = places & keys.masks.get(lift, 0)
            if 2 * working.bit_count() >= places.bit_count():
                found[lift] = working
        return MoveSet(found)
    if tree.question.turns > 1 or tree.plies[0].seat != tree.goal.seat:
        return keys & obvious_moves(tree)
    # A move that decides at once always gains most, so it is obvious only if it also needs no detour.
    return keys if any(_is_straight(tree, action) for action in keys) else MoveSet({})


def _obvious_lifts(tree: SolutionTree) -> MoveSet:
    """The wall whose lifting gains most, put down anywhere off the new way."""
    root = tree.root
    goal = tree.goal
    lifted = {lift: root._replace(walls=root.walls & ~(1 << lift)) for lift in bits(root.walls)}
    steps = {lift: goal.steps_left(state) for lift, state in tree.watched(lifted.items())}
    fewest = min(steps.values(), default=UNREACHABLE)
    if fewest >= goal.steps_left(root):
        return MoveSet({})
    landings = {}
    for lift, state in tree.watched(lifted.items()):
        if steps[lift] == fewest:
            on_the_way = tree.engine.board.slots_touching(goal.shortest_ways(state))
            landings[lift] = tree.engine.wall_landings(root, lift) & ~on_the_way
    return MoveSet(landings)


def _obvious_defences(tree: SolutionTree) -> MoveSet:
    """A wall in the runner's face; the Minotaur after it, or away from its prey; a hero to safety, or towards home."""
    engine = tree.engine
    goal = tree.goal
    root = tree.root
    seat, roll, _ = tree.plies[0]
    if roll == WALL:
        in_front = engine.board.slots_touching(goal.shortest_ways(root, steps=1))
        legal = tree.legal(0, root) - MoveSet.of(NO_ACTION)
        return MoveSet({lift: slots & in_front for lift, slots in legal.masks.items()})
    if goal.hunting:
        return _greatest(tree, lambda action: goal.steps_left(engine.after(root, roll, action)))
    if roll == MINOTAUR:
        _, cells = goal.runners(root)
        runners = [hero for hero in engine.heroes[goal.seat] if root.pieces[hero] in cells]
        to_runners = goal.distances_to_heroes(runners, root, engine.board.covered(root.walls))
        return _greatest(tree, lambda action: UNREACHABLE - to_runners.at(action[1]))

    to_home = distances_home(engine, engine.heroes[seat][0], engine.board.covered(root.walls))

    def steps_to_win(state: State) -> int:
        steps = sorted(to_home.at(state.pieces[hero]) for hero in engine.heroes[seat])
        return sum(steps[: engine.heroes_needed[seat]])

    return _greatest(tree, lambda action: steps_to_win(root) - steps_to_win(engine.after(root, roll, action)))


def _greatest(tree: SolutionTree, gain: Callable[[Action], int]) -> MoveSet:
    """The first moves that tie for the greatest gain, if that is above 0."""
    gains = {action: gain(action) for action in tree.watched(tree.legal(0, tree.root)) if action != NO_ACTION}
    greatest = max(gains.values(), default=0)
    moves = MoveSet({})
    for action, gained in gains.items():
        if gained == greatest and gained > 0:
            moves |= MoveSet.of(action)
    return moves


def _is_straight(tree: SolutionTree, action: Action) -> bool:
    """Whether the piece needs no more steps to get there than it would on an empty board."""
    piece, cell = action
    root = tree.root
    engine = tree.engine
    gait = engine.tables.gaits[piece][tree.first_roll]
    origin = engine.entry[piece] if root.pieces[piece] == OFF_GRID else 1 << root.pieces[piece]
    in_the_way = engine.occupied(root) & ~origin & ~(1 << cell)
    ground = gait.ground & ~engine.board.covered(root.walls) & ~in_the_way
    end = engine.board.space(cell)
    starts = engine.board.spaces(origin)
    on_an_empty_board = min(abs(end.row - start.row) + abs(end.column - start.column) for start in starts)
    return Distances(gait.board, origin, ground).at(cell) == on_an_empty_board
