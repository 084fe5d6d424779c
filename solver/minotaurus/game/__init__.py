"""The rules of the game, positions, and the questions that can be asked of them."""
