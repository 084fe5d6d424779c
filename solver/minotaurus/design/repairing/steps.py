"""The steps of a repair. Each takes up the project where the last one left it, and adds to the summary."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from minotaurus.board.layout import GREEN, HEDGE, Layout, changed_spaces
from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.bricks.parts import PartsList, list_parts_within, split_border
from minotaurus.bricks.stock import HEDGES, Stock
from minotaurus.design.fairness import has_handicap, judge
from minotaurus.design.pace import minutes_of
from minotaurus.design.placing import with_legal_game
from minotaurus.design.repairing import summary
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.repairing.balance import Balanced, Balancer
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.fewest import fewest_changes
from minotaurus.design.repairing.handicap import even_out
from minotaurus.design.repairing.livening import liven
from minotaurus.design.repairing.model import Fewest
from minotaurus.design.repairing.order_cure import head_starts, own_head_starts
from minotaurus.design.repairing.result import Figures, Repair
from minotaurus.design.repairing.rule_changes import RuleChanges, with_changes
from minotaurus.design.repairing.strengths import likely_favourite
from minotaurus.design.routes import shortest_routes
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError
from minotaurus.files.project import Project
from minotaurus.game.position import ALL_AT_START
from minotaurus.wording import counted, listed
from minotaurus.work.control import Control

_SECONDS_TO_COUNT_BRICKS = 2.0
_SHARE_TO_COUNT_BRICKS = 0.3
_GAMES_BEFORE = 1000


class RepairSteps:
    """One repair under way. Call the steps that are wanted in the order in which they stand here."""

    def __init__(
        self, original: Project, kept: set[Space], stock: Stock, seed: int, pace: float, control: Control
    ) -> None:
        self._original = original
        self._kept = kept
        self._stock = stock
        self._seed = seed
        self._pace = pace
        self._control = control
        self._draft = Draft(original, kept)
        self._parts: dict[Layout, PartsList] = {}

        # The design so far
        self.is_valid = True
        """False if it was stopped before it had a valid design."""
        self._project = original
        self._hedges = self._draft.drawn
        self._rule_changes: RuleChanges = ()
        self._head_starts = ""
        """Those that make up for the order of play, in words."""

        # What is known of it
        self._goals: dict[str, bool] = {}
        """For each thing that is asked, in words, whether the design has it."""
        self._falls_short = False
        """Something else is wrong with it, which `_sentences` tell."""
        self._fewest: int | None = None
        """The number of changes that is proved to be needed."""
        self._bricks: Mapping[str, int] | None = None
        """If it has to be buildable: the bricks for its hedges."""
        self._missing: int | None = None
        """If it has to be buildable: the parts that it lacks all the same."""
        self._games_before: Tally | None = None
        self._games_after: Tally | None = None
        self._on_equal_terms = True
        self._hurried = False
        self._sentences: list[str] = []
        self._faults: list[str] = []
        """Those of the sentences that tell of what the games showed to be wrong."""
        self._evidence: list[str] = []

    # Step 1: valid, and perhaps buildable

    def change_fewest(self, supply: str | None, earlier: Sequence[Repair]) -> None:
        """Make it valid, and buildable too if there is a `supply` of bricks, in words. It differs from `earlier`."""
        self.is_valid = False
        self._goals["valid"] = False
        if supply:
            self._goals[f"buildable from {supply}"] = False
        self._refuse_incurable()
        draft = self._draft
        taken = [draft.board.mask(it.changed) & draft.changeable for it in earlier if self._kept.isdisjoint(it.changed)]
        with self._control.until_stopped():
            found = self._make_buildable(supply, taken) if supply else self._make_valid(taken)
            if found.hedges is None and found.proved:
                raise ConflictError("there is no other such repair" if taken else _unbuildable(supply))
            if found.hedges is None:
                return
            self.is_valid = True
            self._goals["valid"] = True
            self._take(found.hedges)
            if found.proved and all(len(self._changed) <= len(other.changed) for other in earlier):
                self._fewest = len(self._changed)

    def look_for_tilt(self) -> None:
        """Where no games follow: say so if the changes seem to favour a corner."""
        draft = self._draft
        if self._hedges == draft.drawn or treats_teams_alike(self._project.layout):
            return
        if team := likely_favourite(draft, self._hedges, Random(f"tilt {self._seed}")):
            self._sentences.append(
                f"That seems to favour {team}'s corner. No games were played: a repair for fairness plays them, "
                "and evens it out."
            )

    def _refuse_incurable(self) -> None:
        """Raise `ConflictError` if the design is invalid even without all the hedges that may go."""

        def fault(draft: Draft) -> str | None:
            bare = draft.with_hedges(draft.drawn & ~draft.changeable)
            return first_error(replace(bare, moves=()))

        message = fault(self._draft)
        if not message:
            return
        if self._kept and not fault(Draft(self._original)):
            raise ConflictError(
                f"the design cannot be both valid and keep the spaces that are to stay as they are: {message}"
            )
        raise ConflictError(f"no change of the hedges inside the border makes the design valid: {message}")

    def _fewest_changes(self, bricks: Mapping[str, int] | None, taken: Sequence[int]) -> Fewest:
        return fewest_changes(self._draft, bricks, Random(f"repair {self._seed}"), self._control, taken)

    def _make_valid(self, taken: Sequence[int]) -> Fewest:
        """The fewest hedges to take out; or, if that would spoil a buildable design, the fewest changes that do not."""
        opened = self._fewest_changes(None, taken)
        if opened.hedges is None or opened.hedges == self._draft.drawn:
            return opened
        bricks = self._bricks_to_keep_to(self._original.layout)
        if bricks is None or self._has_its_hedge_bricks(self._draft.with_hedges(opened.hedges).layout):
            return opened
        built = self._fewest_changes(bricks, taken)
        if built.hedges is None:
            return opened
        self._goals["no harder to build"] = True
        return built

    def _make_buildable(self, supply: str, taken: Sequence[int]) -> Fewest:
        layout = self._original.layout
        bare = layout.painted(dict.fromkeys(split_border(layout)[0], GREEN))
        frame = list_parts_within(self._control, bare, self._stock)
        self._bricks = frame.stock.shapes(HEDGES)
        found = self._fewest_changes(self._bricks, taken)
        if found.hedges is None:
            return found
        self._missing = sum(frame.missing.values())
        if frame.missing:
            parts = listed([f"{count} of {part}" for part, count in frame.missing.items()])
            self._sentences.append(
                f"Its hedges can be built from {supply}, but the rest lacks {parts}, which no hedge can cure."
            )
            self._falls_short = True
            del self._goals[f"buildable from {supply}"]
        else:
            self._goals[f"buildable from {supply}"] = True
        return found

    # Step 2: fair, or of a given length

    def balance(self, aim: Aim, share_of_time: float) -> None:
        """Meet the aim by games between bots, in this share of the time that is left."""
        control = self._control
        ends = time.monotonic() + (control.deadline - time.monotonic()) * share_of_time
        bricks = self._bricks if self._bricks is not None else self._bricks_to_keep_to(self._project.layout)
        balancer = Balancer(self._draft, bricks, aim, self._seed, control)
        judged = balancer.judge(self._hedges)
        self._games_before = judged if self._hedges == self._draft.drawn else self._play_the_original()
        found = balancer.balance(self._hedges, judged, ends - time.monotonic())
        uncured = judge(found.tally)
        if aim.fair and uncured.order_decides and not own_head_starts(self._project, self._seed, control):
            found = balancer.cure_order(found)
            if not judge(found.tally).order_decides:
                self._sentences.append(summary.on_cured_order(uncured, judge(found.tally)))
        self._take(found.hedges, found.rule_changes)
        self._games_after = found.tally
        self._hurried = found.hurried
        if aim.fair:
            self._note_fairness(found)
        self._note_length(aim, found.confirmed and aim.has_length(found.tally))
        self._faults = list(summary.on_faults(found))
        self._sentences += self._faults
        self._evidence += summary.on_games(found, aim, self._pace)
        start = self._original.start_position()
        if found.tally.games and (has_handicap(start) or any(at != ALL_AT_START for at in start.heroes.values())):
            self._evidence.append("The games began from the opening, without any handicap or head start.")

    def liven(self, aim: Aim, share_of_time: float) -> None:
        """Make it a better game, in this share of the time that is left. The hedges stay unless that succeeds.

        One that is unfair only to some other seating is still offered, as falling short: few drawings without symmetry
        can be fair in all.
        """
        control = self._control
        self._goals["livelier"] = False
        best = None
        with control.share_of_time(share_of_time), control.until_stopped():
            best = liven(self._draft, self._hedges, self._rule_changes, self._bricks, aim.turns, self._seed, control)
        if not best:
            return
        verdict = list(best.verdict(self._pace))
        if not best.is_livelier or best.unfair is None:
            self._evidence += ["Its best try at a livelier game fell short.", *verdict]
            return
        self._take(best.tally.position.engine.board.hedges, self._rule_changes)
        self._games_after = best.tally
        # What the games showed of the hedges before these no longer holds.
        self._goals = {goal: True for goal in self._goals if "corners" not in goal} | {"fair": True}
        self._goals["livelier"] = self._goals.pop("livelier")
        self._sentences = [it for it in self._sentences if it not in self._faults] + verdict
        self._evidence = [best.evidence]
        self._falls_short = bool(self._missing or best.unfair)
        self._hurried = False

    def give_head_starts(self, aim: Aim) -> None:
        """If the order of play still decides, as no rule cures that, let those who move later begin on the board."""
        if not self._games_after or not (uncured := judge(self._games_after)).order_decides:
            return
        found = head_starts(self._project, self._seed, self._control)
        if not found:
            return
        self._project = found.project
        self._head_starts = found.words
        self._games_after = found.fresh
        self._on_equal_terms = False
        self._goals = {goal: has for goal, has in self._goals.items() if goal != "fair" and "corners" not in goal}
        how_fair = "fair" if found.fairness.corners_even else "roughly fair"
        self._goals[f"{how_fair} as long as {found.fresh.position.to_move} moves first"] = True
        self._note_length(aim, aim.has_length(found.fresh))
        self._sentences = [it for it in self._sentences if it not in summary.on_uncured_order(uncured)]
        if found.words:
            self._sentences.append(summary.on_cured_order(uncured, found.fairness))
        self._evidence = list(summary.on_head_starts(found))
        self._falls_short = bool(self._missing)

    def _note_length(self, aim: Aim, has_length: bool) -> None:
        if aim.turns:
            self._goals[f"about {minutes_of(aim.turns, self._pace):g} minutes long"] = has_length

    def _note_fairness(self, found: Balanced) -> None:
        fairness = judge(found.tally)
        if not found.confirmed or (found.searched and not fairness.corners_even) or fairness.favoured:
            self._goals["fair"] = False
        elif fairness.corners_even:
            self._goals["even in its corners" if fairness.order_decides else "fair"] = True
        elif fairness.too_close_to_call:
            self._goals["as good as even in its corners"] = True
        else:
            self._falls_short = True
            if self._control.stopped_by:
                self._sentences.append("It was stopped before it could tell whether the design is fair.")
        if fairness.order_decides:
            self._falls_short = True

    def _bricks_to_keep_to(self, layout: Layout) -> Mapping[str, int] | None:
        """The hedge bricks at hand, which must build the repair too; None if the layout is proved to take more."""
        parts = self._count_parts(layout)
        if not parts or parts.tilings[HEDGES].fewest_extra:
            return None
        return parts.stock.shapes(HEDGES)

    def _has_its_hedge_bricks(self, layout: Layout) -> bool:
        parts = self._count_parts(layout)
        return parts is not None and not any(part.use == HEDGES for part in parts.missing)

    def _play_the_original(self) -> Tally | None:
        opening = self._draft.opening(self._draft.drawn)
        if opening.faults or not all(shortest_routes(opening).values()):
            return None
        return play_games(opening, _GAMES_BEFORE, self._seed, self._control)

    def describe_changes(self) -> None:
        """Put what the first two steps did at the head of the summary."""
        changed = self._changed
        added = sum(self._project.layout[space] == HEDGE for space in changed)
        deeds = summary.describe_deeds(added, len(changed) - added, self._rule_changes, self._head_starts)
        goals = dict(self._goals)
        had_routes = all(shortest_routes(self._original.start_position()).values())
        if deeds and had_routes and sum(goals.values()) > 1:
            del goals["valid"]
        stopped = bool(self._control.stopped_by) or self._hurried
        opening = list(summary.on_goals(deeds, goals, stopped=stopped, complete=not self._falls_short))
        if deeds and all(goals.values()):
            if self._is_optimal:
                opening.append("No fewer changes will do.")
            elif self._fewest is None and self._control.stopped_by:
                opening.append("It was stopped, so fewer changes may do.")
        self._sentences = opening + self._sentences

    # Step 3: a handicap

    def even_out(self, team: str, weaker_by: str, taken: Sequence[Project]) -> None:
        """Give a weaker player's team a handicap, other than one that a `taken` project has."""
        evened = even_out(self._project, team, weaker_by, self._seed, self._control, taken)
        self._project = evened.handicap.project
        self._games_before = evened.without
        self._games_after = evened.fresh
        self._on_equal_terms = False
        if not evened.is_even:
            self._falls_short = True
        self._sentences += summary.on_handicap(team, evened)
        self._evidence += summary.on_handicap_games(team, weaker_by, evened)

    # The result

    def result(self) -> Repair:
        """The repair as far as it has come."""
        original = self._original
        project = with_legal_game(self._project)
        if lost := len(original.moves) - len(project.moves):
            self._sentences.append(
                f"The saved game loses its last {counted(lost, 'turn')}, which the repair does not allow."
            )
        if project != original and project.puzzle.rolls:
            self._sentences.append("The file's puzzle may now have another answer.")
        after = self._figures(project, self._games_after, self._missing)
        before = after if project == original else self._figures(original, self._games_before)
        if before.missing is not None and after.missing is not None and after.missing > before.missing:
            self._sentences.append(f"It takes {counted(after.missing - before.missing, 'more part')} than before.")
        repaired = all(self._goals.values()) and not self._falls_short
        return Repair(
            original=original,
            project=project,
            repaired=repaired,
            optimal=repaired and self._is_optimal,
            headline=" ".join(self._sentences),
            evidence=" ".join(self._evidence),
            before=before,
            after=after,
            seed=self._seed,
            seconds=self._control.seconds,
            stopped_by=self._control.stopped_by or ("time_limit" if self._hurried else None),
        )

    def _figures(self, project: Project, games: Tally | None, missing: int | None = None) -> Figures:
        if missing is None:
            parts = self._count_parts(project.layout)
            missing = sum(parts.missing.values()) if parts and parts.optimal else None
        steps = {team: len(route) or None for team, route in shortest_routes(project.start_position()).items()}
        if not games or not games.games:
            return Figures(steps=steps, missing=missing)
        return Figures(
            steps=steps,
            missing=missing,
            games=games.games,
            shares=games.shares,
            fairness=judge(games).kind if self._on_equal_terms else None,
            turns=games.median_turns,
            minutes=minutes_of(games.median_turns, self._pace),
        )

    def _count_parts(self, layout: Layout) -> PartsList | None:
        """The parts that build a layout, as well as a short search can tell. None once the repair is stopped."""
        control = self._control
        if layout not in self._parts and not control.stopped_by:
            with control.until_stopped():
                control.check()
                seconds = min(_SECONDS_TO_COUNT_BRICKS, _SHARE_TO_COUNT_BRICKS * (control.deadline - time.monotonic()))
                self._parts[layout] = list_parts_within(control, layout, self._stock, max(seconds, 0.01))
        return self._parts.get(layout)

    def _take(self, hedges: int, rule_changes: RuleChanges = ()) -> None:
        project = self._draft.with_hedges(hedges)
        self._project = replace(project, rules=with_changes(project.rules, rule_changes))
        self._hedges = hedges
        self._rule_changes = rule_changes

    @property
    def _changed(self) -> list[Space]:
        return list(changed_spaces(self._original.layout.rows, self._project.layout.rows))

    @property
    def _is_optimal(self) -> bool:
        return len(self._changed) == self._fewest and not self._rule_changes and not self._head_starts


def _unbuildable(supply: str | None) -> str:
    return (
        f"the design cannot be both built from {supply} and keep the spaces that are to stay as they are: "
        "the hedges among those take bricks that are not at hand; keep fewer spaces, or add bricks"
    )
