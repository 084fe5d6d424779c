"""Builds the packages, in dist/. Run: ./run package [--quick] [SYSTEM ...]

docs/installing.md says what it needs, and how the parts fit together.
"""

import argparse
import io
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import Template

import resvg_py
from notices import licences
from PIL import Image
from targets import (
    APPLICATION,
    LINUX,
    MACOS,
    RECIPES,
    ROOT,
    TARGETS,
    VERSION,
    WINDOWS,
    Target,
    build_wheel,
    install_libraries,
    install_python,
    install_tools,
    remove_unused_parts,
    run,
)

EMBLEM = ROOT / "resources" / "emblem.svg"
MEGABYTE = 10**6
_PALE_GREEN = "#dcebc6"
_IS_READY_MADE = """
from minotaurus.prepare import BOX_SIZE, PROGRAMS
from minotaurus_compiler.caching import BESIDE_THE_COMPILER, stored
for program in PROGRAMS:
    assert stored(BESIDE_THE_COMPILER / program.machine_code(BOX_SIZE).file_name), f"no machine code for {program.name}"
"""


def compile_ahead(target: Target, quick: bool) -> None:
    """Put bytecode, and the machine code for the box's board, beside the Workshop's source."""
    packages = [path.parent for path in target.site_packages.glob("minotaurus*/__init__.py")]
    # An installer changes the files' dates, which would make ordinary bytecode look stale.
    target.run_python("-m", "compileall", "-q", "-f", "--invalidation-mode", "unchecked-hash", *packages)
    for family in target.families[-1:] if quick else target.families:
        target.run_python("-m", "minotaurus.prepare", MINOTAURUS_PROCESSOR=family)
        # Where the compiler fails, `prepare` lets a user go on without it. A package must not.
        target.run_python("-c", _IS_READY_MADE, MINOTAURUS_PROCESSOR=family)


def draw_icons(target: Target) -> None:
    """Write the emblem in the forms that Windows and macOS want."""
    picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(EMBLEM), width=1024, height=1024)))
    picture.save(target.folder / "emblem.ico")
    picture.save(target.folder / "emblem.icns")
    # The strip at the side of the setup program's last page, in the size that NSIS gives it.
    strip = Image.new("RGB", (164, 314), _PALE_GREEN)
    emblem = picture.resize((116, 116), Image.Resampling.LANCZOS)
    strip.paste(emblem, (24, 32), emblem)
    strip.save(target.folder / "emblem.bmp")


def freeze(target: Target) -> Path:
    """Have PyInstaller gather the program, and return the folder that it made."""
    shutil.rmtree(target.folder / "frozen", ignore_errors=True)
    target.run_python("-m", "PyInstaller", "--distpath", "frozen", "--workpath", "work", RECIPES / "minotaurus.spec")
    return target.folder / "frozen" / (f"{APPLICATION}.app" if target is MACOS else "minotaurus-workshop")


def size_of(folder: Path) -> int:
    """The bytes in all its files."""
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def wrap_for_windows(program: Path, quick: bool) -> None:
    """Make the setup program."""
    values = {
        "VERSION": VERSION,
        "PROGRAM": program,
        "KILOBYTES": size_of(program) // 1024,
        "WORK": WINDOWS.folder,
        "OUTPUT": WINDOWS.package,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-WX", *definitions, RECIPES / "windows" / "setup.nsi", LC_ALL="C.UTF-8")


def wrap_for_linux(program: Path, quick: bool) -> None:
    """Make the Debian package."""
    tree = LINUX.folder / "tree"
    libraries = (program / "workshop-files").glob
    shutil.rmtree(tree, ignore_errors=True)
    # Only these have much to lose. Stripping would break the libraries whose paths a wheel's maker has patched.
    run("strip", *(path for name in ("libpython*", "python3*/**/*.so", "llvmlite/*/*.so") for path in libraries(name)))
    shutil.copytree(program, tree / "opt" / "minotaurus-workshop", symlinks=True)
    files = {
        "usr/share/applications/minotaurus-workshop.desktop": RECIPES / "linux" / "minotaurus-workshop.desktop",
        "usr/share/doc/minotaurus-workshop/copyright": LINUX.folder / "Licences.txt",
        "usr/share/icons/hicolor/scalable/apps/minotaurus-workshop.svg": EMBLEM,
    }
    for place, source in files.items():
        (tree / place).parent.mkdir(parents=True)
        shutil.copyfile(source, tree / place)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "minotaurus").symlink_to("/opt/minotaurus-workshop/minotaurus")
    control = Template((RECIPES / "linux" / "control").read_text(encoding="utf-8"))
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN" / "control").write_text(control.substitute(version=VERSION, kilobytes=size_of(tree) // 1024))
    # Whatever the builder's umask was, every user must be able to run it.
    run("chmod", "-R", "u=rwX,go=rX", tree)
    compression = ["-Zzstd", "-z1"] if quick else ["-Zxz", "-z4"]
    run("dpkg-deb", "--root-owner-group", *compression, "--build", tree, LINUX.package)


def wrap_for_macos(program: Path, quick: bool) -> None:
    """Make the disk image. This has never been run."""
    contents = MACOS.folder / "image"
    shutil.rmtree(contents, ignore_errors=True)
    run("ditto", program, contents / program.name)
    shutil.copy(MACOS.folder / "Licences.txt", contents)
    (contents / "Applications").symlink_to("/Applications")
    form = "UDZO" if quick else "ULMO"
    run("hdiutil", "create", "-ov", "-volname", APPLICATION, "-srcfolder", contents, "-format", form, MACOS.package)


WRAPPERS = {LINUX.name: wrap_for_linux, WINDOWS.name: wrap_for_windows, MACOS.name: wrap_for_macos}


@contextmanager
def step(target: Target, doing: str) -> Iterator[None]:
    """Say what is being done, and then how long it took."""
    print(f"{target.name}: {doing}", end="", flush=True)
    start = time.monotonic()
    yield
    print(f", {time.monotonic() - start:.0f} s", flush=True)


def build(target: Target, wheel: Path, quick: bool) -> None:
    """Build one system's package, and say how large it is."""
    target.folder.mkdir(parents=True, exist_ok=True)
    target.package.parent.mkdir(exist_ok=True)
    with step(target, "installing Python and the locked libraries"):
        install_tools(target.debian_tools)
        install_python(target)
        install_libraries(target, wheel)
        remove_unused_parts(target)
        draw_icons(target)
        (target.folder / "Licences.txt").write_text(licences(target), encoding="utf-8")
    with step(target, "compiling the search and the bots"):
        compile_ahead(target, quick)
    with step(target, "gathering the program"):
        program = freeze(target)
    with step(target, "compressing it"):
        WRAPPERS[target.name](program, quick)
    download = target.package.stat().st_size / MEGABYTE
    print(f"{target.package.relative_to(ROOT)}: {download:.0f} MB, and {size_of(program) / MEGABYTE:.0f} MB installed")


def main() -> None:
    possible = [name for name, target in TARGETS.items() if target.host == sys.platform]
    parser = argparse.ArgumentParser(prog="./run package", description="Builds the packages, in dist/.")
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"by default all of: {', '.join(possible)}")
    parser.add_argument("--quick", action="store_true", help="compress lightly, and compile for old processors only")
    options = parser.parse_args()
    for name in options.systems:
        if name not in possible:
            parser.error(f"this computer can build for {' and '.join(possible)}, but not for {name}")
    wheel = build_wheel()
    for name in options.systems or possible:
        build(TARGETS[name], wheel, options.quick)


if __name__ == "__main__":
    main()
