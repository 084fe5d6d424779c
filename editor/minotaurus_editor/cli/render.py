"""`minotaurus render`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import InputError, Project, Question, Turn
from minotaurus.search.control import DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.answers import VERDICT_STATUS
from minotaurus_editor.cli.files import File, Json, Result, for_each_file, guard_output
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.stencil import Title, title_of
from minotaurus_editor.cli.terminal import Status, say
from minotaurus_editor.cli.waiting import TimeLimit, cancel_on_ctrl_c, progress_line

Output = Annotated[str, Option("--output", "-o", metavar="OUT.png", help="The picture to write.")]
Solution = Annotated[bool, Option("--solution", help="Solve the puzzle, and draw and list its line.")]
Design = Annotated[bool, Option("--design", help="The labyrinth as designed, without heroes or Minotaur.")]
Light = Annotated[bool, Option("--light", help="A flat diagram on white, which is light on ink.")]
Size = Annotated[int, Option("--size", metavar="PIXELS", min=200, max=8000, help="Of the board's longer side.")]


def command(
    file: File,
    output: Output,
    options: QuestionOptions,
    solution: Solution = False,
    design: Design = False,
    light: Light = False,
    size: Size = 1400,
    title: Title = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Draw the position, and if asked a solution, as a PNG picture."""
    if Path(output).suffix.lower() != ".png":
        raise InputError(f"{output}: a picture's file name must end in .png; for a PDF or an SVG, use `stencil`")
    if design and solution:
        raise InputError("--design leaves out the pieces, so it cannot show a --solution")
    guard_output(output, file)

    def work(project: Project) -> Result:
        board = project.layout if design else options.position(project)
        caption, line, status = _solve(options.question(project), time_limit) if solution else ("", (), Status.YES)

        from minotaurus_editor.drawing.lettering import font_notes
        from minotaurus_editor.drawing.picture import picture, write_png
        from minotaurus_editor.drawing.style import GAME, INK

        heading = title_of(project, file, title)
        image = picture(board, heading, caption, line, size, INK if light else GAME)
        write_png(output, image)
        notes = [*filter(None, [caption]), *font_notes(heading)]

        def show() -> None:
            say(f"Wrote {output}: {image.width()} x {image.height()} pixels.", "bold")
            for note in notes:
                say(note)

        return Result(
            {"output": output, "width": image.width(), "height": image.height(), "notes": notes}, show, status
        )

    return for_each_file([file], as_json, work)


def _solve(question: Question, time_limit: float) -> tuple[str, tuple[Turn, ...], Status]:
    with cancel_on_ctrl_c() as cancel, progress_line() as progress:
        answer = minotaurus.solve(question, time_limit=time_limit, progress=progress, cancel=cancel)
    return " ".join([answer.summary, *question.assumptions]), answer.line, VERDICT_STATUS[answer.verdict]
