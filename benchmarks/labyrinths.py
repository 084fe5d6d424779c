"""The manual's table of the shipped labyrinths. Run: python -m benchmarks.labyrinths [NAME...]

Each row is the default playtest with seed 1. It exits 1 if a labyrinth is not shown to be fair.
"""

import sys

import minotaurus
from minotaurus.files import shipped


def main(names):
    print("| Name | Route | Games | Corners win | First to move wins | Median turns | Minutes | Verdict |")
    all_fair = True
    for name in names or shipped.shipped_names(""):
        result = minotaurus.playtest(minotaurus.load(name), seed=1)
        rates = [share.rate for share in result.by_team.values()]
        cells = [
            f"`{name}`",
            min(result.route_steps.values()),
            f"{result.games:,}",
            f"{min(rates) * 100:.0f} to {max(rates):.0%}",
            f"{result.by_order['first'].rate:.0%}",
            result.turns_within(0.5),
            f"{result.minutes:.0f}",
            result.judgement.in_brief,
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        all_fair = all_fair and result.fair
    return 0 if all_fair else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
