"""Which rules shorten the slowest game: four normal bots on the classic board, who must get all three heroes home.

Then the labyrinths that were made for the family rules, with and without them.

Run: python -m benchmarks.family_rules [GAMES]
"""

import math
import statistics
import sys
from dataclasses import replace

import minotaurus
from minotaurus.files.rule_settings import read_settings, with_settings
from minotaurus.game.rules import VARIANTS

CHANGES = [
    "heroes_to_win=1",
    "heroes_to_win=2",
    "heroes_to_win_for.red=1",
    "passages=F2/K12,AA2/V12,F31/K21,AA31/V21",
    "passages=B16/AE16,P2/P31",
    "shelters=K12,V12,K21,V21,N12,S12,N21,S21",
    "die=5,5,6,6,wall,minotaur",
    "die=3,4,5,6,6,wall",
    "die=3,4,5,6,6,minotaur",
    "die=jump,4,5,6,wall,minotaur",
    "minotaur_steps=5",
    "minotaur_steps=12",
    "minotaur_jumps=true",
    "minotaurs=2",
    "minotaurs=4",
    "minotaur_exact_steps=false",
    "exact_steps=false",
    "retrace=false",
    "trap_heroes=false",
    "pass_heroes=true",
    "home_blocks=false",
    "leave_on=6",
    "minotaur_steps=5 pass_heroes=true home_blocks=false",
]
WITHOUT = {"stepping-stones": "shelters=default", "single-file": "pass_heroes=default home_blocks=default"}


def changed(project, settings):
    return with_settings(project, read_settings(settings.split()))


def median_and_interval(project, games):
    """The 95% interval is that of the order statistics. A game that is broken off counts as the longest."""
    found = minotaurus.playtest(project, games, seed=1)
    lengths = sorted(found.lengths) + [math.inf] * (games - len(found.lengths))
    margin = min(math.ceil(0.98 * math.sqrt(games)), (games - 1) // 2)
    return statistics.median(lengths), lengths[games // 2 - margin], lengths[games // 2 + margin]


def compare(trials, games):
    """Each with the first."""
    baseline = None
    for name, project in trials.items():
        median, low, high = median_and_interval(project, games)
        baseline = baseline or median
        print(f"{name:<42} {median:>5.0f} turns ({low} to {high}), {median / baseline:.2f}x", flush=True)


def main(games=400):
    classic = minotaurus.load("classic")
    slowest = changed(classic, "heroes_to_win=3")
    trials = {"the slowest game": slowest} | {change: changed(slowest, change) for change in CHANGES}
    for name, variant in VARIANTS.items():
        if not variant.in_rulebook:
            rules = replace(variant.switched(slowest.rules, True), heroes_to_win=3)
            trials[f"{name}, but with three heroes"] = replace(slowest, rules=rules)
    compare(trials, games)
    compare({"catacombs": minotaurus.load("catacombs")}, games)
    for name, settings in WITHOUT.items():
        compare({name: (project := minotaurus.load(name)), settings: changed(project, settings)}, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
