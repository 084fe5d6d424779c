"""The frame round the modes: the main window, its menus and toolbar, and the docks that hold the panels."""
