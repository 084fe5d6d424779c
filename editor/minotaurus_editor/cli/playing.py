"""`playtest`, `advise` and `recap`: what bots' games say."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import Advice, InputError, Playtest, Progress, Project, Recap
from minotaurus.bots import COMPILING, DEFAULT_MAX_TURNS, NORMAL, Share, parse_face
from minotaurus.design import BOX_PACE, FROM_BOTS, PlaytestProgress, SeatingTable
from minotaurus.files import read_settings, with_settings
from minotaurus.wording import counted
from minotaurus_editor.cli.files import Result, for_each_file_within
from minotaurus_editor.cli.options import (
    Commands,
    Files,
    GameOptions,
    Json,
    Pace,
    PositionOptions,
    Seed,
    TimeLimit,
    Workers,
)
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, complain, progress_line, say, table

Games = Annotated[int | None, Option("--games", metavar="N", help="By default, enough to tell whether it is fair.")]
Bots = Annotated[str, Option("--bots", metavar="BOTS", help="racer, normal or strong; several alternate seats.")]
MaxTurns = Annotated[int, Option("--max-turns", metavar="N", help="Count a game as unfinished after so many rolls.")]
FromPosition = Annotated[bool, Option("--from-position", help="Begin every game from the file's position.")]
Versus = Annotated[
    list[str] | None,
    Option("--versus", metavar="KEY=VALUE", help="Compare with games under this rule; may be repeated."),
]
Seatings = Annotated[bool, Option("--seatings", help="Also try each pair of teams, each three and all four.")]
Roll = Annotated[str | None, Option("--roll", metavar="ROLL", help="Rank the moves for this roll of the team to move.")]
PlayoutCount = Annotated[int | None, Option("--playouts", metavar="N", help="The playouts behind each chance.")]
Sharpen = Annotated[
    float | None,
    Option("--time-limit", metavar="SECONDS", help="Sharpen for this long, or until --playouts are played."),
]
AllMoves = Annotated[bool, Option("--all", help="List every move that was ranked.")]

_LONGEST_BAR = 40
_BUSIEST_SHOWN = 6
_MOVES_SHOWN = 8
_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_TURNS_LISTED = 1000
_CHART_WIDTH = 70


def playtest(
    files: Files,
    options: GameOptions,
    games: Games = None,
    seed: Seed = 0,
    bots: Bots = NORMAL,
    max_turns: MaxTurns = DEFAULT_MAX_TURNS,
    from_position: FromPosition = False,
    versus: Versus = None,
    seatings: Seatings = False,
    pace: Pace = BOX_PACE,
    workers: Workers = None,
    time_limit: TimeLimit = math.inf,
    as_json: Json = False,
) -> Status:
    """Let bots play many games, to see whether a labyrinth is fair, how long it takes and how lively it is."""
    try:
        other_rules = read_settings(versus or ())
    except InputError as error:
        raise InputError(f"--versus: {error}") from None

    def work(project: Project, time_left: float | None) -> Result:
        project = options.apply(project)
        other = None
        if versus:
            other = with_settings(project.played_out() if from_position else project, other_rules)
        with _progress() as progress:
            result = minotaurus.playtest(
                project,
                games,
                seed,
                bots=bots,
                max_turns=max_turns,
                from_position=from_position,
                versus=other,
                seatings=seatings,
                pace=pace,
                workers=workers,
                time_limit=time_left,
                progress=progress,
                cancel=cancel,
            )
        status = Status.UNKNOWN if result.stopped else Status.YES
        return Result(result.to_json(), lambda: _show_playtest(result), status)

    with cancel_on_ctrl_c() as cancel:
        return for_each_file_within(time_limit, files, as_json, work)


@contextmanager
def _progress() -> Iterator[Callable[[Progress], None] | None]:
    """On a terminal the line has the shares so far. Elsewhere, only the one wait for the compiler is mentioned."""
    told = False

    def show(progress: Progress) -> None:
        nonlocal told
        if line and isinstance(progress, PlaytestProgress) and progress.findings:
            shares = ", ".join(f"{team} {share.rate:.0%}" for team, share in progress.findings.by_team.items())
            line(replace(progress, message=f"{progress.message}: {shares}"))
        elif line:
            line(progress)
        elif progress.message == COMPILING and not told:
            told = True
            complain(COMPILING)

    with progress_line() as line:
        yield show


def _show_playtest(result: Playtest) -> None:
    say(result.summary)
    say()
    for line in (*result.verdict, *result.comparison):
        say(line, "bold")
    if result.position_ignored:
        say("To play from that position, add --from-position.")
    if (liveliness := result.liveliness) and result.lengths:
        say()
        say(liveliness.headline, "bold")
        for remark in liveliness.remarks:
            say(f"- {remark.text}")
        say(FROM_BOTS, "dim")
    if result.versus:
        _show_side_by_side(result, result.versus)
    elif result.lengths:
        _show_wins(result)
        _show_lengths(result)
        _show_busiest_spaces(result)
    if result.seatings:
        _show_seatings(result.seatings)


def _show_seatings(seatings: SeatingTable) -> None:
    headings = ["players", "good players", "first", "weak players", "first", ""]
    say()
    say(table(headings, [(" ".join(row.players), *row.cells, row.in_brief) for row in seatings.rows]))
    say("Of 100 games, the wins of each colour, and of whoever moves first.", "dim")
    say()
    for line in seatings.advice:
        say(line, "bold")


def _show_wins(result: Playtest) -> None:
    if result.on_equal_terms:
        _show_shares("team", result.by_team)
        _show_shares("corner, on equal terms", result.on_equal_terms.by_team)
    else:
        _show_shares("corner", result.by_team)
    _show_shares("to move", result.judgement.by_order)
    if len(result.by_bot) > 1:
        _show_shares("bot", result.by_bot)


def _show_lengths(result: Playtest) -> None:
    most = max(bar.games for bar in result.histogram)
    bars = [
        (bar.turns, bar.games, "\N{BLACK SQUARE}" * math.ceil(_LONGEST_BAR * bar.games / most))
        for bar in result.histogram
    ]
    say()
    say(table(["turns", "games", ""], bars))


def _show_busiest_spaces(result: Playtest) -> None:
    say()
    for name, counts in result.heat.items():
        busiest = [f"{space} ({count:,})" for space, count in Counter(counts).most_common(_BUSIEST_SHOWN)]
        if busiest:
            say(f"Most {name}: {', '.join(busiest)}", "dim")


def _show_shares(heading: str, shares: Mapping[str, Share]) -> None:
    say()
    say(table([heading, "wins", "share (95% interval)"], [(name, share.wins, share) for name, share in shares.items()]))


def _show_side_by_side(ours: Playtest, theirs: Playtest) -> None:
    say()
    rows = [(name, figure, theirs.figures[name]) for name, figure in ours.figures.items()]
    say(table(["", "these rules", "the other rules"], rows))


def advise(
    files: Files,
    options: PositionOptions,
    roll: Roll = None,
    seed: Seed = 0,
    playouts: PlayoutCount = None,
    time_limit: Sharpen = None,
    workers: Workers = None,
    all_moves: AllMoves = False,
    as_json: Json = False,
) -> Status:
    """Estimate who is winning and, for a roll, what to play."""
    face = None if roll is None else parse_face(roll)

    def work(project: Project, time_left: float | None) -> Result:
        with _progress() as progress:
            advice = minotaurus.advise(
                options.position(project),
                face,
                seed=seed,
                playouts=playouts,
                workers=workers,
                time_limit=time_left,
                progress=progress,
                cancel=cancel,
            )
        status = Status.YES if advice.known else Status.UNKNOWN
        return Result(advice.to_json(), lambda: _show_advice(advice, all_moves), status)

    with cancel_on_ctrl_c() as cancel:
        return for_each_file_within(time_limit, files, as_json, work)


def _show_advice(advice: Advice, all_moves: bool) -> None:
    say(advice.summary, "bold")
    if not advice.known:
        return
    say()
    if not advice.moves:
        say(table(["team", "chance to win (95% interval)"], advice.shares.items()))
        return
    shown = advice.moves if all_moves else advice.shown[:_MOVES_SHOWN]
    moves_of_rank = Counter(move.rank for move in advice.moves)
    rows = []
    for move in shown:
        rank = f"{move.rank}=" if moves_of_rank[move.rank] > 1 else str(move.rank)
        rows.append((rank, move.move, move.chance, move.reason))
    say(table(["rank", "move", f"{advice.position.to_move}'s chance", "why"], rows))
    if hidden := len(advice.moves) - len(shown):
        say(f"{counted(hidden, 'more move')}; --all lists them.", "dim")
    if not advice.every_move:
        among = "all the legal moves" if advice.considered_all else "as many moves as there was time to evaluate"
        say(f"These are the best of {among}.", "dim")


def recap(
    files: Files,
    seed: Seed = 0,
    playouts: PlayoutCount = None,
    time_limit: TimeLimit = math.inf,
    workers: Workers = None,
    as_json: Json = False,
) -> Status:
    """Go over a saved game: the chances turn by turn, the turning points and the costly moves."""

    def work(project: Project, time_left: float | None) -> Result:
        with _progress() as progress:
            result = minotaurus.recap(
                project,
                seed=seed,
                playouts=playouts,
                workers=workers,
                time_limit=time_left,
                progress=progress,
                cancel=cancel,
            )
        return Result(
            result.to_json(), lambda: _show_recap(result), Status.UNKNOWN if result.stopped_by else Status.YES
        )

    with cancel_on_ctrl_c() as cancel:
        return for_each_file_within(time_limit, files, as_json, work)


def _show_recap(result: Recap) -> None:
    say(result.summary, "bold")
    if result.known:
        say()
        _show_turns(result)
        _show_chart(result)
        _show_moments(result)
    if result.causes:
        rows = []
        for team, causes in result.causes.items():
            mistakes, slips = result.given_away(team)
            parts = f"{round(-100 * mistakes)} and {round(-100 * slips)}"
            corrections = [causes.corrections] if result.has_corrections else []
            rows.append((team, causes.die, causes.own_choices, parts, causes.others_choices, *corrections))
        headings = ["points from", "the die", "own choices", "mistakes and slips", "others' choices"]
        say(table([*headings, "corrections"] if result.has_corrections else headings, rows))
        say("With 95% intervals. A choice counts against the best move found. Slips are too small to list.", "dim")


def _show_turns(result: Recap) -> None:
    rows = []
    for index, turn in enumerate(result.turns):
        marks = "!" if index in result.turning_points else ""
        if turn.better:
            marks += "?"
        if not marks and len(result.turns) > _MOST_TURNS_LISTED:
            continue
        chances = (f"{chance.share:.0%}".rjust(4) for chance in turn.shares.values())
        rows.append((index + 1, marks, turn.sentence, turn.turn.roll, turn.turn.move, *chances))
    say(table(["turn", "", "", "roll", "move", *result.start], rows))
    if len(rows) < len(result.turns):
        say("Of so long a game only the marked turns are listed; --json has them all.", "dim")
    widest = max(chance.high - chance.low for turn in result.turns for chance in turn.shares.values())
    say(f"Chances after each move, within {widest * 50:.0f} points. ! is a turning point and ? a mistake.", "dim")


def _show_chart(result: Recap) -> None:
    """A line of blocks for each team, as high as its chances. A long game shows only every few turns."""
    count = len(result.turns)
    columns = min(count, _CHART_WIDTH)
    charted = [result.turns[(column + 1) * count // columns - 1] for column in range(columns)]
    lines = []
    for team in result.start:
        heights = [min(int(turn.shares[team].share * len(_BLOCKS)), len(_BLOCKS) - 1) for turn in charted]
        lines.append((team, "".join(_BLOCKS[height] for height in heights)))
    say()
    say(table(["chance", f"turn 1 to {count}"], lines))


def _show_moments(result: Recap) -> None:
    say()
    for index in result.turning_points:
        say(f"! Turn {index + 1}: {result.turns[index].sentence} {result.swing(index)}")
    for index in result.mistakes:
        turn = result.turns[index]
        say(f"? Turn {index + 1}: {turn.sentence} {turn.verdict}")
    if result.turning_points or result.mistakes:
        say()


COMMANDS: Commands = {"playtest": playtest, "advise": advise, "recap": recap}
