"""True-scale stencils and build maps. `plan` holds the geometry, in spaces; the rest draws it, in millimetres."""

from pathlib import Path

from minotaurus.errors import InputError
from minotaurus.files.atomic import PathLike, write_atomically
from minotaurus_editor.drawing.stencil.plan import Stencil

PDF, SVG = ".pdf", ".svg"


def stencil_format(path: PathLike) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (PDF, SVG):
        raise InputError(f"{path}: a stencil's file name must end in {PDF} or {SVG}")
    return suffix


def write_stencil(path: PathLike, stencil: Stencil) -> None:
    # Qt comes in only now: once it is loaded, its import hook makes loading CP-SAT for a plan much slower.
    from minotaurus_editor.drawing.pages import write_pdf
    from minotaurus_editor.drawing.stencil.printout import stencil_pages
    from minotaurus_editor.drawing.stencil.svg import stencil_svg

    if stencil_format(path) == SVG:
        write_atomically(path, stencil_svg(stencil))
    elif stencil.options.paper is None:
        raise InputError("a PDF needs a size of paper")
    else:
        write_pdf(path, stencil_pages(stencil, stencil.options.paper), stencil.title)
