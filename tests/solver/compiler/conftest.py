import importlib
import sys

import pytest


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes a module of a package of its own, and imports it."""
    package = tmp_path / "source" / tmp_path.name
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    names = []

    def write(text):
        name = f"module_{len(names)}"
        names.append(f"{package.name}.{name}")
        (package / f"{name}.py").write_text(text)
        importlib.invalidate_caches()
        return importlib.import_module(names[-1])

    yield write
    for name in [*names, package.name]:
        sys.modules.pop(name, None)
