"""Playtest mode: what many games between bots say about the open labyrinth."""
