"""An answer's words: plain ones to read first, and the library's exact ones for the details."""

from collections.abc import Sequence
from typing import NamedTuple

from minotaurus.explain import turn_at_the_table
from minotaurus.game import Question, Turn
from minotaurus.questions import UNDECIDED, Answer, Odds, Ranking, share_in_words, what_follows
from minotaurus.wording import counted


class AnswerWords(NamedTuple):
    """The sentences that the panel shows above and below a view."""

    headline: str
    """The answer in two or three words."""
    summary: str = ""
    estimate: str = ""
    """Says what is only estimated, if anything is."""
    assumptions: Sequence[str] = ()
    exact: Sequence[str] = ()
    """The whole answer, with its bounds and intervals."""
    effort: str = ""

    @property
    def details(self) -> str:
        """What the plain words leave out."""
        return "\n".join(filter(None, [*(each for each in self.exact if each != self.summary), self.effort]))


def words_of_answer(asked: Question, played: Sequence[Turn], answer: Answer) -> AnswerWords:
    """For a yes or a no to what is left of a question, once some turns are `played`."""
    exact = what_follows(asked, played, answer) if played else answer.summary
    summary = exact
    turns_played = sum(turn.team == asked.team for turn in played)
    if answer.verdict == UNDECIDED:
        headline = "Not known yet"
        summary = "The search was stopped before it could tell."
        if answer.lower_bound > 1:
            summary += f" It cannot be done in {counted(turns_played + answer.lower_bound - 1, 'turn')}."
    elif answer.turns is None:
        headline = "No"
    else:
        turns = answer.turns + turns_played
        headline = f"Yes, in {counted(turns, 'turn')}" if turns else "Yes"
    estimate = ""
    if answer.estimate:
        estimate = f"Estimate: going by games between bots, the chance is {share_in_words(answer.estimate.share)}."
    said = exact, answer.estimate_summary
    return AnswerWords(headline, summary, estimate, asked.assumptions, said, _effort(answer, answer.optimal))


def words_of_odds(odds: Odds) -> AnswerWords:
    """For a chance, whose figure stands in the headline."""
    estimate = "An estimate, from games between bots." if odds.estimate else ""
    if odds.estimate and odds.question.is_duel:
        # Without this, the figure seems to contradict the much larger one in Play's bar of chances.
        estimate = f"An estimate, from games in which bots play only to stop {odds.question.team}."
    said = odds.summary, odds.estimate_summary
    effort = _effort(odds, all(chance.exact is not None for chance in odds.by_turns))
    return AnswerWords(_odds_headline(odds), odds.plain_summary, estimate, odds.question.assumptions, said, effort)


def words_of_ranking(ranking: Ranking, also_assumed: Sequence[str], game_only: bool) -> AnswerWords:
    """For ranked moves. With `game_only`, nothing but the chance in the whole game is of interest."""
    first = ranking.moves[0]
    headline = f"Play {first.move}" if ranking.best else f"Perhaps {first.move}"
    if ranking.best_for_game:
        headline = f"Play {first.move},\nor {ranking.best_for_game.move} for the whole game"
    is_estimated = any(move.estimate or (move.game_chance and not move.game_chance.proved) for move in ranking.moves)
    if game_only:
        summary = turn_at_the_table(ranking.question.next_position, first.turn)
        estimate = "Best by an estimate, from bots' games." if is_estimated else ""
        return AnswerWords(headline, summary, estimate, (), [ranking.game_summary], _effort(ranking, proved=False))

    summary = "There was no time to make sure which move is best."
    if ranking.best:
        summary = ranking.summary.removesuffix(ranking.game_summary).rstrip()
    estimate = "The estimates below come from games between bots." if is_estimated else ""
    said = ranking.summary, ranking.estimate_summary
    effort = _effort(ranking, ranking.proved and not ranking.game_summary)
    return AnswerWords(headline, summary, estimate, [*also_assumed, *ranking.assumptions], said, effort)


def _odds_headline(odds: Odds) -> str:
    if odds.possible is False:
        return "No"
    if odds.chance == 1:
        return "Yes, for certain"
    whether = "Yes, with luck" if odds.possible else "Perhaps"
    if odds.chance is None and not odds.estimate:
        return whether
    return f"{whether}:\n{odds.chance_in_words(odds.question.turns)}"


def _effort(result: Answer | Odds | Ranking, proved: bool) -> str:
    searched = f", {counted(result.positions, 'position')}" if result.positions else ""
    return f"{'Proved in' if proved else 'Searched for'} {result.seconds:.2f} s{searched}."
