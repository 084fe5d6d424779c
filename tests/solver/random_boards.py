"""Seeded small boards, positions and questions, under every house rule."""

import random
from dataclasses import replace

from minotaurus import Layout, Position, Question, Rules, Space, Wall
from minotaurus.board.spaces import TEAMS

FACES = ["1", "2", "3", "3", "4", "5", "6", "jump", "wall", "wall", "minotaur", "minotaur"]
HOUSE_RULES = {
    "heroes_to_win": [1, 1, 2, 3],
    "die": [tuple(random.Random(seed).choices(FACES, k=6)) for seed in range(40)],
    "minotaur_steps": [1, 2, 3, 4, 5],
    "minotaur_jumps": [True],
    "retrace": [False],
    "exact_steps": [False],
    "trap_heroes": [False],
}
FAMILY_RULES = {
    "minotaurs": [2, 2, 3, 4],
    "minotaur_exact_steps": [False, False, True],
    "leave_on": [("6",), ("3", "5"), ("4", "jump"), ("1", "2", "3", "4")],
    "pass_heroes": [True],
    "home_blocks": [False],
    "heroes_to_win_for": [dict(zip(TEAMS, counts, strict=False)) for counts in [(1, 2), (1, 1, 3, 1), (2, 1, 1)]],
}
OTHER_VALUES = HOUSE_RULES | FAMILY_RULES
"""For each field of `Rules`, values to try besides its default."""


def _with_passages(rng, layout):
    mouths = rng.sample(green := layout.spaces("."), min(len(green) // 2, rng.choice([1, 1, 2])) * 2)
    pairs = [sorted(pair) for pair in zip(mouths[::2], mouths[1::2], strict=True)]
    return replace(layout, passages=[f"{one}/{other}" for one, other in pairs if other not in one.neighbours()])


def _with_shelters(rng, layout):
    return replace(layout, shelters=rng.sample(green := layout.spaces("."), min(len(green), rng.randint(1, 4))))


FEATURES = {"passages": _with_passages, "shelters": _with_shelters}
"""For each optional field of `Terrain`, a way to give it to a layout."""
FAMILY = *FAMILY_RULES, *FEATURES


def random_rules(rng, variations=()):
    """Random house rules, and another value for each rule that is named."""
    rules = Rules(
        heroes_to_win=rng.choice([None, 1, 1, 2, 3]),
        die=tuple(rng.choice(FACES) for _ in range(6)),
        minotaur_steps=rng.choice([1, 2, 3, 4, 5, 8]),
        minotaur_jumps=rng.random() < 0.25,
        retrace=rng.random() < 0.7,
        exact_steps=rng.random() < 0.7,
        trap_heroes=rng.random() < 0.6,
    )
    return replace(rules, **{name: rng.choice(OTHER_VALUES[name]) for name in variations if name not in FEATURES})


def some_family_rules(rng):
    share = rng.choice([0.15, 0.3, 0.6])
    return [name for name in FAMILY if rng.random() < share]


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


def random_position(rng, width=None, height=None, players=None, hedge_share=0.18, routes=True, variations=()):
    """A position that nobody has won yet. With `routes`, every team has a route.

    `variations` names rules and features of the board that must differ from the rulebook.
    """
    while True:
        teams = rng.sample(TEAMS, players or rng.choice([2, 2, 2, 3]))
        layout = random_layout(rng, width or rng.randint(5, 6), height or rng.randint(4, 5), teams, hedge_share)
        for name in variations:
            layout = FEATURES[name](rng, layout) if name in FEATURES else layout
        position = _scatter(rng, Position.opening(layout, random_rules(rng, variations), teams))
        cut_off = position.engine.cut_route(position.engine.protected_routes(position.state), position.state.walls)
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
    green = [space for space in layout.spaces(".") if space not in layout.shelters]
    walls = []
    for _ in range(rng.choice([0, 1, 2, 2, 3, 4])):
        for first in _some(rng, green):
            for second in _some(rng, [near for near in _around(first) if near in green]):
                walls.append(Wall(*sorted([first, second])))
                green = [space for space in green if space not in walls[-1]]
    taken, minotaurs = [], []
    for _ in opening.minotaurs:
        place = _some(rng, green, taken) if rng.random() < 0.7 else []
        taken += place
        minotaurs += place or ["temple"]
    green += sorted(layout.shelters)
    heroes = {}
    for team in opening.players:
        heroes[team] = []
        for _ in range(3):
            areas = [space for other in opening.players for space in layout.area(other)]
            place = _some(rng, rng.choice([green, green, green, green, areas, layout.area(team), [], []]), taken)
            taken += [at for at in place if opening.rules.home_blocks or at not in layout.area(team)]
            heroes[team] += place or ["start"]
    return replace(
        opening,
        to_move=rng.choice(opening.players),
        heroes={team: tuple(places) for team, places in heroes.items()},
        minotaurs=minotaurs,
        walls=frozenset(walls),
        spare_walls=rng.choice([0, 0, 1, 1, 2]),
    )


def _around(space):
    return [Space(space.row + down, space.column + right) for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]]


def _some(rng, spaces, taken=()):
    """A list of one free space, or an empty one."""
    free = [space for space in spaces if space not in taken]
    return [rng.choice(free)] if free else []
