"""A layout and its rules, compiled once into the masks and numbers that the engine, the searches and the playouts read.

Beyond `compile_rules`, only files, forms and wording look at a field of `Rules`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, Cells, bitboard
from minotaurus.board.layout import Terrain
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.game.rules import HEROES_PER_TEAM, Rules

Route = tuple[Cells, Cells]
"""Where it may begin, and where it may end."""


class Gait(NamedTuple):
    """How one piece moves on one roll, with nothing in its way."""

    board: Bitboard
    """Its `spread` is one step: through the passages for a hero, and not for a Minotaur."""
    steps: int
    entry: Cells
    """The cells of its first step onto the grid; none if this roll does not let it out."""
    ground: Cells
    """The cells that it may pass and end on."""
    hedges: Cells
    """The cells that it may cross, never two in a row."""
    stops: Cells
    """The cells where it may stop before its last step."""
    retrace: bool
    passes_heroes: bool = False
    captures: bool = False


@dataclass(frozen=True, kw_only=True)
class RuleTables:
    """A *seat* is a place in the list of players. The *pieces* are three heroes for each seat, then the Minotaurs."""

    board: Bitboard
    die: tuple[str, ...]
    heroes: tuple[range, ...]
    """The pieces of each seat."""
    minotaurs: range
    heroes_needed: tuple[int, ...]
    """For each seat."""
    gaits: tuple[Mapping[str, Gait], ...]
    """For each piece, by the rolls that move it."""
    entry: tuple[Cells, ...]
    """For each piece, the cells of its first step onto the grid on a roll that lets it out."""
    home: tuple[Cells, ...]
    """For each piece, the cells where it is home."""
    blocks_on: tuple[Cells, ...]
    """For each piece, the cells where it is in the way of others."""
    wall_ground: Cells
    routes: tuple[Route, ...]
    """For each seat, the two masks that no wall may part."""
    protects_heroes: bool
    """Whether a wall must also leave each hero the way home that it has."""
    variations: frozenset[str]
    """The names of the rules and of the board's features that differ from the rulebook's. Shortcuts check them."""

    def hero_steps(self, seat: int, roll: str) -> int:
        """How far the roll takes one of the seat's heroes; 0 if it moves none."""
        gait = self.gaits[self.heroes[seat][0]].get(roll)
        return gait.steps if gait else 0

    @property
    def minotaur_gait(self) -> Gait:
        """How every Minotaur moves."""
        return self.gaits[-1][MINOTAUR]


def compile_rules(terrain: Terrain, rules: Rules, players: tuple[str, ...]) -> RuleTables:
    """Turns the rules into tables. This is the one place where a rule gets its effect on play."""
    board = bitboard(*terrain)
    hero_count = HEROES_PER_TEAM * len(players)
    teams = [team for team in players for _ in range(HEROES_PER_TEAM)]
    home = (*(board.area[team] for team in teams), *[0] * rules.minotaurs)
    hero_gaits = {team: _hero_gaits(board, rules, team) for team in players}
    minotaur = _minotaur_gait(bitboard(terrain.rows, shelters=terrain.shelters), rules)
    features = [name for name, default in Terrain._field_defaults.items() if getattr(terrain, name) != default]
    house_rules = [rule.name for rule in fields(Rules) if getattr(rules, rule.name) != getattr(Rules(), rule.name)]
    return RuleTables(
        board=board,
        die=rules.die,
        heroes=tuple(range(first, first + HEROES_PER_TEAM) for first in range(0, hero_count, HEROES_PER_TEAM)),
        minotaurs=range(hero_count, hero_count + rules.minotaurs),
        heroes_needed=tuple(rules.heroes_needed(len(players), team) for team in players),
        gaits=(*(hero_gaits[team] for team in teams), *[{MINOTAUR: minotaur}] * rules.minotaurs),
        entry=(*(board.doorstep[team] for team in teams), *[minotaur.entry] * rules.minotaurs),
        home=home,
        blocks_on=tuple(board.walkable if rules.home_blocks else board.walkable & ~cells for cells in home),
        wall_ground=board.unsheltered,
        routes=tuple((board.doorstep[team], board.area[team]) for team in players),
        protects_heroes=not rules.trap_heroes,
        variations=frozenset(features + house_rules),
    )


def _hero_gaits(board: Bitboard, rules: Rules, team: str) -> dict[str, Gait]:
    return {
        roll: Gait(
            board,
            steps,
            entry=board.doorstep[team] if rules.leave_on is None or roll in rules.leave_on else 0,
            ground=board.walkable,
            hedges=board.hedges if roll == JUMP else 0,
            stops=board.area[team] if rules.exact_steps else board.walkable,
            retrace=rules.retrace,
            passes_heroes=rules.pass_heroes,
        )
        for roll, steps in HERO_STEPS.items()
    }


def _minotaur_gait(board: Bitboard, rules: Rules) -> Gait:
    return Gait(
        board,
        rules.minotaur_steps,
        entry=board.temple_exits,
        ground=board.unsheltered,
        hedges=board.hedges if rules.minotaur_jumps else 0,
        stops=0 if rules.minotaur_counts_exactly else board.unsheltered,
        retrace=rules.retrace,
        captures=True,
    )
