import errno
import os
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import minotaurus
from minotaurus_editor.window import settings
from minotaurus_editor.window.app import ErrorReporter, open_window
from minotaurus_editor.window.document import OnDisk
from minotaurus_editor.window.saving import files

COMMENT = b"# Granny's favourite\n"
KILLED_WHILE_DRAWING = """
import os, sys, time
from PySide6.QtWidgets import QApplication
from minotaurus_editor.window.app import open_window
from tests.editor.user import User
window = open_window(sys.argv[1])
User(window, None).drag("B11", "D11")
while not window.recovery.copy.exists():
    QApplication.processEvents()
    time.sleep(0.02)
os._exit(9)
"""


@pytest.fixture
def file(user, window, tmp_path):
    path = tmp_path / "maze.toml"
    path.write_bytes(COMMENT + window.document.project.source)
    user.will_answer(path)
    user.keys("Ctrl+O")
    return path


def change_elsewhere(file):
    file.write_text(file.read_text().replace('"Classic"', '"Theirs"'))


@pytest.mark.parametrize(("answer", "closed", "saved"), [("Cancel", 0, 0), ("Don't save", 1, 0), ("Save", 1, 1)])
def test_closing_asks_about_unsaved_changes(user, window, file, answer, closed, saved):
    user.click("B11")
    user.will_answer(answer)
    user.keys("Ctrl+Q")
    assert window.isVisible() != closed
    assert (minotaurus.load(file) == window.document.project) == saved
    assert file.read_bytes().startswith(COMMENT)


def test_a_full_disk_leaves_the_old_file_whole(user, window, file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = file.read_bytes()
    user.click("B11")
    monkeypatch.setattr(os, "fsync", full)
    user.will_answer("Save", "OK")
    window.close()
    assert "no space left" in user.dialog_texts[-1]
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert window.isVisible()
    assert window.isWindowModified()


def test_work_is_recovered_after_a_kill(user, window, tmp_path):
    path = tmp_path / "maze.toml"
    path.write_bytes(COMMENT + window.document.project.source)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_DRAWING, path], env=environment, timeout=120)
    assert killed.returncode == 9
    user.will_answer("Ask me next time", "Recover")
    window.recovery.offer()
    window.recovery.offer()
    assert (user.sees("B11", "D11"), window.document.path, window.isWindowModified()) == ("###", path, True)
    user.keys("Ctrl+S")
    assert path.read_bytes().startswith(COMMENT)
    assert minotaurus.load(path) == window.document.project
    window.close()
    assert not list((settings.folder() / "recovery").iterdir())


def test_another_windows_work_and_a_damaged_copy_are_left_alone(launch):
    first = launch()
    first.click("B11")
    first.window.recovery.save_now(wait=True)
    first.window.recovery.copy.with_name("damaged.json").write_text("[1")
    second = launch()
    second.window.recovery.offer()
    assert not second.dialog_texts
    assert first.window.recovery.copy.exists()


def test_a_change_by_another_program_is_noticed_and_reloading_can_be_undone(user, window, file):
    user.click("B11")
    change_elsewhere(file)
    user.wait_until(lambda: "Another program has changed" in user.reads())
    user.push("Reload")
    assert (window.document.project.name, user.sees("B11"), window.isWindowModified()) == ("Theirs", ".", False)
    user.keys("Ctrl+Z")
    assert (window.document.project.name, user.sees("B11"), window.isWindowModified()) == ("Classic", "#", True)


def test_saving_over_another_programs_change_asks_first(user, file):
    user.click("B11")
    change_elsewhere(file)
    for answer, name in ("Cancel", "Theirs"), ("Save over it", "Classic"):
        user.will_answer(answer)
        user.keys("Ctrl+S")
        assert minotaurus.load(file).name == name
    assert minotaurus.load(file.with_suffix(".old-1.toml")).name == "Theirs"
    assert "is kept as" in user.reads()


def test_saving_again_and_again_keeps_no_copy(user, file):
    for space in "B11", "B12", "B13":
        user.click(space)
        user.keys("Ctrl+S")
    assert minotaurus.load(file).layout[minotaurus.Space.parse("B13")] == "#"
    assert not list(file.parent.glob("*.old-*"))


def test_a_deleted_file_can_be_saved_again(user, window, file):
    before = file.read_bytes()
    file.unlink()
    user.wait_for("has been moved or deleted")
    assert window.isWindowModified()
    user.push("Save it again")
    assert file.read_bytes() == before


def test_a_drive_that_does_not_answer_does_not_hold_up_the_window(user, file, monkeypatch):
    asked, answer = threading.Event(), threading.Event()

    def hang(path):
        asked.set()
        assert answer.wait(60)
        return OnDisk(path, "")

    monkeypatch.setattr(OnDisk, "now", hang)
    user.wait_until(asked.is_set)
    user.click("B11")
    assert user.sees("B11") == "#"
    answer.set()
    user.wait_for("has been moved or deleted")


def test_the_last_file_opens_at_the_next_start_if_it_still_can(file):
    for expected in file, None:
        window = open_window()
        assert window.document.path == expected
        window.close()
        window.deleteLater()
        file.write_text("[board")


def test_settings_stay_where_earlier_releases_kept_them(monkeypatch, tmp_path):
    monkeypatch.delenv(settings.FOLDER_VARIABLE)
    if sys.platform != "darwin":
        qts = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
        assert settings.folder() == Path(qts, "minotaurus-workshop")
    monkeypatch.setattr(settings, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (earlier := tmp_path / "Library" / "Preferences" / "minotaurus-workshop").mkdir(parents=True)
    assert settings.folder() == earlier


def test_an_unreadable_file_is_refused_and_the_document_stays(user, window, tmp_path):
    (tmp_path / "bad.toml").write_text("[board]\ngird = 1")
    user.will_answer(tmp_path / "bad.toml", "OK")
    user.keys("Ctrl+O")
    assert "gird" in user.dialog_texts[-1]
    assert window.document.project.name == "Classic"


def test_an_unexpected_exception_is_reported_and_the_document_survives(user, window, monkeypatch):
    user.click("B11")
    monkeypatch.setattr(sys, "excepthook", ErrorReporter(window.context, window.recovery))
    window.canvas.set_layer("faulty", lambda painter: 1 / 0)
    # Pushing OK would paint again, and PySide 6.9 would raise that fault here in the test.
    user.will_answer(lambda dialog: dialog.accept())
    user.wait_until(lambda: user.dialog_texts)
    assert "Something went wrong" in user.dialog_texts[0]
    assert str(settings.log_file()) in user.dialog_texts[0]
    assert "ZeroDivisionError" in settings.log_file().read_text()
    assert window.recovery.copy.exists()
    window.canvas.set_layer("faulty", None)
    user.click("C11")
    assert user.sees("B11", "C11") == "##"


def test_a_dropped_file_opens_and_an_earlier_one_is_among_the_recent(user, window, file):
    other, data = file.with_name("R&D.toml"), QMimeData()
    other.write_bytes(file.read_bytes())
    data.setUrls([QUrl.fromLocalFile(other)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(window.rect().center(), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *rest))
    user.wait_until(lambda: window.document.path == other)
    assert files.recent() == [str(other), str(file)]


def test_an_edit_that_builds_a_new_project_still_saves_over_its_own_file_with_no_copy(context, tmp_path):
    document, path = context.document, tmp_path / "mine.toml"
    document.edit(replace(document.project, name="First"), "Rename")
    minotaurus.save(document.to_save, path)
    document.edit(minotaurus.Project(layout=document.project.layout, name="Second"), "Rebuild")
    assert minotaurus.save(document.to_save, path) is None
    assert minotaurus.load(path).name == "Second"
