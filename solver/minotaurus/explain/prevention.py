"""How a key move prevents what goes wrong after another move: the same replies are tried against it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.effects import hero_in_words
from minotaurus.explain.failures import going_by, moves_in_words, outcome_of, steps_and_rolls
from minotaurus.explain.side_lines import SideLine, SideLines
from minotaurus.game.distances import UNREACHABLE, distances_to
from minotaurus.game.history import Entry
from minotaurus.game.moves import IN_TEMPLE, SPARE, Move
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


class Prevention(NamedTuple):
    """How a move prevents what goes wrong after another."""

    words: str
    """The rest of a sentence that begins with the move, as in "After K12-O14, ..."."""
    rules_it_out: bool = False
    """Whether a reply cannot even be played any more, rather than being met."""


def prevention_of(lines: SideLines, main_line: Sequence[Entry], refutation: SideLine) -> Prevention | None:
    """Why the refutation of another move does not work against the main line's move at the same ply."""
    key_ply = min(refutation)
    last_ply = max(refutation)
    position = main_line[key_ply].after
    played: SideLine = {}
    if lines.ends_play(main_line[key_ply]):
        return None
    if _bars_the_winning_move(lines, main_line[key_ply], refutation):
        winning = refutation[last_ply].turn
        wall = main_line[key_ply].turn.move.destination
        return Prevention(f"the wall on {wall} bars {winning.team}'s {winning.move}", rules_it_out=True)
    for ply in range(key_ply + 1, last_ply + 1):
        if lines.attacks(ply) == lines.attacks(key_ply):
            entry = _own_move(lines, ply, position, main_line, refutation)
        elif ply in refutation:
            entry = _same_reply(lines, ply, position, refutation[ply])
            if entry is None:
                obstacle = _obstacle(position, refutation[ply])
                if _is_ruled_out_by(lines, ply, main_line[key_ply], refutation[ply], obstacle):
                    # The key alone does it, so the moves in between need no telling.
                    played = {}
                words = f"{_supposing(lines, played, key_ply)}{obstacle}"
                if not played and ply < last_ply and refutation[ply].turn.roll == MINOTAUR:
                    words += _farther_off(lines, main_line[key_ply], refutation)
                return Prevention(words, rules_it_out=True)
        else:
            entry = None
        if entry:
            played[ply] = entry
            position = entry.after
            if lines.ends_play(entry):
                break
    answer = _answer(lines, played, key_ply, main_line[key_ply]) if played else _enough_steps(lines, key_ply, position)
    return Prevention(answer) if answer else None


def _bars_the_winning_move(lines: SideLines, key: Entry, refutation: SideLine) -> bool:
    """Whether the key's wall stops a hero that stands ready to win, whatever moves would prepare that."""
    ply = max(refutation)
    tried = refutation[min(refutation)]
    last = refutation[ply]
    wall = key.turn.move.destination
    if not isinstance(wall, Wall) or not last.after.winner or set(wall).isdisjoint(last.turn.path):
        return False
    stands_ready = last.turn.move.origin in key.after.heroes[last.turn.team]
    if not stands_ready or last.before.walls != tried.after.walls:
        return False
    with_the_wall = last.before.with_state(last.before.state._replace(walls=key.after.state.walls), last.turn.team)
    return not any(lines.play_if_legal(ply, position, last.turn.move) for position in (with_the_wall, key.after))


def _is_ruled_out_by(lines: SideLines, ply: int, key: Entry, reply: Entry, obstacle: str) -> bool:
    """Whether the key puts the same obstacle in the way of a piece that is already where the reply begins."""
    origin = reply.turn.move.origin
    has_yet_to_get_there = isinstance(origin, Space) and not _first_thing_on(key.before, [origin], but_for=None)
    if reply.victim or has_yet_to_get_there:
        return False
    return not _same_reply(lines, ply, key.after, reply) and _obstacle(key.after, reply) == obstacle


def _farther_off(lines: SideLines, key: Entry, refutation: SideLine) -> str:
    """A further sentence, if the key moves the Minotaur farther from the hero that it catches in the refutation."""
    tried = refutation[min(refutation)]
    last = refutation[max(refutation)]
    if key.turn.roll != MINOTAUR or not last.victim:
        return ""
    victim = _victim_of(last)
    now = lines.goal.minotaur_steps_to(victim, key.after.state)
    otherwise = lines.goal.minotaur_steps_to(victim, tried.after.state)
    if not otherwise < now < UNREACHABLE:
        return ""
    hero = hero_in_words(lines.goal, victim, key.after.state)
    comparison = f"the Minotaur is {counted(now, 'step')} from it, and after {tried.turn.move} only {otherwise}"
    return f". The one in danger is {hero}: {comparison}"


def _supposing(lines: SideLines, played: SideLine, key_ply: int) -> str:
    return f"if {moves_in_words(lines, played, key_ply, marks_last=True)}, " if played else ""


def _own_move(
    lines: SideLines, ply: int, position: Position, main_line: Sequence[Entry], refutation: SideLine
) -> Entry | None:
    """A move that keeps to the proof, if possible one that the reader has met. None if no move needs telling."""
    if lines.schedule[ply][1] == SKIP or (ply not in refutation and lines.works_to_pass(ply, position)):
        return None
    known = [main_line[ply]] if ply < len(main_line) else []
    if ply in refutation:
        known.append(refutation[ply])
    for entry in known:
        again = lines.play_if_legal(ply, position, entry.turn.move)
        if again and lines.works(ply, again):
            return again
    return lines.working_move(ply, position)


def _same_reply(lines: SideLines, ply: int, position: Position, reply: Entry) -> Entry | None:
    """The reply as it can be played in another position: a capture of the same hero, or a move to the same place."""
    move = reply.turn.move
    origins = [move.origin]
    destination = move.destination
    if reply.turn.roll == MINOTAUR:
        origins += position.minotaurs
    elif reply.turn.roll == WALL:
        origins += [SPARE, *sorted(position.walls - reply.before.walls)]
    if reply.victim:
        cell = position.state.pieces[_victim_of(reply)]
        if cell == OFF_GRID:
            return None
        destination = position.engine.board.space(cell)
    entries = (lines.play_if_legal(ply, position, Move(origin, destination)) for origin in origins)
    return next((entry for entry in entries if entry), None)


def _victim_of(capture: Entry) -> int:
    before, turn, _ = capture
    _, cell = before.action_of(turn.roll, turn.move)
    return before.state.pieces.index(cell)


def _obstacle(position: Position, reply: Entry) -> str:
    """Why a reply cannot be played in this position."""
    turn = reply.turn
    move = turn.move
    if reply.victim:
        return _why_safe(position, reply)
    if isinstance(move.destination, Wall):
        if thing := _first_thing_on(position, move.destination, but_for=move.origin):
            return f"{thing} leaves no room for a wall on {move.destination}"
        return f"{turn.team} may not play {move}"
    if turn.roll == MINOTAUR and move.origin not in position.minotaurs:
        places = listed([str(place) for place in dict.fromkeys(position.minotaurs)], "or")
        return f"the Minotaur cannot get to {move.destination} from {places.replace(IN_TEMPLE, 'the temple')}"
    if turn.roll != MINOTAUR and move.origin not in position.heroes[turn.team]:
        return f"{turn.team} has no hero on {move.origin} to play {move}"
    if thing := _first_thing_on(position, turn.path, but_for=move.origin):
        return f"{thing} bars {turn.team}'s {move}"
    return f"{turn.team} may not play {move}"


def _why_safe(position: Position, capture: Entry) -> str:
    """Why the hero that is captured in another line cannot be captured here."""
    engine = position.engine
    gait = engine.tables.minotaur_gait
    state = position.state
    victim = _victim_of(capture)
    cell = state.pieces[victim]
    if cell == OFF_GRID:
        return f"that {capture.victim} hero is safe on its block"
    space = engine.board.space(cell)
    hero = f"the {capture.victim} hero on {space}"
    if not gait.ground >> cell & 1:
        place = "a shelter" if space in position.layout.shelters else "a coloured area"
        return f"{hero} is safe, as the Minotaur never enters {place}"
    ground = gait.ground & ~engine.board.covered(state.walls)
    to_hero = distances_to(gait.board, 1 << cell, ground, gait.hedges, gait.entry)
    steps = min(to_hero.at(state.pieces[piece]) for piece in engine.minotaurs)
    if steps >= UNREACHABLE:
        return f"the Minotaur has no way to {hero}"
    if steps > gait.steps:
        return f"the Minotaur is {counted(steps, 'step')} from {hero}, and can take only {gait.steps}"
    return f"the Minotaur cannot get past the other pieces to {hero}"


def _first_thing_on(position: Position, spaces: Iterable[Space], but_for: object) -> str | None:
    """The first wall or piece on these spaces, other than the one that moves, as in "the wall on K6/K7"."""
    for space in spaces:
        for wall in position.walls:
            if space in tuple(wall) and wall != but_for:
                return f"the wall on {wall}"
        if space == but_for:
            continue
        if space in position.minotaurs:
            return f"the Minotaur on {space}"
        for team, heroes in position.heroes.items():
            if space in heroes:
                return f"the {team} hero on {space}"
    return None


def _answer(lines: SideLines, played: SideLine, key_ply: int, key: Entry) -> str | None:
    """The replies can all be played, so show the move that meets them."""
    ply = max(played)
    reply = played[ply]
    if lines.attacks(ply) == lines.attacks(key_ply):
        outcome = outcome_of(lines, ply, reply) if lines.ends_play(reply) else None
        return f"{moves_in_words(lines, played, key_ply)}, which {outcome}" if outcome else None
    own_plies = [
        later
        for later in range(ply + 1, len(lines.schedule))
        if lines.attacks(later) == lines.attacks(key_ply) and lines.schedule[later][1] != SKIP
    ]
    if not own_plies or lines.ends_play(reply):
        return None
    own = own_plies[0]
    answer = lines.working_move(own, reply.after)
    if answer is None:
        return None
    text = f"{_supposing(lines, played, key_ply)}{moves_in_words(lines, {own: answer}, ply)}"
    lifted = key.turn.move.origin
    gap = [space for space in answer.turn.path if isinstance(lifted, Wall) and space in tuple(lifted)]
    text += f" through the gap at {gap[0]}" if gap else going_by(lines, answer, reply)
    if outcome := outcome_of(lines, own, answer):
        text += f", which {outcome}"
    if not lines.ends_play(answer) and (enough := _enough_steps(lines, own, answer.after)):
        return f"{text}. After that {enough}"
    return text


def _enough_steps(lines: SideLines, ply: int, position: Position) -> str | None:
    """The count of steps after an attacker's move, if it shows that the rolls are enough."""
    steps = lines.goal.steps_among_pieces(position.state)
    if lines.attacks(ply) and steps <= lines.goal.steps_given(lines.rolls_after(ply)):
        return steps_and_rolls(lines, ply, position)
    return None
