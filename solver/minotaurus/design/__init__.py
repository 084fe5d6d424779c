"""Help for the designer: validation, bricks and the generator."""
