"""What the first move is for: what goes wrong after the natural move, and how the key move prevents that.

Where a later move is the hard one to find, it is explained in the same way.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from minotaurus.board.layout import HEDGE
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.captures import what_becomes_of_the_minotaur
from minotaurus.explain.commentary import Commentary
from minotaurus.explain.effects import change_of_way
from minotaurus.explain.failures import failure_in_words, outcome_of, victim_in_words
from minotaurus.explain.goal import Goal
from minotaurus.explain.lines import Choice
from minotaurus.explain.prevention import Prevention, prevention_of
from minotaurus.explain.purposes import blockade
from minotaurus.explain.side_lines import SideLine, SideLines
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP, WALL
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed

_ALTERNATIVES_TRIED = 4


class Mistake(NamedTuple):
    """A move that fails, and the play that shows it."""

    refutation: SideLine
    is_natural: bool
    """Whether it is the very first move that comes to mind, and not merely a tempting one."""

    @property
    def tried(self) -> Turn:
        """The move that fails."""
        return self.refutation[min(self.refutation)].turn


def tell_the_point(
    notes: Commentary, lines: SideLines, attacking: bool, tempting: Sequence[Turn] = ()
) -> list[Mistake]:
    """Explain the first move of the side that gets its way, and its next move at which the natural one fails.

    If the natural first move works, one of the `tempting` moves stands in for it; all of those must fail.
    Returns the failing first moves that were told of.
    """
    plies = [
        ply
        for ply, (_, turn, _) in enumerate(notes.entries[: len(lines.schedule)])
        if lines.attacks(ply) == attacking and turn.roll != SKIP and turn.move.destination is not None
    ]
    if not plies:
        return []
    first, *later = plies
    mistake = None
    with suppress(OutOfEffort):
        mistake = _natural_mistake(notes, lines, first) or _tempting_mistake(notes, lines, first, tempting)
    key = notes.entries[first]
    is_easy = not lines.ends_play(key) and _natural_turn(notes, lines, first).turn.move == key.turn.move
    prevention = _tell_move(notes, lines, first, mistake, is_easy)
    mistakes = [mistake] if mistake else []

    with suppress(OutOfEffort):
        if mistake and key.turn.roll == WALL and not _explains_the_place(key.turn, mistake, prevention):
            others = [turn for turn in tempting if turn.move != mistake.tried.move]
            mistakes += _tell_why_there(notes, lines, first, others)
        # The turn that meets the goal speaks for itself.
        undecided = (ply for ply in later if not lines.ends_play(notes.entries[ply]))
        found = filter(None, (_natural_mistake(notes, lines, ply) for ply in undecided))
        told = [each.tried.move for each in mistakes]
        if later_mistake := next((each for each in found if each.tried.move not in told), None):
            ply = min(later_mistake.refutation)
            if is_easy and later_mistake.tried.team == key.turn.team:
                notes.say(ply, f"That was the easy part: the real point comes on turn {lines.turn_number(ply)}.")
            _tell_move(notes, lines, ply, later_mistake, is_easy=False)
    for ply in later:
        _tell_feat(notes, lines, ply)
    return mistakes


def _natural_turns(notes: Commentary, lines: SideLines, ply: int) -> Iterator[Entry]:
    before, turn, _ = notes.entries[ply]
    for action in Choice(notes.question, ply, turn.roll, before.state, lines.effort).natural_moves():
        yield lines.play(ply, before, action)


def _natural_turn(notes: Commentary, lines: SideLines, ply: int) -> Entry:
    return next(_natural_turns(notes, lines, ply), notes.entries[ply])


def _natural_mistake(notes: Commentary, lines: SideLines, ply: int) -> Mistake | None:
    natural = _natural_turn(notes, lines, ply)
    if natural.turn.move == notes.entries[ply].turn.move or _is_in_own_way(lines, ply, natural):
        return None
    if lines.works(ply, natural):
        return None
    return Mistake(lines.abridged(lines.refutation(ply, natural)), is_natural=True)


def _tempting_mistake(notes: Commentary, lines: SideLines, ply: int, tempting: Sequence[Turn]) -> Mistake | None:
    """The first of the tempting moves, or else in a duel the most natural of a few others that fails."""
    key = notes.entries[ply]
    if lines.ends_play(key):
        return None
    if tempting:
        tries = [entry for turn in tempting if (entry := lines.play_if_legal(ply, key.before, turn.move))]
    elif notes.question.is_duel:
        tries = list(islice(_natural_turns(notes, lines, ply), 1 + _ALTERNATIVES_TRIED))
    else:
        return None
    for tried in sorted(tries, key=lambda entry: _is_in_own_way(lines, ply, entry)):
        if tried.turn.move != key.turn.move and not lines.works(ply, tried):
            return Mistake(lines.abridged(lines.refutation(ply, tried)), is_natural=False)
    return None


def _is_in_own_way(lines: SideLines, ply: int, entry: Entry) -> bool:
    """Whether an attacker's wall lengthens its own way. That such a move fails says nothing about the key."""
    return lines.attacks(ply) and entry.turn.roll == WALL and bool(change_of_way(entry, lines.goal, against=True))


def _tell_move(
    notes: Commentary, lines: SideLines, ply: int, mistake: Mistake | None, is_easy: bool
) -> Prevention | None:
    """Tell of a move of the line, of the mistake, and of the difference. A move that `is_easy` is told first."""
    key = notes.entries[ply]
    team = key.turn.team
    move = key.turn.move
    on_turn = f"On turn {lines.turn_number(ply)}"
    notes.explained.add(ply)
    what_it_does = [*_what_it_does(lines, ply, key, mistake, is_easy), *_room_made(notes, lines, ply)]
    what_it_does += _wall_ahead(notes, lines, ply)
    if is_easy or not mistake:
        opening = f"{on_turn} {team} plays the natural move, {move}." if is_easy else f"{on_turn} {team} plays {move}."
        if not what_it_does and not mistake:
            what_it_does = _quiet_purpose(notes, lines, ply)
        notes.say(ply, " ".join([opening, *what_it_does]), notes.cells_of(key.turn))
    if not mistake:
        return None

    prevention = None
    with suppress(OutOfEffort):
        prevention = prevention_of(lines, notes.entries, mistake.refutation)
    if is_easy:
        difference = [f"But after {move}, {prevention.words}."] if prevention else []
        _tell_mistake(notes, lines, "Another try is", mistake, difference)
    else:
        kind = "the natural move" if mistake.is_natural else "a tempting move"
        if mistake.is_natural and key.turn.roll == WALL:
            # A wall has many places that look alike, so none is the natural one to a reader.
            kind = "a routine move"
        _tell_mistake(notes, lines, f"{on_turn} {kind} for {team} is", mistake)
        sentences = [f"Instead {team} plays {move}.", *what_it_does]
        if prevention:
            sentences.append(f"Now {prevention.words}.")
        notes.say(ply, " ".join(sentences), notes.cells_of(key.turn))
    return prevention


def _tell_mistake(
    notes: Commentary, lines: SideLines, opening: str, mistake: Mistake, difference: Sequence[str] = ()
) -> None:
    refutation = mistake.refutation
    ply = min(refutation)
    tried = refutation[ply]
    text = f"{opening} {tried.turn.move}"
    if attraction := _attraction(lines, ply, tried):
        text += f", which {attraction}"
    if lines.attacks(ply) and lines.deadline is not None:
        text += f", but it does not {notes.verb} by turn {lines.deadline}."
    else:
        text += ", but it fails."
    cells = notes.cells_of(tried.turn) | notes.cells_of(refutation[max(refutation)].turn)
    notes.say(ply, " ".join([text, failure_in_words(lines, refutation), *difference]), cells)


def _explains_the_place(key: Turn, mistake: Mistake, prevention: Prevention | None) -> bool:
    """Whether the reader now knows why the key's wall lands where it does, and not only why it is that wall."""
    if not prevention or not prevention.rules_it_out:
        return False
    return mistake.tried.move.origin == key.move.origin or f"on {key.move.destination} " in prevention.words


def _tell_why_there(notes: Commentary, lines: SideLines, ply: int, tempting: Sequence[Turn]) -> list[Mistake]:
    """Tell of a tempting place for the same wall that lets in a reply which the right place bars."""
    key = notes.entries[ply]
    for turn in tempting:
        tried = lines.play_if_legal(ply, key.before, turn.move)
        if tried is None or turn.move.origin != key.turn.move.origin:
            continue
        mistake = Mistake(lines.abridged(lines.refutation(ply, tried)), is_natural=False)
        prevention = prevention_of(lines, notes.entries, mistake.refutation)
        if prevention and prevention.rules_it_out:
            difference = [f"But after {key.turn.move}, {prevention.words}."]
            _tell_mistake(notes, lines, "The wall's place matters too. Another try is", mistake, difference)
            return [mistake]
    return []


def _tell_feat(notes: Commentary, lines: SideLines, ply: int) -> None:
    """Point out a later move that goes over a hedge or through a passage, or that captures on the way to a win."""
    entry = notes.entries[ply]
    turn = entry.turn
    feat = _short_cut(entry)
    # A capture that changes the count of steps is told among the line's events.
    if entry.victim and not lines.goal.hunting and not notes.effect(ply, lines.goal):
        feat = f"captures {victim_in_words(entry)}"
    if feat and ply not in notes.explained:
        notes.say(ply, f"On turn {lines.turn_number(ply)} {turn.team}'s {turn.move} {feat}.", notes.cells_of(turn))


def _short_cut(entry: Entry) -> str | None:
    layout = entry.before.layout
    path = entry.turn.path
    if hedges := [str(space) for space in path if layout[space] == HEDGE]:
        return f"jumps the hedge on {listed(list(dict.fromkeys(hedges)))}"
    for one, other in pairwise([entry.turn.move.origin, *path]):
        if any({one, other} == set(passage) for passage in layout.passages):
            return f"takes the secret passage from {one} to {other}"
    return None


def _attraction(lines: SideLines, ply: int, entry: Entry) -> str | None:
    """What a move has to recommend it at a glance."""
    if entry.victim:
        return f"captures {victim_in_words(entry)} and so {what_becomes_of_the_minotaur(entry)}"
    if not entry.after.winner and (outcome := outcome_of(lines, ply, entry)):
        return outcome
    if entry.turn.roll == WALL and lines.attacks(ply) and not lines.goal.hunting:
        rivals = (Goal(lines.question, team) for team in entry.before.players if team != lines.goal.team)
        changes = (change_of_way(entry, rival, against=True) for rival in rivals)
        return next((change.words for change in changes if change), None)
    gain = _gain(lines, entry)
    return f"gains {counted(gain, 'step')}" if gain is not None and gain > 0 else None


def _gain(lines: SideLines, entry: Entry) -> int | None:
    """The steps by which a runner's move brings that piece nearer. None for any other move, or on a closed way."""
    goal = lines.goal
    before, turn, _ = entry
    if turn.team != goal.team or not goal.moves_a_runner(turn.roll) or not turn.path:
        return None
    piece, cell = before.action_of(turn.roll, turn.move)
    distances, _ = goal.runners_among_pieces(before.state)
    was = distances.at(before.state.pieces[piece])
    now = 0 if entry.homecoming else distances.at(cell)
    return was - now if max(was, now) < UNREACHABLE else None


def _what_it_does(lines: SideLines, ply: int, key: Entry, mistake: Mistake | None, is_easy: bool) -> Iterator[str]:
    """What can be seen of the move on the board, and above all what is odd about it."""
    turn = key.turn
    if lines.ends_play(key):
        way = f"goes by {', '.join(map(str, turn.path[:-1]))}, and " if len(turn.path) > 1 else ""
        yield f"It {way}{outcome_of(lines, ply, key)}."
    elif key.victim:
        surprise = "Surprisingly, it" if key.victim == turn.team else "It"
        yield f"{surprise} captures {victim_in_words(key)}, and so {what_becomes_of_the_minotaur(key)}."
    elif key.waits:
        piece = "the Minotaur" if turn.roll == MINOTAUR else "the hero"
        yield f"That is a way to wait: {piece} walks out and back, and stays on {turn.move.destination}."
    if short_cut := _short_cut(key):
        yield f"It {short_cut}."
    if lines.ends_play(key) or key.waits:
        return

    gain = None if key.victim else _gain(lines, key)
    if key.homecoming:
        yield "That brings the hero home."
    elif gain is not None:
        yield _gain_in_words(gain, _gain(lines, mistake.refutation[ply]) if mistake and not is_easy else None)
    elif change := change_of_way(key, lines.goal, against=not lines.attacks(ply)):
        yield f"That {change.words}."
        if together := blockade(lines.goal, key):
            yield together
    elif not lines.goal.hunting and (change := change_of_way(key, lines.goal, against=lines.attacks(ply))):
        yield f"Odd as it looks, that {change.words}."
    winner = mistake.refutation[max(mistake.refutation)].after.winner if mistake else None
    if winner in (None, turn.team, lines.goal.team):
        return
    if change := change_of_way(key, Goal(lines.question, winner), against=True):
        yield f"That {change.words}."


def _gain_in_words(gain: int, mistakes_gain: int | None) -> str:
    if gain < 0:
        return f"Odd as it looks, that gives up {counted(-gain, 'step')}."
    if gain == 0:
        return "That gains no ground."
    if gain == mistakes_gain:
        return f"That gains {counted(gain, 'step')} too."
    only = "only " if mistakes_gain is not None and gain < mistakes_gain else ""
    return f"That gains {only}{counted(gain, 'step')}."


def _quiet_purpose(notes: Commentary, lines: SideLines, ply: int) -> list[str]:
    """What a move is for if it changes no count: to pass the time, or to bring its piece to where it goes on from."""
    before, turn, _ = notes.entries[ply]
    with suppress(OutOfEffort):
        if lines.works_to_pass(ply, before):
            return ["That only passes the time: leaving everything as it is would do as well."]
    for later in range(ply + 1, min(len(notes.entries), len(lines.schedule))):
        onward = notes.entries[later].turn
        if onward.team == turn.team and onward.move.origin == turn.move.destination:
            return [f"That prepares {onward.move} on turn {lines.turn_number(later)}."]
    return []


def _wall_ahead(notes: Commentary, lines: SideLines, ply: int) -> Iterator[str]:
    """The wall that the team lifts later so that this hero can pass, which is why its way looks wrong now."""
    before, key, _ = notes.entries[ply]
    if key.roll not in HERO_STEPS:
        return
    place = key.move.destination
    lifted: dict[Wall, int] = {}
    for later in range(ply + 1, min(len(notes.entries), len(lines.schedule))):
        turn = notes.entries[later].turn
        origin = turn.move.origin
        if turn.team == key.team and isinstance(origin, Wall) and origin in before.walls:
            lifted[origin] = lines.turn_number(later)
        elif turn.team == key.team and origin == place:
            place = turn.move.destination
            for wall, number in lifted.items():
                if not set(wall).isdisjoint(turn.path):
                    yield f"The hero is heading for the wall on {wall}, which {key.team} lifts on turn {number}."
                    return


def _room_made(notes: Commentary, lines: SideLines, ply: int) -> Iterator[str]:
    """The later move of the same team that has to go where the lifted wall, the Minotaur or its victim stood."""
    key = notes.entries[ply]
    origin = key.turn.move.origin
    freed: list[Space] = []
    if isinstance(origin, Wall):
        freed += origin
    elif key.turn.roll == MINOTAUR and not key.waits:
        left = [origin, key.turn.move.destination] if key.victim else [origin]
        freed += [place for place in left if isinstance(place, Space)]
    for later in range(ply + 1, min(len(notes.entries), len(lines.schedule))):
        turn = notes.entries[later].turn
        # The Minotaur is never in its own way.
        can_use_it = turn.team == key.turn.team and (key.turn.roll == WALL or turn.roll in HERO_STEPS)
        used = [space for space in turn.path if space in freed]
        if can_use_it and used and _needs(notes.entries[later], freed):
            yield f"It frees {used[0]} for {turn.move} on turn {lines.turn_number(later)}."
            return


def _needs(entry: Entry, spaces: list[Space]) -> bool:
    """Whether every path of a piece's move enters one of the spaces."""
    engine = entry.before.engine
    piece, end = entry.before.action_of(entry.turn.roll, entry.turn.move)
    walk = engine.walk(entry.before.state, piece, entry.turn.roll)
    elsewhere = ~engine.board.mask(spaces)
    round_them = walk._replace(first=walk.first & elsewhere, ground=walk.ground & elsewhere, prey=walk.prey & elsewhere)
    return not round_them.destinations() >> end & 1
