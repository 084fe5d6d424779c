"""The part of trial.py that runs inside the installed window's program, with its libraries and its workers.

It knows actions by their names and buttons by their roles, so the wording may change. It writes report.txt.
"""

import importlib
import io
import pkgutil
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QWidget

import minotaurus
from minotaurus.board.bitboard import BOX_SIZE
from minotaurus.files import loads
from minotaurus.prepare import PROGRAMS, all_ready
from minotaurus_editor.window.app import open_window
from minotaurus_editor.window.frame.main_window import MainWindow
from minotaurus_editor.window.frame.manual import Manual
from minotaurus_editor.window.play.game import Stage
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.toolkit import dialogs

DOCUMENTS = Path(sys.argv[1]).parent
_PATIENCE = 240
_faults: list[BaseException] = []


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if _faults:
            raise _faults[0]
        assert time.monotonic() < deadline, "the window never got there"
        QApplication.processEvents()
        time.sleep(0.03)


def words_in(widget: QWidget) -> str:
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def push_main_button(widget: QWidget) -> None:
    def ready() -> list[QAbstractButton]:
        buttons = widget.findChildren(QAbstractButton)
        return [
            each for each in buttons if each.property("role") == "primary" and each.isVisible() and each.isEnabled()
        ]

    wait_until(ready)
    ready()[0].click()


def in_the_next_dialog(work: Callable[[QDialog], object]) -> None:
    def run(dialog: QDialog) -> bool:
        dialogs.run = unexpected
        dialog.show()
        work(dialog)
        return dialog.result() == QDialog.DialogCode.Accepted

    dialogs.run = run


def unexpected(dialog: QDialog) -> bool:
    dialog.show()
    raise AssertionError(f"an unexpected dialog: {words_in(dialog)}")


def compiled_here() -> list[str]:
    return [path.name for path in user_cache_path("minotaurus", appauthor=False).glob("*") if path.suffix != ".told"]


def check(window: MainWindow) -> None:
    """Workers check the design, count its bricks and let bots play it, all unasked."""
    design = window.modes.design
    wait_until(lambda: "Ready to play" in words_in(design.problems) and design.bricks.tiling and design.teams.findings)


def generate(window: MainWindow) -> None:
    def accept(dialog: QDialog) -> None:
        wait_until(lambda: dialog.labyrinth)
        push_main_button(dialog)

    window.document.open(minotaurus.load("classic"))
    in_the_next_dialog(accept)
    window.action("surprise").trigger()
    assert window.document.project.layout.rows != minotaurus.load("classic").layout.rows


def repair(window: MainWindow) -> None:
    before = window.document.project.layout
    view = window.modes.design.proposal
    window.context.propose_repair(valid=True, buildable=True)
    wait_until(lambda: view.proposal)
    view.take()
    assert window.document.project.layout != before


def solve(window: MainWindow) -> None:
    """The README's question."""
    rolls = "6 5 wall 4 6 6 3 5 6 6 5 4 6"
    puzzle = f'[position]\nplayers = ["red", "yellow"]\n[puzzle]\nteam = "red"\nrolls.red = "{rolls}"\n'
    window.document.open(loads(f"{minotaurus.load('classic').source.decode()}\n{puzzle}"))
    mode = window.set_mode("solve")
    mode.solve()
    wait_until(lambda: "11 turns" in words_in(mode.answer))


def prove_a_duel(window: MainWindow) -> None:
    """The README's question is too easy to need the search's machine code."""
    assert all_ready() and all(program.machine_code(BOX_SIZE).is_loaded for program in PROGRAMS)
    window.document.open(minotaurus.load(DOCUMENTS / "duel.toml"))
    mode = window.set_mode("solve")
    mode.solve()
    wait_until(lambda: "against the best defence" in words_in(mode.answer))


def play(window: MainWindow) -> None:
    """Three turns against the strong bot, each as the hint advises."""
    window.document.open(replace(minotaurus.load("classic"), seats={"red": "person", "blue": "strong"}))
    game = window.set_mode("play").game
    game.set_players(["red", "blue"])
    while len(game.record) < 6:
        wait_until(lambda: game.stage in (Stage.TO_ROLL, Stage.TO_MOVE, Stage.PAUSED))
        if game.stage is Stage.TO_MOVE and not game.must_pass:
            game.ask_for_hint()
            wait_until(lambda: game.hint)
            assert game.advice.known, "the hint came without machine code"
        game.take_next_step()
    assert game.seat("blue") == "strong" and "blue" in {entry.turn.team for entry in game.record}


def import_a_photograph(window: MainWindow) -> None:
    def accept(dialog: QDialog) -> None:
        wait_until(lambda: dialog.project)
        dialog.accept()
        wait_until(lambda: not dialog.isVisible())

    window.set_mode("design")
    window.document.open(minotaurus.load("quick"))
    in_the_next_dialog(accept)
    files.open_file(window.context, next(DOCUMENTS.glob("Photo*.jpg")))
    assert window.document.project.layout.rows == minotaurus.load("classic").layout.rows


def write_the_booklet(window: MainWindow) -> None:
    booklet = DOCUMENTS / "Livret de Zoé.pdf"

    def export(dialog: QDialog) -> None:
        wait_until(lambda: dialog.planned)
        push_main_button(dialog)
        wait_until(booklet.exists)
        dialog.reject()

    dialogs.choose_file_to_save = lambda *_: booklet
    in_the_next_dialog(export)
    window.action("export_stencil").trigger()
    assert minotaurus.load(booklet).layout.rows == window.document.project.layout.rows


def read_the_manual(window: MainWindow) -> None:
    window.action("manual").trigger()
    manual = window.findChild(Manual)
    assert manual.contents.count() > 10 and len(manual.reader.toPlainText()) > 1000
    assert not manual.reader.loadResource(0, "images/import-photograph.jpg").isNull()
    manual.close()


def load_all_the_rest(window: MainWindow) -> None:
    """Each module of ours, and each reader of other programs' files. A package may lack what is imported late."""
    for name in "minotaurus", "minotaurus_compiler", "minotaurus_editor":
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            importlib.import_module(module.name)
    import openpyxl
    import pi_heif
    import pypdfium2
    import resvg_py

    openpyxl.Workbook().save(workbook := io.BytesIO())
    assert openpyxl.load_workbook(workbook).sheetnames
    assert pi_heif.open_heif(DOCUMENTS / "phone.heic").to_pillow().width
    assert pypdfium2.PdfDocument(DOCUMENTS / "livret.pdf")[0].render().to_pil().width
    assert resvg_py.svg_to_bytes(svg_string='<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    text = minotaurus.load("quick").source.decode().replace('name = "', 'name = "Le labyrinthe préféré de Zoé, ', 1)
    (old := DOCUMENTS / "code page.toml").write_text(text, encoding="cp1252")
    assert "préféré" in minotaurus.load(old).name


def play_on_a_large_board(window: MainWindow) -> None:
    """So far all machine code came ready made. This must be compiled, from the source in the package."""
    from minotaurus.bots.compiling import machine_code_for

    assert compiled_here() == []
    code = machine_code_for(minotaurus.load("grand").position().engine.board)
    wait_until(code.is_ready)
    assert code.is_loaded and compiled_here(), code.failure


STEPS = check, repair, generate, solve, prove_a_duel, play, import_a_photograph, write_the_booklet, read_the_manual
STEPS += load_all_the_rest, play_on_a_large_board


def main() -> None:
    sys.excepthook = lambda kind, error, trace: _faults.append(error)
    dialogs.run = unexpected
    window = open_window(sys.argv[1])
    with (DOCUMENTS / "report.txt").open("w", encoding="utf-8", buffering=1) as report:
        failed = False
        for step in STEPS:
            print(step.__name__.replace("_", " "), file=report)
            try:
                step(window)
                QApplication.processEvents()
                assert not _faults, _faults
            except Exception:
                traceback.print_exc(file=report)
                failed = True
                _faults.clear()
            window.grab().save(str(DOCUMENTS / f"window-{step.__name__}.png"))
        window.document.mark_unmodified()
        window.close()
        print("failed" if failed else "done", file=report)


if __name__ == "__main__":
    main()
