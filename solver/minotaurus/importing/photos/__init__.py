"""Reading photographs, with OpenCV. It is slow to import, so nothing imports these modules before it has a picture.

`reader` decides what a picture shows. A built board is read by `built`: `camera` finds where the picture was taken
from, `colours` says which plastic each pixel could be, and `bricks` and `pieces` put things into a `scene` until that
looks like the picture. `freehand` reads a drawing, and `sheet` one that was made on the printed sheet. `views` has the
geometry that they share.
"""
