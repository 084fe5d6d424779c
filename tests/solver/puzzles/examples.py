"""Puzzles on the classic board that stay the same when the shipped ones are made anew."""

from dataclasses import replace

import minotaurus
from minotaurus import Puzzle, Setup, Space, Wall

CLASSIC = minotaurus.load("classic")


def on_classic(goal="win", minotaur=None, walls="", solver=None, **teams):
    """Each team is "HEROES: ROLLS". The first one asks, and moves first unless another is the solver."""
    heroes, rolls = {}, {}
    for team, text in teams.items():
        places, faces = text.split(":")
        heroes[team] = (*map(Space.parse, places.split()), "start", "start", "start")[:3]
        rolls[team] = tuple(faces.split())
    setup = Setup(
        players=tuple(teams),
        to_move=solver,
        heroes=heroes,
        minotaurs=[minotaur or "temple"],
        walls=CLASSIC.layout.walls | set(map(Wall.parse, walls.split())),
        spare_walls=CLASSIC.layout.spare_walls - len(walls.split()),
    )
    return replace(CLASSIC, setup=setup, puzzle=Puzzle(team=next(iter(teams)), goal=goal, rolls=rolls, solver=solver))


BLOCK = on_classic(red="T18 V14: 5 6", white="U21 S14: 6", walls="S16/S17")
"""T18-R16 wins. The obvious V14-R15 does not."""
LIFT = on_classic(red="R15 S15: wall 5", blue=": wall", walls="S16/S17")
SHIELD = on_classic("capture", "P12", yellow=": wall minotaur", red="K12: 4")
CLEAR = on_classic("win", "R13", red="R12 S14: minotaur 3 6", yellow="Q14: 5 wall")
SHELTER = on_classic(yellow="P18 Q18: 6 4", blue="P19: minotaur")
HEDGE_JUMP = on_classic(white="Q18 T18: jump", yellow="S18:")
AMBUSH = on_classic("capture", "AA12", "U9/U10", red="W8 T10: minotaur minotaur", white="T9: 6")
DETOUR = on_classic(blue="L15 P15: 5", white="M15:")
THREE_TEAMS = on_classic(red="S15: wall 4", yellow="O20: 3", blue=": 5")

TWO_SOLUTIONS = on_classic(red="S15 R18: 4 4", blue=": minotaur")
SHORTER_WIN = on_classic(red="T18 V14: 5 6 4", white="U21 S14: 6 3", walls="S16/S17")
IDLE_PIECES = on_classic("win", "C11", "S16/S17 C20/C21", red="T18 V14: 5 6", white="U21 S14 F26: 6")
OBVIOUS = on_classic(blue="L15 P15: 3", white=":")
NO_SOLUTION = on_classic(red="T18 V14: 5 3", white="U21 S14: 6", walls="S16/S17")

DEFENCE = on_classic(solver="white", blue="L15 P15: 4", white="O15: 6")
"""O15-M15 alone stops blue."""
LOST = on_classic(solver="yellow", red="R15 S16: 6", yellow=": 3")
UNTHREATENED = on_classic(solver="yellow", red="R15 AB4: 6", yellow=": 3")

_NEEDED = on_classic("win", "I12", "R13/S13", red="R15 V12: wall minotaur 5 4", yellow="O17 O22: 3 minotaur 4")
NEEDED_PIECES = replace(_NEEDED, setup=replace(_NEEDED.setup, spare_walls=0))
"""Three wall moves win. Without either yellow hero, over a thousand do."""
