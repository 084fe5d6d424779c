"""Dialogs with something to choose or fill in."""
