"""The public Python names, commands, options and JSON keys, against those that interface.txt pins.

That file lists what the manual shows, so that nothing changes by accident. After a change that is meant, run
`python -m tests.test_interface` to rewrite it. Whatever leaves it needs an upgrade step in CHANGELOG.md.
"""

import contextlib
import inspect
import io
import json
import re
import shlex
import tempfile
from pathlib import Path

import pytest
import typer

import minotaurus
from minotaurus_editor.cli import main
from minotaurus_editor.cli.app import application, commands

TESTS = Path(__file__).parent
PINNED = TESTS / "interface.txt"
MANUAL = (TESTS.parent / "docs/python-api.md").read_text(encoding="utf-8")
CONSTRUCTED = ["Layout", "Move", "Passage", "Project", "Puzzle", "Question", "Rules", "Setup", "Space", "Turn", "Wall"]
RUNS = [
    "check classic",
    "check unreadable.toml",
    "check {cases}/tiny-moves-01.toml",
    "show classic",
    "layouts",
    "moves classic --roll 3",
    "rules classic --rule heroes_to_win_for.red=3 -o card.pdf",
    "solve {cases}/classic-duel-walls-01.toml",
    "solve {cases}/classic-duel-01.toml",
    "intercept {cases}/classic-duel-capture-01.toml",
    "intercept classic --team red --rank",
    "analyse {cases}/classic-duel-walls-01.toml",
    "odds {cases}/odds-01.toml",
    "odds {cases}/odds-01.toml --roll 3 --rank",
    "parts classic",
    "playtest quick --games 4 --workers 1",
    "playtest quick --games 4 --workers 1 --versus minotaur_steps=3",
    "advise quick --roll 4 --playouts 12",
    "recap {cases}/../games/short-game.toml --playouts 50",
    "review {cases}/classic-duel-walls-01.toml",
    "stencil quick -o stencil.pdf",
    "instructions quick -o booklet.pdf",
    "export quick -o board.ldr",
    "render quick -o picture.png",
    "import maze.txt --sign 0=green --sign 1=hedge --add all -o imported.toml",
    "import maze.txt --guess",
    "generate --size 16 -o generated.toml",
    "repair {cases}/../designs/short-2.toml --buildable",
    "compose quick --turns 1 --count 1 --workers 1 -o composed",
    "book {cases}/classic-duel-walls-01.toml -o book.pdf",
]
NAMED_BY_THE_BOARD = re.compile(r"red|blue|yellow|white|[A-Z]*\d+|\d+x\d+.*")


def parameters(name, function):
    for index, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self" and not parameter.name.startswith("_"):
            place = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"argument {index}"
            yield f"python {name}: {place} {parameter.name}"


def python_names():
    for name in minotaurus.__all__:
        value = getattr(minotaurus, name)
        (row,) = re.findall(rf"^\| `{name}\b.*?` \| (.*)", MANUAL, re.MULTILINE)
        yield f"python {name}"
        if inspect.isfunction(value) or name in CONSTRUCTED:
            yield from parameters(name, value)
        if inspect.isclass(value) and issubclass(value, Exception):
            yield from (f"python {name}: is a {base.__name__}" for base in value.__mro__[1:-3])
        elif inspect.isclass(value):
            for member in re.findall(r"`(\w+)[^`]*`", row):
                yield f"python {name}.{member}"
                if callable(method := getattr(value, member, None)):
                    yield from parameters(f"{name}.{member}", method)


def lacking(manual):
    """The names, members and arguments that the manual's tables list and the code does not have."""
    for name, arguments, row in re.findall(r"^\| `(\w+)(?:\((.*?)\))?` \| (.*)", manual, re.MULTILINE):
        if name not in minotaurus.__all__:
            yield name
            continue
        value = getattr(minotaurus, name)
        calls = [(name, value, arguments)]
        if inspect.isclass(value) and not issubclass(value, Exception):
            declared = {member for base in value.__mro__ for member in inspect.get_annotations(base)}
            for member, listed in re.findall(r"`(\w+)(?:\((.*?)\))?[^`]*`", row):
                if member not in declared and not hasattr(value, member):
                    yield f"{name}.{member}"
                else:
                    calls.append((f"{name}.{member}", getattr(value, member, None), listed))
        for called, function, listed in calls:
            wanted = re.findall(r"(?:^|, )\**(\w+)", listed)
            taken = inspect.signature(function).parameters if wanted and callable(function) else ()
            yield from (f"{called}({argument})" for argument in wanted if argument not in taken)


def options():
    for name, command in typer.main.get_command(application(commands())).commands.items():
        yield f"command {name}"
        yield from (f"command {name} {flag}" for option in command.params for flag in option.opts if flag[0] == "-")


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            longer = f"{path}.{'*' if NAMED_BY_THE_BOARD.fullmatch(key) else key}"
            yield longer
            yield from keys(item, longer)


def json_keys():
    for run in RUNS:
        words = [word.format(cases=TESTS / "cases") for word in shlex.split(run)]
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.chdir(folder),
            contextlib.redirect_stdout(io.StringIO()) as printed,
        ):
            Path("maze.txt").write_text("000100000000\n" + "000000000000\n" * 11)
            status = main([*words, "--json"])
        assert printed.getvalue() and (status in (0, 1) or "unreadable" in run), f"{run}: {printed.getvalue()}"
        command = f"{words[0]}--rank" if "--rank" in words else words[0]
        for line in printed.getvalue().splitlines():
            yield from keys(json.loads(line), f"json {command} ")


def interface():
    return {*python_names(), *options(), *json_keys()}


@pytest.mark.usefixtures("qapp")
def test_the_interface_is_what_is_pinned():
    pinned = set(PINNED.read_text().splitlines())
    found = interface()
    assert sorted(pinned - found) == [], "gone: restore it, or give its upgrade step and rewrite interface.txt"
    assert sorted(found - pinned) == [], "new: rewrite interface.txt with `python -m tests.test_interface`"


def test_the_code_has_all_that_the_manual_lists():
    assert list(lacking(MANUAL)) == []
    wrong = "| `fly()` | x |\n| `load(file)` | x |\n| `Move` | `parse(word)`, `origin`, `colour` |"
    assert list(lacking(wrong)) == ["fly", "load(file)", "Move.colour", "Move.parse(word)"]


def test_every_command_that_prints_json_is_run():
    printing = {line.split()[1] for line in options() if line.endswith(" --json")}
    assert printing == {run.split()[0] for run in RUNS} <= set(commands())


if __name__ == "__main__":
    before = set(PINNED.read_text().splitlines())
    now = interface()
    PINNED.write_text("".join(f"{line}\n" for line in sorted(now)))
    for line in sorted(before - now):
        print(f"Gone, so CHANGELOG.md needs its upgrade step: {line}")
