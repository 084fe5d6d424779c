"""Watches a game between bots, and notes what made it lively or dull. `design/qualities.py` sums up the notes."""

from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.bots.aims import Aim
from minotaurus.bots.judge import Chances, Judge
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.normal import offer_moves
from minotaurus.bots.tactics.racer import offer_racing_moves
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus_compiler.marks import leaves_nothing

CLEAR_LEAD = 0.05
"""A player takes the lead with a chance that is this much above the last leader's. A photo finish is no change."""
MATTERS = 0.02
"""A choice matters if the mover's chance after one sensible move is this much above that after another."""
TURNS_PER_WEIGHING = 5
"""One turn in so many is weighed. It has no factor in common with a number of players, so all have their share."""

_MOST_SENSIBLE_MOVES = 3
_SENSIBLE_SHARE = 0.5
"""A move of a wall or a Minotaur is sensible if the tactics score it at this share of their best one, or more."""
_NO_LEADER = -1


class Story(NamedTuple):
    """What a spectator noted of one game."""

    turns: int
    is_finished: bool
    is_comeback: bool
    """Another player had a better chance than the winner after half the rounds."""
    lead_changes: int
    turns_weighed: int
    decisions: int
    """The weighed turns on which the choice mattered."""
    stuck_on_block: int
    """The stuck turns on which a hero had a way home, but the roll did not let it leave its block."""
    stuck_behind_walls: int
    """The stuck turns on which walls had shut in a hero."""
    stuck_behind_pieces: int
    """The other stuck turns."""
    longest_wait: int
    """The most stuck turns of one player, with no hero getting nearer home in between."""

    @property
    def stuck_turns(self) -> int:
        """The turns on which a number was rolled, and no move brought a hero nearer home."""
        return self.stuck_on_block + self.stuck_behind_walls + self.stuck_behind_pieces


class Spectator:
    """Is shown each turn of one game, and then tells its story. Watching changes nothing in the game."""

    _judge: Judge
    _number: int
    _opener: int
    _turns: int
    _chances: list[Chances]
    """Before each round. The lead is judged only then, when all have had as many turns."""
    _leader: int
    _lead_changes: int
    _turns_weighed: int
    _decisions: int
    _stuck_on_block: int
    _stuck_behind_walls: int
    _stuck_behind_pieces: int
    _waits: list[int]
    """For each seat, its stuck turns since it could last get a hero nearer home."""
    _longest_wait: int
    stuck_on: list[int]
    """For each stuck turn, the cells of the player's heroes that were on their way."""

    def __init__(self, judge: Judge, number: int, opener: int) -> None:
        """For the game with that number, in which the seat `opener` moves first."""
        self._judge = judge
        self._number = number
        self._opener = opener
        self._turns = 0
        self._chances = []
        self._leader = _NO_LEADER
        self._lead_changes = 0
        self._turns_weighed = 0
        self._decisions = 0
        self._stuck_on_block = 0
        self._stuck_behind_walls = 0
        self._stuck_behind_pieces = 0
        self._waits = [0 for _ in range(judge.atlas.seats)]
        self._longest_wait = 0
        self.stuck_on = []

    def see(self, before: State, seat: int, roll: str, action: Action) -> None:
        """Takes note of the next turn."""
        turn = self._turns
        self._turns += 1
        if seat == self._opener:
            self._look_at_lead(before)
        if roll != WALL and roll != MINOTAUR:
            self._note_progress(before, seat, roll, action)
        if (turn + self._number) % TURNS_PER_WEIGHING == 0:
            self._turns_weighed += 1
            if action != NO_ACTION and self._choice_matters(before, seat, roll, action, turn + self._number):
                self._decisions += 1

    def story(self, winner: int) -> Story:
        """The story of the game, once it is over. `winner` is a seat, or negative if the game was given up."""
        is_finished = winner >= 0 and self._turns > 0
        lead_changes = self._lead_changes
        if is_finished and self._leader != _NO_LEADER and self._leader != winner:
            lead_changes += 1
        return Story(
            turns=self._turns,
            is_finished=is_finished,
            is_comeback=is_finished and self._was_behind_at_half_time(winner),
            lead_changes=lead_changes,
            turns_weighed=self._turns_weighed,
            decisions=self._decisions,
            stuck_on_block=self._stuck_on_block,
            stuck_behind_walls=self._stuck_behind_walls,
            stuck_behind_pieces=self._stuck_behind_pieces,
            longest_wait=self._longest_wait,
        )

    # The lead

    def _look_at_lead(self, state: State) -> None:
        chances = self._judge.chances(state, self._opener, 0, 0)
        self._chances.append(chances)
        seats = self._judge.atlas.seats
        best = max(range(seats), key=lambda seat: chances[seat])
        if self._leader == _NO_LEADER:
            if chances[best] >= 1 / seats + CLEAR_LEAD:
                self._leader = best
        elif chances[best] >= chances[self._leader] + CLEAR_LEAD:
            self._leader = best
            self._lead_changes += 1

    def _was_behind_at_half_time(self, winner: int) -> bool:
        seats = self._judge.atlas.seats
        chances = self._chances[len(self._chances) // 2]
        return any(chances[seat] > chances[winner] for seat in range(seats))

    # Decisions

    @leaves_nothing
    def _choice_matters(self, state: State, seat: int, roll: str, played: Action, seed: int) -> bool:
        """Whether the evaluation sets the sensible moves far apart."""
        moves = self._sensible_moves(state, seat, roll, played, seed)
        if len(moves) < 2:
            return False
        chances = [self._judge.chance_after(state, seat, roll, move, 0, seed) for move in moves]
        return max(chances) - min(chances) >= MATTERS

    def _sensible_moves(self, state: State, seat: int, roll: str, played: Action, seed: int) -> list[Action]:
        """The move that was played, and its rivals.

        For a number, that is to go straight on with the hero that is nearest home. For a wall or the Minotaur they are
        the tactics' next best, so a capture has no rival but another capture.
        """
        judge = self._judge
        moves = [played]
        decision = judge.decision(state, seat, Aim(), judge.usual_forecast, seed, False)
        if roll != WALL and roll != MINOTAUR:
            offer_racing_moves(decision, roll)
            hero, end = decision.best_action()
            if _are_different_walks(decision.survey, seat, played, (hero, end)):
                moves.append((hero, end))
            return moves
        offer_moves(decision, roll, judge.came_from)
        least_score = _SENSIBLE_SHARE * max((candidate.score for candidate in decision.candidates), default=0.0)
        while decision.candidates and len(moves) < _MOST_SENSIBLE_MOVES:
            action, score = decision.take_best()
            if score < least_score:
                break
            if action not in moves and (roll != WALL or judge.engine.wall_may_move(state, action)):
                moves.append(action)
        return moves

    # Stuck turns

    def _note_progress(self, state: State, seat: int, roll: str, played: Action) -> None:
        engine = self._judge.engine
        survey = Survey(self._judge.atlas, state)
        if _can_get_nearer(survey, seat, roll, played):
            self._waits[seat] = 0
            return
        self._waits[seat] += 1
        self._longest_wait = max(self._longest_wait, self._waits[seat])
        heroes = engine.movers(state, seat, roll)
        self.stuck_on.extend(state.pieces[hero] for hero in heroes if state.pieces[hero] != OFF_GRID)
        if any(state.pieces[hero] == OFF_GRID and not engine.tables.gaits[hero][roll].entry for hero in heroes):
            self._stuck_on_block += 1
        elif any(survey.ring_of(hero) >= UNREACHABLE for hero in heroes):
            self._stuck_behind_walls += 1
        else:
            self._stuck_behind_pieces += 1


def _are_different_walks(survey: Survey, seat: int, one: Action, other: Action) -> bool:
    """Whether there is anything to choose between two moves of heroes.

    There is not if they take one hero equally far. Nor is there if they gain as many steps in a plain race, where
    nothing can happen to a hero: they are then the same steps in another order.
    """
    die = survey.engine.tables.die
    if one[0] != other[0] and (WALL in die or MINOTAUR in die):
        return True
    gain = survey.steps(one[0]) - survey.steps_from(seat, one[1])
    return gain != survey.steps(other[0]) - survey.steps_from(seat, other[1])


def _can_get_nearer(survey: Survey, seat: int, roll: str, played: Action) -> bool:
    """Whether the roll can bring one of the seat's heroes nearer home, as the move that was played mostly does."""
    if played == NO_ACTION:
        return False
    if survey.steps_from(seat, played[1]) < survey.steps(played[0]):
        return True
    engine = survey.engine
    for hero in engine.movers(survey.state, seat, roll):
        ends = engine.walk(survey.state, hero, roll).destinations()
        if survey.steps_of_ring(survey.home_map(seat).nearest(ends), False) < survey.steps(hero):
            return True
    return False
