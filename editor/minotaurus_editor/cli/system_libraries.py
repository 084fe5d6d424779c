"""What Qt needs from a Linux system. `./run` runs this module to install whatever is missing."""

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

_DEBIAN_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FONT_PACKAGE = "fonts-dejavu-core"
_FONT_FOLDERS = "/usr/share/fonts", "/usr/local/share/fonts"


def missing_packages() -> list[str]:
    """The Debian packages whose libraries or fonts this system lacks. Empty except on Linux."""
    if not sys.platform.startswith("linux"):
        return []
    missing = [package for library, package in _DEBIAN_PACKAGES.items() if not _loads(library)]
    has_font = any(next(Path(folder).rglob("*.[ot]t[fc]"), None) for folder in _FONT_FOLDERS)
    return missing if has_font else [*missing, _FONT_PACKAGE]


def advice(packages: list[str]) -> str:
    """A message that tells how to install these packages."""
    return (
        "the editor and printing need system libraries that are missing. On Debian or Ubuntu, install them with\n"
        f"    sudo apt-get update && sudo apt-get install {' '.join(packages)}"
    )


def install_missing() -> None:
    """Install what is missing, if this is root on Debian or Ubuntu, and otherwise say how.

    The commands that draw nothing work without these packages.
    """
    if (packages := missing_packages()) and os.geteuid() == 0 and shutil.which("apt-get"):
        for arguments in (["update"], ["install", "--no-install-recommends", *packages]):
            environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run(["apt-get", "-qq", *arguments], env=environment, check=False)
        packages = missing_packages()
    if packages:
        print(f"run: {advice(packages)}", file=sys.stderr)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    install_missing()
