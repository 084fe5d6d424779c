"""Panels and forms beside the board."""
