"""An upper bound without search: the chance that the rolls cover the distances home, if nothing is in the way."""

from itertools import accumulate

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.game.engine import State
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, UNKNOWN
from minotaurus.search.control import Control
from minotaurus.search.duel.boxes import ANYWHERE, Bound, Box
from minotaurus.search.duel.contest import Contest
from minotaurus.search.fields import Field, home_field

_MOST_REMEMBERED = 200_000


class Ceiling:
    def __init__(self, contest: Contest, control: Control) -> None:
        engine = contest.engine
        self._contest = contest
        self._heroes = engine.heroes[contest.seat]
        jumps = [n for n, ply in enumerate(contest.plies) if ply.seat == contest.seat and JUMP in contest.faces_of(ply)]
        self._last_jump = max(jumps, default=-1)
        self._walking = _Race(contest, home_field(engine, self._heroes[0]), control)
        self._jumping = _Race(contest, home_field(engine, self._heroes[0], jumping=True), control)
        self._boxes: dict[tuple[int, str, tuple[int, ...]], Box] = {}

    def below(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """The ceiling, if it is below the goal."""
        if self._contest.hunting:
            return None
        race = self._jumping if ply <= self._last_jump else self._walking
        too_far, at = race.too_far[ply], race.field.at
        distances = tuple([min(at(state.pieces[hero]), too_far) for hero in self._heroes])
        value = race.value(ply, roll, distances)
        if value >= goal:
            return None
        if (box := self._boxes.get((ply, roll, distances))) is None:
            if len(self._boxes) > _MOST_REMEMBERED // 20:
                self._boxes.clear()
            box = self._boxes[ply, roll, distances] = self._widest_box(race, ply, roll, list(distances), value)
        return Bound(value, box)

    def _widest_box(self, race: "_Race", ply: int, roll: str, distances: list[int], value: int) -> Box:
        """Let the heroes come nearer, the farthest first, for as long as that gains nothing."""
        loose = [index for index, distance in enumerate(distances) if distance]
        while loose:
            index = max(loose, key=distances.__getitem__)
            distances[index] -= 1
            if race.value(ply, roll, tuple(distances)) > value:
                distances[index] += 1
                loose.remove(index)
            elif not distances[index]:
                loose.remove(index)
        lanes = list(self._contest.anything.lanes)
        for hero, distance in zip(self._heroes, distances, strict=True):
            lanes[hero] = self._contest.board.everywhere ^ race.field.within(distance - 1) if distance else ANYWHERE
        return Box(tuple(lanes))


class _Race:
    """The game with nothing left of it but each hero's distance. Any Minotaur roll may send heroes back."""

    def __init__(self, contest: Contest, distances: Field, control: Control) -> None:
        self.field, self._contest, self._control = distances, contest, control
        self._restart = distances.at(OFF_GRID)
        self._needed = contest.engine.heroes_needed[contest.seat]
        steps = [
            max(HERO_STEPS.get(face, 0) for face in contest.faces_of(ply)) if ply.seat == contest.seat else 0
            for ply in contest.plies
        ]
        self._steps_left = list(accumulate(reversed(steps), initial=0))[::-1]
        self.too_far = [steps_left + 1 for steps_left in self._steps_left]
        self._known: dict[tuple[int, str, tuple[int, ...]], int] = {}

    def value(self, ply: int, roll: str, distances: tuple[int, ...]) -> int:
        return self._value(ply, roll, tuple(sorted(distances)[: self._needed]))

    def _value(self, ply: int, roll: str, needs: tuple[int, ...]) -> int:
        if (value := self._known.get((ply, roll, needs))) is None:
            if len(self._known) % 1024 == 1023:
                self._control.check()
                if len(self._known) > _MOST_REMEMBERED:
                    self._known.clear()
            value = self._known[ply, roll, needs] = self._work_out(ply, roll, needs)
        return value

    def _work_out(self, ply: int, roll: str, needs: tuple[int, ...]) -> int:
        contest = self._contest
        restarted = tuple([min(need, self._restart) for need in needs])
        if sum(restarted) > self._steps_left[ply]:
            return 0
        if roll == UNKNOWN:
            return sum(count * self._value(ply, face, needs) for face, count in contest.faces.items())
        if contest.plies[ply].seat != contest.seat or roll not in HERO_STEPS:
            return self._next(ply, restarted if roll == MINOTAUR else needs)
        best = 0
        for index in reversed(range(self._needed)):
            after = (*needs[:index], max(needs[index] - HERO_STEPS[roll], 0), *needs[index + 1 :])
            best = max(best, self._next(ply, tuple(sorted(after))))
            if best == contest.certain[ply + 1]:
                break
        return best

    def _next(self, ply: int, needs: tuple[int, ...]) -> int:
        if not needs[-1]:
            return self._contest.certain[ply + 1]
        return self._value(ply + 1, self._contest.plies[ply + 1].roll, needs) if ply + 1 < self._contest.end else 0
