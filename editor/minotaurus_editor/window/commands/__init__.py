"""What the entries of the menus do. Each is a function of the window, imported when first used."""
