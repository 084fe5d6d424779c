"""Seeded boards from 16 x 16 to 128 x 128, with a game, a puzzle and a picture of each, for the benchmarks."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image

import minotaurus
from minotaurus import Layout, Project, Puzzle, Setup, Space, Turn
from minotaurus.board.bitboard import any_bit
from minotaurus.design.reshaping import empty_board
from minotaurus.game.rolls import WALL

TURNS_OF_A_GAME = {"small": 60, "classic": 200, "64": 600, "128": 2000}
BOARDS = tuple(TURNS_OF_A_GAME)
_SHIPPED = {"small": "quick", "classic": "classic", "grand": "grand"}
_SPACES_TO_A_HEDGE = 90


@cache
def board(name: str, twin: bool = False) -> Layout:
    """A board by its name or its side. Its twin is the same upside down, so that no cache has its answers."""
    layout = minotaurus.load(_SHIPPED[name]).layout if name in _SHIPPED else _seeded_board(int(name))
    if twin:
        return Layout.from_grid("\n".join(reversed(layout.grid.split())), layout.spare_walls)
    return layout


def _seeded_board(side: int) -> Layout:
    """Straight hedges, mirrored into all four quarters, clear of the blocks and the temple."""
    random = Random(side)
    layout = empty_board(side, side)
    middle = side // 2
    hedges = {}
    for _ in range(side * side // _SPACES_TO_A_HEDGE):
        top = random.randrange(2, middle)
        left = random.randrange(2, middle)
        down, across = random.choice([(0, 1), (1, 0)])
        for step in range(random.randint(2, 6)):
            row = top + step * down
            column = left + step * across
            if max(row, column) > 4 and min(row, column) < middle - 4:
                for y in row, side - 1 - row:
                    for x in column, side - 1 - column:
                        hedges[Space(y, x)] = "#"
    return layout.painted(hedges)


def with_game(project: Project, turns: int) -> Project:
    """The project after random moves that win for nobody, with walls that land anywhere."""
    random = Random(1)
    position = project.position()
    game = []
    while len(game) < turns:
        roll = random.choice(position.rules.die)
        engine = position.engine
        state = position.state
        if roll == WALL:
            lift = random.choice(engine.lifts(state))
            move = position.move_of(roll, (lift, any_bit(engine.wall_landings(state, lift), random)))
        else:
            move = random.choice(position.legal_moves(roll))
        after = position.play(roll, move)
        if not after.winner:
            game.append(Turn(position.to_move, roll, move))
            position = after
    return replace(project, moves=tuple(game))


def with_puzzle(layout: Layout) -> Project:
    """An ending in which red wins in three turns, though yellow moves too."""
    route = minotaurus.check(layout).teams["red"].route
    setup = Setup(players=("red", "yellow"), heroes={"red": (route[-5], route[-8], "start")})
    puzzle = Puzzle(team="red", rolls={"red": ("5", "4", "6"), "yellow": ("3", "4")})
    return Project(layout=layout, name="An ending", setup=setup, puzzle=puzzle)


def overgrown(layout: Layout) -> Layout:
    """With six lone hedges more, for which the box has no bricks."""
    lone = [space for space in layout.spaces(".") if all(layout[other] == "." for other in space.neighbours())]
    return layout.painted(dict.fromkeys(lone[:: len(lone) // 6][:6], "#"))


def picture_of(layout: Layout) -> Image.Image:
    """The hedges as black squares on white."""
    picture = Image.new("L", (layout.width, layout.height), "white")
    for row, column in layout.spaces("#"):
        picture.putpixel((column, row), 0)
    return picture.resize((8 * layout.width, 8 * layout.height), Image.Resampling.NEAREST)


def sample_file(folder: Path, kind: str, name: str, twin: bool = False) -> Path:
    """The file of one kind of sample, such as a "game", for a board. It is written when it is first wanted."""
    suffix = {"picture": "png", "text": "txt"}.get(kind, "toml")
    path = folder / f"{kind}-{name}{'-twin' if twin else ''}.{suffix}"
    if path.exists():
        return path
    layout = board(name, twin)
    project = Project(layout=layout, name="A labyrinth")
    if kind == "picture":
        picture_of(layout).save(path)
    elif kind == "text":
        path.write_text(layout.grid.replace("#", "X"))
    elif kind == "overgrown":
        minotaurus.save(overgrown(layout), path)
    elif kind == "puzzle":
        minotaurus.save(with_puzzle(layout), path)
    else:
        turns = {"board": 0, "short-game": 8, "game": TURNS_OF_A_GAME.get(name, 0)}[kind]
        minotaurus.save(with_game(project, turns), path)
    return path
