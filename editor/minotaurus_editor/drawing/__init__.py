"""One painter for the screen, PDF, SVG and PNG."""
