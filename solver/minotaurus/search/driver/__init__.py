"""Drives the prover: deepens turn by turn, tries restricted games, and shares the work between two cores."""
