"""A model of the board, made of boxes, that is compared with the photograph pixel by pixel.

A thing belongs in the scene if the scene is more like the photograph with it than without it. That one test allows
for the sides of bricks, which a slanted picture shows over other spaces, and for what is hidden behind what.
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

import numpy as np

from minotaurus.board.spaces import Space
from minotaurus.importing.photos.camera import BRICK, Camera
from minotaurus.importing.photos.colours import GREEN, Colours
from minotaurus.importing.photos.views import BOARD, MARGIN, PIXELS_A_SPACE, VIEW_SIDE, Array

_SPACE_AREA = PIXELS_A_SPACE**2


class Box(NamedTuple):
    """An upright box of one plastic, in studs."""

    plastic: str
    left: float
    top: float
    right: float
    bottom: float
    foot: float
    head: float

    @classmethod
    def on(cls, space: Space, plastic: str, foot: float = 0, height: float = BRICK, width: float = 1) -> "Box":
        """A box that stands in the middle of a space."""
        x = space.column + 0.5
        y = space.row + 0.5
        return cls(plastic, x - width / 2, y - width / 2, x + width / 2, y + width / 2, foot, foot + height)


Thing = tuple[Box, ...]


def bricks(spaces: Iterable[Space], plastic: str, foot: float = 0) -> Thing:
    """Something one brick high that covers these spaces."""
    return tuple(Box.on(space, plastic, foot) for space in spaces)


class _Window(NamedTuple):
    """A rectangle of a view's pixels."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def pixels(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def shared_with(self, other: "_Window") -> "_Window | None":
        if other.top >= self.bottom or self.top >= other.bottom or other.left >= self.right or self.left >= other.right:
            return None
        top = max(self.top, other.top)
        left = max(self.left, other.left)
        return _Window(top, left, min(self.bottom, other.bottom), min(self.right, other.right))

    def within(self, outer: "_Window") -> tuple[slice, slice]:
        rows = slice(self.top - outer.top, self.bottom - outer.top)
        return rows, slice(self.left - outer.left, self.right - outer.left)


class _Layer(NamedTuple):
    """What the camera sees in a window: for each pixel, how far away it is and how unlike the photograph."""

    window: _Window
    distance: Array
    unlikeness: Array

    def cut(self, window: _Window) -> "_Layer":
        part = window.within(self.window)
        return _Layer(window, self.distance[part].copy(), self.unlikeness[part].copy())

    def add(self, other: "_Layer") -> None:
        if shared := self.window.shared_with(other.window):
            here = shared.within(self.window)
            there = shared.within(other.window)
            is_nearer = other.distance[there] < self.distance[here]
            np.copyto(self.distance[here], other.distance[there], where=is_nearer)
            np.copyto(self.unlikeness[here], other.unlikeness[there], where=is_nearer)


class Scene:
    """The baseplate and the things that have been put on it. Areas are measured in spaces."""

    def __init__(self, camera: Camera, colours: Colours) -> None:
        self.camera = camera
        self.colours = colours
        self._things: dict[Thing, _Layer] = {}
        self._layers: dict[Thing, _Layer] = {}
        self._is_on_board = np.zeros((VIEW_SIDE, VIEW_SIDE), np.float32)
        self._is_on_board[BOARD, BOARD] = 1
        distance = np.full((VIEW_SIDE, VIEW_SIDE), camera.distance_to(0), np.float32)
        whole = _Window(0, 0, VIEW_SIDE, VIEW_SIDE)
        self._plate = _Layer(whole, distance, colours.tops[GREEN] * self._is_on_board)
        self._seen = self._plate.cut(whole)
        places = ((np.arange(VIEW_SIDE) + 0.5) / PIXELS_A_SPACE - MARGIN).astype(np.float32)
        # The small addition keeps a ray that runs straight down from being divided by.
        self._rays_x = places - np.float32(camera.x) + np.float32(1e-5)
        self._rays_y = places - np.float32(camera.y) + np.float32(1e-5)

    def __contains__(self, thing: Thing) -> bool:
        return thing in self._things

    def copy(self) -> "Scene":
        """A scene in which something can be tried without changing this one."""
        other = copy(self)
        other._things = dict(self._things)
        other._seen = self._seen.cut(self._seen.window)
        return other

    def add(self, thing: Thing) -> None:
        """Put a thing in."""
        self._things[thing] = self._layer(thing)
        self._seen.add(self._things[thing])

    def remove(self, thing: Thing) -> None:
        """Take a thing out."""
        behind = self._without(thing)
        del self._things[thing]
        self._seen.distance[behind.window.pixels] = behind.distance
        self._seen.unlikeness[behind.window.pixels] = behind.unlikeness

    def gain(self, thing: Thing) -> float:
        """How much more of the photograph is explained with the thing than without it."""
        layer = self._layer(thing)
        rest = self._without(thing)
        shows = layer.distance < rest.distance
        return float((rest.unlikeness - layer.unlikeness)[shows].sum()) / _SPACE_AREA

    def fit(self, thing: Thing) -> float:
        """From 0 to 1: how like the photograph the part of the thing is that would be seen."""
        layer = self._layer(thing)
        shows = layer.distance < self._without(thing).distance
        return 1 - float(layer.unlikeness[shows].mean()) if shows.any() else 0

    @property
    def unexplained(self) -> Array:
        """For each pixel of the view, how unlike the photograph the scene is."""
        return self._seen.unlikeness

    def covered_by(self, things: Iterable[Thing]) -> Array:
        """The mask of the pixels at which any of these things of the scene is seen."""
        mask = np.zeros((VIEW_SIDE, VIEW_SIDE), bool)
        for thing in things:
            layer = self._things[thing]
            mask[layer.window.pixels] |= layer.distance <= self._seen.distance[layer.window.pixels]
        return mask

    def _without(self, thing: Thing) -> _Layer:
        window = self._layer(thing).window
        if thing not in self._things:
            return _Layer(window, self._seen.distance[window.pixels], self._seen.unlikeness[window.pixels])
        rest = self._plate.cut(window)
        left_out = self._things[thing]
        for layer in self._things.values():
            if layer is not left_out:
                rest.add(layer)
        return rest

    def _layer(self, thing: Thing) -> _Layer:
        if thing not in self._layers:
            window = self._window(thing)
            layer = self._box_layer(thing[0], window)
            for box in thing[1:]:
                layer.add(self._box_layer(box, window))
            self._layers[thing] = layer
        return self._layers[thing]

    def _window(self, thing: Thing) -> _Window:
        corners = [
            self.camera.seen_at(x, y, height)
            for box in thing
            for x, y in ((box.left, box.top), (box.right, box.bottom))
            for height in (box.foot, box.head)
        ]
        xs, ys = zip(*corners, strict=True)

        def pixel(place: float) -> int:
            return min(max(0, round((place + MARGIN) * PIXELS_A_SPACE)), VIEW_SIDE)

        return _Window(pixel(min(ys)), pixel(min(xs)), pixel(max(ys)), pixel(max(xs)))

    def _box_layer(self, box: Box, window: _Window) -> _Layer:
        """A ray is in the box from when it has passed three of its faces' planes until it passes a fourth."""
        camera = self.camera
        rays_x = self._rays_x[None, window.left : window.right]
        rays_y = self._rays_y[window.top : window.bottom, None]
        to_left = (box.left - camera.x) / rays_x
        to_right = (box.right - camera.x) / rays_x
        to_top = (box.top - camera.y) / rays_y
        to_bottom = (box.bottom - camera.y) / rays_y
        to_side = np.maximum(np.minimum(to_left, to_right), np.minimum(to_top, to_bottom))
        to_far_side = np.minimum(np.maximum(to_left, to_right), np.maximum(to_top, to_bottom))
        to_head = camera.distance_to(box.head)
        distance = np.maximum(to_side, to_head)
        distance[distance >= np.minimum(to_far_side, camera.distance_to(box.foot))] = np.inf
        top = self.colours.tops[box.plastic][window.pixels]
        side = self.colours.sides[box.plastic][window.pixels]
        return _Layer(window, distance, np.where(to_side <= to_head, top, side) * self._is_on_board[window.pixels])
