"""The gallery in which the family's labyrinths stand beside the shipped ones. Start with `gallery.py`."""
