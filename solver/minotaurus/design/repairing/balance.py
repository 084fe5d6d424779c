"""Even corners and a wanted length of game: judge the design, search for an edit if it needs one, and confirm that.

The search only guides. The figures that are reported come from fresh games, which had no part in its choice.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, FIRST_ROUND, games_to_tell, judge
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.design.repairing.aim import FRESH_SEEDS, GAMES_WITH_HEAT, Aim
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.edit_search import Candidate, EditSearch
from minotaurus.design.repairing.order_cure import other_rules
from minotaurus.design.repairing.rule_changes import RuleChanges, followed_by, nearest_rules, with_changes
from minotaurus.design.seatings import Harm, SeatingComparison, seatings_of
from minotaurus.design.trials import share_error, unevenness_of
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Control

_MOST_GAMES = 60_000
_MOST_GAMES_FOR_LENGTH = 8000
_MOST_CONFIRMATIONS = 2
_REACH_OF_HEDGES = 0.45
"""Where games are shorter or longer than wanted by more than this share, other rules are tried first."""


@dataclass(frozen=True)
class Balanced:
    """Hedges and rules that are proposed for an aim, with what is known about them."""

    hedges: int
    rule_changes: RuleChanges
    tally: Tally
    confirmed: bool = True
    """The games had no part in choosing it. If the search was stopped before any such, they are its own."""
    searched: bool = True
    """False if the design gave no cause for a search."""
    hurried: bool = False
    """The search made way for the fresh games, as time was running out."""
    harms: tuple[Harm, ...] | None = None
    """The seatings that are less even than in the original, the worst first; None if that is not known."""


class Balancer:
    """Balances one draft for one aim. With `bricks`, every proposal can be built from them."""

    def __init__(self, draft: Draft, bricks: Mapping[str, int] | None, aim: Aim, seed: int, control: Control) -> None:
        self._draft = draft
        self._bricks = bricks
        self._aim = aim
        self._seed = seed
        self._control = control
        # A seating is harmed against the drawing, if that can be played. Even corners take care of the file's own.
        layout = draft.project.layout
        players = set(draft.project.start_position().players)
        seatings = [seating for seating in seatings_of(layout) if not aim.fair or set(seating) != players]
        self._seatings = SeatingComparison(layout, draft.project.rules, seatings, seed + 2 * FRESH_SEEDS, control)

    def judge(self, hedges: int) -> Tally:
        """Play these valid hedges as they are. For fairness, the games are those of a playtest with the same seed."""
        opening = self._draft.opening(hedges)
        refuse_unwinnable(opening)
        self._control.report("playing the design as it is")
        aim = self._aim
        tally = play_games(opening, GAMES_WITH_HEAT, self._seed, self._control, heat=True)
        while not self._control.stopped_by and not self._plainly_misses(tally):
            games = min(2 * tally.games, games_to_tell(tally) if aim.fair else FIRST_ROUND)
            if games == tally.games:
                break
            tally.add(play_games(opening, range(tally.games, games), self._seed, self._control))
        return tally

    def _plainly_misses(self, tally: Tally) -> bool:
        """Whether these first games are so far from the aim that no further ones would change the verdict."""
        if self._aim.fair:
            return bool(judge(tally).favoured) and unevenness_of(tally) > FAIR_MARGIN + 3 * share_error(tally)
        return abs(self._aim.length_error(tally)) > 2 * LENGTH_MARGIN

    def balance(self, hedges: int, judged: Tally, seconds: float) -> Balanced:
        """The best that it finds within about so many seconds, from the hedges that those games have `judged`.

        They stay as they are unless the games show something wrong with them, and the search finds something better.
        """
        aim = self._aim
        as_it_is = Balanced(hedges, (), judged, searched=False)
        shown_uneven = aim.fair and judge(judged).favoured is not None
        if self._control.stopped_by or (not shown_uneven and aim.has_length(judged)):
            return self._with_harms(as_it_is)
        found = self._search(hedges, judged, seconds)
        if not self._is_improvement(found, judged):
            found = replace(as_it_is, searched=True, hurried=found.hurried)
        return self._with_harms(found)

    def cure_order(self, found: Balanced) -> Balanced:
        """The proposal with rules under which the order of play no longer decides; as it is if none are found."""
        cure = other_rules(found.tally, self._aim, self._seed, self._control)
        if not cure:
            return found
        changes = followed_by(found.rule_changes, cure.changes)
        return self._with_harms(Balanced(found.hedges, changes, cure.fresh, hurried=found.hurried))

    def _search(self, hedges: int, judged: Tally, seconds: float) -> Balanced:
        aim = self._aim
        search = self._new_search(hedges, (), seconds)
        search.root.tally.add(judged)
        proposals: list[Balanced] = []
        with self._control.until_stopped():
            if aim.turns and not aim.has_length(judged):
                search = self._with_rules_for_length(search, judged, aim.turns)
            for attempt in range(_MOST_CONFIRMATIONS):
                best = search.run(aim, _MOST_GAMES if aim.fair else _MOST_GAMES_FOR_LENGTH)
                if best.harmful:
                    break  # It found nothing better than one that it has already proposed.
                if proposal := self._try_out(best, search, attempt):
                    proposals.append(proposal)
                if search.is_spent or not best.harmful or self._control.stopped_by:
                    break
        if proposals:
            # Of equals the last is taken, which the search knew most about.
            return replace(min(reversed(proposals), key=self._shortcomings), hurried=search.hurried)
        best = search.best(aim)
        return Balanced(best.hedges, search.rule_changes, best.tally, confirmed=False, hurried=search.hurried)

    def _try_out(self, candidate: Candidate, search: EditSearch, attempt: int) -> Balanced | None:
        """The search's choice, with fresh games and the other seatings. None if there was no time for any game."""
        fresh = candidate.tally
        if search.is_spent:
            # As the best of many that fell short, it is flattered by its own games.
            games = self._aim.games_to_confirm
            self._control.report(f"confirming on {games:,} fresh games")
            fresh = play_games(fresh.position, games, self._seed + (3 + attempt) * FRESH_SEEDS, self._control)
            if not fresh.games:
                return None
        proposal = Balanced(candidate.hedges, search.rule_changes, fresh)
        if self._aim.is_met(fresh):
            proposal = self._with_harms(proposal)
            candidate.harmful = bool(proposal.harms)
        return proposal

    def _new_search(self, hedges: int, rule_changes: RuleChanges, seconds: float) -> EditSearch:
        return EditSearch(self._draft, hedges, self._bricks, rule_changes, self._seed, self._control, seconds)

    def _with_rules_for_length(self, search: EditSearch, judged: Tally, turns: float) -> EditSearch:
        """The same search if hedges can give the games their length, or else one under the rules that come nearest."""
        length = Aim(fair=False, turns=turns)
        if abs(length.length_error(judged)) < _REACH_OF_HEDGES:
            best = search.run(length, _MOST_GAMES_FOR_LENGTH)
            if length.is_met(best.tally):
                return search
        rule_changes = nearest_rules(judged.position, turns, self._seed + FRESH_SEEDS, self._control)
        if not rule_changes:
            return search
        return self._new_search(search.root.hedges, rule_changes, search.seconds_left)

    def _with_harms(self, proposal: Balanced) -> Balanced:
        """With the seatings compared, unless they have been or there is no time."""
        if proposal.harms is not None:
            return proposal
        if proposal.hedges == self._draft.drawn and not proposal.rule_changes:
            return replace(proposal, harms=())
        project = self._draft.with_hedges(proposal.hedges)
        with self._control.until_stopped():
            self._control.check()
            self._control.report("playing it with other numbers of players")
            harms = self._seatings.harms(project.layout, with_changes(project.rules, proposal.rule_changes))
            return replace(proposal, harms=tuple(harms))
        return proposal

    def _shortcomings(self, proposal: Balanced) -> tuple[bool, float]:
        """Less is better: one that meets the aim, with the least harm; or else the one that comes nearest."""
        if not self._aim.is_met(proposal.tally):
            return True, self._miss(proposal.tally)
        return False, _total_harm(proposal)

    def _is_improvement(self, proposal: Balanced, judged: Tally) -> bool:
        """Whether its games are nearer to the aim than those of the design as it is, by more than their noise."""
        if self._aim.is_met(proposal.tally):
            return True
        noise = max(share.high - share.rate for share in proposal.tally.shares.values())
        if self._aim.fair and unevenness_of(proposal.tally) > max(unevenness_of(judged), FAIR_MARGIN) + noise:
            return False
        return self._miss(proposal.tally) < self._miss(judged) - noise

    def _miss(self, tally: Tally) -> float:
        """How far games are from the aim, in shares of the wins and of the length."""
        return abs(self._aim.length_error(tally)) + (unevenness_of(tally) if self._aim.fair else 0)


def _total_harm(proposal: Balanced) -> float:
    """Over all seatings. Harm that is not known counts as the worst."""
    return math.inf if proposal.harms is None else sum(harm.size for harm in proposal.harms)
