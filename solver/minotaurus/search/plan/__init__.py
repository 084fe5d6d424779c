"""Plans, in which one side chooses every move: CP-SAT bounds the turns, and the search follows its solution."""
