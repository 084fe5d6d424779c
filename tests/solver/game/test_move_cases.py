"""Legal moves against answers that were computed apart from this engine."""

import hashlib
import json
from pathlib import Path

import pytest

import minotaurus

CASES = Path(__file__).parents[2] / "cases"
ANSWERS = {name: rolls for kind in CASES.glob("*-moves.json") for name, rolls in json.loads(kind.read_text()).items()}


@pytest.mark.parametrize("name", sorted(ANSWERS))
def test_legal_moves(name):
    position = minotaurus.load(CASES / name).position()
    for roll, expected in ANSWERS[name].items():
        moves = sorted(map(str, position.legal_moves(roll)))
        digest = {"count": len(moves), "sha256": hashlib.sha256(" ".join(moves).encode()).hexdigest()[:16]}
        assert (digest if roll == "wall" else moves) == expected, roll
