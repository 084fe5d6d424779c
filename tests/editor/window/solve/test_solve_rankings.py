import re
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton

import minotaurus
from minotaurus import Move, Question
from minotaurus_editor.window.solve.ranking_view import RankMarks
from tests.editor.boards import CORRIDOR, DUEL, GAMBLE
from tests.editor.window.solve.solving import (
    answer_to,
    ask_about,
    best_move,
    jargon_in,
    pick,
    set_turns,
    settled_answer,
)
from tests.solver.questions.test_stopping import ENDLESS, After, crowded_with_walls

INTERCEPT = "the Minotaur, to delay"


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor.toml").write_text(CORRIDOR)
    return tmp_path / "corridor.toml"


def titles(mode):
    return [mode.ranks.tree.topLevelItem(index).text(0) for index in range(mode.ranks.tree.topLevelItemCount())]


def outcomes(mode):
    """What is proved of the ranks, each outcome once."""
    return list(dict.fromkeys(title.splitlines()[1] for title in titles(mode)))


def test_every_move_is_ranked_on_the_board_and_can_be_followed(user, window):
    mode = ask_about(user, DUEL)
    ranked = best_move(user)
    assert outcomes(mode) == ["Proved: red wins in 3", "Proved: red cannot win in 4 turns"]
    assert titles(mode)[0].startswith("L10-O12 and 3 more") and mode.answer.headline.text() == "Play L10-O12"
    user.hover("N13")
    assert window.canvas.remark == "L10-N13: red wins in 3."
    user.click("M6")
    assert "L10-M6: red cannot win in 4 turns." in user.reads()
    assert answer_to(user, "Show what follows").startswith("After red's L10-M6, red cannot win")
    assert answer_to(user, "Back to the ranking") == ranked


def test_wall_moves_are_grouped_by_the_wall_lifted(user, window):
    mode = ask_about(user, DUEL)
    best_move(user)
    user.hover("N13")
    pick(user, mode.form.first, "Yellow")
    plain = user.colour_at("N12")
    best_move(user)
    user.hover("C10")
    assert outcomes(mode)[0] == "Proved: red cannot win in 4 turns" and len(outcomes(mode)) == 4
    last = mode.ranks.tree.topLevelItem(len(titles(mode)) - 1)
    assert re.fullmatch(r"A spare wall: [\d,]+ places", last.child(0).text(0))
    assert user.colour_at("N12").lightness() > plain.lightness()
    user.click("V10")
    user.hover("F30")
    assert window.canvas.remark.startswith("V10/W10-") and window.canvas.remark.endswith("red wins in 2.")


def test_a_block_is_shown_to_beat_a_capture(user, window, corridor):
    mode = ask_about(user, corridor)
    said = best_move(user, INTERCEPT)
    assert said.startswith("Stand on D1") and "This block beats the best capture, B1-B3" in said
    user.hover("B3")
    assert "captures the red hero on B3, which gains 1 step" in window.canvas.remark

    # Whoever moves first intercepts the team that the question is about.
    pick(user, mode.form.team, "Red")
    user.push("Add 6")
    assert best_move(user, INTERCEPT).startswith("Stand on") and "Blue's Minotaur" in user.reads()
    assert outcomes(mode)[-1].startswith("Proved: red wins in 1")


def test_odds_have_a_chart_and_the_luckiest_rolls(user, window):
    mode = ask_about(user, GAMBLE)
    assert "Against the best defence the chance is 55.6%." in answer_to(user, "Find out")
    assert [(turns, chance.exact) for turns, chance in mode.odds.chart.bars] == [(1, 0), (2, Fraction(5, 9))]
    assert "undecided" not in user.reads()
    assert mode.answer.headline.text() == "Yes, with luck:\n55.6%"
    for caption in "With these rolls no defence stops it", "The quickest way, if the others stood still":
        assert caption in user.reads()
        window.canvas.setFocus()
        user.keys("End")
        assert window.canvas.position.winner == "blue"
        user.push("Show another way")


def test_the_roll_just_made_is_used_against_the_leader(user, corridor):
    mode = ask_about(user, corridor)
    pick(user, mode.form.team, "Red")
    set_turns(user, 1)
    assert "red's chance within 1 turn is then 0%" in best_move(user, "the Minotaur")
    assert outcomes(mode)[-1].startswith("Proved: red's chance within 1 turn is then 16.7%")


def test_with_no_turns_asked_about_the_moves_are_ranked_for_the_whole_game(user):
    mode = ask_about(user, unfolded=False)
    assert "in 1 turn" not in best_move(user, "a roll of 6") + user.reads()
    assert all(title.splitlines()[1].startswith("Estimate: blue wins") for title in titles(mode)[:2])
    assert "Best by an estimate" in user.reads() and "an estimated" in mode.answer.details.text()
    assert mode.answer.headline.text() == f"Play {mode.ranks.turn.move}" and not mode.document.project.puzzle.turns


def test_both_moves_are_shown_where_the_whole_game_wants_another(user):
    mode = ask_about(user, DUEL)
    ranking = minotaurus.analyse(mode.question)
    mode.ranks.show_ranking(replace(ranking, best_for_game=ranking.moves[-1]))
    assert mode.ranks.words.headline == f"Play L10-O12,\nor {ranking.moves[-1].move} for the whole game"
    assert titles(mode)[-1].endswith("The best for the whole game")


def start_endless_search(user):
    mode = ask_about(user)
    set_turns(user, 12)
    pick(user, mode.form.limit, "1 minute")
    user.push("Find out")
    user.wait_until(lambda: "Thinking for" in user.reads())
    return mode


def test_the_chart_is_there_while_the_odds_are_sought(user):
    mode = start_endless_search(user)
    chart = mode.answer.chart_so_far
    user.wait_until(lambda: chart.isVisible() and chart.bars[-1][0] == 12)
    assert mode.job.busy
    user.click("M12")
    assert not chart.isVisible()


@pytest.mark.parametrize(
    ("roll", "sought"),
    [(INTERCEPT, "Where should blue send the Minotaur?"), ("a roll of 6", "What is blue's best move with the 6?")],
)
def test_a_search_is_headed_by_what_it_seeks(user, roll, sought):
    mode = start_endless_search(user)
    pick(user, mode.form.roll, roll)
    user.push("Show the best move")
    assert mode.answer.summary.text() == sought
    assert not mode.answer.chart_so_far.isVisible()


def test_no_button_takes_the_place_of_stop(user, window):
    def places():
        user.reads()
        buttons = [each for each in mode.answer.findChildren(QAbstractButton) if each.isVisible()]
        return {
            each.text() or each.accessibleName(): QRect(each.mapTo(window, QPoint()), each.size()) for each in buttons
        }

    mode = start_endless_search(user)
    stop = places()["Stop"]
    answer_to(user, "Stop")
    assert not [name for name, place in places().items() if place.intersects(stop)]


def test_stop_gives_the_bounds_proved_so_far(user):
    mode = start_endless_search(user)
    user.push("Stop")
    settled_answer(user)
    turns, chance = mode.odds.chart.bars[-1]
    assert turns == 12 and chance.low < chance.high
    assert "Estimated chance" in user.reads() and "An estimate" in user.reads()
    assert not jargon_in(user.reads()) and "Searched for" in mode.answer.details.text()
    pick(user, mode.form.limit, "Automatic")
    user.push("Search longer")
    user.wait_until(lambda: mode.answer.chart_so_far.isVisible())
    assert mode.job.busy


def test_an_edit_ends_the_search_in_any_mode(user):
    mode = start_endless_search(user)
    user.push("Design")
    assert mode.job.busy
    user.click("M12")
    assert not mode.job.busy
    user.push("Solve")
    assert mode.answer.summary.text() == "Can blue win in 12 turns?"


def test_no_move_is_marked_best_where_none_is_known(user, patient_estimates):
    mode = ask_about(user)
    mode.ranks.show_ranking(ranking := minotaurus.analyse(ENDLESS, cancel=After(50)))
    mode.answer.show_view(mode.ranks, stale=False)
    assert "no best move known" in user.reads() and mode.ranks.picture()[1] == []
    assert not jargon_in(" ".join([mode.answer.summary.text(), mode.answer.estimate.text(), *titles(mode)]))
    assert "Estimate: " in mode.ranks.describe(ranking.moves[0].move)


def test_millions_of_wall_moves_are_shown_without_being_made(user, monkeypatch):
    ranking = minotaurus.analyse(Question(crowded_with_walls(), "red", "wall 6"))
    mode, last = ask_about(user), ranking.moves[-1].moves[-1]
    monkeypatch.setattr(type(ranking.moves[0].moves), "__iter__", None)
    mode.ranks.show_ranking(ranking)
    assert mode.ranks.describe(last) == f"{last}: red cannot win in 2 turns."
    assert len(RankMarks(ranking, ranking.moves)._tints) > 4000


FAMILY = """
[board]
passages = ["B1/F5"]
grid = "r......#..\\n..#.#.....\\n..#...RTB.\\n..#.#.RTB.\\n.........b"
[rules]
minotaurs = 2
minotaur_steps = 3
heroes_to_win_for.red = 1
[position]
to_move = "blue"
minotaurs = ["E3", "temple"]
[puzzle]
team = "red"
rolls = { red = "2 4", blue = "minotaur" }
"""


def test_two_minotaurs_a_handicap_and_a_passage(user, window, tmp_path):
    (tmp_path / "family.toml").write_text(FAMILY)
    mode = ask_about(user, tmp_path / "family.toml")
    assert answer_to(user, "Find out").startswith("No, red cannot win in 2 turns")
    assert "4 steps to walk from the block" in mode.lines.why.toPlainText() and "1 for red" in user.reads()
    assert "F5" in best_move(user, INTERCEPT)
    assert all("cannot win" in mode.ranks.describe(Move.parse(f"{lair}-F5")) for lair in ("E3", "temple"))


def test_an_undecided_outcome_reads_as_a_sentence_and_is_not_cut_off(user, patient_estimates):
    mode, ranking = ask_about(user), minotaurus.analyse(ENDLESS, cancel=After(0))
    moves = tuple(
        replace(move, outcome="no win in 15 or fewer; then unknown", lower_bound=16, steps=31) for move in ranking.moves
    )
    mode.ranks.show_ranking(replace(ranking, moves=moves))
    mode.answer.show_view(mode.ranks, stale=False)
    group = mode.ranks.tree.topLevelItem(0)
    group_height, move_height = (mode.ranks.tree.visualItemRect(it).height() for it in (group, group.child(0)))
    assert group_height > move_height + 10
    assert mode.ranks.describe(moves[0].move).startswith(f"{moves[0].move}: red cannot win in 15 turns, and later")
