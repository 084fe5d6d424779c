"""The parts of `compose`: the `request`, the `sources` of positions, random `sketches`, and the `standards` to meet."""
