import os
import time
from functools import partial

import pytest
from hypothesis import settings

from minotaurus.prepare import all_ready
from minotaurus.questions import estimates, time_budget
from minotaurus.work.control import Control

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def machine_code():
    patience = Control(600)
    while not all_ready():
        assert not patience.should_stop()
        time.sleep(0.05)


@pytest.fixture
def patient_estimates(monkeypatch):
    """A few playouts for a stopped search, however busy the machine is."""
    monkeypatch.setattr(time_budget, "Control", lambda seconds: Control())
    monkeypatch.setattr(estimates, "estimate", partial(estimates.estimate, playouts=8))
