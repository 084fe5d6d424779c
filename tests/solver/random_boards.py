"""Seeded small boards, positions and questions, under every house rule."""

from dataclasses import replace

from minotaurus import Layout, Position, Question, Rules, Space, Wall
from minotaurus.board.spaces import TEAMS

FACES = ["1", "2", "3", "3", "4", "5", "6", "jump", "wall", "wall", "minotaur", "minotaur"]


def random_rules(rng):
    return Rules(
        heroes_to_win=rng.choice([None, 1, 1, 2, 3]),
        die=tuple(rng.choice(FACES) for _ in range(6)),
        minotaur_steps=rng.choice([1, 2, 3, 4, 5, 8]),
        minotaur_jumps=rng.random() < 0.25,
        retrace=rng.random() < 0.7,
        exact_steps=rng.random() < 0.7,
        trap_heroes=rng.random() < 0.6,
    )


def random_layout(rng, width, height, teams, hedge_share):
    grid = {Space(row, column): "." for row in range(height) for column in range(width)}
    for sign, size in [("T", 1)] + [part for team in teams for part in [(team[0], 1), (team[0].upper(), 3)]]:
        patch = [rng.choice([space for space, found in grid.items() if found == "."])]
        for _ in range(rng.choice([size, size, 2]) - 1):
            patch += _some(rng, [near for space in patch for near in _around(space) if grid.get(near) == "."], patch)
        grid.update(dict.fromkeys(patch, sign))
    for space, sign in grid.items():
        if sign == "." and rng.random() < hedge_share:
            grid[space] = rng.choice("####~")
    return Layout(tuple("".join(grid[Space(row, column)] for column in range(width)) for row in range(height)))


def random_position(rng, width=None, height=None, players=None, hedge_share=0.18, routes=True):
    """A position that nobody has won yet. With `routes`, every team has a route."""
    while True:
        teams = rng.sample(TEAMS, players or rng.choice([2, 2, 2, 3]))
        layout = random_layout(rng, width or rng.randint(5, 6), height or rng.randint(4, 5), teams, hedge_share)
        position = _scatter(rng, Position.opening(layout, random_rules(rng), teams))
        cut_off = position.engine.parted(position.engine.lifelines(position.state), position.state.walls)
        if not position.winner and not (routes and cut_off):
            return position


def random_question(rng, position, turns, kind, unknown_share=0.0):
    """`kind` is "alone", "helping" or "best"."""
    team = rng.choice(position.players)
    hunting = rng.random() < 0.35

    def rolls(count, faces):
        return ["?" if rng.random() < unknown_share else rng.choice(faces) for _ in range(count)]

    given = {team: rolls(turns - 1, FACES) + rolls(1, ["minotaur"] if hunting else ["3", "4", "5", "6", "jump"])}
    for other in position.players if kind != "alone" else ():
        given.setdefault(other, rolls(rng.choice([turns, turns, turns - 1]), [*FACES, "skip"]))
    return Question(
        position,
        team,
        given,
        goal="capture" if hunting else "win",
        target=rng.choice([None, *(other for other in position.players if other != team)]) if hunting else None,
        opponents="helping" if kind == "helping" else "best",
    )


def _scatter(rng, opening):
    layout = opening.layout
    green = list(layout.spaces("."))
    walls = []
    for _ in range(rng.choice([0, 1, 2, 2, 3, 4])):
        for first in _some(rng, green):
            for second in _some(rng, [near for near in _around(first) if near in green]):
                walls.append(Wall(*sorted([first, second])))
                green = [space for space in green if space not in walls[-1]]
    taken = _some(rng, green) if rng.random() < 0.7 else []
    minotaur = taken[0] if taken else "temple"
    heroes = {}
    for team in opening.players:
        heroes[team] = []
        for _ in range(3):
            areas = [space for other in opening.players for space in layout.area(other)]
            place = _some(rng, rng.choice([green, green, green, green, areas, layout.area(team), [], []]), taken)
            taken += place
            heroes[team] += place or ["start"]
    return replace(
        opening,
        to_move=rng.choice(opening.players),
        heroes={team: tuple(places) for team, places in heroes.items()},
        minotaur=minotaur,
        walls=frozenset(walls),
        spare_walls=rng.choice([0, 0, 1, 1, 2]),
    )


def _around(space):
    return [Space(space.row + down, space.column + right) for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]]


def _some(rng, spaces, taken=()):
    """A list of one free space, or an empty one."""
    free = [space for space in spaces if space not in taken]
    return [rng.choice(free)] if free else []
