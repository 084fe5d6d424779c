"""Icons and the box's inventory."""
