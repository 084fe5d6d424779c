"""Proofs only: whether a team meets its goal, in how few turns, and with what chance.

`prover/` is the search, `zones/` its shortcuts, `driver/` runs it, and `plan/` bounds a race with CP-SAT. The modules
beside them are the words that all four share.
"""
