"""The notebook in which the sentences about one line are gathered, and what all kinds of answer say alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.board.spaces import Space, Wall
from minotaurus.explain.effects import Effect, count_steps, count_steps_of, effect_of
from minotaurus.explain.effort import SHARE_FOR_WORDS, Effort
from minotaurus.explain.goal import Goal
from minotaurus.explain.sorting import Sorter
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import MoveSet
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search

_MOST_EVENTS = 3


@dataclass(frozen=True)
class Remark:
    """A sentence or two of an answer's `why`. It prints as its text."""

    text: str
    spaces: tuple[Space, ...] = ()
    """The spaces to look at."""
    step: int = 0
    """How many turns of the answer's line are played in the position that it is about."""

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        """The fields, as the commands print them with `--json`."""
        return {"text": self.text, "spaces": list(map(str, self.spaces)), "step": self.step}


class Commentary:
    """The remarks on a line so far. `entries` is the line, and `taken` counts each team's turns before it."""

    def __init__(self, deepening: IterativeDeepening, entries: Sequence[Entry], taken: Counter[str]) -> None:
        self.deepening = deepening
        self.entries = entries
        self.question = deepening.question
        self.team = deepening.question.team
        self.verb = deepening.question.goal
        """What the team sets out to do: "win" or "capture"."""
        self.goal = Goal(self.question)
        self.effort = Effort(deepening.control, SHARE_FOR_WORDS)
        self.sorter = Sorter(self.question, entries, self.effort)
        self.remarks: list[Remark] = []
        self.told: set[int] = set()
        """The plies whose moves need no more words."""
        self.explained: set[int] = set()
        """The plies whose moves are explained as key moves."""
        self.taken = taken
        self._board = self.question.position.engine.board

    def say(self, step: int, text: str, cells: int = 0) -> None:
        """Add a remark on the position after `step` turns of the line, which points out these cells."""
        self.remarks.append(self.remark(step, text, cells))

    def remark(self, step: int, text: str, cells: int = 0) -> Remark:
        """Make a remark without adding it."""
        return Remark(text, tuple(self._board.spaces(cells & ~(1 << OFF_GRID))), step)

    def tell_count(self, goal: Goal, turns: int, succeeds: bool = False) -> bool:
        """Say the steps to the goal, and those that the first `turns` rolls give. True if they are enough."""
        state = self.question.position.state
        rolls = self.question.rolls[goal.team]
        up_to_turn = self.taken[goal.team] + turns if turns < len(rolls) else None
        runners = self._unexpected_runners(goal) if succeeds else []
        if runners:
            count = count_steps_of(goal, runners, state, rolls[:turns], up_to_turn)
            self.say(0, count.sentence, union(1 << cell for cell in runners))
        else:
            count = count_steps(goal, state, rolls[:turns], up_to_turn, succeeds)
            has_a_way = goal.steps_among_pieces(state) < UNREACHABLE
            self.say(0, count.sentence, goal.one_way_each(state) if has_a_way else 0)
        return count.enough

    def _unexpected_runners(self, goal: Goal) -> list[int]:
        """Where the heroes begin that come home in the line, if they are not simply the nearest."""
        if goal.hunting or not self.entries:
            return []
        engine = goal.engine
        first = self.question.position.state
        last = self.entries[-1].after.state
        heroes = [hero for hero in engine.heroes[goal.seat] if engine.is_home(last, hero)]
        cells = [first.pieces[hero] for hero in heroes if not engine.is_home(first, hero)]
        _, nearest = goal.runners_among_pieces(first)
        return [] if sorted(cells) == sorted(nearest) else cells

    def tell_events(self, plies: Iterable[int], goal: Goal, most: int = _MOST_EVENTS) -> None:
        """Of these plies, tell of the few that most change how far it is to the goal."""
        events = []
        for ply in plies:
            if ply not in self.told | self.explained and (effect := self.effect(ply, goal)):
                events.append((-effect.size, effect.words, ply))
        for _, words, ply in sorted(events)[:most]:
            turn = self.entries[ply].turn
            text = f"{self.on_turn(ply)} {turn.team}'s {turn.move} {words}."
            # What has just happened comes before any other remark on the same position.
            self.remarks.insert(0, self.remark(ply + 1, text, self.cells_of(turn)))

    def tell_waiting(self, attack: Search | None, defence: Search | None) -> None:
        """Explain the first move that ends where it began, if its side's proof shows that no other move will do."""
        for ply, entry in enumerate(self.entries):
            attacking = entry.turn.team == self.team or not self.question.is_duel
            search = attack if attacking else defence
            if not entry.waits or ply in self.explained or search is None or ply >= search.horizon.end:
                continue
            legal = self.sorter.legal(ply)
            moving = legal - MoveSet({piece: 1 << entry.before.state.pieces[piece] for piece in legal.masks})
            with self.effort.on(search, 0.5):
                if self.sorter.with_outcome(search, ply, moving, goal_is_met=attacking):
                    continue
                if not moving:
                    why = "it has no other move"
                elif attacking:
                    why = f"after any other move, {self.team} could not {self.verb} {self._by_end_of(search)}"
                elif attack:
                    why = f"any other move lets {self.team} {self.verb} sooner"
                else:
                    why = f"any other move lets {self.team} {self.verb}"
                self.say(ply, f"{self.on_turn(ply)} {entry.turn.team} waits: {why}.", self.cells_of(entry.turn))
                return

    def effect(self, ply: int, goal: Goal) -> Effect | None:
        """What the line's turn at a ply does about the goal. The last turn is told only if it wins for another."""
        self.effort.control.check()
        entry = self.entries[ply]
        if ply + 1 == len(self.entries) and not entry.after.winner:
            return None
        on_different_sides = (entry.turn.team == self.team) != (goal.team == self.team)
        return effect_of(entry, goal, against=self.question.is_duel and on_different_sides)

    def advances(self, turn: Turn) -> bool:
        """Whether it is a turn of the asking team that moves a hero, or in a hunt the Minotaur."""
        return turn.team == self.team and self.goal.moves_a_runner(turn.roll)

    def cells_of(self, turn: Turn) -> int:
        """The cells of a turn's path, or of its wall before and after."""
        walls = [end for end in (turn.move.origin, turn.move.destination) if isinstance(end, Wall)]
        return self._board.mask([*turn.path, *(space for wall in walls for space in wall)])

    def turn_number(self, ply: int) -> int:
        """Which of its team's turns a ply is."""
        team = self.entries[ply].turn.team
        return self.taken[team] + sum(entry.turn.team == team for entry in self.entries[: ply + 1])

    def own_turn_number(self, turns: int) -> int:
        """The number of the asking team's turn that is so many turns into the question."""
        return self.taken[self.team] + turns

    def on_turn(self, ply: int) -> str:
        """Such as "On turn 3"."""
        return f"On turn {self.turn_number(ply)}"

    def by_turn(self, turns: int) -> str:
        """Such as "by turn 3", for a number of the asking team's turns."""
        return f"by turn {self.own_turn_number(turns)}"

    def _by_end_of(self, search: Search) -> str:
        horizon = search.horizon
        return self.by_turn(sum(ply.seat == horizon.seat for ply in horizon.plies))

    @property
    def others(self) -> str:
        """The other team's name, or "the others" if several have rolls."""
        others = [team for team in self.question.rolls if team != self.team]
        return "the others" if len(others) > 1 else others[0]
