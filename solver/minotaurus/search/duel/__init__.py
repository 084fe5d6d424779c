"""The exhaustive search behind duels, odds and the plans that CP-SAT leaves open."""
