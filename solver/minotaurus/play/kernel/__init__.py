"""The game loop and the bots, in the part of Python that Numba compiles. The same source also runs as it is.

Every function takes the one block of memory that `memory.Game` lays out, allocates nothing and raises nothing.
`play.compiling` reads the annotations as signatures, and compiles again whenever a file in this folder changes.
"""
