"""Holds the zones that a search has proved to the brute force."""

import random
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from minotaurus.board.bitboard import bits
from minotaurus.game.engine import State
from minotaurus.search.driver import compiling
from minotaurus.search.prover.transpositions import PROVED
from minotaurus.search.shortcuts import PROOF_ZONES
from tests.solver.search.brute_force import BruteForce, TooBig


class WrongZone(AssertionError):
    """The search has proved a bound for a state of which it is not true."""


def running(compiled):
    """In machine code from the first position, or never."""
    return patch.object(compiling, "pays", lambda code, *_: compiled and code.is_loaded)


def check_zones(deepening, seed, samples=20, stay=0.0):
    """A bound must hold for every state in its zone, also for those that the search never met.

    `stay` is how often a piece is left where it began, if the zone allows that. Far from there, most bounds are safe.
    """
    rng, checked = random.Random(seed), Counter()
    if not deepening.searches or not PROOF_ZONES.holds_for(deepening.question.position.engine.tables):
        return checked
    searched = [
        turns
        for (turns, loss), search in deepening.searches.items()
        if loss is None and search.runner.prover.findings(1)
    ]
    if not (turns := max(searched, default=0)):
        return checked
    search, brute = deepening.search(turns), BruteForce(deepening.question, turns, 6000)
    entries = [finding for finding in search.runner.prover.findings(10_000) if finding[0][2] == PROVED]
    weights = [1 + 4 * len(bound.zone.limits) for _, bound, _ in entries]
    with suppress(TooBig):
        for (ply, roll, _), (value, zone), is_lower in rng.choices(entries, weights, k=samples) if entries else ():
            if state := _state_in(rng, search.horizon, ply, zone, stay):
                true_value = brute.value(ply, state, roll) * search.horizon.certain[ply + (roll != "?")]
                if true_value < value if is_lower else true_value > value:
                    raise WrongZone(seed, ply, roll, state)
                checked["zones"] += 1
    return checked


def _state_in(rng, horizon, ply, zone, stay):
    """With as many walls in all as the root has, and no more of them moved than can be by that ply."""
    engine, board, root, walls = horizon.engine, horizon.board, horizon.root, zone.pinned
    taken = sum(allowed for allowed in zone.places if allowed.bit_count() == 1 and allowed > 1)
    total = root.walls.bit_count() + root.spares
    for _ in range(total - walls.bit_count() - rng.randint(zone.fewest_spares, zone.fewest_spares + 1)):
        slots = board.slots_within(board.unsheltered & ~(board.covered(walls) | taken)) & ~zone.banned
        if (walls & ~root.walls).bit_count() >= horizon.walls_before[ply] or rng.random() < 0.3:
            slots &= root.walls
        # A limit is likeliest to be wrong where it is full.
        with_room = [within for within, most in zone.limits if (within & walls).bit_count() < most and within & slots]
        if with_room and rng.random() < 0.6:
            slots &= rng.choice(with_room)
        walls |= 1 << rng.choice(list(bits(slots))) if slots else 0
    free, pieces = board.walkable & ~board.covered(walls), []
    for piece, allowed in enumerate(zone.places):
        ground = (
            free
            & (board.unsheltered if piece in engine.minotaurs else -1)
            & (-1 if allowed & taken == allowed else ~taken)
        )
        if not (cells := list(bits(allowed & (ground | 1)))):
            return None
        if root.pieces[piece] in cells and rng.random() < stay:
            pieces.append(root.pieces[piece])
        else:
            pieces.append(0 if allowed & 1 and rng.random() < 0.3 else rng.choice(cells))
        free &= ~(1 << pieces[-1] & engine.tables.blocks_on[piece])
    state = State(tuple(pieces), walls, total - walls.bit_count())
    over = state.spares < 0 or not zone.holds(state) or engine.winner(state) is not None
    return None if over or (horizon.routes_hold and engine.cut_route(engine.protected_routes(state), walls)) else state
