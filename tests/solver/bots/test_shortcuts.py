"""The bots' ways of saving time, each held to the plain way."""

import math

import minotaurus
from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.bots.aims import Aim
from minotaurus.bots.atlas import Atlas
from minotaurus.bots.evaluation import ONE
from minotaurus.bots.features import features_of, views_of
from minotaurus.bots.playouts import bot_game
from minotaurus.bots.survey import Survey
from minotaurus.bots.table import table_in_source
from minotaurus.bots.tactics.normal import offer_moves
from minotaurus.bots.weights import conditions_of, shipped_weights
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR


def turns(seeds=1):
    """Each turn of some games, under all kinds of rules, with a judge that has seen the turns before it."""
    for name in "quick", "catacombs", "hurdles", "single-file", "stepping-stones":
        opening = minotaurus.load(name).position()
        for position in opening, minotaurus.load(name).position(opening.players[:2]):
            judge = table_in_source(position.engine, shipped_weights()).judge
            for seed in range(seeds):
                for turn in bot_game(position, ["normal"], seed, 60):
                    yield judge, turn


def test_ways_followed_cell_by_cell_are_those_that_masks_give():
    blocked = exposed = 0
    for judge, turn in turns():
        survey, fresh = Survey(judge.atlas, turn.before), Survey(Atlas(judge.engine), turn.before)
        assert survey.chase().rings == fresh.chase().rings
        free = ~union(1 << cell for cell in turn.before.pieces if fresh.is_in_way(turn.seat, cell))
        for hero, view in zip(judge.engine.heroes[turn.seat], views_of(survey, turn.seat), strict=True):
            if view.cell == OFF_GRID or fresh.ring_of(hero) == UNREACHABLE:
                continue
            layers, is_blocked = [1 << view.cell], False
            for ring in reversed(fresh.home_map(turn.seat).rings[: fresh.ring_of(hero)]):
                onward = judge.atlas.board.spread(layers[-1]) & ring
                is_blocked |= not onward & free
                layers.append(onward & free or onward)
            assert view.is_blocked == is_blocked
            assert view.chokepoints == sum(layer.bit_count() == 1 for layer in layers[1:])
            assert view.exposed_steps == sum(not layer & ~fresh.chase().reach for layer in layers[1:])
            blocked += is_blocked
            exposed += view.exposed_steps > 0
    assert min(blocked, exposed) > 20


def test_walls_are_passed_over_only_where_they_make_no_difference():
    far = direct = 0
    for judge, turn in list(turns())[::7]:
        survey = Survey(judge.atlas, turn.before)
        board = judge.atlas.board
        assert all(survey.may_pass(turn.seat, cell) for cell in bits(survey.shortest_ways(turn.seat)))
        far += any(not survey.may_pass(turn.seat, cell) for cell in bits(board.walkable))
        if not any(map(survey.has_detour, judge.engine.heroes[turn.seat])):
            direct += 1
            assert survey.cost_over(turn.seat, survey.ground | survey.walled) == survey.cost(turn.seat)
    assert min(far, direct) > 10


def test_the_maps_allow_just_the_wall_moves_that_the_engine_does():
    refused = 0
    for judge, turn in list(turns())[::25]:
        survey = Survey(judge.atlas, turn.before)
        for lift in judge.engine.lifts(turn.before)[:1]:
            for slot in list(bits(judge.engine.free_slots(turn.before, lift)))[::9]:
                is_legal = judge.engine.wall_may_move(turn.before, (lift, slot))
                assert survey.wall_may_move((lift, slot)) == is_legal
                refused += not is_legal
    assert refused


def test_whole_numbers_give_the_strength_that_was_learnt():
    for judge, turn in list(turns())[::10]:
        survey = Survey(judge.atlas, turn.before)
        views = views_of(survey, turn.seat)
        weights = shipped_weights()[judge.engine.heroes_needed[turn.seat] - 1]
        inputs = [*features_of(survey, turn.seat, 1, views), *conditions_of(judge.atlas, turn.seat)]
        units = zip(*weights.features, *weights.conditions, strict=True)
        linear, *others = (math.fsum(map(math.prod, zip(inputs, unit, strict=True))) for unit in units)
        hidden = [linear, *(max(value, 0) for value in others)]
        learnt = math.fsum(map(math.prod, zip(hidden, weights.outputs, strict=True)))
        assert abs(judge.evaluation.strength(survey, turn.seat, 1, views) - learnt) < 1000 / ONE


def test_no_move_gets_beyond_the_least_ring():
    for judge, turn in turns():
        survey = Survey(judge.atlas, turn.before)
        for hero in judge.engine.movers(turn.before, turn.seat, turn.roll) if turn.roll in HERO_STEPS else ():
            ends = judge.engine.walk(turn.before, hero, turn.roll).destinations()
            assert survey.least_ring_after(hero, turn.roll) <= survey.home_map(turn.seat).nearest(ends)


def test_an_obvious_capture_is_the_best_of_all_the_minotaurs_moves():
    obvious = 0
    for judge, turn in turns(seeds=3):
        if turn.roll == MINOTAUR:
            few, every = (
                judge.decision(turn.before, turn.seat, Aim(), judge.usual_forecast, 0, widely)
                for widely in (False, True)
            )
            for decision in few, every:
                offer_moves(decision, MINOTAUR, judge.came_from)
            if len(few.candidates) < len(every.candidates):
                obvious += 1
                assert few.best_action() == every.best_action()
    assert obvious > 5
