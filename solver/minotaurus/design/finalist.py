"""What a `contest` aims at, and what it gives: a labyrinth with the verdict of fresh games."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import Tally
from minotaurus.design.liveliness import in_brief
from minotaurus.design.pace import minutes_of
from minotaurus.design.qualities import QUALITIES, Qualities
from minotaurus.design.seatings import Seating, seating_in_words
from minotaurus.wording import listed


class Target(NamedTuple):
    """What a winner has to beat, and how long its median game may be."""

    name: str
    """Such as "the classic"."""
    qualities: Qualities
    fewest_turns: float
    most_turns: float


@dataclass(frozen=True)
class Finalist:
    """A labyrinth, with games that had no part in choosing it."""

    target: Target
    tally: Tally
    qualities: Qualities
    unfair: tuple[Seating, ...] | None
    """The seatings that are shown to be unfair; None if they were not all played."""

    @property
    def layout(self) -> Layout:
        """The labyrinth."""
        return self.tally.position.layout

    @property
    def has_length(self) -> bool:
        """Whether its games are as long as they may be."""
        return self.target.fewest_turns <= self.tally.median_turns <= self.target.most_turns

    @property
    def margin(self) -> float:
        """By how many standard errors it is above the target in its weakest quality."""
        return min(self.qualities[name].errors_above(self.target.qualities[name]) for name in QUALITIES)

    @property
    def is_livelier(self) -> bool:
        """Whether it is better in some quality and worse in none, of the right length, and fair to its own players."""
        players = set(self.tally.position.players)
        favours_one = any(set(seating) == players for seating in self.unfair or ())
        return self.qualities.beats(self.target.qualities) and self.has_length and not favours_one

    @property
    def may_win(self) -> bool:
        """Whether it `is_livelier`, and no other seating is shown to be unfair either."""
        return self.is_livelier and not self.unfair

    @property
    def wins(self) -> bool:
        """Whether it `may_win`, and every seating has been played."""
        return self.may_win and self.unfair is not None

    def verdict(self, pace: float) -> Iterator[str]:
        """How it stands to the target, in plain sentences."""
        standings = self.qualities.compared_with(self.target.qualities)
        better = in_brief(standings, "better")
        worse = in_brief(standings, "worse")
        differences = f"{better}, but {worse}" if better and worse else better or worse
        if differences:
            yield f"Beside {self.target.name}, the bots find {differences}{'' if worse else ', and nothing worse'}."
        else:
            yield f"The bots find it no livelier than {self.target.name}."
        if not self.has_length:
            bound = min(max(self.tally.median_turns, self.target.fewest_turns), self.target.most_turns)
            way = "over" if self.tally.median_turns > bound else "under"
            minutes = minutes_of(self.tally.median_turns, pace)
            yield f"A game takes {minutes:.3g} minutes, which is {way} the limit of {minutes_of(bound, pace):.3g}."
        if self.unfair:
            yield f"It is not fair for {'; '.join(map(seating_in_words, self.unfair))}."
        elif self.unfair is None:
            yield "There was no time to play every seating."
        else:
            yield "No seating is shown to be unfair."

    @property
    def evidence(self) -> str:
        """The figures behind the verdict."""
        theirs = self.target.qualities
        figures = [
            f"{name.replace('_', ' ')} {self.qualities[name].value:.3g} ({theirs[name].value:.3g})"
            for name in QUALITIES
        ]
        return f"From {self.tally.games:,} fresh games, with {self.target.name} in brackets: {listed(figures)}."
