"""Why an answer is what it is: the count of steps, the threat, the defences that matter and the reply to each.

Every sentence is either counted on the board or vouched for by a search. One that would cost too much is left out.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.explain.attack import tell_defences, tell_key_move
from minotaurus.explain.commentary import Commentary, Remark
from minotaurus.explain.defence import tell_decisive_defence, tell_first_threat
from minotaurus.explain.effort import SHARE_FOR_WORDS, Effort
from minotaurus.explain.goal import Goal
from minotaurus.explain.key_move import Mistake, tell_the_point
from minotaurus.explain.lines import unopposed
from minotaurus.explain.side_lines import SideLines
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import SKIP
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.wording import listed

if TYPE_CHECKING:
    from minotaurus.search.plan.planner import Planner


class Explanation:
    """The sentences for one answer. Call the `of_` method that fits the answer, and then read `remarks`.

    `entries` is the answer's line, and `taken` counts each team's turns before it. At the time limit the methods
    raise `OutOfTime`, and `remarks` has what was found until then.
    """

    def __init__(self, deepening: IterativeDeepening, entries: Sequence[Entry], taken: Counter[str]) -> None:
        self._notes = Commentary(deepening, entries, taken)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The sentences, in the order of the line."""
        return tuple(sorted(self._notes.remarks, key=lambda remark: remark.step))

    def of_a_yes(self, planner: "Planner | None") -> None:
        """Explain a goal that is met. The `planner` that solved a plan can say why fewer turns do not do."""
        notes = self._notes
        deepening = notes.deepening
        turns = deepening.turns or 0
        notes.tell_count(notes.goal, turns, succeeds=True)
        too_few = max((fewer for fewer in deepening.deciding_turns if fewer < turns), default=None)
        if planner and too_few and deepening.lower_bound == turns:
            text = f"Turn {notes.own_turn_number(too_few)} is too soon: {planner.why_not(too_few)}."
            notes.say(len(notes.entries), text)
        tempting = []
        if notes.question.is_duel:
            tell_defences(notes, turns)
            tempting = tell_key_move(notes, turns)
        tell_the_point(notes, _side_lines(notes, turns), attacking=True, tempting=tempting)
        notes.tell_waiting(deepening.search(turns), deepening.search(too_few) if too_few else None)
        notes.tell_events(range(len(notes.entries)), notes.goal)

    def of_a_no(self, standing_still: IterativeDeepening | None) -> None:
        """Explain a goal that is not met.

        `standing_still` is the question with the others skipping their turns, or None if counting steps says it all.
        """
        notes = self._notes
        turns = notes.deepening.deciding_turns[-1]
        notes.tell_count(notes.goal, turns)
        if not standing_still:
            return
        search = notes.deepening.search(turns)
        alone = standing_still.search(turns)
        possible_alone = notes.effort.succeeds(alone, 0, search.horizon.root)
        if possible_alone is False:
            notes.say(0, f"Even if {notes.others} stood still, {notes.team} could not {notes.verb} in time.")
            return
        if possible_alone:
            tell_first_threat(notes, standing_still)
            defender_begins = notes.entries[0].turn.team != notes.team
            if defender_begins:
                tell_the_point(notes, _side_lines(notes, turns), attacking=False)
            tell_decisive_defence(notes, search, alone)
        notes.tell_waiting(None, search)
        last_ply = len(notes.entries) - 1
        winner = notes.entries[last_ply].after.winner
        if winner and last_ply not in notes.told:
            notes.say(last_ply + 1, f"In this line {winner} wins the game, on its turn {notes.turn_number(last_ply)}.")
            notes.told.add(last_ply)
        # Once the attack is stopped, the rest of the line no longer matters.
        stopped_at = min(notes.told, default=len(notes.entries))
        notes.tell_events(range(stopped_at), notes.goal)

    def of_a_lost_race(self, winner: str) -> None:
        """Explain a goal that is not met because `winner` is proved to win first."""
        notes = self._notes
        turns = [entry.turn for entry in notes.entries]
        turns_of = Counter(turn.team for turn in turns)
        winners_goal = Goal(notes.question, winner)
        notes.tell_count(winners_goal, turns_of[winner], succeeds=True)
        if notes.tell_count(notes.goal, turns_of[notes.team]):
            # The rolls would have been enough, so say what holds the team up.
            others_plies = [ply for ply, turn in enumerate(turns[:-1]) if turn.team != notes.team]
            notes.tell_events(others_plies, notes.goal, most=1)
        moving = dict.fromkeys(turn.team for turn in turns if turn.roll != SKIP)
        if allies := [team for team in moving if team not in (notes.team, winner)]:
            play = "plays" if len(allies) == 1 else "play"
            notes.say(0, f"{listed(allies).capitalize()} {play} along, as the others all work against {notes.team}.")
        notes.tell_events(range(len(turns)), winners_goal)


class PuzzleNotes(NamedTuple):
    """What is said of the line of a puzzle's solution."""

    remarks: list[Remark]
    mistakes: list[Mistake]
    """The failing first moves that the key is set against."""


def puzzle_notes(
    deepening: IterativeDeepening, entries: Sequence[Entry], succeeds: bool, tempting: Sequence[Turn], effort: Effort
) -> PuzzleNotes:
    """Explain the line of a puzzle's solution as an answer would, but with an effort of the caller's for the key.

    The side that gets its way must keep to its proof throughout the line. If the goal is met, that must take all the
    question's turns. `tempting` is first moves that fail, the most tempting first.
    """
    if not deepening.deciding_turns:
        return PuzzleNotes([], [])
    notes = Commentary(deepening, entries, Counter())
    *too_few, turns = deepening.deciding_turns
    search = deepening.search(turns)
    lines = SideLines(deepening, turns, effort, notes.taken)
    if succeeds:
        notes.tell_count(notes.goal, deepening.question.turns, succeeds=True)
        if notes.question.is_duel:
            tell_defences(notes, turns)
    mistakes = tell_the_point(notes, lines, succeeds, tempting)
    if succeeds:
        notes.tell_waiting(search, deepening.search(too_few[-1]) if too_few else None)
        notes.tell_events(range(len(entries)), notes.goal)
    else:
        tell_decisive_defence(notes, search, unopposed(deepening).search(turns))
        notes.tell_waiting(None, search)
    return PuzzleNotes(sorted(notes.remarks, key=lambda remark: remark.step), mistakes)


def _side_lines(notes: Commentary, turns: int) -> SideLines:
    """The key move has an effort of its own, so that the other sentences cannot use it up."""
    return SideLines(notes.deepening, turns, Effort(notes.deepening.control, SHARE_FOR_WORDS), notes.taken)
