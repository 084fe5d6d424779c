import re

import pytest

import minotaurus
from minotaurus.bricks.parts import list_parts
from minotaurus.bricks.stock import Stock
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.files import shipped

NAMES = shipped.shipped_names("")


def test_there_are_at_least_eight_besides_the_classic():
    assert len({minotaurus.load(name).layout.rows for name in NAMES}) >= 9


@pytest.mark.parametrize("name", NAMES)
def test_it_is_valid_and_has_equal_routes(name):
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


@pytest.mark.parametrize("name", NAMES)
def test_it_treats_all_teams_alike_or_else_is_shown_to_be_fair(name):
    project = minotaurus.load(name)
    assert treats_teams_alike(project.layout) or minotaurus.playtest(project).fair
