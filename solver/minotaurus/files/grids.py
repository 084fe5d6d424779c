"""Grids outside TOML: bare in a text file, or from a spreadsheet."""

from collections.abc import Sequence

from minotaurus.board.layout import Layout


def layout_from_rows(rows: Sequence[str]) -> Layout:
    return Layout.from_grid("\n".join(rows))
