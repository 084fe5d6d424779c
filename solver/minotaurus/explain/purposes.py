"""What a move is for, as the board shows it: whose way it blocks and with whose help, or how near it comes."""

from collections.abc import Iterator

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.effects import change_of_way, hero_in_words, nearest_prey
from minotaurus.explain.goal import Goal
from minotaurus.explain.side_lines import SideLines
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import State
from minotaurus.game.history import Entry
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


def aside_on(lines: SideLines, ply: int, entry: Entry, tried: Entry, is_failing: bool) -> str | None:
    """A few words on a move in the middle of a refutation, such as "4 steps from home" or "in red's way".

    `tried` is the move that is being refuted, and `is_failing` says that the mover is on its side.
    """
    goal = lines.goal
    _, turn, after = entry
    place = turn.move.destination
    if place is None:
        return None
    steps = goal.steps_among_pieces(after.state)
    if goal.hunting and turn.roll == MINOTAUR and after.minotaurs == (place,) and steps < UNREACHABLE:
        return f"{counted(steps, 'step')} from {nearest_prey(goal, after.state)}"
    if not goal.hunting and turn.team == goal.team and turn.roll in HERO_STEPS and isinstance(place, Space):
        if entry.homecoming:
            return "home"
        distances, _ = goal.runners_among_pieces(after.state)
        to_home = distances.at(goal.engine.board.cell(place))
        return f"{counted(to_home, 'step')} from home" if to_home < UNREACHABLE else None
    if not is_failing and (own_way := _team_mate_in_the_way(goal, entry, tried)):
        return own_way
    if change_of_way(entry, goal, against=not lines.attacks(ply)):
        runner = "the Minotaur" if goal.hunting else goal.team
        if lines.attacks(ply):
            return f"shortening {runner}'s way"
        return "running away" if goal.hunting and turn.roll in HERO_STEPS else f"in {runner}'s way"
    if _takes_cover(lines, ply, entry):
        return "where the Minotaur cannot go"
    return "nothing helps" if is_failing and turn.roll in (WALL, MINOTAUR) else None


def _takes_cover(lines: SideLines, ply: int, entry: Entry) -> bool:
    """Whether a hero moves off the Minotaur's ground, and another team rolls the Minotaur next."""
    before, turn, _ = entry
    rolls_next = next((roll for team, roll in lines.schedule[ply + 1 :] if team != turn.team and roll != SKIP), None)
    if turn.roll not in HERO_STEPS or rolls_next != MINOTAUR:
        return False
    _, cell = before.action_of(turn.roll, turn.move)
    return not before.engine.tables.minotaur_gait.ground >> cell & 1


def _team_mate_in_the_way(goal: Goal, entry: Entry, tried: Entry) -> str | None:
    """Words for a reply after which the hero that made the `tried` move holds up a team-mate, as it did not before."""
    if goal.hunting or tried.turn.team != goal.team or tried.turn.roll not in HERO_STEPS or not tried.turn.path:
        return None
    hero, cell = tried.before.action_of(tried.turn.roll, tried.turn.move)
    if entry.after.state.pieces[hero] != cell:
        return None

    def held_up(state: State) -> set[int]:
        free, runners = goal.runners_among_pieces(state)
        round_it, _ = goal.runners_among_pieces(state, standing=hero)
        return {at for at in runners if at not in (cell, OFF_GRID) and round_it.at(at) > free.at(at)}

    newly = held_up(entry.after.state) - held_up(entry.before.state)
    if not newly:
        return None
    board = goal.engine.board
    return (
        f"so that {goal.team}'s own hero on {board.space(cell)} is in the way of the one on {board.space(min(newly))}"
    )


def blockade(goal: Goal, entry: Entry) -> str | None:
    """A sentence on the piece or wall that a turn puts in the goal's way, if it needs a neighbour to close the gap."""
    _, turn, after = entry
    place = turn.move.destination
    if entry.victim or after.winner or not isinstance(place, Space | Wall):
        return None
    if not change_of_way(entry, goal, against=True):
        return None
    board = goal.engine.board
    cells = board.mask(tuple(place) if isinstance(place, Wall) else [place])
    # Two steps reach the spaces that touch at a corner, too.
    nearby = cells | board.spread(cells)
    nearby |= board.spread(nearby)
    steps = min(goal.steps_among_pieces(after.state), UNREACHABLE)
    blockers = {
        name: stands_on
        for name, stands_on, without_it in _things_in_the_way(goal, after.state)
        if stands_on & nearby and goal.steps_among_pieces(without_it) < steps
    }
    if len(blockers) < 2 or cells not in blockers.values():
        return None
    runner = "the Minotaur" if goal.hunting else goal.team
    return f"Between them, {listed(list(blockers))} block {runner}'s short way."


def _things_in_the_way(goal: Goal, state: State) -> Iterator[tuple[str, int, State]]:
    """Each wall, and in a race each piece but the runners: its name, its cells and the state without it."""
    engine = goal.engine
    board = engine.board
    for slot in bits(state.walls):
        lifted = state._replace(walls=state.walls & ~(1 << slot))
        yield f"the wall on {board.wall(slot)}", board.covered(1 << slot), lifted
    if goal.hunting:
        return
    for piece, cell in enumerate(state.pieces):
        is_own = piece in engine.heroes[goal.seat]
        if cell == OFF_GRID or is_own:
            continue
        is_minotaur = piece in engine.minotaurs
        name = f"the Minotaur on {board.space(cell)}" if is_minotaur else hero_in_words(goal, piece, state)
        yield name, 1 << cell, state._replace(pieces=(*state.pieces[:piece], OFF_GRID, *state.pieces[piece + 1 :]))
