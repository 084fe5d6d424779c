"""Turns plain, annotated Python into machine code with LLVM. It knows nothing of the program that uses it.

Its promise is Python's result, or an error that names the line. docs/compiler.md describes the part of Python that it
understands. A user of the package needs three modules:

    marks       what source says to the compiler, such as the width of a mask
    program     declares what to compile, has it compiled once, loads it and makes twins
    errors      the refusal when compiling, and the failure when running

Behind those, `build` is the compiler's own process, `caching` keeps its files, and `translating` is the compiler
proper. `twins`, `copying` and `stacks` call machine code, and `kinds` tells both sides how values lie in memory.
"""
