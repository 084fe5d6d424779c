"""The AND/OR search itself, with its table and its move generators. It runs as source or as machine code."""
