"""A design under repair, on bitboards: which spaces may change, and what a set of hedges has to leave open."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.bitboard import bitboard, bits, top_bit, union
from minotaurus.board.layout import GREEN, HEDGE
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.fairness import level_opening
from minotaurus.design.repairing.rule_changes import with_changes
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import BOTH, QUARTER_TURN, Mirror, mirrors
from minotaurus.files.project import Project
from minotaurus.game.position import Position

_NEARLY_SYMMETRIC = 0.8
"""The share of its hedges that must have their image for a drawing to count as symmetric."""


class Link(NamedTuple):
    """Two masks that some way has to join, such as a team's doorstep and its area, and the cells under walls."""

    source: int
    target: int
    walls: int

    @property
    def backwards(self) -> "Link":
        """The same link from its other end."""
        return Link(self.target, self.source, self.walls)


class Draft:
    """A design whose hedges are open to change.

    Everywhere in a repair, `hedges` is the mask of all the hedges that it would leave, the border included. Trying
    another such mask is far quicker than making a layout and an engine for it.
    """

    def __init__(self, project: Project, keep: Iterable[Space] = ()) -> None:
        position = project.start_position()
        layout = project.layout
        pieces = [at for places in (*position.heroes.values(), position.minotaurs) for at in places]
        pairs = (*layout.walls, *position.walls, *layout.passages)
        taken = {at for at in pieces if isinstance(at, Space)}.union(layout.shelters, *pairs)
        taken = {space for space in taken if space in layout}
        inside = set(Box(1, 1, layout.height - 2, layout.width - 2).spaces())
        free = inside.difference(keep)
        buried = [space for space in taken & free if layout[space] == HEDGE]
        self.project = replace(project, layout=layout.painted(dict.fromkeys(buried, GREEN)))
        """Without any hedge that stood on a piece, a wall, a mouth or a shelter. Every repair takes those out."""
        self.layout = self.project.layout
        self.board = board = bitboard(*self.layout.terrain)
        self.drawn = board.hedges
        """The hedges from which changes are counted."""
        self.inside = board.mask(inside)
        """All but the border."""
        self.changeable = board.mask(free - taken) & (board.green | board.hedges)
        self.routes = {team: self._route(team, layout.walls) for team in layout.teams if board.area[team]}
        """For each team on the board, its route with the walls of the design."""
        self._players = [team for team in position.players if team in self.routes]
        links = [*self.routes.values(), *(self._route(team, position.walls) for team in self._players)]
        # What no hedge is to blame for is left as it is: `check` says whether the design is valid with it.
        self._links = [link for link in dict.fromkeys(links) if self.joins(link, self.drawn & ~self.changeable)]

    def _route(self, team: str, walls: Iterable[Wall]) -> Link:
        """The engine's route for the team, but a hedge beside the block counts as doorstep, since it may go."""
        board = self.board
        doorstep = board.doorstep[team] | board.beside(board.mask(self.layout.block(team))) & board.hedges
        return Link(doorstep, board.area[team], board.mask(at for wall in walls for at in wall if at in self.layout))

    def with_hedges(self, hedges: int) -> Project:
        """The project with these hedges."""
        signs = dict.fromkeys(self.board.spaces(hedges & ~self.board.hedges), HEDGE)
        signs |= dict.fromkeys(self.board.spaces(self.board.hedges & ~hedges), GREEN)
        return replace(self.project, layout=self.layout.painted(signs))

    def opening(self, hedges: int, rule_changes: Sequence[str] = ()) -> Position:
        """The position from which these hedges are judged."""
        project = self.with_hedges(hedges)
        return level_opening(project.layout, with_changes(project.rules, rule_changes), project.setup.players)

    def redrawn(self, hedges: int, fixed: int) -> "Draft":
        """A draft with other hedges to count changes from, and with more cells that may not change."""
        other = copy(self)
        other.drawn = hedges
        other.changeable = self.changeable & ~fixed
        return other

    def changes(self, hedges: int) -> int:
        """How many spaces differ from the drawing."""
        return (hedges ^ self.drawn).bit_count()

    def ground(self, hedges: int, walls: int = 0) -> int:
        """The cells that a route may use among these hedges and walls."""
        return (self.board.walkable | self.board.hedges) & ~hedges & ~walls

    def reach(self, link: Link, hedges: int) -> int:
        """The cells that can be reached from the link's source."""
        ground = self.ground(hedges, link.walls)
        return self.board.flood(link.source & ground, ground)

    def joins(self, link: Link, hedges: int) -> bool:
        """Whether some way joins the link's ends."""
        return self.board.connects(link.source, link.target, self.ground(hedges, link.walls))

    def distances(self, source: int, hedges: int, walls: int) -> dict[int, int]:
        """The steps from the source to each cell that can be reached."""
        ground = self.ground(hedges, walls)
        rings = self.board.rings(source & ground, ground)
        return {cell: steps for steps, ring in enumerate(rings) for cell in bits(ring)}

    def closed(self, hedges: int) -> list[Link]:
        """The links that these hedges part, of those that a valid design needs. With none, the hedges are valid."""
        closed = [link for link in self._links if not self.joins(link, hedges)]
        if closed:
            return closed
        # An area in several parts: while too few of its spaces are within reach, one more has to be.
        engine = self.project.start_position().engine
        for team in self._players:
            seat = engine.players.index(team)
            link = self.routes[team]._replace(walls=0)
            reached = self.reach(link, hedges) & link.target
            one_hero_to_a_space = engine.tables.blocks_on[engine.heroes[seat][0]] & link.target
            if one_hero_to_a_space and reached.bit_count() < engine.heroes_needed[seat]:
                closed.append(link._replace(target=link.target & ~reached))
        return closed

    def lost_green(self, hedges: int) -> int:
        """The green that no team can reach."""
        return self._out_of_reach(hedges) & ~self.board.areas

    def pockets(self, hedges: int) -> Iterator[Link]:
        """A link from each patch of `lost_green` to the doorsteps."""
        doorsteps, _, walls = self._from_all_doorsteps
        lost = self._out_of_reach(hedges)
        green = lost & ~self.board.areas
        for pocket in self.board.regions(green, lost):
            yield Link(pocket & green, doorsteps, walls)

    def _out_of_reach(self, hedges: int) -> int:
        link = self._from_all_doorsteps
        return self.ground(hedges, link.walls) & ~self.reach(link, hedges)

    @cached_property
    def _from_all_doorsteps(self) -> Link:
        routes = self.routes.values()
        return Link(union(link.source for link in routes), 0, union(link.walls for link in routes))

    def barriers(self, link: Link, hedges: int) -> Iterator[tuple[int, int]]:
        """The layers of hedge round the source, inmost first, each with all that lies within it.

        Every way to the target crosses each of them, whatever else is changed.
        """
        ground = self.ground(hedges, link.walls)
        within = self.reach(link, hedges)
        while not within & link.target:
            barrier = (self.board.spread(within) | link.source) & hedges & self.changeable & ~within
            yield barrier, within
            if not barrier:
                return
            within |= self.board.flood(barrier, ground & ~within)

    def cuts(self, link: Link, hedges: int) -> Iterator[int]:
        """The barriers, each without the cells from which no way could go on. Every one needs a gap."""
        passable = self.ground(hedges & ~self.changeable, link.walls)
        for barrier, within in self.barriers(link, hedges):
            beyond = passable & ~within & ~barrier
            leading_on = self.board.flood(link.target & beyond, beyond)
            yield barrier & (self.board.spread(leading_on) | link.target)

    def opened(self, hedges: int) -> int:
        """Valid hedges: each closed link in turn loses the fewest hedges that part it."""
        while closed := self.closed(hedges):
            link = closed[0]
            ground = self.ground(hedges, link.walls)
            wanted = link.target
            for barrier, within in reversed(list(self.barriers(link, hedges))):
                beyond = self.board.flood(wanted & ground & ~within, ground & ~within)
                gap = top_bit(barrier & (self.board.spread(beyond) | wanted))
                hedges ^= gap
                wanted = self.board.spread(gap) & within
        return hedges

    @cached_property
    def symmetries(self) -> list[Mirror]:
        """The mirrors and turns under which the drawing is the same, or nearly."""
        layout = self.layout
        hedges = set(self.board.spaces(self.drawn & self.inside))
        candidates = mirrors(layout, BOTH)[1:]
        if layout.width == layout.height:
            _, quarter, _, three_quarters = mirrors(layout, QUARTER_TURN)
            candidates += [quarter, three_quarters]
        return [
            mirror
            for mirror in candidates
            if sum(mirror(space) in hedges for space in hedges) >= _NEARLY_SYMMETRIC * len(hedges)
        ]

    def image(self, cell: int, mirror: Mirror) -> int:
        """The cell that a mirror takes this one to."""
        return self.board.cell(mirror(self.board.space(cell)))
