"""Tells when two puzzles are the same one: also mirrored, turned, in other colours or with other rolls."""

import hashlib
from collections.abc import Iterator

from minotaurus.board.layout import AREA, BLOCK
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.game.question import Question

Grid = list[list[str]]


def fingerprint(question: Question) -> str:
    """Equal for puzzles with the same task in the same position, however it is seen."""
    least = min("\n".join(map(",".join, grid)) for grid in _images(_picture(question)))
    return hashlib.sha256(f"{question.goal} {question.turns} {least}".encode()).hexdigest()[:16]


def _picture(question: Question) -> Grid:
    """Teams are named by their place after the asking team, and those with nobody on the board are all alike."""
    position = question.position
    seat = position.players.index(question.team)
    order = position.players[seat:] + position.players[:seat]
    out = {team: [at for at in position.heroes[team] if isinstance(at, Space)] for team in order}
    names = {team: str(order.index(team)) if team == question.team or out.get(team) else "" for team in TEAMS}
    signs = {AREA[team]: f"area{names[team]}" for team in TEAMS} | {
        BLOCK[team]: f"block{names[team]}" for team in TEAMS
    }
    grid = [[signs.get(sign, sign) for sign in row] for row in position.layout.rows]
    pieces = [(at, f"hero{names[team]}") for team in order for at in out[team]]
    pieces += [(at, "wall") for wall in position.walls for at in wall]
    pieces += [(position.minotaur, "minotaur")] if isinstance(position.minotaur, Space) else []
    for (row, column), name in pieces:
        grid[row][column] += name
    return grid


def _images(grid: Grid) -> Iterator[Grid]:
    for _ in range(4):
        grid = [list(row) for row in zip(*reversed(grid), strict=True)]
        yield grid
        yield grid[::-1]
