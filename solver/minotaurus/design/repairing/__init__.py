"""Repairs. `proposals` is the way in: it asks `fewest`, `balance` and `handicap` in turn."""
