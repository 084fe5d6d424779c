"""`playtest`."""

import math
from collections.abc import Mapping
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import Playtest, Project
from minotaurus.play.bots import NORMAL
from minotaurus.play.playouts import DEFAULT_MAX_TURNS
from minotaurus.play.playtesting import DEFAULT_GAMES
from minotaurus.play.shares import Share
from minotaurus_editor.cli.files import Result, for_each_file
from minotaurus_editor.cli.options import Commands, Files, GameOptions, Json, Seed, TimeLimit, Workers
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, progress_line, say, table

Games = Annotated[int, Option("--games", metavar="N", help="How many games to play.")]
Bots = Annotated[str, Option("--bots", metavar="BOTS", help="normal or racer; with normal,racer they alternate seats.")]
MaxTurns = Annotated[int, Option("--max-turns", metavar="N", help="Count a game as unfinished after so many rolls.")]

_LONGEST_BAR = 40
_BUSIEST_SHOWN = 6


def playtest(
    files: Files,
    options: GameOptions,
    games: Games = DEFAULT_GAMES,
    seed: Seed = 0,
    bots: Bots = NORMAL,
    max_turns: MaxTurns = DEFAULT_MAX_TURNS,
    workers: Workers = None,
    time_limit: TimeLimit = math.inf,
    as_json: Json = False,
) -> Status:
    """Let bots play many games, to see whether a labyrinth is fair and how long it takes."""

    def work(project: Project) -> Result:
        with progress_line() as progress:
            result = minotaurus.playtest(
                options.apply(project),
                games,
                seed,
                bots=bots,
                max_turns=max_turns,
                workers=workers,
                time_limit=time_limit,
                progress=progress,
                cancel=cancel,
            )
        return Result(
            result.to_json(), lambda: _show_playtest(result), Status.UNKNOWN if result.stopped else Status.YES
        )

    with cancel_on_ctrl_c() as cancel:
        return for_each_file(files, as_json, work)


def _show_playtest(result: Playtest) -> None:
    say(result.summary)
    if result.lengths:
        _show_shares("corner", result.by_team)
        _show_shares("to move", result.by_order)
        if len(result.by_bot) > 1:
            _show_shares("bot", result.by_bot)
        most = max(bar.games for bar in result.histogram)
        bars = [
            (f"{bar.low} to {bar.high}", bar.games, "\N{BLACK SQUARE}" * math.ceil(_LONGEST_BAR * bar.games / most))
            for bar in result.histogram
        ]
        say()
        say(table(["turns", "games", ""], bars))
    say()
    for name, counts in result.heat.items():
        if busiest := sorted(counts, key=lambda space: -counts[space])[:_BUSIEST_SHOWN]:
            say(f"Most {name}: {', '.join(f'{space} ({counts[space]:,})' for space in busiest)}", "dim")
    say()
    for line in result.verdict:
        say(line, "bold")


def _show_shares(heading: str, shares: Mapping[str, Share]) -> None:
    say()
    say(table([heading, "wins", "share (95% interval)"], [(name, share.wins, share) for name, share in shares.items()]))


COMMANDS: Commands = {"playtest": playtest}
