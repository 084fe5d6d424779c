"""Runs generated programs as source and as machine code. `python -m tests.solver.compiler.generated 200` runs many."""

import importlib.util
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from minotaurus_compiler.errors import MachineCodeError, Reason, Untranslatable
from minotaurus_compiler.linking import link
from minotaurus_compiler.translating.translation import Translation
from minotaurus_compiler.twins import Twin
from tests.solver.compiler.generator import program
from tests.solver.compiler.samples import IN_MEMORY, IN_REGISTERS

ENTRIES = 4
LIMITS = Reason.OVERFLOW, Reason.WIDTH, Reason.FLOAT, Reason.DIVISOR, Reason.SECOND_USE, Reason.SELF_STORE
"""The reasons for which machine code may fail where Python has a result."""
PYTHONS_ERRORS = (ArithmeticError, LookupError, ValueError, RuntimeError, NameError, StopIteration)


def _imported(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    sys.modules[path.stem] = module
    spec.loader.exec_module(module)
    return module


def _outcome(machine, entry, arguments, errors):
    try:
        return getattr(machine, entry)(*arguments), machine.numbers(), machine.objects()
    except errors as error:
        return error


def compare(seed, folder, runs=60):
    """Counts how the calls of one program came out. Odd seeds have masks that are too wide for registers."""
    path = Path(folder, f"generated_{seed}.py")
    path.write_text(program(seed, ENTRIES))
    machine = _imported(path).Machine
    size_class = IN_MEMORY if seed % 2 else IN_REGISTERS
    names = [f"entry_{number}" for number in range(ENTRIES)]
    functions = [getattr(machine, name) for name in [*names, "numbers", "objects"]]
    code = link(Translation(functions, size_class).compiled(), functions, size_class)
    rng = random.Random(seed)
    counts = Counter()
    for _ in range(runs):
        source = machine()
        twin = Twin(machine(), code, lambda size: None)
        for entry in rng.choices(names, k=4):
            bits = rng.getrandbits(rng.choice([8, 200, size_class.wide - 300])) * rng.choice([1, 1, -1])
            arguments = rng.randrange(-9, 10), rng.randrange(-3, 70), bits
            where = f"seed {seed}, {entry}{arguments}"
            got = _outcome(twin, entry, arguments, MachineCodeError)
            if not isinstance(got, MachineCodeError):
                expected = _outcome(source, entry, arguments, PYTHONS_ERRORS)
                assert got == expected, f"{where}: {got!r} where Python has {expected!r}"
                counts["the same result"] += 1
                continue
            assert str(got).startswith(f"{path.stem}, line "), f"{where}: {got}"
            if any(reason.value in str(got) for reason in LIMITS):
                # The source is not run, as its numbers may grow until they fill the memory.
                counts[str(got).partition(": ")[2]] += 1
            else:
                assert isinstance(_outcome(source, entry, arguments, PYTHONS_ERRORS), Exception), f"{where}: {got}"
                counts["both failed"] += 1
            break
    return counts


def main(count, first_seed=100):
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first_seed, first_seed + count):
            try:
                total += compare(seed, folder)
            except Untranslatable:
                total["programs refused"] += 1
    print(*(f"{count:8,} {outcome}" for outcome, count in total.most_common()), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
