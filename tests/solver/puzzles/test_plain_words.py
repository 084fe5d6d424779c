import pytest

import minotaurus
from minotaurus.game import entries_of
from minotaurus.puzzles import hint_for, move_hint, piece_hint, plain_task, reply_to, setback


def lesson(number):
    return minotaurus.load(f"puzzles/lesson-{number:02}").question()


@pytest.mark.parametrize(
    ("number", "task", "hints"),
    [
        (1, "You are blue. Win with one move.", "Move this hero. Follow the arrow home."),
        (
            3,
            "You are yellow. Capture a hero with one move.",
            "Move the Minotaur from here. Follow the arrow to the blue hero.",
        ),
        (6, "You are white. Win in 2 turns.", "Move this wall. Put that wall here."),
        (8, "You are blue. Stop white from winning.", "Move this hero. Follow the arrow."),
    ],
)
def test_the_task_and_the_hints(number, task, hints):
    question = lesson(number)
    (entry,) = entries_of(question.position, [hint_for(question)])
    assert (plain_task(question), f"{piece_hint(entry.turn)} {move_hint(entry)}") == (task, hints)


@pytest.mark.parametrize(
    ("number", "move", "words"),
    [
        (1, "L16-O17", "That gets no hero home."),
        (4, "temple-P8", "The Minotaur has caught nobody."),
        (5, "N16-P14", "Then the Minotaur captures your hero."),
        (5, "start-AA3", "After that you cannot win in time."),
        (6, "spare-B10/C10", "Then red moves a wall, and you cannot win in time."),
        (7, "spare-B10/C10", "White can still win."),
    ],
)
def test_what_goes_wrong(number, move, words):
    question = lesson(number)
    tried = question.position.turn(question.schedule[0][1], move)
    assert setback(question, entries_of(question.position, [tried, *reply_to(question, move).turns])) == words
