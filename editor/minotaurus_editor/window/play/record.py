"""A game's turns, each with the positions before and after it."""

from minotaurus.files import Project
from minotaurus.game import Entry, entry_of


def recorded(project: Project, known: list[Entry]) -> list[Entry]:
    """The game's turns, each with its positions.

    The `known` entries are kept for as far as the game still agrees with them.
    """
    position = project.start_position()
    entries: list[Entry] = []
    if position.faults:
        return entries
    for index, turn in enumerate(project.moves):
        old = known[index] if index < len(known) else None
        same_start = old is not None and (old.before is position or old.before == position)
        if old and same_start and str(old.turn) == str(turn):
            entries.append(old)
        else:
            entries.append(entry_of(position, turn))
        position = entries[-1].put_right
    return entries
