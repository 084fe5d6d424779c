"""The normal bot against the baseline racer, and the length of their games. Run: python -m benchmarks.bots"""

from dataclasses import replace

import minotaurus

GAMES, SEED = 400, 1


def main():
    classic = minotaurus.load("classic")
    match = minotaurus.playtest(classic, GAMES, SEED, players=["red", "yellow"], bots=["normal", "racer"])
    print(match.summary)
    for bot, share in match.by_bot.items():
        print(f"  {bot:<7}{share.wins:>4} wins  {share}")

    print("\nTurns in a game on the classic board, 100 games each; the baseline is racers alone")
    print(" players  to win  racers  normal  ratio  9 in 10  longest  unfinished")
    for players, to_win in (
        ("red,yellow", 2),
        ("blue,red,white", 1),
        ("blue,red,white,yellow", 1),
        ("blue,red,white,yellow", 3),
    ):
        project = replace(classic.with_players(players.split(",")), rules=minotaurus.Rules(heroes_to_win=to_win))
        racers, normal = (minotaurus.playtest(project, 100, SEED, bots=[bot]) for bot in ("racer", "normal"))
        base, median = racers.turns_within(0.5), normal.turns_within(0.5)
        print(
            f"{len(normal.wins):>8}{to_win:>8}{base:>8}{median:>8}{median / base:>7.1f}"
            f"{normal.turns_within(0.9)!s:>9}{normal.lengths[-1]:>9}{normal.unfinished:>12}"
        )


if __name__ == "__main__":
    main()
