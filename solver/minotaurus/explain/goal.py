"""Counting the steps to a goal, as a player does by looking at the board. Nothing here proves anything."""

from collections.abc import Iterable

from minotaurus.board.bitboard import top_bit, union
from minotaurus.game.distances import Distances, distances_home, distances_to
from minotaurus.game.engine import State
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import JUMP


class Goal:
    """The goal of a question, or with `team` that team's win, and how far it is from any state.

    The *runners* are the pieces that have to get there: as many of the team's nearest heroes as it needs home, or in
    a hunt the Minotaur that is nearest to its prey.
    """

    def __init__(self, question: Question, team: str | None = None) -> None:
        position = question.position
        self.engine = position.engine
        self.players = position.players
        self.team = team or question.team
        self.seat = position.players.index(self.team)
        self.hunting = question.goal == CAPTURE and team is None
        """Whether the goal is a capture."""
        hunted = [other for other in position.players if other != question.team and question.target in (None, other)]
        self.targets = [hero for other in hunted for hero in self.engine.heroes[position.players.index(other)]]
        """The heroes whose capture would meet the question's goal, if that is a capture."""

    def runners(self, state: State) -> tuple[Distances, list[int]]:
        """The distances to the goal round hedges and walls, and the cells of the runners."""
        engine = self.engine
        walled = engine.board.covered(state.walls)
        if self.hunting:
            to_prey = self.distances_to_heroes(self.targets, state, walled)
            minotaurs = [state.pieces[piece] for piece in engine.minotaurs]
            return to_prey, [min(minotaurs, key=to_prey.at)]
        heroes = engine.heroes[self.seat]
        to_home = distances_home(engine, heroes[0], walled)
        nearest_first = sorted((state.pieces[hero] for hero in heroes), key=to_home.at)
        return to_home, nearest_first[: engine.heroes_needed[self.seat]]

    def runners_among_pieces(self, state: State, standing: int | None = None) -> tuple[Distances, list[int]]:
        """As `runners`, but heroes also go round the pieces that stand in their way.

        The team's own heroes are not in the way unless they are home, and those that are home are not listed.
        A hero that is given as `standing` is taken to stay where it is, in the others' way.
        """
        if self.hunting:
            return self.runners(state)
        engine = self.engine
        board = engine.board
        heroes = engine.heroes[self.seat]
        running = [hero for hero in heroes if not engine.is_home(state, hero)]
        others = [piece for piece in range(len(state.pieces)) if piece not in running or piece == standing]
        taken = self._cells_blocked_by(others, state)
        passes_heroes = engine.tables.gaits[heroes[0]][JUMP].passes_heroes
        impassable = self._cells_blocked_by(engine.minotaurs, state) if passes_heroes else taken
        ground = board.walkable & ~board.covered(state.walls) & ~impassable
        to_home = distances_to(board, engine.home[heroes[0]] & ~taken, ground, 0, engine.entry[heroes[0]])
        already_home = len(heroes) - len(running)
        still_needed = max(engine.heroes_needed[self.seat] - already_home, 0)
        nearest_first = sorted((state.pieces[hero] for hero in running), key=to_home.at)
        return to_home, nearest_first[:still_needed]

    def _cells_blocked_by(self, pieces: Iterable[int], state: State) -> int:
        return union((1 << state.pieces[piece]) & self.engine.tables.blocks_on[piece] for piece in pieces)

    def distances_to_heroes(self, heroes: Iterable[int], state: State, closed: int = 0) -> Distances:
        """A Minotaur's distances, round the `closed` cells, to the nearest of these heroes that is not safe."""
        gait = self.engine.tables.minotaur_gait
        prey = union(1 << state.pieces[hero] for hero in heroes) & gait.ground
        return distances_to(gait.board, prey, gait.ground & ~closed, gait.hedges, gait.entry)

    def minotaur_steps_to(self, hero: int, state: State) -> int:
        """The steps from the nearest Minotaur to a hero, round hedges and walls."""
        distances = self.distances_to_heroes([hero], state, self.engine.board.covered(state.walls))
        return min(distances.at(state.pieces[piece]) for piece in self.engine.minotaurs)

    def steps_left(self, state: State) -> int:
        """The steps that the runners have to go in all, round hedges and walls."""
        distances, cells = self.runners(state)
        return sum(map(distances.at, cells))

    def steps_among_pieces(self, state: State) -> int:
        """As `steps_left`, but round the other pieces too. This is the count that sentences give."""
        distances, cells = self.runners_among_pieces(state)
        return sum(map(distances.at, cells))

    def bystanders(self, state: State) -> int:
        """In a hunt, the cells of the heroes that the Minotaur must not run into, as it would capture them."""
        heroes = (hero for team in self.engine.heroes for hero in team if hero not in self.targets)
        return union(1 << state.pieces[hero] for hero in heroes) & self.engine.tables.minotaur_gait.ground

    def steps_round_bystanders(self, state: State) -> int:
        """In a hunt, the steps from a Minotaur to its prey if it goes round the `bystanders`."""
        closed = self.engine.board.covered(state.walls) | self.bystanders(state)
        to_prey = self.distances_to_heroes(self.targets, state, closed)
        return min(to_prey.at(state.pieces[piece]) for piece in self.engine.minotaurs)

    def steps_given(self, rolls: Iterable[str]) -> int:
        """How far these rolls carry the runners in all."""
        piece = self.engine.minotaur if self.hunting else self.engine.heroes[self.seat][0]
        gaits = self.engine.tables.gaits[piece]
        return sum(gaits[roll].steps for roll in rolls if roll in gaits)

    def moves_a_runner(self, roll: str) -> bool:
        """Whether the roll moves a hero, or in a hunt the Minotaur."""
        return self.steps_given([roll]) > 0

    def layers(self, state: State, steps: int | None = None) -> list[int]:
        """For each step of each runner, the cells where a shortest way can lead. `steps` keeps only the first few."""
        distances, cells = self.runners(state)
        return [layer for cell in dict.fromkeys(cells) for layer in distances.layers(cell)[:steps]]

    def shortest_ways(self, state: State, steps: int | None = None) -> int:
        """The cells of all the runners' shortest ways, or of their first few `steps`."""
        return union(self.layers(state, steps))

    def one_way_each(self, state: State) -> int:
        """The cells of one shortest way round the pieces for each runner, to be shown on the board."""
        distances, cells = self.runners_among_pieces(state)
        ways = 0
        for cell in cells:
            here = 0
            for layer in reversed(distances.layers(cell)):
                next_to_it = layer & self.engine.board.spread(here)
                here = top_bit(next_to_it or layer)
                ways |= here
        return ways
