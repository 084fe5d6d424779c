"""The way to the goal as a player sees it at a glance, and the obvious moves: those that shorten it most."""

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.search.duel.contest import Contest
from minotaurus.search.duel.sorting import MoveSet
from minotaurus.search.fields import UNREACHABLE, Field, field, home_field


def runners(contest: Contest, state: State) -> tuple[Field, list[int]]:
    """The distances to the goal, round hedges and walls, and the cells of the pieces that have to get there."""
    engine, board = contest.engine, contest.board
    walls = board.covered(state.walls)
    if contest.hunting:
        prey = sum({1 << state.pieces[hero] for hero in contest.targets}) & board.green
        hedges = board.hedges if engine.rules.minotaur_jumps else 0
        return field(board, prey, board.green & ~walls, hedges, board.temple_exits), [state.pieces[-1]]
    heroes = engine.heroes[contest.seat]
    home = home_field(engine, heroes[0], walls)
    return home, sorted((state.pieces[hero] for hero in heroes), key=home.at)[: engine.heroes_needed]


def steps_left(contest: Contest, state: State) -> int:
    """The steps home of as many heroes as must get there, or the Minotaur's to the nearest prey."""
    distances, cells = runners(contest, state)
    return sum(map(distances.at, cells))


def shortest_ways(contest: Contest, state: State) -> int:
    """The cells of all the ways that `steps_left` counts."""
    distances, cells = runners(contest, state)
    return union(layer for cell in cells for layer in distances.layers(cell))


def obvious_moves(contest: Contest) -> MoveSet:
    """The first moves that most shorten the way, all of them if several tie. There are none if no move shortens it."""
    engine, root, (seat, roll, _) = contest.engine, contest.root, contest.plies[0]
    before = steps_left(contest, root)
    if roll == WALL:
        return _obvious_lifts(contest, before)
    if not (roll == MINOTAUR if contest.hunting else roll in HERO_STEPS):
        return MoveSet({})
    actions = [action for action in engine.actions(root, seat, roll) if action != NO_ACTION]
    distances = runners(contest, root)[0]
    own_gains = {(piece, cell): distances.at(root.pieces[piece]) - distances.at(cell) for piece, cell in actions}
    if contest.hunting:
        return _greatest(own_gains)
    gains = {action: before - steps_left(contest, engine.after(root, roll, action)) for action in actions}
    # A player may think of the team's way, or only of the hero in hand.
    return _greatest(gains) | _greatest(own_gains)


def is_straight(contest: Contest, action: Action) -> bool:
    """Whether a piece gets there with no detour."""
    (piece, cell), root, board = action, contest.root, contest.board
    origin = contest.engine.entry[piece] if root.pieces[piece] == OFF_GRID else 1 << root.pieces[piece]
    ground = (board.green if contest.hunting else board.walkable) & ~board.covered(root.walls)
    ground &= ~contest.engine.occupied(root) | origin | 1 << cell
    end, starts = board.space(cell), board.spaces(origin)
    as_the_crow_flies = min(abs(end.row - start.row) + abs(end.column - start.column) for start in starts)
    return Field(board, origin, ground).at(cell) == as_the_crow_flies


def _greatest(gains: dict[Action, int]) -> MoveSet:
    best, moves = max(gains.values(), default=0), MoveSet({})
    for action, gain in gains.items():
        if gain == best > 0:
            moves |= MoveSet.of(action)
    return moves


def _obvious_lifts(contest: Contest, before: int) -> MoveSet:
    """The wall whose lifting gains most, put down anywhere off the new way."""
    root, board = contest.root, contest.board
    lifted = {lift: root._replace(walls=root.walls ^ 1 << lift) for lift in bits(root.walls)}
    left = {lift: steps_left(contest, state) for lift, state in lifted.items()}
    least = min(left.values(), default=UNREACHABLE)
    return MoveSet(
        {
            lift: contest.engine.wall_landings(root, lift) & ~board.slots_touching(shortest_ways(contest, state))
            for lift, state in lifted.items()
            if left[lift] == least < before
        }
    )
