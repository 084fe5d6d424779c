"""The new computers on which trial.py tries the packages: a Wine prefix, and a bare Debian root."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from targets import APPLICATION, LINUX, WINDOWS, WORK, Target, install_tools, make_wine_prefix, run, wine_variables

USER = "Zoé Martin"
"""So every folder of the user's, and on Windows the program's own too, has a space and an accent in its path."""


class Computer(ABC):
    """One that has no Python, and one user. All paths are as this script sees them."""

    target: Target
    documents: Path
    program: Path
    """The folder into which the package installs."""
    menu_entry: Path
    licences: Path
    settings: Path
    cache: Path

    @abstractmethod
    def set_up(self) -> None:
        """Make it anew."""

    @abstractmethod
    def install(self) -> None:
        """Install the package."""

    @abstractmethod
    def uninstall(self) -> None:
        """Remove the package."""

    @abstractmethod
    def its_name_for(self, path: Path) -> str:
        """The path as its programs see it."""

    @abstractmethod
    def as_user(self, *command: str, **variables: str) -> list[str]:
        """What runs a command there, in the user's documents."""

    @abstractmethod
    def typed(self, *arguments: str) -> list[str]:
        """What runs `minotaurus` as if typed in a terminal."""

    @abstractmethod
    def from_the_menu(self) -> list[str]:
        """What a click on the menu's entry runs."""

    @abstractmethod
    def opening(self, file: Path, **variables: str) -> list[str]:
        """What "Open with" runs."""

    @abstractmethod
    def switch_off(self) -> None:
        """End whatever still runs on it."""


class Windows(Computer):
    """A Wine prefix that has no Visual C++ redistributable."""

    target = WINDOWS
    _prefix = WORK / "trial" / "windows"
    _home = _prefix / "drive_c" / "users" / USER
    _local = _home / "AppData" / "Local"
    documents = _home / "My mazes"
    program = _local / "Programs" / APPLICATION
    menu_entry = _home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{APPLICATION}.lnk"
    licences = program / "Licences.txt"
    settings = _local / "minotaurus-workshop"
    cache = _local / "minotaurus"

    def set_up(self) -> None:
        install_tools(WINDOWS.debian_tools)
        shutil.rmtree(self._prefix, ignore_errors=True)
        self._prefix.mkdir(parents=True)
        make_wine_prefix(self._prefix, USER=USER)
        self.documents.mkdir()

    def install(self) -> None:
        run(*self.as_user(str(WINDOWS.package), "/S"))
        opening = r"HKCU\Software\Classes\MinotaurusWorkshop.Labyrinth\shell\open\command"
        assert f'{APPLICATION}.exe" "%1"' in run(*self.as_user("reg", "query", opening))

    def uninstall(self) -> None:
        key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\MinotaurusWorkshop"
        assert "UninstallString" in run(*self.as_user("reg", "query", key))
        run(*self.as_user(self.its_name_for(self.program / f"Uninstall {APPLICATION}.exe"), "/S"))
        # The uninstaller goes on as a copy of itself.
        run("wineserver", "--wait", **wine_variables(self._prefix))
        registry = (self._prefix / "user.reg").read_text(encoding="utf-8")
        assert not re.search(r'MinotaurusWorkshop|^"Path"=.*Minotaurus', registry, re.MULTILINE)

    def its_name_for(self, path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(self._prefix / "drive_c").parts])

    def as_user(self, *command: str, **variables: str) -> list[str]:
        variables |= wine_variables(self._prefix) | {"USER": USER}
        return [*_only_with(variables), "env", "--chdir", str(self.documents), "wine", *command]

    def typed(self, *arguments: str) -> list[str]:
        return self.as_user("cmd", "/c", "minotaurus", *arguments)

    def from_the_menu(self) -> list[str]:
        return self.as_user("start", self.its_name_for(self.menu_entry))

    def opening(self, file: Path, **variables: str) -> list[str]:
        return self.as_user(
            self.its_name_for(self.program / f"{APPLICATION}.exe"), self.its_name_for(file), **variables
        )

    def switch_off(self) -> None:
        subprocess.run(["wineserver", "--kill"], env=os.environ | wine_variables(self._prefix), check=False)


class Debian(Computer):
    """The least that debootstrap installs, with a user who is not root."""

    target = LINUX
    _bare = WORK / "trial" / "bare-debian"
    _root = WORK / "trial" / "linux"
    _home = _root / "home" / USER
    _user_id = "1000"
    documents = _home / "My mazes"
    program = _root / "opt" / "minotaurus-workshop"
    menu_entry = _root / "usr/share/applications/minotaurus-workshop.desktop"
    licences = _root / "usr/share/doc/minotaurus-workshop/copyright"
    settings = _home / ".config" / "minotaurus-workshop"
    cache = _home / ".cache" / "minotaurus"

    def set_up(self) -> None:
        install_tools({"debootstrap": "debootstrap", "desktop-file-validate": "desktop-file-utils"})
        if not self._bare.exists():
            draft = self._bare.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            run("debootstrap", "--variant=minbase", "bookworm", draft)
            draft.rename(self._bare)
        shutil.rmtree(self._root, ignore_errors=True)
        run("cp", "--archive", self._bare, self._root)
        self.documents.mkdir(parents=True)
        run("chown", "--recursive", self._user_id, self._home)

    def _inside(self, *options: str) -> list[str]:
        """Its /proc is mounted for this one command, so nothing is left mounted."""
        return ["unshare", "--mount-proc", f"--root={self._root}", *options]

    def _apt(self, *arguments: str) -> None:
        run(*self._inside(), "apt-get", "--yes", *arguments, DEBIAN_FRONTEND="noninteractive")

    def install(self) -> None:
        shutil.copy(LINUX.package, self._root / "tmp")
        self._apt("update")
        self._apt("install", "--reinstall", "--no-install-recommends", f"/tmp/{LINUX.package.name}")
        assert not list(self._root.glob("usr/bin/python*"))
        run("desktop-file-validate", self.menu_entry)

    def uninstall(self) -> None:
        self._apt("purge", "minotaurus-workshop")

    def its_name_for(self, path: Path) -> str:
        return f"/{path.relative_to(self._root)}"

    def as_user(self, *command: str, **variables: str) -> list[str]:
        variables |= {"HOME": self.its_name_for(self._home), "LANG": "C.UTF-8"}
        user = f"--setuid={self._user_id}", f"--setgid={self._user_id}", f"--wd={self.its_name_for(self.documents)}"
        return [*_only_with(variables), *self._inside(*user), *command]

    def typed(self, *arguments: str) -> list[str]:
        return self.as_user("minotaurus", *arguments)

    def _entry_runs(self) -> list[str]:
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.menu_entry, encoding="utf-8")
        return shlex.split(entry["Desktop Entry"]["Exec"].removesuffix("%f"))

    def from_the_menu(self) -> list[str]:
        return self.as_user(*self._entry_runs())

    def opening(self, file: Path, **variables: str) -> list[str]:
        return self.as_user(*self._entry_runs(), self.its_name_for(file), **variables)

    def switch_off(self) -> None:
        """Nothing runs there but what the trial started."""


def _only_with(variables: dict[str, str]) -> list[str]:
    """Nothing of the builder's environment may help the package, but for the screen."""
    variables = variables | {"PATH": "/usr/bin:/bin", "DISPLAY": os.environ.get("DISPLAY", "")}
    return ["env", "--ignore-environment", *(f"{name}={value}" for name, value in variables.items())]


COMPUTERS = {computer.target.name: computer for computer in (Debian(), Windows())}
