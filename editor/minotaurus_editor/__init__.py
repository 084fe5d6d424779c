"""What a person touches: the window, the command line and everything drawn."""
