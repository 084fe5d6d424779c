import math
import threading
from dataclasses import replace
from random import Random

import pytest

from minotaurus import ConflictError, MinotaurusError, Project, Space, check, generate, load, repair
from minotaurus.bricks.parts import list_parts
from minotaurus.design import contest
from minotaurus.design.finalist import Target
from minotaurus.design.qualities import QualityGames
from minotaurus.design.repairing import livening
from minotaurus.design.reshaping import empty_board
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.work.control import Control

FIELD = Project(layout=empty_board(20, 20))
HEDGED = load("classic")


@pytest.fixture(autouse=True)
def short_contest(monkeypatch):
    monkeypatch.setattr(contest, "_GAMES_OF_A_FINALIST", 480)
    monkeypatch.setattr(contest, "_FRESH_GAMES", 480)
    monkeypatch.setattr(contest, "_GAMES_IN_A_SEATING", (240,))
    monkeypatch.setattr(contest, "_SECONDS_TO_GO_ON", 0.001)
    monkeypatch.setattr(livening, "_GAMES_AS_IT_IS", 480)


@pytest.fixture(scope="module")
def the_field():
    games = QualityGames(FIELD.position(), 1)
    games.play(480, Control())
    return Target("the field", games.qualities, 0, math.inf)


def best_of(projects, target):
    openings = (project.position() for project in projects)
    return contest.Contest(lambda parent: next(openings, None), target, Random(1), Control()).run()


def test_the_livelier_labyrinth_wins_and_is_played_in_every_seating(the_field):
    best = best_of([FIELD, HEDGED], the_field)
    assert (best.layout, best.wins, best.unfair) == (HEDGED.layout, True, ())
    assert "and nothing worse" in " ".join(best.verdict(30))

    too_long = replace(best, target=the_field._replace(most_turns=20))
    assert not too_long.wins
    assert "over the limit of 10." in " ".join(too_long.verdict(30))
    assert not replace(best, unfair=None).wins


def test_a_lively_labyrinth_that_favours_a_corner_does_not_win(the_field):
    fence = [Space(12, column) for column in range(1, 20)] + [Space(row, 12) for row in range(5, 12)]
    tilted = replace(HEDGED, layout=HEDGED.layout.painted(dict.fromkeys(fence, "#")))
    best = best_of([tilted], the_field)
    assert best.qualities.beats(the_field.qualities)
    assert not best.wins
    assert "It is not fair for blue" in " ".join(best.verdict(30))


def test_the_generator_does_not_pass_off_a_dull_labyrinth_as_lively(monkeypatch):
    monkeypatch.setattr(contest, "_MOST_EFFORT", 30_000)
    with pytest.raises(ConflictError, match=r"found no labyrinth that beats the classic.*fewer changes of lead"):
        generate(1, size=12, lively=True)


def test_the_search_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(MinotaurusError, match="stopped"):
        generate(lively=True, cancel=cancel, progress=lambda news: "playing" in news.message and cancel.set())


def test_a_repair_livens_an_empty_field_alike_for_all_teams():
    found = repair(FIELD, lively=True, keep="A1:T3", time_limit=None)
    assert found.repaired
    assert "livelier" in found.headline
    assert "fresh games, with the design as it was in brackets" in found.evidence
    assert 0 < len(found.changed) <= 48
    assert min(space.row for space in found.changed) >= 3
    assert check(found.project).valid
    assert treats_teams_alike(found.project.layout)
    assert list_parts(found.project.layout).buildable


@pytest.mark.parametrize(("unfair", "is_offered"), [(("blue", "white"), True), (HEDGED.layout.teams, False)])
def test_a_livelier_edit_that_tilts_only_another_seating_is_offered_as_falling_short(monkeypatch, unfair, is_offered):
    monkeypatch.setattr(contest, "_MOST_EFFORT", 400_000)
    monkeypatch.setattr(contest.Contest, "_in_every_seating", lambda _, finalist: replace(finalist, unfair=(unfair,)))
    found = repair(FIELD, lively=True, time_limit=None)
    assert (found.repaired, bool(found.changed)) == (False, is_offered)
    assert "It is not fair for blue" in (found.headline if is_offered else found.evidence)
