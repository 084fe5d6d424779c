"""Turns plain, annotated Python into machine code with LLVM. It knows nothing of the game.

The search and the engine are written once. They run as they are, and give the very same results when compiled.
docs/architecture.md lists the part of Python that is understood; anything else is refused when compiling.
"""
