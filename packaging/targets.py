"""The systems for which a package is built, and a Python for each that holds exactly the locked libraries."""

import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RECIPES = ROOT / "packaging"
WORK = ROOT / "build" / "packages"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
APPLICATION = "Minotaurus Workshop"
PYTHON_VERSION = "3.13"
_LINKER = "x86_64-w64-mingw32-ld"

_QT_PLUGINS_USED = (
    "iconengines/*",
    "imageformats/*qgif.*",
    "imageformats/*qjpeg.*",
    "imageformats/*qsvg.*",
    "imageformats/*qtiff.*",
    "imageformats/*qwebp.*",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platforms/*qcocoa.*",
    "platforms/*qoffscreen.*",
    "platforms/*qwayland.*",
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platformthemes/*",
    "printsupport/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell.*",
)
_UNUSED_FILES = (
    "PySide6/**/translations/*.qm",
    "PySide6/opengl32sw.dll",
    "cv2/data/*.xml",
    "cv2/opencv_videoio_ffmpeg*.dll",
    # Faster forms of Python modules, for drawings and fonts far larger than a stencil's.
    *(f"{package}/**/*.{ending}" for package in ("ezdxf", "fontTools") for ending in ("so", "pyd")),
)


@dataclass(frozen=True)
class Target:
    """A system, with the names by which the tools know it."""

    name: str
    host: str
    """The `sys.platform` on which its package is built."""
    conda_platform: str
    wheel_platform: str
    package_name: str
    debian_tools: dict[str, str]
    """The programs that its build needs, each with its Debian package."""
    families: tuple[str, ...] = ("x86-64-v3", "x86-64-v2")
    """Those of `minotaurus_compiler.processors` for which machine code comes ready made, the oldest last."""

    @property
    def is_windows(self) -> bool:
        """Whether its Python runs under Wine."""
        return self.conda_platform == "win-64"

    @property
    def folder(self) -> Path:
        """Where the build keeps its work, so that the next one is quicker."""
        return WORK / self.name

    @property
    def prefix(self) -> Path:
        """Where its Python is installed."""
        return self.folder / "python"

    @property
    def site_packages(self) -> Path:
        """Where its Python has its libraries."""
        if self.is_windows:
            return self.prefix / "Lib" / "site-packages"
        return self.prefix / "lib" / f"python{PYTHON_VERSION}" / "site-packages"

    @property
    def package(self) -> Path:
        """The file that the build makes."""
        return ROOT / "dist" / self.package_name

    def python_command(self) -> tuple[list[str | Path], dict[str, str]]:
        """The command that starts its Python, and the variables that it needs."""
        if self.is_windows:
            variables = wine_variables(WORK / "wine") | {"WINEPATH": str(self.prefix / "Library" / "bin")}
            return ["wine", self.prefix / "python.exe"], variables
        return [self.prefix / "bin" / "python"], {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def run_python(self, *arguments: str | Path, **variables: str) -> str:
        """Run its Python in its folder, and return what that printed."""
        command, needed = self.python_command()
        return run(*command, *arguments, folder=self.folder, **needed, **variables)


LINUX = Target(
    name="linux",
    host="linux",
    conda_platform="linux-64",
    wheel_platform="x86_64-manylinux_2_34",
    package_name=f"minotaurus-workshop_{VERSION}_amd64.deb",
    debian_tools={"dpkg-deb": "dpkg", "objdump": "binutils"},
)
WINDOWS = Target(
    name="windows",
    host="linux",
    conda_platform="win-64",
    wheel_platform="x86_64-pc-windows-msvc",
    package_name=f"Minotaurus-Workshop-{VERSION}-setup.exe",
    debian_tools={"wine": "wine wine64 fonts-wine", "makensis": "nsis", _LINKER: "binutils-mingw-w64-x86-64"},
)
# This one has never been built.
MACOS = Target(
    name="macos",
    host="darwin",
    conda_platform="osx-arm64",
    wheel_platform="aarch64-apple-darwin",
    package_name=f"Minotaurus-Workshop-{VERSION}.dmg",
    debian_tools={},
    families=("generic",),
)
TARGETS = {target.name: target for target in (LINUX, WINDOWS, MACOS)}


def run(*command: str | Path, folder: Path = ROOT, **variables: str) -> str:
    """Run a tool with these extra environment variables, and return its output. If it fails, so does this script."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | variables,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))}\nended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def install_tools(debian_tools: dict[str, str]) -> None:
    """Install the programs that are missing, if this is root on Debian or Ubuntu, and otherwise say how."""
    packages = " ".join(package for program, package in debian_tools.items() if not shutil.which(program)).split()
    if not packages:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Some tools are missing. On Debian or Ubuntu: sudo apt-get install {' '.join(packages)}")
    run("apt-get", "update")
    run("apt-get", "install", "--yes", "--no-install-recommends", *packages, DEBIAN_FRONTEND="noninteractive")


def wine_variables(wine_prefix: Path) -> dict[str, str]:
    """For a Wine that is like a new Windows 10: it has Microsoft's C runtime, but no Visual C++ redistributable."""
    microsofts_own = "ucrtbase=n,b;msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1=n"
    switched_off = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"
    return {
        "WINEPREFIX": str(wine_prefix),
        "WINEDLLOVERRIDES": f"{microsofts_own};{switched_off}",
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
    }


def make_wine_prefix(wine_prefix: Path, target: Target = WINDOWS, **variables: str) -> None:
    """A new one, with the parts of Windows that the libraries need and Wine 8 lacks."""
    variables |= wine_variables(wine_prefix)
    run("wine", "winecfg", "/v", "win10", **variables)
    run("wineserver", "--wait", **variables)
    system = wine_prefix / "drive_c" / "windows" / "system32"
    # Wine's own C runtime lacks functions that NumPy calls.
    shutil.copy(target.prefix / "ucrtbase.dll", system)
    forwarder = RECIPES / "windows" / "bcryptprimitives.def"
    run(_LINKER, "--shared", "--entry=0", forwarder, "-o", system / "bcryptprimitives.dll")
    # Wine links Desktop, Documents and the like to the builder's own folders, where a trial must leave nothing.
    for folder in list((wine_prefix / "drive_c" / "users").rglob("*")):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()


def uv(*arguments: str | Path, **variables: str) -> str:
    """Run the uv that `./run` uses."""
    return run(shutil.which("uv") or ROOT / ".tools" / "bin" / "uv", *arguments, **variables)


def build_wheel() -> Path:
    """The packages hold what the wheel holds, so there is one list of the Workshop's files."""
    shutil.rmtree(WORK / "wheel", ignore_errors=True)
    uv("build", "--python", sys.executable, "--out-dir", WORK / "wheel")
    return next((WORK / "wheel").glob("*.whl"))


def install_python(target: Target) -> None:
    """Takes conda-forge's build, which can be had for any system and brings Microsoft's C++ runtime."""
    if not target.prefix.exists():
        if not shutil.which("micromamba"):
            sys.exit("The packages' Python is installed with micromamba, which was not found.")
        where = "--prefix", target.prefix, "--root-prefix", WORK / "conda", "--platform", target.conda_platform
        run("micromamba", "create", "--yes", *where, "--channel", "conda-forge", f"python={PYTHON_VERSION}")
        # Python does without it, and under Wine it crashes.
        (target.prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    if target.is_windows and not (WORK / "wine").exists():
        make_wine_prefix(WORK / "wine", target)


def install_libraries(target: Target, wheel: Path, group: str = "package") -> None:
    """Give the target's Python the Workshop's wheel, and the locked libraries with those of a dependency group."""
    locked = target.folder / "requirements.txt"
    uv("export", "--locked", "--no-emit-project", "--no-default-groups", "--group", group, "--output-file", locked)
    where = (
        *("--target", target.site_packages, "--python", sys.executable, "--no-config"),
        *("--python-platform", target.wheel_platform, "--python-version", PYTHON_VERSION),
    )
    shutil.rmtree(target.site_packages, ignore_errors=True)
    uv("pip", "install", *where, "--require-hashes", "--only-binary", ":all:", "--requirements", locked)
    uv("pip", "install", *where, "--no-deps", wheel)


def remove_unused_parts(target: Target) -> None:
    """PyInstaller takes every plugin that it finds, and then each library that one of them needs, such as QML."""
    unused = [path for pattern in _UNUSED_FILES for path in target.site_packages.glob(pattern)]
    for plugin in target.site_packages.glob("PySide6/**/plugins/*/*"):
        if plugin.is_file() and not any(map(plugin.match, _QT_PLUGINS_USED)):
            unused.append(plugin)
    for path in unused:
        path.unlink()
