"""The game loop and the bots, in the part of Python that `native` compiles. The same source also runs as it is.

Its functions work in one block of memory, the game `g` that `memory` lays out. They allocate and raise nothing.
They are compiled again whenever a file in this folder changes.
"""
