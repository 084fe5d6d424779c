"""Play mode: a game between people and bots on the open labyrinth."""
