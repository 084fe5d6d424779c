"""Telling a player what a roll lets them do."""

from minotaurus.game.moves import START
from minotaurus.game.position import Position
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL, a_face
from minotaurus.wording import counted, listed


def instruction(position: Position, roll: str) -> str:
    """What the team to move may do with this roll, such as "Move a hero 4 steps." It follows the house rules."""
    if roll == WALL:
        return f"Place a wall ({position.spare_walls} spare) or move one." if position.spare_walls else "Move a wall."
    rules = position.rules
    if roll == MINOTAUR:
        limit = "" if rules.minotaur_counts_exactly else "up to "
        return f"Move {'a' if rules.minotaurs > 1 else 'the'} Minotaur {limit}{counted(rules.minotaur_steps, 'step')}."
    steps = counted(position.engine.tables.hero_steps(position.seat, roll), "step")
    if roll == JUMP:
        steps += ", over a hedge if you like"
    return f"Move a hero {'' if rules.exact_steps else 'up to '}{steps}.{_kept_on_the_block(position, roll)}"


def why_no_move(position: Position, roll: str) -> str:
    """What to tell a team that must pass, with the house rule that keeps its heroes on their block, if one does."""
    return f"There is no legal move.{_kept_on_the_block(position, roll)}"


def _kept_on_the_block(position: Position, roll: str) -> str:
    faces = position.rules.leave_on
    if faces and roll in HERO_STEPS and roll not in faces and START in position.heroes[position.to_move]:
        return f" Leaving the block takes {listed([a_face(face) for face in faces], 'or')}."
    return ""
