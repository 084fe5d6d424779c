"""Work for the runner's tests. A worker imports it by name."""

import itertools
import os
import time

from minotaurus import InputError
from minotaurus.work.control import Control
from minotaurus.work.parallel import map_in_order


def until_cancelled(result, progress, cancel):
    print("a stray print")
    progress("begun")
    cancel.wait()
    return result


def stubborn(progress):
    progress("begun")
    time.sleep(600)


def refuse(*_, **__):
    raise InputError("that makes no sense")


def die():
    os._exit(9)


def in_a_pool(numbers):
    return list(map_in_order(abs, numbers, Control(), workers=2))


def endless_pool(progress, cancel):
    for number in map_in_order(abs, itertools.count(), Control(cancel=cancel), workers=2):
        if not number:
            progress("begun")


def chatter(progress):
    for number in itertools.count():
        progress(number)
        time.sleep(0.0005)
