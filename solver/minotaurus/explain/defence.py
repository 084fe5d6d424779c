"""Why an attack fails: what it would do unopposed, the defence that ends the threat, and what else could be tried.

`alone` is always the question with the defenders skipping their turns.
"""

from minotaurus.board.bitboard import union
from minotaurus.explain.commentary import Commentary
from minotaurus.explain.effects import shortfall
from minotaurus.explain.lines import natural_line, replay
from minotaurus.explain.naming import MOST_NAMED, Name, how_many, name_of
from minotaurus.game.engine import MoveSet
from minotaurus.game.rolls import SKIP
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.wording import listed


def tell_first_threat(notes: Commentary, alone: IterativeDeepening) -> None:
    """Say how soon the goal would be met if the defenders stood still, and for a short line, by which moves."""
    root = notes.question.position.state
    for turns in alone.deciding_turns:
        notes.effort.control.check()
        if notes.effort.succeeds(alone.search(turns), 0, root, 0.1):
            break
    else:
        return
    text = f"If {notes.others} stood still, {notes.team} would {notes.verb} {notes.by_turn(turns)}"
    own_turns = []
    if turns <= MOST_NAMED:
        line = natural_line(alone.question, alone.search(turns), [], notes.effort)
        own_turns = [turn for _, turn, _ in replay(alone.question, line, succeeds=True) if turn.team == notes.team]
    if own_turns:
        text += f", with {listed([str(turn.move) for turn in own_turns])}"
    notes.say(0, f"{text}.", union(notes.cells_of(turn) for turn in own_turns if notes.advances(turn)))


def tell_decisive_defence(notes: Commentary, search: Search, alone: Search) -> None:
    """Tell of the line's move after which the defenders could stand still, and of the attempt just before it."""
    ply = _last_ply_with_a_threat(notes, alone)
    if ply is None or notes.entries[ply].turn.team == notes.team:
        return
    _, defence, after = notes.entries[ply]
    notes.told.add(ply)
    earlier = [before for before in range(ply) if notes.entries[before].turn.roll != SKIP]
    if earlier and notes.entries[earlier[-1]].turn.team == notes.team:
        _tell_other_attempts(notes, search, alone, earlier[-1])

    rolls_left = [roll for team, roll in notes.question.schedule[ply:] if team == notes.team]
    too_far = None if after.winner else shortfall(notes.goal, after.state, rolls_left)
    if ply in notes.explained and notes.question.solver:
        # A puzzle's solution has told what the move does, and lists its keys itself.
        if too_far:
            notes.say(ply, f"That ends the threat: {too_far}.", notes.cells_of(defence))
        return

    name = _only_defences(notes, search, ply)
    if name.words:
        text = f"{defence.team}'s only defence is {name.words}"
    else:
        text = f"{defence.team} ends the threat with {defence.move}"
    move_is_named = name.words in ("", str(defence.move))
    if ply not in notes.explained and (effect := notes.effect(ply, notes.goal)):
        subject = "That" if move_is_named else f"Here {defence.move}"
        text += f". {subject} {effect.words}"
        move_is_named = True
    if too_far:
        when = "Then" if move_is_named else f"After {defence.move}"
        text += f". {when} {too_far}"
    notes.say(ply, f"{notes.on_turn(ply)} {text}.", name.cells | notes.cells_of(defence))


def _last_ply_with_a_threat(notes: Commentary, alone: Search) -> int | None:
    """The last ply before which the goal could still be met unopposed. None if the effort does not settle that."""
    for ply in reversed(range(len(notes.entries))):
        notes.effort.control.check()
        possible = notes.effort.succeeds(alone, ply, notes.entries[ply].before.state)
        if possible is not False:
            return ply if possible else None
    return None


def _only_defences(notes: Commentary, search: Search, ply: int) -> Name:
    """The moves that hold at this ply. They have no words if most moves do, or the effort does not sort them."""
    legal = notes.sorter.legal(ply)
    with notes.effort.on(search, 0.5):
        holding = notes.sorter.with_outcome(search, ply, legal, goal_is_met=False)
        if 0 < 2 * len(holding) <= len(legal):
            return name_of(notes.entries[ply], holding, legal)
    return Name("", 0, MoveSet({}))


def _tell_other_attempts(notes: Commentary, search: Search, alone: Search, ply: int) -> None:
    """Name the attacker's moves at this ply that keep up a threat, with the defence's replies."""
    entry = notes.entries[ply]
    legal = notes.sorter.legal(ply)
    tries = MoveSet({})
    with notes.effort.on(alone, 0.5):
        tries = notes.sorter.with_outcome(alone, ply, legal, goal_is_met=True)
    just_passes_time = 2 * len(tries) > len(legal) and not notes.advances(entry.turn)
    if not tries or len(legal) == 1 or just_passes_time:
        return

    name = name_of(entry, tries, legal)
    if name.words:
        text = f"{notes.team} keeps up the threat only by {name.words}"
    else:
        text = f"{notes.team} has {how_many(entry.turn.roll, tries)} to keep up the threat"
    exchanges, one_reply_meets_all = notes.sorter.exchanges(search, ply, tries, name.meant)
    defender = notes.entries[notes.sorter.next_ply(ply)].turn.team
    if one_reply_meets_all:
        # The reply to a single try is the decisive defence, which is told next.
        if len(tries) > 1:
            text += f"; {defender} answers each with {exchanges[0].reply.move}"
    elif exchanges:
        replies = listed([f"{tried.move} with {reply.move}" for tried, reply in exchanges])
        text += f". {defender.capitalize()} answers {replies}"
    notes.say(ply, f"{notes.on_turn(ply)} {text}.", name.cells if 2 * len(tries) < len(legal) else 0)
