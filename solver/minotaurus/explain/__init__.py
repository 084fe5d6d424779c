"""Lines that a person would play, and the words that say why, for answers, advice and puzzles alike.

- `goal` counts the steps that are left to a goal, and `natural` picks the move that comes to mind first.
- `lines` plays natural moves wherever a proof allows them, and `sorting` groups the other moves by their outcome.
- `effects` and `naming` put a count, a move's effect or a set of moves into words, and `places` a space.
- `key_move` says what the first move is for. It sets it against a move that fails: `side_lines` plays that out,
  `failures` says what goes wrong, and `prevention` why the same replies do not work against the key. `purposes` says
  what each move on the way is for.
- `why` makes an answer's sentences out of those, and `reasons` describes a move in a game that has no proof.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
