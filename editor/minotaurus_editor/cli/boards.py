"""`check`, `show`, `layouts`, `moves` and `rules`."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import minotaurus
from minotaurus import HowToPlay, InputError, Move, Position, Project, Report, load
from minotaurus.design import design_fault, rule_changes
from minotaurus.files import SHIPPED_FOLDER, shipped_names
from minotaurus.game import START, parse_roll
from minotaurus.wording import counted
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, Files, GameOptions, Json, PositionOptions
from minotaurus_editor.cli.terminal import Status, line_width, print_board, progress_line, say, say_json, table

if TYPE_CHECKING:
    from minotaurus.design import SeatingTable

Roll = Annotated[str, typer.Option("--roll", metavar="ROLL", help="1 to 12, wall, minotaur or jump.")]
CardFile = Annotated[str | None, typer.Option("--output", "-o", metavar="CARD.pdf", help="A one-page card to print.")]
CardPaper = Annotated[str | None, typer.Option("--paper", metavar="SIZE", help="Such as a4; by default the locale's.")]
WithSeatings = Annotated[bool, typer.Option("--seatings", help="Let bots find who should play whom, and add that.")]

_MOST_MOVES_HELD = 100_000


def check(files: Files, options: GameOptions, as_json: Json = False) -> Status:
    """Check that a labyrinth can be played, and measure each team's routes."""

    def work(project: Project) -> Result:
        report = minotaurus.check(project if options == GameOptions() else options.apply(project))
        return Result(report.to_json(), lambda: _show_report(report), Status.YES if report.valid else Status.NO)

    return for_each_file(files, as_json, work)


def _show_report(report: Report) -> None:
    if report.valid:
        say("Valid: every team has a route.", "bold green")
    else:
        say("Not valid.", "bold red")
    for problem in report.problems:
        say(str(problem), "red" if problem.severity == "error" else "yellow")
    rows = [
        (team, found.steps or "none", found.routes, " ".join(map(str, found.chokepoints)) or "none")
        for team, found in report.teams.items()
    ]
    if rows:
        say()
        say(table(["team", "shortest route", "separate routes", "chokepoints"], rows))


def show(files: Files, options: PositionOptions, as_json: Json = False) -> Status:
    """Draw the board in the terminal, with its coordinates and pieces."""

    def work(project: Project) -> Result:
        project = project if options == PositionOptions() else options.apply(project)
        # A position that cannot be played is still shown, so that its fault can be seen.
        start = project.start_position()
        position = start if start.faults else project.position()
        found = {
            "name": project.name,
            "grid": project.layout.grid.split(),
            "players": position.players,
            "to_move": position.to_move or None,
            "heroes": {team: list(map(str, places)) for team, places in position.heroes.items()},
            "minotaurs": list(map(str, position.minotaurs)),
            "heroes_to_win": position.heroes_to_win,
            "heroes_to_win_for": dict(position.heroes_to_win_for),
            "passages": list(map(str, sorted(position.layout.passages))),
            "shelters": list(map(str, sorted(position.layout.shelters))),
            "changes": rule_changes(position),
            "walls": list(map(str, sorted(position.walls))),
            "spare_walls": position.spare_walls,
        }
        return Result(found, lambda: _show_position(project, position))

    return for_each_file(files, as_json, work)


def _show_position(project: Project, position: Position) -> None:
    if project.name:
        say(project.name, "bold")
    if project.description:
        say(project.description)
    print_board(position)
    if any(place != START for places in position.heroes.values() for place in places):
        say(table(["team", "heroes (@)"], [(team, " ".join(map(str, at))) for team, at in position.heroes.items()]))
    say(position.caption)
    if position.layout.passages or position.layout.shelters:
        say("A number is the mouth of a secret passage, and ^ a shelter.")
    for change in rule_changes(position):
        say(f" * {change}")
    if project.roll:
        say(f"Rolled, and not yet played: {project.roll}")
    for team, rolls in project.puzzle.rolls.items():
        say(f"Rolls of {team}: {' '.join(rolls)}")


def layouts(as_json: Json = False) -> None:
    """List the shipped labyrinths and puzzles, whose names work wherever a FILE is taken."""
    rows = []
    for file in shipped_names():
        project = load(SHIPPED_FOLDER / f"{file}.toml")
        layout = project.layout
        if as_json:
            about = {"file": file, "name": project.name, "description": project.description}
            say_json(about | {"width": layout.width, "height": layout.height, "teams": layout.teams})
        rows.append((file, f"{layout.width} x {layout.height}", len(layout.teams), project.description or project.name))
    if not as_json:
        say(table(["FILE", "size", "teams", "about"], rows))


def moves(files: Files, roll: Roll, options: PositionOptions, as_json: Json = False) -> Status:
    """List every legal move for a roll."""
    face = parse_roll(roll)

    def work(project: Project) -> Result:
        position = options.position(project)
        groups = _written_moves(position, face)
        moves = chain.from_iterable(groups)
        found = {"team": position.to_move, "roll": face, "winner": position.winner, "moves": moves}
        return Result(found, lambda: _show_moves(position, face, groups))

    return for_each_file(files, as_json, work)


def _written_moves(position: Position, roll: str) -> Iterator[list[str]]:
    """The legal moves from each origin, in the notation. A place that many walls can go to is written once."""
    written = cache(str)
    for origin, destinations in position.moves_by_origin(roll):
        start = f"{origin}-"
        yield [start + end for end in map(written, destinations)] if origin else [str(Move())]


def _show_moves(position: Position, roll: str, groups: Iterator[list[str]]) -> None:
    """A large board has millions of wall moves, so a long list is printed as it comes, and counted at its end."""
    team = position.to_move.capitalize()
    first = []
    count = 0
    while count < _MOST_MOVES_HELD and (group := next(groups, None)):
        first.append(group)
        count += len(group)

    def say_count(count: int) -> None:
        say(f"{team} has {counted(count, 'legal move')} for the roll {roll}.", "bold")

    if position.winner:
        say(f"The game is over: {position.winner} has won.", "bold")
    elif first == [[str(Move())]]:
        say(f"{team} has no legal move for the roll {roll}, and must pass.", "bold")
    elif count < _MOST_MOVES_HELD:
        say_count(count)
        _list_moves(first)
    else:
        say_count(_list_moves(chain(first, groups)))


def _list_moves(groups: Iterable[list[str]]) -> int:
    count = 0
    width = line_width()
    for names in groups:
        count += len(names)
        to_a_line = max(1, (width + 2) // (max(map(len, names)) + 2))
        print("\n".join(["  ".join(names[at : at + to_a_line]) for at in range(0, len(names), to_a_line)]))
    return count


def rules(
    files: Files,
    options: GameOptions,
    output: CardFile = None,
    paper: CardPaper = None,
    seatings: WithSeatings = False,
    as_json: Json = False,
) -> Status:
    """Say how to play a labyrinth under its rules, or make a card of that for the box."""
    if output is None and paper is not None:
        raise InputError("--paper goes with -o CARD.pdf")
    if output is not None:
        if len(files) > 1:
            raise InputError("a card is for one FILE")
        if Path(output).suffix.lower() != ".pdf":
            raise InputError(f"{output}: a card's file name must end in .pdf")
        guard_output(output, *files)

    def work(project: Project) -> Result:
        # The card is for the next game, not for the one that was saved.
        first = project.moves[0].team if project.moves else project.setup.to_move
        project = options.apply(replace(project, setup=replace(project.setup, to_move=first), moves=()))
        fault = design_fault(project)
        tried = _try_seatings(project) if seatings and not fault else None
        how = minotaurus.rules(project, tried)
        notes = [fault] if fault else []
        if output is not None:
            notes += _write_card(output, project, paper, project.name or Path(files[0]).stem, tried)

        def show() -> None:
            if output is None:
                _show_rules(project.name, how)
            else:
                say(f"Wrote {output}: one page.", "bold")
            for note in notes:
                say(note, "yellow")

        return Result({**how.to_json(), "output": output, "notes": notes}, show)

    return for_each_file(files, as_json, work)


def _show_rules(name: str, how: HowToPlay) -> None:
    say(f"How to play {name or 'Minotaurus'}", "bold underline")
    for section in how.sections:
        say(f"\n{section.heading}", "bold")
        for text, changed in section.sentences:
            lines = textwrap.fill(
                text, line_width(), initial_indent=" * " if changed else " - ", subsequent_indent="   "
            )
            say(lines, "yellow" if changed else None)
    say("\n* differs from the rulebook" if how.changes else "\nThese are the rulebook's rules.", "dim")


def _try_seatings(project: Project) -> "SeatingTable | None":
    with progress_line() as line:
        return minotaurus.playtest(project, qualities=False, seatings=True, progress=line).seatings


def _write_card(
    output: str, project: Project, paper: str | None, title: str, seatings: "SeatingTable | None"
) -> list[str]:
    from minotaurus_editor.drawing.documents.rules_card import write_rules_card
    from minotaurus_editor.drawing.lettering import font_notes
    from minotaurus_editor.drawing.pages.paper import paper_named

    write_rules_card(output, project, paper_named(paper), title, seatings)
    return font_notes(title)


COMMANDS: Commands = {"check": check, "show": show, "layouts": layouts, "moves": moves, "rules": rules}
