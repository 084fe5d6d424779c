"""Puzzles: questions with one solution. Reviewing them, composing them, and answering a person who solves one."""
