"""Makes the manual's pictures of the editor by working the real window: python -m docs.screenshots"""

import os
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import minotaurus
from minotaurus.bricks.steps import plan_building
from minotaurus_editor.drawing.documents.booklet import booklet_pages
from minotaurus_editor.drawing.documents.rules_card import rules_card
from minotaurus_editor.drawing.lettering import ensure_application
from minotaurus_editor.drawing.pages.page import page_image
from minotaurus_editor.drawing.pages.paper import A4
from minotaurus_editor.window import settings
from minotaurus_editor.window.app import open_window
from minotaurus_editor.window.importing.dialog import ImportDialog
from minotaurus_editor.window.toolkit import dialogs
from tests.editor.user import User
from tests.editor.window.test_table import AT_TABLE, evening, sit
from tests.solver import mazes

FOLDER = Path(__file__).parent / "images"


def designing(user: User) -> None:
    """The classic board with its shortest routes."""
    user.choose("show_routes")


def first_labyrinth(user: User) -> None:
    """The steps of first-labyrinth.md, up to the wall that is refused."""
    user.will_answer("Empty baseplate")
    user.choose("new")
    user.push("Copy them for every team")
    for hedge in "B8 H8", "H2 H5", "K4 K9", "D11 G11", "N7 P7", "K12 K15", "M12 N12", "E13 E15":
        user.drag(*hedge.split())
    user.push("Walls")
    user.click("M10")
    user.hover("H6")
    user.keys("R")


def solving(user: User) -> None:
    """A whole race, proved, with all of its line drawn."""
    user.choose("theme_dark")
    user.choose("mode_solve")
    mode = user.window.mode
    for name in (
        "Players and time limit",
        "Blue plays",
        "White plays",
        "Players and time limit",
        "Rolls, if you know them",
    ):
        user.push(name)
    user.type(mode.form.rolls.field, "6 5 wall 4 6 6 3 5 6 6 5 4 6")
    user.push("Find out")
    wait_until(lambda: mode.lines.player.entries)
    user.keys("Home")


def puzzles(user: User) -> None:
    """A shipped puzzle, with the first hint."""
    user.choose("mode_puzzles")
    mode = user.window.mode
    mode.solve(next(card for card in mode.browser.gallery.cards if card.name == "Rush hour"))
    user.push("Hint")
    wait_until(lambda: mode.solving.attempt.hint)


def repairing(user: User) -> None:
    """A doodle that takes bricks which the box lacks, and the proposal for it."""
    user.window.document.open(minotaurus.load(FOLDER.parents[1] / "tests/designs/short-1.toml"))
    wait_until(lambda: "extra brick" in user.reads())
    user.push("Repair")
    wait_until(lambda: user.window.modes.design.proposal.proposal)


def recapping(user: User) -> None:
    """A game in which red plays as the easy bot does, at its costliest mistake."""
    project = minotaurus.load("classic")
    dice = Random(6)
    while not (position := project.position()).winner:
        roll = dice.choice(position.rules.die)
        bot = "racer" if position.to_move == "red" else "normal"
        turn = position.turn(roll, minotaurus.bot_move(position, roll, bot, seed=1))
        project = replace(project, moves=(*project.moves, turn))
    user.window.document.open(project)
    user.choose("mode_play")
    user.push("Recap")
    mode = user.window.mode
    wait_until(lambda: mode.recap.puzzles is not None)
    mode.game.review(max(mode.recap.result.mistakes, key=lambda index: mode.recap.result.turns[index].cost))


def at_the_table(user: User) -> None:
    """Twenty turns into a game on the real board, seen from the far side, with a hint for a wall."""
    project = replace(minotaurus.load("classic"), moves=[turn for _, turn in evening()])
    user.window.document.open(project)
    user.choose("mode_play")
    user.push(AT_TABLE)
    sit(user, "Between red and blue")
    user.push("I rolled wall")
    user.push("Hint")


SCENES = {
    "repair": repairing,
    "editor": designing,
    "first-labyrinth": first_labyrinth,
    "solving": solving,
    "puzzles": puzzles,
    "recap": recapping,
    "table": at_the_table,
}


def wait_until(condition) -> None:
    deadline = QDeadlineTimer(300_000)
    while not condition():
        assert not deadline.hasExpired(), "the window never got there"
        QTest.qWait(50)


def photograph(name: str) -> None:
    window = open_window()
    window.resize(1280, 760)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    user = User(window, None)
    dialogs.run = user.meet_dialog
    user.choose("theme_light")
    SCENES[name](user)
    for notice in window.notices.shown:
        notice.dismiss()
    QTest.qWait(500)  # The panels start their jobs after a pause.
    wait_until(lambda: not window.context.jobs.busy)
    QApplication.processEvents()
    assert window.grab().save(str(FOLDER / f"{name}.png"), quality=0)
    window.document.mark_unmodified()
    window.close()


def photograph_booklet() -> None:
    """The cover, the parts and a page of steps."""
    ensure_application()
    pages = booklet_pages(plan_building(minotaurus.load("classic")), "Classic", A4)
    images = [page_image(pages[number], 2.8) for number in (0, 1, 3)]
    sheet = QImage(3 * images[0].width() + 16, images[0].height() + 8, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#c5cacd"))
    with QPainter(sheet) as painter:
        for place, image in enumerate(images):
            painter.drawImage(4 + place * (image.width() + 4), 4, image)
    assert sheet.save(str(FOLDER / "booklet.png"), quality=0)


def photograph_card() -> None:
    ensure_application()
    card = rules_card(minotaurus.load("catacombs"), A4)
    assert page_image(card, 3.4).save(str(FOLDER / "rules-card.png"), quality=0)


def photograph_imports() -> None:
    """The import dialog with a photographed maze."""
    rng = random.Random(5)
    maze = mazes.random_maze(rng, 9, 7, gaps=2)
    sketch = mazes.saved(mazes.scanned(mazes.by_hand(maze, rng), rng, 4, lean=0.05, around="#e8e4d8"), "JPEG")
    window = open_window()
    User(window, None).choose("theme_light")
    dialog = ImportDialog(window.context)
    dialog.resize(1016, 540)
    dialog.show()
    dialog.take(sketch)
    wait_until(lambda: dialog.project and not window.context.jobs.busy)
    QTest.qWait(100)
    image = dialog.grab().toImage().scaledToWidth(1016, Qt.TransformationMode.SmoothTransformation)
    assert image.save(str(FOLDER / "import-picture.jpg"), quality=80)
    dialog.close()
    window.close()


if __name__ == "__main__":
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
    for scene in SCENES:
        with tempfile.TemporaryDirectory() as os.environ[settings.FOLDER_VARIABLE]:
            photograph(scene)
    with tempfile.TemporaryDirectory() as os.environ[settings.FOLDER_VARIABLE]:
        photograph_imports()
    photograph_booklet()
    photograph_card()
