"""The questions that users ask: solve, odds, rankings, advice and recaps. Here proofs and estimates meet."""
