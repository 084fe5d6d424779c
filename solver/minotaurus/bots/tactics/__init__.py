"""How the bots pick their moves: a module for each kind of roll, and one for each special way of playing."""
