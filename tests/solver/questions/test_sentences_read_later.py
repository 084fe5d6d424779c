"""An easy answer works out its sentences when they are first read. Nobody can tell, except by the clock."""

import copy
import pickle
from dataclasses import replace
from threading import Event

import pytest

import minotaurus
from minotaurus.questions import solving
from minotaurus.questions.proving import Proof
from tests.solver.questions.test_cases import question_of
from tests.solver.questions.test_replies import WALLS, defences
from tests.solver.search.trials import question_for


def at_once(question):
    return minotaurus.solve(question, cancel=Event())


def with_why(answer):
    return replace(answer, seconds=0), answer.why


@pytest.fixture
def explained(monkeypatch):
    """The proofs that were asked why."""
    proofs, why = [], Proof.why
    monkeypatch.setattr(Proof, "why", lambda proof: proofs.append(proof) or why(proof))
    return proofs


def test_they_are_worked_out_once_and_only_if_read(explained):
    answer = minotaurus.solve(WALLS, time_limit=None)
    assert answer.summary and answer.reply(*defences(answer, 600)[1]) and not explained
    assert answer.why and answer.why and len(explained) == 1


def test_they_do_not_wait_if_a_cancel_or_the_time_limit_could_stop_them(explained, monkeypatch):
    at_once(WALLS)
    monkeypatch.setattr(solving, "_SHARE_OF_TIME_THAT_LEAVES_PLENTY", 0)
    minotaurus.solve(WALLS)
    assert len(explained) == 2


def test_they_are_the_same_at_once_after_replies_and_after_other_questions():
    questions = [question_of(f"classic-duel-0{number}.toml") for number in range(1, 7)]
    questions += [question_for(seed, "best", "roomy") for seed in range(16)]
    unread = [minotaurus.solve(question) for question in questions]
    for question, old in zip(questions, unread, strict=True):
        expected = with_why(at_once(question))
        assert with_why(minotaurus.solve(question)) == expected
        played = minotaurus.solve(question)
        for move in question.next_position.legal_moves(question.schedule[0][1])[:3]:
            played.reply(move)
        assert with_why(played) == with_why(old) == expected


@pytest.mark.parametrize("copied", [replace, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_has_them_whole(copied, explained):
    original = minotaurus.solve(WALLS)
    answer = copied(original)
    assert answer.why and answer.why == original.why and len(explained) == 1
    assert answer.why == at_once(WALLS).why


def test_a_pickle_brings_them_along(explained):
    pickled = pickle.dumps(minotaurus.solve(WALLS))
    assert len(explained) == 1 and pickle.loads(pickled).why and len(explained) == 1


def test_they_are_in_the_json_and_cannot_be_set():
    expected = at_once(WALLS)
    assert minotaurus.solve(WALLS).to_json()["why"] == expected.to_json()["why"]
    with pytest.raises(AttributeError):
        expected.why = ()


def test_ctrl_c_while_they_are_read_does_not_cut_them_short(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    answer = minotaurus.solve(WALLS, time_limit=None)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("minotaurus.explain.why.tell_key_move", interrupt)
        assert answer.why
    assert answer.why == at_once(WALLS).why
