"""Generated programs give Python's result, or an error that names the line."""

import pytest

from tests.solver.compiler.generated import compare


@pytest.mark.parametrize("seed", range(2))
def test_a_generated_program(seed, tmp_path):
    counts = compare(seed, tmp_path)
    assert counts["the same result"] >= 40, counts
