"""Proposals that make a design valid, buildable, fair or of a given length, and change as little of it as they can."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from minotaurus.board.layout import GREEN, HEDGE, Layout, changed_spaces
from minotaurus.board.spaces import Space, items_of
from minotaurus.design.bricks import HEDGES, Stock, describe_stock
from minotaurus.design.generator.site import ConflictError
from minotaurus.design.parts import list_parts, list_parts_within, split_border
from minotaurus.design.placing import with_legal_game
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.fewest import fewest_changes
from minotaurus.design.routes import shortest_routes
from minotaurus.design.strokes import Box
from minotaurus.design.validation import check
from minotaurus.errors import InputError, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.search.control import Cancel, Control, Progress, StoppedBy
from minotaurus.wording import counted, listed

TIME_LIMIT = 55.0
_SECONDS_TO_COUNT_BRICKS = 2.0


@dataclass(frozen=True, kw_only=True)
class Figures:
    """How a design measures up, before its repair or after."""

    steps: Mapping[str, int | None] = field(hash=False)
    """Of each player's shortest route; None if it has none."""
    missing: int | None
    """The parts that it takes beyond those at hand; None if they were not counted to the end."""

    def to_json(self) -> dict[str, Any]:
        return {"steps": dict(self.steps), "missing": self.missing}


@dataclass(frozen=True, kw_only=True)
class Repair:
    original: Project
    project: Project
    """With the repair made; or, unless `repaired`, with the best that was found."""
    repaired: bool
    """It is all that was asked for."""
    optimal: bool
    """It is proved that no fewer changes will do."""
    summary: str
    before: Figures
    after: Figures
    seed: int
    seconds: float = field(compare=False)
    stopped_by: StoppedBy | None

    @property
    def changed(self) -> tuple[Space, ...]:
        return tuple(changed_spaces(self.original.layout.rows, self.project.layout.rows))

    @property
    def added(self) -> tuple[Space, ...]:
        return tuple(space for space in self.changed if self.project.layout[space] == HEDGE)

    @property
    def removed(self) -> tuple[Space, ...]:
        return tuple(space for space in self.changed if self.project.layout[space] == GREEN)

    @property
    def grid(self) -> str:
        return self.project.layout.grid

    def rows(self) -> list[tuple[str, str, str]]:
        """For people: each figure with its value before and after."""
        before, after = _in_words(self.before), _in_words(self.after)
        return [(name, before.get(name, ""), words) for name, words in after.items()]

    def to_json(self) -> dict[str, Any]:
        return {
            "repaired": self.repaired,
            **{name: list(map(str, getattr(self, name))) for name in ("changed", "added", "removed")},
            "optimal": self.optimal,
            "grid": self.grid,
            "summary": self.summary,
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "seed": self.seed,
            "seconds": round(self.seconds, 3),
            "stopped_by": self.stopped_by,
        }


def repair(
    project: Project | Layout,
    *,
    valid: bool = False,
    buildable: bool = False,
    keep: Iterable[Space | str] = (),
    boxes: int = 1,
    bricks: str | Mapping[str, int] = "",
    seed: int = 0,
    other_than: Iterable[Repair] = (),
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Repair:
    """Turn as few spaces as possible from green to hedge or back, so that the design is what is asked, and valid.

    With nothing asked, that is valid and buildable. The spaces to `keep` never change. `other_than` takes earlier
    repairs of the same design, and gives a different one. What no change of hedges can cure raises `ConflictError`.
    """
    original, stock, control = as_project(project), Stock.of(boxes, bricks), Control(time_limit, progress, cancel)
    for name, flag in ("valid", valid), ("buildable", buildable):
        check_type(name, flag, bool, "True or False")
    check_type("the seed", seed, int, "a whole number")
    earlier = list(other_than) if isinstance(other_than, Iterable) else [other_than]
    for other in earlier:
        check_type("each of other_than", other, Repair, "a Repair")
    buildable = buildable or not valid
    kept, supply = parse_kept(keep, original.layout), describe_stock(boxes, bool(bricks))
    draft = Draft(original, kept)
    _refuse_incurable(original, draft, kept)
    taken = [draft.board.mask(other.changed) & draft.changeable for other in earlier if kept.isdisjoint(other.changed)]

    bare = original.layout.painted(dict.fromkeys(split_border(original.layout)[0], GREEN))
    frame = list_parts(bare, stock, time_limit=time_limit, cancel=cancel)
    hedge_bricks = frame.stock.shapes(HEDGES) if buildable else None
    hedges, proved = fewest_changes(draft, hedge_bricks, Random(f"repair {seed}"), control, taken)
    if hedges is None and proved:
        raise ConflictError(
            "there is no other such repair"
            if taken
            else f"the design cannot be both built from {supply} and keep the spaces that are to stay as they are: "
            "the hedges among those take bricks that are not at hand; keep fewer spaces, or add bricks"
        )
    result = original if hedges is None else with_legal_game(draft.with_hedges(hedges))
    changed = list(changed_spaces(original.layout.rows, result.layout.rows))
    optimal = proved and all(len(changed) <= len(other.changed) for other in earlier)
    lacking = frame.missing if buildable else {}
    goal = f"valid and buildable from {supply}" if buildable and not lacking else "valid"
    if hedges is None:
        words = ["It was stopped before a repair was found."]
    elif not changed:
        words = [f"Nothing needs to change: the design is {goal}."]
    else:
        proof = "No fewer changes will do." if optimal else "" if proved else "It was stopped, so fewer changes may do."
        words = [f"{_changes_in_words(result.layout, changed)} makes it {goal}.", proof]
    if lacking:
        parts = listed([f"{count} of {part}" for part, count in lacking.items()])
        words.append(f"Its hedges can be built from {supply}, but the rest lacks {parts}, which no hedge can cure.")
    if lost := len(original.moves) - len(result.moves):
        words.append(f"The saved game loses its last {counted(lost, 'turn')}, which the new hedges do not allow.")
    before = _figures(original, stock, control)
    known = sum(frame.missing.values()) if buildable and hedges is not None else None
    return Repair(
        original=original,
        project=result,
        repaired=hedges is not None and not lacking,
        optimal=optimal and not lacking,
        summary=" ".join(filter(None, words)),
        before=before,
        after=before if result == original else _figures(result, stock, control, known),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def parse_kept(keep: Iterable[Space | str], layout: Layout) -> set[Space]:
    """Spaces, and rectangles written with two corners, such as C3:H9."""
    kept = set()
    for item in [keep] if isinstance(keep, Space) else items_of(keep, "the spaces to keep"):
        corners = [Space.parse(corner) for corner in str(item).split(":", 1)]
        for corner in corners:
            if corner not in layout:
                raise InputError(f"{corner} cannot be kept: it is not on this {layout.width} x {layout.height} board")
        kept.update(Box.between(corners[0], corners[-1]).spaces())
    return kept


def _refuse_incurable(original: Project, draft: Draft, kept: set[Space]) -> None:
    def fault(draft: Draft) -> str:
        report = check(replace(draft.with_hedges(draft.drawn & ~draft.changeable), moves=()))
        return "" if report.valid else report.problems[0].message

    if not (message := fault(draft)):
        return
    if kept and not fault(Draft(original)):
        raise ConflictError(
            f"the design cannot be both valid and keep the spaces that are to stay as they are: {message}"
        )
    raise ConflictError(f"no change of the hedges inside the border makes the design valid: {message}")


def _figures(project: Project, stock: Stock, control: Control, missing: int | None = None) -> Figures:
    if missing is None and not control.stopped_by:
        with control.until_stopped():
            parts = list_parts_within(control, project.layout, stock, _SECONDS_TO_COUNT_BRICKS)
            missing = sum(parts.missing.values()) if parts.optimal else None
    routes = shortest_routes(project.start_position())
    return Figures(steps={team: len(route) or None for team, route in routes.items()}, missing=missing)


def _in_words(figures: Figures) -> dict[str, str]:
    words = {f"{team}'s route": counted(steps, "step") if steps else "none" for team, steps in figures.steps.items()}
    return words | {"missing parts": "not counted" if figures.missing is None else str(figures.missing)}


def _changes_in_words(layout: Layout, changed: list[Space]) -> str:
    added = sum(layout[space] == HEDGE for space in changed)
    counts = ("adding", added), ("taking out", len(changed) - added)
    return listed([f"{verb} {counted(count, 'hedge')}" for verb, count in counts if count]).capitalize()
