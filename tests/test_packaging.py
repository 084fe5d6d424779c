import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())
SETUPTOOLS = SETTINGS["tool"]["setuptools"]


def test_every_data_file_is_shipped():
    data = SETUPTOOLS["package-data"]
    for package, folder in SETUPTOOLS["package-dir"].items():
        patterns = ["*.py", ".*", *(pattern.removeprefix("**/") for pattern in data["*"] + data.get(package, []))]
        files = [path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not any(map(path.match, patterns))] == []


def test_the_changelog_begins_with_this_version():
    headings = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert headings[0] == SETTINGS["project"]["version"]


def test_the_lock_has_the_projects_version_and_requirements():
    lock = tomllib.loads((ROOT / "uv.lock").read_text())
    (own,) = [package for package in lock["package"] if package["name"] == SETTINGS["project"]["name"]]
    locked = [need["name"] + need.get("specifier", "") for need in own["metadata"]["requires-dist"]]
    assert sorted(locked) == sorted(need.split(";")[0] for need in SETTINGS["project"]["dependencies"])
    assert own["version"] == SETTINGS["project"]["version"]


HEAVY = {"networkx", "ortools", "PySide6", "pandas", "numpy", "tomlkit", "chardet", "rich", "llvmlite", "pypdf", "cv2"}


@pytest.mark.parametrize(
    ("command", "needed"),
    [("check", {"networkx"}), ("show", set()), ("solve", set()), ("book -o out.pdf", {"PySide6"}), ("--help", set())],
)
def test_a_command_loads_no_heavy_library_that_it_can_do_without(tmp_path, command, needed):
    shutil.copy(ROOT / "layouts/puzzles/icarus.toml", tmp_path / "mine.toml")
    arguments = [*command.split(), "mine.toml"]
    script = f"import sys, minotaurus_editor.cli as c; assert c.main({arguments}) == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert HEAVY & set(done.stdout.split()) == needed


FAKE_UV = """
echo "$*" >>calls
case $* in
    sync*--dry-run*) [ $SYSTEM = new ] ;;
    pip*--overrides*) [ $SYSTEM != unfit ] ;;
    pip*) [ $SYSTEM = old ] ;;
esac
"""


def run_with_fakes(folder, system, arguments=(), python="", minotaurus=""):
    (tools := folder / ".venv/bin").mkdir(parents=True)
    for name, script in {"uv": FAKE_UV, "python": python, "minotaurus": minotaurus}.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    for name in "run", "uv.lock":
        shutil.copy(ROOT / name, folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(tools), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "SYSTEM": system}
    return subprocess.run(
        ["./run", *arguments], cwd=folder, env=environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.skipif(sys.platform == "win32", reason="./run is a shell script")
@pytest.mark.parametrize(
    ("system", "status", "last_call", "said"),
    [
        ("new", 0, "--frozen", ""),
        ("old", 0, "--only-binary", "newest releases that were"),
        ("without-llvmlite", 0, "--overrides", "llvmlite is not built"),
        ("unfit", 2, "--overrides", "macOS 11 or newer"),
    ],
)
def test_run_takes_what_is_built_for_the_system(tmp_path, system, status, last_call, said):
    done = run_with_fakes(tmp_path, system)
    assert (done.returncode, said in done.stderr) == (status, True)
    assert last_call in (tmp_path / "calls").read_text().splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="./run is a shell script")
@pytest.mark.parametrize("arguments", [[], ["uv.lock"]])
def test_run_opens_the_window_while_the_compiler_is_still_at_work(tmp_path, arguments):
    # The compiler ends only when the window has told it to.
    os.mkfifo(tmp_path / "go")
    compiler = "case $* in *prepare) read -r _ <go && echo compiled >>order ;; esac"
    run_with_fakes(tmp_path, "new", arguments, python=compiler, minotaurus="echo window >>order; echo >go")
    assert (tmp_path / "order").read_text().split() == ["window", "compiled"]


def test_the_window_starts_without_the_bots_the_search_or_the_generator():
    script = "import sys, minotaurus_editor.window.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    late = ("minotaurus.bots.", "minotaurus.search.", "minotaurus.design.generator.", "minotaurus.design.repairing.")
    assert [name for name in modules if name.startswith(late) or name in HEAVY] == ["PySide6"]
