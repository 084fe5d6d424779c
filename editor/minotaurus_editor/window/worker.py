"""The other end of a `Job`: a process that calls one function at a time. It imports no Qt."""

import inspect
import os
import pickle
import queue
import signal
import struct
import threading
import traceback
from typing import Any, BinaryIO

from minotaurus.errors import MinotaurusError

LENGTH = struct.Struct("!Q")
PROGRESS = "progress"
RESULT = "result"
REFUSAL = "refusal"
CRASH = "crash"
CANCEL = b""

Jobs = queue.SimpleQueue[tuple[bytes, threading.Event]]


def framed(message: bytes) -> bytes:
    return LENGTH.pack(len(message)) + message


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # The window comes first.
    # The pipes move off the standard streams, where a stray print or a child process would spoil them.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    jobs: Jobs = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    lock = threading.Lock()

    def reply(kind: str, value: object) -> None:
        message = framed(pickle.dumps((kind, value)))
        with lock:
            replies.write(message)
            replies.flush()

    while True:
        job, cancel = jobs.get()
        try:
            function, arguments, keywords = pickle.loads(job)
            extras: dict[str, Any] = {"progress": lambda value: reply(PROGRESS, value), "cancel": cancel}
            wanted = {name: extras[name] for name in inspect.signature(function).parameters if name in extras}
            reply(RESULT, function(*arguments, **keywords, **wanted))
        except MinotaurusError as error:
            reply(REFUSAL, str(error))
        except MemoryError:
            reply(REFUSAL, "the computer ran out of memory")
        except Exception:
            reply(CRASH, traceback.format_exc())


def _listen(requests: BinaryIO, jobs: Jobs) -> None:
    cancel = threading.Event()
    while len(header := requests.read(LENGTH.size)) == LENGTH.size:
        message = requests.read(LENGTH.unpack(header)[0])
        if message == CANCEL:
            cancel.set()
        else:
            cancel = threading.Event()
            jobs.put((message, cancel))
    os._exit(0)  # The window has gone, however that happened.


if __name__ == "__main__":
    serve()
