"""Machine code gives what its source gives, or raises."""

import ctypes
import inspect
import random
import threading

import pytest

from minotaurus_compiler import objects
from minotaurus_compiler.loading import link
from tests.solver.compiler import samples
from tests.solver.compiler.samples import Block, Sample

pytest.importorskip("llvmlite")


@pytest.fixture(scope="module")
def entries():
    from minotaurus_compiler.program import Program

    functions = [it for name, it in vars(Sample).items() if inspect.isfunction(it) and name != "__init__"]
    functions += [samples.stir, samples.wait]
    return link(Program(functions).object_file(), functions)


def tupled(value):
    return tuple(map(tupled, value)) if isinstance(value, list | tuple) else value


@pytest.fixture
def twin_of(entries):
    return lambda sample, on_growth=lambda size: None: objects.Twin(sample, entries, on_growth)


@pytest.fixture
def twin(twin_of):
    return twin_of(Sample())


@pytest.fixture
def both(twin):
    source = Sample()

    def call(name, *arguments):
        assert getattr(twin, name)(*arguments) == tupled(getattr(source, name)(*arguments)), arguments

    return call


@pytest.fixture
def rng():
    return random.Random(1)


def some_row(rng):
    return [rng.randrange(-9, 10) for _ in range(rng.randrange(20))]


def test_wide_bits_are_pythons_integers(both, rng):
    for count in [*range(0, 700, 64), *(rng.randrange(700) for _ in range(300))]:
        one = rng.choice([0, -1, 1 << 766 - count, rng.getrandbits(767 - count), -rng.getrandbits(767 - count)])
        both("bits", one, rng.choice([one, rng.getrandbits(767), -rng.getrandbits(300)]), count)


def test_numbers_round_as_in_python_and_wrap_only_under_a_mask(both, twin, rng):
    for _ in range(300):
        both("numbers", rng.randrange(-(2**40), 2**40) >> rng.randrange(40), rng.randrange(1, 80))
    both("product", 2**30, -(2**31), 5)
    for too_large in (2**32, 2**32, 0), (2**30, 2**31, 0), (2**30, 2**30, 2**62):
        with pytest.raises(RuntimeError, match=r"Sample\.product failed"):
            twin.product(*too_large)
    with pytest.raises(RuntimeError):
        twin.numbers(1, 0)
    with pytest.raises(OverflowError):
        twin.numbers(2**63, 1)


def test_lists(both, twin, rng):
    for _ in range(200):
        both("slices", some_row(rng), rng.randrange(-25, 25), rng.randrange(-25, 25))
    both("item", [7, 8], 1)
    for row, index in ([7], 1), ([7, 8, 9], 2), ([7, 8], -1):
        with pytest.raises(RuntimeError):
            twin.item(row, index)


def test_generators_and_the_order_of_evaluation(both, twin, rng):
    for limit in range(8):
        both("generators", limit, some_row(rng))
    for row in [], [0], [1]:
        both("order", row)
    with pytest.raises(RuntimeError):
        twin.twice([1, 2])


def test_frozensets_and_texts(both):
    for face in "", "wall", "a face with a long name", "a face with a long nape", "é":
        both("in_order", frozenset([9, 16, 2]), face)


def test_a_dictionary_outlasts_the_calls_that_fill_it(both, rng):
    for _ in range(1000):
        both("put", rng.randrange(300), rng.choice(["wall", "3"]), rng.getrandbits(700))
        both("get", rng.randrange(300), "wall")
    both("values")


def test_what_is_stored_twice_is_one_object_and_its_original_takes_no_change(both, twin):
    for number in range(20):
        both("keep", number, 0)
    both("kept")
    for mistake in 1, 2, 3:
        with pytest.raises(RuntimeError):
            twin.keep(0, mistake)


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError, LookupError])
def test_what_a_callback_raises_comes_through_and_the_twin_goes_on(twin_of, error):
    heard = []

    def report(number):
        heard.append(number)
        if len(heard) == 3:
            raise error

    twin = twin_of(Sample(report))
    with pytest.raises(error):
        twin.count_to(5)
    assert (twin.count_to(2), heard) == (1, [0, 1, 2, 0, 1])


def test_a_dictionary_is_whole_wherever_memory_runs_out(twin_of, monkeypatch):
    """Each allocation asks for a block, and each in turn is refused."""
    monkeypatch.setattr(objects, "_FIRST_BLOCK", 0)
    for allowed in range(40):
        left = iter(range(allowed, -1000, -1))

        def on_growth(size, left=left):
            if not next(left):
                raise MemoryError

        source, twin = Sample(), twin_of(Sample(), on_growth)
        with pytest.raises(MemoryError):
            for number in range(40):
                twin.put(number, "wall", number)
                source.put(number, "wall", number)
        for sample in source, twin:
            sample.put(99, "wall", 5)
        assert twin.values() == tuple(source.values())


def test_a_callback_may_call_the_twin(twin_of):
    """The outer call's list outgrows the first block of memory afterwards."""
    twin = twin_of(Sample(lambda number: twin.slices([1] * 50, 0, 50)))
    assert twin.count_to(2**20 + 1) == sum(range(2**20 + 1))


def test_recursion_stops_before_the_end_of_any_threads_stack(both, twin):
    def descend():
        with pytest.raises(RecursionError):
            twin.descend(10**9)
        outcomes.append(twin.descend(2))

    outcomes, thread = [], threading.Thread(target=descend)
    descend()
    thread.start()
    thread.join()
    assert outcomes == [2, 2]
    both("descend", 100)


def test_a_subclass_is_not_taken_for_its_class(twin_of):
    sample = Sample()
    sample.counters.append(type("Other", (samples.Counter,), {})())
    with pytest.raises(TypeError, match="takes a Counter"):
        twin_of(sample)


def test_c_structures(entries, rng):
    ours, pythons = Block(), Block()
    for number in [rng.randrange(-1000, 1000) for _ in range(100)]:
        assert objects.call_directly(samples.stir, entries[samples.stir], ours, number) == samples.stir(pythons, number)
        assert bytes(ours) == bytes(pythons)
    with pytest.raises(TypeError):
        objects.call_directly(samples.stir, entries[samples.stir], ctypes.c_int64(), 1)


def test_other_threads_run_during_a_direct_call_and_are_heard(entries):
    block = Block()
    threading.Timer(0.02, setattr, (block, "released", 1)).start()
    assert objects.call_directly(samples.wait, entries[samples.wait], block, 10**11)
