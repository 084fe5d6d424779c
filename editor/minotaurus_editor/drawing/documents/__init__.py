"""What is printed to be read: the rules card, the building instructions and the book of puzzles."""
