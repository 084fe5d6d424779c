"""Long work on a terminal: a line of progress, and Ctrl-C as a cancel."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from minotaurus import InputError, Progress
from minotaurus_editor.cli.terminal import console, plain


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"--time-limit must be more than 0 seconds, not {seconds:g}")
    return seconds


TimeLimit = Annotated[
    float,
    typer.Option("--time-limit", metavar="SECONDS", callback=_positive, help="Give up on a file after this long."),
]
Seed = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed gives the same result.")]
Workers = Annotated[int | None, typer.Option("--workers", metavar="N", help="Processes; by default one for each core.")]


@contextmanager
def cancel_on_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, so that the best result so far is still printed. A second one ends all."""
    cancel = threading.Event()

    def interrupt(*_: object) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        cancel.set()

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None] | None]:
    """A `progress` callback that draws on standard error, or None if that is no terminal. The line goes at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as rich

    columns = rich.SpinnerColumn(), rich.BarColumn(20), rich.TextColumn("{task.description}", markup=False)
    line = rich.Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)
    task = line.add_task("", total=None)

    def show(progress: Progress) -> None:
        total = None if progress.fraction is None else 1
        line.update(task, description=plain(progress), total=total, completed=progress.fraction)
        line.start()

    try:
        yield show
    finally:
        if line.live.is_started:
            line.stop()
