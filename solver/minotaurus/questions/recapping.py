"""`recap`: how a saved game went, turn by turn, by the same estimates as the advice."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from minotaurus.bots.bots import check_seed
from minotaurus.bots.compiling import is_ready, wait_until_ready
from minotaurus.bots.shares import ERRORS, Change, Outlook
from minotaurus.errors import InputError, check_count
from minotaurus.explain.reasons import reason, turn_in_words
from minotaurus.files.project import Project, as_project
from minotaurus.game.corrections import corrected
from minotaurus.game.engine import Action
from minotaurus.game.history import entry_of
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import SKIP
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.questions.assessing import LEAST_DIFFERENCE, MOST_PLAYOUTS, Assessment, Assessor, Effort
from minotaurus.questions.recaps import NO_LOSS, Causes, Recap, RecapTurn, SecondTry
from minotaurus.questions.weighing import Weighing
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress
from minotaurus.work.parallel import worker_count

LEAST_COST = 0.02
"""A move that gives away less of a chance than this is a slip, and no mistake."""
STRICT_ERRORS = 3.1
"""Standard errors beyond which a cost is no noise. Luck gets that far once in a thousand turns."""
LEAST_SWING = 0.08
MOST_TURNING_POINTS = 5

_TURNS_OF_WORK = 10_000
"""By default, for the chart: about a second. The search for better moves takes as long again."""
_MOST_TURNS_OF_WORK_A_TURN = 2000
_TURNS_OF_WORK_FOR_A_TRY = 1000
_SECONDS_TO_SUM_UP_A_TURN = 3e-5
_CHALLENGERS = 4
_TURNS_CHARTED_AT_ONCE = 16


class _ToldTurn(NamedTuple):
    before: Position
    turn: Turn
    sentence: str
    after: Position
    """Just after the move."""
    put_right: Position
    """After any corrections too."""


class _Judgement(NamedTuple):
    better: Action | None = None
    reason: str = ""
    """Only for a mistake."""
    gains: Sequence[Change] = ()
    """For each seat, how much more it would have had after the better move."""


def recap(
    project: Project,
    *,
    seed: int = 0,
    playouts: int | None = None,
    workers: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Recap:
    """Go over the project's saved game, with `playouts` for each turn; by default, as many as take a second or two.

    A rough chart comes first, then a fine one, then the mistakes, so a recap that is stopped still has every turn.
    """
    project = as_project(project)
    control = Control(time_limit, progress, cancel)
    workers = worker_count(workers)
    check_seed(seed)
    if playouts is not None:
        check_count("playouts", playouts, MOST_PLAYOUTS // 100)
    if not project.moves:
        raise InputError("there is no saved game to go over: play one in the editor and save it, or list [game] moves")
    winner = project.position().winner
    start = project.start_position()
    refuse_unwinnable(start)

    # 1. Tell the turns. That must be done in any case, so it comes out of the time for the rest.
    told = _tell(project)
    chart = [Assessment(start, it.state, it.seat) for it in (start, *(turn.put_right for turn in told))]
    # A move is judged by what it led to, and not by any corrections that followed it.
    played = chart[1:]
    before_corrections = []
    for index, turn in enumerate(told):
        if turn.turn.is_put_right:
            played[index] = Assessment(start, turn.after.state, turn.after.seat)
            before_corrections.append(played[index])
    assessed = chart + before_corrections
    control.deadline -= _SECONDS_TO_SUM_UP_A_TURN * len(told)

    # 2. Chart the chances, and then look for a better move on each turn.
    assessor = Assessor(start, seed, control, workers)
    judgements: list[_Judgement] = []
    with control.until_stopped():
        if not wait_until_ready(start.engine.board, control):
            raise OutOfTime
        effort = Effort.costing(min(_TURNS_OF_WORK / len(chart), _MOST_TURNS_OF_WORK_A_TURN), start)
        effort = effort._replace(playouts=playouts or effort.playouts)
        assessor.look_ahead(assessed, 0)
        for first in range(0, len(assessed), _TURNS_CHARTED_AT_ONCE):
            control.report("charting the chances", first / len(assessed) / 2)
            assessor.play_on(assessed[first : first + _TURNS_CHARTED_AT_ONCE], effort.playouts, effort.turns)
        for index, turn in enumerate(told):
            control.check()
            control.report(f"judging turn {index + 1} of {len(told)}", (1 + index / len(told)) / 2)
            judgements.append(_judge(turn, played[index], assessor, effort))

    # 3. Sum up.
    shares = [point.shares for point in chart]
    known = all(point.known for point in chart)
    causes = {}
    die_share = None
    if len(judgements) == len(told):
        # The chances as far as the rules took them in each turn. A miscounted turn owes nothing to the rules.
        by_the_rules = [
            shares[index] if turn.turn.miscounted else played[index].shares for index, turn in enumerate(told)
        ]
        for seat, team in enumerate(start.players):
            causes[team] = _causes(shares, by_the_rules, told, judgements, seat)
        die_share = _die_share(shares, by_the_rules, judgements)
    return Recap(
        start=shares[0],
        turns=tuple(_recap_turn(*parts) for parts in zip_longest(told, shares[1:], judgements)),
        turning_points=_turning_points(shares) if known else (),
        winner=winner,
        causes=causes,
        die_share=die_share,
        playouts=min(point.playouts for point in chart if point.winner is None),
        known=known,
        compiling=not is_ready(start.engine.board),
        seed=seed,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def try_again(
    mistake: RecapTurn,
    move: Move,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> SecondTry | None:
    """Hold a player's second try at a mistake against the better move. None if it was cancelled."""
    before = mistake.before
    roll = mistake.turn.roll
    if mistake.better is None:
        raise InputError("that turn was no mistake, so there is no better move to find")
    if move == mistake.turn.move:
        return SecondTry(move, False, "That is the move that was played.")
    if move == mistake.better:
        return SecondTry(move, True, f"Yes! That {mistake.better_reason}.")

    control = Control(None, progress, cancel)
    assessor = Assessor(before, 0, control, workers=1)
    effort = Effort.costing(_TURNS_OF_WORK_FOR_A_TRY, before)
    afters = [before.play(roll, it) for it in (mistake.better, move)]
    better, tried = (Assessment(before, after.state, after.seat) for after in afters)
    with control.until_stopped():
        assessor.look_ahead([better, tried], effort.plies)
        assessor.play_on([better, tried], effort.playouts, effort.turns)
        cost = better.lead(tried, before.seat, effort.turns).mean
        if cost < min(LEAST_COST, mistake.cost / 2):
            return SecondTry(move, True, "Yes! That is about as good as the best move.")
        if cost < mistake.cost - LEAST_COST:
            return SecondTry(move, False, "That is better, but there is a better move still.")
        return SecondTry(move, False, "That seems no better than the move that was played.")
    return None


def _tell(project: Project) -> list[_ToldTurn]:
    """The saved game's turns, which the project has already found legal."""
    told = []
    before = project.start_position()
    for saved, (roll, action) in zip(project.moves, project.replay().actions, strict=True):
        turn = before.turn_of(roll, action) if saved.is_by_the_rules else entry_of(before, saved).turn
        after = before.after(roll, action)
        told.append(_ToldTurn(before, turn, turn_in_words(before, turn, action), after, corrected(after, turn)))
        before = told[-1].put_right
    return told


def _recap_turn(told: _ToldTurn, shares: Mapping[str, Outlook], judgement: _Judgement | None) -> RecapTurn:
    better = None
    loss = NO_LOSS
    slip = 0.0
    if judgement and judgement.better and judgement.reason:
        better = told.before.move_of(told.turn.roll, judgement.better)
        loss = judgement.gains[told.before.seat]
    elif judgement and judgement.better:
        slip = judgement.gains[told.before.seat].mean
    return RecapTurn(
        before=told.before,
        turn=told.turn,
        sentence=told.sentence,
        shares=shares,
        judged=judgement is not None,
        better=better,
        better_reason=judgement.reason if judgement else "",
        loss=loss,
        slip=slip,
    )


def _judge(told: _ToldTurn, played: Assessment, assessor: Assessor, effort: Effort) -> _Judgement:
    """Hold the move that led to `played` against the best move found."""
    before = told.before
    seat = before.seat
    roll = told.turn.roll
    if roll == SKIP or played.winner == seat or told.turn.miscounted:
        return _Judgement()

    # The challenger is picked without the dice, so that the playouts which measure it do not flatter it.
    weighing = Weighing(before, roll, assessor)
    weighing.find_moves(effort, _CHALLENGERS)
    action = max(weighing.moves, key=lambda action: weighing.moves[action].at_a_glance(seat))
    challenger = weighing.moves[action]
    if challenger.state == played.state:
        return _Judgement()
    assessor.look_ahead([played], effort.plies)
    if challenger.at_a_glance(seat) - played.at_a_glance(seat) < LEAST_DIFFERENCE:
        return _Judgement()

    assessor.play_on([challenger], effort.playouts, effort.turns)
    gains = [challenger.lead(played, other, effort.turns) for other in range(len(before.players))]
    cost = gains[seat]
    if cost.mean < LEAST_DIFFERENCE:
        return _Judgement()
    is_mistake = cost.mean >= max(LEAST_COST, STRICT_ERRORS * cost.error)
    return _Judgement(action, reason(before, roll, action) if is_mistake else "", gains)


def _turning_points(shares: Sequence[Mapping[str, Outlook]]) -> tuple[int, ...]:
    swings: dict[int, float] = {}
    for index, (before, after) in enumerate(pairwise(shares)):
        swing = max(abs(after[team].share - before[team].share) for team in before)
        if swing >= LEAST_SWING:
            swings[index] = swing
    # A favourite's last step home turns nothing.
    last_turn = len(shares) - 2
    is_over = all(chance.proved for chance in shares[-1].values())
    if is_over and swings.get(last_turn, 1) < 0.5 and len(swings) > 1:
        del swings[last_turn]
    rising = sorted(swings, key=lambda index: swings[index])
    return tuple(sorted(rising[-MOST_TURNING_POINTS:]))


def _causes(
    shares: Sequence[Mapping[str, Outlook]],
    by_the_rules: Sequence[Mapping[str, Outlook]],
    told: Sequence[_ToldTurn],
    judgements: Sequence[_Judgement],
    seat: int,
) -> Causes:
    """A roll takes the chances to those after the best move, and the choice from there to the move played."""
    team = told[0].before.players[seat]
    forgone = [(turn.turn.team, it.gains[seat]) for turn, it in zip(told, judgements, strict=True) if it.better]
    own = _lost(gain for mover, gain in forgone if mover == team)
    others = _lost(gain for mover, gain in forgone if mover != team)
    first = shares[0][team]
    last = shares[-1][team]
    jumps = [
        _change(by_the_rules[index][team], shares[index + 1][team])
        for index, turn in enumerate(told)
        if not turn.turn.is_by_the_rules
    ]
    corrections = Change(math.fsum(jump.mean for jump in jumps), math.hypot(*(jump.error for jump in jumps)))
    whole = _change(first, last)
    rest = whole.mean - own.mean - others.mean - corrections.mean
    die = Change(rest, math.hypot(own.error, others.error, corrections.error, whole.error))
    return Causes(die, own, others, corrections)


def _change(before: Outlook, after: Outlook) -> Change:
    errors = [(chance.high - chance.low) / 2 / ERRORS for chance in (before, after)]
    return Change(after.share - before.share, math.hypot(*errors))


def _lost(gains: Iterable[Change]) -> Change:
    gains = list(gains)
    return Change(0.0 - sum(gain.mean for gain in gains), math.hypot(*(gain.error for gain in gains)))


def _die_share(
    shares: Sequence[Mapping[str, Outlook]],
    by_the_rules: Sequence[Mapping[str, Outlook]],
    judgements: Sequence[_Judgement],
) -> float | None:
    die = 0.0
    choices = 0.0
    for before, after, judgement in zip(shares[:-1], by_the_rules, judgements, strict=True):
        for seat, team in enumerate(before):
            forgone = judgement.gains[seat].mean if judgement.better else 0.0
            die += (after[team].share + forgone - before[team].share) ** 2
            choices += forgone**2
    return die / (die + choices) if die + choices else None
