"""What commands do to the files that are there already, and with the names that a shell passes on."""

from pathlib import Path

import pytest
from pypdf import PdfReader

import minotaurus

MINE = b"# an evening's work\n" + minotaurus.load("quick").source
GENERATE = ["generate", "--size", "16", "-o", "mine.toml", "--seed"]


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("generate --size 16 --seed 1 -o mine.toml", MINE),
        ("generate --size 16 --seed 1 -o mine.toml", MINE[:-30]),
        ("import maze.txt --add all -o mine.toml", MINE.replace(b"format = 1", b"format = 99")),
        ("parts classic --rebrickable mine.csv", b"r,,,\n,R,T,B\n,R,T,B\n,,,b\n"),
        ("parts classic --rebrickable mine.csv", b"1,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1\n"),
        ("parts classic --bricklink mine.xml", MINE),
        ("stencil quick -o mine.svg", MINE),
        ("render quick --size 200 -o mine.png", MINE),
    ],
    ids=range(8),
)
def test_a_labyrinth_that_is_replaced_is_kept(cli, command, content):
    Path("maze.txt").write_text("............\n" * 12)
    (output := Path(command.split()[-1])).write_bytes(content)
    copy = f"mine.old-1{output.suffix}"
    assert cli(*command.split(), "--json").json["kept"] == [{"file": output.name, "copy": copy}]
    assert folder()[copy] == content != output.read_bytes()


def test_each_content_is_kept_once_under_a_name_that_stays(cli):
    Path("mine.toml").write_bytes(MINE)
    assert "mine.toml is kept as mine.old-1.toml" in cli(*GENERATE, 1).out
    first = Path("mine.toml").read_bytes()
    assert "kept" not in cli(*GENERATE, 1).out
    cli(*GENERATE, 2)
    Path("mine.toml").write_bytes(MINE)
    assert "is kept as mine.old-1.toml" in cli(*GENERATE, 1).out
    assert cli("generate", "--size", 16, "-o", "mine.old-1.toml").status == 2
    assert folder() == {"mine.toml": first, "mine.old-1.toml": MINE, "mine.old-2.toml": first}


def test_an_earlier_export_that_carries_no_design_is_simply_replaced(cli):
    for board in "classic", "quick":
        cli("parts", board, "--all", "--rebrickable", "list.csv", "--bricklink", "list.xml")
        cli("stencil", board, "-o", "stencil.dxf")
        cli("export", board, "-o", "model.ldr")
    assert sorted(folder()) == ["list.csv", "list.xml", "model.ldr", "stencil.dxf"]


@pytest.mark.parametrize("command", ["render --size 200 -o out.png", "stencil -o out.svg", "rules -o out.pdf"])
def test_an_output_that_carries_another_design_is_kept(cli, command):
    name, *options = command.split()
    Path("mine.toml").write_bytes(MINE.replace(b'name = "', b'name = "My '))
    cli(name, "quick", *options)
    assert "kept" not in cli(name, "mine.toml", *options, "--json").json
    (kept,) = cli(name, "face-off", *options, "--json").json["kept"]
    assert minotaurus.load(kept["copy"]).layout == minotaurus.load("quick").layout
    assert minotaurus.load(kept["file"]).layout == minotaurus.load("face-off").layout


def test_a_pdf_that_carries_a_design_is_well_formed_and_keeps_its_title(cli):
    title = "Čtyři (čáry"
    cli("stencil", "quick", "-o", "out.pdf", "--title", title)
    pdf = PdfReader("out.pdf", strict=True)
    assert (pdf.metadata.title, pdf.viewer_preferences.print_scaling) == (title, "/None")
    assert minotaurus.load("out.pdf").name == title


def all_text_in(path):
    data = path.read_bytes()
    texts = [data.decode("latin-1").replace("\0", "")]
    if path.suffix == ".pdf":
        pdf = PdfReader(path)
        texts += [str(pdf.metadata), *(page.extract_text() for page in pdf.pages)]
    if path.suffix in (".pdf", ".png", ".svg"):
        texts.append(repr(minotaurus.load(path)))
    return "".join("".join(texts).split())


@pytest.mark.parametrize("title", ["A maze", ""])
@pytest.mark.parametrize(
    "command",
    [
        "render --size 200 -o out.png",
        "stencil -o out.pdf",
        "stencil -o out.svg",
        "stencil --cut-only -o out.svg",
        "stencil -o out.dxf",
        "instructions -o out.pdf",
        "export -o out.ldr",
    ],
)
def test_with_a_title_an_output_holds_no_word_of_the_file(cli, command, title):
    grid = "r.....\\n.RTB#.\\n.RTB#.\\n.....b"
    Path("Zelda.toml").write_text(f'name = "Zelda"  # Zelda\ndescription = "Zelda"\nboard.grid = "{grid}"')
    name, *options = command.split()
    assert cli(name, "Zelda.toml", *options, "--title", title).status == 0
    assert "Zelda" not in all_text_in(Path(options[-1]))


@pytest.mark.parametrize(
    "command",
    [
        "generate -o loop.toml",
        "parts classic --rebrickable loop.csv --bricklink list.xml",
        "stencil quick -o loop.pdf",
        "compose quick --turns 1 --count 1 --workers 1 -o loop",
    ],
)
@pytest.mark.usefixtures("symbolic_links")
def test_a_loop_of_links_is_bad_input(cli, command):
    (name,) = [word for word in command.split() if word.startswith("loop")]
    Path(name).symlink_to(name)
    run = cli(*command.split())
    assert (run.status, "cannot" in run.err, Path(name).is_symlink()) == (2, True, True)


def test_patterns_that_the_shell_left_are_expanded(cli):
    for name in "b.toml", "a[1].toml":
        Path(name).write_bytes(MINE)
    found = [(line["file"], "error" in line) for line in cli("check", "*.toml", "a[1].*", "*.txt", "--json").objects]
    assert found == [("a[1].toml", False), ("b.toml", False), ("a[1].toml", False), ("*.txt", True)]
    assert "stands for 2 files" in cli("stencil", "*.toml", "-o", "out.svg").err
