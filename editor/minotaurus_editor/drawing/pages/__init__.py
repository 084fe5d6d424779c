"""Sheets of paper, columns of text on them, and their way to a PDF file, a printer or a preview. Units are mm."""
