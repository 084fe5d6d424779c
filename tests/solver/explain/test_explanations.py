"""Lines are those that a person would play, and what an answer says about them is true."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Question, Space
from minotaurus.explain import effort
from minotaurus.explain.goal import Goal
from minotaurus.game.history import entries_of
from minotaurus.questions.ranking import prove_ranking
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.work import parallel
from minotaurus.work.control import Control
from tests.solver.explain.proofreading import Reader, proofread
from tests.solver.questions.test_answers import CLASSIC, lanes
from tests.solver.questions.test_cases import question_of
from tests.solver.questions.test_stopping import After
from tests.solver.search.brute_force import TooBig
from tests.solver.search.test_machine_code import whole_game
from tests.solver.search.trials import BOARDS, question_for


def why(answer):
    return [str(remark) for remark in answer.why]


def test_every_sentence_is_true():
    kinds = ["best", "best", "best", "alone", "helping"]
    seen = sum((proofread(seed, kinds[seed % 5], board) for seed in range(45) for board in BOARDS), Counter())
    assert {"count", "threat", "tries", "first", "event", "too_soon", "key", "defence", "attempts"} <= set(seen)
    assert {"mistake", "key_move", "real_point", "runners"} <= set(seen)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("S13-R15, which gains 3", "S13-R15, which gains 2"),
        ("is S13-R15, which gains 3 steps", "is S13-R16"),
        ("way 2 steps longer", "way 4 steps longer"),
        ("red has 4 steps to go", "red has 5 steps to go"),
        ("red plays S15-R15, which wins", "red plays S15-S14, which wins"),
    ],
)
def test_the_proofreader_sees_a_false_word_about_the_key_move(true, false):
    answer = minotaurus.solve(question_of("classic-duel-walls-01.toml"))
    about_the_key = [remark for remark in answer.why if remark.text.startswith("Another try")]
    assert true in about_the_key[0].text and Reader(answer, about_the_key, 0).read()["mistake"]
    with pytest.raises((AssertionError, minotaurus.IllegalMoveError)):
        Reader(answer, [replace(about_the_key[0], text=about_the_key[0].text.replace(true, false))], 0).read()


def test_the_proofreader_sees_a_false_sentence():
    answer = minotaurus.solve(Question(lanes(red="D1", minotaur="B3"), "red", {"red": "3 3", "blue": "minotaur"}))
    assert Reader(answer).read()["defence"]
    for true, false in ("6 steps to walk", "5 steps to walk"), ("by turn 2", "by turn 1"), ("is B3-G1", "is B3-F1"):
        assert any(true in text for text in why(answer))
        forged = tuple(replace(remark, text=remark.text.replace(true, false)) for remark in answer.why)
        with pytest.raises(AssertionError):
            Reader(answer, forged).read()


def test_a_yes_gives_the_threat_the_only_try_and_the_answer_to_it():
    answer = minotaurus.solve(question_of("classic-duel-walls-02.toml"))
    threat, tries = answer.why[-2:]
    assert threat.text == "After L10-O12 red threatens to win with O12-Q15."
    assert tries.text == (
        "On turn 1 yellow can stop that only with a wall on O13 or O14; but then red goes round by R12 (O12-R14)."
    )
    assert {"O13", "O14", "R12"} <= set(map(str, tries.spaces)) and tries.step == 1
    assert answer.to_json()["why"][-1] == {"text": tries.text, "spaces": list(map(str, tries.spaces)), "step": 1}


def test_a_way_that_is_closed_to_one_hero_is_not_said_to_be_closed_to_all():
    answer = minotaurus.solve(question_of("tiny-duel-07.toml"))
    assert why(answer)[0] == "As things stand, blue has 2 heroes to bring home, and only 1 can walk there."
    assert Reader(answer).read()["partly_closed"]


def test_a_count_that_falls_short_of_a_win_says_what_is_needed():
    assert why(minotaurus.solve(minotaurus.load("puzzles/icarus")))[0].endswith("9 steps, so it needs a shorter way.")


def test_the_block_is_blamed_only_if_leaving_it_is_what_holds_the_team_up():
    def too_soon(heroes, to_win, rolls):
        layout = minotaurus.Layout.from_grid("r...RR\n##....\nb..#TB\n######", spare_walls=0)
        rules = minotaurus.Rules(heroes_to_win=to_win, leave_on=["6"])
        project = minotaurus.Project(layout=layout, rules=rules, setup=minotaurus.Setup(heroes={"red": heroes}))
        answer = minotaurus.solve(Question(project.position(), "red", rolls))
        assert Reader(answer).read()["too_soon"]
        return why(answer)[-1]

    assert too_soon("D1 F2 start", 2, "6 6 5").endswith("one of the 2 heroes falls short.")
    assert "leave its block" not in too_soon("D1 F2 start", 2, "5 5 5")
    assert "leave its block" in too_soon("start start start", 1, "5 6")


def test_steps_are_counted_for_the_hero_that_gets_home():
    said = why(minotaurus.solve(question_of("tiny-help-03.toml")))
    assert said[0] == "The white hero that gets home from B6 has no way there as things stand."


def test_tries_that_the_line_does_not_play_give_way_to_what_it_does():
    said = why(minotaurus.solve(whole_game("two-middle-02")))
    assert not any("On turn 4 yellow has" in text for text in said)
    assert "On turn 5 yellow's spare-T11/T12 makes red's way 12 steps longer." in said


def test_a_lost_race_says_what_holds_the_team_up():
    assert any("red's way" in text for text in why(minotaurus.solve(whole_game("four-middle-01"))))


def test_a_wall_that_is_lifted_out_of_the_way_lands_in_a_rival_s(monkeypatch):
    monkeypatch.setattr(parallel, "core_count", lambda: 1)
    question = whole_game("lucky-02")
    before, turn, _ = entries_of(question.position, minotaurus.solve(question, time_limit=None).line)[2]
    assert before.engine.board.mask(turn.move.destination) & Goal(question, "yellow").shortest_ways(before.state)


def test_a_team_that_simply_wins_first_is_named_with_its_turn():
    answer = minotaurus.solve(Question(lanes(blue="D4"), "red", {"red": "3 3 3", "blue": "3 3"}))
    assert answer.summary == "No, red cannot win in 3 turns: blue wins first, on its turn 2, whatever red does."
    assert str(answer.refutation[-1].move) == "G4-J4"
    assert "on its turn 2" in answer.after("start-D1", "D4-G4").reason


def test_a_win_that_could_be_stopped_is_not_said_to_come_first():
    answer = minotaurus.solve(Question(lanes(blue="D4"), "red", {"red": "minotaur 5 4", "blue": "3 minotaur 3"}))
    assert "wins first" not in answer.summary


def test_the_manual_s_race_goes_forward_and_puts_its_wall_in_the_other_team_s_way():
    question = Question(CLASSIC, "red", "6 5 wall 4 6 6 3 5 6 6 5 4 6")
    red, yellow = Goal(question), Goal(question, "yellow")
    for before, turn, after in entries_of(CLASSIC, minotaurus.solve(question).line):
        if turn.roll == "wall":
            assert before.engine.board.mask(turn.move.destination) & yellow.shortest_ways(before.state)
        else:
            assert red.steps_left(after.state) < red.steps_left(before.state)


def test_an_idle_minotaur_goes_after_a_rival():
    position = replace(CLASSIC, heroes={**CLASSIC.heroes, "yellow": (Space.parse("B24"), "start", "start")})
    line = minotaurus.solve(Question(position, "red", "minotaur minotaur minotaur" + " 6" * 10)).line
    assert str(line[2].move.destination) == "B24"


def test_a_piece_stays_put_only_where_no_other_move_will_do():
    waits = 0
    for question in (question_for(seed, "best", "crowded") for seed in range(120)):
        reader = Reader(answer := minotaurus.solve(question))
        for ply in (ply for ply, entry in enumerate(reader.entries) if entry.waits):
            attacking = reader.line[ply].team == question.team
            moving = [str(move) for move in reader.legal(ply) if move.origin != move.destination]
            turns = answer.turns and answer.turns - (not attacking)
            # An attempt that must fail may wait to keep its threat, and a defender so as to lose less.
            if ((answer.turns or not attacking) and (attacking or not answer.capture)) or not moving:
                with suppress(TooBig):
                    assert all(reader.meets_goal(ply, [move], turns) != attacking for move in moving)
                    assert reader.entries[ply].news == "waits"
                    waits += 1
    assert waits


def test_a_proof_keeps_its_line_when_no_effort_or_time_is_left_to_polish_it(monkeypatch):
    question = question_of("classic-duel-walls-02.toml")
    monkeypatch.setattr(effort, "_MOST_FOR_AN_EASY_QUESTION", 0)
    assert minotaurus.solve(question).line[-1].team == "red"
    monkeypatch.setattr(proved_lines, "OVERTIME", 1e-9)
    answers = [minotaurus.solve(question, cancel=After(looks)) for looks in range(0, 200, 5)]
    assert any(answer.turns and not answer.why for answer in answers)
    assert all(len(answer.line) == 5 for answer in answers if answer.turns)


def test_a_stop_just_after_the_proof_loses_nothing():
    question = question_of("classic-duel-walls-02.toml")
    stopped = next(it for looks in range(200) if (it := minotaurus.solve(question, cancel=After(looks))).turns)
    assert (stopped.line, stopped.why) == ((whole := minotaurus.solve(question)).line, whole.why)


@pytest.mark.parametrize("roll", ["6", "minotaur", "wall"])
def test_the_first_of_equal_moves_in_a_ranking_is_the_natural_one(roll):
    question = Question(CLASSIC, "red", f"{roll} 3")
    ranking = prove_ranking(IterativeDeepening(question, Control()))
    natural = minotaurus.solve(Question(CLASSIC, "red", roll + " 6" * 12)).line[0].move
    assert {ranked.rank for ranked in ranking.moves} == {1}
    if roll == "6":
        assert Goal(question).steps_left(CLASSIC.play(roll, ranking.best.move).state) == 44
    else:
        assert ranking.best.move == natural
