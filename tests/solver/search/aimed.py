"""Seeded questions that are aimed at the rules which other random questions seldom reach.

Limits need several wall rolls in a row, which is too much for the brute force unless walls have few places to lie. So
these boards leave them few. A wrong zone seldom changes the answer, so many states of each zone are tried.
"""

import random
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from minotaurus import Position, Question, Rules, Wall
from minotaurus.game.distances import distances_home
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.zones import captures
from minotaurus.work.control import Control
from tests.solver.random_boards import random_layout
from tests.solver.search.guards import position_of
from tests.solver.search.zone_checks import check_zones, running


def _position(rng, size, hedge_share, slots, walls, rules):
    """Walls can lie only in about so many `slots`. Each team has one hero out, and the others cannot leave."""
    while True:
        layout = random_layout(rng, *size, ["red", "blue"], hedge_share)
        green = layout.spaces(".")
        pairs = [Wall(one, other) for one in green for other in one.neighbours() if other in green and one < other]
        chosen = rng.sample(pairs, min(slots, len(pairs)))
        layout = replace(layout, shelters=[space for space in green if not any(space in pair for pair in chosen)])
        placed = []
        for pair in chosen:
            if len(placed) < walls and not any(space in wall for wall in placed for space in pair):
                placed.append(pair)
        free = [space for space in green if not any(space in wall for wall in placed)]
        if len(free) < 2:
            continue
        red, blue = rng.sample(free, 2)
        position = replace(
            Position.opening(layout, Rules(heroes_to_win=1, leave_on=["12"], **rules), rng.sample(["red", "blue"], 2)),
            heroes={"red": (red, "start", "start"), "blue": (blue, "start", "start")},
            walls=frozenset(placed),
            spare_walls=rng.choice([0, 1, 1, 2]),
        )
        engine, state = position.engine, position.state
        if not engine.cut_route(engine.protected_routes(state), state.walls):
            return position


def _last_roll(rng, position):
    """Enough to get red's hero home if nothing were in its way, with little to spare."""
    hero = position.engine.heroes[position.players.index("red")][0]
    steps = distances_home(position.engine, hero).at(position.state.pieces[hero])
    return str(min(steps + rng.choice([0, 0, 1, 2]), 11))


def _ladder(rng):
    """One to three lanes from red's hero to its home, and bays in which walls do no harm. Walls cannot lie on `Y`.

    Blue has a route of its own. So has red, mostly, and then every lane may be blocked.
    """
    lanes, slots = rng.choice([1, 1, 2, 2, 3]), rng.choice([2, 2, 3])
    rows = []
    for _ in range(lanes):
        rows += [
            "Y" + "".join(rng.choice(["..Y", "..Y", "==Y", "YYY"]) for _ in range(slots)),
            "Y" + "~" * (3 * slots - 1) + "Y",
        ]
    has_own_route = rng.random() < 0.7
    rows[0] = "R" + rows[0][1:] + ("" if has_own_route else ".r")
    rows[-1] = ""
    rows += ["~".join(rng.choice(["..", "..", "=="]) for _ in range(rng.randint(2, 4))), ""]
    rows += ["b.B~T~R" + (".r" if has_own_route else "")]
    return {
        "grid": " ".join(row.ljust(13, "~") for row in rows),
        "shelters": f"B{len(rows)} " + (f"H{len(rows)}" if has_own_route else f"{'ABCDEFGHIJKL'[3 * slots + 1]}1"),
        "heroes": dict(rng.sample([("blue", ""), ("red", f"{'ABCDEFGHIJ'[3 * slots]}1")], 2)),
        "spares": rng.choice([0, 1, 1, 2]),
        "rules": {"leave_on": ["12"]},
    }


def at_limits(rng):
    """Both sides move walls several times, while red makes for home."""
    while True:
        position = position_of(_ladder(rng))
        if not position.engine.cut_route(position.engine.protected_routes(position.state), position.state.walls):
            break
    red, blue = (rng.choices(["wall", "wall", "wall", "skip"], k=k) for k in (rng.randint(1, 3), rng.randint(1, 2)))
    if rng.random() < 0.4:
        red.insert(rng.randint(1, len(red)), "3")
    return Question(position, "red", {"red": [*red, "11"], "blue": blue})


def at_fences(rng):
    """In corridors, blue's walls may not land where they would hurt."""
    rules = {"trap_heroes": rng.random() < 0.4}
    position = _position(rng, (rng.randint(5, 6), 4), 0.25, rng.randint(5, 9), rng.randint(1, 2), rules)
    return Question(position, "red", {"red": ["skip", "skip", _last_roll(rng, position)], "blue": ["wall", "wall"]})


def at_shadows(rng):
    """Blue has a wall with which to hide from red's Minotaur."""
    position = _position(rng, (6, 5), 0.12, 40, rng.randint(0, 1), {"minotaur_steps": rng.randint(3, 5)})
    return Question(position, "red", {"red": ["skip", "minotaur"], "blue": ["wall"]}, goal="capture")


AIMS = {"limits": at_limits, "fences": at_fences, "shadows": at_shadows}


def compare_zones(seed, aim, compiled=False):
    """Counts of the states that were compared with the brute force, and of the pruning rules that fired."""
    question = AIMS[aim](random.Random(f"{seed} {aim}"))
    deepening = IterativeDeepening(question, Control())
    with patch.object(captures, "_CAPTURES_BEFORE_WIDENING", 0), running(compiled):
        deepening.succeeds(question.turns)
    return deepening.fired + Counter(compared=1) + check_zones(deepening, seed, samples=150, stay=0.7)
