"""Every seating of a labyrinth tried by good and by weak players, and the advice that follows."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from minotaurus.bots.players import NORMAL, RACER
from minotaurus.bots.playouts import Series, Tally, play_all
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import ORDINALS, Fairness, games_to_tell, judge, unevenness
from minotaurus.design.seatings import Seating, playable_opening, seating_in_words, seatings_of
from minotaurus.design.symmetry import carries_onto, team_swaps
from minotaurus.game.position import Position
from minotaurus.wording import listed
from minotaurus.work.control import Control

_WEAK_GAMES = 1000
_MOST_SEATINGS_NAMED = 2
_NUMBERS = {2: "two", 3: "three", 4: "four"}


class SeatingRow(NamedTuple):
    """How one seating went."""

    players: Seating
    good: Fairness
    """Between normal bots. As in every playtest, these games say whether it is fair."""
    weak: Fairness
    """Between racers."""
    is_playable: bool = True

    @property
    def in_brief(self) -> str:
        """The judgement in a word or two."""
        if not self.is_playable:
            return "no winner"
        if self.good.favoured:
            return self.good.in_brief
        if self.good.order_decides:
            return "order decides"
        if self.good.corners_even:
            return "fair"
        return "nearly fair" if self.good.too_close_to_call else "cannot tell"

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """For good players and then for weak ones: the wins of each, and those of whoever moves first."""
        return _ratio(self.good), _first(self.good), _ratio(self.weak), _first(self.weak)

    def to_json(self) -> dict[str, Any]:
        """An entry of `seatings` in what `minotaurus playtest --json` prints."""
        about = {"players": list(self.players), "playable": self.is_playable}
        return about | _to_json(self.good) | {"weak": _to_json(self.weak)}


@dataclass(frozen=True)
class SeatingTable:
    """A row for each pair of the board's teams, for each three, and for all four."""

    rows: tuple[SeatingRow, ...]

    @property
    def warnings(self) -> tuple[str, ...]:
        """The advice that matters: whom to play, and what to do about the first move. Empty if any seating will do."""
        return (*self._on_colours(), *self._on_moving_first())

    @property
    def advice(self) -> tuple[str, ...]:
        """The `warnings`, or else a sentence that there are none."""
        if self.warnings:
            return self.warnings
        if all(row.good.kind == "even" for row in self.rows):
            return ("Any colours can play each other: every seating is fair.",)
        if all(row.good.kind == "even" or row.good.too_close_to_call for row in self.rows):
            return ("Any colours can play each other: every seating is fair, or very nearly.",)
        return ("No seating is shown to be unfair, but some have too few games to tell.",)

    def _of_size(self) -> Iterator[tuple[str, list[SeatingRow]]]:
        for size, number in _NUMBERS.items():
            if rows := [row for row in self.rows if len(row.players) == size]:
                yield number, rows

    def _on_colours(self) -> Iterator[str]:
        for number, rows in self._of_size():
            playable = [row for row in rows if row.is_playable]
            if len(playable) == len(rows) and not any(row.good.favoured for row in rows):
                continue
            tried = sorted((row for row in playable if row.good.has_enough_games), key=_tilt)
            if even := [row for row in tried if row.good.corners_even or row.good.too_close_to_call]:
                names = [seating_in_words(row.players) for row in even[:_MOST_SEATINGS_NAMED]]
                yield f"With {number}, play {', or '.join(names)}."
            elif not playable:
                yield f"With {number}, nobody can win."
            elif tried:
                yield from _on_least_unfair(number, tried[0], has_choice=len(rows) > 1)

    def _on_moving_first(self) -> Iterator[str]:
        numbers = [
            number
            for number, rows in self._of_size()
            if any(row.good.order_decides or row.weak.order_decides for row in rows)
        ]
        if numbers:
            whom = "" if any(row.good.order_decides for row in self.rows) else " beginners"
            yield f"With {listed(numbers, 'or')}{whom}, it matters who starts, so take turns at starting."


def _on_least_unfair(number: str, row: SeatingRow, has_choice: bool) -> Iterator[str]:
    favoured = row.good.favoured
    gift = f"give {favoured} to the weakest player" if len(row.players) > 2 else f"give {favoured} to the weaker player"
    if has_choice:
        yield f"With {number}, play {seating_in_words(row.players)}{f', and {gift}' if favoured else ''}."
    else:
        yield f"With {number}, {gift}."


class SeatingGames:
    """Plays the games of a `SeatingTable`. Seatings that the board's symmetry makes alike share theirs."""

    def __init__(self, level: Series, judged: Fairness | None, games: int | None, control: Control) -> None:
        """`level` is a playtest's series on equal terms, and `judged` what it showed if normal bots played it.

        Each seating gets so many `games`, or else enough to tell.
        """
        self._level = level
        self._games = games
        self._control = control
        self._known = {(level.position.players, NORMAL): judged} if judged else {}

    def play(self, workers: int | None = None, executor: Executor | None = None) -> SeatingTable:
        """The table. After a stop, the rows that are left have no games."""
        layout = self._level.position.layout
        seatings = seatings_of(layout)
        rows = []
        for number, seating in enumerate(seatings):
            if opening := playable_opening(layout, self._level.position.rules, seating):
                with self._control.until_stopped():
                    self._control.report(f"trying {seating_in_words(seating)}", number / len(seatings))
                good, weak = (self._judge(opening, bot, workers, executor) for bot in (NORMAL, RACER))
                rows.append(SeatingRow(seating, good, weak))
            else:
                rows.append(SeatingRow(seating, _no_games(seating), _no_games(seating), is_playable=False))
        return SeatingTable(tuple(rows))

    def _judge(self, opening: Position, bot: str, workers: int | None, executor: Executor | None) -> Fairness:
        seating = opening.players
        for (other, other_bot), judged in self._known.items():
            for swap in team_swaps(opening.layout):
                if other_bot == bot and carries_onto(swap, other, seating):
                    shares = {swap[team]: share for team, share in judged.by_team.items()}
                    alike = frozenset(frozenset(swap[team] for team in group) for group in judged.alike)
                    return replace(judged, by_team={team: shares[team] for team in seating}, alike=alike)
        series = Series(opening, self._level.seed, (bot,), rotates=True, max_turns=self._level.max_turns)
        tally = Tally(opening)
        with self._control.until_stopped():
            while not self._control.stopped_by and (wanted := self._wanted(tally, bot)) > tally.games:
                orders = [(series, range(tally.games, wanted))]
                with closing(play_all(orders, self._control, workers, executor)) as parts:
                    for _, part in parts:
                        tally.add(part)
        self._known[seating, bot] = judge(tally)
        return self._known[seating, bot]

    def _wanted(self, tally: Tally, bot: str) -> int:
        return self._games or (games_to_tell(tally) if bot == NORMAL else _WEAK_GAMES)


def _no_games(seating: Sequence[str]) -> Fairness:
    return Fairness(dict.fromkeys(seating, Share(0, 0)), dict.fromkeys(ORDINALS[: len(seating)], Share(0, 0)))


def _tilt(row: SeatingRow) -> float:
    return unevenness(row.good.rates.values())


def _ratio(judged: Fairness) -> str:
    return ":".join(f"{rate * 100:.0f}" for rate in judged.rates.values()) if judged.games else "-"


def _first(judged: Fairness) -> str:
    return f"{judged.by_order[ORDINALS[0]].rate:.0%}" if judged.games else "-"


def _to_json(judged: Fairness) -> dict[str, Any]:
    def shares(by_name: Mapping[str, Share]) -> dict[str, Any]:
        return {name: share.to_json() for name, share in by_name.items()}

    return {
        "games": judged.games,
        "shares": shares(judged.by_team),
        "by_order": shares(judged.by_order),
        "fairness": judged.kind,
    }
