"""Lines that a person would play, and the words that say why, for answers, advice and puzzles alike."""
