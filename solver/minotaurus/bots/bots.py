"""The bots by name, and a bot's move. `players.py` and `tactics/` have how they play."""

import random
from collections.abc import Callable, Iterable

from minotaurus.bots.compiling import wait_until_ready
from minotaurus.bots.hosting import table_for
from minotaurus.bots.luck import SEEDS
from minotaurus.bots.players import BOTS, NORMAL, RACER, STRONG
from minotaurus.errors import IllegalMoveError, InputError, check_type
from minotaurus.game.engine import Action
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.question import as_position
from minotaurus.game.rolls import FACES, parse_roll
from minotaurus.wording import listed
from minotaurus.work.control import Cancel, Control, Progress

Bot = str | Callable[[Position, str], Move | str]
"""A name, or a function from a position and a roll to a move."""


def parse_bot(bot: Bot) -> Bot:
    """A shipped bot's name in its usual spelling, or the user's function as it is."""
    if callable(bot):
        return bot
    name = str(bot).strip().lower()
    if name == "easy":
        return RACER
    if name not in BOTS:
        raise InputError(f"{bot!r} is not a bot; the bots are {listed(BOTS)}")
    return name


def parse_bots(bots: Bot | Iterable[Bot], seats: int) -> tuple[Bot, ...]:
    """The bots for a game, from a list, from text such as "strong, normal", or from one function."""
    if isinstance(bots, str):
        bots = bots.replace(",", " ").split()
    elif callable(bots):
        bots = [bots]
    check_type("bots", bots, Iterable, "names or functions, such as ['strong', my_bot]")
    parsed = tuple(map(parse_bot, bots))
    if not 1 <= len(parsed) <= seats:
        raise InputError(f"give one to {seats} bots for {seats} seats, not {len(parsed)}")
    return parsed


def bot_name(bot: Bot) -> str:
    """What to call the bot in a report."""
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__).strip("<>")


def parse_face(roll: str | int) -> str:
    """A roll that a die can show, which "skip" and "?" are not."""
    if (face := parse_roll(roll)) not in FACES:
        raise InputError(f"the roll must be a face of a die, not {face!r}")
    return face


def check_seed(seed: object) -> None:
    """Raises `InputError` unless the seed is a whole number."""
    check_type("seed", seed, int, "a whole number")


def bot_move(
    position: Position,
    roll: str | int,
    bot: Bot = NORMAL,
    *,
    seed: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Move:
    """What a bot would play for the team to move. It chooses between equal moves by `seed`, or else by chance.

    Only the strong bot waits for the game loop to be compiled; cancelled before that, it plays as the normal one.
    """
    position = as_position(position)
    face = parse_face(roll)
    bot = parse_bot(bot)
    if seed is None:
        seed = random.randrange(SEEDS)
    check_seed(seed)
    if winner := position.winner:
        raise IllegalMoveError(f"the game is over: {winner} has won")
    if bot == STRONG and not wait_until_ready(position.engine.board, Control(None, progress, cancel)):
        bot = NORMAL
    return position.move_of(face, bot_action(position, face, bot, seed))


def bot_action(position: Position, face: str, bot: Bot, seed: int) -> Action:
    """As `bot_move`, as the engine's action. The move of a user's bot is checked."""
    if callable(bot):
        move = bot(position, face)
        check_type(f"the move of the bot {bot_name(bot)}", move, Move | str, "one of position.legal_moves(roll)")
        try:
            return position.action_of(face, move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"the bot {bot_name(bot)} played {move} on a {face}: {error}") from None
    with table_for(position.engine, brief=bot != STRONG) as table:
        return table.move(bot, position.state, position.seat, face, seed % SEEDS)
