"""Machine code gives what its source gives, or raises."""

import inspect
import random
import sys
import threading

import pytest

from minotaurus_compiler import twins
from minotaurus_compiler.errors import MachineCodeError
from minotaurus_compiler.linking import link
from minotaurus_compiler.translating.translation import Translation
from tests.solver.compiler import samples
from tests.solver.compiler.samples import IN_MEMORY, IN_REGISTERS, Sample


@pytest.fixture(scope="module", params=[IN_REGISTERS, IN_MEMORY], ids=["registers", "memory"])
def code(request):
    functions = [it for name, it in vars(Sample).items() if inspect.isfunction(it) and name != "__init__"]
    return link(Translation(functions, request.param).compiled(), functions, request.param)


@pytest.fixture
def width(code):
    return code.size_class.wide


@pytest.fixture
def twin_of(code):
    return lambda sample, on_growth=lambda size: None: twins.Twin(sample, code, on_growth)


def fails_at(text, reason):
    """Expects an error that names the line of samples.py which holds the text."""
    (line,) = [number for number, it in enumerate(inspect.getsource(samples).splitlines(), 1) if text in it]
    return pytest.raises(MachineCodeError, match=rf"^tests\.solver\.compiler\.samples, line {line}, .*{reason}")


@pytest.fixture
def twin(twin_of):
    return twin_of(Sample())


@pytest.fixture
def both(twin):
    source = Sample()

    def call(name, *arguments):
        assert getattr(twin, name)(*arguments) == getattr(source, name)(*arguments), arguments

    return call


@pytest.fixture
def rng():
    return random.Random(1)


def some_row(rng):
    return [rng.randrange(-9, 10) for _ in range(rng.randrange(20))]


def test_masks_are_pythons_integers(both, rng, width):
    for count in [*range(0, width - 2, 64), *(rng.randrange(width - 2) for _ in range(300))]:
        room = width - 1 - count
        one = rng.choice([0, 1, 1 << room - 1, rng.getrandbits(room), 1 << rng.randrange(room)]) * rng.choice([1, -1])
        both("bits", one, rng.choice([one, rng.getrandbits(width - 1), -rng.getrandbits(300)]), count)
        both("changed_meanwhile", one)
        both("smeared", one >> 1, count)


def test_no_function_grows_its_stack_after_it_has_begun():
    """On Windows that takes a call, for which LLVM overwrites a register that may be in use."""
    for function in Translation([Sample.bits], IN_REGISTERS).module.functions:
        later = {instruction.opname for block in function.blocks[1:] for instruction in block.instructions}
        assert "alloca" not in later, function.name


def test_no_bit_is_dropped_beyond_a_width(both, twin, width):
    for count in 1, 63, 64, 65, 200, width - 2:
        largest = (1 << width - 1 - count) - 1
        for fits in largest, -largest:
            both("shifted", fits, count)
        for too_large in largest + 1, -largest - 2, 1 << width - 2:
            with fails_at("return bits << count", "width"):
                twin.shifted(too_large, count)
    both("shifted", 0, 2**40)
    with fails_at("return bits << count", "width"):
        twin.shifted(1, 2**40)
    both("one_bit", width - 2)
    for count in width - 1, width + 20:
        with fails_at("bits: Wide = 1 << count", "width"):
            twin.one_bit(count)
    for fits in 2**255 - 1, -(2**255):
        both("narrowed", fits)
    for too_large in 2**255, -(2**255) - 1, 2**700:
        with pytest.raises(MachineCodeError, match="width"):
            twin.narrowed(too_large)


def test_floats_are_exact_or_fail(both, twin):
    both("floats", -(2**20), 2**31)
    for one, other in (2**53 + 1, 0), (2**30 + 1, 2**30 + 1):
        with pytest.raises(MachineCodeError, match="not exact"):
            twin.floats(one, other)


def test_nothing_is_read_before_it_is_set(both, twin):
    both("unset", True, False, True)
    with fails_at("return row[0]", "before it is set"):
        twin.unset(False, False, True)
    with fails_at("self.first = self.second", "before it is set"):
        twin.unset(True, True, True)
    with fails_at("row = Hasty(", "before it is set"):
        twin.unset(True, False, False)


def test_a_dictionary_may_not_grow_while_it_is_gone_through(both, twin):
    both("grown", 0)
    with fails_at("for key in table:", "changed size"):
        twin.grown(1)


def test_a_list_is_no_tuple_and_may_be_extended_by_itself(both):
    for row in [1, 2], (1, 2), []:
        both("rows_and_tuples", row)


def test_numbers_round_as_in_python_and_wrap_only_under_a_mask(both, twin, rng):
    for _ in range(300):
        both("numbers", rng.randrange(-(2**40), 2**40) >> rng.randrange(40), rng.randrange(1, 80))
    both("product", 2**30, -(2**31), 5)
    for too_large in (2**32, 2**32, 0), (2**30, 2**31, 0), (2**30, 2**30, 2**62):
        with fails_at("return (one * other << 2)", "64 bits"):
            twin.product(*too_large)
    with pytest.raises(MachineCodeError):
        twin.numbers(1, 0)
    with pytest.raises(OverflowError):
        twin.numbers(2**63, 1)


def test_lists(both, twin, rng):
    for _ in range(200):
        both("slices", some_row(rng), rng.randrange(-25, 25), rng.randrange(-25, 25))
    for index in range(-2, 2):
        both("item", [7, 8], index)
    for row, index in ([7], 1), ([7, 8, 9], 2), ([7, 8], -3), ([7, 8, 9], -3):
        with pytest.raises(MachineCodeError):
            twin.item(row, index)


def test_generators_and_the_order_of_evaluation(both, twin, rng):
    for limit in range(8):
        both("generators", limit, some_row(rng))
    for row in [], [0], [1]:
        both("order", row)
    with pytest.raises(MachineCodeError):
        twin.twice([1, 2])


def test_frozensets_and_texts(both):
    for face in "", "wall", "a face with a long name", "a face with a long nape", "é":
        both("in_order", frozenset([9, 16, 2]), face)


def test_a_dictionary_outlasts_the_calls_that_fill_it(both, rng):
    for _ in range(1000):
        both("put", rng.randrange(300), rng.choice(["wall", "3"]), rng.getrandbits(700))
        both("get", rng.randrange(300), "wall")
    both("values")


def test_an_object_is_the_same_one_before_and_after_it_is_stored(both):
    for number in range(20):
        both("keep", number, number % 4)
    both("kept")


def test_what_is_stored_again_takes_no_more_memory(twin_of, monkeypatch):
    monkeypatch.setattr(twins, "_FIRST_BLOCK", 0)
    once, often = [], []
    twin_of(Sample(), once.append).keep_often(9, 1)
    twin_of(Sample(), often.append).keep_often(9, 8)
    assert once == often != []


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
    monkeypatch.setattr(twins, "_FIRST_BLOCK", 0)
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
        assert twin.values() == source.values()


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


def test_an_instance_may_not_hide_a_constant_of_its_class(twin_of):
    sample = Sample()
    sample.counters.append(samples.Counter())
    sample.counters[0].stride = 2
    with pytest.raises(TypeError, match="must annotate stride"):
        twin_of(sample)


def test_other_threads_run_during_a_call(twin):
    """With so long a switch interval, the other thread gets the GIL only if the call lets go of it."""
    released, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: released.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    twin.spin(1)
    thread.start()
    sys.setswitchinterval(1000)
    try:
        released.set()
        assert any(twin.spin(10**7) and ran for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        thread.join()
