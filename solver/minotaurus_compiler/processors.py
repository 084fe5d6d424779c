"""The processor for which machine code is made, and the families of processors for which it can come ready made."""

import os
from functools import cache
from typing import NamedTuple

FAMILY_VARIABLE = "MINOTAURUS_PROCESSOR"
"""Names one of `families()`. Code is then made for that whole family, and no other code is used."""

_SINCE_2009 = {"cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3"}
_SINCE_2013 = _SINCE_2009 | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_X86_FAMILIES = {"x86-64-v3": _SINCE_2013, "x86-64-v2": _SINCE_2009}
"""What each needs, the fastest first. Celerons and Pentiums without AVX2 were sold until about 2021."""


class Processor(NamedTuple):
    """A processor or a family of them, in LLVM's words."""

    name: str
    features: str = ""
    """Such as "+avx2,-avx512f". A family's name says it all."""


def processor() -> Processor:
    """The one to compile for: this computer's own, unless the environment names a family."""
    if family := os.environ.get(FAMILY_VARIABLE):
        return Processor(family)
    return _own_processor()


def processors_that_serve() -> list[Processor]:
    """Those whose code may be used here, the best first."""
    if os.environ.get(FAMILY_VARIABLE):
        return [processor()]
    return [processor(), *map(Processor, families())]


def families() -> list[str]:
    """The names of the families whose code this computer can run, the fastest first."""
    if architecture() != "x86_64":
        return ["generic"]
    features = _own_processor().features.split(",")
    present = {feature.removeprefix("+") for feature in features if feature.startswith("+")}
    return [name for name, needed in _X86_FAMILIES.items() if needed <= present]


def architecture() -> str:
    """That of this process, such as "x86_64". It is not the computer's if Windows on Arm emulates the process."""
    from llvmlite import binding as llvm

    return str(llvm.get_process_triple().partition("-")[0])


@cache
def _own_processor() -> Processor:
    from llvmlite import binding as llvm

    try:
        return Processor(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    except RuntimeError:
        return Processor("generic")
