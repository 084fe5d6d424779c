"""Takes a guard out of the search, and puts the questions of `guards.toml` to it and to the brute force."""

import ast
import math
import re
from contextlib import ExitStack, contextmanager
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from types import CodeType
from unittest.mock import patch

from minotaurus import Layout, Position, Question, Rules, search
from minotaurus.game.engine import MoveSet
from minotaurus.questions.solving import answer_to
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.first_moves import NEVER, FirstMoves
from minotaurus.search.driver.portfolio import Portfolio, Restriction
from minotaurus.search.plan import planner
from minotaurus.search.zones import captures
from minotaurus.work.control import Control
from tests.solver.search.brute_force import BruteForce, Greedy
from tests.solver.search.zone_checks import running

SEARCH = Path(search.__file__).parent


@cache
def marked_guards():
    """For each name, the file and the place of its comment."""
    return {
        found[1]: (path, found.start())
        for path in sorted(SEARCH.rglob("*.py"))
        for found in re.finditer(r'# Guard "(.+?)"', path.read_text("utf-8"))
    }


@cache
def function_with(guard):
    """The function that holds the guard's comment, and its source."""
    path, place = marked_guards()[guard]
    text, names = path.read_text("utf-8"), []
    line, node = text.count("\n", 0, place) + 1, ast.parse(text)
    while not isinstance(node, ast.FunctionDef):
        node = next(inner for inner in node.body if inner.lineno <= line <= inner.end_lineno)
        names.append(node.name)
    module = import_module(".".join([search.__name__, *path.relative_to(SEARCH).with_suffix("").parts]))
    function = reduce(getattr, names, module)
    source = dedent("\n".join(text.splitlines()[node.lineno - 1 : node.end_lineno]))
    return getattr(function, "func", getattr(function, "fget", function)), source


def edited(source, guard, old, new):
    """The source with `new` for the first `old` between the guard's comment and the next guard's."""
    before, comment, after = re.split(f'(# Guard "{guard}".*)', source)
    assert old in after.split("# Guard")[0], f'"{old}" does not follow the guard "{guard}" any more'
    return before + comment + after.replace(old, new, 1)


def compiled(source):
    return next(code for code in compile(source, "without a guard", "exec").co_consts if isinstance(code, CodeType))


@contextmanager
def without(guard, old, new):
    function, source = function_with(guard)
    kept, function.__code__ = function.__code__, compiled(edited(source, guard, old, new))
    try:
        yield
    finally:
        function.__code__ = kept


@contextmanager
def tuned(case):
    """Wide captures, queues and restricted games wait for a question to prove hard, which a small one never does."""
    with ExitStack() as stack:
        stack.enter_context(running(compiled=False))
        if case.get("wide"):
            stack.enter_context(patch.object(captures, "_CAPTURES_BEFORE_WIDENING", 0))
        if case.get("queues"):
            stack.enter_context(patch.object(planner, "stops_for", lambda *_: None))
        games = [Restriction(frozenset(case["idle"].split()))] if "idle" in case else []
        attempts = [(game, math.inf) for game in [*games, Restriction()]]
        stack.enter_context(patch.object(Portfolio, "attempts", lambda self: iter(attempts)))
        yield


def position_of(case):
    """The teams play in the order of `heroes`. Pieces that are not listed are off the grid."""
    drawn = Layout.from_grid(case["grid"].replace(" ", "\n"))
    return Position(
        layout=Layout(drawn.rows, passages=case.get("passages", "").split(), shelters=case.get("shelters", "").split()),
        rules=Rules(**{"heroes_to_win": 1} | case.get("rules", {})),
        players=tuple(case["heroes"]),
        to_move=next(iter(case["heroes"])),
        heroes={team: [*places.split(), *["start"] * 3][:3] for team, places in case["heroes"].items()},
        minotaurs=case.get("minotaurs", "temple").split(),
        walls=drawn.walls,
        spare_walls=case.get("spares", 0),
    )


def question_of(case):
    """Red asks."""
    rolls = {team: faces.split() for team, faces in case["rolls"].items()}
    return Question(position_of(case), "red", rolls, **{key: case[key] for key in ("goal", "opponents") if key in case})


def action_of(question, move):
    return question.next_position.action_of(question.schedule[0][1], move)


def by_search(case):
    """The fewest turns (0 if there are none) or the chance: of the question, or after its first move."""
    question = question_of(case)
    deepening = IterativeDeepening(question, Control())
    with tuned(case):
        if "least_loss" in case:
            last = deepening.search(question.turns, case["least_loss"])
            return last.decide(0, last.horizon.root).value and question.turns
        if "move" not in case:
            return (deepening.fewest_turns() if question.is_duel else answer_to(deepening).turns) or 0
        move = MoveSet.of(action_of(question, case["move"]))
        prospect = next(prospect for prospect, moves in FirstMoves(deepening).prospects().items() if moves & move)
        return prospect.chance.exact if prospect.chance else prospect.most % NEVER


def by_brute_force(case):
    question = question_of(case)
    if "least_loss" in case:
        return Greedy(question, question.turns, case["least_loss"]).chance() and question.turns

    def value(turns):
        brute = BruteForce(question, turns)
        if "move" not in case:
            return brute.chance()
        return brute.after(0, question.position.state, question.schedule[0][1], action_of(question, case["move"]))

    if question.has_unknown_rolls:
        return value(question.turns)
    return next((turns for turns in range(1, question.turns + 1) if value(turns)), 0)
