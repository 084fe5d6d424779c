"""A question about a position: can this team meet its goal with these rolls?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, Self, cast, runtime_checkable

from immutabledict import immutabledict

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import parse_team
from minotaurus.errors import InputError, check_count, check_type
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.rolls import MAX_ROLLS, SKIP, UNKNOWN, parse_rolls
from minotaurus.wording import counted, listed

WIN = "win"
CAPTURE = "capture"
BEST = "best"
HELPING = "helping"

Rolls = str | Iterable[str | int]


@dataclass(frozen=True, init=False)
class Question:
    """Can `team` meet its goal from this position, with these rolls?

    `rolls` maps teams to their rolls; rolls given bare are the asking team's. `turns` gives the asking team just so
    many: further rolls are dropped, and missing ones are unknown. If it has none at all, every player's that are not
    given are unknown. Otherwise a team without rolls stands still.
    """

    position: Position
    team: str
    rolls: Mapping[str, tuple[str, ...]] = field(hash=False)
    goal: str
    target: str | None
    opponents: str
    solver: str | None
    """In a puzzle, the defender whom the person plays, to bring the answer to "no". It changes no answer."""

    def __init__(
        self,
        position: Position,
        team: str | None = None,
        rolls: Mapping[str, Rolls] | Rolls = (),
        *,
        goal: str = WIN,
        target: str | None = None,
        opponents: str = BEST,
        turns: int | None = None,
        solver: str | None = None,
    ) -> None:
        position = as_position(position)
        asking = _player(position, team or position.to_move, "asks")
        given = rolls if isinstance(rolls, Mapping) else {asking: rolls}
        parsed = {_player(position, name, "has rolls"): parse_rolls(faces) for name, faces in given.items()}
        if turns is not None:
            parsed = _rolls_for_turns(parsed, position.players, asking, check_turns(turns))
        values = {
            "position": position,
            "team": asking,
            "rolls": immutabledict((name, parsed[name]) for name in position.players if parsed.get(name)),
            "goal": parse_choice("goal", goal, (WIN, CAPTURE)),
            "target": target and _player(position, target, "is the target"),
            "opponents": parse_choice("opponents", opponents, (BEST, HELPING)),
            "solver": None if not solver or parse_team(solver) == asking else _player(position, solver, "solves"),
        }
        self.__dict__.update(values)
        if self.target and self.goal != CAPTURE:
            raise InputError("a target goes with the goal 'capture'")
        if self.target == asking:
            raise InputError(f"the target must be another team than {asking}")

    @property
    def turns(self) -> int:
        """How many turns the asking team has."""
        return len(self.rolls.get(self.team, ()))

    @cached_property
    def schedule(self) -> tuple[tuple[str, str], ...]:
        """Each (team, roll) in the order played, up to the asking team's last."""
        players = self.position.players
        first = self.position.seat
        order = players[first:] + players[:first]
        schedule = []
        for turn in range(self.turns):
            for team in order:
                if turn < len(self.rolls.get(team, ())):
                    schedule.append((team, self.rolls[team][turn]))
                if team == self.team and turn == self.turns - 1:
                    break
        return tuple(schedule)

    @cached_property
    def is_duel(self) -> bool:
        """Whether anyone gets a move with which to fight back."""
        return self.opponents == BEST and any(team != self.team and roll != SKIP for team, roll in self.schedule)

    @property
    def has_unknown_rolls(self) -> bool:
        """Whether any roll that gets its turn is a "?"."""
        return any(roll == UNKNOWN for _, roll in self.schedule)

    @property
    def next_position(self) -> Position:
        """The position with the turn given to the first team that has a roll."""
        first = self.schedule[0][0] if self.turns else self.position.to_move
        return self.position if first == self.position.to_move else replace(self.position, to_move=first)

    def after(self, move: Move | str) -> Self:
        """What is left of the question once the first turn of its schedule is played."""
        if not self.turns:
            raise InputError(f"{self.team} has no rolls left")
        team, roll = self.schedule[0]
        return replace(
            self, position=self.next_position.play(roll, move), rolls={**self.rolls, team: self.rolls[team][1:]}
        )

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What an answer takes for granted, a sentence each."""
        position = self.position
        needs = [f"{position.heroes_needed(team)} for {team}" for team in position.players]
        said = [
            f"Players, in order: {', '.join(position.players)}.",
            f"{self.next_position.to_move.capitalize()} moves first.",
            f"Heroes that must get home to win, with the handicap: {listed(needs)}."
            if position.heroes_to_win_for
            else f"{counted(position.heroes_to_win, 'hero', 'heroes')} must get home to win.",
        ]
        schedule = self.schedule
        moving = {team for team, roll in schedule if roll != SKIP}
        order = [team for team, _ in schedule]
        others = [team for team in position.players if team != self.team]
        said += [f"{team.capitalize()} does not move." for team in others if team not in moving]
        for team in others:
            if team in moving:
                role = f"helps {self.team}" if self.opponents == HELPING else "defends as well as possible"
                count = len(self.rolls[team])
                leads = order.index(team) < order.index(self.team)
                short = count < self.turns - (not leads)
                said.append(f"{team.capitalize()} {role}{f', and stands still after turn {count}' if short else ''}.")
        return tuple(said)

    def to_json(self) -> dict[str, Any]:
        """The question as it was understood, for the commands to print."""
        return {
            "team": self.team,
            "goal": self.goal,
            "target": self.target,
            "opponents": self.opponents,
            "turns": self.turns,
            "players": list(self.position.players),
            "to_move": self.next_position.to_move,
            "heroes_to_win": self.position.heroes_to_win,
            "heroes_to_win_for": dict(self.position.heroes_to_win_for),
            "rolls": {team: list(rolls) for team, rolls in self.rolls.items()},
            "assumptions": list(self.assumptions),
        }


@runtime_checkable
class _HoldsQuestion(Protocol):
    """A `Project`, which is defined further up."""

    def position(self) -> Position: ...

    def question(self) -> Question: ...


def as_question(value: object) -> Question:
    """A project stands for its puzzle."""
    if not isinstance(value, Question) and isinstance(value, _HoldsQuestion):
        return value.question()
    check_type("the question", value, Question, "a Question(position, team, rolls), or a project that has a puzzle")
    return cast(Question, value)


def as_position(value: object) -> Position:
    """A project stands for its position, and a layout for the start of a game."""
    if isinstance(value, Layout):
        return Position.opening(value)
    if not isinstance(value, Position | Question) and isinstance(value, _HoldsQuestion):
        return value.position()
    check_type("the position", value, Position, "a Position, such as load('classic').position()")
    return cast(Position, value)


def _rolls_for_turns(
    given: Mapping[str, tuple[str, ...]], players: Iterable[str], asking: str, turns: int
) -> dict[str, tuple[str, ...]]:
    unknown = (UNKNOWN,) * turns
    if not given.get(asking):
        return {team: given.get(team) or unknown for team in players}
    return {**given, asking: (given[asking] + unknown)[:turns]}


def check_turns(turns: int) -> int:
    """Gives the number back if a question may have so many turns, and else raises `InputError`."""
    check_count("turns", turns, MAX_ROLLS)
    return turns


def parse_choice(name: str, value: str, choices: tuple[str, str]) -> str:
    """One of two words, in any letter case. `name` is what an error calls the setting."""
    choice = str(value).strip().lower()
    if choice not in choices:
        raise InputError(f"{name} must be {choices[0]!r} or {choices[1]!r}, not {value!r}")
    return choice


def _player(position: Position, name: str, role: str) -> str:
    if not position.players:
        raise InputError("the board has no starting blocks, so no team can play")
    team = parse_team(name)
    if team not in position.players:
        raise InputError(f"{team} {role} but is not among the players ({', '.join(position.players)})")
    return team
