"""The board as a player sees it at a glance, and the move that comes to mind first. Nothing here proves anything."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import islice

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL

_WALLS_WEIGHED = 4
"""Of the walls that might be worth lifting, and of the places where one might be in the way."""
_SHUT_IN = 1000
"""What a closed way counts for, in steps."""


class Goal:
    """The way to a question's goal, or with `team` to that team's win."""

    def __init__(self, question: Question, team: str | None = None) -> None:
        position = question.position
        self.engine = position.engine
        self.hunting = question.goal == CAPTURE and team is None
        self.seat = position.players.index(team or question.team)
        hunted = [other for other in position.players if other != question.team and question.target in (None, other)]
        self.targets = [hero for other in hunted for hero in self.engine.heroes[position.players.index(other)]]

    def runners(self, state: State) -> tuple[Distances, list[int]]:
        """The distances to the goal, round hedges and walls, and the cells of the pieces that have to get there."""
        engine = self.engine
        closed = self.engine.board.covered(state.walls)
        if self.hunting:
            distances = self.distances_to_heroes(self.targets, state, closed)
            return distances, [min((state.pieces[piece] for piece in engine.minotaurs), key=distances.at)]
        heroes = engine.heroes[self.seat]
        home = distances_home(engine, heroes[0], closed)
        return home, sorted((state.pieces[hero] for hero in heroes), key=home.at)[: engine.heroes_needed[self.seat]]

    def runners_among_pieces(self, state: State) -> tuple[Distances, list[int]]:
        """As `runners`, but round the pieces too, except the team's own that are not home. Only those are listed."""
        if self.hunting:
            return self.runners(state)
        engine = self.engine
        heroes = self.engine.heroes[self.seat]
        running = [hero for hero in heroes if not engine.is_home(state, hero)]
        blocks = [1 << cell & engine.tables.blocks_on[it] * (it not in running) for it, cell in enumerate(state.pieces)]
        passes = engine.tables.gaits[0][JUMP].passes_heroes
        ground = engine.board.walkable & ~engine.board.covered(state.walls) & ~union(blocks[engine.minotaur * passes :])
        home = distances_to(engine.board, engine.home[heroes[0]] & ~union(blocks), ground, 0, engine.entry[heroes[0]])
        needed = max(engine.heroes_needed[self.seat] - len(heroes) + len(running), 0)
        return home, sorted((state.pieces[hero] for hero in running), key=home.at)[:needed]

    def distances_to_heroes(self, heroes: Iterable[int], state: State, closed: int = 0) -> Distances:
        """As a Minotaur goes, to the nearest of those that it could capture where they stand."""
        gait = self.engine.tables.minotaur_gait
        prey = union(1 << state.pieces[hero] for hero in heroes) & gait.ground
        return distances_to(gait.board, prey, gait.ground & ~closed, gait.hedges, gait.entry)

    def steps_left(self, state: State) -> int:
        """The steps home of as many heroes as must get there, or a Minotaur's to the nearest prey."""
        distances, cells = self.runners(state)
        return sum(map(distances.at, cells))

    def steps_among_pieces(self, state: State) -> int:
        distances, cells = self.runners_among_pieces(state)
        return sum(map(distances.at, cells))

    def steps_given(self, rolls: Iterable[str]) -> int:
        """How far the team's rolls carry its heroes, or in a hunt the Minotaur."""
        piece = self.engine.minotaur if self.hunting else self.engine.heroes[self.seat][0]
        steps = {roll: gait.steps for roll, gait in self.engine.tables.gaits[piece].items()}
        return sum(steps.get(roll, 0) for roll in rolls)

    def layers(self, state: State, steps: int | None = None) -> list[int]:
        """The ways that `steps_left` counts, or their first few steps: a mask for each step of each piece."""
        distances, cells = self.runners(state)
        return [layer for cell in dict.fromkeys(cells) for layer in distances.layers(cell)[:steps]]

    def shortest_ways(self, state: State, steps: int | None = None) -> int:
        return union(self.layers(state, steps))


class NaturalMove:
    """Chooses among the moves of one turn: heroes go forward, the Minotaur after a rival, a wall into a rival's way.

    `been` is the pieces' earlier places, as moves to them. Going back there is the last thing to do but staying put.
    """

    def __init__(self, question: Question, ply: int, roll: str, state: State, been: Collection[Action] = ()) -> None:
        self._question = question
        self._roll = roll
        self._state = state
        self._been = been
        self._engine = question.position.engine
        self._board = question.position.engine.board
        (self.team, _), *self._later = question.schedule[ply:]
        self._defending = self.team != question.team and question.opponents != HELPING
        self._goal = Goal(question)
        self._race = Goal(question, self.team)
        self._costs: dict[Action, tuple[int, ...]] = {}

    def best(self, moves: MoveSet) -> Action:
        if NO_ACTION[0] in moves.masks:
            return NO_ACTION
        if self._roll != WALL:
            shortlist = MoveSet({piece: self._promising(piece, cells) for piece, cells in moves.masks.items()})
            return min(shortlist, key=self.cost)
        lift = min(moves.masks, key=self.reluctance_to_lift)
        return lift, self._landing(lift, moves.masks[lift])

    def _promising(self, piece: int, cells: int) -> int:
        """Some of a piece's destinations, among which is the one of lowest cost. It spares weighing the others."""
        occupied = self._engine.occupied(self._state)
        fresh = cells & ~occupied & ~union(1 << cell for mover, cell in self._been if mover == piece)
        if not fresh or (self._hunter_is_next and piece in self._goal.targets):
            return cells
        if self._roll == MINOTAUR:
            fresh = fresh if self._own.hunting else fresh & ~self._own_ways or fresh
            return cells & occupied | self._to_prey[0].nearest(fresh)[1]
        return cells & (occupied | self._engine.home[piece]) | self._home.nearest(fresh)[1]

    def cost(self, action: Action) -> tuple[int, ...]:
        """Of a piece's move. The lowest is the most natural."""
        if action == NO_ACTION:
            return ()
        if action not in self._costs:
            odd = 2 if action[1] == self._state.pieces[action[0]] else int(action in self._been)
            cost = self._minotaur_cost(action, odd) if self._roll == MINOTAUR else (odd, *self._hero_cost(action))
            self._costs[action] = *cost, *action
        return self._costs[action]

    def goes_straight(self, action: Action) -> bool:
        """Whether a hero gets home, or nearer with every step, if need be over hedges and walls."""
        if self._roll not in HERO_STEPS or action == NO_ACTION:
            return False
        (hero, cell) = action
        engine = self._engine
        measures = (self._home, *(distances_home(engine, hero, jumping=jumping) for jumping in (False, True)))
        gains = (home.at(self._state.pieces[hero]) - home.at(cell) for home in measures)
        return bool(engine.home[hero] >> cell & 1) or any(
            gain >= engine.tables.gaits[hero][self._roll].steps for gain in gains
        )

    @cached_property
    def _home(self) -> Distances:
        return self._race.runners_among_pieces(self._state)[0]

    def _steps_home(self, hero: int, cell: int) -> int:
        if self._engine.home[hero] >> cell & 1:
            return 0
        steps = self._home.at(cell)
        return steps if steps < UNREACHABLE else _SHUT_IN + distances_home(self._engine, hero).at(cell)

    def _hero_cost(self, action: Action) -> tuple[int, ...]:
        engine = self._engine
        (mover, cell) = action
        safety = 0
        after = engine.after(self._state, self._roll, action)
        if self._hunter_is_next and mover in self._goal.targets:
            safety = min(self._distance_from_minotaur(after), engine.tables.minotaur_gait.steps + 1)
        steps = sorted(self._steps_home(hero, after.pieces[hero]) for hero in engine.heroes[self._race.seat])
        return -safety, sum(steps[: engine.heroes_needed[self._race.seat]]), sum(steps), self._steps_home(mover, cell)

    @cached_property
    def _hunter_is_next(self) -> bool:
        coming = next((roll for team, roll in self._later if team == self._question.team), None)
        return self._goal.hunting and self._defending and coming == MINOTAUR

    def _distance_from_minotaur(self, state: State) -> int:
        return min(self._from_minotaur.at(state.pieces[hero] or self._board.size) for hero in self._goal.targets)

    @cached_property
    def _from_minotaur(self) -> Distances:
        gait = self._engine.tables.minotaur_gait
        lairs = self._state.pieces[self._engine.minotaur :]
        cells = union(gait.entry if cell == OFF_GRID else 1 << cell for cell in lairs)
        return distances_to(gait.board, cells, gait.ground & ~gait.board.covered(self._state.walls), gait.hedges)

    @cached_property
    def _rivals(self) -> list[str]:
        """The teams that the mover plays against. Those that have turns to come matter most."""
        question = self._question
        if self._defending:
            return [question.team]
        others = [team for team in question.position.players if team not in (question.team, self.team)]
        return [team for team in others if team in dict(self._later)] or others

    @cached_property
    def _prey(self) -> list[int]:
        if self._goal.hunting and not self._defending:
            return self._goal.targets
        return [hero for team in self._rivals for hero in self._engine.heroes[self._engine.players.index(team)]]

    @cached_property
    def _to_prey(self) -> list[Distances]:
        """Round the walls, and for a Minotaur that is shut in, through them. It waits at the block for a hero."""
        engine = self._engine
        gait = self._engine.tables.minotaur_gait
        cells = union(1 << self._state.pieces[hero] for hero in self._prey) & gait.ground
        cells = cells or union(engine.entry[hero] for hero in self._prey) & gait.ground
        grounds = gait.ground & ~gait.board.covered(self._state.walls), gait.ground
        return [distances_to(gait.board, cells, ground, gait.hedges, gait.entry) for ground in grounds]

    def _minotaur_cost(self, action: Action, odd: int) -> tuple[int, ...]:
        engine = self._engine
        cell = action[1]
        if (victim := engine.victim(self._state, action)) is None:
            return (
                odd,
                int(self._own_ways >> cell & 1 and not self._own.hunting),
                *(to.at(cell) for to in self._to_prey),
            )
        home = distances_home(engine, victim, self._board.covered(self._state.walls))
        loss = home.at(OFF_GRID) - home.at(cell)
        if victim not in self._prey:
            return 3, loss
        return -1 if loss > 0 or self._own.hunting else 1, -loss

    @cached_property
    def _own(self) -> Goal:
        return self._race if self._defending else self._goal

    @cached_property
    def _own_ways(self) -> int:
        return self._own.shortest_ways(self._state)

    @cached_property
    def _rival(self) -> Goal | None:
        """The one that is nearest to its goal."""
        if self._defending:
            return self._goal
        races = [Goal(self._question, team) for team in self._rivals]
        return min(races, key=lambda race: race.steps_left(self._state), default=None)

    def _lead(self, walls: int) -> int:
        """How much farther the rival has to go than the mover. A defender minds the rival's way most."""
        state = self._state._replace(walls=walls)
        rivals = min(self._rival.steps_left(state), UNREACHABLE) if self._rival else 0
        return rivals * (1 + self._defending) - min(self._own.steps_left(state), UNREACHABLE)

    @cached_property
    def _gains_of_lifting(self) -> dict[int, int]:
        """For the walls that lie on the way that either side would take if there were none."""
        state = self._state
        open_board = self._state._replace(walls=0)
        gains: dict[int, int] = {}
        for side in filter(None, [self._rival, self._own]):
            if side.steps_left(open_board) < side.steps_left(state):
                in_the_way = state.walls & self._board.slots_touching(side.shortest_ways(open_board))
                gains |= dict.fromkeys(bits(in_the_way), -1)
                for lift in islice(bits(in_the_way), _WALLS_WEIGHED if side is self._own else 0):
                    gains[lift] = self._lead(state.walls ^ 1 << lift) - self._lead(state.walls)
        return gains

    def reluctance_to_lift(self, lift: int) -> tuple[int, ...]:
        """A wall that is in the mover's way comes first, then a spare, then one that has not moved yet."""
        moved = not self._question.position.state.walls >> lift & 1
        return -self._gains_of_lifting.get(lift, 0), lift != FROM_SPARES, moved, lift

    def _landing(self, lift: int, slots: int) -> int:
        """Where the rival's way gets longest; else where it is narrowest, or at least near it."""
        board = self._board
        walls = self._state.walls & ~(1 << lift)
        lifted = self._state._replace(walls=walls)
        # A wall that lands on its own old place is hard to follow in a diagram.
        slots = slots & ~board.slots_touching(board.covered(1 << lift)) or slots
        layers = sorted(self._rival.layers(lifted), key=int.bit_count) if self._rival else []
        closing = (slot for layer in layers if layer.bit_count() < 3 for slot in self._closing(layer, slots))
        leads = {slot: self._lead(walls | 1 << slot) for slot in islice(closing, 2 * _WALLS_WEIGHED)}
        if leads and max(leads.values()) > self._lead(walls):
            return max(leads, key=leads.__getitem__)
        slots = slots & ~board.slots_touching(self._own.shortest_ways(lifted)) or slots
        touching = (slots & board.slots_touching(layer) for layer in layers)
        slots = next(filter(None, touching), slots)
        return self.nearest(union(layers) or board.covered(1 << lift) or board.temple, slots)

    def nearest(self, cells: int, slots: int) -> int:
        """Of the slots, as the crow flies."""
        touching = (
            slots & self._board.slots_touching(ring) for ring in self._board.rings(cells, self._board.everywhere)
        )
        return next(filter(None, touching), slots).bit_length() - 1

    def _closing(self, cells: int, slots: int) -> Iterable[int]:
        """One or two of the slots that cover all the cells."""
        for cell in bits(cells):
            slots &= self._board.slots_touching(1 << cell)
        return islice(bits(slots), 2)
