"""Puzzles mode: the gallery, solving by hand, checking and sharing a puzzle, composing, and the book."""
