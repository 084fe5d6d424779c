"""Mazes in pictures. `reader` has the steps in order. It needs numpy, Pillow and OpenCV, so it is imported late."""
