# PyInstaller's recipe for all three systems. build.py runs it in the target's Python, and in the target's folder.
# Its part for macOS has never been run.
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata

APPLICATION = "Minotaurus Workshop"
VERSION = version("minotaurus-workshop")
PREFIX = Path(sys.prefix)
SITE_PACKAGES = Path(sysconfig.get_path("purelib"))
OWN_PACKAGES = [path.parent for path in SITE_PACKAGES.glob("minotaurus*/__init__.py")]
DEVELOPERS_TOOLS = {"minotaurus_layouts.remake_puzzles", "minotaurus_manual.screenshots"}
# The libraries name these only for features that the Workshop does not use.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtDBus"),
    *("PIL.ImageQt", "PIL.ImageTk", "tkinter", "curses", "readline", "sqlite3", "_ssl"),
    *("pkg_resources", "setuptools", "numpy.f2py", "pydoc_data", "pygments", "pydantic", "pandas"),
]
CPP_RUNTIME = ["msvcp140.dll", "msvcp140_1.dll", "msvcp140_2.dll", "vcruntime140.dll", "vcruntime140_1.dll"]

# The Workshop imports most of its modules lazily, by name, so PyInstaller is told of every one.
own_modules = []
own_data = []
for package in OWN_PACKAGES:
    for path in filter(Path.is_file, package.rglob("*")):
        place = path.relative_to(SITE_PACKAGES)
        if path.suffix == ".py":
            own_modules.append(".".join(place.with_suffix("").parts).removesuffix(".__init__"))
        else:
            own_data.append((str(path), str(place.parent)))

analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    hiddenimports=[*sorted(set(own_modules) - DEVELOPERS_TOOLS), "ortools.sat.python.cp_model"],
    datas=own_data + copy_metadata("minotaurus-workshop"),
    # On Windows, OR-Tools loads its libraries by their paths.
    binaries=collect_dynamic_libs("ortools") if sys.platform == "win32" else [],
    excludes=UNUSED_MODULES,
    # The compiler reads the source, and names machine code after it. So these stay files, with their bytecode.
    module_collection_mode={package.name: "py" for package in OWN_PACKAGES},
)


def belongs_to_the_system(source):
    """A link's source is a relative path. Linux's own libraries are named in linux/control."""
    name = Path(source).name.lower()
    if name == "ucrtbase.dll" or name.startswith("api-ms-win-"):
        return True
    return Path(source).is_absolute() and not Path(source).is_relative_to(PREFIX)


def pythons_own_copy(name, source, kind):
    """Qt may lead PyInstaller to the system's Expat, say, which is too old for this Python."""
    own = PREFIX / "lib" / name
    is_cpp_runtime = name.startswith(("libstdc++", "libgcc_s"))  # The system's other libraries need the system's.
    replace = belongs_to_the_system(source) and own.exists() and not is_cpp_runtime
    return name, str(own) if replace else source, kind


binaries = [pythons_own_copy(*entry) for entry in analysis.binaries]
binaries = [entry for entry in binaries if not belongs_to_the_system(entry[1])]
if sys.platform == "win32":
    # Several wheels bring Microsoft's C++ runtime, and an older copy must never be loaded ahead of the newest.
    binaries = [entry for entry in binaries if Path(entry[0]).name.lower() not in CPP_RUNTIME]
    binaries += [(name, str(PREFIX / name), "BINARY") for name in CPP_RUNTIME]


def details_for_windows():
    """Explorer shows the description in "Open with", and so does the Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"FileDescription": APPLICATION, "ProductName": APPLICATION, "ProductVersion": VERSION}
    table = info.StringTable("080904B0", [info.StringStruct(*entry) for entry in texts.items()])
    british_english = info.VarFileInfo([info.VarStruct("Translation", [0x0809, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), british_english])


modules = PYZ(analysis.pure)


def program(name, console):
    on_windows = sys.platform == "win32"
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        contents_directory="workshop-files",
        icon=str(Path("emblem.ico").absolute()) if on_windows else None,
        version=details_for_windows() if on_windows else None,
    )


window = program("minotaurus-workshop" if sys.platform == "linux" else APPLICATION, console=False)
command = program("minotaurus", console=True)
folder = COLLECT(window, command, binaries, analysis.datas, name="minotaurus-workshop")

if sys.platform == "darwin":
    labyrinths = {
        "CFBundleTypeName": "Labyrinth or maze",
        "CFBundleTypeExtensions": ["toml", "txt", "png", "jpg", "jpeg", "heic", "pdf"],
        "CFBundleTypeRole": "Editor",
        # Such files may be dropped on the icon, but stay with the programs that open them now.
        "LSHandlerRank": "None",
    }
    BUNDLE(
        folder,
        name=f"{APPLICATION}.app",
        icon=str(Path("emblem.icns").absolute()),
        version=VERSION,
        info_plist={"CFBundleExecutable": APPLICATION, "LSBackgroundOnly": False, "CFBundleDocumentTypes": [labyrinths]},
    )
