import os
import subprocess
import sys

import pytest
import shiboken6
from PySide6.QtCore import QObject

from minotaurus_editor.window import jobs as jobs_module
from minotaurus_editor.window.jobs import Job
from tests.editor.window import jobs

PATIENT = {"timeout": 60_000}
QUIT_DURING_A_POOL = """
from PySide6.QtCore import QCoreApplication
from minotaurus_editor.window import jobs as jobs_module
from tests.editor.window import jobs
application = QCoreApplication()
runner = jobs_module.JobRunner(application)
job = jobs_module.Job(runner, application)
job.progressed.connect(application.quit)
job.start(jobs.endless_pool)
application.exec()
runner.close()
"""


@pytest.fixture
def job(context):
    return Job(context.jobs, context.canvas)


def result_of(qtbot, job, *work):
    with qtbot.waitSignal(job.finished, **PATIENT) as heard:
        job.start(*work)
    return heard.args[0]


def test_jobs_share_one_other_process(qtbot, context, job):
    other = Job(context.jobs, context.canvas)
    assert result_of(qtbot, job, os.getpid) == result_of(qtbot, other, os.getpid) != os.getpid()


def test_stop_gives_the_result_so_far(qtbot, job):
    with qtbot.waitSignal(job.progressed, **PATIENT):
        job.start(jobs.until_cancelled, "so far")
    with qtbot.waitSignal(job.finished, **PATIENT) as heard:
        job.stop()
    assert heard.args == ["so far"]
    assert not job.busy


def test_only_the_newest_job_is_heard(qtbot, job):
    job.start(jobs.until_cancelled, "stale")
    job.drop()
    job.start(jobs.until_cancelled, "stale too")
    assert result_of(qtbot, job, abs, -3) == 3


def test_work_that_ignores_a_stop_is_killed(qtbot, job, monkeypatch):
    monkeypatch.setattr(jobs_module, "_PATIENCE_MS", 50)
    with qtbot.waitSignal(job.progressed, **PATIENT):
        job.start(jobs.stubborn)
    assert result_of(qtbot, job, abs, -3) == 3


@pytest.mark.parametrize(("work", "reason"), [(jobs.refuse, "makes no sense"), (jobs.die, "ended unexpectedly")])
def test_a_failure_is_told_and_the_next_job_runs(qtbot, job, work, reason):
    with qtbot.waitSignal(job.failed, **PATIENT) as heard:
        job.start(work)
    assert reason in heard.args[0]
    assert result_of(qtbot, job, abs, -3) == 3


def test_a_worker_may_start_a_pool(qtbot, job):
    assert result_of(qtbot, job, jobs.in_a_pool, [-1, -2, -3]) == [1, 2, 3]


def test_a_long_job_holds_up_no_other(qtbot, context, job):
    job.start(jobs.until_cancelled, "never")
    assert result_of(qtbot, Job(context.jobs, context.canvas), abs, -3) == 3
    assert job.busy


def test_quitting_during_a_job_with_a_pool_leaks_nothing():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ended = subprocess.run(
        [sys.executable, "-c", QUIT_DURING_A_POOL], env=environment, capture_output=True, timeout=120
    )
    assert ended.returncode == 0
    # On Windows, Python itself complains in a process whose parent has ended while it was starting.
    assert ended.stderr == b"" or (sys.platform == "win32" and b"spawn_main" in ended.stderr)


def test_a_runner_can_be_closed_and_deleted_while_its_workers_report(qtbot, qapp):
    for _ in range(5):
        owner = QObject()
        runner = jobs_module.JobRunner(owner)
        job = Job(runner, owner)
        with qtbot.waitSignal(job.progressed, **PATIENT):
            job.start(jobs.chatter)
        runner.close()
        heard = []
        job.progressed.connect(heard.append)
        job.failed.connect(heard.append)
        qapp.processEvents()
        shiboken6.delete(owner)
        assert heard == []
