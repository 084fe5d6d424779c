"""The shipped labyrinths and puzzles."""
