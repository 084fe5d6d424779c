"""The turns of the document's game, each with the positions before and after it."""

from minotaurus.files.project import Project
from minotaurus.search.story import Entry


def recorded(project: Project, known: list[Entry]) -> list[Entry]:
    """As far as the game still agrees with the `known` entries, those are kept."""
    position = project.start_position()
    entries: list[Entry] = []
    for index, turn in enumerate(() if position.faults else project.moves):
        old = known[index] if index < len(known) else None
        same_start = old is not None and (old.before is position or (index == 0 and old.before == position))
        if old and same_start and (old.turn.roll, old.turn.move) == (turn.roll, turn.move):
            entries.append(old)
        else:
            entries.append(Entry(position, position.turn(turn.roll, turn.move), position.play(turn.roll, turn.move)))
        position = entries[-1].after
    return entries
