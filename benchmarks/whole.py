"""Whole contested games on the classic board, against the uncompiled source; and play against the proofs.

python -m benchmarks.whole reach [PATTERN]           compiled and uncompiled in turn, up to 10 s each
python -m benchmarks.whole proofs [GAMES [PATTERN]]  so many games against each proof, by random play and by the bots
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import minotaurus
from minotaurus.board.bitboard import any_bit
from minotaurus.explain.captures import decisive_capture
from minotaurus.game.history import with_turn
from minotaurus.game.rolls import HERO_STEPS
from minotaurus.search.driver.compiling import machine_code_for

SECONDS = 10
SECONDS_FOR_A_REPLY = 0.05
FOLDER = Path(__file__).with_name("whole_games")
KNOWN = json.loads((FOLDER / "known.json").read_text())
"""Bounds that are proved of each game, which no answer may contradict."""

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


def solve_uncompiled(paths):
    """The source runs on one core, so two processes share the games."""
    environment = os.environ | {"MINOTAURUS_NO_COMPILER": "1"}
    halves = [paths[::2], paths[1::2]]
    processes = [
        subprocess.Popen([sys.executable, "-c", SOLVE_EACH, *half], env=environment, stdout=subprocess.PIPE)
        for half in halves
    ]
    answers = {}
    for half, process in zip(halves, processes, strict=True):
        output, _ = process.communicate()
        answers.update(zip(half, map(json.loads, output.splitlines()), strict=True))
    return answers


def speed(answers):
    return sum(answer["positions"] for answer in answers) / sum(answer["seconds"] for answer in answers)


def reach(pattern=""):
    paths = games(pattern)
    uncompiled = solve_uncompiled(paths)
    machine_code = machine_code_for(minotaurus.load(paths[0]).position().engine.board)
    while not machine_code.is_ready():
        time.sleep(0.1)
    kinds = defaultdict(lambda: ([], []))
    for path in paths:
        answer = minotaurus.solve(minotaurus.load(path), time_limit=SECONDS).to_json()
        baseline = uncompiled[path]
        assert agree(answer, baseline) and agree(answer, KNOWN[path.name]), path.name
        said = (f"{it['verdict']} {it['lower_bound']} in {it['seconds']:.2f} s" for it in (answer, baseline))
        print(path.stem, "; uncompiled: ".join(said), flush=True)
        for kind in (path.stem[len("whole-") : -len("-01")], "all"):
            kinds[kind][0].append(answer)
            kinds[kind][1].append(baseline)
    for kind, (answers, baselines) in sorted(kinds.items()):
        print(
            f"{kind}: {sum(it['optimal'] for it in answers)} of {len(answers)} proved,",
            f"uncompiled {sum(it['optimal'] for it in baselines)};",
            f"{speed(answers):,.0f} positions a second, {speed(answers) / speed(baselines):.1f}x the uncompiled source",
        )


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
