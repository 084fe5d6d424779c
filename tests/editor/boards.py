"""Small positions whose answers can be checked by eye."""

from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"

# Red wins in 3 whatever yellow does with its wall; in 2 if the wall is wasted.
DUEL = CASES / "classic-duel-walls-02.toml"
# White has four turns, and yellow's Minotaur stops every attempt.
LOST_DUEL = CASES / "classic-duel-01.toml"
HUNT = CASES / "classic-duel-capture-01.toml"
# Blue's chance within two turns is 5/9.
GAMBLE = CASES / "odds-01.toml"

# Red's only way home is the corridor D1 to F1. A capture sends the hero on B3 to a block that is nearer.
CORRIDOR = '''
[board]
spare_walls = 0
grid = """
r.....RT
...###BT
...#....
...#...b
"""

[rules]
heroes_to_win = 1
minotaur_steps = 2

[position]
players = ["red", "blue"]
to_move = "blue"
heroes.red = ["B3", "start", "start"]
minotaur = "B1"
'''
