"""Help for the designer: edits, validation, playtests, the generator and repairs."""
