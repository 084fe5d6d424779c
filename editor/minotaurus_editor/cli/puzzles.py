"""The commands `compose`, `review` and `book`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import minotaurus
from minotaurus import FileError, InputError, MinotaurusError, Project, Review, load
from minotaurus.files import find_shipped, is_shipped
from minotaurus.game import WIN
from minotaurus.puzzles import (
    BOTH,
    COMPOSING_TIME_LIMIT,
    DEFAULT_COUNT,
    FAULTS,
    SECOND_SOLUTION,
    SHIPPED,
    SOURCES,
    THEMES,
    Composed,
    UndecidedError,
    by_grade,
    compose_into,
    in_words,
    puzzles_in,
    request_for,
    require_puzzle,
    task,
)
from minotaurus.wording import counted
from minotaurus.work import DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.answers import say_line, say_opening
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import (
    Commands,
    File,
    Files,
    GameOptions,
    Json,
    QuestionOptions,
    Seed,
    TimeLimit,
    Workers,
    expand_patterns,
)
from minotaurus_editor.cli.terminal import (
    STATUS_OF,
    Status,
    cancel_on_ctrl_c,
    complain,
    progress_line,
    say,
    say_json,
    table,
)
from minotaurus_editor.drawing.pages.paper import paper_named

Folder = Annotated[str, Option("--output", "-o", metavar="FOLDER", help="Where the puzzles go; it is made if need be.")]
Turns = Annotated[int, Option("--turns", metavar="N", help="How many turns each puzzle takes.")]
Count = Annotated[int, Option("--count", metavar="K", help="How many puzzles to find.")]
Goal = Annotated[str, Option("--goal", metavar="win|capture", help="What the solver has to achieve.")]
Theme = Annotated[str | None, Option("--theme", metavar="THEME", help=f"Only with this: {', '.join(THEMES)}.")]
Grade = Annotated[int | None, Option("--grade", metavar="1-5", help="Only puzzles of this grade.")]
Defend = Annotated[bool, Option("--defend", help="The solver has to stop a team that would meet the goal.")]
Source = Annotated[
    str,
    Option("--source", metavar="|".join(SOURCES), help="Random sketches, bots' games, both, or the file's own game."),
]

Sources = Annotated[
    list[str] | None,
    Argument(
        metavar="[FILE]...",
        callback=expand_patterns,
        help="Puzzles, or folders of them; by default all that are shipped.",
    ),
]
BookFile = Annotated[str, Option("--output", "-o", metavar="OUT.pdf", help="The book to write.")]
PaperName = Annotated[str | None, Option("--paper", metavar="a4|letter|a3", help="By default the locale's.")]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="For the cover.")]
NoSolutions = Annotated[bool, Option("--no-solutions", help="Leave them out; a single puzzle is then one page.")]
NoFrontPages = Annotated[bool, Option("--no-front-pages", help="Leave out the cover, the rules and the key.")]
NoExamples = Annotated[bool, Option("--no-examples", help="Open no chapter with a worked example.")]


def compose(
    file: File,
    output: Folder,
    options: GameOptions,
    turns: Turns = 3,
    count: Count = DEFAULT_COUNT,
    seed: Seed = 0,
    goal: Goal = WIN,
    theme: Theme = None,
    grade: Grade = None,
    defend: Defend = False,
    source: Source = BOTH,
    workers: Workers = None,
    time_limit: TimeLimit = COMPOSING_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Find puzzles on a labyrinth, each proved to have one solution, and save them in a folder."""
    if is_shipped(output):
        raise InputError(f"{output}: that folder belongs to Minotaurus Workshop; choose another")

    def work(project: Project) -> Result:
        request = request_for(
            options.apply(project), turns, count, seed, goal, theme, options.players, defend, source, grade=grade
        )
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            kept = compose_into(Path(output), request, workers, time_limit, progress, cancel)
        status = Status.UNKNOWN if kept.stopped_by else STATUS_OF[bool(kept)]
        return Result({"output": output, "seed": seed, **kept.to_json()}, lambda: _show_composed(kept, output), status)

    return for_each_file([file], as_json, work)


def _show_composed(kept: Composed, output: str) -> None:
    rows = [
        (path, project.name, task(project.question()), project.puzzle.grade, in_words(project.puzzle.themes))
        for path, project in zip(kept.paths, kept, strict=True)
    ]
    if rows:
        say(table(["file", "title", "task", "grade", "themes"], rows))
        say()
    say(kept.summary if kept.stopped_by or not kept else f"{kept.summary[:-1]} in {output}.", "bold")


def review(
    files: Files, options: QuestionOptions, time_limit: TimeLimit = DEFAULT_TIME_LIMIT, as_json: Json = False
) -> Status:
    """Grade a puzzle, and check it for a shorter solution, a second solution and idle pieces."""

    def work(project: Project) -> Result:
        with progress_line() as progress:
            found = minotaurus.review(
                options.question(project), time_limit=time_limit, progress=progress, cancel=cancel
            )
        return Result(found.to_json(), lambda: _show_review(found), STATUS_OF[found.sound])

    with cancel_on_ctrl_c() as cancel:
        return for_each_file(files, as_json, work)


def _show_review(found: Review) -> None:
    position = found.question.position
    say(f"{task(found.question)}.")
    say_opening(found.summary, found.question.assumptions)
    if found.line:
        say()
        say_line(position, found.line)
    if found.grade:
        say(found.grade_in_words)
    if found.themes:
        say(f"Themes: {in_words(found.themes)}.")
    for flaw in found.flaws:
        say()
        say(flaw.message, "red" if flaw.kind in FAULTS else "yellow")
        if flaw.line and flaw.line != found.line:
            say_line(position, flaw.line)
        if flaw.cure:
            say(flaw.cure, "green")
        elif flaw.kind == SECOND_SOLUTION and not found.stopped_by:
            say("None of the small changes that were tried removes it.")


def book(
    output: BookFile,
    sources: Sources = None,
    paper: PaperName = None,
    title: Title = None,
    no_solutions: NoSolutions = False,
    no_front_pages: NoFrontPages = False,
    no_examples: NoExamples = False,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Print puzzles as a PDF book, with the rules in front, and hints and solutions at the back."""
    try:
        if Path(output).suffix.lower() != ".pdf":
            raise InputError(f"{output}: a book's file name must end in .pdf")
        sheet = paper_named(paper)
        files = [file for source in sources or [str(SHIPPED)] for file in _files_of(source)]
        guard_output(output, *files)
        puzzles = list(map(_named_puzzle, files))

        from minotaurus_editor.drawing.documents.book import DEFAULT_TITLE, BookOptions, write_book
        from minotaurus_editor.drawing.lettering import font_notes

        title = DEFAULT_TITLE if title is None else title
        options = BookOptions(
            sheet, title, solutions=not no_solutions, front_pages=not no_front_pages, examples=not no_examples
        )
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            pages = write_book(output, puzzles, options, time_limit, progress, cancel)
    except MinotaurusError as error:
        if as_json:
            say_json({"output": output, "error": str(error)})
        else:
            complain(str(error))
        return Status.UNKNOWN if isinstance(error, UndecidedError) else Status.BAD_INPUT

    notes = font_notes("".join(dict.fromkeys(title + "".join(puzzle.name for puzzle in puzzles))))
    if as_json:
        say_json({"output": output, "puzzles": files, "pages": pages, "paper": sheet.name.lower(), "notes": notes})
    else:
        say(f"Wrote {output}: {counted(len(files), 'puzzle')} on {counted(pages, 'page')} of {sheet.name}.", "bold")
        for note in notes:
            say(note)
    return Status.YES


def _files_of(source: str) -> Iterator[str]:
    """A file itself, or a folder's puzzles from the easiest. One that cannot be read is an error, not a gap."""
    if not os.path.isdir(source) or find_shipped(source):  # noqa: PTH112
        yield source
        return
    found = dict(puzzles_in(Path(source)))
    for path in sorted(set(Path(source).glob("*.toml")) - set(found)):
        load(path)
    if not found:
        raise FileError(f"{source}: there is no puzzle in this folder")
    yield from (str(path) for path in sorted(found, key=lambda path: by_grade(found[path])))


def _named_puzzle(file: str) -> Project:
    """Load a puzzle. One without a name takes that of its file."""
    project = load(file)
    try:
        require_puzzle(project.question())
    except MinotaurusError as error:
        raise FileError(f"{file}: {error}") from None
    return replace(project, name=project.name or Path(file).stem)


COMMANDS: Commands = {"compose": compose, "review": review, "book": book}
