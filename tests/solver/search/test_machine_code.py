"""The prover as machine code does what its source does, position for position."""

import gc
import math
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import minotaurus
from benchmarks.endgames import gamble
from minotaurus.game.position import Position
from minotaurus.search.driver import compiling, running as runner
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.search.driver.exact_chances import OddsSearch
from minotaurus.search.prover.prover import Prover
from minotaurus.search.prover.restricted_game import RestrictedGame
from minotaurus.work import parallel
from minotaurus.work.control import Control
from tests.solver.search.trials import question_for
from tests.solver.search.zone_checks import running

GAMES = Path(__file__).parents[3] / "benchmarks" / "whole_games"


def whole_game(name):
    return minotaurus.load(GAMES / f"whole-{name}.toml").question()


def work_on(question, turns, compiled, positions):
    control = Control()
    search = IterativeDeepening(question, control).search(turns)
    search.position_limit, bound = positions, None
    with running(compiled), control.until_stopped(), suppress(OutOfEffort):
        bound = search.decide(0, search.horizon.root, (search.horizon.certain[0] + 1) // 2)
    assert isinstance(search.runner.prover, Prover) != compiled
    return bound, control.positions, list(search.runner.prover.findings(10 * positions))


@pytest.mark.parametrize(("name", "turns"), [("lucky-09", 12), ("four-middle-01", 8), ("capture-06", 7)])
def test_a_whole_game_gives_the_same_zones(name, turns):
    in_source, compiled = (work_on(whole_game(name), turns, compiled, 900) for compiled in (False, True))
    assert in_source == compiled and len(compiled[2]) > 500


@pytest.mark.parametrize("unknown_share", [0, 0.6])
def test_small_boards_under_all_rules_give_the_same_zones(unknown_share):
    zones = 0
    for seed in range(80):
        question = question_for(seed, "best" if seed % 3 else "helping", "roomy", unknown_share)
        in_source, compiled = (work_on(question, question.turns, compiled, 150) for compiled in (False, True))
        assert in_source == compiled, seed
        zones += len(compiled[2])
    assert zones > 500


def test_an_answer_is_the_same_whenever_machine_code_takes_over():
    def answer():
        return minotaurus.solve(whole_game("lucky-01"), time_limit=None).to_json() | {"seconds": 0}

    with running(compiled=False):
        in_source = answer()
    assert answer() == in_source


def test_machine_code_that_is_ready_late_takes_over_what_the_source_has_proved():
    deepening = on_two_cores(whole_game("lucky-08"))
    search = deepening.search(12)
    search.position_limit = 2500
    with running(compiled=False), pytest.raises(OutOfEffort):
        deepening.succeeds(12)
    first, search.position_limit = search.runner.prover.findings(5), math.inf
    assert not deepening.succeeds(12) and not isinstance(search.runner.prover, Prover)
    assert set(first) <= set(search.runner.prover.findings(50_000))


def test_at_the_memory_cap_it_keeps_the_best_of_its_table_and_goes_on(monkeypatch):
    monkeypatch.setattr(compiling, "_LEAST_BYTES", 0)
    deepening = IterativeDeepening(whole_game("lucky-08"), Control(), memory_limit=8)
    with deepening.control.until_stopped():
        assert not deepening.succeeds(12)
    assert deepening.memory.times_emptied and not isinstance(deepening.search(12).runner.prover, Prover)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory as Linux gives it")
def test_the_whole_process_keeps_to_the_memory_limit_and_its_allowance():
    script = """if True:
        import threading, minotaurus
        from benchmarks.memory import peak_megabytes
        enough = threading.Event()
        game = minotaurus.load("benchmarks/whole_games/whole-two-opening-01.toml")
        def watch(progress):
            if progress.positions > 150_000:  # Without a limit these take about 400 MB.
                enough.set()
        minotaurus.solve(game, time_limit=None, progress=watch, cancel=enough, memory_limit=64)
        print(peak_megabytes())
    """
    finished = subprocess.run([sys.executable, "-c", script], cwd=GAMES.parents[1], capture_output=True, check=True)
    assert float(finished.stdout) < 64 + 200


def test_its_memory_goes_with_the_search():
    deepening = IterativeDeepening(whole_game("lucky-01"), Control())
    gc.disable()
    try:
        deepening.succeeds(9)
        twin = weakref.ref(deepening.search(9).runner.prover)
        del deepening
        assert twin() is None
    finally:
        gc.enable()


def test_what_a_progress_function_raises_comes_through():
    def complain(progress):
        if progress.positions > 1000:
            raise LookupError

    with pytest.raises(LookupError):
        minotaurus.solve(whole_game("two-opening-01"), progress=complain)


def test_a_chance_that_is_too_fine_for_it_stays_in_source():
    question = minotaurus.Question(minotaurus.load("classic").position(players=["red", "yellow"]), "red", "? " * 12)
    deepening = IterativeDeepening(question, Control(0.2))
    with running(compiled=True), deepening.control.until_stopped():
        search = deepening.search(question.turns)
        search.decide(0, search.horizon.root)
    assert isinstance(search.runner.prover, Prover)


def in_the_far_corner(question, width, height):
    """The same question on a larger board, where it takes the highest bits of the masks."""
    position = question.position
    rows = position.layout.rows
    grid = ["#" * width] * (height - len(rows)) + [row.rjust(width, "#") for row in rows]
    start = Position.opening(minotaurus.Layout(grid), position.rules, position.players)
    return minotaurus.Question(start, question.team, question.rolls)


@pytest.mark.parametrize(("width", "height"), [(32, 32), (33, 32), (64, 64), (128, 32), (128, 128)])
def test_every_size_of_board_gives_the_same_zones(machine_code_of_all_sizes, width, height):
    quick = minotaurus.load("quick").position(players=["red", "blue"])
    rolls = {"red": "6 wall 6 5 minotaur 6 6 4 6", "blue": "wall minotaur 4 wall 6 wall 3 minotaur"}
    question = in_the_far_corner(minotaurus.Question(quick, "red", rolls), width, height)
    in_source, compiled = (work_on(question, question.turns, compiled, 300) for compiled in (False, True))
    assert in_source == compiled and len(compiled[2]) > 100


def test_on_a_thread_with_a_small_stack_the_source_answers():
    script = f"""
import threading, minotaurus
def solve():
    print(minotaurus.solve(minotaurus.load({str(GAMES / "whole-lucky-01.toml")!r}), time_limit=None).turns)
for size in 128, 8192, 128:
    threading.stack_size(size * 1024)
    thread = threading.Thread(target=solve)
    thread.start()
    thread.join()
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=300)
    assert (finished.stdout.split(), finished.stderr) == (["10"] * 3, "")


@pytest.fixture
def sharing_at_once(monkeypatch):
    monkeypatch.setattr(runner, "_POSITIONS_BEFORE_SHARING", 0)
    monkeypatch.setattr(runner, "_EFFORT_WORTH_SHARING", 0)
    monkeypatch.setattr(parallel, "core_count", lambda: 2)


def on_two_cores(question, **limits):
    control = Control()
    control.may_use_two_cores = True
    return IterativeDeepening(question, control, **limits)


@pytest.mark.parametrize(("name", "turns"), [("lucky-01", 10), ("lucky-02", 12), ("four-middle-01", None)])
def test_two_cores_give_the_turns_that_one_does(sharing_at_once, name, turns):
    def partner_has_helped():
        deepening = on_two_cores(whole_game(name))
        assert deepening.fewest_turns() == turns
        partners = [search.runner._partner for search in deepening.searches.values()]
        return any(partner and partner.findings(1) for partner in partners)

    assert IterativeDeepening(whole_game(name), Control()).fewest_turns() == turns
    # On a busy machine, a short search can be over before its second thread has had a turn.
    assert any(partner_has_helped() for _ in range(10))


def test_two_cores_give_the_chances_that_one_does(sharing_at_once):
    for question in (gamble(seed, 3, defended=True) for seed in range(4)):
        alone, shared = OddsSearch(IterativeDeepening(question, Control())), OddsSearch(on_two_cores(question))
        alone.run(), shared.run()
        assert alone.by_turns == shared.by_turns and alone.by_turns[-1].exact is not None


def test_two_cores_go_on_at_the_memory_cap(sharing_at_once, monkeypatch):
    monkeypatch.setattr(compiling, "_LEAST_BYTES", 0)
    deepening = on_two_cores(whole_game("lucky-08"), memory_limit=12)
    assert not deepening.succeeds(12) and deepening.memory.times_emptied


def test_a_stop_ends_the_second_thread_too(sharing_at_once):
    threads = threading.active_count()
    answer = minotaurus.solve(whole_game("two-opening-04"), time_limit=0.5)
    assert (answer.stopped_by, threading.active_count()) == ("time_limit", threads)


def test_ctrl_c_as_the_second_thread_starts_ends_it_too(sharing_at_once, monkeypatch):
    submit, partners = ThreadPoolExecutor.submit, []

    def interrupted(pool, work):
        partners.append(submit(pool, work))
        raise KeyboardInterrupt

    deepening = on_two_cores(whole_game("two-opening-04"))
    search, root, effort = deepening.search(18), deepening.question.position.state, 50_000
    monkeypatch.setattr(ThreadPoolExecutor, "submit", interrupted)
    with running(compiled=True), pytest.raises(KeyboardInterrupt):
        search.runner.run(lambda prover: (prover.decide(0, root, 1, None), None), RestrictedGame(), None, effort)
    assert partners[0].result() is None and search.runner._partners_watchdog.positions < effort


def test_composing_keeps_to_one_core(sharing_at_once, monkeypatch):
    monkeypatch.delattr(runner.Runner, "_run_both")
    assert minotaurus.compose(minotaurus.load("classic"), turns=3, count=1, seed=1, workers=1)
