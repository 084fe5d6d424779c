import multiprocessing
import os
import time
from contextlib import closing
from itertools import count, islice

import pytest

from minotaurus import MinotaurusError
from minotaurus.search.control import Control
from minotaurus.search.parallel import map_in_order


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
