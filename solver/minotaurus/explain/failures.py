"""What goes wrong after a move that fails, in words: the replies, what the last of them does, and what is left."""

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.effects import detour_by, effect_of, nearest_prey
from minotaurus.explain.purposes import aside_on, blockade
from minotaurus.explain.side_lines import SideLine, SideLines
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.history import Entry
from minotaurus.game.position import Position
from minotaurus.game.rolls import JUMP, MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


def failure_in_words(lines: SideLines, refutation: SideLine) -> str:
    """The sentences that follow a failing move, which is the first of its `refutation` and is not named again."""
    first, *replies = refutation
    tried = refutation[first]
    last_ply = max(refutation)
    last = refutation[last_ply]
    if not replies:
        if tried.after.winner:
            too_soon = " before the capture" if lines.goal.hunting else ""
            return f"It ends the game: {tried.after.winner} wins{too_soon}."
        return f"{_in_the_way_at_home(lines, tried)}{_too_late(lines, first, tried.after)}"

    moves = moves_in_words(lines, {ply: refutation[ply] for ply in replies}, first, refuted=tried)
    text = f"Then {moves}"
    if not lines.attacks(first):
        text += going_by(lines, last, tried)
    if outcome := outcome_of(lines, last_ply, last):
        text += f", which {outcome}"
    if lines.ends_play(last):
        return f"{text}."
    sentences = [f"{text}.", blockade(lines.goal, last), _too_late(lines, last_ply, last.after)]
    return " ".join(filter(None, sentences))


def moves_in_words(
    lines: SideLines, moves: SideLine, after_ply: int, marks_last: bool = False, refuted: Entry | None = None
) -> str:
    """Such as "blue plays M19-N17 and red moves the Minotaur temple-N18 on turn 3".

    A move's turn is named where an earlier turn of its team is left out. Captures are marked, but the last move's
    only with `marks_last`, since the caller usually goes on to say what that move does. If the move at `after_ply` is
    given as `refuted`, each move but the last has a word on what it is for.
    """
    runs: list[list[str]] = []
    last_subject = ""
    first_ply = after_ply
    for ply, entry in moves.items():
        turn = entry.turn
        if turn.move.destination is None:
            subject = f"{turn.team} has to"
        else:
            subject = f"{turn.team} moves the Minotaur" if turn.roll == MINOTAUR else f"{turn.team} plays"
        phrase = str(turn.move)
        if any(team == turn.team and roll != SKIP for team, roll in lines.schedule[after_ply + 1 : ply]):
            phrase += f" on turn {lines.turn_number(ply)}"
        if entry.victim and (marks_last or ply != max(moves)):
            phrase += f" (capturing {entry.victim})"
        elif refuted and ply != max(moves):
            aside = aside_on(lines, ply, entry, refuted, is_failing=lines.attacks(ply) == lines.attacks(first_ply))
            phrase += f" ({aside})" if aside else ""
        if subject == last_subject:
            runs[-1].append(phrase)
        else:
            runs.append([f"{subject} {phrase}"])
        last_subject = subject
        after_ply = ply
    *earlier, last = map(listed, runs)
    # A comma keeps one team's run of moves apart from the next team's move.
    comma = "," if len(runs) < len(moves) else ""
    return f"{', '.join(earlier)}{comma} and {last}" if earlier else last


def outcome_of(lines: SideLines, ply: int, entry: Entry) -> str | None:
    """What a turn visibly does, such as "wins the game" or "makes red's way 4 steps longer"."""
    if entry.after.winner:
        return "wins the game"
    if entry.victim:
        return f"captures {victim_in_words(entry)}"
    effect = effect_of(entry, lines.goal, against=not lines.attacks(ply))
    return effect.words if effect else None


def victim_in_words(entry: Entry) -> str:
    """Such as "the blue hero on K12", or "red's own hero on K12"."""
    whose = f"{entry.victim}'s own" if entry.victim == entry.turn.team else f"the {entry.victim}"
    return f"{whose} hero on {entry.turn.move.destination}"


def going_by(lines: SideLines, entry: Entry, hindrance: Entry) -> str:
    """Such as " by way of R12", if a runner goes round what an earlier turn has put on its shortest ways."""
    turn = entry.turn
    if turn.team != lines.goal.team or not lines.goal.moves_a_runner(turn.roll):
        return ""
    usual_way = entry.before.engine.board.spaces(lines.goal.shortest_ways(hindrance.before.state))
    place = hindrance.turn.move.destination
    taken = tuple(place) if isinstance(place, Wall) else (place,)
    if set(usual_way).isdisjoint(taken) or not isinstance(turn.move.origin, Space):
        return ""
    landmark = detour_by(turn, [turn.move.origin, *usual_way])
    return f" by way of {landmark}" if landmark else ""


def steps_and_rolls(lines: SideLines, ply: int, position: Position) -> str:
    """Such as "red has 7 steps to go, and its remaining rolls give 6 steps". The way must be open."""
    goal = lines.goal
    steps = counted(goal.steps_among_pieces(position.state), "step")
    rolls = lines.rolls_after(ply)
    if goal.hunting:
        distance = f"the Minotaur is {steps} from {nearest_prey(goal, position.state)}"
    else:
        distance = f"{goal.team} has {steps} to go"
    distances, cells = goal.runners_among_pieces(position.state)
    if len(cells) > 1:
        distance += f" ({listed([str(distances.at(cell)) for cell in cells])})"
    if not rolls:
        return f"{distance}, and no roll is left" if lines.deadline is None else distance
    owner = f"{goal.team}'s" if goal.hunting else "its"
    given = counted(goal.steps_given(rolls), "step")
    give = "gives" if len(rolls) == 1 else "give"
    return f"{distance}, and {owner} {_rolls_named(lines, len(rolls))} {give} {given}"


def _rolls_named(lines: SideLines, count: int) -> str:
    if lines.deadline is not None:
        return f"roll on turn {lines.deadline}" if count == 1 else f"rolls up to turn {lines.deadline}"
    return "last roll" if count == 1 else "remaining rolls"


def _in_the_way_at_home(lines: SideLines, entry: Entry) -> str:
    """A sentence, if the hero that comes home lengthens the way of one that has to follow it."""
    goal = lines.goal
    if goal.hunting or not entry.homecoming or entry.turn.team != goal.team:
        return ""
    was, _ = goal.runners_among_pieces(entry.before.state)
    now, cells = goal.runners_among_pieces(entry.after.state)
    hindered = [cell for cell in cells if cell != OFF_GRID and now.at(cell) > was.at(cell)]
    if not hindered:
        return ""
    return f"At home that hero is in the way of the one on {goal.engine.board.space(hindered[0])}. "


def _too_late(lines: SideLines, ply: int, position: Position) -> str:
    """Why an attack that has become hopeless is so, by a count of steps if that shows it."""
    goal = lines.goal
    rolls = lines.rolls_after(ply)
    steps = goal.steps_among_pieces(position.state)
    if not lines.falls_short(ply, position):
        return f"After that {goal.team} cannot {lines.question.goal} in time, however it uses its rolls."
    if steps >= UNREACHABLE:
        text = "the Minotaur has no way to a hero" if goal.hunting else f"{goal.team}'s way home is closed"
    elif steps > goal.steps_given(rolls):
        text = steps_and_rolls(lines, ply, position)
    elif goal.hunting:
        in_the_way = position.engine.board.spaces(goal.bystanders(position.state) & goal.shortest_ways(position.state))
        heroes = f"the hero on {listed([str(space) for space in in_the_way], 'or')}"
        text = f"the Minotaur would run into {heroes}, which is the wrong one, and has too few steps to go round"
    else:
        distances, cells = goal.runners_among_pieces(position.state)
        each = listed([str(distances.at(cell)) for cell in cells])
        numbers = listed([roll for roll in rolls if goal.moves_a_runner(roll)])
        text = f"{goal.team}'s heroes have {each} steps to go, and its {numbers} cannot do that: a roll moves one hero"

    # A reader will ask whether these rolls could not shorten the way.
    helpful = [WALL] if goal.hunting else [WALL, MINOTAUR, JUMP]
    if names := [roll_in_words(roll) for roll in helpful if roll in rolls]:
        text += f"; whatever {goal.team} does with its {listed(names)}, it cannot {lines.question.goal} in time"
    return f"After that {text}."


def roll_in_words(roll: str) -> str:
    """Such as "4", "jump" or "wall roll"."""
    return {MINOTAUR: "Minotaur roll", WALL: "wall roll"}.get(roll, roll)
