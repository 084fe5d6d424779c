"""`repair`: reads what is asked, and takes a design through the steps that this needs."""

from collections.abc import Callable, Iterable, Mapping

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, items_of, parse_team
from minotaurus.bricks.stock import Stock, describe_stock
from minotaurus.design.pace import BOX_PACE, check_pace, turns_in
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.repairing.handicap import WEAKER_BY
from minotaurus.design.repairing.result import Repair
from minotaurus.design.repairing.steps import RepairSteps
from minotaurus.design.strokes import Box
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError, InputError, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.wording import listed
from minotaurus.work.control import Cancel, Control, Progress

TIME_LIMIT = 55.0

_SHARE_BEFORE_ANOTHER_STEP = 0.6


def repair(
    project: Project | Layout,
    *,
    valid: bool = False,
    buildable: bool = False,
    fair: bool = False,
    lively: bool = False,
    minutes: float | None = None,
    pace: float = BOX_PACE,
    handicap: str | None = None,
    weaker_by: str = "much",
    keep: Iterable[Space | str] = (),
    boxes: int = 1,
    bricks: str | Mapping[str, int] = "",
    seed: int = 0,
    other_than: Iterable[Repair] = (),
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Repair:
    """Turn few spaces from green to hedge or back, so that the design is valid and whatever else is asked.

    With nothing asked, that is buildable and fair. `lively` asks for those too, and for a better game. A design that
    `boxes` and `bricks` build stays buildable, whatever is asked. `minutes`, at `pace` seconds a turn, may change rules
    too, as may `fair` where the order of play decides. A `handicap` for a team that is `weaker_by` "little", "some" or
    "much" changes no hedge. The spaces to `keep` never change. `other_than` takes earlier repairs of the same design,
    to get a different one. What no change of hedges can cure raises `ConflictError`.
    """
    control = Control(time_limit, progress, cancel)
    original = as_project(project)
    stock = Stock.of(boxes, bricks)
    for name, flag in ("valid", valid), ("buildable", buildable), ("fair", fair), ("lively", lively):
        check_type(name, flag, bool, "True or False")
    check_type("the seed", seed, int, "a whole number")
    check_pace(pace)
    earlier = list(other_than) if isinstance(other_than, Iterable) else [other_than]
    for other in earlier:
        check_type("each of other_than", other, Repair, "a Repair")
    if lively or (not (valid or buildable or fair) and minutes is None and handicap is None):
        buildable = True
        fair = True
    aim = Aim(fair, None if minutes is None else turns_in(minutes, pace))
    if not isinstance(weaker_by, str) or weaker_by not in WEAKER_BY:
        raise InputError(f"a player is weaker by {listed(list(WEAKER_BY), 'or')}, not by {weaker_by!r}")
    weaker = None if handicap is None else _parse_player(handicap, original)

    steps = RepairSteps(original, parse_kept(keep, original.layout), stock, seed, pace, control)
    if valid or buildable or aim.needs_games:
        # Where games chose the earlier repair, another seed is what makes it differ.
        to_avoid = [other for other in earlier if not (weaker or aim.needs_games) or (other.optimal and other.changed)]
        steps.change_fewest(describe_stock(boxes, bool(bricks)) if buildable else None, to_avoid)
    elif error := first_error(original):
        raise ConflictError(f"a handicap changes no hedge, and the design is not valid: {error}")
    if aim.needs_games and steps.is_valid:
        steps.balance(aim, _SHARE_BEFORE_ANOTHER_STEP if weaker or lively else 1)
        if lively:
            steps.liven(aim, _SHARE_BEFORE_ANOTHER_STEP if weaker else 1)
        if fair and not weaker:
            steps.give_head_starts(aim)
    elif steps.is_valid:
        steps.look_for_tilt()
    steps.describe_changes()
    if weaker and steps.is_valid:
        steps.even_out(weaker, weaker_by, [other.project for other in earlier])
    return steps.result()


def parse_kept(keep: Iterable[Space | str], layout: Layout) -> set[Space]:
    """Read the spaces to keep: single ones, and rectangles written with two corners, such as C3:H9."""
    items = [keep] if isinstance(keep, Space) else items_of(keep, "the spaces to keep")
    kept = set()
    for item in items:
        corners = [Space.parse(corner) for corner in str(item).split(":", 1)]
        for corner in corners:
            if corner not in layout:
                raise InputError(f"{corner} cannot be kept: it is not on this {layout.width} x {layout.height} board")
        kept.update(Box.between(corners[0], corners[-1]).spaces())
    return kept


def _parse_player(name: str, project: Project) -> str:
    team = parse_team(name)
    players = project.start_position().players
    if team not in players:
        raise InputError(f"{team} can get no handicap: it is not among the players ({', '.join(players)})")
    return team
