"""The sentences in which a repair says what it changed, what that achieves, and what it could not avoid."""

from collections.abc import Iterator, Mapping, Sequence

from minotaurus.design.fairness import judge
from minotaurus.design.pace import at_pace, minutes_of
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.repairing.balance import Balanced
from minotaurus.design.repairing.handicap import Evened
from minotaurus.wording import counted, listed

_MOST_HARMS_NAMED = 3


def describe_deeds(added: int, removed: int, rule_changes: Sequence[str]) -> str:
    """Such as "adding 2 hedges and taking out 1 hedge"; empty if nothing changes."""
    deeds = []
    if added:
        deeds.append(f"adding {counted(added, 'hedge')}")
    if removed:
        deeds.append(f"taking out {counted(removed, 'hedge')}")
    if rule_changes:
        deeds.append(f"playing so that {listed(rule_changes)}")
    return listed(deeds)


def on_goals(deeds: str, goals: Mapping[str, bool], *, stopped: bool, complete: bool) -> Iterator[str]:
    """The opening sentences. `goals` says of each thing that was asked, in words, whether the design now has it.

    Unless it is `complete`, later sentences tell of something that is still wrong.
    """
    met = listed([goal for goal, has in goals.items() if has])
    unmet = listed([goal for goal, has in goals.items() if not has])
    if unmet:
        found = "was stopped before it found a" if stopped else "found no small"
        yield f"It {found} change that makes it {unmet}."
        if deeds:
            yield f"Its best is {deeds}, which leaves it {met}."
    elif deeds:
        yield f"{deeds[0].upper()}{deeds[1:]} makes it {met}."
    elif met and complete:
        yield f"Nothing needs to change: the design is {met}."
    elif met:
        yield f"Nothing was changed: the design is {met}."


def on_games(found: Balanced, aim: Aim, pace: float) -> Iterator[str]:
    """What the games between bots showed, in the words of a playtest."""
    tally = found.tally
    if not tally.games:
        return
    fairness = judge(tally)
    if fairness.order_matters and not fairness.order_decides:
        yield fairness.describe_order()
    rates = [share.rate for share in tally.shares.values()]
    if not found.confirmed:
        games = "of the search's own games, unconfirmed,"
    else:
        games = "fresh games between normal bots" if found.searched else "games between normal bots"
    yield f"In {tally.games:,} {games} the corners won {min(rates):.1%} to {max(rates):.1%}."
    if found.confirmed and (aim.fair or fairness.favoured):
        yield fairness.describe_corners()
    if aim.turns:
        yield f"Half the games ended within {minutes_of(tally.median_turns, pace):.3g} minutes, {at_pace(pace)}."


def on_faults(found: Balanced) -> Iterator[str]:
    """What the games showed that no small change of hedges cures, and any harm to other seatings."""
    if not found.tally.games:
        return
    if (fairness := judge(found.tally)).order_decides:
        yield fairness.describe_order()
        yield "A repair does not cure that, so take turns at moving first."
    if found.harms is None:
        yield "There was no time to check the games of other numbers of players."
    elif found.harms:
        named = [str(harm) for harm in found.harms[:_MOST_HARMS_NAMED]]
        if more := len(found.harms) - len(named):
            named.append(f"{more} more")
        yield f"It could not avoid making some games less even: {'; '.join(named)}."


def on_handicap(team: str, evened: Evened) -> Iterator[str]:
    """The handicap that was found for a team, and the games that bear it out."""
    words = evened.handicap.words
    if evened.is_even:
        yield f"The game is even with {words}." if words else "No handicap is needed."
    else:
        if evened.fresh.games:
            verdict = "It found no handicap that evens the game"
        else:
            verdict = "It was stopped before it had measured a handicap"
        yield f"{verdict}; its best is {words}." if words else f"{verdict}."
    if evened.fresh.games:
        share = evened.fresh.shares[team]
        won = f"As the easy bot among normal ones, {team} won {share} of {evened.fresh.games:,} fresh games"
        yield f"{won}, and {evened.without.shares[team]} without it." if words else f"{won}."
