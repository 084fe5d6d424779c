"""Design, check and solve Minotaurus labyrinths."""
