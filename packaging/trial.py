"""Tries the packages in dist/ as a family would. Run, as root: .venv/bin/python packaging/trial.py [SYSTEM ...]

Each is installed on a new computer, started from the menu, used through its window and its command, and removed.
Pictures of the screen are left in build/packages/trial/.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from computers import COMPUTERS, Computer
from PIL import ImageGrab
from targets import APPLICATION, RECIPES, ROOT, VERSION, WORK, install_tools, run

sys.path.insert(0, str(ROOT))

import minotaurus
from tests.solver import photos

CLASSIC = minotaurus.load("classic").layout
README_QUESTION = "classic", "--players", "red,yellow", "--team", "red", "--rolls", "6 5 wall 4 6 6 3 5 6 6 5 4 6"
DESIGN = "Zoé's maze.toml"
PHOTOGRAPH = "Photo été.jpg"
_STARTS = 5
_PATIENCE = 60
"""Seconds, on a machine that may be busy."""


@contextmanager
def started(command: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    """Run a program during the block, and end it afterwards if it is still there."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(condition: Callable[[], Any], what: str, seconds_between: float = 0.05, steps: int = 1) -> Any:
    deadline = time.monotonic() + steps * _PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(seconds_between)
    return found


def windows_with(*search: str) -> list[str]:
    """The numbers of the windows in sight that xdotool finds."""
    return subprocess.run(
        ["xdotool", "search", "--onlyvisible", *search], capture_output=True, text=True
    ).stdout.split()


def await_window(title: str) -> str:
    """Wait for a window whose title has this pattern, give it the keyboard, and return its number."""
    window = wait_until(lambda: windows_with("--name", title), f"the window {title}")[0]
    run("xdotool", "windowfocus", window)
    return window


def quit_editor(computer: Computer, process: subprocess.Popen[bytes], picture: str) -> None:
    time.sleep(2)
    ImageGrab.grab().save(WORK / "trial" / f"{computer.target.name}-{picture}.png")
    run("xdotool", "key", "ctrl+q")
    wait_until(lambda: not windows_with("--name", APPLICATION), "the window to close")
    assert process.wait(_PATIENCE) == 0


def install(computer: Computer) -> None:
    computer.install()
    assert computer.menu_entry.exists()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in computer.licences.read_text(encoding="utf-8")
    assert VERSION in run(*computer.typed("--version"))
    (computer.documents / PHOTOGRAPH).write_bytes(photos.built(3, *photos.random_game(Random(3), CLASSIC), tilt=25))
    shutil.copy(ROOT / "tests/designs/short-1.toml", computer.documents / DESIGN)
    shutil.copy(RECIPES / "trial_in_window.py", computer.documents)
    for file in computer.documents.iterdir():
        os.chown(file, computer.documents.stat().st_uid, -1)


def processor_seconds(window: str) -> float:
    """What the window's process has used so far. Unlike the clock, it hardly grows when the machine is busy."""
    process = run("xdotool", "getwindowpid", window).strip()
    fields = Path("/proc", process, "stat").read_text(encoding="utf-8", errors="replace").rpartition(")")[2].split()
    in_program, in_system = map(int, fields[11:13])
    return (in_program + in_system) / os.sysconf("SC_CLK_TCK")


def start_from_the_menu(computer: Computer) -> None:
    for _ in range(_STARTS):
        start = time.monotonic()
        with started(computer.from_the_menu()) as process:
            window = await_window(f"Classic.*{APPLICATION}")
            seconds = time.monotonic() - start
            print(f"    up after {seconds:.1f} s, and {processor_seconds(window):.1f} s of processor time")
            quit_editor(computer, process, "start")


def drop_a_photograph_on_the_icon(computer: Computer) -> None:
    """The system then runs what the icon stands for, with the file's name. Saving tries the system's file dialog."""

    def is_imported() -> bool:
        run("xdotool", "key", "Return", "sleep", "1")  # Import can be pushed once the photograph has been read.
        return not windows_with("--name", "Import")

    def saved() -> list[Path]:
        return list(computer.documents.parent.rglob("dropped.toml"))

    with started([*computer.from_the_menu(), computer.its_name_for(computer.documents / PHOTOGRAPH)]) as process:
        await_window("^Import")
        wait_until(is_imported, "the photograph to be read", steps=2)
        await_window(APPLICATION)
        run("xdotool", "key", "ctrl+s")
        await_window("^Save")
        run("xdotool", "sleep", "2", "key", "--delay", "100", "End", "shift+Home", *"dropped", "Return")
        wait_until(saved, "the labyrinth to be saved", 0.5)
        await_window(f"dropped.*{APPLICATION}")
        quit_editor(computer, process, "dropped")
    assert minotaurus.load(saved()[0]).layout.rows == CLASSIC.rows


def open_a_file_and_draw(computer: Computer) -> None:
    """With the real mouse and keys."""
    file = computer.documents / DESIGN
    before = minotaurus.load(file).layout
    with started(computer.opening(file)) as process:
        window = await_window(APPLICATION)
        time.sleep(2)
        to = "mousemove", "--window", window
        run("xdotool", *to, "480", "330", "mousedown", "1", "sleep", "0.3", *to, "540", "330", "sleep", "0.3")
        run("xdotool", "mouseup", "1", "sleep", "1", "key", "ctrl+s")
        wait_until(lambda: minotaurus.load(file).layout != before, "the stroke to be saved", 0.5)
        quit_editor(computer, process, "drawn")


def use_the_commands(computer: Computer) -> None:
    """Between them they load each library that the package holds."""

    def typed(*arguments: str) -> str:
        return run(*computer.typed(*arguments))

    assert "solve" in typed("--help")
    assert "red wins in 11 turns" in typed("solve", *README_QUESTION)
    typed("repair", DESIGN, "--valid", "--buildable", "-o", "réparé.toml")
    assert "Valid" in typed("check", "réparé.toml")
    typed("generate", "--seed", "7", "-o", "généré.toml")
    assert "Valid" in typed("check", "généré.toml")
    assert "Composed 1 puzzle" in typed("compose", "classic", "--turns", "2", "--count", "1", "-o", "énigmes")
    typed("book", "puzzles/ariadne", "-o", "énigmes.pdf")
    typed("export", "classic", "-o", "modèle.ldr")
    typed("playtest", "classic", "--games", "200")
    typed("import", PHOTOGRAPH, "--guess", "-o", "photo.toml")
    assert minotaurus.load(computer.documents / "photo.toml").layout.rows == CLASSIC.rows
    for command, file in ("instructions", "livret.pdf"), ("stencil", "pochoir.svg"), ("render", "image.png"):
        typed(command, "classic", "-o", file)
        assert "Valid" in typed("check", file), "each file holds its design"
    typed("stencil", "classic", "-o", "pochoir.dxf")


def work_the_window(computer: Computer) -> None:
    """trial_in_window.py does it, inside the installed program. Meanwhile no console may appear."""
    report = computer.documents / "report.txt"
    script = computer.its_name_for(computer.documents / "trial_in_window.py")
    shutil.copy(ROOT / "tests/solver/importing/samples/phone.heic", computer.documents)
    shutil.copy(ROOT / "tests/cases/classic-duel-capture-03.toml", computer.documents / "duel.toml")

    def has_ended() -> bool:
        assert not windows_with("--class", "conhost"), "a console has appeared"
        return process.poll() is not None

    with started(computer.opening(computer.documents / DESIGN, MINOTAURUS_TRIAL=script)) as process:
        wait_until(has_ended, "the script in the window", 1, steps=15)
    lines = report.read_text(encoding="utf-8").splitlines()
    print(*(f"    {line}" for line in lines), sep="\n")
    for picture in computer.documents.glob("window-*.png"):
        shutil.copy(picture, WORK / "trial" / f"{computer.target.name}-{picture.name}")
    assert lines[-1] == "done"


def uninstall(computer: Computer) -> None:
    """All that the user made must stay, even in the program's own folder."""
    (stray := computer.program / "saved here.toml").write_text("# Mine\n")
    kept = [stray, *computer.documents.iterdir(), *computer.settings.iterdir()]
    assert list(computer.settings.iterdir())
    computer.uninstall()
    assert all(path.exists() for path in kept)
    assert list(computer.program.iterdir()) == [stray]
    assert not computer.menu_entry.exists()


def install_again(computer: Computer) -> None:
    """As an upgrade does, over what is there."""
    computer.install()
    assert VERSION in run(*computer.typed("--version"))


STEPS = install, start_from_the_menu, drop_a_photograph_on_the_icon, open_a_file_and_draw, use_the_commands
STEPS += work_the_window, install_again, uninstall


@contextmanager
def virtual_screen() -> Iterator[None]:
    install_tools({"Xvfb": "xvfb", "xdotool": "xdotool"})
    with started(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x900x24"]) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{next(int(line) for line in server.stdout if line.strip().isdigit())}"
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description="Tries the packages in dist/ as a family would.")
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"by default all of: {', '.join(COMPUTERS)}")
    names = parser.parse_args().systems or list(COMPUTERS)
    for name in names:
        if name not in COMPUTERS or not COMPUTERS[name].target.package.exists():
            parser.error(f"dist/ has no package for {name} that can be tried; ./run package builds them")
    with virtual_screen():
        for name in names:
            computer = COMPUTERS[name]
            computer.set_up()
            try:
                for step in STEPS:
                    print(f"{name}: {step.__name__.replace('_', ' ')}", flush=True)
                    step(computer)
            finally:
                computer.switch_off()
            print(f"{name}: passed")


if __name__ == "__main__":
    main()
