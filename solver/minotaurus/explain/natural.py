"""The natural move: the one that comes to a player's mind first. Nothing here proves anything.

Heroes go forward, the Minotaur goes after a rival, and a wall goes into a rival's way. Wherever several moves are
equally good by proof, in a line, a reply, a hint or a ranking, `natural_move` chooses among them.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits, union
from minotaurus.explain.goal import Goal
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, MoveSet, State
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL

Oddness = tuple[int, ...]
"""How odd a move looks, to be compared with that of another move of the same turn. The least is the most natural."""

# The first number of a piece move's oddness.
_GOOD_CAPTURE = -1
_ORDINARY = 0
_BACKWARDS = 1
_STAYS_PUT = 2
_WRONG_VICTIM = 3

_LIFTS_WEIGHED = 4
_LANDINGS_WEIGHED = 8
"""Weighing a wall's lift or landing takes a flood of the board, so only the likeliest few are weighed."""
_SHUT_IN = 1000
"""What a closed way home counts for, in steps."""


class Situation:
    """A turn at which a move has to be chosen: ply number `ply` of the question, with this roll, in this state.

    `been` holds the places where pieces stood earlier in the line, as moves to them; going back there looks odd.
    A situation remembers the distances that it has measured, so keep it to choose more than once.
    """

    def __init__(self, question: Question, ply: int, roll: str, state: State, been: Collection[Action] = ()) -> None:
        self.question = question
        self.ply = ply
        self.roll = roll
        self.state = state
        self.been = been
        self.engine = question.position.engine
        self.team = question.schedule[ply][0]
        self.seat = question.position.players.index(self.team)
        self.later_turns = question.schedule[ply + 1 :]
        self.defending = self.team != question.team and question.opponents != HELPING
        self.goal = Goal(question)
        self.race = Goal(question, self.team)
        """The mover's own way home."""
        self.aim = self.race if self.defending else self.goal
        """What the mover works towards: a defender gets on with its own game."""

    @cached_property
    def rivals(self) -> list[str]:
        """The teams that the mover plays against. If some of them have turns to come, only those."""
        question = self.question
        if self.defending:
            return [question.team]
        others = [team for team in question.position.players if team not in (question.team, self.team)]
        still_to_move = {team for team, _ in self.later_turns}
        return [team for team in others if team in still_to_move] or others

    @cached_property
    def habits(self) -> "_HeroHabits | _MinotaurHabits | _WallHabits":
        """How a player moves whatever the roll moves."""
        if self.roll == WALL:
            return _WallHabits(self)
        if self.roll == MINOTAUR:
            return _MinotaurHabits(self)
        return _HeroHabits(self)


def natural_move(situation: Situation, moves: MoveSet) -> Action:
    """The one of these moves that a player would think of first. There must be at least one."""
    if NO_ACTION[0] in moves.masks:
        return NO_ACTION
    return situation.habits.choose(moves)


def natural_order(situation: Situation, moves: MoveSet) -> list[Action]:
    """The moves for a list, beginning with the `natural_move`.

    Every move of a piece is listed. A wall has thousands of places, so each wall that can be lifted is listed once,
    at the place nearest to where the natural move lands.
    """
    if NO_ACTION[0] in moves.masks:
        return [NO_ACTION]
    return situation.habits.order(moves)


def goes_straight(situation: Situation, action: Action) -> bool:
    """Whether the move brings a hero home, or nearer with every step. A way over hedges or walls counts too."""
    if situation.roll not in HERO_STEPS or action == NO_ACTION:
        return False
    hero, cell = action
    engine = situation.engine
    if engine.home[hero] >> cell & 1:
        return True
    origin = situation.state.pieces[hero]
    steps = engine.tables.gaits[hero][situation.roll].steps
    measures = (
        situation.race.runners_among_pieces(situation.state)[0],
        distances_home(engine, hero),
        distances_home(engine, hero, jumping=True),
    )
    return any(to_home.at(origin) - to_home.at(cell) >= steps for to_home in measures)


class _PieceHabits:
    """What moving a hero and moving the Minotaur have in common."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._engine = situation.engine
        self._state = situation.state
        self._occupied = situation.engine.occupied(situation.state)
        self._known: dict[Action, Oddness] = {}

    def choose(self, moves: MoveSet) -> Action:
        shortlist = MoveSet({piece: self._shortlist(piece, cells) for piece, cells in moves.masks.items()})
        return min(shortlist, key=self._rank)

    def order(self, moves: MoveSet) -> list[Action]:
        return sorted(moves, key=self._rank)

    def _rank(self, action: Action) -> Oddness:
        """The move itself breaks ties, so that the choice never depends on the order of a set."""
        if action not in self._known:
            self._known[action] = (*self._oddness(action), *action)
        return self._known[action]

    def _oddness(self, action: Action) -> Oddness:
        raise NotImplementedError

    def _shortlist(self, piece: int, cells: int) -> int:
        """A few of the piece's destinations, among which is the least odd. It spares weighing all the others."""
        raise NotImplementedError

    def _backwardness(self, action: Action) -> int:
        piece, cell = action
        if cell == self._state.pieces[piece]:
            return _STAYS_PUT
        return _BACKWARDS if action in self._situation.been else _ORDINARY

    def _fresh(self, piece: int, cells: int) -> int:
        """Those of the cells that are empty, and where the piece has not stood before."""
        visited = union(1 << cell for mover, cell in self._situation.been if mover == piece)
        return cells & ~self._occupied & ~visited


class _HeroHabits(_PieceHabits):
    """A hunted hero gets out of the Minotaur's reach. Otherwise the team gets as near to winning as it can."""

    def _oddness(self, action: Action) -> Oddness:
        engine = self._engine
        seat = self._situation.seat
        mover, cell = action
        after = engine.after(self._state, self._situation.roll, action)
        safety = self._safety(after) if self._must_flee(mover) else 0
        steps = sorted(self._steps_home(hero, after.pieces[hero]) for hero in engine.heroes[seat])
        steps_to_win = sum(steps[: engine.heroes_needed[seat]])
        return self._backwardness(action), -safety, steps_to_win, sum(steps), self._steps_home(mover, cell)

    def _shortlist(self, piece: int, cells: int) -> int:
        fresh = self._fresh(piece, cells)
        if not fresh or self._must_flee(piece):
            return cells
        _, nearest_home = self._to_home.nearest(fresh)
        return nearest_home | cells & (self._occupied | self._engine.home[piece])

    @cached_property
    def _to_home(self) -> Distances:
        return self._situation.race.runners_among_pieces(self._state)[0]

    def _steps_home(self, hero: int, cell: int) -> int:
        if self._engine.home[hero] >> cell & 1:
            return 0
        steps = self._to_home.at(cell)
        if steps < UNREACHABLE:
            return steps
        return _SHUT_IN + distances_home(self._engine, hero).at(cell)

    def _must_flee(self, hero: int) -> bool:
        """Whether the hero is hunted, and the hunter's next roll is the Minotaur."""
        situation = self._situation
        if not (situation.defending and situation.goal.hunting and hero in situation.goal.targets):
            return False
        hunters_rolls = (roll for team, roll in situation.later_turns if team == situation.question.team)
        return next(hunters_rolls, None) == MINOTAUR

    def _safety(self, state: State) -> int:
        """The steps from a Minotaur to the nearest hunted hero. All places beyond its reach are equally safe."""
        out_of_reach = self._engine.tables.minotaur_gait.steps + 1
        cells = [state.pieces[hero] for hero in self._situation.goal.targets]
        return min([out_of_reach, *(self._from_minotaur.at(cell) for cell in cells if cell != OFF_GRID)])

    @cached_property
    def _from_minotaur(self) -> Distances:
        gait = self._engine.tables.minotaur_gait
        places = [self._state.pieces[piece] for piece in self._engine.minotaurs]
        cells = union(gait.entry if cell == OFF_GRID else 1 << cell for cell in places)
        return distances_to(gait.board, cells, gait.ground & ~gait.board.covered(self._state.walls), gait.hedges)


class _MinotaurHabits(_PieceHabits):
    """It captures the rival that loses most. Failing that, it keeps out of the mover's way and nears a rival."""

    def _oddness(self, action: Action) -> Oddness:
        engine = self._engine
        cell = action[1]
        victim = engine.victim(self._state, action)
        if victim is None:
            in_own_way = self._ways_to_keep_clear >> cell & 1
            return self._backwardness(action), in_own_way, *(to_prey.at(cell) for to_prey in self._to_prey)
        to_home = distances_home(engine, victim, engine.board.covered(self._state.walls))
        loss = to_home.at(OFF_GRID) - to_home.at(cell)
        if victim not in self._prey:
            return _WRONG_VICTIM, loss
        if loss > 0 or self._situation.aim.hunting:
            return _GOOD_CAPTURE, -loss
        return _BACKWARDS, -loss

    def _shortlist(self, piece: int, cells: int) -> int:
        fresh = self._fresh(piece, cells)
        if not fresh:
            return cells
        _, nearest_prey = self._to_prey[0].nearest(_preferring(fresh, ~self._ways_to_keep_clear))
        return nearest_prey | cells & self._occupied

    @cached_property
    def _ways_to_keep_clear(self) -> int:
        aim = self._situation.aim
        return 0 if aim.hunting else aim.shortest_ways(self._state)

    @cached_property
    def _prey(self) -> list[int]:
        if self._situation.aim.hunting:
            return self._situation.aim.targets
        engine = self._engine
        return [hero for team in self._situation.rivals for hero in engine.heroes[engine.players.index(team)]]

    @cached_property
    def _to_prey(self) -> list[Distances]:
        """The distances round the walls, and those through them, which guide a Minotaur that is shut in."""
        gait = self._engine.tables.minotaur_gait
        cells = union(1 << self._state.pieces[hero] for hero in self._prey) & gait.ground
        if not cells:
            # No rival can be caught yet, so it waits where they leave their blocks.
            cells = union(self._engine.entry[hero] for hero in self._prey) & gait.ground
        grounds = gait.ground & ~gait.board.covered(self._state.walls), gait.ground
        return [distances_to(gait.board, cells, ground, gait.hedges, gait.entry) for ground in grounds]


class _WallHabits:
    """A wall is lifted out of the mover's way, or else taken from the spares, and lands in the leading rival's way."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._board = situation.engine.board
        self._state = situation.state

    def choose(self, moves: MoveSet) -> Action:
        lift = min(moves.masks, key=self._oddness_of_lifting)
        return lift, self._landing(lift, moves.masks[lift])

    def order(self, moves: MoveSet) -> list[Action]:
        _, landing = self.choose(moves)
        there = self._board.covered(1 << landing)
        actions = []
        for lift in sorted(moves.masks, key=self._oddness_of_lifting):
            slots = moves.masks[lift]
            can_land_there = slots >> landing & 1
            actions.append((lift, landing if can_land_there else _nearest_slot(self._board, there, slots)))
        return actions

    @cached_property
    def _rival(self) -> Goal | None:
        """The goal of the rival that is nearest to it."""
        situation = self._situation
        if situation.defending:
            return situation.goal
        races = [Goal(situation.question, team) for team in situation.rivals]
        return min(races, key=lambda race: race.steps_left(self._state), default=None)

    def _lead(self, walls: int) -> int:
        """How much farther the rival has to go than the mover, with these walls."""
        state = self._state._replace(walls=walls)
        own_steps = min(self._situation.aim.steps_left(state), UNREACHABLE)
        rivals_steps = min(self._rival.steps_left(state), UNREACHABLE) if self._rival else 0
        # A defender minds the attacker's way more than its own.
        weight = 2 if self._situation.defending else 1
        return weight * rivals_steps - own_steps

    def _walls_in_the_way(self, goal: Goal) -> int:
        """The walls that lie on the way that the runners would take if there were none, if that way is shorter."""
        open_board = self._state._replace(walls=0)
        if goal.steps_left(open_board) >= goal.steps_left(self._state):
            return 0
        return self._state.walls & self._board.slots_touching(goal.shortest_ways(open_board))

    @cached_property
    def _gains_of_lifting(self) -> dict[int, int]:
        """What lifting a wall adds to the mover's lead. A wall that is in nobody's way is not listed."""
        walls = self._state.walls
        in_own_way = self._walls_in_the_way(self._situation.aim)
        in_rivals_way = self._walls_in_the_way(self._rival) if self._rival else 0
        gains = dict.fromkeys(bits(in_own_way | in_rivals_way), -1)
        for lift in islice(bits(in_own_way), _LIFTS_WEIGHED):
            gains[lift] = self._lead(walls & ~(1 << lift)) - self._lead(walls)
        return gains

    def _oddness_of_lifting(self, lift: int) -> Oddness:
        """A wall that is in the mover's way comes first, then a spare, then one that has not moved in this line."""
        has_moved = not self._situation.question.position.state.walls >> lift & 1
        return -self._gains_of_lifting.get(lift, 0), lift != FROM_SPARES, has_moved, lift

    def _landing(self, lift: int, slots: int) -> int:
        board = self._board
        walls = self._state.walls & ~(1 << lift)
        lifted = self._state._replace(walls=walls)
        old_place = board.covered(1 << lift)
        # A wall that overlaps its own old place is hard to follow in a diagram.
        slots = _preferring(slots, ~board.slots_touching(old_place))

        # 1. Where it lengthens the rival's way most.
        narrowest_first = sorted(self._rival.layers(lifted), key=int.bit_count) if self._rival else []
        closing = islice(self._slots_that_close(narrowest_first, slots), _LANDINGS_WEIGHED)
        leads = {slot: self._lead(walls | 1 << slot) for slot in closing}
        if leads and max(leads.values()) > self._lead(walls):
            return max(leads, key=leads.__getitem__)

        # 2. Off the mover's own way, and where the rival's is narrowest.
        slots = _preferring(slots, ~board.slots_touching(self._situation.aim.shortest_ways(lifted)))
        for layer in narrowest_first:
            if touching := slots & board.slots_touching(layer):
                return _nearest_slot(board, union(narrowest_first), touching)

        # 3. At least near the action.
        return _nearest_slot(board, union(narrowest_first) or old_place or board.temple, slots)

    def _slots_that_close(self, layers: list[int], slots: int) -> Iterator[int]:
        """For each layer of a way that one wall could cover wholly, one or two of the slots that do."""
        for layer in layers:
            if layer.bit_count() <= 2:
                covering = slots
                for cell in bits(layer):
                    covering &= self._board.slots_touching(1 << cell)
                yield from islice(bits(covering), 2)


def _preferring(mask: int, preferred: int) -> int:
    """The preferred part of a mask, or all of it if it has no such part."""
    return mask & preferred or mask


def _nearest_slot(board: Bitboard, cells: int, slots: int) -> int:
    """One of the slots that is nearest to the cells, as the crow flies."""
    for ring in board.rings(cells, board.everywhere):
        if touching := slots & board.slots_touching(ring):
            return touching.bit_length() - 1
    return slots.bit_length() - 1
