"""Why an attack succeeds against every defence: its key move, its threats, and the reply to each try to stop them."""

from minotaurus.explain.commentary import Commentary, Remark
from minotaurus.explain.effects import detour_by
from minotaurus.explain.lines import Choice
from minotaurus.explain.naming import how_many, name_of
from minotaurus.explain.natural import Situation, natural_move
from minotaurus.explain.sorting import Exchange
from minotaurus.game.engine import NO_ACTION, MoveSet
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP

_MOST_DEFENCES_TOLD = 2
_MOST_DEFENCES_LOOKED_AT = 4


def tell_key_move(notes: Commentary, turns: int) -> list[Turn]:
    """Say which first moves meet the goal in `turns`, if at most half of the legal ones do.

    Returns the most natural of the others, if there is one and the effort was enough to sort them.
    """
    if len(notes.entries) < 2 or notes.entries[0].turn.team != notes.team:
        return []
    legal = notes.sorter.legal(0)
    if not legal:
        return []
    before, first, _ = notes.entries[0]
    search = notes.deepening.search(turns)
    good = legal
    with notes.effort.on(search, 0.5):
        good = notes.sorter.with_outcome(search, 0, legal, goal_is_met=True)
    if good == legal:
        return []
    if 2 * len(good) <= len(legal):
        name = name_of(notes.entries[0], good, legal)
        how = f"must begin with {name.words}" if name.words else f"has only {len(good):,} first moves of {len(legal):,}"
        notes.say(0, f"To {notes.verb} {notes.by_turn(turns)}, {notes.team} {how}.", name.cells)
    tempting = natural_move(Situation(notes.question, 0, first.roll, before.state), legal - good)
    return [notes.sorter.turn(0, before.state, tempting)]


def tell_defences(notes: Commentary, turns: int) -> None:
    """Tell of the line's last defences that stop a threat. If none does, tell of one threat all the same."""
    told = 0
    fallback: list[Remark] = []
    for ply in _defences_worth_a_look(notes):
        remarks = _threat_and_tries(notes, ply, turns)
        if remarks and ply in notes.told:
            notes.remarks += remarks
            told += 1
            if told == _MOST_DEFENCES_TOLD:
                break
        elif not fallback:
            fallback = remarks
    if not told:
        notes.remarks += fallback


def _defences_worth_a_look(notes: Commentary) -> list[int]:
    """Defenders' plies just before the attack advances: first those with a visible effect, and of those the latest."""
    entries = notes.entries
    plies = [
        ply
        for ply, (_, turn, _) in enumerate(entries[:-1])
        if turn.team != notes.team and turn.roll != SKIP and notes.advances(entries[notes.sorter.next_ply(ply)].turn)
    ]
    with_effect = {ply for ply in plies if notes.effect(ply, notes.goal)}
    # A defender's hero that merely walks on is no defence, but the last threat is worth telling anyway.
    plies = [ply for ply in plies if ply in with_effect or entries[ply].turn.roll not in HERO_STEPS or ply == plies[-1]]
    return sorted(plies, key=lambda ply: (ply not in with_effect, -ply))[:_MOST_DEFENCES_LOOKED_AT]


def _threat_and_tries(notes: Commentary, ply: int, turns: int) -> list[Remark]:
    """What the attacker would do if the defender passed at this ply, and what the defender can try against it."""
    sorter = notes.sorter
    before, defence, _ = notes.entries[ply]
    next_ply = sorter.next_ply(ply)
    next_roll = notes.entries[next_ply].turn.roll

    # 1. The threat is the natural move that would meet the goal soonest.
    soonest = _soonest_after_a_pass(notes, ply, turns)
    if soonest is None:
        return _zugzwang(notes, ply, turns)
    search = notes.deepening.search(soonest)
    action = Choice(notes.question, next_ply, next_roll, before.state, notes.effort).vouched_for(search)
    # A defender that moves the Minotaur away stops that very move trivially, which tells the reader nothing.
    if not action or action == NO_ACTION or defence.roll == next_roll == MINOTAUR:
        return []

    # 2. The tries are the defences after which that move no longer works.
    legal = sorter.legal(ply)
    if not legal:
        return []
    tries = None
    with notes.effort.on(search, 0.5):
        tries = legal - sorter.met_by(search, ply, legal, action, before.state)
    if tries is None:
        return []

    # 3. Both in words.
    threat = sorter.turn(next_ply, before.state, action)
    if search.horizon.end == next_ply + 1:
        aim = f"to {notes.verb} with {threat.move}"
    else:
        aim = f"{threat.move}, to {notes.verb} {notes.by_turn(soonest)}"
    own_turns = [entry.turn for entry in notes.entries[:ply] if entry.turn.team == notes.team]
    earlier = [turn.move for turn in own_turns if turn.move.destination]
    attacker = f"After {earlier[-1]} {notes.team}" if earlier else notes.team.capitalize()
    text = f"{attacker} threatens {aim}."
    if tries:
        return [notes.remark(ply, text, notes.cells_of(threat)), _tries_in_words(notes, ply, turns, threat, tries)]
    face = "Minotaur roll" if defence.roll == MINOTAUR else defence.roll
    text += f" {notes.on_turn(ply)} {defence.team}'s {face} cannot stop that."
    return [notes.remark(ply, text, notes.cells_of(threat))]


def _soonest_after_a_pass(notes: Commentary, ply: int, turns: int) -> int | None:
    """The fewest turns, up to `turns`, in which the goal is proved to be met if the defender passes at this ply."""
    next_ply = notes.sorter.next_ply(ply)
    state = notes.entries[ply].before.state
    for fewer in notes.deepening.deciding_turns:
        if fewer > turns:
            break
        notes.effort.control.check()
        search = notes.deepening.search(fewer)
        if next_ply < search.horizon.end and notes.effort.succeeds(search, next_ply, state, 0.2):
            return fewer
    return None


def _zugzwang(notes: Commentary, ply: int, turns: int) -> list[Remark]:
    """A remark if it is already proved that the defender loses only because it has to move."""
    before, defence, _ = notes.entries[ply]
    search = notes.deepening.search(turns)
    if notes.effort.succeeds(search, notes.sorter.next_ply(ply), before.state, 0) is not False:
        return []
    notes.told.add(ply)
    otherwise = f"If it could pass, {notes.team} could not {notes.verb} {notes.by_turn(turns)}."
    return [notes.remark(ply, f"{notes.on_turn(ply)} {defence.team} has to move. {otherwise}")]


def _tries_in_words(notes: Commentary, ply: int, turns: int, threat: Turn, tries: MoveSet) -> Remark:
    sorter = notes.sorter
    defence = notes.entries[ply].turn
    name = name_of(notes.entries[ply], tries, sorter.legal(ply))
    exchanges, one_reply_meets_all = sorter.exchanges(notes.deepening.search(turns), ply, tries, name.meant)

    if name.words:
        text = f"{defence.team} can stop that only with {name.words}"
    else:
        text = f"{defence.team} has {how_many(defence.roll, tries)} to stop that"
        if one_reply_meets_all:
            text += f", such as {exchanges[0].tried.move}"

    if one_reply_meets_all:
        text += f"; but then {_reply_in_words(notes, threat, exchanges[0])}"
    else:
        text += ". There is an answer to each"
        examples = "; ".join(f"after {each.tried.move} {_reply_in_words(notes, threat, each)}" for each in exchanges)
        if len(exchanges) == len(tries):
            text += f": {examples}"
        elif exchanges:
            text += f". For instance, {examples}"

    if tries & MoveSet.of(sorter.played(ply)):
        notes.told.add(ply)
    else:
        text += f". So {defence.team} may as well play {defence.move}"
    reply_cells = notes.cells_of(exchanges[0].reply) if exchanges else 0
    return notes.remark(ply, f"{notes.on_turn(ply)} {text}.", name.cells | reply_cells)


def _reply_in_words(notes: Commentary, threat: Turn, exchange: Exchange) -> str:
    reply = exchange.reply
    if reply.move.destination is None:
        return f"{notes.team} passes"
    same_hero = reply.move.origin == threat.move.origin and reply.roll != MINOTAUR and not notes.goal.hunting
    if same_hero and (landmark := detour_by(reply, [threat.move.origin, *threat.path])):
        return f"{notes.team} goes round by {landmark} ({reply.move})"
    return f"{notes.team} plays {reply.move}"
