import os
import sys
import time
from functools import partial

import pytest
from hypothesis import settings

from minotaurus.board.bitboard import BOX_SIZE, SIZE_CLASSES
from minotaurus.prepare import PROGRAMS, all_ready
from minotaurus.questions import estimates, time_budget
from minotaurus.work.control import Control

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # That platform does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def wait_for_machine_code(size_class):
    """A refusal or a failed self-check fails every test. Only the switch lets them run on the source."""
    patience = Control(600)
    while not all_ready(size_class):
        assert not patience.should_stop()
        time.sleep(0.05)
    for program in PROGRAMS:
        code = program.machine_code(size_class)
        assert code.is_loaded or program.is_switched_off, f"{program.name}: {code.failure}"


@pytest.fixture(autouse=True, scope="session")
def machine_code():
    wait_for_machine_code(BOX_SIZE)


@pytest.fixture(scope="session")
def machine_code_of_all_sizes():
    for size_class in SIZE_CLASSES:
        wait_for_machine_code(size_class)


@pytest.fixture
def symbolic_links():
    if sys.platform == "win32":
        pytest.skip("Windows lets only an administrator make a symbolic link, and Wine only pretends to")


@pytest.fixture
def patient_estimates(monkeypatch):
    """A few playouts for a stopped search, however busy the machine is."""
    monkeypatch.setattr(time_budget, "Control", lambda seconds: Control())
    monkeypatch.setattr(estimates, "estimate", partial(estimates.estimate, playouts=8))
