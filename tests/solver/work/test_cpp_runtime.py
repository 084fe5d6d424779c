"""Windows without the Visual C++ redistributable, with its loader mocked."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from minotaurus import MinotaurusError
from minotaurus.work import cpp_runtime


@pytest.fixture
def windows(monkeypatch):
    """Gives a function that says which folders have the runtime, and returns the list of what gets loaded."""

    def having(*folders):
        loaded = []

        def load(name):
            if Path(name).parent.name not in folders:
                raise FileNotFoundError(name)
            loaded.append(Path(name))

        monkeypatch.setattr(cpp_runtime, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(cpp_runtime, "ctypes", SimpleNamespace(CDLL=load))
        return loaded

    cpp_runtime.load_cpp_runtime.cache_clear()
    yield having
    cpp_runtime.load_cpp_runtime.cache_clear()


@pytest.mark.parametrize(("folders", "chosen"), [(["", "shiboken6"], ""), (["shiboken6"], "shiboken6")])
def test_the_copy_beside_qt_serves_where_windows_has_none(windows, folders, chosen):
    loaded = windows(*folders)
    assert cpp_runtime.import_needing_cpp_runtime("sys", "Python") is sys
    assert [(path.parent.name, path.name) for path in loaded] == [(chosen, "msvcp140.dll")]


@pytest.mark.parametrize(("folders", "cause"), [([], r"Visual C\+\+ Redistributable"), ([""], "missing or damaged")])
def test_a_library_that_cannot_load_names_the_cause(windows, folders, cause):
    windows(*folders)
    with pytest.raises(MinotaurusError, match=f"needs OR-Tools.*{cause}"):
        cpp_runtime.import_needing_cpp_runtime("no_such_module", "OR-Tools")
