"""`Answer.reply` plays by the proof, whatever the other side does and however little time it is given."""

import gc
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from threading import Event
from unittest.mock import patch

import pytest

import minotaurus
from minotaurus import IllegalMoveError, InputError, Question
from minotaurus.explain.captures import decisive_capture
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.exact import Search
from tests.solver.questions.test_answers import CLASSIC, lanes
from tests.solver.questions.test_cases import question_of
from tests.solver.questions.test_stopping import ENDLESS
from tests.solver.search.brute_force import BruteForce, TooBig
from tests.solver.search.trials import BOARDS, question_for

NO_TIME = 1e-9
WALLS = question_of("classic-duel-walls-02.toml")


def play(answer, rng, blunders=0.0, **limit):
    """One game, with each reply held against the brute force. The side without the proof plays at random."""
    question, position, moves, seen = answer.question, answer.question.position, [], Counter()
    brutes = {turns: BruteForce(question, turns, 3000) for turns in range(1, question.turns + 1)}
    for ply, (team, roll) in enumerate(question.schedule):
        position = position.with_state(position.state, team)
        state, attacking = position.state, brutes[1].attacks(team)
        left = {turns: brute for turns, brute in brutes.items() if ply < len(brute.schedule)}
        fewest = next((turns for turns, brute in left.items() if brute.value(ply, state)), None)
        move, has_proof = rng.choice(position.legal_moves(roll)), attacking == bool(answer.turns)
        if (has_proof or not limit) and (turn := answer.reply(*moves, **limit)):
            assert turn == position.turn(roll, turn.move)
            action = position.action_of(roll, turn.move)
            then = next((turns for turns, brute in left.items() if brute.after(ply, state, roll, action)), None)
            assert (then or 99) <= answer.turns if limit and answer.turns else then == fewest
            move = turn.move if has_proof and rng.random() >= blunders else move
            seen[answer.verdict, attacking] += 1
        elif has_proof or not limit:
            rest = answer.after(*moves)
            assert not (rest.line or rest.refutation)
        moves.append(move)
        captured = decisive_capture(question, position, position.turn(roll, move))
        position = position.play(roll, move)
        if position.winner or captured:
            assert answer.reply(*moves) is None
            break
    return seen


@patch.object(proved_lines, "_POSITIONS_FOR_A_COSTLIER_CAPTURE", 300)
def play_many(kind, seeds, copy=lambda answer: answer, **how):
    seen = Counter()
    for seed, board in ((seed, board) for seed in range(seeds) for board in BOARDS):
        answer = copy(minotaurus.solve(question_for(seed, kind, board)))
        with suppress(TooBig):
            for game in range(2):
                seen += play(answer, random.Random(game), **how)
    return seen


@pytest.mark.parametrize("kind", ["best", "alone", "helping"])
def test_a_reply_is_the_quickest_win_or_the_longest_defence_even_after_a_blunder(kind):
    seen = play_many(kind, 40 if kind == "best" else 10, blunders=0.3)
    assert len(seen) == (4 if kind == "best" else 1)


@pytest.mark.parametrize("copy", [lambda answer: answer, lambda answer: pickle.loads(pickle.dumps(answer))])
def test_a_proof_has_its_reply_when_there_is_no_time(copy):
    assert set(play_many("best", 40, copy, time_limit=NO_TIME)) == {("yes", True), ("no", False)}


def defences(answer, every):
    rest = answer.question.after(first := answer.line[0].move)
    return [(first, move) for move in rest.next_position.legal_moves(rest.schedule[0][1])[::every]]


def test_a_reply_is_the_natural_move():
    answer = minotaurus.solve(WALLS)
    games = defences(answer, 600)
    assert [answer.reply(*moves) for moves in games] == [answer.after(*moves).line[0] for moves in games]


def test_a_plan_s_line_is_followed_without_a_search():
    answer = minotaurus.solve(Question(CLASSIC, "red", "6 5 wall 4 6 6 3 5 6 6 5 4 6"))
    moves = [turn.move for turn in answer.line]
    assert [answer.reply(*moves[:ply], time_limit=NO_TIME) for ply in range(12)] == [*answer.line, None]


def test_replies_make_no_new_searches_even_after_an_illegal_move(monkeypatch):
    answer = minotaurus.solve(WALLS)
    monkeypatch.setattr(Search, "__init__", None)
    with pytest.raises(IllegalMoveError):
        answer.reply("A1-A2")
    assert all(answer.reply(*moves) for moves in defences(answer, 600))


def test_a_reply_does_not_heed_the_cancel_or_tell_the_progress_of_the_solve():
    cancel, reports = Event(), []
    answer = minotaurus.solve(WALLS, cancel=cancel, progress=reports.append)
    cancel.set()
    reports.clear()
    moves = defences(answer, 600)[1]
    assert answer.reply(*moves) == answer.after(*moves).line[0] and not reports


def test_without_a_proof_a_reply_keeps_to_its_time():
    assert minotaurus.solve(ENDLESS, time_limit=0.05).reply(time_limit=0.05) is None


def test_a_capture_that_is_made_proves_nothing_about_the_next():
    position = replace(lanes(), heroes={"red": ("start",) * 3, "blue": ("F4", "D4", "start")})
    hunt = minotaurus.solve(Question(position, "red", {"red": "minotaur minotaur", "blue": "1"}, goal="capture"))
    made = hunt.after("temple-F4")
    assert made.turns == 0 and made.reply("D4-E4").move == made.after("D4-E4").line[0].move


def test_moves_past_the_end_and_bad_limits_are_refused():
    hunt = minotaurus.solve(Question(lanes(blue="F4"), "red", "minotaur 3", goal="capture"))
    with pytest.raises(IllegalMoveError, match="play is over"):
        hunt.reply(hunt.line[0].move, "start-D1")
    with pytest.raises(InputError, match="no rolls left"):
        minotaurus.solve(Question(lanes(), "red", "3")).reply("start-D1", "D1-G1")
    with pytest.raises(InputError, match="more than 0"):
        hunt.reply(time_limit=0)


def test_threads_may_share_an_answer():
    answer = minotaurus.solve(WALLS)
    games = defences(answer, 300)
    with ThreadPoolExecutor(4) as pool:
        turns = list(pool.map(lambda moves: answer.reply(*moves), games))
    assert all(answer.after(*moves, turn.move).turns in (0, 1) for moves, turn in zip(games, turns, strict=True))


def test_only_the_latest_answer_keeps_its_searches():
    def searched():
        gc.collect()
        return {id(it.horizon.root) for it in gc.get_objects() if type(it) is Search}

    before = searched()
    answers = [minotaurus.solve(question_of(f"classic-duel-walls-0{number}.toml")) for number in (1, 2, 2, 1)]
    sizes = [len(pickle.dumps(answer)) for answer in answers]
    for answer in answers:
        assert answer.reply(*defences(answer, 600)[1])
        assert pickle.loads(pickle.dumps(answer)) == answer == replace(answer)
    assert len(searched() - before) == 1 and max(sizes) < 20_000
    del answers, answer
    assert not searched() - before
