"""From a declared program to loaded machine code, and every way in which that can go wrong."""

import os
import sys
import tempfile
import time
from pathlib import Path

import platformdirs
import pytest
from filelock import FileLock

from minotaurus_compiler import caching, processors, program
from minotaurus_compiler.fingerprints import sources_of
from minotaurus_compiler.program import MachineCode

SOURCE = """\
from minotaurus_compiler.marks import COMPILED
from minotaurus_compiler.program import Program
class Counter:
    def count(self, row: list[int]) -> int:
        return {}
PROGRAM = Program("counting", __name__, [Counter.count], trial=lambda prepare: prepare(Counter()).count([4, 5]))
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """All three places for machine code are empty folders of this test's."""
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(caching, "BESIDE_THE_COMPILER", tmp_path / "beside")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setattr(program, "_told", set())
    (tmp_path / "temporary").mkdir()
    return tmp_path / "cache"


@pytest.fixture
def started(monkeypatch):
    """The files for which a compiler was started."""
    targets = []
    start = MachineCode._start_compiler
    monkeypatch.setattr(MachineCode, "_start_compiler", lambda code, to: targets.append(to) or start(code, to))
    return targets


def next_command(home):
    """The program's machine code, as a new process would find it, once it is ready."""
    program._told.clear()
    code = MachineCode(home.PROGRAM, ())
    for _ in range(6000):
        if code.is_ready():
            return code
        time.sleep(0.02)
    raise TimeoutError


def test_it_is_compiled_once_and_a_damaged_file_again(module, started, caplog):
    home = module(SOURCE.format("sum(row)"))
    assert next_command(home).twin(home.Counter()).count([1, 2]) == 3
    assert next_command(home).is_loaded and len(started) == 1
    started[0].write_bytes(started[0].read_bytes()[:-100])
    assert not caching.stored(started[0]) and not started[0].exists()
    assert next_command(home).is_loaded and len(started) == 2
    assert not caplog.records


def test_code_that_is_ready_made_for_a_family_of_processors_needs_no_compiler(module, started, monkeypatch):
    home = module(SOURCE.format("sum(row)"))
    with monkeypatch.context() as packaging:
        packaging.setenv(processors.FAMILY_VARIABLE, processors.families()[-1])
        next_command(home).keep_in_this_copy()
    started.pop().unlink()
    assert next_command(home).twin(home.Counter()).count([1, 2]) == 3
    assert started == []
    monkeypatch.setattr(processors, "families", list)
    assert next_command(home).is_loaded and len(started) == 1


@pytest.mark.parametrize(
    ("features", "families"),
    [
        ("+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave,+popcnt", ["x86-64-v3", "x86-64-v2"]),
        ("+avx,-avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave,+popcnt", ["x86-64-v2"]),
        ("-avx,-popcnt", []),
    ],
    ids=["Haswell", "without AVX2", "without POPCNT"],
)
def test_a_processor_is_of_a_family_only_if_it_has_all_its_features(monkeypatch, features, families):
    own = processors.Processor("some", f"+cx16,+sahf,+sse3,+sse4.1,+sse4.2,+ssse3,{features}")
    monkeypatch.setattr(processors, "_own_processor", lambda: own)
    monkeypatch.setattr(processors, "architecture", lambda: "x86_64")
    assert processors.families() == families


def test_a_refusal_is_kept_said_once_and_tried_again_only_after_a_day(module, started, caplog):
    home = module(SOURCE.format("row[0] ** 2"))
    codes = [next_command(home) for _ in range(3)]
    report = started[0].with_suffix(".failed")
    assert [str(report) in code.failure for code in codes] == [True] * 3
    assert (len(started), len(caplog.records)) == (1, 1)
    assert "there is no Pow" in report.read_text() and f"{home.__name__}, line 5" in report.read_text()
    os.utime(report, (0, 0))
    assert not next_command(home).is_loaded and len(started) == 2


@pytest.mark.parametrize(
    ("result", "failure"),
    [("sum(row) + COMPILED", "disagrees"), ("row[5 * COMPILED]", "line 5")],
    ids=["differs", "fails"],
)
def test_machine_code_that_fails_its_self_check_is_not_used(module, caplog, result, failure):
    code = next_command(module(SOURCE.format(result)))
    assert not code.is_loaded and failure in code.failure and failure in caplog.text


def test_the_applications_switch_keeps_the_source(module, started, monkeypatch, caplog):
    home = module(SOURCE.format("1"))
    monkeypatch.setenv(f"{home.__package__.upper()}_NO_COMPILER", "1")
    assert (next_command(home).is_loaded, started, caplog.text) == (False, [], "")


def test_it_leaves_the_work_to_a_living_compiler_and_takes_over_from_a_dead_one(module, started, cache):
    home = module(SOURCE.format("1"))
    code = home.PROGRAM.machine_code()
    cache.mkdir()
    with FileLock((cache / code.file_name).with_suffix(".lock")):
        assert (code.is_ready(), started) == (False, [])
    while not code.is_ready():
        time.sleep(0.02)
    assert code.is_loaded and len(started) == 1


def test_a_compiler_that_is_killed_is_not_started_again_by_the_same_command(module, started, caplog):
    home = module(SOURCE.format("1"))
    code = home.PROGRAM.machine_code()
    assert not code.is_ready()
    code._compiler.kill()
    code._compiler.wait()
    assert code.is_ready() and not code.is_loaded and len(started) == 1 and "was ended" in caplog.text
    assert next_command(home).is_loaded


def test_with_a_read_only_home_the_work_is_kept_in_the_temporary_folder(module, started, cache, tmp_path):
    for unusable in cache, tmp_path / "beside":
        unusable.write_text("A file is in the way, which stops the superuser too.")
    home = module(SOURCE.format("1"))
    assert next_command(home).is_loaded and next_command(home).is_loaded
    assert [target.parent.parent for target in started] == [tmp_path / "temporary"]


@pytest.mark.skipif(sys.platform == "win32", reason="each user has a temporary folder of their own")
def test_a_temporary_folder_that_others_may_write_to_is_not_used():
    *_, temporary = caching.folders("sample", to_write=True)
    assert temporary in caching.folders("sample")
    temporary.chmod(0o777)
    assert temporary not in caching.folders("sample")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_with_full_disks_no_compiler_is_started(module, started, monkeypatch, caplog):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda dir: Path("/dev/full").open("wb"))  # noqa: SIM115
    home = module(SOURCE.format("1"))
    assert ["no folder with room" in next_command(home).failure for _ in range(2)] == [True, True]
    assert (started, len(caplog.records)) == ([], 1)


def test_the_sources_are_found_through_every_form_of_import(module):
    imported = [module("VALUE = 1") for _ in range(4)]
    module("UNRELATED = 1")
    package = imported[0].__package__
    middle = module(f"from {imported[0].__name__} import VALUE\nfrom . import module_1\nimport json")
    home = module(f"import {middle.__name__}\nfrom .module_2 import VALUE\nfrom {package} import module_3")
    expected = [*imported, middle, home, sys.modules[package]]
    assert sources_of(home.__name__) == {Path(it.__file__) for it in expected}
