"""Lets the windows of one test after another share worker processes, whose start would take most of each test."""

import os

from minotaurus.work import WorkerPool

_MOST_KEPT = 2


class WarmPool(WorkerPool):
    """A pool that passes its idle workers on to the next, unless a test has set where processes find their modules."""

    left_over = WorkerPool()
    _usual_path = os.environ.get("PYTHONPATH")

    def __init__(self, prepare):
        super().__init__(prepare)
        self._is_usual = True

    def idle_worker(self, favourite=None):
        self._is_usual &= os.environ.get("PYTHONPATH") == self._usual_path
        if self._is_usual and self.left_over.workers and not any(worker.usable for worker in self.workers):
            self.workers.append(self.left_over.workers.pop())
        return super().idle_worker(favourite)

    def close(self):
        for worker in [worker for worker in self.workers if worker.usable and self._is_usual]:
            if len(self.left_over.workers) < _MOST_KEPT:
                self.workers.remove(worker)
                self.left_over.workers.append(worker)
        super().close()
