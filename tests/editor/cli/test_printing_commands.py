import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import minotaurus
from minotaurus import Space
from tests.editor.drawing.readback import read_pdf

RACE = ["--players", "red,yellow", "--team", "red", "--rule", "heroes_to_win=1", "--rolls"]


@pytest.fixture
def lone(cli):
    """The classic board with a lone hedge, under a name that looks like markup."""
    project = minotaurus.load("classic")
    layout = project.layout.painted({Space.parse("E11"): "#"})
    minotaurus.save(replace(project, layout=layout, name="=[red]<b>&é"), "lone.toml")
    return "lone.toml"


def run_alone(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    code = "import sys; from minotaurus_editor.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True, check=False)


def test_parts_gives_a_line_for_each_file(cli, lone):
    run = cli("parts", "classic", lone, "--json")
    classic, short = run.objects
    assert run.status == 1
    assert (classic["buildable"], classic["missing"]) == (True, {})
    assert classic["hedges"] == {"1x2": 36, "1x3": 12, "1x4": 12}
    assert (short["buildable"], short["missing"], short["optimal"]) == (False, {"1x1": 1}, True)
    assert short["extra_bricks"] == [{"part": "1x1", "spaces": ["E11"]}]
    assert "Extra hedge 1x1 on E11." in cli("parts", lone).out


def test_parts_takes_a_list_of_bricks_or_a_file_of_them(cli, lone):
    Path("mine.txt").write_text("# Found under the sofa\n1x1 = 1\n")
    assert cli("parts", lone, "--bricks", "1x1=1").status == 0
    assert cli("parts", lone, "--bricks", "mine.txt").status == 0
    assert cli("parts", "classic", "--boxes", "0", "--json").json["missing"]["baseplate"] == 1


def test_parts_exports_the_missing_parts_or_all(cli, lone):
    cli("parts", lone, "--bricklink", "want.xml", "--rebrickable", "want.csv")
    assert Path("want.csv").read_text() == "Part,Color,Quantity\n3005,27,1\n"
    assert Path("want.xml").read_text().count("<ITEM>") == 1
    cli("parts", "classic", "--rebrickable", "all.csv", "--all")
    assert {"3004,27,36", "6111,2,8", "3811,2,1", "3069b,71,16"} < set(Path("all.csv").read_text().split())


def test_stencil_writes_each_kind(cli, lone):
    assert cli("stencil", lone, "-o", "cut.pdf", "--paper", "A4", "--json").json["pages"] == ["B2:AE13", "B14:AE31"]
    assert "=[red]<b>&é" in read_pdf(Path("cut.pdf"))[0].words
    assert "a build map on 1 page of A3" in cli("stencil", "classic", "-o", "map.pdf", "--map", "--paper", "a3").out
    assert cli("stencil", "classic", "-o", "half.svg", "--half", "--json").json["pages"] == ["B2:AE16"]
    cli("stencil", "classic", "-o", "fixed.pdf", "--ruler-a", "98", "--paper", "a4")
    assert read_pdf(Path("fixed.pdf"))[0].rulers[0] == [pytest.approx(100 / 0.98, abs=0.05)]


def test_the_booklet_and_the_model_have_the_same_steps(cli):
    booklet = cli("instructions", "quick", "-o", "quick.pdf", "--paper", "legal", "--json").json
    assert len(read_pdf(Path("quick.pdf"))) == booklet["pages"]
    assert cli("export", "quick", "-o", "quick.ldr", "--json").json["output"] == "quick.ldr"
    assert Path("quick.ldr").read_text().count("0 STEP") == booklet["steps"]


def test_a_rebuild_starts_from_a_labyrinth_or_from_the_very_bricks_of_its_booklet(cli, lone):
    there = cli("instructions", lone, "--from", "classic", "-o", "lone.pdf", "--json").json
    assert (there["taken_off"], there["put_on"], there["optimal"]) == (0, 1, True)
    back = cli("instructions", "classic", "--from", "lone.pdf", "-o", "back.pdf")
    assert "Take off 1 brick and put on 0, the fewest" in back.out
    assert "Take off 1" in read_pdf(Path("back.pdf"))[2].words
    for old in "nowhere.toml", "back.pdf":
        assert cli("instructions", "classic", "--from", old, "-o", "back.pdf").status == 2


@pytest.mark.parametrize(("option", "name"), [("--bricklink", "all.xml"), ("--rebrickable", "all.csv")])
def test_our_own_list_is_all_that_it_takes(cli, option, name):
    cli("parts", "classic", option, name, "--all")
    found = cli("parts", "classic", "--boxes", "0", "--bricks", name, "--json").json
    assert (found["buildable"], found["unused"]) == (True, [])


def test_a_brick_of_another_colour_is_used_only_when_asked(cli, lone):
    Path("mine.csv").write_text("Part,Color,Quantity\n3005,25,1\n")
    refused = cli("parts", lone, "--bricks", "mine.csv")
    assert refused.status == 1 and "no use for 1 of part 3005" in refused.out and "--any-colour" in refused.out
    assert cli("parts", lone, "--bricks", "mine.csv", "--any-colour").status == 0


def test_the_terminal_and_the_parts_list_show_passages_shelters_and_every_minotaur(cli):
    Path("family.toml").write_text(
        '[board]\npassages = ["B1/E2"]\nshelters = ["C1"]\ngrid = "r.....\\n......\\n.RTB..\\n.....b"\n'
        '[rules]\nminotaurs = 2\n[position]\nminotaurs = ["A2", "E2"]\n'
    )
    assert "r 1 ^ . . . \n2 M . . . M1. " in cli("show", "family.toml").out
    assert "black, on B1 and E2" in cli("parts", "family.toml", "--rebrickable", "want.csv").out
    assert {"6141,0,2", "3024,19,1"} < set(Path("want.csv").read_text().split())


def test_render_draws_the_position(cli):
    assert cli("render", "classic", "-o", "all.png", "--size", "400", "--title", "").status == 0
    cli("render", "classic", "-o", "two.png", "--size", "400", "--title", "", "--players", "red,yellow")
    everyone, two = QImage("all.png"), QImage("two.png")
    assert everyone.size().toTuple() == (400, 400)
    assert everyone.copy(0, 0, 100, 100) != two.copy(0, 0, 100, 100)
    assert everyone.copy(300, 0, 100, 100) == two.copy(300, 0, 100, 100)


def test_render_draws_a_solution_and_says_when_there_is_none(cli):
    cli("render", "classic", "-o", "plain.png", *RACE, "6 6 6 6 6")
    won = cli("render", "classic", "-o", "won.png", "--solution", *RACE, "6 6 6 6 6")
    assert (won.status, "red wins in 5 turns" in won.out) == (0, True)
    plain, solved = QImage("plain.png"), QImage("won.png")
    assert solved.height() > plain.height()
    assert solved.copy(plain.rect()) != plain
    lost = cli("render", "classic", "-o", "lost.png", "--solution", *RACE, "3 3")
    assert (lost.status, "cannot win" in lost.out, Path("lost.png").exists()) == (1, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("stencil classic -o nowhere/out.pdf", "folder does not exist"),
        ("stencil classic -o folder.pdf", "it is a folder"),
        ("stencil classic -o out.doc", "must end in .pdf, .svg or .dxf"),
        ("stencil classic -o out.pdf --paper b5", "not a size of paper"),
        ("stencil classic -o out.pdf --ruler-a 9.8", "ruler A"),
        ("stencil classic -o out.svg --ruler-a 98", "true millimetres"),
        ("stencil classic -o out.pdf --half --map", "only a cut-out"),
        ("stencil lone.toml -o out.pdf --half", "not the same after a half turn"),
        ("stencil classic -o out.pdf --cut-only", "must end in .svg or .dxf"),
        ("stencil classic -o out.dxf --map", "nothing to cut"),
        ("stencil classic -o out.svg --one-page", "must end in .pdf"),
        ("instructions classic -o out.png", "must end in .pdf"),
        ("instructions classic -o out.pdf --paper 8.5x11", "in millimetres"),
        ("export classic -o out.pdf", "must end in .ldr"),
        ("export classic -o nowhere/out.ldr", "folder does not exist"),
        ("render classic -o out.jpg", "must end in .png"),
        ("render classic -o nowhere/out.png", "folder does not exist"),
        ("parts classic --bricks 1x5=2", "not a part"),
        ("parts classic --bricks none.txt", "neither a file nor a list"),
        ("parts classic --boxes -1", "number of boxes"),
        ("parts lone.toml --rebrickable lone.toml", "the file being read"),
        ("parts classic --rebrickable lone.toml", "must end in .csv"),
        ("parts --bricklink lone.toml classic", "must end in .xml"),
        ("parts classic lone.toml --rebrickable out.csv", "one FILE"),
        ("parts classic --rebrickable out --bricklink ./out", "a file each"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(cli, lone, arguments, cause):
    Path("folder.pdf").mkdir()
    before = Path(lone).read_bytes()
    run = cli(*arguments.split())
    assert (run.status, cause in run.err) == (2, True), run.err
    assert sorted(map(str, Path().rglob("*"))) == ["folder.pdf", lone]
    assert Path(lone).read_bytes() == before


@pytest.mark.parametrize(
    "arguments", ["stencil quick -o a.dxf", "stencil quick -o a.svg --cut-only", "instructions quick -o a.pdf"]
)
def test_what_is_written_first_thing_in_a_process_starts_qt_if_it_needs_it(cli, arguments):
    assert run_alone(*arguments.split()).returncode == 0


def test_stencil_needs_no_display(cli):
    assert run_alone("stencil", "classic", "-o", "out.pdf", LC_ALL="", LC_PAPER="en_US.UTF-8").returncode == 0
    assert read_pdf(Path("out.pdf"))[0].width == pytest.approx(279.4, abs=0.2)


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_with_no_font_nothing_is_written(cli):
    Path("fonts.conf").write_text("<fontconfig></fontconfig>")
    run = run_alone("stencil", "classic", "-o", "out.pdf", FONTCONFIG_FILE=str(Path("fonts.conf").resolve()))
    assert (run.returncode, "no font is installed" in run.stderr) == (2, True), run.stderr
    assert list(Path().iterdir()) == [Path("fonts.conf")]


def test_a_stencil_warns_of_a_labyrinth_that_cannot_be_played(cli):
    Path("shut.txt").write_text("r#...b\n##RTB.\n..RTB.\n......\n")
    run = cli("stencil", "shut.txt", "-o", "shut.pdf")
    assert run.status == 0 and "cannot be played yet: red has no route" in run.out
    assert "cannot be played" not in cli("stencil", "quick", "-o", "quick.pdf").out
