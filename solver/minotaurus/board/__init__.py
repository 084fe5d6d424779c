"""Spaces, the layout, and the graph of routes over it."""
