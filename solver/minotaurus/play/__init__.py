"""Bots, whole games between them, and what many games say about a labyrinth."""
