"""True-scale stencils and build maps. `plan` holds the geometry, in spaces; the rest draws it, in millimetres."""

from pathlib import Path

from minotaurus.errors import InputError
from minotaurus.files import PathLike, packed_design, svg_with_design, write_atomically
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, Stencil, StencilOptions

PDF = ".pdf"
SVG = ".svg"
DXF = ".dxf"


def stencil_format(path: PathLike) -> str:
    """The format that a file's name asks for: `PDF`, `SVG` or `DXF`. Raises `InputError` for any other."""
    suffix = Path(path).suffix.lower()
    if suffix not in (PDF, SVG, DXF):
        raise InputError(f"{path}: a stencil's file name must end in {PDF}, {SVG} or {DXF}")
    return suffix


def check_format(suffix: str, options: StencilOptions, cut_only: bool) -> None:
    """Raise `InputError` if such a stencil cannot be written in this format."""
    if cut_only and suffix == PDF:
        raise InputError(f"a file with only the cuts must end in {SVG} or {DXF}")
    if (cut_only or suffix == DXF) and options.kind == BUILD_MAP:
        raise InputError("a build map has nothing to cut; only a cut-out stencil can go to a cutting machine")
    if options.one_page and suffix != PDF:
        raise InputError(f"a map that is fitted to one page must end in {PDF}; an SVG is always true to scale")


def write_stencil(path: PathLike, stencil: Stencil, cut_only: bool = False) -> None:
    """Write a stencil in the format that the file's name asks for. `cut_only` leaves the text out of an SVG."""
    # Qt comes in only now: once it is loaded, its import hook makes loading CP-SAT for a plan much slower.
    from minotaurus_editor.drawing.pages.page import write_pdf
    from minotaurus_editor.drawing.stencil.machines import cut_only_svg, stencil_dxf, stencil_svg
    from minotaurus_editor.drawing.stencil.printout import stencil_pages

    suffix = stencil_format(path)
    check_format(suffix, stencil.options, cut_only)
    design = packed_design(stencil.project, stencil.title, stencil.finished.to_text())
    if suffix == DXF:
        write_atomically(path, stencil_dxf(stencil))
    elif suffix == SVG:
        svg = cut_only_svg(stencil) if cut_only else stencil_svg(stencil)
        write_atomically(path, svg_with_design(svg, design))
    elif stencil.options.paper is None:
        raise InputError("a PDF needs a size of paper")
    else:
        write_pdf(path, stencil_pages(stencil, stencil.options.paper), stencil.title, design)
