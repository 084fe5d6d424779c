"""Little work is done after a stop, or before the first look at the clock. It is counted here, not timed."""

from dataclasses import replace
from pathlib import Path

import minotaurus
from minotaurus import Position, Question, Rules, advise, recap
from minotaurus.questions import advice, assessing
from minotaurus.search.driver import deepening
from minotaurus_editor.cli import files
from tests.solver.questions.test_advice import MIDDLE_GAME, SHORT_GAME
from tests.solver.questions.test_stopping import After


def calls_of(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or original(*arguments))
    return calls


def test_turns_after_a_certain_win_are_not_searched(monkeypatch):
    horizons = calls_of(monkeypatch, deepening, "Horizon")
    sixes = replace(minotaurus.load("classic"), rules=Rules(die=(6,) * 6)).position()
    odds = minotaurus.odds(Question(sixes, "red", "? " * 200))
    assert odds.chance == 1 and len(horizons) < 20


def test_stopped_advice_gives_reasons_only_while_there_is_time(monkeypatch):
    monkeypatch.setattr(advice, "_OVERTIME", 1e-9)
    reasons = calls_of(monkeypatch, advice, "reason")
    found = advise(MIDDLE_GAME, "minotaur", cancel=After(0))
    assert len(reasons) == len(found.moves) <= 2 and not found.every_move and found.moves[0].reason


def test_a_recap_does_not_check_the_moves_of_its_game_again(monkeypatch):
    SHORT_GAME.position()
    checks = calls_of(monkeypatch, Position, "action_of")
    stopped = recap(SHORT_GAME, cancel=After(0))
    assert not checks and len(stopped.turns) == len(SHORT_GAME.moves) and all(turn.sentence for turn in stopped.turns)


def test_opening_a_file_comes_out_of_a_command_s_time_limit(monkeypatch):
    class Clock:
        monotonic = iter([0, 2, 10, 20]).__next__

    left = []
    monkeypatch.setattr(files, "time", Clock)
    game = str(Path(__file__).parents[2] / "games" / "short-game.toml")
    files.for_each_file_within(
        5, [game, game], True, lambda _, seconds: left.append(seconds) or files.Result({}, print)
    )
    assert left == [3, 0.5]


def test_the_default_effort_shrinks_where_turns_are_slow(monkeypatch):
    usual = advise(MIDDLE_GAME, "minotaur", workers=1)
    monkeypatch.setattr(assessing, "slowness", lambda _: 45)
    slow = advise(MIDDLE_GAME, "minotaur", workers=1)
    assert 6 <= slow.playouts < usual.playouts / 10 and slow.stopped_by is None
    assert slow.moves[0].move == usual.moves[0].move
    assert slow.shares["red"].high - slow.shares["red"].low > usual.shares["red"].high - usual.shares["red"].low
