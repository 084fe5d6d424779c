import pytest
from PySide6.QtCore import QEvent

import minotaurus
from minotaurus_editor.window import jobs, settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.design import teams
from minotaurus_editor.window.frame.main_window import MainWindow
from minotaurus_editor.window.toolkit import dialogs
from tests.editor.user import User
from tests.editor.warm_workers import WarmPool


@pytest.fixture(autouse=True, scope="session")
def widgets_application(qapp):
    """A process has one Qt application, so make the widgets' before a command that draws can make a plainer one."""


@pytest.fixture(scope="session")
def workers_left_over():
    with WarmPool.left_over:
        yield


@pytest.fixture
def warm_workers(monkeypatch, workers_left_over):
    monkeypatch.setattr(jobs, "WorkerPool", WarmPool)


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    monkeypatch.setenv(settings.FOLDER_VARIABLE, str(tmp_path_factory.mktemp("settings")))


@pytest.fixture(autouse=True)
def no_games_while_drawing(monkeypatch):
    """They would cost every test a second."""
    monkeypatch.setattr(teams, "MS_BEFORE_PLAYING", 3_600_000)


@pytest.fixture
def games_while_drawing(monkeypatch, no_games_while_drawing):
    monkeypatch.setattr(teams, "MS_BEFORE_PLAYING", 20)
    monkeypatch.setattr(teams, "GAMES", 400)


@pytest.fixture
def context(qapp, warm_workers):
    """All that a mode, a tool or a panel needs, on the classic board. There is no window."""
    context = Context.create(minotaurus.load("classic"), switch_mode=lambda name: None)
    context.canvas.resize(640, 640)
    context.canvas.fit()
    yield context
    context.jobs.close()
    context.document.undo_stack.blockSignals(True)
    context.canvas.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def launch(qtbot, qapp, monkeypatch, warm_workers):
    """Opens a window on the classic board, and gives its user."""
    users = []

    def open_window():
        window = MainWindow(minotaurus.load("classic"))
        users.append(User(window, qtbot))
        monkeypatch.setattr(dialogs, "run", users[-1].meet_dialog)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return users[-1]

    yield open_window
    for user in users:
        user.window.document.mark_unmodified()
        user.window.close()
        user.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not any(user.answers for user in users), "a dialog that was expected never came"


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def window(user):
    return user.window
