"""The generator of labyrinths.

`generating.generate` is the way in. To grow one labyrinth, in `growing`, `site` checks the `requirements` and has
`furnishing` add the temple and the teams. `planting` then fills that `plot` with the `figures` and other hedges that
`motifs` draws. Where games have to tell, `choosing` picks among many for fairness and length, and `breeding` for
liveliness.
"""
