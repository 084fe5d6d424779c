"""The manual's examples are run, each page in an empty folder of its own.

A `toml` or `text` block whose info line goes on to name a file is saved under that name first. In a `console` block,
each `$ minotaurus` line must exit 0, or as a comment `# exits N` says, and print the lines shown under it; `...`
stands for anything. A `python` block must run; one with `>>>` is a doctest.
"""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from minotaurus_editor.cli import main
from minotaurus_editor.cli.app import DEBUG_VARIABLE, application, commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pytestmark = pytest.mark.usefixtures("qapp")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+) *(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def run_console(block, capsys):
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.sub(r"\\\n\s*", "", block), re.MULTILINE):
        program, *arguments = shlex.split(line, comments=True)
        assert program in ("minotaurus", "./run"), line
        status = main(arguments)
        printed = " ".join("".join(capsys.readouterr()).split())
        expected = re.search(r"# exits (\d)", line)
        assert status == (int(expected[1]) if expected else 0), f"{line}\n{printed}"
        for wanted in shown.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in wanted.split("..."))
            assert re.search(pattern, printed), f"{line}\ndid not print: {wanted}\nbut: {printed}"


@each_page
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(DEBUG_VARIABLE, "1")
    monkeypatch.setenv("COLUMNS", "120")
    script = ""
    for language, name, block in blocks(page):
        if name:
            Path(name).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, capsys)
        elif language == "python":
            script += block if ">>>" not in block else doctest_call(block)
    if script:
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def doctest_call(block):
    return (
        f"import doctest; _test = doctest.DocTestParser().get_doctest({block!r}, {{}}, 'example', None, 0)\n"
        "_test.globs = globals()\n"
        f"assert not doctest.DocTestRunner(optionflags={doctest.ELLIPSIS}).run(_test, clear_globs=False).failed\n"
    )


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_is_in_the_manual():
    headings = " ".join(re.findall(r"^#+ .*", (ROOT / "docs/commands.md").read_text(encoding="utf-8"), re.MULTILINE))
    assert [command for command in commands() if not re.search(rf"\b{command}\b", headings)] == []


def test_every_option_is_in_the_manual_and_the_manual_names_no_other():
    offered = typer.main.get_command(application(commands())).commands.values()
    flags = {flag for command in offered for option in command.params for flag in option.opts if flag[:2] == "--"}
    named = set(re.findall(r"--[a-z][a-z-]+", (ROOT / "docs/commands.md").read_text(encoding="utf-8")))
    assert named - {"--help", "--version"} == flags - {"--output"}
