"""Running a command over its FILE arguments, and guarding its output paths."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from minotaurus import FileError, MinotaurusError, Project, load
from minotaurus.errors import check_amount
from minotaurus.files import PathLike, check_writable, file_named, is_shipped
from minotaurus.wording import shorten
from minotaurus_editor.cli.terminal import Status, complain, say, say_json


class Result(NamedTuple):
    """What a command found in one file. Only one of the two forms is used."""

    json: Mapping[str, object]
    show: Callable[[], None]
    """Prints it for people."""
    status: Status = Status.YES


def for_each_file(files: Sequence[str], as_json: bool, work: Callable[[Project], Result]) -> Status:
    """Open each file, do the work and print the result. A bad file is reported, and the others still run."""
    return for_each_file_within(None, files, as_json, lambda project, _: work(project))


def for_each_file_within(
    time_limit: float | None, files: Sequence[str], as_json: bool, work: Callable[[Project, float | None], Result]
) -> Status:
    """As `for_each_file`. `work` also gets what is left of the time limit, since a long game takes seconds to open."""
    check_amount("the time limit", time_limit, "seconds")
    status = Status.YES
    for index, file in enumerate(files):
        try:
            started = time.monotonic()
            project = load(file)
            opening = time.monotonic() - started
            # However slow the opening was, the work gets a part of the limit.
            time_left = None if time_limit is None else max(time_limit - opening, time_limit / 10)
            result = work(project, time_left)
        except MinotaurusError as error:
            message = str(error) if isinstance(error, FileError) else f"{file}: {shorten(str(error))}"
            if as_json:
                say_json({"file": file, "error": message})
            else:
                complain(message)
            status = max(status, Status.BAD_INPUT)
            continue
        if as_json:
            say_json({"file": file, **result.json})
        else:
            if len(files) > 1:
                say(f"\n{file}" if index else file, "bold underline")
            result.show()
        status = max(status, result.status)
    return status


def guard_output(output: PathLike, *inputs: PathLike) -> None:
    """Refuse an output path that is an input under any of its names, a shipped layout, or not writable.

    Call this before the work, so that none is wasted.
    """
    for name in inputs:
        with suppress(OSError, FileError):
            if file_named(name).samefile(output):
                raise _refusal(output, "it is the file being read") from None
    if is_shipped(output):
        raise _refusal(output, "that folder belongs to Minotaurus Workshop")
    check_writable(output)


def _refusal(output: PathLike, reason: str) -> MinotaurusError:
    return MinotaurusError(f"{output}: will not be written, because {reason}; choose another name")
