"""Print, Export, and the count of bricks."""
