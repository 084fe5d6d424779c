"""The generator. `generating` is the way in: it has `site` prepare a board, and `planting` add the hedges."""
