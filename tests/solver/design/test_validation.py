import pickle
import random
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

import minotaurus
from minotaurus import Layout, Position, Project, Puzzle, Rules, Setup, Space, Wall, check
from minotaurus.board.bitboard import bits
from minotaurus.board.graph import RouteGraph
from minotaurus.board.spaces import Passage
from minotaurus.design.routes import open_ground, shortest_routes
from minotaurus.design.validation import problems_of
from minotaurus.files.rule_settings import read_settings, with_settings

CLASSIC = minotaurus.load("classic")
OPEN = "r.....  ......  .RTTB.  .RTTB.  ......  .....b"


def project(grid=OPEN, **tables):
    return Project(layout=Layout.from_grid("\n".join(grid.split())), **tables)


def spaces(text):
    return tuple(map(Space.parse, text.split()))


def problems(project, severity):
    return {problem.message: problem.spaces for problem in check(project).problems if problem.severity == severity}


def test_the_classic_board():
    report = pickle.loads(pickle.dumps(check(CLASSIC)))
    assert (report.valid, report.problems) == (True, ())
    found = {team: (it.steps, it.routes, it.chokepoints) for team, it in report.teams.items()}
    assert found == dict.fromkeys(["blue", "red", "white", "yellow"], (25, 3, ()))
    assert shortest_routes(CLASSIC.position()) == {team: it.route for team, it in report.teams.items()}


def test_a_layout_or_a_position_is_checked_as_a_project_is():
    assert check(CLASSIC.layout) == check(CLASSIC)
    assert list(check(CLASSIC.position(players="red yellow")).teams) == ["red", "yellow"]
    for wrong in "classic", None, 5:
        with pytest.raises(minotaurus.InputError, match="pass a Project"):
            check(wrong)


def test_chokepoints_come_in_the_order_met():
    red = check(project("r..#...  ...#...  ##...R.  ####TR.  ...B#..  b..B#..")).teams["red"]
    assert (red.steps, red.routes, red.chokepoints) == (7, 1, spaces("C2 C3 D3 E3"))


@pytest.mark.parametrize(
    ("grid", "advice", "where"),
    [
        (
            "r.#...  ==~...  .RTTB.  .RTTB.  ......  .....b",
            "removing the wall A2/B2 or the hedge on C1 would",
            "A2 B2 C1",
        ),
        (
            "r##...  ~~~...  .RTTB.  .RTTB.  ......  .....b",
            "removing the hedge on B1 and the hedge on C1 would",
            "B1 C1",
        ),
        ("r.~...  ~~~...  .RTTB.  .RTTB.  ......  .....b", "no hedge or wall is to blame", "A1"),
    ],
)
def test_a_closed_route_names_what_would_reopen_it(grid, advice, where):
    ((message, named),) = problems(project(grid), "error").items()
    assert message.startswith(f"red has no route to its area; {advice}")
    assert named == spaces(where)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (project(OPEN.replace("T", "#")), "the board has no temple"),
        (project(OPEN.replace("B", ".")), "blue has no coloured area"),
        (project(OPEN.replace("b", ".")), "blue has an area but no starting block"),
        (project(setup=Setup(players=("red", "white"))), "white has no starting block"),
        (project(rules=Rules(heroes_to_win=3)), "red's area has room for 2 heroes, and 3 must get home"),
        (
            project("r...#R  ....##  .RTTB.  ..TTB.  ......  .....b"),
            "red's area can be reached by 1 hero, and 2 must get home",
        ),
        (project(setup=Setup(minotaurs=[Space(2, 1)])), "the Minotaur cannot stand on B3, which is red's area"),
        (project(setup=Setup(minotaurs=[Space(50, 50)])), "the Minotaur cannot stand on AY51, which is off the board"),
        (project(setup=Setup(heroes={"red": spaces("B2 B2 C2")})), "a red hero and a red hero are both on B2"),
        (
            project(setup=Setup(walls=frozenset([Wall.parse("F1/G1")]))),
            "the wall F1/G1 cannot stand on G1, which is off the board",
        ),
        (project(setup=Setup(to_move="white")), "white is to move but is not among the players"),
        (project(puzzle=Puzzle(rolls={"white": ("6",)})), "white has rolls but is not among the players (red, blue)"),
        (project("....  ....  ....  ...."), "a game needs starting blocks for at least two teams; the board has 0"),
    ],
)
def test_errors(broken, message):
    assert message in problems(broken, "error")
    assert check(broken).to_json()["valid"] is False


POCKET = "r...#.  ....##  .RTTB.  .RTTB.  ......  .....b"


@pytest.mark.parametrize(
    ("odd", "message", "where"),
    [
        (project(POCKET), "no hero can reach 1 green space: F1", "F1"),
        (
            project("r.....  .RTTB.  .RTTB.  ......  .....b"),
            "the shortest routes are unequal: red 2, blue 3 steps; a playtest tells whether that favours anyone",
            None,
        ),
        (project("~~~~~  r.R~~  ~~RTB  ~~~~B  ~~~~.  ~~~~b"), "the Minotaur cannot leave the temple", "D3"),
        (
            project(OPEN.replace("r.....", "r....T")),
            "there are 2 temples, at F1 and C3; they count as one, so the Minotaur may leave any",
            "F1 C3 D3 C4 D4",
        ),
        (project(POCKET, setup=Setup(minotaurs=[Space(0, 5)])), "the Minotaur cannot leave F1", "F1"),
    ],
)
def test_warnings(odd, message, where):
    assert check(odd).valid
    assert where is None or problems(odd, "warning")[message] == spaces(where)
    assert message in problems(odd, "warning")


def test_a_jumping_die_reaches_green_behind_one_hedge():
    assert not check(project(POCKET, rules=Rules(die=("jump", "4", "5", "6", "wall", "minotaur")))).problems


def test_a_game_may_wall_in_a_team_that_sits_out():
    walls = frozenset(map(Wall.parse, ["D2/D3", "B4/C4"]))
    sealed = CLASSIC.layout.painted({Space.parse("C3"): "#"})
    game = replace(CLASSIC, layout=sealed, setup=Setup(players=("white", "yellow"), walls=walls))
    assert check(game).valid
    assert not check(replace(game, setup=Setup(walls=walls))).valid


def dense_layout(rng):
    signs = [*"rbRRBBT", *rng.choices(".#~", (5, 4, 1), k=29)]
    rng.shuffle(signs)
    layout = Layout(tuple("".join(signs[start : start + 6]) for start in range(0, 36, 6)))
    for space in rng.sample(layout.spaces("."), 4):
        wall = Wall.between(space, rng.choice(space.neighbours()))
        if all(layout[at] == "." and not any(at in other for other in layout.walls) for at in wall):
            layout = replace(layout, walls=layout.walls | {wall})
    return replace(layout, passages=[Passage.between(*rng.sample(layout.spaces("."), 2))][: rng.randrange(2)])


def fewest_spaces_that_close(position, team):
    """By the engine's route test, up to three."""
    board, ground = position.engine.board, open_ground(position)
    cells = [1 << cell for cell in bits(ground)]
    for count in range(3):
        for closed in combinations(cells, count):
            if not board.shortest_way(board.doorstep[team], board.area[team], ground - sum(closed)):
                return count
    return 3


def steps_without(layout, removed):
    cleared = layout.painted({it: "." for it in removed if isinstance(it, Space)})
    return RouteGraph(cleared, layout.walls - set(removed)).steps("red")


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_agrees_with_the_engine_and_with_trying_every_removal(seed):
    rng, reopened = random.Random(seed), 0
    for _ in range(40):
        layout = dense_layout(rng)
        graph, found = RouteGraph(layout, layout.walls), check(layout).teams["red"]
        assert problems_of(Project(layout=layout)) == check(layout).problems
        assert found.routes == graph.disjoint_routes("red")
        assert found.route == shortest_routes(Position.opening(layout))["red"]
        assert min(found.routes, 3) == fewest_spaces_that_close(Position.opening(layout), "red")
        if route := found.route:
            assert (route[0] in graph.doorstep("red"), layout[route[-1]]) == (True, "R")
            assert all(graph.graph.has_edge(*step) for step in pairwise(route))
            closing = [at for at in route if not RouteGraph(layout.painted({at: "#"}), layout.walls).steps("red")]
            assert list(found.chokepoints) == closing
            assert (found.routes == 1) == bool(closing)
            continue
        everything, (named, any_one) = [*layout.spaces("#"), *layout.walls], graph.reopening("red")
        if any_one:
            assert set(named) == {it for it in everything if steps_without(layout, [it])}
        elif named:
            assert steps_without(layout, named)
            assert not any(steps_without(layout, fewer) for fewer in combinations(everything, min(len(named) - 1, 2)))
        else:
            assert not steps_without(layout, everything)
        reopened += bool(named)
    assert reopened > 5


def test_several_winners_are_a_warning():
    classic = minotaurus.load("classic")
    homes = {team: [classic.layout.area(team)[0], "start", "start"] for team in ("red", "blue")}
    (warning,) = check(replace(classic, setup=Setup(heroes=homes))).problems
    assert warning.message == "blue and red each have enough heroes home; blue counts as the winner"
    assert not check(replace(classic, setup=Setup(heroes={"red": homes["red"]}))).problems


def changed(*settings, grid=OPEN, **tables):
    return with_settings(project(grid, **tables), read_settings(settings))


@pytest.mark.parametrize(
    ("design", "message", "where"),
    [
        (changed("passages=B1/C3"), "a passage's mouth must be on green, and C3 is the temple", "C3"),
        (changed("passages=B1/Z9"), "a passage's mouth must be on green, and Z9 is off the board", "Z9"),
        (changed("shelters=B3"), "a shelter must be on green, and B3 is red's area", "B3"),
        (changed("passages=B1/E5,B1/E6"), "B1 is the mouth of more than one passage", "B1"),
        (changed("passages=B1/C1"), "the passage B1/C1 must join two spaces that share no side", "B1 C1"),
        (changed("passages=B1/B1"), "the passage B1/B1 must join two spaces that share no side", "B1"),
        (
            changed("shelters=C1", setup=Setup(walls="C1/D1")),
            "the wall C1/D1 cannot stand on C1, which is a shelter",
            "C1",
        ),
        (
            changed("shelters=C1", grid=OPEN.replace("r...", "r.=="), setup=Setup(walls=[])),
            "in the grid as designed, the wall C1/D1 covers the shelter on C1",
            "C1",
        ),
        (
            changed("shelters=C1", "minotaurs=2", setup=Setup(minotaurs="temple C1")),
            "a Minotaur cannot stand on C1, which is a shelter",
            "C1",
        ),
        (changed("minotaurs=2", setup=Setup(minotaurs="C1 C1")), "two Minotaurs are both on C1", "C1"),
        (changed(setup=Setup(minotaurs="C1 D1")), "the position places 2 Minotaurs, but the rules have 1 Minotaur", ""),
        (changed("heroes_to_win_for.blue=3"), "blue's area has room for 2 heroes, and 3 must get home", "E3 E4"),
        (
            changed("home_blocks=false", setup=Setup(heroes={"red": "B3 start start", "blue": "B3 B3 start"})),
            "a blue hero and a blue hero are both on B3",
            "B3",
        ),
    ],
)
def test_errors_under_the_family_rules(design, message, where):
    assert problems(design, "error") == {message: spaces(where)}


@pytest.mark.parametrize(
    "design",
    [
        changed("heroes_to_win=3", "home_blocks=false"),
        changed("heroes_to_win=3", "heroes_to_win_for=red:2,blue:1"),
        changed("heroes_to_win_for.white=3"),
        changed("home_blocks=false", "heroes_to_win=3", setup=Setup(heroes={"red": "B3 B3 C1", "blue": "B3 D1 E1"})),
        changed(
            "heroes_to_win=1", "heroes_to_win_for.red=2", setup=Setup(heroes={"red": "B3 C1 D1", "blue": "E3 C2 D2"})
        ),
        changed("passages=C1/D6", "shelters=C1,D6", setup=Setup(heroes={"red": "C1 start start"})),
        changed("passages=C1/D6", setup=Setup(walls="C1/D1", minotaurs=["D6"])),
        changed("leave_on=6,7"),
        changed("minotaurs=4", setup=Setup(minotaurs="C1 temple B1 B2")),
        changed("passages=F1/B6", grid=OPEN.replace("r.....  ......", "r...#.  .....#")),
    ],
)
def test_what_the_family_rules_allow_is_no_problem(design):
    assert check(design).problems == ()


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (changed("leave_on=8,jump"), "no hero can ever leave its block: that takes an 8 or a jump (leave_on)"),
        (changed("leave_on=3", "die=jump,4,5,6,wall,minotaur"), "no hero can ever leave its block: that takes a 3"),
        (changed("minotaurs=2", "shelters=E1,F2", setup=Setup(minotaurs="temple F1")), "a Minotaur cannot leave F1"),
        (changed("shelters=B2,C2,D2,E2,A3,A4,F3,F4,B5,C5,D5,E5"), "the Minotaur cannot leave the temple"),
        (
            changed("heroes_to_win_for.red=1", setup=Setup(heroes={"red": "B3 C1 D1", "blue": "E3 E4 D2"})),
            "red and blue each have enough heroes home",
        ),
    ],
)
def test_warnings_under_the_family_rules(design, message):
    (problem,) = check(design).problems
    assert (problem.severity, problem.message[: len(message)]) == ("warning", message)


def test_a_passage_is_a_step_of_a_route():
    grid = "r.#...  ..#...  ###R..  ...RT.  ...BB.  .....b"
    assert "red has no route" in str(check(project(grid)).problems[0])
    one, two = (check(changed(f"passages={it}", grid=grid)).teams["red"] for it in ("B2/F1", "B1/D2,A2/C4"))
    assert (one.steps, one.routes, one.chokepoints) == (7, 1, spaces("B2 F1"))
    assert (two.steps, two.routes, two.chokepoints) == (3, 2, ())
    closed = problems(changed("passages=B2/F1", grid=grid.replace("#...", "#.==", 1)), "error")
    assert "the wall E1/F1" in "".join(closed)


def test_the_routes_that_follow_a_stroke_are_those_of_the_graph():
    rng = random.Random(1)
    for _ in range(12):
        layout = dense_layout(rng)
        for _ in range(15):
            layout = layout.painted({rng.choice(layout.spaces(".") + layout.spaces("#")): rng.choice("##.")})
            assert shortest_routes(Position.opening(layout))["red"] == RouteGraph(layout, layout.walls).route("red")
