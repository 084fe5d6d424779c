"""Declares what is to run as machine code, has it compiled once in a process of its own, and loads it.

COUNTING = Program("counting", __name__, [Counter.count], SIZE_CLASSES, trial)

code = COUNTING.machine_code(size_class)
counter = code.twin(Counter()) if code.is_ready() and code.is_loaded else Counter()
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

# Much is imported where it is used, since a short run never asks for machine code.
if TYPE_CHECKING:
    import subprocess

    from minotaurus_compiler.linking import Linked
    from minotaurus_compiler.processors import Processor

Original = TypeVar("Original")
Trial = Callable[[Callable[[Any], Any]], object]

_told: set[str] = set()
"""The failures that this process has reported."""


class Program:
    """The methods `entries`, and all that they call. It must be a global of the module `home`.

    The top-level package of `home` is the *application*. It names the cache, and `<APPLICATION>_NO_COMPILER=1` keeps
    all its programs running as source.

    `size_classes` are named tuples that give the widths of masks. Each is compiled when it is first needed.

    `trial(prepare)` is the self-check on loading. It makes a small object, passes it through `prepare`, calls that for
    a few milliseconds and returns the results. Machine code is used only if a twin gives what the object itself does.
    """

    def __init__(
        self,
        name: str,
        home: str,
        entries: Sequence[Any],
        size_classes: Sequence[tuple[int, ...]] = ((),),
        trial: Trial | None = None,
    ) -> None:
        self.name = name
        self.home = home
        self.application = home.partition(".")[0]
        self.entries = entries
        self.size_classes = size_classes
        self.trial = trial
        self._codes = {size_class: MachineCode(self, size_class) for size_class in size_classes}

    @property
    def is_switched_off(self) -> bool:
        """Whether the environment asks for the source."""
        return os.environ.get(f"{self.application.upper()}_NO_COMPILER", "") not in ("", "0")

    def machine_code(self, size_class: tuple[int, ...] = ()) -> "MachineCode":
        """The one `MachineCode` of this size class. Nothing is compiled or loaded until that is asked `is_ready`."""
        return self._codes[size_class]


class MachineCode:
    """One size class of a program, on its way from source to loaded machine code. Any thread may use it."""

    def __init__(self, program: Program, size_class: tuple[int, ...]) -> None:
        self.program = program
        self.size_class = size_class
        self.failure: str | None = None
        """Why the source runs instead, once that is known."""
        self._linked: Linked | None = None
        self._unchecked: Linked | None = None
        self._short_of_stack = threading.local()
        self._target: Path | None = None
        self._own_this_process()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._own_this_process)

    def _own_this_process(self) -> None:
        """After a fork, no thread is there to release the lock, and the compiler is another process's child."""
        self._guard = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None

    @property
    def is_loaded(self) -> bool:
        """Whether twins can be made."""
        return self._linked is not None

    def is_ready(self) -> bool:
        """Whether waiting is over: it is loaded, or the source must run. This starts the compiler, and never waits."""
        with self._guard:
            if hasattr(self._short_of_stack, "is_so"):
                return True
            if not self._linked and not self.failure:
                self._advance()
            return self.is_loaded or bool(self.failure) or hasattr(self._short_of_stack, "is_so")

    def twin(self, original: Original, on_growth: Callable[[int], object] = lambda size: None) -> Original:
        """A copy of the object in machine code's memory, whose entries run as machine code. See `twins.Twin`."""
        from minotaurus_compiler.twins import Twin

        assert self._linked, "the machine code is not loaded"
        return cast(Original, Twin(original, self._linked, on_growth))

    def keep_in_this_copy(self) -> None:
        """Stores it beside the compiler, if that is allowed, for other users, who have caches of their own."""
        from minotaurus_compiler import caching

        with suppress(OSError):
            caching.BESIDE_THE_COMPILER.mkdir(exist_ok=True)
            if code := self._stored():
                caching.store(code, caching.BESIDE_THE_COMPILER / self.file_name)

    @cached_property
    def file_name(self) -> str:
        """It changes with the source, the compiler, LLVM and the processor, and is the same for every copy."""
        from minotaurus_compiler.processors import processor

        return self._file_name_for(processor())

    def _file_name_for(self, processor: "Processor") -> str:
        import hashlib

        import llvmlite

        from minotaurus_compiler.fingerprints import fingerprint
        from minotaurus_compiler.processors import architecture

        tools = " ".join([llvmlite.__version__, *processor])
        digest = hashlib.sha256(fingerprint(self.program.home) + tools.encode()).hexdigest()[:16]
        return "-".join([self.program.name, *map(str, self.size_class), sys.platform, architecture(), digest]) + ".o"

    def _advance(self) -> None:
        """Takes the next step towards loaded machine code, or finds that there will be none."""
        if self.program.is_switched_off:
            self.failure = "the compiler is switched off"
            return
        try:
            from llvmlite import binding as llvm
        except (ImportError, OSError):
            self.failure = "llvmlite is not installed, or does not work on this system"
            return
        try:
            llvm.check_jit_execution()
        except OSError:
            self._fail("this system does not let programs make machine code")
            return
        try:
            # This comes first, since a compiler that has ended by now has stored all that it will.
            status = self._compiler.poll() if self._compiler else None
            if not self._load():
                self._have_compiled(status)
        except OSError as error:
            self._fail(f"the compiler could not be started ({error})")

    def _places(self) -> Iterator[Path]:
        from minotaurus_compiler import caching

        return (folder / self.file_name for folder in caching.folders(self.program.application))

    def _stored(self) -> bytes | None:
        from minotaurus_compiler import caching

        return next(filter(None, map(caching.stored, self._places())), None)

    def _ready_made(self) -> bytes | None:
        """The code that came with this copy, for the fastest family of processors to which this one belongs."""
        from minotaurus_compiler import caching
        from minotaurus_compiler.processors import processors_that_serve

        paths = (caching.BESIDE_THE_COMPILER / self._file_name_for(each) for each in processors_that_serve())
        return next(filter(None, map(caching.stored, paths)), None)

    def _load(self) -> bool:
        """Whether the machine code was found. It is used only if it passes the program's trial."""
        from minotaurus_compiler.errors import MachineCodeError, StackFull
        from minotaurus_compiler.linking import link

        if not self._unchecked:
            code = self._stored() or self._ready_made()
            if not code:
                return False
            self._unchecked = link(code, self.program.entries, self.size_class)
        try:
            agrees = self._agrees_with_source(self._unchecked)
        except StackFull:
            # That is no fault of the machine code, and a thread with a larger stack may still load it.
            self._short_of_stack.is_so = True
            return True
        except MachineCodeError as error:
            self._fail(f"the machine code failed its self-check ({error})")
            return True
        if agrees:
            self._linked = self._unchecked
        else:
            self._fail(f"the machine code in {self.file_name} disagrees with its source")
        return True

    def _agrees_with_source(self, linked: "Linked") -> bool:
        from minotaurus_compiler.twins import Twin

        trial = self.program.trial
        if not trial:
            return True
        return trial(lambda original: Twin(original, linked, lambda size: None)) == trial(lambda original: original)

    def _have_compiled(self, status: int | None) -> None:
        """Sees to it that one compiler is at work. `status` is how this process's compiler has ended, if it has."""
        from minotaurus_compiler import caching

        if status and self._target and not caching.has_failed_lately(self._target):
            log = self._target.with_suffix(".log")
            printed = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
            if not printed:
                # Something ended it from outside, which is no reason for later commands not to try.
                self._fail(f"the compiler was ended with status {status}")
                return
            caching.remember_failure(self._target, printed)
        if failed := next(filter(caching.has_failed_lately, self._places()), None):
            self._fail(f"the compiler failed, as {failed.with_suffix('.failed')} tells")
            return
        if self._compiler and status is None:
            return
        if not self._target:
            folder = caching.folder_with_room(self.program.application)
            if not folder:
                self._fail("there is no folder with room for machine code")
                return
            self._target = folder / self.file_name
        if _is_being_compiled(self._target):
            # If that other process dies, this one takes over.
            self._compiler = None
        elif self._load():
            return
        elif self._compiler:
            self._fail("the compiler ended without storing any machine code")
        else:
            self._compiler = self._start_compiler(self._target)

    def _start_compiler(self, target: Path) -> "subprocess.Popen[bytes]":
        """It outlives a short command, so that the next one finds the work done."""
        import subprocess

        with target.with_suffix(".log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "minotaurus_compiler.build", self.program.home, str(target)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # On Windows it would open a console, or else share the command's and end when that is closed.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def _fail(self, why: str) -> None:
        """The source will run. The user is told so once, and not by every command."""
        import logging

        from minotaurus_compiler import caching

        self.failure = why
        application = self.program.application
        if why not in _told and caching.is_news(application, why):
            logging.getLogger(application).warning("%s: %s, so some work will be slower", application, why)
        _told.add(why)


def _is_being_compiled(target: Path) -> bool:
    """The system releases the lock of a process that has died."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(target.with_suffix(".lock"), blocking=False):
            return False
    except Timeout:
        return True
