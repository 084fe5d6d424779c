"""Repairs: small changes that make a design valid, buildable, fair or of a given length, and never worse.

`proposals.repair` is the way in, and `result` has what it gives back. It takes up to three steps:

1. `fewest` proves the fewest changes that make the design valid or buildable, with `gaps`, `thinning`, `placements` and
   `model`.
2. `balance` evens the corners or sets the length by games between bots, with `edit_search`, `edits`, `strengths` and
   `rule_changes`.
3. `handicap` evens the game for a weaker player.

The first two see the design as a `draft.Draft`, and `likeness` tells them which changes spoil the drawing least.
`steps` takes the three in turn, and `summary` has the sentences that tell of them.
"""
