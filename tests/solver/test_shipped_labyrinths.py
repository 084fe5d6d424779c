import re

import pytest

import minotaurus
from minotaurus.bricks.parts import list_parts
from minotaurus.bricks.stock import Stock
from minotaurus.files import shipped

NAMES = shipped.names("")


def test_there_are_at_least_eight_besides_the_classic():
    assert len({minotaurus.load(name).layout.rows for name in NAMES}) >= 9


@pytest.mark.parametrize("name", NAMES)
def test_it_is_valid_and_even(name):
    project = minotaurus.load(name)
    report = minotaurus.check(project)
    assert project.name
    assert report.problems == ()
    assert all(team.routes >= 2 for team in report.teams.values())


@pytest.mark.parametrize("name", NAMES)
def test_the_boxes_that_it_claims_build_it(name):
    project = minotaurus.load(name)
    claim = re.search(r"(One|Four) box(es)? builds? it\.$", project.description)
    assert list_parts(project.layout, Stock.of({"One": 1, "Four": 4}[claim[1]])).buildable
