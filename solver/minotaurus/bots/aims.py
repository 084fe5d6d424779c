"""What the bots play for: the game, or the goal of a question whose rolls they know a little of."""

from typing import NamedTuple

from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, UNKNOWN

GAME = 0
"""Each player wants to win a game that is played to its end."""
RACE = 1
"""A question's rolls are played, and the asking team wants to win."""
HUNT = 2
"""A question's rolls are played, and the asking team wants to make a capture."""

_ROUNDS_FORESEEN = 12
_USUAL_STEPS = 3
_FLIGHT = 0.3
"""The share of its steps by which a team gets away: it has several heroes to save, and the board has corners."""


class Aim(NamedTuple):
    """The goal of a game between bots, and who is on which side. The defaults are those of a whole game."""

    goal: int = GAME
    asker: int = 0
    """In a question, the seat that wants the goal met."""
    helping: bool = False
    """Whether the others want that too."""
    targets: int = 0
    """In a hunt, a bit for each seat whose heroes are to be captured."""

    def is_target(self, seat: int) -> bool:
        """Whether the capture of one of the seat's heroes meets the goal."""
        return bool(self.targets >> seat & 1)

    def wants_goal(self, seat: int) -> bool:
        """Whether the seat plays on the asking team's side."""
        return seat == self.asker or self.helping


class Forecast(NamedTuple):
    """What the mover expects of the Minotaur."""

    risk: float
    """The chance that a rival moves a Minotaur before the mover's next turn."""
    peril: float = 0.0
    """In a hunt, the chance that the hunter moves one before the mover can flee."""
    feared: float = 0.0
    """In a hunt, the steps from a Minotaur within which the hunter's coming rolls could run a hero down."""


class ScriptedTurn(NamedTuple):
    """One turn of a question. An unknown roll is rolled."""

    seat: int
    roll: str
    forecast: Forecast


def aim_of(question: Question) -> Aim:
    """What the bots play for in a playout of the question."""
    players = question.position.players
    asker = players.index(question.team)
    helping = question.opponents == HELPING
    if question.goal != CAPTURE:
        return Aim(RACE, asker, helping, 0)
    targets = [seat for seat, team in enumerate(players) if seat != asker and question.target in (None, team)]
    return Aim(HUNT, asker, helping, sum(1 << seat for seat in targets))


def script_of(question: Question) -> tuple[ScriptedTurn, ...]:
    """The question's turns in order, each with what its mover may expect of the rolls that follow."""
    players = question.position.players
    schedule = question.schedule
    script = []
    for number, (team, roll) in enumerate(schedule):
        coming = schedule[number + 1 : number + _ROUNDS_FORESEEN * len(players)]
        forecast = Forecast(_risk(question, team, coming))
        if question.goal == CAPTURE:
            forecast = Forecast(forecast.risk, *_peril_and_fear(question, team, coming))
        script.append(ScriptedTurn(players.index(team), roll, forecast))
    return tuple(script)


def _minotaur_chance(question: Question, roll: str) -> float:
    if roll == UNKNOWN:
        die = question.position.engine.tables.die
        return die.count(MINOTAUR) / len(die)
    return 1.0 if roll == MINOTAUR else 0.0


def _risk(question: Question, mover: str, coming: tuple[tuple[str, str], ...]) -> float:
    if question.opponents == HELPING:
        return 0.0
    safe = 1.0
    for team, roll in coming:
        if team == mover:
            break
        safe *= 1 - _minotaur_chance(question, roll)
    return 1 - safe


def _peril_and_fear(question: Question, mover: str, coming: tuple[tuple[str, str], ...]) -> tuple[float, float]:
    """Sets the steps that the hunter's rolls give the Minotaur against those that the mover's give it to flee."""
    minotaur_steps = question.position.engine.tables.minotaur_gait.steps
    gained = 0.0
    feared = 0.0
    safe = 1.0
    has_fled = False
    for team, roll in coming:
        if team == question.team:
            chance = _minotaur_chance(question, roll)
            gained += chance * minotaur_steps
            feared = max(feared, gained)
            if not has_fled:
                safe *= 1 - chance
        elif team == mover and question.opponents != HELPING and (roll in HERO_STEPS or roll == UNKNOWN):
            gained -= _FLIGHT * HERO_STEPS.get(roll, _USUAL_STEPS)
            has_fled = True
    return 1 - safe, feared
