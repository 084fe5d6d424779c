"""What panels and dialogs are made of: widgets, charts, icons, notices and the theme."""
