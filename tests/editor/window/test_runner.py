import os

import pytest
from PySide6.QtCore import QObject

from minotaurus_editor.window import runner as runner_module
from minotaurus_editor.window.runner import Runner
from tests.editor.window import jobs

PATIENT = {"timeout": 60_000}


@pytest.fixture
def runner():
    owner = QObject()
    runner = Runner(owner)
    yield runner
    runner.close()


def result_of(qtbot, runner, *job):
    with qtbot.waitSignal(runner.finished, **PATIENT) as heard:
        runner.start(*job)
    return heard.args[0]


def test_jobs_share_one_other_process(qtbot, runner):
    assert result_of(qtbot, runner, os.getpid) == result_of(qtbot, runner, os.getpid) != os.getpid()


def test_stop_gives_the_result_so_far(qtbot, runner):
    with qtbot.waitSignal(runner.progressed, **PATIENT):
        runner.start(jobs.until_cancelled, "so far")
    with qtbot.waitSignal(runner.finished, **PATIENT) as heard:
        runner.stop()
    assert heard.args == ["so far"]
    assert not runner.busy


def test_only_the_newest_job_is_heard(qtbot, runner):
    runner.start(jobs.until_cancelled, "stale")
    runner.drop()
    runner.start(jobs.until_cancelled, "stale too")
    assert result_of(qtbot, runner, abs, -3) == 3


def test_work_that_ignores_a_stop_is_killed(qtbot, runner, monkeypatch):
    monkeypatch.setattr(runner_module, "_PATIENCE_MS", 50)
    hasty = Runner(runner)
    with qtbot.waitSignal(hasty.progressed, **PATIENT):
        hasty.start(jobs.stubborn)
    assert result_of(qtbot, hasty, abs, -3) == 3
    hasty.close()


@pytest.mark.parametrize(("job", "reason"), [(jobs.refuse, "makes no sense"), (jobs.die, "ended unexpectedly")])
def test_a_failure_is_told_and_the_next_job_runs(qtbot, runner, job, reason):
    with qtbot.waitSignal(runner.failed, **PATIENT) as heard:
        runner.start(job)
    assert reason in heard.args[0]
    assert result_of(qtbot, runner, abs, -3) == 3


def test_a_worker_may_start_a_pool(qtbot, runner):
    assert result_of(qtbot, runner, jobs.in_a_pool, [-1, -2, -3]) == [1, 2, 3]
