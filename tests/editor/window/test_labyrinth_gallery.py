import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import minotaurus
from minotaurus_editor.window import settings
from minotaurus_editor.window.labyrinths import finding
from minotaurus_editor.window.labyrinths.gallery import GalleryDialog
from minotaurus_editor.window.saving import files
from tests.editor.user import User
from tests.editor.window.test_accessibility import faults_of

SMALL = "r..R\n....\n....\nb..B\n"


def stored(*paths):
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'[board]\ngrid = """\n{SMALL}"""\n')
    return paths


@pytest.fixture
def gallery(context, qtbot):
    """Opens the gallery with these files remembered, and gives its user."""

    def show(*remembered):
        settings.write("recent", [str(path) for path in remembered])
        dialog = GalleryDialog(context, lambda: None, opening=True)
        dialog.show()
        return User(dialog, qtbot)

    return show


def cards(user):
    user.wait_until(lambda: not user.window.own.reading)
    return [card.accessibleName() for card in user.window.own.grid.cards]


def test_a_saved_labyrinth_stands_beside_the_shipped_ones_and_opens_as_its_own_file(user, window, tmp_path):
    name = "R&D &amp;" if sys.platform == "win32" else "R&D <b>"  # Windows allows no < in a file's name.
    path = tmp_path / f"{name}.toml"
    user.click("K12")
    user.will_answer(path)
    user.choose("save")
    user.will_answer("Quick")
    user.choose("new")

    def take_the_first(dialog):
        assert cards(User(dialog, user.qtbot)) == [f"{name}, Classic"]
        dialog.grab()
        ours, classic = (it.icon().pixmap(116).toImage() for it in (dialog.own.grid.cards[0], dialog.shipped.cards[2]))
        assert ours != classic and ours.copy(0, 70, 116, 46) == classic.copy(0, 70, 116, 46)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    user.will_answer(take_the_first)
    user.choose("open")
    assert (window.document.path, user.sees("K12")) == (path, "#")


def test_moved_renamed_deleted_and_broken_files(gallery, context, tmp_path):
    moved, renamed, deleted, broken = stored(*(tmp_path / f"{name}.toml" for name in ("moved", "old", "gone", "bad")))
    (game,) = stored(tmp_path / "games" / "sunday.toml")
    moved.rename(game.with_name("moved.toml"))
    renamed.rename(tmp_path / "new name.TOML")
    deleted.unlink()
    broken.write_text("[board")
    quick = minotaurus.load("quick")
    minotaurus.save(replace(quick, moves=(quick.position().turn("4", quick.position().legal_moves("4")[0]),)), game)
    minotaurus.save(minotaurus.load("puzzles/lesson-01"), tmp_path / "puzzle.toml")
    (tmp_path / "pyproject.toml").write_text("[project]\nname = 'other'\n")
    (tmp_path / "folder.toml").mkdir()

    user = gallery(moved, renamed, deleted, broken, game, "/no/such\0/place.toml")
    assert cards(user) == ["moved", "bad, Cannot be read", "sunday, Game, 1 turn", "new name"]
    assert "“gone”, “old” and “place”" in user.reads()
    user.push("Take off the list")
    assert files.recent() == [str(moved), str(broken), str(game)]
    user.push("moved")
    user.window.choice()
    assert context.document.path == game.with_name("moved.toml")


def test_of_very_many_files_only_those_near_the_page_are_read(gallery, tmp_path, monkeypatch):
    read = set()
    monkeypatch.setattr(finding, "load", lambda path: read.add(path) or minotaurus.load(path))
    paths = stored(*(tmp_path / f"{number}.toml" for number in range(300)))
    user = gallery(*paths[:2])
    assert cards(user)[:2] == ["0", "1"] and len(cards(user)) == 18 and len(read) < 70
    user.push("Show more")
    assert len(set(cards(user))) == 42 and not faults_of(user.window, "gallery")


def test_a_disk_that_does_not_answer_holds_up_no_other_file(gallery, tmp_path, monkeypatch):
    slow, quick = stored(tmp_path / "slow.toml", tmp_path / "quick.toml")
    quick.write_text(f'name = "Here"\n{quick.read_text()}')
    answers = threading.Event()
    monkeypatch.setattr(finding, "load", lambda path: (path != slow or answers.wait()) and minotaurus.load(path))
    user = gallery(slow, quick)
    shelf = user.window.own.grid
    user.wait_until(lambda: [card.accessibleName() for card in shelf.cards] == ["slow", "quick, Here"])
    user.push("Cancel")
    answers.set()
