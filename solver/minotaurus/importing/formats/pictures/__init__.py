"""Mazes in pictures. `reader` has the steps in order. All of it needs numpy and Pillow, so it is imported late."""
