"""Whole contested games on the classic board, against the released solver; and play against the proofs.

python -m benchmarks.whole reach [PATTERN]           both solvers side by side, 10 s each: about 6 minutes
python -m benchmarks.whole proofs [GAMES [PATTERN]]  so many games against each proof, by random play and by the bots
"""

import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

import minotaurus
from benchmarks.released import COMMIT, released
from minotaurus.search.control import Control
from minotaurus.search.deepening import IterativeDeepening

SECONDS = 10
FOLDER = Path(__file__).with_name("whole_games")
KNOWN = json.loads((FOLDER / "known.json").read_text())
"""What the released solver proved of each."""

SOLVE_EACH = f"""
import json, sys, minotaurus
for path in sys.argv[1:]:
    answer = minotaurus.solve(minotaurus.load(path).question(), time_limit={SECONDS})
    print(json.dumps(answer.to_json() | dict(line=None, refutation=None, question=None)))
"""


def games(pattern):
    return sorted(FOLDER.glob(f"whole-{pattern}*.toml"))


def agree(one, other):
    return all((a["turns"] or 999) >= b["lower_bound"] for a, b in [(one, other), (other, one)])


def reach(pattern=""):
    paths, kinds = games(pattern), defaultdict(lambda: ([], []))
    with released(SOLVE_EACH, *paths) as process:
        answers = [minotaurus.solve(minotaurus.load(path), time_limit=SECONDS).to_json() for path in paths]
        for path, answer, old in zip(paths, answers, map(json.loads, process.stdout), strict=True):
            assert agree(answer, old) and agree(answer, KNOWN[path.name]), path.name
            print(path.stem, *(f"{it['verdict']} {it['lower_bound']} in {it['seconds']:.2f} s" for it in (answer, old)))
            for kind in (path.stem[len("whole-") : -len("-01")], "all"):
                kinds[kind][0].append(answer)
                kinds[kind][1].append(old)
    for kind, both in sorted(kinds.items()):
        now, then = (
            f"{sum(it['optimal'] for it in some)} of {len(some)} proved,"
            f" {sum(it['positions'] for it in some) / sum(it['seconds'] for it in some):,.0f} positions a second"
            for some in both
        )
        print(f"{kind}: {now}; {COMMIT}: {then}")


def challenger(position, roll, rng, bots_share):
    if rng.random() < bots_share:
        return position.action_of(roll, minotaurus.bot_move(position, roll, "normal"))
    moves = position.engine.legal(position.state, position.seat, roll)
    source = rng.choice(list(moves.masks))
    return rng.choice(list(type(moves)({source: moves.masks[source]})))


def meets_goal(question, search, proof_attacks, rng, by_reply):
    """One game. The proof's side plays by its search, or by `Answer.reply`, which solves afresh at every turn."""
    horizon, position, played = search.horizon, question.position, []
    bots_share = rng.choice([0, 0.8, 1])
    for ply, (seat, roll, attacking) in enumerate(horizon.plies[: horizon.end]):
        position = position.with_state(position.state, position.players[seat])
        if attacking != proof_attacks:
            action = challenger(position, roll, rng, bots_share)
        elif by_reply and (turn := by_reply.reply(*played)):
            action = position.action_of(roll, turn.move)
        else:
            action = search.choose(ply, roll, position.state)[1]
            assert action is not None and not (by_reply and proof_attacks), "the proof has no move"
        assert position.engine.is_legal(position.state, seat, roll, action)
        if (ending := horizon.ending(seat, roll, position.state, action)) is not None:
            return ending
        played.append(position.move_of(roll, action))
        position = position.after(roll, action)
    return False


def proofs(count="200", pattern=""):
    total = Counter()
    for path in games(pattern):
        question = minotaurus.load(path).question()
        control = Control()
        deepening, turns = IterativeDeepening(question, control), None
        with control.until_stopped():
            control.deadline = Control(SECONDS).deadline
            turns = deepening.fewest_turns()
        if control.stopped_by:
            continue
        control.deadline, rng = float("inf"), random.Random(path.name)
        search = deepening.search(turns or deepening.deciding_turns[-1])
        answer = minotaurus.Answer(question=question, verdict="", turns=turns, optimal=True, lower_bound=0, engine="")
        with control.until_stopped():
            for game in range(int(count)):
                by_reply = answer if game == 0 else None
                assert meets_goal(question, search, bool(turns), rng, by_reply) == bool(turns), (path.name, game)
        total.update({"yes" if turns else "no": 1, "games": int(count)})
        print(path.stem, "yes" if turns else "no", "held", flush=True)
    print(dict(total))


if __name__ == "__main__":
    {"reach": reach, "proofs": proofs}[sys.argv[1] if sys.argv[1:] else "reach"](*sys.argv[2:])
