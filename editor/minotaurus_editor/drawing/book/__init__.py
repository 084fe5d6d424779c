"""A book of puzzles, with the solutions at the back."""
