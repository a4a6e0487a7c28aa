"""Gives the cells of a text file their types, so that SQL over them compares values."""
