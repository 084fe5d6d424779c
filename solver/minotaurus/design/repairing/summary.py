"""The sentences in which a repair says what it changed, what that achieves, and what it could not avoid."""

from collections.abc import Iterator, Mapping, Sequence

from minotaurus.design.fairness import ORDINALS, Fairness, judge
from minotaurus.design.pace import at_pace, minutes_of
from minotaurus.design.repairing.aim import Aim
from minotaurus.design.repairing.balance import Balanced
from minotaurus.design.repairing.handicap import Evened
from minotaurus.design.repairing.order_cure import HeadStarts
from minotaurus.wording import counted, listed

_STAND_INS = {
    "little": "a bot that only races on one turn in four,",
    "some": "a bot that only races on one turn in two,",
    "much": "the easy bot",
}


def describe_deeds(added: int, removed: int, rule_changes: Sequence[str], head_starts: str) -> str:
    """Such as "adding 2 spaces of hedge and taking out 1"; empty if nothing changes."""
    deeds = []
    if added:
        deeds.append(f"adding {counted(added, 'space')} of hedge")
    if removed:
        deeds.append(f"taking out {removed}" if added else f"taking out {counted(removed, 'space')} of hedge")
    if rule_changes:
        deeds.append(f"playing so that {listed(rule_changes)}")
    if head_starts:
        deeds.append(f"giving a head start to {head_starts}")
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
    if found.harms:
        yield f"It could not avoid making some games less even: {'; '.join(map(str, found.harms))}."


def on_faults(found: Balanced) -> Iterator[str]:
    """What the games showed that no small change of hedges cures, and any harm to other seatings."""
    if not found.tally.games:
        return
    if (fairness := judge(found.tally)).order_decides:
        yield from on_uncured_order(fairness)
    if found.harms is None:
        yield "There was no time to check the games of other numbers of players."
    elif found.harms:
        worst, *others = found.harms
        also = f", and {counted(len(others), 'other set')} of players would be less even too" if others else ""
        yield f"With only {listed(list(worst.after))} playing, {worst.favoured} would win more often{also}."


def on_uncured_order(fairness: Fairness) -> tuple[str, str]:
    """For games that the order of play decides."""
    return fairness.describe_order(), "This repair does not cure that, so take turns at moving first."


def on_cured_order(before: Fairness, after: Fairness) -> str:
    """What the order of play counted for, and what it counts for now."""
    first = ORDINALS[0]
    return (
        f"Whoever moves first then wins {after.by_order[first].rate:.0%} of the games instead of "
        f"{before.by_order[first].rate:.0%}, where {1 / len(after.by_order):.0%} is even."
    )


def on_head_starts(found: HeadStarts) -> Iterator[str]:
    """The games that bear out head starts for those who move later."""
    rates = [share.rate for share in found.fresh.shares.values()]
    games = f"{found.fresh.games:,} fresh games between normal bots"
    yield f"In {games} the players won {min(rates):.1%} to {max(rates):.1%}."
    yield "The head starts are the file's position, so playtest it from the position."


def on_handicap(team: str, evened: Evened) -> Iterator[str]:
    """The handicap that was found for a team, and what it does for the team's wins."""
    words = evened.handicap.words
    if evened.is_even:
        yield f"The game is even with {words}." if words else "No handicap is needed."
    else:
        if evened.fresh.games:
            verdict = "It found no handicap that evens the game"
        else:
            verdict = "It was stopped before it had measured a handicap"
        yield f"{verdict}; its best is {words}." if words else f"{verdict}."
    if evened.fresh.games and words:
        now, before = (tally.shares[team].rate for tally in (evened.fresh, evened.without))
        yield f"{team.capitalize()} then wins about {now:.0%} of the games instead of {before:.0%}."


def on_handicap_games(team: str, weaker_by: str, evened: Evened) -> Iterator[str]:
    """The games that bear out a handicap."""
    words = evened.handicap.words
    if evened.fresh.games:
        share = evened.fresh.shares[team]
        won = f"As {_STAND_INS[weaker_by]} among normal ones, {team} won {share} of {evened.fresh.games:,} fresh games"
        yield f"{won}, and {evened.without.shares[team]} without it." if words else f"{won}."
