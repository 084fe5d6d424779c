"""Entrants for the `contest` in which a lively labyrinth is found.

Games are decided near home. The lead changes most often where the court has a wall with eight doors, each as wide as a
grey wall: shutting one holds a hero up, but not for long. It changes oftener still, in shorter games, with no spare
walls: each wall that is put down then opens somebody's way. So that is how a new entrant starts.
"""

import math
from dataclasses import replace
from random import Random

from minotaurus.board.bitboard import bitboard
from minotaurus.board.layout import BASEPLATE_SIDE, GREEN, HEDGE, Layout
from minotaurus.board.spaces import Space
from minotaurus.design.contest import Contest
from minotaurus.design.courts import court_wall
from minotaurus.design.fairness import judge
from minotaurus.design.finalist import Target
from minotaurus.design.generator.choosing import of_length, opening_of
from minotaurus.design.generator.growing import grow
from minotaurus.design.generator.requirements import Requirements
from minotaurus.design.generator.result import Generated
from minotaurus.design.generator.site import choose_site, route_steps
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.design.symmetry import BOTH, images
from minotaurus.design.trials import raise_stop
from minotaurus.design.yardstick import classic_for
from minotaurus.errors import ConflictError
from minotaurus.game.position import Position
from minotaurus.work.control import Control

_CHANCE_OF_OTHER_SPARES = 0.1
_FEWEST_WALLS = 4


def lively_labyrinth(wanted: Requirements, random: Random, control: Control) -> Generated:
    """One that beats the classic, or else the best that was found."""
    if wanted.turns:
        first = next(of_length(wanted, random, control))
        wanted = replace(wanted, width=first.width, height=first.height)
        if route_steps(first)[0] > max(choose_site(wanted, control).steps) + 2:
            wanted = replace(wanted, route=route_steps(first)[0])
    else:
        first = grow(wanted, random, control)
    opening = opening_of(first, wanted)
    breeder = _Breeder(wanted, random, control)
    finalist = Contest(breeder.breed, _target(wanted, opening), random, control).run(opening)
    if control.cancelled or not finalist:
        raise_stop(control)
    assert finalist
    return Generated(finalist.layout, judge(finalist.tally), finalist, wanted.pace, control.stopped_by)


def _target(wanted: Requirements, opening: Position) -> Target:
    classic = classic_for(opening)
    if wanted.turns:
        limits = wanted.turns * (1 - LENGTH_MARGIN), wanted.turns * (1 + LENGTH_MARGIN)
    elif wanted.route or max(wanted.width, wanted.height) > BASEPLATE_SIDE:
        limits = 0, math.inf  # Whoever asks for a longer way asks for a longer game.
    else:
        limits = 0, classic.median_turns
    return Target("the classic", classic.qualities, *limits)


class _Breeder:
    """Grows labyrinths round a court wall, or plants a part of one anew."""

    def __init__(self, wanted: Requirements, random: Random, control: Control) -> None:
        self._site = choose_site(wanted, control)
        self._wanted = wanted
        self._random = random
        self._control = control

    def breed(self, parent: Layout | None) -> Position | None:
        """The opening of a new labyrinth; None if this try came to nothing."""
        site = self._site
        wanted = self._wanted
        if parent:
            wanted = replace(wanted, draft=self._partly_cleared(parent), symmetry=site.symmetry)
        elif site.symmetry == BOTH and wanted.corridor in (None, 2) and (wall := court_wall(site.layout, self._random)):
            wanted = replace(wanted, draft=site.layout.painted(dict.fromkeys(wall, HEDGE)), symmetry=BOTH)
        try:
            layout = grow(wanted, self._random, self._control)
        except ConflictError:
            return None
        if site.is_blank:
            has_spares = bool(parent and parent.spare_walls) != (self._random.random() < _CHANCE_OF_OTHER_SPARES)
            spares = site.layout.spare_walls if has_spares or len(layout.walls) < _FEWEST_WALLS else 0
            layout = replace(layout, spare_walls=spares)
        return opening_of(layout, wanted)

    def _partly_cleared(self, layout: Layout) -> Layout:
        """Without the new walls, and without the new hedges that come near one of them, and their images."""
        bare = self._site.layout
        board = bitboard(*layout.terrain)
        planted = board.hedges & ~board.mask(bare.spaces(HEDGE))
        # A piece that is one brick long is part of the court wall, and would not grow again.
        pieces = [board.spaces(piece) for piece in board.regions(planted, planted) if piece.bit_count() > 2]
        cleared: set[Space] = set()
        if pieces:
            middle = self._random.choice(self._random.choice(pieces))
            pieces.sort(key=lambda piece: min(math.dist(space, middle) for space in piece))
            pulled = [space for piece in pieces[: self._random.choice((2, 2, 3))] for space in piece]
            cleared = {image for space in pulled for image in images(space, layout, self._site.symmetry)}
        return replace(layout.painted({at: GREEN for at in cleared if bare[at] == GREEN}), walls=bare.walls)
