from dataclasses import replace
from itertools import islice

import pytest

import minotaurus
from minotaurus import IllegalMoveError, InputError, Layout, Position, Rules, Space, Wall, bot_move
from minotaurus.game.rules import JUMPING_DIE
from minotaurus.play.games import bot_game

CLASSIC = minotaurus.load("classic")
SMALL = Layout.from_grid(
    """
    r....#...
    ..#..|...
    .RTB.|#..
    .RTB.....
    .RTB==...
    ..#.....b
    """,
    spare_walls=1,
)


def duel(red=(), yellow=(), **changes):
    opening = CLASSIC.position(players=["red", "yellow"])
    places = {"red": red, "yellow": yellow}
    heroes = {team: (*map(Space.parse, at), "start", "start", "start")[:3] for team, at in places.items()}
    return replace(opening, heroes=heroes, **changes)


@pytest.mark.parametrize("bot", ["normal", "racer"])
@pytest.mark.parametrize("layout", [SMALL, replace(SMALL, walls=frozenset(), spare_walls=0), CLASSIC.layout])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(die=JUMPING_DIE, minotaur_jumps=True, heroes_to_win=3),
        Rules(retrace=False, trap_heroes=False, minotaur_steps=5),
        Rules(exact_steps=False, die=(1, 12, "wall", "wall", "minotaur", "minotaur")),
    ],
)
def test_every_move_of_a_bot_is_legal(bot, layout, rules):
    position = Position.opening(layout, rules)
    for seed in "ab":
        for turn in islice(bot_game(position, [bot] * len(position.players), seed, 0), 80):
            assert position.engine.is_legal(turn.before, turn.seat, turn.roll, turn.action)


def test_the_rolls_do_not_depend_on_the_bots():
    games = [bot_game(duel(), [bot] * 2, "seed", 0) for bot in ("normal", "racer")]
    normal, racer = ([turn.roll for turn in islice(game, 16)] for game in games)
    assert normal == racer


@pytest.mark.parametrize("bot", ["normal", "racer"])
def test_a_bot_takes_a_win(bot):
    position = duel(red=["R15", "R12"])
    assert position.play(6, bot_move(position, 6, bot, seed=1)).winner == "red"


@pytest.mark.parametrize("seed", range(5))
def test_the_minotaur_takes_the_leader_and_spares_its_own(seed):
    position = duel(red=["T14"], yellow=["N19", "K21"])
    assert str(bot_move(position, "minotaur", seed=seed)) == "temple-N19"


@pytest.mark.parametrize("seed", range(5))
def test_a_wall_goes_where_it_costs_the_rival_most(seed):
    grid = """
        r...#....b
        ....#.###.
        .RR.T.#...
        .R..#.#...
        ....#BB#..
        ....#B....
        """
    position = Position.opening(Layout.from_grid(grid))
    move = bot_move(position, "wall", seed=seed)
    short_way = set(map(Space.parse, ["I1", "H1", "G1", "F1", "F2", "F3", "F4"]))
    long_way = set(map(Space.parse, ["J2", "J3", "J4", "J5", "I5", "I6", "H6", "G6"]))
    assert isinstance(move.destination, Wall)
    assert short_way & set(move.destination)
    assert not long_way & set(move.destination)


@pytest.mark.parametrize("seed", range(5))
def test_a_hero_stays_out_of_reach_when_that_costs_little(seed):
    position = duel(red=["W11"], minotaur=Space.parse("L12"))
    after = position.play(5, bot_move(position, 5, seed=seed))
    assert not {move.destination for move in after.legal_moves("minotaur")} & set(after.heroes["red"])


def test_the_normal_bot_beats_the_racer():
    result = minotaurus.playtest(CLASSIC, 400, seed=1, players=["red", "yellow"], bots=["normal", "racer"], workers=1)
    assert result.by_bot["normal"].wins >= 0.8 * 400


def test_refusals_name_their_cause():
    with pytest.raises(InputError, match="not a bot"):
        bot_move(duel(), 4, "genius")
    with pytest.raises(InputError, match="face of a die"):
        bot_move(duel(), "?")
    with pytest.raises(IllegalMoveError, match="red has won"):
        bot_move(duel(red=["R15", "Q15"]), 4)
