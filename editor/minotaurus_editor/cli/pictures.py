"""`render`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import InputError, Project, Question, Turn
from minotaurus.work import DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, File, Json, QuestionOptions, TimeLimit
from minotaurus_editor.cli.outputs import Title, say_written, title_of
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, progress_line

PictureFile = Annotated[str, Option("--output", "-o", metavar="OUT.png", help="The picture to write.")]
Solution = Annotated[bool, Option("--solution", help="Solve the puzzle, and draw and list its line.")]
Design = Annotated[bool, Option("--design", help="The labyrinth as designed, without heroes or Minotaur.")]
Light = Annotated[bool, Option("--light", help="A flat diagram on white, which is light on ink.")]
Size = Annotated[int, Option("--size", metavar="PIXELS", min=200, max=8000, help="Of the board's longer side.")]


def render(
    file: File,
    output: PictureFile,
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
        caption = ""
        line: tuple[Turn, ...] = ()
        status = Status.YES
        if solution:
            caption, line, status = _solve(options.question(project), time_limit)

        from minotaurus_editor.drawing.board.picture import picture, write_png
        from minotaurus_editor.drawing.lettering import font_notes
        from minotaurus_editor.drawing.style import GAME, INK

        heading = title_of(project, file, title)
        image = picture(board, heading, caption, line, size, INK if light else GAME)
        write_png(output, image, project, heading)
        notes = [*filter(None, [caption]), *font_notes(heading)]

        show = partial(say_written, output, f"{image.width()} x {image.height()} pixels", notes)
        return Result(
            {"output": output, "width": image.width(), "height": image.height(), "notes": notes}, show, status
        )

    return for_each_file([file], as_json, work)


def _solve(question: Question, time_limit: float) -> tuple[str, tuple[Turn, ...], Status]:
    from minotaurus_editor.cli.solving import VERDICT_STATUS

    with cancel_on_ctrl_c() as cancel, progress_line() as progress:
        answer = minotaurus.solve(question, time_limit=time_limit, progress=progress, cancel=cancel)
    return " ".join([answer.summary, *question.assumptions]), answer.line, VERDICT_STATUS[answer.verdict]


COMMANDS: Commands = {"render": render}
