"""Plans: CP-SAT bounds the turns and shares out the rolls, and the search turns that into legal moves."""
