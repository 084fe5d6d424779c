"""What the pointer and the keys do on the board. A tool is one class."""
