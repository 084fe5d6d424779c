"""What the tests of solve mode share."""

import re

import minotaurus


def jargon_in(text):
    return re.findall(r"playouts?|interval|undecided|positions|bounds|seed", text, re.IGNORECASE)


def ask_about(user, path=None, unfolded=True):
    """Open the file, and go to solve mode."""
    if path:
        user.window.document.open(minotaurus.load(path))
    user.push("Solve")
    mode = user.window.mode
    user.window.canvas.speed = 1000
    if unfolded:
        mode.form.rolls_fold.set_open(True)
        mode.form.more_fold.set_open(True)
    return mode


def answer_to(user, button):
    user.push(button)
    return settled_answer(user)


def best_move(user, roll=None):
    if roll:
        pick(user, user.window.mode.form.roll, roll)
    return answer_to(user, "Show the best move")


def set_turns(user, turns):
    user.type(user.window.mode.form.turns, str(turns))
    user.keys("Return")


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
