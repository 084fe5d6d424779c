"""Composes shipped puzzles anew, or grades them again: `python -m minotaurus_layouts.remake_puzzles --help`."""

import argparse
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import minotaurus
from minotaurus.files.rule_settings import read_settings, with_settings
from minotaurus.game.rules import JUMPING_DIE
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.composer.request import BOTS, SKETCHES
from minotaurus.puzzles.composer.sources import graded
from minotaurus.puzzles.themes import AMBUSH, BLOCK, CLEAR, DECOY, GUARD, HEDGE_JUMP, LIFT, PASSAGE, SHELTER, SHIELD
from minotaurus.work.control import Control

FOLDER = Path(__file__).parent / "puzzles"
WIN = "win"
CAPTURE = "capture"
THREE = "red yellow blue"
FOUR = "blue red white yellow"
PASSAGES = "passages=K12/V21,V12/K21"
SHELTERS = "shelters=N12,S12,N21,S21,K16,V17"


class Recipe(NamedTuple):
    """The arguments of `compose` that make one shipped puzzle."""

    title: str
    labyrinth: str
    turns: int
    goal: str
    seed: int
    theme: str | None = None
    players: str | None = None
    source: str = SKETCHES
    defend: bool = False
    rules: str = ""
    """Settings as for `--rule`, parted by spaces."""

    @property
    def name(self) -> str:
        """The name of the puzzle's file, without its ending."""
        return re.sub(r"\W+", "-", self.title.lower().replace("'", ""))

    @property
    def game(self) -> minotaurus.Project:
        """The labyrinth, with the rules that the puzzle needs."""
        labyrinth = minotaurus.load(FOLDER.parent / f"{self.labyrinth}.toml")
        game = with_settings(labyrinth, read_settings(self.rules.split()))
        if self.theme == HEDGE_JUMP:
            return replace(game, rules=replace(game.rules, die=JUMPING_DIE))
        return game

    def puzzle(self, workers: int | None = None) -> minotaurus.Project | None:
        """Compose the puzzle, however long that takes. None after Ctrl-C."""
        found = minotaurus.compose(
            self.game,
            self.turns,
            count=1,
            seed=self.seed,
            goal=self.goal,
            theme=self.theme,
            players=self.players,
            defend=self.defend,
            source=self.source,
            workers=workers,
            time_limit=None,
        )
        if not found:
            return None
        return replace(found[0], name=self.title, description=f"{task(found[0].question())}, on {self.game.name}.")


# A title must give nothing away.
RECIPES = [
    Recipe("First steps", "quick", 1, WIN, 1),
    Recipe("Home for tea", "classic", 1, WIN, 2),
    Recipe("Doorstep", "crossroads", 1, WIN, 3),
    Recipe("Spring morning", "classic", 1, WIN, 4, HEDGE_JUMP),
    Recipe("Hoofbeats", "quick", 1, CAPTURE, 5),
    Recipe("Hide and seek", "classic", 1, CAPTURE, 6),
    Recipe("Garden party", "quick", 2, WIN, 7, SHIELD),
    Recipe("Ball of thread", "classic", 2, WIN, 8, LIFT),
    Recipe("Olive grove", "classic", 2, WIN, 9, SHELTER),
    Recipe("Market day", "classic", 2, WIN, 10, BLOCK),
    Recipe("Vespers", "cloister", 2, WIN, 11, CLEAR),
    Recipe("Steeplechase", "quick", 2, WIN, 12, HEDGE_JUMP),
    Recipe("High noon", "face-off", 2, WIN, 13),
    Recipe("Three's a crowd", "classic", 2, WIN, 14, players=THREE),
    Recipe("Horns", "classic", 2, CAPTURE, 15, SHIELD),
    Recipe("Long shadows", "classic", 2, CAPTURE, 16, AMBUSH),
    Recipe("Snail shell", "spiral", 2, CAPTURE, 17, LIFT),
    Recipe("Sheepdog", "cloister", 2, CAPTURE, 18, BLOCK),
    Recipe("Ariadne", "classic", 3, WIN, 19, LIFT),
    Recipe("Theseus", "classic", 3, WIN, 20, SHIELD),
    Recipe("Knossos", "classic", 3, WIN, 21, CLEAR),
    Recipe("Rush hour", "quick", 3, WIN, 22, BLOCK),
    Recipe("Buttercups", "meadow", 3, WIN, 23, SHELTER),
    Recipe("Icarus", "hurdles", 3, WIN, 24, HEDGE_JUMP),
    Recipe("Signpost", "crossroads", 3, WIN, 25),
    Recipe("Whirlpool", "spiral", 3, WIN, 26),
    Recipe("Tug of war", "face-off", 3, WIN, 27, LIFT),
    Recipe("Full house", "quick", 3, WIN, 28, players=FOUR),
    Recipe("Bull run", "classic", 3, CAPTURE, 29),
    Recipe("Midnight bell", "cloister", 3, CAPTURE, 30, SHIELD),
    Recipe("Cat and mouse", "quick", 3, CAPTURE, 31),
    Recipe("Dusk", "crossroads", 3, CAPTURE, 32, AMBUSH),
    Recipe("Daedalus", "classic", 4, WIN, 33, SHIELD),
    Recipe("Black sails", "classic", 4, WIN, 34),
    Recipe("Small hours", "quick", 4, WIN, 35, SHELTER),
    Recipe("Pilgrims", "cloister", 4, WIN, 36, BLOCK),
    Recipe("Harvest", "meadow", 4, WIN, 37, CLEAR),
    Recipe("Photo finish", "hurdles", 4, WIN, 38, HEDGE_JUMP),
    Recipe("King Minos", "classic", 4, CAPTURE, 39),
    Recipe("Thunder", "quick", 4, CAPTURE, 40),
    Recipe("Naxos", "classic", 5, WIN, 41),
    Recipe("Clockwork", "quick", 5, WIN, 42, LIFT),
    Recipe("Ammonite", "spiral", 5, WIN, 43),
    Recipe("Four winds", "crossroads", 5, WIN, 44),
    Recipe("Asterion", "quick", 5, CAPTURE, 45),
    Recipe("Odyssey", "quick", 6, WIN, 46),
    Recipe("Twin bulls", "classic", 2, CAPTURE, 824, rules="minotaurs=2"),
    Recipe("Picnic", "meadow", 2, WIN, 1310, players=THREE, source=BOTS),
    Recipe("Carousel", "classic", 2, WIN, 1607, players=FOUR, source=BOTS),
    Recipe("Four corners", "crossroads", 2, WIN, 1809, players=FOUR, source=BOTS),
    Recipe("Round table", "classic", 2, CAPTURE, 2001, players=FOUR, source=BOTS),
    Recipe("Stampede", "classic", 2, CAPTURE, 2103, players=THREE, source=BOTS),
    Recipe("Roundabout", "quick", 2, CAPTURE, 2202, players=THREE, source=BOTS),
    Recipe("Town square", "cloister", 2, CAPTURE, 2305, players=FOUR, source=BOTS),
    Recipe("Outfield", "classic", 2, CAPTURE, 3607, source=BOTS),
    Recipe("Trapdoor", "classic", 3, WIN, 711, PASSAGE, rules=PASSAGES),
    Recipe("Rainy day", "classic", 3, WIN, 914, SHELTER, rules=SHELTERS),
    Recipe("After you", "quick", 3, WIN, 1022, rules="pass_heroes=true home_blocks=false"),
    Recipe("Crossfire", "classic", 3, WIN, 1131, players=THREE, source=BOTS),
    Recipe("Triangle", "quick", 3, WIN, 1208, players=THREE, source=BOTS),
    Recipe("Three wishes", "cloister", 3, WIN, 1404, players=THREE, source=BOTS),
    Recipe("Quartet", "classic", 3, WIN, 1701, players=FOUR, source=BOTS),
    Recipe("Harbour lights", "quick", 3, WIN, 1902, players=FOUR, source=BOTS),
    Recipe("Halfway house", "classic", 3, CAPTURE, 3502, source=BOTS),
    Recipe("Moonrise", "spiral", 3, CAPTURE, 3701, source=BOTS),
    Recipe(
        "Head start", "classic", 3, WIN, 3903, players=THREE, source=BOTS, rules="heroes_to_win_for.red=2 leave_on=6"
    ),
    Recipe("Tiptoe", "classic", 3, CAPTURE, 4002, source=BOTS, rules="minotaur_exact_steps=false"),
    Recipe("Trident", "classic", 4, WIN, 1501, players=THREE, source=BOTS),
    Recipe("Homeward bound", "classic", 5, WIN, 3802, source=BOTS),
    Recipe("Penelope", "classic", 6, WIN, 612),
    Recipe("Marathon", "classic", 7, WIN, 101),
    Recipe("Seven sisters", "cloister", 7, WIN, 311),
    Recipe("Caravan", "meadow", 7, WIN, 511),
    Recipe("Last orders", "classic", 1, WIN, 2606, players=FOUR, source=BOTS, defend=True),
    Recipe("Eleventh hour", "classic", 1, WIN, 2908, GUARD, source=BOTS, defend=True),
    Recipe("Night watch", "classic", 2, WIN, 2410, players=THREE, source=BOTS, defend=True),
    Recipe("Good neighbours", "quick", 2, WIN, 2507, players=FOUR, source=BOTS, defend=True),
    Recipe("Close call", "classic", 2, CAPTURE, 2801, players=THREE, source=BOTS, defend=True),
    Recipe("Sentry", "cloister", 2, WIN, 3101, BLOCK, source=BOTS, defend=True),
    Recipe("Red herring", "classic", 2, CAPTURE, 3201, DECOY, source=BOTS, defend=True),
    Recipe("Narrow escape", "classic", 2, CAPTURE, 3332, source=BOTS, defend=True),
    Recipe("Double trouble", "classic", 2, WIN, 4110, players=THREE, source=BOTS, defend=True, rules="minotaurs=2"),
    Recipe("Cellar stairs", "classic", 2, WIN, 4209, players=THREE, source=BOTS, defend=True, rules=PASSAGES),
    Recipe("Council of war", "classic", 3, WIN, 2702, players=THREE, source=BOTS, defend=True),
    Recipe("Thermopylae", "classic", 3, WIN, 3001, source=BOTS, defend=True),
    Recipe("Rearguard", "quick", 4, WIN, 3403, source=BOTS, defend=True),
]


def main() -> None:
    """Compose or grade the puzzles that the command line names, and save them."""
    recipes = {recipe.name: recipe for recipe in RECIPES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    parser.add_argument("--regrade", action="store_true", help="keep the puzzles, and find their grades and themes")
    parser.add_argument("--output", type=Path, default=FOLDER, metavar="FOLDER")
    parser.add_argument("--workers", type=int, metavar="N")
    arguments = parser.parse_args()
    known = sorted(path.stem for path in FOLDER.glob("*.toml")) if arguments.regrade else list(recipes)
    if strangers := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no {'puzzle' if arguments.regrade else 'recipe for'} {strangers[0]}")
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or known:
        if arguments.regrade:
            puzzle = graded(minotaurus.load(FOLDER / f"{name}.toml"), Control())
        elif not (puzzle := recipes[name].puzzle(arguments.workers)):
            return
        minotaurus.save(puzzle, arguments.output / f"{name}.toml")
        print(f"{name}: grade {puzzle.puzzle.grade}", flush=True)


if __name__ == "__main__":
    main()
