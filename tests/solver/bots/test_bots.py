from dataclasses import replace

import pytest

import minotaurus
from minotaurus import IllegalMoveError, InputError, Layout, Position, Space, Wall, bot_move
from minotaurus.bots.players import BOTS
from minotaurus.bots.playouts import bot_game, play_games

CLASSIC = minotaurus.load("classic")


def duel(red=(), yellow=(), **changes):
    opening = CLASSIC.position(players=["red", "yellow"])
    places = {"red": red, "yellow": yellow}
    heroes = {team: (*map(Space.parse, at), "start", "start", "start")[:3] for team, at in places.items()}
    return replace(opening, heroes=heroes, **changes)


def test_the_rolls_do_not_depend_on_the_bots():
    normal, racer, strong = ([turn.roll for turn in bot_game(duel(), [bot], 7, 16)] for bot in BOTS)
    assert normal == racer == strong
    assert len(set(normal)) > 3


@pytest.mark.parametrize("bot", BOTS)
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


def test_the_normal_bot_beats_one_that_walks_heedless_of_the_minotaur():
    def hasty(position, roll):
        return bot_move(position, roll, "racer" if roll.isdigit() else "normal", seed=0)

    result = minotaurus.playtest(CLASSIC, 300, seed=1, players=["red", "yellow"], bots=["normal", hasty], workers=1)
    assert result.by_bot["normal"].wins > 0.53 * 300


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


def test_the_strong_bot_finds_better_moves_than_the_normal_one():
    """Each pair of moves is judged by whole games with the same dice, which costs far less than a match."""
    opening, leads = duel(), []
    turns = [turn for seed in range(8) for turn in bot_game(opening, ["normal"], seed) if turn.roll == "wall"]
    for turn in turns[:40]:
        position = opening.with_state(turn.before, opening.players[turn.seat])
        strong, normal = (
            play_games(position.play("wall", bot_move(position, "wall", bot, seed=1)), 150, len(leads), rotate=False)
            for bot in ("strong", "normal")
        )
        leads.append(strong.wins[position.to_move] - normal.wins[position.to_move])
    assert sum(leads) > 0
