"""One prover for each number of turns, and the lines of play that they yield."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, Control, OutOfTime
from minotaurus.search.duel.contest import Contest, deciding_turns
from minotaurus.search.duel.prover import OutOfEffort, Prover
from minotaurus.search.duel.table import Memory
from minotaurus.search.fields import home_field, steps_lost

Line = list[tuple[str, Action]]
"""The face and the move of each ply."""

_POSITIONS_FOR_A_COSTLIER_CAPTURE = 20_000


class Ladder:
    def __init__(self, question: Question, control: Control, memory_limit: float = DEFAULT_MEMORY_LIMIT) -> None:
        self.question, self.control = question, control
        self.memory = Memory(memory_limit)
        self.rungs = deciding_turns(question)
        """The numbers of turns that could be the answer."""
        self._provers: dict[tuple[int, int | None], Prover] = {}

    def prover(self, turns: int, least_loss: int | None = None) -> Prover:
        if (turns, least_loss) not in self._provers:
            contest = Contest(self.question, turns, least_loss)
            self._provers[turns, least_loss] = Prover(contest, self.control, self.memory)
        return self._provers[turns, least_loss]

    @property
    def fired(self) -> Counter[str]:
        return sum((prover.contest.fired for prover in self._provers.values()), Counter())

    def succeeds(self, turns: int) -> bool:
        prover = self.prover(turns)
        return prover.decide(0, prover.contest.root).value > 0

    def main_line(self, turns: int) -> Line:
        """The play that meets the goal in `turns`, against the defence that holds out longest."""
        shorter = [rung for rung in self.rungs if rung < turns]
        defences = [self.prover(shorter[-1])] if shorter and self.question.is_duel else []
        return _play_out(self.prover(turns), defences)

    def costliest_line(self, turns: int, line: Line) -> Line:
        """Better the main line of a capture: as quick, and costing the victim as much as can be made sure of."""
        contest = self.prover(turns).contest
        shorter = [self.prover(rung) for rung in self.rungs if rung < turns and self.question.is_duel][-1:]
        last_position = self.control.positions + _POSITIONS_FOR_A_COSTLIER_CAPTURE
        attack, sure = self.prover(turns), None
        with suppress(OutOfEffort, OutOfTime):
            while True:
                # A defender may have let the last line cost more than it had to, so a duel climbs a step at a time.
                loss = _loss(contest, line) if sure is None or not self.question.is_duel else sure
                if loss >= _greatest_loss(contest) and (sure is not None or not self.question.is_duel):
                    return line
                greedier = self.prover(turns, loss + 1)
                greedier.last_position = last_position
                if not greedier.decide(0, contest.root).value:
                    return _play_out(attack, [*shorter, greedier]) if self.question.is_duel else line
                attack, sure = greedier, loss + 1
                line = _play_out(attack, shorter)
        return line

    def refutation(self) -> Line:
        """The attempt that looks best, and the defence that defeats it."""
        prover = self.prover(self.rungs[-1])
        return _play_out(prover, [prover], attacking=False)


def states_of(contest: Contest, line: Line) -> Iterator[State]:
    """The state before each move."""
    state = contest.root
    for roll, action in line:
        yield state
        state = contest.engine.after(state, roll, action)


def _loss(contest: Contest, line: Line) -> int:
    *_, before = states_of(contest, line)
    cell = line[-1][1][1]
    return steps_lost(contest.engine, contest.root.walls, before.pieces.index(cell), cell)


def _greatest_loss(contest: Contest) -> int:
    """What a capture on the very threshold of the victim's area would cost it."""
    engine, board = contest.engine, contest.board
    homes = [home_field(engine, hero, board.covered(contest.root.walls)) for hero in contest.targets]
    return max(home.at(OFF_GRID) - home.nearest(board.green)[0] for home in homes)


def _play_out(attack: Prover, defences: Sequence[Prover], attacking: bool = True) -> Line:
    """Each side plays a move that its provers vouch for, or else the one that looks best."""
    contest, state = attack.contest, attack.contest.root
    line: Line = []
    for ply, (seat, roll, for_goal) in enumerate(contest.plies[: contest.end]):
        if roll == UNKNOWN:
            roll = attack.lucky_face(ply, state)
        provers = ([attack] if attacking else []) if for_goal else defences
        action = NO_ACTION if roll == SKIP else _best_move(provers, attack, ply, roll, state)
        line.append((roll, action))
        if contest.ending(seat, roll, state, action) is not None:
            break
        state = contest.engine.after(state, roll, action)
    return line


def _best_move(provers: Sequence[Prover], fallback: Prover, ply: int, roll: str, state: State) -> Action:
    for prover in provers:
        if ply < prover.contest.end and (action := prover.choose(ply, roll, state)[1]):
            return action
    fallback.guide.killers.pop((ply, roll), None)
    return next(iter(fallback.moves(ply, roll, state)), NO_ACTION)
