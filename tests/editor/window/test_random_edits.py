from random import Random

import pytest

import minotaurus
from minotaurus import Space
from minotaurus.design.reshaping import empty_board
from minotaurus.files import storage
from minotaurus_editor.window.canvas.pictures import TerrainPictures
from tests.editor.user import LEFT, RIGHT

KEYS = [*"BLOFESSWWPPPUUH123456MRXY", *(f"Ctrl+{letter}" for letter in "RXCVZY"), "Escape", "Del", "Down"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_undoing_random_edits_restores_the_file(user, window, tmp_path, seed):
    random, path, document = Random(seed), tmp_path / "maze.toml", window.document
    original = b"# Keep me.\n" + storage.dumps(minotaurus.Project(layout=empty_board(14, 12)))
    path.write_bytes(original)
    user.will_answer(path)
    user.keys("Ctrl+O", "Ctrl+C")

    def anywhere():
        return Space(random.randint(-1, 13), random.randint(-1, 13))

    for step in range(120):
        user.keys(random.choice(KEYS))
        start = random.choice([anywhere(), anywhere(), Space(1, 1), Space(5, 6)])
        user.hold(start, random.choice([LEFT, LEFT, LEFT, RIGHT]))
        user.hover(anywhere())
        if random.random() < 0.15:
            user.keys(random.choice(KEYS))
        user.let_go(random.choice([start, anywhere(), anywhere()]))
        assert document.project == document.settled
        if step % 10 == 0:
            window.canvas.repaint()
            user.keys("Ctrl+S")
            assert minotaurus.load(path) == document.project

    patched = window.canvas.grab().toImage()
    window.canvas._terrain = TerrainPictures()
    assert window.canvas.grab().toImage() == patched

    last, steps = document.project, document.undo_stack.index()
    assert steps > 30
    user.keys(*["Ctrl+Z"] * steps, "Ctrl+S")
    assert path.read_bytes() == original
    user.keys(*["Ctrl+Y"] * steps)
    assert document.project == last


def test_a_picture_kept_from_another_zoom_shows_the_edits_made_since(window, user):
    canvas = window.canvas
    before = canvas.grab().toImage()
    canvas.zoom(1.5)
    user.hold(Space(14, 8))
    user.let_go(Space(14, 10))
    canvas.repaint()
    canvas.fit()
    kept = canvas.grab().toImage()
    canvas._terrain = TerrainPictures()
    assert before != kept == canvas.grab().toImage()
