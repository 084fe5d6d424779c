import pytest

import minotaurus
from minotaurus import Layout, Move, Project, Rules, Setup
from minotaurus.game import JUMP, read_move

LANE = Layout.from_grid("r..........R\n#####T#.####\nb..........B\n############", spare_walls=1)
JUMPING = Rules(die=(JUMP, 4, 5, 6, "wall", "minotaur"))


@pytest.mark.parametrize(
    ("move", "rules", "legal", "evident", "miscount"),
    [
        ("start-F1", Rules(), "5", "5", None),
        ("start-E1", Rules(), "4 6", "4", None),
        ("start-E1", Rules(retrace=False), "4", "4", None),
        ("start-E1", Rules(exact_steps=False), "4 5 6", "4", None),
        ("start-C1", Rules(), "4 6", None, None),
        ("start-C1", Rules(retrace=False), "", None, "3"),
        ("I1-L1", Rules(), "3 4 5 6", None, None),
        ("I1-J3", JUMPING, "jump 5", None, None),
        ("start-H1", Rules(), "", None, "6"),
        ("start-J1", Rules(), "", None, None),
        ("temple-I1", Rules(), "minotaur", "minotaur", None),
        ("temple-B1", Rules(minotaur_steps=3), "", None, "minotaur"),
        ("spare-C2/D2", Rules(), "", None, None),
    ],
)
def test_the_roll_follows_from_the_move_where_it_can(move, rules, legal, evident, miscount):
    position = Project(layout=LANE, rules=rules, setup=Setup(heroes={"red": "I1 start start"})).position()
    reading = read_move(position, Move.parse(move))
    assert " ".join(turn.roll for turn in reading.legal) == legal
    assert (reading.evident and reading.evident.roll) == evident
    assert (reading.miscount and reading.miscount.roll) == miscount


def test_a_wall_is_the_wall_roll():
    position = minotaurus.load("classic").position()
    assert read_move(position, Move.parse("spare-K11/L11")).evident.roll == "wall"
