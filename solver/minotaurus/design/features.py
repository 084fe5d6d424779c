"""Putting secret passages and shelters into a design, moving them and taking them out, each with its images."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.layout import GREEN, Layout, terrain_name
from minotaurus.board.spaces import Passage, Space
from minotaurus.design.symmetry import NO_SYMMETRY, images, mirrors
from minotaurus.errors import IllegalMoveError


def passage_at(layout: Layout, space: Space) -> Passage | None:
    """The passage that has a mouth on this space, if any."""
    return min((passage for passage in layout.passages if space in passage), default=None)


def features_in_words(layout: Layout, space: Space) -> str:
    """What is on a space, in words such as "a hedge", or "a shelter; passage to K12"."""
    features = ["a shelter"] if space in layout.shelters else []
    if passage := passage_at(layout, space):
        features += [f"passage to {mouth}" for mouth in passage if mouth != space]
    return "; ".join(features) or terrain_name(layout[space])


def check_mouth(layout: Layout, space: Space) -> None:
    """Raises `IllegalMoveError` with the reason if no new passage can begin here."""
    _check_green(layout, space, "a passage's mouth")
    if passage_at(layout, space):
        raise IllegalMoveError(f"{space} is already the mouth of a passage")


def add_passage(layout: Layout, one: Space, other: Space, symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout with a new passage, and those of its images that fit. Raises `IllegalMoveError` with the reason."""
    layout = _with_passage(layout, one, other)
    for mirror in mirrors(layout, symmetry)[1:]:
        with suppress(IllegalMoveError):
            layout = _with_passage(layout, mirror(one), mirror(other))
    return layout


def move_mouth(layout: Layout, mouth: Space, landing: Space, symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout with one mouth of a passage moved. Raises `IllegalMoveError` with the reason.

    The same mouth of each of the passage's images follows, if they all fit.
    """
    moved = passage_at(layout, mouth)
    landings = {
        mirror(mouth): mirror(landing)
        for mirror in reversed(mirrors(layout, symmetry))
        if moved and Passage.between(*map(mirror, moved)) in layout.passages
    }
    with suppress(IllegalMoveError):
        return _with_mouths_moved(layout, landings)
    return _with_mouths_moved(layout, {mouth: landing})


def remove_passage(layout: Layout, passage: Passage, symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout without a passage and its images."""
    gone = {Passage.between(*map(mirror, passage)) for mirror in mirrors(layout, symmetry)}
    return replace(layout, passages=layout.passages - gone)


def check_shelter(layout: Layout, space: Space) -> None:
    """Raises `IllegalMoveError` with the reason if no shelter can be here."""
    _check_green(layout, space, "a shelter")
    if any(space in wall for wall in layout.walls):
        raise IllegalMoveError(f"no wall may cover a shelter, and one stands on {space}")


def add_shelters(layout: Layout, spaces: Iterable[Space], symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout with shelters on these spaces and their images, wherever one can be."""
    shelters = set(layout.shelters)
    for image in {image for space in spaces for image in images(space, layout, symmetry)} - shelters:
        with suppress(IllegalMoveError):
            check_shelter(layout, image)
            shelters.add(image)
    return replace(layout, shelters=frozenset(shelters))


def remove_shelters(layout: Layout, spaces: Iterable[Space], symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout without the shelters on these spaces and their images.

    Any that a file has put beyond the grid go too, since they cannot be pointed at.
    """
    gone = {image for space in spaces for image in images(space, layout, symmetry)}
    return replace(layout, shelters=frozenset(space for space in layout.shelters - gone if space in layout))


def with_images(layout: Layout, symmetry: str) -> Layout:
    """The layout with the images of its passages and shelters, as far as they fit."""
    for passage in sorted(layout.passages):
        with suppress(IllegalMoveError):
            layout = add_passage(remove_passage(layout, passage), *passage, symmetry)
    return add_shelters(layout, layout.shelters, symmetry)


def _check_green(layout: Layout, space: Space, name: str) -> None:
    if space not in layout:
        raise IllegalMoveError("that is off the board")
    if layout[space] != GREEN:
        raise IllegalMoveError(f"{name} must be on green, and {space} is {terrain_name(layout[space])}")


def _with_passage(layout: Layout, one: Space, other: Space) -> Layout:
    for mouth in one, other:
        check_mouth(layout, mouth)
    if other in (one, *one.neighbours()):
        raise IllegalMoveError("a passage joins two spaces that share no side")
    return replace(layout, passages=layout.passages | {Passage.between(one, other)})


def _with_mouths_moved(layout: Layout, landings: dict[Space, Space]) -> Layout:
    lifted = [passage for passage in layout.passages if landings.keys() & set(passage)]
    layout = replace(layout, passages=layout.passages.difference(lifted))
    for one, other in lifted:
        layout = _with_passage(layout, landings.get(one, one), landings.get(other, other))
    return layout
