"""What the tests of solve mode share."""

import minotaurus


def ask_about(user, path=None):
    """Open the file, and go to solve mode."""
    if path:
        user.window.document.open(minotaurus.load(path))
    user.push("Solve")
    mode = user.window.mode
    user.window.canvas.speed = 1000
    return mode


def answer_to(user, button):
    user.push(button)
    return settled_answer(user)


def settled_answer(user):
    mode = user.window.mode
    user.wait_until(lambda: not mode.job.busy and not mode.lines.player.playing)
    return mode.answer.summary.text()


def pick(user, box, text):
    """With the arrow keys."""
    box.setFocus()
    distance = box.findText(text) - box.currentIndex()
    user.keys(*["Down" if distance > 0 else "Up"] * abs(distance))
    assert box.currentText() == text
