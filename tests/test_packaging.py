import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())
SETUPTOOLS = SETTINGS["tool"]["setuptools"]


def test_every_data_file_is_shipped():
    patterns = [pattern.removeprefix("**/") for pattern in SETUPTOOLS["package-data"]["*"]]
    left_out = [
        path
        for folder in SETUPTOOLS["package-dir"].values()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not any(map(path.match, ["*.py", ".*", *patterns]))
    ]
    assert left_out == []


def test_the_lock_has_the_projects_version_and_requirements():
    lock = tomllib.loads((ROOT / "uv.lock").read_text())
    (own,) = [package for package in lock["package"] if package["name"] == SETTINGS["project"]["name"]]
    locked = [need["name"] + need.get("specifier", "") for need in own["metadata"]["requires-dist"]]
    assert sorted(locked) == sorted(SETTINGS["project"]["dependencies"])
    assert own["version"] == SETTINGS["project"]["version"]


def test_check_loads_networkx_and_no_other_heavy_library():
    script = "import sys, minotaurus_editor.cli as c; c.main(['check', 'classic']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "networkx" in modules
    assert not {"ortools", "PySide6", "pandas", "numpy", "tomlkit"} & set(modules)
