"""`minotaurus book`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from minotaurus import FileError, InputError, MinotaurusError, Question, load
from minotaurus.files import shipped
from minotaurus.puzzles.filing import SHIPPED, by_grade, puzzles_in
from minotaurus.puzzles.replies import UndecidedError, require_puzzle
from minotaurus.search.control import DEFAULT_TIME_LIMIT
from minotaurus.wording import counted
from minotaurus_editor.cli.files import Json, guard_output
from minotaurus_editor.cli.terminal import Status, complain, say, say_json
from minotaurus_editor.cli.waiting import TimeLimit, cancel_on_ctrl_c, progress_line
from minotaurus_editor.drawing.paper import paper_named

Sources = Annotated[
    list[str] | None,
    Argument(metavar="[FILE]...", help="Puzzles, or folders of them; by default all that are shipped."),
]
Output = Annotated[str, Option("--output", "-o", metavar="OUT.pdf", help="The book to write.")]
PaperName = Annotated[str | None, Option("--paper", metavar="a4|letter|a3", help="By default the locale's.")]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="For the cover.")]
NoSolutions = Annotated[bool, Option("--no-solutions", help="Leave them out; a single puzzle is then one page.")]


def command(
    output: Output,
    sources: Sources = None,
    paper: PaperName = None,
    title: Title = None,
    no_solutions: NoSolutions = False,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Print puzzles as a PDF book, with the solutions at the back."""
    try:
        if Path(output).suffix.lower() != ".pdf":
            raise InputError(f"{output}: a book's file name must end in .pdf")
        sheet, files = paper_named(paper), [file for source in sources or [str(SHIPPED)] for file in _files_of(source)]
        guard_output(output, *files)
        puzzles = list(map(_named_puzzle, files))

        from minotaurus_editor.drawing.book import DEFAULT_TITLE, write_book
        from minotaurus_editor.drawing.lettering import font_notes

        title = DEFAULT_TITLE if title is None else title
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            pages = write_book(output, puzzles, sheet, title, not no_solutions, time_limit, progress, cancel)
    except MinotaurusError as error:
        if as_json:
            say_json({"output": output, "error": str(error)})
        else:
            complain(str(error))
        return Status.UNKNOWN if isinstance(error, UndecidedError) else Status.BAD_INPUT

    notes = font_notes("".join(dict.fromkeys(title + "".join(name for name, _ in puzzles))))
    if as_json:
        say_json({"output": output, "puzzles": files, "pages": pages, "paper": sheet.name.lower(), "notes": notes})
    else:
        say(f"Wrote {output}: {counted(len(files), 'puzzle')} on {counted(pages, 'page')} of {sheet.name}.", "bold")
        for note in notes:
            say(note)
    return Status.YES


def _files_of(source: str) -> Iterator[str]:
    """A folder's puzzles come easiest first. A file in it that cannot be read is an error, not a gap in the book."""
    if not os.path.isdir(source) or shipped.find(source):  # noqa: PTH112
        yield source
        return
    found = dict(puzzles_in(Path(source)))
    for path in sorted(set(Path(source).glob("*.toml")) - set(found)):
        load(path)
    if not found:
        raise FileError(f"{source}: there is no puzzle in this folder")
    yield from (str(path) for path in sorted(found, key=lambda path: by_grade(found[path])))


def _named_puzzle(file: str) -> tuple[str, Question]:
    project = load(file)
    try:
        require_puzzle(question := project.question())
    except MinotaurusError as error:
        raise FileError(f"{file}: {error}") from None
    return project.name or Path(file).stem, question
