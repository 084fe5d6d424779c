"""Proves that a goal is possible, by finding rolls and a line that meet it against the best defence.

A search over all the unknown rolls is slow to find even one lucky way. So this guesses: it writes faces in for the
unknown rolls, good ones for the asking team and harmless ones for the others, and proves that far smaller question. The
chance is then at least that of rolling just those faces. A wrong guess proves nothing, and the next is tried.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

from immutabledict import immutabledict

from minotaurus.explain import lines
from minotaurus.game.moves import Turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, UNKNOWN, WALL
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.search.driver.exact_chances import OddsSearch

_EFFORTS = (400, 2000, 10_000, 50_000)
"""The positions that each attempt gets, round by round."""
_MOST_EFFORT_FOR_A_QUICKER_ONE = 2000
_SPARE_TURNS = (0, 1, 2, 4, 8)
"""A defence may cost so many turns more than the way takes without one."""


@dataclass(frozen=True, kw_only=True)
class Example:
    """Rolls with which the asking team meets its goal against the best defence, and a line that shows how."""

    turns: int
    """The asking team needs no more than these."""
    rolls: Mapping[str, tuple[str, ...]]
    """Each team's, until then."""
    line: tuple[Turn, ...]
    beats_every_defence: bool = True
    """If not, these rolls are shown to beat the line's defence, and other rolls beat each other one."""

    @classmethod
    def of(cls, question: Question, turns: int, line: tuple[Turn, ...]) -> Self:
        """The example of a question whose rolls are known for so many turns, within which `line` meets the goal."""
        return cls(turns=turns, rolls=_by_team(_schedule_until(question, turns)), line=line)

    def to_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        return {
            "turns": self.turns,
            "rolls": {team: list(rolls) for team, rolls in self.rolls.items()},
            "line": [turn.to_json() for turn in self.line],
            "beats_every_defence": self.beats_every_defence,
        }


class _Attempt(NamedTuple):
    """To prove that the goal can be met within `turns`, with guessed rolls or with the question's own."""

    turns: int
    question: Question


class ExampleSearch:
    """Looks for the quickest example of a question, and tells the search for its chances what each one proves."""

    def __init__(self, deepening: IterativeDeepening, chances: OddsSearch) -> None:
        self._deepening = deepening
        self._question = deepening.question
        self._chances = chances
        self._deepenings = {self._question.schedule: deepening}
        self.found: Example | None = None

    def take(self, example: Example) -> None:
        """Keep an example that beats every defence, and raise the lower bound to the chance of its rolls."""
        die = self._question.position.rules.die
        shown = {team: iter(rolls) for team, rolls in example.rolls.items()}
        chance = Fraction(1)
        for team, roll in _schedule_until(self._question, example.turns):
            face = next(shown[team])
            if roll == UNKNOWN:
                chance *= Fraction(die.count(face), len(die))
        self._chances.at_least(example.turns, chance)
        self.found = example

    def run(self, lucky_rolls: Sequence[str]) -> None:
        """Try the guesses with growing effort. `lucky_rolls` are the quickest if the others stand still, or none."""
        if self._question.position.winner:
            return
        attempts = list(self._attempts(lucky_rolls))
        for effort in _EFFORTS:
            undecided = []
            for attempt in attempts:
                if self._is_worth_trying(attempt.turns, effort) and not self._decide(attempt, effort):
                    undecided.append(attempt)
            attempts = undecided

    def catch_up(self) -> None:
        """Get an example for the fewest turns whose chance is proved to be above 0, even just after a stop."""
        turns = next((turns for turns, chance in enumerate(self._chances.by_turns, 1) if chance.low > 0), None)
        if not turns or self._question.position.winner or (self.found and self.found.turns <= turns):
            return
        with self._deepening.control.overtime(proved_lines.OVERTIME):
            self._decide(_Attempt(turns, self._question), _EFFORTS[-1])

    def _is_worth_trying(self, turns: int, effort: int) -> bool:
        if self.found and (turns >= self.found.turns or effort > _MOST_EFFORT_FOR_A_QUICKER_ONE):
            return False
        return self._chances.by_turns[turns - 1].high > 0

    def _attempts(self, lucky_rolls: Sequence[str]) -> Iterator[_Attempt]:
        """The likeliest to succeed come first."""
        question = self._question
        chances = self._chances.by_turns
        open_turns = [turns for turns in self._deepening.deciding_turns if chances[turns - 1].high > 0]
        proved_turns = [turns for turns in open_turns if chances[turns - 1].low > 0]
        likely_turns = [turns for turns in open_turns if turns >= len(lucky_rolls)]
        spaced_turns = [likely_turns[spare] for spare in _SPARE_TURNS if spare < len(likely_turns)]
        tried_turns = list(dict.fromkeys(proved_turns[:1] + spaced_turns + open_turns[:1]))

        own_guesses = dict.fromkeys([tuple(lucky_rolls), ()])
        for face in _harmless_first(question):
            guesses = [_guessed(question, {question.team: own}, face) for own in own_guesses]
            for turns in tried_turns:
                yield from (_Attempt(turns, guess) for guess in guesses)
        yield from (_Attempt(turns, question) for turns in tried_turns)

    def _decide(self, attempt: _Attempt, effort: int) -> bool:
        """Search up to `effort` positions, and say whether that has decided the attempt, either way."""
        turns, question = attempt
        self._deepening.control.check()
        deepening = self._deepening_of(question)
        if turns not in deepening.deciding_turns:
            return True
        search = deepening.search(turns)
        search.position_limit = deepening.control.positions + effort
        try:
            value = search.decide(0, search.horizon.root).value
        except OutOfEffort:
            return False
        if not value:
            return True

        line = _line_of(deepening, turns, effort)
        if search.horizon.certain[0] == 1:
            self.take(Example.of(question, turns, line))
            return True
        # The search has chosen each roll in the light of the defence. Often the same rolls beat every other one too.
        self._chances.at_least(turns, Fraction(value, search.horizon.certain[0]))
        rolls = _by_team([(turn.team, turn.roll) for turn in line])
        self.found = Example(turns=turns, rolls=rolls, line=line, beats_every_defence=False)
        self._decide(_Attempt(turns, _guessed(question, rolls, _harmless_first(question)[0])), effort)
        return True

    def _deepening_of(self, question: Question) -> IterativeDeepening:
        if question.schedule not in self._deepenings:
            deepening = IterativeDeepening(question, self._deepening.control)
            # All the guesses keep to the question's one memory limit.
            deepening.memory = self._deepening.memory
            self._deepenings[question.schedule] = deepening
        return self._deepenings[question.schedule]


def _line_of(deepening: IterativeDeepening, turns: int, effort: int) -> tuple[Turn, ...]:
    """The line of a proved yes: against the longest defence, unless that is hard to find."""
    deepening.search(turns).position_limit = float("inf")
    for shorter in proved_lines.longest_defence(deepening, turns):
        shorter.position_limit = deepening.control.positions + effort
    try:
        line = proved_lines.main_line(deepening, turns)
    except OutOfEffort:
        line = proved_lines.any_line(deepening, turns)
    return tuple(entry.turn for entry in lines.replay(deepening.question, line, succeeds=True))


def _harmless_first(question: Question) -> list[str]:
    """The die's faces, in the order of the harm that a defender is likely to do with them."""
    die = question.position.rules.die
    steps = sorted({face for face in die if face in HERO_STEPS}, key=HERO_STEPS.__getitem__)
    return steps + [face for face in (MINOTAUR, WALL) if face in die]


def _most_useful_face(question: Question) -> str:
    faces = _harmless_first(question)
    if question.goal == CAPTURE and MINOTAUR in faces:
        return MINOTAUR
    return max(faces, key=lambda face: HERO_STEPS.get(face, 0))


def _guessed(question: Question, first_faces: Mapping[str, Sequence[str]], others_face: str) -> Question:
    """The question with a face for each unknown roll: from the team's `first_faces`, and after those always one."""
    rolls = {}
    for team, given in question.rolls.items():
        later_face = _most_useful_face(question) if team == question.team else others_face
        guesses = chain(first_faces.get(team, ()), repeat(later_face))
        rolls[team] = tuple(guess if roll == UNKNOWN else roll for roll, guess in zip(given, guesses, strict=False))
    return replace(question, rolls=rolls)


def _schedule_until(question: Question, turns: int) -> list[tuple[str, str]]:
    """Each (team, roll) up to the asking team's turn of that number."""
    schedule = []
    taken: Counter[str] = Counter()
    for team, roll in question.schedule:
        if taken[question.team] == turns:
            break
        schedule.append((team, roll))
        taken[team] += 1
    return schedule


def _by_team(schedule: Sequence[tuple[str, str]]) -> Mapping[str, tuple[str, ...]]:
    rolls: dict[str, tuple[str, ...]] = {}
    for team, roll in schedule:
        rolls[team] = (*rolls.get(team, ()), roll)
    return immutabledict(rolls)
