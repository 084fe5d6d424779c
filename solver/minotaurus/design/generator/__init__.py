"""The generator of labyrinths.

`generating.generate` is the way in. `site` checks the `requirements` and has `furnishing` add the temple and the teams.
`planting` then fills that `plot` with the hedges that `motifs` draws.
"""
