"""The question that a project holds, and the edits that change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from minotaurus.errors import InvalidPositionError
from minotaurus.files.project import Project
from minotaurus.game.question import CAPTURE, WIN, Question
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, parse_rolls


def players_of(project: Project) -> tuple[str, ...]:
    """The teams that play, in their order."""
    return project.start_position().players


def asking_team(project: Project) -> str:
    """The team that the question is about: the puzzle's, or else the one to move.

    It has an answer even where the pieces are misplaced, so that the question can still be shown.
    """
    if (team := project.puzzle.team) and team in players_of(project):
        return team
    try:
        return project.position().to_move
    except InvalidPositionError:
        return project.start_position().to_move


def rolls_of(project: Project) -> Mapping[str, tuple[str, ...]]:
    """If the asking team has a number of turns but no rolls, no roll that is not given is known."""
    puzzle = project.puzzle
    given = {team: rolls for team, rolls in puzzle.rolls.items() if rolls}
    if puzzle.turns is None or asking_team(project) in given:
        return given
    return dict.fromkeys(players_of(project), (UNKNOWN,) * puzzle.turns) | given


def having_rolled(question: Question, team: str, roll: str) -> Question:
    """The question with this roll in the place of the team's first."""
    return replace(question, rolls={**question.rolls, team: (roll, *question.rolls.get(team, ())[1:])})


def as_interception(question: Question) -> Question:
    """The question for a team that has just rolled the Minotaur.

    That is the asking team, unless another moves first: then the question becomes whether that one can capture it.
    """
    mover = question.position.to_move
    if question.goal == WIN and mover != question.team:
        question = replace(question, team=mover, goal=CAPTURE, target=question.team)
    return having_rolled(question, question.team, MINOTAUR)


def with_puzzle(project: Project, **keys: Any) -> Project:
    """The project with these keys of its puzzle changed.

    The asking team is written down, so that it stays when the turn passes. Teams that sit out are forgotten.
    """
    players = players_of(project)
    puzzle = replace(project.puzzle, **{"team": asking_team(project), **keys})
    target = puzzle.target if puzzle.target in players and puzzle.target != puzzle.team else None
    rolls = {team: faces for team, faces in puzzle.rolls.items() if faces and team in players}
    return replace(project, puzzle=replace(puzzle, target=target, rolls=rolls))


def with_rolls(project: Project, team: str, rolls: Sequence[str]) -> Project:
    """The project with other rolls for a team.

    A limit on turns goes if it would hide a roll just added, or bring back rolls just cleared.
    """
    before = rolls_of(project)
    turns = project.puzzle.turns
    hides_new_roll = turns is not None and len(rolls) > max(turns, len(before.get(team, ())))
    if team == asking_team(project) and turns and (hides_new_roll or not rolls):
        turns = None
    return with_puzzle(project, rolls={**before, team: parse_rolls(rolls)}, turns=turns)


def with_roll_added(project: Project, team: str, roll: str) -> Project:
    """The project with one more roll for a team. A known roll fills the first of any unknown ones at the end."""
    rolls = list(rolls_of(project).get(team, ()))
    at = len(rolls)
    while roll != UNKNOWN and at and rolls[at - 1] == UNKNOWN:
        at -= 1
    return with_rolls(project, team, [*rolls[:at], roll, *rolls[at + 1 :]])


def with_turns(project: Project, turns: int | None) -> Project:
    """The project with another limit on turns.

    Turns beyond the asking team's rolls are unknown, as are those of any team whose rolls end unknown.
    """
    rolls = dict(project.puzzle.rolls)
    for team, faces in rolls.items():
        if faces and (team == asking_team(project) or faces[-1] == UNKNOWN):
            rolls[team] = faces + (UNKNOWN,) * ((turns or 0) - len(faces))
    return with_puzzle(project, turns=turns, rolls=rolls)


def with_first_mover(project: Project, team: str) -> Project:
    """The project with this team to move. A saved game becomes the position that it reached."""
    project = with_puzzle(project).played_out()
    return replace(project, setup=replace(project.setup, to_move=team))


def with_player_toggled(project: Project, team: str) -> Project:
    """The project with a team joining or leaving. One that joins sits clockwise, unless the file has its own order."""
    players = list(players_of(project))
    if team in players:
        players.remove(team)
    else:
        clockwise = [other for other in project.layout.teams if other in (team, *players)]
        sit_clockwise = [other for other in clockwise if other != team] == players
        players = clockwise if sit_clockwise else [*players, team]
    return with_puzzle(project.played_out().with_players(players))
