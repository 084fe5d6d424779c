"""The dialog that imports a maze from a picture, a spreadsheet or a text."""
