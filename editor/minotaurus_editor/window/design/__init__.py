"""Design mode."""
