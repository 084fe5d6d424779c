"""How lively a labyrinth's games were, beside the classic's, in sentences for a parent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from minotaurus.board.layout import GREEN, HEDGE
from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Tally
from minotaurus.bricks.shapes import connected_groups
from minotaurus.design.qualities import (
    QUALITIES,
    Estimate,
    Qualities,
    Standing,
    captures_per_game,
    qualities_of,
    stuck_share,
    unvisited,
)
from minotaurus.design.yardstick import Yardstick, classic_for, is_classic
from minotaurus.explain.places import among_landmarks
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.wording import listed

FROM_BOTS = "Bots played these games. People play differently."

_FEWEST_GAMES = 100
_NOTICEABLY = 1.3
"""A figure is named as a cause only if it is this many times the classic's, or as many times less."""
_HARDLY_EVER = 0.005
_LONG_WAIT = 3
_HARDLY_ANY_COMEBACKS = 0.15
_MORE_UNVISITED = 0.1
_OPEN_FIELD = 0.1
"""Hedges cover less than this share of the ground inside it. On the classic they cover a sixth."""

_BEGINNERS = {2: "a beginner", 3: "two beginners", 4: "three beginners"}
_IN_BRIEF = {
    "comebacks": ("more comebacks", "fewer comebacks"),
    "lead_changes": ("more changes of lead", "fewer changes of lead"),
    "decisions": ("more choices that matter", "fewer choices that matter"),
    "skill": ("more reward for skill", "less reward for skill"),
}
_OPENINGS = {
    "comebacks": ("Comebacks are more common here", "Comebacks are rarer here"),
    "lead_changes": ("Games swing more", "Games swing less"),
    "decisions": ("There is more to think about", "There is less to think about"),
    "skill": ("Skill counts for more", "Luck counts for more"),
}


def in_brief(standings: Mapping[str, Standing], which: Standing) -> str:
    """The qualities that are "better", or "worse", as in "more comebacks and more reward for skill"."""
    return listed([_IN_BRIEF[name][which == "worse"] for name in QUALITIES if standings[name] == which])


class Remark(NamedTuple):
    """A sentence or two on one side of a labyrinth's games."""

    topic: str
    """One of the `QUALITIES`, "stuck" or "unvisited"."""
    standing: Standing
    """Beside the classic."""
    text: str
    detail: str = ""
    """For those who want it: the figure's 95% interval."""


@dataclass(frozen=True, kw_only=True)
class Liveliness:
    """What games between normal bots, on equal terms, show of how a labyrinth plays."""

    opening: Position
    games: int
    """How many were watched."""
    qualities: Qualities
    stuck: Estimate
    """The share of turns on which a player rolled a number, and could get no hero nearer home."""
    stuck_by: str
    """What most often held them up: "block", "walls" or "pieces"."""
    long_wait: int
    """In one game in ten, some player is stuck at least so many times running."""
    unvisited: tuple[Space, ...]
    """The green spaces that heroes entered less than once in a hundred games."""
    median_turns: int
    captures: float
    """In a game."""
    busiest: tuple[Space | None, Space | None, Space | None]
    """Where most heroes were captured, most walls put down, and most heroes stuck."""

    @classmethod
    def of(cls, watched: Tally, unequal: Tally) -> "Liveliness":
        """From games that kept their heat maps and of which some were watched, and those of a `skill_series`."""
        stories = watched.stories
        causes = {
            "pieces": sum(story.stuck_behind_pieces for story in stories),
            "walls": sum(story.stuck_behind_walls for story in stories),
            "block": sum(story.stuck_on_block for story in stories),
        }
        waits = sorted(story.longest_wait for story in stories)
        return cls(
            opening=watched.position,
            games=len(stories),
            qualities=qualities_of(watched, unequal),
            stuck=stuck_share(watched),
            stuck_by=max(causes, key=causes.__getitem__),
            long_wait=waits[len(waits) * 9 // 10] if waits else 0,
            unvisited=unvisited(watched),
            median_turns=watched.median_turns,
            captures=captures_per_game(watched),
            busiest=(_hottest(watched.captures), _hottest(watched.walls), _hottest(watched.stuck)),
        )

    @cached_property
    def classic(self) -> Yardstick:
        """The classic's figures for as many players."""
        return classic_for(self.opening)

    @property
    def unvisited_share(self) -> float:
        """Of the green spaces."""
        return len(self.unvisited) / max(len(self.opening.layout.spaces(GREEN)), 1)

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """How it stands to the classic in each quality. The classic is level with itself, whatever the dice say."""
        if self._is_classic:
            return dict.fromkeys(QUALITIES, "level")
        return self.qualities.compared_with(self.classic.qualities)

    @property
    def headline(self) -> str:
        """The four qualities in one sentence."""
        if self.games < _FEWEST_GAMES:
            return "Too few games to tell how lively it is."
        if self._is_classic:
            return "This is the classic, by which other labyrinths are measured."
        better = in_brief(self.standings, "better")
        worse = in_brief(self.standings, "worse")
        if set(self.standings.values()) in ({"better"}, {"worse"}):
            return f"It is {'livelier' if better else 'duller'} than the classic, by all four measures."
        if better and worse:
            return f"Beside the classic it has {better}, but {worse}."
        if better:
            return f"It is livelier than the classic, with {better}."
        return f"It is duller than the classic, with {worse}." if worse else "It is about as lively as the classic."

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """One on each quality, on stuck players and on unvisited ground; none from too few games."""
        if self.games < _FEWEST_GAMES:
            return ()
        return (*self._on_qualities(), self._on_stuck_players(), self._on_unvisited_ground())

    def to_json(self) -> dict[str, Any]:
        """Its part of what `minotaurus playtest --json` prints."""
        return {
            "qualities": self.qualities.to_json(),
            "stuck": self.stuck.to_json(),
            "unvisited": list(map(str, self.unvisited)),
            "classic": self.classic.qualities.to_json() | {"stuck": self.classic.stuck.to_json()},
            "liveliness": [self.headline, *(remark.text for remark in self.remarks), FROM_BOTS],
        }

    @cached_property
    def _is_classic(self) -> bool:
        return is_classic(self.opening)

    def _against(self, figure: str) -> str:
        return "" if self._is_classic else f" (classic: {figure})"

    # The four qualities

    def _on_qualities(self) -> Iterator[Remark]:
        named: set[str] = set()
        for name in QUALITIES:
            standing = self.standings[name]
            text = self._fact(name)
            if name == "comebacks" and self.qualities.comebacks.high < _HARDLY_ANY_COMEBACKS:
                text = f"The leader at half time nearly always wins here: {text}"
            elif standing != "level":
                text = f"{_OPENINGS[name][standing == 'worse']}: {text}"
            causes = self._causes_of_worse(name) if standing == "worse" else self._causes_of_better(name)
            # A cause is told once, where it first applies.
            cause = next(causes, "") if standing != "level" else ""
            text = f"{text[0].upper()}{text[1:]}. {'' if cause in named else cause}".strip()
            yield Remark(name, standing, text, _interval_in_words(name, self.qualities[name]))
            named.add(cause)

    def _fact(self, name: str) -> str:
        ours = figure_of(name, self.qualities[name])
        against = self._against(figure_of(name, self.classic.qualities[name]))
        players = len(self.opening.players)
        return {
            "comebacks": f"the winner was behind at half time in {ours} of games{against}",
            "lead_changes": f"the lead changes hands {ours} times a game{against}",
            "decisions": f"the choice of move really matters on {ours} of turns{against}",
            "skill": f"against {_BEGINNERS[players]}, a good player wins {ours} of games{against}; "
            f"luck alone would give {1 / players:.0%}",
        }[name]

    def _causes_of_worse(self, name: str) -> Iterator[str]:
        """What is known to dull this quality and is so here, the surest first."""
        opening = self.opening
        has_minotaur = MINOTAUR in opening.rules.die
        has_walls = WALL in opening.rules.die and bool(opening.walls or opening.spare_walls)
        if not has_minotaur and not has_walls:
            yield "No roll moves a wall or the Minotaur, so nothing can stop the leader."
        if not has_minotaur:
            yield "The die has no Minotaur, so nobody is ever sent back."
        if not has_walls:
            yield "No wall is ever moved, so nobody can be held up."
        if name in ("decisions", "skill") and _is_open_field(opening):
            yield "With so few hedges, a wall is easily walked round."
        if self.median_turns * _NOTICEABLY < self.classic.median_turns:
            yield f"Games are over sooner: in {self.median_turns} turns{self._against(str(self.classic.median_turns))}."
        if self.captures * _NOTICEABLY < self.classic.captures:
            yield f"The Minotaur catches fewer heroes: {self._captures_in_words}."

    def _causes_of_better(self, name: str) -> Iterator[str]:
        captures, walls, _ = self.busiest
        if name == "decisions" and walls:
            yield f"Walls are fought over most {self._at(walls)}."
        if captures and self.captures > _NOTICEABLY * self.classic.captures:
            yield f"The Minotaur catches more heroes, {self._captures_in_words}, most often {self._at(captures)}."
        if self.median_turns > _NOTICEABLY * self.classic.median_turns:
            yield f"Games last longer: {self.median_turns:,} turns{self._against(str(self.classic.median_turns))}."

    @property
    def _captures_in_words(self) -> str:
        return f"{self.captures:.1f} a game{self._against(f'{self.classic.captures:.1f}')}"

    # Stuck players, and ground that nobody visits

    def _on_stuck_players(self) -> Remark:
        if self.stuck.value < _HARDLY_EVER:
            return Remark("stuck", "level", "Players are hardly ever stuck with nothing useful to do.")
        theirs = self.classic.stuck.value
        against = self._against("hardly ever" if theirs < _HARDLY_EVER else _one_turn_in(theirs))
        text = f"Players are stuck with nothing useful to do on {_one_turn_in(self.stuck.value)}{against}"
        if self.long_wait >= _LONG_WAIT:
            text += f", and in some games {self.long_wait:,} times running"
        place = self.busiest[2]
        where = f", most often {self._at(place)}" if place else ""
        if self.stuck_by == "block":
            cause = f"They wait for a {listed(self.opening.rules.leave_on or (), 'or')} to leave the starting block."
        elif self.stuck_by == "walls":
            cause = f"Walls shut heroes in{where}. A house rule can forbid that."
        elif self.opening.rules.pass_heroes:
            cause = f"There is no free space to stop on{where}."
        else:
            cause = f"Other pieces are in the way{where}. A house rule lets heroes pass each other."
        is_worse = self.classic.stuck.standing(self.stuck) == "worse"
        return Remark(
            "stuck", "worse" if is_worse else "level", f"{text}. {cause}", _interval_in_words("stuck", self.stuck)
        )

    def _on_unvisited_ground(self) -> Remark:
        share = self.unvisited_share
        if round(100 * share) == 0:
            return Remark("unvisited", "level", "Heroes get to every part of the board.")
        text = f"{share:.0%} of the board is hardly ever visited{self._against(f'{self.classic.unvisited:.0%}')}."
        if share < self.classic.unvisited + _MORE_UNVISITED:
            return Remark("unvisited", "level", text)
        part = max(connected_groups(self.unvisited), key=len)
        row = sum(space.row for space in part) / len(part)
        column = sum(space.column for space in part) / len(part)
        middle = min(part, key=lambda space: abs(space.row - row) + abs(space.column - column))
        return Remark("unvisited", "worse", f"{text} The largest such part is {self._at(middle)}.")

    def _at(self, space: Space) -> str:
        return f"{among_landmarks(self.opening.layout, [space])}, at {space}"


def figure_of(name: str, estimate: Estimate) -> str:
    """One of the `QUALITIES` as people read it, such as "68%" or "2.9"."""
    if name == "lead_changes":
        return f"{estimate.value:.1f}"
    if round(100 * estimate.value) == 100:
        return "over 99%"
    return f"{estimate.value:.0%}" if round(100 * estimate.value) else "under 1%"


def _interval_in_words(name: str, estimate: Estimate) -> str:
    form = ".2f" if name == "lead_changes" else ".1%"
    return f"An estimate, whose 95% interval is {estimate.low:{form}} to {estimate.high:{form}}."


def _one_turn_in(share: float) -> str:
    return f"1 turn in {round(1 / share)}" if share < 0.25 else f"{share:.0%} of turns"


def _hottest(heat: dict[Space, int]) -> Space | None:
    return max(heat, key=heat.__getitem__, default=None)


def _is_open_field(opening: Position) -> bool:
    layout = opening.layout
    inner = [at for at in layout.spaces(HEDGE) if 0 < at.row < layout.height - 1 and 0 < at.column < layout.width - 1]
    return len(inner) < _OPEN_FIELD * (len(inner) + len(layout.spaces(GREEN)))
