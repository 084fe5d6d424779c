"""From the arguments to a command or the editor, and from whatever happens to an exit status."""

import errno
import inspect
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from minotaurus import FileError, MinotaurusError, load
from minotaurus.files import file_named, recording_copies
from minotaurus.wording import did_you_mean
from minotaurus_editor.cli.options import Commands
from minotaurus_editor.cli.terminal import Status, complain, say

DEBUG_VARIABLE = "MINOTAURUS_DEBUG"

JOBS = {
    "Can red win in N turns?": {
        "solve": ("solving", "The fewest turns to a win, or a proof that there is none."),
        "odds": ("solving", "Whether a win is possible, how likely it is, and how soon."),
        "intercept": ("solving", "The quickest sure capture, or the Minotaur's best move now."),
    },
    "What should I play?": {
        "advise": ("playing", "Who is winning and, for a roll, what to play."),
        "analyse": ("solving", "Every move, ranked by what it leads to."),
        "moves": ("boards", "Every legal move for a roll."),
        "recap": ("playing", "A saved game's turning points and costly moves."),
    },
    "Look at a labyrinth": {
        "layouts": ("boards", "The shipped labyrinths and puzzles, by the names for FILE."),
        "show": ("boards", "The board in the terminal, with coordinates and pieces."),
        "check": ("boards", "Whether it can be played, and each team's routes."),
        "rules": ("boards", "How to play under its rules, as text or a card for the box."),
    },
    "Design a labyrinth": {
        "generate": ("generating", "A new labyrinth, or the rest of a half-drawn one."),
        "import": ("importing", "A maze from a picture, text, code, a workbook or a map."),
        "playtest": ("playing", "Whether it is fair, how long it takes and how lively it is."),
        "repair": ("repairing", "A small change that makes it valid, buildable and fair."),
    },
    "Build and print it": {
        "parts": ("parts", "The bricks that build it, and those that are missing."),
        "stencil": ("stencils", "A true-scale stencil or build map."),
        "instructions": ("printing", "A booklet that builds it step by step."),
        "render": ("pictures", "A PNG picture of the position, or of a solution."),
        "export": ("printing", "An LDraw model, for LeoCAD or BrickLink Studio."),
    },
    "Set puzzles": {
        "compose": ("puzzles", "New puzzles, each proved to have one solution."),
        "review": ("puzzles", "A puzzle's grade, and any shorter or second solution."),
        "book": ("puzzles", "A PDF book of puzzles, with hints and solutions."),
    },
}
"""The headings of `--help`, and under them each command's module and line. Only the one that runs is imported."""
_MODULE_OF = {name: module for job in JOBS.values() for name, (module, _) in job.items()}
_WITHOUT_A_COMMAND = ("--version", "--help", "-h")


def run_command(arguments: Sequence[str] | None) -> int:
    """Run a command, or the editor, and turn whatever happens into a message and an exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    _let_streams_take_any_text()
    try:
        _dispatch(words)
    except SystemExit as end:
        # typer and rich answer a closed pipe with 1, which here would mean "no".
        return Status.PIPE_CLOSED if isinstance(end.__context__, BrokenPipeError) else int(end.code or 0)
    except MinotaurusError as error:
        complain(str(error))
        return Status.BAD_INPUT
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            complain("the output cannot be written, because the disk is full")
            # Python would try again at exit, and fail aloud.
            with suppress(OSError):
                sys.stdout.close()
            return Status.BAD_INPUT
        if isinstance(error, OSError) and _is_closed_pipe(error):
            with suppress(OSError):
                sys.stdout.close()
            return Status.PIPE_CLOSED
        if os.environ.get(DEBUG_VARIABLE):
            raise
        return _explain(error)
    return Status.YES


def _let_streams_take_any_text() -> None:
    """Write UTF-8 to files and pipes, where Windows would use a code page that has neither charts nor most alphabets.

    A terminal keeps its own encoding, and so does any stream if PYTHONIOENCODING names one. What that cannot show is
    written as an escape, which still tells which letter it was.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = stream.isatty() or bool(os.environ.get("PYTHONIOENCODING"))
            stream.reconfigure(encoding=stream.encoding if keeps_encoding else "utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone. Windows reports that as an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)


def _explain(error: Exception) -> Status:
    from minotaurus_editor.cli import system_libraries

    if isinstance(error, ImportError) and (packages := system_libraries.missing_packages()):
        complain(system_libraries.advice(packages))
        return Status.BAD_INPUT
    complain(f"a fault in Minotaurus Workshop itself: {error!r}. Set {DEBUG_VARIABLE}=1 to see where.")
    return Status.OWN_FAULT


def _commands_in(module: str) -> Commands:
    offered: Commands = import_module(f"minotaurus_editor.cli.{module}").COMMANDS
    return offered


def commands() -> Commands:
    """Every command, by its name."""
    modules = dict.fromkeys(_MODULE_OF.values())
    return {name: command for module in modules for name, command in _commands_in(module).items()}


def _dispatch(words: list[str]) -> None:
    first = words[0] if words else ""
    if first.startswith("-"):
        application({} if first in _WITHOUT_A_COMMAND else commands())(words, prog_name="minotaurus")
    elif first in _MODULE_OF:
        with recording_copies() as kept:
            try:
                application({first: _commands_in(_MODULE_OF[first])[first]})(words, prog_name="minotaurus")
            finally:
                for copy in kept:
                    complain(str(copy)) if "--json" in words else say(str(copy))
    else:
        sys.exit(_open_editor(words))


class _CommandsByJob(TyperGroup):
    """Lists the commands in `--help` under the jobs that they do."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Write a section for each job. The types are Any since Typer's releases take them from different packages."""
        width = max(map(len, _MODULE_OF))
        for job, listed in JOBS.items():
            rows = [(name.ljust(width), line) for name, (_, line) in listed.items()]
            formatter.write_paragraph()
            formatter.write_text(job)
            with formatter.indentation():
                formatter.write_dl(rows)


def application(offered: Commands) -> typer.Typer:
    """A Typer application that has these commands."""
    app = typer.Typer(
        cls=_CommandsByJob,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        subcommand_metavar="[FILE] | COMMAND [ARGS]...",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top_level)
    for name, command in offered.items():
        app.command(name)(_with_groups_spread(command))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"minotaurus {version('minotaurus-workshop')}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Design, print and solve labyrinths for the board game Minotaurus. An unofficial fan tool.

    Alone, or with a FILE, it opens the editor. Any FILE may be the name of a shipped layout, such as classic.
    """


def _with_groups_spread(command: Callable[..., int | None]) -> Callable[..., None]:
    """Typer knows single options only, so a parameter whose type is a dataclass becomes one for each field."""
    own = inspect.signature(command, eval_str=True).parameters
    groups: dict[str, Any] = {name: it.annotation for name, it in own.items() if is_dataclass(it.annotation)}
    parameters: list[inspect.Parameter] = []
    for name, parameter in own.items():
        parameters += inspect.signature(groups[name]).parameters.values() if name in groups else [parameter]

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        raise typer.Exit(command(**values) or 0)

    by_keyword = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__dict__["__signature__"] = inspect.Signature(by_keyword)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _open_editor(words: list[str]) -> int:
    file = _file_named(words)
    if not _has_display():
        raise MinotaurusError(f"there is no display, so the editor cannot open.\n{_without_display()}")
    _explain_if_qt_gives_up()
    from minotaurus_editor.window.app import run_editor

    return run_editor(file)


def _file_named(words: list[str]) -> str | None:
    if not words:
        return None
    try:
        file_named(words[0])
    except FileError:
        if (hint := did_you_mean(words[0], _MODULE_OF, 0.7)) or words[1:]:
            raise MinotaurusError(f"{words[0]!r} is not a command or a file{hint or '; see --help'}") from None
        raise
    if words[1:]:
        raise MinotaurusError("the editor opens one FILE and takes no options; a command comes first (see --help)")
    load(words[0])
    return words[0]


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def _explain_if_qt_gives_up() -> None:
    """Qt aborts the process when the display that is named cannot be reached."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    from minotaurus_editor.cli import system_libraries

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg and "platform plugin" in message:
            complain(f"there is no display that Qt can use, so the editor cannot open.\n{_without_display()}")
            if packages := system_libraries.missing_packages():
                complain(system_libraries.advice(packages))
            os._exit(Status.BAD_INPUT)
        print(message, file=sys.stderr)

    qInstallMessageHandler(handle)


def _without_display() -> str:
    return f"These commands need no display: {', '.join(_MODULE_OF)}. Try: minotaurus show classic"
