import os

import pytest
from hypothesis import settings

from minotaurus.play.compiling import wait_until_ready
from minotaurus.search.control import Control

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def compiled_game_loop():
    assert wait_until_ready(Control(600))
