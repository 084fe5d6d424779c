"""Exact answers to questions: plans, duels and odds."""
