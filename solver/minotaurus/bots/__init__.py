"""The bots, and whole games between them. All that they find is an estimate."""
