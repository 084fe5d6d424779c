"""Even corners and a wanted length of game: judge the design, search for an edit if it needs one, and confirm that.

The search only guides. The figures that are reported come from fresh games, which had no part in its choice.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, FIRST_ROUND, judge, play_until_told, unevenness
from minotaurus.design.repairing.aim import FRESH_SEEDS, Aim
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.edit_search import Candidate, EditSearch
from minotaurus.design.repairing.rule_changes import RuleChanges, nearest_rules, with_changes
from minotaurus.design.seatings import Harm, SeatingComparison, seatings_of
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.work.control import Control

_MOST_GAMES = 110_000
_MOST_GAMES_FOR_LENGTH = 15_000
_MOST_CONFIRMATIONS = 4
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
        if self._aim.fair:
            return play_until_told(opening, self._seed, self._control)
        return play_games(opening, FIRST_ROUND, self._seed, self._control)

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

    def _search(self, hedges: int, judged: Tally, seconds: float) -> Balanced:
        aim = self._aim
        search = self._new_search(hedges, (), seconds)
        search.root.wins.update(judged.wins)
        proposals: list[Balanced] = []
        with self._control.until_stopped():
            if aim.turns and not aim.has_length(judged):
                search = self._with_rules_for_length(search, judged, aim.turns)
            for attempt in range(_MOST_CONFIRMATIONS):
                best = search.run(aim, _MOST_GAMES if aim.fair else _MOST_GAMES_FOR_LENGTH)
                if best.harmful:
                    break  # It found nothing better than one that it has already proposed.
                proposal = self._try_out(best, search.rule_changes, attempt, proposals)
                if proposal:
                    proposals.append(proposal)
                is_sound = proposal is not None and aim.is_met(proposal.tally) and not best.harmful
                succeeded = is_sound and search.will_do(best, aim, lenience=1.05)
                if succeeded or search.is_spent or self._control.stopped_by:
                    break
        if proposals:
            # Of equals the last is taken, which the search knew most about.
            return replace(min(reversed(proposals), key=self._shortcomings), hurried=search.hurried)
        best = search.best(aim)
        return Balanced(best.hedges, search.rule_changes, best.tally, confirmed=False, hurried=search.hurried)

    def _try_out(
        self, candidate: Candidate, rule_changes: RuleChanges, attempt: int, earlier: list[Balanced]
    ) -> Balanced | None:
        """Play the search's choice on fresh games and in the other seatings. None if it is not worth proposing."""
        proposal = Balanced(candidate.hedges, rule_changes, candidate.tally)
        harms_so_far = [_total_harm(other) for other in earlier if other.harms and self._aim.is_met(other.tally)]
        if harms_so_far:
            # An earlier one meets the aim, so this one is only worth confirming if it does less harm.
            proposal = self._with_harms(proposal)
            candidate.harmful = bool(proposal.harms)
            if _total_harm(proposal) >= min(harms_so_far):
                return None
        games = self._aim.fresh_games
        self._control.report(f"confirming on {games:,} fresh games")
        fresh = play_games(candidate.tally.position, games, self._seed + (3 + attempt) * FRESH_SEEDS, self._control)
        if not fresh.games:
            return None
        # From here on these games serve the search, and its next choice gets new ones.
        candidate.wins.update(fresh.wins)
        proposal = replace(proposal, tally=fresh)
        if self._aim.is_met(fresh):
            proposal = self._with_harms(proposal)
            candidate.harmful = bool(proposal.harms)
        return proposal

    def _new_search(self, hedges: int, rule_changes: RuleChanges, seconds: float) -> EditSearch:
        seed = self._seed + FRESH_SEEDS
        return EditSearch(self._draft, hedges, self._bricks, rule_changes, seed, self._control, seconds)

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
        if self._aim.fair and _unevenness(proposal.tally) > max(_unevenness(judged), FAIR_MARGIN) + noise:
            return False
        return self._miss(proposal.tally) < self._miss(judged) - noise

    def _miss(self, tally: Tally) -> float:
        """How far games are from the aim, in shares of the wins and of the length."""
        return abs(self._aim.length_error(tally)) + (_unevenness(tally) if self._aim.fair else 0)


def _total_harm(proposal: Balanced) -> float:
    """Over all seatings. Harm that is not known counts as the worst."""
    return math.inf if proposal.harms is None else sum(harm.size for harm in proposal.harms)


def _unevenness(tally: Tally) -> float:
    return unevenness(share.rate for share in tally.shares.values())
