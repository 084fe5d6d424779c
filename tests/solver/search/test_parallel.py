import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, islice

import pytest

from minotaurus import MinotaurusError
from minotaurus.work.control import Control
from minotaurus.work.parallel import map_in_order


@pytest.mark.parametrize("workers", [1, 2])
def test_endless_jobs_come_back_in_order(workers):
    with closing(map_in_order(str, count(), Control(), workers=workers)) as results:
        assert list(islice(results, 20)) == [str(number) for number in range(20)]


def test_the_time_limit_ends_jobs_that_are_running():
    before = set(multiprocessing.active_children())
    assert list(map_in_order(time.sleep, [3600] * 3, Control(time_limit=0.2), workers=2)) == []
    assert set(multiprocessing.active_children()) <= before


def test_a_worker_that_dies_gives_a_clear_error():
    with pytest.raises(MinotaurusError, match="ended unexpectedly"):
        list(map_in_order(os._exit, [1], Control(), workers=2))


def test_a_job_s_error_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_order(int, ["1", "x"], Control(), workers=2))


def test_a_killed_parent_leaves_no_warning_behind():
    script = (
        "import itertools, os; from minotaurus.search import control, parallel\n"
        "for _ in parallel.map_in_order(str, itertools.count(), control.Control(), workers=2): os._exit(0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120).stderr == b""
