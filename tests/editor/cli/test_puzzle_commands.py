from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus.files import shipped
from tests.editor.drawing.readback import read_pdf
from tests.solver.puzzles import examples
from tests.solver.puzzles.examples import BLOCK, on_classic


def saved(name, project, title=None):
    Path(name).parent.mkdir(exist_ok=True)
    minotaurus.save(replace(project, name=title or Path(name).stem), name)
    return name


def test_compose_writes_puzzles_that_review_finds_sound(cli):
    run = cli("compose", "quick", "--turns", 2, "--count", 2, "--seed", 1, "--workers", 1, "-o", "new/set", "--json")
    files = [puzzle["file"] for puzzle in run.json["puzzles"]]
    assert (run.status, run.json["complete"], sorted(map(str, Path("new/set").iterdir()))) == (0, True, files)
    run = cli("review", *files, "--json")
    assert (run.status, [(each["sound"], each["flaws"]) for each in run.objects]) == (0, [(True, [])] * 2)


def test_compose_mines_a_defence_from_the_bots_games(cli):
    options = "--turns", 1, "--count", 1, "--defend", "--source", "bots", "--players", "red,blue,white", "--workers", 1
    (puzzle,) = cli("compose", "quick", *options, "-o", "out", "--json").json["puzzles"]
    found = cli("review", puzzle["file"], "--json").json
    assert (found["sound"], found["grade"], found["task"]) == (True, puzzle["grade"], puzzle["task"])
    assert f"unless {found['solver']} stops it" in found["task"]
    assert cli("solve", puzzle["file"], "--json").json["verdict"] == "no"


def test_compose_keeps_one_grade_under_titles_that_differ(cli):
    options = "--turns", 2, "--workers", 1, "--json"
    mixed = cli("compose", "quick", *options, "--count", 4, "-o", "out").json["puzzles"]
    wanted = next(puzzle for puzzle in mixed if puzzle["grade"] != mixed[0]["grade"])
    (found,) = cli("compose", "quick", *options, "--count", 1, "--grade", wanted["grade"], "-o", "out").json["puzzles"]
    assert found == wanted
    titles = {minotaurus.load(puzzle["file"]).name for puzzle in mixed}
    assert titles == {puzzle["title"] for puzzle in mixed} and len(titles) == 4
    assert all(title.replace(" ", "").isalpha() for title in titles)


def test_compose_keeps_what_it_has_at_the_time_limit(cli):
    run = cli("compose", "quick", "--turns", 1, "--count", 1000, "--workers", 1, "--time-limit", 0.5, "-o", "out")
    assert run.status == 3
    assert f"time limit of 0.5 s was reached with {len(list(Path('out').glob('*')))} of 1,000 puzzles found" in run.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "taken"], "taken is a file, not a folder"),
        (["-o", "taken/inner"], "taken is a file, not a folder"),
        (["-o", shipped.SHIPPED_FOLDER / "puzzles"], "belongs to Minotaurus Workshop"),
        (["-o", "x" * 300], "the name is too long"),
        (["-o", "out", "--turns", 99], "from 1 to 8"),
        (["-o", "out", "--grade", 6], "from 1 to 5"),
        (["-o", "out", "--turns", 1, "--grade", 3], "grade 3 needs at least 2 turns"),
        (["-o", "out", "--theme", "hedge-jump"], "a die with the face 'jump'"),
    ],
)
def test_compose_refuses(cli, arguments, message):
    Path("taken").write_text("mine")
    run = cli("compose", "classic", *arguments)
    assert (run.status, message in run.err, [path.name for path in Path().iterdir()]) == (2, True, ["taken"])


def test_review_shows_the_second_solution(cli):
    run = cli("review", saved("two.toml", examples.TWO_SOLUTIONS))
    assert run.status == 1
    assert all(words in run.out for words in ["Not sound: it has a second solution.", "S15-R15", "S15-Q15"])
    assert cli("review", "two.toml", "--json").json["flaws"][0]["cure"] in run.out
    assert cli("review", "two.toml", "--turns", 1, "--json").json["flaws"][0]["kind"] == "no-solution"
    assert cli("review", "classic").status == 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_book_has_the_puzzles_and_then_the_solutions(cli, paper):
    saved("set/a.toml", examples.CLEAR, "<b>Long</b> & hard")
    saved("set/b.toml", replace(BLOCK, rules=minotaurus.Rules(retrace=False)), "Short")
    saved("set/labyrinth.toml", examples.CLASSIC)
    run = cli("book", "set", saved("c.toml", examples.SHIELD), "-o", "book.pdf", "--paper", paper, "--title", "For Sam")
    pages = cover, card, key, *chapter, hints, back = read_pdf(Path("book.pdf"))
    assert f"Wrote book.pdf: 3 puzzles on {len(pages)} pages of {paper.capitalize()}." in run.out
    assert "For Sam" in cover.words
    assert "takes exactly 8 steps" in card.words
    assert all(words in key.words for words in ["Key to the diagrams", "printed white", "not from people"])
    puzzles = " ".join(page.words for page in chapter)
    for words in "A worked example", "Red to play and win in 2.", "No turning back", "V14, T18", "S16/S17":
        assert words in puzzles
    assert "3. <b>Long</b> & hard" in puzzles
    assert "Yellow to play and capture in 2." in puzzles
    assert "Move the Minotaur on R13." in hints.words
    assert ["R13-Q14" in words for words in (puzzles, hints.words, back.words)] == [False, False, True]
    assert "It frees" in back.words
    for page in pages:
        left, top, right, bottom = page.ink_box()
        assert min(left, top, page.width - right, page.height - bottom) > 10


def test_a_book_without_front_pages_and_examples_begins_with_the_puzzles(cli):
    files = (
        saved("a.toml", examples.CLEAR, "Ant"),
        saved("b.toml", BLOCK, "Bee"),
        saved("c.toml", examples.SHIELD, "Cat"),
    )
    cli("book", *files, "-o", "book.pdf", "--no-front-pages", "--no-examples", "--title", "For Sam")
    *chapter, hints, back = (page.words for page in read_pdf(Path("book.pdf")))
    assert "For Sam" in chapter[0] and "to play and" in chapter[0]
    assert not any("worked example" in words or "Key to the diagrams" in words for words in chapter)
    assert all(name in hints and name in back for name in ("Ant", "Bee", "Cat"))


def test_one_puzzle_without_its_solution_is_one_page(cli):
    assert cli("book", saved("a.toml", BLOCK), "-o", "a.pdf", "--no-solutions", "--json").json["pages"] == 1
    (page,) = read_pdf(Path("a.pdf"))
    assert "win in 2" in page.words
    assert "R16" not in page.words
    assert ("It must take every step" in page.words, "grey wall" in page.words) == (True, False)


def test_very_many_rolls_stay_on_the_page(cli):
    crowded = on_classic(blue="L15 P15: 5" + " 6" * 199, white="M15:" + " wall" * 200)
    assert cli("book", saved("a.toml", crowded, "W" * 400), "a.toml", "-o", "a.pdf", "--paper", "a4").status == 0
    for page in read_pdf(Path("a.pdf")):
        assert max(page.ink_box()[2] - 199, page.ink_box()[3] - 286) < 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["none.toml", "-o", "old.pdf"], "none: the puzzle has no solution"),
        (["classic", "-o", "old.pdf"], "classic: there is no puzzle yet"),
        (["missing.toml", "-o", "old.pdf"], "no such file"),
        (["empty", "-o", "old.pdf"], "there is no puzzle in this folder"),
        (["damaged", "-o", "old.pdf"], "b.toml"),
        (["none.toml", "-o", "none.toml"], "must end in .pdf"),
    ],
)
def test_book_refuses_and_leaves_the_old_one(cli, arguments, message):
    saved("none.toml", examples.NO_SOLUTION)
    saved("damaged/a.toml", BLOCK)
    Path("damaged/b.toml").write_text("format = 1\n[board")
    Path("empty").mkdir()
    Path("old.pdf").write_text("old")
    run = cli("book", *arguments)
    assert (run.status, message in run.err, Path("old.pdf").read_text()) == (2, True, "old")
