import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice

import pytest

from minotaurus import MinotaurusError
from minotaurus.work.control import Control
from minotaurus.work.parallel import map_in_order
from minotaurus.work.pool import WorkerLostError, WorkerPool


@pytest.mark.parametrize("workers", [1, 2])
def test_endless_jobs_come_back_in_order(workers):
    with closing(map_in_order(str, count(), Control(), workers=workers)) as results:
        assert list(islice(results, 20)) == [str(number) for number in range(20)]


def test_an_executor_may_have_more_workers_than_the_61_of_windows_own_pool():
    everybody = threading.Barrier(100)
    with ThreadPoolExecutor(100) as cluster:
        arrivals = map_in_order(everybody.wait, [60] * 100, Control(), cluster, workers=100)
        assert sorted(arrivals) == list(range(100))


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


def test_a_call_ends_when_its_worker_is_killed_while_starting():
    others = set(multiprocessing.active_children())
    with WorkerPool() as pool:
        call = pool.submit(time.sleep, 3600)
        while set(multiprocessing.active_children()) <= others:
            time.sleep(0.001)
    with pytest.raises(WorkerLostError):
        call.result(timeout=20)


@pytest.mark.skipif(sys.platform == "win32", reason="Python itself complains there, in a worker that is still starting")
def test_a_killed_parent_leaves_no_warning_behind():
    script = (
        "import itertools, os; from minotaurus.work import control, parallel\n"
        "for _ in parallel.map_in_order(str, itertools.count(), control.Control(), workers=2): os._exit(0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120).stderr == b""


def test_a_killed_parent_takes_its_busy_workers_with_it():
    script = (
        "import os, time; from minotaurus.work.pool import WorkerPool\n"
        "pool = WorkerPool(); pool.submit(abs, 1).result(); pool.submit(time.sleep, 3600); time.sleep(0.2); os._exit(0)"
    )
    # The workers share the parent's output, so this returns only once they have ended.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120).stderr == b""


def test_a_script_needs_no_main_guard_and_no_file_in_the_current_folder_is_run(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/signal.py").write_text("raise SystemExit('the wrong module')")
    (tmp_path / "script.py").write_text(
        "from minotaurus.work import control, parallel\n"
        "print(list(parallel.map_in_order(abs, [-1, -2], control.Control(), workers=2)))"
    )
    command = [sys.executable, tmp_path / "script.py"]
    done = subprocess.run(command, cwd=tmp_path / "elsewhere", capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("[1, 2]\n", "")


def test_a_program_that_forgets_to_close_its_pool_still_ends():
    script = "import time; from minotaurus.work.pool import WorkerPool; pool = WorkerPool(); "
    script += "pool.submit(abs, 1).result(); pool.submit(time.sleep, 3600)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_caller_s_executor_may_have_hundreds_of_workers():
    with ThreadPoolExecutor(2) as threads:
        assert list(map_in_order(abs, range(0, -9, -1), Control(), threads, workers=500)) == list(range(9))


def count_until_stopped(progress, cancel):
    for number in range(100):
        progress(number)
    return cancel.wait(60)


def test_a_stop_is_heard_by_its_own_call_alone_and_every_report_comes_before_the_result():
    with WorkerPool() as pool:
        worker = pool.idle_worker()
        reports = []
        future = worker.submit(count_until_stopped, reports.append)
        worker.ask_to_stop()  # Before the process has even started.
        assert future.result() is True
        assert reports == list(range(100))
        worker.ask_to_stop()  # Too late: it must not stop the next call.
        future = worker.submit(count_until_stopped, reports.append)
        with pytest.raises(TimeoutError):
            future.result(0.2)
        worker.kill()
        with pytest.raises(WorkerLostError):
            future.result()


def test_a_worker_that_dies_while_idle_is_replaced():
    with WorkerPool() as pool:
        worker = pool.idle_worker()
        first = worker.submit(os.getpid).result()
        os.kill(first, 9)
        while worker.usable:
            time.sleep(0.01)
        assert pool.submit(os.getpid).result() != first
