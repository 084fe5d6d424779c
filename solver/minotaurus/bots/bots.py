"""The bots by name, and a bot's move. How they play is in the kernel."""

import random
from collections.abc import Callable, Iterable

from minotaurus.bots.bridge import ROLLS, loaded, run
from minotaurus.bots.compiling import wait_until_ready
from minotaurus.bots.kernel import loop
from minotaurus.errors import IllegalMoveError, InputError, check_type
from minotaurus.game.engine import Action, Engine, State
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.question import as_position
from minotaurus.game.rolls import FACES, parse_roll
from minotaurus.wording import listed
from minotaurus.work.control import Cancel, Control, Progress

RACER, NORMAL, STRONG = BOTS = "racer", "normal", "strong"
"""In the kernel's order."""

Bot = str | Callable[[Position, str], Move | str]
"""A name, or a function from a position and a roll to a move."""


def parse_bot(bot: Bot) -> Bot:
    if callable(bot):
        return bot
    if (name := str(bot).strip().lower()) not in (*BOTS, "easy"):
        raise InputError(f"{bot!r} is not a bot; the bots are {listed(BOTS)}")
    return RACER if name == "easy" else name


def parse_bots(bots: Bot | Iterable[Bot], seats: int) -> tuple[Bot, ...]:
    given = bots.replace(",", " ").split() if isinstance(bots, str) else [bots] if callable(bots) else bots
    check_type("bots", given, Iterable, "names or functions, such as ['strong', my_bot]")
    if not 1 <= len(parsed := tuple(map(parse_bot, given))) <= seats:
        raise InputError(f"give one to {seats} bots for {seats} seats, not {len(parsed)}")
    return parsed


def bot_name(bot: Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__).strip("<>")


def parse_face(roll: str | int) -> str:
    if (face := parse_roll(roll)) not in FACES:
        raise InputError(f"the roll must be a face of a die, not {face!r}")
    return face


def check_seed(seed: object) -> None:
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
    check_seed(seed := random.getrandbits(62) if seed is None else seed)
    if winner := position.winner:
        raise IllegalMoveError(f"the game is over: {winner} has won")
    if bot == STRONG and not wait_until_ready(Control(None, progress, cancel)):
        bot = NORMAL
    return position.move_of(face, bot_action(position, face, bot, seed))


def bot_action(position: Position, face: str, bot: Bot, seed: int) -> Action:
    if callable(bot):
        move = bot(position, face)
        check_type(f"the move of the bot {bot_name(bot)}", move, Move | str, "one of position.legal_moves(roll)")
        try:
            return position.action_of(face, move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"the bot {bot_name(bot)} played {move} on a {face}: {error}") from None
    with loaded(position.engine, position.state, seed) as game:
        game.move.seat = position.seat
        game.move.roll = ROLLS.index(face)
        game.bots[0] = BOTS.index(bot)
        run(game, loop.CHOOSE)
        return game.move.source, game.move.target


def shortlist(engine: Engine, state: State, seat: int, face: str, most: int, seed: int = 0) -> list[Action]:
    """The normal bot's move, then others that it thinks worth a look. None if the seat must pass."""
    with loaded(engine, state, seed) as game:
        game.move.seat = seat
        game.move.roll = ROLLS.index(face)
        game.games = most
        return [(option.source, option.target) for option in game.candidates[: run(game, loop.SHORTLIST)]]
