"""The licences of all that a package holds, as one text."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from targets import APPLICATION, RECIPES, ROOT, VERSION, Target

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_ONLY_FOR_BUILDING = {"altgraph", "macholib", "pefile", "pywin32-ctypes", "setuptools"}
_LEFT_OUT = {"pandas", "pygments", "python-dateutil", "tzdata"}
_COVERED_BY_OUR_FILES = {"pyside6-essentials", "shiboken6"}
"""Their wheels bring no licence, so licences/ has it. It also has those of the libraries inside other wheels."""
_RULE = "=" * 100


def licences(target: Target) -> str:
    """The Workshop's own licence, and then every library's. Raises LookupError for a wheel that has none."""
    ours = [(path.stem, [path]) for path in sorted((RECIPES / "licences").glob("*.txt"))]
    parts = [(f"{APPLICATION} {VERSION}", [ROOT / "LICENSE"]), *_of_python(target), *_of_wheels(target), *ours]
    sections = []
    for title, paths in parts:
        texts = dict.fromkeys(path.read_text(encoding="utf-8", errors="replace").strip() for path in paths)
        sections.append("\n\n".join([f"{_RULE}\n{title}\n{_RULE}", *texts]))
    # Microsoft's licence is padded with zeros, for which editors would take the whole for a binary file.
    return "\n\n\n".join(sections).replace("\0", "") + "\n"


def _of_python(target: Target) -> Iterator[tuple[str, list[Path]]]:
    """Python's, and those of the libraries that it was installed with."""
    for record in sorted((target.prefix / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        folder = Path(package["link"]["source"], "info", "licenses")
        has_library = any(re.search(r"\.(dll|so|dylib)\b", name) for name in package["files"])
        paths = sorted(path for path in folder.rglob("*") if path.suffix not in (".rtf", ".docx") and path.is_file())
        if has_library:
            yield f"{package['name']} {package['version']} ({package['license']})", paths


def _of_wheels(target: Target) -> Iterator[tuple[str, list[Path]]]:
    for wheel in sorted(distributions(path=[str(target.site_packages)]), key=lambda it: it.name.lower()):
        name = wheel.name.lower().replace("_", "-")
        if name in {"minotaurus-workshop", *_ONLY_FOR_BUILDING, *_LEFT_OUT, *_COVERED_BY_OUR_FILES}:
            continue
        files = [file for file in wheel.files or [] if _LICENCE_FILE.search(str(file)) and "py" not in file.suffix]
        if not files:
            raise LookupError(f"the wheel of {name} has no licence, so add it to packaging/licences")
        yield f"{wheel.name} {wheel.version}", [Path(file.locate()) for file in files]
