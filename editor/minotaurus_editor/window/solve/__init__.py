"""Solve mode: a question about the open position, and its answer on the board."""
