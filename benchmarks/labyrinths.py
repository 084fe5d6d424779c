"""The manual's tables of the shipped labyrinths. Run: python -m benchmarks.labyrinths [NAME...]

A row of the first is the default playtest with seed 1, and it exits 1 if a labyrinth is not shown to be fair. The
second has the qualities, with an empty field at its foot.
"""

import sys

import minotaurus
from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.design.fairness import level_opening
from minotaurus.design.qualities import QUALITIES, QualityGames
from minotaurus.design.reshaping import empty_board
from minotaurus.design.yardstick import classic_for
from minotaurus.files import shipped
from minotaurus.work.control import Control

GAMES = 4800
GAMES_ON_A_LARGE_BOARD = 1200
EMPTY_FIELD = minotaurus.Project(layout=empty_board(20, 20), rules=minotaurus.Rules(die=(3, 4, 5, 6, 4, 5)))
FORMATS = {"comebacks": ".0%", "lead_changes": ".1f", "decisions": ".1%", "skill": ".0%"}
MARKS = {"better": " ▲", "worse": " ▼", "level": ""}


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_playtest(name):
    """Gives whether it is fair."""
    result = minotaurus.playtest(minotaurus.load(name), seed=1)
    rates = [share.rate for share in result.by_team.values()]
    print_row(
        f"`{name}`",
        min(result.route_steps.values()),
        f"{result.games:,}",
        f"{min(rates) * 100:.0f} to {max(rates):.0%}",
        f"{result.by_order['first'].rate:.0%}",
        result.turns_within(0.5),
        f"{result.minutes:.0f}",
        result.judgement.in_brief,
    )
    return result.fair


def print_qualities(title, project):
    opening = level_opening(project.layout, project.rules)
    played = QualityGames(opening, seed=1)
    played.play(GAMES_ON_A_LARGE_BOARD if project.layout.width > BASEPLATE_SIDE else GAMES, Control())
    qualities = played.qualities
    standings = qualities.compared_with(classic_for(opening).qualities)
    print_row(title, *(format(qualities[name].value, FORMATS[name]) + MARKS[standings[name]] for name in QUALITIES))


def main(names):
    print_row("Name", "Route", "Games", "Corners win", "First to move wins", "Median turns", "Minutes", "Verdict")
    fair = [print_playtest(name) for name in names]
    print()
    print_row("Name", *QUALITIES)
    for name in names:
        print_qualities(f"`{name}`", minotaurus.load(name))
    print_qualities("An empty field", EMPTY_FIELD)
    return 0 if all(fair) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or shipped.shipped_names("")))
