"""The questions that users ask: solve, odds, rankings, advice and recaps. Proofs and estimates meet here."""
