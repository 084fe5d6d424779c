"""Keeping the user's work: opening, saving, autosave and recovery."""
