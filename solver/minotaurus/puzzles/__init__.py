"""Puzzles: composing, checking, grading and solving them by hand, and their printed solutions.

Everything rests on a `tree.SolutionTree`, which says by proof which moves solve a puzzle. The *solver* is the person:
the asking team, or in a defender's puzzle the team that `Question.solver` names. A *key* is a first move that works.

- `reviewing` checks a puzzle, with `soundness`, `obvious` and `cures`.
- `solutions` plays the `main_line`, and adds `grades`, `themes`, `ideas` and `refutations`.
- `composing` looks for new puzzles, with the modules in `composer`.
- `by_hand` answers a person's moves, and `briefing` words the task.
- `collection` keeps puzzles in files, and `fingerprints` tells when two are the same.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
