"""Whole contested games on the classic board, against the released solver; and play against the proofs.

python -m benchmarks.whole reach [PATTERN]           both solvers in turn, 10 s each: about 6 minutes
python -m benchmarks.whole proofs [GAMES [PATTERN]]  so many games against each proof, by random play and by the bots
"""

import json
import random
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import minotaurus
from benchmarks.released import COMMIT, released
from minotaurus.board.bitboard import any_bit
from minotaurus.explain.captures import decisive_capture
from minotaurus.game.history import with_turn
from minotaurus.game.rolls import HERO_STEPS

SECONDS = 10
SECONDS_FOR_A_REPLY = 0.05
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
    paths = games(pattern)
    kinds = defaultdict(lambda: ([], []))
    # The released solver uses one core, so two of it run side by side.
    with released(SOLVE_EACH, *paths[::2]) as one, released(SOLVE_EACH, *paths[1::2]) as other:
        outputs = one.stdout.readlines(), other.stdout.readlines()
    for number, path in enumerate(paths):
        answer = minotaurus.solve(minotaurus.load(path), time_limit=SECONDS).to_json()
        old = json.loads(outputs[number % 2][number // 2])
        assert agree(answer, old) and agree(answer, KNOWN[path.name]), path.name
        said = (f"{it['verdict']} {it['lower_bound']} in {it['seconds']:.2f} s" for it in (answer, old))
        print(path.stem, *said, flush=True)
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
        return minotaurus.bot_move(position, roll, rng.choice(["racer", "normal", "normal"]), seed=rng.getrandbits(60))
    engine = position.engine
    state = position.state
    seat = position.seat
    # Listing every legal wall move would take longer than the reply.
    for lift in rng.choices(lifts, k=10) if roll == "wall" and (lifts := engine.lifts(state)) else ():
        slots = engine.free_slots(state, lift)
        if slots and engine.is_legal(state, seat, roll, action := (lift, any_bit(slots, rng))):
            return position.move_of(roll, action)
    return position.move_of(roll, rng.choice(list(engine.actions(state, seat, roll))))


def meets_goal(answer, rng):
    """One game, in which the side that has the proof plays by `Answer.reply`. A win counts only if it is in time."""
    question = answer.question
    position = answer.question.position
    played = []
    bots_share = rng.choice([0, 0.8, 1])
    turns = answer.turns or question.turns
    deciding = {"minotaur"} if question.goal == "capture" else HERO_STEPS
    own = [ply for ply, (team, _) in enumerate(question.schedule) if team == question.team][:turns]
    end = max((ply + 1 for ply in own if question.schedule[ply][1] in deciding), default=0)
    for team, roll in question.schedule[:end]:
        before = with_turn(position, team)
        if (team == question.team) != bool(answer.turns):
            move = challenger(before, roll, rng, bots_share)
        else:
            turn = answer.reply(*played, time_limit=SECONDS_FOR_A_REPLY)
            assert turn, f"no reply to {' '.join(map(str, played))}"
            move = turn.move
        played.append(move)
        position = before.play(roll, move)
        if position.winner or decisive_capture(question, before, minotaurus.Turn(team, roll, move)):
            return team == question.team and (question.goal == "win") == bool(position.winner)
    return False


def proofs(count="200", pattern=""):
    total = Counter()
    for path in games(pattern):
        answer = minotaurus.solve(minotaurus.load(path), time_limit=SECONDS)
        if not answer.optimal:
            continue
        rng = random.Random(path.name)
        started = time.process_time()
        for game in range(int(count)):
            assert meets_goal(answer, rng) == bool(answer.turns), (path.name, game)
        total.update({answer.verdict: 1, "games": int(count)})
        print(f"{path.stem}: the {answer.verdict} held, in {time.process_time() - started:.1f} s of CPU", flush=True)
    print(dict(total))


if __name__ == "__main__":
    {"reach": reach, "proofs": proofs}[sys.argv[1] if sys.argv[1:] else "reach"](*sys.argv[2:])
