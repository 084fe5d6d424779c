"""From the arguments to a command, and from whatever happens to an exit status."""

import atexit
import errno
import gc
import importlib
import inspect
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from minotaurus.errors import MinotaurusError
from minotaurus_editor.cli.table import COMMANDS
from minotaurus_editor.cli.terminal import Status, complain

DEBUG_VARIABLE = "MINOTAURUS_DEBUG"


def run_command(arguments: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:
        # Looking for garbage among freshly imported modules, and again at exit, takes a fifth of a short command.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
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
        if os.environ.get(DEBUG_VARIABLE):
            raise
        return _explain(error)
    return Status.YES


def _explain(error: Exception) -> Status:
    from minotaurus_editor.cli import system_libraries

    if isinstance(error, ImportError) and (packages := system_libraries.missing_packages()):
        complain(system_libraries.advice(packages))
        return Status.BAD_INPUT
    complain(f"a fault in Minotaurus Workshop itself: {error!r}. Set {DEBUG_VARIABLE}=1 to see where.")
    return Status.OWN_FAULT


def _dispatch(words: list[str]) -> None:
    if words and words[0] in COMMANDS:
        application(words[:1])(words, prog_name="minotaurus")
    elif words and words[0].startswith("-"):
        application(() if words[0] == "--version" else COMMANDS)(words, prog_name="minotaurus")
    else:
        from minotaurus_editor.cli.editor import open_editor

        sys.exit(open_editor(words))


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        subcommand_metavar="[FILE] | COMMAND [ARGS]...",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top_level)
    for name in names:
        module = importlib.import_module(f"{__package__}.{COMMANDS[name]}")
        summary = module.command.__doc__.partition("\n\n")[0]
        app.command(name, short_help=summary)(_with_groups_spread(module.command))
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
