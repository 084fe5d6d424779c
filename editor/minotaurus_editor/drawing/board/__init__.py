"""The board and what stands on it, drawn in units of one space, for the screen and for print alike."""
