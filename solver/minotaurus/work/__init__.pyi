# What this package offers to the editor. Each name is imported when it is first used.
from .control import (
    DEFAULT_MEMORY_LIMIT as DEFAULT_MEMORY_LIMIT,
    DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT,
    Cancel as Cancel,
    Control as Control,
    Progress as Progress,
)
from .pool import Worker as Worker, WorkerPool as WorkerPool
